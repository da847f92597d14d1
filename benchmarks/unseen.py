"""Breaks fresh labs in ways that are in no catalog, and counts how often `investigate` names the changed device.

    python -m benchmarks.unseen [--set first|second] [--jobs 1] [--verify-only] [--with-symptom] [--save DIR] [ID...]

The breakages are in unseen.yaml. The set is `first` unless another is given; an ID may be from either. A trial is right
if the verdict is a fault and the first device of the first cause is the one that was changed. A breakage whose proof
does not pass before and fail after is not scored. The baseline picks one of the lab's devices at random.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal, NamedTuple

import yaml

_BREAKAGES = Path(__file__).with_suffix(".yaml")
_COMMAND_SECONDS = 600
_PROOF_SECONDS = 40
_SETTLING_SECONDS = 8
"""Longer than the lab's hold timers, so that the network is investigated as it will stay."""

Outcome = Literal["right", "wrong", "inconclusive", "healthy", "failed", "verified", "unverified"]
_MARKS = {"right": "right", "verified": "verified", "unverified": "NOT VERIFIED"}


class Breakage(NamedTuple):
    id: str
    about: str
    scenario: str
    node: str
    command: str
    proof: dict[str, str]
    symptom: str


class Trial(NamedTuple):
    outcome: Outcome
    devices: int


class StepError(Exception):
    """A step of a trial did not go as it must."""


def rootward(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "rootward", *arguments]
    try:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=_COMMAND_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, 124, "", f"no end within {_COMMAND_SECONDS} s")


def output_of(step: str, done: subprocess.CompletedProcess[str]) -> str:
    if done.returncode:
        raise StepError(
            f"{step} exited with {done.returncode}: {' '.join((done.stderr or done.stdout).split())[-300:]}"
        )
    return done.stdout


def run_on(lab: str, node: str, command: str) -> subprocess.CompletedProcess[str]:
    return rootward("lab", "exec", lab, node, "--", "sh", "-ec", command)


def await_proof(lab: str, breakage: Breakage, passes: bool) -> None:
    deadline = time.monotonic() + _PROOF_SECONDS
    while (run_on(lab, **breakage.proof).returncode == 0) != passes:
        if time.monotonic() > deadline:
            raise StepError("the proof fails in the healthy lab" if passes else "the proof still passes")
        time.sleep(0.5)


def break_lab(lab: str, breakage: Breakage) -> None:
    await_proof(lab, breakage, passes=True)
    output_of("the breakage", run_on(lab, breakage.node, breakage.command))
    settled = time.monotonic() + _SETTLING_SECONDS
    await_proof(lab, breakage, passes=False)
    time.sleep(max(0, settled - time.monotonic()))
    if run_on(lab, **breakage.proof).returncode == 0:
        raise StepError("the lab recovered")


def investigate(lab: str, breakage: Breakage, asked: argparse.Namespace) -> tuple[Outcome, str]:
    options = ["--symptom", breakage.symptom] if asked.with_symptom else []
    if asked.save:
        options += ["--save", str(asked.save / f"{breakage.id}.jsonl")]
    try:
        diagnosis = json.loads(
            output_of("investigate", rootward("investigate", "--lab", lab, "--format", "json", *options))
        )
    except (StepError, json.JSONDecodeError) as error:
        return "failed", str(error)
    if diagnosis["verdict"] != "fault":
        return diagnosis["verdict"], f"{diagnosis['verdict']}: {diagnosis['summary']}"
    cause = diagnosis["causes"][0]
    said = f"{cause['type']} at {', '.join(cause['devices']) or 'no device'}: {diagnosis['summary']}"
    return "right" if cause["devices"][:1] == [breakage.node] else "wrong", said


def trial(number: int, breakage: Breakage, asked: argparse.Namespace) -> Trial:
    lab = f"unseen-{os.getpid()}-{number}"  # The investigator sees the name, so it must not give the answer away.
    started, devices = time.monotonic(), 0
    outcome: Outcome
    try:
        output_of("lab up", rootward("lab", "up", breakage.scenario, "--name", lab, "--size", "s"))
        devices = len(json.loads(output_of("lab show", rootward("lab", "show", lab, "--format", "json")))["nodes"])
        break_lab(lab, breakage)
        outcome, said = ("verified", breakage.symptom) if asked.verify_only else investigate(lab, breakage, asked)
    except StepError as error:
        outcome, said = "unverified", str(error)
    finally:
        rootward("lab", "down", lab)
    seconds = time.monotonic() - started
    print(f"{_MARKS.get(outcome, 'MISS')} {seconds:5.1f} s  {breakage.id}: {said}", file=sys.stderr, flush=True)
    return Trial(outcome, devices)


def report(trials: list[Trial]) -> None:
    counts = Counter(each.outcome for each in trials)
    scored = [each for each in trials if each.outcome != "unverified"]
    if scored:
        chance = sum(1 / each.devices for each in scored)
        print(f"right: {counts['right']} of {len(scored)} ({counts['right'] / len(scored):.1%})")
        print(f"inconclusive: {counts['inconclusive']}")
        print(f"named a wrong device: {counts['wrong']}")
        print(f"called healthy: {counts['healthy']}")
        if counts["failed"]:
            print(f"gave no diagnosis: {counts['failed']}")
        print(f"baseline, a device at random: {chance:.1f} of {len(scored)} ({chance / len(scored):.1%})")
    if counts["unverified"]:
        print(f"not verified, so not scored: {counts['unverified']}")


def main() -> None:
    sets = {
        name: [Breakage(**each) for each in listed] for name, listed in yaml.safe_load(_BREAKAGES.read_bytes()).items()
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ids", nargs="*", metavar="ID")
    parser.add_argument("--set", choices=list(sets), default="first")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--verify-only", action="store_true")
    parser.add_argument("--with-symptom", action="store_true")
    parser.add_argument("--save", type=Path, metavar="DIR")
    asked = parser.parse_args()
    known = {each.id: each for listed in sets.values() for each in listed}
    if unknown := [name for name in asked.ids if name not in known]:
        parser.error(f"no such breakage: {', '.join(unknown)}")
    if asked.jobs < 1:
        parser.error("--jobs must be at least 1")
    if asked.save:
        asked.save.mkdir(parents=True, exist_ok=True)
    breakages = [known[name] for name in asked.ids] or sets[asked.set]
    with ThreadPoolExecutor(asked.jobs) as pool:
        trials = list(pool.map(lambda job: trial(*job, asked), enumerate(breakages, 1)))
    if asked.verify_only:
        print(f"verified: {sum(each.outcome == 'verified' for each in trials)} of {len(trials)}")
    else:
        report(trials)


if __name__ == "__main__":
    main()
