"""One device's port counters, as how much each grew from one poll to the next."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from rootward.model.series import Form, Quantity, Series, TimeSeries
from rootward.network.ports import PortKey, port_key

TRAFFIC: tuple[Quantity, ...] = ("in_octets", "out_octets", "in_packets", "out_packets")
_COUNTED = frozenset((*TRAFFIC, "in_errors", "out_errors", "crc_errors", "in_discards", "out_discards"))
_WRAP = 2.0**32
_LIKE_THE_OTHER_POLLS = 4
"""A fall is a wrap if the growth that this gives is at most so many times the most of any other poll."""
_BUSY_PORTS = 3


def growth_of(values: Series, times: Series, form: Form) -> Series:
    """For each row and each poll but the first. NaN where a counter was cleared, or before and after its samples."""
    if form in ("increase", "rate", "level"):
        # A rate that a query took across a reset is below 0.
        return np.where(values[:, 1:] < 0, np.nan, values[:, 1:]) * (1 if form == "increase" else np.diff(times))
    growth = np.diff(values)
    for row in np.flatnonzero(~(growth >= 0).all(1)):
        is_known = ~np.isnan(values[row])
        own, at = values[row, is_known], times[is_known]
        growth[row] = regridded(_unwrapped(own, np.diff(at)), at, times)
    return growth


def growth_at(series: TimeSeries, clock: Series) -> Series:
    """Of one series, from each of these times to the next."""
    return regridded(growth_of(series.values[None], series.times, series.form)[0], series.times, clock)


def _unwrapped(values: Series, seconds: Series) -> Series:
    growth = np.diff(values)
    fell = growth < 0
    if fell.any():
        fastest = (growth / seconds).max(initial=0)
        may_wrap = values.min() >= 0 and values.max() < _WRAP
        is_wrap = may_wrap & ((growth + _WRAP) / seconds <= _LIKE_THE_OTHER_POLLS * fastest)
        growth = np.where(fell, np.where(is_wrap, growth + _WRAP, np.nan), growth)
    return growth


def regridded(growth: Series, times: Series, clock: Series) -> Series:
    """The growth between other polls, if it was even within each of its own."""
    if times is clock:
        return growth
    if len(times) < 2:
        return np.full(len(clock) - 1, np.nan)
    is_missing = np.isnan(growth)
    total = np.concatenate(([0], np.cumsum(np.where(is_missing, 0, growth))))
    found: Series = np.diff(np.interp(clock, times, total, np.nan, np.nan))
    if is_missing.any():
        found[np.diff(np.interp(clock, times, np.concatenate(([0], np.cumsum(is_missing))))) > 0] = np.nan
    return found


class Table(NamedTuple):
    """One quantity, with a row for each port that counts it. Queues and kinds of packet are added up."""

    rows: dict[PortKey, int]
    ports: list[str]
    growth: Series
    sources: list[list[TimeSeries]]


class Counted(NamedTuple):
    growth: Series
    sources: list[TimeSeries]


class Counters:
    def __init__(self, device: str, times: Series, tables: dict[Quantity, Table]) -> None:
        self.device, self.times, self.tables = device, times, tables
        self.last_poll = float(times[-1])
        self._drop_stale_polls()
        self.seconds = np.diff(self.times)
        self.period = float(np.median(self.seconds))

    @classmethod
    def of(cls, device: str, series: Sequence[TimeSeries], spelt: Callable[[str, str], str]) -> "Counters | None":
        counted = [each for each in series if each.port and each.quantity in _COUNTED and len(each.times) > 1]
        if not counted:
            return None
        polled_together = Counter(id(each.times) for each in counted)
        clock = max(counted, key=lambda each: polled_together[id(each.times)] * len(each.times)).times
        by_quantity: defaultdict[Quantity, list[TimeSeries]] = defaultdict(list)
        for each in counted:
            by_quantity[each.quantity].append(each)
        names = {port: spelt(device, port) for port in {each.port or "" for each in counted}}
        return cls(device, clock, {name: _table(own, clock, names) for name, own in by_quantity.items()})

    def get(self, quantity: Quantity, port: str) -> Counted | None:
        table = self.tables.get(quantity)
        row = table.rows.get(port_key(port)) if table else None
        return None if table is None or row is None else Counted(table.growth[row], table.sources[row])

    def _drop_stale_polls(self) -> None:
        """A device refreshes its counters at its own pace, and a query repeats the last sample where there is none."""
        traffic = [table.growth for name, table in self.tables.items() if name in TRAFFIC]
        if not traffic:
            return
        is_fresh = np.logical_or.reduce([(growth > 0).any(0) | np.isnan(growth).all(0) for growth in traffic])
        if is_fresh.all() or is_fresh.sum() < 2:
            return
        ends = np.flatnonzero(is_fresh) + 1
        busy = max(int((growth[:, is_fresh] > 0).all(1).sum()) for growth in traffic)
        if busy < _BUSY_PORTS:  # So few ports may really have fallen silent.
            ends = np.concatenate((ends, np.arange(ends[-1], len(is_fresh)) + 1))
        starts = np.concatenate(([0], ends[:-1]))
        self.times = self.times[np.concatenate(([0], ends))]
        for name, table in self.tables.items():
            self.tables[name] = table._replace(growth=np.add.reduceat(table.growth[:, : ends[-1]], starts, axis=1))


def _table(series: list[TimeSeries], clock: Series, names: dict[str, str]) -> Table:
    alike: defaultdict[tuple[int, Form], list[TimeSeries]] = defaultdict(list)
    for each in series:
        alike[id(each.times), each.form].append(each)
    blocks = []
    for own in alike.values():
        times = own[0].times
        growth = growth_of(np.array([each.values for each in own]), times, own[0].form)
        blocks.append(growth if times is clock else np.array([regridded(row, times, clock) for row in growth]))
    growth = blocks[0] if len(blocks) == 1 else np.vstack(blocks)
    by_port: defaultdict[str, dict[int, TimeSeries]] = defaultdict(dict)
    for row, each in enumerate(each for own in alike.values() for each in own):
        by_port[names[each.port or ""]][row] = each
    if len(by_port) < len(series):
        # A port's own counter may hold those of its queues, or leave them out as Linux does.
        wholes, parts = (
            np.array(
                [
                    growth[[row for row, each in own.items() if bool(each.part) == is_a_part]].sum(0)
                    for own in by_port.values()
                ]
            )
            for is_a_part in (False, True)
        )
        growth = np.maximum(wholes, parts)
    rows = {port_key(port): row for row, port in enumerate(by_port)}
    return Table(rows, list(by_port), growth, [list(own.values()) for own in by_port.values()])
