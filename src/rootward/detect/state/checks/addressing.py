"""An endpoint's address, mask and gateway, beside its router's and its neighbours'."""

from collections import Counter
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Interface

from rootward.detect.state.checks import dhcp
from rootward.detect.state.checks.attachment import Attachment, attachment_of, intended
from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.requests import Ping
from rootward.network.topology import Endpoint


def addresses(state: NetworkState) -> Iterator[Finding]:
    for device in state.network.endpoints:
        host, own = attachment_of(state, device), state.network.address_of(device)
        if host and not host.port.is_up:
            continue
        if host and own:
            finding = (
                _foreign_address(host, own) or _moved(host, own) or _wrong_mask(host, own) or _wrong_gateway(host, own)
            )
        else:
            finding = _no_address(state, device, host)
        if finding:
            yield finding


def _no_address(state: NetworkState, device: Device, host: Attachment | None) -> Finding | None:
    seen = host.port.source if host and device.addresses.complete else device.reported_bare
    if not seen or (not host and state.network.addresses(device)) or (device.interfaces.complete and not host):
        return None
    symptom = state.suffer("address_missing", device.name, f"{device.name} has no IPv4 address", seen)
    if dhcp.expects_lease(state, device):
        return None
    return Finding(
        type="host_missing_ip",
        devices=[device.name],
        port=host.port.name if host else None,
        summary=symptom.summary + (f" on {host.port.name}" if host else ""),
        evidence=[seen],
        explains=state.of(device.name),
        confidence=0.96 if host else 0.5,  # Without a look at its ports, it may as well have lost one.
        fix=f"Restore the address of {device.name}, and its default route.",
    )


def _wrong_address(host: Attachment, summary: str, evidence: list[Citation], explains: list[Symptom]) -> Finding:
    meant = intended(host.state, host.device) or host.former
    return Finding(
        type="host_incorrect_ip",
        devices=[host.name],
        port=host.port.name,
        summary=summary,
        evidence=[*list(host.port.addresses.values())[:1], *evidence],
        explains=explains,
        confidence=0.95,
        fix=f"Give {host.name} {meant.address if meant else 'its own address'} again.",
    )


def _foreign_address(host: Attachment, own: IPv4Interface) -> Finding | None:
    """An address from another subnet. If its siblings share that subnet, it is the router that is wrong."""
    network, explains = host.state.network, host.state.of(host.name)
    gateway = network.gateway(host.device)
    agree = any((theirs := network.address_of(each)) and theirs.network == own.network for each in host.siblings)
    if host.routers and not agree and not any(own.ip in each.address.network for each in host.routers):
        router, address, seen = host.routers[0]
        meant, far = intended(host.state, host.device), network.far_end(Endpoint(host.name, host.port.name))
        if meant and meant.address == own.ip and far and (port := network.interface(far)):
            return Finding(
                type="device_misconfiguration",
                devices=[far.device],
                port=far.port,
                summary=f"{far.device} {far.port} puts {host.name} on {address.network}, not on its own LAN",
                evidence=[port.source, *meant.evidence],
                explains=explains,
                confidence=0.92,
                fix=f"Put {far.port} of {far.device} back in the bridge for {own.network}.",
            )
        return _wrong_address(
            host,
            f"{host.name} has {own}, which is not in {address.network}, the subnet of its router {router}",
            [seen],
            explains,
        )
    segment = network.segment(Endpoint(host.name, host.port.name))
    cabled = [end.device for end in segment.ends if network.is_router(host.state.devices[end.device])]
    if cabled and (router := network.owner(gateway) or "") and all(end.device != router for end in segment.ends):
        summary = f"{host.name} has {own}, from the LAN of {router}, but is cabled to the LAN of {cabled[0]}"
        return _wrong_address(host, summary, [], explains) if not segment.is_known else None
    if not host.routers and gateway and gateway not in own.network and own.network.prefixlen <= 24:
        return _wrong_address(
            host, f"{host.name} has {own}, which is not in the subnet of its gateway {gateway}", [], explains
        )
    return None


def _moved(host: Attachment, own: IPv4Interface) -> Finding | None:
    """It works at its present address, but is looked for at another, where nothing answers."""
    state, network = host.state, host.state.network
    meant = intended(state, host.device) or host.former
    if not meant or network.owners(meant.address) or network.is_leased(host.device) or not network.owner(own.ip):
        return None
    witness = state.devices[host.l2_peers[0].device] if host.l2_peers else host.device
    why = f"see whether anything answers at the address that {host.name} is meant to have"
    state.ask(witness, Ping(meant.address), why, "host_incorrect_ip", "a stale record")
    tried = [test for test in state.test_results if test.kind != "dns" and state.address_of(test) == meant.address]
    if any(test.answered for test in tried):
        return None
    explains = [each for each in state.symptoms if each.test in tried]
    summary = f"{host.name} has {own.ip}, but {meant.by} has it at {meant.address}"
    return _wrong_address(host, summary, meant.evidence, explains + state.of(host.name) if explains else [])


def _wrong_mask(host: Attachment, own: IPv4Interface) -> Finding | None:
    state, network, name = host.state, host.state.network, host.name
    routers = [each for each in host.routers if own.ip in each.address.network]
    lans = {theirs.network for each in network.endpoints if each.name != name and (theirs := network.address_of(each))}
    lans |= {subnet for router in network.routers for subnet in network.subnets(router)}
    around = [each.address.network for each in routers] or [lan for lan in lans if own.ip in lan and lan.prefixlen < 31]
    if own.network in around:
        return None
    right = max(around, key=lambda lan: lan.prefixlen, default=None)
    # With too short a mask, it asks by ARP for hosts that are far away.
    asks_in_vain = any(
        test.failure == "no_neighbour" and test.reporter == own.ip and test.address and test.address in own.network
        for test in host.device.test_results
    )
    swallows = any(lan.subnet_of(own.network) and own.ip not in lan for lan in lans)
    is_too_wide = swallows or (own.network.prefixlen <= 16 and asks_in_vain)
    if not right and not is_too_wide:
        return None
    if (
        right
        and right.prefixlen < own.network.prefixlen
        and host.device.fib.complete
        and not network.gateway(host.device)
    ):
        state.suffer("route_missing", name, f"{name} has no default route", host.device.fib.complete)
    effect = f"but its LAN is {right}" if right else "and so looks on its own LAN for remote hosts"
    finding = Finding(
        type="host_incorrect_netmask",
        devices=[name],
        port=host.port.name,
        summary=f"{name} has the mask /{own.network.prefixlen}, {effect}",
        evidence=[host.port.addresses[own], *(each.source for each in routers[:1])],
        explains=state.of(name)
        if routers or is_too_wide or (right and right.prefixlen < own.network.prefixlen)
        else [],
        confidence=0.95,
        fix=f"Give {host.port.name} of {name} the mask {right.netmask if right else 'of its LAN'}.",
    )
    return dhcp.blamed(state, host.device, finding, "netmask", own.netmask)


def _wrong_gateway(host: Attachment, own: IPv4Interface) -> Finding | None:
    state, network, device, name = host.state, host.state.network, host.device, host.name
    route, gateway = network.default_route(device), network.gateway(device)
    table = device.fib.complete
    if not table or any(network.has(each.router, gateway) for each in host.routers):
        return None
    right = _right_gateway(host, own, gateway)
    if not right and (route or not any(test.failure == "no_route" for test in device.test_results)):
        return None
    leaving = [each for each in state.of(name) if each.test and not _is_within(state, each, name, own)]
    evidence = [each.source for each in host.routers[:1]]
    if not route:
        summary, confidence = f"{name} has no route off its LAN", 0.88 if device.is_fully_read else 0.55
        evidence.insert(0, Citation(table.observation, "no default route"))
    elif gateway and (reason := _why_no_gateway(host, own, gateway)):
        summary, confidence = f"{name} uses {gateway} as its gateway, which {reason}", 0.94 if host.routers else 0.9
        evidence.insert(0, route.source)
    else:
        return None
    finding = Finding(
        type="host_incorrect_gateway",
        devices=[name],
        summary=summary,
        evidence=evidence,
        explains=state.of(name) if leaving else [],
        confidence=confidence,
        fix=f"On {name}: ip route replace default via {right or 'GATEWAY'}",
    )
    return dhcp.blamed(state, device, finding, "router", gateway) if gateway else finding


def _is_within(state: NetworkState, symptom: Symptom, name: str, own: IPv4Interface) -> bool:
    address = state.address_of(symptom.test) if symptom.test else None
    return symptom.device == name and address is not None and address in own.network


def _why_no_gateway(host: Attachment, own: IPv4Interface, gateway: IPv4Address) -> str | None:
    state, device = host.state, host.device
    if owner := state.network.owner(gateway):
        forwards = state.devices[owner].stack.forwards
        is_dead_end = forwards and not forwards.value
        return f"is the host {owner}" if is_dead_end and state.network.is_endpoint(state.devices[owner]) else None
    pings = [
        (test, state.address_of(test)) for test in device.test_results if test.kind == "ping" and not test.is_unsure
    ]
    # A gateway that is nobody's own may be a virtual one, as with VRRP. Then it answers.
    answers = any(each.address == gateway and each.mac for each in device.arp.rows)
    answers = answers or any(test.answered and to and (to == gateway or to not in own.network) for test, to in pings)
    # If all its siblings have it too, and none took it from a lease, it is the router that has lost the address.
    shared = [state.network.gateway(each) == gateway for each in host.siblings]
    if answers or (host.routers and shared and all(shared) and not state.network.is_leased(device)):
        return None
    is_silent = any(each.address == gateway and not each.mac for each in device.arp.rows)
    is_silent = is_silent or any(test.has_failed and (to == gateway or test.reporter == own.ip) for test, to in pings)
    is_silent = is_silent or sum(test.has_failed for test, _ in pings) > 1
    return "no router of its LAN has" if host.routers else "does not answer" if is_silent else None


def _right_gateway(host: Attachment, own: IPv4Interface, gateway: IPv4Address | None) -> IPv4Address | None:
    """Its router's address; or its siblings' gateway; or the place where all other LANs have theirs."""
    network = host.state.network
    if host.routers:
        return host.routers[0].address.ip
    siblings = Counter(theirs for each in host.siblings if (theirs := network.gateway(each)) and theirs != gateway)
    if siblings:
        return siblings.most_common(1)[0][0]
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
