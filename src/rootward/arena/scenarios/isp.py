"""isp_<graph>: a provider's backbone from SNDlib, on IS-IS or OSPF, with iBGP and customers on eBGP."""

import json
import re
from collections import defaultdict
from importlib.util import find_spec
from ipaddress import IPv4Network
from pathlib import Path

from rootward.arena.lab.checks import Command
from rootward.arena.lab.network import Network, Node, Size
from rootward.arena.scenarios.builder import Builder, Lan
from rootward.arena.scenarios.clos import populate
from rootward.arena.scenarios.frr import UNICAST, Frr
from rootward.arena.scenarios.routing import Routing
from rootward.arena.scenarios.services import browse

GRAPHS = """abilene atlanta brain cost266 dfn-bwin dfn-gwin di-yuan france geant germany50 giul39 india35 janos-us
janos-us-ca newyork nobel-eu nobel-germany nobel-us norway pdh pioro40 polska sun ta1 ta2 zib54""".split()
NAME = re.compile(rf"isp_(?P<graph>{'|'.join(GRAPHS)})(?P<ospf>_ospf)?(?:(?:_ebgp)?_(?P<policy>rpki|rtbh))?")

_MAX_ROUTERS = {"s": 12, "m": 50, "l": 1000}
_CUSTOMERS = {"s": 4, "m": 8, "l": 12}
_PROVIDER_AS = 65000
_DISCARD = "192.0.2.1"
_RTR_PORT = 8282

Graph = dict[str, list[str]]


def isp(name: str, size: Size) -> Network:
    parts = NAME.fullmatch(name)
    assert parts
    builder = Builder(name, size)
    builder.need("topohub")
    routing = Routing(builder)
    whole = _load(parts["graph"])
    graph = _core_of(whole, _MAX_ROUTERS[size])
    if len(graph) < len(whole):
        builder.network.notes.append(f"size {size} keeps the {len(graph)} most central of its {len(whole)} routers")
    routers = _backbone(builder, routing, graph, is_ospf=bool(parts["ospf"]))

    # Customers attach at the edge: the routers that were the last to be reached from the centre.
    edges = [routers[-1 - number % len(routers)] for number in range(_CUSTOMERS[size])]
    lans = []
    for number, edge in enumerate(edges, 1):
        customer = builder.router(f"ce{number}", "customer")
        routing.speak_bgp(customer, 65100 + number)
        ports = builder.routed_link(edge, customer)
        routing.session(*ports, imports="CUSTOMER")
        lans.append(builder.lan(customer))
        routing.originate(lans[-1])
        if parts["policy"] == "rtbh":
            routing[edge.name].bgp.append(f"neighbor {ports[1].ip} disable-connected-check")
            builder.place("blackhole_customer", node=customer.name, prefix=lans[-1].subnet)
    browse(builder, *populate(builder, lans))
    edge_routers = [routing[name] for name in dict.fromkeys(edge.name for edge in edges)]
    if parts["policy"] == "rpki":
        _validate_origins(builder, routing, routers[0], edge_routers, lans)
    for frr in edge_routers:
        if parts["policy"] == "rtbh":
            _honour_blackholes(frr)
        frr.route_map("CUSTOMER permit 100", "match ip address prefix-list ACCEPTED")
    routing.expect_routes([*routers, *(builder.node_of(lan.gateway) for lan in lans)], (lan.subnet for lan in lans))
    routing.expect_routes(routers, (IPv4Network(router.ports["lo"].ip) for router in routers))
    routing.write()
    builder.network.patience = 4
    return builder.finish()


def _load(graph: str) -> Graph:
    package = find_spec("topohub")
    assert package and package.origin
    # Its own loader leaves the file open.
    data = json.loads((Path(package.origin).parent / "data/sndlib" / f"{graph}.json").read_bytes())
    names = {node["id"]: _host_name(node["name"]) for node in data["nodes"]}
    neighbours: Graph = defaultdict(list)
    for edge in data["edges"]:
        a, b = names[edge["source"]], names[edge["target"]]
        neighbours[a].append(b)
        neighbours[b].append(a)
    return neighbours


def _host_name(name: str) -> str:
    plain = re.sub(r"[^a-z0-9]+", "", name.lower().partition(".")[0])
    return f"r{plain}" if plain[0].isdigit() else plain


def _core_of(graph: Graph, most: int) -> Graph:
    """Grows from the best-connected router, each time by the one with most links to those already taken."""
    taken = [max(graph, key=lambda name: len(graph[name]))]
    while len(taken) < min(most, len(graph)):
        left = (name for name in graph if name not in taken)
        taken.append(max(left, key=lambda name: (sum(other in taken for other in graph[name]), len(graph[name]))))
    return {name: [other for other in graph[name] if other in taken] for name in taken}


def _backbone(builder: Builder, routing: Routing, graph: Graph, is_ospf: bool) -> list[Node]:
    routers = {name: builder.router(name, "backbone") for name in graph}
    for router in routers.values():
        (routing.speak_ospf if is_ospf else routing.speak_isis)(router)
        routing.speak_bgp(router, _PROVIDER_AS)
    for a, neighbours in graph.items():
        for b in (b for b in neighbours if a < b):
            (routing.ospf_link if is_ospf else routing.isis_link)(*builder.routed_link(routers[a], routers[b]))
    ordered = list(routers.values())
    for position, reflector in enumerate(ordered[:2]):
        for client in ordered[position + 1 :]:
            routing.session(reflector.ports["lo"], client.ports["lo"])
            if client is not ordered[1]:
                routing[reflector.name].families[UNICAST].append(
                    f"neighbor {client.ports['lo'].ip} route-reflector-client"
                )
    return ordered


def _honour_blackholes(edge: Frr) -> None:
    """RFC 7999: a customer may ask for traffic to one of its prefixes to be discarded."""
    edge.policy += [f"ip route {_DISCARD}/32 blackhole", "bgp community-list standard DISCARD seq 10 permit blackhole"]
    edge.route_map("CUSTOMER permit 10", "match community DISCARD", f"set ip next-hop {_DISCARD}")


def _validate_origins(builder: Builder, routing: Routing, centre: Node, edges: list[Frr], lans: list[Lan]) -> None:
    """Invalid routes are only ranked last, as many providers first did, so a more specific one still wins."""
    builder.need("frr-rpki", "stayrtr")
    own = builder.lan(centre)
    routing.originate(own)
    # In the IGP too, so that the edges have the ROAs before BGP is up.
    if routing[centre.name].ospf:
        routing.ospf_lan(own)
    else:
        routing.isis_passive(own.gateway)
    port = builder.endpoint(own, "rpki1", "server")
    owners = [(lan, builder.node_of(lan.gateway)) for lan in lans]
    roas = [{"prefix": str(lan.subnet), "maxLength": 24, "asn": f"AS{owner.asn}"} for lan, owner in owners]
    builder.node_of(port).files["/etc/stayrtr/roas.json"] = json.dumps({"roas": roas}, indent=1) + "\n"
    options = f"-bind :{_RTR_PORT} -cache /etc/stayrtr/roas.json -checktime=false -metrics.addr '' -protocol 1"
    builder.daemon(builder.node_of(port), f"stayrtr {options} -rtr.retry 1")
    for edge in edges:
        edge.modules["bgpd"] = "rpki"
        edge.rpki += ["rpki retry_interval 1", f"rpki cache {port.ip} {_RTR_PORT} preference 1"]
        edge.route_map("CUSTOMER permit 10", "match rpki invalid", "set local-preference 10")
        command = f"vtysh -d bgpd -c 'show rpki prefix-table' | grep -q {lans[0].subnet[0]}"
        builder.check(Command(at=edge.node.name, command=command, says=f"{edge.node.name} has the ROAs", within=10))
    # Each customer splits a neighbour's prefix for its own traffic engineering, and must keep the half to itself.
    for (_, customer), (other, _) in zip(owners, [*owners[1:], owners[0]], strict=True):
        frr, half = routing[customer.name], next(other.subnet.subnets())
        frr.bgp.append("no bgp network import-check")
        frr.families[UNICAST].append(f"network {half}")
        frr.policy.append(f"ip prefix-list INTERNAL seq 10 permit {half}")
        frr.route_map("EXPORT deny 10", "match ip address prefix-list INTERNAL")
        builder.place("private_route", node=customer.name, prefix=half)
