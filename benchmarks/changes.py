"""Times the judgement of a change in made-up networks and repositories, and checks each answer.

    python -m benchmarks.changes [CASE...] [--seed 1] [--keep DIR]

All are whole processes. A change to 1,000 routers is set beside `rootward diagnose` of the same files with no
baseline, and a repository beside one that has only its last few revisions. The status is 1 if an answer is wrong.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.configurations import Case, clos, ospf_areas
from benchmarks.measure import ROOTWARD, Cost, run

INCIDENT = int(datetime(2026, 5, 4, 9, tzinfo=UTC).timestamp())
HELLO = " ip ospf hello-interval 3\n"
WIDER = "ip prefix-list OURS permit 172.16.0.0/12"
# The kind of router, a pattern, what takes the place of its first match, and the verdict.
Edit = tuple[str, str, str, str]
EDITS: dict[str, tuple[str, Callable[..., Case], Edit]] = {
    "description": ("a description", ospf_areas, ("core", r"(interface Gig.*\n)", r"\1 description x\n", "healthy")),
    "cost": ("a core link's cost", ospf_areas, ("core", r"(interface Gig.*\n)", r"\1 ip ospf cost 50\n", "healthy")),
    "hello": ("a core link's hello interval", ospf_areas, ("core", r"(interface Gig.*\n)", rf"\1{HELLO}", "fault")),
    "border": ("OSPF shut on a border router", ospf_areas, ("abr", r"(router ospf 1\n)", r"\1 shutdown\n", "fault")),
    "network": ("a site's BGP network", ospf_areas, ("site", r"(network \S+ mask \S+)\.0\n", r"\1.128\n", "fault")),
    "acl": ("a site's ACL", ospf_areas, ("site", r"( permit ip)", r" deny tcp any any eq 443\n\1", "fault")),
    "leaf": ("a leaf's prefix list", clos, ("leaf", "le 32", "ge 25", "fault")),
    "spine": ("a spine's prefix list", clos, ("spine", "le 32", "le 24", "fault")),
    "peer": ("a spine's peer's AS", clos, ("spine", "remote-as 65000", "remote-as 64999", "fault")),
    "wider": ("a spine's list, widened", clos, ("spine", "(le 32)", rf"\1\n{WIDER}", "healthy")),
}  # fmt: skip
REPOSITORIES = {"year": ("over a year", 365 * 86400), "week": ("in a week", 7 * 86400)}

Row = tuple[str, Cost, Cost, str, bool]


def write(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text)


def diagnose(folder: Path, *arguments: str) -> tuple[Cost, str, list[list[str]]]:
    cost = run([*ROOTWARD, "diagnose", *arguments, "--format", "json"], str(folder / "answer.json"), str(folder))
    answer = json.loads((folder / "answer.json").read_text())
    guilty = [each["devices"] for each in answer["changes"] if any(line["guilty"] for line in each["lines"])]
    return cost, answer["verdict"], guilty


def one_edit(name: str, chance: Random, folder: Path) -> Row:
    title, make, (kind, pattern, replacement, verdict) = EDITS[name]
    files = make(chance, is_broken=False).files
    file = chance.choice([each for each in files if each.startswith(kind)])
    write(folder / "running", files)
    write(folder / "proposed", files | {file: re.sub(pattern, replacement, files[file], count=1)})
    alone = diagnose(folder, "proposed")[0]
    cost, said, guilty = diagnose(folder, "proposed", "--baseline", "running")
    is_right = (said, guilty) == (verdict, [[Path(file).stem]] * (verdict == "fault"))
    return f"1,000 routers, {title}", cost, alone, said, is_right


def revisions(files: dict[str, str], times: list[int], last: dict[str, str], chance: Random) -> Iterator[str]:
    """For `git fast-import`. Each rewrites one description, as Oxidized commits one device at a time."""
    for number, time in enumerate(times):
        name = chance.choice(list(files))
        own = {name: files[name].replace("Loopback0\n", f"Loopback0\n description {number}\n", 1)}
        yield f"commit refs/heads/master\ncommitter oxidized <o@example.net> {time} +0000\ndata 6\nupdate\n"
        for name, text in (files if not number else last if number == len(times) - 1 else own).items():
            yield f"M 644 inline {name}\ndata {len(text)}\n{text}\n"


def repository(name: str, chance: Random, folder: Path) -> Row:
    title, seconds = REPOSITORIES[name]
    files = dict(list(ospf_areas(chance, is_broken=False).files.items())[:118])
    last = {"core3.cfg": files["core3.cfg"].replace("GigabitEthernet0/0\n", f"GigabitEthernet0/0\n{HELLO}", 1)}
    message = "%OSPF-5-ADJCHG: Process 1, Nbr 10.255.0.3 on GigabitEthernet0/0 from FULL to DOWN, Neighbor Down"
    write(folder / "in", {"syslog.log": f"2026-05-04T09:00:00Z core3 {message}\n"})
    results = []
    for count in (3, 10_000):
        git = ["git", f"--git-dir={folder}/{count}.git"]
        times = [INCIDENT - 60 - seconds * each // (count - 1) for each in reversed(range(count))]
        subprocess.run([*git, "init", "-q", "--bare", "-b", "master"], check=True)
        stream = "".join(revisions(files, times, last, chance)).encode()
        subprocess.run([*git, "fast-import", "--quiet"], input=stream, check=True)
        results.append(diagnose(folder, "in", "--baseline", f"{count}.git"))
    (few, *_), (cost, said, guilty) = results
    return f"118 routers, 10,000 revisions {title}", cost, few, said, (said, guilty) == ("fault", [["core3"]])


def main() -> int:
    cases = {name: partial(one_edit, name) for name in EDITS}
    cases |= {name: partial(repository, name) for name in REPOSITORIES}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"{', '.join(cases)}; all by default")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a new folder for the inputs and answers")
    options = parser.parse_args()
    if unknown := set(options.cases) - cases.keys():
        parser.error(f"there is no case {min(unknown)}")
    print("| input | time | memory | baseline | answer |\n|---|---|---|---|---|")
    all_right = True
    for name in options.cases or cases:
        with tempfile.TemporaryDirectory() as scratch:
            folder = (options.keep.resolve() if options.keep else Path(scratch)) / name
            title, cost, baseline, verdict, is_right = cases[name](Random(options.seed), folder)
        all_right &= is_right
        print(
            f"| {title} | {cost.seconds:.1f} s | {cost.peak_mib:.0f} MiB "
            f"| {baseline.seconds:.1f} s, {baseline.peak_mib:.0f} MiB "
            f"| {verdict}, {'right' if is_right else 'WRONG'} |",
            flush=True,
        )
    return not all_right


if __name__ == "__main__":
    sys.exit(main())
