"""Made-up runs of a made-up suite, stored as real ones are."""

import json
from itertools import count

import pytest
import typer

from rootward.arena.bench import suite
from rootward.arena.bench.records import CALLS, LOG, STATE, Run, RunFolder, Trial
from rootward.arena.bench.suite import HEALTHY, Answer, Case, Cause, Suite, Truth
from rootward.arena.tools.records import Call
from rootward.cli.bench_results import register

NODES = ["pc1", "r1", "r2", "r3"]
FAULTS = [("link_down", "link_interface"), ("bgp_asn_misconfig", "routing_control_plane")]
WRONG = Answer(is_anomaly=True, root_causes=[Cause(resource_id="node/pc1", fault_type="icmp_acl_block")])
_CLOCK = count(1_800_000_000, 1000)


def made_case(number, split="test"):
    """Every fifth is healthy."""
    fault, category = FAULTS[number % 2] if number % 5 else (None, HEALTHY)
    causes = [Cause(resource_id=f"node/r{number % 3 + 1}", fault_type=fault)] if fault else []
    about = {"id": f"{number:010x}", "split": split, "scenario": "dc_clos", "size": "m" if number % 4 == 3 else "s"}
    truth = Truth(is_anomaly=bool(fault), root_causes=causes)
    return Case(**about, fault=fault, category=category, way=None, seed=number, truth=truth)


def made_suite(cases=10, name="0.1", repeats=2):
    chosen = [*map(made_case, range(cases)), made_case(cases, "dev")]
    return Suite(name=name, repeats=repeats, tools=["exec_shell"], cases=chosen).sealed()


def right(case, repeat):
    return Answer(is_anomaly=case.truth.is_anomaly, root_causes=case.truth.root_causes)


def healthy(case, repeat):
    return Answer(is_anomaly=False)


def shell(node, command, output="ok", **more):
    arguments = {"host_name": node, "command": command}
    return {"tool": "exec_shell", "arguments": arguments, "output": output, "nodes": [node]} | more


def submit(answer, **more):
    return {"tool": "submit", "arguments": answer.model_dump(), "output": "accepted", "phase": "submission"} | more


def numbered(steps, started=0):
    return [Call(number=n, time=started + n / 1000, seconds=0.01, **step) for n, step in enumerate(steps, 1)]


def made_trial(answer, **fields):
    plain = {"run": "r", "case": "0" * 10, "repeat": 1, "task": "Find the fault.", "nodes": NODES, "started": 0}
    plain |= {"setup_seconds": 2, "seconds": 10, "outcome": "submitted" if answer else "no_answer"}
    return Trial(**plain | {"submission": answer} | fields)


LOOK_AROUND = [shell(node, "ip -j link") for node in NODES]


def made_run(path, agent=right, suite=None, steps=LOOK_AROUND, log="", trial=None, **fields):
    suite = suite or made_suite()
    plain = {"id": f"run-{next(_CLOCK)}", "created": "2027-01-15T08:00:00Z", "agent": agent.__name__, "split": "test"}
    plain |= {"cases": [case.id for case in suite.cases if case.split == "test"], "provenance": {"frr": "10.3"}}
    run = Run(**plain | {"suite": suite, "repeats": suite.repeats, "seconds": suite.seconds} | fields)
    folder, cases = RunFolder(path, run), run.cases_by_id()
    folder.save()
    for slot in run.slots():
        answer, started = agent(cases[slot.case], slot.repeat), next(_CLOCK)
        calls = numbered([*steps, *([submit(answer)] if answer else [])], started)
        state = {"before": {"r1": "\n".join(step["output"] for step in steps[:9])}, "after": {}}
        files = {CALLS: "".join(call.model_dump_json() + "\n" for call in calls), STATE: json.dumps(state), LOG: log}
        record = made_trial(answer, run=run.id, started=started, **slot._asdict(), **trial or {})
        folder.add(record, {name: text.encode() for name, text in files.items()})
    return folder


def edit(file, **changes):
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


@pytest.fixture(name="bench")
def bench_fixture(cli, monkeypatch, tmp_path):
    """The four commands, with the made-up suite as the one built-in release."""
    app, releases = typer.Typer(pretty_exceptions_enable=False), tmp_path / "releases"
    register(app)
    releases.mkdir()
    (releases / "0.1.json").write_text(made_suite().model_dump_json())
    monkeypatch.setattr(suite, "RELEASES", releases)
    monkeypatch.setattr("tests.conftest.app", app)
    return cli
