"""The leaderboard as a static page. Each trial is a file beside it, which the page loads when it is asked for."""

import base64
import gzip
import hashlib
import json
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from rootward import __version__
from rootward.arena.bench.comparison import Comparison
from rootward.arena.bench.scores import Json, Report, Scored, quietly
from rootward.arena.bench.scrubbing import Scrubber, within
from rootward.arena.bench.trajectories import FLAGS, wasted_calls
from rootward.arena.tools.records import Call
from rootward.util.errors import InputError
from rootward.util.output import (
    LEADERBOARD,
    LEADERBOARD_TRIAL,
    adding_to,
    check_folder,
    check_replaceable,
    is_ours,
    is_stream,
    writing,
)
from rootward.util.text import counted, printable

_TRIAL_FILES = "[0-9]*-" + "[0-9a-f]" * 10 + "-[0-9]*.js"


def check_leaderboard(path: Path) -> Path:
    """Returns the folder of trials, which has to stay beside the page."""
    with writing(LEADERBOARD.name, path):
        if is_stream(path):
            raise InputError("a leaderboard is a page with a folder beside it", str(path), hint="give --html a file")
        check_replaceable(path, LEADERBOARD)
    beside = path.with_name(f"{path.stem}_trials")
    check_folder(beside, LEADERBOARD.name)
    return beside


def write_leaderboard(comparison: Comparison, path: Path, report: Report = quietly) -> Path:
    """Returns the folder of trials."""
    beside = check_leaderboard(path)
    with adding_to(path.parent, LEADERBOARD.name, replaces=(LEADERBOARD, LEADERBOARD_TRIAL)) as draft:
        trials = draft / beside.name
        trials.mkdir()
        _write_trials(comparison, trials, report)
        (draft / path.name).write_text(_page(comparison, beside.name), encoding="utf-8", errors="replace")
        current = {file.name for file in trials.iterdir()}
    with writing(LEADERBOARD.name, beside):
        for file in beside.glob(_TRIAL_FILES):
            if file.name not in current and is_ours(file, LEADERBOARD_TRIAL):
                file.unlink()
    return beside


def _write_trials(comparison: Comparison, beside: Path, report: Report) -> None:
    for place, entry in enumerate(comparison.entries):
        folder, trials = entry.scored.folder, entry.scored.trials
        cleaner = Scrubber(folder.path)
        for number, scored in enumerate(trials, 1):
            report(f"writing trial {number:,} of {len(trials):,} of {entry.name}")
            text = json.dumps(_details(scored, folder.calls(scored.trial), cleaner), separators=(",", ":"))
            # A script, since a page that is opened as a file may not fetch. Base64 leaves nothing in it to obey.
            packed = base64.b64encode(gzip.compress(text.encode(), compresslevel=3, mtime=0)).decode()
            key = f"{place}-{scored.trial.id}"
            (beside / f"{key}.js").write_text(f'trialLoaded("{key}", "{packed}");\n', encoding="ascii")


def _details(scored: Scored, calls: list[Call], cleaner: Scrubber) -> Json:
    trial, wasted = cleaner.trial(scored.trial), set(wasted_calls(calls))
    return {
        **trial.model_dump(include={"task", "report", "submission", "usage", "side_effects", "symptom"}),
        "truth": scored.case.truth.model_dump(),
        "calls": [
            cleaner.call(call).model_dump(mode="json", include={"number", "tool", "arguments", "output", "error"})
            | {
                "after": f"{call.time - calls[0].time:.1f}",
                "took": f"{call.seconds:.2f}",
                "wasted": call.number in wasted,
            }
            for call in calls
        ],
    }


def _page(comparison: Comparison, beside: str) -> str:
    clean = Scrubber(comparison.entries[0].scored.folder.path).from_host
    board = within(comparison.as_json(), clean)
    data = {
        "folder": quote(beside, errors="replace"),
        "runs": [[scored.as_json() for scored in entry.scored.trials] for entry in comparison.entries],
    }
    script = "\n".join(['"use strict";', _asset("rootward.report", "dom.js"), _own("leaderboard.js")])
    style = _asset("rootward.report", "report.css") + _own("leaderboard.css")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"printable": printable, "counted": counted}
    return environment.from_string(_own("leaderboard.html")).render(
        board=board,
        flags=FLAGS,
        data=Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")),
        script=Markup(script),
        style=Markup(style),
        # 'strict-dynamic' lets the page's one script, and nothing else, load a trial's file.
        policy=f"default-src 'none'; img-src data:; base-uri 'none'; script-src {_hash(script)} 'strict-dynamic'; "
        f"style-src {_hash(style)}",
        version=__version__,
    )


def _asset(package: str, name: str) -> str:
    return files(package).joinpath("assets", name).read_text(encoding="utf-8")


def _own(name: str) -> str:
    return _asset("rootward.arena.bench", name)


def _hash(content: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
