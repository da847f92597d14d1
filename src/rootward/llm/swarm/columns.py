"""Checks a claim that a column which no pack knows is a certain KPI, by judging the sessions again with it."""

from collections.abc import Sequence

import numpy as np

from rootward.detect.radio.analysis import SegmentAnalysis
from rootward.detect.radio.anomalies import JudgedSession
from rootward.detect.radio.derived import SOURCES
from rootward.llm.question import Refusal, Unproven

_CLEARLY_WORSE = 3
"""In the steps by which a KPI matters."""


def check_column(kpi: str, before: Sequence[JudgedSession], after: Sequence[JudgedSession]) -> None:
    """It must name the cause of harm that the other KPIs had shown, and change nothing else."""
    earlier = {each.examined.signals.session.name: each.examined.segments for each in before}
    explains = False
    for session in after:
        old = earlier.get(session.examined.signals.session.name, [])
        for segment in session.examined.segments:
            beside = max(old, key=lambda each: _overlap(each, segment), default=None)
            if beside and (beside.verdict, _root_of(beside)) == (segment.verdict, _root_of(segment)):
                continue
            is_open = beside and beside.verdict == "inconclusive" and (beside.degraded or beside.has_lost_service)
            if segment.verdict == "fault" and is_open:
                _check_root(kpi, segment)
                explains = True
            elif not beside or "fault" in (beside.verdict, segment.verdict):
                raise Refusal(f"as {kpi}, it changes a stretch that the other KPIs had settled")
    if not explains:
        raise Refusal(f"as {kpi}, it explains no open stretch")


def _check_root(kpi: str, segment: SegmentAnalysis) -> None:
    root = _root_of(segment) or ""
    if not any(kpi in (each, *SOURCES.get(each, ())) for each in segment.kpis_showing(root)):
        raise Refusal(f"as {kpi}, it does not show the root of the stretch")
    features, signals = segment.features, segment.features.signals
    scales = signals.scales
    worse = ((scales.in_steps(features.levels) - scales.in_steps(signals.elsewhere)) * scales.worse)[scales.at[kpi]]
    if np.isnan(worse):
        raise Unproven("The session has no healthy part to set it against")
    if worse < _CLEARLY_WORSE:
        raise Refusal(f"as {kpi}, it is about as bad where the session is healthy")


def _root_of(segment: SegmentAnalysis) -> str | None:
    return segment.best.chain[0] if segment.best and segment.verdict == "fault" else None


def _overlap(one: SegmentAnalysis, other: SegmentAnalysis) -> int:
    a, b = one.features.span, other.features.span
    return min(a.stop, b.stop) - max(a.start, b.start)
