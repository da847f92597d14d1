"""What the alert formats share: times in any spelling, severities, and alerts that are sent again."""

import re
from typing import NamedTuple
from unicodedata import normalize

from rootward.model.evidence import PENDING, Evidence
from rootward.model.names import bare_host
from rootward.model.times import DAY, wall_to_utc
from rootward.readers.reading import Reading
from rootward.readers.severity import SEVERITY_WORDS
from rootward.readers.stamps import OrderOfDates, Stamp, StampReader, time_fields
from rootward.readers.syslog import MAX_LINE_LENGTH
from rootward.readers.syslog_line import parse_line, parse_message
from rootward.util.text import unstyled

_NUMBER = re.compile(r"[0-9]{1,19}(?:[.,][0-9]{1,12})?(?:[eE]\+?[0-9]{1,2})?")
_COMPACT = re.compile(r"((?:19|20)\d\d[01]\d[0-3]\d)([0-2]\d[0-5]\d[0-5]\d)")
_ONE_WORD = re.compile(r"[\w.:-]{1,100}", re.ASCII)
_EXCEL_EPOCH = 25569
_HAS_CODE = re.compile(r"%%?\w{1,60}(?:[-/]\w{1,60}){0,3}[-/][0-7][-/]\w|\b[A-Z]{2,20}(?:_[A-Z0-9]{1,30}){1,12}: ")


class Alert(NamedTuple):
    start: Stamp | None
    name: str | None
    message: str
    device: str | None = None
    interface: str | None = None
    peer: str | None = None
    severity: int | None = None
    end: Stamp | None = None
    is_recovery: bool = False
    """It only says that something has ended, at `start`."""
    repeats: int = 1


def stamp_reader(file: str, reading: Reading) -> StampReader:
    return StampReader(file, OrderOfDates(), reading.options, reading.warnings)


def stamp_of(value: object, stamps: StampReader, counts_days: bool = False) -> Stamp | None:
    """A written time, or a count since 1970 in seconds or smaller units. `counts_days` is for Excel's serial days."""
    text = "" if value is None else str(value).strip()[:100]
    if compact := _COMPACT.fullmatch(text):
        return stamps.text(f"{compact[1]}T{compact[2]}")
    if not _NUMBER.fullmatch(text):
        return stamps.text(text)
    number = float(text.replace(",", "."))
    if counts_days:
        return Stamp(round((number - _EXCEL_EPOCH) * DAY, 3), True, None) if number < 1e5 else None
    while number >= 1e10:
        number /= 1000
    return Stamp(number, True, 0)


def severity_of(word: object) -> int | None:
    """Numbers are left alone: one tool's 5 is a disaster and another's a notice."""
    return SEVERITY_WORDS.get(str(word).strip().lower())


def add_alert(alert: Alert, file: str, line: int, text: str, reading: Reading, identity: object = None) -> bool:
    """Returns whether it is new. An alert that is sent again can only add its end to the first record."""
    end = None if alert.end is None else _on_clock_of(alert.end, alert.start, reading)
    if identity is not None and (known := reading.alerts.get(identity)):
        known.end = max(filter(None, (known.end, end)), default=None)
        return False
    time, has_year, has_zone, offset = time_fields(alert.start)
    record = Evidence(
        file, line, text[:MAX_LINE_LENGTH], time, alert.device and bare_host(alert.device), meaning=PENDING
    )
    record.message, record.tag, record.severity = (
        _plain(alert.message),
        alert.name and _plain(alert.name),
        alert.severity,
    )
    if alert.name == alert.message and not _ONE_WORD.fullmatch(record.message):
        record.tag = None  # A sentence is no name: it has the device and the readings in it.
    record.has_year, record.has_zone, record.zone_offset = has_year, has_zone, offset
    record.interface, record.peer, record.count, record.end = alert.interface, alert.peer, alert.repeats, end
    record.polled, record.is_recovery = True, alert.is_recovery
    if _HAS_CODE.search(record.message, 0, 400):
        _as_syslog(record, reading)
    reading.evidence.append(record)
    if identity is not None:
        reading.alerts[identity] = record
    return True


def _plain(text: str) -> str:
    """Full-width letters and no-break spaces must not hide a name from its signature."""
    text = text[:MAX_LINE_LENGTH]
    return text if text.isascii() else normalize("NFKC", unstyled(text))


def _on_clock_of(end: Stamp, start: Stamp | None, reading: Reading) -> float | None:
    """An end is later settled with its start, so it must lack the same things."""
    if start is None or start.has_year != end.has_year:
        return None
    if start.offset is not None and end.offset is None:
        return wall_to_utc(end.wall, reading.options.zone)
    return end.wall - ((end.offset or 0) if start.has_year and start.offset is not None else 0)


def _as_syslog(record: Evidence, reading: Reading) -> None:
    """Log stores export syslog lines as rows. Such a row is the device's own word, not a monitor's."""
    message = record.message or ""
    line = parse_line(message, stamp_reader(record.file, reading))
    line = line if line and line.tag else parse_message(message)
    if line.tag and line.tag.isupper():
        record.tag, record.message, record.polled = line.tag, line.message, False
        record.severity = record.severity if line.severity is None else line.severity
        record.device = record.device or (line.host if line.stamp else None)
