"""OpenFlow switches, their flows and their controller."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rootward.dataplane.flow import DropKind, Flow
from rootward.detect.state.checks.services import listener
from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.inventory import InventoryHost
from rootward.network.openflow import FlowEntry
from rootward.network.requests import Connect
from rootward.util.text import listed

_USUAL_PORTS = range(6633, 6660)


def _switches(state: NetworkState) -> list[Device]:
    return [device for device in state.devices.values() if device.switch]


def notice_control_plane(state: NetworkState) -> None:
    for number, device in enumerate(_switches(state)):
        switch = device.switch
        if not (switch and switch.controller):
            continue
        address, port = switch.controller
        path = state.tracer.round_trip(device.name, Flow(address, "tcp", port))
        if number == 0 or not path.is_clear:
            state.ask(device, Connect(address, port), "dial the OpenFlow controller")
        # Its database says so up to five seconds late, so an open connection counts for more.
        is_open = any(
            (each.state, each.peer, each.peer_port) == ("established", address, port) for each in device.sockets
        )
        if switch.is_connected is False and not is_open:
            summary = f"{device.name} is not connected to its controller at {address}:{port}"
            state.suffer(
                "controller_lost",
                device.name,
                summary,
                switch.last_error or switch.controller_source,
                peer=state.network.owner(address),
            ).path = path


def controllers(state: NetworkState) -> Iterator[Finding]:
    dialled = {device.switch.controller for device in _switches(state) if device.switch and device.switch.controller}
    named = state.network.servers("controller") or [
        each for each in state.devices.values() if "controller" in each.name
    ]
    for address, port in sorted(dialled):
        owner = state.network.owner(address)
        device = (
            state.devices[owner] if owner else next(iter(named), Device(str(address), InventoryHost(name=str(address))))
        )
        calls = [each for each in state.symptoms if each.test and each.test.kind == "tcp" and each.test.port == port]
        controller = _Controller(state, device, port, state.typed("controller_lost") + calls)
        if finding := controller.seen_closely() or controller.seen_from_the_switches():
            yield finding


@dataclass
class _Controller:
    state: NetworkState
    device: Device
    port: int
    lost: list[Symptom]

    def _blame(self, kind: str, deed: str, evidence: list[Citation], fix: str, confidence: float) -> Finding:
        traffic_too = [each for each in self.state.symptoms if each.test and self.lost]
        return Finding(
            type=kind,
            devices=[self.device.name],
            summary=f"The controller on {self.device.name} {deed}",
            evidence=evidence,
            explains=list(dict.fromkeys(self.lost + traffic_too)),
            confidence=confidence,
            fix=f"On {self.device.name}: {fix}",
        )

    def seen_closely(self) -> Finding | None:
        device, port = self.device, self.port
        found = listener(device, "tcp", port)
        if found and (frozen := [each.source for each in device.processes.rows if each.state == "stopped"]):
            self.lost.append(self.state.suffer("controller_lost", device.name, "The switches get no answer", *frozen))
            return self._blame("sdn_controller_crash", "is stopped", frozen, "restart it", 0.96)
        if found:
            deed = f"listens on port {port}, yet its switches cannot connect, as under a filter"
            finding = self._blame("southbound_port_block", deed, [found.source], "nft list ruleset", 0.75)
            return finding if self.lost and not device.acls.complete else None
        if others := [each for each in device.sockets if each.state == "listening" and each.port in _USUAL_PORTS]:
            deed = f"listens on port {others[0].port}, but its switches dial {port}"
            return self._blame("southbound_port_mismatch", deed, [others[0].source], f"have it listen on {port}", 0.96)
        if table := device.tcp_listeners.complete:
            return self._blame("sdn_controller_crash", "is not running", [table], "read its log, and start it", 0.95)
        return None

    def seen_from_the_switches(self) -> Finding | None:
        """Leads only. A closed port answers at once; a filter, like a dead machine, does not."""
        failed = [each.switch for each in _switches(self.state) if each.switch and each.switch.last_error]
        errors = [switch.last_error for switch in failed if switch.last_error]
        if self.device.tcp_listeners.complete or not failed:
            return None
        if failed[0].was_refused:
            return self._blame("sdn_controller_crash", "has ended, or listens elsewhere", errors[:2], "ss -tlnp", 0.58)
        deed = "lets calls time out: it is filtered, or down"
        return self._blame("southbound_port_block", deed, errors[:2], "nft list ruleset", 0.58)


def flows(state: NetworkState) -> Iterator[Finding]:
    holders: defaultdict[str, list[Device]] = defaultdict(list)
    for device in _switches(state):
        assert device.switch
        holders[device.switch.datapath[0] if device.switch.datapath else device.name].append(device)
        for flow in device.switch.flows.rows:
            if finding := _bad_flow(state, device, flow):
                yield finding
    for twins in (each for each in holders.values() if len(each) > 1):
        # The one whose flows are meant for the other sends traffic to the wrong ports, or has none for its own hosts.
        def misfits(device: Device) -> int:
            attached = [far.device for end in state.network.cabled(device.name) if (far := state.network.far_end(end))]
            own = {
                address
                for name in attached
                if state.network.is_endpoint(state.devices[name])
                for address in state.network.addresses(state.devices[name])
            }
            return len(own - {flow.match.host for flow in device.switch.flows.rows}) if device.switch else 0

        odd, other, *_ = sorted(twins, key=misfits, reverse=True)
        yield Finding(
            type="switch_datapath_id_conflict",
            devices=[odd.name] if misfits(odd) > misfits(other) else [odd.name, other.name],
            summary=f"{odd.name} has the datapath id of {other.name}, and so gets its flows",
            evidence=[each.switch.datapath[1] for each in (odd, other) if each.switch and each.switch.datapath],
            explains=[each for each in state.symptoms if each.involves & {odd.name, other.name}],
            confidence=0.97,
            fix=f"Give {odd.name} its own datapath id.",
        )


def _bad_flow(state: NetworkState, device: Device, flow: FlowEntry) -> Finding | None:
    assert device.switch

    def met(*kinds: DropKind) -> list[Symptom]:
        return [each for each in state.symptoms if any(one.evidence == (flow.source,) for one in each.path.met(*kinds))]

    # Where the trace could not get this far, the flow's own counter shows that it is at work.
    untraced = [
        each
        for each in state.typed("ping_failed", "packet_loss")
        if (each.path.is_partial or each.path.met("no_flow")) and flow.hits
    ]
    came_in, name_of = flow.match.in_port, device.switch.port_name
    goes_back = any(
        kind == "in_port" or (kind == "output" and came_in and name_of(port) == name_of(came_in))
        for kind, port in flow.actions
    )
    outranks = (
        not any(each.priority > flow.priority and each.match == flow.match for each in device.switch.flows.rows)
        and flow.priority > 0
    )
    if met("flow_loop") or (goes_back and flow.match.size <= 3):
        kind, harm, explains = (
            "flow_rule_loop",
            "sends packets back where they came from",
            met("flow_loop", "flow_drop") or untraced,
        )
    elif met("flow_drop") or (not flow.actions and outranks and not flow.match.source_mac):
        kind, harm, explains = (
            "flow_rule_shadowing",
            "drops traffic ahead of the flows that would forward it",
            met("flow_drop") or untraced,
        )
    elif explains := met("flow_astray"):
        kind, harm = "flow_misconfiguration", "sends traffic to a wrong port or MAC address"
    else:
        return None
    return Finding(
        type=kind,
        devices=[device.name],
        summary=f"A flow of priority {flow.priority} on {device.name} {harm}",
        evidence=[flow.source],
        explains=explains,
        confidence=0.95 if kind != "flow_misconfiguration" else 0.85,
        fix=f"Delete the flow on {device.name} with ovs-ofctl --strict del-flows, and find what wrote it.",
        is_joint=kind == "flow_rule_loop",
    )


def missing_flows(state: NetworkState) -> Iterator[Finding]:
    for device in _switches(state):
        met = [(each, one) for each in state.symptoms for one in each.path.met("no_flow") if one.device == device.name]
        # A switch with a reactive controller has no flow until it has asked for one.
        if met and device.is_fully_read:
            summary = (
                f"{device.name} has no flow for {listed(dict.fromkeys(str(one.flow.destination) for _, one in met))}"
            )
            fix = f"Have the controller program {device.name} again."
            yield Finding(
                type="flow_misconfiguration",
                devices=[device.name],
                summary=summary,
                evidence=list(met[0][1].evidence),
                explains=[each for each, _ in met],
                confidence=0.8,
                fix=fix,
                spread=Spread.LOCAL,
            )
