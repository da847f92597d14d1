import pytest

from rootward.detect.state.checks.acls import denied_flows, idle_entries, path_mtu_discovery
from tests.state.checks.rig import outcome
from tests.state.checks.routers import FAILED_PING, LINKS, bgp_summary, network, ospf_config, ospf_neighbors
from tests.state.outputs import nft, ping


def acl(rule, hook="forward"):
    return "r1", "nft list ruleset", nft(rule, hook)


PASSED_PING = "pc1", "ping -c 3 10.2.0.10", ping("10.2.0.10")
NO_FRAGMENTATION_NEEDED = acl("icmp type destination-unreachable icmp code frag-needed drop", "output")


CASES = {
    "ICMP": (
        denied_flows,
        network(FAILED_PING, acl("ip protocol icmp drop")),
        ["acl_deny/icmp on node/r1, observed, explains 1"],
    ),
    "everything to a host": (
        denied_flows,
        network(FAILED_PING, acl("ip daddr 10.2.0.10 drop")),
        ["acl_deny/other_traffic on node/r1, observed, explains 1"],
    ),
    "BGP": (
        denied_flows,
        network(bgp_summary(1, "Connect"), acl("tcp dport 179 drop", "output")),
        ["acl_deny/bgp on node/r1, observed, explains 1"],
    ),
    "OSPF": (
        denied_flows,
        network(ospf_config(1), ospf_config(2), ospf_neighbors(1), acl("ip protocol ospf drop", "output")),
        ["acl_deny/ospf on node/r1, observed, explains 1"],
    ),
    "another flow": (denied_flows, network(FAILED_PING, acl("tcp dport 23 drop")), []),
    "an entry that nothing met": (
        idle_entries,
        network(FAILED_PING, acl("tcp dport 23 drop")),
        ["acl_deny/untested_entry on node/r1, suspected, explains 0", "normal r1"],
    ),
    "an entry that was met": (idle_entries, network(FAILED_PING, acl("ip protocol icmp drop")), []),
    "fragmentation needed": (
        path_mtu_discovery,
        network(PASSED_PING, ospf_config(1), NO_FRAGMENTATION_NEEDED, mtu=1400),
        ["acl_deny/fragmentation_needed on node/r1, observed, explains 0", "needs Ping on pc1"],
    ),
    "no smaller MTU": (path_mtu_discovery, network(PASSED_PING, ospf_config(1), NO_FRAGMENTATION_NEEDED), []),
}


@pytest.mark.parametrize(("check", "transcript", "expected"), CASES.values(), ids=CASES)
def test_outcome(check, transcript, expected):
    assert outcome(check, transcript, LINKS) == expected
