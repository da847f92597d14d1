"""Prefixes that a peer no longer sends, and routes that a device has lost."""

from collections.abc import Iterator

import numpy as np

from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.stretches import anomaly, curve_of, deviation, opening, where, window
from rootward.model.anomaly import Anomaly

_LOST = 0.25
_FEWEST_PREFIXES = 5
"""A few come and go with hosts and their subnets, unless they are all that there were."""


def lost_prefixes(monitored: Monitored) -> Iterator[Anomaly]:
    done = set()
    for series in monitored.of("prefixes", "routes"):
        if not np.fmin.reduce(series.values) < (1 - _LOST) * np.fmax.reduce(series.values):
            continue
        curve = curve_of(series, series.quantity, "number", monitored.place(series))
        usual = opening(curve.values)
        least = max(_LOST * usual, min(_FEWEST_PREFIXES, usual), 1)
        span = where(curve.values <= usual - least, 2)
        if span and span.start and curve.resource not in done:
            cited = window(curve, span)
            if usual - cited.level >= monitored.z * deviation(curve.values[: span.start]):
                done.add(curve.resource)
                yield anomaly("prefixes_lost" if series.quantity == "prefixes" else "routes_lost", "counted", [cited])
