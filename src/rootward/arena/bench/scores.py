"""Scores a run from what it saved. One trial's calls are in memory at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import fsum
from pathlib import Path
from statistics import fmean, median
from typing import Any, NamedTuple, get_args

from rootward.arena.bench import records, scorer_v1
from rootward.arena.bench.estimates import interval
from rootward.arena.bench.invariants import record_problem, require_scorable, why_unofficial
from rootward.arena.bench.records import Outcome, Run, RunFolder, Slot, Trial
from rootward.arena.bench.suite import HEALTHY, Case
from rootward.arena.bench.trajectories import FLAGS, Analysis, analyse
from rootward.arena.tools.records import Call, SideEffect
from rootward.util.errors import InputError
from rootward.util.redact import redact
from rootward.util.text import counted, listed, printable

Json = dict[str, Any]
Report = Callable[[str], None]

HEADLINE = ("rca_f1", "localization_f1", "fault_type_f1", "detection")
SIDE_EFFECTS = get_args(SideEffect.model_fields["kind"].annotation)


def quietly(doing: str) -> None:
    pass


class Scored(NamedTuple):
    trial: Trial
    case: Case
    score: scorer_v1.Score
    analysis: Analysis

    def as_json(self) -> Json:
        trial, case, analysis = self.trial, self.case, self.analysis
        return {
            "id": trial.id,
            **case.model_dump(include={"scenario", "size", "fault", "category"}),
            "outcome": trial.outcome,
            **{metric: getattr(self.score, metric) for metric in HEADLINE},
            "seconds": round(trial.seconds, 2),
            "calls": analysis.calls,
            "wasted_calls": analysis.wasted,
            "flags": {flag.name: flag.why for flag in analysis.flags},
            "side_effects": dict(Counter(effect.kind for effect in trial.side_effects)),
        }


class ScoredRun(NamedTuple):
    folder: RunFolder
    trials: list[Scored]
    missing: list[str]

    def warnings(self) -> list[str]:
        return self._of_gaps() + self._of_crashes()

    def _of_crashes(self) -> list[str]:
        crashed = [scored.trial.id for scored in self.trials if scored.trial.outcome == "crashed"]
        if not crashed:
            return []
        log = self.folder.folder_of(crashed[0]) / records.LOG
        lines = records.read_bytes(log).decode(errors="replace").splitlines() if log.is_file() else []
        # An error inside the MCP client's task group is printed in a frame of bars and dashes.
        last = next((text for line in reversed(lines) if (text := line.strip(" |+-"))), "")
        said = f" It ends: {printable(redact(last))[:200]}" if last else ""
        return [f"{self.folder.run.agent} crashed in {counted(len(crashed), 'trial')}; see {log}.{said}"]

    def _of_gaps(self) -> list[str]:
        if not self.missing:
            return []
        total = len(self.missing) + len(self.trials)
        return [
            f"{self.folder.path} lacks {len(self.missing):,} of its {counted(total, 'trial')} "
            f"({listed(self.missing)}). They are not scored, so the figures are partial; "
            f"{how_to_resume(self.folder)}"
        ]

    def as_json(self) -> Json:
        run = self.folder.run
        unofficial = why_unofficial(run)
        if self.missing:
            unofficial.append("it is not finished")
        return {
            "schema": 1,
            "run": run.id,
            "agent": run.agent,
            "suite": run.suite.name,
            "digest": run.suite.digest,
            "split": run.split,
            "repeats": run.repeats,
            "official": not unofficial,
            "why_unofficial": unofficial,
            "missing": self.missing,
            "harness_errors": _harness_errors(self.folder),
            **summary(self.trials, run.repeats),
            "per_trial": [scored.as_json() for scored in self.trials],
        }


def how_to_resume(folder: RunFolder) -> str:
    return f"to finish {folder.path}, give the `rootward bench run` command that began it again"


def opened(path: Path) -> RunFolder:
    folder = RunFolder.open(path)
    require_scorable(folder.run, str(path / records.RUN))
    return folder


def read_trial(folder: RunFolder, slot: Slot) -> Trial:
    file = folder.folder_of(slot.id) / records.TRIAL
    trial = records.parsed(Trial, records.read_bytes(file), file)
    if problem := record_problem(folder.run, slot, trial):
        raise InputError(problem, str(file), hint="restore it; a trial that is deleted is run again")
    return trial


def score_trial(run: Run, case: Case, trial: Trial, calls: list[Call]) -> Scored:
    score = scorer_v1.score(trial.submission, case.truth)
    return Scored(trial, case, score, analyse(trial, calls, case.truth, score, run.seconds))


def score_run(folder: RunFolder, report: Report = quietly) -> ScoredRun:
    cases, slots = folder.run.cases_by_id(), folder.run.slots()
    trials, missing = [], []
    for number, slot in enumerate(slots, 1):
        report(f"scoring trial {number:,} of {len(slots):,} in {folder.path}")
        if folder.has(slot):
            trial = read_trial(folder, slot)
            trials.append(score_trial(folder.run, cases[slot.case], trial, folder.calls(trial)))
        else:
            missing.append(slot.id)
    if not trials:
        raise InputError("no trial of this run has finished", str(folder.path), hint=how_to_resume(folder))
    return ScoredRun(folder, trials, missing)


def grouped(trials: Iterable[Scored], field: str) -> dict[str, list[Scored]]:
    """By a field of the case."""
    groups = defaultdict(list)
    for scored in trials:
        groups[getattr(scored.case, field)].append(scored)
    return dict(sorted(groups.items()))


def headline(trials: Sequence[Scored]) -> Json:
    cases = grouped(trials, "id").values()
    values = {metric: [[getattr(scored.score, metric) for scored in case] for case in cases] for metric in HEADLINE}
    return {
        "trials": len(trials),
        "cases": len(cases),
        **{metric: fmean(getattr(scored.score, metric) for scored in trials) for metric in HEADLINE},
        "intervals": {metric: list(interval(values[metric])) for metric in HEADLINE},
    }


def summary(trials: Sequence[Scored], repeats: int) -> Json:
    finished = [case for case in grouped(trials, "id").values() if len(case) == repeats]
    solved = [all(scored.score.rca_f1 == 1 for scored in case) for case in finished]
    usages, by_size = [scored.trial.usage for scored in trials], grouped(trials, "size")
    outcomes = Counter(scored.trial.outcome for scored in trials)
    effects = Counter(effect.kind for scored in trials for effect in scored.trial.side_effects)
    flags = Counter(flag.name for scored in trials for flag in scored.analysis.flags)
    others = (metric for metric in scorer_v1.Score._fields if metric not in HEADLINE)
    return {
        **headline(trials),
        **{metric: fmean(getattr(scored.score, metric) for scored in trials) for metric in others},
        "case_consistency": fmean(solved) if solved else None,
        "healthy_share": fmean(scored.case.category == HEALTHY for scored in trials),
        "by_category": {name: headline(group) for name, group in grouped(trials, "category").items()},
        "by_size": {size: headline(by_size[size]) for size in "sml" if size in by_size},
        "outcomes": {outcome: outcomes[outcome] for outcome in get_args(Outcome)},
        "seconds": _spread([scored.trial.seconds for scored in trials]),
        "setup_seconds": _spread([scored.trial.setup_seconds for scored in trials]),
        "calls": _spread([scored.analysis.calls for scored in trials]),
        "failed_calls": sum(scored.analysis.errors for scored in trials),
        "wasted_calls": sum(scored.analysis.wasted for scored in trials),
        "tokens": {
            "input": sum(usage.input_tokens for usage in usages),
            "output": sum(usage.output_tokens for usage in usages),
        },
        "steps": sum(usage.steps for usage in usages),
        "cost_usd": round(fsum(usage.cost_usd for usage in usages), 6),
        "models": sorted({model for usage in usages for model in usage.models}),
        "side_effects": {kind: effects[kind] for kind in SIDE_EFFECTS},
        "trials_with_side_effects": sum(bool(scored.trial.side_effects) for scored in trials),
        "flags": {name: flags[name] for name in FLAGS},
    }


def _spread(values: Sequence[float]) -> Json:
    figures = {"total": sum(values), "mean": fmean(values), "median": median(values), "max": max(values)}
    return {name: round(figure, 2) for name, figure in figures.items()}


def _harness_errors(folder: RunFolder) -> int:
    file = folder.path / records.ERRORS
    return records.read_bytes(file).count(b"\n") if file.is_file() else 0
