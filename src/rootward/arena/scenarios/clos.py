"""dc_clos: a data centre routed by eBGP, as in RFC 7938."""

from itertools import product
from typing import NamedTuple

from rootward.arena.lab.network import Network, Node, Port, Size
from rootward.arena.scenarios.builder import Builder, Lan
from rootward.arena.scenarios.routing import Routing
from rootward.arena.scenarios.services import Website, browse, serve_dns, serve_web, site_name


class ClosShape(NamedTuple):
    pods: int
    spines: int
    leaves: int
    """Spines and leaves are counted per pod."""


_SHAPES = {"s": ClosShape(1, 2, 4), "m": ClosShape(2, 2, 4), "l": ClosShape(4, 4, 7)}


def fabric(builder: Builder, routing: Routing, shape: ClosShape) -> list[Node]:
    """Returns the leaves. The routers of a tier above them share an AS, so that no path goes down and up again."""

    def tier(name: str, first: int, count: int, asn: int | None) -> list[Node]:
        routers = [builder.router(f"{name}{first + n}", name) for n in range(1, count + 1)]
        for number, router in enumerate(routers, first + 1):
            routing.speak_bgp(router, asn or 65100 + number)
        return routers

    cores = tier("core", 0, shape.spines if shape.pods > 1 else 0, 65000)
    every_leaf = []
    for pod in range(shape.pods):
        spines = tier("spine", pod * shape.spines, shape.spines, 65001 + pod)
        leaves = tier("leaf", pod * shape.leaves, shape.leaves, None)
        for lower, upper in [*product(leaves, spines), *zip(spines, cores, strict=False)]:
            routing.session(*builder.routed_link(lower, upper))
        every_leaf += leaves
    return every_leaf


def populate(builder: Builder, lans: list[Lan], switches: list[Node] | None = None) -> tuple[list[Port], list[Website]]:
    """Two machines a LAN: users on the first half, web servers and one DNS server on the rest."""
    half = len(lans) // 2
    slots = [(lan, switches[number] if switches else None) for number, lan in enumerate(lans) for _ in range(2)]
    users = [builder.endpoint(lan, f"pc{n}", "host", to) for n, (lan, to) in enumerate(slots[: 2 * half], 1)]
    webs = [builder.endpoint(lan, f"web{n}", "server", to) for n, (lan, to) in enumerate(slots[2 * half : -1], 1)]
    dns = builder.endpoint(slots[-1][0], "dns1", "server", slots[-1][1])
    sites = [serve_web(builder, port, site_name(number)) for number, port in enumerate(webs)]
    serve_dns(builder, dns, sites)
    return users, sites


def dc_clos(size: Size) -> Network:
    builder = Builder("dc_clos", size)
    routing = Routing(builder)
    lans = [builder.lan(leaf) for leaf in fabric(builder, routing, _SHAPES[size])]
    for lan in lans:
        routing.originate(lan)
    routing.expect_routes(list(builder.network.nodes.values()), (lan.subnet for lan in lans))
    routing.write()
    browse(builder, *populate(builder, lans))
    return builder.finish()
