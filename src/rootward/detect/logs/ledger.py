"""Accounts for every record, and chooses which to list."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from rootward.model.anomaly import Anomaly
from rootward.model.diagnosis import Accounting, ReportedEvidence, UnknownMessage
from rootward.model.evidence import LogEvent
from rootward.model.times import as_datetime
from rootward.readers.reading import Reading

MOST_LISTED = 25_000
_SAMPLE_OF_AN_ANOMALY = 6
_SAMPLE_OF_THE_UNREAD = 1000
_MOST_UNKNOWN_KINDS = 100
_UNGRADED = 4.5
"""A line with no severity is worth a look before a notice."""

Status = Literal["explained", "unrelated", "unread"]


class Ledger:
    def __init__(self, reading: Reading, explained: Iterable[Anomaly], listed: Sequence[Anomaly]) -> None:
        self._reading = reading
        self._explained = {record for anomaly in explained for record in anomaly.evidence}
        records = reading.evidence
        self.is_sample = len(records) > MOST_LISTED or bool(reading.routine_logs)
        if len(records) > MOST_LISTED:
            records = self._sample(listed)
        # Ids follow time, so that the order of the input does not change them.
        ordered = sorted(
            records, key=lambda record: (record.time is None, record.time or 0, record.text if record.time else "")
        )
        self._ids = {record: f"e{number}" for number, record in enumerate(ordered, 1)}

    def _sample(self, anomalies: Sequence[Anomaly]) -> list[LogEvent]:
        half = _SAMPLE_OF_AN_ANOMALY // 2
        chosen = dict.fromkeys(
            record for anomaly in anomalies for record in anomaly.evidence[:half] + anomaly.evidence[-half:]
        )
        unread = [record for record in self._reading.evidence if record.is_unread and record not in chosen]
        return [*chosen, *unread[:_SAMPLE_OF_THE_UNREAD]]

    def status(self, record: LogEvent) -> Status:
        if record in self._explained:
            return "explained"
        return "unread" if record.is_unread else "unrelated"

    def accounting(self) -> Accounting:
        tally: Counter[Status] = Counter({"unrelated": self._reading.framing + self._reading.routine_lines})
        for record in self._reading.evidence:
            tally[self.status(record)] += record.records
        return Accounting(
            read=tally.total(), explained=tally["explained"], unrelated=tally["unrelated"], unread=tally["unread"]
        )

    def ids(self, records: Iterable[LogEvent]) -> list[str]:
        return sorted((self._ids[record] for record in records if record in self._ids), key=lambda name: int(name[1:]))

    def evidence(self) -> list[ReportedEvidence]:
        return [report_evidence(record, name, self.status(record)) for record, name in self._ids.items()]


def unknown_messages(evidence: Iterable[LogEvent]) -> list[UnknownMessage]:
    """The kinds of message that no pack knows, severe ones first."""
    first: dict[tuple[bool, str], LogEvent] = {}
    counts: Counter[tuple[bool, str]] = Counter()
    for record in evidence:
        if record.message is not None and record.meaning.signature is None:
            key = (bool(record.meaning.raises), record.tag or re.sub(r"\w*\d\w*", "#", record.message[:40]))
            first.setdefault(key, record)
            counts[key] += record.count
    ranked = sorted(counts, key=lambda key: (not key[0], not first[key].is_unread, -counts[key], key[1]))
    return [
        UnknownMessage(
            signature=first[key].tag or None,
            severe=key[0],
            count=counts[key],
            source=first[key].source,
            text=first[key].text,
        )
        for key in ranked[:_MOST_UNKNOWN_KINDS]
    ]


def worst_unknown(evidence: Iterable[LogEvent]) -> list[LogEvent]:
    """One of each kind of message that is not known to be harmless, the most severe first."""
    unknown = [record for record in evidence if record.message is not None and record.is_unread]
    unknown.sort(key=lambda record: (_UNGRADED if record.severity is None else record.severity, record.time or 0))
    kinds: dict[str | None, LogEvent] = {}
    for record in unknown:
        kinds.setdefault(record.tag, record)
    return list(kinds.values())


def report_evidence(record: LogEvent, name: str, status: Status) -> ReportedEvidence:
    return ReportedEvidence(
        id=name,
        time=None if record.time is None else as_datetime(record.time),
        end=None if record.end is None else as_datetime(record.end),
        device=record.device,
        interface=record.interface,
        peer=record.peer,
        signature=record.shown_signature,
        count=record.count,
        source=record.source,
        text=record.text,
        status=status,
        recovery=bool(record.meaning.clears and not record.meaning.raises),
    )
