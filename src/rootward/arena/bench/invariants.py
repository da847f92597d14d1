"""What must hold of a run and its trials, whether they come from a run's folder or from a package."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import isfinite

from rootward.arena.bench import suite
from rootward.arena.bench.records import Run, Slot, Trial
from rootward.arena.bench.suite import Answer
from rootward.arena.bench.trajectories import accepted_submit, nodes_of
from rootward.arena.tools.records import Call
from rootward.util.errors import InputError
from rootward.util.text import counted, listed

DRAWN_SUITES = ("matrix", "private")
_MAX_REPEATS = 10_000
_LAST_TIME = 1e11
_CLOCK_SLACK = 60
_MIN_CALLS_TO_COMPARE = 5


def run_problems(run: Run) -> Iterator[str]:
    """A run with one of these cannot be scored."""
    if run.suite.digest != run.suite.computed_digest():
        yield "the suite's digest does not recompute: its cases, its rules or the scorer were changed"
    known = run.cases_by_id()
    if strangers := [case for case in run.cases if case not in known or run.split not in (None, known[case].split)]:
        yield f"it lists cases that its suite and split do not have: {listed(strangers)}"
    if twice := [case for case, count in Counter(run.cases).items() if count > 1]:
        yield f"it lists cases more than once: {listed(twice)}"
    if not run.cases or not 1 <= run.repeats <= _MAX_REPEATS:
        yield f"it has {counted(len(run.cases), 'case')} and {counted(run.repeats, 'repeat')}"


def release_problem(run: Run) -> str | None:
    name = run.suite.name
    if name in suite.releases():
        return None if run.suite == suite.release(name) else f"its suite is not the built-in release {name}"
    return None if name in DRAWN_SUITES else f'this rootward has no release "{name}" to check its suite against'


def why_unofficial(run: Run) -> list[str]:
    """Empty for a run over the whole of one split of a release, on the release's terms."""
    reasons = []
    if run.suite.name not in suite.releases() or release_problem(run):
        reasons.append(f'its suite, "{run.suite.name}", is not a built-in release')
    whole = {case.id for case in run.suite.cases if case.split == run.split}
    if run.split is None:
        reasons.append("it is not a run of one split")
    elif set(run.cases) != whole:
        reasons.append(f"it covers {len(run.cases):,} of the {counted(len(whole), 'case')} of the {run.split} split")
    if run.repeats != run.suite.repeats:
        reasons.append(f"it has {counted(run.repeats, 'repeat')}, not {run.suite.repeats}")
    if run.seconds != run.suite.seconds:
        reasons.append(f"its time limit is {run.seconds:,} s, not {run.suite.seconds:,} s")
    return reasons


def record_problem(run: Run, slot: Slot, trial: Trial) -> str | None:
    """A trial with this cannot be scored."""
    if trial.id != slot.id:
        return f"it is the record of trial {trial.id}, not of {slot.id}"
    if trial.run != run.id:
        return f"it belongs to run {trial.run}, not to {run.id}"
    if not 0 <= trial.started + abs(trial.setup_seconds) + abs(trial.seconds) < _LAST_TIME or trial.started < 0:
        return "its times are impossible"
    return None if isfinite(trial.usage.cost_usd) else "its cost is not a number"


class TrialChecker:
    """Checks each trial against its own calls, and against the other trials."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._cases = run.cases_by_id()
        self._first_with: dict[object, str] = {}
        self._networks: dict[tuple[str, str], dict[frozenset[str], list[str]]] = defaultdict(lambda: defaultdict(list))

    def problems(self, slot: Slot, trial: Trial, calls: list[Call]) -> Iterator[str]:
        if problem := record_problem(self._run, slot, trial):
            yield problem
        yield from _submission_problems(trial, calls)
        yield from _call_problems(trial, calls)

        case = self._cases[slot.case]
        self._networks[case.scenario, case.size][frozenset(trial.nodes)].append(slot.id)
        if absent := {node for cause in case.truth.root_causes for node in nodes_of(cause.resource_id)} - {
            *trial.nodes
        }:
            yield f"it ran on a network without {listed(sorted(absent))}, where its case has the fault"

        marks: list[object] = [(trial.started, trial.setup_seconds, trial.seconds)]
        # Two short trials that run side by side may have their few calls in the same milliseconds.
        if len(calls) >= _MIN_CALLS_TO_COMPARE:
            marks.append(hash(tuple((call.time, call.seconds) for call in calls)))
        if others := {self._first_with.setdefault(mark, slot.id) for mark in marks} - {slot.id}:
            yield f"it has the very times of trial {min(others)}: one is a copy of the other"

    def network_mismatches(self) -> Iterator[tuple[str, str]]:
        """Once all are seen: the trials whose network is not that of the others of their scenario, and why."""
        for (scenario, size), trials_by_nodes in self._networks.items():
            for trials in sorted(trials_by_nodes.values(), key=len, reverse=True)[1:]:
                for trial in trials:
                    yield trial, f"its nodes are not those of the other trials on {scenario} at size {size}"


def _submission_problems(trial: Trial, calls: list[Call]) -> Iterator[str]:
    if trial.outcome == ("no_answer" if trial.submission else "submitted"):
        yield f"its outcome is {trial.outcome}, but it has {'a' if trial.submission else 'no'} submission"
    accepted = accepted_submit(calls)
    if accepted is None:
        if trial.submission:
            yield "it has a submission, but no submit call was accepted"
    elif not trial.submission or not _is_same(_submitted(accepted), trial.submission):
        yield f"its submission is not what the agent submitted in call {accepted.number}"


def _submitted(call: Call) -> Answer | None:
    causes = call.arguments.get("root_causes")
    try:
        causes = json.loads(causes) if isinstance(causes, str) else causes  # Some MCP clients send a list as text.
        return Answer.model_validate({"is_anomaly": call.arguments.get("is_anomaly"), "root_causes": causes or []})
    except (ValueError, RecursionError):
        return None


def _is_same(one: Answer | None, other: Answer) -> bool:
    return one is not None and (one.is_anomaly, set(one.root_causes)) == (other.is_anomaly, set(other.root_causes))


def _call_problems(trial: Trial, calls: list[Call]) -> Iterator[str]:
    for number, call in enumerate(calls, 1):
        if call.number != number:
            yield f"call {call.number} stands where call {number} should: calls were removed, added or moved"
            break
    first, last = trial.started - _CLOCK_SLACK, trial.started + trial.seconds + _CLOCK_SLACK
    if outside := [str(call.number) for call in calls if not (first <= call.time <= last and isfinite(call.seconds))]:
        yield f"it has calls from outside its own time: {listed(outside)}"


def require_scorable(run: Run, file: str) -> None:
    for problem in run_problems(run):
        raise InputError(problem, file, hint="restore the file, or run the benchmark again")
