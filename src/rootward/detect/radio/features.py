"""Turns series into typed evidence: each KPI's level, spread, trend, fluctuation and change point."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rootward.detect.change_points import Span, change_points, mean_of, quantiles
from rootward.detect.radio.derived import with_derived
from rootward.knowledge.radio import RadioKnowledge
from rootward.knowledge.radio_schema import Kpi
from rootward.model.series import Mask, Series
from rootward.model.session import Session
from rootward.readers.radio.devices import COUNTER_SECONDS

_MIN_VALUES = 3
_ALIKE = 1
"""In steps."""
_FAR = 4
"""A factor."""


@dataclass(frozen=True)
class Descriptor:
    """One KPI over one span."""

    kpi: Kpi
    values: int
    level: float
    low: float
    high: float
    """The first and the ninth decile."""
    trend: float
    """From the first half to the second, in the KPI's steps."""
    fluctuation: float
    """From one row to the next, in steps."""
    change: int | None
    """The row at which it moved to another level, if it did."""
    elsewhere: float | None
    """Its level in the session's untroubled rows."""


class Scales:
    """The KPIs in a fixed order, and what puts them on one scale: steps that matter."""

    def __init__(self, knowledge: RadioKnowledge) -> None:
        self.kpis = list(knowledge.kpis.values())
        self.at = {kpi.id: index for index, kpi in enumerate(self.kpis)}
        self.worse = np.array([{"up": 1.0, "down": -1.0, None: 0.0}[kpi.worse] for kpi in self.kpis])
        self.is_mean = np.array([kpi.level == "mean" for kpi in self.kpis], dtype=bool)
        self._is_log = np.array([kpi.log for kpi in self.kpis], dtype=bool)
        self._step = np.array([np.log(kpi.step) if kpi.log else kpi.step for kpi in self.kpis])
        self.is_experience = np.array([kpi.layer in ("RLC", "PDCP") for kpi in self.kpis], dtype=bool)
        self.far = np.where(self.is_experience & self._is_log, np.log(_FAR) / self._step, np.inf)
        """The steps that make a rate or a delay several times as good."""

    def in_steps(self, values: Series, of: "slice | list[int]" = slice(None)) -> Series:
        """`values` has the KPIs along its first axis."""
        # The 0.1 keeps a zero finite, and a near-zero from looking like a vast change.
        turned = values.T
        return np.asarray(np.where(self._is_log[of], np.log(np.abs(turned) + 0.1), turned) / self._step[of]).T

    def from_steps(self, steps: Series) -> Series:
        plain = steps * self._step
        return np.asarray(np.where(self._is_log, np.exp(np.minimum(plain, 50)) - 0.1, plain))


class Signals:
    """A session's KPIs, with the derived ones, as one table."""

    def __init__(self, session: Session, scales: Scales) -> None:
        self.session, self.scales = session, scales
        self.series = {name: values for name, values in with_derived(session).items() if name in scales.at}
        self.present = [scales.at[name] for name in self.series]
        self.table = np.array(list(self.series.values())).reshape(len(self.series), len(session))
        self.elsewhere = np.full(len(scales.kpis), np.nan)
        self.compared = np.zeros((0, len(scales.kpis)))
        """The levels of each of its spans, in steps."""
        # A counter over minutes is already an average of many measurements.
        self.is_of_counters = (session.period or 0) >= COUNTER_SECONDS
        self.fewest = 1 if self.is_of_counters else _MIN_VALUES

    def set_untroubled(self, rows: Mask) -> None:
        table = self.table[:, rows]
        for way in ("dl", "ul"):
            # The rate of a device that wanted little is nothing to compare with.
            if (demand := self.series.get(f"{way}_demand")) is not None and f"{way}_throughput" in self.series:
                table[list(self.series).index(f"{way}_throughput"), ~(demand[rows] > 0.5)] = np.nan
        self.elsewhere = self.levels_of(table, self.fewest)

    def levels_of(self, table: Series, fewest: int) -> Series:
        """The level of every KPI along the last axis, NaN where there are too few values."""
        levels = np.full((len(self.scales.kpis), *table.shape[1:-1]), np.nan)
        if table.size:
            (median,), count = quantiles(table, (0.5,))
            is_mean = self.scales.is_mean[self.present].reshape(-1, *[1] * (table.ndim - 2))
            mean = np.nansum(table, -1) / np.maximum(count, 1)
            levels[self.present] = np.where(count >= fewest, np.where(is_mean, mean, median), np.nan)
        return levels


class SegmentFeatures:
    """What the KPIs show over one span."""

    def __init__(self, signals: Signals, span: Span) -> None:
        self.signals, self.span = signals, span
        self._table = signals.table[:, span.start : span.stop]
        self.levels = signals.levels_of(self._table, signals.fewest)

    def level(self, kpi: str) -> float | None:
        value = float(self.levels[self.signals.scales.at[kpi]])
        return None if value != value else value

    def control(self) -> set[str]:
        """The KPIs of experience that were far better in another span, in which the radio was no better."""
        scales = self.signals.scales
        worse_here = (scales.in_steps(self.levels) - self.signals.compared) * scales.worse
        # One with less traffic, or none, proves nothing: a poor link shows only under load.
        differs = np.where(scales.is_experience, worse_here < -_ALIKE, worse_here > _ALIKE)
        alike = worse_here[~(differs | (np.isnan(worse_here) & ~np.isnan(self.levels))).any(1)]
        return {scales.kpis[at].id for at in np.flatnonzero((alike >= scales.far).any(0))}

    @cached_property
    def _steps(self) -> Series:
        return self.signals.scales.in_steps(self._table, self.signals.present)

    @cached_property
    def spreads(self) -> Series:
        """The standard deviation of every KPI, in steps."""
        spreads = np.full(len(self.levels), np.nan)
        spreads[self.signals.present] = np.sqrt(mean_of((self._steps - mean_of(self._steps)[:, None]) ** 2))
        return np.where(np.isnan(self.levels), np.nan, spreads)

    @cached_property
    def descriptors(self) -> dict[str, Descriptor]:
        steps, half = self._steps, self.span.rows // 2
        (low, high), count = quantiles(self._table, (0.1, 0.9))
        trend = np.nan_to_num(mean_of(steps[:, half:]) - mean_of(steps[:, :half]))
        fluctuation = np.nan_to_num(mean_of(np.abs(np.diff(steps))))
        changes = change_points(steps, 0.1)
        found = {}
        for row, index in enumerate(self.signals.present):
            kpi, elsewhere = self.signals.scales.kpis[index], float(self.signals.elsewhere[index])
            if (level := self.level(kpi.id)) is not None:
                found[kpi.id] = Descriptor(
                    kpi,
                    int(count[row]),
                    level,
                    float(low[row]),
                    float(high[row]),
                    float(trend[row]),
                    float(fluctuation[row]),
                    self.span.start + int(changes[row]) if changes[row] else None,
                    None if elsewhere != elsewhere else elsewhere,
                )
        return found
