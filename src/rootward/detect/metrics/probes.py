"""Probes that are lost or slow, against their own past."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from rootward.detect.change_points import Span
from rootward.detect.metrics.counters import growth_of, regridded
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.stretches import FEWEST, deviation, held_at, median, opening
from rootward.model.resource import Resource
from rootward.model.series import Curve, Series, TimeSeries

Trouble = Literal["loss", "delay"]

_SLOWER = 0.5
"""Of its usual delay."""
_LEAST_DELAY = 0.002
"""Seconds. The prober's own scheduling adds about as much."""
_MOST_IN_A_POLL = 20
"""Probes that are sent together fail together, so more of them say no more."""
_PACKETS_IN_A_PING = 5
"""For a share between 0 and 1 that does not say of how many."""


@dataclass(eq=False)
class Probe:
    """The tests from one prober to one target. For delay, a test fails if it is slow."""

    curve: Curve
    tried: Series
    failed: Series

    @property
    def source(self) -> str | None:
        return self.curve.resource.device if self.curve.resource.peer else None

    @property
    def target(self) -> str:
        return self.curve.resource.peer or self.curve.resource.device

    def between(self, start: float, stop: float) -> Span:
        return Span(*map(int, np.searchsorted(self.curve.times, (start, stop))))


def probes_of(monitored: Monitored, trouble: Trouble) -> Iterator[Probe]:
    by_pair = {
        (each.quantity, each.device, each.peer, each.part): each
        for each in monitored.of("probe_success", "probe_answered")
    }
    if trouble == "delay":
        for series in monitored.of("probe_delay"):
            answers = by_pair.get(("probe_success", series.device, series.peer, series.part))
            # The duration of a probe that failed is its time-out.
            values = np.where(held_at(answers, series.times) > 0, series.values, np.nan) if answers else series.values
            is_known = values > 0
            if is_known.sum() >= 2 * FEWEST:
                curve = Curve(
                    "probe_delay",
                    "seconds",
                    series.times[is_known],
                    values[is_known],
                    [series],
                    _place(series, monitored),
                )
                yield Probe(curve, np.ones(len(curve.times)), _is_slow(curve.values))
        return
    for series in monitored.of("probe_success"):
        is_a_share = ((series.values > 0) & (series.values < 1)).any()
        tried = np.full(len(series.times), _PACKETS_IN_A_PING if is_a_share else 1.0)
        yield _lost([series], series.times, tried, 1 - series.values, monitored)
    for series in monitored.of("probe_sent"):
        answers = by_pair.get(("probe_answered", series.device, series.peer, series.part))
        if (
            answers
            and len(series.times) > 1
            and ("probe_success", series.device, series.peer, series.part) not in by_pair
        ):
            sent, answered = (_counts(each, series.times) for each in (series, answers))
            share = np.clip(1 - answered / np.where(sent > 0, sent, np.nan), 0, 1)
            yield _lost([series, answers], series.times[1:], np.minimum(sent, _MOST_IN_A_POLL), share, monitored)


def _counts(series: TimeSeries, times: Series) -> Series:
    if series.form == "level":
        return held_at(series, times)[1:]
    return regridded(growth_of(series.values[None], series.times, series.form)[0], series.times, times)


def _lost(sources: list[TimeSeries], times: Series, tried: Series, share: Series, monitored: Monitored) -> Probe:
    is_known = ~np.isnan(share)
    curve = Curve("probe_loss", "share", times[is_known], share[is_known], sources, _place(sources[0], monitored))
    return Probe(curve, tried[is_known], (tried * share)[is_known])


def _place(series: TimeSeries, monitored: Monitored) -> Resource:
    target = monitored.topology.find(series.peer or "") or series.peer
    return Resource(series.device, peer=target) if series.device and target else Resource(series.device or target or "")


def _is_slow(delays: Series) -> Series:
    usual = min(opening(delays), median(delays))
    noise = deviation(np.diff(delays)) / np.sqrt(2)
    return np.asarray(delays > usual + max(_SLOWER * usual, _LEAST_DELAY, FEWEST * noise), dtype=float)


def log_likelihood(failed: Series, tried: Series, chance: Series) -> Series:
    chance = np.clip(chance, 1e-4, 1 - 1e-4)
    return np.asarray(failed * np.log(chance) + (tried - failed) * np.log1p(-chance))
