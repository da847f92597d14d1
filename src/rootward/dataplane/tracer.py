"""Traces a flow hop by hop, both ways and over every equal-cost branch, to where it arrives or is dropped."""

from dataclasses import replace
from ipaddress import IPv4Address
from itertools import pairwise

from rootward.dataplane.filtering import ROUTED, Crossing, disposition_at
from rootward.dataplane.flow import Drop, DropKind, Flow, Trace
from rootward.dataplane.switching import Fabric
from rootward.network.acls import Layer, Stage
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.network import Network
from rootward.network.routes import NextHop, Route
from rootward.network.topology import Endpoint

MAX_HOPS = 40
_VXLAN_PORT = 4789
Trail = tuple[str, ...]


def _best_route(device: Device, address: IPv4Address, policy_table: str | None = None) -> Route | None:
    table = device.vrf().policy_tables.get(policy_table) if policy_table else device.forwarding_table
    return table.longest_match(address) if table else None


def _marked_routes(device: Device, flow: Flow) -> list[Route]:
    """Where an ACL marks the traffic to one address, it may take any table that a mark selects."""
    rules = [rule for rule in device.policy_rules if rule.matches_mark and not rule.discards]
    if not rules or not any(flow.destination in rule.hosts("destination") for rule in device.acl_rules):
        return []
    return [route for rule in rules if (route := _best_route(device, flow.destination, rule.table))]


class Tracer:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._known: dict[tuple[Endpoint, Flow], Trace] = {}
        self._is_in_tunnel = False

    def round_trip(self, device: str, flow: Flow, via: str | None = None) -> Trace:
        flow = flow._replace(source=flow.source or self.source_for(device, flow.destination, via))
        there = Trace().then(self.trace(device, flow, via))
        # Whatever lies between, it must pass the filters at its two ends.
        if there.is_partial and there.is_clear and not there.arrivals:
            ends: dict[Stage, str | None] = {"output": device, "input": self._network.owner(flow.destination)}
            for stage, name in ends.items():
                if name and not there.translations:
                    self._passes(self._network.devices[name], (stage,), Crossing(flow), there)
        if not (source := self._seen_as(flow, there)):
            return there
        reply = flow.reply(source)
        return there.then(*(self.trace(name, reply) for name in sorted(there.arrivals)))

    def _seen_as(self, flow: Flow, path: Trace) -> IPv4Address | None:
        """The source that it arrives with. None if it is translated in a way that the rules do not show."""
        if not path.translations:
            return flow.source
        router, rule = path.translations[-1]
        if rule.action != "source_nat" or not rule.nat:
            return None
        return self.source_for(router, flow.destination) if rule.nat.uses_interface_address else rule.nat.address

    def source_for(self, name: str, destination: IPv4Address, via: str | None = None) -> IPv4Address | None:
        device = self._network.devices[name]
        route = None if via else _best_route(device, destination)
        port = device.interfaces.get(via or (route.hops[0].port if route and route.hops else None) or "")
        own = [address.ip for address in port.addresses] if port else []
        return (route.preferred_source if route else None) or next(iter(own + self._network.addresses(device)), None)

    def trace(self, device: str, flow: Flow, via: str | None = None) -> Trace:
        return self._through(Endpoint(device, None), flow, (), via)

    def _through(self, entry: Endpoint, flow: Flow, trail: Trail, via: str | None = None) -> Trace:
        """`trail` is the routers so far. It is empty at the packet's origin."""
        if trail and (entry, flow) in self._known:
            return self._known[entry, flow]
        path = self._routed(self._network.devices[entry.device], entry.port, flow, trail, via)
        if trail:
            self._known[entry, flow] = path
        return path

    def _routed(self, device: Device, inward: str | None, flow: Flow, trail: Trail, via: str | None) -> Trace:
        path = Trace()
        path.visit(device.name)
        if device.name in trail or len(trail) > MAX_HOPS:
            return path.blocked(Drop("loop", device.name, (), flow))
        crossing = Crossing(flow, inward, None, is_virtual=not self._network.owners(flow.destination))
        if trail and not self._passes(device, ("ingress", "prerouting"), crossing, path):
            return path
        if flow.destination.is_loopback or self._network.has(device.name, flow.destination):
            if self._passes(device, ("input",), crossing, path):
                self._arrive(device, flow, path)
            return path
        if trail and (forwards := device.stack.forwards) and not forwards.value:
            return path.blocked(Drop("not_forwarding", device.name, (forwards.source,), flow))
        route = None if via else self._route(device, flow, path)
        if not via and not route:
            return path
        branches = []
        marked = _marked_routes(device, flow) if trail else []
        path.routes += [(device.name, each) for each in marked]
        ways = [(each, hop) for each in marked or filter(None, [route]) for hop in each.hops]
        for chosen, hop in ways if route else [(None, NextHop(None, via))]:
            branch = Trace()
            stages: tuple[Stage, ...] = ("forward" if trail else "output", "postrouting", "egress")
            if self._passes(device, stages, crossing._replace(outward=hop.port), branch):
                branch.then(self._sent(device, hop, chosen, flow, trail))
            branches.append(branch)
        return path.then(*branches) if branches else path.unknown()

    def _passes(
        self,
        device: Device,
        stages: tuple[Stage, ...],
        crossing: Crossing,
        path: Trace,
        layers: tuple[Layer, ...] = ROUTED,
    ) -> bool:
        if not device.acls:
            return True
        disposition = disposition_at(device, stages, crossing, layers)
        path.drops += [
            Drop("doubtful_filter", device.name, (rule.source,), crossing.flow, rule=rule)
            for rule in disposition.doubts
        ]
        path.translations += [(device.name, rule) for rule in disposition.translations]
        if rule := disposition.dropped_by:
            path.blocked(Drop("filter", device.name, (rule.source,), crossing.flow, rule=rule))
        elif disposition.may_be_redirected and crossing.is_virtual:
            path.unknown()
            return False
        return not disposition.dropped_by

    def _arrive(self, device: Device, flow: Flow, path: Trace) -> None:
        ignores = device.stack.ignores_pings
        if flow.protocol == "icmp" and not flow.is_reply and ignores and ignores.value:
            path.blocked(Drop("ignored", device.name, (ignores.source,), flow))
        else:
            path.arrivals.add(device.name)

    def _route(self, device: Device, flow: Flow, path: Trace) -> Route | None:
        table = device.forwarding_table
        if table is None or not table.complete:
            path.unknown()
            return None
        route: Route | None = None
        chosen_by: tuple[Citation, ...] = ()
        for rule in device.policy_rules:
            fits_source = not rule.source_prefix or (flow.source is not None and flow.source in rule.source_prefix)
            if (
                rule.is_understood
                and fits_source
                and (not rule.destination_prefix or flow.destination in rule.destination_prefix)
            ):
                if rule.discards:
                    path.blocked(Drop("policy_rule", device.name, (rule.source,), flow))
                    return None
                if route := _best_route(device, flow.destination, rule.table):
                    chosen_by = (rule.source,) if rule.table else ()
                    break
        if not (route := route or _best_route(device, flow.destination)):
            missing = Citation(table.complete.observation, f"no route to {flow.destination}")
            path.blocked(Drop("no_route", device.name, (missing,), flow))
            return None
        path.routes.append((device.name, route))
        if route.discards:
            path.blocked(Drop("discard", device.name, (*chosen_by, route.source), flow, route=route))
            return None
        return route

    def _sent(self, device: Device, hop: NextHop, route: Route | None, flow: Flow, trail: Trail) -> Trace:
        """Across one LAN, to the next hop."""
        network, path = self._network, Trace()
        start, address = Endpoint(device.name, hop.port), hop.via or flow.destination
        trail = (*trail, device.name)

        def blocked(kind: DropKind, name: str, *evidence: Citation, port: str | None = hop.port) -> Trace:
            return path.blocked(Drop(kind, name, evidence, flow, port, address, route))

        path.exits.add(start)
        segment = network.segment(start)
        owners = [end for end in network.owners(address) if end.device != device.name]
        if segment.is_known:  # A host may answer ARP for any of its addresses, on any port.
            near = {end.device: end for end in network.l2_peers(start)}
            owners = [near[end.device] for end in owners if end.device in near]
        if tunnel := device.tunnels.get(hop.port or ""):
            if tunnel.peers and not any(flow.destination in each for peer in tunnel.peers for each in peer.allowed):
                return blocked(
                    "not_allowed", device.name, *filter(None, (peer.allowed_source for peer in tunnel.peers))
                )
            for peer in tunnel.peers:
                if peer.endpoint and any(flow.destination in each for each in peer.allowed):
                    self._tunnelled(
                        device.name, Flow(peer.endpoint[0], "udp", peer.endpoint[1], None, tunnel.port), path
                    )
        elif arp_filter := self._arp_filter(device, flow):
            return blocked("arp_filter", device.name, arp_filter)
        cached = next((each for each in reversed(device.arp.rows) if each.address == address and each.mac), None)
        macs = {port.mac for end in owners if (port := network.interface(end)) and port.mac}
        if cached and cached.is_static and macs and cached.mac not in macs:
            return blocked("false_neighbour", device.name, cached.source)
        if (far := network.far_end(start)) and network.devices[far.device].switch and _is_switched(network, far):
            path.cross(start, far)
            switched, arrivals = Fabric(network, flow).carry(far, cached.mac if cached else next(iter(macs), None))
            return path.then(switched).then(*(self._through(end, flow, trail) for end in arrivals))
        if not owners:
            if not segment.is_known:
                path.devices |= dict.fromkeys(end.device for end in segment.ends if end.device == (far and far.device))
                return path.unknown()
            return blocked("no_neighbour", device.name, *([route.source] if route else []))
        branches = []
        for end in owners:
            branch = self._bridged(start, end, flow)
            if branch.is_clear and (refusal := self._refusal(end, flow)):
                branch.blocked(refusal)
            branches.append(branch.then(self._through(end, flow, trail)) if branch.is_clear else branch)
        return path.then(*branches)

    def _arp_filter(self, device: Device, flow: Flow) -> Citation | None:
        if not device.acls:
            return None
        crossing = Crossing(flow._replace(protocol="arp"))
        rule = disposition_at(device, ("input", "output"), crossing, ("arp",)).dropped_by
        return rule.source if rule else None

    def _refusal(self, end: Endpoint, flow: Flow) -> Drop | None:
        device = self._network.devices[end.device]
        if tunnel := device.tunnels.get(end.port or ""):
            allowed = [each for peer in tunnel.peers for each in peer.allowed]
            if allowed and flow.source and not any(flow.source in each for each in allowed):
                evidence = tuple(filter(None, (peer.allowed_source for peer in tunnel.peers)))
                return Drop("not_allowed", end.device, evidence, flow, end.port, flow.source)
        elif arp_filter := self._arp_filter(device, flow):
            return Drop("arp_filter", end.device, (arp_filter,), flow)
        return None

    def _bridged(self, start: Endpoint, end: Endpoint, flow: Flow) -> Trace:
        network, path = self._network, Trace()
        steps = network.bridged_path(start, end) or [start, end]
        for near, far in pairwise(steps):
            here, there = network.interface(near), network.interface(far)
            if network.far_end(near) == far:
                path.cross(near, far)
                if here and there and (there.mtu or 1 << 16) < flow.size <= (here.mtu or 0):
                    return path.blocked(Drop("too_big", far.device, (here.source, there.source), flow, far.port))
            elif here and there and here.vni is not None and there.vni is not None:
                path.visit(far.device)
                if there.tunnel_source:
                    self._tunnelled(
                        near.device, Flow(there.tunnel_source, "udp", _VXLAN_PORT, here.tunnel_source), path
                    )
            elif near.device == far.device and here and here.member_of and far != end:
                leaving = steps[steps.index(far) + 1].port
                wanted = target.mac if (target := network.interface(end)) else None
                for entry in network.devices[near.device].mac_table:
                    if entry.is_static and entry.mac == wanted and entry.port != leaving:
                        return path.blocked(Drop("pinned", near.device, (entry.source,), flow, entry.port))
                crossing = Crossing(flow, near.port, leaving)
                stages: tuple[Stage, ...] = ("prerouting", "forward", "postrouting")
                if not self._passes(network.devices[near.device], stages, crossing, path, ("bridge",)):
                    return path
        for step in steps:
            if (port := network.interface(step)) and not port.is_up:
                return path.blocked(Drop("port_down", step.device, (port.source,), flow, step.port))
        return path

    def _tunnelled(self, device: str, outer: Flow, path: Trace) -> None:
        """Adds the way of the packet that carries it."""
        if not self._is_in_tunnel:
            self._is_in_tunnel = True
            underlay = self.trace(
                device, outer._replace(source=outer.source or self.source_for(device, outer.destination))
            )
            self._is_in_tunnel = False
            path.then(replace(underlay, arrivals=set(), translations=[]))


def _is_switched(network: Network, end: Endpoint) -> bool:
    switch = network.devices[end.device].switch
    return switch is not None and end.port in switch.members
