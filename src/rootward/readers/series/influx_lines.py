"""Reads InfluxDB's line protocol, as Telegraf and InfluxDB's exports write it."""

import re

from rootward.model.times import epoch_seconds
from rootward.readers.reading import Reading
from rootward.readers.series.samples import Labels, Written
from rootward.readers.series.series_file import SeriesFile
from rootward.readers.series.spellings import field_name
from rootward.readers.sources import Text

_NAME = r"(?:[^ ,=\\]++|\\.)++"
_VALUE = r'"(?:[^"\\]++|\\.)*+"|[-+]?[\d.]++(?:[eE][-+]?\d++)?[iu]?|[tT](?:rue|RUE)?|[fF](?:alse|ALSE)?'
# `telegraf --test` starts each line with ">".
_LINE = re.compile(
    rf"(?:> )?({_NAME}(?:,{_NAME}=(?:[^ ,\\]++|\\.)++)*+) ++((?:{_NAME}=(?:{_VALUE}),?)++)(?: ++(\d{{9,19}}))?"
)
_FIELD = re.compile(rf"({_NAME})=({_VALUE})")
_TAG = re.compile(rf"({_NAME})(?:=((?:[^,\\]++|\\.)++))?")
_ESCAPE = re.compile(r'\\([ ,="\\])')
_EVENTS = ("syslog,", "snmp_trap,")
"""Telegraf's measurements that are no series."""
_OF_AN_EXPORT = ("CREATE DATABASE ", "writing out ")


def recognises(lines: list[str], _: str) -> bool:
    lines = [line for line in lines if not line.startswith(_OF_AN_EXPORT)]
    points = [found for found in map(_LINE.fullmatch, lines) if found and not found[1].startswith(_EVENTS)]
    return 2 * sum(bool(found[3] or "=" in found[1]) for found in points) > len(lines)


def read(text: Text, reading: Reading) -> int:
    file = SeriesFile(text.name, reading)
    known: dict[str, dict[str, Written | None]] = {}
    for number, line in file.lines(text):
        if not (found := _LINE.fullmatch(line)) or found[1].startswith(_EVENTS):
            if not line.startswith(_OF_AN_EXPORT):
                file.leave(number, line)
            continue
        key, fields, count = found.groups()
        if not count:
            file.note_gap(
                number, "points have no timestamps", "export them from InfluxDB, or with Telegraf's file output"
            )
            continue
        time, by_field = epoch_seconds(int(count)), known.setdefault(key, {})
        for field, value in _FIELD.findall(fields):
            if field not in by_field:
                measurement, tags = _split(key)
                name = field_name(measurement, _unescaped(field), tags, file.samples.knowledge)
                by_field[field] = file.series(name, tags, number)
            if series := by_field[field]:
                file.add(series, time, _value(value), number)
    return file.close()


def tags_in(text: str) -> Labels:
    return {_unescaped(name): _unescaped(value) for name, value in _TAG.findall(text)}


def _split(key: str) -> tuple[str, Labels]:
    measurement = re.split(r"(?<!\\),", key, maxsplit=1)[0]
    return _unescaped(measurement), tags_in(key[len(measurement) :])


def _value(written: str) -> str | float:
    if written[0] == '"':
        return _unescaped(written[1:-1])
    return float(written[0] in "tT") if written[0] in "tTfF" else written.rstrip("iu")


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(r"\1", text)
