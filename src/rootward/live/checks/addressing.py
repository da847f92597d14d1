"""An endpoint's address, mask and gateway, beside its router's and its neighbours'."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Interface

from rootward.live.case import Case
from rootward.live.checks import dhcp
from rootward.live.facts import Device, Port, Quote
from rootward.live.findings import Finding, Symptom
from rootward.live.probes import traffic
from rootward.live.probes.arguments import as_address
from rootward.model.topology import End


def routers_beside(case: Case, device: Device, port: Port) -> list[tuple[str, IPv4Interface, Quote]]:
    network = case.network
    ends = [end for end in network.beside(End(device.name, port.name)) if network.is_router(case.devices[end.device])]
    return [
        (end.device, address, seen)
        for end in ends
        if (far := network.port(end))
        for address, seen in far.addresses.items()
    ]


def _siblings(case: Case, device: Device, port: Port) -> list[Device]:
    """The other endpoints on its LAN; where a controller routes, those on its switch."""
    network, end = case.network, End(device.name, port.name)
    others = [
        case.devices[each.device] for each in network.beside(end) if network.is_endpoint(case.devices[each.device])
    ]
    if (far := network.far_end(end)) and case.devices[far.device].switch:
        attached = {each.device for own in network.cabled(far.device) if (each := network.far_end(own))}
        return [other for other in others if other.name in attached]
    return others


def addresses(case: Case) -> Iterator[Finding]:
    for device in case.network.endpoints:
        port, own = case.network.uplink(device), case.network.address_of(device)
        if port and not port.is_up:
            continue
        if port and own:
            if (
                finding := _wrong_address(case, device, port, own)
                or _wrong_mask(case, device, port, own)
                or _wrong_gateway(case, device, port, own)
            ):
                yield finding
        elif not case.network.addresses(device) and (
            seen := port and "addresses" in device.whole and port.seen or device.reported_bare
        ):
            symptom = case.suffer("address_missing", device.name, f"{device.name} has no IPv4 address", seen)
            if not dhcp.expects_lease(case, device):
                yield Finding(
                    type="host_missing_ip",
                    devices=[device.name],
                    port=port and port.name,
                    summary=f"{device.name} has no IPv4 address" + (f" on {port.name}" if port else ""),
                    evidence=[seen],
                    explains=[symptom, *case.of(device.name)],
                    confidence=0.96 if port else 0.5,
                    fix=f"Restore the address of {device.name}, and its default route.",
                )


def intended(case: Case, device: Device) -> tuple[IPv4Address, Quote | None, str] | None:
    """The address that the inventory, the DNS or a DHCP reservation has for it."""
    stated = [address for text in device.member.addresses if (address := as_address(text.partition("/")[0]))]
    if stated:
        return next((each for each in stated if case.network.has(device.name, each)), stated[0]), None, "the inventory"
    for other in case.devices.values():
        for name, (address, seen) in other.files.records.items() if other.files else ():
            if name.partition(".")[0] == device.name.lower():
                return address, seen, "the DNS"
    for trial in case.trials_of("dns"):
        if trial.answers and trial.target.partition(".")[0] == device.name.lower():
            return trial.answers[0], trial.seen, "the DNS"
    return None


def _former(case: Case, device: Device, port: Port) -> tuple[IPv4Address, Quote | None, str] | None:
    """An address that its neighbours still have for its MAC."""
    for other in case.devices.values():
        for entry in other.neighbours:
            if entry.mac == port.mac and not entry.is_fixed and not case.network.owners(entry.address):
                return entry.address, entry.seen, f"the ARP cache of {other.name}"
    return None


def _wrong_address(case: Case, device: Device, port: Port, own: IPv4Interface) -> Finding | None:
    network, name, gateway = case.network, device.name, case.network.gateway(device)
    if len({end.device for end in network.owners(own.ip)}) > 1:
        return None
    routers, evidence, explains = routers_beside(case, device, port), [port.addresses[own]], case.of(name)
    meant = intended(case, device) or _former(case, device, port)
    if routers and not any(own.ip in address.network for _, address, _ in routers):
        others = [
            each
            for each in _siblings(case, device, port)
            if (theirs := network.address_of(each)) and theirs.network == own.network
        ]
        if others:
            return None  # They agree with one another, so it is the router that is wrong.
        summary = f"{name} has {own}, which is not in {routers[0][1].network}, the subnet of its router {routers[0][0]}"
        evidence.append(routers[0][2])
    elif gateway and gateway not in own.network and own.network.prefixlen <= 24 and not routers and explains:
        summary = f"{name} has {own}, which is not in the subnet of its gateway {gateway}"
    elif meant and not network.has(name, meant[0]) and not network.owners(meant[0]) and not network.is_leased(device):
        witnesses = [case.devices[end.device] for end in network.beside(End(name, port.name))] or [device]
        why = f"see whether anything answers at the address that {name} is meant to have"
        trial = case.test(witnesses[0], traffic.ping(meant[0]), why, "host_incorrect_ip", "a stale record")
        explains = [each for each in case.symptoms if each.trial and case.address_of(each.trial) == meant[0]]
        if trial and trial.answered:
            return None
        summary = f"{name} has {own.ip}, but {meant[2]} has it at {meant[0]}"
        evidence += filter(None, [meant[1]])
    else:
        return None
    return Finding(
        type="host_incorrect_ip",
        devices=[name],
        port=port.name,
        summary=summary,
        evidence=evidence,
        explains=list(dict.fromkeys(explains + case.of(name))) if explains else [],
        confidence=0.95,
        fix=f"Give {name} {meant[0] if meant else 'its own address'} again.",
    )


def _wrong_mask(case: Case, device: Device, port: Port, own: IPv4Interface) -> Finding | None:
    network, name = case.network, device.name
    routers = [
        (router, address, seen)
        for router, address, seen in routers_beside(case, device, port)
        if own.ip in address.network
    ]
    others = [address for each in network.endpoints if each is not device and (address := network.address_of(each))]
    lans = {address.network for address in others} | {
        subnet for router in network.routers for subnet in network.subnets(router)
    }
    mine = [lan for lan in lans if own.ip in lan and lan.prefixlen < 31]
    right = routers[0][1].network if routers else max(mine, key=lambda lan: lan.prefixlen, default=None)
    gateway = network.gateway(device)
    if right == own.network or any(address.network == own.network for _, address, _ in routers):
        return None
    swallowed = [lan for lan in lans if lan != own.network and lan.subnet_of(own.network) and own.ip not in lan]
    # It looks on its own LAN for hosts that are far away, or has no way to its router.
    failing = [
        each
        for each in case.of(name)
        if each.trial and each.device == name and (address := case.address_of(each.trial)) and address in own.network
    ]
    is_too_wide = swallowed or (own.network.prefixlen <= 16 and failing and gateway)
    if not right and not is_too_wide:
        return None
    is_cut_off = right and right.prefixlen < own.network.prefixlen
    explains = case.of(name)
    if is_cut_off and not gateway:
        explains.append(case.suffer("route_missing", name, f"{name} has no default route", device.whole.get("fib")))
    finding = Finding(
        type="host_incorrect_netmask",
        devices=[name],
        port=port.name,
        summary=f"{name} has the mask /{own.network.prefixlen}"
        + (f", but its LAN is {right}" if right else ", and so looks on its own LAN for remote hosts"),
        evidence=[port.addresses[own], *(seen for _, _, seen in routers[:1])],
        explains=explains if routers or is_too_wide else [],
        confidence=0.95,
        fix=f"Set the prefix length of {port.name} on {name} to {right.prefixlen if right else 'that of its LAN'}.",
    )
    return dhcp.blamed(case, device, finding, "netmask", own.netmask)


def _wrong_gateway(case: Case, device: Device, port: Port, own: IPv4Interface) -> Finding | None:
    network, name = case.network, device.name
    route, gateway = network.default_route(device), network.gateway(device)
    routers = [(router, address.ip, seen) for router, address, seen in routers_beside(case, device, port)]
    leaving = [each for each in case.of(name) if _leaves_lan(case, each, name, own)]
    if "fib" not in device.whole or (gateway and any(network.has(router, gateway) for router, _, _ in routers)):
        return None
    theirs = Counter(each for other in _siblings(case, device, port) if (each := network.gateway(other)))
    right = routers[0][1] if routers else next((each for each, _ in theirs.most_common() if each != gateway), None)
    if not gateway:
        summary, evidence = f"{name} has no default route", [Quote(device.whole["fib"].observation, "no default route")]
        is_sure = bool(right) and not route
    else:
        assert route
        owner = network.owner(gateway)
        is_heard = any(each.address == gateway and each.mac for each in device.neighbours) or any(
            trial.answered
            and (address := case.address_of(trial))
            and (address == gateway or address not in own.network)
            and trial.kind == "ping"
            for trial in device.trials
            if not trial.is_unsure
        )
        is_dead = any(
            each.trial and each.trial.failure == "no_neighbour" and each.trial.reporter == own.ip for each in leaving
        )
        is_dead = is_dead or any(each.address == gateway and not each.mac for each in device.neighbours)
        is_host = bool(owner and network.is_endpoint(case.devices[owner]))
        right = right or _by_custom(case, device, own, gateway)
        others_work = (
            not routers
            or theirs[gateway] == 0
            or network.is_leased(device)
            or any(address in (own.network[1], own.network[-2]) for _, address, _ in routers)
        )
        is_sure = (
            bool(right)
            and others_work
            and (is_host or (not owner and not is_heard and (is_dead or bool(routers) or bool(leaving))))
        )
        summary = f"{name} uses {gateway} as its gateway, which is {f'the host {owner}' if is_host else 'no router of its LAN'}"
        evidence = [route.seen, *(seen for _, _, seen in routers[:1])]
    if not is_sure:
        return None
    finding = Finding(
        type="host_incorrect_gateway",
        devices=[name],
        summary=summary,
        evidence=evidence,
        explains=case.of(name) if leaving else [],
        confidence=0.94 if routers and gateway else 0.86,
        fix=f"On {name}: ip route replace default via {right}",
    )
    return dhcp.blamed(case, device, finding, "router", gateway) if gateway else finding


def _by_custom(case: Case, device: Device, own: IPv4Interface, gateway: IPv4Address) -> IPv4Address | None:
    """Where the other LANs have their gateway, if they agree and this one differs. Or a neighbour that does answer."""
    network = case.network
    offsets = {
        int(theirs) - int(address.network[0])
        for other in network.endpoints
        if other is not device
        and (theirs := network.gateway(other))
        and (address := network.address_of(other))
        and theirs != gateway
    }
    if len(offsets) == 1 and 0 < min(offsets) < own.network.num_addresses and own.network[min(offsets)] != gateway:
        return own.network[min(offsets)]
    answering = (trial.address for trial in device.trials if trial.kind == "ping" and trial.answered and trial.address)
    return next(
        (each for each in answering if each in own.network and each != gateway and not network.owners(each)), None
    )


def _leaves_lan(case: Case, symptom: Symptom, name: str, own: IPv4Interface) -> bool:
    address = case.address_of(symptom.trial) if symptom.trial else None
    return symptom.trial is not None and (symptom.device != name or not address or address not in own.network)


def conflicts(case: Case) -> Iterator[Finding]:
    network = case.network
    by_address: defaultdict[IPv4Address, list[Device]] = defaultdict(list)
    by_mac: defaultdict[str, list[End]] = defaultdict(list)
    for device in case.devices.values():
        port = network.uplink(device)
        own = [each.ip for each in port.addresses] if port else list(device.reported_addresses)[:1]
        for address in own if network.is_endpoint(device) else ():
            by_address[address].append(device)
        for each in device.ports.values():
            if each.mac and (each.addresses or not case.facts.is_probed) and each.name != "lo":
                by_mac[each.mac].append(End(device.name, each.name))
    for address, holders in by_address.items():
        owners = [case.devices[end.device] for end in network.owners(address) if end.port != "lo"]
        if len(holders := list({each.name: each for each in holders + owners}.values())) > 1:
            yield _address_conflict(case, address, holders)
    for mac, ends in by_mac.items():
        if len({end.device for end in ends}) > 1 and (
            not network.segment(ends[0]).is_known or ends[1] in network.segment(ends[0]).ends
        ):
            yield _mac_conflict(case, mac, ends)


def _address_conflict(case: Case, address: IPv4Address, holders: list[Device]) -> Finding:
    network = case.network

    def guilt(device: Device) -> int:
        port, meant = network.uplink(device), intended(case, device)
        has_moved = port and _former(case, device, port)
        return (meant[0] != address if meant else 0) * 2 + bool(has_moved) - 4 * network.is_router(device)

    taker, owner, *_ = sorted(holders, key=guilt, reverse=True)
    port = network.uplink(taker)
    evidence = [
        next((seen for one in each.ports.values() for own, seen in one.addresses.items() if own.ip == address), None)
        or each.reported_addresses[address]
        for each in (taker, owner)
    ]
    own = case.suffer(
        "address_missing",
        owner.name,
        f"Traffic for {address} cannot reach both {owner.name} and {taker.name}",
        *evidence,
    )
    meant = intended(case, taker)
    lost = [each for each in case.symptoms if meant and each.trial and case.address_of(each.trial) == meant[0]]
    return Finding(
        type="host_ip_conflict",
        devices=[taker.name] if guilt(taker) > guilt(owner) else [taker.name, owner.name],
        port=port and port.name,
        summary=f"{taker.name} has {address}, and so has {owner.name}",
        evidence=evidence,
        explains=[own, *case.of(taker.name, owner.name), *lost],
        confidence=0.97,
        fix=f"Give {taker.name} {meant[0] if meant and meant[0] != address else 'an address of its own'}.",
    )


def _mac_conflict(case: Case, mac: str, ends: list[End]) -> Finding:
    network = case.network
    in_use = {port.mac for device in case.devices.values() for port in device.ports.values()}

    def earlier_mac(end: End) -> Quote | None:
        """A sign that the port had another address until lately."""
        port, far = network.port(end), network.far_end(end)
        assert port
        own = {address.ip for address in port.addresses}
        cached = (
            each.seen
            for device in case.devices.values()
            for each in device.neighbours
            if each.address in own and each.mac not in (None, mac)
        )
        learnt = (
            (
                each.seen
                for each in case.devices[far.device].bridge_entries
                if each.port == far.port and each.mac not in in_use
            )
            if far
            else iter(())
        )
        reserved = (
            seen
            for device in case.devices.values()
            if device.files
            for address, (given, seen) in device.files.reservations.items()
            if address in own and given != mac
        )
        programmed = (
            flow.seen
            for device in case.devices.values()
            if device.switch
            for flow in device.switch.flows
            if flow.match.get("nw_dst") in map(str, own) and "eth_dst" in flow.seen.text and mac not in flow.seen.text
        )
        return (
            port.traits["address"][1]
            if port.burnt_in_mac
            else next(cached, None) or next(learnt, None) or next(reserved, None) or next(programmed, None)
        )

    ordered = sorted({end.device: end for end in ends}.values(), key=lambda end: not earlier_mac(end))
    taker, owner = ordered[:2]
    sign = earlier_mac(taker) if not earlier_mac(owner) else None
    evidence = [
        port.traits["address"][1] for end in (taker, owner) if (port := network.port(end)) and "address" in port.traits
    ]
    own = case.suffer(
        "packet_loss", owner.device, f"Frames for {mac} cannot reach both {owner.device} and {taker.device}", *evidence
    )
    return Finding(
        type="mac_address_conflict",
        devices=[taker.device] if sign else [taker.device, owner.device],
        port=taker.port,
        summary=f"{taker.device} {taker.port} has the MAC address {mac}, and so has {owner.device} {owner.port}",
        evidence=[*evidence, *filter(None, [sign])],
        explains=[own, *case.of(taker.device, owner.device)]
        if network.segment(taker).is_known or not case.facts.is_probed
        else [],
        confidence=0.97,
        fix=f"Give {taker.port} of {taker.device} a MAC address of its own.",
    )
