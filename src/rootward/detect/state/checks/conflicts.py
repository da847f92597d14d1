"""Two devices with one IP or MAC address, and which of them took it."""

from collections import defaultdict
from collections.abc import Iterator
from ipaddress import IPv4Address

from rootward.detect.state.case import Case
from rootward.detect.state.checks.attachment import attachment_of, intended
from rootward.detect.state.findings import Finding
from rootward.network.device import Citation, Device, Port
from rootward.network.topology import Endpoint


def address_conflicts(case: Case) -> Iterator[Finding]:
    """Loopbacks may share an address on purpose, and so may the private bridges of containers."""
    network, done = case.network, set()
    for device in network.endpoints:
        port = network.uplink(device)
        for address in [each.ip for each in port.addresses] if port else list(device.reported_addresses)[:1]:
            holders = {end.device: end for end in network.owners(address) if end.port != "lo"}
            if len(holders) > 1 and address not in done:
                done.add(address)
                yield _address_conflict(case, address, list(holders.values()))


def _address_conflict(case: Case, address: IPv4Address, holders: list[Endpoint]) -> Finding:
    def guilt(end: Endpoint) -> int:
        device = case.devices[end.device]
        host, meant = attachment_of(case, device), intended(case, device)
        belongs_elsewhere = bool(meant and meant.address != address)
        is_off_subnet = bool(
            host and host.routers and not any(address in each.address.network for each in host.routers)
        )
        return (
            2 * belongs_elsewhere + 2 * is_off_subnet + bool(host and host.former) - 8 * case.network.is_router(device)
        )

    def seen(end: Endpoint) -> Citation:
        port = case.network.port(end)
        own = (quote for each, quote in port.addresses.items() if each.ip == address) if port else iter(())
        return next(own, None) or case.devices[end.device].reported_addresses[address]

    taker, owner, *_ = sorted(holders, key=guilt, reverse=True)
    evidence = [seen(taker), seen(owner)]
    harm = f"Traffic for {address} cannot reach both {owner.device} and {taker.device}"
    # Any two sites may use one private address. Only an inventory or a topology says that these are one network.
    if {taker.device, owner.device} <= case.facts.inventory.members.keys() and (
        case.facts.is_probed or case.facts.inventory.links
    ):
        case.suffer("packet_loss", owner.device, harm, *evidence, peer=taker.device)
    meant = intended(case, case.devices[taker.device])
    lost = [each for each in case.symptoms if meant and each.trial and case.address_of(each.trial) == meant.address]
    return Finding(
        type="host_ip_conflict",
        devices=[taker.device] if guilt(taker) > guilt(owner) else [taker.device, owner.device],
        port=taker.port,
        summary=f"{taker.device} has {address}, and so has {owner.device}",
        evidence=evidence,
        explains=case.of(taker.device, owner.device) + lost,
        confidence=0.97,
        fix=f"Give {taker.device} {meant.address if meant and meant.address != address else 'an address of its own'}.",
    )


def mac_conflicts(case: Case) -> Iterator[Finding]:
    network = case.network
    holders: defaultdict[str, dict[str, Endpoint]] = defaultdict(dict)
    for device in case.devices.values():
        for port in device.ports.values():
            if port.mac and port.name != "lo" and port.is_up and port.vni is None:
                holders[port.mac].setdefault(device.name, Endpoint(device.name, port.name))
    for mac, by_device in holders.items():
        ends = list(by_device.values())
        # Routers share one on purpose, together with the address of an anycast gateway.
        addresses = {frozenset(each.addresses) for end in ends if (each := network.port(end))}
        is_anycast = len(addresses) == 1 and all(addresses)
        if len(ends) > 1 and not is_anycast and _may_hear(case, *ends[:2]):
            yield _mac_conflict(case, mac, ends)


def _may_hear(case: Case, a: Endpoint, b: Endpoint) -> bool:
    segment = case.network.segment(a)
    if b in segment.ends:
        return True
    is_beside = any(end.device == b.device for end in case.network.beside(a))
    return not segment.is_known and (is_beside or not case.facts.is_probed)


def _earlier_mac(case: Case, end: Endpoint, port: Port) -> Citation | None:
    """A sign that the port had another address until lately."""
    if port.burnt_in_mac:
        return port.traits["address"][1]
    own, far = {address.ip for address in port.addresses}, case.network.far_end(end)
    in_use = {each.mac for device in case.devices.values() for each in device.ports.values()}

    def signs(device: Device) -> Iterator[Citation]:
        yield from (each.seen for each in device.neighbours if each.address in own and each.mac not in (None, port.mac))
        if far and far.device == device.name:
            yield from (each.seen for each in device.bridge_entries if each.port == far.port and each.mac not in in_use)
        reserved = device.files.reservations if device.files else {}
        yield from (reserved[each][1] for each in own if each in reserved and reserved[each][0] != port.mac)
        for flow in device.switch.flows if device.switch else ():
            is_for_it = flow.match.get("nw_dst") in [str(each) for each in own] and "eth_dst" in flow.seen.text
            yield from [flow.seen] * (is_for_it and str(port.mac) not in flow.seen.text)

    return next((seen for device in case.devices.values() for seen in signs(device)), None)


def _mac_conflict(case: Case, mac: str, ends: list[Endpoint]) -> Finding:
    ports = {end: port for end in ends if (port := case.network.port(end))}
    signs = {end: _earlier_mac(case, end, port) for end, port in ports.items()}
    taker, owner, *_ = sorted(ports, key=lambda end: not signs[end])
    sign = None if signs[owner] else signs[taker]
    evidence = [ports[end].traits.get("address", ("", ports[end].seen))[1] for end in (taker, owner)]
    harm = f"Frames for {mac} cannot reach both {owner.device} and {taker.device}"
    case.suffer("packet_loss", owner.device, harm, *evidence, peer=taker.device)
    return Finding(
        type="mac_address_conflict",
        devices=[taker.device] if sign else [taker.device, owner.device],
        port=taker.port,
        summary=f"{taker.device} {taker.port} has the MAC address {mac}, and so has {owner.device} {owner.port}",
        evidence=[*evidence, *filter(None, [sign])],
        explains=case.of(taker.device, owner.device),
        confidence=0.97,
        fix=f"Give {taker.port} of {taker.device} a MAC address of its own.",
    )
