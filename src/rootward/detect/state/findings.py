"""What is wrong for someone (a symptom), and what might be the reason (a finding)."""

from dataclasses import dataclass, field
from enum import IntEnum
from ipaddress import IPv4Address

from rootward.dataplane.flow import Trace
from rootward.model import resource
from rootward.network.citation import Citation
from rootward.network.test_results import TestResult

PROVEN = 0.9
"""From here up, a device's own state shows the fault and the harm that it must do."""
LIKELY = 0.6
"""From here up, it is the one reading of the tests that fits. Below, it is only a lead."""
DEGRADED = ("packet_loss", "path_slow", "response_slow", "content_damaged", "packet_drops")
"""The symptoms of something that still works, badly."""


@dataclass(kw_only=True, eq=False)
class Symptom:
    type: str
    device: str
    summary: str
    evidence: list[Citation]
    peer: str | None = None
    """The device or the name at the other end."""
    port: str | None = None
    address: IPv4Address | None = None
    """A session's far end."""
    test: TestResult | None = None
    path: Trace = field(default_factory=Trace)

    @property
    def parties(self) -> set[str]:
        return {self.device, *([self.peer] if self.peer else []), *self.path.arrivals}

    @property
    def involves(self) -> set[str]:
        return self.parties | set(self.path.devices)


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

    def accounts_for(self, symptom: Symptom) -> bool:
        if symptom in self.explains:
            return True
        if self.spread >= Spread.LOCAL and symptom.involves & set(self.devices):
            return True
        is_lost = symptom.path.met("no_route", "loop") or (symptom.test and symptom.test.failure == "no_route")
        return self.spread >= Spread.ROUTING and bool(is_lost)
