"""enterprise_branch: branches reach two hubs by eBGP over WireGuard, and the Internet through NAT."""

from ipaddress import IPv4Network
from itertools import product

from rootward.arena.lab.checks import Command, Http, Ping
from rootward.arena.lab.network import Network, Node, Port, Size
from rootward.arena.scenarios.builder import Builder, Lan
from rootward.arena.scenarios.routing import Routing
from rootward.arena.scenarios.services import browse, serve_dns, serve_web, site_name
from rootward.arena.scenarios.wireguard import EF, tunnel_end

_BRANCHES_AND_PCS = {"s": (2, 2), "m": (4, 6), "l": (8, 12)}
_LOOPBACKS = IPv4Network("10.255.0.0/16")
_INTERNET = IPv4Network("203.0.113.0/24")
_NAT = """nft -f - <<'END'
table ip nat {{
  chain postrouting {{
    type nat hook postrouting priority srcnat;
    oifname "{port}" ip saddr 10.0.0.0/8 snat to {public}
  }}
}}
END"""
_TICKER = "#!/bin/sh\nwhile echo tick; do sleep 0.5; done\n"
_FEED = """#!/bin/bash
# A subscription that lasts for hours. It only listens, so it notices nothing if the line goes dead.
while :; do
  busybox nc -w 1 "$1" 7000 -e /bin/sh -c 'exec cat >>/var/log/feed.log'
  sleep 0.5
done
"""
_FEED_GROWS = """before=$(wc -c </var/log/feed.log)
for _ in $(seq 15); do sleep 0.1; [ "$(wc -c </var/log/feed.log)" = "$before" ] || exit 0; done
echo nothing has come for 1.5 s; exit 1"""


def enterprise_branch(size: Size) -> Network:
    branch_count, pc_count = _BRANCHES_AND_PCS[size]
    builder = Builder("enterprise_branch", size)
    builder.need("cryptography", "NAT", "conntrack")
    routing = Routing(builder)
    provider = builder.node("isp1", "router", "provider")
    hubs = [builder.router(f"hub{n}", "hub") for n in (1, 2)]
    branches = [builder.router(f"branch{n}", "branch") for n in range(1, branch_count + 1)]
    edges = [*hubs, *branches]
    lans = {edge.name: builder.lan(edge) for edge in edges}
    outside = builder.endpoint(builder.lan(provider, _INTERNET), "www1", "server")
    outside.delay = 20
    serve_web(builder, outside, "www.example.test")
    builder.node_of(outside).files["/opt/bin/ticker"] = _TICKER
    builder.daemon(builder.node_of(outside), "busybox nc -ll -p 7000 -e /opt/bin/ticker", log="ticker")

    wans = {}
    for number, edge in enumerate(edges, 1):
        routing.speak_bgp(edge, 65000 + number)
        routing.originate(lans[edge.name])
        wans[edge.name] = _connect_to_provider(builder, edge, provider, number)
    routing.session(*builder.routed_link(hubs[0], hubs[1]))
    for branch in branches:
        # A branch offers only its own routes, or the hubs might talk to each other through it.
        routing[branch.name].policy.append("bgp as-path access-list LOCAL seq 10 permit ^$")
        routing[branch.name].route_map("OWN permit 100", "match as-path LOCAL")
    for (h, hub), (b, branch) in product(enumerate(hubs, 1), enumerate(branches, 1)):
        near, far = builder.interface(branch, f"wg{h}"), builder.interface(hub, f"wg{b}")
        near.address, far.address = (f"{ip}/31" for ip in builder.spare_link())
        others = [lan.subnet for name, lan in lans.items() if name != branch.name]
        tunnel_end(builder, near, far, wans[hub.name], [_LOOPBACKS, *others])
        tunnel_end(
            builder, far, near, wans[branch.name], [IPv4Network(branch.ports["lo"].ip), lans[branch.name].subnet]
        )
        routing.session(near, far, exports="OWN")
    routing.expect_routes(edges, (lan.subnet for lan in lans.values()))
    routing.write()

    webs = [builder.endpoint(lans[hub.name], f"web{n}", "server") for n, hub in enumerate(hubs, 1)]
    dns, pbx = builder.endpoint(lans["hub1"], "dns1", "server"), builder.endpoint(lans["hub2"], "pbx1", "server")
    for branch in branches:
        _staff(builder, lans[branch.name], pc_count, outside, pbx)
    sites = [serve_web(builder, port, site_name(number)) for number, port in enumerate(webs)]
    serve_dns(builder, dns, sites, list(lans.values()))
    browse(builder, [pc for branch in branches for pc in lans[branch.name].members], sites)
    return builder.finish(reachable=list(lans.values()))


def _connect_to_provider(builder: Builder, edge: Node, provider: Node, number: int) -> Port:
    wan, upstream = builder.routed_link(edge, provider, IPv4Network(f"198.51.100.{2 * number}/31"))
    public = f"192.0.2.{number}"
    builder.ip(edge, f"route add default via {upstream.ip}")
    builder.ip(edge, f"address add {public}/32 dev lo")
    builder.ip(provider, f"route add {public}/32 via {wan.ip}")
    edge.startup.append(_NAT.format(port=wan.name, public=public))
    builder.place("nat", node=edge.name, port=wan.name, public_ip=public)
    return wan


def _staff(builder: Builder, lan: Lan, count: int, outside: Port, pbx: Port) -> None:
    """The first PC of each branch is on a call, and holds a long connection to the Internet."""
    switch = builder.switch(builder.next_name("access"), "access")
    builder.extend(lan, switch)
    pcs = [builder.endpoint(lan, builder.next_name("pc"), "host", switch) for _ in range(count)]
    for pc in pcs:
        builder.check(Http(at=pc.node, http=f"http://{outside.ip}/", within=1))
        builder.place("far_download", node=pc.node, url=f"http://{outside.ip}/large")
    first = builder.node_of(pcs[0])
    first.files |= {"/opt/bin/feed": _FEED, "/var/log/feed.log": ""}
    first.startup.append(f"setsid -f feed {outside.ip} >/dev/null 2>&1")
    first.startup.append(f"setsid -f ping -q -i 0.2 -s 160 -Q {EF << 2} {pbx.ip} >/dev/null 2>&1")
    feed = Command(at=first.name, command=_FEED_GROWS, says=f"{first.name} still gets its feed", within=10)
    builder.check(feed)
    builder.check(Ping(at=first.name, ping=pbx.ip, dscp=EF))
    builder.place("subscriber", node=first.name, router=lan.gateway.node, server_ip=outside.ip, feed_grows=_FEED_GROWS)
