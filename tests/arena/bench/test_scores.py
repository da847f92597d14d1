import random
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from rootward.arena.bench.agents import agent_spec
from rootward.arena.bench.estimates import interval
from rootward.arena.bench.records import HarnessError, RunFolder
from rootward.arena.sandbox.process import Sandbox
from rootward.arena.tools.records import SideEffect, Usage
from rootward.util.errors import InputError
from tests.arena.bench.made_runs import WRONG, bench_fixture, edit, healthy, made_run, made_suite, right  # noqa: F401

METRICS = ("rca_f1", "localization_f1", "fault_type_f1", "detection")


def test_always_saying_healthy_scores_exactly_the_healthy_share(bench, tmp_path):
    made_run(tmp_path / "run", healthy, made_suite(cases=13, name="private", repeats=3))
    score = bench("score", "run", "--format", "json").json()
    assert score["trials"] == 39
    assert {score[key] for key in (*METRICS, "healthy_share", "case_consistency")} == {3 / 13}
    by_category = {name: group["rca_f1"] for name, group in score["by_category"].items()}
    assert by_category == {"healthy": 1, "link_interface": 0, "routing_control_plane": 0}
    assert {size: group["cases"] for size, group in score["by_size"].items()} == {"s": 10, "m": 3}


def test_a_run_of_format_1_opens_whole(bench):
    with tarfile.open(Path(__file__).parents[2] / "samples/run-format-1.tar.gz") as sample:
        for member in filter(tarfile.TarInfo.isfile, sample):
            Path(member.name).parent.mkdir(parents=True, exist_ok=True)
            Path(member.name).write_bytes(sample.extractfile(member).read())
    score, folder = bench("score", "run", "--format", "json").json(), RunFolder.open(Path("run"))
    assert (score["trials"], score["rca_f1"], bench("verify", "run").status) == (1, 1, 0)
    [trial] = folder.trials()
    tools = [call.tool for call in folder.calls(trial)]
    assert tools == ["run_pingmesh_snapshot", "exec_shell", "finish_diagnosis", "submit"]


def test_no_answer_stays_in_the_mean_and_spoils_consistency(bench, tmp_path):
    def uneven(case, repeat):
        return {(1, 2): None, (2, 1): WRONG}.get((case.seed, repeat), right(case, repeat))

    made_run(tmp_path / "run", uneven)
    score = bench("score", "run", "--format", "json").json()
    assert (score["rca_f1"], score["detection"], score["case_consistency"]) == (0.9, 0.95, 0.8)
    assert score["outcomes"] == {"submitted": 19, "no_answer": 1, "timed_out": 0, "crashed": 0}
    assert score["official"]
    assert score["intervals"]["rca_f1"][0] < 0.9 < score["intervals"]["rca_f1"][1]


def test_a_crash_is_shown_with_its_log_and_a_folder_of_runs_is_compared(bench, tmp_path):
    folder = made_run(tmp_path / "runs/broken", lambda case, repeat: None, trial={"outcome": "crashed"})
    log = folder.folder_of(folder.run.slots()[0].id) / "agent.log"
    log.write_text("Traceback\n    | KeyError: 'leaf9'\n    +------------\n")
    made_run(tmp_path / "runs/sound", right)
    for command in (("score", "runs/broken"), ("compare", "runs")):
        said = " ".join(bench(*command).err.split())
        assert "crashed in 20 trials" in said and "agent.log" in said and "It ends: KeyError: 'leaf9'" in said


def test_a_script_that_is_not_there_is_refused_before_any_lab_starts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("agent.py").touch()
    with pytest.raises(InputError, match=r'did you mean "agent\.py"'):
        agent_spec("python agnt.py", Sandbox())


def test_effort_side_effects_and_flags_are_summed(bench, tmp_path):
    usage = Usage(input_tokens=100, output_tokens=7, cost_usd=0.01, steps=2, models=["m"])
    effects = [SideEffect(kind="change", what="ip link set eth0 up", node="r1", call=1)]
    folder = made_run(tmp_path / "run", healthy, steps=[], trial={"usage": usage, "side_effects": effects})
    folder.note(HarnessError(trial="0000000001-1", time=0, cause="the lab did not converge"))
    score = bench("score", "run", "--format", "json").json()
    assert (score["tokens"], score["cost_usd"], score["harness_errors"]) == ({"input": 2000, "output": 140}, 0.2, 1)
    assert (score["calls"]["total"], score["seconds"]["mean"], score["side_effects"]["change"]) == (0, 10, 20)
    assert (score["flags"]["no_evidence"], score["flags"]["early_stopping"]) == (20, 16)
    assert list(score["per_trial"][0]["flags"]) == ["no_evidence"]
    text = bench("score", "run", "--trials").out
    assert "20 change" in text
    assert "no evidence: it said healthy without a look at the network" in text


def test_missing_trials_are_named_and_not_scored(bench, tmp_path):
    shutil.rmtree(made_run(tmp_path / "run").folder_of("0000000003-2"))
    result = bench("score", "run", "--format", "json")
    score = result.json()
    assert (score["trials"], score["rca_f1"], score["missing"], score["official"]) == (19, 1, ["0000000003-2"], False)
    assert "lacks 1 of its 20 trials" in result.err
    assert "to finish run, give the `rootward bench run` command" in result.err


def test_an_agents_name_stays_text(bench, tmp_path):
    made_run(tmp_path / "run")
    edit(tmp_path / "run/run.json", agent="\x1b[2Jmine")
    assert "\\x1b[2Jmine" in bench("score", "run").out


def changed_truth(path):
    suite = made_suite().model_dump()
    suite["cases"][1]["truth"] = {"is_anomaly": False}
    edit(path / "run.json", suite=suite)


FIRST = "trials/0000000000-1"
BAD = {
    "digest does not recompute": changed_truth,
    "not the folder of a run": lambda path: (path / "run.json").unlink(),
    "no trial of this run has finished": lambda path: shutil.rmtree(path / "trials"),
    "cases that its suite and split do not have": lambda path: edit(path / "run.json", cases=["../.."]),
    "more than once": lambda path: edit(path / "run.json", cases=["0000000000"] * 2),
    "0 repeats": lambda path: edit(path / "run.json", repeats=0),
    "is the record of trial nothing-1": lambda path: edit(path / FIRST / "trial.json", case="nothing"),
    "belongs to run other": lambda path: edit(path / FIRST / "trial.json", run="other"),
    "times are impossible": lambda path: edit(path / FIRST / "trial.json", seconds=float("nan")),
    "calls.jsonl:1: it is damaged": lambda path: (path / FIRST / "calls.jsonl").write_text("{"),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_run_is_refused(bench, tmp_path, message):
    BAD[message](made_run(tmp_path / "run").path)
    result = bench("score", "run")
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert "hint: " in result.err


def test_scoring_needs_neither_the_lab_nor_mcp():
    code = (
        "import sys, rootward.arena.bench.packing, rootward.arena.bench.leaderboard;"
        "print([name for name in sys.modules if name in ('mcp', 'rootward.arena.lab')])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_repeats_that_agree_do_not_narrow_the_interval():
    once = [[1.0]] * 30 + [[0.0]] * 10
    assert interval([case * 3 for case in once]) == pytest.approx(interval(once), abs=0.003)
    assert interval([[1.0] * 3] * 10) == (0.7225, 1)  # Wilson's, for 10 of 10.
    assert interval([[0.0]]) == (0, 0.7935)


def test_the_interval_covers_the_true_mean_about_95_times_in_100():
    chance, covered = random.Random(1), 0
    for _ in range(400):
        ease = [chance.betavariate(0.8, 0.2) for _ in range(85)]
        low, high = interval([[float(chance.random() < p) for _ in range(3)] for p in ease])
        covered += low <= 0.8 <= high
    assert 0.92 < covered / 400 < 0.98
