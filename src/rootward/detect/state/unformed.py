"""The adjacencies that the configurations ask for and that cannot form, where no output shows their state."""

from collections.abc import Iterator
from functools import cache

from rootward.dataplane.adjacencies.bgp import BgpPairing
from rootward.dataplane.adjacencies.compare import End, Mismatch, Pairing
from rootward.dataplane.adjacencies.igp import IgpPairing
from rootward.dataplane.routing.sessions import filtering
from rootward.detect.state.peering import SESSION_DOWN, Peering, bgp_trace, lost_towards
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.addresses import IP_FAMILIES
from rootward.network.citation import Citation
from rootward.network.ports import port_key

MOST_SESSION_LOOKUPS = 40_000
"""Routers times peer addresses. Each address costs a run of the protocols over the whole network."""
SUFFERS = {
    "link": "link_down",
    "trunk": "link_down",
    "lag": "bundle_member_down",
    "lag_members": "bundle_member_down",
    "mlag": "mlag_peer_down",
    "mlag_ports": "bundle_down",
    "fhrp": "fhrp_split",
    "tunnel": "tunnel_down",
    "ipsec": "tunnel_down",
    "vxlan": "tunnel_down",
} | SESSION_DOWN


def lines_of(mismatch: Mismatch) -> list[Citation | None]:
    settings = (mismatch.ours, mismatch.theirs if mismatch.is_mutual else None)
    return [each.source for each in settings if each]


def symptoms_of(state: NetworkState, pairing: Pairing) -> list[Symptom]:
    """Those that say that it is down or unused."""
    found = []
    for end, other in ((pairing.a, pairing.b), (pairing.b, pairing.a)):
        for symptom in state.on_device(end.device.name):
            if symptom.pairing is pairing or (not symptom.pairing and _is_about(symptom, pairing, end, other)):
                found.append(symptom)
    return list(dict.fromkeys(found))


def _is_about(symptom: Symptom, pairing: Pairing, end: End, other: End) -> bool:
    if symptom.type != SUFFERS.get(pairing.kind):
        return False
    if isinstance(pairing, BgpPairing):
        own = pairing.a if end is pairing.a else pairing.b
        return symptom.anomaly.resource.address == own.name
    if symptom.peer and symptom.peer != other.device.name:
        return False
    return not (symptom.port and end.port) or port_key(symptom.port) == port_key(end.port)


def unformed_adjacencies(state: NetworkState) -> Iterator[Symptom]:
    unjudged = _unjudged_sessions(state)
    for pairing in state.tracer.pairings.all:
        is_reported = False in (pairing.a.is_up, pairing.b.is_up) and pairing.kind in SESSION_DOWN
        if not is_reported and (symptom := _symptom(state, pairing, unjudged)):
            yield Symptom(symptom.anomaly, symptom.evidence, symptom.address, None, symptom.path, pairing)


def _unjudged_sessions(state: NetworkState) -> set[Pairing]:
    """The overlay sessions whose routes a large network leaves no time to derive.

    Those to an address that nobody announces are judged first, and then those on the way of the complaint.
    """
    most = MOST_SESSION_LOOKUPS // max(len(state.devices), 1)
    overlay = [each for each in state.tracer.pairings.bgp.pairings if each.a.families.isdisjoint(IP_FAMILIES)]
    if 2 * len(overlay) <= most:
        return set()
    routing = state.tracer.forwarding.routing
    is_announced = cache(routing.is_announced)
    on_the_way = state.complaint.path.devices if state.complaint else {}

    def urgency(pairing: BgpPairing) -> tuple[bool, int]:
        ends = pairing.a, pairing.b
        is_sound = all(each.address and is_announced(each.node, each.address) for each in ends)
        return is_sound, -sum(each.device.name in on_the_way for each in ends)

    waiting = set(routing.sessions.waiting)
    addresses: set[object] = set()
    left: set[Pairing] = set()
    for pairing in sorted((each for each in overlay if each in waiting), key=urgency):
        new = {pairing.a.far_address, pairing.b.far_address} - addresses
        if len(addresses) + len(new) <= most:
            addresses |= new
        else:
            left.add(pairing)
    return left


def _symptom(state: NetworkState, pairing: Pairing, unjudged: set[Pairing]) -> Symptom | None:
    a, b = pairing.a, pairing.b
    fatal = [] if pairing.is_seen_up else [each for each in pairing.mismatches if each.effect == "down"]
    if isinstance(pairing, IgpPairing):
        return _igp_symptom(state, pairing, fatal)
    if isinstance(pairing, BgpPairing):
        return _bgp_symptom(state, pairing, fatal, pairing not in unjudged)
    if not fatal:
        return None
    resource = Resource(a.device.name, a.port, b.device.name if b.device is not a.device else None)
    return _derived(state.symptom(SUFFERS[pairing.kind], "cannot_form", resource, lines_of(fatal[0])))


def _derived(symptom: Symptom) -> Symptom:
    if symptom.anomaly.basis == "observed":
        symptom.anomaly.basis = "derived"
    return symptom


def _igp_symptom(state: NetworkState, pairing: IgpPairing, fatal: list[Mismatch]) -> Symptom | None:
    near, far = pairing.ports
    if fatal:
        if fatal[0].requirement.setting == "is_off" and not _is_needed(state, pairing):
            return None
        evidence = lines_of(fatal[0])
    elif unused := [each for each in pairing.mismatches if each.effect == "unused"]:
        return _unused(state, pairing, unused[0])
    elif (
        pairing.is_seen_up
        or not all(pairing.members)
        or state.tracer.pairings.is_joined(near, far)
        or not all(each.device.is_network_os for each in pairing.ports)
    ):
        return None
    else:
        evidence = [each.source for each in pairing.members if each]
    return _derived(lost_towards(state, pairing.kind, near, far, "cannot_form", evidence, pairing.family))


def _is_needed(state: NetworkState, pairing: IgpPairing) -> bool:
    """One end is often passive on a LAN of hosts, or towards another network, and nothing is lost by that."""
    near, far = pairing.ports
    if near.device.asn and far.device.asn and near.device.asn != far.device.asn:
        return False
    if any(each.num_addresses <= 4 for each in near.subnets):
        return True
    working = [
        each.ports for each in state.tracer.pairings.igp(pairing.protocol, pairing.family) if each.carries_routes
    ]
    reached = [near.node]
    for node in reached:
        reached += {b.node for ends in working for a, b in (ends, ends[::-1]) if a.node == node} - set(reached)
    return far.node not in reached


def _unused(state: NetworkState, pairing: IgpPairing, mismatch: Mismatch) -> Symptom | None:
    """The routers become neighbours, and yet no route leads over the link."""

    def routes_over(end: End) -> bool:
        routes = (*end.device.rib.rows, *end.device.fib.rows)
        return any(
            hop.via and hop.port == end.port for each in routes if each.origin == pairing.kind for hop in each.hops
        )

    def routes_to(end: End, other: End) -> bool:
        loopbacks = (port for port in other.device.interfaces.values() if port.is_host_loopback)
        return any(address.network in end.device.rib for port in loopbacks for address in port.addresses)

    odd, other = sorted(
        (mismatch.end, mismatch.other), key=lambda end: end.settings[mismatch.requirement.setting].is_default
    )
    if (routes_over(odd) or routes_over(other)) and (pairing.kind != "isis" or routes_to(other, odd)):
        return None
    table = other.device.rib.complete or other.device.fib.complete
    resource = Resource(other.device.name, peer=odd.device.name)
    symptom = state.symptom(
        "route_missing", "adjacency_unused", resource, [table] if table else lines_of(mismatch), port=other.port
    )
    return symptom if table else _derived(symptom)


def _bgp_symptom(
    state: NetworkState, pairing: BgpPairing, fatal: list[Mismatch], checks_routes: bool
) -> Symptom | None:
    end, other = (pairing.a, pairing.b) if pairing.a.peer.source else (pairing.b, pairing.a)
    resource = Peering(end, other).resource
    if fatal:
        # A session that someone has shut down is meant to be down.
        is_meant = fatal[0].requirement.setting == "is_shut_down"
        return (
            None
            if is_meant
            else _derived(state.symptom("bgp_session_down", "cannot_form", resource, lines_of(fatal[0])))
        )
    if pairing.shares_no_family and pairing.mismatches and not (pairing.a.session or pairing.b.session):
        return _derived(
            state.symptom("bgp_session_down", "family_not_negotiated", resource, lines_of(pairing.mismatches[0]))
        )
    is_modelled = all(each.device.is_network_os and each.peer.source for each in (end, other))
    if pairing.is_seen_up or not (is_modelled and checks_routes):
        return None
    sessions = state.tracer.forwarding.routing.settled_sessions(set(IP_FAMILIES) & end.families)
    if sessions.is_up(pairing) or (
        end.families.isdisjoint(IP_FAMILIES) and end.families and sessions.comes_up(pairing)
    ):
        return None
    caller = sessions.without_route(pairing) or end
    path = bgp_trace(state, caller)
    if not path or (path.is_clear and not filtering(pairing) and not path.strays):
        return None
    return _derived(
        state.symptom("bgp_session_down", "cannot_form", resource, [end.peer.source, other.peer.source], path=path)
    )


SYMPTOM_DETECTORS = (unformed_adjacencies,)
