"""Makes one anomaly of what several signals, or several checks, say of one resource."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import get_args

from rootward.causal.graph import WIDEST_STRAY
from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import Anomaly, Basis
from rootward.model.evidence import SeriesWindow
from rootward.model.findings import Findings, ProvenEdge
from rootward.network.ports import port_key

_FIRMEST_FIRST = get_args(Basis)
_MAX_LINES = 8
_AS_A_MONITOR_SEES_IT = {"ping_failed": "device_unreachable", "connection_failed": "service_unreachable"}


def merge(findings: Findings, knowledge: Knowledge) -> tuple[Findings, dict[Anomaly, Anomaly]]:
    """Also what each anomaly became. Those that are given stay as they are, so that they can be merged again."""
    findings, first = _merge_series(findings, knowledge)
    findings, then = _merge_output(findings, knowledge)
    return findings, then | {part: then.get(whole, whole) for part, whole in first.items()}


def _merge_series(findings: Findings, knowledge: Knowledge) -> tuple[Findings, dict[Anomaly, Anomaly]]:
    measured = [each for each in findings.anomalies if each.evidence and each.evidence[0].signal == "series"]
    if not measured:
        return findings, {}
    logged: defaultdict[str, list[Anomaly]] = defaultdict(list)
    for anomaly in findings.anomalies:
        if anomaly.onsets and anomaly.resource.kind == "device" and anomaly.signals & {"log", "alert"}:
            logged[anomaly.device].append(anomaly)
    became: dict[Anomaly, Anomaly] = {}
    for shown in measured:
        alike = (each for each in logged[shown.device] if each not in became and _is_one_thing(each, shown, knowledge))
        if reports := [each for each in alike if _overlap(each, shown)]:
            whole = _with_reports(shown, reports, knowledge)
            whole.is_at_the_edge &= whole.role == "condition"
            # A device's own line is exact. An alert fires late, and a warning may be logged long after it began.
            if whole.polled or shown.start < whole.start - WIDEST_STRAY:
                whole.onsets, whole.polled = shown.onsets, True
            else:
                whole.poll_seconds = 0
            if (shown.end is None) != (whole.end is None) and whole.onsets[-1] < (shown.end or math.inf):
                is_later = (whole.end or 0) > _last_sample(shown)
                whole.end = whole.end if is_later else shown.end
            became |= dict.fromkeys([shown, *reports], whole)
    return _replaced(findings, became), became


def _overlap(logged: Anomaly, measured: Anomaly) -> bool:
    ended = logged.end or (math.inf if logged.polled else logged.onsets[-1])
    began = measured.start - measured.poll_seconds
    return began - WIDEST_STRAY <= ended and logged.start <= (measured.end or math.inf) + WIDEST_STRAY


def _last_sample(measured: Anomaly) -> float:
    return max(float(each.curve.times[-1]) for each in measured.evidence if isinstance(each, SeriesWindow))


def _replaced(findings: Findings, became: dict[Anomaly, Anomaly]) -> Findings:
    edges = [
        edge._replace(cause=became.get(edge.cause, edge.cause), effect=became.get(edge.effect, edge.effect))
        for edge in findings.edges
    ]
    asked = findings.complained_of
    return replace(
        findings,
        anomalies=list(dict.fromkeys(became.get(each, each) for each in findings.anomalies)),
        edges=[edge for edge in edges if edge.cause is not edge.effect],
        complained_of=None if asked is None else [became.get(each, each) for each in asked],
    )


def _merge_output(findings: Findings, knowledge: Knowledge) -> tuple[Findings, dict[Anomaly, Anomaly]]:
    shown = [each for each in findings.anomalies if not each.onsets and each.resource.kind not in ("session", "change")]
    if not shown:
        return findings, {}
    causes = {edge.cause for edge in findings.edges}
    alike: defaultdict[Hashable, list[Anomaly]] = defaultdict(list)
    for anomaly in shown:
        alike[_identity(anomaly, anomaly in causes, knowledge)].append(anomaly)
    logged: defaultdict[str, list[Anomaly]] = defaultdict(list)
    devices = {each.device for each in shown}
    for anomaly in findings.anomalies:
        if anomaly.onsets and anomaly.device in devices and anomaly.resource.kind != "change":
            logged[anomaly.device].append(anomaly)

    became: dict[Anomaly, Anomaly] = {}
    for group in sorted(alike.values(), key=lambda group: _firmness(group, causes)):
        whole = _joined(group)
        reports = [each for each in logged[whole.device] if each not in became and _is_same(each, whole, knowledge)]
        if reports:
            whole = _with_reports(whole, reports, knowledge)
        became |= dict.fromkeys([*group, *reports], whole)

    merged = _replaced(findings, became)
    unmerged = [each for each in findings.anomalies if each.onsets and each not in became]
    merged.edges += _to_far_ends(merged.edges, unmerged, knowledge) + _to_monitors(merged.edges, unmerged)
    _date_by_effects(merged.edges, set(became.values()))
    return merged, became


def _identity(anomaly: Anomaly, has_effects: bool, knowledge: Knowledge) -> Hashable:
    """One wrong setting may break several sessions, and is still one. Each failed test stands for itself."""
    if anomaly.role == "condition":
        return knowledge.reported_type(anomaly.type, anomaly.reason), anomaly.resource.id, has_effects
    if anomaly.path:
        return anomaly
    return anomaly.type, anomaly.resource[:2] if knowledge.types[anomaly.type].at == "port" else anomaly.resource


def _firmness(group: Iterable[Anomaly], causes: set[Anomaly]) -> tuple[int, bool]:
    return min((_FIRMEST_FIRST.index(each.basis), each not in causes) for each in group)


def _joined(group: Sequence[Anomaly]) -> Anomaly:
    ordered = sorted(group, key=lambda each: (_FIRMEST_FIRST.index(each.basis), not each.blamed))
    evidence = list(dict.fromkeys(line for each in ordered for line in each.evidence))
    return replace(ordered[0], evidence=evidence[: max(_MAX_LINES, len(ordered[0].evidence))])


def _is_same(logged: Anomaly, shown: Anomaly, knowledge: Knowledge) -> bool:
    """Whether a device's output shows what a log or an alert reported, and had not yet ended."""
    if not _is_one_thing(logged, shown, knowledge):
        return False
    seen = max((each.time for each in shown.evidence if each.time is not None), default=None)
    if seen is not None and logged.start > seen + WIDEST_STRAY:
        return False
    return logged.end is None or (seen is not None and logged.end >= seen)


def _is_one_thing(logged: Anomaly, shown: Anomaly, knowledge: Knowledge) -> bool:
    if shown.type not in knowledge.lineage(logged.type) and logged.type not in knowledge.lineage(shown.type):
        return False
    ours, theirs = shown.resource, logged.resource
    is_one_port = bool(ours.port and theirs.port and port_key(ours.port) == port_key(theirs.port))
    at = knowledge.types[logged.type].at
    if at == "port":
        return is_one_port
    if at == "session":
        if ours.port and theirs.port:
            return is_one_port
        return bool({ours.peer, ours.address} & {theirs.peer, theirs.address} - {None})
    return at == "device" or ours.part == theirs.part


def _with_reports(shown: Anomaly, reports: list[Anomaly], knowledge: Knowledge) -> Anomaly:
    """The reports give the times. The output gives the blame and the details."""
    reports = sorted(reports, key=Anomaly.order)
    first = reports[0]
    types = knowledge.types
    telling = max((shown, *reports), key=lambda each: (types[each.type].prior, len(knowledge.lineage(each.type))))
    if shown.role == "condition" and "misconfiguration" in knowledge.lineage(shown.type):
        telling = shown  # It has the two ends' values.
    ends = [each.end for each in reports if each.end is not None]
    return replace(
        shown,
        type=telling.type,
        resource=shown.resource._replace(peer=first.resource.peer or shown.resource.peer),
        reason=telling.reason,
        onsets=sorted(onset for each in reports for onset in each.onsets),
        end=max(ends) if len(ends) == len(reports) else None,
        evidence=[*(record for each in reports for record in each.evidence), *shown.evidence],
        role="symptom" if "symptom" in (shown.role, first.role) else "condition",
        reasons=frozenset().union(*(each.reasons for each in reports)),
        peers=shown.peers | first.peers,
        polled=first.polled,
        basis="observed",
    )


def _to_far_ends(edges: Iterable[ProvenEdge], logged: Iterable[Anomaly], knowledge: Knowledge) -> list[ProvenEdge]:
    """What breaks a session breaks it at both ends. Of parallel sessions, nothing says which is this one."""
    lasting: defaultdict[tuple[str, str, str | None], list[Anomaly]] = defaultdict(list)
    for anomaly in logged:
        if anomaly.end is None and knowledge.types[anomaly.type].at == "session":
            lasting[anomaly.type, anomaly.device, anomaly.resource.peer].append(anomaly)
    added = []
    for edge in edges:
        near = edge.effect
        far_ends = lasting.get((near.type, near.resource.peer or "", near.device), ())
        if len(far_ends) == 1:
            added.append(edge._replace(effect=far_ends[0]))
    return added


def _to_monitors(edges: Iterable[ProvenEdge], logged: Iterable[Anomaly]) -> list[ProvenEdge]:
    """A monitor's probe is one more test of a device. What stops tests to it, or its own, stops that too."""
    lasting: defaultdict[tuple[str, str], list[Anomaly]] = defaultdict(list)
    for anomaly in logged:
        if anomaly.end is None:
            lasting[anomaly.type, anomaly.resource.peer or anomaly.device].append(anomaly)
    added: dict[tuple[Anomaly, Anomaly], ProvenEdge] = {}
    for edge in edges:
        cause, test = edge.cause, edge.effect
        if kind := _AS_A_MONITOR_SEES_IT.get(test.type):
            devices = [*test.peers, test.device] if cause.device == test.device else test.peers
            for report in (each for device in devices for each in lasting.get((kind, device), ())):
                added[cause, report] = edge._replace(effect=report)
    return list(added.values())


def _date_by_effects(edges: Iterable[ProvenEdge], own: set[Anomaly]) -> None:
    """A setting that is proven to break something was there by the time that it broke."""
    earliest: dict[Anomaly, Anomaly] = {}
    for cause, effect, *_ in edges:
        if cause in own and not cause.onsets and effect.onsets and cause.basis != "suspected":
            earliest[cause] = min(earliest.get(cause, effect), effect, key=Anomaly.order)
    for cause, effect in earliest.items():
        cause.onsets, cause.polled = [effect.start], effect.polled
