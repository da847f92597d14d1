"""Whether a change that explains no symptom is cleared or stays a suspect, and why."""

from rootward.detect.changes.grouping import Change
from rootward.detect.changes.judgement import CLOCKS_DIFFER, Judged, Judgement, Status
from rootward.model.anomaly import Anomaly
from rootward.model.findings import Unknown


def status_of(case: Judgement, judged: Judged) -> tuple[Status, Unknown]:
    change, given = judged.change, case.given
    symptoms = [each for each in case.symptoms if each not in case.dropped]
    if change.is_exact and _came_after(symptoms, change, case):
        return "cleared", Unknown("change_came_later")
    has_recovered = any(each.end is not None for each in symptoms)
    # Two commits may have cancelled out, and what the first broke has then recovered.
    if not change.is_content_known or (
        has_recovered and sum(bool(each.records) for each in change.commits) > len(change.devices)
    ):
        return "suspect", Unknown("change_not_shown")
    reviewed = {each.line for each in given.intent.meant if each.line}
    edits = [each for each in change.edits if each.may_matter and reviewed.isdisjoint(each.texts)]
    if not edits:
        is_reviewed = any(each.may_matter for each in change.edits)
        return "cleared", Unknown(
            "change_is_meant" if is_reviewed else "change_is_inert" if change.edits else "change_is_empty"
        )
    effects = case.effects
    losses = [
        each
        for each in judged.losses
        if effects and each not in effects.meant and set(effects.losses[each]) & set(edits)
    ]
    state = case.state
    whole = {each.device for each in edits if state and each.splice and state.devices[each.device].settings.is_whole}
    unread = [each for each in edits if each.meaning == "unknown" or not each.splice or each.device not in whole]
    if not (losses or unread):
        return "cleared", Unknown("change_is_meant" if judged.losses else "change_loses_nothing")
    doubted = [*unread, *(edit for each in losses if effects and not each.is_sure for edit in effects.losses[each])]
    if symptoms and not case.is_a_gate:
        if not any(case.relevance.may_reach(edit, each) for edit in doubted for each in symptoms):
            return "cleared", Unknown("change_cannot_reach")
    if not unread:
        return "suspect", Unknown("change_loses")
    is_read = unread[0].meaning == "modelled" or not unread[0].splice
    return "suspect", Unknown(
        "change_needs_config" if is_read else "change_not_understood",
        {"line": unread[0].texts[0], "device": unread[0].device},
    )


def _came_after(symptoms: list[Anomaly], change: Change, case: Judgement) -> bool:
    """A later fault in a network that no link joins to the change's does not count."""
    later = [each for each in symptoms if each.start + CLOCKS_DIFFER >= (change.time or 0)]
    if len(later) == len(symptoms):
        return False
    if not later or case.given.topology.is_inferred:
        return not later
    networks = set(map(case.reach.component, change.devices))
    return None not in networks and all(case.reach.component(each.device) not in (None, *networks) for each in later)
