"""Compares runs case by case, on the cases that all of them have."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from rootward.arena.bench.estimates import ALPHA, holm, paired
from rootward.arena.bench.invariants import why_unofficial
from rootward.arena.bench.records import RunFolder
from rootward.arena.bench.scores import (
    HEADLINE,
    Json,
    Report,
    Scored,
    ScoredRun,
    grouped,
    opened,
    quietly,
    score_run,
    summary,
)
from rootward.util.errors import InputError
from rootward.util.text import counted, listed


class ComparedRun(NamedTuple):
    name: str
    scored: ScoredRun
    cases: dict[str, list[Scored]]
    """The shared ones."""

    def means(self, metric: str) -> dict[str, float]:
        return {case: fmean(getattr(one.score, metric) for one in trials) for case, trials in self.cases.items()}

    def trials(self) -> list[Scored]:
        return [scored for trials in self.cases.values() for scored in trials]

    def as_json(self) -> Json:
        run = self.scored.folder.run
        unofficial = why_unofficial(run)
        if self.scored.missing:
            unofficial.append("it is not finished")
        if not unofficial and len(self.cases) < len(run.cases):
            unofficial.append("only the shared cases count here")
        about = {"name": self.name, "run": run.id, "agent": run.agent, "created": run.created, "repeats": run.repeats}
        return about | {"official": not unofficial, "why_unofficial": unofficial} | summary(self.trials(), run.repeats)


class Comparison(NamedTuple):
    entries: list[ComparedRun]
    """Best first."""

    def warnings(self) -> list[str]:
        warnings = [warning for entry in self.entries for warning in entry.scored.warnings()]
        for entry in self.entries:
            if left_out := len(grouped(entry.scored.trials, "id")) - len(entry.cases):
                warnings.append(f"left out, since not every run has them: {counted(left_out, 'case')} of {entry.name}")
        if len(limits := {entry.scored.folder.run.seconds for entry in self.entries}) > 1:
            warnings.append(f"the runs had different time limits: {listed(f'{limit} s' for limit in sorted(limits))}")
        return warnings

    def as_json(self) -> Json:
        pairs = [_pair(first, second) for first, second in combinations(self.entries, 2)]
        for pair, corrected in zip(pairs, holm([pair["p_value"] for pair in pairs]), strict=True):
            pair |= {"corrected_p_value": corrected, "within_noise": corrected > ALPHA}
            pair["verdict"] = _verdict(pair)
        suite = self.entries[0].scored.folder.run.suite
        return {
            "schema": 1,
            "suite": suite.name,
            "digest": suite.digest,
            "cases": len(self.entries[0].cases),
            "runs": [entry.as_json() for entry in self.entries],
            "pairs": pairs,
        }


def compare(paths: Sequence[Path], report: Report = quietly) -> Comparison:
    folders = [opened(path) for path in paths]
    first = folders[0].run.suite
    for folder in folders:
        if (suite := folder.run.suite).digest != first.digest:
            cause = (
                f"its suite ({suite.name}, digest {suite.digest[:12]}) is not that of {paths[0]} "
                f"({first.name}, digest {first.digest[:12]})"
            )
            raise InputError(cause, str(folder.path), hint="compare runs of one release, or of one seed")
    runs = [score_run(folder, report) for folder in folders]
    by_case = [grouped(run.trials, "id") for run in runs]
    shared = sorted(set(by_case[0]).intersection(*by_case))
    if not shared:
        raise InputError("these runs have no finished case in common", hint="run each agent on the same split")
    entries = [
        ComparedRun(name, run, {case: cases[case] for case in shared})
        for name, run, cases in zip(_names(folders), runs, by_case, strict=True)
    ]
    return Comparison(sorted(entries, key=lambda entry: -fmean(scored.score.rca_f1 for scored in entry.trials())))


def _names(folders: Sequence[RunFolder]) -> list[str]:
    """The agent's, with the folder's and then a number where that does not tell runs apart."""
    names = [folder.run.agent for folder in folders]
    for marks in ([folder.path.resolve().name for folder in folders], range(1, len(folders) + 1)):
        uses = Counter(names)
        names = [f"{name} ({mark})" if uses[name] > 1 else name for name, mark in zip(names, marks, strict=True)]
    return names


def _gaps(first: ComparedRun, second: ComparedRun, metric: str) -> dict[str, float]:
    others = second.means(metric)
    return {case: round(mean - others[case], 12) for case, mean in first.means(metric).items()}


def _tested(gaps: Sequence[float]) -> Json:
    difference = paired(gaps)
    return {
        "cases": len(gaps),
        "difference": difference.mean,
        "interval": [difference.low, difference.high],
        "p_value": difference.p_value,
        "wins": sum(gap > 0 for gap in gaps),
        "ties": sum(gap == 0 for gap in gaps),
        "losses": sum(gap < 0 for gap in gaps),
    }


def _pair(first: ComparedRun, second: ComparedRun) -> Json:
    gaps = _gaps(first, second, "rca_f1")
    categories = {name: grouped(trials, "id") for name, trials in grouped(first.trials(), "category").items()}
    return {
        "first": first.name,
        "second": second.name,
        **_tested(list(gaps.values())),
        "by_metric": {metric: _tested(list(_gaps(first, second, metric).values())) for metric in HEADLINE},
        "by_category": {name: _tested([gaps[case] for case in cases]) for name, cases in categories.items()},
    }


def _verdict(pair: Json) -> str:
    first, second, gap, chance = pair["first"], pair["second"], pair["difference"], pair["corrected_p_value"]
    test = "p < 0.001" if chance < 0.001 else f"p = {chance:.3f}"
    if not pair["wins"] and not pair["losses"]:
        return f"{first} and {second} score the same on every case."
    if pair["within_noise"]:
        return f"The gap of {abs(gap):.3f} between {first} and {second} is within noise ({test})."
    ahead, behind = (first, second) if gap > 0 else (second, first)
    return f"{ahead} is ahead of {behind} by {abs(gap):.3f}, which is more than noise ({test})."
