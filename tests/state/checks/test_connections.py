from ipaddress import IPv4Address

import pytest

from rootward.detect.state.checks import connections
from rootward.network.requests import IdleFetch, ParallelFetch
from rootward.network.urls import WebSite
from tests.state.checks.hosts import (
    LINKS,
    LISTENING,
    PC1,
    R1,
    ROUTED,
    SITE,
    UNANSWERED,
    WEB_IP,
    attempt,
    fetch,
    sent,
    sockets,
)
from tests.state.checks.rig import outcome
from tests.state.outputs import address, nft, session


def nat(target):
    chain = "chain postrouting {\n\t\ttype nat hook postrouting priority srcnat; policy accept;"
    return "r1", "nft list ruleset", f'table ip nat {{\n\t{chain}\n\t\toifname "eth1" snat to {target}\n\t}}\n}}'


def timeout(seconds):
    return "r1", "sysctl -a", f"net.netfilter.nf_conntrack_tcp_timeout_established = {seconds}"


def limit(most):
    return "r1", "nft list ruleset", nft(f"ct state new ct count over {most} drop", "forward")


def idle(ip, dials_again, *pause):
    return sent("pc1", IdleFetch(WebSite(ip), IPv4Address(ip), *pause), attempt(), attempt(connects=int(dials_again)))


NAT, FEW_PORTS = nat("10.1.2.1"), nat("10.1.2.1:40000-40007")
BURST = sent("pc1", ParallelFetch(SITE, WEB_IP, 24), *[attempt()] * 8, *[UNANSWERED] * 16)
STALLED = [
    *ROUTED, NAT,
    sockets("pc1", "tcp ESTAB 0 0 10.1.1.11:50000 10.1.2.11:80"),
    sockets("web", LISTENING, "tcp ESTAB 0 900 10.1.2.11:80 192.0.2.9:50000"),
]  # fmt: skip
NO_SESSIONS = ("r1", "conntrack -L", "conntrack v1.4.7 (conntrack-tools): 0 flow entries have been shown.")
TRACKED = (
    "r1", "conntrack -L",
    "tcp 6 431999 ESTABLISHED src=10.1.1.11 dst=10.1.2.11 sport=50000 dport=80\n1 flow entries have been shown.",
)  # fmt: skip
BALANCED = [
    *PC1, *R1,
    ("web", "ip addr", address("10.1.2.11/24") + "\n" + address("10.200.0.1/32", port="lo", flags="LOOPBACK,UP,LOWER_UP")),
    ("r1", "ip route", R1[1][2] + "\n10.200.0.1 via 10.1.2.11 dev eth1"),
    ("r1", "nft list ruleset", nft("ip daddr 10.200.0.1 meta mark set jhash ip saddr . tcp sport mod 3", "prerouting")),
    fetch(attempt(), url="http://10.200.0.1/"),
]  # fmt: skip

CASES = {
    "few ports, not yet tried": (connections.port_pools, [*ROUTED, FEW_PORTS], ["needs ParallelFetch on pc1", "snat_port_pool_exhaustion/small_port_pool on node/r1, observed, explains 0"]),
    "few ports, used up": (connections.port_pools, [*ROUTED, FEW_PORTS, BURST], ["snat_port_pool_exhaustion/small_port_pool on node/r1, observed, explains 1"]),
    "all ports": (connections.port_pools, [*ROUTED, NAT], ["normal r1"]),
    "a short timeout, not yet tried": (connections.idle_timeouts, [*ROUTED, NAT, timeout(3)], ["device_misconfiguration/short_idle_timeout on node/r1, observed, explains 0", "needs IdleFetch on pc1"]),
    "a short timeout that ends a connection": (connections.idle_timeouts, [*ROUTED, NAT, timeout(3), idle("10.1.2.11", True, 4)], ["device_misconfiguration/short_idle_timeout on node/r1, observed, explains 1"]),
    "the usual timeout": (connections.idle_timeouts, [*ROUTED, NAT, timeout(432000)], []),
    "a stalled connection": (connections.lost_mappings, STALLED, ["needs Read on r1"]),
    "one that the NAT has forgotten": (connections.lost_mappings, [*STALLED, NO_SESSIONS], ["nat_mapping_removed_without_drain/public_address_gone on node/r1, observed, explains 1", "needs Read on r1"]),
    "one that it still tracks": (connections.lost_mappings, [*STALLED, TRACKED], ["needs Read on r1"]),
    "a low limit": (connections.connection_limits, [*ROUTED, limit(8), BURST], ["lb_connection_state_exhaustion/low_connection_limit on node/r1, observed, explains 1"]),
    "a high limit": (connections.connection_limits, [*ROUTED, limit(5000)], ["normal r1"]),
    "a balancer, not yet tried": (connections.persistence, BALANCED, ["needs IdleFetch on pc1"]),
    "a reset only through the balancer": (connections.persistence, [*BALANCED, idle("10.200.0.1", True), idle("10.1.2.11", False)], ["lb_pending_connection_update_race/connections_moved on node/r1, derived, explains 1"]),
    "a server without keep-alive": (connections.persistence, [*BALANCED, idle("10.200.0.1", True), idle("10.1.2.11", True)], []),
}  # fmt: skip


@pytest.mark.parametrize(("check", "commands", "expected"), CASES.values(), ids=CASES)
def test_connections(check, commands, expected):
    assert outcome(check, session(*commands), LINKS) == expected
