"""OpenFlow switches, their flows and their controller."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rootward.dataplane.flow import DropKind, Flow
from rootward.detect.state.check import Result, check
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.device import Device
from rootward.network.inventory import InventoryHost
from rootward.network.openflow import FlowEntry, Switch
from rootward.network.requests import Connect, Need
from rootward.util.text import listed

_USUAL_PORTS = range(6633, 6660)


def _switches(state: NetworkState) -> list[tuple[Device, Switch]]:
    return [(device, device.switch) for device in state.devices.values() if device.switch]


def lost_controllers(state: NetworkState) -> Iterator[Symptom | Need]:
    for number, (device, switch) in enumerate(_switches(state)):
        if not switch.controller:
            continue
        address, port = switch.controller
        path = state.tracer.round_trip(device.name, Flow(address, "tcp", port))
        if number == 0 or not path.is_clear:
            yield need(device.name, Connect(address, port), "why_dial_controller")
        # Its database says so up to five seconds late, so an open connection counts for more.
        is_open = any(
            (each.state, each.peer, each.peer_port) == ("established", address, port) for each in device.sockets
        )
        if switch.is_connected is False and not is_open:
            yield state.symptom(
                "controller_lost", "not_connected", Resource(device.name, peer=state.network.owner(address)),
                [switch.last_error or switch.controller_source], path=path, controller=f"{address}:{port}",
            )  # fmt: skip


SYMPTOM_DETECTORS = (lost_controllers,)


class _Controller(NamedTuple):
    device: Device
    port: int
    harm: list[Symptom]
    """The calls to it that fail, and with them all traffic that does."""


def _controllers(state: NetworkState) -> Iterator[_Controller]:
    named = state.network.servers("controller") or [
        each for each in state.devices.values() if "controller" in each.name
    ]
    for address, port in sorted({switch.controller for _, switch in _switches(state) if switch.controller}):
        if owner := state.network.owner(address):
            device = state.devices[owner]
        else:
            device = next(iter(named), Device(str(address), InventoryHost(name=str(address))))
        traffic = [each for each in state.symptoms if each.test]
        calls = [each for each in traffic if each.test and (each.test.kind, each.test.port) == ("tcp", port)]
        lost = state.typed("controller_lost") + calls
        yield _Controller(device, port, lost + traffic if lost else [])


@check("openflow")
def controllers(state: NetworkState) -> Iterator[Result]:
    """From the controller's own sockets and processes."""
    for device, port, harm in _controllers(state):
        resource, found = Resource(device.name), device.tcp_listeners.get(port)
        if found:
            stopped = (each for each in device.processes.rows if each.state == "stopped")
            if frozen := [each.source for each in stopped if found.program in each.arguments]:
                traffic = [each for each in state.symptoms if each.test]
                yield from state.fault("sdn_controller_crash", "stopped", resource, frozen, explains=harm + traffic)
            elif not harm:
                yield state.normal(device.name, found.source)
            elif not device.acls.complete:
                yield from state.condition(
                    "acl_deny", "openflow_listener_unreachable", resource, [found.source],
                    explains=harm, basis="derived", tcp_port=port,
                )  # fmt: skip
        elif others := [each for each in device.sockets if each.state == "listening" and each.port in _USUAL_PORTS]:
            yield from state.condition(
                "southbound_port_mismatch", "listens_elsewhere", resource, [others[0].source],
                explains=harm, listening=others[0].port, tcp_port=port,
            )  # fmt: skip
        elif table := device.tcp_listeners.complete:
            yield from state.condition("sdn_controller_crash", "not_running", resource, [table], explains=harm)


@check("openflow")
def unseen_controllers(state: NetworkState) -> Iterator[Result]:
    """From the switches' errors. A closed port answers at once; an ACL, like a dead machine, does not."""
    failed = [switch for _, switch in _switches(state) if switch.last_error]
    for device, port, harm in _controllers(state):
        is_seen = device.tcp_listeners.complete or port in device.tcp_listeners
        if not failed or is_seen or any(each in _USUAL_PORTS for each in device.tcp_listeners):
            continue
        if failed[0].was_refused:
            kind, reason = "sdn_controller_crash", "refuses_connections"
        else:
            kind, reason = "acl_deny", "openflow_timeout"
        errors = [switch.last_error for switch in failed[:2]]
        yield from state.condition(kind, reason, Resource(device.name), errors, explains=harm, basis="suspected")


@check("openflow")
def datapath_ids(state: NetworkState) -> Iterator[Result]:
    holders: defaultdict[str, list[tuple[Device, Switch]]] = defaultdict(list)
    for device, switch in _switches(state):
        if switch.datapath:
            holders[switch.datapath.value].append((device, switch))
    for twins in holders.values():
        if len(twins) == 1:
            continue
        first, second, *_ = sorted(twins, key=lambda each: _hosts_without_flows(state, *each), reverse=True)
        odd, other = first[0].name, second[0].name
        is_told_apart = _hosts_without_flows(state, *first) > _hosts_without_flows(state, *second)
        yield from state.condition(
            "switch_datapath_id_conflict", "shared_datapath_id", Resource(odd),
            [switch.datapath.source for _, switch in (first, second) if switch.datapath],
            explains=[each for each in state.symptoms if each.involves & {odd, other}],
            blamed=[odd] if is_told_apart else [odd, other], other=other,
        )  # fmt: skip


def _hosts_without_flows(state: NetworkState, device: Device, switch: Switch) -> int:
    """A switch that gets another's flows has none for its own hosts."""
    network = state.network
    attached = [state.devices[far.device] for end in network.cabled(device.name) if (far := network.far_end(end))]
    own = {address for each in attached if network.is_endpoint(each) for address in network.addresses(each)}
    return len(own - {flow.match.host for flow in switch.flows.rows})


@check("openflow")
def flows(state: NetworkState) -> Iterator[Result]:
    for device, switch in _switches(state):
        found = [each for flow in switch.flows.rows for each in _bad_flow(state, device, switch, flow)]
        yield from found
        if not found and switch.flows.complete:
            yield state.normal(device.name, switch.flows.complete)


def _bad_flow(state: NetworkState, device: Device, switch: Switch, flow: FlowEntry) -> Iterator[Result]:
    def met(*kinds: DropKind) -> list[Symptom]:
        return [each for each in state.symptoms if any(one.evidence == (flow.source,) for one in each.path.met(*kinds))]

    # Where the trace could not get this far, the flow's own counter shows that it is at work.
    untraced = [
        each
        for each in state.typed("ping_failed", "packet_loss")
        if (each.path.is_partial or each.path.met("no_flow")) and flow.hits
    ]
    resource, evidence = Resource(device.name), [flow.source]
    if met("flow_loop") or (_goes_back(switch, flow) and flow.match.size <= 3):
        yield from state.condition(
            "flow_rule_loop", "sends_back", resource, evidence,
            explains=met("flow_loop", "flow_drop", "flow_astray") or untraced, is_joint=True, priority=flow.priority,
        )  # fmt: skip
    elif met("flow_drop") or (not flow.actions and _outranks(switch, flow) and not flow.match.source_mac):
        yield from state.condition(
            "flow_rule_shadowing", "drops_first", resource, evidence,
            explains=met("flow_drop") or untraced, priority=flow.priority,
        )  # fmt: skip
    elif astray := met("flow_astray"):
        yield from state.condition(
            "flow_misconfiguration", "wrong_output", resource, evidence,
            explains=astray, basis="derived", priority=flow.priority,
        )  # fmt: skip


def _goes_back(switch: Switch, flow: FlowEntry) -> bool:
    came_in = flow.match.in_port and switch.port_name(flow.match.in_port)
    return any(
        kind == "in_port" or (kind == "output" and switch.port_name(port) == came_in) for kind, port in flow.actions
    )


def _outranks(switch: Switch, flow: FlowEntry) -> bool:
    is_hidden = any(each.priority > flow.priority and each.match == flow.match for each in switch.flows.rows)
    return flow.priority > 0 and not is_hidden


@check("openflow")
def missing_flows(state: NetworkState) -> Iterator[Result]:
    for device, _ in _switches(state):
        met = [(each, one) for each in state.symptoms for one in each.path.met("no_flow") if one.device == device.name]
        # A switch with a reactive controller has no flow until it has asked for one.
        if met and device.is_fully_read:
            yield from state.condition(
                "flow_misconfiguration", "no_flow", Resource(device.name), met[0][1].evidence,
                explains=[each for each, _ in met], basis="derived",
                destinations=listed(dict.fromkeys(str(one.flow.destination) for _, one in met)),
            )  # fmt: skip
