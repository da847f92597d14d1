"""The causal graph. Whoever proposes an edge, it gets in only with a relation, a path and a plausible lag."""

import math
from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from rootward.causal.paths import CauseLocation, Paths
from rootward.knowledge.base import Knowledge, Rule
from rootward.knowledge.schema import Relation
from rootward.model.anomaly import Anomaly, Resource

# How far a lag may stray outside its relation's range, in seconds.
_ONE_CLOCK = 1.0
_TWO_CLOCKS = 20.0
_POLLING = 120.0
_LASTS_AT_MOST = 3600.0
"""How long a cause that never logs its recovery is taken to go on acting."""
WIDEST_STRAY = _TWO_CLOCKS + _POLLING

# Costs are negative logarithms of plausibility, so that they add up along a chain.
_ASSUMED_PATH = 0.5
_LONGEST_LAG = 0.15
_WIDEST_STRAY = 0.6


class Edge(NamedTuple):
    cause: Anomaly
    effect: Anomaly
    relation: Relation
    spot: CauseLocation
    on_time: bool
    cost: float


class Proposal(NamedTuple):
    cause: Anomaly
    effect: Anomaly
    rule: Rule


def searched_times(effect: Anomaly, relation: Relation) -> tuple[float, float]:
    """When a cause must have been raised or active to explain the effect."""
    reach_back = max(relation.lag[1], _LASTS_AT_MOST if relation.lasting else 0)
    return effect.start - reach_back - WIDEST_STRAY, effect.start - relation.lag[0] + WIDEST_STRAY


def reasons_agree(relation: Relation, effect: Anomaly) -> bool:
    return not (relation.reasons and effect.reasons) or not effect.reasons.isdisjoint(relation.reasons)


def edge_at(spot: CauseLocation, cause: Anomaly, effect: Anomaly, relation: Relation, paths: Paths) -> Edge | None:
    """The edge, if the cause is on that spot at a fitting time."""
    fitted = paths.fit(spot, cause, effect.resource) if cause is not effect else None
    timing = _timing(cause, effect, relation) if fitted else None
    if fitted is None or timing is None:
        return None
    on_time, cost = timing
    cost += _ASSUMED_PATH * fitted.assumed - math.log(relation.strength)
    return Edge(cause, effect, relation, fitted, on_time, cost)


def _timing(cause: Anomaly, effect: Anomaly, relation: Relation) -> tuple[bool, float] | None:
    earliest, latest = relation.lag
    allowed = _ONE_CLOCK if cause.resource.device == effect.resource.device else _TWO_CLOCKS
    allowed += _POLLING * (cause.polled or effect.polled)
    has_ended = cause.end is not None and cause.end > cause.start
    if has_ended and cause.end is not None and effect.start > cause.end + allowed + 5:
        return None
    # Of a cause that was raised many times, the nearest onsets count.
    index = bisect_right(cause.onsets, effect.start)
    best: tuple[bool, float] | None = None
    for onset in cause.onsets[max(index - 1, 0) : index + 1] + cause.onsets[: relation.lasting]:
        lag = effect.start - onset
        limit = max(latest, _LASTS_AT_MOST) if relation.lasting else latest
        stray = max(earliest - lag, lag - limit, 0)
        if stray <= allowed:
            cost = _LONGEST_LAG * min(abs(lag) / max(-earliest, latest, 1), 1) + _WIDEST_STRAY * stray / allowed
            if best is None or cost < best[1]:
                best = stray == 0, cost
    return best


class CausalGraph:
    def __init__(self, knowledge: Knowledge, paths: Paths) -> None:
        self.knowledge = knowledge
        self.paths = paths
        self.observed: list[Anomaly] = []
        self.causes_of: defaultdict[Anomaly, dict[Anomaly, Edge]] = defaultdict(dict)
        self.effects_of: defaultdict[Anomaly, dict[Anomaly, Edge]] = defaultdict(dict)
        self._supposed: dict[tuple[str, Resource], list[Anomaly]] = {}

    def is_fault(self, anomaly: Anomaly) -> bool:
        return self.knowledge.types[anomaly.type].role == "fault"

    def admit(self, proposal: Proposal) -> Edge | None:
        """Check a proposed edge from the start, and add it if it holds."""
        cause, effect, rule = proposal
        relation = rule.relation
        is_known = any(rule is known for known in self.knowledge.explaining(effect.type))
        if not is_known or cause.type not in rule.causes or not reasons_agree(relation, effect):
            return None
        spots = (spot for condition in relation.when for spot in self.paths.spots(condition, effect.resource))
        edges = (edge_at(spot, cause, effect, relation, self.paths) for spot in spots)
        edge = min(filter(None, edges), key=lambda edge: edge.cost, default=None)
        known = self.causes_of[effect].get(cause)
        if edge and (known is None or edge.cost < known.cost):
            self.causes_of[effect][cause] = self.effects_of[cause][effect] = edge
        return edge

    def infer(self, proposal: Proposal) -> Anomaly | None:
        """Admit an edge from a silent anomaly, and return that anomaly if it is a new one.

        Proposals must come in order of time, so that the effects of one silent cause gather under it.
        """
        alike = self._supposed.setdefault((proposal.cause.type, proposal.cause.resource), [])
        if alike and self.admit(proposal._replace(cause=alike[-1])):
            return None
        if not self.admit(proposal):
            return None
        alike.append(proposal.cause)
        return proposal.cause
