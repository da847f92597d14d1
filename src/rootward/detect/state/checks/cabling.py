"""Cabled ports that lead nowhere: in no bridge, or in another subnet than the far end."""

from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network

from rootward.detect.state.check import Result, check
from rootward.detect.state.peering import SESSION_DOWN, peers_of
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.device import Device
from rootward.network.interfaces import Interface
from rootward.network.topology import Endpoint


def _across(state: NetworkState, near: Endpoint, far: Endpoint) -> list[Symptom]:
    """What fails for those on either side of the break, or between the two routers."""
    network = state.network
    beyond = {end.device for end in network.segment(far).ends if network.is_endpoint(state.devices[end.device])}
    sessions = [each for each in state.typed(*SESSION_DOWN.values()) if each.device in (near.device, far.device)]
    stuck = [
        each
        for each in state.symptoms
        if any(one.device in (near.device, far.device) for one in each.path.met("no_neighbour", "no_flow", "flow_drop"))
    ]
    return list(dict.fromkeys([each for each in state.of(*beyond) if each.test] + sessions + stuck))


@check("ports")
def stray_ports(state: NetworkState) -> Iterator[Result]:
    network = state.network
    for device in state.devices.values():
        if not _routes_or_bridges(state, device):
            continue
        for port in device.interfaces.values():
            if not port.is_up or _has_a_use(device, port):
                continue
            end = Endpoint(device.name, port.name)
            far = network.far_end(end)
            if far and network.interface(far):
                reason = "port_unused"
            elif port.vni is not None:
                reason, far = "vxlan_port_unbridged", end
            elif port.kind == "bridge" and network.is_router(device) and _is_gateway_less(state, end):
                reason, far = "gateway_address_missing", end
            else:
                continue
            resource, explains = Resource(device.name, port.name), _across(state, end, far)
            yield from state.condition(
                "device_misconfiguration", reason, resource, [port.source], explains=explains, far=far.device
            )


def _routes_or_bridges(state: NetworkState, device: Device) -> bool:
    """And was read well enough to tell. A switch that forwards in a program of its own has no bridges to be in."""
    if state.network.is_endpoint(device) or not device.addresses.complete or not device.knows_bridging:
        return False
    if device.switch is not None and not device.switch.members:
        return False
    has_a_bridge = any(port.kind == "bridge" for port in device.interfaces.values())
    return state.network.is_router(device) or device.switch is not None or has_a_bridge


def _has_a_use(device: Device, port: Interface) -> bool:
    if port.addresses or port.kind == "vrf" or port.member_of or (device.switch and port.name in device.switch.members):
        return True
    has_subinterfaces = any(name.startswith(f"{port.name}.") for name in device.interfaces)
    return has_subinterfaces or port.name in peers_of(device)


def _is_gateway_less(state: NetworkState, end: Endpoint) -> bool:
    network = state.network
    l2_peers = [state.devices[each.device] for each in network.l2_peers(end)]
    gateways = {gateway for each in l2_peers if network.is_endpoint(each) and (gateway := network.gateway(each))}
    return bool(gateways) and not any(map(network.is_router, l2_peers)) and all(map(network.is_unused, gateways))


@check("addressing")
def router_addresses(state: NetworkState) -> Iterator[Result]:
    """A router's address or mask that is at odds with all the others on its link."""
    network = state.network
    for router in network.routers:
        for port in router.interfaces.values():
            end = Endpoint(router.name, port.name)
            others = {each: far for each in network.l2_peers(end) if (far := network.interface(each))}
            if not port.addresses or not others or not network.segment(end).is_known:
                continue
            own = next(iter(port.addresses))
            subnets = {address.network for far in others.values() for address in far.addresses}
            expected: IPv4Network | IPv4Address | None
            if len(subnets) == 1 and not any(each.network in subnets for each in port.addresses):
                reason = "subnet_differs"
                expected = min(subnets) if _is_outvoted(state, router, own.network, others, min(subnets)) else None
            else:
                reason, expected = "not_the_hosts_gateway", _lost_gateway(state, own.network, others)
            if expected:
                yield from state.condition(
                    "device_misconfiguration",
                    reason,
                    Resource(router.name, port.name),
                    [port.source],
                    explains=_across(state, end, next(iter(others))),
                    own=own,
                    expected=expected,
                )
            elif reason != "subnet_differs":
                yield state.normal(router.name, port.addresses[own])


def _hosts(state: NetworkState, ports: dict[Endpoint, Interface]) -> list[Device]:
    return [state.devices[end.device] for end in ports if state.network.is_endpoint(state.devices[end.device])]


def _is_outvoted(
    state: NetworkState, router: Device, own: IPv4Network, others: dict[Endpoint, Interface], theirs: IPv4Network
) -> bool:
    """By several others, or by its own configuration, which names a peer in their subnet."""
    hosts = _hosts(state, others)
    if hosts and own.supernet_of(theirs) and state.network.is_leased(hosts[0]):
        return False  # They may all have one wrong mask from their DHCP server.
    addresses = (address.ip for port in others.values() for address in port.addresses)
    return len(others) > 1 or any(str(each) in peers_of(router) for each in addresses)


def _lost_gateway(state: NetworkState, own: IPv4Network, others: dict[Endpoint, Interface]) -> IPv4Address | None:
    """The gateway that all its hosts use, if nobody has that address."""
    hosts = _hosts(state, others)
    gateways = set(map(state.network.gateway, hosts))
    if len(hosts) < 2 or len(gateways) > 1 or not (gateway := gateways.pop()):
        return None
    return gateway if gateway in own and state.network.is_unused(gateway) and not _hands_out(state, gateway) else None


def _hands_out(state: NetworkState, gateway: IPv4Address) -> bool:
    """Whether a DHCP server gives this gateway, and the router's relay knows better."""
    relays = [own for each in state.devices.values() if each.files for own, _, _ in each.files.relays]
    scopes = [scope for each in state.devices.values() for scope in each.dhcp_scopes.rows]
    return gateway not in relays and any(scope.options.get("router", (None,))[0] == gateway for scope in scopes)
