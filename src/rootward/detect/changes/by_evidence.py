"""Ties the symptoms to edits whose effect the model cannot show: by a check, by their aim, or by elimination."""

import re

from rootward.detect.changes.judgement import AT_ONCE, Judgement
from rootward.model.anomaly import Anomaly
from rootward.network.changes import Edit

_MOST_OF_THEM = 0.6
_ADDRESS = re.compile(r"[\da-f]+(?:[.:][\da-f]+){3,}(?:/\d+)?")


def blame_by_the_checks(case: Judgement) -> None:
    """A setting that a check finds at fault is the doing of the edit that it cites, or that broke the same things."""
    edits = [each for each in case.of_edit if each.may_matter]
    settings = (each for each in case.findings.anomalies if each.blamed and each not in case.dropped)
    types, covered = case.given.knowledge.types, set[Anomaly]()

    cured = case.effects.failed_tests if case.effects else {}

    def likelihood(setting: Anomaly) -> tuple[bool, bool, float]:
        is_cited = any(_cites(case, setting, each) for each in edits if each.device == setting.device)
        return setting.basis == "suspected", not is_cited, -types[setting.type].prior

    for setting in sorted(settings, key=likelihood) if edits else ():
        if covered.issuperset(harm := case.harm_of(setting)):
            continue
        near = {setting.device, setting.resource.peer, *setting.blamed}
        known = [edit for each in case.judged for anomaly in harm for edit in each.explains.get(anomaly, ())]
        cited = [each for each in edits if each.device in near and _cites(case, setting, each)]
        if harm and cured.keys() >= set(harm) and all(each.device not in near for each in known):
            case.dropped.add(setting)  # The model shows that all of this harm is another device's doing.
            continue
        if known and all(each in known or case.is_cleared_by_the_model(each) for each in cited):
            found = [each for each in dict.fromkeys(known) if each.device in near or setting.role == "symptom"]
        elif known or setting.basis == "suspected" or not _is_a_setting(case, setting):
            found = cited
        else:
            suspects = (each for each in edits if each.device in near and not case.is_cleared_by_the_model(each))
            found = [each for each in suspects if case.relevance.may_reach(each, setting)]
            found = cited or [each for each in found if case.relevance.is_aimed_at(each, setting)] or found
            found = [each for each in found if each.device in setting.blamed] or found
        if found and (known or len({case.of_edit[each] for each in found}) == 1):
            covered.update(harm)
            for anomaly in (setting, *(() if known else harm)):
                case.blame(found, anomaly)


def _is_a_setting(case: Judgement, anomaly: Anomaly) -> bool:
    return bool(case.relevance.kinds(anomaly) & {"misconfiguration", "config_change", "service_down"})


def _cites(case: Judgement, setting: Anomaly, edit: Edit) -> bool:
    """Or names an address that the edit has taken away."""
    removed = {word for each in edit.removed for word in _ADDRESS.findall(each.text)}
    if not edit.added or not case.state:
        return not removed.isdisjoint(setting.params.values())
    lines = (each for each, line in case.state.cited.items() if line in setting.evidence)
    if edit.subject == "configuration":
        return any(each == edit.added if edit.splice else each.text == edit.added.text for each in lines)
    words = edit.added.text.partition(":")[2] if edit.subject == "services" else edit.added.text
    return any(each.observation == edit.added.observation and each.text.endswith(words.strip()) for each in lines)


def blame_by_aim(case: Judgement) -> None:
    """A port or a session that fails just after a line of its own was typed."""
    edits = [each for each in case.of_edit if each.may_matter and (each.port or each.neighbor)]
    for edit in (each for each in edits if not case.is_cleared_by_the_model(each)):
        change = case.of_edit[edit].change
        for symptom in (each for each in case.symptoms if case.relevance.is_aimed_at(edit, each)):
            is_at_once = change.is_exact and change.time and symptom.start - change.time <= AT_ONCE
            is_stated = symptom.type in ("interface_shutdown", "bgp_neighbor_shutdown")
            if (is_at_once or is_stated) and not (edit.splice and case.is_blamed(symptom)):
                case.blame([edit], symptom)


def blame_by_elimination(case: Judgement) -> None:
    """Tests that passed in the baseline and that nothing explains, with only one change on their way."""
    state = case.state
    if not (state and state.earlier and state.earlier.test_results):
        return
    from rootward.detect.state.checks.drift import from_earlier
    from rootward.detect.state.checks.outliers import BY_ROUTING, bearing_on

    firm = (each for each in case.findings.anomalies if each.blamed and each.basis == "observed")
    explained = {each for setting in firm for each in case.harm_of(setting)}
    left = [each for each in state.symptoms if each.anomaly not in explained and not case.is_blamed(each.anomaly)]
    bearings = {each.anomaly: bearing_on(state, each) for each in left}
    if 2 * len(left) <= len(state.symptoms):
        return
    fits: dict[Edit, tuple[bool, float]] = {}
    for edit in (each for each in case.of_edit if each.may_matter):
        weights = [own.get(edit.device, 0) for each, own in bearings.items() if case.relevance.may_reach(edit, each)]
        # Any router's policy may hold a route back. A filter or a tunnel has to be on the way.
        weights = [each for each in weights if each > BY_ROUTING or edit.subject in ("configuration", "services")]
        if (share := sum(weights) / len(left)) >= _MOST_OF_THEM:
            fits[edit] = not case.is_cleared_by_the_model(edit), round(share, 1)
    best = [each for each, fit in fits.items() if fit == max(fits.values())]
    drifted = {
        name for name, own in from_earlier(state).items() if own and any(name in each for each in bearings.values())
    }
    is_alone = len({case.of_edit[each] for each in best}) == 1 and drifted <= {each.device for each in best}
    for edit in best:
        case.of_edit[edit].basis = "derived" if is_alone else "suspected"
        for anomaly in (each for each, own in bearings.items() if edit.device in own):
            case.blame([edit], anomaly)
