import pytest

from rootward.detect.state.checks.hijacks import hijacks, more_specifics
from tests.state.checks.rig import outcome
from tests.state.checks.routers import FAILED_PING, LINKS, bgp_config, bgp_summary, network, running

GUARD = ["ip prefix-list KEEP seq 5 deny 10.2.0.0/25"]
RPKI = ["rpki", " rpki cache 192.0.2.9 3323 preference 1", "exit"]
LEAK = bgp_config(1, unicast=["network 10.2.0.0/25"], after=GUARD)


def table(*paths):
    """What r2 has learned. Each is a prefix and its AS path."""
    lines = [
        "BGP table version is 4, local router ID is 10.255.0.2, vrf id 0",
        "   Network          Next Hop            Metric LocPrf Weight Path",
        *(f"*> {prefix:16} 10.0.0.1                 0             0 {path} i" for prefix, path in paths),
    ]
    return bgp_summary(1, "2"), ("r2", "vtysh -c 'show ip bgp'", "\n".join(lines))


PART = ("10.2.0.0/25", "65001")
WHOLE = ("10.2.0.0/16", "65001 64500")
MANY = [(f"172.{16 + n // 256}.{n % 256}.0/24", "65001 64501") for n in range(600)]


CASES = {
    "another's LAN": (
        hijacks,
        network(FAILED_PING, bgp_config(1, unicast=["network 10.2.0.0/25"])),
        ["bgp_hijacking/foreign_prefix on node/r1, observed, explains 1"],
    ),
    "its own LAN": (hijacks, network(FAILED_PING, bgp_config(1, unicast=["network 10.1.0.0/24"])), []),
    "a leak to a peer that validates": (
        hijacks,
        network(FAILED_PING, LEAK, bgp_config(2, after=RPKI)),
        ["routing_misconfiguration/rpki_invalid_leak on node/r1, observed, explains 1"],
    ),
    "a leak, with validation elsewhere": (
        hijacks,
        network(FAILED_PING, LEAK, running(3, *RPKI)),
        ["bgp_hijacking/leaked_prefix on node/r1, observed, explains 1"],
    ),
    "a more specific that fails": (
        more_specifics,
        network(FAILED_PING, *table(WHOLE, PART)),
        ["bgp_hijacking/more_specific on node/r1, suspected, explains 1"],
    ),
    "late in a long table": (
        more_specifics,
        network(FAILED_PING, *table(*MANY, WHOLE, PART)),
        ["bgp_hijacking/more_specific on node/r1, suspected, explains 1"],
    ),
    "multihoming": (more_specifics, network(*table(WHOLE, PART)), []),
    "under a default route": (more_specifics, network(FAILED_PING, *table(("0.0.0.0/0", "65001 64500"), PART)), []),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
