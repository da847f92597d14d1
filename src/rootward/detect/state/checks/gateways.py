"""An endpoint's default gateway, beside its router's address and its neighbours' gateways."""

from collections import Counter
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Interface

from rootward.detect.state.check import Result, check
from rootward.detect.state.checks.addressing import wrong_address, wrong_mask
from rootward.detect.state.checks.attachment import Attachment, addressed_hosts
from rootward.detect.state.checks.leases import missing_option, wrong_option
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.model.anomaly import Basis
from rootward.model.findings import Finding
from rootward.model.resource import Resource
from rootward.network.addresses import Address
from rootward.network.citation import Citation


@check("addressing")
def gateways(state: NetworkState) -> Iterator[Result]:
    """With a wrong address or mask, the right gateway looks wrong too."""
    network = state.network
    for host, own in addressed_hosts(state):
        route, gateway, table = network.default_route(host.device), network.gateway(host.device), host.device.fib
        if not table.complete:
            continue
        if route and any(network.has(each.router, gateway) for each in host.routers):
            yield state.normal(host.name, route.source)
            continue
        found = _wrong_gateway(host, own, table.complete)
        if found and not (wrong_address(host, own) or wrong_mask(host, own)):
            yield from found


def _wrong_gateway(host: Attachment, own: IPv4Interface, table: Citation) -> list[Finding]:
    state, device, name = host.state, host.device, host.name
    route, gateway = state.network.default_route(device), state.network.gateway(device)
    right = _right_gateway(host, own, gateway)
    if not right and (route or not any(test.failure == "no_route" for test in device.test_results)):
        return []
    basis: Basis = "observed"
    if not route:
        # Many a host is meant to stay on its LAN, and a port that went down for a moment loses the route too.
        basis = "derived" if device.is_fully_read else "suspected"
        reason, seen = "no_default_route", Citation(table.observation, "no default route")
    elif gateway and (why := _why_no_gateway(host, own, gateway)):
        reason, seen = why, route.source
    else:
        return []
    evidence = [seen, *(each.source for each in host.routers[:1])]
    is_harmful = any(each.test and not _is_within(state, each, name, own) for each in state.of(name))
    explains = state.of(name) if is_harmful else []
    if gateway and (leased := wrong_option(state, device, "router", gateway, evidence, explains)):
        return leased
    if not route and (unset := missing_option(state, device, "router", explains)):
        return unset
    return state.condition(
        "host_incorrect_gateway",
        reason if right else "no_known_gateway",
        Resource(name),
        evidence,
        explains=explains,
        basis=basis,
        used=gateway,
        owner=state.network.owner(gateway),
        gateway=right,
    )


def _is_within(state: NetworkState, symptom: Symptom, name: str, own: IPv4Interface) -> bool:
    address = state.address_of(symptom.test) if symptom.test else None
    return symptom.device == name and address is not None and address in own.network


def _why_no_gateway(host: Attachment, own: IPv4Interface, gateway: IPv4Address) -> str | None:
    state, device = host.state, host.device
    if owner := state.network.owner(gateway):
        forwards = state.devices[owner].stack.forwards
        is_dead_end = forwards and not forwards.value and state.network.is_endpoint(state.devices[owner])
        return "gateway_is_a_host" if is_dead_end else None
    pings = [(test, state.address_of(test)) for test in device.test_results if test.kind == "ping"]
    # A gateway that is nobody's own may be a virtual one, as with VRRP. Then it answers.
    if any(each.address == gateway and each.mac for each in device.arp.rows):
        return None
    if any(test.answered and to and (to == gateway or to not in own.network) for test, to in pings):
        return None
    if host.routers:
        # If all its LAN peers have it too, and none took it from a lease, it is the router that has lost the address.
        is_shared = host.lan_peers and all(state.network.gateway(each) == gateway for each in host.lan_peers)
        return None if is_shared and not state.network.is_leased(device) else "gateway_is_no_router"
    is_silent = (
        any(each.address == gateway for each in device.arp.rows)
        or any(test.has_failed and (to == gateway or test.reporter == own.ip) for test, to in pings)
        or sum(test.has_failed for test, _ in pings) > 1
    )
    return "gateway_silent" if is_silent else None


def _right_gateway(host: Attachment, own: IPv4Interface, gateway: IPv4Address | None) -> Address | None:
    """Its router's address; or its LAN peers' gateway; or the place where all other LANs have theirs."""
    network = host.state.network
    if host.routers:
        return host.routers[0].address.ip
    lan_peers = Counter(theirs for each in host.lan_peers if (theirs := network.gateway(each)) and theirs != gateway)
    if lan_peers:
        return lan_peers.most_common(1)[0][0]
    if not gateway:
        return None
    others = ((network.gateway(each), network.address_of(each)) for each in network.endpoints)
    offsets = {int(theirs) - int(at.network[0]) for theirs, at in others if theirs and at and theirs != gateway}
    if len(offsets) == 1 and 0 < min(offsets) < own.network.num_addresses:
        return own.network[min(offsets)] if own.network[min(offsets)] != gateway else None
    answering = (
        test.address for test in host.device.test_results if test.kind == "ping" and test.answered and test.address
    )
    return next(
        (each for each in answering if each in own.network and each != gateway and not network.owners(each)), None
    )
