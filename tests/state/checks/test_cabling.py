"""Ports of routers and switches that lead nowhere."""

import pytest

from rootward.detect.state.checks import cabling
from tests.state.checks.rig import outcome
from tests.state.checks.two_lans import FAILS, LINKS, PC1, R1, SRV, SRV_MAC, router
from tests.state.outputs import address, host, session, summary

SWITCHED = "pc1,eth0,sw1,eth1\npc2,eth0,sw1,eth2\nr1,eth1,sw1,eth3"
PORTS = [address(None, f"02:00:00:00:02:0{n}", f"eth{n}").replace(" state", " master br0 state") for n in (1, 2, 3)]
FLOWS = (
    "ovs-ofctl dump-flows br0",
    " cookie=0x0, duration=9s, table=0, n_packets=0, n_bytes=0, priority=0 actions=NORMAL",
)
LAN = [
    *PC1,
    *host("pc2", "10.1.1.12/24", "10.1.1.1", SRV_MAC),
    ("sw1", "ip addr", "\n".join([*PORTS, address(None, "02:00:00:00:02:01", "br0")])),
    FAILS,
]


CASES = {
    "a cabled port with no address": (
        cabling.stray_ports,
        session(*router(None), *PC1, FAILS),
        LINKS,
        ["device_misconfiguration/port_unused on interface/r1/eth1, observed, explains 1"],
    ),
    "every port has a use": (cabling.stray_ports, session(*R1, *PC1, *SRV), LINKS, []),
    "a router outside its LAN's subnet": (
        cabling.router_addresses,
        session(*router("10.9.9.1/24"), *LAN),
        SWITCHED,
        ["device_misconfiguration/subnet_differs on interface/r1/eth1, observed, explains 1"],
    ),
    "a router that is not the hosts' gateway": (
        cabling.router_addresses,
        session(*router("10.1.1.2/24"), *LAN),
        SWITCHED,
        ["device_misconfiguration/not_the_hosts_gateway on interface/r1/eth1, observed, explains 1"],
    ),
    "the hosts' gateway may be a router that was not read": (
        cabling.router_addresses,
        session(
            *router("10.1.1.2/24"),
            *LAN,
            ("r2", "vtysh -c 'show bgp summary'", summary(65002, ("10.0.0.1", 65001, "4"))),
        ),
        SWITCHED,
        ["normal r1"],
    ),
    "a switch whose bridge's members were not read": (
        cabling.stray_ports,
        session(*PC1, FAILS, ("r1", "ip addr", address(None, "02:00:00:00:02:01", "eth1")), ("r1", *FLOWS)),
        LINKS,
        [],
    ),
    "a router that agrees with its LAN": (cabling.router_addresses, session(*R1, *LAN), SWITCHED, ["normal r1"]),
}


@pytest.mark.parametrize(("check", "transcript", "cables", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, cables, expected):
    assert outcome(check, transcript, cables) == expected
