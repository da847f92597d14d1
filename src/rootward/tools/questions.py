"""Answers the usual questions with no model: their words pick the tools, and the rows are the answer."""

import re
from collections.abc import Iterator
from itertools import islice

from rootward.model.answer import CitedFact, Statement
from rootward.model.diagnosis import Cause, ReportedAnomaly
from rootward.model.times import duration
from rootward.network.addresses import as_ip
from rootward.tools import findings, network
from rootward.tools.evidence import evidence_row
from rootward.tools.result import Row, text_of
from rootward.tools.view import View
from rootward.util.text import counted, listed_in_order

UNDERSTOOD = (
    "the cause, whether a device or a change is to blame, the impact, what has recovered, a flow between two ends, "
    "what was ruled out, or what to do"
)
_STANDING = {
    "cause": "This change is a cause.",
    "suspect": "Nothing proves this change a cause, and nothing clears it.",
    "cleared": "This change is cleared.",
}
_MAX_STATEMENTS = 6
_MAX_CITED = 3
_WORD = re.compile(r"\w(?:[\w.:/-]*\w)?")
_FLOW = re.compile(r"\b(?:reach|ping|connect|get to|talk|access|trace|path|flow|work|block|allow|permit)")
_SERVICE = re.compile(r"\b(?:tcp|udp)[/ ]?\d+|(?<=\bport )\d+\b|\b(?:ping|ssh|https?|dns|rdp|telnet|smtp)\b")
_CHANGE = re.compile(r"\b(?:commit|chang|config|push|edit|deploy|rollback|roll back)")
_IMPACT = re.compile(r"\b(?:affect|impact|effect|follow|blast|what else|who else)")
_RECOVERY = re.compile(r"\b(?:recover|still|c[ao]me back|back up|restor|resolved|is it over|how long)")
_RULED_OUT = re.compile(r"\b(?:rule[ds]? out|checked|excluded?|alternative|why not|could it be|miss)")
_NEXT = re.compile(r"\b(?:next|should|fix|mend|repair|to do|do now|do i do|do we do)")
_CAUSE = re.compile(r"\b(?:the network|cause|wrong|what happen|broke|why|fault|problem)")
_BLAME = re.compile(r"\b(?:blame|about|(?:is|was) it|related|involved|ok|fine|healthy)\b")


def cited(row: Row) -> CitedFact:
    is_a_line = row.get("source") and "line" not in row and "text" in row
    return CitedFact(
        id=row.get("id", ""), source=row.get("source"), text=row["text"].strip() if is_a_line else text_of(row)
    )


def devices_named(view: View, text: str) -> list[str]:
    words = (word.removesuffix("'s") for word in _WORD.findall(text))
    return list(dict.fromkeys(filter(None, (view.devices.get(word.lower()) for word in words))))


def by_rules(view: View, question: str) -> list[Statement] | None:
    """None if no rule knows what is asked."""
    text, named = question.lower(), devices_named(view, question)
    ends = [word for word in _WORD.findall(question) if as_ip(word) or word.lower() in view.devices]
    service = _SERVICE.search(text)
    is_of_the_complaint = service and not ends and view.state and view.state.snapshot.complaint
    if view.state and _FLOW.search(text) and (len(ends) > 1 or is_of_the_complaint):
        is_reversed = ends and re.search(r"\bfrom\W+" + re.escape(ends[1].lower()), text)
        statements = _flow(view, ends[::-1] if is_reversed else ends or ["", ""], service[0] if service else "")
    elif _CHANGE.search(text) and (view.diagnosis.changes or "config" not in text):
        statements = _changes(view, named, text)
    elif _RECOVERY.search(text):
        statements = _recoveries(view, named, text)
    elif _NEXT.search(text):
        statements = _plain(view.diagnosis.next_steps or ["The diagnosis has no next step."])
    elif named and any(each.search(text) for each in (_BLAME, _CAUSE, _IMPACT, _RULED_OUT)):
        statements = (each for name in named for each in _device(view, name))
    elif _IMPACT.search(text):
        statements = _impact(view)
    elif _RULED_OUT.search(text):
        statements = _ruled_out(view)
    elif _CAUSE.search(text):
        statements = verdict(view)
    else:
        return None
    return list(islice(statements, _MAX_STATEMENTS))


def _plain(texts: list[str]) -> Iterator[Statement]:
    return (Statement(text=text, citations=[]) for text in texts)


def _with_evidence(view: View, text: str, anomaly: str | None) -> Statement:
    """A silent root has none of its own, and cites that of its effects."""
    names = list(view.anomalies[anomaly].evidence) if anomaly else []
    if anomaly and not names:
        names = [name for row in findings.get_effects(view, anomaly).rows for name in row["evidence"][:1]]
    return Statement(text=text, citations=[fact for name in names for fact in _facts(view, name)][:_MAX_CITED])


def _facts(view: View, name: str) -> list[CitedFact]:
    record = view.record(name)
    lines = [CitedFact(id=name, source=line.source, text=line.text) for line in record.lines]
    return lines or [cited(evidence_row(record))]


def _lost(view: View, cause: Cause) -> Statement:
    return _with_evidence(view, f"{cause.summary} It is not named as a cause: {cause.why_not}.", cause.anomaly)


def verdict(view: View) -> Iterator[Statement]:
    diagnosis = view.diagnosis
    lead = {"fault": "The evidence shows a fault.", "healthy": "", "inconclusive": "The evidence does not settle it."}
    first = next(iter(diagnosis.causes or diagnosis.alternatives), None)
    yield _with_evidence(
        view, f"{lead[diagnosis.verdict]} {diagnosis.summary}".strip(), first.anomaly if first else None
    )
    yield from (_with_evidence(view, each.summary, each.anomaly) for each in diagnosis.causes[1:])


def _flow(view: View, ends: list[str], service: str) -> Iterator[Statement]:
    result = network.trace(view, ends[0], ends[1], service)
    lines = [CitedFact(id=e["id"], source=e["source"], text=e["line"]) for e in result.rows if e.get("id")]
    yield Statement(text=result.about["summary"], citations=list(dict.fromkeys(lines))[-_MAX_CITED:])


def _changes(view: View, named: list[str], text: str) -> Iterator[Statement]:
    changes = [each for each in view.diagnosis.changes if not named or not set(named).isdisjoint(each.devices)]
    words = set(re.findall(r"[\w.-]+", text))
    # Someone's change is that person's alone.
    users = {each.user for each in changes if each.user and each.user.lower() in words}
    for change in (each for each in changes if not users or each.user in users):
        lines = sorted((each for each in change.lines if each.sign != " "), key=lambda each: not each.guilty)
        facts = [CitedFact(id=change.id, source=each.source, text=each.sign + each.text) for each in lines[:_MAX_CITED]]
        logged = _with_evidence(view, "", change.anomaly if change.anomaly in view.anomalies else None)
        yield Statement(text=f"{_STANDING[change.status]} {change.summary}", citations=facts or logged.citations)
    if not changes:
        where = f" of {listed_in_order(named)}" if named else ""
        yield from _plain(
            [f"The evidence shows no change{where}. One that was not logged would need --baseline to show."]
        )


def _recoveries(view: View, named: list[str], text: str) -> Iterator[Statement]:
    """Of each type of damage, or of those that the question names."""
    statuses = ("root", "effect") if view.diagnosis.causes and not named else ("root", "effect", "unexplained")
    by_title: dict[str, list[ReportedAnomaly]] = {}
    for each in view.anomalies.values():
        if each.status in statuses and each.evidence and (not named or each.device in named):
            by_title.setdefault(each.title, []).append(each)
    words = set(_WORD.findall(text))
    asked = [title for title in by_title if title.split()[0].lower() in words]
    for title in asked or by_title:
        own = by_title[title]
        ends = [each.end for each in own if each.end]
        lasting = [each for each in own if not each.end]
        where = listed_in_order({each.device or each.resource for each in lasting or own})
        state = f"no recovery is in the evidence, for {len(lasting)} of {len(own)}"
        if not lasting:
            state = f"ended at {max(ends):%H:%M:%S} UTC"
            lengths = [(each.end - each.start).total_seconds() for each in own if each.start and each.end]
            state += f", after {'up to ' * (len(own) > 1)}{duration(max(lengths))}" if lengths else ""
        last = (lasting or own)[0].evidence[-1]
        yield Statement(text=f"{title[0].upper()}{title[1:]} on {where}: {state}.", citations=_facts(view, last)[:1])
    if not by_title:
        yield from _plain(
            [f"The diagnosis has no damage{' on ' + listed_in_order(named) if named else ''} to recover from."]
        )


def _impact(view: View) -> Iterator[Statement]:
    for cause in view.diagnosis.causes:
        effects = findings.get_effects(view, cause.anomaly)
        spread = f"{counted(effects.total, 'effect')}, on {listed_in_order(cause.affected, 8)}"
        text = f"{cause.summary} It has {spread if effects.total else 'no effect in the evidence'}."
        names = [name for row in effects.rows for name in row["evidence"][:1]][:_MAX_CITED]
        yield Statement(text=text, citations=[_facts(view, name)[0] for name in names])
    if not view.diagnosis.causes:
        yield from verdict(view)


def _device(view: View, name: str) -> Iterator[Statement]:
    diagnosis = view.diagnosis
    found = [
        _with_evidence(view, f"{name} is blamed. {e.summary}", e.anomaly) for e in diagnosis.causes if name in e.devices
    ]
    for cause in (each for each in diagnosis.causes if name in each.affected and name not in each.devices):
        own = {each.effect for each in diagnosis.edges if view.anomalies[each.effect].device == name}
        first = next((each for each in view.anomalies.values() if each.id in own), None)
        found.append(
            _with_evidence(view, f"{name} suffers from a cause elsewhere. {cause.summary}", first.id if first else None)
        )
    found += [_lost(view, each) for each in diagnosis.alternatives if name in each.devices]
    records = sum(1 for _ in view.records(name))
    nothing = f"{name} is in no root and no effect. The evidence has {counted(records, 'record')} of it."
    yield from found or _plain([nothing])


def _ruled_out(view: View) -> Iterator[Statement]:
    diagnosis = view.diagnosis
    found = [_lost(view, each) for each in diagnosis.alternatives[:_MAX_CITED]]
    if diagnosis.ruled_out:
        names = [ids[0] for ids in diagnosis.ruled_out_by.values()][:_MAX_CITED]
        text = f"Ruled out: {'; '.join(diagnosis.ruled_out)}."
        found.append(Statement(text=text, citations=[_facts(view, name)[0] for name in dict.fromkeys(names)]))
    yield from found or _plain(["Nothing was ruled out, and no other cause came close."])
    yield from _plain(diagnosis.blind_spots)
