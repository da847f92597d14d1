"""Finds the warnings that are faults, though nothing is down."""

from collections import Counter

from rootward.causal.graph import CausalGraph
from rootward.causal.roots import Root
from rootward.model.anomaly import UNKNOWN_TYPE, Anomaly
from rootward.model.evidence import SEVERE, WARNING, LogEvent
from rootward.model.findings import Unknown

_REPEATS = 3
_NO_TROUBLE = (UNKNOWN_TYPE, "config_change", "clear_command", "maintenance_mode")
_WIDESPREAD = 3
"""A warning that so many devices give, with no fault anywhere, is a threshold that was set too low."""


def find_degraded(graph: CausalGraph) -> set[Anomaly]:
    """Two signs of one degradation on a link or device: low light and errors, or a full port and discards."""
    types, degraded = graph.knowledge.types, set()
    for cause in graph.observed:
        if cause.role == "condition" and types[cause.type].degrades and cause.onsets:
            for effect, edge in graph.effects_of.get(cause, {}).items():
                is_a_sign = types[effect.type].degrades and effect.type != cause.type
                # One burst of traffic moves the counters of several ports.
                is_one_burst = cause.is_a_rate and effect.is_a_rate and edge.spot.is_loose
                if is_a_sign and not (edge.spot.assumed or is_one_burst):
                    degraded.add(cause)
    return degraded


def standing_warnings(graph: CausalGraph, records: int) -> list[Root]:
    """For when no fault was found: the warnings that are too serious to call the network healthy."""
    types = graph.knowledge.types
    warnings = [each for each in graph.observed if each.role == "condition" and each.type not in _NO_TROUBLE]
    warnings = [each for each in warnings if _logged(each) and not each.is_at_the_edge]
    spread = Counter(name for name, _ in {(each.type, each.device) for each in warnings})
    warnings = [each for each in warnings if spread[each.type] < _WIDESPREAD]
    # Someone who brings little but such lines is asking about them.
    lines = sum(record.records for each in warnings for record in _logged(each) if not record.polled)
    is_asked = 4 * lines >= records
    roots = []
    for each in warnings:
        degrades = types[each.type].degrades
        if (is_asked and (degrades or _repeats(each) >= _REPEATS)) or (degrades and _is_serious(each)):
            roots.append(Root(each, is_cause=True, is_minor=True, doubt=Unknown("degraded_only")))
        elif is_asked and _worst(each) <= WARNING:  # It also comes in the ordinary course of things, as clients roam.
            roots.append(Root(each, is_minor=True, doubt=Unknown("degraded_only")))
    return roots


def _logged(anomaly: Anomaly) -> list[LogEvent]:
    return [each for each in anomaly.evidence if isinstance(each, LogEvent)]


def _repeats(anomaly: Anomaly) -> int:
    return sum(each.count for each in _logged(anomaly))


def _worst(anomaly: Anomaly) -> int:
    return min(WARNING if each.severity is None else each.severity for each in _logged(anomaly))


def _is_serious(anomaly: Anomaly) -> bool:
    return _worst(anomaly) <= SEVERE and anomaly.end is None and (anomaly.polled or _repeats(anomaly) >= _REPEATS)
