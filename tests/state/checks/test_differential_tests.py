"""Faults told from tests alone."""

import pytest

from rootward.detect.state.checks import differential_tests
from tests.state.checks.rig import outcome
from tests.state.checks.two_lans import FAILS, LINKS, PC1, R1, SRV, fetch, pings
from tests.state.outputs import host, ping, session

NETWORK = [*R1, *PC1, *SRV, *host("pc2", "10.1.1.12/24", "10.1.1.1", "02:00:00:00:00:0c"), pings("pc2", "10.1.2.11")]
NO_ARP = "From 10.1.1.11 icmp_seq=1 Destination Host Unreachable"
WORKS = pings("pc1", "10.1.2.11")
SRV_IP, OTHER_SITE = "10.1.2.11", "10.1.2.12"


def large_ping(error=""):
    return "pc1", "ping -c 3 -s 1000 10.1.2.11", ping(SRV_IP, 3, 0, error).replace("56(84)", "1000(1028)")


CASES = {
    "no pings, but the web works": (
        differential_tests.blocked_pings,
        session(*NETWORK, FAILS, pings("pc1", "10.1.1.1", 0), fetch("pc1", SRV_IP)),
        ["acl_deny/by_tests_icmp on node/pc1, derived, explains 2"],
    ),
    "no answer to ARP": (
        differential_tests.blocked_pings,
        session(*NETWORK, FAILS, pings("pc1", "10.1.1.1", 0, error=NO_ARP)),
        ["acl_deny/by_tests_arp on node/pc1, suspected, explains 2"],
    ),
    "one ping is answered": (differential_tests.blocked_pings, session(*NETWORK, FAILS, pings("pc1", "10.1.1.1")), []),
    "no web for this host alone": (
        differential_tests.blocked_web,
        session(*NETWORK, WORKS, fetch("pc1", SRV_IP, False), fetch("pc2", SRV_IP)),
        ["acl_deny/by_tests_http on node/pc1, derived, explains 1"],
    ),
    "no web for anyone": (
        differential_tests.blocked_web,
        session(*NETWORK, WORKS, fetch("pc1", SRV_IP, False), fetch("pc2", SRV_IP, False)),
        [],
    ),
    "large pings are refused": (
        differential_tests.blocked_large_packets,
        session(*NETWORK, WORKS, large_ping("From 10.1.1.11 icmp_seq=1 Packet filtered")),
        ["acl_deny/by_tests_length on node/pc1, derived, explains 1"],
    ),
    "large pings vanish": (
        differential_tests.blocked_large_packets,
        session(*NETWORK, WORKS, large_ping()),
        ["acl_deny/by_tests_length on node/pc1, suspected, explains 1"],
    ),
    "only small pings": (differential_tests.blocked_large_packets, session(*NETWORK, WORKS), []),
    "loss towards two peers": (
        differential_tests.lossy_hosts,
        session(*NETWORK, pings("pc1", SRV_IP, 6, 10), pings("pc1", "10.1.1.1", 7, 10)),
        ["link_packet_corruption/by_tests_loss on node/pc1, derived, explains 2"],
    ),
    "no loss": (differential_tests.lossy_hosts, session(*NETWORK, WORKS), []),
    "one server times out for two clients": (
        differential_tests.stalled_servers,
        session(*NETWORK, *(fetch(pc, site, site != SRV_IP) for pc in ("pc1", "pc2") for site in (SRV_IP, OTHER_SITE))),
        ["web_dos_attack/by_tests_timeouts on node/srv, suspected, explains 2"],
    ),
    "both servers answer": (
        differential_tests.stalled_servers,
        session(*NETWORK, fetch("pc1", SRV_IP), fetch("pc1", OTHER_SITE)),
        [],
    ),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
