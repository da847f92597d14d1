"""Runs independent swarms on a model, and keeps their result only if they agree on it."""

import time
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from threading import Lock

from rootward.causal.voting import elected, roots_of, weight_of
from rootward.detect.logs.engine import diagnose_storm
from rootward.detect.logs.normalize import NormalizedEvents, reinterpreted
from rootward.detect.logs.policy import Policy, RulePolicy
from rootward.detect.logs.swarm import Settings
from rootward.knowledge.base import Knowledge
from rootward.knowledge.schema import PACK_FORMAT, Pack
from rootward.llm.session import LlmSession
from rootward.llm.swarm.attribution import Ballot, credited, graph_under
from rootward.llm.swarm.messages import ROUTINE, Proposal, Unknowns
from rootward.llm.swarm.policy import ModelPolicy
from rootward.model.diagnosis import Cause, Diagnosis, Hypothesis
from rootward.model.evidence import LogEvent, SignatureMatch
from rootward.readers.reading import Reading

SWARMS = 3
SURE = 0.7
"""Below this confidence, the rules are unsure of a cause."""
_MOST_DOUBTS = 5
_SLACK = 0.02
_NOTICE = 5


@dataclass
class Swarms:
    storm: NormalizedEvents
    reading: Reading
    knowledge: Knowledge
    settings: Settings
    llm: LlmSession
    _showing: Lock = field(default_factory=Lock)
    _due: float = field(init=False)
    _by_rules: Diagnosis = field(init=False)
    _unknowns: Unknowns = field(init=False)

    def diagnose(self) -> Diagnosis:
        llm, began = self.llm, time.monotonic()
        self._due = began + self.settings.deadline
        self._by_rules = diagnose_storm(self.storm, self.reading, self.knowledge, self.settings)
        # After the model's last word, each swarm still has a graph to finish.
        llm.end_within(self._due - time.monotonic(), reserve=2 * SWARMS * (time.monotonic() - began))
        llm.know_names([*self.reading.topology.devices, *{record.device for record in self.reading.evidence}])
        self._unknowns = Unknowns(self.reading, self.storm, self.knowledge, llm)
        if not (llm.everywhere or self._unknowns.kinds or _doubted_devices(self._by_rules)):
            return self._by_rules
        self._show(Ballot(self._by_rules, []))
        ballots = llm.each(self._swarm, range(SWARMS - 1))
        if not self._has_converged(ballots) and llm.may_ask:
            ballots.append(self._swarm(SWARMS - 1))
        llm.swarms = len(ballots)
        winner = elected([ballot.diagnosis for ballot in ballots])
        if winner is None:
            llm.warn("the model's swarms did not agree")
        return credited(None if winner is None else ballots[winner], ballots, self._by_rules, llm)

    def _has_converged(self, ballots: list[Ballot]) -> bool:
        """One more swarm could not change the result. Alone, it cannot overrule the rules."""
        graphs = [ballot.diagnosis for ballot in ballots]
        return elected(graphs, to_come=1) is not None or all(roots_of(g) == roots_of(self._by_rules) for g in graphs)

    def _swarm(self, voter: int) -> Ballot:
        ballot = Ballot(self._by_rules, self._unknowns.proposals(voter))
        self._apply_types(ballot)
        focus = None if self.llm.everywhere else _doubted_devices(ballot.diagnosis)
        if (focus is None or focus) and self.llm.may_ask:
            self._explain(ballot, voter, focus)
        if flaw := self._flaw_in(ballot.diagnosis):
            self.llm.reject(f"the graph of swarm {voter + 1}", flaw)
            return Ballot(self._by_rules, ballot.proposals, hypotheses=ballot.hypotheses)
        return ballot

    def _apply_types(self, ballot: Ballot) -> None:
        """A message that the model typed becomes a root only if other evidence bears it out."""
        ballot.meanings = self._meanings(ballot.proposals)
        if not ballot.meanings:
            return
        ballot.diagnosis = self._graph(ballot.meanings, RulePolicy())
        by_line = {(record.source, record.device): record for record in ballot.meanings}
        lone = [(cause, records) for cause in ballot.diagnosis.causes if (records := _if_lone(cause, ballot, by_line))]
        for cause, records in lone:
            summary = f"{cause.summary} Nothing else bears this reading out."
            sources = [record.source for record in records[:3]]
            ballot.hypotheses.append(
                Hypothesis(summary=summary, type=cause.type, devices=cause.devices, sources=sources)
            )
            for record in records:
                ballot.meanings.pop(record, None)
        if lone:
            ballot.diagnosis = self._graph(ballot.meanings, RulePolicy())
        self._show(ballot)

    def _meanings(self, proposals: list[Proposal]) -> dict[LogEvent, SignatureMatch]:
        """By the same means as the drafted pack. To call a message routine is left to the person who accepts that."""
        is_open = self._by_rules.verdict == "inconclusive"
        entries = [
            each.entry
            for each in proposals
            if each.type != ROUTINE
            and (is_open or each.kind.is_severe or (each.kind.records[0].severity or 0) <= _NOTICE)
        ]
        if not entries:
            return {}
        drafted = Knowledge([Pack(format=PACK_FORMAT, reasons=tuple(self.knowledge.reasons)), _pack(entries)])
        meanings = {}
        for record in self._unknowns.records:
            # A port that was only guessed from the text must not overrule the signature's.
            is_guess = record.meaning.port and not record.polled
            meaning = drafted.matcher.meaning_of(replace(record, interface=None) if is_guess else record)
            if meaning.signature:
                ended = meaning._replace(raises=(), clears=meaning.raises + meaning.clears)
                meanings[record] = ended if record.is_recovery else meaning
        return meanings

    def _explain(self, ballot: Ballot, voter: int, focus: Collection[str] | None) -> None:
        policy = ModelPolicy(self.llm, self.knowledge, self.reading.topology, voter, focus)
        graph = self._graph(ballot.meanings, policy)
        ballot.hypotheses += policy.hypotheses
        if roots_of(graph) != roots_of(ballot.diagnosis) and not _is_as_good(graph, ballot.diagnosis):
            self.llm.reject(f"the edges of swarm {voter + 1}", "they explain less than those of the rules")
        elif policy.has_decided:
            ballot.diagnosis, ballot.edges = graph, policy.edges
            self._show(ballot)

    def _flaw_in(self, graph: Diagnosis) -> str | None:
        if graph is self._by_rules:
            return None
        if graph.run.partial:
            return "the deadline came first"
        if graph.verdict == "healthy" != self._by_rules.verdict:
            return "a model cannot declare a network healthy"
        sure = [each for each in self._by_rules.causes if each.confidence >= SURE and not each.inferred]
        kept = {each.device for each in graph.anomalies if each.status in ("root", "effect")}
        kept |= {device for cause in graph.causes for device in cause.devices}
        for cause in sure:
            if kept.isdisjoint(cause.devices):
                return f"it leaves out {cause.type} on {cause.resource}, of which the rules are sure"
        return None

    def _graph(self, meanings: dict[LogEvent, SignatureMatch], policy: Policy) -> Diagnosis:
        reading, storm = reinterpreted(self.reading, self.storm, meanings, self.knowledge)
        settings = replace(self.settings, policy=policy, deadline=max(self._due - time.monotonic(), 0))
        return diagnose_storm(storm, reading, self.knowledge, settings)

    def _show(self, ballot: Ballot) -> None:
        graph = ballot.marked(self._by_rules)
        with self._showing:
            self.settings.partial(replace(graph, run=replace(graph.run, partial=True)))


def _pack(entries: list[dict[str, object]]) -> Pack:
    return Pack.model_validate({"format": PACK_FORMAT, "signatures": entries})


def _is_as_good(graph: Diagnosis, other: Diagnosis) -> bool:
    return weight_of(graph) >= weight_of(other) - _SLACK and graph.accounting.explained >= other.accounting.explained


def _if_lone(cause: Cause, ballot: Ballot, typed: dict[tuple[str, str | None], LogEvent]) -> list[LogEvent]:
    """A cause's records, if the model typed them all, and no relation ties them to anything else."""
    graph = ballot.diagnosis
    lines = {each.id: each for each in graph.evidence}
    members = graph_under(graph, cause)
    cited = [lines[name] for anomaly in members for name in anomaly.evidence if not lines[name].recovery]
    records = [typed[key] for line in cited if (key := (line.source, line.device)) in typed]
    is_alone = len({record.device for record in records}) == 1 and sum(bool(each.evidence) for each in members) == 1
    return records if len(records) == len(cited) and is_alone else []


def _doubted_devices(diagnosis: Diagnosis) -> set[str]:
    leads = [each for each in diagnosis.alternatives if not diagnosis.causes]
    doubted = [each for each in diagnosis.causes if each.confidence < SURE] or leads
    return {each.device for cause in doubted[:_MOST_DOUBTS] for each in graph_under(diagnosis, cause) if each.device}
