"""Gives each record its meaning, and decides which unknown ones matter."""

import re
from collections.abc import Iterable

from rootward.knowledge.base import UNKNOWN_TYPE, Knowledge
from rootward.model.evidence import DEBUG, INFORMATION, NOTICE, PENDING, SEVERE, WARNING, LogEvent

# Many real faults are logged as mere notices, and many files carry no severity at all.
_GRAVE = re.compile(r"\b(?:down|dead|crash(?:ed)?|panic|fatal)\b", re.IGNORECASE)
_ALARMING = re.compile(
    r"\b(?:down|dead|crash(?:ed)?|panic|fatal|crit(?:ical)?|emerg(?:ency)?|fail(?:ed|ure|ing)?|errors?|lost|unreachable)\b",
    re.IGNORECASE,
)
# Some vendors log the loss of a link or a neighbour as mere information.
_LOST_LINK = re.compile(
    r"\b(?:link|port|interface|neighbou?r|peer|adjacency)\b.{0,60}\b(?:down|off-?line|not operational)\b", re.IGNORECASE
)
_TROUBLE = re.compile(
    r"(?<![a-z])(?:down|dead|crash|panic|fatal|fail|lost|loss|unreachable|timed? ?out|not respond|no response|mismatch"
    r"|flap|loop|exhaust|exceed|blackhol|discarding|blocking|drop)",
    re.IGNORECASE,
)
_DAMAGED_CODE = re.compile(r"%[A-Z]|[A-Z]-\d-[A-Z]|^%")


def is_alarming(record: LogEvent) -> bool:
    """Whether a record that nothing could interpret may be about a fault."""
    if record.polled:  # Someone wrote a rule for it, and the rule fired.
        return record.severity is None or record.severity <= WARNING
    if (record.severity or 0) <= INFORMATION and _LOST_LINK.search(record.message or ""):
        return True
    if record.severity is None:
        return bool(_ALARMING.search(record.message or record.text))
    return record.severity <= SEVERE or (record.severity <= NOTICE and bool(_GRAVE.search(record.message or "")))


def _is_harmless(record: LogEvent, knowledge: Knowledge) -> bool:
    """Whether a record that no pack knows can be passed over, on its sender's word."""
    # It may be the message of a known fault, in other words or cut short.
    may_be_known = not record.polled and (not record.tag or knowledge.matcher.may_be_a_fault(record.tag))
    if record.severity == DEBUG:
        # IOS XR's traces are told by having no code, which a damaged line lacks too.
        is_whole = bool(record.tag and record.message) and not _DAMAGED_CODE.search(record.message or "")
        return is_whole and not (may_be_known and "-" in (record.tag or ""))
    if record.severity is None or _TROUBLE.search(record.message or ""):
        return False
    if record.polled:
        return record.severity > WARNING
    return record.severity == INFORMATION and not may_be_known  # Vendors log most changes of state as notices.


def interpret(evidence: Iterable[LogEvent], knowledge: Knowledge) -> None:
    """Syslog lines got their meaning as they were read."""
    for record in evidence:
        meaning = record.meaning
        if meaning is PENDING:
            meaning = knowledge.matcher.meaning_of(record)
        if meaning.signature is None and record.message is not None and is_alarming(record):
            meaning = meaning._replace(raises=(UNKNOWN_TYPE,), part=record.tag if len(record.tag or "") < 60 else None)
        record.is_harmless = meaning.signature is None and _is_harmless(record, knowledge)
        if record.is_recovery:
            meaning = meaning._replace(raises=(), clears=meaning.raises + meaning.clears)
        record.meaning = meaning
