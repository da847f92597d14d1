"""Stands between a file and its reader: takes the secrets out of all that the reader gets, and checks what it took."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain

from rootward.model.evidence import LogEvent
from rootward.readers.alerts import registry as alerts
from rootward.readers.coverage import Coverage, Line, Rewritten
from rootward.readers.formats import Document, DocumentFormat, Format, TableFormat, TextFormat
from rootward.readers.messages import is_log_line
from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.readers.syslog import MAX_LINE_LENGTH
from rootward.readers.syslog_body import CODE
from rootward.readers.syslog_line import CLOCK
from rootward.readers.tables import MAX_ROW_LENGTH, Columns, Row, Table
from rootward.readers.timestamps import quiet_timestamps
from rootward.readers.transcripts import registry as transcripts
from rootward.util.redact import Redactor, is_secret_name, may_hold_secret, redact

_CLAIMING = (*alerts.FORMATS, alerts.ANY_TABLE, *transcripts.FORMATS)
"""The others read topologies and radio KPIs, which hold no events. Any event in such a file is taken out first."""
LOOSE_KINDS = ("links", "devices", "dependencies")
"""The header of a table of alerts, such as `device, peer, time, message`, would pass for one of theirs too."""


class Intake:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._timestamps = quiet_timestamps(reading.options)

    @contextmanager
    def of(self, file: str) -> Iterator[None]:
        """Afterwards what is unclaimed is evidence that was not read, and lines of a log await the log reader."""
        reading = self._reading
        coverage = reading.coverage = Coverage()
        first = len(reading.evidence)
        yield
        unread = []
        for line in coverage.close():
            if not isinstance(line, Rewritten) and is_log_line(line.text, self._timestamps):
                coverage.pass_to_log(line)
            else:
                unread.append(LogEvent(file, line.number, line.text[:MAX_LINE_LENGTH]))
        if unread:
            reading.evidence[first:] = sorted([*reading.evidence[first:], *unread], key=lambda record: record.line)
        if coverage.logged:
            reading.logs.append(Text.of_lines(file, coverage.logged))

    def leave(self, line: Line) -> None:
        self._reading.coverage.left.append(Rewritten(line.number, redact(line.text)))

    def text(self, text: Text, known: TextFormat) -> Text:
        if known in _CLAIMING:
            return replace(text, clean=self._redactor_for(known).text)
        if known.is_xml:
            return text.raw()
        return replace(text, clean=partial(self._without_logs, known, [0]))

    def read_document(self, document: Document, known: DocumentFormat) -> int:
        """A file's later documents need not be of the format of its first."""
        if document.may_hold_secret:
            document = document._replace(value=self._redactor_for(known).value(document.value))
        is_of_the_format = known.recognises(document.value)
        count = known.read(document, self._reading) if is_of_the_format else 0
        if known in _CLAIMING or not is_of_the_format:
            self._reading.coverage.check_document(document.line, document.value)
        return count

    def table(self, table: Table, known: TableFormat, columns: Columns) -> Table:
        # A row of data may have been sorted to above the header. All else there is a title.
        above = [row for row in table.above if not self._passed_to_log(row)]
        data = [row for row in above if len(row.cells) >= len(table.header) and _has_a_time(row)]
        rows = self._rows(table, chain(data if known in _CLAIMING else (), table.rows), known, columns)
        return Table(table.name, list(map(redact, table.header)), rows)

    def _rows(self, table: Table, rows: Iterable[Row], known: TableFormat, columns: Columns) -> Iterator[Row]:
        redactor, coverage = Redactor(), self._reading.coverage
        has_secret_column = any(map(is_secret_name, table.header))
        is_claiming = known in _CLAIMING
        # What --topology names is known to be one, and is read before any pack.
        may_be_mistaken = known.kind in LOOSE_KINDS and bool(self._reading.knowledge.packs)
        used = set(chain.from_iterable(columns.values()))
        for row in rows:
            if row.is_cut:
                self._reading.note_cut(table.name, row.line, MAX_ROW_LENGTH)
            if row.written and self._passed_to_log(row):
                continue
            text = " | ".join(filter(None, row.cells))
            if has_secret_column or may_hold_secret(text):
                row = row._replace(cells=redactor.row(table.header, row.cells))
                text = " | ".join(filter(None, row.cells))
            if is_claiming:
                coverage.expect(row, Rewritten(row.line, text))
            elif may_be_mistaken and self._is_no_topology(row, used):
                coverage.left.append(Rewritten(row.line, text))
            yield row

    def _passed_to_log(self, row: Row) -> bool:
        """A row of a table of alerts may hold a log's message too, but it has its time in a cell of its own."""
        written = row.written or " ".join(row.cells)
        if is_logged := is_log_line(written, self._timestamps) and not any(map(self._timestamps.text, row.cells)):
            self._reading.coverage.pass_to_log(Line(row.line, written))
        return is_logged

    def _is_no_topology(self, row: Row, used: set[int]) -> bool:
        """A line of other text, or a row of a table of alerts whose headings made it pass for one of links."""
        is_other_text = len(row.cells) == 1 or " " in row.cells[0] or " " in row.cells[-1]
        if (row.written and is_other_text) or (0 in used and " " in row.cells[0] and CLOCK.search(row.cells[0])):
            return True
        cells = [cell for at, cell in enumerate(row.cells) if cell and (at not in used or "%" in cell)]
        meaning = self._reading.matcher.alert_meaning
        return any(CODE.search(cell) or meaning(None if " " in cell else cell, cell).raises for cell in cells)

    def _without_logs(self, known: TextFormat, lines_before: list[int], block: str) -> str:
        lines = redact(block).split("\n")
        for at, line in enumerate(lines):
            if is_log_line(line, self._timestamps) and not (known.owns and known.owns(line)):
                self._reading.coverage.pass_to_log(Line(lines_before[0] + at + 1, line))
                lines[at] = ""
        lines_before[0] += len(lines) - 1
        return "\n".join(lines)

    def _redactor_for(self, known: Format) -> Redactor:
        return self._reading.redactor if known in transcripts.FORMATS else Redactor()


def _has_a_time(row: Row) -> bool:
    return any(map(CLOCK.search, row.cells))
