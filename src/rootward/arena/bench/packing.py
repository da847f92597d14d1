"""Writes a run as a submission. Nothing is uploaded."""

import re
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from rootward import __version__
from rootward.arena.bench import package, records
from rootward.arena.bench.invariants import why_unofficial
from rootward.arena.bench.package import File, Manifest, Side
from rootward.arena.bench.records import Run, RunFolder
from rootward.arena.bench.scores import Json, Report, Scored, how_to_resume, opened, quietly
from rootward.arena.bench.scrubbing import Scrubber, leak_in
from rootward.arena.bench.verification import verify_run
from rootward.util.errors import InputError, InputErrors
from rootward.util.output import adding_to, check_folder, check_new
from rootward.util.text import counted, listed, printable

NOT_NIKA = "These figures come from rootward's own lab and faults. They are not comparable with NIKA's leaderboard."
_HUB_HEADER = {"configs": [{"config_name": "trials", "data_files": package.INDEX}], "tags": ["networking", "agents"]}


class Credits(NamedTuple):
    name: str
    authors: str
    model: str | None = None
    framework: str | None = None


class Packed(NamedTuple):
    scores: Path
    trajectories: Path
    run: Run
    why_unofficial: list[str]


def pack(path: Path, credits: Credits, out: Path | None = None, report: Report = quietly) -> Packed:
    for option, text in credits._asdict().items():
        if text is not None and (not text.strip() or leak_in(text)):
            raise InputError(f"--{option} is empty, or holds a key or a home folder", hint="give it in plain words")
    folder, out = opened(path), out or path / "packages"
    name = _package_name(folder.run, credits.name)
    targets: dict[Side, Path] = {"scores": out / name, "trajectories": out / f"{name}{package.SUFFIX}"}
    check_folder(out, "packages")
    for target in targets.values():
        check_new(target)
    trials = _valid_trials(folder, report)
    with adding_to(out, "packages") as draft:
        _write(_Writer(draft), folder, trials, credits, name, report)
        for side, target in targets.items():
            (draft / side).rename(draft / target.name)
    return Packed(targets["scores"], targets["trajectories"], folder.run, why_unofficial(folder.run))


def _package_name(run: Run, name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    slug = "_".join(re.findall("[a-z0-9]+", plain))[:60].strip("_") or "agent"
    return f"{re.sub('[^0-9]', '', run.created)[:8]}_{slug}"


def _valid_trials(folder: RunFolder, report: Report) -> list[Scored]:
    slots = folder.run.slots()
    if missing := [slot.id for slot in slots if not folder.has(slot)]:
        cause = f"the run lacks {len(missing):,} of its {counted(len(slots), 'trial')} ({listed(missing)})"
        raise InputError(cause, str(folder.path), hint=how_to_resume(folder))
    verdict = verify_run(folder, report)
    if verdict.problems:
        raise InputErrors(verdict.problems)
    return verdict.trials


class _Writer:
    def __init__(self, root: Path) -> None:
        self._root = root
        self.hashes: dict[Side, dict[str, str]] = {"scores": {}, "trajectories": {}}

    def unhashed(self, file: File, data: bytes) -> None:
        path = self._root / file.side / file.name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    def hashed(self, file: File, data: bytes) -> None:
        self.unhashed(file, data)
        self.hashes[file.side][file.name] = records.sha256(data)

    def values(self, files: dict[File, Any]) -> None:
        for file, value in files.items():
            self.hashed(file, package.encoded(file.name, value))


def _write(
    writer: _Writer, folder: RunFolder, trials: list[Scored], credits: Credits, name: str, report: Report
) -> None:
    cleaner = Scrubber(folder.path)
    run, cleaned = cleaner.run(folder.run), []
    for number, scored in enumerate(trials, 1):
        report(f"packing trial {number:,} of {len(trials):,}")
        trial = cleaner.trial(scored.trial)
        cleaned.append(scored._replace(trial=trial))
        calls = [cleaner.call(call) for call in folder.calls(trial)]
        writer.values({package.in_trial(trial.id, package.RECORD): trial.model_dump(exclude={"files"})})
        writer.values({package.in_trial(trial.id, package.MESSAGES): package.as_messages(calls)})
        writer.values(package.of_trial(cleaned[-1]))
        for kept, clean in ((records.STATE, cleaner.state), (records.LOG, cleaner.from_host)):
            if kept in scored.trial.files:
                text = records.read_bytes(folder.folder_of(trial.id) / kept).decode(errors="replace")
                writer.hashed(package.in_trial(trial.id, kept), clean(text).encode(errors="replace"))
    writer.values({File("scores", package.RUN): run.model_dump()} | package.of_run(run, cleaned, name))

    metadata = package.encoded(package.METADATA, _metadata(run, cleaned, credits))
    for side in writer.hashes:
        writer.unhashed(File(side, package.METADATA), metadata)
        writer.unhashed(File(side, package.README), _readme(run, credits, name, side).encode())
    manifest = Manifest(name=name, scores=writer.hashes["scores"], trajectories=writer.hashes["trajectories"])
    writer.unhashed(File("scores", package.MANIFEST), package.encoded(package.MANIFEST, manifest.model_dump()))


def _metadata(run: Run, trials: list[Scored], credits: Credits) -> Json:
    models = ", ".join(sorted({model for scored in trials for model in scored.trial.usage.models}))
    return {
        "info": {"name": printable(credits.name), "authors": printable(credits.authors)},
        "agent": {
            "model": printable(credits.model or models or "none"),
            "framework": printable(credits.framework or run.agent),
            "tools": run.suite.tools,
            "skills": [],
            "optimization_methods": [],
            "tags": [],
            "extra": {"packed_by": f"rootward {__version__}"},
        },
    }


def _readme(run: Run, credits: Credits, name: str, side: Side) -> str:
    unofficial = why_unofficial(run)
    paragraphs = [
        f"# {_as_text(credits.name)}: {side}",
        f"By {_as_text(credits.authors)}. A run of {_as_text(run.agent)} in rootward's arena: suite "
        f"{_as_text(run.suite.name)}, {f'{run.split} split' if run.split else 'both splits'}, "
        f"{counted(len(run.cases), 'case')}, {counted(run.repeats, 'repeat')}.",
        f"**Unofficial:** {_as_text('; '.join(unofficial))}." if unofficial else "It is official: a whole split.",
        NOT_NIKA,
        f"The scores are in `results/metrics.json` of `{name}`. Every call is under `trials/` in "
        f"`{name}{package.SUFFIX}`, whose `{package.INDEX}` has a row for each trial. "
        "Secrets and the machine's paths were taken out. With both folders side by side, this recomputes the scores:",
        f"```sh\nrootward bench verify {name}\n```",
    ]
    header = f"---\n{package.encoded('.yaml', _HUB_HEADER).decode()}---\n\n" if side == "trajectories" else ""
    return header + "\n\n".join(paragraphs) + "\n"


def _as_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&#])", r"\\\1", printable(text))
