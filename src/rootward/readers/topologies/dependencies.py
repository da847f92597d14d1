"""Reads tables of which service depends on which."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rootward.readers.options import DEPENDENCY_FIELDS
from rootward.readers.reading import Reading
from rootward.readers.tables import Columns, Table, named_columns, words_of
from rootward.readers.topologies.cells import NOTHING, is_of_alerts
from rootward.util.errors import InputError

_HEADINGS = (
    (
        "service|app|application|component|name|device|host|node|source|dependent",
        "depends ?(?:on|upon)|dependency|dependencies|requires|calls",
    ),
    ("caller", "callee"),
    ("client|consumer", "provider"),
    ("parent", "child"),
)


def dependency_columns(header: Sequence[str], given: Mapping[str, str]) -> Columns | None:
    if len(named := named_columns(header, given, DEPENDENCY_FIELDS)) == len(DEPENDENCY_FIELDS):
        return named
    written = [re.sub(r"(?<=\w)(?: (?:service|name|id))+$", "", " ".join(words_of(heading))) for heading in header]
    if is_of_alerts(header):
        return None
    for patterns in _HEADINGS:
        client, provider = ([at for at, words in enumerate(written) if re.fullmatch(one, words)] for one in patterns)
        if client and provider:
            return {"client": client[:1], "provider": provider}
    return None


def read_dependencies(table: Table, columns: Columns, reading: Reading) -> int:
    at = columns["client"][0]
    headings = [words_of(heading) for heading in table.header]
    # In Jaeger a parent calls its child. In Nagios and its kin a child sits behind its parent.
    if headings[at][0] == "parent" and ("call", "count") not in headings:
        hint = "if it is the other way round, head the columns provider and client"
        reading.warnings.add(InputError("each parent is taken to depend on its child", table.name, hint=hint))
    rows = list(table.rows)
    services = {row.cell(at) for row in rows}
    joins_lists = table.name.lower().endswith((".json", ".jsonl", ".yml", ".yaml")) and headings[at][0] != "parent"
    count = 0
    for row in rows:
        if (name := row.cell(at)).lower() in NOTHING or not words_of(name):
            error = InputError(
                "this row names no service, and is left out", table.name, row.line, "name it in each row"
            )
            reading.warnings.add(error, "unnamed services")
            continue
        client = reading.topology.add_device(name).name
        for index in columns["provider"]:
            for provider in _names_in(row.cell(index), services, joins_lists):
                if provider.lower() not in NOTHING and provider != name:
                    reading.topology.add_dependency(client, provider)
        count += 1
    return count


def _names_in(cell: str, services: set[str], joins_lists: bool) -> Iterator[str]:
    """A document's list arrives with spaces between its items, but "Order Service" is one name."""
    for part in map(str.strip, re.split(r"[,;|\n]", cell)):
        words = part.split()
        is_list = part not in services and (joins_lists or not services.isdisjoint(words))
        yield from words if is_list else [part]
