import pytest

from rootward.detect.state.checks.forwarding import (
    dropping_settings,
    fib_against_rib,
    not_forwarding,
    static_arp_entries,
    static_routes,
)
from tests.state.checks.rig import outcome
from tests.state.checks.routers import FAILED_PING, LINKS, frr_routes, network, routes
from tests.state.outputs import host, session


def sysctl(device, setting):
    return network(FAILED_PING, frr_routes(1), (device, f"sysctl {setting.split()[0]}", setting))


def gateway_entry(mac):
    return "pc1", "ip neigh", f"10.1.0.1 dev eth0 lladdr {mac} PERMANENT"


def installed(via):
    """The FIB of r1 has this next hop, and its RIB has r2."""
    fib = routes(1, f"10.2.0.0/24 via {via} proto bgp metric 20", learned=False)
    return network(FAILED_PING, fib, frr_routes(1, "B>* 10.2.0.0/24 [20/0] via 10.0.0.2, eth1, weight 1, 00:01:00"))


PC1 = *host("pc1", "10.1.0.10/24", "10.1.0.1"), FAILED_PING


CASES = {
    "ignores pings": (
        dropping_settings,
        sysctl("pc2", "net.ipv4.icmp_echo_ignore_all = 1"),
        ["device_misconfiguration/ignores_pings on node/pc2, observed, explains 1"],
    ),
    "wrong static ARP entry": (
        dropping_settings,
        network(FAILED_PING, gateway_entry("02:00:00:00:09:09")),
        ["addressing_fault/static_arp_entry on node/pc1, observed, explains 1"],
    ),
    "right static ARP entry": (dropping_settings, network(FAILED_PING, gateway_entry("02:00:00:00:01:01")), []),
    "forwarding off": (
        not_forwarding,
        sysctl("r1", "net.ipv4.ip_forward = 0"),
        ["ip_forwarding_disabled/forwarding_off on node/r1, observed, explains 1"],
    ),
    "forwarding on": (not_forwarding, sysctl("r1", "net.ipv4.ip_forward = 1"), []),
    "FIB differs": (
        fib_against_rib,
        installed("10.1.0.99 dev eth0"),
        ["rib_fib_inconsistency/next_hop_differs on node/r1, observed, explains 1"],
    ),
    "FIB agrees": (fib_against_rib, installed("10.0.0.2 dev eth1"), []),
    "static route to nowhere": (
        static_routes,
        network(FAILED_PING, routes(1, "10.2.0.0/25 via 10.1.0.99 dev eth0 proto static")),
        ["routing_misconfiguration/static_route on node/r1, derived, explains 1"],
    ),
    "static route that works": (
        static_routes,
        network(FAILED_PING, routes(1, "10.2.0.0/25 via 10.0.0.2 dev eth1 proto static")),
        [],
    ),
    "gateway not seen": (
        static_arp_entries,
        session(*PC1, gateway_entry("02:00:00:00:09:09")),
        ["addressing_fault/static_arp_for_gateway on node/pc1, derived, explains 1"],
    ),
    "gateway seen": (static_arp_entries, network(FAILED_PING, gateway_entry("02:00:00:00:01:01")), []),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
