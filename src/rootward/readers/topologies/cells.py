"""What the tables of a topology share: empty cells, and cells of addresses."""

import re
from collections.abc import Sequence

from rootward.model.names import as_address
from rootward.readers.reading import Reading
from rootward.readers.tables import Columns, Row, Table
from rootward.util.errors import InputError

NOTHING = {"", "-", "--", "—", "n/a", "#n/a", "none", "null", "nan", "tbd", "?", "unnamed device", "total"}


def is_of_alerts(header: Sequence[str]) -> bool:
    return any(heading.lower() in ("severity", "message", "alertname", "time", "timestamp") for heading in header)


def cell_of(row: Row, columns: Columns, field: str) -> str | None:
    cells = row.cells
    for index in columns.get(field, ()):
        if index < len(cells) and cells[index].lower() not in NOTHING:
            return cells[index]
    return None


def add_addresses(cell: str, name: str, port: str | None, table: Table, row: Row, reading: Reading) -> None:
    for text in re.split(r"[\s,;|]+", cell):
        if address := as_address(text):
            reading.topology.add_address(reading.topology.add_device(name).name, address, port)
        elif text.lower() not in NOTHING:
            error = InputError(f'"{text}" is not an IP address, and is left out', table.name, row.line)
            reading.warnings.add(error, "bad addresses")
