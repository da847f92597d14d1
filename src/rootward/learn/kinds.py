"""Sorts records into kinds: a type that the packs know, or else a mined template."""

from collections.abc import Iterable
from typing import NamedTuple

from rootward.learn.templates import LogTemplate, LogTemplates
from rootward.model.evidence import LogEvent


class RecordKind(NamedTuple):
    id: str
    """Its anomaly type."""
    name: str
    """What the input calls it."""
    template: LogTemplate | None = None


class RecordKinds:
    def __init__(self, records: Iterable[LogEvent]) -> None:
        self._templates = LogTemplates(record for record in records if _is_new(record))
        self._kinds: dict[str, RecordKind] = {}

    def of(self, record: LogEvent) -> RecordKind | None:
        """None for a routine message, a recovery, or a record that could not be read."""
        if _is_new(record):
            template = self._templates.of(record)
            kind = RecordKind(template.id, template.title, template)
        elif record.meaning.signature and record.meaning.raises:
            name = record.meaning.raises[0]
            kind = RecordKind(name, record.tag if record.polled and record.tag else name)
        else:
            return None
        return self._kinds.setdefault(kind.id, kind)


def _is_new(record: LogEvent) -> bool:
    return record.meaning.signature is None and bool(record.message or record.tag) and not record.is_recovery
