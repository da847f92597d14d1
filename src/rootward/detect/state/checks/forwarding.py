"""What the trace of a failing flow ran into in a routing table or an ARP cache."""

from collections import defaultdict
from collections.abc import Iterator

from rootward.dataplane.flow import Drop
from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.addresses import covers
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.routes import DYNAMIC, Route


def forwarding(state: NetworkState) -> Iterator[Finding]:
    met: defaultdict[tuple[str, str, tuple[Citation, ...]], list[tuple[Drop, Symptom]]] = defaultdict(list)
    for symptom in state.symptoms:
        for drop in symptom.path.drops:
            met[drop.kind, drop.device, drop.evidence].append((drop, symptom))
        yield from _misleading_routes(state, symptom)
    for pairs in met.values():
        if finding := _named(state, pairs[0][0], [symptom for _, symptom in pairs]):
            yield finding


def _named(state: NetworkState, drop: Drop, explains: list[Symptom]) -> Finding | None:
    device, route, hop = state.devices[drop.device], drop.route, drop.address

    def blame(kind: str, deed: str, command: str, confidence: float) -> Finding:
        return Finding(
            type=kind,
            devices=[device.name],
            summary=f"{device.name} {deed}",
            evidence=list(drop.evidence),
            explains=explains,
            confidence=confidence,
            fix=f"On {device.name}: {command}",
            spread=Spread.ROUTING if kind == "ip_forwarding_disabled" else Spread.LOCAL,
        )

    if drop.kind == "not_forwarding" and state.network.is_router(device):
        return blame("ip_forwarding_disabled", "does not forward packets", "sysctl net.ipv4.ip_forward=1", 0.97)
    if drop.kind == "not_forwarding" and len(state.network.owners(target := drop.flow.destination)) > 1:
        deed = f"is sent a share of the traffic for {target}, but lacks that address, which its siblings have"
        return blame("device_misconfiguration", deed, f"ip address add {target}/32 dev lo", 0.87)
    if drop.kind == "pinned":
        deed = f"has a MAC address pinned to {drop.port}, which is not where its owner is"
        return blame("device_misconfiguration", deed, f"bridge fdb delete MAC dev {drop.port} master", 0.95)
    if drop.kind == "closed_port":
        deed, command = (
            f"has {drop.port} set not to pass frames",
            f"ovs-ofctl mod-port BRIDGE {drop.port} forward",
        )
        return blame("device_misconfiguration", deed, command, 0.95)
    if drop.kind == "ignored":
        return blame("icmp_acl_block", "is set to ignore pings", "sysctl net.ipv4.icmp_echo_ignore_all=0", 0.92)
    if drop.kind == "policy_rule":
        return blame("routing_misconfiguration", "has a routing rule that discards the traffic", "ip rule del", 0.95)
    if drop.kind == "false_neighbour":
        deed = f"has a fixed ARP entry for {hop}, with a MAC address that is not its owner's"
        return blame("arp_cache_poisoning", deed, f"ip neighbour delete {hop} dev {drop.port}", 0.96)
    if drop.kind == "no_neighbour" and route and route.origin in DYNAMIC:
        chosen = device.rib.longest_match(drop.flow.destination, lambda each: each.origin in DYNAMIC)
        if chosen and hop not in [each.via for each in chosen.hops]:
            deed = f"forwards {route.prefix} to {hop}, which is not the next hop that FRR chose"
            return blame(
                "rib_fib_inconsistency", deed, "have FRR install its routes again; find what else writes them", 0.95
            )
    return None


def _misleading_routes(state: NetworkState, symptom: Symptom) -> Iterator[Finding]:
    """A route that someone put in by hand, on the way to a dead end or a loop."""
    if not symptom.path.met("loop", "no_neighbour", "no_route", "not_forwarding", "port_down", "discard"):
        return
    for name, route in symptom.path.routes:
        device = state.devices[name]
        is_default = route.prefix.prefixlen == 0 and not route.policy_table
        if route.origin in DYNAMIC or route.discards or (is_default and not _overrides(device, route)):
            continue
        if route.origin == "connected" and not _overrides(device, route):
            continue
        is_dead_end = any(
            each.route is route and each.address != each.flow.destination for each in symptom.path.met("no_neighbour")
        )
        is_dead_end = is_dead_end or (
            route.origin == "static" and any(each.device == name for each in symptom.path.met("loop"))
        )
        is_one_of_many = any(rule.matches_mark and rule.table == route.policy_table for rule in device.policy_rules)
        if is_dead_end or (not is_one_of_many and (_overrides(device, route) or route.policy_table)):
            towards = ", ".join(str(hop.via or hop.port) for hop in route.hops)
            yield Finding(
                type="routing_misconfiguration",
                devices=[name],
                summary=f"{name} sends {route.prefix} to {towards} by a route of its own, which leads nowhere",
                evidence=[route.source],
                explains=[symptom],
                confidence=0.85,
                fix=f"Remove or correct the route to {route.prefix} on {name}.",
            )


def _overrides(device: Device, route: Route) -> bool:
    """Whether it takes the place of a route that was learnt, or of an endpoint's default."""
    others = [
        each
        for each in (*device.rib.rows, *device.installed_routes)
        if each.hops != route.hops and covers(each.prefix, route.prefix)
    ]
    learnt = any(each.origin in DYNAMIC and each.prefix.prefixlen for each in others)
    is_exception = route.origin != "connected" and route.prefix.prefixlen > 0 and not device.rib
    return learnt or (is_exception and any(each.origin == "connected" or not each.prefix.prefixlen for each in others))


def fixed_neighbours(state: NetworkState) -> Iterator[Finding]:
    """For a gateway whose own MAC address was not seen: a fixed entry, with all traffic through it failing."""
    for device in state.network.endpoints:
        gateway = state.network.gateway(device)
        for entry in device.arp.rows:
            # A trace judges it where the device's routes and the owner's MAC address were both read.
            owners = (state.network.interface(end) for end in state.network.owners(entry.address))
            if (
                not entry.is_static
                or (entry.address != gateway and gateway)
                or (device.fib.complete and any(port and port.mac for port in owners))
            ):
                continue
            heard = {
                each.mac
                for other in state.devices.values()
                for each in other.arp.rows
                if each.address == entry.address and not each.is_static
            }
            heard |= {port.mac for end in state.network.owners(entry.address) if (port := state.network.interface(end))}
            failing = [each for each in state.of(device.name) if each.test]
            is_anothers = any(
                port.mac == entry.mac
                for other in state.network.endpoints
                for port in other.interfaces.values()
                if entry.address not in state.network.addresses(other)
            )
            if entry.mac in heard or not (gateway or is_anothers):
                continue
            yield Finding(
                type="arp_cache_poisoning",
                devices=[device.name],
                summary=f"{device.name} has a fixed ARP entry for its gateway {entry.address}, which leads nowhere",
                evidence=[entry.source],
                explains=failing,
                confidence=0.94 if heard - {None} or is_anothers else 0.8,
                fix=f"On {device.name}: ip neighbour delete {entry.address} dev {entry.port}",
            )
