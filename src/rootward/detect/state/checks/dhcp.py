"""Hosts that get no lease, or a bad one."""

from collections.abc import Iterator
from dataclasses import replace
from ipaddress import IPv4Address, IPv4Network

from rootward.dataplane.filtering import Crossing, disposition_at
from rootward.dataplane.flow import Drop, Flow
from rootward.detect.state.checks.services import not_serving
from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.peering import SESSION_DOWN
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.requests import Ping
from rootward.network.topology import Endpoint
from rootward.util.text import listed

_DISCOVER = Flow(IPv4Address("255.255.255.255"), "udp", 67, IPv4Address(0), 68)
_SPOOFED = {"router": "dhcp_spoofed_gateway", "netmask": "dhcp_spoofed_subnet", "dns-server": "dhcp_spoofed_dns"}


def expects_lease(state: NetworkState, device: Device) -> bool:
    if device.processes.complete or state.network.is_leased(device):
        return state.network.is_leased(device)
    is_user = device.member.role != "server" and not device.member.serves
    return is_user and bool(state.network.servers("dhcp") or any(map(state.network.is_leased, state.network.endpoints)))


def blamed(state: NetworkState, device: Device, finding: Finding, option: str, value: IPv4Address) -> Finding:
    """A wrong setting that came with the lease is the server's doing."""
    own, servers = state.network.address_of(device), state.network.servers("dhcp")
    if not state.network.is_leased(device):
        return finding
    given = [
        (server, scope.options[option])
        for server in servers
        for scope in server.dhcp_scopes.rows
        if own and own.ip in scope.subnet and option in scope.options
    ]
    if given and given[0][1][0] != value:
        return finding
    server = given[0][0] if given else next(iter(servers), None)
    if not server:
        return replace(
            finding,
            type=_SPOOFED[option],
            confidence=0.7,
            fix=f"Check the {option} option on the DHCP server of {device.name}.",
        )
    return replace(
        finding,
        type=_SPOOFED[option],
        devices=[server.name] if given else [server.name, device.name],
        port=None,
        resource="",
        summary=f"{server.name} hands out the wrong {option}, {value}: {finding.summary}",
        evidence=[*([given[0][1][1]] if given else []), *finding.evidence],
        confidence=0.96 if given else 0.75,
        fix=f"Correct the {option} option on {server.name}, and have the clients renew their leases.",
    )


def notice_relaying(state: NetworkState) -> None:
    """Leases last for hours, so nothing fails yet when requests stop arriving. The filters show that they do."""
    for router in state.devices.values():
        if router.files:
            for own, server, seen in router.files.relays:
                path = state.tracer.round_trip(router.name, Flow(server, "udp", 67, own, 67))
                port = next((end.port for end in state.network.owners(own)), None)
                if rule := disposition_at(router, ("prerouting", "input"), Crossing(_DISCOVER, port)).dropped_by:
                    path.blocked(Drop("filter", router.name, (rule.source,), _DISCOVER, rule=rule))
                if path.met("filter"):
                    said = f"The DHCP requests of the hosts behind {router.name} do not arrive"
                    state.suffer("address_missing", router.name, said, seen, port=port).path = path
                state.ask(router, Ping(server), "ping the servers that DHCP is relayed to")


def reservations(state: NetworkState) -> Iterator[Finding]:
    """With no pool, a client whose reservation names another card keeps its address only until the lease ends."""
    clients = [(each, state.network.uplink(each)) for each in state.network.endpoints if state.network.is_leased(each)]
    for server in state.network.servers("dhcp"):
        files = server.files
        if files:
            for client, port in clients:
                own = state.network.address_of(client)
                if not (files and port and own and own.ip in files.reservations):
                    continue
                has_pool = any(scope.has_pool for scope in server.dhcp_scopes.rows if own.ip in scope.subnet)
                reserved, seen = files.reservations[own.ip]
                if not has_pool and reserved and port.mac not in [mac for mac, _ in files.reservations.values()]:
                    yield Finding(
                        type="device_misconfiguration",
                        devices=[server.name],
                        summary=f"{server.name} reserves {own.ip} for {reserved}, but {client.name} has {port.mac}",
                        evidence=[seen],
                        explains=[
                            state.suffer(
                                "address_missing", client.name, f"{client.name} cannot renew its lease", port.source
                            )
                        ],
                        confidence=0.86,
                        fix=f"Correct the reservation of {client.name} on {server.name}.",
                        spread=Spread.NOTHING,
                    )


def relays(state: NetworkState) -> Iterator[Finding]:
    servers = [
        each.name for each in state.network.servers("dhcp") if not each.unanswered and state.network.addresses(each)
    ]
    if servers:
        for router in state.devices.values():
            if router.files:
                for _, address, seen in router.files.relays:
                    failing = [each for each in state.of(router.name) if each.test and each.test.address == address]
                    others = (one for each in state.devices.values() if each.files for _, one, _ in each.files.relays)
                    if failing and not state.network.owners(address) and set(others) != {address}:
                        yield Finding(
                            type="device_misconfiguration",
                            devices=[router.name],
                            summary=f"{router.name} relays DHCP to {address}, but the server is {servers[0]}",
                            evidence=[seen],
                            explains=failing
                            + [each for each in state.typed("address_missing") if router.name in each.involves],
                            confidence=0.91,
                            fix=f"Point the relay on {router.name} at {servers[0]}.",
                        )


def leases(state: NetworkState) -> Iterator[Finding]:
    network = state.network
    bare = [
        each
        for each in state.typed("address_missing")
        if expects_lease(state, state.devices[each.device]) and not network.addresses(state.devices[each.device])
    ]
    relayed_to = {
        network.owner(server) for each in state.devices.values() if each.files for _, server, _ in each.files.relays
    }
    servers = [each for each in state.devices.values() if network.serves(each, "dhcp") or each.name in relayed_to]
    clients = [
        each.name
        for each in network.endpoints
        if network.is_leased(each) or any(one.device == each.name for one in bare)
    ]
    relaying = [each for each in state.devices.values() if each.files and each.files.relays]
    for server in servers + relaying:
        if sign := not_serving(server, "dhcp"):
            own = state.suffer(
                "connection_failed", server.name, f"{listed(clients) or 'Clients'} cannot get or renew a lease", sign
            )
            yield Finding(
                type="dhcp_service_down",
                devices=[server.name],
                summary=f"The DHCP {'relay' if server in relaying else 'server'} on {server.name} is not running",
                evidence=[sign],
                explains=[own, *bare, *state.of(*(each.device for each in bare))]
                if clients or "dhcp" in server.member.serves
                else [],
                confidence=0.96,
                fix=f"Read why it ended in the log of {server.name}, and start it again.",
            )
            return
    for symptom in bare:
        if finding := _without_lease(state, state.devices[symptom.device], symptom, servers):
            yield finding


def _without_lease(state: NetworkState, device: Device, symptom: Symptom, servers: list[Device]) -> Finding | None:
    network, port = state.network, state.network.uplink(device)
    l2_peers = network.l2_peers(Endpoint(device.name, port.name)) if port else []
    routers = [
        (state.devices[end.device], far)
        for end in l2_peers
        if network.is_router(state.devices[end.device]) and (far := network.interface(end))
    ]
    server = next(iter(servers), None)
    explains = [symptom, *state.of(device.name)]
    if not server:
        return None
    subnet: IPv4Network | None = next(iter(routers[0][1].addresses)).network if routers else None
    if routers and (address := next(iter(network.addresses(server)), None)):
        router, relay_port = routers[0]
        object.__setattr__(
            symptom,
            "path",
            state.tracer.round_trip(router.name, Flow(address, "udp", 67, next(iter(relay_port.addresses)).ip, 67)),
        )
        if not symptom.path.is_clear:
            return None
    evidence: list[Citation] = list(symptom.evidence)
    scopes = [scope.subnet for scope in server.dhcp_scopes.rows if scope.has_range]
    if server.dhcp_scopes.complete:
        lans = [subnet] if subnet else _relayed_lans(state, server)
        if (subnet and subnet in scopes) or (lans and all(lan in scopes for lan in lans)):
            return None
        missing = [lan for lan in lans if lan not in scopes]
        evidence.insert(0, server.dhcp_scopes.complete)
        summary, confidence = (
            f"{server.name} has no range for {listed(map(str, missing)) or f'the LAN of {device.name}'}",
            0.95 if missing else 0.7,
        )
    elif _some_have_addresses(state) and not _routing_is_broken(state):
        # Unless a router was seen to reach the server, the requests may just as well not arrive.
        relayed = [
            test.source
            for test in state.tests_of("ping")
            if test.answered and state.target_of(test) == server.name and network.is_router(state.devices[test.device])
        ]
        routed = any(
            route.origin not in ("connected", "kernel") for router in network.routers for route in router.rib.rows
        )
        evidence += relayed[:1]
        summary = f"{server.name} serves other LANs, but gives {device.name} no lease"
        confidence = 0.7 if relayed else 0.62 if routed or not network.routers else 0.5
    else:
        return None
    return Finding(
        type="dhcp_missing_subnet",
        devices=[server.name] if confidence > 0.9 else [server.name, device.name],
        summary=summary,
        evidence=evidence,
        explains=explains,
        confidence=confidence,
        fix=f"Add a range for {subnet or 'that LAN'} on {server.name}.",
        spread=Spread.NOTHING,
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
