"""A host's default gateway."""

import pytest

from rootward.detect.state.checks import gateways
from tests.state.checks.rig import outcome
from tests.state.checks.two_lans import FAILS, LINKS, PC1, R1, SRV, conf, pc1, pings
from tests.state.outputs import session

WRONG = pc1(gateway="10.1.1.254")
LEASED = pc1(gateway="10.1.1.254", more=" dynamic")
SCOPE = conf(
    "srv", "/etc/dnsmasq.conf", "dhcp-range=10.1.1.10,10.1.1.99,255.255.255.0", "dhcp-option=option:router,10.1.1.254"
)


CASES = {
    "its router": (gateways.gateways, session(*R1, *PC1), ["normal pc1"]),
    "an address that no router has": (
        gateways.gateways,
        session(*R1, *WRONG, FAILS),
        ["host_incorrect_gateway/gateway_is_no_router on node/pc1, observed, explains 1"],
    ),
    "a virtual address that answers": (gateways.gateways, session(*R1, *WRONG, pings("pc1", "10.1.1.254"), FAILS), []),
    "from the lease": (
        gateways.gateways,
        session(*R1, *LEASED, *SRV, SCOPE, FAILS),
        ["dhcp_spoofed_gateway/in_scope on node/srv, observed, explains 1", "normal srv"],
    ),
    "the address is what is wrong": (gateways.gateways, session(*R1, *pc1("10.9.9.11/24", "10.9.9.1"), FAILS), []),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
