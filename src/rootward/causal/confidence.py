"""How far a root can be trusted, and the reasons for doubt."""

import math
from typing import NamedTuple

from rootward.causal.absence import AbsenceEvidence
from rootward.causal.graph import CausalGraph
from rootward.causal.roots import Root
from rootward.model.anomaly import NO_DEVICE
from rootward.util.text import listed

ENOUGH = 0.5
"""Below this a root is only a lead."""
SURE = 0.65
"""Below this a root with no effects is slight."""

UNLISTED_PORT = "the topology does not list this port, and nothing followed from it"

_AT_THE_EDGE = 0.6
_SYMPTOM_AT_BOTH_ENDS = 0.6
_SYMPTOM_AT_ONE_END = 0.45


class Trust(NamedTuple):
    confidence: float
    doubt: str | None = None
    is_slight: bool = False
    """It gives way to any root that is not."""


def from_gain(gain: float) -> float:
    """An explanation that only just beats having none gets 0.5."""
    return 0.5 + 0.45 * (1 - math.exp(-gain / 2.5)) if gain > 0 else 0.5 * math.exp(gain)


def trust_in(root: Root, graph: CausalGraph, silence: AbsenceEvidence) -> Trust:
    anomaly = root.anomaly
    kind = graph.knowledge.types[anomaly.type]
    device = anomaly.resource.device
    if device == NO_DEVICE:
        return Trust(0.3, "its alert names no device")
    if _is_at_the_edge(root, graph):
        confidence = min(from_gain(root.claim.gain) if root.claim else kind.prior * 0.7, _AT_THE_EDGE)
        is_watched = any(record.polled for record in anomaly.evidence)  # Someone wrote a rule for this port.
        if not root.claim and anomaly.type == "link_down" and not root.edges and not is_watched:
            confidence = _SYMPTOM_AT_ONE_END  # A computer that is switched off looks just the same.
        return Trust(confidence, UNLISTED_PORT, is_slight=True)
    if root.claim:
        return Trust(from_gain(root.claim.gain))
    if kind.prior < ENOUGH:
        if any(other.resource.device != device for other in root.absorbed):
            return Trust(_SYMPTOM_AT_BOTH_ENDS, "it is a symptom, and nothing in the evidence says what caused it")
        confidence = min(kind.prior + 0.03 * len(root.edges), _SYMPTOM_AT_ONE_END)
        return Trust(confidence, "it is a symptom that only one side reports, and nothing says what caused it")
    support = len(root.edges) + len(root.shared) + len(root.absorbed)
    confidence = min(1 - (1 - kind.prior) * math.exp(-0.3 * support), 0.98)
    if silence.is_contradicted(root.original):
        return Trust(confidence * 0.6, f"{device} went on logging", is_slight=True)
    seen, missing, _ = silence.absence(root.original)
    if len(missing) > seen:
        # It was reported, so absent symptoms make it less sure but cannot refute it.
        return Trust(confidence * 0.85, f"{listed(missing)} showed no sign of it")
    if confidence < SURE and not support:
        return Trust(confidence, "nothing followed from it", is_slight=True)
    return Trust(confidence)


def _is_at_the_edge(root: Root, graph: CausalGraph) -> bool:
    """Whether all of its faults are on ports that the topology leaves out, as it does those of desks and hosts."""
    topology = graph.paths.topology
    places = [anomaly.resource for anomaly in (root.anomaly, *root.absorbed, *root.effects) if graph.is_fault(anomaly)]
    return not root.shared and all(
        not peer and not address and topology.leaves_out(device, port) for device, port, peer, address, *_ in places
    )
