"""Follows a packet hop by hop, both ways and over every equal-cost branch, to where it arrives or dies."""

import re
from dataclasses import replace
from ipaddress import IPv4Address
from itertools import pairwise

from rootward.dataplane.filtering import Crossing, fate_at
from rootward.dataplane.packet import Obstacle, Packet, Path
from rootward.dataplane.switching import Fabric
from rootward.network.device import Citation, Device, NextHop, Route
from rootward.network.network import Network
from rootward.network.topology import Endpoint
from rootward.platforms.output import IP

_MOST_HOPS = 40
_VXLAN_PORT = 4789
Trail = tuple[str, ...]


def routes_of(device: Device) -> list[Route] | None:
    """The kernel's table if it was seen, since that is what forwards."""
    if "fib" in device.whole:
        return device.fib
    return [route for route in device.rib if route.is_selected] if "rib" in device.whole else None


def best_route(routes: list[Route], address: IPv4Address, table: str = "main") -> Route | None:
    fitting = (route for route in routes if route.table == table and address in route.prefix)
    return max(fitting, key=lambda route: (route.prefix.prefixlen, -route.metric, route.discards), default=None)


def _marked_routes(device: Device, packet: Packet) -> list[Route]:
    """Where a filter marks the traffic to one address, it may take any table that a mark selects."""
    tables = [rule.table for rule in device.policy_rules if "fwmark" in rule.seen.text and rule.table]
    rules = (rule.text.split() for chain in device.chains for rule in chain.rules) if tables else ()
    if not any(str(packet.destination) in words for words in rules):
        return []
    return [route for table in tables if (route := best_route(device.fib, packet.destination, table))]


class Walker:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._known: dict[tuple[Endpoint, Packet], Path] = {}
        self._best: dict[tuple[str, IPv4Address, str], Route | None] = {}
        self._is_in_tunnel = False

    def round_trip(self, device: str, packet: Packet, via: str | None = None) -> Path:
        packet = packet._replace(source=packet.source or self.source_for(device, packet.destination, via))
        there = Path().then(self.walk(device, packet, via))
        # Whatever lies between, it must pass the filters at its two ends.
        if there.is_partial and there.is_clear and not there.arrivals:
            ends = {"output": device, "input": self._network.owner(packet.destination)}
            for hook, name in ends.items():
                if name and not there.translations:
                    self._passes(self._network.devices[name], (hook,), Crossing(packet), there)
        if not (source := self._seen_as(packet, there)):
            return there
        reply = packet.reply(source)
        return there.then(*(self.walk(name, reply) for name in sorted(there.arrivals)))

    def _seen_as(self, packet: Packet, path: Path) -> IPv4Address | None:
        """The source that it arrives with. None if it is translated in a way that the rules do not show."""
        if not path.translations:
            return packet.source
        router, rule = path.translations[-1]
        if public := re.search(rf"snat (?:ip )?to ({IP})", rule.text):
            return IPv4Address(public[1])
        return self.source_for(router, packet.destination) if "masquerade" in rule.text.lower() else None

    def source_for(self, name: str, destination: IPv4Address, via: str | None = None) -> IPv4Address | None:
        device = self._network.devices[name]
        route = None if via else best_route(routes_of(device) or [], destination)
        port = device.ports.get(via or (route.hops[0].port if route and route.hops else None) or "")
        own = [address.ip for address in port.addresses] if port else []
        return (route.source if route else None) or next(iter(own + self._network.addresses(device)), None)

    def walk(self, device: str, packet: Packet, via: str | None = None) -> Path:
        return self._through(Endpoint(device, None), packet, (), via)

    def _through(self, entry: Endpoint, packet: Packet, trail: Trail, via: str | None = None) -> Path:
        """`trail` is the routers so far. It is empty at the packet's origin."""
        if trail and (entry, packet) in self._known:
            return self._known[entry, packet]
        path = self._routed(self._network.devices[entry.device], entry.port, packet, trail, via)
        if trail:
            self._known[entry, packet] = path
        return path

    def _routed(self, device: Device, inward: str | None, packet: Packet, trail: Trail, via: str | None) -> Path:
        path = Path()
        path.visit(device.name)
        if device.name in trail or len(trail) > _MOST_HOPS:
            return path.blocked(Obstacle("loop", device.name, (), packet))
        crossing = Crossing(packet, inward, None, is_virtual=not self._network.owners(packet.destination))
        if trail and not self._passes(device, ("ingress", "prerouting"), crossing, path):
            return path
        if packet.destination.is_loopback or self._network.has(device.name, packet.destination):
            if self._passes(device, ("input",), crossing, path):
                self._arrive(device, packet, path)
            return path
        forwarding, setting = device.settings.get("net.ipv4.ip_forward", ("1", None))
        if trail and forwarding == "0" and setting:
            return path.blocked(Obstacle("not_forwarding", device.name, (setting,), packet))
        route = None if via else self._route(device, packet, path)
        if not via and not route:
            return path
        branches = []
        marked = _marked_routes(device, packet) if trail else []
        path.routes += [(device.name, each) for each in marked]
        ways = [(each, hop) for each in marked or filter(None, [route]) for hop in each.hops]
        for chosen, hop in ways if route else [(None, NextHop(None, via))]:
            branch, hooks = Path(), ("forward" if trail else "output", "postrouting", "egress")
            if self._passes(device, hooks, crossing._replace(outward=hop.port), branch):
                branch.then(self._sent(device, hop, chosen, packet, trail))
            branches.append(branch)
        return path.then(*branches) if branches else path.unknown()

    def _passes(self, device: Device, hooks: tuple[str, ...], crossing: Crossing, path: Path, family: str = "") -> bool:
        fate = fate_at(device, hooks, crossing, (family,)) if family else fate_at(device, hooks, crossing)
        path.obstacles += [Obstacle("doubtful_filter", device.name, (seen,), crossing.packet) for seen in fate.doubts]
        path.translations += [(device.name, seen) for seen in fate.translations]
        if fate.dropped_by:
            path.blocked(Obstacle("filter", device.name, (fate.dropped_by,), crossing.packet))
        elif fate.may_be_redirected and crossing.is_virtual:
            path.unknown()
            return False
        return not fate.dropped_by

    def _arrive(self, device: Device, packet: Packet, path: Path) -> None:
        ignoring, setting = device.settings.get("net.ipv4.icmp_echo_ignore_all", ("0", None))
        if packet.protocol == "icmp" and not packet.is_reply and ignoring == "1" and setting:
            path.blocked(Obstacle("ignored", device.name, (setting,), packet))
        else:
            path.arrivals.add(device.name)

    def _route(self, device: Device, packet: Packet, path: Path) -> Route | None:
        if routes_of(device) is None:
            path.unknown()
            return None
        route: Route | None = None
        chosen_by: tuple[Citation, ...] = ()
        for rule in device.policy_rules:
            fits_source = not rule.source or (packet.source is not None and packet.source in rule.source)
            if rule.is_understood and fits_source and (not rule.destination or packet.destination in rule.destination):
                if rule.table is None:
                    path.blocked(Obstacle("policy_rule", device.name, (rule.seen,), packet))
                    return None
                if route := self._best_route(device, packet.destination, rule.table):
                    chosen_by = (rule.seen,) * (rule.table != "main")
                    break
        if not (route := route or self._best_route(device, packet.destination, "main")):
            table = device.whole.get("fib") or device.whole["rib"]
            missing = Citation(table.observation, f"no route to {packet.destination}")
            path.blocked(Obstacle("no_route", device.name, (missing,), packet))
            return None
        path.routes.append((device.name, route))
        if route.discards:
            path.blocked(Obstacle("discard", device.name, (*chosen_by, route.seen), packet, route=route))
            return None
        return route

    def _best_route(self, device: Device, address: IPv4Address, table: str) -> Route | None:
        key = device.name, address, table
        if key not in self._best:
            self._best[key] = best_route(routes_of(device) or [], address, table)
        return self._best[key]

    def _sent(self, device: Device, hop: NextHop, route: Route | None, packet: Packet, trail: Trail) -> Path:
        """Across one LAN, to the next hop."""
        network, path = self._network, Path()
        start, address = Endpoint(device.name, hop.port), hop.via or packet.destination
        trail = (*trail, device.name)

        def blocked(kind: str, name: str, *evidence: Citation, port: str | None = hop.port) -> Path:
            return path.blocked(Obstacle(kind, name, evidence, packet, port, address, route))  # type: ignore[arg-type]

        path.exits.add(start)
        segment = network.segment(start)
        owners = [end for end in network.owners(address) if end.device != device.name]
        if segment.is_known:  # Linux answers ARP for any of its addresses, on any port.
            near = {end.device: end for end in network.beside(start)}
            owners = [near[end.device] for end in owners if end.device in near]
        if tunnel := device.tunnels.get(hop.port or ""):
            if tunnel.peers and not any(packet.destination in each for peer in tunnel.peers for each in peer.allowed):
                return blocked("not_allowed", device.name, *filter(None, (peer.allowed_seen for peer in tunnel.peers)))
            for peer in tunnel.peers:
                if peer.endpoint and any(packet.destination in each for each in peer.allowed):
                    self._tunnelled(
                        device.name, Packet(peer.endpoint[0], "udp", peer.endpoint[1], None, tunnel.port), path
                    )
        elif arp_filter := self._arp_filter(device, packet):
            return blocked("arp_filter", device.name, arp_filter)
        cached = next((each for each in reversed(device.neighbours) if each.address == address and each.mac), None)
        macs = {port.mac for end in owners if (port := network.port(end)) and port.mac}
        if cached and cached.is_fixed and macs and cached.mac not in macs:
            return blocked("false_neighbour", device.name, cached.seen)
        if (far := network.far_end(start)) and network.devices[far.device].switch and _is_switched(network, far):
            path.cross(start, far)
            switched, arrivals = Fabric(network, packet).carry(far, cached.mac if cached else next(iter(macs), None))
            return path.then(switched).then(*(self._through(end, packet, trail) for end in arrivals))
        if not owners:
            if not segment.is_known:
                path.devices |= dict.fromkeys(end.device for end in segment.ends if end.device == (far and far.device))
                return path.unknown()
            return blocked("no_neighbour", device.name, *([route.seen] if route else []))
        branches = []
        for end in owners:
            branch = self._bridged(start, end, packet)
            if branch.is_clear and (refusal := self._refusal(end, packet)):
                branch.blocked(refusal)
            branches.append(branch.then(self._through(end, packet, trail)) if branch.is_clear else branch)
        return path.then(*branches)

    def _arp_filter(self, device: Device, packet: Packet) -> Citation | None:
        crossing = Crossing(packet._replace(protocol="arp"))
        return fate_at(device, ("input", "output"), crossing, ("arp",)).dropped_by

    def _refusal(self, end: Endpoint, packet: Packet) -> Obstacle | None:
        device = self._network.devices[end.device]
        if tunnel := device.tunnels.get(end.port or ""):
            allowed = [each for peer in tunnel.peers for each in peer.allowed]
            if allowed and packet.source and not any(packet.source in each for each in allowed):
                evidence = tuple(filter(None, (peer.allowed_seen for peer in tunnel.peers)))
                return Obstacle("not_allowed", end.device, evidence, packet, end.port, packet.source)
        elif arp_filter := self._arp_filter(device, packet):
            return Obstacle("arp_filter", end.device, (arp_filter,), packet)
        return None

    def _bridged(self, start: Endpoint, end: Endpoint, packet: Packet) -> Path:
        network, path = self._network, Path()
        steps = network.bridged_path(start, end) or [start, end]
        for near, far in pairwise(steps):
            here, there = network.port(near), network.port(far)
            if network.far_end(near) == far:
                path.cross(near, far)
                if here and there and (there.mtu or 1 << 16) < packet.size <= (here.mtu or 0):
                    return path.blocked(Obstacle("too_big", far.device, (here.seen, there.seen), packet, far.port))
            elif here and there and here.vni is not None and there.vni is not None:
                path.visit(far.device)
                if there.tunnel_source:
                    self._tunnelled(
                        near.device, Packet(there.tunnel_source, "udp", _VXLAN_PORT, here.tunnel_source), path
                    )
            elif near.device == far.device and here and here.master and far != end:
                leaving = steps[steps.index(far) + 1].port
                wanted = target.mac if (target := network.port(end)) else None
                for entry in network.devices[near.device].bridge_entries:
                    if entry.is_fixed and entry.mac == wanted and entry.port != leaving:
                        return path.blocked(Obstacle("pinned", near.device, (entry.seen,), packet, entry.port))
                crossing, hooks = Crossing(packet, near.port, leaving), ("prerouting", "forward", "postrouting")
                if not self._passes(network.devices[near.device], hooks, crossing, path, "bridge"):
                    return path
        for step in steps:
            if (port := network.port(step)) and not port.is_up:
                return path.blocked(Obstacle("port_down", step.device, (port.seen,), packet, step.port))
        return path

    def _tunnelled(self, device: str, outer: Packet, path: Path) -> None:
        """Adds the way of the packet that carries it."""
        if not self._is_in_tunnel:
            self._is_in_tunnel = True
            underlay = self.walk(
                device, outer._replace(source=outer.source or self.source_for(device, outer.destination))
            )
            self._is_in_tunnel = False
            path.then(replace(underlay, arrivals=set(), translations=[]))


def _is_switched(network: Network, end: Endpoint) -> bool:
    switch = network.devices[end.device].switch
    return switch is not None and end.port in switch.members
