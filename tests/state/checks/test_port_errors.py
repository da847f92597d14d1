"""Counters of damaged frames."""

import pytest

from rootward.detect.state.checks import port_errors
from tests.state.checks.rig import outcome
from tests.state.checks.two_lans import LINKS, PC1, PC1_MAC, R1, pings
from tests.state.outputs import address, session

LOSSY = [*R1, *PC1, pings("pc1", "10.1.1.1", 7, 10)]


def counters(packets, errors):
    lines = [
        address(None, PC1_MAC),
        "    RX:  bytes packets errors dropped  missed   mcast",
        f"    9000000 {packets} {errors} 0 0 0",
        "    TX:  bytes packets errors dropped carrier collsns",
        f"    9000000 {packets} 0 0 0 0",
    ]
    return "pc1", "ip -s link", "\n".join(lines)


CASES = {
    "errors that rise": (
        port_errors.damaged_frames,
        session(*LOSSY, counters(1000, 50), counters(2000, 150)),
        ["link_packet_corruption/errors_rising on interface/pc1/eth0, derived, explains 1"],
    ),
    "errors at one look": (
        port_errors.damaged_frames,
        session(*LOSSY, counters(1000, 50)),
        ["link_packet_corruption/errors_counted on interface/pc1/eth0, suspected, explains 1"],
    ),
    "old errors": (port_errors.damaged_frames, session(*LOSSY, counters(1000, 50), counters(2000, 50)), []),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
