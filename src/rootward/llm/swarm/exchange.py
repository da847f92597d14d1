"""Scope agents, and how each learns what the others hold: it asks, and they confirm or announce."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from rootward.causal.graph import CausalGraph, Edge
from rootward.llm.swarm.scopes import split
from rootward.model.anomaly import Anomaly
from rootward.model.diagnosis import Run


@dataclass(eq=False)
class ScopeAgent:
    anomalies: list[Anomaly]
    exchange: "Exchange"

    def ask_about(self, device: str, since: float, until: float) -> list[Anomaly]:
        """Whatever any agent holds of that device in that time."""
        held = self.exchange.on[device]
        found = [each for each in held if each.onsets and since <= each.onsets[-1] and each.start <= until]
        self.exchange.sent["ask"] += len(self._others(held))
        self.exchange.sent["confirm"] += len(self._others(found))
        return found

    def receive(self, edges: list[Edge]) -> list[Edge]:
        """The possible causes of one of its effects. A neighbour's loss is announced; the rest it has to ask for."""
        reported = [edge for edge in edges if not edge.cause.inferred]
        asked = len(self._others(edge.cause for edge in reported if edge.spot.device))
        announced = len(self._others(edge.cause for edge in reported if not edge.spot.device))
        self.exchange.sent.update({"ask": asked, "confirm": asked, "announce": announced})
        return edges

    def _others(self, anomalies: Iterable[Anomaly]) -> set["ScopeAgent"]:
        return set(map(self.exchange.agent_of, anomalies)) - {self}


class Exchange:
    def __init__(self, graph: CausalGraph) -> None:
        self.graph = graph
        self.agents = [
            ScopeAgent(scope, self) for scope in split(graph.observed, graph.knowledge, graph.paths.topology)
        ]
        self.sent: Counter[Literal["ask", "confirm", "announce"]] = Counter()
        self.on: defaultdict[str, list[Anomaly]] = defaultdict(list)
        for anomaly in graph.observed:
            self.on[anomaly.device].append(anomaly)
        self._agent_of = {anomaly: agent for agent in self.agents for anomaly in agent.anomalies}

    def agent_of(self, anomaly: Anomaly) -> ScopeAgent:
        """A silent anomaly stays with the agent that inferred it."""
        while anomaly not in self._agent_of:
            anomaly = next(iter(self.graph.effects_of[anomaly]))
        return self._agent_of[anomaly]

    def counted_in(self, run: Run) -> Run:
        sent = self.sent
        return replace(
            run, scopes=len(self.agents), asks=sent["ask"], confirms=sent["confirm"], announcements=sent["announce"]
        )
