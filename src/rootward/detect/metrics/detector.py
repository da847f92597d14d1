"""The detector for time series."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from rootward.detect.logs.window import Window
from rootward.detect.metrics.balance import silent_loss
from rootward.detect.metrics.hosts import damaged_packets
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.optics import light_levels
from rootward.detect.metrics.ports import port_troubles
from rootward.detect.metrics.prefixes import lost_prefixes
from rootward.detect.metrics.presence import presence
from rootward.detect.metrics.resources import resource_levels
from rootward.detect.metrics.states import changes_of_state
from rootward.detect.metrics.stretches import FEWEST
from rootward.detect.metrics.tomography import probe_troubles
from rootward.detect.metrics.traffic import traffic_changes
from rootward.detect.metrics.user_ports import quieten_user_ports
from rootward.knowledge.base import Knowledge
from rootward.model.findings import Finding, Findings, Unknown
from rootward.model.series import Metrics, Series, TimeSeries
from rootward.readers.reading import Reading
from rootward.util.text import counted, listed

_CHECKS: dict[str, Callable[[Monitored], Iterable[Finding]]] = {
    "devices": presence,
    "states": changes_of_state,
    "errors and load": port_troubles,
    "both ends of each link": silent_loss,
    "traffic": traffic_changes,
    "light levels": light_levels,
    "prefixes": lost_prefixes,
    "CPU, memory and heat": resource_levels,
    "damaged packets": damaged_packets,
    "probes": probe_troubles,
}


def detect(reading: Reading, knowledge: Knowledge, window: Window, progress: Callable[[str], None]) -> Findings:
    """Samples before the window are the past that it is judged against."""
    metrics = reading.metrics
    progress(f"working out the rates of {len(metrics.series):,} series")
    series = list(_until(window.until, metrics.series))
    monitored = Monitored(series, reading.topology, knowledge, reading.snapshot)
    findings = Findings()
    for subject, check in _CHECKS.items():
        progress(f"judging the series: {subject}")
        findings.add(check(monitored))
    findings.anomalies = [
        each for each in findings.anomalies if (each.end or _last(each.type, each.start)) >= window.since
    ]
    kept = set(findings.anomalies)
    findings.edges = [edge for edge in findings.edges if edge.cause in kept and edge.effect in kept]
    quieten_user_ports(findings.anomalies, monitored)
    for each in findings.anomalies:
        if each.role == "condition" and not each.poll_seconds:
            each.basis = "suspected"  # It was always so, and explains nothing new.
    findings.add(_gaps(metrics, series, monitored.end, window))
    return findings


def _last(kind: str, start: float) -> float:
    """A restart is a moment. All else that has not ended goes on."""
    return start if kind == "device_restart" else np.inf


def _until(end: float, series: Iterable[TimeSeries]) -> Iterator[TimeSeries]:
    cut: dict[int, Series] = {}
    for each in series:
        if len(each.times) and each.times[-1] <= end:
            yield each
        elif rows := int(np.searchsorted(each.times, end, "right")):
            each.times, each.values = cut.setdefault(id(each.times), each.times[:rows]), each.values[:rows]
            yield each


def _gaps(metrics: Metrics, series: list[TimeSeries], end: float, window: Window) -> Iterator[Unknown]:
    """Why finding no fault in these series would prove nothing."""
    if end < window.since:
        yield Unknown("no_samples")
    elif max((len(each.times) for each in series), default=2 * FEWEST) < 2 * FEWEST:
        yield Unknown("too_few_samples", {"fewest": str(2 * FEWEST)})
    if metrics.unread:
        names = listed([name for name, _ in metrics.unread.most_common()], 3)
        yield Unknown(
            "unread_series", {"series": counted(metrics.unread.total(), "series was", "series were"), "names": names}
        )
    elif not series:
        yield Unknown("no_samples")
