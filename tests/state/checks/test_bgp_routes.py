import pytest

from rootward.detect.state.checks.bgp_routes import blackhole_communities, denied_prefixes, unannounced_lans
from tests.state.checks.rig import outcome
from tests.state.checks.routers import FAILED_PING, LINKS, bgp_config, bgp_summary, frr_routes, network, routes


def unreachable(*unicast, after=()):
    """r1 has no route to the LAN of r2, over a session that is up."""
    tables = routes(1, learned=False), frr_routes(1), frr_routes(2), bgp_summary(1, "0"), bgp_summary(2, "1")
    return network(FAILED_PING, *tables, bgp_config(2, unicast=unicast, after=after))


def listing(entry):
    return unreachable(
        "network 10.2.0.0/24", "neighbor 10.0.0.1 prefix-list OUT out", after=[f"ip prefix-list OUT seq 5 {entry}"]
    )


def tagged(community):
    return unreachable(
        "network 10.2.0.0/24",
        "neighbor 10.0.0.1 route-map OUT out",
        after=["route-map OUT permit 10", f" set community {community}"],
    )


CASES = {
    "not announced": (
        unannounced_lans,
        unreachable(),
        ["bgp_missing_route_advertisement/lan_not_announced on node/r2, observed, explains 1"],
    ),
    "redistributed": (unannounced_lans, unreachable("redistribute connected"), []),
    "blackhole community": (
        blackhole_communities,
        tagged("65535:666"),
        ["routing_misconfiguration/blackhole_community on node/r2, observed, explains 1"],
    ),
    "another community": (blackhole_communities, tagged("65002:100"), []),
    "denied": (
        denied_prefixes,
        listing("deny 10.2.0.0/24"),
        ["routing_misconfiguration/prefix_denied on node/r2, observed, explains 1"],
    ),
    "too long": (
        denied_prefixes,
        listing("permit 10.0.0.0/8 le 16"),
        ["routing_misconfiguration/prefix_length_denied on node/r2, observed, explains 1"],
    ),
    "permitted": (denied_prefixes, listing("permit 10.0.0.0/8 le 24"), []),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
