"""Looks an address up in a device's table: the one that was seen, or else the one that its configuration gives."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rootward.dataplane import unmodelled
from rootward.dataplane.adjacencies.pairings import Pairings
from rootward.dataplane.lans import Lans, Node
from rootward.dataplane.routing.choice import Choice
from rootward.dataplane.routing.derivation import Routing
from rootward.dataplane.routing.missing import MissingRoutes
from rootward.network.addresses import DEFAULT_VRF, IP_FAMILIES, Address, Family, default_route, family_of
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.network import Network
from rootward.network.routes import NextHop, Route, RouteTable

_DEEPEST_RECURSION = 5
MOST_LOOKUPS = 1_000_000
"""Routers times prefixes."""


class Lookup(NamedTuple):
    """With neither a route nor proof of its absence, it is not known."""

    route: Route | None = None
    absence: Citation | None = None
    is_derived: bool = False
    doubts: tuple[tuple[str, Citation], ...] = ()
    """Lines that were not understood and may change it, each with its device."""
    choice: Choice | None = None


class Forwarding:
    def __init__(self, pairings: Pairings) -> None:
        self._pairings, self._lans, self._devices = pairings, pairings.lans, pairings.lans.network.devices

    @cached_property
    def routing(self) -> Routing:
        return Routing(self._pairings)

    @cached_property
    def missing(self) -> MissingRoutes:
        return MissingRoutes(self.routing)

    @cached_property
    def _unstable(self) -> list[tuple[str, Citation]]:
        """With one identity on two routers, routes come and go."""
        ends = (each.mismatches[0] for each in self._pairings.shared_identities)
        return [(each.end.device.name, each.ours.source) for each in ends if each.ours.source]

    def lookup(self, node: Node, address: Address) -> Lookup:
        device = self._devices[node[0]]
        tables = device.vrf(node[1], family_of(address))
        if (table := whole_table(device, node[1], family_of(address))) is not None:
            assert table.complete
            route = table.longest_match(address)
            return Lookup(route, None if route else Citation(table.complete.observation, f"no route to {address}"))
        seen = tables.fib.longest_match(address) if device.is_network_os else None
        derived = self._derived(node, address) if can_derive(device) else Lookup()
        if seen and not (derived.route and derived.route.prefix.prefixlen > seen.prefix.prefixlen):
            return Lookup(seen)
        if derived == Lookup() and device.is_network_os and (port := self._lans.facing(node, address)):
            subnet = next(each for each in port.subnets if address in each)
            if port.source and not self._lans.down(port):
                return Lookup(
                    Route(
                        prefix=subnet,
                        source=port.source,
                        origin="connected",
                        hops=[NextHop(None, port.name)],
                        vrf=node[1],
                    )
                )
        return derived

    def expected(self, node: Node, address: Address) -> Route | None:
        """The route that the configurations give, whatever table was seen. None if it rests on a doubt."""
        found = self._derived(node, address) if can_derive(self._devices[node[0]]) else Lookup()
        return found.route if found.choice and not (found.choice.is_assumed or found.doubts) else None

    def _derived(self, node: Node, address: Address) -> Lookup:
        config, family, routing = self._devices[node[0]].settings, family_of(address), self.routing
        doubts = [(node[0], line) for line in unmodelled.in_table(config, family, node[1])]
        is_host = (forwards := config.routing.get(family)) and not forwards.value
        for prefix in routing.covering(address):
            own = routing.local.at(node, prefix)
            derived = None if own and not own.distance else routing.derived(prefix)
            choice = derived.best(node) if derived else own
            doubts += [(at[0], line) for line, at in (derived.doubts.items() if derived else ())]
            if choice and choice.attributes.protocol != "connected":
                doubts += self._unstable
            if choice and not (is_host and config.default_gateway and choice.distance):
                return Lookup(as_route(choice, node[1]), None, True, tuple(doubts), choice)
        if is_host and (gateway := config.default_gateway) and node[1] == DEFAULT_VRF:
            route = Route(
                prefix=default_route(family),
                source=gateway.source,
                origin="static",
                hops=[NextHop(gateway.value, None)],
                is_derived=True,
            )
            return Lookup(route, None, True)
        source = config.source or next(iter(config.lines), None)
        if source and not doubts and (self._is_closed(node) or self.missing.why(node, address)):
            return Lookup(None, Citation(source.observation, f"its configuration gives no route to {address}"), True)
        return Lookup(doubts=tuple(doubts), is_derived=True)

    def _is_closed(self, node: Node) -> bool:
        """Whether every way by which it could learn a route was seen."""
        device = self._devices[node[0]]
        config = device.settings
        if not (device.is_network_os or device.fib):
            return False
        if not config.whole_sections >= unmodelled.ROUTING or any(
            each.config.dhcp_client for each in self._lans.ports[node[0]]
        ):
            return False
        return not (config.igps or config.bgp_by_vrf) or not self.missing.has_unseen_routers

    def resolved(self, node: Node, route: Route, depth: int = 0) -> Iterator[tuple[NextHop, tuple[Route, ...]]]:
        """Each next hop with its port, and the routes that led there. One that cannot be followed keeps no port."""
        for hop in route.hops:
            table = node[0], hop.vrf or node[1]
            is_recursive = hop.via and not hop.port and not hop.vni and depth < _DEEPEST_RECURSION
            below = self._below(table, hop.via, route) if hop.via and is_recursive else None
            if not below:
                yield hop, ()
                continue
            for each, routes in self.resolved(table, below, depth + 1):
                yield each._replace(via=each.via or hop.via, vrf=each.vrf or hop.vrf), (below, *routes)
            if below.discards:
                yield hop, (below,)

    def _below(self, node: Node, address: Address, route: Route) -> Route | None:
        device = self._devices[node[0]]
        if (table := whole_table(device, node[1], family_of(address))) is not None:
            return table.longest_match(address, lambda each: each.is_selected and each is not route)
        found = self.lookup(node, address).route
        if found and found.prefix == route.prefix and found.is_derived:
            choice = self.routing.best_towards(node, address, but=route.prefix)
            return as_route(choice, node[1]) if choice else None
        return found if found is not route else None


def whole_table(device: Device, vrf: str, family: Family) -> RouteTable | None:
    tables = device.vrf(vrf, family)
    return next((table for table in (tables.fib, tables.rib) if table.complete), None)


def can_derive(device: Device) -> bool:
    """On Linux, the kernel has routes and addresses that FRR's configuration does not show."""
    config = device.config
    return config is not None and (
        device.is_network_os
        or bool(device.addresses.complete)
        or any(each.addresses for each in config.interfaces.values())
    )


def as_route(choice: Choice, vrf: str) -> Route:
    route = choice.attributes
    return Route(
        prefix=route.prefix,
        source=choice.source,
        origin=route.protocol,
        hops=list(choice.hops),
        discards=not choice.hops,
        metric=route.metric,
        vrf=vrf,
        distance=choice.distance,
        is_derived=True,
    )


def derived_tables(network: Network, only: str | None = None) -> tuple[list[tuple[str, Route]], bool]:
    """The routes of each table that no output shows, with nothing assumed of peers outside the files.

    Also whether these are all, since a large network's are too many to list. `only` names one device.
    """
    routing = Routing(Pairings(Lans(network)), assumes_defaults=False)
    found: list[tuple[str, Route]] = []
    ports = (port for port in routing.lans.all() if only in (None, port.device.name))
    nodes = dict.fromkeys(port.node for port in ports if can_derive(port.device))
    left = MOST_LOOKUPS
    for family in IP_FAMILIES:
        unseen = [node for node in nodes if whole_table(network.devices[node[0]], node[1], family) is None]
        for prefix in list(routing.prefixes(family)) if unseen else ():
            if (left := left - len(unseen)) < 0:
                return found, False
            choices = ((node, routing.derived(prefix).best(node)) for node in unseen)
            wanted = (
                (node, each)
                for node, each in choices
                if prefix not in network.devices[node[0]].vrf(node[1], family).fib
            )
            found += [(node[0], as_route(choice, node[1])) for node, choice in wanted if choice]
    return found, True
