"""Reads Alertmanager's silences, and maintenance notices in iCalendar (RFC 5545, with the MAINTNOTE properties)."""

import re
from datetime import date, datetime, time
from typing import Any

import re2

from rootward.model.planned import LabelMatcher, PlannedWork
from rootward.readers.alerts.common import stamp_of, stamp_reader
from rootward.readers.formats import Document
from rootward.readers.labels import DEVICE_LABELS, INTERFACE_LABELS
from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.util.errors import InputError

MAX_CALENDAR_BYTES = 8 << 20
_FIELD_OF = dict.fromkeys(("device", *DEVICE_LABELS), "device") | dict.fromkeys(INTERFACE_LABELS, "port")
_FIELD_OF |= {"site": "site", "location": "site", "role": "role", "alertname": "alert"}
_NAME = re.compile(r"\w(?:[\w./-]*\w)?")


def recognises_silences(value: Any) -> bool:
    silences = _silences_in(value)
    return bool(silences) and isinstance(silences[0], dict) and {"matchers", "startsAt"} <= silences[0].keys()


def _silences_in(value: Any) -> list[Any]:
    """Version 1 of the API wraps them in `data`."""
    value = value.get("data", value) if isinstance(value, dict) else value
    return value if isinstance(value, list) else [value]


def read_silences(document: Document, reading: Reading) -> int:
    timestamps, count = stamp_reader(document.file, reading), 0
    for silence in _silences_in(document.value):
        if not (isinstance(silence, dict) and isinstance(silence.get("matchers"), list)):
            continue
        start, end = (stamp_of(silence.get(key), timestamps) for key in ("startsAt", "endsAt"))
        if start is None or end is None:
            continue
        matchers = tuple(_matcher(each, document) for each in silence["matchers"] if isinstance(each, dict))
        title = " ".join(str(silence.get("comment") or "a silence").split())
        since, until = (each.wall - (each.offset or 0) for each in (start, end))
        reading.planned.append(PlannedWork(since, until, title, matchers))
        reading.add_framing(silence)
        count += 1
    return count


def _matcher(given: dict[Any, Any], document: Document) -> LabelMatcher:
    label, value = str(given.get("name", "")).lower(), str(given.get("value", ""))
    if is_pattern := given.get("isRegex") is True:
        try:
            re2.compile(value)
        except re2.error:
            cause = f'the pattern of the matcher "{label[:60]}" is not valid'
            raise InputError(cause, document.file, document.line, "export the silences again") from None
    return LabelMatcher(_FIELD_OF.get(label, label), value, is_pattern, given.get("isEqual") is False)


def recognises_calendar(head: str) -> bool:
    return head.lstrip()[:15].upper() == "BEGIN:VCALENDAR"


def read_calendar(text: Text, reading: Reading) -> int:
    from icalendar import Calendar

    written = "\n".join(line.rstrip() for line in text.whole(MAX_CALENDAR_BYTES).splitlines())
    try:
        events = [event for calendar in Calendar.from_ical(written, multiple=True) for event in calendar.walk("VEVENT")]
        notices = [(event, _notice(event, reading)) for event in events]
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
        cause = f"this calendar cannot be read: {str(error)[:100]}"
        raise InputError(cause, text.name, hint="each event needs a DTSTART, and an END for each BEGIN") from None
    if not events:
        raise InputError("this calendar has no whole event", text.name, hint="it may have been cut short")
    for event, notice in notices:
        # A notice that is moved or cancelled is sent again under its id, with a higher sequence number.
        uid, sequence = str(event.get("UID") or len(reading.notices)), str(event.get("SEQUENCE", 0))
        order = int(sequence) if sequence.isdecimal() else 0
        if order >= reading.notices.get(uid, (0, None))[0]:
            reading.notices[uid] = order, notice
        if "RRULE" in event:
            reading.warnings.add(f'{text.name}: only the first date of "{event.get("SUMMARY")}" is used', "recurring")
    reading.framing += len(events)
    return len(events)


def _notice(event: Any, reading: Reading) -> PlannedWork | None:
    """None if it was cancelled."""

    def values(name: str) -> list[str]:
        found = event.get(name, [])
        return [str(each).strip() for each in (found if isinstance(found, list) else [found])]

    def moment(value: date) -> float:
        when = value if isinstance(value, datetime) else datetime.combine(value, time())
        return (when if when.tzinfo else when.replace(tzinfo=reading.options.zone)).timestamp()

    if "CANCELLED" in (each.upper() for each in values("STATUS") + values("X-MAINTNOTE-STATUS")):
        return None
    # The text of a provider's notice may name circuits that it does not affect.
    names = values("X-MAINTNOTE-OBJECT-ID") or [
        *values("LOCATION"),
        *_NAME.findall(" ".join(values("SUMMARY") + values("DESCRIPTION") + values("LOCATION"))),
    ]
    title = values("X-MAINTNOTE-PROVIDER") + values("X-MAINTNOTE-MAINTENANCE-ID") + values("SUMMARY")
    return PlannedWork(
        moment(event.start),
        moment(event.end),
        " ".join(" ".join(title).split()) or "a maintenance notice",
        names=frozenset(name.lower() for name in names),
        promises_no_impact="NO-IMPACT" in (each.upper() for each in values("X-MAINTNOTE-IMPACT")),
    )
