import pytest

from rootward.detect.state.check import Check
from rootward.detect.state.checks.outliers import outliers
from rootward.model.anomaly import Anomaly
from tests.state.checks.rig import outcome, state_of
from tests.state.checks.routers import FAILED_PING, LINKS, network, running
from tests.state.outputs import session

OUTLIERS = Check("tests", lambda state: outliers(state, state.symptoms))


def suspects(changed):
    """With a baseline in which these routers lacked a line."""
    before = [running(n, "router ospf") for n in (1, 2)]
    after = [running(n, "router ospf", " auto-cost reference-bandwidth 10") for n in changed]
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
