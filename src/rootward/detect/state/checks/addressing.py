"""An endpoint's address and mask, beside its router's and its neighbours'."""

from collections.abc import Iterator
from ipaddress import IPv4Interface, IPv4Network

from rootward.detect.state.check import Result, check
from rootward.detect.state.checks.attachment import Attachment, Claim, addressed_hosts, attachment_of, intended
from rootward.detect.state.checks.leases import expects_lease, request_path, wrong_option
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.model.findings import Finding
from rootward.model.resource import Resource
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.requests import Ping
from rootward.network.topology import Endpoint


def _lacks_address(state: NetworkState, device: Device) -> Citation | None:
    """The output that shows it, unless its port is down or gone."""
    port = state.network.uplink(device)
    if not port:
        return None if state.network.addresses(device) or device.interfaces.complete else device.reported_bare
    if not port.is_up or state.network.address_of(device):
        return None
    return port.source if device.addresses.complete else device.reported_bare


def hosts_without_address(state: NetworkState) -> Iterator[Symptom]:
    for device in state.network.endpoints:
        if seen := _lacks_address(state, device):
            path = request_path(state, device) if expects_lease(state, device) else None
            yield state.symptom("address_missing", "no_ipv4_address", Resource(device.name), [seen], path=path)


def hosts_without_default_route(state: NetworkState) -> Iterator[Symptom]:
    """A host refuses a gateway that too long a mask puts outside its subnet."""
    for host, own in addressed_hosts(state):
        table = host.device.fib.complete
        if table and not state.network.gateway(host.device):
            lans = _lans_around(host, own)
            if lans and all(lan.prefixlen < own.network.prefixlen for lan in lans):
                yield state.symptom("route_missing", "host_default_route", Resource(host.name), [table])


SYMPTOM_DETECTORS = (hosts_without_address, hosts_without_default_route)


@check("addressing")
def missing_addresses(state: NetworkState) -> Iterator[Result]:
    for device in state.network.endpoints:
        if (seen := _lacks_address(state, device)) and not expects_lease(state, device):
            host = attachment_of(state, device)
            yield from state.condition(
                "host_missing_ip",
                "port_unaddressed" if host else "reported_unaddressed",
                Resource(device.name, host.port.name if host else None),
                [seen],
                explains=state.of(device.name),
                basis="observed" if host else "suspected",  # Without a look at its ports, it may have lost one.
            )
        elif device.addresses.complete and state.network.address_of(device):
            yield state.normal(device.name, device.addresses.complete)


@check("addressing")
def wrong_addresses(state: NetworkState) -> Iterator[Result]:
    for host, own in addressed_hosts(state):
        if foreign := _foreign_address(host, own):
            yield from foreign
        elif (meant := _expected_elsewhere(host, own)) and not _had_before(host, own):
            witness = host.l2_peers[0].device if host.l2_peers else host.name
            yield need(witness, Ping(meant.address), "why_intended_address", "host_incorrect_ip", "a stale record")
            yield from _moved(host, own, meant)


@check("addressing")
def masks(state: NetworkState) -> Iterator[Result]:
    for host, own in addressed_hosts(state):
        if (found := wrong_mask(host, own)) and not wrong_address(host, own):
            yield from found


def _had_before(host: Attachment, own: IPv4Interface) -> bool:
    """Then it is the record that has changed, and not the host."""
    earlier = host.state.earlier
    return bool(earlier and earlier.network.has(host.name, own.ip))


def wrong_address(host: Attachment, own: IPv4Interface) -> bool:
    if _foreign_address(host, own):
        return True
    meant = _expected_elsewhere(host, own)
    return bool(meant and _moved(host, own, meant))


def _foreign_address(host: Attachment, own: IPv4Interface) -> list[Finding]:
    """An address from another subnet. If its LAN peers share that subnet, it is the router that is wrong."""
    state, network = host.state, host.state.network
    end, gateway = Endpoint(host.name, host.port.name), network.gateway(host.device)

    def finding(
        reason: str, seen: Citation | None = None, router: str = "", subnet: IPv4Network | None = None
    ) -> list[Finding]:
        return state.condition(
            "host_incorrect_ip",
            reason,
            Resource(host.name, host.port.name),
            [host.port.addresses.get(own), seen],
            explains=state.of(host.name),
            own=own,
            subnet=subnet,
            router=router,
            gateway=gateway,
        )

    agree = any((theirs := network.address_of(each)) and theirs.network == own.network for each in host.lan_peers)
    if host.routers and not agree and not any(own.ip in each.address.network for each in host.routers):
        router, address, seen = host.routers[0]
        misplaced = _wrong_lan(host, own, address.network)
        return misplaced or finding("outside_subnet", seen, subnet=address.network, router=router)
    segment, owner = network.segment(end), network.owner(gateway)
    has_router = any(network.is_router(state.devices[each.device]) for each in segment.ends)
    if has_router and owner and all(each.device != owner for each in segment.ends):
        # Where there is an overlay, a router whose ports were not read may bridge the LAN to its gateway.
        has_overlay = any(port.vni is not None for each in state.devices.values() for port in each.interfaces.values())
        return [] if segment.is_known or has_overlay else finding("from_another_lan", router=owner)
    if not host.routers and gateway and gateway not in own.network and own.network.prefixlen <= 24:
        return finding("gateway_outside_subnet")
    return []


def _wrong_lan(host: Attachment, own: IPv4Interface, lan: IPv4Network) -> list[Finding]:
    """If it has the address that it is meant to have, it is its switch port that is wrong."""
    state = host.state
    meant, far = intended(state, host.device), state.network.far_end(Endpoint(host.name, host.port.name))
    if not (meant and meant.address == own.ip and far and (port := state.network.interface(far))):
        return []
    return state.condition(
        "device_misconfiguration",
        "port_on_wrong_lan",
        Resource(far.device, far.port),
        [port.source, *meant.evidence],
        explains=state.of(host.name),
        host=host.name,
        lan=lan,
        subnet=own.network,
    )


def _expected_elsewhere(host: Attachment, own: IPv4Interface) -> Claim | None:
    """An address at which it is looked for, and which nobody has."""
    network = host.state.network
    meant = intended(host.state, host.device) or host.former
    if not meant or network.owners(meant.address) or network.is_leased(host.device) or not network.owner(own.ip):
        return None
    return meant


def _moved(host: Attachment, own: IPv4Interface, meant: Claim) -> list[Finding]:
    state = host.state
    tried = [test for test in state.test_results if test.kind != "dns" and state.address_of(test) == meant.address]
    if any(test.answered for test in tried):
        return []
    failed = [each for each in state.symptoms if each.test in tried]
    return state.condition(
        "host_incorrect_ip",
        f"differs_from_{meant.by}",
        Resource(host.name, host.port.name),
        [host.port.addresses.get(own), *meant.evidence],
        explains=failed + state.of(host.name) if failed else [],
        own=own.ip,
        meant=meant.address,
    )


def _other_lans(host: Attachment) -> set[IPv4Network]:
    network = host.state.network
    return network.routed_lans | {lan for name, lan in network.endpoint_lans.items() if name != host.name}


def _lans_around(host: Attachment, own: IPv4Interface) -> list[IPv4Network]:
    """The subnets that hold its address: its routers', or else anyone's."""
    routed = [each.address.network for each in host.routers if own.ip in each.address.network]
    return routed or [lan for lan in _other_lans(host) if own.ip in lan and lan.prefixlen < 31]


def _is_too_short(host: Attachment, own: IPv4Interface) -> bool:
    """Then its subnet takes in other LANs, and it asks by ARP for hosts that are far away."""
    if any(lan.subnet_of(own.network) and own.ip not in lan for lan in _other_lans(host)):
        return True
    return own.network.prefixlen <= 16 and any(
        test.failure == "no_neighbour" and test.reporter == own.ip and test.address and test.address in own.network
        for test in host.device.test_results
    )


def wrong_mask(host: Attachment, own: IPv4Interface) -> list[Finding]:
    state, around = host.state, _lans_around(host, own)
    if own.network in around:
        return []
    right, is_too_short = max(around, key=lambda lan: lan.prefixlen, default=None), _is_too_short(host, own)
    if not right and not is_too_short:
        return []
    routers = [each.source for each in host.routers if own.ip in each.address.network]
    is_harmful = routers or is_too_short or (right and right.prefixlen < own.network.prefixlen)
    evidence, explains = [host.port.addresses[own], *routers[:1]], state.of(host.name) if is_harmful else []
    leased = wrong_option(state, host.device, "netmask", own.netmask, evidence, explains, host.port.name)
    return leased or state.condition(
        "host_incorrect_netmask",
        "differs_from_lan" if right else "too_short",
        Resource(host.name, host.port.name),
        evidence,
        explains=explains,
        length=own.network.prefixlen,
        lan=right,
        netmask=right and right.netmask,
    )
