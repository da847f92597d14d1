"""Copies a user's file to be kept: all its lines and columns, but no secret."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence

from rootward.readers.archives import ArchiveMember, Unpacker
from rootward.readers.sources import as_text
from rootward.readers.tables import HEADER_WITHIN, Row, first_rows, split_rows
from rootward.readers.workbooks import sheets_of
from rootward.util.errors import InputError
from rootward.util.redact import REDACTED, Redactor, is_secret_name, redact

_MAX_BYTES = 1 << 30
_XML = re.compile(r"\s*<\D")


def redacted_copy(name: str, data: bytes) -> bytes:
    """It reads as the upload did. A file in an archive that could not be read is left out."""
    files = {}
    for member in Unpacker(name).members(io.BytesIO(data)):
        try:
            if not isinstance(member, InputError):
                files[member.name] = _of_workbook(member) if member.is_workbook else _of_text(member)
        except InputError:
            continue
    if list(files) == [name]:
        return files[name]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files.items():
            archive.writestr(path.removeprefix(f"{name}/"), content)
    return packed.getvalue()


def _of_text(member: ArchiveMember) -> bytes:
    text = as_text(member.name, member.head, member.stream)
    content = text.raw().whole(_MAX_BYTES)
    for separator, rows in first_rows(text.head):
        if _secret_header(rows):
            table = io.StringIO()
            csv.writer(table, delimiter=separator).writerows(_cells(list(split_rows(io.StringIO(content), separator))))
            return table.getvalue().encode(errors="replace")
    mark = "***" if _XML.match(content) else REDACTED  # Angle brackets would break it.
    return redact(content).replace(REDACTED, mark).encode(errors="replace")


def _of_workbook(member: ArchiveMember) -> bytes:
    """Only its cells: comments, links and connections are not read, and may hold anything."""
    from openpyxl import Workbook  # Slow to import, and seldom needed.
    from openpyxl.cell import WriteOnlyCell

    book, saved = Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets_of(member.name, member.stream):
        sheet = book.create_sheet(name.removeprefix(member.name)[1:-1] or None)
        for texts in _cells(rows):
            cells = [WriteOnlyCell(sheet, text or None) for text in texts]
            for cell in cells:
                cell.data_type = "s" if cell.value else "n"  # Never a formula.
            sheet.append(cells)
    book.save(saved)
    return saved.getvalue()


def _secret_header(rows: Iterable[Row]) -> Row | None:
    return next((row for row in rows if len(row.cells) > 2 and any(map(is_secret_name, row.cells))), None)


def _cells(rows: Sequence[Row]) -> Iterator[list[str]]:
    header, redactor = _secret_header(rows[:HEADER_WITHIN]), Redactor()
    for row in rows:
        names = header.cells if header and row.line > header.line else ()
        yield redactor.row(names, row.cells)
