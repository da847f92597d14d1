"""The decisions of a scope agent. Rules make them here; a language model can implement the same interface."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from rootward.causal.graph import Edge
from rootward.knowledge.schema import AnomalyType
from rootward.model.anomaly import Anomaly, ResolvedEvent

_MOST_LEADS = 12


class Candidate(NamedTuple):
    type: AnomalyType
    causes: Sequence[Edge]
    """What in the agent's window would explain the record, if it were of this type."""


class Vantage(Protocol):
    """What a scope agent can see."""

    anomalies: list[Anomaly]

    def reported_leads(self, effect: Anomaly) -> list[Edge]: ...

    def ask_about(self, device: str, since: float, until: float) -> list[Anomaly]: ...


class Brief(NamedTuple):
    """What one agent has to explain in a round."""

    agent: Vantage
    effects: list[Anomaly]
    leads_of: Callable[[Anomaly], list[Edge]]


class Policy(Protocol):
    """Whatever a policy answers, the causal graph checks it again."""

    def deliberate(self, briefs: Iterable[Brief]) -> None:
        """Comes before each round, so that a slow policy can decide for all agents at once."""
        ...

    def interpret(self, observation: ResolvedEvent, candidates: Sequence[Candidate]) -> Candidate:
        """Which of a signature's candidate types this record stands for."""
        ...

    def explain(self, effect: Anomaly, leads: Sequence[Edge]) -> Sequence[Edge]:
        """Which possible causes, reported or silent, to propose for the effect."""
        ...


class RulePolicy:
    def deliberate(self, briefs: Iterable[Brief]) -> None:
        pass

    def interpret(self, observation: ResolvedEvent, candidates: Sequence[Candidate]) -> Candidate:
        # A reading that a fault at hand explains beats one that needs a fault of its own.
        return next((candidate for candidate in candidates if candidate.causes), candidates[0])

    def explain(self, effect: Anomaly, leads: Sequence[Edge]) -> Sequence[Edge]:
        if len(leads) <= _MOST_LEADS:
            return leads
        # The best of each type first, so that a crowd of one kind cannot push out the only one of another.
        ranked = sorted(leads, key=lambda lead: (lead.cost, lead.cause.order()))
        best_of_type = {lead.cause.type: lead for lead in reversed(ranked)}
        return sorted(ranked, key=lambda lead: best_of_type[lead.cause.type] is not lead)[:_MOST_LEADS]
