"""Who leases an address from whom, and what came with the lease."""

from ipaddress import IPv4Address, IPv4Interface

from rootward.dataplane.flow import Flow, Trace
from rootward.detect.state.checks.attachment import attachment_of
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.model.findings import Finding
from rootward.model.resource import Resource
from rootward.network.citation import Citation
from rootward.network.device import Device

SERVER_PORT = 67
_WRONG_OPTION = {"router": "dhcp_spoofed_gateway", "netmask": "dhcp_spoofed_subnet", "dns-server": "dhcp_spoofed_dns"}


def expects_lease(state: NetworkState, device: Device) -> bool:
    if device.processes.complete or state.network.is_leased(device):
        return state.network.is_leased(device)
    is_user = device.member.role != "server" and not device.member.serves
    return is_user and bool(state.network.servers("dhcp") or any(map(state.network.is_leased, state.network.endpoints)))


def relays_of(state: NetworkState) -> list[tuple[Device, IPv4Address, IPv4Address, Citation]]:
    """Each relay agent, with its own address and its server's."""
    agents = state.devices.values()
    return [(each, own, server, seen) for each in agents if each.files for own, server, seen in each.files.relays]


def dhcp_servers(state: NetworkState) -> list[Device]:
    """Those that say so, and those that are relayed to."""
    relayed_to = {state.network.owner(server) for _, _, server, _ in relays_of(state)}
    return [each for each in state.devices.values() if state.network.serves(each, "dhcp") or each.name in relayed_to]


def first_router(state: NetworkState, client: Device) -> tuple[str, IPv4Interface] | None:
    """The one that would relay its requests, and that router's address on its LAN."""
    host = attachment_of(state, client)
    return host.routers[0][:2] if host and host.routers else None


def request_path(state: NetworkState, client: Device) -> Trace | None:
    """Of its requests, from the relay to the server and back."""
    relay, servers = first_router(state, client), dhcp_servers(state)
    if not (relay and servers and (addresses := state.network.addresses(servers[0]))):
        return None
    router, own = relay
    return state.tracer.round_trip(router, Flow(addresses[0], "udp", SERVER_PORT, own.ip, SERVER_PORT))


def missing_option(state: NetworkState, client: Device, option: str, explains: list[Symptom]) -> list[Finding]:
    """The client's range lacks an option that the server gives on other LANs."""
    own = state.network.address_of(client)
    for server in state.network.servers("dhcp") if own and state.network.is_leased(client) else ():
        scope = next((each for each in server.dhcp_scopes.rows if own and own.ip in each.subnet), None)
        given = scope and scope.options.get(option)
        # A client cannot use a router that is not on its subnet (RFC 2132, 3.5).
        is_unusable = not given or (option == "router" and scope and given.value not in scope.subnet)
        if scope and is_unusable and any(option in each.options for each in server.dhcp_scopes.rows):
            evidence = [*(server.files.idle_options[:2] if server.files else ()), scope.source]
            resource = Resource(server.name)
            return state.condition(
                "dhcp_misconfiguration",
                "option_missing",
                resource,
                evidence,
                explains=explains,
                option=option,
                prefix=scope.subnet,
            )
    return []


def wrong_option(
    state: NetworkState,
    client: Device,
    option: str,
    value: IPv4Address,
    evidence: list[Citation],
    explains: list[Symptom],
    port: str | None = None,
) -> list[Finding]:
    """A wrong setting that came with the lease is the server's doing. Empty if it is the client's own."""
    if not state.network.is_leased(client):
        return []
    own, servers = state.network.address_of(client), state.network.servers("dhcp")
    given = [
        (server, scope.options[option])
        for server in servers
        for scope in server.dhcp_scopes.rows
        if own and own.ip in scope.subnet and option in scope.options
    ]
    if given:
        server, (configured, seen) = given[0]
        if configured != value:
            return []
        reason, resource, blamed, evidence = "in_scope", Resource(server.name), [server.name], [seen, *evidence]
    elif servers:
        reason, resource, blamed = "in_lease", Resource(servers[0].name), [servers[0].name, client.name]
    else:
        reason, resource, blamed = "server_unknown", Resource(client.name, port), [client.name]
    return state.condition(
        _WRONG_OPTION[option],
        reason,
        resource,
        evidence,
        explains=explains,
        basis="observed" if given else "derived",
        blamed=blamed,
        client=client.name,
        value=value,
    )
