"""Why a router has no route to an address: follows the prefix from its origin to the line that stops it."""

import heapq
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from rootward.dataplane.adjacencies.pairings import IGPS
from rootward.dataplane.lans import Node, Port
from rootward.dataplane.routing.choice import Stop
from rootward.dataplane.routing.derivation import Derived, Routing
from rootward.network.addresses import IP_FAMILIES, Address, Family, Prefix, family_of

LEFT_OUT = ("not_advertised", "not_redistributed")
"""These say the least, since a router need not bring a route into every protocol that it runs."""
_BY_ABSENCE = (*LEFT_OUT, "ibgp_not_reflected", "split_horizon", "no_backbone")
"""These hold in many a sound network, so any other obstacle that is as near says more."""


class Missing(NamedTuple):
    prefix: Prefix
    stop: Stop
    origins: tuple[str, ...]
    """The routers on which it is connected or static."""


class _Neighbour(NamedTuple):
    node: Node
    protocol: str
    works: bool
    port: Port | None


class MissingRoutes:
    def __init__(self, routing: Routing) -> None:
        self._routing = routing
        self._graphs: dict[Family, dict[Node, list[_Neighbour]]] = {}
        self._stops: dict[Prefix, dict[Node, list[Stop]]] = {}
        """By holder."""
        self._found: dict[tuple[Prefix, Node, bool], list[Stop]] = {}

    def why(self, node: Node, address: Address) -> list[Missing]:
        """Several if as many obstacles are equally near. Empty if nothing known would have brought a route."""
        local = self._routing.local
        # The route to a tunnel's far end has to come from outside the tunnels.
        is_underlay = any(address in port.tunnel_destinations for port in self._routing.lans.ports[node[0]])
        for prefix in self._routing.covering(address):
            derived = self._routing.derived(prefix)
            if derived.best(node):
                return []
            if (key := (prefix, node, is_underlay)) not in self._found:
                self._found[key] = self._nearest(derived, node, is_underlay)
            if stops := self._found[key]:
                origins = dict.fromkeys(name for name, _ in local.origins(prefix))
                return [Missing(prefix, each, tuple(origins)) for each in stops]
        return []

    def _graph(self, family: Family) -> dict[Node, list[_Neighbour]]:
        if family not in self._graphs:
            routing = self._routing
            edges: list[tuple[Node, Node, str, bool, Port | None, Port | None]] = [
                (a.node, b.node, protocol, each.carries_routes, a, b)
                for protocol in IGPS
                for each in routing.pairings.igp(protocol, family)
                for a, b in [each.ports]
            ]
            edges += [
                (each.a.node, each.b.node, "bgp", routing.sessions.is_up(each), each.a.link, each.b.link)
                for each in routing.pairings.bgp.pairings
            ]
            edges += [
                (each.exporter.node, each.importer.node, "bgp", True, None, None)
                for own in routing.bgp(family).imports.values()
                for each in own
            ]
            graph = self._graphs[family] = defaultdict(list)
            for a, b, protocol, works, a_port, b_port in edges:
                graph[a].append(_Neighbour(b, protocol, works, a_port))
                graph[b].append(_Neighbour(a, protocol, works, b_port))
        return self._graphs[family]

    def _nearest(self, derived: Derived, node: Node, is_underlay: bool) -> list[Stop]:
        if derived.prefix not in self._stops:
            self._stops[derived.prefix] = {}
            for stop in derived.stops():
                self._stops[derived.prefix].setdefault(stop.holder, []).append(stop)
        by_holder, graph = self._stops[derived.prefix], self._graph(family_of(derived.prefix))
        found: list[tuple[tuple[int, bool, int], Stop]] = []
        queue, seen = [(0, 0, node)], set[Node]()
        while queue:
            broken, hops, here = heapq.heappop(queue)
            if here in seen:
                continue
            seen.add(here)
            found += [
                ((broken, False, hops), each)
                for each in by_holder.get(here, ())
                if each.protocol in ("connected", "static", "table")
            ]
            for far, protocol, works, port in graph.get(here, ()):
                if far in seen or (is_underlay and port and port.tunnel_destinations):
                    continue
                if not derived.best(far):
                    heapq.heappush(queue, (broken + (not works), hops + 1, far))
                    continue
                for stop in (
                    each for each in by_holder.get(far, ()) if each.protocol == protocol and each.lacking in (here, far)
                ):
                    more = not works and stop.lacking == far
                    found.append(((broken + more, stop.reason in _BY_ABSENCE, hops), stop))
        if not found:
            stops = [stop for own in by_holder.values() for stop in own]
            found = [((0, False, 0), each) for each in self._across_vrfs(derived, node, stops)]
        least = min((rank for rank, _ in found), default=None)
        nearest = list({id(stop): stop for rank, stop in found if rank == least}.values())
        # That a router keeps others' routes to itself is a common design. That it keeps its own is not.
        origins = set(self._routing.local.origins(derived.prefix))
        if own := [each for each in nearest if each.blamed in origins and each.reason == "denied"]:
            nearest = [each for each in nearest if each in own or each.reason != "denied"]
        telling = {each.holder for each in nearest if each.reason not in LEFT_OUT}
        return [each for each in nearest if each.reason not in LEFT_OUT or each.holder not in telling]

    def _across_vrfs(self, derived: Derived, node: Node, stops: list[Stop]) -> list[Stop]:
        """A subnet that is down wherever it is, or that is in a VRF whose route targets this one does not import."""
        if down := [each for each in stops if each.protocol == "connected" and each.holder[1] == node[1]]:
            return down if len(down) == len(self._routing.local.connected[derived.prefix]) else []
        devices = self._routing.lans.network.devices
        ours = devices[node[0]].settings.vrfs.get(node[1])
        for speaker in derived.bgp.holders if derived.bgp and ours else ():
            theirs = speaker.config.vrfs.get(speaker.node[1])
            is_same_vpn = speaker.node[1] == node[1] and speaker.node[0] != node[0]
            if ours and theirs and is_same_vpn and (ours.import_targets or theirs.export_targets):
                if {each.value for each in ours.import_targets}.isdisjoint(
                    each.value for each in theirs.export_targets
                ):
                    lines = [
                        own[0].source if own else vrf.source
                        for vrf, own in ((ours, ours.import_targets), (theirs, theirs.export_targets))
                    ]
                    blamed = node if theirs.export_targets else speaker.node
                    return [Stop("route_target", "bgp", speaker.node, node, blamed, tuple(lines), detail=node[1])]
        return []

    @cached_property
    def has_unseen_routers(self) -> bool:
        """Whether routes may come from a router that is not in the files."""
        routing = self._routing
        speakers = [each for family in IP_FAMILIES for igp in routing.igps(family) for each in igp.speakers.all]
        members = (member for each in speakers for member in each.members if not member.passive)
        transit = (each.port for each in members if any(one.num_addresses in (2, 4) for one in each.port.subnets))
        is_open = any(not routing.lans.neighbours(port) for port in transit)
        return is_open or any(not each.links for each in speakers) or bool(routing.pairings.bgp.outside)
