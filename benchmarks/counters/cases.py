"""Writes a set of cases of counters, and scores `rootward diagnose` on one.

    truth.jsonl              a line for each case
    cases/ID/metrics.json    a reply of Prometheus's `query_range`
    cases/ID/topology.csv    the cables

A fault is placed if the verdict is `fault`, the first cause blames only devices of the truth, and, where a link is at
fault, its resource is that link or one of its two ports. Any other first cause is wrong.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from pathlib import Path

from benchmarks.edit_cases import Json, rootward
from benchmarks.random_edits import positive
from rootward.model import resource
from rootward.util.errors import InputError

HEALTHY = "healthy"
End = tuple[str, str]
"""A device and its port."""


@dataclass
class Truth:
    case: str
    faulty: bool
    group: str
    devices: list[str] = field(default_factory=list)
    resources: list[str] = field(default_factory=list)
    """A faulty link, the port at which the fault was made, and the port at its other end."""
    onset: float | None = None
    notes: Json = field(default_factory=dict)
    """How the case was made, for whoever studies a miss."""

    @classmethod
    def of(cls, group: str, seed: int) -> "Truth":
        return cls(f"{group}-{seed:04}", group != HEALTHY, group)

    def blame_link(self, near: End, far: End) -> None:
        self.devices = [near[0], far[0]]
        self.resources = [resource.link(near, far), resource.interface(*near), resource.interface(*far)]


def write_case(
    folder: Path, reply: bytes, cables: Iterable[tuple[End, End]], addresses: dict[End, str] | None = None
) -> None:
    """The ports' addresses say which device a BGP peer is."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "metrics.json").write_bytes(reply)
    table = [["a_device", "a_interface", "b_device", "b_interface", *(["a_address", "b_address"] if addresses else [])]]
    table += [[*a, *b, *(addresses.get(end, "") for end in (a, b) if addresses)] for a, b in cables]
    (folder / "topology.csv").write_text("".join(",".join(row) + "\n" for row in table))


def add_truth(out: Path, truth: Truth) -> None:
    with (out / "truth.jsonl").open("a") as file:
        file.write(json.dumps(asdict(truth)) + "\n")


def read_truths(out: Path) -> list[Truth]:
    file = out / "truth.jsonl"
    return [Truth(**json.loads(line)) for line in file.read_text().splitlines()] if file.exists() else []


def outcome_of(truth: Truth, diagnosis: Json) -> str:
    if diagnosis["verdict"] != "fault":
        return "right" if diagnosis["verdict"] == HEALTHY and not truth.faulty else diagnosis["verdict"]
    first = diagnosis["causes"][0]
    has_devices = first["devices"] and set(first["devices"]) <= set(truth.devices)
    return "right" if has_devices and (not truth.resources or first["resource"] in truth.resources) else "wrong"


def judged(truth: Truth, case: Path) -> str:
    try:
        diagnosis = json.loads(rootward("diagnose", case, "--format", "json"))
    except InputError as error:
        diagnosis = {"verdict": "crashed", "summary": error.cause}
    if (outcome := outcome_of(truth, diagnosis)) != "right":
        place = " ".join(truth.resources[:1] or truth.devices)
        print(f"MISS {outcome} {truth.case} {place}\n     {diagnosis['summary']}", file=sys.stderr, flush=True)
    return outcome


def rows(truths: list[Truth], outcomes: Iterable[str]) -> Iterator[str]:
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for truth, outcome in zip(truths, outcomes, strict=True):
        groups[truth.group][outcome] += 1
        if truth.faulty:
            groups["all faults"][outcome] += 1
    yield "| case | placed, or rightly healthy | wrong cause | called healthy | inconclusive | no diagnosis |"
    yield "|---" * 6 + "|"
    for group in sorted(groups, key=lambda name: (name == HEALTHY, name == "all faults", name)):
        own = groups[group]
        misses = " | ".join(str(own[outcome]) for outcome in ("wrong", HEALTHY, "inconclusive", "crashed"))
        yield f"| {group} | {own['right']} of {own.total()} | {misses} |"


def score(asked: argparse.Namespace) -> int:
    if not (truths := [truth for truth in read_truths(asked.folder) if truth.group in (asked.only or [truth.group])]):
        sys.exit(f"{asked.folder} has no such cases")
    with ThreadPoolExecutor(asked.jobs) as pool:
        outcomes = pool.map(lambda truth: judged(truth, asked.folder / asked.cases / truth.case), truths)
        print(*rows(truths, outcomes), sep="\n")
    return 0


def command_line(about: str, verb: str, faults: Iterable[str], seeds: int, healthy: int) -> argparse.Namespace:
    """`verb` is the command that makes a set. For it, `wanted` lists the groups and seeds that the set still lacks."""
    parser = argparse.ArgumentParser(description=about, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands, groups = parser.add_subparsers(required=True, dest="command"), [*faults, HEALTHY]
    making = commands.add_parser(verb, help="add cases to a set")
    making.add_argument("--out", type=Path, required=True, metavar="DIR")
    making.add_argument("--first-seed", type=positive, default=1)
    making.add_argument("--seeds", type=positive, default=seeds, help="of each fault")
    making.add_argument("--healthy", type=positive, default=healthy, help="cases with no fault")
    scoring = commands.add_parser("score", help="diagnose the cases of a set")
    scoring.add_argument("folder", type=Path, metavar="DIR")
    scoring.add_argument("--cases", default="cases", metavar="NAME", help="the folder in DIR that holds them")
    for command in (making, scoring):
        command.add_argument("--only", nargs="+", choices=groups, metavar="GROUP", help=", ".join(groups))
        command.add_argument("--jobs", type=positive, default=1)
    asked = parser.parse_args()
    if asked.command == verb:
        done = {truth.case for truth in read_truths(asked.out)}
        asked.wanted = [
            (group, seed)
            for group in asked.only or groups
            for seed in range(asked.first_seed, asked.first_seed + (asked.healthy if group == HEALTHY else asked.seeds))
            if Truth.of(group, seed).case not in done
        ]
    return asked
