"""Reduces labelled cases to bursts: all that one device said of one kind in one case."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal, NamedTuple

from rootward.causal.paths import Paths
from rootward.detect.logs.baseline import busiest
from rootward.knowledge.schema import Condition
from rootward.learn.kinds import RecordKind, RecordKinds
from rootward.model.anomaly import ResolvedEvent
from rootward.model.evidence import LogEvent
from rootward.model.resource import NO_DEVICE, Resource
from rootward.network.reach import Reach
from rootward.network.topology import Topology

_CONDITIONS: tuple[Condition, ...] = ("same_device", "far_device", "session_peers", "downstream")


class PastCase(NamedTuple):
    """A labelled case, read."""

    id: str
    faulty: bool
    roots: list[str]
    evidence: list[LogEvent]
    topology: Topology


@dataclass(eq=False)
class Burst:
    case: PastCase
    kind: RecordKind
    device: str
    observations: list[ResolvedEvent]
    size: int
    """The most events in one usual length of a case."""
    where: Literal["root", "near", "normal"]
    """On a root; near one, or in a fault whose root is not named; or neither."""

    @property
    def start(self) -> float:
        return self.observations[0].time

    def condition_from(self, cause: str, paths: Paths) -> Condition | None:
        """The closest tie between that device and this burst."""
        resource = self.observations[0].resource
        for condition in _CONDITIONS:
            if any(spot.device == cause and not spot.assumed for spot in paths.spots(condition, resource)):
                return condition
        return "neighbours" if self.case.topology.cables_between(self.device, cause) else None


def usual_length(cases: Sequence[PastCase]) -> int:
    """In seconds, rounded up to a minute."""
    times = ([record.time for record in case.evidence if record.time is not None] for case in cases)
    return 60 * (int(median(max(each, default=0) - min(each, default=0) for each in times) // 60) + 1)


def near_a_root(case: PastCase) -> set[str]:
    """The devices that the fault may have touched: within two hops of a root, or depending on one."""
    topology, reach = case.topology, Reach(case.topology)
    near = {far for root in case.roots for far in topology.neighbours(root)}
    near |= {far for device in near for far in topology.neighbours(device)}
    beyond = {far for device in near for far in topology.neighbours(device)} - near
    return near | {device for device in beyond if not set(case.roots).isdisjoint(reach.providers(device))}


def bursts_of(cases: Sequence[PastCase], within: float) -> list[Burst]:
    kinds = RecordKinds(record for case in cases for record in case.evidence)
    bursts = []
    for case in cases:
        groups: defaultdict[tuple[RecordKind, str], list[ResolvedEvent]] = defaultdict(list)
        for record in case.evidence:
            if kind := kinds.of(record):
                device = record.device or NO_DEVICE
                resource = Resource(device, record.interface, record.peer, record.meaning.peer)
                groups[kind, device].append(ResolvedEvent(record.time or 0, resource, record))
        near = near_a_root(case)
        is_all_near = case.faulty and not (case.roots and case.topology.has_links)
        for (kind, device), seen in groups.items():
            seen.sort(key=lambda observation: observation.time)
            size = busiest(seen, within)
            if device in case.roots:
                bursts.append(Burst(case, kind, device, seen, size, "root"))
            else:
                bursts.append(
                    Burst(case, kind, device, seen, size, "near" if is_all_near or device in near else "normal")
                )
    return bursts
