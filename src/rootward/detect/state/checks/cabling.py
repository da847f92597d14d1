"""Cabled ports that lead nowhere: in no bridge, or in another subnet than the far end."""

from collections.abc import Iterator

from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.peering import SESSION_DOWN, peers_of
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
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


def _finding(end: Endpoint, port: Interface, summary: str, explains: list[Symptom], fix: str) -> Finding:
    return Finding(
        type="device_misconfiguration",
        devices=[end.device],
        port=end.port,
        summary=summary,
        evidence=[port.source],
        explains=explains,
        confidence=0.92,
        fix=fix,
        spread=Spread.ROUTING,
    )


def stray_ports(state: NetworkState) -> Iterator[Finding]:
    network = state.network
    for device in state.devices.values():
        if network.is_endpoint(device) or not device.addresses.complete or not device.knows_bridging:
            continue
        # A switch that forwards in a program of its own has no bridges to be in.
        if not (
            network.is_router(device)
            or device.switch
            or any(port.kind == "bridge" for port in device.interfaces.values())
        ):
            continue
        for port in device.interfaces.values():
            end = Endpoint(device.name, port.name)
            far = network.far_end(end)
            is_switched = port.member_of or (device.switch and port.name in device.switch.members)
            has_children = any(name.startswith(f"{port.name}.") for name in device.interfaces)
            if (
                not port.is_up
                or port.addresses
                or port.kind == "vrf"
                or is_switched
                or has_children
                or port.name in peers_of(device)
            ):
                continue
            if far and network.interface(far):
                summary = f"{device.name} {port.name} is cabled to {far.device}, but has no address and is in no bridge"
                yield _finding(
                    end,
                    port,
                    summary,
                    _across(state, end, far),
                    f"Put {port.name} of {device.name} back in its bridge, or give it its address.",
                )
            elif port.vni is not None or (
                port.kind == "bridge" and network.is_router(device) and _is_gateway_less(state, end)
            ):
                what = (
                    "is in no bridge"
                    if port.vni is not None
                    else "has no address, though the hosts on it use it as their gateway"
                )
                yield _finding(
                    end,
                    port,
                    f"{device.name} {port.name} {what}",
                    _across(state, end, end),
                    f"Set {port.name} of {device.name} up as it was.",
                )


def _is_gateway_less(state: NetworkState, end: Endpoint) -> bool:
    network = state.network
    l2_peers = [state.devices[each.device] for each in network.l2_peers(end)]
    gateways = {network.gateway(each) for each in l2_peers if network.is_endpoint(each)} - {None}
    return bool(gateways) and not any(map(network.is_router, l2_peers)) and not any(map(network.owners, gateways))


def router_addresses(state: NetworkState) -> Iterator[Finding]:
    """A router's address or mask that is at odds with all the others on its link."""
    network = state.network
    for router in network.routers:
        for port in router.interfaces.values():
            end = Endpoint(router.name, port.name)
            others = [(each, far) for each in network.l2_peers(end) if (far := network.interface(each))]
            if not port.addresses or not others or not network.segment(end).is_known:
                continue
            subnets = {address.network for _, far in others for address in far.addresses}
            hosts = [
                state.devices[each.device] for each, _ in others if network.is_endpoint(state.devices[each.device])
            ]
            gateways = {network.gateway(each) for each in hosts if not network.is_leased(each) or len(hosts) > 1}
            own = next(iter(port.addresses))
            if len(subnets) == 1 and not any(each.network in subnets for each in port.addresses):
                is_the_odd_one = len(others) > 1 or any(
                    str(each.ip) in peers_of(router) for each in others[0][1].addresses
                )
                is_the_odd_one = is_the_odd_one and not any(
                    map(network.is_leased, hosts[:1] if own.network.supernet_of(min(subnets)) else ())
                )
                reason = f"but the others on its link are in {min(subnets)}"
            else:
                lost = [each for each in gateways if each and not network.owners(each) and each in own.network]
                is_the_odd_one = len(hosts) > 1 and len(gateways) == len(lost) == 1 and not _hands_out(state, lost[0])
                reason = f"but the hosts on its LAN use {lost[0] if lost else ''}"
            if is_the_odd_one:
                summary = f"{router.name} {port.name} has {own}, {reason}"
                yield _finding(
                    end,
                    port,
                    summary,
                    _across(state, end, others[0][0]),
                    f"Give {port.name} of {router.name} its address and mask again.",
                )


def _hands_out(state: NetworkState, gateway: object) -> bool:
    """Whether a DHCP server gives this gateway, and the router's relay knows better."""
    relays = [own for each in state.devices.values() if each.files for own, _, _ in each.files.relays]
    scopes = [scope for each in state.devices.values() for scope in each.dhcp_scopes.rows]
    return gateway not in relays and any(scope.options.get("router", (None,))[0] == gateway for scope in scopes)
