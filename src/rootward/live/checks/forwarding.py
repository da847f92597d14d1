"""What the walk of a failing packet ran into in a routing table or an ARP cache."""

from collections import defaultdict
from collections.abc import Iterator

from rootward.live.case import Case
from rootward.live.checks.bgp_routes import crossing
from rootward.live.facts import Device, Quote, Route
from rootward.live.findings import Finding, Spread, Symptom
from rootward.live.paths.packet import Obstacle
from rootward.live.paths.walking import best_route

_DYNAMIC = ("bgp", "ospf", "isis", "rip")


def forwarding(case: Case) -> Iterator[Finding]:
    met: defaultdict[tuple[str, str, tuple[Quote, ...]], list[tuple[Obstacle, Symptom]]] = defaultdict(list)
    for symptom in case.symptoms:
        for obstacle in symptom.path.obstacles:
            met[obstacle.kind, obstacle.device, obstacle.evidence].append((obstacle, symptom))
        yield from _misleading_routes(case, symptom)
    for pairs in met.values():
        obstacle, device = pairs[0][0], case.devices[pairs[0][0].device]
        if named := _named(case, device, obstacle):
            kind, summary, fix, confidence = named
            yield Finding(
                type=kind,
                devices=[device.name],
                summary=summary,
                evidence=list(obstacle.evidence),
                explains=[symptom for _, symptom in pairs],
                confidence=confidence,
                fix=fix,
                spread=Spread.ROUTING if kind == "ip_forwarding_disabled" else Spread.LOCAL,
            )


def _named(case: Case, device: Device, obstacle: Obstacle) -> tuple[str, str, str, float] | None:
    name, route = device.name, obstacle.route
    if obstacle.kind == "not_forwarding" and case.network.is_router(device):
        return (
            "ip_forwarding_disabled",
            f"{name} does not forward packets",
            f"On {name}: sysctl net.ipv4.ip_forward=1",
            0.97,
        )
    if obstacle.kind == "ignored":
        return (
            "icmp_acl_block",
            f"{name} is set to ignore pings",
            f"On {name}: sysctl net.ipv4.icmp_echo_ignore_all=0",
            0.92,
        )
    if obstacle.kind == "policy_rule":
        return (
            "routing_misconfiguration",
            f"A routing rule on {name} discards the traffic",
            f"Remove the rule on {name}: ip rule del",
            0.95,
        )
    if obstacle.kind == "false_neighbour":
        summary = f"{name} has a fixed ARP entry for {obstacle.address}, with a MAC address that is not its owner's"
        return (
            "arp_cache_poisoning",
            summary,
            f"On {name}: ip neighbour delete {obstacle.address} dev {obstacle.port}",
            0.96,
        )
    if obstacle.kind == "no_neighbour" and route and route.origin in _DYNAMIC:
        chosen = best_route(
            [each for each in device.rib if each.is_selected and each.origin in _DYNAMIC], obstacle.packet.destination
        )
        chosen = chosen or best_route(
            [each for each in device.rib if each.origin in _DYNAMIC], obstacle.packet.destination
        )
        if chosen and obstacle.address not in [hop.via for hop in chosen.hops]:
            summary = f"The kernel of {name} sends {route.prefix} to {obstacle.address}, which is not the next hop that FRR chose"
            return (
                "rib_fib_inconsistency",
                summary,
                f"Have FRR install its routes again on {name}, and find what else writes them.",
                0.95,
            )
    return None


def _misleading_routes(case: Case, symptom: Symptom) -> Iterator[Finding]:
    """A route that someone put in by hand, on the way to a dead end or a loop."""
    if not symptom.path.met("loop", "no_neighbour", "no_route", "not_forwarding", "port_down", "discard"):
        return
    for name, route in symptom.path.routes:
        device = case.devices[name]
        is_default = route.prefix.prefixlen == 0 and route.table == "main"
        if route.origin in _DYNAMIC or route.discards or (is_default and not _overrides(device, route)):
            continue
        if route.origin == "connected" and not _overrides(device, route):
            continue
        is_dead_end = any(
            each.route is route and each.address != each.packet.destination for each in symptom.path.met("no_neighbour")
        )
        if is_dead_end or _overrides(device, route) or route.table != "main":
            towards = ", ".join(str(hop.via or hop.port) for hop in route.hops)
            yield Finding(
                type="routing_misconfiguration",
                devices=[name],
                summary=f"{name} sends {route.prefix} to {towards} by a route of its own, and the traffic does not arrive",
                evidence=[route.seen],
                explains=[symptom],
                confidence=0.85,
                fix=f"Remove or correct the route to {route.prefix} on {name}.",
            )


def _overrides(device: Device, route: Route) -> bool:
    """Whether it takes the place of a route that was learnt, or of an endpoint's default."""
    others = [
        each for each in (*device.rib, *device.fib) if each.hops != route.hops and route.prefix.subnet_of(each.prefix)
    ]
    learnt = any(each.origin in _DYNAMIC and each.prefix.prefixlen for each in others)
    is_exception = route.origin != "connected" and route.prefix.prefixlen > 0 and not device.rib
    return learnt or (is_exception and any(each.origin == "connected" or not each.prefix.prefixlen for each in others))


def discards(case: Case) -> Iterator[Finding]:
    for device in case.devices.values():
        routes = {route.prefix: route for route in (*device.fib, *device.rib) if route.discards and route.is_selected}
        for route in routes.values():
            # It is usual to discard the unused rest of a block whose parts have routes of their own.
            has_parts = any(
                each.prefix != route.prefix and each.prefix.subnet_of(route.prefix) and not each.discards
                for each in device.fib
            )
            if route.origin in _DYNAMIC or (
                has_parts and not any(_is_discarded(case, each, device, route) for each in case.symptoms)
            ):
                continue
            explains = [each for each in case.symptoms if _is_discarded(case, each, device, route)]
            own = device.config.bgp.find(rf"network {route.prefix}\b") if device.config else None
            learnt = [
                each.seen
                for other in case.devices.values()
                for each in other.rib
                if each.prefix == route.prefix and each.origin == "bgp"
            ]
            learnt += [
                each.seen
                for other in case.devices.values()
                for each in other.advertisements
                if each.prefix == route.prefix
            ]
            is_a_lan = any(route.prefix in case.network.subnets(other) for other in case.devices.values())
            is_a_lan = is_a_lan or any(each.prefix == route.prefix and each.origin in _DYNAMIC for each in device.rib)
            announced = [] if is_a_lan and route.prefix.prefixlen < 32 else [own.seen] if own else learnt[:1]
            explains += crossing(case, route.prefix) if announced else []
            yield Finding(
                type="bgp_blackhole_route_leak" if announced else "host_static_blackhole",
                devices=[device.name],
                summary=f"{device.name} discards traffic to {route.prefix}"
                + ", and announces that route in BGP" * bool(announced),
                evidence=[route.seen, *announced],
                explains=explains,
                confidence=0.97,
                fix=f"Remove the discard route for {route.prefix} on {device.name}"
                + ", and its network statement" * bool(announced)
                + ".",
            )


def _is_discarded(case: Case, symptom: Symptom, device: Device, route: Route) -> bool:
    if any(
        each.device == device.name and each.route and each.route.prefix == route.prefix
        for each in symptom.path.met("discard")
    ):
        return True
    if not symptom.trial or not symptom.path.is_partial:
        return False
    ends = [case.address_of(symptom.trial), *case.network.addresses(case.devices[symptom.device])[:1]]
    table = [each for each in device.rib or device.fib if each.is_selected]
    return any(
        address and (chosen := best_route(table, address)) and chosen.discards and chosen.prefix == route.prefix
        for address in ends
    )


def fixed_neighbours(case: Case) -> Iterator[Finding]:
    """For a gateway whose own MAC address was not seen: a fixed entry, with all traffic through it failing."""
    for device in case.network.endpoints:
        gateway = case.network.gateway(device)
        for entry in device.neighbours:
            if (
                not entry.is_fixed
                or (entry.address != gateway and gateway)
                or (case.network.owners(entry.address) and case.facts.is_probed)
            ):
                continue
            heard = {
                each.mac
                for other in case.devices.values()
                for each in other.neighbours
                if each.address == entry.address and not each.is_fixed
            }
            heard |= {port.mac for end in case.network.owners(entry.address) if (port := case.network.port(end))}
            failing = [each for each in case.of(device.name) if each.trial]
            is_anothers = any(
                port.mac == entry.mac
                for other in case.network.endpoints
                for port in other.ports.values()
                if entry.address not in case.network.addresses(other)
            )
            if entry.mac in heard or not (gateway or is_anothers):
                continue
            yield Finding(
                type="arp_cache_poisoning",
                devices=[device.name],
                summary=f"{device.name} has a fixed ARP entry for its gateway {entry.address}, and gets nothing through it",
                evidence=[entry.seen],
                explains=failing,
                confidence=0.94 if heard - {None} or is_anothers else 0.8,
                fix=f"On {device.name}: ip neighbour delete {entry.address} dev {entry.port}",
            )
