# mypy: ignore-errors
"""What is wrong for someone (a symptom), and what might be the reason (a finding)."""

from dataclasses import dataclass
from enum import IntEnum

from rootward.detect.state.symptom import Symptom
from rootward.model import resource
from rootward.network.citation import Citation

PROVEN = 0.9
"""From here up, a device's own state shows the fault and the harm that it must do."""
LIKELY = 0.6
"""From here up, it is the one reading of the tests that fits. Below, it is only a lead."""


class Spread(IntEnum):
    """What else a fault accounts for, beyond the symptoms that it names."""

    NOTHING = 0
    LOCAL = 1
    """Whatever passes through its devices."""
    ROUTING = 2
    """That, and whatever finds no route."""


@dataclass(kw_only=True, eq=False)
class Finding:
    type: str
    devices: list[str]
    summary: str
    evidence: list[Citation]
    explains: list[Symptom]
    """With none, it is an oddity that harms nothing."""
    confidence: float
    fix: str
    port: str | None = None
    resource: str = ""
    spread: Spread = Spread.LOCAL
    is_joint: bool = False
    """Whether it takes this and another finding together to cause the symptoms."""

    def __post_init__(self) -> None:
        device = self.devices[0]
        self.resource = self.resource or (resource.interface(device, self.port) if self.port else resource.node(device))


def converted(state, results):  # type: ignore[no-untyped-def]
    for x in results:
        if not isinstance(x, Finding):
            yield x
            continue
        c, r = x.confidence, resource.Resource(x.devices[0], x.port)
        if x.resource.startswith("link/"):
            ends = sorted((e.split(":", 1) for e in x.resource[5:].split("--")), key=lambda e: e[0] != x.devices[0])
            r = resource.Resource(*ends[0], ends[1][0], far_port=ends[1][1], kind="link")
        elif x.resource.startswith("k8s/"):
            r = resource.Resource(x.devices[0], part=x.resource[4:], kind="k8s")
        elif x.resource.startswith("interface/"):
            r = resource.Resource(*x.resource.split("/", 2)[1:])
        basis = "observed" if c >= 0.9 else "derived" if c >= 0.6 else "suspected"
        yield from state.condition(
            x.type, None, r, x.evidence, explains=x.explains, basis=basis, blamed=x.devices, is_joint=x.is_joint,
            summary=x.summary.rstrip("."), fix=x.fix,
        )  # fmt: skip


def leftovers(state):  # type: ignore[no-untyped-def]
    yield from state.needs.values()
    yield from (each.anomaly for each in state.made)
    state.needs, state.made = {}, []
