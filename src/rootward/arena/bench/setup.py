"""Gets runs ready: checks this machine and the agents, and opens or resumes each run's folder."""

import fcntl
import os
import platform
import re
import secrets
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from rootward import __version__
from rootward.arena.bench.agents import AgentSpec
from rootward.arena.bench.records import RUN, Run, RunFolder
from rootward.arena.bench.sampling import planned
from rootward.arena.bench.selection import Selection
from rootward.arena.bench.suite import Case
from rootward.arena.bench.trial import AgentRun
from rootward.arena.faults.loader import load_faults
from rootward.arena.lab.jobs import ENVIRONMENT
from rootward.arena.lab.namespaces import as_lab_name
from rootward.arena.lab.requirements import BENCHMARK, require
from rootward.util.errors import InputError
from rootward.util.output import check_folder, writing

_BASELINES = ("healthy", "random")


def _preflight(cases: Sequence[Case]) -> None:
    needs = {need for case in cases for need in planned(case.scenario, "s").needs}
    ways = (way for case in cases if case.fault for way in load_faults()[case.fault].ways if way.name == case.way)
    require({*needs, *BENCHMARK, *(need for way in ways for need in way.needs)}, "this run")


def _provenance(jobs: int) -> dict[str, str]:
    facts = {"rootward": __version__, "python": platform.python_version(), "kernel": platform.release()}
    with suppress(OSError):
        said = subprocess.run(["zebra", "--version"], capture_output=True, text=True, env=ENVIRONMENT).stdout
        facts["frr"] = "".join(re.findall(r"version (\S+)", said)[:1])
    return facts | {"processors": str(len(os.sched_getaffinity(0))), "jobs": str(jobs)}


@contextmanager
def prepare_runs(agents: Sequence[AgentSpec], choice: Selection, out: Path, jobs: int) -> Iterator[list[AgentRun]]:
    """Several agents get a folder each under `out`. No other command can play into these until the block ends."""
    paths = [out / as_lab_name(agent.name) for agent in agents] if len(agents) > 1 else [out]
    if len(set(paths)) < len(paths):
        raise InputError("two agents have the same name", hint="run them one after the other, each with its own --out")
    for path in (out, *paths):
        check_folder(path, "run")
    cases, suite = choice.cases(), choice.suite
    _preflight(cases)
    for agent in agents:
        agent.check()
    with ExitStack() as stack:
        entries = []
        for agent, path in zip(agents, paths, strict=True):
            run = Run(
                id=secrets.token_hex(8),
                created=datetime.now(UTC).isoformat(timespec="seconds"),
                agent=agent.name,
                suite=suite,
                split=choice.split,
                cases=[case.id for case in cases],
                repeats=choice.repeats or suite.repeats,
                seconds=choice.seconds or suite.seconds,
                provenance=_provenance(jobs),
            )
            with writing("run", path):
                stack.enter_context(_locked(path))
                entries.append(AgentRun(agent, path, _resumed(path, run)))
                entries[-1].folder.save()
        # The baselines never touch a lab, so it can serve another agent after them.
        yield sorted(entries, key=lambda entry: entry.agent.name not in _BASELINES)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    path.mkdir(parents=True, exist_ok=True)
    handle = os.open(path, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError("another run is at work in this folder", str(path), hint="wait for it to end") from None
        yield
    finally:
        os.close(handle)


def _resumed(path: Path, run: Run) -> Run:
    """A run may grow by cases and repeats. All else must be as it was."""
    if not (path / RUN).exists():
        if any(not file.name.startswith(".") and file.name != "trials" for file in path.iterdir()):
            raise InputError("this folder holds other files", str(path), hint="give --out a new or empty folder")
        return run
    old = RunFolder.open(path).run
    differences = {
        f"is of the agent {old.agent}": old.agent != run.agent,
        f"is of another suite ({old.suite.name})": old.suite.digest != run.suite.digest,
        f"has --timeout {old.seconds}": old.seconds != run.seconds,
        f"has --repeats {old.repeats}": old.repeats > run.repeats,
        f"has {len(old.cases)} cases, some of which are not chosen now": not set(old.cases) <= set(run.cases),
    }
    if found := next((text for text, differs in differences.items() if differs), None):
        raise InputError(f"the run in this folder {found}", str(path), hint="repeat its options, or give another --out")
    return run.model_copy(update={"id": old.id, "created": old.created, "provenance": old.provenance})
