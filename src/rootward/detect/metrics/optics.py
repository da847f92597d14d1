"""Light against the optic's own limits, and its decline."""

from collections.abc import Iterator

import numpy as np

from rootward.detect.change_points import Span
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.stretches import (
    FEWEST,
    anomaly,
    curve_of,
    has_past,
    held_at,
    jitter,
    known,
    median,
    opening,
    where,
    window,
)
from rootward.model.anomaly import Anomaly
from rootward.model.findings import Finding, ProvenEdge
from rootward.model.resource import Resource
from rootward.model.series import Curve, Quantity, TimeSeries

_DARK = -35.0
"""dBm. An optic with no light reads -40, the least that SFF-8472 can count."""
_DECLINE = 2.0
"""dB. Heat and the optic's own meter move the reading by up to about 1 dB."""
_LIMITS: dict[Quantity, tuple[Quantity, Quantity]] = {
    "rx_power": ("rx_power_low_alarm", "rx_power_low_warning"),
    "tx_power": ("tx_power_low_alarm", "tx_power_low_warning"),
}


def light_levels(monitored: Monitored) -> Iterator[Finding]:
    worst: dict[tuple[Quantity, Resource], Anomaly] = {}
    for series in monitored.of(*_LIMITS):
        if found := _judged(series, monitored):
            kept = worst.setdefault((series.quantity, found.resource), found)
            if (found.role, -found.start) > (kept.role, -kept.start):  # Of several lanes.
                worst[series.quantity, found.resource] = found
    yield from worst.values()
    for (quantity, place), laser in worst.items():
        if quantity == "tx_power" and laser.type == "optical_power_low":
            laser.blamed = (place.device,)
            for _, far_device, far_port in monitored.topology.cables_at(place.device, place.port or ""):
                if taken := worst.get(("rx_power", Resource(far_device, far_port))):
                    yield ProvenEdge(laser, taken)


def _judged(series: TimeSeries, monitored: Monitored) -> Anomaly | None:
    limits = [median(each.values) for name in _LIMITS[series.quantity] if (each := monitored.beside(series, name))]
    limits = [limit for limit in limits if limit > _DARK]
    lowest, highest = np.fmin.reduce(series.values), np.fmax.reduce(series.values)
    if not (highest - lowest >= _DECLINE or lowest < max(limits, default=-np.inf)):
        return None
    curve = curve_of(series, series.quantity, "dBm", monitored.place(series))
    states = monitored.at("oper_status", series.device, series.port)
    is_dark = curve.values <= _DARK
    if not states and series.quantity == "rx_power" and (span := where(is_dark, 2)) and span.start:
        return anomaly("loss_of_light", None, [window(curve, span)])
    # The light of a port that is down says no more than that it is down.
    is_lit = ~is_dark & (held_at(states[0], curve.times) != 0 if states else True)
    curve.values = np.where(is_lit, curve.values, np.nan)
    if len(known(curve).values) < FEWEST:
        return None
    way = series.quantity[:2]
    for limit in sorted(limits):
        if span := where(curve.values < limit, 2):
            cited = window(curve, span, limit=limit)
            has_fallen = has_past(span) and opening(curve.values) - cited.level >= _DECLINE / 2
            is_alarm = limit < max(limits) or monitored.beside(series, _LIMITS[series.quantity][1]) is None
            # A few optics work for years just under a limit.
            is_fault = has_fallen or (is_alarm and limit - cited.level >= _DECLINE / 2)
            if is_fault or not _decline(curve, monitored.z):
                return anomaly("optical_power_low", f"{way}_under_limit", [cited], is_fault)
    if span := _decline(curve, monitored.z):
        cited = window(curve, span, median(curve.values[-FEWEST:]), max(limits, default=None))
        return anomaly("optical_power_low", f"{way}_declining", [cited], before=f"{opening(curve.values):.1f} dBm")
    return None


def _decline(curve: Curve, z: float) -> Span | None:
    values = curve.values
    first, noise = opening(values), jitter(values)
    fall = first - median(values[-FEWEST:])
    if len(values) < 2 * FEWEST or fall < max(_DECLINE, z * noise):
        return None
    return where(values < first - max(fall / 10, 2 * noise), 2)
