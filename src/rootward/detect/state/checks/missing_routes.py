"""The line that keeps a route from the router which needed it."""

from collections import Counter
from collections.abc import Iterator

from rootward.dataplane.forwarding import can_derive, whole_table
from rootward.dataplane.routing.missing import Missing
from rootward.dataplane.routing.sessions import connects_by_default
from rootward.detect.state.check import Result, check
from rootward.detect.state.lost_routes import LostRoute, lost_routes
from rootward.detect.state.peering import between, peerings
from rootward.detect.state.prerequisites.registry import may_cost_a_route, unmet_in
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.model.findings import Finding
from rootward.model.resource import Resource
from rootward.network.addresses import family_of
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.routes import DYNAMIC

_ROUTING = "routing_misconfiguration"
_NAMED = {
    ("not_advertised", "bgp"): ("bgp_missing_route_advertisement", "lan_not_announced"),
    ("network_not_in_table", "bgp"): ("bgp_missing_route_advertisement", "network_not_in_table"),
    ("not_advertised", "ospf"): (_ROUTING, "lan_not_in_ospf"),
    ("denied", "bgp"): (_ROUTING, "prefix_denied"),
    ("no_policy", "bgp"): ("bgp_session_policy_missing", "no_policy"),
    ("area_range", "ospf"): ("ospf_area_range_suppression", "range_not_advertised"),
    ("route_target", "bgp"): ("vrf_route_target_mismatch", "vrf_targets"),
    ("session_filtered", "bgp"): ("acl_deny", "bgp"),
}
"""Any other stop is a variant of its own name."""
_PROTOCOLS = {"isis": "IS-IS", "static": "static", "connected": "connected", "table": "its routing table"}


@check("routes")
def stopped_prefixes(state: NetworkState) -> Iterator[Result]:
    harm: dict[tuple[object, ...], tuple[Missing, list[Symptom]]] = {}
    for symptom, _, missing in lost_routes(state):
        if missing and missing.stop.reason not in ("adjacency_down", "family_off", "port_down"):
            stop = missing.stop
            harm.setdefault((stop.reason, stop.blamed, stop.evidence), (missing, []))[1].append(symptom)
    for missing, symptoms in harm.values():
        yield from _stopped(state, missing, symptoms)


def _stopped(state: NetworkState, missing: Missing, symptoms: list[Symptom]) -> list[Finding]:
    stop = missing.stop
    kind, reason = _NAMED.get((stop.reason, stop.protocol), (_ROUTING, stop.reason))
    ruling, name = stop.ruling, stop.blamed[0]
    device = state.devices[name]
    missing_list = next((each.name for each in device.settings.undefined if each.source in stop.evidence), None)
    undefined = ruling.undefined.value if ruling and ruling.undefined else missing_list
    if undefined:
        kind, reason = _ROUTING, "undefined_policy"
    elif ruling and ruling.is_by_length and stop.protocol == "bgp":
        reason = "prefix_length_denied"
    other = stop.lacking[0] if name == stop.holder[0] else stop.holder[0]
    is_seen = not state.devices[name].settings.unmodelled
    return state.condition(
        kind,
        reason,
        Resource(name, peer=other if other != name else None),
        [*stop.evidence, *(_entered_twice(device) if ruling else ())],
        explains=symptoms,
        basis="observed" if is_seen else "derived",
        prefix=missing.prefix,
        protocol=_PROTOCOLS.get(stop.protocol, stop.protocol.upper()),
        detail=_PROTOCOLS.get(stop.detail, stop.detail.upper() if stop.detail in DYNAMIC else stop.detail),
        name=undefined,
        flows="BGP",
    )


def _entered_twice(device: Device) -> list[Citation]:
    """The entries of route maps that the saved file has twice. The device has joined them, and one may be misnamed."""
    saved = device.saved_config
    headings = {term.source.text for policy in saved.policies.values() for term in policy.terms} if saved else set()
    counts = Counter(each.text for each in saved.lines if each.text in headings) if saved else Counter()
    return [each for each in (saved.lines if saved else ()) if counts[each.text] > 1]


@check("routes")
def absent_static_routes(state: NetworkState) -> Iterator[Result]:
    """On a router that learns no routes, a missing one was never configured."""
    harm: dict[tuple[str, str, str], list[LostRoute]] = {}
    for lost in (each for each in lost_routes(state) if not each.missing):
        is_explained = any(may_cost_a_route(state, *each, lost.drop.device) for each in unmet_in(state))
        if not is_explained and (reason := _why_none(state, lost)):
            harm.setdefault((lost.drop.device, reason, str(lost.drop.flow.destination)), []).append(lost)
    for (name, reason, address), met in harm.items():
        config, drop = state.devices[name].settings, met[0].drop
        ignored = [each.source for each in (config.default_gateway, config.routing.get("ipv4")) if each]
        subnet = next(
            (
                one
                for port in state.tracer.lans.holding(drop.flow.destination)
                for one in port.subnets
                if drop.flow.destination in one
            ),
            None,
        )
        yield from state.condition(
            _ROUTING,
            reason,
            Resource(name),
            [*(ignored if reason == "default_gateway_ignored" else ()), *drop.evidence],
            explains=[each.symptom for each in met],
            address=address,
            prefix=subnet or address,
            gateway=config.default_gateway.value if config.default_gateway else None,
        )


def _why_none(state: NetworkState, lost: LostRoute) -> str | None:
    drop, device = lost.drop, state.devices[lost.drop.device]
    config, family = device.settings, family_of(drop.flow.destination)
    if not device.is_network_os or state.network.is_endpoint(device):
        return None
    forwards = config.routing.get(family)
    if config.default_gateway and family == "ipv4" and not drop.route and not (forwards and not forwards.value):
        return "default_gateway_ignored"
    table = whole_table(device, drop.vrf, family)
    is_learning = any(each.origin in DYNAMIC for each in table.rows) if table else False
    is_known = state.tracer.lans.holding(drop.flow.destination)
    if is_learning and not (can_derive(device) and not is_known):
        return None
    if config.igps or config.bgp_by_vrf or device.sessions or device.adjacencies:
        return None if is_known or not can_derive(device) else "no_default_route"
    if drop.route and not (is_known and _goes_back(lost)):
        return None
    return "no_return_route" if drop.flow.is_reply else "no_static_route"


def _goes_back(lost: LostRoute) -> bool:
    """A default route that leads out of the network, or back to a router whose own route is more specific."""
    path, drop = lost.symptom.path, lost.drop
    others = (each for name, each in path.routes_to(drop.flow.destination) if name != drop.device)
    return drop in path.strays or bool(
        drop.route and not drop.route.prefix.prefixlen and any(each.prefix.prefixlen for each in others)
    )


@check("bgp")
def unreachable_next_hops(state: NetworkState) -> Iterator[Result]:
    """As the router's own BGP table has it. A path whose next hop has no route is never chosen (RFC 4271, 9.1.2)."""
    for device in state.devices.values():
        paths = [each for tables in device.vrfs.values() for each in tables.bgp_paths]
        usable = {each.prefix for each in paths if each.is_next_hop_reachable is not False}
        lost = {each.next_hop: each for each in reversed(paths) if each.prefix not in usable}
        for next_hop, path in lost.items():
            sender = _sender(state, device.name, path.peer, next_hop)
            failing = [
                each
                for each in state.symptoms
                if each.test and (address := state.address_of(each.test)) and address in path.prefix
            ]
            yield from state.fault(
                _ROUTING,
                "next_hop_inaccessible",
                Resource(device.name, peer=sender, address=str(path.peer or next_hop)),
                [path.source],
                explains=failing,
                blamed=[device.name, *filter(None, [sender])],
                prefix=path.prefix,
                detail=next_hop,
            )


def _sender(state: NetworkState, name: str, peer: object, next_hop: object) -> str | None:
    """The router that has the peer's address, or else the one that has the same next hop as its own eBGP peer."""
    owners = (
        each.far.name
        for each in peerings(state)
        if each.device.name == name and each.end.far_address == peer and each.far
    )
    hearing = (
        each.name
        for each in state.devices.values()
        if each.name != name and any(one.peer == next_hop for one in each.vrf().bgp_paths)
    )
    return next(owners, None) or next(hearing, None)


@check("bgp")
def peers_behind_default_routes(state: NetworkState) -> Iterator[Result]:
    """IOS and FRR do not call a peer that only the default route leads to."""
    for peering in peerings(state):
        end, far = peering.end, peering.far
        down = between(state, "bgp", end.device.name, far.name if far else end.name)
        if not (down and end.far_address) or end.is_up or connects_by_default(end):
            continue
        route = state.tracer.forwarding.lookup(end.node, end.far_address).route
        said = end.device.vrf(end.vrf, family_of(end.far_address)).unresolved.get(end.far_address)
        other = peering.other
        theirs = (
            state.tracer.forwarding.lookup(other.node, other.far_address).route if other and other.far_address else None
        )
        if route and not route.prefix.prefixlen and (said or (theirs and not theirs.prefix.prefixlen)):
            yield from state.condition(
                _ROUTING, "bgp_peer_by_default_route", peering.resource, [route.source, said], explains=down
            )
