"""`rootward bench score`, `compare`, `judge`, `pack` and `verify`: all that is done with a saved run."""

from pathlib import Path
from typing import Annotated

import typer

from rootward.cli.model_options import opened as opened_model
from rootward.cli.model_options import takes_a_model
from rootward.cli.output import Format, FormatOption, Progress, complain, print_json, warn
from rootward.llm.options import ModelOptions
from rootward.util.errors import InputError
from rootward.util.text import printable

RunArgument = Annotated[Path, typer.Argument(metavar="DIR", help="The folder of a run.")]


def score(
    folder: RunArgument,
    output: FormatOption = Format.text,
    trials: Annotated[bool, typer.Option("--trials", help="Also list each trial, with its flags.")] = False,
) -> None:
    """Score a run from what it saved. No lab is needed."""
    from rootward.arena.bench.scores import opened, score_run
    from rootward.cli.bench_output import print_score, print_trials

    scored = score_run(opened(folder), Progress())
    result = scored.as_json()
    (print_json if output is Format.json else print_score)(result)
    if trials and output is Format.text:
        print_trials(result["per_trial"])
    warn(scored.warnings())


def compare(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Runs of one suite, or a folder of them.")],
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a leaderboard with every trajectory.")
    ] = None,
    output: FormatOption = Format.text,
) -> None:
    """Compare runs case by case, and say which gaps are within noise."""
    from rootward.arena.bench.comparison import compare as compare_runs
    from rootward.arena.bench.leaderboard import check_leaderboard, write_leaderboard
    from rootward.arena.bench.records import runs_in
    from rootward.cli.bench_output import print_comparison

    folders = [run for folder in folders for run in runs_in(folder) or [folder]]
    if len(folders) < 2 and html is None:
        raise InputError("give two runs or more", hint="for one run, use `rootward bench score`, or add --html FILE")
    if html is not None:
        check_leaderboard(html)
    progress = Progress()
    comparison = compare_runs(folders, progress)
    if html is not None:
        beside = write_leaderboard(comparison, html, progress)
        complain("note", printable(f"wrote {html}; keep the folder {beside.name} beside it"))
    (print_json if output is Format.json else print_comparison)(comparison.as_json())
    warn(comparison.warnings())


@takes_a_model("everywhere")
def judge(
    folder: RunArgument,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N trials.")] = None,
    output: FormatOption = Format.text,
    model: ModelOptions | None = None,
) -> None:
    """Get a language model's opinion of each trajectory. It never counts towards a score."""
    from rootward.arena.bench import llm_judge
    from rootward.arena.bench.scores import opened
    from rootward.report.screen import Screen

    with opened_model(model) as client:
        if client is None:
            raise InputError("name the model that is to judge", hint="for example: --model openai:gpt-5-mini")
        result = llm_judge.judge(opened(folder), client, limit, Progress())
    warn(result["warnings"])
    if output is Format.json:
        print_json(result)
        return
    screen, columns, trials = Screen(), (*llm_judge.CRITERIA, "comment"), result["trials"]
    screen.table(["trial", *columns], ([each["id"], *map((each["opinion"] or {}).get, columns)] for each in trials))
    tokens = sum(each["tokens"] for each in trials)
    screen.paragraph(
        f"The opinion of {result['model']}, from 1 to 5, for {tokens:,} tokens. It is no score.", style="dim"
    )


def pack(
    folder: RunArgument,
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="What to call the entry.")],
    authors: Annotated[str, typer.Option(metavar="NAMES", help="Who made the agent.")],
    model: Annotated[str | None, typer.Option(metavar="NAME", help="[default: what the agent reported]")] = None,
    framework: Annotated[str | None, typer.Option(metavar="NAME", help="[default: the agent's name]")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where both go.  [default: DIR/packages]")] = None,
    output: FormatOption = Format.text,
) -> None:
    """Write a finished run as a scores package and a trajectories package. Nothing is uploaded."""
    from rootward.arena.bench import packing
    from rootward.cli.bench_output import print_packed

    packed = packing.pack(folder, packing.Credits(name, authors, model, framework), out, Progress())
    result = {"scores": str(packed.scores), "trajectories": str(packed.trajectories)}
    standing = {"official": not packed.why_unofficial, "why_unofficial": packed.why_unofficial}
    (print_json if output is Format.json else print_packed)(result | standing)
    if packed.run.suite.name == "private":
        warn(["the packages hold every case of this private suite, with its truth"])


def verify(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A package, or the folder of a run.")],
    trajectories: Annotated[Path | None, typer.Option(metavar="DIR", help="[default: beside the scores]")] = None,
    output: FormatOption = Format.text,
) -> None:
    """Recompute every score, and look for trials that were edited, left out, added or copied."""
    from rootward.arena.bench import verification
    from rootward.cli.bench_output import print_verification

    verdict = verification.verify(path, trajectories, Progress())
    if output is Format.json:
        print_json(verdict.as_json())
    else:
        print_verification(verdict)
    if verdict.problems:
        raise typer.Exit(2)


def register(app: typer.Typer) -> None:
    app.command(epilog="Example: rootward bench score runs/mine --format json")(score)
    app.command(epilog="Example: rootward bench compare runs/mine runs/rootward --html board.html")(compare)
    app.command(epilog="Example: rootward bench judge runs/mine --model openai:gpt-5-mini")(judge)
    app.command(epilog='Example: rootward bench pack runs/mine --name "My agent" --authors "My team"')(pack)
    app.command(epilog="Example: rootward bench verify runs/mine/packages")(verify)
