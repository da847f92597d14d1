"""Splits an incident into scopes, each small enough for one agent to hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import Anomaly
from rootward.network.topology import Topology

BUDGET = 60
"""The most anomalies in a scope. A device is never split."""


def split(
    anomalies: Iterable[Anomaly], knowledge: Knowledge, topology: Topology, budget: int = BUDGET
) -> list[list[Anomaly]]:
    """A type that comes in bulk, as changes do, has scopes of its own."""
    groups: defaultdict[str, defaultdict[str, list[Anomaly]]] = defaultdict(lambda: defaultdict(list))
    for anomaly in anomalies:
        groups[anomaly.type if knowledge.types[anomaly.type].bulk else ""][anomaly.device].append(anomaly)
    scopes: list[list[Anomaly]] = []
    for _, by_device in sorted(groups.items()):
        clusters = sorted(_clusters(by_device, budget), key=lambda cluster: topology.group(cluster[0]))
        scopes += _fill(([each for device in cluster for each in by_device[device]] for cluster in clusters), budget)
    return scopes


def _clusters(by_device: dict[str, list[Anomaly]], budget: int) -> list[list[str]]:
    """Keep together the devices that one anomaly names, as far as the budget allows."""
    cluster = {device: [device] for device in sorted(by_device)}
    named = {(device, peer) for device, own in by_device.items() for each in own for peer in each.peers}
    for device, peer in sorted(pair for pair in named if pair[1] in by_device):
        one, other = cluster[device], cluster[peer]
        if one is not other and sum(len(by_device[member]) for member in one + other) <= budget:
            one += other
            cluster.update(dict.fromkeys(other, one))
    return list({id(members): members for members in cluster.values()}.values())


def _fill(clusters: Iterable[list[Anomaly]], budget: int) -> Iterator[list[Anomaly]]:
    """Alike devices are next to each other in `clusters`, and so come to share a scope."""
    scope: list[Anomaly] = []
    for cluster in clusters:
        if scope and len(scope) + len(cluster) > budget:
            yield scope
            scope = []
        scope += cluster
    if scope:
        yield scope
