"""The detector for logs and alerts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from textwrap import shorten

from rootward.detect.logs.dedup import fold, type_at
from rootward.detect.logs.edge_ports import is_edge_port, quieten_edge_ports
from rootward.detect.logs.loops import find_loops
from rootward.detect.logs.power import PowerDetector
from rootward.knowledge.base import Knowledge
from rootward.knowledge.phrasing import prose_of
from rootward.model.anomaly import UNKNOWN_TYPE, Anomaly, ResolvedEvent
from rootward.model.evidence import LogEvent
from rootward.model.findings import Findings, Unknown
from rootward.readers.reading import Reading
from rootward.util.text import counted, listed_in_order

_UNGRADED = 4.5
"""A line with no severity is worth a look before a notice."""

Chooser = Callable[[list[Anomaly]], Callable[[ResolvedEvent, list[str]], str]]
"""Given the faults that a device's other records show, picks one of a record's possible types."""


def detect(
    events: Sequence[ResolvedEvent],
    reading: Reading,
    log_times: Mapping[str, Sequence[float]],
    knowledge: Knowledge,
    chooser: Chooser,
    progress: Callable[[str], None],
) -> Findings:
    by_device: defaultdict[str, list[ResolvedEvent]] = defaultdict(list)
    for event in events:
        by_device[event.resource.device].append(event)
    anomalies = []
    for number, own in enumerate(by_device.values()):
        if number % 100 == 0:
            progress("folding the evidence into anomalies")
        anomalies += _of_one_device(own, knowledge, chooser)
    quieten_edge_ports(anomalies, partial(is_edge_port, reading.topology), knowledge)
    findings = Findings(list(anomalies), unknown=list(_gaps(anomalies, reading)))
    findings.planned, findings.records = reading.planned_work, reading.records
    findings.add(PowerDetector(anomalies, reading.topology, knowledge, log_times))
    findings.add(find_loops(anomalies, events))
    return findings


def _of_one_device(events: list[ResolvedEvent], knowledge: Knowledge, chooser: Chooser) -> list[Anomaly]:
    # With equal timestamps a fault goes before its recovery, whatever the order of the lines.
    events.sort(key=lambda event: (event.time, not event.evidence.meaning.raises, event.evidence.text))
    types = knowledge.types

    def only_type(event: ResolvedEvent) -> str | None:
        raises = event.evidence.meaning.raises
        return type_at(types[raises[0]], event.resource) if raises else None

    plain = [(only_type(event), event) for event in events if len(event.evidence.meaning.raises) < 2]
    anomalies = fold(plain, knowledge)
    if len(plain) == len(events):
        return anomalies
    choose = chooser([anomaly for anomaly in anomalies if anomaly.role == "symptom"])

    def type_of(event: ResolvedEvent) -> str | None:
        if len(raises := event.evidence.meaning.raises) < 2:
            return only_type(event)
        return choose(event, [type_at(types[name], event.resource) for name in raises])

    return fold([(type_of(event), event) for event in events], knowledge)


def _gaps(anomalies: Sequence[Anomaly], reading: Reading) -> Iterator[Unknown]:
    """The weightiest reason why finding no fault in these records would prove nothing."""
    if severe := [each for each in anomalies if each.type == UNKNOWN_TYPE]:
        devices = listed_in_order({each.device or "an unnamed device" for each in severe})
        first = min(severe, key=Anomaly.order).evidence[0]
        message = prose_of(first.message or first.text) if isinstance(first, LogEvent) else first.text
        yield Unknown("severe_messages", {"devices": devices, "message": shorten(message, 120, placeholder=" ...")})
    elif not reading.records:
        yield Unknown("no_records")
    elif unread := [record for record in reading.evidence if record.is_unread]:
        yield _not_understood(unread)
    elif ended := next((each for each in reading.evidence if _ends_a_fault(each, reading.knowledge)), None):
        yield Unknown("recovery_alone", {"source": ended.source})
    elif any((record.tag or "").startswith("DEBUG-OUTPUT") for record in reading.evidence):
        yield Unknown("debug_output")
    elif not (reading.routine_logs or any(_is_plain(record, reading.knowledge) for record in reading.evidence)):
        yield Unknown("all_unrecognized")


def _is_plain(record: LogEvent, knowledge: Knowledge) -> bool:
    """Failures that only their words call routine are not enough to call anything healthy."""
    meaning = record.meaning
    if meaning.signature or not meaning.sense:
        return bool(meaning.signature)
    return bool(meaning.raises) or not knowledge.vocabulary.read(record.tag, record.message or "").speaks_of_trouble


def _not_understood(unread: list[LogEvent]) -> Unknown:
    number = sum(record.records for record in unread)
    for worst in worst_unknown(unread):
        params = {"records": counted(number, "record was", "records were"), "source": worst.source}
        params |= {"device": worst.device or "a device", "message": worst.tag or "a message"}
        return Unknown("unrecognized_records", params)
    return Unknown("unread_lines", {"lines": counted(number, "line"), "source": unread[0].source})


def _ends_a_fault(record: LogEvent, knowledge: Knowledge) -> bool:
    return record.is_recovery and any(knowledge.types[name].role == "fault" for name in record.meaning.clears)


def worst_unknown(evidence: Iterable[LogEvent]) -> list[LogEvent]:
    """One of each kind of message that is not known to be harmless, the most severe first."""
    unknown = [record for record in evidence if record.message is not None and record.is_unread]
    unknown.sort(key=lambda record: (_UNGRADED if record.severity is None else record.severity, record.time or 0))
    kinds: dict[str | None, LogEvent] = {}
    for record in unknown:
        kinds.setdefault(record.tag, record)
    return list(kinds.values())
