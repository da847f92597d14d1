"""Flags the habits of a poor investigation, by rule. No flag changes a score. docs/scoring.md states the rules."""

from collections import Counter
from typing import NamedTuple

from rootward.arena.bench.layers import layer_of
from rootward.arena.bench.records import Trial
from rootward.arena.bench.scorer_v1 import Score
from rootward.arena.bench.suite import Truth
from rootward.arena.tools.records import Call
from rootward.util.text import counted, listed

FLAGS = ("wasted_calls", "early_stopping", "topology_confusion", "fixation", "no_evidence")
NOT_COUNTED = {"finish_diagnosis", "submit", "report_usage"}

WASTED_CALLS, WASTED_SHARE = 3, 0.2
EARLY_SHARE = 0.5
CONFUSED_CALLS = 2
FIXED_CALLS, FIXED_SHARE = 10, 0.8

_MISNAMED = {"unknown_node", "unknown_interface"}
_MISTAKES = {*_MISNAMED, "unknown_tool", "bad_argument", "withdrawn"}
# That a node is down, or that a probe hangs or fails, says something of the network.
_INFORMATIVE = {None, "node_down", "timeout", "failed"}
_SURVEYS = {"get_topology", "run_pingmesh_snapshot"}


class Flag(NamedTuple):
    name: str
    why: str


class Analysis(NamedTuple):
    calls: int
    errors: int
    wasted: int
    flags: list[Flag]


def analyse(trial: Trial, calls: list[Call], truth: Truth, score: Score, time_limit: float) -> Analysis:
    tool_calls = [call for call in calls if call.tool not in NOT_COUNTED]
    accepted = accepted_submit(calls)
    last = accepted.number if accepted else float("inf")
    evidence = [call for call in tool_calls if call.error in _INFORMATIVE and call.number < last]
    wasted = len(wasted_calls(calls))
    is_wasteful = wasted >= WASTED_CALLS and wasted >= WASTED_SHARE * len(tool_calls)
    reasons = (
        f"{wasted:,} of {counted(len(tool_calls), 'call')} were mistaken or told nothing new" if is_wasteful else None,
        _early_stopping(trial, evidence, truth, time_limit) if score.rca_f1 < 1 else None,
        _topology_confusion(trial, calls),
        _fixation(tool_calls) if truth.is_anomaly and not score.localization_f1 else None,
        _no_evidence(trial, evidence),
    )
    flags = [Flag(name, why) for name, why in zip(FLAGS, reasons, strict=True) if why]
    return Analysis(len(tool_calls), sum(call.error is not None for call in tool_calls), wasted, flags)


def accepted_submit(calls: list[Call]) -> Call | None:
    return next((call for call in calls if call.tool == "submit" and call.error is None), None)


def wasted_calls(calls: list[Call]) -> list[int]:
    """Their numbers. One repeat is free: it shows that a counter stands still, or that a failure lasts."""
    wasted = []
    seen: dict[tuple[str, str, str], int] = {}
    for call in calls:
        if call.tool not in NOT_COUNTED:
            key = (call.tool, repr(sorted(call.arguments.items())), call.output)
            seen[key] = times = seen.get(key, 0) + 1
            if times > 2 or call.error in _MISTAKES:
                wasted.append(call.number)
    return wasted


def nodes_of(resource: str) -> set[str]:
    """Empty for a Kubernetes object."""
    kind, _, name = resource.partition("/")
    if kind == "link":
        return {end.partition(":")[0] for end in name.split("--")}
    return {name.partition("/")[0]} if kind in ("node", "interface") else set()


def _looked_at(resource: str, evidence: list[Call]) -> bool:
    close = (call for call in evidence if call.tool not in _SURVEYS)
    if nodes := nodes_of(resource):
        return any(not nodes.isdisjoint(call.nodes) for call in close)
    name = resource.rpartition("/")[2]
    return any(name in call.output or name in str(call.arguments) for call in close)


def _early_stopping(trial: Trial, evidence: list[Call], truth: Truth, time_limit: float) -> str | None:
    places = [cause.resource_id for cause in truth.root_causes]
    gave_up = trial.outcome in ("submitted", "no_answer") and trial.seconds < EARLY_SHARE * time_limit
    if not places or not gave_up or any(_looked_at(place, evidence) for place in places):
        return None
    return f"it stopped after {trial.seconds:.0f} of {time_limit:.0f} s, and had not looked at {listed(places)}"


def _topology_confusion(trial: Trial, calls: list[Call]) -> str | None:
    misnamed = [str(call.number) for call in calls if call.error in _MISNAMED and call.tool not in NOT_COUNTED]
    if len(misnamed) >= CONFUSED_CALLS:
        return f"calls {listed(misnamed)} named a node or an interface that the lab does not have"
    for call in calls:
        causes = call.arguments.get("root_causes")
        if call.tool != "submit" or not isinstance(causes, list):
            continue
        for cause in causes:
            if isinstance(cause, dict) and not nodes_of(str(cause.get("resource_id"))) <= set(trial.nodes):
                return f"call {call.number} blamed a node that the lab does not have"
    return None


def _fixation(calls: list[Call]) -> str | None:
    layers = Counter(filter(None, map(layer_of, calls)))
    for layer, count in layers.most_common(1):
        if count >= FIXED_CALLS and count >= FIXED_SHARE * layers.total():
            return f"{count:,} of {layers.total():,} calls with a layer were on {layer}, and it missed the place"
    return None


def _no_evidence(trial: Trial, evidence: list[Call]) -> str | None:
    if trial.submission is None:
        return None
    if not trial.submission.is_anomaly:
        has_probed = any(call.tool != "get_topology" for call in evidence)
        return None if has_probed else "it said healthy without a look at the network"
    unseen = {
        cause.resource_id for cause in trial.submission.root_causes if not _looked_at(cause.resource_id, evidence)
    }
    return f"it blamed {listed(sorted(unseen))} without a look there" if unseen else None
