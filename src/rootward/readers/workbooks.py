"""Reads the sheets of an Excel workbook as rows of text."""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import IO, Any

from rootward.readers.tables import Row
from rootward.util.errors import InputError
from rootward.util.text import unstyled

MAX_CELLS = 50_000_000
"""With the empty ones before a row's last, which cost the file nothing."""
_HINT = "save it as CSV"
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')


def sheets_of(name: str, stream: IO[bytes]) -> Iterator[tuple[str, list[Row]]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # It remarks on styles and extensions that it skips.
            sheets = _sheets(name, stream)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in the library, in any way.
        raise InputError(f"this workbook cannot be read: {error}", name, hint=_HINT) from None
    for title, rows in sheets:
        if rows:
            yield (name if len(sheets) == 1 else f"{name}[{title}]"), rows


def _sheets(name: str, stream: IO[bytes]) -> list[tuple[str, list[Row]]]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    book: Any = load_workbook(stream, read_only=True, data_only=True)
    sheets, room = [], MAX_CELLS
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs write a wrong size.
        rows = []
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if (room := room - len(cells)) < 0:
                raise InputError(f"a workbook of more than {MAX_CELLS:,} cells", name, number, _HINT)
            if any(texts := ["" if cell.value is None else _text(cell) for cell in cells]):
                rows.append(Row(number, texts))
        sheets.append((sheet.title, rows))
    return sheets


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        return value.isoformat(timespec="milliseconds")
    if cell.data_type == "n" and cell.has_style and _is_a_percentage(cell.number_format):
        return f"{100 * value:.12g}%"  # As it is shown: 8.5% is stored as 0.085.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return unstyled(str(value)).strip()


@lru_cache(maxsize=256)
def _is_a_percentage(number_format: str) -> bool:
    return "%" in _LITERAL.sub("", number_format)
