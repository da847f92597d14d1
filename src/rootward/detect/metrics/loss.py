"""Whether less comes out than goes in, by two counts that are never read at the same moment.

The error from that does not add up from poll to poll, and loss does. So the test is of the running difference.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rootward.detect.change_points import Span
from rootward.detect.metrics.stretches import FEWEST, deviation, rise, share_in
from rootward.model.resource import Resource
from rootward.model.series import Curve, Series, TimeSeries

_FEWEST_LOST = 10
"""Packets."""
MOST_APART = 0.15
"""Counts that differ by more than this share as a rule are not of the same traffic."""
_ONSETS = 60
"""How many are tried."""
_MAX_GAPS = 50
_MANY_POLLS = 10
_TIMES_THE_NOISE, _FAR_OVER_THE_NOISE = 5, 30
_OUTLIER = 3
"""Standard deviations."""


class Loss:
    def __init__(self, times: Series, entered: Series, left: Series, packet: float) -> None:
        """`packet` is how much one packet counts."""
        is_known = ~np.isnan(entered + left)
        self._times, self._seconds = times[1:][is_known], np.diff(times)[is_known]
        self._entered, self._gap = entered[is_known], (entered - left)[is_known]
        self._stretches = np.cumsum(~is_known)[is_known]
        self._packet = packet

    def risen(self, least: float, z: float, should_agree: bool = False) -> tuple[Span, float] | None:
        """When a share of at least `least` went missing that did not before, and that share.

        With `should_agree`, the two counts are taken to be equal as a rule unless they are clearly not.
        """
        entered, polls = self._entered, len(self._entered)
        if polls < 2 * FEWEST or not entered.any():
            return None
        # If one count is always read a little earlier or later, the difference follows the rate.
        rates = entered / self._seconds
        around = np.column_stack((np.concatenate((rates[:1], rates)), np.concatenate((rates, rates[-1:]))))
        missing = np.concatenate(([0], np.cumsum(self._gap)))
        lagged = around @ _weights(np.column_stack((np.diff(around, axis=0), entered)), self._gap)[:2]
        smooth = _running_median(missing - lagged)
        gap = np.diff(smooth)
        found = rise(gap, entered)
        if not found or found.share < least or found.span.rows < FEWEST or abs(found.before) > MOST_APART:
            return None
        # A poll that is answered late moves one sample far off, and the next is back.
        is_stray = np.abs(missing - lagged - smooth) > _OUTLIER * deviation(np.diff(missing - lagged)) + self._packet
        missing = np.where(is_stray, smooth + lagged, missing)
        # The difference is known only within each stretch that has no gap.
        stretches = np.concatenate((self._stretches[:1], self._stretches)) // (self._stretches[-1] // _MAX_GAPS + 1)
        known = np.column_stack((around, stretches[:, None] == np.unique(stretches)))
        total = np.concatenate(([0], np.cumsum(entered)))
        span = _best_span(missing, total, known, found.span)
        within = np.clip(total, total[span.start], total[span.stop]) - total[span.start]
        fit = _fit(np.column_stack((within, total, known)), missing, self._packet)
        usual = fit.weights[1]
        if should_agree and fit.certainty[1] < _OUTLIER:
            fit, usual = _fit(np.column_stack((within, known)), missing, self._packet), 0
        share = float(fit.weights[0])
        lost = share * within[-1]
        # Where the two differ as a rule, the difference moves with the size of the packets.
        if fit.certainty[0] < z or share + min(usual, 0) < least + abs(usual):
            return None
        if lost < max(_FEWEST_LOST * self._packet, _TIMES_THE_NOISE * fit.noise):
            return None
        # Uneven timing can misplace the traffic of a whole poll. Less than that must have built up over many.
        busy_polls = within[-1] ** 2 / max((np.diff(within) ** 2).sum(), 1e-9)
        may_be_timing = lost < min(entered[span.start - 1 : span.stop + 1].max(), _FAR_OVER_THE_NOISE * fit.noise)
        if busy_polls < (_MANY_POLLS if may_be_timing else FEWEST - 0.5):
            return None
        middle = (span.start + span.stop) // 2
        halves = (share_in(gap, entered, half) for half in (Span(span.start, middle), Span(middle, span.stop)))
        return (span, min(share, 1)) if min(halves) - usual >= share / 10 else None

    def throughout(self, least: float) -> tuple[Span, float] | None:
        everything = Span(0, len(self._gap))
        share = share_in(self._gap, self._entered, everything)
        if share < least or everything.rows < 2 * FEWEST or self._gap.sum() < 30 * _FEWEST_LOST * self._packet:
            return None
        is_steady = np.count_nonzero(self._gap > least / 2 * self._entered) >= 0.75 * everything.rows
        return (everything, share) if is_steady else None

    def curve(self, measure: str, sources: Sequence[TimeSeries], resource: Resource) -> Curve:
        share = np.clip(self._gap / np.maximum(self._entered, 1), -1, 1)
        return Curve(measure, "share", self._times, share, sources, resource)


def _running_median(values: Series) -> Series:
    """Of five, which leaves a steady rise as it is, but for its last sample."""
    padded = np.concatenate((values[2:0:-1], values, values[-2:-4:-1]))
    return np.sort(np.lib.stride_tricks.sliding_window_view(padded, 5), 1)[:, 2]


def _weights(terms: Series, values: Series) -> Series:
    """By least squares. The terms may be alike, or 0."""
    return np.asarray(_inverse(terms) @ values)


def _inverse(terms: Series) -> Series:
    scales = np.maximum(np.abs(terms).max(0), 1e-9)
    scaled = terms / scales
    return np.asarray(np.linalg.solve(scaled.T @ scaled + 1e-9 * np.eye(len(scales)), scaled.T) / scales[:, None])


def _best_span(missing: Series, total: Series, known: Series, rough: Span) -> Span:
    """The onset that fits best, with the rough end or none."""
    polls = len(total) - 1
    starts = np.unique(np.append(np.linspace(FEWEST, polls - FEWEST, _ONSETS).astype(int), rough.start))
    spans = [Span(start, stop) for stop in {rough.stop, polls} for start in starts.tolist() if start < stop]
    first, last = total[np.array(spans).T]
    columns = np.column_stack((missing, np.clip(total[:, None], first, last)))
    terms = np.column_stack((total, known))
    rest = columns - terms @ (_inverse(terms) @ columns)
    return spans[int((rest[:, 0] @ rest[:, 1:] / np.maximum(np.linalg.norm(rest[:, 1:], axis=0), 1e-9)).argmax())]


class _Fit(NamedTuple):
    weights: Series
    certainty: Series
    """Of each weight, in standard deviations."""
    noise: float


def _fit(terms: Series, values: Series, step: float) -> _Fit:
    """`step` is the least by which the values can differ."""
    # Noise that lingers from poll to poll is taken out first (Cochrane and Orcutt).
    lingering = _lingering(values - terms @ _weights(terms, values))
    terms, values = terms[1:] - lingering * terms[:-1], values[1:] - lingering * values[:-1]
    inverse = _inverse(terms)
    weights = inverse @ values
    noise = values - terms @ weights
    freedom = max(len(noise) - len(weights), 1e-9)
    variance = noise @ noise / freedom + step**2 / 4
    # Noise may be greater just where it counts, and what still lingers averages out less.
    of_weights = np.maximum(variance * (inverse**2).sum(1), inverse**2 @ noise**2 * len(noise) / freedom)
    lingering = min(_lingering(noise), 0.9)
    t_squared = weights**2 / np.maximum(of_weights * (1 + lingering) / (1 - lingering), 1e-300)
    return _Fit(weights, np.sqrt(freedom * np.log1p(t_squared / freedom)), float(np.sqrt(variance)))  # Student's t.


def _lingering(noise: Series) -> float:
    return max(float(noise[1:] @ noise[:-1]) / max(float(noise @ noise), 1e-9), 0)
