"""Tools for what the diagnosis found: anomalies and their effects, changes, and similar cases."""

from collections import defaultdict

from rootward.model.changes import ReportedChange
from rootward.model.diagnosis import ReportedAnomaly, ReportedEdge
from rootward.model.times import iso
from rootward.tools.result import Name, Offset, Result, Row, Words, has_words, page, text_of
from rootward.tools.view import View

_MAX_CITED = 3


def anomaly_row(anomaly: ReportedAnomaly) -> Row:
    where = " ".join(filter(None, [anomaly.device, anomaly.port or anomaly.part])) or anomaly.resource
    return {
        "id": anomaly.id,
        "text": f"{anomaly.type} on {where}" + (f" with {anomaly.peer}" if anomaly.peer else ""),
        "time": anomaly.start and iso(anomaly.start),
        "recovered": anomaly.end and iso(anomaly.end),
        "inferred": anomaly.inferred,
        "status": anomaly.status,
        "evidence": anomaly.evidence[:_MAX_CITED],
    }


def get_findings(view: View, containing: Words = "", offset: Offset = 0) -> Result:
    """The verdict, the roots, why each alternative lost, what was ruled out, and the next steps."""
    diagnosis = view.diagnosis
    rows: list[Row] = []
    for kind, causes in (("root", diagnosis.causes), ("alternative", diagnosis.alternatives)):
        rows += [{"id": e.anomaly, "kind": kind, "text": e.summary, "why_not": e.why_not} for e in causes]
    rows += [{"kind": "ruled_out", "text": text, "evidence": ids} for text, ids in diagnosis.ruled_out_by.items()]
    rows += [{"kind": "blind_spot", "text": text} for text in diagnosis.blind_spots]
    rows += [{"kind": "next_step", "text": text} for text in diagnosis.next_steps]
    rows = [row for row in rows if has_words(text_of(row), containing)]
    return page("findings", rows, dict, offset, verdict=diagnosis.verdict, summary=diagnosis.summary)


def get_anomalies(view: View, device: Name = "", containing: Words = "", offset: Offset = 0) -> Result:
    """The anomalies, roots first."""
    own = view.device(device) if device else None
    rows = (anomaly_row(each) for each in view.anomalies.values() if own in (None, each.device))
    return page("anomalies", [row for row in rows if has_words(text_of(row), containing)], dict, offset)


def get_effects(view: View, anomaly: Name, offset: Offset = 0) -> Result:
    """All that follows from an anomaly, nearest first, and its own causes."""
    leaving: defaultdict[str, list[ReportedEdge]] = defaultdict(list)
    for edge in view.diagnosis.edges:
        leaving[edge.cause].append(edge)
    reached: dict[str, ReportedEdge] = {}
    queue = [view.anomaly(anomaly).id]
    for name in queue:
        fresh = {edge.effect: edge for edge in leaving[name] if edge.effect not in reached and edge.effect != anomaly}
        reached |= fresh
        queue += fresh

    def as_row(edge: ReportedEdge) -> Row:
        return anomaly_row(view.anomalies[edge.effect]) | {"caused_by": edge.cause, "why": edge.why}

    causes = [edge.cause for edge in view.diagnosis.edges if edge.effect == anomaly]
    return page("effects", list(reached.values()), as_row, offset, **anomaly_row(view.anomaly(anomaly)), causes=causes)


def get_changes(view: View, device: Name = "", offset: Offset = 0) -> Result:
    """What was changed, with its lines, and why each change is a cause, a suspect or cleared."""
    own = view.device(device) if device else None
    changes = [each for each in view.diagnosis.changes if own in (None, *each.devices)]
    return page("changes", [row for each in changes for row in _change_rows(each)], dict, offset)


def _change_rows(change: ReportedChange) -> list[Row]:
    rows: list[Row] = [{"change": change.id, "status": change.status, "text": change.summary, "user": change.user}]
    rows += [
        {"device": e.device, "source": e.source, "text": e.sign + e.text, "guilty": e.guilty} for e in change.lines
    ]
    return rows + ([{"text": f"{change.more_lines:,} more lines were changed"}] if change.more_lines else [])


def get_similar_cases(view: View, device: Name = "", offset: Offset = 0) -> Result:
    """Past incidents like this one. With a device, those that it caused, and what is usual on it."""
    if not device:
        rows: list[Row] = [{"text": each.summary, "similarity": each.similarity} for each in view.diagnosis.similar]
        return page("cases", rows, dict, offset)
    own, knowledge = view.device(device), view.knowledge
    rows = [
        {"case": each.id, "root": own, "types": list(each.types)} for each in knowledge.cases if own in each.devices
    ]
    norms = (each for each in knowledge.norms.values() if each.device == own)
    rows += [{"text": f"up to {each.up_to} of {each.type} in {each.within:g} s are usual"} for each in norms]
    return page("cases", rows, dict, offset)
