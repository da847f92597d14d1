"""Ports, sessions, fans and supplies that were up and went down. One that was always down is no news."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from rootward.detect.change_points import Span, runs
from rootward.detect.logs.dedup import FLAPS, type_at
from rootward.detect.metrics.counters import growth_at
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.stretches import FEWEST, anomaly, curve_of, deviation, known, median, window
from rootward.model.anomaly import Anomaly
from rootward.model.series import Curve, Quantity, Series, TimeSeries

_TYPES: dict[Quantity, str] = {
    "oper_status": "link_down",
    "admin_status": "interface_shutdown",
    "bgp_state": "bgp_session_down",
    "bfd_state": "bfd_session_down",
    "ospf_state": "ospf_neighbor_down",
    "isis_state": "isis_adjacency_down",
    "fan_state": "fan_failure",
    "power_state": "power_supply_failure",
}
_ROWS_THAT_GO: tuple[Quantity, ...] = ("bfd_state", "ospf_state", "isis_state")
"""A device deletes such a neighbour once it is dead, so its series ends without ever saying "down"."""
_GONE_AFTER = 2.5
"""Polls."""


def changes_of_state(monitored: Monitored) -> Iterator[Anomaly]:
    flapped, polls = set(), _polls_of_the_table(monitored)
    for found in _carrier_changes(monitored):
        flapped.add(found.resource)
        yield found
    for series in monitored.of(*_TYPES):
        if series.values.min() == series.values.max() and series.quantity not in _ROWS_THAT_GO:
            continue
        curve = curve_of(series, series.quantity, "state", monitored.place(series))
        if series.quantity in _ROWS_THAT_GO:
            _down_where_missing(curve, series, polls[series.device, series.quantity])
        outages = outages_of(curve)
        if outages and not (series.quantity == "oper_status" and curve.resource in flapped):
            found = _anomaly(_TYPES[series.quantity], curve, outages, len(outages), monitored)
            found.onsets = [float(curve.times[span.start]) for span in outages]
            yield found


def outages_of(curve: Curve) -> list[Span]:
    is_down = curve.values < 0.5
    return [span for span in runs(is_down) if span.start and is_down[span.start]]


def _anomaly(name: str, curve: Curve, outages: list[Span], times: int, monitored: Monitored) -> Anomaly:
    kind = monitored.knowledge.types[name]
    name = type_at(kind, curve.resource)
    if name == kind.id and times >= FLAPS:
        name = kind.becomes.get("flapping", name)
    span = Span(outages[0].start, outages[-1].stop)
    cited = window(curve, span, 0 if curve.unit == "state" else float(curve.values[slice(*span)].sum()))
    return anomaly(name, None, [cited], monitored.knowledge.types[name].role == "fault")


def _down_where_missing(curve: Curve, series: TimeSeries, polls: Series) -> None:
    """A stream that sends only changes has no regular samples, and so none that are missing."""
    if len(series.times) < FEWEST or polls is series.times:
        return
    later = polls[polls > series.times[0]]
    since = later - series.times[np.searchsorted(series.times, later, "right") - 1]
    if len(missing := later[since > _GONE_AFTER * median(np.diff(series.times))]) and _is_regular(series.times):
        order = np.argsort(times := np.concatenate((curve.times, missing)))
        curve.times, curve.values = times[order], np.concatenate((curve.values, np.zeros(len(missing))))[order]


def _is_regular(times: Series) -> bool:
    return deviation(steps := np.diff(times)) < median(steps) / 4


def _polls_of_the_table(monitored: Monitored) -> dict[tuple[str, Quantity], Series]:
    """When each device was asked for its neighbours and answered: it had some, or all of its exporters were up."""
    rows: defaultdict[tuple[str, Quantity], list[Series]] = defaultdict(list)
    for series in monitored.of(*_ROWS_THAT_GO):
        rows[series.device, series.quantity].append(series.times)
    for (device, _), own in rows.items():
        if (told := monitored.at("reachable", device)) and all(each.values.all() for each in told):
            own.append(min((each.times for each in told), key=len))
    return {key: max(own, key=len) for key, own in rows.items()}


def _carrier_changes(monitored: Monitored) -> Iterator[Anomaly]:
    """A link can go down and come back between two polls, which only its count of changes shows."""
    for series in monitored.of("carrier_changes"):
        if (
            len(series.times) < 2
            or not series.values.any()
            or (series.form == "counter" and np.ptp(series.values) == 0)
        ):
            continue
        growth = growth_at(series, series.times)
        values = np.concatenate(([0], growth))
        curve = known(Curve("carrier_changes", "number", series.times, values, [series], monitored.place(series)))
        states = monitored.at("oper_status", series.device, series.port)
        seen = sum(len(outages_of(curve_of(each, "", "state", curve.resource))) for each in states)
        # Each outage is two changes. One alone may be a port that came up.
        if (times := int(curve.values.sum()) // 2) > seen:
            changed = np.flatnonzero(curve.values)
            found = _anomaly("link_down", curve, [Span(changed[0], changed[-1] + 1)], times, monitored)
            is_down = any(each.values[-1] == 0 for each in states)
            found.end = None if is_down or (times >= FLAPS and found.end is None) else float(curve.times[changed[-1]])
            yield found
