"""Where a series changes. Radio KPIs and counters are both judged with these."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rootward.model.series import Indexes, Mask, Series

_FEWEST = 3
_CHANGE_EXPLAINS = 0.6
"""The share of a series' variance that one step must account for."""


class Span(NamedTuple):
    start: int
    stop: int

    @property
    def rows(self) -> int:
        return self.stop - self.start


def quantiles(table: Series, shares: tuple[float, ...]) -> tuple[list[Series], Series]:
    """Along the last axis, without the missing values; and how many there are. numpy's own is 20 times slower."""
    ordered = np.sort(table, -1)
    count = (~np.isnan(table)).sum(-1)
    found = []
    for share in shares:
        place = np.maximum(count - 1, 0)[..., None] * share
        ends = (np.take_along_axis(ordered, way(place).astype(int), -1)[..., 0] for way in (np.floor, np.ceil))
        found.append((next(ends) + next(ends)) / 2)
    return found, count


def mean_of(table: Series) -> Series:
    count = (~np.isnan(table)).sum(-1)
    mean: Series = np.nansum(table, -1) / np.where(count, count, np.nan)
    return mean


def change_points(steps: Series, shortest: float = 0) -> Series:
    """For each row, the cut that best parts it into two levels at least two steps apart, or 0.

    Neither level may be shorter than the share `shortest` of the row.
    """
    if steps.shape[1] < 2 * _FEWEST:
        return np.zeros(len(steps))
    centred = np.nan_to_num(steps - mean_of(steps)[:, None])
    before = np.cumsum(~np.isnan(steps), 1)
    total = before[:, -1:]
    after = total - before
    is_possible = np.minimum(before, after) >= np.maximum(_FEWEST, np.floor(total * shortest))
    jump = np.cumsum(centred, 1) * total / np.maximum(before * after, 1) * is_possible
    explained = jump**2 * before * after / np.maximum(total, 1)
    cut, rows = explained.argmax(1), np.arange(len(steps))
    is_change = (explained[rows, cut] > _CHANGE_EXPLAINS * (centred**2).sum(1)) & (np.abs(jump[rows, cut]) >= 2)
    return np.where(is_change, cut + 1.0, 0.0)


def runs(values: "Indexes | Mask") -> list[Span]:
    return [Span(*ends) for ends in pairwise([0, *(np.flatnonzero(np.diff(values)) + 1).tolist(), len(values)])]


def strongest_run(excess: Series) -> Span | None:
    """The stretch with the largest sum, if any is above 0 (Page's CUSUM). A missing value counts as 0."""
    total = np.concatenate(([0], np.cumsum(np.where(np.isnan(excess), 0, excess))))
    stop = int((total - np.minimum.accumulate(total)).argmax())
    return Span(stop - int(total[stop::-1].argmin()), stop) if stop else None
