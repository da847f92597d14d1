"""Tells which tests failed or were slow."""

from statistics import median

from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.requests import LONG_LOSS_TEST_PACKETS, LOSS_TEST_PACKETS, PAGE, Read
from rootward.network.test_results import TestResult

SLOW_LINK = 50
"""Milliseconds. Light crosses 5,000 km of fibre and back in that time."""
SLOW_LOOKUP = 400
_SLOW_PAGE = 0.25
_TIMES_SLOWER = 3
_BY_CHANCE = 3
"""Fewer losses than this prove nothing until a second test has them too."""
AGAIN = "again"
NO_SYMPTOM = "aside"
"""The run id of a test that is meant to fail."""

_REASONS = {
    "silence": "no answer",
    "no_route": "no route",
    "no_neighbour": "no answer to ARP",
    "prohibited": "refused by a filter",
    "unreachable": "a router on the way reports it unreachable",
    "looped": "the packets go round in a loop",
    "too_big": "the packets are too big",
    "no_such_name": "no such name",
    "not_resolved": "the name does not resolve",
    "refused": "refused",
    "reset": "the connection is reset",
    "stalled": "it connects, and then stalls",
    "damaged": "the content comes damaged",
    "bad_status": "the server reports an error",
    "certificate": "TLS fails",
}


def notice_symptoms(state: NetworkState) -> None:
    repeated = {_identity(state, test) for test in state.test_results if test.run_id.endswith(AGAIN)}
    longest = (test for test in state.test_results if test.sent >= LONG_LOSS_TEST_PACKETS)
    cleared = {(test.device, test.address) for test in longest if test.lost < _BY_CHANCE}
    for test in state.test_results:
        if not test.run_id.endswith(AGAIN) and _identity(state, test) in repeated:
            continue
        if test.kind == "ping" and 0 < test.lost < _BY_CHANCE and (test.device, test.address) in cleared:
            continue
        if test.run_id != NO_SYMPTOM and (judged := _judged(state, test)):
            kind, summary, is_doubtful = judged
            if is_doubtful and test.run_id in ("", PAGE):
                _repeat(state, test, summary)
            peer = state.target_of(test) or test.target
            symptom = state.symptom(
                kind, None, Resource(test.device, peer=peer), [test.source], test=test, summary=summary
            )
            state.symptoms.append(symptom)
            _doubt_tables(state, symptom)


def _doubt_tables(state: NetworkState, symptom: Symptom) -> None:
    """If packets got through where a table had no route, the table has changed since it was read."""
    test = symptom.test
    if test and (test.answered or any(attempt.connect for attempt in test.attempts)):
        for drop in symptom.path.met("no_route"):
            state.ask(
                state.devices[drop.device], Read("fib"), "read again the routes that changed", "churn", run_id=AGAIN
            )


def _identity(state: NetworkState, test: TestResult) -> tuple[str, str]:
    return test.device, state.snapshot.observations[test.source.observation].command


def _repeat(state: NetworkState, test: TestResult, summary: str) -> None:
    """One slow answer or one lost packet may be a busy machine."""
    if request := state.sent.get(_identity(state, test)):
        state.ask(
            state.devices[test.device],
            request,
            "repeat the tests that were in doubt",
            summary,
            run_id=f"{test.run_id} {AGAIN}".strip(),
        )


def _judged(state: NetworkState, test: TestResult) -> tuple[str, str, bool] | None:
    """The symptom's type and summary, and whether chance could explain it."""
    far = test.target if test.kind == "dns" else state.target_of(test) or test.target
    reason = _REASONS.get(test.failure, "")
    if test.kind == "ping":
        return _judged_ping(state, test, far, reason)
    if test.kind == "dns":
        if test.run_id == "own name" and test.failure in ("no_such_name", "bad_status", "not_resolved"):
            return None  # Nothing says that it should have one.
        if test.has_failed:
            return "name_lookup_failed", f"{test.device} cannot resolve {far}: {reason}", False
        is_slow = test.usual_time >= SLOW_LOOKUP
        return (
            ("response_slow", f"{test.device} waits {test.usual_time:.0f} ms to resolve {far}", False)
            if is_slow
            else None
        )
    if test.kind == "trace":
        return None
    site = far if test.target in (far, str(test.address)) else f"{test.target} ({far})"
    if test.failure == "not_resolved":
        return "name_lookup_failed", f"{test.device} cannot resolve {test.target}", False
    if test.failure == "damaged":
        return "content_damaged", f"{test.device} gets damaged content from {site}", False
    if test.failure == "stalled" and any(attempt.size for attempt in test.attempts):
        return "response_slow", f"{test.device} downloads from {site} at {speed_of(test) / 1000:.0f} kB/s", False
    if test.has_failed:
        return "connection_failed", f"{test.device} cannot connect to {site} on port {test.port}: {reason}", False
    if test.lost:
        return (
            "packet_loss",
            f"{test.lost} of {test.sent} requests from {test.device} to {site} fail: {reason}",
            test.lost < _BY_CHANCE,
        )
    if test.attempts and median(attempt.lookup for attempt in test.attempts) * 1000 >= SLOW_LOOKUP:
        return (
            "response_slow",
            f"{test.device} waits {test.attempts[0].lookup:.1f} s to resolve {test.target}",
            False,
        )
    if test.kind == "http" and _is_slow_fetch(state, test):
        return "response_slow", f"{test.device} waits {test.usual_time / 1000:.2f} s for {site}", True
    return None


def _judged_ping(state: NetworkState, test: TestResult, far: str, reason: str) -> tuple[str, str, bool] | None:
    if test.failure == "not_resolved":
        is_name = test.target not in state.devices
        return ("name_lookup_failed", f"{test.device} cannot resolve {far}", False) if is_name else None
    if test.failure == "too_big" and not test.via:
        return None  # It was told the path's MTU, which is as it should be.
    what = f"{test.size}-byte packets" if test.size > 200 else "pings"
    if test.has_failed:
        return "ping_failed", f"{test.device}'s {what} do not reach {far}: {reason}", False
    if test.lost:
        return (
            "packet_loss",
            f"{test.device} loses {test.lost} of {test.sent} {what} to {far}",
            test.sent < LOSS_TEST_PACKETS,
        )
    # A few late replies among prompt ones may be a busy host, so those must be twice as late.
    if test.times and max(min(test.times), test.usual_time / 2) >= _slow_from(state, test):
        return (
            "path_slow",
            f"{test.device} takes {test.usual_time:.0f} ms to reach {far}",
            min(test.times) < SLOW_LINK,
        )
    return None


def _slow_from(state: NetworkState, test: TestResult) -> float:
    """Milliseconds."""
    distant = [link for link in state.network.links if link.round_trip]
    stated = sum(link.round_trip or 0 for link in distant if frozenset(link[:2]) in state.trace_of(test).cables)
    usual = state.usual_round_trip[bool(test.via)]
    return 1.5 * stated + SLOW_LINK + 2 * usual


def speed_of(test: TestResult) -> float:
    """Bytes a second."""
    return sum(attempt.size for attempt in test.attempts) / max(sum(attempt.total for attempt in test.attempts), 1e-6)


def service_time(test: TestResult) -> float:
    """Seconds, less the name lookup."""
    return median(attempt.total - attempt.lookup for attempt in test.attempts)


def _is_slow_fetch(state: NetworkState, test: TestResult) -> bool:
    """Beside the like requests of other clients or to other servers, and allowing for distance."""
    if not test.attempts:
        return False
    alike = [each for each in state.tests_of("http") if each.attempts and not each.lost and each is not test]
    alike = [each for each in alike if (each.path, each.sent >= 10) == (test.path, test.sent >= 10)]
    usual = sorted(map(service_time, alike))[len(alike) // 4] if alike else 1
    round_trip = min(attempt.connect - attempt.lookup for attempt in test.attempts)
    allowance = min(round_trip, SLOW_LINK / 1000) * (3 if test.path == "/" else 12)
    return service_time(test) > max(_SLOW_PAGE, _TIMES_SLOWER * usual) + allowance
