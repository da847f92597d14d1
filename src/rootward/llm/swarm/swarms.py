"""Runs independent swarms on a model, and keeps their result only if they agree on it."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Generic

from rootward.causal.analysis import Analysis
from rootward.causal.policy import Policy
from rootward.causal.roots import Root
from rootward.detect.logs.normalize import NormalizedEvents
from rootward.knowledge.base import Knowledge
from rootward.knowledge.schema import PACK_FORMAT, Pack
from rootward.llm.session import LlmSession
from rootward.llm.swarm.attribution import Ballot, Outcome, credited
from rootward.llm.swarm.messages import ROUTINE, Proposal, Unknowns
from rootward.llm.swarm.policy import ModelPolicy
from rootward.llm.swarm.voting import elected, vote_of
from rootward.model.diagnosis import Diagnosis, Hypothesis
from rootward.model.evidence import NOTICE, LogEvent, SignatureMatch
from rootward.readers.reading import Reading
from rootward.report.messages import Messages

SWARMS = 3
_MAX_DOUBTS = 5
_SLACK = 0.02

Meanings = dict[LogEvent, SignatureMatch]


@dataclass
class Swarms(Generic[Outcome]):
    events: NormalizedEvents
    reading: Reading
    analyze: Callable[[Policy, Meanings], Outcome]
    llm: LlmSession
    due: float
    """By `time.monotonic`."""
    show: Callable[[Diagnosis], None]
    """Gets the graphs that there are before the vote."""
    _showing: Lock = field(default_factory=Lock)
    _by_rules: Outcome = field(init=False)
    _unknowns: Unknowns = field(init=False)

    def run(self) -> Outcome:
        llm, began = self.llm, time.monotonic()
        self._by_rules = by_rules = self.analyze(Policy(), {})
        # After the model's last word, each swarm still has a graph to finish.
        llm.end_within(self.due - time.monotonic(), reserve=2 * SWARMS * (time.monotonic() - began))
        peers = {each.peer for each in self.reading.metrics.series}
        llm.know_names([*self.reading.topology.devices, *self.reading.devices_heard(), *peers])
        self._unknowns = Unknowns(self.reading, self.events, self.reading.knowledge, llm)
        if not (llm.everywhere or self._unknowns.kinds or _doubted_devices(by_rules.analysis)):
            return by_rules
        self._show(Ballot(by_rules, []))
        ballots = llm.each(self._swarm, range(SWARMS - 1))
        if not self._has_converged(ballots) and llm.may_ask:
            ballots.append(self._swarm(SWARMS - 1))
        llm.swarms = len(ballots)
        winner = elected([ballot.vote for ballot in ballots])
        if winner is None:
            llm.warn("the model's swarms did not agree")
        return credited(None if winner is None else ballots[winner], ballots, by_rules, llm)

    def _has_converged(self, ballots: list[Ballot[Outcome]]) -> bool:
        """One more swarm could not change the result. Alone, it cannot overrule the rules."""
        votes, known = [ballot.vote for ballot in ballots], vote_of(self._by_rules.analysis).roots
        return elected(votes, to_come=1) is not None or all(vote.roots == known for vote in votes)

    def _swarm(self, voter: int) -> Ballot[Outcome]:
        ballot = Ballot(self._by_rules, self._unknowns.proposals(voter))
        self._apply_types(ballot)
        focus = None if self.llm.everywhere else _doubted_devices(ballot.outcome.analysis)
        if (focus is None or focus) and self.llm.may_ask:
            self._explain(ballot, voter, focus)
        if flaw := self._flaw_in(ballot.outcome.analysis):
            self.llm.reject(f"the graph of swarm {voter + 1}", flaw)
            return Ballot(self._by_rules, ballot.proposals, hypotheses=ballot.hypotheses)
        return ballot

    def _apply_types(self, ballot: Ballot[Outcome]) -> None:
        """A message that the model typed becomes a root only if other evidence bears it out."""
        ballot.meanings = self._meanings(ballot.proposals)
        if not ballot.meanings:
            return
        ballot.outcome = self.analyze(Policy(), ballot.meanings)
        analysis = ballot.outcome.analysis
        messages = Messages(analysis.graph.knowledge, analysis.graph.paths.topology)
        typed = {(record.source, record.device): record for record in ballot.meanings}
        lone = [(root.anomaly, records) for root in analysis.causes if (records := _if_lone(root, typed))]
        for anomaly, records in lone:
            summary = (
                f"{messages.sentence(anomaly, records[0].time and anomaly.start)} Nothing else bears this reading out."
            )
            devices, sources = messages.blame(anomaly).devices, [record.source for record in records[:3]]
            ballot.hypotheses.append(Hypothesis(summary=summary, type=anomaly.type, devices=devices, sources=sources))
            for record in records:
                ballot.meanings.pop(record, None)
        if lone:
            ballot.outcome = self.analyze(Policy(), ballot.meanings)
        self._show(ballot)

    def _meanings(self, proposals: list[Proposal]) -> Meanings:
        """By the same means as the drafted pack. To call a message routine is left to the person who accepts that."""
        is_open = self._by_rules.analysis.verdict == "inconclusive"
        entries = [
            each.entry
            for each in proposals
            if each.type != ROUTINE
            and (is_open or each.kind.is_severe or (each.kind.records[0].severity or 0) <= NOTICE)
        ]
        if not entries:
            return {}
        drafted = Knowledge([Pack(format=PACK_FORMAT, reasons=tuple(self.reading.knowledge.reasons)), _pack(entries)])
        meanings = {}
        for record in self._unknowns.records:
            # A port that was only guessed from the text must not overrule the signature's.
            is_guess = record.meaning.port and not record.polled
            meaning = drafted.matcher.meaning_of(replace(record, interface=None) if is_guess else record)
            if meaning.signature:
                ended = meaning._replace(raises=(), clears=meaning.raises + meaning.clears)
                meanings[record] = ended if record.is_recovery else meaning
        return meanings

    def _explain(self, ballot: Ballot[Outcome], voter: int, focus: Collection[str] | None) -> None:
        policy = ModelPolicy(self.llm, voter, focus)
        outcome = self.analyze(policy, ballot.meanings)
        analysis = outcome.analysis
        ballot.hypotheses += policy.hypotheses
        if vote_of(analysis).roots != ballot.vote.roots and not _is_as_good(analysis, ballot.outcome.analysis):
            self.llm.reject(f"the edges of swarm {voter + 1}", "they explain less than those of the rules")
        elif policy.has_decided:
            if policy.exchange:
                analysis.run = policy.exchange.counted_in(analysis.run)
            ballot.outcome, ballot.edges = outcome, policy.edges
            self._show(ballot)

    def _flaw_in(self, analysis: Analysis) -> str | None:
        by_rules = self._by_rules.analysis
        if analysis is by_rules:
            return None
        if analysis.run.partial:
            return "the deadline came first"
        if analysis.verdict == "healthy" != by_rules.verdict:
            return "a model cannot declare a network healthy"
        kept = {each.device for each in analysis.explained}
        for root in by_rules.causes:
            if (
                root.is_firm
                and not root.anomaly.inferred
                and kept.isdisjoint(each.device for each in (root.anomaly, *root.absorbed))
            ):
                return f"it leaves out {root.anomaly.type} on {root.anomaly.resource.id}, of which the rules are sure"
        return None

    def _show(self, ballot: Ballot[Outcome]) -> None:
        with self._showing:
            graph = ballot.marked(self._by_rules).report()
            self.show(replace(graph, run=replace(graph.run, partial=True)))


def _pack(entries: list[dict[str, object]]) -> Pack:
    return Pack.model_validate({"format": PACK_FORMAT, "signatures": entries})


def _is_as_good(analysis: Analysis, other: Analysis) -> bool:
    def records(of: Analysis) -> int:
        return len({record for anomaly in of.explained for record in anomaly.evidence})

    return vote_of(analysis).weight >= vote_of(other).weight - _SLACK and records(analysis) >= records(other)


def _if_lone(root: Root, typed: dict[tuple[str, str | None], LogEvent]) -> list[LogEvent]:
    """A root's records, if the model typed them all, and no relation ties them to anything else."""
    if any(each.evidence for each in root.effects):
        return []
    cited = [each for each in root.anomaly.evidence if not isinstance(each, LogEvent) or each.meaning.raises]
    records = [typed[key] for each in cited if (key := (each.source, each.device)) in typed]
    return records if len(records) == len(cited) and len({record.device for record in records}) == 1 else []


def _doubted_devices(analysis: Analysis) -> set[str]:
    doubted = [root for root in analysis.causes if not root.is_firm] if analysis.causes else analysis.candidates
    members = (each for root in doubted[:_MAX_DOUBTS] for each in root.members)
    return {each.device for each in members if each.device and each.onsets and each.resource.kind != "session"}
