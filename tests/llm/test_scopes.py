"""Scopes, the exchange, and what a policy may propose."""

from math import inf

import pytest

from rootward.causal.policy import Policy
from rootward.detect.logs.window import Window
from rootward.llm.swarm.exchange import Exchange
from rootward.llm.swarm.scopes import split
from rootward.model.diagnosis import Run
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.options import ReadOptions
from tests.support import DEVICES, LEAVES, LINKS, SPINES, bgp, commit, downlink, roots, uplink

CUT = [uplink(0, "leaf1", "spine1"), downlink(0, "spine1", "leaf1")]


@pytest.fixture
def site(write):
    return Site.load([write("links.csv", LINKS), write("devices.csv", DEVICES)], [], ReadOptions(), Window())


def graph_of(site, write, lines):
    return site.incident([write("in.log", lines)], Settings()).analyze(inf).analysis.graph


def scopes_of(site, write, lines, budget):
    graph = graph_of(site, write, lines)
    scopes = split(graph.observed, site.knowledge, graph.paths.topology, budget)
    return [sorted(anomaly.device for anomaly in scope) for scope in scopes]


def test_alike_devices_share_a_scope_and_change_logs_have_their_own(site, write):
    lines = [
        *(uplink(0, leaf, "spine1") for leaf in LEAVES),
        *(downlink(0, spine, "leaf1") for spine in SPINES),
        commit(0, "leaf1"),
    ]
    assert scopes_of(site, write, lines, budget=4) == [LEAVES, SPINES, ["leaf1"]]


def test_devices_that_one_alert_names_stay_together(site, write):
    lines = [
        bgp(0, "leaf1", "spine2"),
        bgp(0, "spine2", "leaf1"),
        uplink(0, "leaf2", "spine1"),
        uplink(0, "leaf3", "spine1"),
    ]
    assert scopes_of(site, write, lines, budget=2) == [["leaf1", "spine2"], ["leaf2", "leaf3"]]


def test_an_agent_asks_only_for_what_another_holds(site, write):
    graph = graph_of(site, write, [*CUT, commit(0, "leaf1")])
    exchange = Exchange(graph)
    of_links, of_changes = exchange.agents
    assert [each.type for each in of_changes.ask_about("spine1", -inf, inf)] == ["link_down"]
    assert of_links.ask_about("spine1", -inf, inf) and not of_changes.ask_about("spine1", 0, 1)
    run = exchange.counted_in(Run())
    assert (run.scopes, run.asks, run.confirms) == (2, 2, 1)


def test_the_graph_rejects_what_a_policy_makes_up(site, write):
    class BlamesTheFirst(Policy):
        def explainer(self, graph, effects, edges_to):
            return lambda effect: [edge._replace(cause=graph.observed[0]) for edge in edges_to(effect)]

    lines = [uplink(0, "leaf1", "spine1"), uplink(1, "leaf2", "spine2"), bgp(1, "leaf2", "spine2")]
    diagnosis = site.incident([write("in.log", lines)], Settings()).analyze(inf, BlamesTheFirst()).report()
    assert len(roots(diagnosis)) == 2
    assert diagnosis.edges == []
