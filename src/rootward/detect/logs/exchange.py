"""How scope agents reach one another: typed messages, along the topology."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from rootward.causal.paths import CauseLocation
from rootward.knowledge.base import Knowledge, Rule
from rootward.model.anomaly import Anomaly
from rootward.network.topology import Topology


class Ask(NamedTuple):
    """Did any of these types occur on that spot in that time? Spots come only from paths in the topology."""

    device: str
    spot: CauseLocation
    types: frozenset[str]
    since: float
    around: float
    until: float


class Confirm(NamedTuple):
    anomalies: list[Anomaly]


class Announce(NamedTuple):
    """A fault of a whole device, told to one of its neighbours unasked."""

    anomaly: Anomaly
    to: str


class Member(Protocol):
    def answer(self, ask: Ask) -> Confirm: ...

    def hear(self, announcement: Announce) -> None: ...


class Exchange:
    def __init__(self, topology: Topology, knowledge: Knowledge, is_open: bool = True) -> None:
        """A closed exchange carries nothing. Benchmarks use it to show what the exchange is worth."""
        self._topology = topology
        self._knowledge = knowledge
        self._rules: dict[str, list[Rule]] = {}
        self._is_open = is_open
        self._members: dict[str, list[Member]] = {}
        self.types: set[str] = set()
        """Every anomaly type that some member holds. There is no use in asking for another."""
        self.sent: Counter[type] = Counter()

    def join(self, member: Member, devices: Iterable[str]) -> None:
        for device in devices:
            self._members.setdefault(device, []).append(member)

    def rules_for(self, effect: str) -> list[Rule]:
        """The only knowledge that this effect calls for, once every member has observed."""
        if effect not in self._rules:
            rules = self._knowledge.explaining(effect)
            self._rules[effect] = [rule for rule in rules if not rule.causes.isdisjoint(self.types)]
        return self._rules[effect]

    def ask(self, sender: Member, ask: Ask) -> list[Anomaly]:
        found: list[Anomaly] = []
        for member in self._members.get(ask.device, ()) if self._is_open else ():
            if member is not sender:
                self.sent[Ask] += 1
                if anomalies := member.answer(ask).anomalies:
                    self.sent[Confirm] += 1
                    found += anomalies
        return found

    def announce(self, sender: Member, anomaly: Anomaly) -> None:
        for neighbour in self._topology.neighbours(anomaly.resource.device):
            for member in self._members.get(neighbour, ()):
                if self._is_open or member is sender:
                    self.sent[Announce] += member is not sender
                    member.hear(Announce(anomaly, neighbour))
