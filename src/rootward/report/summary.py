"""The sentence or two that open a report."""

from collections.abc import Sequence

from rootward.causal.analysis import Analysis
from rootward.causal.ranking import NOT_ASKED_ABOUT, UNLISTED_PORT
from rootward.causal.roots import Root
from rootward.model.diagnosis import Cause
from rootward.report.messages import Messages
from rootward.util.text import counted, listed


def of_causes(causes: Sequence[Cause], messages: Messages) -> str:
    others, incidents = len(causes) - 1, len({cause.incident for cause in causes})
    if not others:
        return causes[0].summary
    roots = f"is {counted(others, 'more root')}" if others == 1 else f"are {counted(others, 'more root')}"
    more = messages.say("more_incidents" if incidents > 1 else "more_roots", roots=roots, incidents=str(incidents))
    return f"{causes[0].summary} {more}"


def unexplained(analysis: Analysis) -> list[Root]:
    """The faults that are neither causes nor explained, as far as they are what was asked about."""
    return [root for root in analysis.candidates if not root.is_rejected and root.doubt != NOT_ASKED_ABOUT]


def are_all_desk_ports(roots: Sequence[Root]) -> bool:
    return bool(roots) and all(root.doubt == UNLISTED_PORT and root.anomaly.type == "link_down" for root in roots)


def why_inconclusive(analysis: Analysis, shown: dict[Root, Cause], messages: Messages) -> str:
    roots = unexplained(analysis)
    unknown = [each for each in analysis.unknown if each.reason in analysis.graph.knowledge.messages]
    is_at_the_edge = all(root.doubt == UNLISTED_PORT for root in roots)
    if analysis.run.partial or (analysis.cluster and is_at_the_edge):
        return messages.explain(unknown[0])
    if are_all_desk_ports(roots) and not any(each.reason == "severe_messages" for each in unknown):
        ports = dict.fromkeys(f"{root.anomaly.device} {root.anomaly.resource.port}" for root in roots)
        return messages.say("only_unlisted_ports", number=counted(len(ports), "port"), ports=listed(ports, 3))
    if first := next((shown[root] for root in roots if root in shown), None):
        if len(roots) > 1 and "output" in roots[0].anomaly.signals:
            more = messages.say("more_symptoms", checks=counted(len(roots) - 1, "more check"))
            return f"{first.summary} {more} {messages.say('cause_not_shown')}"
        where = listed(first.devices) or "the alert's source"
        return f"{first.summary} {messages.say('cause_elsewhere', devices=where)}"
    return messages.explain(unknown[0]) if unknown else ""
