"""Says what the swarms agreed on, and drafts the pack that would spare the questions."""

from collections import Counter

from rootward.learn.draft import Draft
from rootward.llm.session import LlmSession, plain
from rootward.llm.swarm.ballot import Ballot
from rootward.llm.swarm.messages import ROUTINE
from rootward.llm.swarm.outcome import Outcome
from rootward.llm.swarm.voting import roots_of
from rootward.model.diagnosis import Hypothesis
from rootward.util.text import counted


def credited(
    winner: Ballot[Outcome] | None, ballots: list[Ballot[Outcome]], by_rules: Outcome, llm: LlmSession
) -> Outcome:
    """What no two swarms agree on is left out, unless the elected graph rests on it."""
    votes = Counter(claim for ballot in ballots for claim in {proposal.claim for proposal in ballot.proposals})
    agreed = {p.kind: p for ballot in reversed(ballots) for p in ballot.proposals if votes[p.claim] > 1}
    has_changed = winner is not None and winner.vote.roots != roots_of(by_rules.analysis)
    if winner and not has_changed and any(votes[p.claim] < 2 for p in winner.proposals if p.type != ROUTINE):
        winner = None
    if winner and has_changed:
        used = {meaning.signature for meaning in winner.added.meanings.values()}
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
    if winner:
        llm.contributions[:0] = _verified(winner)
    backers = Counter(subject for ballot in ballots for subject in set(map(_subject, ballot.hypotheses)))
    shared = {_subject(e): e for ballot in reversed(ballots) for e in ballot.hypotheses if backers[_subject(e)] > 1}
    llm.hypotheses += shared.values()
    return winner.marked(by_rules) if winner else by_rules


def _verified(winner: Ballot[Outcome]) -> list[str]:
    added = winner.added
    said = [
        f"It suspected {each.params['lines']}, and undoing that mends the flow." for each in added.findings.anomalies
    ]
    said += [
        f'It reads the column "{plain(heading, 80)}" as {kpi}. If so, --column {kpi}=HEADING needs no model.'
        for kpi, heading in added.columns.items()
    ]
    return said + ["It chose among the possible causes of the marked edges."] * bool(winner.choices.chosen)


def _subject(hypothesis: Hypothesis) -> tuple[str, ...]:
    """Two swarms word the same idea differently."""
    return (*hypothesis.devices, hypothesis.sources[0])
