"""Whether less comes out than goes in, by two counts that are never read at the same moment.

The error from that does not add up from poll to poll, and loss does. So the test is of the running difference.
"""

from collections.abc import Sequence

import numpy as np

from rootward.detect.change_points import Span
from rootward.detect.metrics.stretches import FEWEST, deviation, rise, share_in
from rootward.model.resource import Resource
from rootward.model.series import Curve, Series, TimeSeries

_FEWEST_LOST = 10
"""Packets."""
_MOST_APART = 0.15
"""Counts that differ by more than this share as a rule are not of the same traffic."""
_OUTLIER = 3
"""Standard deviations."""


class Loss:
    def __init__(self, times: Series, entered: Series, left: Series, packet: float) -> None:
        """`packet` is how much one packet counts."""
        is_known = ~np.isnan(entered + left)
        self._times, self._seconds = times[1:][is_known], np.diff(times)[is_known]
        self._entered, self._gap = entered[is_known], (entered - left)[is_known]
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
        fits = [(*self._fit(missing, span), span) for span in {found.span, Span(found.span.start, polls)}]
        certainty, share, usual, span = max(fits)
        # Where the two differ as a rule, the difference moves with the size of the packets.
        is_enough = share + min(usual, 0) >= least + abs(usual)
        if certainty < z or not is_enough or share * entered[slice(*span)].sum() < _FEWEST_LOST * self._packet:
            return None
        middle = (span.start + span.stop) // 2
        halves = (share_in(gap, entered, half) - usual for half in (Span(span.start, middle), Span(middle, span.stop)))
        return (span, min(share, 1)) if min(halves) >= share / 5 else None

    def _fit(self, missing: Series, span: Span) -> tuple[float, float, float]:
        """By least squares: how many standard errors the loss in the span is, its share, and the usual difference."""
        total = np.concatenate(([0], np.cumsum(self._entered)))
        rates = self._entered / self._seconds
        # If one count is always read a little later, the difference follows the rate.
        rate = (np.concatenate((rates[:1], rates)) + np.concatenate((rates, rates[-1:]))) / 2
        within = np.clip(total, total[span.start], total[span.stop]) - total[span.start]
        terms = np.column_stack((within, total, rate, np.ones(len(total))))
        scales = np.maximum(np.abs(terms).max(0), 1e-9)
        inverse = np.linalg.pinv(terms / scales) / scales[:, None]
        weights = inverse @ missing
        noise = missing - terms @ weights
        variance = noise @ noise / (len(noise) - len(weights)) + self._packet**2 / 4
        # Noise that lingers from poll to poll averages out less.
        lingering = np.clip(noise[1:] @ noise[:-1] / max(noise @ noise, 1e-9), 0, 0.9)
        error = np.sqrt(variance * (1 + lingering) / (1 - lingering) * (inverse[0] @ inverse[0]))
        return float(weights[0] / max(error, 1e-12)), float(weights[0]), float(weights[1])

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
