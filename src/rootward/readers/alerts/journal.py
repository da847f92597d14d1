"""Reads `journalctl -o json`."""

from typing import Any

from rootward.model.evidence import LogEvent
from rootward.readers.alerts.common import stamp_reader
from rootward.readers.formats import Document
from rootward.readers.messages import MessageReader
from rootward.readers.reading import Reading
from rootward.readers.syslog import device_named_by
from rootward.readers.syslog_body import parse_message
from rootward.util.redact import redact
from rootward.util.text import unstyled


def recognises(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else value
    return isinstance(first, dict) and "__REALTIME_TIMESTAMP" in first


def read(document: Document, reading: Reading) -> int:
    file, line, value = document[:3]
    entries = value if isinstance(value, list) else [value]
    messages = MessageReader(stamp_reader(file, reading), reading.matcher)
    for entry in entries:
        fields = {key: _text(field, key) for key, field in entry.items()} if isinstance(entry, dict) else {}
        micros, priority = fields.get("__REALTIME_TIMESTAMP", ""), fields.get("PRIORITY", "")
        if not (micros.isascii() and micros.isdigit() and len(micros) <= 16 and fields.get("MESSAGE")):
            continue
        host = fields.get("_HOSTNAME") or device_named_by(file)
        program = fields.get("SYSLOG_IDENTIFIER") or fields.get("_COMM")
        text = reading.cut(": ".join(filter(None, [program, fields["MESSAGE"]])), file, line)
        parts = parse_message(unstyled(text))._replace(host=host)
        if parts.severity is None and priority in tuple("01234567"):
            parts = parts._replace(severity=int(priority))
        (_, device, tag, severity, message, _), meaning = messages.meaning(parts)
        reading.evidence.append(
            LogEvent(file, line, f"{host} {text}", int(micros) / 1e6, device, message, tag, severity, meaning=meaning)
        )
        reading.coverage.claim(entry)
    return len(entries)


def _text(field: Any, name: str = "") -> str:
    """A field is a string; an array of bytes if it is not printable; an array of those if it is repeated."""
    if isinstance(field, list) and field:
        if all(isinstance(byte, int) and 0 <= byte < 256 for byte in field):
            return redact(bytes(field).decode(errors="replace"))  # It was not text when the rest was redacted.
        return " ".join(dict.fromkeys(map(_text, field))) if name == "MESSAGE" else _text(field[0])
    return "" if field is None else str(field)
