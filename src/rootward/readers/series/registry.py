"""Every format of series, and how each is told. What needs numpy is imported once a file needs it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from rootward.knowledge.base import Knowledge
from rootward.readers.formats import Format, TableFormat, TextFormat
from rootward.readers.reading import Reading
from rootward.readers.series import exposition, gnmi, influx_csv, influx_lines
from rootward.readers.series.layout import Layout, layout_of, may_hold_series
from rootward.readers.series.samples import KIND
from rootward.readers.sources import Text
from rootward.readers.tables import Columns, Table

_FIRST_KEY = re.compile(r'\{\s*"([\w-]*)"')
"""A transcript may quote a whole reply, but it starts with a key of its own."""
_PROMETHEUS_KEYS = """status data resultType result metric value values timestamps
    warnings infos isPartial stats analysis error errorType""".split()
_PROMETHEUS = re.compile(
    r'"resultType"\s*:\s*"(?:matrix|vector)"'
    r'|"metric"\s*:\s*\{[^\[\]]{0,2000}\}\s*,\s*"(?:values?|timestamps)"\s*:\s*\['
    r'|\]\s*,\s*"metric"\s*:\s*\{'
    r'|"(?:values"\s*:\s*\[\s*\[\s*\d{9,10}[.\d]*\s*,\s*"|timestamps"\s*:\s*\[\s*\d{13}\b)'
)
_GNMI_KEYS = """source system-name subscription-name name timestamp time prefix target update updates
    tags values deletes notification sync-response syncResponse sync_response""".split()
_GNMI = re.compile(
    r'"updates?"\s*:\s*\[\s*\{\s*"(?:[Pp]ath|val|values)"\s*:|"values"\s*:\s*\{\s*"[^"/]{0,100}/'
    r'|"subscription-name"\s*:'
)
_INFLUX_HEADER = re.compile(r"name,(?:tags,)?time,|(?:.*,)?_time(?:,|$)")
_FIRST_LINES = 20


def formats(knowledge: Knowledge, is_forced: bool) -> tuple[Format, ...]:
    @lru_cache(maxsize=256)
    def layout(header: tuple[str, ...], given: tuple[tuple[str, str], ...]) -> Layout | None:
        if not may_hold_series(header, dict(given)):
            return None
        return layout_of(header, dict(given), knowledge.metrics, is_forced)

    def columns(header: Sequence[str], given: Mapping[str, str]) -> Columns | None:
        found = layout(tuple(header), tuple(given.items()))
        return found and dict(found.columns)

    def read_table(table: Table, _: Columns, reading: Reading) -> int:
        from rootward.readers.series.table import read

        found = layout_of(table.header, reading.options.columns, knowledge.metrics, is_forced)
        return read(table.name, found, table.rows, reading) if found else 0

    def is_influx_csv(lines: list[str], _: str) -> bool:
        return bool(_INFLUX_HEADER.match(lines[0])) and influx_csv.recognises(lines, knowledge.metrics)

    return (
        TextFormat(KIND, _by_json(_PROMETHEUS_KEYS, _PROMETHEUS), _read_prometheus, is_json=True),
        TextFormat(KIND, _by_json(_GNMI_KEYS, _GNMI), gnmi.read, is_json=True),
        TextFormat(KIND, _by_lines(influx_lines.recognises), influx_lines.read),
        TextFormat(KIND, _by_lines(exposition.recognises), exposition.read),
        TextFormat(KIND, _by_lines(is_influx_csv), influx_csv.read),
        TableFormat(KIND, columns, read_table),
    )


def _read_prometheus(text: Text, reading: Reading) -> int:
    from rootward.readers.series.prometheus import read

    return read(text, reading)


def _by_json(first_keys: Sequence[str], mark: re.Pattern[str]) -> Callable[[str], bool]:
    return lambda head: bool((first := _FIRST_KEY.search(head)) and first[1] in first_keys and mark.search(head))


def _by_lines(recognises: Callable[[list[str], str], bool]) -> Callable[[str], bool]:
    def by_head(head: str) -> bool:
        lines = [line.strip() for line in head.split("\n", _FIRST_LINES * 10)[: _FIRST_LINES * 10]]
        lines = [line for line in lines if line and not line.startswith(("#", "```"))][:_FIRST_LINES]
        return bool(lines) and recognises(lines, head)

    return by_head
