import pytest

from rootward.detect.state.checks import processors
from tests.state.checks.hosts import CRAWLING, LARGE_FILE, LINKS, ROUTED, fetch, processes
from tests.state.checks.rig import outcome
from tests.state.outputs import session

SLOW = fetch(CRAWLING)
SHARING, A_CORE_EACH = ["R 12.0 gzip"] * 8, ["R 99.0 gzip"] * 8

CASES = {
    "a busy server": (processors.contention, [*ROUTED, SLOW, *LARGE_FILE, processes("web", *SHARING)], ["needs Download on pc1", "sender_resource_contention/jobs_waiting on node/web, derived, explains 1"]),
    "a busy client": (processors.contention, [*ROUTED, SLOW, processes("pc1", *SHARING)], ["receiver_resource_contention/jobs_waiting on node/pc1, derived, explains 1"]),
    "a busy router": (processors.contention, [*ROUTED, processes("r1", *SHARING)], ["cpu_high/jobs_waiting on node/r1, derived, explains 0"]),
    "as many cores as jobs": (processors.contention, [*ROUTED, SLOW, processes("web", *A_CORE_EACH)], ["normal web"]),
    "a few jobs": (processors.contention, [*ROUTED, SLOW, processes("web", *SHARING[:2])], ["normal web"]),
}  # fmt: skip


@pytest.mark.parametrize(("check", "commands", "expected"), CASES.values(), ids=CASES)
def test_processors(check, commands, expected):
    assert outcome(check, session(*commands), LINKS) == expected
