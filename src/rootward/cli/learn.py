"""`rootward learn`."""

import os
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rootward.cli import options as shared
from rootward.cli.output import Format, FormatOption, Progress, print_json, warn
from rootward.util.output import PACK, check_outputs, is_ours, writing
from rootward.util.text import counted, listed

if TYPE_CHECKING:
    from rootward.learn.draft import Draft

_SHOWN = 15


def learn(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="A case folder, or the files of an alarm history.")
    ],
    out: Annotated[Path, typer.Option(metavar="PACK", help="Where to write the pack.")],
    topology: shared.TopologyOption = None,
    knowledge: shared.KnowledgeOption = None,
    output: FormatOption = Format.text,
    timezone: shared.TimezoneOption = "UTC",
    year: shared.YearOption = None,
    date_order: shared.DateOrderOption = None,
    since: shared.SinceOption = None,
    until: shared.UntilOption = None,
    kind: shared.KindOption = None,
    column: shared.ColumnOption = None,
) -> None:
    """Build a knowledge pack from labelled cases, or from a history of alarms."""
    from rootward.learn.case_folder import TRUTH, is_case_folder
    from rootward.learn.draft import pack_file
    from rootward.pipeline.learn import learn as learn_from

    out = pack_file(out)
    if len(paths) == 1 and is_case_folder(Path(paths[0])):
        inputs = [f"{paths[0]}/{TRUTH}", f"{paths[0]}/cases"]
    else:
        inputs = paths = [name for path in paths for name in _without_the_pack(path, out)]
    check_outputs({PACK: out}, [*inputs, *(topology or []), *(knowledge or [])])
    site = shared.load_site(topology, knowledge, timezone, year, date_order, since, until, kind, column, fold=False)
    draft = learn_from(paths, site, Progress())
    result = _summary(draft, draft.write(out))
    warn(draft.warnings)
    if output is Format.json:
        print_json(result)
    else:
        _print_summary(result)


def _without_the_pack(path: str, out: Path) -> list[str]:
    """What an earlier run wrote into the history's folder, the pack and its backups, is no history."""
    from rootward.readers.sources import find_sources

    with writing(PACK.name, out):
        if not (is_ours(out, PACK) and Path(os.path.realpath(path)) in out.resolve().parents):
            return [path]
        files = [Path(source.name) for source in find_sources([path])]
        return [str(file) for file in files if not (file.name.startswith(out.name) and is_ours(file, PACK))] or [path]


def _summary(draft: "Draft", path: Path) -> dict[str, Any]:
    pack, names = draft.pack(), draft.names
    return {
        "pack": str(path),
        "description": draft.description,
        "kinds": [
            {"name": names[name], "type": name, "standing": standing} for name, standing in draft.standing.items()
        ],
        "relations": [
            {
                "cause": names[cause],
                "effect": names[effect],
                "when": each.when,
                "lag": each.lag,
                "support": each.support,
            }
            for each in pack.relations
            for cause in each.cause
            for effect in each.effect
            if cause != effect
        ],
        "normal": draft.normal,
        "cases": len(draft.cases) + len(draft.history.bank if draft.history else ()),
        "warnings": draft.warnings,
    }


def _print_summary(result: dict[str, Any]) -> None:
    from rootward.report.screen import Screen

    screen = Screen()
    screen.paragraph(result["description"])
    for standing, number in Counter(kind["standing"] for kind in result["kinds"]).items():
        screen.line(
            (f"  {standing} ({number}): ", "bold"),
            listed(k["name"] for k in result["kinds"] if k["standing"] == standing),
        )
    if relations := result["relations"]:
        heading = counted(len(relations), "relation")
        screen.heading(f"{heading}, the first {_SHOWN}" if len(relations) > _SHOWN else heading)
        for each in relations[:_SHOWN]:
            screen.line(
                f"  {each['cause']} -> {each['effect']}", (f"  ({' or '.join(each['when'])}; {each['support']})", "dim")
            )
    print()
    screen.paragraph(f"Wrote {result['pack']}. Review it, then use it with --knowledge.")
