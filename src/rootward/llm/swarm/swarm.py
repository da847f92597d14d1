"""One swarm: rounds of scope agents, until its graph no longer changes."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Lock
from typing import Generic

from rootward.causal.analysis import Analysis
from rootward.llm.question import PROMPT_TOKENS, Refusal
from rootward.llm.session import LlmSession
from rootward.llm.swarm.agent import Exchange, ScopeAgent
from rootward.llm.swarm.ballot import Ballot
from rootward.llm.swarm.claims import Claims
from rootward.llm.swarm.links import Key, key_of
from rootward.llm.swarm.messages import Unknowns
from rootward.llm.swarm.outcome import Outcome
from rootward.llm.swarm.scopes import Scope, split
from rootward.llm.swarm.voting import roots_of
from rootward.model.anomaly import UNKNOWN_TYPE, Anomaly
from rootward.tools.view import View
from rootward.util.text import listed

MAX_ROUNDS = 4
MAX_TURNS = 6
_SHARE = 0.3
"""Of the tokens, for each swarm."""
_A_TURN = PROMPT_TOKENS + 400
_MAX_DOUBTS = 5


@dataclass
class Swarm(Generic[Outcome]):
    voter: int
    ballot: Ballot[Outcome]
    unknowns: Unknowns
    llm: LlmSession
    working: Lock
    """The swarms share the incident and its caches, so only their waiting is concurrent."""
    show: Callable[[Ballot[Outcome], int], None]
    sent: Counter[str] = field(default_factory=Counter)
    left_out: int = 0
    """Anomalies for which there was no budget."""
    own: Ballot[Outcome] | None = None
    """Its latest graph, before that was held against the rules'."""
    _asked: set[Key | None] = field(default_factory=set)

    def run(self) -> Ballot[Outcome]:
        proposals = self.unknowns.proposals(self.voter, partial(self.ballot.tally.compliant.append, False))
        with self.working:
            shape = _shape_of(self.ballot.outcome.analysis)
            self.ballot.add_types(proposals, self.unknowns.meanings(proposals, self.ballot.outcome.analysis))
            shape = self._shown_if_not(shape)
            while self.ballot.rounds < MAX_ROUNDS and self.llm.may_ask and self._round():
                before, shape = shape, self._shown_if_not(shape)
                if shape == before and not self.left_out:
                    break
        return self.ballot

    def _shown_if_not(self, before: object) -> object:
        if (shape := _shape_of(self.ballot.outcome.analysis)) != before:
            self.show(self.ballot, self.voter)
        return shape

    def _round(self) -> bool:
        """False if nothing was left to ask about, or no budget to ask with."""
        outcome = self.ballot.outcome
        report, analysis = outcome.reported(), outcome.analysis
        view, ids = outcome.view(report), dict(report.anomalies)
        # A report has one root where the graph has each end's report of it.
        for root in (each for each in analysis.roots if each.anomaly in ids):
            ids |= dict.fromkeys([root.original, *root.parts], ids[root.anomaly])
        wanted = [e for e in to_explain(analysis, self.llm.everywhere) if e in ids and key_of(e) not in self._asked]
        scopes = split(wanted, analysis.graph, self.voter)
        if not (self._asked or scopes) and has_loose_ends(view):
            scopes = [Scope([])]
        # Should the budget not reach, the scopes that hold roots come first, and then those with most to explain.
        roots = {root.original for root in analysis.roots if root.support}
        scopes.sort(key=lambda scope: (roots.isdisjoint(scope.anomalies), -len(scope.anomalies)))
        chosen = scopes[: max(self._turns_left() // 3, not self._asked)]
        self.left_out = sum(len(scope.anomalies) for scope in scopes[len(chosen) :])
        if not chosen:
            return False
        self._asked |= {None, *(key_of(each) for scope in chosen for each in scope.anomalies)}
        self.ballot.rounds += 1
        self.sent["scopes"] += len(chosen)
        exchange, given = Exchange(view, analysis.graph, ids, self.sent), _given(view)
        exchange.agents = [ScopeAgent(each, exchange, self.llm, self.voter, given) for each in chosen]
        self._take_turns(exchange.agents)
        claims = Claims(self.ballot, view, ids, self.unknowns, self.llm)
        for agent in exchange.agents:
            claims.judge(agent)
        if claims.choices.causes != self.ballot.choices.causes:
            self.own = self.ballot.with_choices(claims.choices)
            try:
                self.own.check_against(self.ballot.outcome.analysis)
                self.ballot = replace(self.own)
            except Refusal as refusal:
                self.llm.reject(f"the edges of swarm {self.voter + 1}", str(refusal))
        return True

    def _turns_left(self) -> int:
        return self.llm.tokens_left_to(self.voter, _SHARE) // _A_TURN

    def _take_turns(self, agents: list[ScopeAgent]) -> None:
        for turn in range(1, MAX_TURNS + 1):
            if not (active := [each for each in agents if not each.is_done]):
                return
            may_look = turn < MAX_TURNS and self._turns_left() >= 2 * len(active)
            questions = [(agent.question(may_look), agent.checked) for agent in active]
            with self._waiting():
                moves = self.llm.each(lambda pair: self.llm.ask(*pair), questions)
            for agent, move in zip(active, moves, strict=True):
                agent.take(move, may_look)

    @contextmanager
    def _waiting(self) -> Iterator[None]:
        self.working.release()
        try:
            yield
        finally:
            self.working.acquire()


def to_explain(analysis: Analysis, everywhere: bool) -> list[Anomaly]:
    """Those of the roots that are in doubt, or else of all. With no root at all, the messages that are not known."""
    doubted = [root for root in analysis.causes if not root.is_firm] if analysis.causes else analysis.candidates
    roots = analysis.roots if everywhere else doubted[:_MAX_DOUBTS]
    found = [each for root in roots for each in (root.original, *root.effects)]
    found += [each for each in analysis.unplaced if each.type == UNKNOWN_TYPE and not analysis.causes]
    return [
        each
        for each in dict.fromkeys(found)
        if each.resource.kind != "session" and each.basis in ("observed", "derived")
    ]


def has_loose_ends(view: View) -> bool:
    """Whether an open incident has output or columns that the rules could not read, or a complaint they do not see."""
    is_complained_of = view.reading and view.reading.recording.symptom
    has_columns = view.reading and view.reading.sheets
    is_open = any(each.verdict == "inconclusive" for each in view.diagnosis.sessions)
    is_unread = view.state and (view.diagnosis.accounting.unread or is_complained_of)
    return bool((has_columns and is_open) or (is_unread and view.diagnosis.verdict == "inconclusive"))


def _given(view: View) -> list[str]:
    diagnosis, files = view.diagnosis, view.reading.files if view.reading and view.reading.sheets else []
    columns = dict.fromkeys(heading for file in files for heading in file.passed_over)
    unread = [
        f"{each.id} {each.device}$ {each.command}"
        for each in diagnosis.evidence
        if each.command and each.status == "unread"
    ]
    unread += [f"the columns {listed(columns, 8)}"] * bool(columns)
    return [f"{diagnosis.verdict}: {diagnosis.summary}", *(f"not understood: {each}" for each in unread[:4])]


def _shape_of(analysis: Analysis) -> object:
    return roots_of(analysis), {(key_of(e.cause), key_of(e.effect)) for root in analysis.roots for e in root.edges}
