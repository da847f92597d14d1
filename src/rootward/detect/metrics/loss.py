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
_MOST_APART = 0.15
"""Counts that differ by more than this share as a rule are not of the same traffic."""
_MANY_POLLS = 12
_TIMES_THE_NOISE = 5
_OUTLIER = 3
"""Standard deviations."""


class _Fit(NamedTuple):
    certainty: float
    """In standard deviations."""
    share: float
    usual: float
    """The share by which the two counts always differ."""
    noise: float
    span: Span


class Loss:
    def __init__(self, times: Series, entered: Series, left: Series, packet: float) -> None:
        """`packet` is how much one packet counts."""
        is_known = ~np.isnan(entered + left)
        self._times, self._seconds = times[1:][is_known], np.diff(times)[is_known]
        self._entered, self._gap = entered[is_known], (entered - left)[is_known]
        self._stretches = np.cumsum(~is_known)[is_known]
        self._packet = packet

    def risen(self, least: float, z: float) -> tuple[Span, float] | None:
        """When a share of at least `least` went missing that did not before, and that share."""
        entered, polls = self._entered, len(self._entered)
        if polls < 2 * FEWEST:
            return None
        missing = np.concatenate(([0], np.cumsum(self._gap)))
        smooth = _running_median(missing)
        gap = np.diff(smooth)
        found = rise(gap, entered)
        if not found or found.share < least or found.span.rows < FEWEST or abs(found.before) > _MOST_APART:
            return None
        # A poll that is answered late moves one sample far off, and the next is back.
        stray = missing - smooth
        missing = np.where(np.abs(stray) > _OUTLIER * deviation(np.diff(missing)), smooth, missing)
        fit = max(self._fit(missing, span) for span in {found.span, Span(found.span.start, polls)})
        span, within = fit.span, slice(*fit.span)
        lost = fit.share * entered[within].sum()
        # Where the two differ as a rule, the difference moves with the size of the packets.
        is_enough = fit.share + min(fit.usual, 0) >= least + abs(fit.usual) and lost >= _FEWEST_LOST * self._packet
        if fit.certainty < z or not is_enough or lost < _TIMES_THE_NOISE * fit.noise:
            return None
        # Timing alone can misplace the traffic of a whole poll. Less than that must have built up over many.
        if span.rows < _MANY_POLLS and lost < entered[max(span.start - 1, 0) : span.stop + 1].max():
            return None
        middle = (span.start + span.stop) // 2
        halves = (share_in(gap, entered, half) for half in (Span(span.start, middle), Span(middle, span.stop)))
        return (span, min(fit.share, 1)) if min(halves) - fit.usual >= fit.share / 5 else None

    def _fit(self, missing: Series, span: Span) -> _Fit:
        """By least squares."""
        total = np.concatenate(([0], np.cumsum(self._entered)))
        rates = self._entered / self._seconds
        # If one count is always read a little earlier or later, the difference follows the rate.
        before, after = np.concatenate((rates[:1], rates)), np.concatenate((rates, rates[-1:]))
        within = np.clip(total, total[span.start], total[span.stop]) - total[span.start]
        # The difference is known only within each stretch that has no gap.
        stretches = np.concatenate(([0], self._stretches))[:, None] == np.unique(np.r_[0, self._stretches])
        terms = np.column_stack((within, total, before, after, stretches))
        if len(total) <= terms.shape[1] + 1:
            return _Fit(0, 0, 0, 0, span)
        scales = np.maximum(np.abs(terms).max(0), 1e-9)
        inverse = np.linalg.pinv(terms / scales) / scales[:, None]
        weights = inverse @ missing
        noise = missing - terms @ weights
        freedom = len(noise) - len(weights)
        variance = noise @ noise / freedom + self._packet**2 / 4
        # Noise may be greater just where the loss seems to be, and what lingers from poll to poll averages out less.
        of_the_share = max(
            variance * (inverse[0] @ inverse[0]), ((inverse[0] * noise) ** 2).sum() * len(noise) / freedom
        )
        lingering = np.clip(noise[1:] @ noise[:-1] / max(noise @ noise, 1e-9), 0, 0.9)
        error = np.sqrt(of_the_share * (1 + lingering) / (1 - lingering))
        t = max(weights[0] / max(error, 1e-12), 0)
        certainty = np.sqrt(freedom * np.log1p(t**2 / freedom))  # Student's t, as standard deviations.
        return _Fit(float(certainty), float(weights[0]), float(weights[1]), float(np.sqrt(variance)), span)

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
