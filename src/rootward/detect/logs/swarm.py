"""Runs the scope agents in rounds until the causal graph stops changing, or time is up."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from rootward.causal.candidates import MOST_SILENT_STEPS
from rootward.causal.graph import CausalGraph, Edge, Proposal
from rootward.causal.paths import Paths
from rootward.causal.sources import Source, find_sources
from rootward.detect.logs.agent import ScopeAgent
from rootward.detect.logs.exchange import Announce, Ask, Confirm, Exchange
from rootward.detect.logs.policy import Brief, Policy, RulePolicy
from rootward.detect.logs.scopes import BUDGET, split
from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import Anomaly, ResolvedEvent
from rootward.model.diagnosis import Diagnosis, Run
from rootward.network.topology import Topology

DEADLINE = 90.0

T = TypeVar("T")
Leads = Callable[[ScopeAgent, Anomaly], list[Edge]]


@dataclass(frozen=True)
class Settings:
    deadline: float = DEADLINE
    """Seconds that the agents may take."""
    budget: int = BUDGET
    policy: Policy = field(default_factory=RulePolicy)
    exchange: bool = True
    paths: Callable[[Topology], Paths] = Paths
    progress: Callable[[str], None] = lambda doing: None
    partial: Callable[[Diagnosis], None] = lambda graph: None
    """Gets the graphs that there are before a model's swarms have voted."""


class Swarm:
    def __init__(
        self, observations: Iterable[ResolvedEvent], knowledge: Knowledge, topology: Topology, settings: Settings
    ) -> None:
        self._settings = settings
        self._due = time.monotonic() + settings.deadline
        self._exchange = Exchange(topology, knowledge, settings.exchange)
        self.graph = CausalGraph(knowledge, settings.paths(topology))
        self._agents = [
            ScopeAgent(scope, knowledge, self.graph.paths, self._exchange, settings.policy)
            for scope in split(observations, knowledge, topology, settings.budget)
        ]
        self._agent_of: dict[Anomaly, ScopeAgent] = {}
        self._rounds = 0
        self._is_partial = False

    def run(self) -> list[Source]:
        """Builds `graph`, and returns the faults that no reported fault explains."""
        # Even with no time left the evidence is folded, so that a partial result lists every anomaly.
        for agent in self._agents:
            self._settings.progress("folding the evidence into anomalies")
            self._agent_of.update(dict.fromkeys(agent.observe(), agent))
        self.graph.observed = sorted(self._agent_of, key=Anomaly.order)
        self._explain([anomaly for anomaly in self.graph.observed if self._exchange.rules_for(anomaly.type)])
        sources = find_sources(self.graph)
        unexplained = [member for source in sources for member in source.members]
        for _ in range(MOST_SILENT_STEPS):
            if not unexplained:
                break
            supposed = self._suppose(sorted(unexplained, key=Anomaly.order))
            unexplained = [anomaly for anomaly in supposed if self.graph.knowledge.types[anomaly.type].restorable]
            self._explain(unexplained)
        return sources

    def report(self) -> Run:
        sent = self._exchange.sent
        return Run(
            scopes=len(self._agents),
            rounds=self._rounds,
            asks=sent[Ask],
            confirms=sent[Confirm],
            announcements=sent[Announce],
            partial=self._is_partial,
        )

    def _explain(self, effects: list[Anomaly]) -> None:
        for proposal in self._round(effects, ScopeAgent.reported_leads):
            self.graph.admit(proposal)

    def _suppose(self, effects: list[Anomaly]) -> list[Anomaly]:
        supposed = []
        for proposal in self._round(effects, ScopeAgent.silent_leads):
            if new := self.graph.infer(proposal):
                self._agent_of[new] = self._agent_of[proposal.effect]
                supposed.append(new)
        return supposed

    def _round(self, effects: list[Anomaly], leads: Leads) -> Iterator[Proposal]:
        self._settings.policy.deliberate(self._briefs(effects, leads))
        for effect in self._in_time(effects):
            agent = self._agent_of[effect]
            yield from agent.propose(effect, leads(agent, effect))

    def _briefs(self, effects: list[Anomaly], leads: Leads) -> Iterator[Brief]:
        by_agent: dict[ScopeAgent, list[Anomaly]] = {}
        for effect in effects:
            by_agent.setdefault(self._agent_of[effect], []).append(effect)
        yield from (Brief(agent, own, partial(leads, agent)) for agent, own in by_agent.items())

    def _in_time(self, work: list[T]) -> Iterator[T]:
        self._rounds += bool(work)
        for done, item in enumerate(work):
            if time.monotonic() >= self._due:
                self._is_partial = True
                return
            if done % 1000 == 0:
                self._settings.progress(f"round {self._rounds}: {done:,} of {len(work):,} anomalies traced")
            yield item
