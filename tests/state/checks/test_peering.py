import pytest

from rootward.detect.state.symptom_query import parse_symptom
from rootward.model.resource import Resource
from tests.state.checks.rig import state_of
from tests.state.checks.routers import LINKS, bgp_summary, network, ospf_config, ospf_neighbors

OUTSIDE = bgp_summary(1, "3", more=[("192.0.2.1", 64500, "Active")])

CASES = {
    "BGP with a known router": ([bgp_summary(1, "Active")], [Resource("r1", None, "r2", "10.0.0.2")]),
    "BGP with an outside peer": ([OUTSIDE], [Resource("r1", address="192.0.2.1")]),
    "BGP up": ([bgp_summary(1, "3")], []),
    "OSPF with no neighbour": (
        [ospf_config(1), ospf_config(2), ospf_neighbors(1)],
        [Resource("r1", "eth1", "r2", "10.0.0.2")],
    ),
    "OSPF up": ([ospf_config(1), ospf_neighbors(1, "Full/DR")], []),
}


@pytest.mark.parametrize(("commands", "expected"), CASES.values(), ids=CASES)
def test_sessions_that_are_down(commands, expected):
    assert [each.anomaly.resource for each in state_of(network(*commands), LINKS).symptoms] == expected


@pytest.mark.parametrize(("complaint", "matches"), [("r1 lost 192.0.2.1", 1), ("r1 lost 192.0.2.77", 0)])
def test_a_complaint_may_name_a_peer_by_its_address(complaint, matches):
    state = state_of(network(OUTSIDE), LINKS)
    assert len(parse_symptom(complaint, state).matches(state)) == matches
