"""What a verdict leaves open."""

import numpy as np

from rootward.detect.radio import wording
from rootward.detect.radio.features import Signals, Span
from rootward.detect.radio.segments import runs, shortest
from rootward.model.session import Mask
from rootward.readers.radio.sparse import held

_EXPERIENCE = ("dl_throughput", "ul_throughput", "rtt", "dl_delay", "ul_delay", "dl_rlc_delay", "ul_rlc_delay")
_OF_A_QUEUE = ("dl_buffer", "dl_transmissions", "dl_rlc_delay", "dl_last_slot")
_COLLAPSE = 0.1
"""Of the session's upper quartile."""


def caveats(signals: Signals, is_healthy: bool) -> list[str]:
    found = [_no_signal(signals), *((_only_the_link(signals), _lull(signals)) if is_healthy else ())]
    return list(filter(None, found))


def _only_the_link(signals: Signals) -> str:
    return "Only the link was judged: the export has no rate or delay." * signals.series.keys().isdisjoint(_EXPERIENCE)


def _no_signal(signals: Signals) -> str | None:
    session = signals.session
    if "dl_rsrp" not in signals.series or signals.is_of_counters:
        return None
    span = _longest(np.isnan(held(signals.series["dl_rsrp"], session.period)), signals)
    return span and f"No LTE or NR signal was measured {wording.when(session, span)}, so service may have been lost."


def _lull(signals: Signals) -> str | None:
    """Where no KPI says whether data waited, a stall and an idle spell look alike."""
    session = signals.session
    if "dl_throughput" not in signals.series or not signals.series.keys().isdisjoint(_OF_A_QUEUE):
        return None
    rate = held(session.kpis["dl_throughput"], session.period)
    if not (span := _longest(rate < _COLLAPSE * np.nanquantile(rate, 0.75), signals)):
        return None
    kpi = signals.scales.kpis[signals.scales.at["dl_throughput"]]
    level = wording.amount(float(np.median(rate[span.start : span.stop])), kpi)
    return (
        f"The rate fell to {level} {wording.when(session, span)}. "
        "If a transfer was running, look at the cell's load, a rate limit, the transport, the core and the server."
    )


def _longest(rows: Mask, signals: Signals) -> Span | None:
    """A recording of a device starts before its test and ends after it, so the ends do not count."""
    spans = runs(rows.astype(int))[slice(None) if signals.is_of_counters else slice(1, -1)]
    lasting = [span for span in spans if rows[span.start] and span.rows >= 2 * shortest(signals)]
    return max(lasting, key=lambda span: span.rows, default=None)
