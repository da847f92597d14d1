"""Ties the symptoms to the edits whose undoing ends them in the model."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

from rootward.detect.changes.judgement import AT_ONCE, MOST_LINES_CITED, Judgement
from rootward.model.anomaly import Anomaly, Basis
from rootward.model.findings import ProvenEdge, Unknown
from rootward.network.changes import Edit

if TYPE_CHECKING:  # Logs alone need no model of the network.
    from rootward.detect.changes.effects import Effects
    from rootward.detect.changes.loss import Loss


_MOST_LOSSES_LISTED = 200


def blame_by_the_model(case: Judgement, effects: "Effects") -> None:
    for anomaly, edits in effects.failed_tests.items():
        case.blame(edits, anomaly)
    listed: list[tuple[Loss, Anomaly]] = []
    settings = [each for each in case.findings.anomalies if each.role == "condition" and each.blamed]
    if not case.is_a_gate:
        settings = [each for each in settings if case.harm_of(each)]
    for loss, edits in effects.losses.items():
        for judged in dict.fromkeys(case.of_edit[each] for each in edits):
            judged.losses.append(loss)
        seen = [*case.symptoms, *(settings if loss.kind == "port" else ())]
        shown = [each for each in seen if case.relevance.shows(each, loss) and _lasts(case, each, edits)]
        if loss in effects.meant:
            case.drop(shown)
            continue
        is_required = loss.type == "intent_violated"
        if is_required and not loss.is_sure:
            case.added.unknown.append(Unknown("intent_not_traced", loss.params))
        elif is_required or (case.is_a_gate and loss.is_sure and not shown):
            shown = [_anomaly_of(case, loss, edits)] if is_required or len(listed) < _MOST_LOSSES_LISTED else []
            case.added.anomalies += shown
            if above := next((anomaly for each, anomaly in reversed(listed) if _leads_to(case, each, loss)), None):
                case.added.edges += [ProvenEdge(above, each) for each in shown]
                case.effects_of[above] += shown
        for anomaly in shown:
            case.blame(edits, anomaly)
            if loss in effects.need_a_failure:
                effects.need_a_failure.add(anomaly)
        listed += [(loss, each) for each in shown[:1]]


def _lasts(case: Judgement, symptom: Anomaly, edits: Sequence[Edit]) -> bool:
    """What came back by itself was not lost to an edit of long before, which is still there."""
    times = [time for each in edits if (time := case.of_edit[each].change.time) is not None]
    return symptom.end is None or any(abs(symptom.start - each) <= AT_ONCE for each in times)


def _leads_to(case: Judgement, first: "Loss", second: "Loss") -> bool:
    from rootward.detect.changes.loss import Kind

    assert case.effects
    order, losses = get_args(Kind), case.effects.losses
    if order.index(first.kind) >= min(order.index(second.kind), order.index("route")):
        return False
    is_one_port = first.resource[:2] == second.resource[:2] or second.kind in ("route", "redundancy")
    return is_one_port and second.kind != "flow" and set(losses[first]) == set(losses[second])


def _anomaly_of(case: Judgement, loss: "Loss", edits: Sequence[Edit]) -> Anomaly:
    evidence = case.cited(edits)
    basis: Basis = "derived" if edits else "observed"
    if not edits and loss.flow and case.effects and case.state:
        path = case.effects.models.now.trace(loss.flow)
        steps = [each.source for each in next(path.branches()) if each.source]
        lines = [each for drop in path.drops for each in drop.evidence] or steps
        evidence += map(case.state.cite, lines[:MOST_LINES_CITED])
    return Anomaly(loss.type, loss.resource, evidence=evidence, basis=basis, reason=loss.reason, params=loss.params)


def excuse_what_is_meant(case: Judgement) -> None:
    """A check may find fault with a line all of whose losses the intent lists."""
    if not (effects := case.effects):
        return
    meant = {edit for loss in effects.meant for edit in effects.losses[loss]}
    meant -= {edit for loss, edits in effects.losses.items() if loss not in effects.meant for edit in edits}
    for judged in case.judged:
        excused = [anomaly for anomaly, edits in judged.explains.items() if meant.issuperset(edits)]
        case.drop([each for anomaly in excused for each in (anomaly, *case.harm_of(anomaly))])
        judged.explains = {anomaly: own for anomaly, own in judged.explains.items() if anomaly not in excused}
        judged.guilty = {each: None for each in judged.guilty if each not in meant}
