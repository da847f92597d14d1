"""Reads JSON or YAML of no known format: each list of objects in it, and each shape of object, as a table."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain, islice

from rootward.readers.alerts.columns import by_headings, is_time, place_in
from rootward.readers.alerts.registry import ANY_TABLE
from rootward.readers.coverage import Line, as_line
from rootward.readers.formats import Document, TableFormat
from rootward.readers.json_tables import Cells, Splitter, is_partial
from rootward.readers.messages import is_log_line
from rootward.readers.reading import FileRead, Reading
from rootward.readers.tables import Row, Table
from rootward.readers.timestamps import quiet_timestamps
from rootward.util.errors import InputError
from rootward.util.redact import Redactor, redact

_MAX_FIELDS = 500
_ERROR_KEY = re.compile(r"(?:detail|error|error\.message|error\.data)$")
"""As NetBox, Prometheus and Zabbix refuse a request."""

Objects = list[tuple[int, Cells]]
"""Each with its line."""


class ObjectReader:
    """`read_table` takes a table, and whether one with times will do whatever its headings. It says if it was read."""

    def __init__(
        self, reading: Reading, formats: Sequence[TableFormat], read_table: Callable[[Table, bool], bool]
    ) -> None:
        self._reading, self._formats, self._read_table = reading, formats, read_table
        self._takes_any_table = any(known.kind == ANY_TABLE.kind for known in formats)
        self._timestamps = quiet_timestamps(reading.options)

    def read(self, name: str, documents: Iterable[Document]) -> None:
        tables = self._tables(name, documents)
        if not tables and not self._takes_any_table:
            raise InputError("this document lists nothing", name, 1, "check the query, and save its reply again")
        refused = [objects for objects in tables if not self._read_as_table(name, objects, is_alone=len(tables) == 1)]
        left = [self._as_line(*each) for each in chain.from_iterable(refused)]
        if len(refused) == len(tables):
            if left and not any(type(line) is Line and is_log_line(line.text, self._timestamps) for line in left):
                raise _not_understood(name, [cells for _, cells in refused[0]])
            self._reading.files.append(FileRead(name, "json"))
        self._reading.coverage.left += left

    def _tables(self, name: str, documents: Iterable[Document]) -> list[Objects]:
        tables: defaultdict[tuple[str, str | None], Objects] = defaultdict(list)
        splitter, time_among = Splitter(self._is_row, self._has_a_time, place_in), cache(self._time_among)
        for document in documents:
            sizes: Counter[str] = Counter()
            for path, cells in splitter.elements(document.value):
                # Within one array, an object's number stands for its line.
                tables[path, time_among(tuple(cells))].append((document.line + sizes[path], cells))
                sizes[path] += 1
            if any(sizes) and is_partial(document.value, sizes.total()):
                self._reading.gaps.append(f"{name} is only a part of what the server has")
                self._reading.warnings.add(
                    f"{name}: the server has more than it sent (raise the query's limit, or repeat it)"
                )
        return list(tables.values())

    def _read_as_table(self, name: str, objects: Objects, is_alone: bool) -> bool:
        keys = Counter(key for _, cells in objects for key in cells)
        commonest = {key for key, _ in keys.most_common(_MAX_FIELDS)}
        header = [key for key in keys if key in commonest]
        rows = (Row(line, [cells.get(key, "") for key in header]) for line, cells in objects)
        by_shape = self._takes_any_table and self._has_a_time(objects[0][1])
        try:
            return self._read_table(Table(name, header, rows), by_shape)
        except InputError:
            if is_alone:
                raise
            return False  # The other lists are still read.

    def _as_line(self, line: int, cells: Cells) -> Line:
        values = Redactor().value(cells)
        return Line(line, *values.values()) if len(values) == 1 else as_line(line, values)

    def _time_among(self, keys: tuple[str, ...]) -> str | None:
        """Objects whose times have different names cannot share a column for it."""
        return next((keys[at] for at in by_headings(keys, self._reading.options.columns).get("time", ())), None)

    def _is_row(self, cells: Cells) -> bool:
        values = list(cells.values())
        for known in self._formats:
            if (columns := known.columns(list(cells), self._reading.options.columns)) is not None:
                # A reply's own "time" may be how long the query took.
                times = columns.get("time", ()) if known.kind == ANY_TABLE.kind else ()
                return not times or any(is_time(values[at], self._timestamps) for at in times)
        return False

    def _has_a_time(self, cells: Cells) -> bool:
        return any(is_time(cell, self._timestamps) for cell in cells.values())


def _not_understood(name: str, objects: list[Cells]) -> InputError:
    if len(objects) == 1 and (said := [cell for key, cell in objects[0].items() if _ERROR_KEY.match(key)]):
        cause = f"this is a server's error, not its data: {redact(' '.join(said))[:200]}"
        return InputError(cause, name, 1, "correct the request or its token, and save the reply again")
    fields = ", ".join(islice(objects[0], 8))[:280]
    hint = "name its fields with --column, for example --column time=created --column message=title"
    return InputError(f"found no alerts or topology in this document, whose fields are {fields}", name, 1, hint)
