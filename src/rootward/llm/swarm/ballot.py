"""One swarm's graph, as it grows. Every claim comes through here, and is verified, refused or kept as a hypothesis."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Generic

from rootward.causal.analysis import Analysis
from rootward.causal.roots import Root
from rootward.llm.question import Refusal, Unproven
from rootward.llm.swarm.links import Choices, Key, Tally, key_of
from rootward.llm.swarm.messages import Meanings, Proposal
from rootward.llm.swarm.outcome import Additions, Analyze, Outcome
from rootward.llm.swarm.voting import Vote, key_of_root, roots_of
from rootward.model.diagnosis import Hypothesis
from rootward.model.evidence import Evidence, LogEvent
from rootward.model.findings import Findings
from rootward.report.messages import Messages


@dataclass
class Ballot(Generic[Outcome]):
    outcome: Outcome
    analyze: Analyze[Outcome]
    added: Additions = field(default_factory=Additions)
    proposals: list[Proposal] = field(default_factory=list)
    hypotheses: list[Hypothesis] = field(default_factory=list)
    choices: Choices = field(default_factory=Choices)
    tally: Tally = field(default_factory=Tally)
    rounds: int = 0

    @property
    def vote(self) -> Vote:
        analysis, tally = self.outcome.analysis, self.tally
        measures = {"topological_connectivity": tally.connectivity, "knowledge_compliance": tally.compliance}
        return Vote(roots_of(analysis), replace(analysis.quality, **measures))

    def _take(self, added: Additions, outcome: Outcome | None = None) -> None:
        self.added, self.outcome = added, outcome or self.analyze(added)

    def add_types(self, proposals: list[Proposal], meanings: Meanings) -> None:
        """A message that the model typed becomes a root only if other evidence bears it out."""
        self.proposals += proposals
        if not meanings:
            return
        before = self.added
        self._take(replace(before, meanings={**before.meanings, **meanings}))
        analysis = self.outcome.analysis
        messages = Messages(analysis.graph.knowledge, analysis.graph.paths.topology)
        typed = {_place(record): record for record in meanings}
        lone = [(root.anomaly, records) for root in analysis.causes if (records := _if_lone(root, typed))]
        for anomaly, records in lone:
            summary = (
                f"{messages.sentence(anomaly, records[0].time and anomaly.start)} Nothing else bears this reading out."
            )
            devices, sources = messages.blame(anomaly).devices, [record.source for record in records[:3]]
            self.hypotheses.append(Hypothesis(summary=summary, type=anomaly.type, devices=devices, sources=sources))
        dropped = {record for _, records in lone for record in records} | _mostly_idle(meanings, analysis)
        signatures = {meaning.signature: False for meaning in meanings.values()}
        signatures |= {meaning.signature: True for record, meaning in meanings.items() if record not in dropped}
        self.tally.compliant += signatures.values()
        self.tally.unproven += list(signatures.values()).count(False)
        if dropped:
            kept = {record: meaning for record, meaning in meanings.items() if record not in dropped}
            self._take(replace(before, meanings={**before.meanings, **kept}))

    def add_type(self, proposal: Proposal | None, meanings: Meanings, effects: set[Key]) -> None:
        """An agent's reading of a line must also lead to an effect that it named. Raises Unproven."""
        trial = replace(self, proposals=[], hypotheses=[], tally=Tally())
        trial.add_types([], meanings)
        places = set(map(_place, meanings))
        for root in trial.outcome.analysis.causes:
            reached = {each for each in root.members if any(_place(record) in places for record in each.evidence)}
            own = set(reached)
            for edge in (*root.edges, *root.shared):
                reached |= {edge.effect} if edge.cause in reached else set()
            if any(key_of(each) in effects for each in reached - own):
                self.proposals += filter(None, [proposal])
                return self._take(trial.added, trial.outcome)
        raise Unproven("No known relation and path lead from it to those effects")

    def add_findings(self, findings: Findings) -> None:
        self._take(replace(self.added, findings=self.added.findings + findings))

    def add_column(self, kpi: str, heading: str) -> None:
        from rootward.llm.swarm.columns import check_column  # It needs numpy, and logs do not.

        added = replace(self.added, columns={**self.added.columns, kpi: heading})
        outcome = self.analyze(added)
        check_column(kpi, self.outcome.sessions, outcome.sessions)
        self._take(added, outcome)

    def with_choices(self, choices: Choices) -> "Ballot[Outcome]":
        """Its graph with the agents' edges, and none where they proposed one that does not hold."""
        own = replace(self, choices=choices)
        own._take(replace(self.added, policy=choices))
        return own

    def check_against(self, other: Analysis) -> None:
        """Raises Refusal if its edges explain less."""
        analysis = self.outcome.analysis
        if _records(analysis) < _records(other) or len(analysis.roots) > len(other.roots):
            raise Refusal("they explain less than those of the rules")

    def marked(self, by_rules: Outcome) -> Outcome:
        """With what came from the model marked as such."""
        analysis, known = self.outcome.analysis, roots_of(by_rules.analysis)
        typed = set(map(_place, self.added.meanings))
        found = {record for each in self.added.findings.anomalies for record in each.evidence}
        analysis.by_model = {
            anomaly
            for anomaly in (*analysis.graph.observed, *(root.anomaly for root in analysis.roots))
            if any(_place(each) in typed if isinstance(each, LogEvent) else each in found for each in anomaly.evidence)
        }
        pairs = (edge[:2] for root in analysis.roots for edge in root.edges + root.shared)
        analysis.edges_by_model = {(a, b) for a, b in pairs if (key_of(a), key_of(b)) in self.choices.chosen}
        for root in analysis.causes:
            root.by_model = key_of_root(root) not in known
        return self.outcome


def _place(record: Evidence) -> tuple[str, str | None]:
    """The same for a record and for its copy with another meaning."""
    return record.source, record.device


def _records(analysis: Analysis) -> int:
    return len({record for anomaly in analysis.explained for record in anomaly.evidence})


def _if_lone(root: Root, typed: Mapping[tuple[str, str | None], LogEvent]) -> list[LogEvent]:
    """A root's records, if the model typed them all, and no relation ties them to anything else."""
    if any(each.evidence for each in root.effects):
        return []
    cited = [each for each in root.anomaly.evidence if not isinstance(each, LogEvent) or each.meaning.raises]
    records = [typed[key] for each in cited if (key := _place(each)) in typed]
    return records if len(records) == len(cited) and len({record.device for record in records}) == 1 else []


def _mostly_idle(meanings: Meanings, analysis: Analysis) -> set[LogEvent]:
    """A message does not mean a failed device or card if most that log it show nothing else. Ports do fail so."""
    types, idle = analysis.graph.knowledge.types, set[LogEvent]()
    by_signature: dict[str | None, list[LogEvent]] = {}
    for record, meaning in meanings.items():
        if any(types[name].at in ("device", "card") and types[name].role == "fault" for name in meaning.raises):
            by_signature.setdefault(meaning.signature, []).append(record)
    pairs = [pair for root in analysis.roots for edge in root.edges for pair in (edge[:2], edge[1::-1])]
    for records in by_signature.values():
        own = set(map(_place, records))
        borne_out = {
            one.device
            for one, other in pairs
            if not own.isdisjoint(map(_place, one.evidence)) and not own.issuperset(map(_place, other.evidence))
        }
        if len({record.device for record in records} - borne_out) > len(borne_out):
            idle.update(records)
    return idle
