"""campus_lan: OSPF areas around a core, PCs on DHCP behind switches, and a web farm behind a load balancer."""

from itertools import product
from typing import NamedTuple

from rootward.arena.lab.network import Network, Node, Port, Size
from rootward.arena.scenarios.builder import Builder, Lan
from rootward.arena.scenarios.routing import Routing
from rootward.arena.scenarios.services import balance, browse, serve_dhcp, serve_dns, serve_web, site_name


class _Shape(NamedTuple):
    buildings: int
    switches: int
    pcs: int
    """Switches are counted per building, and PCs per switch."""
    farm: int


_SHAPES = {"s": _Shape(2, 1, 2, 2), "m": _Shape(4, 2, 2, 3), "l": _Shape(8, 4, 4, 4)}


def campus_lan(size: Size) -> Network:
    shape = _SHAPES[size]
    builder = Builder("campus_lan", size)
    routing = Routing(builder)
    cores = [builder.router(f"core{n}", "core") for n in (1, 2)]
    buildings = [builder.router(f"dist{n}", "distribution") for n in range(1, shape.buildings + 1)]
    machine_room = builder.router("dc1", "distribution")
    for router in (*cores, *buildings, machine_room):
        routing.speak_ospf(router)
    for a, b in [(cores[0], cores[1]), *product([*buildings, machine_room], cores)]:
        routing.ospf_link(*builder.routed_link(a, b))

    # Each building is an area. The first has an annex, so that one area has an adjacency of its own.
    annex = builder.router("annex1", "annex")
    routing.speak_ospf(annex, area=1)
    routing.ospf_link(*builder.routed_link(annex, buildings[0]), area=1)
    offices = []
    for area, router in [*enumerate(buildings, 1), (1, annex)]:
        lan = _office(builder, router, 1 if router is annex else shape.switches, shape.pcs)
        routing.ospf_lan(lan, area)
        offices.append(lan)
        border = buildings[area - 1].name
        routing[border].ospf.append(f"area {area} range {lan.subnet}")
        builder.place("ospf_range", node=border, area=area, prefix=lan.subnet, witness=machine_room.name)

    room, switch = builder.lan(machine_room), builder.switch("rack1", "access")
    builder.extend(room, switch)
    routing.ospf_lan(room)

    def server(name: str) -> Port:
        return builder.endpoint(room, name, "server", switch)

    farm = [server(f"web{n}") for n in range(1, shape.farm + 1)]
    sites = [balance(builder, server("lb1"), site_name(0), farm)]
    sites.append(serve_web(builder, server(f"web{shape.farm + 1}"), site_name(1)))
    dns, dhcp = server("dns1"), server("dhcp1")
    serve_dns(builder, dns, sites)
    serve_dhcp(builder, dhcp, offices, dns)
    browse(builder, [pc for lan in offices for pc in lan.members], sites)
    routing.expect_routes([*cores, *buildings, machine_room, annex], (lan.subnet for lan in builder.lans))
    routing.write()
    return builder.finish()


def _office(builder: Builder, router: Node, switches: int, pcs: int) -> Lan:
    lan = builder.lan(router)
    for _ in range(switches):
        switch = builder.switch(builder.next_name("access"), "access")
        builder.extend(lan, switch)
        for _ in range(pcs):
            builder.endpoint(lan, builder.next_name("pc"), "host", switch, leased=True)
    return lan
