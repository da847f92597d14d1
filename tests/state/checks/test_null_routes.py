import pytest

from rootward.detect.state.checks.null_routes import null_routes
from tests.state.checks.rig import outcome
from tests.state.checks.routers import FAILED_PING, LINKS, bgp_config, network, routes

NULL_ROUTE = routes(1, "blackhole 10.2.0.10 proto static")


CASES = {
    "null route": (
        null_routes,
        network(FAILED_PING, NULL_ROUTE),
        [
            "normal pc1",
            "normal pc2",
            "normal r2",
            "routing_misconfiguration/null_route on node/r1, observed, explains 1",
        ],
    ),
    "announced": (
        null_routes,
        network(FAILED_PING, NULL_ROUTE, bgp_config(1, unicast=["network 10.2.0.10/32"])),
        [
            "normal pc1",
            "normal pc2",
            "normal r2",
            "routing_misconfiguration/null_route_announced on node/r1, observed, explains 1",
        ],
    ),
    "the rest of a block": (
        null_routes,
        network(FAILED_PING, routes(1, "blackhole 10.0.0.0/8 proto static")),
        ["normal pc1", "normal pc2", "normal r2"],
    ),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
