"""CPU, memory and heat, against their own past, their limits and the devices that are like them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from rootward.detect.change_points import Span
from rootward.detect.metrics.counters import growth_at
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.stretches import (
    FEWEST,
    anomaly,
    curve_of,
    deviation,
    has_past,
    held_at,
    known,
    median,
    opening,
    where,
    window,
)
from rootward.model.anomaly import Anomaly
from rootward.model.resource import Resource
from rootward.model.series import Curve, TimeSeries

_HIGH = 0.9
_ROOM_TO_SPARE = 0.7
_BUSY_FOR = 120.0
"""Seconds. A routing process or a saved configuration takes a whole CPU for a moment."""
_LEAK = 0.15
"""Of all memory."""
_HOTTER = 10.0
"""°C. Load and the hour of the day make less."""


def resource_levels(monitored: Monitored) -> Iterator[Anomaly]:
    found = (
        *_processors(list(_cpu_curves(monitored)), monitored),
        *filter(None, (_memory(curve, monitored.z) for curve in _memory_curves(monitored))),
        *_heat(monitored),
    )
    # A device has many cores and sensors, which say the same.
    worst: dict[tuple[str, str], Anomaly] = {}
    for each in sorted(found, key=lambda each: (each.role == "condition", each.order())):
        worst.setdefault((each.type, each.device), each)
    yield from worst.values()


class _Peers:
    """The levels of the same part in devices of the same role."""

    def __init__(self, curves: Iterable[Curve], monitored: Monitored) -> None:
        self._group = monitored.topology.group
        self._curves: defaultdict[tuple[str, str | None], list[Curve]] = defaultdict(list)
        for curve in curves:
            self._curves[self._key(curve)].append(curve)
        self._levels: dict[tuple[str, str | None], float] = {}

    def _key(self, curve: Curve) -> tuple[str, str | None]:
        return self._group(curve.resource.device), curve.resource.part

    def level(self, curve: Curve) -> float:
        """NaN if there are too few to say."""
        if (key := self._key(curve)) not in self._levels:
            alike = self._curves[key]
            self._levels[key] = median(np.array([median(each.values) for each in alike])) if len(alike) > 2 else np.nan
        return self._levels[key]


def _cpu_curves(monitored: Monitored) -> Iterator[Curve]:
    yield from (curve_of(series, "cpu", "share", monitored.place(series)) for series in monitored.of("cpu"))
    cores: defaultdict[str, list[TimeSeries]] = defaultdict(list)
    for series in monitored.of("cpu_idle"):
        if len(series.times) > 1:
            cores[series.device].append(series)
    for device, own in cores.items():
        times = own[0].times
        idle = [growth_at(each, times) for each in own]
        busy = np.clip(1 - np.mean(idle, 0) / np.diff(times), 0, 1)
        yield known(Curve("cpu", "share", times[1:], busy, own, Resource(device)))


def _processors(curves: list[Curve], monitored: Monitored) -> Iterator[Anomaly]:
    peers = _Peers(curves, monitored)
    for curve in curves:
        if curve.values.max(initial=0) >= _HIGH and (span := where(curve.values >= _HIGH)):
            cited = window(curve, span)
            seconds = curve.times[span.stop - 1] - curve.times[span.start - bool(span.start)]
            # A core that forwards packets by polling is always busy, and so is that of its like.
            usual = median(curve.values[: span.start]) if has_past(span) else peers.level(curve)
            is_fault = usual < _ROOM_TO_SPARE and seconds >= _BUSY_FOR and cited.end is None
            yield anomaly("cpu_high", "measured", [cited], is_fault)


def _memory_curves(monitored: Monitored) -> Iterator[Curve]:
    yield from (curve_of(series, "memory", "share", monitored.place(series)) for series in monitored.of("memory"))
    for series in monitored.of("memory_used", "memory_free"):
        is_used = series.quantity == "memory_used"
        total = monitored.beside(series, "memory_total")
        rest = monitored.beside(series, "memory_free" if is_used else "memory_used")
        # What is free counts the cache as used on some systems, but what is used counts it on more.
        if (other := total or rest) and not (is_used and rest):
            whole = held_at(other, series.times) + (0 if total else series.values)
            share = series.values / np.where(whole > 0, whole, np.nan)
            place = monitored.place(series)
            yield known(Curve("memory", "share", series.times, share if is_used else 1 - share, [series, other], place))


def _memory(curve: Curve, z: float) -> Anomaly | None:
    values = curve.values
    if len(values) < FEWEST or values.max() < _ROOM_TO_SPARE:
        return None
    first, last = opening(values), median(values[-FEWEST:])
    if span := where(values >= _HIGH):
        cited = window(curve, span, median(values[span.stop - FEWEST : span.stop]))
        return anomaly("memory_low", "measured", [cited], cited.level - first >= _LEAK / 3)
    is_still_growing = last - median(values[len(values) // 2 - 1 :][:FEWEST]) >= _LEAK / 3
    if last >= _ROOM_TO_SPARE and last - first >= max(_LEAK, z * deviation(np.diff(values))) and is_still_growing:
        if span := where(values > first + (last - first) / 10):
            return anomaly("memory_low", "climbing", [window(curve, span, last)], before=f"{first:.0%}")
    return None


def _heat(monitored: Monitored) -> Iterator[Anomaly]:
    curves = {each: curve_of(each, "temperature", "°C", monitored.place(each)) for each in monitored.of("temperature")}
    peers = _Peers(curves.values(), monitored)
    for series, curve in curves.items():
        values = curve.values
        if len(values) < FEWEST:
            continue
        stated = monitored.beside(series, "temperature_limit")
        limit = highest if stated and (highest := median(stated.values)) > 0 else None
        first, peak = opening(values), float(values.max())
        if limit and peak >= limit and (span := where(values >= limit, 2)):
            yield anomaly("temperature_high", "over_limit", [window(curve, span, limit=limit)])
        elif peak - first >= _HOTTER and first > 0:  # An absent sensor reads 0.
            if where(values >= first + _HOTTER, 2) and (span := where(values >= first + _HOTTER / 4)):
                cited = window(curve, span, peak, limit)
                yield anomaly("temperature_high", "rising", [cited], before=f"{first:.1f} °C")
        elif first >= peers.level(curve) + 2 * _HOTTER:
            yield anomaly("temperature_high", "unlike_peers", [window(curve, Span(0, len(values)))], is_fault=False)
