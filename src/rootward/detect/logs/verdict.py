"""Decides between fault, healthy and inconclusive, and says why in a sentence or two."""

from collections.abc import Sequence
from typing import Literal

from rootward.detect.logs.ledger import worst_unknown
from rootward.model.anomaly import Anomaly
from rootward.model.diagnosis import Cause
from rootward.readers.reading import Reading
from rootward.util.text import counted, listed, listed_in_order

Verdict = Literal["fault", "healthy", "inconclusive"]


def decide(
    causes: Sequence[Cause],
    leads: Sequence[Cause],
    unknown: Sequence[Anomaly],
    notes: int,
    reading: Reading,
    is_partial: bool,
    remark: str,
) -> tuple[Verdict, str]:
    """`remark` is what the circumstances add. With no root at all, it is a reason to doubt that all is well."""
    if causes:
        others = len(causes) - 1
        incidents = len({cause.incident for cause in causes})
        more = f" There {'is' if others == 1 else 'are'} {counted(others, 'more root')}" if others else ""
        more += f", in {incidents} incidents." if incidents > 1 else "." * bool(more)
        return "fault", f"{causes[0].summary}{more} {remark}".rstrip()
    if is_partial:
        return "inconclusive", "The deadline came before the causal graph was complete. What follows is partial."
    if remark and not (leads and unknown):
        return "inconclusive", remark
    if leads:
        where = listed(leads[0].devices) or "the alert's source"
        return "inconclusive", f"{leads[0].summary} Its cause is not in the evidence: look at {where}."
    if unknown:
        devices = listed_in_order({anomaly.resource.device or "an unnamed device" for anomaly in unknown})
        return "inconclusive", f"No known fault was found, but {devices} logged severe messages that no pack knows."
    if gap := _gap_in(reading):
        return "inconclusive", f"No fault was found, but {gap}."
    aside = f" {counted(notes, 'warning')} led to no fault." if notes else ""
    return (
        "healthy",
        f"No fault was found in {counted(reading.records, 'record')}.{aside}",
    )


def _gap_in(reading: Reading) -> str | None:
    """Why finding nothing proves nothing."""
    if reading.gaps:
        return reading.gaps[0]
    total = reading.records
    if not total:
        return "there were no records to look at"
    if unread := [record for record in reading.evidence if record.is_unread]:
        number = sum(record.records for record in unread)
        for worst in worst_unknown(unread):
            what = f"{worst.device or 'a device'} logged {worst.tag or 'a message'} at {worst.source}"
            return f"{counted(number, 'record was', 'records were')} not understood: {what}"
        return f"{counted(number, 'line')} could not be read, first at {unread[0].source}"
    types = reading.knowledge.types
    for record in reading.evidence:
        if record.is_recovery and any(types[name].role == "fault" for name in record.meaning.clears):
            return f"{record.source} is the end of an alert whose start is not in the input"
    if not (reading.routine_logs or any(record.meaning.signature for record in reading.evidence)):
        return "all of the messages are of kinds that no pack knows"
    return None
