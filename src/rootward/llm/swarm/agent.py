"""A scope agent: it looks things up, asks its neighbours, and then says what it believes."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from rootward.causal.graph import CausalGraph
from rootward.causal.policy import best_of
from rootward.llm.lookups import CALLS, LONGEST_ROW, Calls, Lookups
from rootward.llm.question import Question, Refusal, Sentence, Shape, at_most
from rootward.llm.session import LlmSession, plain
from rootward.llm.swarm.scopes import SIZES, Group, Scope
from rootward.model.anomaly import Anomaly
from rootward.tools.evidence import evidence_row
from rootward.tools.findings import anomaly_row
from rootward.tools.result import Row
from rootward.tools.view import View
from rootward.util.text import counted, listed_in_order

NONE = "none"
MAX_CLAIMS = 2
_MAX_CANDIDATES = 4
_MAX_TOLD = 12

_TASK = f"""\
Find the root cause of your part of a network incident. Look with the tools, and then state it. Code checks all that \
you state.
Fields: note, what you have learnt; {CALLS}; anomalies, faults that the list lacks; links, each with an anomaly of \
yours as effect and any anomaly's id as cause, or "{NONE}" for a root. Any list may be empty.
A new anomaly has a type, its device, port and peer or "", the ids of its effects, why, and the ids of its evidence: \
a log line that reports it; or the configuration lines whose undoing mends the flow; or an unknown column, with the \
KPI that it measures as the type; or none, if nothing reported it."""
_APPROACHES = (
    "Start from the earliest anomaly.",
    "Start from what suffers, and work back.",
    "Start from what is unusual, or has changed.",
)

Id = Annotated[str, Field(json_schema_extra={"pattern": "^[a-z][0-9]{1,7}(:[0-9]{1,7})?$"})]
Word = Annotated[str, at_most(60, "maxLength")]


class Claim(Shape):
    evidence: Annotated[list[Id], at_most(3)]
    type: Word
    device: Word
    port: Word
    peer: Word
    effects: Annotated[list[str], at_most(3)]
    why: Sentence


class Link(Shape):
    effect: str
    cause: str


class Move(Shape):
    note: Sentence
    calls: Calls
    anomalies: Annotated[list[Claim], at_most(MAX_CLAIMS)]
    links: Annotated[list[Link], at_most(max(SIZES))]


class Exchange:
    """What the agents of one swarm share. They take turns together, so what each hears does not turn on timing."""

    def __init__(self, view: View, graph: CausalGraph, ids: Mapping[Anomaly, str], sent: Counter[str]) -> None:
        self.view, self.graph, self.ids, self.sent = view, graph, ids, sent
        self.agents: list[ScopeAgent] = []

    def announce(self, sender: "ScopeAgent", claims: Sequence[Claim]) -> None:
        """To the agents of the same and of adjacent devices."""
        near = sender.devices.union(*map(self.view.topology.neighbours, sender.devices))
        for agent in self.agents:
            if agent is not sender and not agent.is_done and not near.isdisjoint(agent.devices):
                agent.heard += map(_told, claims)
                self.sent["announce"] += 1


class ScopeAgent:
    def __init__(self, scope: Scope, exchange: Exchange, llm: LlmSession, voter: int, given: Sequence[str]) -> None:
        """`given` is what it is told beside its anomalies."""
        self._exchange, self._view, self._voter, self._given = exchange, exchange.view, voter, given
        self.devices = scope.devices
        self.groups = {exchange.ids[group[0]]: group for group in scope.groups}
        self.lookups = Lookups(self._view, llm, {"ask_neighbour": self._ask} if self._view.anomalies else {})
        self.claims: list[Claim] = []
        self.links: dict[tuple[str, str], None] = {}
        """Effect and cause."""
        self.heard: list[str] = []
        self.note = ""
        self.invented = 0
        self.is_done = False
        self._own = [self._line(name, group) for name, group in self.groups.items()]
        self._others = [
            self.lookups.line(anomaly_row(self._view.anomalies[name]))
            for name in dict.fromkeys(name for group in scope.groups for name in self._candidates(group[0]))
            if name not in self.groups
        ]

    def _candidates(self, effect: Anomaly) -> list[str]:
        ids = self._exchange.ids
        causes = self._exchange.graph.causes_of.get(effect, {})
        edges = [edge for cause, edge in causes.items() if cause in ids and cause.basis != "suspected"]
        names = sorted({ids[edge.cause] for edge in best_of(edges, _MAX_CANDIDATES)} - {ids[effect]})
        return random.Random(self._voter).sample(names, len(names))

    def _line(self, name: str, group: Group) -> str:
        row = anomaly_row(self._view.anomalies[name]) | {"status": None, "may_follow": self._candidates(group[0])}
        alike = f"{len(group) - 1} more on {counted(len({each.device for each in group}), 'device')}"
        return self.lookups.line(row | {"alike": alike if group[1:] else None})

    def question(self, may_look: bool) -> Question[Move]:
        knowledge, view = self._view.knowledge, self._view
        types = dict.fromkeys(group[0].type for group in self.groups.values())
        causes = {
            name: dict.fromkeys(c for r in knowledge.explaining(name) for c in r.relation.cause) for name in types
        }
        cited = dict.fromkeys(name for each in self.groups for name in view.anomalies[each].evidence[:1])
        known = [name for name in self.lookups.rows if name in view.anomalies]
        task = f"{_TASK}\n{self.lookups.menu}\n{_APPROACHES[self._voter % len(_APPROACHES)]}"
        return Question(
            subject=f"the scope of {listed_in_order(self.devices - {''}) or 'the incident'}",
            task=task if may_look else f"{task} This is your last turn, so make no call.",
            shape=Move,
            facts={"incident": list(map(self.lookups.without_folders, self._given)), "your anomalies": self._own},
            context={
                "other anomalies": self._others,
                "evidence": [self.lookups.line(evidence_row(view.record(name)) | {"time": None}) for name in cited],
                "knowledge": [f"{name} can follow {' '.join(own)}" for name, own in causes.items() if own],
                "your note": [self.note] * bool(self.note),
                "your neighbours propose": self.heard,
                **self.lookups.sections,
            },
            choices={"tool": self.lookups.names, "effect": [*self.groups], "effects": known, "cause": [*known, NONE]},
            minor=["knowledge", *self.lookups.earlier],
            voter=self._voter,
            longest=LONGEST_ROW,
        )

    def checked(self, move: Move) -> Move:
        """Only that all which it names exists. One invention, and none of the reply counts."""
        view = self._view
        move.anomalies = move.anomalies[:MAX_CLAIMS]
        named = [name for claim in move.anomalies for name in claim.effects]
        named += [link.cause for link in move.links if link.cause != NONE]
        flaws = [f"{name}: no such anomaly" for name in named if name not in view.anomalies]
        flaws += [f"{link.effect}: no such effect" for link in move.links if link.effect not in self.groups]
        cited = (name for claim in move.anomalies for name in claim.evidence)
        flaws += [
            f"{name}: no such evidence" for name in cited if name not in self.lookups.rows and not view.has_record(name)
        ]
        if flaws:
            self.invented += len(flaws)
            raise Refusal(flaws[0])
        return move

    def take(self, move: Move | None, may_look: bool) -> None:
        self.is_done = not (move and may_look and self.lookups.run(move.calls))
        if move:
            fresh = [each for each in move.anomalies if each not in self.claims]
            self.note, self.claims = plain(move.note, 200), self.claims + fresh
            decided = {link.effect for link in move.links}
            self.links = {pair: None for pair in self.links if pair[0] not in decided}
            self.links |= dict.fromkeys((link.effect, link.cause) for link in move.links)
            if fresh:
                self._exchange.announce(self, fresh)

    def _ask(self, device: str) -> list[Row]:
        """What the agent of another device holds and believes."""
        holders = [each for each in self._exchange.agents if each is not self and device in each.devices]
        rows: list[Row] = [{"text": text} for each in holders for text in (each.note, *map(_told, each.claims)) if text]
        rows += [anomaly_row(each) for each in self._view.anomalies.values() if each.device == device]
        self._exchange.sent.update(ask=1, confirm=bool(rows))
        return rows[:_MAX_TOLD] + ([{"text": f"{len(rows) - _MAX_TOLD} more"}] if rows[_MAX_TOLD:] else [])


def _told(claim: Claim) -> str:
    return plain(f"{claim.type} on {claim.device} {claim.port}, by {' '.join(claim.evidence) or 'its effects'}")
