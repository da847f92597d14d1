"""Packets that reach a host damaged. No port counts what is damaged inside a device, or before the FCS is added."""

from collections.abc import Iterator

import numpy as np

from rootward.detect.metrics.counters import growth_at
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.stretches import FEWEST, anomaly, known, rise, window
from rootward.model.anomaly import Anomaly
from rootward.model.series import Curve

_FEWEST_ERRORS = 10
_TIMES_THE_USUAL = 10


def damaged_packets(monitored: Monitored) -> Iterator[Anomaly]:
    for series in monitored.of("transport_errors"):
        growth = growth_at(series, series.times)
        if np.nansum(growth) < _FEWEST_ERRORS:
            continue
        rates, seconds = growth / np.diff(series.times), np.diff(series.times)[~np.isnan(growth)]
        curve = known(
            Curve("transport_errors", "per_second", series.times[1:], rates, [series], monitored.place(series))
        )
        found = rise(curve.values * seconds, seconds)
        if found and found.share >= _TIMES_THE_USUAL * found.before:
            within = slice(*found.span)
            if (
                np.count_nonzero(curve.values[within]) >= FEWEST
                and found.share * seconds[within].sum() >= _FEWEST_ERRORS
            ):
                yield anomaly("content_damaged", "counted", [window(curve, found.span, found.share)])
