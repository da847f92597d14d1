"""Loss and delay, told from long pings."""

import pytest

from rootward.detect.state.checks import link_quality
from tests.state.checks.rig import outcome
from tests.state.checks.two_lans import LINKS, PC1, R1, SRV, pings
from tests.state.outputs import session

NETWORK = [*R1, *PC1, *SRV]


CASES = {
    "a sound link": (link_quality.link_quality, session(*NETWORK, pings("pc1", "10.1.1.1", 250, 250)), ["normal pc1"]),
    "slow when idle": (
        link_quality.link_quality,
        session(*NETWORK, pings("pc1", "10.1.1.1", 250, 250, ms=120)),
        ["link_latency/slow_when_idle on link/pc1:eth0--r1:eth1, derived, explains 1"],
    ),
    "slow on one of two links": (
        link_quality.link_quality,
        session(*NETWORK, pings("pc1", "10.1.2.11", 250, 250, ms=120)),
        ["link_latency/one_of_several_links on link/pc1:eth0--r1:eth1, suspected, explains 1"],
    ),
    "slow beyond a sound link": (
        link_quality.link_quality,
        session(*NETWORK, pings("pc1", "10.1.1.1", 250, 250), pings("pc1", "10.1.2.11", 250, 250, ms=120)),
        ["link_latency/slow_when_idle on link/r1:eth2--srv:eth0, derived, explains 1"],
    ),
    "many lost in a row": (
        link_quality.link_quality,
        session(*NETWORK, pings("pc1", "10.1.1.1", 200, 250)),
        ["link_flap/loss_in_bursts on link/pc1:eth0--r1:eth1, derived, explains 1"],
    ),
    "a few lost, so the counters are needed": (
        link_quality.link_quality,
        session(*NETWORK, pings("pc1", "10.1.1.1", 240, 250)),
        ["needs Read on pc1", "needs Read on r1"],
    ),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
