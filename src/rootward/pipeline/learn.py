"""The pipeline of `rootward learn`."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from rootward.learn.bursts import PastCase
from rootward.learn.case_folder import TRUTH, Truth, is_case_folder, read_case_folder
from rootward.learn.causes import learn_from_cases
from rootward.learn.draft import Draft
from rootward.learn.history import learn_from_history
from rootward.learn.radio import MAX_BANK, learn_from_sessions
from rootward.learn.radio_cases import past_session
from rootward.model.names import NameIndex
from rootward.model.notices import Warnings
from rootward.pipeline.site import Site
from rootward.readers.reading import Reading
from rootward.util.errors import InputError


def learn(paths: list[str], site: Site, progress: Callable[[str], None]) -> Draft:
    if len(paths) == 1 and is_case_folder(Path(paths[0])):
        warnings = Warnings()
        draft = _learn_from_folder(Path(paths[0]), site, warnings, progress)
    else:
        reading, _ = site.read(paths, progress, unify_names=True)
        if reading.sessions and not reading.records:
            hint = "put each in cases/, and say in truth.jsonl whether it was degraded; docs/radio.md shows how"
            raise InputError("radio sessions need labels to be learned from", paths[0], hint=hint)
        draft, warnings = learn_from_history(reading, progress), reading.warnings
    draft.warnings[:0] = warnings.texts()
    return draft


def _learn_from_folder(folder: Path, site: Site, warnings: Warnings, progress: Callable[[str], None]) -> Draft:
    labelled, problems = read_case_folder(folder)
    storms, sessions = [], []
    for number, case in enumerate(labelled, 1):
        progress(f"reading case {number:,} of {len(labelled):,}")
        try:
            reading, _ = site.read([str(case.path)], progress, unify_names=True)
            if reading.sessions:
                sessions.append(past_session(case, reading.sessions, site.radio_model, str(folder / TRUTH)))
            if reading.records or not reading.sessions:
                storms.append(_past_storm(case.truth, reading, warnings))
        except InputError as error:
            problems.append(error)
        else:
            warnings.merge(reading.warnings)
    if not storms and not sessions:
        raise problems[0]
    for problem in problems:
        warnings.add(problem, "cases that were left out")
    if not sessions:
        return learn_from_cases(storms, site.knowledge)
    if len(sessions) > MAX_BANK:
        raise InputError(f"more than {MAX_BANK:,} radio sessions", str(folder), hint="learn from the latest ones")
    radio = learn_from_sessions(sessions, site.radio_model, progress)
    if not storms:
        return radio
    draft = learn_from_cases(storms, site.knowledge)
    return replace(draft, description=f"{draft.description} {radio.description}", history=radio.history)


def _past_storm(truth: Truth, reading: Reading, warnings: Warnings) -> PastCase:
    heard = NameIndex({record.device for record in reading.evidence if record.device})
    named = {name: reading.topology.find(name) or heard.find(name) for name in (truth.faulty and truth.devices) or ()}
    for name in (name for name, found in named.items() if found is None):
        warnings.add(
            f'case {truth.case}: its root "{name}" is in neither its records nor the topology', "unknown roots"
        )
    roots = [found or name for name, found in named.items()]
    return PastCase(truth.case, truth.faulty, roots, reading.evidence, reading.topology)
