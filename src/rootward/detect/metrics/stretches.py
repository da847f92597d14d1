"""Finds the stretch in which a curve is not as it was, and makes an anomaly of it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rootward.detect.change_points import Span, quantiles, strongest_run
from rootward.model.anomaly import Anomaly
from rootward.model.evidence import SeriesWindow
from rootward.model.resource import Resource
from rootward.model.series import Curve, Mask, Series, TimeSeries, Unit
from rootward.model.units import amount

FEWEST = 3
"""Polls. Fewer are a blip, or too short a past to compare with."""
_OPENING = 5
_SLOWEST_POLL = 900.0
"""Seconds. Samples that are further apart come from a stream that sends each change at once."""
_MAD_TO_DEVIATION = 1.4826


def curve_of(series: TimeSeries, measure: str, unit: Unit, resource: Resource) -> Curve:
    return known(Curve(measure, unit, series.times, series.values, [series], resource))


def known(curve: Curve) -> Curve:
    """Without the samples that are missing."""
    is_known = np.isfinite(curve.values)
    if not is_known.all():
        curve.times, curve.values = curve.times[is_known], curve.values[is_known]
    return curve


def held_at(series: TimeSeries, times: Series) -> Series:
    """The last sample up to each of these times, or else the first."""
    if series.times is times:
        return series.values
    return series.values[np.maximum(np.searchsorted(series.times, times, "right") - 1, 0)]


def median(values: Series) -> float:
    return float(quantiles(values, (0.5,))[0][0]) if len(values) else np.nan


def opening(values: Series) -> float:
    """The level that it starts at."""
    return median(values[: min(_OPENING, max(len(values) // 3, 1))])


def deviation(values: Series) -> float:
    """The standard deviation of its noise, which a few outliers do not move."""
    return _MAD_TO_DEVIATION * median(np.abs(values - median(values)))


def jitter(values: Series) -> float:
    """The same from one sample to the next, so that a drift or a step does not count."""
    return float(deviation(np.diff(values)) / np.sqrt(2))


def where(is_off: Mask, fewest: int = FEWEST) -> Span | None:
    """The longest stretch in which most samples are off."""
    span = strongest_run(np.where(is_off, 1.0, -1.0))
    return span if span and span.rows >= fewest else None


def has_past(span: Span) -> bool:
    return span.start >= FEWEST


def lasts(span: Span, samples: int) -> bool:
    """What comes and goes, as errors do, is not over until it has been gone for a while."""
    return samples - span.stop <= span.rows // 4


def share_in(part: Series, whole: Series, span: Span) -> float:
    return float(part[slice(*span)].sum() / max(whole[slice(*span)].sum(), 1e-9))


class Rise(NamedTuple):
    span: Span
    share: float
    before: float


def rise(part: Series, whole: Series) -> Rise | None:
    """The stretch in which `part` is the largest share of `whole`, if there is a past to it. Neither has gaps."""
    overall = share_in(part, whole, Span(0, len(part)))
    # Where traffic grows with the fault, the overall share is nearly that of the fault, so half of it is tried too.
    rough = {span for cut in (overall, overall / 2) if (span := strongest_run(part - cut * whole)) and span.start}
    found = []
    for span in sorted(rough):
        # Halfway between the two levels, the cut does not depend on how long each lasts.
        halfway = (share_in(part, whole, span) + share_in(part, whole, Span(0, span.start))) / 2
        if (exact := strongest_run(part - halfway * whole)) and has_past(exact):
            found.append(Rise(exact, share_in(part, whole, exact), share_in(part, whole, Span(0, exact.start))))

    def explained(each: Rise) -> float:
        before, within = whole[: each.span.start].sum(), whole[slice(*each.span)].sum()
        return float((each.share - each.before) ** 2 * before * within / max(before + within, 1e-9))

    return max(found, key=explained, default=None)


def window(curve: Curve, span: Span, level: float | None = None, limit: float | None = None) -> SeriesWindow:
    times, values, first = curve.times, curve.values, curve.sources[0]
    is_over = span.stop < len(times) if curve.unit == "state" else not lasts(span, len(times))
    usual = None
    if span.start:
        (low, high), count = quantiles(values[: span.start], (0.05, 0.95))
        usual = (float(low), float(high)) if count else None
    return SeriesWindow(
        first.file,
        first.line,
        ", ".join(dict.fromkeys(each.name for each in curve.sources)),
        float(times[span.start]),
        curve.resource.device or None,
        curve=curve,
        end=float(times[span.stop]) if is_over else None,
        count=span.rows,
        level=median(values[slice(*span)]) if level is None else level,
        usual=usual,
        limit=limit,
    )


def anomaly(
    kind: str, reason: str | None, cited: Sequence[SeriesWindow], is_fault: bool = True, **params: str
) -> Anomaly:
    """The first window gives the place, the times and the figures of its sentence."""
    first = cited[0]
    curve, onset = first.curve, first.time or 0
    figures = {"level": first.level, "limit": first.limit, "usual": first.usual and sum(first.usual) / 2}
    params = {name: amount(value, curve.unit) for name, value in figures.items() if value is not None} | params
    before = int(np.searchsorted(curve.times, onset)) - 1
    resource = curve.resource
    return Anomaly(
        kind,
        resource,
        [onset],
        first.end,
        list(cited),
        "symptom" if is_fault else "condition",
        peers=frozenset(filter(None, [resource.peer])),
        polled=True,
        poll_seconds=min(onset - float(curve.times[before]), _SLOWEST_POLL) if before >= 0 else 0,
        reason=reason,
        params=params,
    )
