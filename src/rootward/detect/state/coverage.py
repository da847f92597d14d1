"""How much of the network the output shows, and so whether finding nothing proves anything."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rootward.detect.state.detector import StateFindings
from rootward.model.findings import Unknown
from rootward.network.requests import Cost, Need
from rootward.network.snapshot import Problem
from rootward.util.text import counted


@dataclass
class Coverage:
    is_probed: bool
    """Whether rootward chose the commands, so that what it did not ask is known not to matter."""
    unanswered: dict[str, str | None]
    """The devices that could not be looked at, each with what the transport said. None if their ports are unread."""
    unread: dict[tuple[str, Problem], set[str]]
    """By program and problem, the devices on which a needed command told nothing."""
    left: list[Need]
    """What the survey and the sweep still want."""
    unseen: list[str]
    """The devices of the topology of which no output was given."""

    @property
    def is_cut_short(self) -> bool:
        return self.is_probed and any(need.request.cost < Cost.LOAD for need in self.left)

    @property
    def is_whole(self) -> bool:
        return self.is_probed and not (self.unanswered or self.unread or self.is_cut_short)


def coverage_of(found: StateFindings, is_probed: bool) -> Coverage:
    snapshot = found.state.snapshot
    unanswered: dict[str, str | None] = {}
    for name, device in snapshot.devices.items():
        if said := device.unanswered or (None if device.answered else device.refusal):
            unanswered[name] = said.text
        elif is_probed and device.answered and not (device.interfaces.complete or device.addresses.complete):
            unanswered[name] = None
    unread: defaultdict[tuple[str, Problem], set[str]] = defaultdict(set)
    for index, problem in snapshot.unread.items():
        output = snapshot.observations[index]
        program = output.command.partition(" ")[0]
        is_needed = problem != "absent" or program in snapshot.needed_programs
        if is_probed and is_needed and snapshot.devices[output.device].answered:
            unread[program, problem].add(output.device)
    left = [need for need in found.needs.values() if not need.hypotheses]
    unseen = [name for name, device in snapshot.devices.items() if not (device.answered or device.unanswered)]
    return Coverage(is_probed, unanswered, dict(unread), left, [] if is_probed else unseen)


def gaps(found: StateFindings, coverage: Coverage) -> Iterator[Unknown]:
    """The weightiest reason why finding no fault in this output would prove nothing."""
    snapshot, devices = found.state.snapshot, found.state.devices.values()
    unread = list(snapshot.unread.values()).count("unknown")
    if coverage.is_probed and not any(device.answered for device in devices):
        yield Unknown("no_device_answered")
    elif found.query.text:
        yield Unknown("symptom_not_seen")
    elif unread and not coverage.is_probed:
        outputs = counted(len(snapshot.observations), "output")
        yield Unknown("unread_outputs", {"unread": f"{unread:,}", "outputs": outputs})
    elif not coverage.is_whole:
        yield Unknown("only_oddities" if found.findings.anomalies else "partial_view")
    elif not snapshot.test_results and any(device.is_network_os for device in devices):
        yield Unknown("no_traffic_tested")
