"""Checks a claim that some lines of a configuration are the fault, by undoing them in the model."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rootward.causal.assessment import Assessment
from rootward.detect.state.complaint import Traced
from rootward.detect.state.state import NetworkState
from rootward.llm.question import Refusal, Unproven
from rootward.model.findings import Findings, ProvenEdge
from rootward.model.resource import Resource
from rootward.network.citation import Citation
from rootward.network.complaint import Complaint
from rootward.repair.edits import Editor
from rootward.repair.removal import REMOVED_LINE, Removal, without
from rootward.util.errors import InputError
from rootward.util.text import listed

_MAX_FLOWS = 20
_MAX_RIVALS = 8


def undone(assessment: Assessment, cited: Sequence[Citation]) -> Findings:
    """Raises Refusal if the model shows that they are not the fault, and Unproven if it cannot tell."""
    state = assessment.found.state
    lines = [line for line in cited if Editor(state.devices[_device_of(state, line)]).undo(line).lines]
    tested = ((each, state.flow_of(each.test)) for each in assessment.unexplained[:_MAX_FLOWS] if each.test)
    flows = {symptom: flow for symptom, flow in tested if flow}
    if not (lines and flows):
        raise Unproven("There is no failing flow to try it on" if lines else "It is no setting that can be undone")
    now = without(state, [])
    before = {
        flow: traced for flow in flows.values() if (traced := now.traced(flow)) and traced.path.verdict == "fails"
    }
    if not before:
        raise Unproven("The trace does not show the flow failing, so it cannot show what mends it")

    def mended(by: Sequence[Citation]) -> list[Complaint]:
        with suppress(InputError):
            after = without(state, by)
            if _adjacencies(now) <= _adjacencies(after):
                return [flow for flow, traced in before.items() if _is_mended(now, traced, after, after.traced(flow))]
        return []

    if not (cured := mended(lines)):
        raise Refusal(f"undoing {_quoted(lines)} in the model mends no flow, or breaks something else")
    for line in list(lines):
        if (fewer := [each for each in lines if each != line]) and mended(fewer) == cured:
            lines = fewer
    device, *others = dict.fromkeys(_device_of(state, line) for line in lines)
    if others:
        raise Unproven("It takes undoing lines on several devices to mend the flow")
    # Steering traffic round a fault mends it too, and so does either half of a loop.
    elsewhere = [e for e in before[cured[0]].path.deciding_lines() if e.line and _device_of(state, e) != device]
    if rival := next((each for each in elsewhere[:_MAX_RIVALS] if mended([each])), None):
        raise Unproven(
            f"Undoing it mends the flow, but so does undoing {_quoted([rival])} on {_device_of(state, rival)}"
        )
    params: dict[str, Any] = {"lines": _quoted(lines), "source": cured[0].source, "destination": cured[0].destination}
    findings = Findings()
    findings.add(state.condition("misconfiguration", REMOVED_LINE, Resource(device), lines, explains=(), **params))
    symptoms = [symptom.anomaly for symptom, flow in flows.items() if flow in cured]
    effects = dict.fromkeys(each for one in symptoms for each in assessment.found.missing_routes.get(one, [one]))
    findings.add([ProvenEdge(findings.anomalies[0], each) for each in effects])
    return findings


def _device_of(state: NetworkState, line: Citation) -> str:
    return state.snapshot.observations[line.observation].device


def _quoted(lines: Sequence[Citation]) -> str:
    return listed(f'"{line.text[:120]}"' for line in lines)


def _adjacencies(model: Removal) -> set[object]:
    formed = (each for each in model.state.tracer.pairings.all if not each.mismatches)
    return {(each.kind, frozenset((end.device.name, end.port) for end in (each.a, each.b))) for each in formed}


def _is_mended(now: Removal, before: Traced, edited: Removal, after: Traced | None) -> bool:
    """A flow passes for nothing if its source or its destination has gone from the model."""
    if not after or after.path.verdict != "passes" or after.flow != before.flow:
        return False
    ends = [each for each in (before.flow.source, before.flow.destination) if each]
    old, new = (
        {(port.device.name, port.name) for end in ends for port in model.state.tracer.lans.holding(end)}
        for model in (now, edited)
    )
    return bool(new) == bool(old) and old <= new
