"""A host's address and mask."""

import pytest

from rootward.detect.state.checks import addressing
from tests.state.checks.rig import outcome
from tests.state.checks.two_lans import BARE_PC1, FAILS, LINKS, NO_CARRIER, PC1, R1, SRV, conf, pc1, pings
from tests.state.outputs import address, session

ZONE = conf("srv", "/etc/dnsmasq.conf", "host-record=pc1.corp.test,10.1.1.11")


CASES = {
    "no address": (
        addressing.missing_addresses,
        session(*R1, *BARE_PC1),
        ["host_missing_ip/port_unaddressed on interface/pc1/eth0, observed, explains 1"],
    ),
    "an address": (addressing.missing_addresses, session(*R1, *PC1), ["normal pc1"]),
    "no address on a port that is down": (
        addressing.missing_addresses,
        session(("pc1", "ip addr", address(None, flags=NO_CARRIER))),
        [],
    ),
    "an address from another subnet": (
        addressing.wrong_addresses,
        session(*R1, *pc1("10.9.9.11/24"), FAILS),
        ["host_incorrect_ip/outside_subnet on interface/pc1/eth0, observed, explains 1"],
    ),
    "not where the DNS has it": (
        addressing.wrong_addresses,
        session(*R1, *pc1("10.1.1.99/24"), *SRV, ZONE, pings("srv", "10.1.1.11", 0)),
        ["host_incorrect_ip/differs_from_dns on interface/pc1/eth0, observed, explains 1", "needs Ping on r1"],
    ),
    "where the DNS has it": (addressing.wrong_addresses, session(*R1, *PC1, *SRV, ZONE), []),
    "too short a mask": (
        addressing.masks,
        session(*R1, *pc1("10.1.1.11/8"), FAILS),
        ["host_incorrect_netmask/differs_from_lan on interface/pc1/eth0, observed, explains 1"],
    ),
    "too long a mask, and so no default route": (
        addressing.masks,
        session(
            *R1,
            ("pc1", "ip addr", address("10.1.1.11/30")),
            ("pc1", "ip route", "10.1.1.8/30 dev eth0 proto kernel scope link src 10.1.1.11"),
        ),
        ["host_incorrect_netmask/differs_from_lan on interface/pc1/eth0, observed, explains 1"],
    ),
    "the router's mask": (addressing.masks, session(*R1, *PC1), []),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
