"""Checks the edges that a swarm proposes, and keeps the tally from which its measures come."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rootward.causal.graph import CausalGraph, Edge, Proposal, is_in_time, reasons_agree
from rootward.causal.policy import by_rules
from rootward.llm.swarm.scopes import Group, way_of
from rootward.model.anomaly import Anomaly

Key = tuple[object, ...]


def key_of(anomaly: Anomaly) -> Key:
    """The same in every analysis of one incident. A silent cause is made anew each time that it is looked for."""
    return anomaly.type, anomaly.resource, None if anomaly.inferred else anomaly.start


class Examined(NamedTuple):
    has_path: bool
    complies: bool
    edge: Edge | None = None
    is_new_relation: bool = False


def examine(graph: CausalGraph, cause: Anomaly, effect: Anomaly) -> Examined:
    """The topology and the knowledge each have their say, whatever the other says."""
    if cause is effect:
        return Examined(False, False)
    rules = [rule for rule in graph.knowledge.explaining(effect.type) if cause.type in rule.causes]
    edges = [graph.causes_of.get(effect, {}).get(cause), *(graph.checked(Proposal(cause, effect, e)) for e in rules)]
    if edge := next(filter(None, edges), None):
        return Examined(True, True, edge)
    if not rules:
        near = {effect.device, *effect.peers, *(device for device, _ in effect.path)}
        is_near = cause.device in near or bool(graph.paths.topology.cables_between(cause.device, effect.device))
        return Examined(is_near, False, is_new_relation=effect not in graph.causes_of.get(cause, ()))
    spots = (spot for rule in rules for when in rule.relation.when for spot in graph.paths.spots_for(when, effect))
    return Examined(
        any(graph.paths.fit(spot, cause, effect.resource) for spot in spots),
        any(reasons_agree(each.relation, effect) and is_in_time(cause, effect, each.relation) for each in rules),
    )


def examine_as_root(graph: CausalGraph, anomaly: Anomaly) -> Examined:
    """To call it a root cuts it off from whatever lies on a path to it."""
    causes = [cause for cause, edge in graph.causes_of.get(anomaly, {}).items() if not edge.relation.same_event]
    # Any lost link allows for a silent cause. Only one that several devices point to counts.
    pointed_to = (each for each in causes if len({one.device for one in graph.effects_of[each]}) > 2)
    has_a_cause = any(pointed_to) or any(not each.inferred and each.role == "symptom" for each in causes)
    return Examined(not has_a_cause, not (has_a_cause or graph.knowledge.types[anomaly.type].is_symptom))


@dataclass
class Tally:
    """Of everything proposed, before any of it is thrown out."""

    paths: list[bool] = field(default_factory=list)
    compliant: list[bool] = field(default_factory=list)
    unproven: int = 0
    """Those that do not comply, and were not refuted either."""

    def add(self, examined: Examined) -> None:
        self.paths.append(examined.has_path)
        self.compliant.append(examined.complies)
        self.unproven += examined.is_new_relation and examined.has_path

    @property
    def is_mostly_refuted(self) -> bool:
        return self.compliant.count(False) - self.unproven > self.compliant.count(True)

    @property
    def connectivity(self) -> float | None:
        return round(sum(self.paths) / len(self.paths), 3) if self.paths else None

    @property
    def compliance(self) -> float | None:
        return round(sum(self.compliant) / len(self.compliant), 3) if self.compliant else None


@dataclass
class Choices:
    """A policy for the search. What the agents left open, the rules decide."""

    causes: dict[Key, set[Hashable]] = field(default_factory=dict)
    """For each effect, the causes themselves, or the ways of their edges."""
    chosen: set[tuple[Key, Key]] = field(default_factory=set)

    def decide(self, group: Group, edge: Edge | None) -> None:
        """With None it has no cause, unless another is given."""
        first, *others = (self.causes.setdefault(key_of(each), set()) for each in group)
        if edge:
            first.add(key_of(edge.cause))
            for each in others:
                each.add(way_of(edge))

    def __call__(self, effect: Anomaly, edges: Sequence[Edge]) -> Sequence[Edge]:
        if (wanted := self.causes.get(key_of(effect))) is None:
            return by_rules(effect, edges)
        # The other end's report of the same event is no rival of the cause.
        kept = [e for e in edges if key_of(e.cause) in wanted or way_of(e) in wanted or e.relation.same_event]
        self.chosen |= {(key_of(edge.cause), key_of(effect)) for edge in kept}
        return by_rules(effect, kept)
