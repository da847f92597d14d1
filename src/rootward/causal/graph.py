"""The causal graph. Whoever proposes an edge, it needs a proof, or else a relation, a path and a plausible lag."""

import math
from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from rootward.causal.location import CauseLocation
from rootward.causal.mobile import did_no_harm, lasts_through
from rootward.causal.paths import Paths
from rootward.knowledge.base import Knowledge, Rule
from rootward.knowledge.schema import Relation
from rootward.model.anomaly import Anomaly
from rootward.model.findings import ProvenEdge
from rootward.model.resource import Resource

# How far a lag may stray outside its relation's range, in seconds.
_ONE_CLOCK = 1.0
_TWO_CLOCKS = 20.0
_POLLING = 120.0
_LASTS_AT_MOST = 3600.0
"""How long a cause that never logs its recovery is taken to go on acting."""
_FIRES_AT_MOST = 7 * 86400.0
"""The same for an alert, which says when it ends."""
WIDEST_STRAY = _TWO_CLOCKS + _POLLING

# Costs are negative logarithms of plausibility, so that they add up along a chain.
_ASSUMED_PATH = 0.5
_LONGEST_LAG = 0.15
_WIDEST_STRAY = 0.6
_UNDATED = 0.2

BY_PROOF = Relation(cause=("any",), effect=("any",), when=("same_device",), lag=(0, 0), why="", strength=1)


class Edge(NamedTuple):
    cause: Anomaly
    effect: Anomaly
    relation: Relation
    spot: CauseLocation
    on_time: bool
    cost: float
    proof: ProvenEdge | None = None


class Proposal(NamedTuple):
    cause: Anomaly
    effect: Anomaly
    rule: Rule


def searched_times(effect: Anomaly, relation: Relation, slowest_poll: float) -> tuple[float, float]:
    """When a cause must have been raised or active to explain the effect."""
    if not effect.onsets:
        return -math.inf, math.inf
    reach_back = max(relation.lag[1], _FIRES_AT_MOST if relation.lasting else 0)
    stray = WIDEST_STRAY + 2 * slowest_poll
    return effect.start - reach_back - stray, effect.start - relation.lag[0] + stray


def reasons_agree(relation: Relation, effect: Anomaly) -> bool:
    return not (relation.reasons and effect.reasons) or not effect.reasons.isdisjoint(relation.reasons)


def edge_at(spot: CauseLocation, cause: Anomaly, effect: Anomaly, relation: Relation, paths: Paths) -> Edge | None:
    """The edge, if the cause is on that spot at a fitting time."""
    if cause is effect or (fitted := paths.fit(spot, cause, effect.resource)) is None:
        return None
    if cause.onsets and effect.onsets:
        timing = _timing(cause, effect, relation)
    else:
        timing = (True, _UNDATED) if _holds_undated(cause, effect, relation, fitted) else None
    if timing is None:
        return None
    on_time, cost = timing
    if fitted.assumed:
        cost += _ASSUMED_PATH
    return Edge(cause, effect, relation, fitted, on_time, cost - math.log(relation.strength))


def is_in_time(cause: Anomaly, effect: Anomaly, relation: Relation) -> bool:
    return not (cause.onsets and effect.onsets) or _timing(cause, effect, relation) is not None


def _holds_undated(cause: Anomaly, effect: Anomaly, relation: Relation, spot: CauseLocation) -> bool:
    """With no times to compare, both must still last, and more must tie them than one device."""
    if cause.end is not None or effect.end is not None or cause.inferred:
        return False
    # A commit or a threshold is a moment, and nothing says that it was this effect's.
    is_a_moment = cause.role == "condition" and not relation.lasting and "output" not in cause.signals
    return not is_a_moment and (relation.standing or not (spot.assumed or spot.is_loose))


def _timing(cause: Anomaly, effect: Anomaly, relation: Relation) -> tuple[bool, float] | None:
    earliest, latest = relation.lag
    start = effect.onsets[0]
    allowed = _ONE_CLOCK if cause.resource.device == effect.resource.device else _TWO_CLOCKS
    if cause.polled or effect.polled:
        allowed += max(_POLLING, cause.poll_seconds + effect.poll_seconds)
    if cause.end is not None and cause.end > cause.onsets[0] and start > cause.end + allowed + 5:
        return None
    if effect.serving and not lasts_through(cause, effect, effect.serving):
        return None
    # Of a cause that was raised many times, the nearest onsets count.
    index = bisect_right(cause.onsets, start)
    onsets, limit = cause.onsets[max(index - 1, 0) : index + 1], latest
    if relation.lasting and not (effect.serving and did_no_harm(cause, effect, effect.serving, relation)):
        onsets, limit = [*onsets, cause.onsets[0]], max(latest, _FIRES_AT_MOST if cause.polled else _LASTS_AT_MOST)
    best: tuple[bool, float] | None = None
    for onset in onsets:
        lag = start - onset
        stray = max(earliest - lag, lag - limit, 0)
        if stray <= allowed:
            cost = _LONGEST_LAG * min(abs(lag) / max(-earliest, latest, 1), 1) + _WIDEST_STRAY * stray / allowed
            if best is None or cost < best[1]:
                best = stray == 0, cost
    return best


class CausalGraph:
    def __init__(self, knowledge: Knowledge, paths: Paths, observed: list[Anomaly]) -> None:
        self.knowledge = knowledge
        self.paths = paths
        self.observed = sorted(observed, key=Anomaly.order)
        self.causes_of: defaultdict[Anomaly, dict[Anomaly, Edge]] = defaultdict(dict)
        self.effects_of: defaultdict[Anomaly, dict[Anomaly, Edge]] = defaultdict(dict)
        self.proven: defaultdict[Anomaly, list[Edge]] = defaultdict(list)
        """By their cause."""
        self.harmful: set[Anomaly] = set()
        """The conditions that are proven to do harm which no other one accounts for."""
        self._inferred: dict[tuple[str, Resource], list[Anomaly]] = {}

    def is_fault(self, anomaly: Anomaly) -> bool:
        """Whether it has to be a root unless something explains it."""
        return anomaly.role == "symptom" or anomaly in self.harmful

    def admit_proven(self, proof: ProvenEdge) -> None:
        """A proof has no limit on its lag, but an effect that came first had another cause."""
        cause, effect = proof.cause, proof.effect
        is_too_early = bool(cause.onsets) and effect.start < cause.start - cause.poll_seconds - WIDEST_STRAY
        if is_too_early or cause in self.causes_of[effect] or self._are_apart(cause, effect):
            return
        spot = CauseLocation(cause.device, "", assumed=cause.basis == "suspected" or proof.check == "not_observable")
        edge = self.causes_of[effect][cause] = Edge(cause, effect, BY_PROOF, spot, True, 0, proof)
        self.effects_of[cause][effect] = edge
        self.proven[cause].append(edge)

    def _are_apart(self, cause: Anomaly, effect: Anomaly) -> bool:
        """Two networks may use the same private addresses, by which a check takes the one for the other."""
        if cause.device == effect.device or cause.type == "shared_power_lost" or self.paths.topology.is_inferred:
            return False
        component = self.paths.reach.component
        touched = {effect.device, *effect.peers, *(device for device, _ in effect.path)}
        networks = {component(name) for name in touched if name in self.paths.topology.devices}
        return (
            component(cause.device) is not None
            and bool(networks)
            and networks.isdisjoint((component(cause.device), None))
        )

    def admit(self, proposal: Proposal) -> Edge | None:
        """Adds a proposed edge if it holds."""
        cause, effect, _ = proposal
        edge, known = self.checked(proposal), self.causes_of[effect].get(cause)
        if edge and (known is None or edge.cost < known.cost):
            self.causes_of[effect][cause] = self.effects_of[cause][effect] = edge
        return edge

    def checked(self, proposal: Proposal) -> Edge | None:
        cause, effect, rule = proposal
        relation = rule.relation
        is_known = any(rule is known for known in self.knowledge.explaining(effect.type))
        if not is_known or cause.type not in rule.causes or not reasons_agree(relation, effect):
            return None
        spots = (spot for condition in relation.when for spot in self.paths.spots_for(condition, effect))
        edges = (edge_at(spot, cause, effect, relation, self.paths) for spot in spots)
        return min(filter(None, edges), key=lambda edge: edge.cost, default=None)

    def infer(self, proposal: Proposal) -> Anomaly | None:
        """Admit an edge from a silent anomaly, and return that anomaly if it is a new one.

        Proposals must come in order of time, so that the effects of one silent cause gather under it.
        """
        alike = self._inferred.setdefault((proposal.cause.type, proposal.cause.resource), [])
        if alike and self.admit(proposal._replace(cause=alike[-1])):
            return None
        if not self.admit(proposal):
            return None
        alike.append(proposal.cause)
        return proposal.cause
