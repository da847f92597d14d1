"""The radio engine, from sessions to their verdicts."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from rootward.detect.change_points import Span
from rootward.detect.radio.features import SegmentFeatures, Signals
from rootward.detect.radio.planner import RadioModel, SegmentAnalysis, Verdict
from rootward.detect.radio.policy import RadioPolicy
from rootward.detect.radio.segments import cut, shortest
from rootward.model.session import Session

MIN_ROWS = 5
_GRAVITY: tuple[Verdict, ...] = ("fault", "inconclusive", "healthy")


class SessionAnalysis(NamedTuple):
    signals: Signals
    segments: list[SegmentAnalysis]
    """In order of time. None at all if the session is too short, or has no KPI."""

    @property
    def verdict(self) -> Verdict:
        verdicts = {segment.verdict for segment in self.telling}
        return next((verdict for verdict in _GRAVITY if verdict in verdicts), "inconclusive")

    @property
    def telling(self) -> list[SegmentAnalysis]:
        """An idle spell says nothing against a session whose other rows are healthy."""
        said = [
            each
            for each in self.segments
            if each.verdict != "inconclusive" or each.degraded or each.present_roots or each.unusual
        ]
        return said or self.segments


def examine(
    session: Session, radio_model: RadioModel, policy: RadioPolicy, progress: Callable[[str], None]
) -> SessionAnalysis:
    signals = Signals(session, radio_model.scales)
    all_features = [SegmentFeatures(signals, span) for span in spans_of(signals, radio_model)]
    if all_features:
        signals.compared = np.array([radio_model.scales.in_steps(features.levels) for features in all_features])
    segments = []
    for features in all_features:
        progress(f"examining session/{session.name}, row {features.span.start + 1:,} of {len(session):,}")
        segments.append(SegmentAnalysis(features, radio_model, policy).run())
    return SessionAnalysis(signals, segments)


def spans_of(signals: Signals, radio_model: RadioModel) -> list[Span]:
    """Also tells `signals` which of its rows are untroubled."""
    measured = int((~np.isnan(signals.table)).any(0).sum())
    if measured < (1 if signals.is_of_counters else MIN_ROWS):
        return []
    spans = cut(signals, radio_model.reader)
    least = shortest(signals)
    untroubled = np.zeros(len(signals.session), dtype=bool)
    for span, is_amiss in spans:
        untroubled[span.start : span.stop] = not is_amiss
    if least <= untroubled.sum() < len(untroubled):
        signals.set_untroubled(untroubled)
    tile = min((history.stored.rows for history in radio_model.histories if history.stored.detector), default=None)
    kept = [(span, is_amiss) for span, is_amiss in spans if is_amiss or span.rows >= least] or spans
    return [part for span, is_amiss in kept for part in ([span] if is_amiss else _tiles(span, tile))]


def _tiles(span: Span, rows: int | None) -> Iterator[Span]:
    """A learned detector knows sessions of a certain length, so a far longer span is shown to it in pieces."""
    count = span.rows // rows if rows and span.rows > 3 * rows else 1
    for number in range(count):
        yield Span(span.start + span.rows * number // count, span.start + span.rows * (number + 1) // count)


def main_features(signals: Signals, radio_model: RadioModel) -> SegmentFeatures | None:
    """What a label on the whole session is about: its longest troubled stretch if that is a good part of it."""
    if not spans_of(signals, radio_model):
        return None
    whole = Span(0, len(signals.session))
    troubled = [span for span, is_amiss in cut(signals, radio_model.reader) if is_amiss and 4 * span.rows >= whole.rows]
    return SegmentFeatures(signals, max(troubled, key=lambda span: span.rows, default=whole))
