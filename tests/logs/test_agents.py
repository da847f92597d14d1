"""Scopes, the exchange and the policy."""

import pytest
from rootward.detect.logs.policy import RulePolicy
from rootward.detect.logs.scopes import split

from rootward.detect.logs.window import Window
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.options import ReadOptions
from tests.support import DEVICES, LEAVES, LINKS, SPINES, bgp, commit, downlink, roots, uplink

CUT = [uplink(0, "leaf1", "spine1"), downlink(0, "spine1", "leaf1")]


@pytest.fixture
def site(write):
    return Site.load([write("links.csv", LINKS), write("devices.csv", DEVICES)], [], ReadOptions(), Window())


def scopes_of(site, write, lines, budget):
    reading, storm = site.read([write("in.log", lines)], lambda doing: None, unify_names=True)
    return [
        (scope.kind, sorted(scope.observations))
        for scope in split(storm.observations, site.knowledge, reading.topology, budget)
    ]


def test_alike_devices_share_a_scope_and_change_logs_have_their_own(site, write):
    lines = [
        *(uplink(0, leaf, "spine1") for leaf in LEAVES),
        *(downlink(0, spine, "leaf1") for spine in SPINES),
        commit(0, "leaf1"),
    ]
    assert scopes_of(site, write, lines, budget=4) == [(None, LEAVES), (None, SPINES), ("config_change", ["leaf1"])]


def test_devices_that_one_alert_names_stay_together(site, write):
    lines = [
        bgp(0, "leaf1", "spine2"),
        bgp(0, "spine2", "leaf1"),
        uplink(0, "leaf2", "spine1"),
        uplink(0, "leaf3", "spine1"),
    ]
    assert scopes_of(site, write, lines, budget=2) == [(None, ["leaf1", "spine2"]), (None, ["leaf2", "leaf3"])]


def test_agents_see_one_another_only_through_the_exchange(site, write):
    joined = site.diagnose([write("in.log", CUT)], Settings(budget=1))
    apart = site.diagnose(["in.log"], Settings(budget=1, exchange=False))
    assert (joined.run.scopes, joined.run.confirms > 0, joined.causes[0].confidence) == (2, True, 0.85)
    assert (apart.run.asks, apart.causes[0].confidence) == (0, 0.8)


def test_the_graph_rejects_what_a_policy_makes_up(site, write):
    class Fanciful(RulePolicy):
        """Blames the first anomaly that it saw for everything."""

        first = None

        def explain(self, effect, leads):
            self.first = self.first or effect
            return [lead._replace(cause=self.first) for lead in leads]

    lines = [*CUT, uplink(1, "leaf2", "spine2"), bgp(1, "leaf2", "spine2")]
    diagnosis = site.diagnose([write("in.log", lines)], Settings(policy=Fanciful()))
    assert len(roots(diagnosis)) == 2
    assert diagnosis.edges == []
