from functools import partial

import pytest

from rootward.causal.analysis import analyze
from rootward.causal.assessment import assess
from rootward.causal.paths import Paths
from rootward.detect.state.check import Check
from rootward.detect.state.checks.outliers import outliers
from rootward.detect.state.detector import detect
from rootward.knowledge.loader import load_knowledge
from rootward.model.anomaly import Anomaly
from rootward.platforms.traits import traits_of
from tests.state.checks.rig import outcome, state_of
from tests.state.checks.routers import FAILED_PING, LINKS, network
from tests.state.outputs import address, session

OUTLIERS = Check("tests", lambda state: outliers(state, state.symptoms))


def static_arp(n, last=1):
    return f"r{n}", "ip neigh", f"10.0.0.9 dev eth1 lladdr 02:00:00:00:00:0{last} PERMANENT"


def suspects(changed):
    """With a baseline in which these routers had another static ARP entry."""
    before = [static_arp(n) for n in (1, 2)]
    after = [static_arp(n, 2) for n in changed]
    state = state_of(network(FAILED_PING, *before, *after), LINKS)
    state.earlier = state_of(network(*before), LINKS).snapshot
    return [each for each in outliers(state, state.symptoms) if isinstance(each, Anomaly)]


CASES = {"one changed": ([2], ["r2"]), "two changed": ([1, 2], []), "none changed": ([], [])}


@pytest.mark.parametrize(("changed", "derived"), CASES.values(), ids=CASES)
def test_only_a_device_that_clearly_fits_best_is_derived(changed, derived):
    found = suspects(changed)
    assert [each.device for each in found if each.basis == "derived"] == derived
    assert [each.fit for each in found] == sorted((each.fit for each in found), reverse=True)


def test_the_devices_on_a_failing_path_are_suspected():
    assert outcome(OUTLIERS, network(FAILED_PING), LINKS) == [
        f"device_failure/common_to_failures on node/{name}, suspected, explains 1"
        for name in ("pc1", "pc2", "r1", "r2")
    ]


def test_the_only_device_in_view_is_no_suspect():
    assert outcome(OUTLIERS, session(FAILED_PING)) == ["needs Traceroute on pc1"]


@pytest.mark.parametrize(("ports", "lacks"), [(["eth0"], False), ([], True)])
def test_a_router_does_not_lack_a_cable_that_its_peers_have(ports, lacks):
    def router(n, names):
        shown = [address(f"10.{n}.{at}.1/24", port=name) for at, name in enumerate(names)]
        return state_of(session((f"r{n}", "ip address", "\n".join(shown)))).snapshot.devices[f"r{n}"]

    theirs, own = traits_of(router(1, ["eth0", "wan0"])), traits_of(router(2, ports))
    assert bool(theirs.belongings.keys() - own.belongings.keys()) == lacks


def test_a_device_that_only_differs_does_not_end_the_probing():
    after = [static_arp(1), static_arp(2, 2)]
    now = state_of(network(FAILED_PING, *after), LINKS).snapshot
    knowledge = load_knowledge().including("state")
    found = detect(now, checks=())
    found.state.earlier = state_of(network(static_arp(1), static_arp(2)), LINKS).snapshot
    assessment = assess(found, partial(analyze, knowledge=knowledge, paths=Paths(now.topology), log_times={}))
    assert [root.anomaly.device for root in assessment.analysis.causes] == ["r2"]
    assert not assessment.is_settled
