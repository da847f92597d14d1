"""Records that have been read already: the service stores them so, and exports them as JSON Lines."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from rootward.knowledge.matcher import Matcher
from rootward.model.evidence import LogEvent
from rootward.model.validation import refuse_newer
from rootward.readers.formats import Document
from rootward.readers.reading import Reading
from rootward.util.errors import InputError

FORMAT = 1
LATEST_TIME = 7.3e9
"""The year 2201."""
_MARK = "rootward_record"


class Record(NamedTuple):
    """It holds no meaning, so that a later pack can give it another."""

    source: str
    time: float
    text: str
    ended: float | None = None
    device: str | None = None
    interface: str | None = None
    peer: str | None = None
    part: str | None = None
    tag: str | None = None
    message: str | None = None
    severity: int | None = None
    repeats: int = 1
    polled: bool = False
    is_recovery: bool = False
    states_zone: bool = True
    """Its time is in UTC either way, but a clock that states its zone is the one to trust."""

    def as_evidence(self, file: str, line: int, matcher: Matcher) -> LogEvent:
        record = LogEvent(file, line, self.text, self.time, self.device, self.message, self.tag, self.severity)
        record.count, record.end, record.interface, record.peer = self.repeats, self.ended, self.interface, self.peer
        record.polled, record.is_recovery = bool(self.polled), bool(self.is_recovery)
        record.states_zone = bool(self.states_zone)
        if self.message is not None:
            meaning = matcher.meaning_of(record)
            record.meaning = meaning._replace(part=self.part) if self.part and not meaning.part else meaning
        return record


def as_lines(records: Iterable[Record]) -> bytes:
    rows = ({_MARK: FORMAT} | {k: v for k, v in each._asdict().items() if v is not None} for each in records)
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()


def recognises(value: Any) -> bool:
    return isinstance(value, dict) and _MARK in value


def read(document: Document, reading: Reading) -> int:
    file, line, value = document[:3]
    refuse_newer("record", value[_MARK], FORMAT, file, "format: 0")
    try:
        if str(value[_MARK]) != str(FORMAT):
            raise ValueError
        record = _adapter().validate_python({name: value[name] for name in Record._fields if name in value})
        if not all(0 <= moment <= LATEST_TIME for moment in (record.time, record.ended or 0)) or record.repeats < 1:
            raise ValueError
    except (ValidationError, ValueError):
        reading.warnings.add(InputError("this record is damaged", file, line, "export the cases again"), "bad records")
        return 0
    reading.coverage.claim(value)
    reading.evidence.append(record.as_evidence(file, line, reading.matcher))
    return 1


@cache
def _adapter() -> TypeAdapter[Record]:
    return TypeAdapter(Record)
