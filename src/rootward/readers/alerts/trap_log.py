"""Reads snmptrapd's own log file, in which a notification takes several lines."""

import re
from collections.abc import Iterable, Iterator

from rootward.model.evidence import LogEvent
from rootward.readers.alerts.common import stamp_reader
from rootward.readers.coverage import Line
from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.readers.syslog import MAX_LINE_LENGTH
from rootward.readers.timestamps import time_fields
from rootward.readers.traps import HEADER, is_continued_by, parse_trap

_OWN_TALK = re.compile(r"(?:\S+ \S+ )?(?:NET-SNMP version|Stopping snmptrapd|Created directory|.{0,40}AgentX)")
_DATED = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d")
_OCTETS = re.compile(r"(?:[0-9A-F]{2}(?:\s|$))+")
_NAME = re.compile(r"Trap \(.*\) Uptime|snmpTrapOID|6\.3\.1\.1\.4\.1\.0 =")
_MAX_LINES = 200


def recognises(head: str) -> bool:
    return any(HEADER.match(line) for line in head[:8000].splitlines()[:20])


def read(text: Text, reading: Reading) -> int:
    timestamps, coverage = stamp_reader(text.name, reading), reading.coverage
    count = 0
    for lines in _entries(coverage.lines(text.lines(MAX_LINE_LENGTH))):
        if trap := parse_trap(reading.cut("\n".join(line.text for line in lines), text.name, lines[0].number)):
            meaning = trap.with_its_places(reading.matcher.meaning(trap.name, trap.bindings))
            time, _, has_zone, _ = time_fields(timestamps.text(trap.timestamp or ""))
            record = LogEvent(text.name, lines[0].number, trap.text, time, trap.device, trap.bindings, trap.name)
            record.has_zone, record.meaning = has_zone, meaning
            reading.evidence.append(record)
            coverage.claim(*lines)
            count += 1
        elif _OWN_TALK.match(lines[0].text):
            reading.add_framing(*lines)
    return count


def _entries(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """A header with its bindings, or any other line alone."""
    entry: list[Line] = []
    for line in (line for line in lines if line.text):
        if entry and not (len(entry) < _MAX_LINES and HEADER.match(entry[0].text) and _goes_on(entry, line.text)):
            yield entry
            entry = []
        entry.append(line)
    if entry:
        yield entry


def _goes_on(entry: list[Line], text: str) -> bool:
    """A long value, of text or of octets, runs over several lines."""
    if HEADER.match(text) or _DATED.match(text):
        return False
    # Its own formats put all the bindings on one line. More are those of a notification whose header was lost.
    if is_continued_by(text):
        is_named = any(_NAME.search(line.text) for line in entry[1:])
        return len(entry) == 1 or not ("\t" in entry[-1].text.strip() or (is_named and _NAME.search(text)))
    return bool(_OCTETS.match(text) or sum(line.text.count('"') for line in entry) % 2)
