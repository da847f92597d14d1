"""Takes some lines out of the configurations in the model, and traces a flow through what is left."""

from collections.abc import Iterable
from typing import NamedTuple

from rootward.detect.state.complaint import Traced, trace_complaint
from rootward.detect.state.state import NetworkState
from rootward.network.citation import Citation
from rootward.network.complaint import Complaint
from rootward.platforms.configs.editing import EDITED
from rootward.repair.edits import Editor, joined
from rootward.repair.search import Repair, disagreeing_ports, with_edits
from rootward.util.errors import InputError

REMOVED_LINE = "removed_line"
"""The reason of a root that is known only by what its removal mends."""


class Removal(NamedTuple):
    lines: dict[str, tuple[str, ...]]
    """To type, by device."""
    state: NetworkState

    def traced(self, flow: Complaint) -> Traced | None:
        return trace_complaint(self.state.snapshot, self.state.tracer, flow)

    def as_repair(self, flow: Complaint) -> Repair:
        return Repair(self.lines, self.state.snapshot, flow, self.traced(flow))


def without(state: NetworkState, cited: Iterable[Citation]) -> Removal:
    """With no lines, the model as it is: what the devices had learnt is worked out again. Raises InputError."""
    lines: dict[str, tuple[str, ...]] = {}
    for line in cited:
        device = state.devices.get(state.snapshot.observations[line.observation].device)
        if not (device and (typed := Editor(device).undo(line).lines)):
            raise InputError(f'"{line.text[:80]}" cannot be undone', hint="give a setting, and not a heading")
        lines[device.name] = joined(lines.get(device.name, ()), typed)
    snapshot = with_edits(state.snapshot, lines, disagreeing_ports(state))
    if any(each.source.observation == EDITED for name in lines for each in snapshot.devices[name].settings.unmodelled):
        raise InputError("the model does not know what removing that does", hint="try another line")
    return Removal(lines, NetworkState(snapshot))
