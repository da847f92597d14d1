"""evpn_fabric: two LANs stretched over every leaf by VXLAN and BGP EVPN, and routed at one gateway."""

from rootward.arena.lab.checks import Ping
from rootward.arena.lab.network import Network, Node, Port, Role, Size
from rootward.arena.scenarios.builder import Builder, Lan
from rootward.arena.scenarios.clos import ClosShape, fabric
from rootward.arena.scenarios.routing import Routing
from rootward.arena.scenarios.services import browse, serve_dns, serve_web, site_name

_SHAPES = {"s": ClosShape(1, 2, 3), "m": ClosShape(1, 2, 8), "l": ClosShape(1, 4, 20)}
_EVPN = "l2vpn evpn"
_USERS, _SERVERS = 10100, 10200
_UNDERLAY_MTU = 1600
"""Room for the 50 bytes that VXLAN adds."""


def evpn_fabric(size: Size) -> Network:
    builder = Builder("evpn_fabric", size)
    builder.need("VXLAN")
    routing = Routing(builder)
    leaves = fabric(builder, routing, _SHAPES[size])
    for router in builder.network.nodes.values():
        frr = routing[router.name]
        frr.route_map("OVERLAY permit 100", "description Every EVPN route")
        for port in (port for port in router.ports.values() if port.peer):
            builder.ip(router, f"link set {port.name} mtu {_UNDERLAY_MTU}")
            settings = ("activate", "route-map OVERLAY in", "route-map OVERLAY out")
            frr.families[_EVPN] += [f"neighbor {builder.network.far_end(port).ip} {setting}" for setting in settings]
    for leaf in leaves:
        routing[leaf.name].families[_EVPN].append("advertise-all-vni")
        for vni in (_USERS, _SERVERS):
            _add_segment(builder, routing, leaf, vni)
    routing.write()

    gateway = builder.node("gateway1", "router", "gateway")
    lans = {vni: builder.lan(gateway) for vni in (_USERS, _SERVERS)}
    for vni, lan in lans.items():
        builder.enslave(builder.extend(lan, leaves[0]), f"br{vni}")

    def attach(leaf: Node, vni: int, name: str, role: Role) -> Port:
        near, port = builder.cable(leaf, builder.node(name, role))
        builder.enslave(near, f"br{vni}")
        builder.join(lans[vni], port)
        return port

    users = [attach(leaf, _USERS, f"pc{n}", "host") for n, leaf in enumerate(leaves, 1)]
    webs = [attach(leaf, _SERVERS, f"web{n}", "server") for n, leaf in enumerate(leaves[:-1], 1)]
    dns = attach(leaves[-1], _SERVERS, "dns1", "server")
    for vni, lan in lans.items():
        _expect_stretched(builder, lan, leaves, vni)
    sites = [serve_web(builder, port, site_name(number)) for number, port in enumerate(webs)]
    serve_dns(builder, dns, sites)
    browse(builder, users, sites)
    return builder.finish()


def _add_segment(builder: Builder, routing: Routing, leaf: Node, vni: int) -> None:
    frr = routing[leaf.name]
    builder.interface(leaf, f"br{vni}", "type bridge")
    kind = f"type vxlan id {vni} dstport 4789 local {frr.router_id} nolearning"
    builder.enslave(builder.interface(leaf, f"vni{vni}", kind), f"br{vni}")
    targets = [f" route-target {direction} 65000:{vni}" for direction in ("import", "export")]
    frr.families[_EVPN] += [f"vni {vni}", *targets, "exit-vni"]


def _expect_stretched(builder: Builder, lan: Lan, leaves: list[Node], vni: int) -> None:
    """The LAN has one member on each leaf, in the leaves' order."""
    for leaf, member, other in zip(leaves, lan.members, [*lan.members[1:], lan.members[0]], strict=True):
        builder.check(Ping(at=member.node, ping=other.ip, size=1472))
        builder.place("segment", node=leaf.name, vni=vni, port=f"vni{vni}", member=member.node, far_ip=other.ip)
