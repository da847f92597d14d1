"""Hosts that get no lease, or a bad one."""

from collections.abc import Iterator
from dataclasses import replace
from ipaddress import IPv4Address, IPv4Network

from rootward.live.case import Case
from rootward.live.checks.services import not_serving
from rootward.live.facts import Device, Quote
from rootward.live.findings import Finding, Spread, Symptom
from rootward.live.paths.packet import Packet
from rootward.model.text import listed
from rootward.model.topology import End

_SPOOFED = {"router": "dhcp_spoofed_gateway", "netmask": "dhcp_spoofed_subnet", "dns-server": "dhcp_spoofed_dns"}


def expects_lease(case: Case, device: Device) -> bool:
    if "processes" in device.whole or case.network.is_leased(device):
        return case.network.is_leased(device)
    is_user = device.member.role != "server" and not device.member.serves
    return is_user and bool(case.network.servers("dhcp") or any(map(case.network.is_leased, case.network.endpoints)))


def blamed(case: Case, device: Device, finding: Finding, option: str, value: IPv4Address) -> Finding:
    """A wrong setting that came with the lease is the server's doing."""
    own, servers = case.network.address_of(device), case.network.servers("dhcp")
    if not case.network.is_leased(device):
        return finding
    given = [
        (server, scope.options[option])
        for server in servers
        for scope in (server.files.scopes if server.files else ())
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


def leases(case: Case) -> Iterator[Finding]:
    network = case.network
    bare = [
        each
        for each in case.typed("address_missing")
        if expects_lease(case, case.devices[each.device]) and not network.addresses(case.devices[each.device])
    ]
    relayed_to = {
        network.owner(server) for each in case.devices.values() if each.files for _, server, _ in each.files.relays
    }
    servers = [each for each in case.devices.values() if network.serves(each, "dhcp") or each.name in relayed_to]
    clients = [
        each.name
        for each in network.endpoints
        if network.is_leased(each) or any(one.device == each.name for one in bare)
    ]
    for server in servers:
        if sign := not_serving(server, "dhcp"):
            own = case.suffer(
                "service_unreachable", server.name, f"{listed(clients) or 'Clients'} cannot get or renew a lease", sign
            )
            yield Finding(
                type="dhcp_service_down",
                devices=[server.name],
                summary=f"The DHCP server on {server.name} is not running",
                evidence=[sign],
                explains=[own, *bare, *case.of(*(each.device for each in bare))]
                if clients or "dhcp" in server.member.serves
                else [],
                confidence=0.96,
                fix=f"Read why it ended in the log of {server.name}, and start it again.",
            )
            return
    for symptom in bare:
        if finding := _without_lease(case, case.devices[symptom.device], symptom, servers, bare):
            yield finding


def _without_lease(
    case: Case, device: Device, symptom: Symptom, servers: list[Device], bare: list[Symptom]
) -> Finding | None:
    network, port = case.network, case.network.uplink(device)
    beside = network.beside(End(device.name, port.name)) if port else []
    routers = [
        (case.devices[end.device], far)
        for end in beside
        if network.is_router(case.devices[end.device]) and (far := network.port(end))
    ]
    server = next(iter(servers), None)
    explains = [symptom, *case.of(device.name)]
    if not server:
        return None
    subnet: IPv4Network | None = next(iter(routers[0][1].addresses)).network if routers else None
    if routers and (address := next(iter(network.addresses(server)), None)):
        router, relay_port = routers[0]
        symptom.path = case.walker.round_trip(
            router.name, Packet(address, "udp", 67, next(iter(relay_port.addresses)).ip, 67)
        )
        if not symptom.path.is_clear:
            return None
        if router.files and "relay" in router.files.serves and (sign := not_serving(router, "dhcp")):
            summary, fix = f"The DHCP relay on {router.name} is not running", f"Start the relay on {router.name} again."
            return Finding(
                type="dhcp_service_down",
                devices=[router.name],
                summary=summary,
                evidence=[sign],
                explains=explains,
                confidence=0.93,
                fix=fix,
            )
    evidence: list[Quote] = list(symptom.evidence)
    scopes = [scope.subnet for scope in server.files.scopes if scope.has_range] if server.files else []
    served = [each for each in network.endpoints if network.is_leased(each) and network.addresses(each)]
    if "scopes" in server.whole:
        lans = [subnet] if subnet else _relayed_lans(case, server)
        if subnet and subnet in scopes:
            return None
        missing = [lan for lan in lans if lan not in scopes]
        evidence.insert(0, server.whole["scopes"])
        summary, confidence = (
            f"{server.name} has no range for {listed(map(str, missing)) or f'the LAN of {device.name}'}",
            0.95 if missing else 0.7,
        )
    elif (served or _some_have_addresses(case, bare)) and not _routing_is_broken(case):
        summary, confidence = f"{server.name} serves other LANs, but gives {device.name} no lease", 0.65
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


def _relayed_lans(case: Case, server: Device) -> list[IPv4Network]:
    own = case.network.subnets(server)
    return sorted(
        {each for router in case.network.routers for each in case.network.subnets(router) if each.prefixlen <= 28} - own
    )


def _some_have_addresses(case: Case, bare: list[Symptom]) -> bool:
    users = [each for each in case.network.endpoints if expects_lease(case, each)]
    return any(case.network.addresses(each) for each in users)


def _routing_is_broken(case: Case) -> bool:
    """Then the requests may simply not arrive."""
    bare = {each.device for each in case.typed("address_missing")}
    failing = [
        each
        for each in case.typed("device_unreachable")
        if not each.parties & bare and each.trial and each.trial.failure == "no_route"
    ]
    return bool(failing or case.typed("ospf_neighbor_down", "isis_adjacency_down", "bgp_session_down", "route_missing"))
