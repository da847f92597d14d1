import pytest

from rootward.detect.state.checks import transit
from rootward.network.requests import Download, Fetch, ParallelFetch
from tests.state.checks.hosts import LINKS, ROUTED, SITE, UNANSWERED, WEB_IP, attempt, sent
from tests.state.checks.rig import outcome
from tests.state.outputs import session


def download(code):
    return sent("pc1", Download(SITE, WEB_IP, "/large"), attempt(code=code))


def burst(lost):
    return sent("pc1", ParallelFetch(SITE, WEB_IP), *[attempt()] * (24 - lost), *[UNANSWERED] * lost)


CASES = {
    "damaged content": (transit.damaged_transfers, [*ROUTED, download(61)], ["device_forwarding_packet_corruption/only_shared_router on node/r1, derived, explains 1", "needs Download on r1"]),
    "intact content": (transit.damaged_transfers, [*ROUTED, download(0)], []),
    "some connections lost": (transit.lost_connections, [*ROUTED, burst(6)], ["device_flow_blackhole/only_shared_router on node/r1, derived, explains 1", "needs ParallelFetch on r1"]),
    "a single one lost": (transit.lost_connections, [*ROUTED, sent("pc1", Fetch(SITE, WEB_IP), UNANSWERED)], ["needs ParallelFetch on pc1"]),
    "all lost": (transit.lost_connections, [*ROUTED, burst(24)], []),
    "one lost by chance": (transit.lost_connections, [*ROUTED, burst(1)], []),
}  # fmt: skip


@pytest.mark.parametrize(("check", "commands", "expected"), CASES.values(), ids=CASES)
def test_transit(check, commands, expected):
    assert outcome(check, session(*commands), LINKS) == expected
