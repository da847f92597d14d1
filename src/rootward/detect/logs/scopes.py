"""Splits a storm into scopes, each small enough for one agent to hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import ResolvedEvent
from rootward.network.topology import Topology

BUDGET = 60
"""The most distinct alerts (one message about one place) in a scope. A device is never split."""


@dataclass
class Scope:
    observations: dict[str, list[ResolvedEvent]] = field(default_factory=dict)
    """By device."""
    kind: str | None = None
    """The anomaly type that a signature-bound scope collects. None if the scope is bound to its devices."""


def split(
    observations: Iterable[ResolvedEvent], knowledge: Knowledge, topology: Topology, budget: int = BUDGET
) -> list[Scope]:
    bulk = {kind.id for kind in knowledge.types.values() if kind.bulk}
    piles: defaultdict[str | None, defaultdict[str, list[ResolvedEvent]]] = defaultdict(lambda: defaultdict(list))
    for observation in observations:
        meaning = observation.evidence.meaning
        kinds = meaning.raises or meaning.clears
        is_bulk = kinds[0] in bulk and len({*meaning.raises, *meaning.clears}) == 1
        piles[kinds[0] if is_bulk else None][observation.resource.device].append(observation)
    scopes = []
    for kind in sorted(piles, key=lambda kind: kind or ""):
        by_device = piles[kind]
        size = {device: len({o.evidence.meaning for o in seen}) for device, seen in by_device.items()}
        clusters = _clusters(by_device, size, budget) if kind is None else [[device] for device in sorted(by_device)]
        clusters.sort(key=lambda cluster: topology.group(cluster[0]))
        for devices in _fill(clusters, size, budget):
            scopes.append(Scope({device: by_device[device] for device in devices}, kind))
    return scopes


def _clusters(by_device: dict[str, list[ResolvedEvent]], size: dict[str, int], budget: int) -> list[list[str]]:
    """Keep together the devices that one alert names, as far as the budget allows."""
    cluster = {device: [device] for device in sorted(by_device)}
    named = {
        (device, o.resource.peer) for device, seen in by_device.items() for o in seen if o.resource.peer in by_device
    }
    for device, peer in sorted(named):
        one, other = cluster[device], cluster[peer or ""]
        if one is not other and sum(size[member] for member in one + other) <= budget:
            one += other
            cluster.update(dict.fromkeys(other, one))
    return list({id(members): members for members in cluster.values()}.values())


def _fill(clusters: list[list[str]], size: dict[str, int], budget: int) -> Iterator[list[str]]:
    """Alike devices are next to each other in `clusters`, and so come to share a scope."""
    devices: list[str] = []
    used = 0
    for cluster in clusters:
        needed = sum(size[device] for device in cluster)
        if devices and used + needed > budget:
            yield devices
            devices, used = [], 0
        devices += cluster
        used += needed
    if devices:
        yield devices
