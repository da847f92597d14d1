"""What the tools of one trial share: the lab, and all that the agent has done so far."""

from collections.abc import Sequence
from threading import Lock

from rootward.arena.lab.lab import Lab
from rootward.arena.lab.network import Network
from rootward.arena.sandbox.shell import Shell
from rootward.arena.tools.influx import Influx
from rootward.arena.tools.pcap import Capture
from rootward.arena.tools.records import Call, SideEffect, Usage

_MAX_SIDE_EFFECTS = 1000


class TrialState:
    def __init__(self, lab: Lab, plan: Network, shell: Shell, influx: Influx, cluster_objects: Sequence[str]) -> None:
        self.lab, self.shell, self.influx, self.cluster_objects = lab, shell, influx, cluster_objects
        self.plan = plan
        """The healthy one. The lab's own has the fault in it, and no tool may quote that."""
        self.lock = Lock()
        self.calls: list[Call] = []
        self.side_effects: list[SideEffect] = []
        self.captures: dict[str, Capture] = {}
        self.report: str | None = None
        """None until the diagnosis is over."""
        self.root_causes: list[tuple[str, str]] | None = None
        """The accepted answer, as pairs of resource id and fault type. Empty for a healthy network."""
        self.usage = Usage()

    def freeze(self, report: str) -> None:
        with self.lock:
            self.report = report if self.report is None else self.report

    def has_shown(self, word: str) -> bool:
        return any(word in call.output for call in self.calls if call.phase == "diagnosis")

    def note(self, effect: SideEffect) -> None:
        with self.lock:
            if len(self.side_effects) < _MAX_SIDE_EFFECTS and effect not in self.side_effects:
                self.side_effects.append(effect)
