"""Tells which tests failed or were slow."""

from statistics import median

from rootward.detect.state.case import Case
from rootward.detect.state.findings import Symptom
from rootward.network.test_results import Trial
from rootward.platforms.probes import state
from rootward.platforms.probes.traffic import LONG_SOAK_PACKETS, PAGE, SOAK_PACKETS

SLOW_LINK = 50
"""Milliseconds. Light crosses 5,000 km of fibre and back in that time."""
SLOW_LOOKUP = 400
_SLOW_PAGE = 0.25
_TIMES_SLOWER = 3
_BY_CHANCE = 3
"""Fewer losses than this prove nothing until a second test has them too."""
AGAIN = "again"
NO_SYMPTOM = "aside"
"""The take of a test that is meant to fail."""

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


def notice_symptoms(case: Case) -> None:
    repeated = {_identity(case, trial) for trial in case.trials if trial.take.endswith(AGAIN)}
    longest = (trial for trial in case.trials if trial.sent >= LONG_SOAK_PACKETS)
    cleared = {(trial.device, trial.address) for trial in longest if trial.lost < _BY_CHANCE}
    for trial in case.trials:
        if not trial.take.endswith(AGAIN) and _identity(case, trial) in repeated:
            continue
        if trial.kind == "ping" and 0 < trial.lost < _BY_CHANCE and (trial.device, trial.address) in cleared:
            continue
        if trial.take != NO_SYMPTOM and (judged := _judged(case, trial)):
            kind, summary, is_doubtful = judged
            if is_doubtful and trial.take in ("", PAGE):
                _repeat(case, trial, summary)
            peer = case.target_of(trial) or trial.target
            symptom = Symptom(type=kind, device=trial.device, summary=summary, evidence=[trial.seen], peer=peer)
            symptom.trial, symptom.path = trial, case.path_of(trial)
            case.symptoms.append(symptom)
            _doubt_tables(case, symptom)


def _doubt_tables(case: Case, symptom: Symptom) -> None:
    """If packets got through where a table had no route, the table has changed since it was read."""
    trial = symptom.trial
    if trial and (trial.answered or any(attempt.connect for attempt in trial.attempts)):
        for obstacle in symptom.path.met("no_route"):
            case.ask(
                case.devices[obstacle.device], state.ROUTES, "read again the routes that changed", "churn", take=AGAIN
            )


def _identity(case: Case, trial: Trial) -> tuple[str, str]:
    return trial.device, case.facts.observations[trial.seen.observation].command


def _repeat(case: Case, trial: Trial, summary: str) -> None:
    """One slow answer or one lost packet may be a busy machine."""
    if probe := case.sent.get(_identity(case, trial)):
        case.ask(
            case.devices[trial.device],
            probe,
            "repeat the tests that were in doubt",
            summary,
            take=f"{trial.take} {AGAIN}".strip(),
        )


def _judged(case: Case, trial: Trial) -> tuple[str, str, bool] | None:
    """The symptom's type and summary, and whether chance could explain it."""
    far = trial.target if trial.kind == "dns" else case.target_of(trial) or trial.target
    reason = _REASONS.get(trial.failure, "")
    if trial.kind == "ping":
        return _judged_ping(case, trial, far, reason)
    if trial.kind == "dns":
        if trial.take == "own name" and trial.failure in ("no_such_name", "bad_status", "not_resolved"):
            return None  # Nothing says that it should have one.
        if trial.has_failed:
            return "name_lookup_failed", f"{trial.device} cannot resolve {far}: {reason}", False
        is_slow = trial.usual_time >= SLOW_LOOKUP
        return (
            ("response_slow", f"{trial.device} waits {trial.usual_time:.0f} ms to resolve {far}", False)
            if is_slow
            else None
        )
    if trial.kind == "trace":
        return None
    site = far if trial.target in (far, str(trial.address)) else f"{trial.target} ({far})"
    if trial.failure == "not_resolved":
        return "name_lookup_failed", f"{trial.device} cannot resolve {trial.target}", False
    if trial.failure == "damaged":
        return "content_damaged", f"{trial.device} gets damaged content from {site}", False
    if trial.failure == "stalled" and any(attempt.size for attempt in trial.attempts):
        return "response_slow", f"{trial.device} downloads from {site} at {speed_of(trial) / 1000:.0f} kB/s", False
    if trial.has_failed:
        return "connection_failed", f"{trial.device} cannot connect to {site} on port {trial.port}: {reason}", False
    if trial.lost:
        return (
            "packet_loss",
            f"{trial.lost} of {trial.sent} requests from {trial.device} to {site} fail: {reason}",
            trial.lost < _BY_CHANCE,
        )
    if trial.attempts and median(attempt.lookup for attempt in trial.attempts) * 1000 >= SLOW_LOOKUP:
        return (
            "response_slow",
            f"{trial.device} waits {trial.attempts[0].lookup:.1f} s to resolve {trial.target}",
            False,
        )
    if trial.kind == "http" and _is_slow_fetch(case, trial):
        return "response_slow", f"{trial.device} waits {trial.usual_time / 1000:.2f} s for {site}", True
    return None


def _judged_ping(case: Case, trial: Trial, far: str, reason: str) -> tuple[str, str, bool] | None:
    if trial.failure == "not_resolved":
        is_name = trial.target not in case.devices
        return ("name_lookup_failed", f"{trial.device} cannot resolve {far}", False) if is_name else None
    if trial.failure == "too_big" and not trial.via:
        return None  # It was told the path's MTU, which is as it should be.
    what = f"{trial.size}-byte packets" if trial.size > 200 else "pings"
    if trial.has_failed:
        return "ping_failed", f"{trial.device}'s {what} do not reach {far}: {reason}", False
    if trial.lost:
        return (
            "packet_loss",
            f"{trial.device} loses {trial.lost} of {trial.sent} {what} to {far}",
            trial.sent < SOAK_PACKETS,
        )
    # A few late replies among prompt ones may be a busy host, so those must be twice as late.
    if trial.times and max(min(trial.times), trial.usual_time / 2) >= _slow_from(case, trial):
        return (
            "path_slow",
            f"{trial.device} takes {trial.usual_time:.0f} ms to reach {far}",
            min(trial.times) < SLOW_LINK,
        )
    return None


def _slow_from(case: Case, trial: Trial) -> float:
    """Milliseconds. A sweep meets long links that are well, so it asks for more than output pasted in trouble does."""
    distant = [link for link in case.network.links if link.round_trip]
    stated = sum(link.round_trip or 0 for link in distant if frozenset(link[:2]) in case.path_of(trial).cables)
    usual = case.usual_round_trip[bool(trial.via)]
    return 1.5 * stated + (SLOW_LINK + 2 * usual if case.facts.is_probed or not usual else 10 + 2 * usual)


def speed_of(trial: Trial) -> float:
    """Bytes a second."""
    return sum(attempt.size for attempt in trial.attempts) / max(sum(attempt.total for attempt in trial.attempts), 1e-6)


def service_time(trial: Trial) -> float:
    """Seconds, less the name lookup."""
    return median(attempt.total - attempt.lookup for attempt in trial.attempts)


def _is_slow_fetch(case: Case, trial: Trial) -> bool:
    """Beside the like requests of other clients or to other servers, and allowing for distance."""
    if not trial.attempts:
        return False
    alike = [each for each in case.trials_of("http") if each.attempts and not each.lost and each is not trial]
    alike = [each for each in alike if (each.path, each.sent >= 10) == (trial.path, trial.sent >= 10)]
    usual = sorted(map(service_time, alike))[len(alike) // 4] if alike else 1
    round_trip = min(attempt.connect - attempt.lookup for attempt in trial.attempts)
    allowance = min(round_trip, SLOW_LINK / 1000) * (3 if trial.path == "/" else 12)
    return service_time(trial) > max(_SLOW_PAGE, _TIMES_SLOWER * usual) + allowance
