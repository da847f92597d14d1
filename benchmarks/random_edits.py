"""Records random edits of our own lab's configurations, and scores `rootward diagnose` on the recordings.

    python -m benchmarks.random_edits record --out DIR [--first-seed 1] [--seeds 14] [--edits 15] [--scenario NAME]
    python -m benchmarks.random_edits score DIR [--jobs 1]

Seeds that DIR has are passed over. Scoring needs no lab. `edit_cases.py` says what a recording holds.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.edit_cases import SCENARIOS, Case, Json, described, read_cases, record_seed, rootward
from rootward.arena.random_edits.generator import Edit
from rootward.util.errors import InputError

_LOSE_NOTHING = "  of those that lose no session and no next hop"


class Answer(NamedTuple):
    verdict: str
    said: str
    blamed: list[list[str]]
    """The devices of each cause."""
    quoted: list[list[tuple[str, str]]]
    """The lines that each cause quotes, with their devices."""

    def blames(self, edit: Edit) -> bool:
        return bool(self.blamed) and self.blamed[0][:1] == [edit.device]

    def quotes(self, edit: Edit, lines: list[str], causes: int | None = 1) -> bool:
        texts = [text for own in self.quoted[:causes] for device, text in own if device == edit.device]
        return any(_words(line) in _words(text) for line in lines for text in texts)


class Score(NamedTuple):
    case: Case
    alone: Answer
    compared: Answer | None
    """With the baseline. For a fault, among three harmless edits."""

    @property
    def edit(self) -> Edit:
        return self.case.truth.edit

    @property
    def has_the_line(self) -> bool:
        """With no baseline. A line that was dropped cannot be quoted, and its heading can."""
        lines = written(self.edit) if self.edit.after else self.case.headings()
        return self.alone.blames(self.edit) and self.alone.quotes(self.edit, lines)

    @property
    def has_the_guilty_line(self) -> bool:
        return bool(
            self.compared and self.compared.blames(self.edit) and self.compared.quotes(self.edit, both(self.edit))
        )

    @property
    def harmless_blamed(self) -> list[bool]:
        """For each of the three beside a fault: whether any cause quotes it, or names its device alone for no other."""
        answer, guilty = self.compared, self.edit.device
        return [
            (each.device != guilty and [each.device] in answer.blamed)
            or answer.quotes(each, [line for line in both(each) if line not in both(self.edit)], None)
            for each in self.case.truth.harmless_edits
            if answer
        ]


def written(edit: Edit) -> list[str]:
    """Of a swap, either line."""
    return [edit.after or "", *([edit.before] if edit.other_line else [])]


def both(edit: Edit) -> list[str]:
    return [each for each in (edit.before, edit.after) if each]


def _words(text: str) -> str:
    """With a space at each end, so that `area 1` is not found in `area 10`. Programs print `a = b;` as `a: b`."""
    return f" {' '.join(re.findall(r'[a-z0-9./!-]+', text.lower().replace('allowed ips', 'allowedips')))} "


def record(asked: argparse.Namespace) -> int:
    asked.out.mkdir(parents=True, exist_ok=True)
    failed = 0
    for seed in range(asked.first_seed, asked.first_seed + asked.seeds):
        if not (asked.out / f"{seed:04}-baseline.jsonl").exists():
            try:
                record_seed(seed, asked.scenario or SCENARIOS[seed % len(SCENARIOS)], asked.edits, asked.out)
            except InputError as error:
                print(f"{seed:04} NOT RECORDED: {error.cause}", file=sys.stderr)
                failed += 1
    print(f"{asked.out} has {len(read_cases(asked.out))} cases; seeds that could not be recorded: {failed}")
    return 1 if failed else 0


def answer_to(*arguments: str | Path) -> Answer:
    try:
        return answer_in(json.loads(rootward("diagnose", *arguments, "--format", "json")))
    except InputError as error:
        return Answer("crashed", error.cause, [], [])


def answer_in(diagnosis: Json) -> Answer:
    causes, evidence = diagnosis["causes"], {each["id"]: each for each in diagnosis["evidence"]}
    cited = {each["id"]: [evidence[name] for name in each["evidence"]] for each in diagnosis["anomalies"]}
    quoted = []
    for cause in causes:
        changes = [each for each in diagnosis.get("changes", ()) if each["anomaly"] == cause["anomaly"]]
        marked = [(line["device"], line["text"]) for each in changes for line in each["lines"] if line["guilty"]]
        quoted.append(marked or [(each["device"], each["text"]) for each in cited[cause["anomaly"]]])
    said = f"{diagnosis['verdict']}: {diagnosis['summary']}"
    return Answer(diagnosis["verdict"], said, [each["devices"] for each in causes], quoted)


def score_case(case: Case) -> Score:
    truth, compared = case.truth, None
    if truth.harmless_edits:
        compared = answer_to(case.among_harmless)
    elif not truth.is_fault:
        compared = answer_to(case.with_baseline())
    result = Score(case, answer_to(case.bundle), compared)
    misses = {
        "DEVICE": truth.is_fault and not result.alone.blames(truth.edit) and result.alone,
        "LINE": truth.is_fault and result.alone.blames(truth.edit) and not result.has_the_line and result.alone,
        "GUILTY LINE": truth.is_fault and not result.has_the_guilty_line and compared,
        "HARMLESS BESIDE IT": any(result.harmless_blamed) and compared,
        "HARMLESS": not truth.is_fault and result.alone.verdict in ("fault", "crashed") and result.alone,
        "HARMLESS, COMPARED": not truth.is_fault and compared and compared.verdict in ("fault", "crashed") and compared,
    }
    for name, answer in misses.items():
        if answer:
            print(f"MISS {name} {case.folder.name} {described(truth)}\n     {answer.said}", file=sys.stderr)
    return result


def share(label: str, outcomes: list[bool]) -> str:
    percent = f" ({sum(outcomes) / len(outcomes):.1%})" if outcomes else ""
    return f"{label}: {sum(outcomes)} of {len(outcomes)}{percent}"


def report(scores: list[Score]) -> Iterator[str]:
    faults = [each for each in scores if each.case.truth.is_fault]
    harmless = [each for each in scores if not each.case.truth.is_fault]
    all_up = [each for each in harmless if not (each.case.truth.sessions_down or each.case.truth.loses_paths)]
    mixed = [each for each in faults if each.compared]
    yield "with a baseline"
    yield share("  the guilty line, among three harmless edits", [each.has_the_guilty_line for each in mixed])
    yield share("  those harmless edits that are blamed", [one for each in mixed for one in each.harmless_blamed])
    spared = (zip(each.case.truth.harmless_edits, each.harmless_blamed, strict=True) for each in mixed)
    losing = {edit for each in mixed for edit in each.case.truth.losing_paths}
    yield share(
        "    of those that lose no next hop", [one for own in spared for edit, one in own if edit not in losing]
    )
    for label, own in (("harmless edits alone, called a fault", harmless), (_LOSE_NOTHING, all_up)):
        yield share(f"  {label}", [each.compared.verdict == "fault" for each in own if each.compared])
    yield "with none"
    yield share("  the right device", [each.alone.blames(each.edit) for each in faults])
    yield share("  the right line, or the section of a deleted one", [each.has_the_line for each in faults])
    yield share(
        "  a wrong cause named", [any(each.edit.device not in own for own in each.alone.blamed) for each in faults]
    )
    yield share("  faults called healthy", [each.alone.verdict == "healthy" for each in faults])
    for label, own in (("harmless edits called a fault", harmless), (_LOSE_NOTHING, all_up)):
        yield share(f"  {label}", [each.alone.verdict == "fault" for each in own])
    answers = [answer for each in scores for answer in (each.alone, each.compared) if answer]
    yield share("no diagnosis", [each.verdict == "crashed" for each in answers])


def score(asked: argparse.Namespace) -> int:
    if not (cases := read_cases(asked.folder)):
        raise InputError(f"{asked.folder} has no cases", hint="make some with: record --out DIR")
    steady = [case for case in cases if case.truth.is_steady]
    with ThreadPoolExecutor(asked.jobs) as pool:
        scores = list(pool.map(score_case, steady))
    print(f"our own lab, size s: {len(steady)} cases, and {len(cases) - len(steady)} left out as unsteady")
    print(*report(scores), sep="\n")
    return 0


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True, dest="command")
    recording = commands.add_parser("record", help="make edits in labs, one at a time, and save the cases")
    recording.add_argument("--out", type=Path, required=True, metavar="DIR")
    recording.add_argument("--first-seed", type=positive, default=1)
    recording.add_argument("--seeds", type=positive, default=14)
    recording.add_argument("--edits", type=positive, default=15)
    recording.add_argument("--scenario", choices=SCENARIOS)
    scoring = commands.add_parser("score", help="diagnose saved cases")
    scoring.add_argument("folder", type=Path, metavar="DIR")
    scoring.add_argument("--jobs", type=positive, default=1)
    asked = parser.parse_args()
    try:
        return record(asked) if asked.command == "record" else score(asked)
    except InputError as error:
        parser.exit(2, f"error: {error.cause}\n" + (f"  hint: {error.hint}\n" if error.hint else ""))
    except OSError as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    sys.exit(main())
