"""Picks the few roots that explain the most, and gives each the tree of its effects."""

import heapq
from dataclasses import dataclass, field
from itertools import count

from rootward.causal.absence import AbsenceEvidence
from rootward.causal.candidates import Candidate, RootSelector
from rootward.causal.graph import CausalGraph, Edge
from rootward.causal.sources import Source
from rootward.model.anomaly import Anomaly

_AS_GOOD = 0.1


@dataclass(eq=False)
class Root:
    anomaly: Anomaly
    edges: list[Edge] = field(default_factory=list)
    """Its tree: one edge into each effect, causes before their effects."""
    shared: list[Edge] = field(default_factory=list)
    """Edges to effects that hang in another root's tree, and that this one explains as well."""
    claim: Candidate | None = None
    """Set if it is a warning or silent, and so had to win its place."""
    rivals: list[Candidate] = field(default_factory=list)
    absorbed: list[Anomaly] = field(default_factory=list)
    """Other reports of the same event, whose evidence it now holds."""
    parts: list[Anomaly] = field(default_factory=list)
    """Every anomaly that was merged to make it."""
    original: Anomaly = field(init=False)
    """The node of the graph that it began as, before any merging."""

    def __post_init__(self) -> None:
        self.original = self.anomaly

    @property
    def effects(self) -> list[Anomaly]:
        return [edge.effect for edge in self.edges]


def pick_roots(graph: CausalGraph, silence: AbsenceEvidence, sources: list[Source]) -> list[Root]:
    contest = RootSelector(graph, silence, sources)
    unexplained = contest.decide()
    roots = [Root(source.head, rivals=contest.lost[source.head]) for source in sources if source.head in unexplained]
    roots += [
        Root(claim.top, claim=claim, rivals=claim.rivals)
        for claim in contest.won
        if claim.top.inferred or not graph.is_fault(claim.top)
    ]
    roots.sort(key=lambda root: root.anomaly.order())
    granted = {
        (edge.cause, edge.effect) for claim in contest.won for route in claim.routes.values() for edge in route.edges
    }
    _grow_trees(graph, roots, granted)
    return roots


def _grow_trees(graph: CausalGraph, roots: list[Root], granted: set[tuple[Anomaly, Anomaly]]) -> None:
    """Every effect goes to the root with the cheapest chain to it."""
    owner = {root.anomaly: root for root in roots}
    entry: dict[Anomaly, Edge] = {}
    tiebreak = count()
    queue: list[tuple[float, int, Edge]] = []

    def offer(cause: Anomaly, cost: float) -> None:
        for effect, edge in graph.effects_of[cause].items():
            if effect not in owner and (not effect.inferred or (cause, effect) in granted):
                heapq.heappush(queue, (cost + edge.cost, next(tiebreak), edge))

    for root in roots:
        offer(root.anomaly, 0)
    while queue:
        cost, _, edge = heapq.heappop(queue)
        if edge.effect not in owner:
            root = owner[edge.effect] = owner[edge.cause]
            root.edges.append(edge)
            entry[edge.effect] = edge
            offer(edge.effect, cost)
    for root in roots:
        root.shared = [
            edge
            for effect, edge in graph.effects_of[root.anomaly].items()
            if effect in entry and owner[effect] is not root and edge.cost <= entry[effect].cost + _AS_GOOD
        ]
