"""What the commands on saved runs print as text."""

import shlex
from typing import TYPE_CHECKING, Any

from rootward.report.screen import Screen
from rootward.util.text import counted, printable

if TYPE_CHECKING:
    from rootward.arena.bench.verification import Verification

Json = dict[str, Any]

_METRICS = {
    "rca_f1": "root cause F1",
    "localization_f1": "localization F1",
    "fault_type_f1": "fault type F1",
    "detection": "detection",
}
_MAX_DETAILED_PAIRS = 3


def _figure(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"


def _interval(group: Json, metric: str = "rca_f1") -> str:
    return "{:.3f} to {:.3f}".format(*group["intervals"][metric])


def _figures(group: Json) -> list[str]:
    first, *others = (_figure(group[metric]) for metric in _METRICS)
    return [first, _interval(group), *others]


def _header(*before: str) -> list[str]:
    first, *others = _METRICS.values()
    return [*before, first, "95% interval", *others]


def _format_counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items() if count) or "none"


def _standing(result: Json) -> str:
    if result["official"]:
        return "Official: a whole split of a release, on its terms."
    return f"Unofficial: {'; '.join(result['why_unofficial'])}."


def print_score(score: Json) -> None:
    screen = Screen()
    split = f"{score['split']} split" if score["split"] else "both splits"
    size = f"{counted(score['trials'], 'trial')} of {counted(score['cases'], 'case')}"
    screen.line((score["agent"], "bold"), f"  suite {score['suite']}, {split}, {size}")
    screen.paragraph(_standing(score))
    if score["missing"]:
        screen.line((f"Missing, and not scored: {counted(len(score['missing']), 'trial')}.", "yellow"))
    print()
    rows = [[name, _figure(score[metric]), _interval(score, metric)] for metric, name in _METRICS.items()]
    rows += [["cases solved every time", _figure(score["case_consistency"]), ""]]
    screen.table(
        ["", "score", "95% interval"], [*rows, ["share of healthy trials", _figure(score["healthy_share"]), ""]]
    )
    for part in ("category", "size"):
        print()
        groups = score[f"by_{part}"].items()
        screen.table(_header(part, "cases"), [[name, group["cases"], *_figures(group)] for name, group in groups])
    print()
    seconds, calls, tokens = score["seconds"], score["calls"], score["tokens"]
    facts = {
        "outcomes": _format_counts(score["outcomes"]),
        "time": f"{seconds['mean']:,.1f} s a trial, {seconds['max']:,.1f} s at most",
        "calls": f"{calls['mean']:,.1f} a trial; of {calls['total']:,}, {score['failed_calls']:,} failed "
        f"and {score['wasted_calls']:,} were wasted",
        "tokens": f"{tokens['input']:,} in, {tokens['output']:,} out, ${score['cost_usd']:,.2f}, by its own account",
        "side effects": _format_counts(score["side_effects"]),
        "trials flagged": ", ".join(f"{n:,} for {name.replace('_', ' ')}" for name, n in score["flags"].items() if n),
        "harness errors": f"{score['harness_errors']:,}, none of them scored" if score["harness_errors"] else "",
    }
    for name, text in facts.items():
        screen.paragraph(text or "none", label=(name.ljust(16), "dim"))


def print_trials(trials: list[Json]) -> None:
    screen = Screen()
    screen.heading("Trials")
    for trial in trials:
        about = f"{trial['fault'] or 'healthy'} on {trial['scenario']} {trial['size']}"
        effort = f"{trial['outcome'].replace('_', ' ')}, {counted(trial['calls'], 'call')}"
        screen.paragraph(f"{about}: {effort}", label=f"{trial['id']}  {trial['rca_f1']:.3f}  ")
        effects = {"side_effects": _format_counts(trial["side_effects"])} if trial["side_effects"] else {}
        for name, why in (trial["flags"] | effects).items():
            screen.paragraph(why, label=(f"    {name.replace('_', ' ')}: ", "yellow"))


def print_comparison(comparison: Json) -> None:
    screen = Screen()
    screen.line((f"Suite {comparison['suite']}, {counted(comparison['cases'], 'shared case')}", "bold"))
    print()
    screen.table(_header("run", "trials"), [[run["name"], run["trials"], *_figures(run)] for run in comparison["runs"]])
    for pair in comparison["pairs"]:
        print()
        screen.paragraph(pair["verdict"], style="bold")
        groups = {"all": pair} | (pair["by_category"] if len(comparison["pairs"]) <= _MAX_DETAILED_PAIRS else {})
        rows = [
            [
                name,
                f"{group['difference']:+.3f}",
                "{:+.3f} to {:+.3f}".format(*group["interval"]),
                *(group[key] for key in ("wins", "ties", "losses")),
            ]
            for name, group in groups.items()
        ]
        screen.table(["category", "gap in root cause F1", "95% interval", "won", "tied", "lost"], rows)


def print_packed(packed: Json) -> None:
    print(printable(f"scores        {packed['scores']}"))
    print(printable(f"trajectories  {packed['trajectories']}"))
    screen = Screen()
    screen.paragraph(_standing(packed))
    screen.heading("Nothing was uploaded. To submit:")
    steps = (
        "Describe the agent in README.md and metadata.yaml. Read agent.log in a few trials: a secret of an unusual "
        "shape can get past the scrubbing.",
        "Publish the scores in a Git repository, and the trajectories as a data set on a hub such as Hugging Face.",
        "Tell readers how to check them, with the two folders side by side:",
    )
    for number, step in enumerate(steps, 1):
        screen.paragraph(step, label=f"{number}. ")
    print(printable(f"     rootward bench verify {shlex.quote(packed['scores'])}"))
    print()
    screen.paragraph(
        "The layout is NIKA's, but its leaderboard takes only runs of its own releases, so it will not take this one. "
        "To enter there, run the agent in NIKA and use `nika leaderboard submit`."
    )


def print_verification(verdict: "Verification") -> None:
    for problem in verdict.problems:
        print(printable(problem.problem))
        if problem.hint:
            print(printable(f"  hint: {problem.hint}"))
    if verdict.problems:
        print(f"Not sound: {counted(len(verdict.problems), 'problem')}.")
        return
    result, screen = verdict.as_json(), Screen()
    screen.paragraph(f"Sound: {counted(result['trials'], 'trial')} of {result['agent']} on suite {result['suite']}.")
    screen.paragraph("Recomputed: " + ", ".join(f"{name} {result[key]:.3f}" for key, name in _METRICS.items()) + ".")
    screen.paragraph(_standing(result))
