"""Makes a working network out of bare wiring: it picks the addresses, and configures the routing and services."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rootward.arena.lab.network import Port, Role
from rootward.arena.scenarios.builder import Builder, Lan
from rootward.arena.scenarios.links import Link, LinkError
from rootward.arena.scenarios.routing import Routing
from rootward.arena.scenarios.services import DOMAIN, browse, serve_dns, serve_web

Protocol = Literal["bgp", "ospf", "isis"]
_MAX_LAN_SIZE = 240


@dataclass
class Sketch:
    name: str
    roles: dict[str, Role]
    links: list[Link]
    protocol: Protocol = "bgp"
    web: Sequence[str] = ()
    dns: Sequence[str] = ()


def configured(sketch: Sketch) -> Builder:
    builder = Builder(sketch.name)
    for name, role in sketch.roles.items():
        if role == "router":
            builder.router(name)
        elif role == "switch":
            builder.switch(name)
        else:
            builder.node(name, role)
    nodes = builder.network.nodes
    # Named ports first, or an unnamed one might take a name that is wanted later.
    order = sorted(range(len(sketch.links)), key=lambda n: (not sketch.links[n].a_port, not sketch.links[n].b_port))
    cables = {n: builder.cable(nodes[(link := sketch.links[n]).a], nodes[link.b], *link[2:]) for n in order}
    routed = [ends for ends in cables.values() if all(nodes[port.node].role == "router" for port in ends)]
    for ends in routed:
        builder.number(ends)
    _make_lans(builder, {n: ends for n, ends in sorted(cables.items()) if not ends[0].address})
    _route(builder, sketch.protocol, routed)
    _serve(builder, sketch)
    return builder


def _make_lans(builder: Builder, cables: dict[int, tuple[Port, Port]]) -> None:
    """All that hangs off one router is one LAN. It must be a tree, as the switches run no spanning tree."""
    network = builder.network
    at: dict[str, list[tuple[int, Port]]] = defaultdict(list)
    for number, ends in cables.items():
        for port in ends:
            at[port.node].append((number, port))
    placed: set[str] = set()

    def descend(lan: Lan, name: str, came_by: int | None) -> None:
        for number, port in (entry for entry in at[name] if entry[0] != came_by):
            far = network.far_end(port)
            role = network.nodes[far.node].role
            if role == "router" or far.node in placed:
                cause = f"{far.node} has a second path into its LAN" if role != "router" else f"{name} has two uplinks"
                raise LinkError(cause, "a LAN is a tree under one router, and a host has one cable", ["links", number])
            if len(lan.members) == _MAX_LAN_SIZE:
                raise LinkError(
                    f"a LAN has more than {_MAX_LAN_SIZE} members", "split it over two routers", ["links", number]
                )
            placed.add(far.node)
            if came_by is None:
                builder.enslave(port, lan.gateway.name)
            if role == "switch":
                descend(lan, far.node, number)
            elif len(at[far.node]) > 1:
                raise LinkError(f"{far.node} has several cables", "give it one, or make it a router", ["links", number])
            else:
                builder.join(lan, far)

    for router in [node for node in network.nodes.values() if node.role == "router" and at[node.name]]:
        descend(builder.lan(router), router.name, None)
    for node in network.nodes.values():
        if node.role != "router" and node.name not in placed:
            raise LinkError(
                f"{node.name} has no path to a router",
                "link it to a router, or to a switch that has one",
                node=node.name,
            )


def _route(builder: Builder, protocol: Protocol, links: list[tuple[Port, Port]]) -> None:
    routers = [node for node in builder.network.nodes.values() if node.role == "router"]
    reached = {router.name for router in routers[:1]}
    while more := {b.node for ends in links for a, b in (ends, ends[::-1]) if a.node in reached} - reached:
        reached |= more
    if apart := next((router.name for router in routers if router.name not in reached), None):
        raise LinkError(f"{apart} has no path to {routers[0].name}", "link the routers into one network", node=apart)
    routing = Routing(builder)
    for number, router in enumerate(routers, 1):
        if protocol == "bgp":
            routing.speak_bgp(router, 65000 + number)
        else:
            (routing.speak_ospf if protocol == "ospf" else routing.speak_isis)(router)
    for ends in links:
        if protocol == "bgp":
            routing.session(*ends)
        else:
            (routing.ospf_link if protocol == "ospf" else routing.isis_link)(*ends)
    for lan in builder.lans:
        if protocol == "isis":
            routing.isis_passive(lan.gateway)
        else:
            (routing.originate if protocol == "bgp" else routing.ospf_lan)(lan)
    routing.expect_routes(routers, (lan.subnet for lan in builder.lans))
    routing.write()


def _serve(builder: Builder, sketch: Sketch) -> None:
    ports = {member.node: member for lan in builder.lans for member in lan.members}
    webs, resolvers = ([ports[name] for name in names] for names in (sketch.web, sketch.dns))
    sites = [serve_web(builder, port, f"www.{port.node.lower()}.{DOMAIN}") for port in webs]
    for port in resolvers:
        serve_dns(builder, port, sites)
    if sites:
        browse(builder, [port for port in ports.values() if sketch.roles[port.node] == "host"], sites, bool(resolvers))
