"""Compares the two ends of each link: present, enabled, with a carrier, and of one MTU."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from ipaddress import IPv4Network
from itertools import pairwise

from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.model import resource
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.interfaces import Interface
from rootward.network.requests import WatchLinks
from rootward.network.table import Absent
from rootward.network.topology import Endpoint


def link_states(state: NetworkState) -> Iterator[Finding]:
    network = state.network
    for a, b, _ in network.links:
        if not (state.devices[a.device].unanswered or state.devices[b.device].unanswered):
            yield from _link(state, a, b)
    for device in state.devices.values():
        if network.is_endpoint(device) and not network.cabled(device.name) and device.interfaces.complete:
            if all(port.is_host_loopback for port in device.interfaces.values()):
                yield _detached(state, Endpoint(device.name, None), None, device.interfaces.complete)
        for port in device.interfaces.values():
            # A spare port is down too. One that has an address is meant to be in use.
            is_in_use = (
                port.addresses
                or port.unmasked
                or port.is_error_disabled
                or port.vni is not None
                or (port.kind == "bridge" and _has_members(state, device.name, port))
            )
            if is_in_use and not network.far_end(Endpoint(device.name, port.name)) and not port.is_host_loopback:
                yield from _link(state, Endpoint(device.name, port.name), None)


def _has_members(state: NetworkState, device: str, bridge: Interface) -> bool:
    return any(port.member_of == bridge.name and port.is_up for port in state.devices[device].interfaces.values())


def _link(state: NetworkState, a: Endpoint, b: Endpoint | None) -> Iterator[Finding]:
    ends = [end for end in (a, b) if end and end.port]
    ports = {end: port for end in ends if (port := state.network.interface(end))}
    for end in ends:
        if isinstance(found := state.devices[end.device].interfaces.lookup(end.port or ""), Absent):
            yield _detached(state, end, state.network.far_end(end), found.source)
            return
    down = {end: port for end, port in ports.items() if not all(is_up for is_up, _ in port.states)}
    if not down:
        return
    shut = [end for end, port in down.items() if not port.is_enabled or port.is_error_disabled]
    near = next(iter(shut or down))
    port, is_virtual = down[near], down[near].kind is not None
    if is_virtual and not shut:
        return  # A bridge or a LAG goes down with its members.
    if not shut:
        why = f"watch whether {near.device} {near.port} stays down"
        state.ask(state.devices[near.device], WatchLinks(), why, "link_down", "link_flap")
    device, where = state.devices[near.device], " to ".join(f"{end.device} {end.port}" for end in ends)
    is_uplink = state.network.is_endpoint(device) and state.network.uplink(device) is port
    finding = Finding(
        type="link_down",
        devices=[near.device] if shut else [near.device, *(end.device for end in ends if end != near)],
        resource=resource.link(a, b) if b else resource.interface(near.device, port.name),
        summary=f"The link at {where} is down" + (f": {near.device} has its port disabled" if shut else ""),
        evidence=[seen for each in down.values() for _, seen in each.states[-4:]],
        explains=_harm(state, ends, down, is_in_use=b is not None or is_uplink),
        confidence=0.98,
        fix=f"Enable {port.name} on {near.device}." if shut else f"Check the cable and the optics at {where}.",
        spread=Spread.ROUTING,
    )
    comes_back = any(after and not before for (before, _), (after, _) in pairwise(port.states))
    if port.is_error_disabled:
        yield _error_disabled(state, near, port, finding)
    elif port.was_shut and port.is_up:
        summary, fix = f"{near.device} {port.name} was shut down, and is up again", "Find out who shut it."
        yield replace(
            finding,
            type="interface_shutdown",
            devices=[near.device],
            resource="",
            port=port.name,
            summary=summary,
            fix=fix,
        )
    elif comes_back or _worked_since(state, near, port):
        summary, fix = f"The link at {where} goes down and up again", f"Reseat the cable and the optics at {where}."
        yield replace(finding, type="link_flap", summary=summary, fix=fix)
    elif shut and (is_virtual or not state.network.is_endpoint(device)):  # A host's port is seldom shut on purpose.
        summary, fix = f"{near.device} {port.name} is shut down", f"Find out who shut it. {finding.fix}"
        yield replace(finding, type="interface_shutdown", resource="", port=port.name, summary=summary, fix=fix)
    else:
        yield finding


def _error_disabled(state: NetworkState, end: Endpoint, port: Interface, down: Finding) -> Finding:
    """Something was plugged in, so it is a fault by itself. But it may be an old one, beside what is wrong now."""
    where = f"{end.device} {end.port}"
    finding = replace(
        down,
        type="port_error_disabled",
        devices=[end.device],
        resource="",
        port=end.port,
        summary=f"{where} is error-disabled: the device took it out of service",
        fix=f"Find the reason in the log of {end.device}, remove it, then shut and enable {end.port}.",
    )
    if not down.explains and all(each.type == "link_down" for each in state.symptoms):
        finding.explains = [
            state.suffer("link_down", end.device, f"{where} carries nothing", port.source, port=end.port)
        ]
        finding.confidence = 0.8
    return finding


def _worked_since(state: NetworkState, end: Endpoint, port: Interface) -> bool:
    """Whether an endpoint was heard from after its port was seen down, or only now and then."""
    device = state.devices[end.device]
    has_another_way = any(each is not port and each.is_up and each.addresses for each in device.interfaces.values())
    if has_another_way or not state.network.is_endpoint(device):
        return False
    since = min(seen.observation for is_up, seen in port.states if not is_up)
    own = (
        test
        for test in state.test_results
        if {test.device, state.target_of(test)} > {end.device} and not test.is_unsure
    )
    return any(test.answered and (test.lost or test.source.observation > since) for test in own)


def _subnets(device: Device, port: Interface) -> list[IPv4Network]:
    """Where the mask was not shown, the /30 that a link between routers takes, unless another port shares it."""
    others = [address for other in device.interfaces.values() if other is not port for address in other.unmasked]
    least = (IPv4Network((address, 30), strict=False) for address in port.unmasked)
    return [address.network for address in port.addresses] + [
        subnet for subnet in least if not any(address in subnet for address in others)
    ]


def _harm(state: NetworkState, ends: list[Endpoint], down: dict[Endpoint, Interface], is_in_use: bool) -> list[Symptom]:
    subnets = [subnet for end, port in down.items() for subnet in _subnets(state.devices[end.device], port)]

    def is_harm(symptom: Symptom) -> bool:
        places = [
            Endpoint(symptom.device, symptom.port),
            *(Endpoint(each.device, each.port) for each in symptom.path.met("port_down")),
        ]
        address = state.address_of(symptom.test) if symptom.test else symptom.address
        is_between = symptom.parties == {end.device for end in ends} and not symptom.test
        return (
            is_between or any(place in ends for place in places) or any(address in each for each in subnets if address)
        )

    harm = list(filter(is_harm, state.symptoms))
    # Where little was read, a port may be down because it is spare.
    is_sure = all(state.devices[end.device].is_fully_read for end in down)
    if is_in_use and (is_sure or harm or state.of(*(end.device for end in down))):
        end, port = next(iter(down.items()))
        seen = next(seen for is_up, seen in port.states if not is_up)
        harm.append(
            state.suffer("link_down", end.device, f"{end.device} {end.port} carries nothing", seen, port=end.port)
        )
    return harm


def _detached(state: NetworkState, end: Endpoint, far: Endpoint | None, listing: Citation) -> Finding:
    ports = state.devices[end.device].interfaces.values()
    is_renamed = any(
        port.kind is None and port.mac and port.is_up and not state.network.far_end(Endpoint(end.device, port.name))
        for port in ports
    )
    what = f"{end.port}, which is cabled to {far.device}" if far else "any port"
    return Finding(
        type="link_detach",
        devices=[end.device],
        port=end.port,
        summary=f"{end.device} no longer has {what}",
        evidence=[listing],
        explains=[state.suffer("link_down", end.device, f"{end.device} has lost a link", listing, port=end.port)],
        confidence=0.5 if is_renamed else 0.98,
        fix=f"Look for a failed card or driver in the log of {end.device}. If it was renamed, correct the inventory.",
        spread=Spread.ROUTING,
    )


def mtus(state: NetworkState) -> Iterator[Finding]:
    network = state.network
    pairs = {frozenset(pair[:2]) for pair in (*network.links, *network.router_pairs)}
    usual = Counter(port.mtu for pair in pairs for end in pair if (port := network.interface(end)))
    for pair in sorted(pairs, key=lambda pair: sorted(map(str, pair))):
        ports = {end: port for end in sorted(pair, key=str) if (port := network.interface(end)) and port.mtu}
        if len({port.mtu for port in ports.values()}) < 2:
            continue
        (odd, port), (far, other) = sorted(ports.items(), key=lambda item: (usual[item[1].mtu], item[1].mtu))
        explains = [
            symptom
            for symptom in state.symptoms
            if any(Endpoint(each.device, each.port) in pair for each in symptom.path.met("too_big"))
            or (symptom.type == "ospf_neighbor_down" and Endpoint(symptom.device, symptom.port) in pair)
        ]
        yield Finding(
            type="mtu_mismatch",
            devices=[odd.device],
            port=odd.port,
            summary=f"{odd.device} {odd.port} has an MTU of {port.mtu}, and {far.device} {far.port} of {other.mtu}",
            evidence=[port.source, other.source],
            explains=explains,
            confidence=0.95,
            fix=f"Set the MTU of {odd.port} on {odd.device} to {other.mtu}.",
            spread=Spread.ROUTING,
        )
