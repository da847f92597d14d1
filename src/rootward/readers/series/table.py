"""Reads tables of series: a row for each sample, a column for each counter, or a column for each series."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice

from rootward.knowledge.metrics import folded
from rootward.model.times import wall_to_utc
from rootward.readers.alerts.columns import is_time
from rootward.readers.alerts.common import stamp_of
from rootward.readers.radio.numbers import decimal_mark, number_in
from rootward.readers.reading import Reading
from rootward.readers.series.influx_lines import tags_in
from rootward.readers.series.layout import Layout
from rootward.readers.series.samples import Labels, Written
from rootward.readers.series.series_file import SeriesFile
from rootward.readers.series.spellings import field_name, name_and_labels
from rootward.readers.tables import Row
from rootward.readers.timestamps import TimestampReader, date_order_of

_SAMPLE = 200
_NAMING = ("metric", "measurement", "tags")
_SPREADSHEET_DAYS = (30_000, 80_000)


def read(name: str, layout: Layout, rows: Iterable[Row], reading: Reading) -> int:
    file = SeriesFile(name, reading)
    read_rows(layout, rows, file)
    if not (count := file.close()):
        file.note_gap(1, "a table has no samples", "check the query, and its time range")
    return count


def read_rows(layout: Layout, rows: Iterable[Row], file: SeriesFile) -> None:
    rows = iter(rows)
    sample = list(islice(rows, _SAMPLE))
    reader = _Rows(layout, sample, file)
    for row in chain(sample, rows):
        reader.read(row)


class _Rows:
    def __init__(self, layout: Layout, sample: Sequence[Row], file: SeriesFile) -> None:
        self._layout, self._file, options = layout, file, file.reading.options
        order = date_order_of(map(self._written_time, sample), options)
        self._timestamps = TimestampReader(file.name, order, options, file.reading.warnings)
        self._time = lru_cache(maxsize=1 << 16)(self._time_of)
        self._roles = {role: layout.columns[role][0] for role in _NAMING if role in layout.columns}
        self._labels, self._values = dict(layout.labels), list(layout.columns.get("value", layout.metrics))
        self._settle_others(sample)
        self._mark = decimal_mark([row.cell(at) for row in sample] for at in self._values) or "."
        self._naming = [*self._labels, *self._roles.values()]
        self._last_naming = max(self._naming, default=0)
        self._known: dict[tuple[str, ...], dict[int, Written | None]] = {}

    def _settle_others(self, sample: Sequence[Row]) -> None:
        """The rows show whether a column that its heading left open is a label, or holds samples."""
        layout, knowledge = self._layout, self._file.samples.knowledge
        places = [tuple(map(row.cell, (*self._labels, *self._roles.values()))) for row in sample]
        are_apart = len(set(zip(places, map(self._written_time, sample), strict=True))) == len(sample)
        for at in layout.others:
            cells = [row.cell(at) for row in sample]
            filled = list(filter(None, cells))
            are_numbers = 2 * sum(not math.isnan(number_in(cell, ".")) for cell in filled) >= len(filled)
            changes = are_apart and len(set(zip(places, cells, strict=True))) > len(set(places))
            if not are_numbers and any(map(self._is_time, filled[:3])):
                continue
            if layout.is_long:
                self._labels |= {} if changes else {at: layout.headings[at]}
            elif changes or (are_numbers and folded(layout.headings[at]) not in knowledge.labels):
                self._values.append(at)
            else:
                self._labels[at] = layout.headings[at]

    def read(self, row: Row) -> None:
        cells, width = row.cells, len(self._layout.headings)
        time = self._time(self._written_time(row))
        if time is None and len(cells) == width:
            cause = f'a row has no date and time: "{self._written_time(row)[:60]}"'
            self._file.note_gap(
                row.line, cause, "write 2025-03-04 09:15:02, or name the column with --column time=HEADING"
            )
        if time is None or any(cells[width:]) or len(cells) <= self._last_naming:
            self._file.leave(row.line, row.written or " | ".join(cells))
            return
        by_column = self._known.setdefault(tuple([cells[at] for at in self._naming]), {})
        for at in self._values:
            if at >= len(cells) or not (cell := cells[at]):
                continue
            if at not in by_column:
                by_column[at] = self._series(row, at)
            if series := by_column[at]:
                self._file.add(series, time, self._value(cell), row.line)

    def _value(self, cell: str) -> str | float:
        return cell if cell.isdigit() or math.isnan(number := number_in(cell, self._mark)) else number

    def _series(self, row: Row, at: int) -> Written | None:
        metric, measurement, tags = (row.cell(self._roles.get(role)) for role in _NAMING)
        name, own = name_and_labels(metric if self._layout.is_long else self._layout.headings[at])
        labels: Labels = own | {label: row.cells[index] for index, label in self._labels.items() if row.cells[index]}
        labels |= tags_in(tags)
        if not (own.keys() - {"parameters", "ifindex"} or tags or measurement or "device" in self._layout.columns):
            labels.setdefault("instance", self._file.device_in_its_name)
        name = field_name(measurement, name, labels, self._file.samples.knowledge) if name else name
        return self._file.series(name, labels, row.line)

    def _written_time(self, row: Row) -> str:
        return " ".join(map(row.cell, self._layout.columns["time"]))

    def _is_time(self, cell: str) -> bool:
        return is_time(cell, self._timestamps)

    def _time_of(self, cell: str) -> float | None:
        stamp = stamp_of(cell, self._timestamps)
        if stamp and _SPREADSHEET_DAYS[0] < stamp.wall < _SPREADSHEET_DAYS[1]:
            stamp = stamp_of(cell, self._timestamps, counts_days=True)
        if stamp is None or not stamp.has_year:
            return None
        return (
            wall_to_utc(stamp.wall, self._file.reading.options.zone)
            if stamp.offset is None
            else stamp.wall - stamp.offset
        )
