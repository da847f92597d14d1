"""dc_gateway: a Clos whose web farm is behind a layer-4 balancer in the kernel, with a pool that keeps changing."""

from rootward.arena.lab.network import Network, Size
from rootward.arena.scenarios.builder import Builder
from rootward.arena.scenarios.clos import ClosShape, fabric
from rootward.arena.scenarios.frr import UNICAST
from rootward.arena.scenarios.routing import Routing
from rootward.arena.scenarios.services import Website, browse, serve_dns, serve_web, site_name

_SHAPES_AND_FARMS = {"s": (ClosShape(1, 2, 2), 3), "m": (ClosShape(1, 2, 6), 6), "l": (ClosShape(1, 4, 12), 12)}
_VIP = "10.200.0.1"
# The servers hold the address themselves, and a mark picks the route to one. A connection keeps its first mark.
_BALANCER = """nft -f - <<'END'
table ip balancer {{
  map pool {{ type mark : mark; }}
  chain prerouting {{
    type filter hook prerouting priority mangle;
    ip daddr != {vip} accept
    ct state new ct count over 256 counter drop
    ct mark != 0 meta mark set ct mark accept
    meta mark set jhash ip saddr . tcp sport mod {count}
    meta mark set meta mark map @pool
    ct mark set meta mark
  }}
}}
END"""
_POOL_MANAGER = """#!/bin/sh
# Deals the hash buckets out to the servers anew every second.
turn=0
while :; do
  buckets=
  for bucket in $(seq 0 $(($1 - 1))); do buckets="$buckets $bucket : $(((bucket + turn) % $1 + 1)),"; done
  nft "flush map ip balancer pool; add element ip balancer pool { $buckets }"
  turn=$((turn + 1))
  sleep 1
done
"""


def dc_gateway(size: Size) -> Network:
    shape, count = _SHAPES_AND_FARMS[size]
    builder = Builder("dc_gateway", size)
    builder.need("NAT")
    routing = Routing(builder)
    racks = [builder.lan(leaf) for leaf in fabric(builder, routing, shape)]
    spines = [node for node in builder.network.nodes.values() if node.tier == "spine"]
    gateway = builder.router("gateway1", "gateway")
    routing.speak_bgp(gateway, 65200)
    for spine in spines:
        routing.session(*builder.routed_link(gateway, spine))
    farm = builder.lan(gateway)
    for mark in range(1, count + 1):
        server = builder.endpoint(farm, f"web{mark}", "server")
        serve_web(builder, server, site_name(0))
        builder.ip(builder.node_of(server), f"address add {_VIP}/32 dev lo")
        builder.ip(gateway, f"route add default via {server.ip} table {mark}")
        builder.ip(gateway, f"rule add fwmark {mark} table {mark} priority {100 + mark}")
    routing[gateway.name].policy.append(f"ip route {_VIP}/32 {farm.members[0].ip}")
    routing[gateway.name].families[UNICAST].append(f"network {_VIP}/32")
    gateway.files["/opt/bin/poold"] = _POOL_MANAGER
    gateway.startup.append(_BALANCER.format(vip=_VIP, count=count))
    builder.daemon(gateway, f"poold {count}")
    builder.place("l4_balancer", node=gateway.name, ip=_VIP)
    for lan in builder.lans:
        routing.originate(lan)
    routers = [node for node in builder.network.nodes.values() if node.role == "router"]
    routing.expect_routes(routers, (lan.subnet for lan in builder.lans))
    routing.write()
    users = [builder.endpoint(rack, builder.next_name("pc"), "host") for rack in racks for _ in range(2)]
    site = Website(site_name(0), _VIP, None)
    serve_dns(builder, builder.endpoint(racks[-1], "dns1", "server"), [site])
    browse(builder, users, [site])
    return builder.finish()
