"""Marks what in a diagnosis came from the model, and drafts the pack that would spare the questions."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from rootward.causal.voting import roots_of
from rootward.learn.draft import Draft
from rootward.llm.session import LlmSession
from rootward.llm.swarm.messages import ROUTINE, Proposal
from rootward.model.diagnosis import Cause, Diagnosis, Hypothesis, ReportedAnomaly
from rootward.model.evidence import LogEvent, SignatureMatch
from rootward.util.text import counted

MOST_CONFIDENCE = 0.7
"""In a cause that the rules alone do not find."""


@dataclass
class Ballot:
    """One swarm's result."""

    diagnosis: Diagnosis
    proposals: list[Proposal]
    meanings: dict[LogEvent, SignatureMatch] = field(default_factory=dict)
    """Of the records that it typed."""
    edges: set[tuple[str, str, str, str]] = field(default_factory=set)
    hypotheses: list[Hypothesis] = field(default_factory=list)

    def marked(self, by_rules: Diagnosis) -> Diagnosis:
        graph, known = self.diagnosis, roots_of(by_rules)
        lines = {(record.source, record.device) for record in self.meanings}
        typed = {each.id for each in graph.evidence if (each.source, each.device) in lines}
        anomalies = {each.id: replace(each, by_model=not typed.isdisjoint(each.evidence)) for each in graph.anomalies}

        def is_its(cause: ReportedAnomaly, effect: ReportedAnomaly) -> bool:
            ends = cause.type, cause.device, effect.type, effect.device
            return cause.by_model or effect.by_model or ends in self.edges

        def marked(cause: Cause) -> Cause:
            if (cause.type, cause.resource) in known:
                return cause
            return replace(cause, by_model=True, confidence=min(cause.confidence, MOST_CONFIDENCE))

        causes = list(map(marked, graph.causes))
        return replace(
            graph,
            summary=graph.summary + " This rests on a model's answers." * any(c.by_model for c in causes[:1]),
            causes=causes,
            alternatives=[replace(each, by_model=anomalies[each.anomaly].by_model) for each in graph.alternatives],
            anomalies=list(anomalies.values()),
            edges=[
                replace(each, by_model=is_its(anomalies[each.cause], anomalies[each.effect])) for each in graph.edges
            ],
        )


def credited(winner: Ballot | None, ballots: list[Ballot], by_rules: Diagnosis, llm: LlmSession) -> Diagnosis:
    """What no two swarms agree on is left out, unless the elected graph rests on it."""
    votes = Counter(proposal.claim for ballot in ballots for proposal in ballot.proposals)
    agreed = {p.kind: p for ballot in reversed(ballots) for p in ballot.proposals if votes[p.claim] > 1}
    has_changed = winner is not None and roots_of(winner.diagnosis) != roots_of(by_rules)
    if winner and not has_changed and any(votes[p.claim] < 2 for p in winner.proposals if p.type != ROUTINE):
        winner = None
    if winner and has_changed:
        used = {meaning.signature for meaning in winner.meanings.values()}
        agreed |= {each.kind: each for each in winner.proposals if each.entry["id"] in used}
    entries = []
    for proposal in sorted(agreed.values(), key=lambda each: (not each.kind.is_severe, each.kind.template.id)):
        support = f"{votes[proposal.claim]} of {len(ballots)} swarms"
        entries.append(proposal.entry | {"support": f"model-labelled by {llm.name}, in {support}"})
        meaning = f"{'the end of ' * ('clears' in proposal.entry)}{proposal.type}"
        times = counted(len(proposal.kind.records), "record")
        llm.contributions.append(f'It reads "{proposal.kind.template.title}" as {meaning} ({times}; {support}).')
    if entries:
        llm.draft = Draft(f"Drafted by {llm.name}. Check each entry before you use it.", signatures=entries).text()
    if winner and winner.edges:
        llm.contributions.append("It chose among the possible causes of the marked edges.")
    backers = Counter(summary for ballot in ballots for summary in {each.summary for each in ballot.hypotheses})
    shared = {each.summary: each for ballot in ballots for each in ballot.hypotheses if backers[each.summary] > 1}
    llm.hypotheses += shared.values()
    return winner.marked(by_rules) if winner else by_rules


def graph_under(diagnosis: Diagnosis, cause: Cause) -> list[ReportedAnomaly]:
    """The cause's anomaly, and all that follows from it."""
    effects = defaultdict(list)
    for edge in diagnosis.edges:
        effects[edge.cause].append(edge.effect)
    reached, queue = {cause.anomaly}, [cause.anomaly]
    for name in queue:
        queue += (fresh := [effect for effect in effects[name] if effect not in reached])
        reached.update(fresh)
    return [each for each in diagnosis.anomalies if each.id in reached]
