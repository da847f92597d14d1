"""Tells a table's header from a row of data that happens to hold words such as "system" or "source"."""

import re
from collections.abc import Callable, Mapping, Sequence

from rootward.model.names import as_address
from rootward.readers.tables import Columns

FindColumns = Callable[[Sequence[str], Mapping[str, str]], Columns | None]

_LOG_HEADER = re.compile(r"<\d{1,3}>|.{0,80}?(?:\d:\d\d:\d\d|\w\[\d+\]:|%[\w-]+-\d-\w+ ?:)|[\w./-]+: \S")
_VALUE = re.compile(
    r"[-+]?\d[\d.,:/ -]*|0x[0-9a-f]+|.{0,30}\d:\d\d:\d\d.{0,20}|[\w.-]+=\S.*"
    r"|(?:[0-9a-f]{2}[:-]){5}[0-9a-f]{2}|(?:[0-9a-f]{4}\.){2}[0-9a-f]{4}",
    re.IGNORECASE,
)
_HEADINGS_FOR_A_VALUE = 3
"""A wide header may have a column that is named after a year or a day."""


def only_headers(find_columns: FindColumns) -> FindColumns:
    """The same search, which finds nothing in a log line or in any other row of values."""

    def columns_of(row: Sequence[str], given: Mapping[str, str]) -> Columns | None:
        columns = find_columns(row, given)
        return None if columns is None or _is_data(row, columns) else columns

    return columns_of


def _is_data(row: Sequence[str], columns: Columns) -> bool:
    known = {index for indexes in columns.values() for index in indexes}
    if 0 not in known and _LOG_HEADER.match(row[0]):
        return True
    values = sum(_is_value(cell) for index, cell in enumerate(row) if index not in known)
    return values * _HEADINGS_FOR_A_VALUE >= len(known)


def _is_value(cell: str) -> bool:
    return len(cell) < 100 and bool(_VALUE.fullmatch(cell) or as_address(cell))
