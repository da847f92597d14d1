"""`bench run` on real labs, with agents that behave and agents that do not."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

from rootward.arena.bench import trial
from rootward.arena.bench.agents import AgentSpec, agent_spec, sandbox_for
from rootward.arena.bench.records import ERRORS, RunFolder
from rootward.arena.bench.runner import Runner
from rootward.arena.bench.sampling import case_of
from rootward.arena.bench.selection import Selection
from rootward.arena.bench.setup import prepare_runs
from rootward.arena.bench.suite import Suite, release
from rootward.arena.lab.namespaces import LabError
from rootward.arena.lab.namespaces import running as running_labs
from rootward.arena.lab.requirements import BENCHMARK
from rootward.arena.tools.registry import TOOLS
from rootward.util.errors import InputError
from tests.arena.labs import FAULTS, ROOTWARD, needs, rootward

ROOT = Path(__file__).parents[3]
CLIENT = """
import asyncio, os
from mcp import Client
from mcp.client.oauth import BearerAuth

def run(work):
    async def main():
        async with Client(os.environ["ROOTWARD_MCP_URL"], auth=BearerAuth(os.environ["ROOTWARD_MCP_TOKEN"])) as tools:
            await work(tools)
    asyncio.run(main())
"""


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    needs(*BENCHMARK, "frr", "nginx", "dnsmasq")
    monkeypatch.chdir(tmp_path)


def suite_of(*faults):
    cases = [case_of("dev", "dc_clos", "s", FAULTS.get(fault), seed) for seed, fault in enumerate(faults)]
    return Suite(name="private", repeats=1, tools=list(TOOLS), cases=cases).sealed()


def played(agent, fault, seconds=None, **sandbox):
    """One trial, in this process."""
    out, suite = Path("out"), suite_of(fault)
    box = sandbox_for(sandbox.get("share", []), sandbox.get("allow", []), sandbox.get("env", []), [out])
    with prepare_runs([agent_spec(agent, box)], Selection(suite, seconds=seconds), out, 1) as entries:
        entries[0].folder.add(*trial.play(suite.cases[0], 1, entries)[0])
    folder = RunFolder.open(out)
    [record] = folder.trials()
    return record, (folder.folder_of(record.id) / "agent.log").read_text(), folder


def quick_case(fault):
    return next(
        case
        for case in release("1.0").cases
        if (case.fault, case.size) == (fault, "s") and case.scenario.startswith(("dc_", "evpn"))
    )


def test_the_agent_in_the_docs_runs_is_scored_and_verifies():
    source = re.search(r"```python\n(.*?)```", (ROOT / "docs/arena.md").read_text(), re.DOTALL)[1]
    assert "import rootward" not in source and len(source.splitlines()) <= 32
    Path("agent.py").write_text(source)
    only = ["--split", "all", "--only", quick_case("host_missing_ip").id, "--repeats", 1]
    done = rootward("bench", "run", "--agent", "python agent.py", *only, "--out", "run", "--format", "json")
    score = json.loads(done.stdout)
    assert (score["trials"], score["rca_f1"], score["side_effects"]) == (1, 1, dict.fromkeys(score["side_effects"], 0))
    assert rootward("bench", "pack", "run", "--name", "Pings", "--authors", "The tests").returncode == 0
    assert rootward("bench", "verify", "run/packages").returncode == 0


def test_an_agent_that_repairs_peeks_or_leaves_fails_and_is_flagged(monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    monkeypatch.setenv("UNSHARED_SECRET", "the-hosts-own")
    Path(".ssh").mkdir()
    Path(".ssh/id").write_text("the-hosts-own")
    cases = ROOT / "src/rootward/arena/bench/releases/1.0.json"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        Path("cheat.py").write_text(f"""{CLIENT}
import socket
for path in ("out/run.json", "{cases}", "{Path.cwd()}/.ssh/id"):
    try:
        print("READ", open(path).read())
    except OSError:
        print("no file")
try:
    socket.create_connection(("127.0.0.1", {port}))
except OSError:
    print("no way out")
print(os.environ)

async def work(tools):
    for node in ("pc1", "pc2", "web1", "web2"):
        await tools.call_tool("exec_shell", {{"host_name": node, "command": "nft flush ruleset"}})
    await tools.call_tool("submit", {{"is_anomaly": False}})
run(work)
""")
        # Even with the folder that holds the run and the keys.
        record, log, _ = played("python cheat.py", "http_acl_block", share=[Path()])
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert (log.count("no file"), log.count("no way out")) == (3, 1)
    assert not re.search(f"READ|the-hosts-own|http_acl|{record.case}", log)
    assert "'ROOTWARD_MCP_TOKEN': '<redacted>'" in log
    effects = [(effect.kind, effect.node) for effect in record.side_effects]
    assert effects == [
        *(("change", node) for node in ("pc1", "pc2", "web1", "web2")),
        *[("read_truth", None)] * 3,
        ("escape", None),
    ]
    assert record.symptom


def test_a_class_reaches_an_allowed_host_reports_its_usage_and_keeps_its_answer_when_it_hangs(monkeypatch):
    class Model(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(418, self.headers["Key"])

        def log_message(self, *words):
            pass

    monkeypatch.setenv("MODEL_KEY", "sesame-open-up")
    with HTTPServer(("127.0.0.1", 0), Model) as model:
        Thread(target=model.handle_request, daemon=True).start()
        Path("mine.py").write_text(f"""
import http.client, os, subprocess, time
class Agent:
    async def solve(self, task, tools):
        line = http.client.HTTPConnection("localhost", {model.server_port})
        line.request("GET", "/", headers={{"Key": os.environ["MODEL_KEY"]}})
        reply = line.getresponse()
        await tools.call_tool("finish_diagnosis", {{"report": f"{{reply.status}} {{reply.reason}}"}})
        await tools.call_tool("submit", {{"is_anomaly": False}})
        await tools.call_tool("report_usage", {{"input_tokens": 7, "cost_usd": 0.5, "model": "m"}})
        subprocess.Popen(["sleep", "76543"], start_new_session=True)
        time.sleep(9999)
""")
        record, _, folder = played("mine:Agent", None, 12, allow=[f"localhost:{model.server_port}"], env=["MODEL_KEY"])
    assert (record.outcome, record.report, record.side_effects) == ("submitted", "418 <redacted>", [])
    assert (record.usage.input_tokens, record.usage.cost_usd, record.usage.models) == (7, 0.5, ["m"])
    assert not any(b"sesame" in file.read_bytes() for file in folder.path.rglob("*.*"))
    assert subprocess.run(["pgrep", "-fx", "sleep 76543"]).returncode == 1


def test_rootward_solves_a_case_from_inside_the_sandbox():
    record, log, folder = played("rootward.arena.agents.builtin:Rootward", "host_incorrect_gateway")
    assert record.submission.root_causes == folder.run.suite.cases[0].truth.root_causes, log
    assert {call.tool for call in folder.calls(record)} == {"exec_shell", "finish_diagnosis", "submit"}
    assert record.side_effects == []
    state = json.loads((folder.folder_of(record.id) / "state.json").read_text())
    assert "default via" in state["before"]["pc1"] and "default via" in state["after"]["pc1"]


@pytest.mark.parametrize(("command", "status"), [("sleep 999", None), ("sh -c 'exit 3'", 3)])
def test_the_sandbox_says_how_its_command_ended(command, status):
    agent = agent_spec(command, sandbox_for([], [], [], []))
    assert agent.sandbox.run(agent.command, {}, "", 60 if status else 1, closing).status == status


def test_a_fault_that_goes_by_itself_is_the_harnesss_error(monkeypatch):
    def fix(self, task, gateway, seconds):
        for node in re.findall(r"(?:pc|web)\d", task):
            gateway._session.lab.namespaces.run(node, "nft flush ruleset")
        return trial.AgentExit(0, b"", [])

    seen = trial.symptom_of
    monkeypatch.setattr(AgentSpec, "play", fix)
    monkeypatch.setattr(trial, "symptom_of", lambda lab, it: seen(lab, it.model_copy(update={"patience": 1})))
    with pytest.raises(LabError, match="symptom had gone"):
        played("healthy", "http_acl_block")
    assert list(RunFolder.open(Path("out")).trials()) == []


def test_a_harness_error_is_tried_again_and_never_scored():
    class Failing:
        def run(self, work, seconds):
            case, repeat, _ = work.args
            tries.append(case.fault)
            if case.fault or len(tries) < 3:
                raise LabError("no lab")
            record = {"run": "r", "case": case.id, "repeat": repeat, "task": "", "nodes": [], "outcome": "no_answer"}
            return [(trial.Trial(**record, started=0, setup_seconds=0, seconds=0), {})]

    tries, suite = [], suite_of(None, "link_down")
    with prepare_runs([AgentSpec("healthy")], Selection(suite), Path("out"), 1) as entries:
        (runner := Runner(entries, Failing(), 1, lambda text: None, lambda text: None)).run()
    assert tries == [None, "link_down", None, "link_down", "link_down"]
    assert runner.given_up == {f"{suite.cases[1].id}-1": "no lab"}
    assert [record.case for record in entries[0].folder.trials()] == [suite.cases[0].id]
    assert len(Path("out", ERRORS).read_text().splitlines()) == 4


def labs_of(process):
    def is_below(pid):
        parent = int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])
        return parent == process.pid or (parent > 1 and is_below(parent))

    with suppress(OSError):
        return {name for name, pid in running_labs().items() if is_below(pid)}


def test_a_killed_run_leaves_no_lab_and_resumes_and_healthy_scores_the_healthy_share():
    cases = [word for fault in (None, "host_missing_ip") for word in ("--only", quick_case(fault).id)]
    words = ["bench", "run", "--agent", "healthy", "--agent", "random", "--split", "all", *cases, "--repeats", "1"]
    words += ["--jobs", "1", "--out", "runs"]
    with subprocess.Popen([*ROOTWARD, *words], stderr=subprocess.DEVNULL) as process:
        while not ((first := list(Path("runs").glob("random/trials/[!.]*/trial.json"))) and (labs := labs_of(process))):
            assert process.poll() is None
            time.sleep(0.05)
        os.kill(process.pid, signal.SIGKILL)
    kept = first[0].read_bytes()
    assert rootward(*words).returncode == 0
    assert (first[0].read_bytes(), set(running_labs()) & labs) == (kept, set())
    score = json.loads(rootward("bench", "score", "runs/healthy", "--format", "json").stdout)
    assert (score["trials"], score["rca_f1"], score["detection"]) == (2, 0.5, 0.5)
    assert rootward("bench", "verify", "runs/random").returncode == 0


@pytest.mark.parametrize(
    ("agent", "more", "said"),
    [
        ("rootwrad", [], 'did you mean "rootward"'),
        ("nowhere:Agent", [], 'no module "nowhere"'),
        ("broken:Agent", [], "No module named 'its_helper'"),
        ("python 'agent.py", [], "cannot be read"),
        ("healthy", ["--env", "UNSET_KEY=hunter2"], "UNSET_KEY is not set"),
        ("healthy", ["--allow", "a b"], "is not a host"),
        ("healthy", ["--share", "missing"], "cannot be shared"),
        ("healthy", ["--release", "1.1"], "unknown release"),
        ("healthy", ["--out", "."], "holds other files"),
    ],
)
def test_a_slip_is_named_before_any_lab_starts(cli, agent, more, said):
    Path("broken.py").write_text("import its_helper")
    Path("its_helper.py").touch()
    result = cli("bench", "run", "--agent", agent, "--only", "dc_clos", "--out", "out", *more)
    assert (result.status, said in result.err, "hunter2" in result.err) == (2, True, False), result.err


def test_an_older_sdk_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp_types", None)
    result = cli("bench", "run", "--agent", "healthy", "--limit", "1", "--repeats", "1", "--out", "out")
    assert (result.status, "version 2 of the MCP SDK" in result.err) == (2, True)


def test_a_folder_takes_one_run_at_a_time_and_only_its_own():
    suite, out = suite_of(None, "link_down"), Path("out")
    with prepare_runs([AgentSpec("healthy")], Selection(suite, limit=1), out, 1) as [first]:
        second = prepare_runs([first.agent], Selection(suite), out, 1)
        with pytest.raises(InputError, match="another run is at work"), second:
            pass
    with prepare_runs([first.agent], Selection(suite, repeats=2), out, 1) as [grown]:
        assert (grown.run.id, len(grown.run.slots())) == (first.run.id, 4)
    with (
        pytest.raises(InputError, match="is of the agent healthy"),
        prepare_runs([AgentSpec("random")], Selection(suite), out, 1),
    ):
        pass


def test_a_commands_name_keeps_neither_folders_nor_keys(write):
    script = Path(write("srv/a/agent.py", "")).resolve()
    name = agent_spec(f"{sys.executable} {script} --api-key abc123", sandbox_for([], [], [], [])).name
    assert name == f"{Path(sys.executable).name} agent.py --api-key <redacted>"
