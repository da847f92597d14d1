"""Each requirement, by a pair that agrees and the edit of router 1 that breaks it, and nothing else."""

import pytest

from rootward.dataplane.adjacencies import requirements
from rootward.dataplane.adjacencies.compare import Requirement
from tests.dataplane.networks import RIP, evpn, ipsec, switch, tunnel
from tests.dataplane.rig import EIGRP, MASK, OSPF, OSPF_CORE, bgp, cables, config, edited, isis, routers, tracer_of

CABLE = cables("r1,Gi0/2,r2,Gi0/1")


def pair(text, port="", r1="", r2=""):
    """`port` is the lines of both ends of the link."""
    return routers("12", text, r1=f"interface Gi0/2{port};{r1}", r2=f"interface Gi0/1{port};{r2}")


def switches(text):
    return cables("r1,Gi0/1,r2,Gi0/1") | {f"r{n}.cfg": switch(f"r{n}", text) for n in "12"}


def is_is(port="", process="", level="level-1-2"):
    return routers(
        "12", **{f"r{n}": f"{isis(1, level, far)}{process};interface Gi0/{far}{port}" for n, far in ("12", "21")}
    )


def frr_leaves():
    port = "5: vni10: <BROADCAST,UP,LOWER_UP> mtu 1500 state UP\n    vxlan id 10 local 10.255.0.{} dstport 4789\n"
    overlay = (
        "frr:router bgp 1; neighbor 10.0.12.{0} remote-as 1; address-family l2vpn evpn;  neighbor 10.0.12.{0} activate"
    )
    files = routers("12", **{f"r{n}": f"{overlay.format(far)};  advertise-all-vni" for n, far in ("12", "21")})
    return files | {f"r{n}.txt": f"root@r{n}:~# ip -d link\n{port.format(n)}" for n in "12"}


def peers(*settings, r2=(), dialect=""):
    ends = (("1", "2", settings), ("2", "1", r2 or settings))
    return routers("12", **{f"r{n}": dialect + bgp(n, ", ".join([f"12.{far} {far}", *own])) for n, far, own in ends})


def family(name):
    return routers(
        "12",
        **{
            f"r{n}": f"{bgp(n, f'12.{far} {far}')}; address-family {name};  neighbor 10.0.12.{far} activate"
            for n, far in ("12", "21")
        },
    )


def mlag(n, far):
    return config(
        f"r{n}",
        f"spanning-tree mode mstp;vlan 10,20,4094;interface Port-Channel1; switchport mode trunk;"
        "interface Port-Channel5; mtu 9000; switchport mode trunk; switchport trunk native vlan 10; switchport trunk allowed vlan 10,20; mlag 5;"
        f"interface Vlan4094; ip address 10.0.12.{n}/24;"
        f"mlag configuration; domain-id D; local-interface Vlan4094; peer-address 10.0.12.{far}; peer-link Port-Channel1",
        "eos",
    )


def members(lines):
    return {
        "r1.cfg": switch(
            "r1",
            f"interface Port-channel1;interface Gi0/1{lines}; channel-group 1 mode on;interface Gi0/2{lines}; channel-group 1 mode on",
        )
    }


SERIAL = cables("r1,Serial0/0,r2,Serial0/0") | routers(
    "12", f"interface Serial0/0; ip address 10.1.0.# {MASK}; encapsulation ppp"
)
TRUNKS = switches(
    "interface Gi0/1; switchport trunk encapsulation dot1q; switchport mode trunk; switchport trunk native vlan 10"
)
MST = switches(
    "spanning-tree mode mst;spanning-tree mst configuration; name A; revision 1;interface Gi0/1; switchport mode trunk"
)
MEMBERS = members(
    "; speed 100; duplex full; switchport mode trunk; switchport trunk native vlan 10; switchport trunk allowed vlan 10,20"
)
MLAG = {"r1.cfg": mlag(1, 2), "r2.cfg": mlag(2, 1)}
HSRP = pair("", "; standby version 2; standby 1 ip 10.0.12.254; standby 1 authentication md5 key-string Tr0ub4dor")
SIGNED = pair(OSPF, "; ip ospf authentication message-digest; ip ospf message-digest-key 1 md5 Tr0ub4dor")
CHAIN = "key chain K; key 1;  key-string Tr0ub4dor"
SIGNED_EIGRP = pair(f"{CHAIN};{EIGRP}", "; ip authentication mode eigrp 1 md5; ip authentication key-chain eigrp 1 K")
FILTER = "; ip access-group 100 in"
OPEN = "access-list 100 permit ip any any"
KEY, CLOSE = ("Tr0ub4dor", "C0rrectH0rse"), ("permit ip", "permit tcp")
GRE = routers("12", OSPF_CORE, r1=tunnel(1, 2), r2=tunnel(2, 1))
VPN = routers("12", r1=ipsec(1, 2, 2), r2=ipsec(2, 1, 1))
LOOPBACKS = routers("12", OSPF_CORE, r1=bgp(1, "2"), r2=bgp(1, "1"))
IKE = "set security ike gateway GW"
JUNOS_VPN = routers("12", **{f"r{n}": (
    f"junos:set interfaces st0 unit 0 family inet;{IKE} address 10.0.12.{far};{IKE} external-interface ge-0/0/{far}.0;{IKE} version v2-only;"
    "set security ipsec vpn V bind-interface st0.0;set security ipsec vpn V ike gateway GW") for n, far in ("12", "21")})  # fmt: skip
OWN = "ip address 10.0.12.1 255.255.255.0"
AS_SECONDARY = OWN, f"ip address 10.0.99.1 255.255.255.0\n {OWN} secondary"
PORT = "interface GigabitEthernet0/2\n"


def on_port(line):
    return PORT, f"{PORT} {line};"


def under(heading, line):
    return f"{heading}\n", f"{heading}; {line};"


def of_peer(line):
    return "remote-as 2\n", f"remote-as 2; neighbor 10.0.12.2 {line};"


# fmt: off
CASES = {
    "LINK encapsulation": (SERIAL, "encapsulation ppp", "encapsulation hdlc"),
    "LINK speed": (CABLE | pair("", "; speed 100"), "speed 100", "speed 1000"),
    "LINK duplex": (CABLE | pair("", "; speed 100; duplex full"), "; speed 100; duplex full".replace(";", "\n"), ""),
    "LINK subnets": (CABLE | pair(""), "10.0.12.1", "10.0.21.1"),
    "TRUNK mode": (TRUNKS, "mode trunk", "mode access"),
    "TRUNK trunk_encapsulation": (TRUNKS, "dot1q", "isl"),
    "TRUNK untagged_vlan": (TRUNKS, "native vlan 10", "native vlan 20"),
    "TRUNK guards_against_bpdus": (TRUNKS, "mode trunk", "mode trunk; spanning-tree bpduguard enable"),
    "TRUNK mst_region": (MST, "revision 1", "revision 2"),
    "TRUNK vtp_domain": (switches("vtp domain A;interface Gi0/1; switchport mode dynamic desirable"), "domain A", "domain B"),
    "LAG lag_mode": (switches("interface Port-channel1;interface Gi0/1; channel-group 1 mode active"), "mode active", "mode on"),
    "LAG_MEMBERS speed": (MEMBERS, "0/1\n speed 100", "0/1; speed 1000"),
    "LAG_MEMBERS duplex": (MEMBERS, "0/1\n speed 100\n duplex full", "0/1; speed 100; duplex half"),
    "LAG_MEMBERS mode": (members("; switchport mode trunk"), "0/1\n switchport mode trunk", "0/1; switchport mode access"),
    "LAG_MEMBERS untagged_vlan": (members("; switchport mode access; switchport access vlan 10"), "10\n channel-group 1 mode on\nend", "20; channel-group 1 mode on;end"),
    "LAG_MEMBERS allowed_vlans": (MEMBERS, "10,20\n channel-group 1 mode on\nend", "10; channel-group 1 mode on;end"),
    "MLAG domain": (MLAG, "domain-id D", "domain-id E"),
    "MLAG peer_address": (MLAG, "peer-address 10.0.12.2", "peer-address 10.0.12.3"),
    "MLAG stp_mode": (MLAG, "mode mstp", "mode rapid-pvst"),
    "MLAG_PORTS mode": (MLAG, "9000\n switchport mode trunk", "9000; switchport mode access; switchport access vlan 10"),
    "MLAG_PORTS untagged_vlan": (MLAG, "native vlan 10", "native vlan 20"),
    "MLAG_PORTS mtu": (MLAG, "mtu 9000", "mtu 9100"),
    "MLAG_PORTS allowed_vlans": (MLAG, "allowed vlan 10,20", "allowed vlan 10"),
    "FHRP protocol": (pair("", "; standby 1 ip 10.0.12.254"), "standby 1", "vrrp 1"),
    "FHRP version": (HSRP, " standby version 2\n", ""),
    "FHRP group": (HSRP, "standby 1", "standby 2"),
    "FHRP virtual_address": (HSRP, "12.254", "12.253"),
    "FHRP authentication": (HSRP, "md5 key-string", "text"),
    "FHRP key": (HSRP, *KEY),
    "FHRP advertisement_interval": (pair("", "; vrrp 1 ip 10.0.12.254"), "12.254", "12.254; vrrp 1 timers advertise 3"),
    "OSPF is_off": (pair(OSPF), *under("router ospf 1", "passive-interface default")),
    "OSPF filters_hellos": (pair(f"{OSPF};{OPEN}", FILTER), *CLOSE),
    "OSPF area": (pair(OSPF), "area 0", "area 1"),
    "OSPF area_type": (pair(OSPF.replace("area 0", "area 1; area 1 stub")), "stub", "nssa"),
    "OSPF network_type": (pair(OSPF), *on_port("ip ospf network point-to-point")),
    "OSPF timers_by_type": (pair(OSPF, "; ip ospf network point-to-point"), "point-to-point", "point-to-multipoint"),
    "OSPF hello": (pair(OSPF), *on_port("ip ospf hello-interval 5")),
    "OSPF dead": (pair(OSPF), *on_port("ip ospf dead-interval 30")),
    "OSPF mask": (pair(OSPF), f"10.0.12.1 {MASK}", "10.0.12.1 255.255.255.128"),
    "OSPF authentication": (SIGNED, " ip ospf authentication message-digest\n", ""),
    "OSPF key": (SIGNED, *KEY),
    "OSPF router_id": (pair(OSPF), *under("router ospf 1", "router-id 10.255.0.2")),
    "OSPF checked_mtu": (pair(OSPF), *on_port("ip mtu 1400")),
    "OSPF cannot_be_dr": (pair(OSPF, r2="interface Gi0/1; ip ospf priority 0"), *on_port("ip ospf priority 0")),
    "OSPF awaits_hellos": (pair(OSPF, "; ip ospf network non-broadcast", "router ospf 1; neighbor 10.0.12.2"), " neighbor 10.0.12.2\n", ""),
    "OSPF bfd": (pair(OSPF), *on_port("ip ospf bfd")),
    "OSPF_DOMAIN router_id": (routers("12 23", OSPF), *under("router ospf 1", "router-id 10.255.0.3")),
    "ISIS is_off": (is_is(), f"10.0.12.1 {MASK}\n ip router isis", f"10.0.12.1 {MASK}"),
    "ISIS has_no_net": (is_is(), " net 49.0001.0000.0000.0001.00\n", ""),
    "ISIS level": (is_is(level="level-1"), "level-1", "level-2-only"),
    "ISIS circuit_type": (is_is("; isis circuit-type level-1"), "circuit-type level-1", "circuit-type level-2-only"),
    "ISIS level_1_area": (is_is(level="level-1"), "49.0001", "49.0002"),
    "ISIS system_id": (is_is(), "0001.00\n", "0002.00;"),
    "ISIS key": (is_is("; isis password Tr0ub4dor"), *KEY),
    "ISIS network_type": (is_is(), *on_port("isis network point-to-point")),
    "ISIS mtu": (is_is(), *on_port("mtu 9000")),
    "ISIS metric_style": (is_is(), " metric-style wide\n", ""),
    "ISIS lsp_key": (is_is(process="; area-password Tr0ub4dor"), *KEY),
    "ISIS_DOMAIN system_id": (routers("12 23", r1=isis(1, "level-1", "2"), r2=isis(1, "level-1", "13"), r3=isis(1, "level-1", "2")), "0001.00\n", "0003.00;"),
    "EIGRP is_off": (pair(EIGRP), *under("router eigrp 1", "passive-interface default")),
    "EIGRP filters_hellos": (pair(f"{EIGRP};{OPEN}", FILTER), *CLOSE),
    "OSPF primary_subnet": (pair(OSPF), *AS_SECONDARY),
    "EIGRP primary_subnet": (pair(EIGRP), *AS_SECONDARY),
    "EIGRP asn": (pair(EIGRP), "eigrp 1", "eigrp 2"),
    "EIGRP k_values": (pair(EIGRP), *under("router eigrp 1", "metric weights 0 1 1 1 0 0")),
    "EIGRP authentication": (SIGNED_EIGRP, " ip authentication mode eigrp 1 md5\n", ""),
    "EIGRP key": (SIGNED_EIGRP, *KEY),
    "EIGRP is_unicast": (pair(EIGRP), *under("router eigrp 1", "neighbor 10.0.12.2 GigabitEthernet0/2")),
    "RIP filters_hellos": (pair(f"{RIP};{OPEN}", FILTER), *CLOSE),
    "RIP version": (pair(RIP), "version 2", "version 1"),
    "RIP key": (pair(f"{CHAIN};{RIP}", "; ip rip authentication key-chain K"), *KEY),
    "BGP is_shut_down": (peers(), *of_peer("shutdown")),
    "BGP is_missing": (peers(), "neighbor 10.0.12.2 remote-as 2", "bgp log-neighbor-changes"),
    "BGP remote_as": (peers(), "remote-as 2", "remote-as 3"),
    "BGP has_wrong_source": (edited(LOOPBACKS, "r2", " neighbor 10.255.0.1 update-source Loopback0\n", ""), " neighbor 10.255.0.2 update-source Loopback0\n", ""),
    "BGP lacks_multihop": (routers("12", OSPF_CORE, **{f"r{n}": bgp(n, f"{far}, ebgp-multihop 2").replace(f"remote-as {n}", f"remote-as {far}") for n, far in ("12", "21")}),
        " neighbor 10.255.0.2 ebgp-multihop 2\n", ""),
    "BGP password": (peers("password Tr0ub4dor"), *KEY),
    "BGP ttl_security": (peers(), *of_peer("ttl-security hops 1")),
    "BGP is_passive": (peers(r2=["transport connection-mode passive"]), *of_peer("transport connection-mode passive")),
    "BGP tcp_port": (peers(dialect="frr:"), *of_peer("port 1179")),
    "BGP router_id": (edited(LOOPBACKS, "r2", *under("router bgp 1", "bgp router-id 2.2.2.2")), *under("router bgp 1", "bgp router-id 2.2.2.2")),
    "BGP hold_time": (peers(r2=["timers 30 90 60"]), *of_peer("timers 3 9")),
    "BGP ipv4": (family("ipv4"), "neighbor 10.0.12.2 activate", "no neighbor 10.0.12.2 activate"),
    "BGP ipv6": (family("ipv6"), "  neighbor 10.0.12.2 activate\n", ""),
    "BGP evpn": (family("l2vpn evpn"), "  neighbor 10.0.12.2 activate\n", ""),
    "BGP bfd": (peers(), *of_peer("fall-over bfd")),
    "TUNNEL destination": (GRE, "destination 10.255.0.2", "destination 10.0.12.2"),
    "TUNNEL mode": (GRE, *under("interface Tunnel0", "tunnel mode ipip")),
    "TUNNEL key": (GRE, *under("interface Tunnel0", "tunnel key 7")),
    "IPSEC is_unapplied": (VPN, " crypto map M\n", ""),
    "IPSEC peer": (VPN, "10.0.12.2", "10.255.0.2"),
    "IPSEC ike_version": (JUNOS_VPN, "v2-only", "v1-only"),
    "IPSEC ike_proposals": (VPN, "group 14", "group 5"),
    "IPSEC key": (VPN, *KEY),
    "IPSEC proposals": (VPN, "esp-aes 256", "esp-3des"),
    "IPSEC pfs_group": (VPN, "set transform-set T", "set transform-set T; set pfs group14"),
    "IPSEC selectors": (VPN, "192.168.2.0", "192.168.3.0"),
    "VXLAN udp_port": (evpn(), *under("interface Vxlan1", "vxlan udp-port 8472")),
    "VXLAN vni": (evpn(), "vni 10010", "vni 10011"),
    "VXLAN is_unannounced": (frr_leaves(), "advertise-all-vni", ""),
    "VXLAN route_targets": (evpn(), "both 1:10", "both 1:11"),
}
# fmt: on
ROWS = {
    f"{name} {row.setting}": row
    for name, table in vars(requirements).items()
    if isinstance(table, tuple)
    for row in table
    if isinstance(row, Requirement)
}


def broken(files):
    return {each.requirement for pairing in tracer_of(files).pairings.all for each in pairing.mismatches}


@pytest.mark.parametrize("name", ROWS)
def test_requirement(name):
    files, old, new = CASES[name]
    assert not broken(files)
    assert broken(edited(files, "r1", old, new)) == {ROWS[name]}
