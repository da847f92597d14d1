"""Reads alerts from any table: CSV, a workbook, or JSON objects."""

import re
from collections.abc import Sequence
from itertools import chain, islice

from rootward.model.evidence import Evidence
from rootward.readers.alerts.columns import complete
from rootward.readers.alerts.common import Alert, add_alert, severity_of, stamp_of
from rootward.readers.reading import Reading
from rootward.readers.stamps import Stamp, StampReader, date_order_of
from rootward.readers.syslog import MAX_LINE_LENGTH
from rootward.readers.tables import Columns, Row, Table, whole_number
from rootward.util.errors import InputError

_SAMPLE = 2000
_ENDED = {"resolved", "ok", "cleared", "clear", "closed", "recovered", "recovery", "normal", "up", "已恢复", "已清除"}
_CLOCK = re.compile(r"\d{1,2}[:.]\d\d(?:[:.]\d\d(?:[.,]\d+)?)?(?: ?[AaPp][Mm])?")
_SERIAL_DAY = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
_NOTHING = {"-", "--", "n/a", "null", "none", "nan"}


def read(table: Table, columns: Columns, reading: Reading) -> int:
    rows = iter(table.rows)
    sample = list(islice(rows, _SAMPLE))
    options = reading.options
    dates = (cell for row in sample for cell in row.cells if cell[:1].isdigit())
    stamps = StampReader(table.name, date_order_of(dates, options), options, reading.warnings)
    complete(columns, sample[:200], set(options.columns), stamps, reading.topology)
    if sample and not {"name", "message"} & columns.keys():
        raise InputError(
            "found no column that says what happened", table.name, 1, "name it with --column message=HEADING"
        )
    times = _Times(columns, sample, stamps)
    raised: set[object] = set()
    closed: list[tuple[object, Evidence]] = []
    count = 0
    for row in chain(sample, rows):
        count += 1
        text = " | ".join(filter(None, row.cells))
        alert = _alert(row, columns, times)
        if not alert.message or (alert.start is None and times.written(row)):
            if alert.message:
                error = InputError(
                    f'"{times.written(row)[:60]}" is not a time', table.name, row.line, "write 2025-03-04 09:15:02"
                )
                reading.warnings.add(error, "bad times")
            reading.evidence.append(Evidence(table.name, row.line, text[:MAX_LINE_LENGTH]))
            continue
        add_alert(alert, table.name, row.line, text, reading)
        key: object = (alert.device, alert.name or alert.message, alert.interface, alert.peer)
        if _cell(row, columns, "status").lower() not in _ENDED:
            raised.add(key)
        elif alert.end is None:
            closed.append((key, reading.evidence[-1]))
    # "Resolved" with no end is either the news that an earlier row is over, or a problem that is over.
    for key, record in closed:
        record.is_recovery = key in raised or count == 1
        record.end = None if record.is_recovery else record.time
    return count


class _Times:
    def __init__(self, columns: Columns, sample: Sequence[Row], stamps: StampReader) -> None:
        self._stamps = stamps
        candidates = columns.get("time", [])
        clocks = [index for index in candidates if sample and _CLOCK.fullmatch(sample[0].cell(index))]
        days = [index for index in candidates if index not in clocks]
        self._parts = days[:1] + clocks[:1] if days and clocks else candidates[:1]
        if self._parts:
            columns["time"] = self._parts
        self._end = columns.get("end", [None])[0]
        written = [self.written(row) for row in sample if self.written(row)]
        # Excel counts days from 1900, with the time as a fraction. Seconds from an arbitrary zero have none.
        self._counts_days = all(map(_SERIAL_DAY.fullmatch, written)) and not all(map(str.isdigit, written))

    def written(self, row: Row) -> str:
        parts = [row.cell(index) for index in self._parts]
        return (
            " ".join(part.removesuffix("T00:00:00.000") for part in parts).strip() if len(parts) > 1 else "".join(parts)
        )

    def of(self, row: Row) -> tuple[Stamp | None, Stamp | None]:
        start = stamp_of(self.written(row), self._stamps, self._counts_days)
        end = stamp_of(row.cell(self._end), self._stamps, self._counts_days) if row.cell(self._end) else None
        # Some tools write zero for an alert that has not ended.
        return start, end if start and end and (
            end.wall >= start.wall or end.offset != start.offset
        ) and end.wall else None


def _cell(row: Row, columns: Columns, field: str) -> str:
    for index in columns.get(field, ()):
        if (cell := row.cell(index)) and cell.lower() not in _NOTHING:
            return cell
    return ""


def _alert(row: Row, columns: Columns, times: _Times) -> Alert:
    start, end = times.of(row)
    name, count = _cell(row, columns, "name"), _cell(row, columns, "count")
    return Alert(
        start=start,
        name=name or None,
        message=_cell(row, columns, "message") or name,
        device=_cell(row, columns, "device") or None,
        interface=_cell(row, columns, "interface") or None,
        peer=_cell(row, columns, "peer") or None,
        severity=severity_of(_cell(row, columns, "severity")),
        end=end,
        repeats=(count and whole_number(count)) or 1,
    )
