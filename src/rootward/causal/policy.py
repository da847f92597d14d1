"""The two choices of the search. Rules make them here; a language model can make them too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rootward.causal.graph import CausalGraph, Edge
from rootward.model.anomaly import Anomaly, ResolvedEvent

_MAX_CAUSES = 12


class PossibleType(NamedTuple):
    type: str
    causes: Sequence[Edge]
    """What on the same device would explain the record, if it were of this type."""


class Policy:
    """Whatever a policy answers, the causal graph checks it again."""

    def interpret(self, event: ResolvedEvent, types: Sequence[PossibleType]) -> PossibleType:
        """Which of a signature's types this record stands for."""
        # A type that a fault at hand explains beats one that needs a fault of its own.
        return next((each for each in types if each.causes), types[0])

    def explainer(
        self, graph: CausalGraph, effects: Sequence[Anomaly], edges_to: Callable[[Anomaly], list[Edge]]
    ) -> Callable[[Anomaly], Sequence[Edge]]:
        """For one round: which of an effect's possible causes to propose. A slow policy can decide for all at once."""
        return lambda effect: best_of(edges_to(effect), _MAX_CAUSES)


def best_of(edges: Sequence[Edge], most: int) -> Sequence[Edge]:
    """The best of each type first, so that a crowd of one type cannot push out the only one of another."""
    if len(edges) <= most:
        return edges
    ranked = sorted(edges, key=lambda edge: (edge.cost, edge.cause.order()))
    best_of_type = {edge.cause.type: edge for edge in reversed(ranked)}
    return sorted(ranked, key=lambda edge: best_of_type[edge.cause.type] is not edge)[:most]
