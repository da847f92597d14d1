"""Finds the zone of logs that state none, from alerts that state theirs and are about the same trouble."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import ResolvedEvent
from rootward.model.resource import Resource
from rootward.model.times import ZONE_OFFSETS
from rootward.network.topology import Topology

_ZONES = sorted({*ZONE_OFFSETS.values(), *range(-12 * 3600, 15 * 3600, 3600)} - {0})
_EARLY, _LATE = 15, 150
"""Seconds by which an alert may precede or follow the line. A poll and a rule's evaluation take a minute each."""
_LATE_IF_THE_SAME = 420
"""A rule may also wait five minutes before it fires. That is allowed only for the very same port or session."""
_TOGETHER = 900
"""A line and an alert that are this near need no zone to be about one incident."""
_MAX_ALERTS, _MAX_LINES = 300, 300


def find_zones(
    observations: Iterable[ResolvedEvent], groups: Sequence[set[str]], topology: Topology, knowledge: Knowledge
) -> dict[str, int]:
    """Seconds east of UTC, by device. The devices of a group are known to share a clock, and none states its zone."""
    group_of = {device: number for number, group in enumerate(groups) for device in group}
    lines: defaultdict[str, list[ResolvedEvent]] = defaultdict(list)
    alerts = []
    for seen in observations:
        if seen.evidence.meaning.signature and seen.evidence.meaning.raises and seen.evidence.time is not None:
            if seen.evidence.polled and seen.evidence.has_zone and seen.evidence.states_zone:
                alerts.append(seen)
            elif not seen.evidence.polled and seen.resource.device in group_of:
                lines[seen.resource.device].append(seen)
    votes: defaultdict[int, Counter[int]] = defaultdict(Counter)
    matching = _Matching(lines, topology, knowledge)
    for alert in sorted(alerts, key=lambda seen: (seen.time, seen.resource.device))[:_MAX_ALERTS] if lines else ():
        for group, zone in {(group_of[device], zone) for device, zone in matching.zones_for(alert)}:
            votes[group][zone] += 1
    chosen = {group: _chosen(tally) for group, tally in votes.items()}
    # A site has one zone unless its alerts show otherwise, so the other logs follow if these agree.
    usual = next(iter(chosen.values())) if len(set(chosen.values())) == 1 else 0
    return {device: zone for device, group in group_of.items() if (zone := chosen.get(group, usual))}


def _chosen(tally: Counter[int]) -> int:
    """None is chosen if any alert fits the log as it stands, or if two zones fit equally."""
    (best, most), *others = tally.most_common(2)
    return 0 if tally[0] or (others and others[0][1] == most) else best


class _Matching:
    def __init__(self, lines: Mapping[str, list[ResolvedEvent]], topology: Topology, knowledge: Knowledge) -> None:
        self._lines, self._topology, self._knowledge = lines, topology, knowledge
        self._causes_of = cache(self._causes)

    def zones_for(self, alert: ResolvedEvent) -> Iterator[tuple[str, int]]:
        """Each device with a line that could be of this alert's trouble, and the zone in which it would be."""
        kind, resource = alert.evidence.meaning.raises[0], alert.resource
        near = {*self._ends(resource), *self._topology.neighbours(resource.device)}
        for device in near & self._lines.keys():
            for line in self._lines[device][:_MAX_LINES]:
                logged = line.evidence.meaning.raises[0]
                is_same = logged == kind and line.resource[:3] == resource[:3]
                is_related = logged in self._causes_of(kind) or kind in self._causes_of(logged)
                if is_same or (is_related and self._meet(line.resource, resource)):
                    ahead, late = line.time - alert.time, _LATE_IF_THE_SAME if is_same else _LATE
                    zones = [0] if abs(ahead) <= _TOGETHER else [z for z in _ZONES if -_EARLY <= z - ahead <= late]
                    yield from ((line.resource.device, zone) for zone in zones)

    def _meet(self, a: Resource, b: Resource) -> bool:
        """Whether both are on one link or session, or one is a device and the other is on it or leads to it."""
        ours, theirs = self._ends(a), self._ends(b)
        if a.port and b.port and a.device == b.device:
            return a.port == b.port
        return ours <= theirs or theirs <= ours

    def _ends(self, resource: Resource) -> set[str]:
        cables = self._topology.cables_at(resource.device, resource.port) if resource.port else ()
        return {resource.device, resource.peer or resource.device, *(cable.far_device for cable in cables)}

    def _causes(self, kind: str) -> frozenset[str]:
        return frozenset(cause for rule in self._knowledge.explaining(kind) for cause in rule.causes)
