"""Scopes, and what a policy may propose."""

from math import inf

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rootward.detect.logs.window import Window
from rootward.llm.swarm import scopes
from rootward.llm.swarm.outcome import Additions
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.options import ReadOptions
from tests.support import DEVICES, LEAVES, LINKS, SPINES, bgp, commit, downlink, port_state, roots, uplink


@pytest.fixture
def site(write):
    return Site.load([write("links.csv", LINKS), write("devices.csv", DEVICES)], [], ReadOptions(), Window())


@pytest.fixture
def split(site, write):
    def split(lines, voter=0):
        graph = site.incident([write("in.log", lines)], Settings()).analyze(inf).analysis.graph
        return graph, scopes.split(graph.observed, graph, voter)

    return split


def shape(found):
    return sorted((sorted(scope.devices), len(scope.groups), scope.kind) for scope in found[1])


def test_devices_with_the_same_evidence_are_fused_and_others_are_not_whatever_their_names(split):
    lines = [*(port_state(0, leaf, "Gi0/1") for leaf in LEAVES[:3]), bgp(0, "leaf4", "spine1"), commit(-9000, "leaf1")]
    assert shape(split(lines)) == [(["leaf1"], 1, "config_change"), (LEAVES[:3], 1, None), (["leaf4"], 1, None)]


def test_unlike_devices_share_a_scope_if_one_may_explain_the_other(split):
    assert shape(split([downlink(0, "spine2", "leaf1"), bgp(1, "leaf1", "spine2")])) == [(["leaf1", "spine2"], 2, None)]


def test_any_kind_of_high_volume_has_an_agent_of_its_own(split):
    lines = [*(port_state(0, leaf, f"Gi0/{n}") for leaf in LEAVES for n in range(15)), bgp(900, "leaf1", "spine1")]
    assert [each[::2] for each in shape(split(lines))] == [(["leaf1"], None), (LEAVES, "link_down")]


def test_each_swarm_is_shown_other_members_of_a_group(split):
    lines = [uplink(0, leaf, "spine1") for leaf in LEAVES]
    assert len({split(lines, voter)[1][0].groups[0][0].device for voter in range(3)}) > 1


_LINES = [make(at, a, b) for at in (0, 400) for leaf in LEAVES for spine in SPINES for make, a, b in ((uplink, leaf, spine), (downlink, spine, leaf), (bgp, leaf, spine))]  # fmt: skip


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(lines=st.lists(st.sampled_from(_LINES), min_size=1, unique=True), voter=st.integers(0, 2))
def test_every_anomaly_is_in_one_scope_and_no_scope_is_too_large(split, lines, voter):
    graph, found = split(lines, voter)
    assert sorted(id(each) for scope in found for each in scope.anomalies) == sorted(map(id, graph.observed))
    assert max(len(scope.groups) for scope in found) <= scopes.SIZES[voter]


def test_the_graph_rejects_what_a_policy_makes_up(site, write):
    lines = [uplink(0, "leaf1", "spine1"), uplink(1, "leaf2", "spine2"), bgp(1, "leaf2", "spine2")]
    incident = site.incident([write("in.log", lines)], Settings())
    first = incident.analyze(inf).analysis.graph.observed[0]
    added = Additions(policy=lambda effect, edges: [edge._replace(cause=first) for edge in edges])
    diagnosis = incident.analyze(inf, added).report()
    assert (len(roots(diagnosis)), diagnosis.edges) == (2, [])
