"""What a reader declares. Each `read` returns how many records, links or devices it took.

A reader of events or commands claims what it takes, in `reading.coverage`. All else in the file counts as unread.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.readers.tables import Columns, Table


class TextFormat(NamedTuple):
    """A format of its own, told from the start of the file."""

    kind: str
    recognises: Callable[[str], bool]
    read: Callable[[Text, Reading], int]
    owns: Callable[[str], object] | None = None
    """For a format that a logger may have stamped: whether a line is its own, though it looks like a log's."""
    is_xml: bool = False
    """Redaction would break its syntax. Its reader takes only names and numbers."""
    is_named: Callable[[Text], bool] | None = None
    """For a format that the file's name tells, whatever it holds."""
    is_json: bool = False
    """Its reader streams JSON that may be too large to be one Document."""


class Document(NamedTuple):
    """One JSON or YAML value. A JSON Lines file holds one on each line."""

    file: str
    line: int
    value: Any
    may_hold_secret: bool = True


class DocumentFormat(NamedTuple):
    kind: str
    recognises: Callable[[Any], bool]
    read: Callable[[Document, Reading], int]


class TableFormat(NamedTuple):
    """Rows under a header: CSV, a sheet of a workbook, or JSON objects that no DocumentFormat knows."""

    kind: str
    columns: Callable[[Sequence[str], Mapping[str, str]], Columns | None]
    """Given a header and the user's --column choices, which columns hold each field. None if it is another table."""
    read: Callable[[Table, Columns, Reading], int]


Format = TextFormat | DocumentFormat | TableFormat
