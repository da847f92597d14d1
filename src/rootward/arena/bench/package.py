"""The layout of a submission: a scores package and a trajectories package, with NIKA's file names.

results/run.json, and each trial's run.json and messages.jsonl, are the record. `of_trial` and `of_run` derive the
rest from it, for `pack` to write and for `verify` to compare.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

import yaml
from pydantic import Field

from rootward.arena.bench import records
from rootward.arena.bench.invariants import why_unofficial
from rootward.arena.bench.records import Run
from rootward.arena.bench.scores import Json, Scored, summary
from rootward.arena.bench.suite import HEALTHY, Answer, Frozen
from rootward.arena.tools.records import Call, ErrorKind
from rootward.util.errors import InputError

SUFFIX = "_trajectories"
README, METADATA, MANIFEST, IDENTITY, INDEX = "README.md", "metadata.yaml", "files.json", "identity.yaml", "index.jsonl"
RUN, RECORD, MESSAGES = "results/run.json", "run.json", "messages.jsonl"

Side = Literal["scores", "trajectories"]


class File(NamedTuple):
    side: Side
    name: str


class Manifest(Frozen):
    """The SHA-256 of every file but itself, the READMEs and the metadata, which are the authors' to edit."""

    format: Literal[1] = 1
    name: str
    scores: dict[str, str]
    trajectories: dict[str, str]


class Message(Frozen):
    """Each call is two of these: its start, then its end or its error."""

    timestamp: str
    phase: Literal["diagnosis", "submission"]
    event: Literal["tool_start", "tool_end", "tool_error"]
    call: int
    tool: str
    time: float = 0
    input: dict[str, Any] = Field(default_factory=dict)
    nodes: list[str] = Field(default_factory=list)
    seconds: float = 0
    output: str = ""
    error: ErrorKind | None = None


def in_trial(trial_id: str, name: str) -> File:
    return File("trajectories", f"trials/{trial_id}/{name}")


def result_of(trial_id: str) -> File:
    return File("scores", f"results/trials/{trial_id}/result.json")


def encoded(name: str, value: Any) -> bytes:
    if name.endswith(".yaml"):
        return yaml.safe_dump(value, sort_keys=False, allow_unicode=True).encode()
    if name.endswith(".jsonl"):
        return "".join(json.dumps(line) + "\n" for line in value).encode()
    return json.dumps(value, indent=1).encode() + b"\n"


def as_messages(calls: Sequence[Call]) -> Iterator[Json]:
    for call in calls:
        about = {"phase": call.phase, "call": call.number, "tool": call.tool}
        start = {"time": call.time, "input": call.arguments, "nodes": call.nodes}
        end = {"seconds": call.seconds, "output": call.output} | ({"error": call.error} if call.error else {})
        yield _event(call.time, "tool_start", about | start)
        yield _event(call.time + call.seconds, "tool_error" if call.error else "tool_end", about | end)


def calls_from(data: bytes, file: Path) -> list[Call]:
    lines = [(number, line) for number, line in enumerate(data.split(b"\n"), 1) if line.strip()]
    messages = ((number, records.parsed(Message, line, file, number)) for number, line in lines)
    calls = []
    for number, start in messages:
        _, end = next(messages, (None, None))
        if start.event != "tool_start" or not end or end.event == "tool_start" or end.call != start.call:
            raise InputError(f"call {start.call} lacks its start or its end", str(file), number)
        asked = {"number": start.call, "time": start.time, "tool": start.tool, "arguments": start.input}
        answered = {"seconds": end.seconds, "output": end.output, "error": end.error}
        calls.append(Call.model_validate(asked | answered | {"phase": start.phase, "nodes": start.nodes}))
    return calls


def of_trial(scored: Scored) -> dict[File, Any]:
    trial, case = scored.trial, scored.case
    began = trial.started
    about = case.model_dump(include={"scenario", "size", "fault", "way", "seed"})
    events = [
        _event(began - trial.setup_seconds, "trial_start", about),
        _event(began, "agent_start", {}),
        *(_event(began + trial.seconds, "side_effect", effect.model_dump()) for effect in trial.side_effects),
        _event(began + trial.seconds, "trial_end", {"outcome": trial.outcome, "symptom": trial.symptom}),
    ]
    files = {
        result_of(trial.id): _result(scored),
        in_trial(trial.id, "nika.jsonl"): events,
        in_trial(trial.id, "ground_truth.json"): case.truth.model_dump(),
        in_trial(trial.id, "eval_metrics.json"): _metrics(scored),
    }
    return files | ({in_trial(trial.id, "submission.json"): trial.submission.model_dump()} if trial.submission else {})


def of_run(run: Run, trials: Sequence[Scored], name: str) -> dict[File, Any]:
    identity = _identity(run, name)
    rows = [
        {key: value for key, value in _result(scored).items() if key != "metrics"} | _metrics(scored)
        for scored in trials
    ]
    return {
        File("scores", f"results/{IDENTITY}"): identity,
        File("scores", "results/metrics.json"): _totals(run, trials),
        File("scores", "results/rca_confusion.json"): _confusion(trials),
        File("trajectories", IDENTITY): identity | {"scores_package": f"submissions/{_release_label(run)}/{name}"},
        File("trajectories", INDEX): rows,
    }


def _release_label(run: Run) -> str:
    """Never the bare version, which could pass for one of NIKA's."""
    return "rootward-" + re.sub(r"[^\w.]+", "-", run.suite.name)


def _event(time: float, event: str, fields: Json) -> Json:
    try:
        timestamp = datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds")
    except (ValueError, OverflowError, OSError):
        timestamp = ""
    return {"timestamp": timestamp, "phase": "harness", "event": event} | fields


def _types(answer: Answer | None) -> list[str]:
    return sorted({cause.fault_type for cause in answer.root_causes}) if answer else []


def _metrics(scored: Scored) -> Json:
    scores, usage = scored.score._asdict(), scored.trial.usage
    return {
        "detection_score": scores.pop("detection"),
        **scores,
        "rca_accuracy": scored.score.rca_recall,
        "localization_accuracy": scored.score.localization_recall,
        "in_tokens": usage.input_tokens,
        "out_tokens": usage.output_tokens,
        "steps": usage.steps,
        "tool_calls": scored.analysis.calls,
        "tool_errors": scored.analysis.errors,
    }


def _result(scored: Scored) -> Json:
    trial, case = scored.trial, scored.case
    return {
        "trial_id": trial.id,
        "case_key": case.id,
        "trial_index": trial.repeat,
        "scenario": case.scenario,
        "problem": case.fault or HEALTHY,
        "outcome": "success" if trial.submission else "agent_failed",
        "metrics": _metrics(scored),
        "gt_fault_types": _types(case.truth),
        "predicted_fault_types": _types(trial.submission) or None,
    }


def _totals(run: Run, trials: Sequence[Scored]) -> Json:
    whole = summary(trials, run.repeats)
    answered = sum(scored.trial.submission is not None for scored in trials)
    # Trajectory flags stay out: their rules are not frozen with the release.
    kept = ("intervals", "case_consistency", "healthy_share", "by_category", "by_size", "cost_usd", "side_effects")
    return {
        "primary_metric": "rca_f1",
        **{f"mean_{metric}": whole[metric] for metric in ("rca_f1", "localization_f1", "fault_type_f1")},
        "mean_detection_score": whole["detection"],
        "n_trials_expected": len(run.cases) * run.repeats,
        "n_trials_present": len(trials),
        "n_success": answered,
        "n_agent_failed": len(trials) - answered,
        "token_totals": {"in_tokens": whole["tokens"]["input"], "out_tokens": whole["tokens"]["output"]},
        "steps_totals": {
            "steps": whole["steps"],
            "tool_calls": whole["calls"]["total"],
            "tool_errors": whole["failed_calls"],
        },
        **{key: whole[key] for key in kept},
    }


def _confusion(trials: Sequence[Scored]) -> Json:
    edges = Counter(
        (true, said)
        for scored in trials
        if scored.trial.submission
        for true in _types(scored.case.truth) or [HEALTHY]
        for said in _types(scored.trial.submission) or [HEALTHY]
    )
    silent = [scored.trial.id for scored in trials if not scored.trial.submission]
    return {
        "edges": [{"gt": true, "predicted": said, "count": count} for (true, said), count in sorted(edges.items())],
        "n_missing_prediction": len(silent),
        "missing_prediction_trial_ids": silent,
    }


def _identity(run: Run, name: str) -> Json:
    unofficial = why_unofficial(run)
    return {
        "created_at": run.created,
        "benchmark": {
            "id": "rootward-arena",
            "version": run.suite.name,
            "digest": run.suite.digest,
            "split": run.split,
            "case_count": len(run.cases),
            "n_trials": run.repeats,
            "scoring_id": f"scorer_v{run.suite.scorer}",
            "leaderboard_primary": "rca_f1",
        },
        "run": {
            "run_id": run.id,
            "official": not unofficial,
            "agent_type": run.agent,
            "case_timeout_sec": run.seconds,
            "provenance": run.provenance,
        },
        "trajectories_relpath": f"trajectories/{_release_label(run)}/{name}",
    }
