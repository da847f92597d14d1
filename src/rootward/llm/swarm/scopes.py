"""Splits the anomalies that are to be explained into scopes, each small enough for one agent."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from rootward.causal.graph import CausalGraph, Edge
from rootward.model.anomaly import Anomaly

SIZES = (8, 6, 7)
"""The most groups in a scope, for each swarm."""
HIGH_VOLUME = 50
"""A type with more anomalies than this has agents of its own, as changes always do."""

Group = list[Anomaly]
"""Anomalies that are alike, on devices that are alike. An agent sees the first, and decides for them all."""


@dataclass(eq=False)
class Scope:
    groups: list[Group]
    kind: str | None = None
    """The one type that it holds, if it is of high volume."""

    @property
    def anomalies(self) -> list[Anomaly]:
        return [each for group in self.groups for each in group]

    @property
    def devices(self) -> set[str]:
        return {each.device for each in self.anomalies}


def way_of(edge: Edge) -> Hashable:
    """What the like edges of alike anomalies share."""
    return edge.cause.type, edge.cause.inferred, edge.spot.path


def split(anomalies: Iterable[Anomaly], graph: CausalGraph, voter: int) -> list[Scope]:
    """Each swarm has its own size of scope, order of joining, and choice of who stands for a group."""
    chance, size = random.Random(voter), SIZES[voter % len(SIZES)]
    ordered = sorted(anomalies, key=Anomaly.order)
    chance.shuffle(ordered)
    counts = Counter(each.type for each in ordered)
    bulk = {name for name, count in counts.items() if count > HIGH_VOLUME or graph.knowledge.types[name].bulk}
    evidence: defaultdict[str, set[str]] = defaultdict(set)
    for anomaly in ordered:
        evidence[anomaly.device].add(anomaly.type)
    alike: defaultdict[str | frozenset[str], dict[Hashable, Group]] = defaultdict(dict)
    for anomaly in ordered:
        owner = anomaly.type if anomaly.type in bulk else frozenset(evidence[anomaly.device] - bulk)
        ways = frozenset(map(way_of, graph.causes_of.get(anomaly, {}).values()))
        alike[owner].setdefault((anomaly.type, anomaly.reasons, ways), []).append(anomaly)
    scopes = [
        Scope(groups[at : at + size], owner if isinstance(owner, str) else None)
        for owner, groups in ((owner, list(own.values())) for owner, own in alike.items())
        for at in range(0, len(groups), size)
    ]
    return _joined(scopes, graph, size)


def _joined(scopes: list[Scope], graph: CausalGraph, size: int) -> list[Scope]:
    """Unlike devices share a scope only if an anomaly of one names the other, or may follow from it."""
    holder = {name: scope for scope in scopes if not scope.kind for name in scope.devices}
    for scope in (each for each in scopes if not each.kind):
        firsts = [group[0] for group in scope.groups]
        causes = (cause.device for each in firsts for cause in graph.causes_of.get(each, ()))
        for name in sorted({*causes, *(peer for each in firsts for peer in each.peers)}):
            other = holder.get(name)
            if other and other is not scope and len(scope.groups) + len(other.groups) <= size:
                holder |= dict.fromkeys(other.devices, scope)
                scope.groups += other.groups
                other.groups = []
    return [each for each in scopes if each.groups]
