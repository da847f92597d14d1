"""Why a router has no route: the reason, the router to blame, and a line that is cited."""

from ipaddress import ip_address
from typing import get_args

import pytest

from rootward.dataplane.routing.choice import StopReason
from tests.dataplane.networks import EXTERNAL, FAR, IBGP, XR_BGP, chain, evpn, out, two_areas
from tests.dataplane.rig import (
    EIGRP,
    LAN,
    MASK,
    OSPF,
    OSPF_CORE,
    STATIC,
    areas,
    assert_says,
    bgp,
    edited,
    isis,
    routers,
    tracer_of,
    why,
)  # fmt: skip

NOT_3 = "ip prefix-list P seq 5 deny 192.168.3.0/24;ip prefix-list P seq 9 permit 0.0.0.0/0 le 32"
NO_BGP = "interface Gi0/3; ip access-group A in;ip access-list extended A; deny tcp any any; permit ip any any"
SPOKE = f"{EIGRP}; neighbor 10.0.12.2 Gi0/2"
HUB = routers("12", r1=SPOKE, r2=f"{EIGRP}; neighbor 10.0.12.1 Gi0/1; neighbor 10.0.12.3 Gi0/1")
HUB["r3.cfg"] = routers("23", r3=SPOKE)["r3.cfg"].replace("10.0.23.3", "10.0.12.3")
ADDRESSES = """root@r1:~# ip addr
2: eth2: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 1500 qdisc noqueue state UP
    inet 10.0.12.1/24 scope global eth2
"""

# fmt: off
CASES = {
    "timers": (routers("12 23", OSPF, r3="interface Gi0/2; ip ospf hello-interval 5"), "r1 3", "adjacency_down at r2: hello-interval 5"),
    "a wrong AS": (edited(chain(), "r2", "remote-as 3", "remote-as 4"), "r1 3", "adjacency_down at r2: remote-as 4"),
    "the LAN is shut": (routers("12 23", OSPF, r3="interface Gi0/0; shutdown"), "r1 3", "port_down at r3: shutdown"),
    "a static route's port is shut": (routers("12", r1=f"{STATIC};interface Gi0/0; shutdown"), f"r1 {FAR}", "port_down at r1: shutdown"),
    "no network statement": (routers("12", r1=OSPF, r2=OSPF_CORE), "r1 2", "not_advertised at r2: network 10.0.0.0"),
    "no redistribution": (routers("12", OSPF, r2=STATIC), f"r1 {FAR}", "not_redistributed at r2: ip route 172.16.0.0"),
    "OSPF's externals stay out of BGP": (routers("12 23", r1=bgp(1, "12.2 2"), r2=f"{areas(a0='23')};{bgp(2, '12.1 1')}; redistribute ospf 1", r3=f"{OSPF};{EXTERNAL}"),
        f"r1 {FAR}", "not_redistributed at r2: redistribute ospf 1"),
    "no seed metric": (routers("12 23", r1=EIGRP, r2=f"router eigrp 1; network 10.0.12.0 0.0.0.255; redistribute ospf 1;{areas(a0='23')}", r3=OSPF),
        "r1 3", "no_seed_metric at r2: redistribute ospf 1"),
    "no subnets keyword": (routers("12", OSPF, r2=f" redistribute static;{STATIC}"), f"r1 {FAR}", "classful at r2: redistribute static"),
    "a prefix list in": (chain(f" neighbor 10.0.12.2 prefix-list P in;{NOT_3}"), "r1 3", "denied at r1: deny 192.168.3.0/24"),
    "a prefix list out": (chain(r3=f" neighbor 10.0.23.2 prefix-list P out;{NOT_3}"), "r1 3", "denied at r3: deny 192.168.3.0/24"),
    "a route map that is not there": (chain(r2=" neighbor 10.0.12.1 route-map NONE out"), "r1 3", "denied at r2: route-map NONE"),
    "an area's filter": (two_areas(r2=f" area 1 filter-list prefix P out;{NOT_3}"), "r1 3", "denied at r2: deny 192.168.3.0/24"),
    "OSPF's distribute list": (routers("12 23", OSPF, r1=f" distribute-list prefix P in;{NOT_3}"), "r1 3", "denied at r1: deny 192.168.3.0/24"),
    "EIGRP's distribute list": (routers("12 23", EIGRP, r2=f" distribute-list prefix P out;{NOT_3}"), "r1 3", "denied at r2: deny 192.168.3.0/24"),
    "XR without a policy": (routers("12", bgp(1, "12.2 2"), r2=XR_BGP), "r1 2", "no_policy at r2: 10.0.12.1"),
    "a hidden range": (two_areas(r2=" area 1 range 192.168.0.0 255.255.0.0 not-advertise"), "r1 3", "area_range at r2: not-advertise"),
    "no area 0": (routers("12 23", r1=areas(a1="12"), r2=areas(a1="12", a2="23"), r3=areas(a2="23 lan")), "r1 3", "no_backbone at r2: area 2"),
    "an NSSA": (two_areas(EXTERNAL, " area 1 nssa", " area 1 nssa"), f"r3 {FAR}", "stub_area at r2: area 1 nssa"),
    "redistribution in a stub area": (two_areas("", " area 1 stub", f" area 1 stub;{EXTERNAL}"), f"r1 {FAR}", "stub_area at r3: area 1 stub"),
    "an EIGRP stub": (routers("12 23", EIGRP, r2=" eigrp stub"), "r1 3", "eigrp_stub at r2: eigrp stub"),
    "a hub": (HUB, "r1 3", "split_horizon at r2: network 0.0.0.0"),
    "no reflector": (routers("12 23", OSPF_CORE, r2=bgp(1, "1", "3"), **IBGP), "r1 3", "ibgp_not_reflected at r2: neighbor 10.255.0.1"),
    "one AS twice": (chain(as_1=3), "r1 3", "as_loop at r1: router bgp 3"),
    "no next-hop-self": (routers("12 23", r1=bgp(1, "12.2 1"), r2=bgp(1, "12.1 1", "23.3 3"), r3=f"{bgp(3, '23.2 1')}; {LAN}"),
        "r1 3", "next_hop_unreachable at r2: neighbor 10.0.12.1"),
    "no-export": (chain(r3=" neighbor 10.0.23.2 send-community;" + out("23.2", "community no-export")), "r1 3", "no_export_community at r2: neighbor 10.0.23.3"),
    "not activated": (chain(r2=" address-family ipv4;  no neighbor 10.0.12.1 activate"), "r1 3", "family_off at r1: no neighbor 10.0.12.1 activate"),
    "a wrong mask": (edited(chain(), "r3", f"mask {MASK}", "mask 255.255.255.128"), "r1 3", "network_not_in_table at r3: mask 255.255.255.128"),
    "route targets": (edited(evpn(), "r1", "import evpn 1:5000", "import evpn 1:5"), "r1/RED 172.16.2.9", "route_target at r1: import evpn 1:5"),
    "a next hop with no route": (routers("12", r1=f"ip route 172.16.0.0 {MASK} 10.9.9.9"), f"r1 {FAR}", "static_unresolved at r1: 10.9.9.9"),
    "level 2 stays out of level 1": (routers("12 23", r1=isis(1, "level-1", "2"), r2=isis(1, "level-1-2", "13"), r3=isis(1, "level-2-only", "2")),
        "r1 3", "isis_level at r1: is-type level-1"),
    "an ACL against the session": (chain(r2=NO_BGP), "r1 3", "session_filtered at r2: deny tcp any any"),
    "an ACL between two loopbacks": (routers("12 23", OSPF_CORE, r1=bgp(1, "3"), r2=NO_BGP, r3=f"{bgp(1, '1')}; {LAN}"), "r1 3", "session_filtered at r2: deny tcp any any"),
    "a source address that is not its own": (
        routers("12", OSPF, r1="frr:router ospf; network 0.0.0.0/0 area 0;route-map S permit 10; set src 10.9.9.9;ip protocol ospf route-map S") | {"r1.txt": ADDRESSES},
        "r1 2", "foreign_source at r1: set src 10.9.9.9"),
    "next-hop self on import": (routers("12", r2=f"{bgp(2, '12.1 1')}; {LAN}", r1="junos:set routing-options autonomous-system 1;"
        "set protocols bgp group E neighbor 10.0.12.2 peer-as 2;set protocols bgp group E import IN;set policy-options policy-statement IN then next-hop self"),
        "r1 2", "own_next_hop at r1: next-hop self"),
}
# fmt: on


@pytest.mark.parametrize(("files", "question", "expected"), CASES.values(), ids=CASES)
def test_why(files, question, expected):
    assert_says(why(tracer_of(files), question), expected)


def test_zebra_cannot_match_an_as_path():
    own = "bgp as-path access-list L permit ^$;route-map S permit 10; match as-path L;ip protocol bgp route-map S"
    r1 = f"frr:router bgp 1; no bgp ebgp-requires-policy; neighbor 10.0.12.2 remote-as 2;{own}"
    tracer = tracer_of(routers("12", r1=r1, r2=f"{bgp(2, '12.1 1')}; {LAN}"))
    assert tracer.forwarding.lookup(("r1", "default"), ip_address("192.168.2.9")).route


def test_every_reason_has_a_case():
    assert {expected.split()[0] for _, _, expected in CASES.values()} == set(get_args(StopReason))


def test_a_tunnels_far_end_is_not_expected_over_the_tunnel():
    over = "interface Tunnel0; ip address 172.31.0.# 255.255.255.252; tunnel source Loopback0; tunnel destination {}"
    overlay = "router ospf 1; network 172.31.0.0 0.0.0.3 area 0"
    files = routers("12", r1=f"{over.format('10.255.0.2')};{overlay}", r2=f"{over.format('10.255.0.1')};{overlay}")
    assert why(tracer_of(files), "r1 10.255.0.2")[0] == ""
    assert why(tracer_of(files), "r1 2")[0] != ""


def test_a_default_route_is_not_a_network_statement_with_another_mask():
    files = chain(r3="ip route 0.0.0.0 0.0.0.0 192.168.3.9")
    assert why(tracer_of(files), "r1 8.8.8.8")[0] == "not_redistributed at r3"
