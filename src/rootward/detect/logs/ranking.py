"""Sorts the roots into causes and mere leads, and into incidents."""

import math
from bisect import bisect_right
from dataclasses import dataclass

from rootward.causal.absence import AbsenceEvidence
from rootward.causal.confidence import ENOUGH, SURE, Trust, trust_in
from rootward.causal.graph import CausalGraph
from rootward.causal.roots import Root
from rootward.detect.logs.dedup import WINDOW
from rootward.knowledge.base import UNKNOWN_TYPE
from rootward.model.anomaly import Anomaly

_BESIDE_THE_UNKNOWN = 0.85
_LONG_BEFORE = 3600.0


@dataclass(eq=False)
class Ranked:
    root: Root
    confidence: float
    doubt: str | None
    is_slight: bool
    unknown_before: Anomaly | None = None
    """A severe message that no pack knows, from the root's device, just before it."""
    incident: int = 0
    is_cause: bool = False

    @property
    def recovered(self) -> float | None:
        anomaly = self.root.anomaly
        if anomaly.end is not None or not self.root.claim:
            return anomaly.end
        # A silent root logs no recovery, and a change has none. Their effects do.
        ends = [
            edge.effect.end for edge in self.root.edges if edge.effect.resource.port or edge.effect.resource.address
        ]
        return max(filter(None, ends)) if ends and None not in ends else None


def rank(roots: list[Root], graph: CausalGraph, silence: AbsenceEvidence, is_partial: bool) -> list[Ranked]:
    """Best first."""
    unknown: dict[str, list[Anomaly]] = {}
    for anomaly in graph.observed:
        if anomaly.type == UNKNOWN_TYPE:
            unknown.setdefault(anomaly.resource.device, []).append(anomaly)
    ranked = [_with_unknown(root, trust_in(root, graph, silence), unknown) for root in roots]
    # Even a mere lead rules a slight root out: to name a desk port while a session is down would mislead.
    has_better = any(not entry.is_slight and entry.root.anomaly.resource.device for entry in ranked)
    for entry in ranked:
        entry.is_cause = entry.confidence >= ENOUGH and not (entry.is_slight and has_better) and not is_partial
        if is_partial:
            entry.doubt = "the deadline came before its causes were searched for in full"
    _number_incidents(ranked)
    # A log buffer reaches back for weeks. What was over long before a fault that still lasts is not what paged.
    lasting = [entry.root.anomaly.start for entry in ranked if _is_lasting(entry)]
    history_until = max(lasting, default=-math.inf) - _LONG_BEFORE

    def order(entry: Ranked) -> tuple[object, ...]:
        is_history = (entry.recovered or math.inf) < history_until
        return not entry.is_cause, entry.is_slight, is_history, -_weight(entry), entry.root.anomaly.order()

    return sorted(ranked, key=order)


def _is_lasting(entry: Ranked) -> bool:
    return entry.is_cause and not entry.is_slight and entry.recovered is None


def _weight(entry: Ranked) -> float:
    return round(entry.confidence * (1 + math.log1p(len(entry.root.edges))), 6)


def _with_unknown(root: Root, trust: Trust, unknown: dict[str, list[Anomaly]]) -> Ranked:
    start = root.anomaly.start
    for device in sorted({anomaly.resource.device for anomaly in (root.anomaly, *root.absorbed)}):
        for anomaly in unknown.get(device, ()):
            if start - WINDOW <= anomaly.start <= start + 5:
                lowered = max(trust.confidence * _BESIDE_THE_UNKNOWN, min(trust.confidence, SURE))
                return Ranked(root, lowered, trust.doubt, trust.is_slight, unknown_before=anomaly)
    return Ranked(root, *trust)


def _number_incidents(ranked: list[Ranked]) -> None:
    """Causes are numbered on their own, so that background noise cannot chain two incidents into one."""
    causes = sorted((entry for entry in ranked if entry.is_cause), key=_began)
    spans: list[tuple[float, float]] = []
    for entry in causes or sorted(ranked, key=_began):
        began, ended = _began(entry), max(anomaly.start for anomaly in (entry.root.anomaly, *entry.root.effects))
        if spans and began <= spans[-1][1] + WINDOW:
            spans[-1] = (spans[-1][0], max(spans[-1][1], ended))
        else:
            spans.append((began, ended))
    starts = [began for began, _ in spans]
    for entry in ranked:
        entry.incident = max(bisect_right(starts, _began(entry)), 1)


def _began(entry: Ranked) -> float:
    return min(anomaly.start for anomaly in (entry.root.anomaly, *entry.root.effects))
