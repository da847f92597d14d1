"""Turns a span's KPIs into a report's evidence, with its time and place."""

from collections import Counter
from datetime import datetime

from rootward.detect.radio import plots, wording
from rootward.detect.radio.features import Span
from rootward.detect.radio.planner import SegmentAnalysis
from rootward.model.diagnosis import KpiEvidence, ReportedEvidence
from rootward.model.session import Session
from rootward.model.times import as_datetime


class Citations:
    def __init__(self, into: list[ReportedEvidence], segment: SegmentAnalysis) -> None:
        self._into, self._segment = into, segment
        self.kpis: dict[str, KpiEvidence] = {}

    def cite(self, kpi: str, is_explained: bool) -> str:
        if kpi in self.kpis:
            return self.kpis[kpi].evidence
        segment, session, span = self._segment, self._segment.features.signals.session, self._segment.features.span
        found, scales = segment.features.descriptors[kpi], segment.features.signals.scales
        usual = float(segment.history.usual_levels[scales.at[kpi]]) if segment.history else None
        usual = plots.rounded(usual)
        name = f"e{len(self._into) + 1}"
        self._into.append(
            ReportedEvidence(
                id=name,
                time=time_of(session, span.start),
                end=time_of(session, span.stop - 1),
                device=None,
                interface=None,
                peer=None,
                signature=kpi,
                count=found.values,
                source=session.source(span.start),
                text=wording.described(found, session, usual),
                status="explained" if is_explained else "unrelated",
                recovery=False,
            )
        )
        self.kpis[kpi] = KpiEvidence(
            kpi=kpi,
            evidence=name,
            layer=found.kpi.layer,
            level=round(found.level, 4),
            low=round(found.low, 4),
            high=round(found.high, 4),
            trend="flat" if abs(found.trend) < wording.TREND else "rising" if found.trend > 0 else "falling",
            fluctuates=found.fluctuation >= wording.FLUCTUATION,
            change=found.change,
            elsewhere=plots.rounded(found.elsewhere),
            usual=usual,
        )
        return name


def time_of(session: Session, row: int) -> datetime | None:
    has_time = session.is_dated and session.times is not None and row < len(session)
    return as_datetime(float(session.times[row])) if has_time and session.times is not None else None


def cell_of(session: Session, span: Span) -> str | None:
    cells = Counter(() if session.cells is None else filter(None, session.cells[span.start : span.stop].tolist()))
    return cells.most_common(1)[0][0] if cells else None
