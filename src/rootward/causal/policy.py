"""Which of an effect's possible causes the search proposes. Rules choose here; a language model can choose too."""

from collections.abc import Callable, Sequence

from rootward.causal.graph import Edge
from rootward.model.anomaly import Anomaly

_MAX_CAUSES = 12

Policy = Callable[[Anomaly, Sequence[Edge]], Sequence[Edge]]
"""Whatever it answers, the causal graph checks it again."""


def by_rules(effect: Anomaly, edges: Sequence[Edge]) -> Sequence[Edge]:
    return best_of(edges, _MAX_CAUSES)


def best_of(edges: Sequence[Edge], most: int) -> Sequence[Edge]:
    """The best of each type first, so that a crowd of one type cannot push out the only one of another."""
    if len(edges) <= most:
        return edges
    ranked = sorted(edges, key=lambda edge: (edge.cost, edge.cause.order()))
    best_of_type = {edge.cause.type: edge for edge in reversed(ranked)}
    return sorted(ranked, key=lambda edge: best_of_type[edge.cause.type] is not edge)[:most]
