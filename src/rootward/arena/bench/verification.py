"""Checks a run's folder, or a package, and lists everything that is wrong with it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rootward.arena.bench import package, records
from rootward.arena.bench.invariants import TrialChecker, release_problem, run_problems, why_unofficial
from rootward.arena.bench.package import File, Manifest, Side
from rootward.arena.bench.records import Run, RunFolder, Slot, Trial
from rootward.arena.bench.scores import Json, Report, Scored, headline, how_to_resume, quietly, score_trial
from rootward.arena.bench.scrubbing import leak_in
from rootward.arena.tools.records import Call
from rootward.util.documents import load_yaml
from rootward.util.errors import InputError

_REQUIRED = (("info", "name"), ("info", "authors"), ("agent", "model"), ("agent", "framework"))


@dataclass
class Verification:
    problems: list[InputError] = field(default_factory=list)
    run: Run | None = None
    trials: list[Scored] = field(default_factory=list)

    def add(self, file: Path, *causes: str, hint: str | None = None) -> None:
        self.problems += [InputError(cause, str(file), hint=hint) for cause in causes]

    @contextmanager
    def collecting_errors(self) -> Iterator[None]:
        """A file that cannot be read is one more problem."""
        try:
            yield
        except InputError as error:
            if all(error.problem != known.problem for known in self.problems):
                self.problems.append(InputError(error.cause, error.file, error.line))

    def as_json(self) -> Json:
        problems = [{"file": error.file, "line": error.line, "cause": error.cause} for error in self.problems]
        result: Json = {"schema": 1, "sound": not problems, "problems": problems}
        if self.run and not problems:
            unofficial = why_unofficial(self.run)
            result |= {"agent": self.run.agent, "suite": self.run.suite.name, "digest": self.run.suite.digest}
            result |= {"official": not unofficial, "why_unofficial": unofficial} | headline(self.trials)
        return result


def verify(path: Path, trajectories: Path | None = None, report: Report = quietly) -> Verification:
    if (path / records.RUN).is_file() and trajectories is None:
        return verify_run(RunFolder.open(path), report)
    if not path.exists():
        raise InputError("no such file or folder", str(path), hint="check the path")
    path = path.resolve() if path.name in ("", "..") else path
    if (path / package.IDENTITY).is_file() and path.name.endswith(package.SUFFIX):
        path, trajectories = path.with_name(path.name.removesuffix(package.SUFFIX)), path
    found = [path] if _is_package(path) else sorted(filter(_is_package, path.glob("[!.]*")))
    if len(found) != 1:
        hint = f"it holds packages: {', '.join(map(str, found))}" if found else "give what `bench run` or `pack` wrote"
        raise InputError("this is neither the folder of a run nor a scores package", str(path), hint=hint)
    beside = found[0].with_name(found[0].name + package.SUFFIX)
    return _PackageCheck(found[0], trajectories or beside).verdict(report)


def verify_run(folder: RunFolder, report: Report = quietly) -> Verification:
    verdict, run = Verification(), folder.run
    if not _admit(verdict, run, folder.path / records.RUN):
        return verdict
    checker, cases, slots = TrialChecker(run), run.cases_by_id(), run.slots()
    _check_trial_set(verdict, folder.path / records.TRIALS, slots, how_to_resume(folder))
    for number, slot in enumerate(slots, 1):
        report(f"checking trial {number:,} of {len(slots):,}")
        if (place := folder.folder_of(slot.id)).is_dir():
            with verdict.collecting_errors():
                trial = records.parsed(Trial, records.read_bytes(place / records.TRIAL), place / records.TRIAL)
                _check_hashes(verdict, place, trial.files, {records.TRIAL})
                calls = folder.calls(trial.model_copy(update=slot._asdict()))
                verdict.add(place, *checker.problems(slot, trial, calls))
                verdict.trials.append(score_trial(run, cases[slot.case], trial, calls))
    for trial_id, cause in checker.network_mismatches():
        verdict.add(folder.folder_of(trial_id), cause)
    return verdict


class _PackageCheck:
    def __init__(self, scores: Path, trajectories: Path) -> None:
        self._folders: dict[Side, Path] = {"scores": scores, "trajectories": trajectories}
        self._verdict = Verification()

    def verdict(self, report: Report) -> Verification:
        verdict, (scores, trajectories) = self._verdict, self._folders.values()
        if not trajectories.is_dir():
            cause = "the trajectories are not here, and the scores rest on them"
            verdict.add(trajectories, cause, hint="say where they are with --trajectories DIR")
            return verdict
        name = scores.name
        with verdict.collecting_errors():
            manifest = self._record(Manifest, File("scores", package.MANIFEST))
            name = manifest.name
            _check_hashes(verdict, scores, manifest.scores, {package.README, package.METADATA, package.MANIFEST})
            _check_hashes(verdict, trajectories, manifest.trajectories, {package.README, package.METADATA})
        for side in self._folders:
            with verdict.collecting_errors():
                self._check_description(side)
        with verdict.collecting_errors():
            run = self._record(Run, File("scores", package.RUN))
            if _admit(verdict, run, scores / package.RUN):
                self._check_trials(run, report)
                if verdict.trials:
                    self._compare(package.of_run(run, verdict.trials, name))
        return verdict

    def _check_trials(self, run: Run, report: Report) -> None:
        verdict, checker, cases, slots = self._verdict, TrialChecker(run), run.cases_by_id(), run.slots()
        trials = self._folders["trajectories"] / "trials"
        _check_trial_set(verdict, self._folders["scores"] / "results" / "trials", slots)
        _check_trial_set(verdict, trials, slots)
        for number, slot in enumerate(slots, 1):
            report(f"checking trial {number:,} of {len(slots):,}")
            if (trials / slot.id).is_dir():
                with verdict.collecting_errors():
                    trial, calls = self._record(Trial, package.in_trial(slot.id, package.RECORD)), self._calls(slot)
                    verdict.add(trials / slot.id, *checker.problems(slot, trial, calls))
                    scored = score_trial(run, cases[slot.case], trial.model_copy(update=slot._asdict()), calls)
                    verdict.trials.append(scored)
                    self._compare(package.of_trial(scored))
                    if not trial.submission and (trials / slot.id / "submission.json").exists():
                        verdict.add(trials / slot.id / "submission.json", "the agent submitted nothing")
        for trial_id, cause in checker.network_mismatches():
            verdict.add(trials / trial_id, cause)

    def _check_description(self, side: Side) -> None:
        for name in (package.README, package.METADATA):
            file = self._path(File(side, name))
            if leak_in(records.read_bytes(file).decode(errors="replace")):
                self._verdict.add(file, "it holds a key, or the path of a home folder")
        metadata = _decoded(file)
        for part, key in _REQUIRED:
            section = metadata.get(part) if isinstance(metadata, dict) else None
            if not isinstance(section, dict) or not section.get(key):
                self._verdict.add(file, f"it lacks {part}.{key}")

    def _compare(self, expected: dict[File, Any]) -> None:
        for file, value in expected.items():
            with self._verdict.collecting_errors():
                if difference := next(_differences(_decoded(self._path(file)), value, ""), None):
                    self._verdict.add(self._path(file), difference)

    def _path(self, file: File) -> Path:
        return self._folders[file.side] / file.name

    def _record(self, kind: type[records.Model], file: File) -> records.Model:
        return records.parsed(kind, records.read_bytes(self._path(file)), self._path(file))

    def _calls(self, slot: Slot) -> list[Call]:
        file = self._path(package.in_trial(slot.id, package.MESSAGES))
        return package.calls_from(records.read_bytes(file), file)


def _is_package(path: Path) -> bool:
    return (path / package.MANIFEST).is_file() or (path / package.RUN).is_file()


def _admit(verdict: Verification, run: Run, file: Path) -> bool:
    """Whether its list of trials is good enough to go on with."""
    verdict.run = run
    verdict.add(file, *run_problems(run), *filter(None, [release_problem(run)]))
    resealed = run.model_copy(update={"suite": run.suite.sealed()})
    return not any(run_problems(resealed))


def _check_trial_set(verdict: Verification, folder: Path, slots: Iterable[Slot], hint: str | None = None) -> None:
    expected, present = {slot.id for slot in slots}, {path.name for path in folder.glob("[!.]*") if path.is_dir()}
    missing = sorted(expected - present)
    for name in missing:
        verdict.add(folder / name, "this trial is missing", hint=hint if name == missing[-1] else None)
    for name in sorted(present - expected):
        verdict.add(folder / name, "this trial is not one of the run's")


def _check_hashes(verdict: Verification, folder: Path, hashes: dict[str, str], unhashed: set[str]) -> None:
    """Hidden files are passed over: a clone has .git, and a file manager leaves its own."""
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    present = {name.as_posix() for name in names if not any(part.startswith(".") for part in name.parts)}
    for name in sorted((present | set(hashes)) - unhashed):
        if name not in present:
            verdict.add(folder / name, "no such file or folder")
        elif name not in hashes:
            verdict.add(folder / name, "this file was added")
        else:
            with verdict.collecting_errors():
                if records.sha256(records.read_bytes(folder / name)) != hashes[name]:
                    verdict.add(folder / name, "it was changed: its SHA-256 is not the recorded one")


def _decoded(file: Path) -> Any:
    data = records.read_bytes(file)
    try:
        if file.suffix == ".yaml":
            return load_yaml(data.decode(), str(file))
        return [json.loads(line) for line in data.splitlines()] if file.suffix == ".jsonl" else json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is damaged: {error}", str(file)) from None


def _differences(found: Any, expected: Any, place: str) -> Iterator[str]:
    if isinstance(found, dict) and isinstance(expected, dict):
        for key in expected | found:
            yield from _differences(found.get(key), expected.get(key), f"{place}.{key}")
    elif isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        for index, (one, other) in enumerate(zip(found, expected, strict=True)):
            yield from _differences(one, other, f"{place}.{index}")
    elif found != expected:
        yield f"{place.lstrip('.') or 'its content'} is {_brief(found)}, but the record gives {_brief(expected)}"


def _brief(value: Any) -> str:
    if isinstance(value, list | dict):
        return f"a {'list' if isinstance(value, list) else 'mapping'} of {len(value)}"
    return json.dumps(value, default=str)[:80]
