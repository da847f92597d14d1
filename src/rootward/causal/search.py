"""Searches for edges: first among the anomalies that were reported, then from ones that nothing reported."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from rootward.causal.candidates import MAX_SILENT_STEPS
from rootward.causal.degradation import find_degraded
from rootward.causal.graph import CausalGraph, Edge, Proposal, edge_at, reasons_agree, searched_times
from rootward.causal.index import AnomalyIndex
from rootward.causal.location import CauseLocation
from rootward.causal.paths import Paths
from rootward.causal.policy import Policy
from rootward.causal.sources import Source, find_sources
from rootward.detect.logs.dedup import WINDOW
from rootward.knowledge.base import Knowledge, Rule
from rootward.knowledge.schema import AnomalyType
from rootward.model.anomaly import Anomaly, ResolvedEvent
from rootward.model.resource import Resource
from rootward.network.ports import card_of

Lookup = Callable[[Anomaly, Rule, CauseLocation], Iterable[Anomaly]]


class Search:
    def __init__(self, graph: CausalGraph, policy: Policy, due: float, progress: Callable[[str], None]) -> None:
        """`due` is by `time.monotonic`."""
        self._graph, self._policy, self._due, self._progress = graph, policy, due, progress
        self._knowledge = graph.knowledge
        self._causes = [each for each in graph.observed if each.basis != "suspected"]
        self._index = AnomalyIndex((each.resource.device, each) for each in self._causes)
        self._types = {each.type for each in self._causes}
        self._has_state = any(not each.onsets for each in self._causes)
        self._slowest_poll = max((each.poll_seconds for each in self._causes), default=0)
        self._rules: dict[str, list[Rule]] = {}
        self.rounds = 0
        self.is_partial = False

    def run(self) -> list[Source]:
        """Adds to the graph, and returns the faults that no reported fault explains."""
        self._explain([each for each in self._causes if self._rules_for(each.type)])
        self._graph.harmful |= find_degraded(self._graph)
        sources = find_sources(self._graph)
        # Silence says something only of a time at which the devices were logging.
        unexplained = [member for source in sources for member in source.members if member.onsets]
        # A share of loss or a fall in traffic has too many causes to infer one that stopped a whole link or device.
        unexplained = [each for each in unexplained if not each.is_a_rate]
        for _ in range(MAX_SILENT_STEPS):
            proposals = self._round(sorted(unexplained, key=Anomaly.order), self._silent_causes)
            inferred = [new for proposal in proposals if (new := self._graph.infer(proposal))]
            unexplained = [each for each in inferred if self._knowledge.types[each.type].restorable]
            self._explain(unexplained)
        return sources

    def _explain(self, effects: list[Anomaly]) -> None:
        for proposal in self._round(effects, self._reported_causes):
            self._graph.admit(proposal)

    def _round(self, effects: list[Anomaly], edges_to: Callable[[Anomaly], list[Edge]]) -> Iterator[Proposal]:
        if not effects:
            return
        self.rounds += 1
        for done, effect in enumerate(effects):
            if time.monotonic() >= self._due:
                self.is_partial = True
                return
            if done % 1000 == 0:
                self._progress(f"round {self.rounds}: {done:,} of {len(effects):,} anomalies traced")
            for edge in self._policy(effect, edges_to(effect)):
                yield Proposal(edge.cause, effect, self._knowledge.rule_of(edge.relation))

    def _rules_for(self, effect: str) -> list[Rule]:
        """Those whose cause is at hand."""
        if effect not in self._rules:
            rules = self._knowledge.explaining(effect)
            self._rules[effect] = [rule for rule in rules if not rule.causes.isdisjoint(self._types)]
        return self._rules[effect]

    def _reported_causes(self, effect: Anomaly) -> list[Edge]:
        edges = _edges_to(effect, self._rules_for(effect.type), self._graph.paths, self._reported)
        return [edge for edge in edges if not self._is_cleared(edge.cause, effect)] if self._has_state else edges

    def _is_cleared(self, cause: Anomaly, effect: Anomaly) -> bool:
        """The check that found an odd setting saw these symptoms too, and found that it harms none of them."""
        is_idle = cause.role == "condition" and cause not in self._graph.proven
        return is_idle and cause.signals == {"output"} and "output" in effect.signals

    def _silent_causes(self, effect: Anomaly) -> list[Edge]:
        return _edges_to(effect, self._knowledge.inferable(effect.type), self._graph.paths, self._silent)

    def _reported(self, effect: Anomaly, rule: Rule, spot: CauseLocation) -> Iterable[Anomaly]:
        if spot.anywhere:
            return [each for name in sorted(rule.causes & self._types) for each in self._by_type[name]]
        since, until = searched_times(effect, rule.relation, self._slowest_poll)
        if spot.device is None:
            return self._next_door.at(effect.device, spot, rule.causes, since, effect.start, until)
        return self._index.at(spot.device, spot, rule.causes, since, effect.start, until)

    @cached_property
    def _by_type(self) -> dict[str, list[Anomaly]]:
        by_type = defaultdict(list)
        for anomaly in self._causes:
            by_type[anomaly.type].append(anomaly)
        return by_type

    @cached_property
    def _next_door(self) -> AnomalyIndex:
        """The faults of whole devices, under each of their neighbours."""
        types, topology = self._knowledge.types, self._graph.paths.topology
        whole = (each for each in self._causes if each.role == "symptom" and types[each.type].at == "device")
        return AnomalyIndex((neighbour, each) for each in whole for neighbour in topology.neighbours(each.device))

    def _silent(self, effect: Anomaly, rule: Rule, spot: CauseLocation) -> Iterator[Anomaly]:
        if spot.device is None or spot.assumed:
            return
        # Only of the ports that the topology lists can it be told whether a whole card has gone.
        if spot.card_of and not self._graph.paths.topology.cables_at(spot.device, spot.card_of):
            return
        for kind in rule.silent:
            if kind.id != effect.type and (resource := _resource_for(kind, spot.device, spot)):
                role = kind.role_of_its_anomalies
                yield Anomaly(kind.id, resource, [effect.start], role=role, polled=effect.polled, basis="inferred")


def type_chooser(
    knowledge: Knowledge, paths: Paths, faults: list[Anomaly]
) -> Callable[[ResolvedEvent, list[str]], str]:
    """For a device's records that have several possible types. `faults` are what its other records show."""
    index = AnomalyIndex((each.device, each) for each in faults)

    def nearby(effect: Anomaly, rule: Rule, spot: CauseLocation) -> list[Anomaly]:
        start = effect.start
        return index.at(spot.device or "", spot, rule.causes, start - WINDOW, start, start + WINDOW)

    def choose(event: ResolvedEvent, names: list[str]) -> str:
        reasons = frozenset(filter(None, [event.evidence.meaning.reason]))
        anomalies = (Anomaly(name, event.resource, [event.time], reasons=reasons) for name in names)
        # A type that a fault at hand explains beats one that needs a fault of its own.
        explained = (each.type for each in anomalies if _edges_to(each, knowledge.explaining(each.type), paths, nearby))
        return next(explained, names[0])

    return choose


def _edges_to(effect: Anomaly, rules: Iterable[Rule], paths: Paths, lookup: Lookup) -> list[Edge]:
    edges = []
    for rule in rules:
        relation = rule.relation
        if not reasons_agree(relation, effect):
            continue
        for condition in relation.when:
            for spot in paths.spots_for(condition, effect):
                for cause in lookup(effect, rule, spot):
                    if edge := edge_at(spot, cause, effect, relation, paths):
                        edges.append(edge)
    return edges


def _resource_for(kind: AnomalyType, device: str, spot: CauseLocation) -> Resource | None:
    """Where on the spot an anomaly of that type would be, if the spot says."""
    if kind.at == "port":
        return Resource(device, spot.port) if spot.port else None
    if kind.at == "card":
        card = card_of(spot.card_of) if spot.card_of else None
        return Resource(device, part=card) if card else None
    return Resource(device) if kind.at == "device" and not spot.port else None
