"""The sessions that are meant to be up, and the symptom that each is when it is not."""

from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

from rootward.dataplane.flow import Flow
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.addresses import as_ipv4
from rootward.network.citation import Citation, Cited
from rootward.network.device import Device
from rootward.network.protocols import BgpState, Igp
from rootward.network.topology import Endpoint

BGP_PORT = 179
SESSION_DOWN = {"bgp": "bgp_session_down", "ospf": "ospf_neighbor_down", "isis": "isis_adjacency_down"}


class Peering(NamedTuple):
    """A BGP session, as one end sees it."""

    device: Device
    peer: str
    far: Device | None
    own: str | None
    """What the far end calls this one."""


def peers_of(device: Device) -> list[str]:
    return list(dict.fromkeys([*device.sessions, *(device.config.peers if device.config else ())]))


def peerings(state: NetworkState) -> Iterator[Peering]:
    for device in state.devices.values():
        for peer in peers_of(device):
            far = _far_router(state, device, peer)
            theirs = [each for each in peers_of(far) if _far_router(state, far, each) is device] if far else []
            address = as_ipv4(peer)
            subnet = next((each for each in state.network.subnets(device) if address and address in each), None)
            l2_peers = [each for each in theirs if subnet and (own := as_ipv4(each)) and own in subnet]
            yield Peering(device, peer, far, next(iter(l2_peers + theirs), None))


def _far_router(state: NetworkState, device: Device, peer: str) -> Device | None:
    network, address = state.network, as_ipv4(peer)
    if not address:
        far = network.far_end(Endpoint(device.name, peer))
        return state.devices[far.device] if far else None
    if owner := network.owner(address):
        return state.devices[owner]
    # With only routing tables to go by, it is the other router on the subnet.
    pairs = (pair for pair in network.router_pairs if address in pair[2] and pair[2].prefixlen >= 30)
    names = [{a.device, b.device} - {device.name} for a, b, _ in pairs if device.name in (a.device, b.device)]
    return state.devices[names[0].pop()] if names else None


def ospf_area(device: Device, port: str | None, subnet: IPv4Network) -> Cited[int] | None:
    """The area of a port, with the line that puts it in OSPF."""
    if not (config := device.config):
        return None
    if area := config.interface(port).ospf.area:
        return area
    own = device.interfaces.get(port or "")
    address = next((each.ip for each in own.addresses if each.network == subnet), subnet[0]) if own else subnet[0]
    covering = [each for each in config.ospf.networks if address in each.prefix] if config.ospf else []
    longest = max(covering, key=lambda each: each.prefix.prefixlen, default=None)
    return Cited(longest.area, longest.source) if longest else None


def ospf_passive(device: Device, port: str | None) -> Citation | None:
    if not (config := device.config):
        return None
    if own := config.interface(port).ospf.is_passive:
        return own.source if own.value else None
    return config.ospf.passive_by_default if config.ospf else None


def seeks_neighbours(device: Device, protocol: str, port: str | None, subnet: IPv4Network) -> bool:
    if protocol == "isis":
        isis = device.config.interface(port).isis if device.config else None
        return bool(isis and isis.enabled and not isis.passive)
    if device.config:
        return bool(ospf_area(device, port, subnet)) and not ospf_passive(device, port)
    return subnet.prefixlen >= 30 and any(
        route.origin == "ospf" and route.prefix == subnet for route in device.rib.rows
    )


def notice_sessions(state: NetworkState) -> None:
    for device, peer, far, _ in peerings(state):
        session = device.sessions.get(peer)
        if (
            not session
            or (session.is_up and not session.no_routes)
            or (session.state is BgpState.SHUT_DOWN and not far)
        ):
            continue
        name = far.name if far else peer
        how = f"is {session.state}" if not session.is_up else f"carries no routes: {session.no_routes}"
        symptom = state.suffer(
            "bgp_session_down",
            device.name,
            f"{device.name}'s BGP session with {name} {how}",
            session.source,
            peer=name,
        )
        if address := as_ipv4(peer):
            _follow(state, symptom, Flow(address, "tcp", BGP_PORT), None)
    for protocol in ("ospf", "isis"):
        for device in state.network.routers:
            _notice_adjacencies(state, device, protocol)


def _notice_adjacencies(state: NetworkState, device: Device, protocol: Igp) -> None:
    listed, table = device.neighbors(protocol).rows, device.neighbors(protocol).complete
    label = "OSPF" if protocol == "ospf" else "IS-IS"
    for subnet in sorted(state.network.subnets(device)):
        port = state.network.port_in(device, subnet)
        pairs = (pair[:2] for pair in state.network.router_pairs if pair[2] == subnet)
        far = next((b if a.device == device.name else a for a, b in pairs if device.name in (a.device, b.device)), None)
        if port is None:
            continue
        here = [each for each in listed if each.port == port]
        is_expected = seeks_neighbours(device, protocol, port, subnet) and (far or subnet.prefixlen in (30, 31))
        if (here or (table and is_expected)) and not any(each.is_up for each in here):
            summary = f"{device.name} has no {label} neighbour on {port}" + (f", towards {far.device}" if far else "")
            evidence = here[0].source if here else table
            symptom = state.suffer(
                SESSION_DOWN[protocol], device.name, summary, evidence, peer=far and far.device, port=port
            )
            if protocol == "ospf" and far and (other := state.network.interface(far)) and other.addresses:
                _follow(state, symptom, Flow(next(iter(other.addresses)).ip, "ospf"), port)
    for each in listed:
        if not each.is_up and not any(one.port == each.port and one.device == device.name for one in state.symptoms):
            summary = f"{device.name}'s {label} neighbour {each.neighbour} is in {each.state}"
            state.suffer(SESSION_DOWN[protocol], device.name, summary, each.source, port=each.port)


def _follow(state: NetworkState, symptom: Symptom, flow: Flow, via: str | None) -> None:
    source: IPv4Address | None = state.tracer.source_for(symptom.device, flow.destination, via)
    object.__setattr__(symptom, "address", flow.destination)
    object.__setattr__(symptom, "path", state.tracer.round_trip(symptom.device, flow._replace(source=source), via))


def between(state: NetworkState, protocol: str, a: str, b: str | None) -> list[Symptom]:
    """The sessions of two routers with each other that are down."""
    down = state.typed(SESSION_DOWN[protocol])
    return [symptom for symptom in down if {symptom.device, symptom.peer} == {a, b}]
