"""Probes that are lost or slow, against their own past."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from rootward.detect.change_points import Span
from rootward.detect.metrics.counters import growth_at
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.stretches import FEWEST, held_at, jitter, median, opening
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
    return _delays(monitored) if trouble == "delay" else _losses(monitored)


def _pair(series: TimeSeries) -> tuple[str, str | None, str | None]:
    return series.device, series.peer, series.part


def _delays(monitored: Monitored) -> Iterator[Probe]:
    successes = {_pair(each): each for each in monitored.of("probe_success")}
    for series in monitored.of("probe_delay"):
        answers = successes.get(_pair(series))
        # The duration of a probe that failed is its time-out.
        values = np.where(held_at(answers, series.times) > 0, series.values, np.nan) if answers else series.values
        is_known = values > 0
        if is_known.sum() >= 2 * FEWEST:
            times, delays = series.times[is_known], values[is_known]
            curve = Curve("probe_delay", "seconds", times, delays, [series], _place(series, monitored))
            yield Probe(curve, np.ones(len(times)), _is_slow(delays))


def _losses(monitored: Monitored) -> Iterator[Probe]:
    for series in monitored.of("probe_success"):
        is_a_share = ((series.values > 0) & (series.values < 1)).any()
        tried = np.full(len(series.times), _PACKETS_IN_A_PING if is_a_share else 1.0)
        yield _lost([series], series.times, tried, 1 - series.values, monitored)
    judged = set(map(_pair, monitored.of("probe_success")))
    counted = {_pair(each): each for each in monitored.of("probe_answered") if _pair(each) not in judged}
    for series in monitored.of("probe_sent"):
        if (answers := counted.get(_pair(series))) and len(series.times) > 1:
            sent, answered = (_counts(each, series.times) for each in (series, answers))
            share = np.clip(1 - answered / np.where(sent > 0, sent, np.nan), 0, 1)
            yield _lost([series, answers], series.times[1:], np.minimum(sent, _MOST_IN_A_POLL), share, monitored)


def _counts(series: TimeSeries, times: Series) -> Series:
    if series.form == "level":
        return held_at(series, times)[1:]
    return growth_at(series, times)


def _lost(sources: list[TimeSeries], times: Series, tried: Series, share: Series, monitored: Monitored) -> Probe:
    is_known = ~np.isnan(share)
    curve = Curve("probe_loss", "share", times[is_known], share[is_known], sources, _place(sources[0], monitored))
    return Probe(curve, tried[is_known], (tried * share)[is_known])


def _place(series: TimeSeries, monitored: Monitored) -> Resource:
    target = monitored.topology.find(series.peer or "") or series.peer
    return Resource(series.device, peer=target) if series.device and target else Resource(series.device or target or "")


def _is_slow(delays: Series) -> Series:
    usual = min(opening(delays), median(delays))
    return np.asarray(delays > usual + max(_SLOWER * usual, _LEAST_DELAY, FEWEST * jitter(delays)), dtype=float)


def log_likelihood(failed: Series, tried: Series, chance: Series) -> Series:
    chance = np.clip(chance, 1e-4, 1 - 1e-4)
    return np.asarray(failed * np.log(chance) + (tried - failed) * np.log1p(-chance))
