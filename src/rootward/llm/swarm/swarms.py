"""Runs independent swarms on a model, and keeps their result only if they agree on it."""

import time
from collections.abc import Callable
from dataclasses import replace
from threading import Lock
from typing import Generic

from rootward.causal.analysis import Analysis
from rootward.llm.lookups import know_names
from rootward.llm.session import LlmSession
from rootward.llm.swarm.attribution import credited
from rootward.llm.swarm.ballot import Ballot
from rootward.llm.swarm.links import Choices
from rootward.llm.swarm.messages import Unknowns
from rootward.llm.swarm.outcome import Additions, Analyze, Outcome
from rootward.llm.swarm.swarm import Swarm, has_loose_ends, to_explain
from rootward.llm.swarm.voting import elected, roots_of
from rootward.model.diagnosis import Diagnosis, SwarmVote
from rootward.util.text import counted

SWARMS = 3
_MAX_LISTED = 10
_ANALYSES = 3
"""That a swarm may still have to make after the model's last word."""


class Swarms(Generic[Outcome]):
    def __init__(
        self, analyze: Analyze[Outcome], llm: LlmSession, due: float, show: Callable[[Diagnosis], None]
    ) -> None:
        """`due` is by `time.monotonic`. `show` gets the graphs that there are before the vote."""
        self._analyze, self._llm, self._show, self._working = analyze, llm, show, Lock()
        began = time.monotonic()
        self._by_rules = analyze(Additions())
        llm.end_within(due - time.monotonic(), reserve=_ANALYSES * SWARMS * (time.monotonic() - began))
        self.swarms: list[Swarm[Outcome]] = []

    def run(self) -> Outcome:
        llm, by_rules = self._llm, self._by_rules
        view = by_rules.view(by_rules.reported())
        know_names(llm, view)
        unknowns = Unknowns(view, llm)
        if not (unknowns.kinds or to_explain(by_rules.analysis, llm.everywhere) or has_loose_ends(view)):
            return by_rules
        self._show(replace(view.diagnosis, run=replace(view.diagnosis.run, partial=True)))
        self.swarms = [
            Swarm(voter, Ballot(by_rules, self._analyze), unknowns, llm, self._working, self._show_ballot)
            for voter in range(SWARMS)
        ]
        ballots = llm.each(self._ballot_of, self.swarms[:-1])
        if not self._is_decided(ballots) and llm.may_ask:
            ballots.append(self._ballot_of(self.swarms[-1]))
        winner = elected([ballot.vote for ballot in ballots])
        if winner is None:
            llm.warn("the model's swarms did not agree")
        llm.votes = [_reported(ballot, number == winner) for number, ballot in enumerate(ballots)]
        if left_out := min(swarm.left_out for swarm in self.swarms[: len(ballots)]):
            llm.warn(f"the budget of tokens left no agent for {counted(left_out, 'anomaly', 'anomalies')}")
        outcome = credited(None if winner is None else ballots[winner], ballots, by_rules, llm)
        if winner is not None and outcome is not by_rules:
            sent = self.swarms[winner].sent
            run = replace(outcome.analysis.run, scopes=sent["scopes"], announcements=sent["announce"])
            outcome.analysis.run = replace(run, asks=sent["ask"], confirms=sent["confirm"])
        return outcome

    def _is_decided(self, ballots: list[Ballot[Outcome]]) -> bool:
        """One more swarm could not change the result. Alone, it cannot overrule the rules."""
        votes, known = [ballot.vote for ballot in ballots], roots_of(self._by_rules.analysis)
        return elected(votes, to_come=1) is not None or all(vote.roots == known for vote in votes)

    def _ballot_of(self, swarm: Swarm[Outcome]) -> Ballot[Outcome]:
        ballot = swarm.run()
        if flaw := self._flaw_in(ballot):
            self._llm.reject(f"the graph of swarm {swarm.voter + 1}", flaw)
            return replace(ballot, outcome=self._by_rules, added=Additions(), choices=Choices())
        return ballot

    def _flaw_in(self, ballot: Ballot[Outcome]) -> str | None:
        analysis, by_rules = ballot.outcome.analysis, self._by_rules.analysis
        if analysis is by_rules:
            return None
        if analysis.run.partial:
            return "the deadline came first"
        if analysis.verdict == "healthy" != by_rules.verdict:
            return "a model cannot declare a network healthy"
        # What undoing has shown is so, however it was guessed.
        is_a_reading = roots_of(analysis) != roots_of(by_rules) and not ballot.added.findings.anomalies
        if is_a_reading and ballot.tally.is_mostly_refuted:
            return "most of what it proposed was refuted, so the rest may be luck"
        return _root_left_out(analysis, by_rules)

    def _show_ballot(self, ballot: Ballot[Outcome], voter: int) -> None:
        if not self._flaw_in(ballot):
            graph = ballot.marked(self._by_rules).reported().diagnosis
            self._show(replace(graph, run=replace(graph.run, partial=True, swarm=voter + 1)))


def _root_left_out(analysis: Analysis, by_rules: Analysis) -> str | None:
    kept = {each.device for each in analysis.explained}
    for root in (each for each in by_rules.causes if each.is_firm and not each.anomaly.inferred):
        if kept.isdisjoint(each.device for each in (root.anomaly, *root.absorbed)):
            return f"it leaves out {root.anomaly.type} on {root.anomaly.resource.id}, of which the rules are sure"
    return None


def _reported(ballot: Ballot[Outcome], is_elected: bool) -> SwarmVote:
    vote, causes = ballot.vote, ballot.outcome.analysis.causes
    roots = [f"{root.anomaly.type} on {root.anomaly.resource.id}" for root in causes[:_MAX_LISTED]]
    weight = round(vote.weight, 3)
    return SwarmVote(roots=roots, quality=vote.quality, weight=weight, rounds=ballot.rounds, elected=is_elected)
