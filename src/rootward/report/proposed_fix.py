"""The lines that would end the leading cause, and what the model shows once they are applied."""

from collections.abc import Sequence

from rootward.causal.roots import Root
from rootward.detect.state.state import NetworkState
from rootward.model.flow_trace import DeviceEdit, ProposedFix
from rootward.report.failed_test import tests_among
from rootward.report.flow_trace import flow_trace
from rootward.report.messages import Messages
from rootward.report.next_steps import settings_made_by


def proposed_fix(state: NetworkState, causes: Sequence[Root], messages: Messages) -> ProposedFix | None:
    devices = [name for root in causes[:1] for name in messages.blame(root.anomaly).devices if name in state.devices]
    if not any(state.devices[name].config or state.devices[name].is_network_os for name in devices):
        return None
    from rootward.repair.removal import REMOVED_LINE, without
    from rootward.repair.search import Fault, Repair, repair

    root = causes[0]
    evidence = {line for each in (root.anomaly, *settings_made_by(root)) for line in each.evidence}
    failed = (each for each in tests_among(state, root.effects) if each.path.verdict == "fails")
    test = next((each.test for each in failed if each.test), None)
    lines = {citation for citation, line in state.cited.items() if line in evidence}
    if root.anomaly.reason == REMOVED_LINE and test and (flow := state.flow_of(test)):
        found: Repair | None = without(state, sorted(lines)).as_repair(flow)
    else:
        found = repair(state, Fault(devices, lines, test))
    if not found:
        return None
    edits = [DeviceEdit(device=name, lines=list(own)) for name, own in found.lines.items()]
    if not (found.traced and found.complaint):
        return ProposedFix(edits=edits, summary=messages.say("fix_ends_agree"))
    trace = flow_trace(found.traced, found.complaint, found.snapshot, messages)
    return ProposedFix(edits=edits, summary=messages.say(f"fix_{trace.verdict}", trace=trace.summary), trace=trace)
