"""Marks what in an analysis came from the model, and drafts the pack that would spare the questions."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from rootward.causal.analysis import Analysis
from rootward.learn.draft import Draft
from rootward.llm.session import LlmSession
from rootward.llm.swarm.messages import ROUTINE, Proposal
from rootward.llm.swarm.voting import Vote, key_of_root, vote_of
from rootward.model.diagnosis import Diagnosis, Hypothesis
from rootward.model.evidence import LogEvent, SignatureMatch
from rootward.util.text import counted


class Reportable(Protocol):
    analysis: Analysis

    def report(self) -> Diagnosis: ...


Outcome = TypeVar("Outcome", bound=Reportable)


@dataclass
class Ballot(Generic[Outcome]):
    """One swarm's result."""

    outcome: Outcome
    proposals: list[Proposal]
    meanings: dict[LogEvent, SignatureMatch] = field(default_factory=dict)
    """Of the records that it typed."""
    edges: set[tuple[str, str, str, str]] = field(default_factory=set)
    hypotheses: list[Hypothesis] = field(default_factory=list)

    @property
    def vote(self) -> Vote:
        return vote_of(self.outcome.analysis)

    def marked(self, by_rules: Outcome) -> Outcome:
        analysis, known = self.outcome.analysis, vote_of(by_rules.analysis).roots
        drafted = {meaning.signature for meaning in self.meanings.values()}
        analysis.by_model = {
            anomaly
            for anomaly in (*analysis.graph.observed, *(root.anomaly for root in analysis.roots))
            if any(isinstance(each, LogEvent) and each.meaning.signature in drafted for each in anomaly.evidence)
        }
        pairs = (edge[:2] for root in analysis.roots for edge in root.edges + root.shared)
        analysis.edges_by_model = {(a, b) for a, b in pairs if (a.type, a.device, b.type, b.device) in self.edges}
        for root in analysis.causes:
            root.by_model = key_of_root(root) not in known
        return self.outcome


def credited(
    winner: Ballot[Outcome] | None, ballots: list[Ballot[Outcome]], by_rules: Outcome, llm: LlmSession
) -> Outcome:
    """What no two swarms agree on is left out, unless the elected graph rests on it."""
    votes = Counter(proposal.claim for ballot in ballots for proposal in ballot.proposals)
    agreed = {p.kind: p for ballot in reversed(ballots) for p in ballot.proposals if votes[p.claim] > 1}
    has_changed = winner is not None and winner.vote.roots != vote_of(by_rules.analysis).roots
    if winner and not has_changed and any(votes[p.claim] < 2 for p in winner.proposals if p.type != ROUTINE):
        winner = None
    if winner and has_changed:
        used = {meaning.signature for meaning in winner.meanings.values()}
        agreed |= {each.kind: each for each in winner.proposals if each.entry["id"] in used}
    entries = []
    for proposal in sorted(agreed.values(), key=lambda each: (not each.kind.is_severe, each.kind.template.id)):
        support = f"{votes[proposal.claim]} of {len(ballots)} swarms"
        entries.append(proposal.entry | {"support": f"model-labelled by {llm.name}, in {support}"})
        meaning = f"the end of {proposal.type}" if "clears" in proposal.entry else proposal.type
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
