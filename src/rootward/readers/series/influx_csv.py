"""Reads InfluxDB's CSV: Flux's, with annotations or without, and InfluxQL's. Each table in it has its own header."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rootward.knowledge.metrics import MetricKnowledge
from rootward.readers.reading import Reading
from rootward.readers.series.layout import layout_of
from rootward.readers.series.series_file import SeriesFile
from rootward.readers.sources import Text
from rootward.readers.tables import MAX_ROW_LENGTH, Row, split_rows

_OF_EVENTS = {"syslog", "snmp_trap", "message", "severity"}
"""Logs are kept in InfluxDB too, and are for the reader of tables of events."""


def recognises(lines: list[str], knowledge: MetricKnowledge) -> bool:
    header, *rows = (row.cells for row in split_rows(lines, ","))
    if _OF_EVENTS.intersection([*header, *(rows[0] if rows else ())]):
        return False
    if header[0] == "name":
        return "tags" in header or any(knowledge.meaning(each) or knowledge.is_field(each) for each in header)
    return True


def read(text: Text, reading: Reading) -> int:
    from rootward.readers.series.table import read_rows  # It needs numpy.

    file = SeriesFile(text.name, reading)
    rows = _under_headers(split_rows(file.until_damaged(text.raw().lines(MAX_ROW_LENGTH)), ","))
    for header, found in groupby(rows, key=lambda each: each[0]):
        table = (row for _, row in found)
        if layout := layout_of(header, reading.options.columns, file.samples.knowledge, is_forced=True):
            read_rows(layout, table, file)
            continue
        for row in table:
            if "error" in header:
                cause = f"the server answered with an error: {row.cell(header.index('error'))}"
                file.note_gap(row.line, cause, "correct the query, and save the reply again")
            else:
                file.leave(row.line, ",".join(row.cells))
    return file.close()


def _under_headers(rows: Iterator[Row]) -> Iterator[tuple[Sequence[str], Row]]:
    header: Sequence[str] = ()
    for row in rows:
        cells = row.cells
        if "_time" in cells or (cells[0] == "name" and "time" in cells) or list(cells[-2:]) == ["error", "reference"]:
            header = cells
        elif not cells[0].startswith(("#", "```")):
            yield header, row
