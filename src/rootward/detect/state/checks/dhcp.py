"""Hosts that get no lease, or cannot renew theirs."""

from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

from rootward.dataplane.filtering import Crossing, disposition_at
from rootward.dataplane.flow import Drop, Flow
from rootward.detect.state.check import Result, check
from rootward.detect.state.checks.attachment import attachment_of
from rootward.detect.state.checks.leases import SERVER_PORT, dhcp_servers, expects_lease, first_router, relays_of
from rootward.detect.state.checks.services import not_serving
from rootward.detect.state.peering import SESSION_DOWN
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.model.findings import Finding
from rootward.model.resource import Resource
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.interfaces import Interface
from rootward.network.requests import Need, Ping
from rootward.util.text import listed

_DISCOVER = Flow(IPv4Address("255.255.255.255"), "udp", SERVER_PORT, IPv4Address(0), 68)


class _Reservation(NamedTuple):
    server: Device
    client: Device
    port: Interface
    address: IPv4Address
    mac: str
    source: Citation


def _stale_reservations(state: NetworkState) -> Iterator[_Reservation]:
    """With no pool, a client whose reservation names another card keeps its address only until the lease ends."""
    network = state.network
    for server in network.servers("dhcp"):
        reserved = server.files.reservations if server.files else {}
        macs = {mac for mac, _ in reserved.values()}
        for client in filter(network.is_leased, network.endpoints):
            port, own = network.uplink(client), network.address_of(client)
            if not (port and own and own.ip in reserved) or port.mac in macs:
                continue
            mac, seen = reserved[own.ip]
            if mac and not any(scope.has_pool for scope in server.dhcp_scopes.rows if own.ip in scope.subnet):
                yield _Reservation(server, client, port, own.ip, mac, seen)


def blocked_relays(state: NetworkState) -> Iterator[Symptom | Need]:
    """Leases last for hours, so nothing fails yet when requests stop arriving. The ACLs show that they do."""
    for router, own, server, seen in relays_of(state):
        path = state.tracer.round_trip(router.name, Flow(server, "udp", SERVER_PORT, own, SERVER_PORT))
        port = next((end.port for end in state.network.owners(own)), None)
        if rule := disposition_at(router, ("prerouting", "input"), Crossing(_DISCOVER, port)).dropped_by:
            path.blocked(Drop("filter", router.name, (rule.source,), _DISCOVER, rule=rule))
        if path.met("filter"):
            yield state.symptom("address_missing", "relay_blocked", Resource(router.name, port), [seen], path=path)
        yield need(router.name, Ping(server), "why_ping_dhcp_server")


def unrenewable_leases(state: NetworkState) -> Iterator[Symptom]:
    for each in _stale_reservations(state):
        yield state.symptom("address_missing", "cannot_renew", Resource(each.client.name), [each.port.source])


SYMPTOM_DETECTORS = (blocked_relays, unrenewable_leases)


@check("dhcp")
def reservations(state: NetworkState) -> Iterator[Result]:
    for server, client, port, address, mac, seen in _stale_reservations(state):
        yield from state.condition(
            "device_misconfiguration",
            "dhcp_reservation",
            Resource(server.name),
            [seen],
            explains=[each for each in state.typed("address_missing") if each.device == client.name],
            basis="derived",  # It may as well be the client's MAC address that was changed.
            address=address,
            reserved=mac,
            client=client.name,
            mac=port.mac,
        )


@check("dhcp")
def relays(state: NetworkState) -> Iterator[Result]:
    """One that points at an address which nobody has, while the others point elsewhere."""
    network, agents = state.network, relays_of(state)
    servers = [each.name for each in network.servers("dhcp") if not each.unanswered and network.addresses(each)]
    targets = {address for _, _, address, _ in agents}
    for router, _, address, seen in agents:
        failing = [each for each in state.of(router.name) if each.test and each.test.address == address]
        if network.owner(address) in servers:
            yield state.normal(router.name, seen)
        elif servers and failing and not network.owners(address) and len(targets) > 1:
            yield from state.condition(
                "device_misconfiguration",
                "dhcp_relay_target",
                Resource(router.name),
                [seen],
                explains=failing + [each for each in state.typed("address_missing") if router.name in each.involves],
                address=address,
                server=servers[0],
            )


def _without_lease(state: NetworkState) -> list[Symptom]:
    hosts = ((each, state.devices[each.device]) for each in state.typed("address_missing"))
    return [each for each, device in hosts if expects_lease(state, device) and not state.network.addresses(device)]


def _stopped(state: NetworkState) -> dict[str, Citation]:
    """The servers and relays that do not run."""
    devices = [*dhcp_servers(state), *(router for router, *_ in relays_of(state))]
    return {each.name: sign for each in devices if (sign := not_serving(each, "dhcp"))}


@check("dhcp")
def dhcp_services(state: NetworkState) -> Iterator[Result]:
    """A server that has clients is missed at their next renewal, whether or not any has lost its address yet."""
    waiting, relaying = _without_lease(state), {router.name for router, *_ in relays_of(state)}
    has_clients = waiting or any(map(state.network.is_leased, state.network.endpoints))
    for name, sign in _stopped(state).items():
        report = state.fault if has_clients or "dhcp" in state.devices[name].member.serves else state.condition
        yield from report(
            "dhcp_service_down",
            "relay_stopped" if name in relaying else "server_stopped",
            Resource(name),
            [sign],
            explains=state.of(*(each.device for each in waiting)),
        )


@check("dhcp")
def scopes(state: NetworkState) -> Iterator[Result]:
    """A client whose requests reach a running server, and which still gets no lease."""
    servers, waiting = dhcp_servers(state), _without_lease(state)
    if not servers or _stopped(state):
        return
    if not waiting:
        yield from (state.normal(each.name, each.dhcp_scopes.complete) for each in servers if each.dhcp_scopes.complete)
    for symptom in waiting:
        if not symptom.path.is_clear:
            continue
        if unrelayed := _not_relayed(state, symptom):
            yield from unrelayed
        elif servers[0].dhcp_scopes.complete:
            yield from _missing_scope(state, servers[0], symptom)
        elif _some_have_addresses(state) and not _routing_is_broken(state):
            yield from _unserved(state, servers[0], symptom)


def _not_relayed(state: NetworkState, symptom: Symptom) -> list[Finding]:
    """A request is a broadcast, which reaches a server on another LAN only through a relay (RFC 2131, 4.1)."""
    host = attachment_of(state, state.devices[symptom.device])
    routers = [state.devices[each[0]] for each in host.routers] if host else []
    if not (host and routers) or not all(each.is_fully_read and each.files for each in routers):
        return []
    lan, agents = host.routers[0].address.network, relays_of(state)
    is_served_here = any(lan in state.network.subnets(each) for each in dhcp_servers(state))
    if is_served_here or not agents or any(router in routers and own in lan for router, own, *_ in agents):
        return []
    lines = [seen for router, *_, seen in agents if router is routers[0]]
    return state.condition(
        "device_misconfiguration",
        "dhcp_relay_missing",
        Resource(routers[0].name),
        [*lines, *symptom.evidence],
        explains=state.of(symptom.device),
        basis="observed" if lines else "derived",
        prefix=lan,
        client=symptom.device,
    )


def _unreserved(state: NetworkState, server: Device, symptom: Symptom, lan: IPv4Network) -> list[Finding]:
    """A range with no pool serves only the MAC addresses that are reserved in it."""
    scope, port = server.dhcp_scopes.get(lan), state.network.uplink(state.devices[symptom.device])
    reserved = server.files.reservations if server.files else {}
    if not (scope and port and port.mac) or scope.has_pool:
        return []
    own = [each for each in reserved.items() if each[1].mac == port.mac]
    if any(address in lan for address, _ in own):
        return []
    macs = {each.mac for device in state.devices.values() for each in device.interfaces.values()}
    idle = [each.source for address, each in reserved.items() if address in lan and each.mac not in macs - {None}]
    return state.condition(
        "device_misconfiguration",
        "dhcp_no_reservation",
        Resource(server.name),
        [*(each.source for _, each in own), *idle[:2], scope.source],
        explains=state.of(symptom.device),
        basis="derived",
        prefix=lan,
        client=symptom.device,
        mac=port.mac,
    )


def _missing_scope(state: NetworkState, server: Device, symptom: Symptom) -> list[Finding]:
    relay = first_router(state, state.devices[symptom.device])
    lans = [relay[1].network] if relay else _relayed_lans(state, server)
    served = [scope.subnet for scope in server.dhcp_scopes.rows if scope.has_range]
    missing = [lan for lan in lans if lan not in served]
    if lans and not missing:
        return _unreserved(state, server, symptom, lans[0]) if relay else []
    return state.condition(
        "dhcp_missing_subnet",
        "no_scope" if missing else "client_unserved",
        Resource(server.name),
        [server.dhcp_scopes.complete, *_idle_scopes(state, server), *symptom.evidence],
        explains=state.of(symptom.device),
        basis="observed" if missing else "derived",
        blamed=[server.name] if missing else [server.name, symptom.device],
        lans=listed(map(str, missing)),
        client=symptom.device,
    )


def _idle_scopes(state: NetworkState, server: Device) -> list[Citation]:
    """The ranges for subnets that no device is on, one of which may be the missing one, mistyped."""
    subnets = {each for device in state.devices.values() for each in state.network.subnets(device)}
    return [each.source for each in server.dhcp_scopes.rows if each.subnet not in subnets]


def _unserved(state: NetworkState, server: Device, symptom: Symptom) -> list[Finding]:
    """Its scopes were not seen. Unless the routers are seen to work, the requests may just as well not arrive."""
    network = state.network
    reached = [
        test.source
        for test in state.tests_of("ping")
        if test.answered and state.target_of(test) == server.name and network.is_router(state.devices[test.device])
    ]
    routes = (route for router in network.routers for route in router.rib.rows)
    is_routed = any(route.origin not in ("connected", "kernel") for route in routes)
    return state.condition(
        "dhcp_missing_subnet",
        "client_unserved",
        Resource(server.name),
        [*symptom.evidence, *reached[:1]],
        explains=state.of(symptom.device),
        basis="derived" if reached or is_routed or not network.routers else "suspected",
        blamed=[server.name, symptom.device],
        client=symptom.device,
    )


def _relayed_lans(state: NetworkState, server: Device) -> list[IPv4Network]:
    own = state.network.subnets(server)
    return sorted(
        {each for router in state.network.routers for each in state.network.subnets(router) if each.prefixlen <= 28}
        - own
    )


def _some_have_addresses(state: NetworkState) -> bool:
    users = [each for each in state.network.endpoints if expects_lease(state, each)]
    return any(state.network.addresses(each) for each in users)


def _routing_is_broken(state: NetworkState) -> bool:
    """Then the requests may simply not arrive."""
    network = state.network
    is_cut_off = any(
        test.failure == "no_route"
        for router in network.routers
        for test in router.test_results
        if state.target_of(test) in [each.name for each in network.servers("dhcp")]
    )
    is_alone = any(
        router.rib.complete and not any(hop.via for route in router.rib.rows for hop in route.hops)
        for router in network.routers
    )
    return is_cut_off or is_alone or bool(state.typed(*SESSION_DOWN.values(), "route_missing"))
