"""Two devices with one IP or MAC address, and which of them took it."""

from collections import defaultdict
from collections.abc import Iterator
from ipaddress import IPv4Address

from rootward.detect.state.check import Result, check
from rootward.detect.state.checks.attachment import attachment_of, intended
from rootward.detect.state.state import NetworkState
from rootward.model.findings import Finding
from rootward.model.resource import Resource
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.interfaces import Interface
from rootward.network.topology import Endpoint


@check("addressing")
def address_conflicts(state: NetworkState) -> Iterator[Result]:
    """Loopbacks may share an address on purpose, and so may the private bridges of containers."""
    network, addresses = state.network, list[IPv4Address]()
    for device in network.endpoints:
        port = network.uplink(device)
        addresses += [each.ip for each in port.addresses] if port else list(device.reported_addresses)[:1]
    for address in dict.fromkeys(addresses):
        holders = {end.device: end for end in network.owners(address) if not _is_loopback(state, end)}
        if len(holders) > 1:
            yield from _address_conflict(state, address, list(holders.values()))


def _is_loopback(state: NetworkState, end: Endpoint) -> bool:
    port = state.network.interface(end)
    return port is not None and port.is_host_loopback


def _on_one_segment(state: NetworkState, a: Endpoint, b: Endpoint) -> bool:
    """Then a duplicate is harm in itself. Elsewhere it may be meant, as two sites may use one private address."""
    return b in state.network.segment(a).ends


def _blame_score(state: NetworkState, device: Device, address: IPv4Address) -> tuple[bool, int, bool]:
    """Higher for the one that is likelier to have taken the address."""
    host, meant = attachment_of(state, device), intended(state, device)
    belongs_elsewhere = bool(meant and meant.address != address)
    is_off_subnet = bool(host and host.routers and not any(address in each.address.network for each in host.routers))
    return not state.network.is_router(device), sum([belongs_elsewhere, is_off_subnet]), bool(host and host.former)


def _address_conflict(state: NetworkState, address: IPv4Address, holders: list[Endpoint]) -> list[Finding]:
    def seen(end: Endpoint) -> Citation:
        port = state.network.interface(end)
        own = [source for each, source in port.addresses.items() if each.ip == address] if port else []
        return own[0] if own else state.devices[end.device].reported_addresses[address]

    scores = {end: _blame_score(state, state.devices[end.device], address) for end in holders}
    taker, owner, *_ = sorted(holders, key=scores.__getitem__, reverse=True)
    claim = intended(state, state.devices[taker.device])
    meant = claim.address if claim else None
    lost = [each for each in state.symptoms if meant and each.test and state.address_of(each.test) == meant]
    report = state.fault if _on_one_segment(state, taker, owner) else state.condition
    return report(
        "host_ip_conflict",
        "address_taken" if meant and meant != address else "duplicate_address",
        Resource(taker.device, taker.port),
        [seen(taker), seen(owner)],
        explains=state.of(taker.device, owner.device) + lost,
        blamed=[taker.device] if scores[taker] > scores[owner] else [taker.device, owner.device],
        address=address,
        owner=owner.device,
        meant=meant,
    )


@check("addressing")
def mac_conflicts(state: NetworkState) -> Iterator[Result]:
    network = state.network
    holders: defaultdict[str, dict[str, Endpoint]] = defaultdict(dict)
    for device in state.devices.values():
        for port in device.interfaces.values():
            if port.mac and not port.is_host_loopback and port.is_up and port.vni is None:
                holders[port.mac].setdefault(device.name, Endpoint(device.name, port.name))
    for mac, by_device in holders.items():
        ends = list(by_device.values())
        # Routers share one on purpose, together with the address of an anycast gateway.
        addresses = {frozenset(each.addresses) for end in ends if (each := network.interface(end))}
        is_anycast = len(addresses) == 1 and all(addresses)
        if len(ends) > 1 and not is_anycast and _may_hear(state, *ends[:2]):
            yield from _mac_conflict(state, mac, ends)


def _may_hear(state: NetworkState, a: Endpoint, b: Endpoint) -> bool:
    if _on_one_segment(state, a, b):
        return True
    is_beside = any(end.device == b.device for end in state.network.l2_peers(a))
    # Of a device that was read only in part, it is not known which LANs it is on.
    is_open = not all(state.devices[end.device].is_fully_read for end in (a, b))
    return not state.network.segment(a).is_known and (is_beside or is_open)


def _earlier_mac(state: NetworkState, end: Endpoint, port: Interface) -> Citation | None:
    """A sign that the port had another address until lately."""
    if port.burnt_in_mac:
        return port.mac_source
    own, far = {address.ip for address in port.addresses}, state.network.far_end(end)
    in_use = {each.mac for device in state.devices.values() for each in device.interfaces.values()}

    def signs(device: Device) -> Iterator[Citation]:
        yield from (each.source for each in device.arp.rows if each.address in own and each.mac not in (None, port.mac))
        if far and far.device == device.name:
            yield from (each.source for each in device.mac_table if each.port == far.port and each.mac not in in_use)
        reserved = device.files.reservations if device.files else {}
        yield from (
            reserved[each].source for each in own if each in reserved and reserved[each].mac not in (None, port.mac)
        )
        if device.switch:
            for entry in device.switch.flows.rows:
                macs = [action.value for action in entry.actions if action.kind == "set_destination_mac"]
                if entry.match.host in own and macs and port.mac not in macs:
                    yield entry.source

    return next((seen for device in state.devices.values() for seen in signs(device)), None)


def _mac_conflict(state: NetworkState, mac: str, ends: list[Endpoint]) -> list[Finding]:
    ports = {end: port for end in ends if (port := state.network.interface(end))}
    signs = {end: _earlier_mac(state, end, port) for end, port in ports.items()}
    taker, owner, *_ = sorted(ports, key=lambda end: not signs[end])
    sign = None if signs[owner] else signs[taker]
    # With two addresses from one subnet they are on one LAN, even if the cabling is not known.
    is_one_lan = _on_one_segment(state, taker, owner) or owner in state.network.l2_peers(taker)
    report = state.fault if is_one_lan else state.condition
    return report(
        "mac_address_conflict",
        "duplicate_mac",
        Resource(taker.device, taker.port),
        [*(ports[end].mac_source or ports[end].source for end in (taker, owner)), sign],
        explains=state.of(taker.device, owner.device),
        blamed=[taker.device] if sign else [taker.device, owner.device],
        mac=mac,
        owner=owner.device,
        owner_port=owner.port,
    )
