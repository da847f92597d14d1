"""What the alert formats share: times in any spelling, severities, and alerts that are sent again."""

import re
from copy import copy
from typing import NamedTuple
from unicodedata import normalize

from rootward.knowledge.matcher import with_places
from rootward.model.evidence import PENDING, LogEvent
from rootward.model.names import bare_host
from rootward.model.times import DAY, epoch_seconds, wall_to_utc
from rootward.readers.messages import MessageReader, may_hold_more
from rootward.readers.reading import Reading
from rootward.readers.severity import SEVERITY_WORDS
from rootward.readers.syslog import MAX_LINE_LENGTH
from rootward.readers.syslog_body import CODE, SyslogLine, parse_message
from rootward.readers.syslog_line import best_timestamp, parse_line
from rootward.readers.timestamps import OrderOfDates, Timestamp, TimestampReader, time_fields
from rootward.util.text import unstyled

_NUMBER = re.compile(r"[0-9]{1,19}(?:[.,][0-9]{1,12})?(?:[eE]\+?[0-9]{1,2})?")
_COMPACT = re.compile(r"((?:19|20)\d\d[01]\d[0-3]\d)([0-2]\d[0-5]\d[0-5]\d)")
_ONE_WORD = re.compile(r"[\w.:-]{1,100}", re.ASCII)
_EXCEL_EPOCH = 25569
_MAY_BE_SYSLOG = re.compile(r"[-/][0-7][-/]\w|\b[A-Z]{2,20}(?:_[A-Z0-9]{1,30}){1,12}: |\d:\d\d:\d\d|\]: |kernel: ")


class Alert(NamedTuple):
    start: Timestamp | None
    name: str | None
    message: str
    device: str | None = None
    interface: str | None = None
    peer: str | None = None
    severity: int | None = None
    end: Timestamp | None = None
    is_recovery: bool = False
    """It only says that something has ended, at `start`."""
    repeats: int = 1


def stamp_reader(file: str, reading: Reading) -> TimestampReader:
    return TimestampReader(file, OrderOfDates(), reading.options, reading.warnings)


def stamp_of(value: object, timestamps: TimestampReader, counts_days: bool = False) -> Timestamp | None:
    """A written time, or a count since 1970 in seconds or smaller units. `counts_days` is for Excel's serial days."""
    text = "" if value is None else str(value).strip()[:100]
    if compact := _COMPACT.fullmatch(text):
        return timestamps.text(f"{compact[1]}T{compact[2]}")
    if not _NUMBER.fullmatch(text):
        return timestamps.text(text)
    number = float(text.replace(",", "."))
    if counts_days:
        return Timestamp(round((number - _EXCEL_EPOCH) * DAY, 3), True, None) if number < 1e5 else None
    return Timestamp(epoch_seconds(number), True, 0)


def severity_of(word: object) -> int | None:
    """Numbers are left alone: one tool's 5 is a disaster and another's a notice."""
    return SEVERITY_WORDS.get(str(word).strip().lower())


def add_alert(alert: Alert, file: str, line: int, text: str, reading: Reading, identity: object = None) -> bool:
    """Returns whether it is new. An alert that is sent again can only add its end to the first record."""
    end = end_of(alert, reading)
    if identity is not None and (known := reading.alerts.get(identity)):
        known.end = max(filter(None, (known.end, end)), default=None)
        return False
    time, has_year, has_zone, offset = time_fields(alert.start)
    record = LogEvent(
        file, line, text[:MAX_LINE_LENGTH], time, alert.device and bare_host(alert.device), meaning=PENDING
    )
    record.message, record.tag, record.severity = (
        _plain(reading.cut(alert.message, file, line)),
        alert.name and _plain(alert.name[:MAX_LINE_LENGTH]),
        alert.severity,
    )
    if alert.name == alert.message and not _ONE_WORD.fullmatch(record.message):
        record.tag = None  # A sentence is no name: it has the device and the readings in it.
    record.has_year, record.has_zone, record.zone_offset = has_year, has_zone, offset
    record.interface, record.peer, record.count, record.end = alert.interface, alert.peer, alert.repeats, end
    record.polled, record.is_recovery = True, alert.is_recovery
    reading.evidence += _as_syslog(record, alert.start, reading) or [record]
    if identity is not None:
        reading.alerts[identity] = record
    return True


def _plain(text: str) -> str:
    """Full-width letters and no-break spaces must not hide a name from its signature."""
    return text if text.isascii() else normalize("NFKC", unstyled(text))


def end_of(alert: Alert, reading: Reading) -> float | None:
    """An end is later settled with its start, so it must lack the same things."""
    start, end = alert.start, alert.end
    if start is None or end is None or start.has_year != end.has_year:
        return None
    if start.offset is not None and end.offset is None:
        return wall_to_utc(end.wall, reading.options.zone)
    return end.wall - ((end.offset or 0) if start.has_year and start.offset is not None else 0)


def _as_syslog(record: LogEvent, stored: Timestamp | None, reading: Reading) -> list[LogEvent]:
    """Log stores export syslog lines as rows. Such a row is the device's own word, not a monitor's."""
    message = record.message or ""
    if record.tag and CODE.fullmatch(f"{record.tag.rstrip(':')}:") and not CODE.search(message):
        message = f"{record.tag.rstrip(':')}: {message}"
    if not _MAY_BE_SYSLOG.search(message, 0, 400):
        return []
    timestamps = stamp_reader(record.file, reading)
    messages = MessageReader(timestamps, reading.matcher)
    line = _parsed(message, timestamps)
    if not may_hold_more(line.message) or len(texts := messages.split(message)) == 1:
        return [record] if _take_line(record, line, message, stored, messages) else []
    records = [record, *(copy(record) for _ in texts[1:])]
    for each, text in zip(records, texts, strict=True):
        _take_line(each, _parsed(text, timestamps), text, stored, messages)
    return records


def _parsed(text: str, timestamps: TimestampReader) -> SyslogLine:
    line = None if text.startswith("%") else parse_line(text, timestamps)
    return line if line and line.tag else parse_message(text)


def _take_line(
    record: LogEvent, line: SyslogLine, text: str, stored: Timestamp | None, messages: MessageReader
) -> bool:
    line, meaning = messages.meaning(line)
    has_header = bool(line.timestamp and line.host and line.tag)
    if not (has_header or (line.tag and line.tag.isupper()) or (line.tag and (meaning.raises or meaning.clears))):
        return False
    record.tag, record.message, record.polled = line.tag, line.message, False
    record.meaning = with_places(meaning, record)
    record.severity = record.severity if line.severity is None else line.severity
    if line.timestamp:  # The row has the collector's name, and the time at which it got the line.
        record.device = line.host or record.device
        timestamp = (
            best_timestamp(stored, line.timestamp, is_unsynced="*" in text[:80], may_be_late=True)
            if stored
            else line.timestamp
        )
        record.time, record.has_year, record.has_zone, record.zone_offset = time_fields(timestamp)
    return True
