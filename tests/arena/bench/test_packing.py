import json
import shutil

import pytest
import yaml

from rootward.arena.bench import package
from rootward.arena.bench.records import sha256
from rootward.arena.bench.scores import opened, score_run
from rootward.arena.bench.scrubbing import Scrubber
from rootward.arena.tools.records import SideEffect
from tests.arena.bench.made_runs import (
    WRONG,
    bench_fixture,  # noqa: F401
    edit,
    made_case,
    made_run,
    made_suite,
    right,
    shell,
)

NAME = "20270115_my_agent"
MISSED, SOLVED, SILENT = "0000000001-1", "0000000001-2", "0000000002-1"
TRUE_ANSWER = right(made_case(1), 1).model_dump()
WIREGUARD, API_KEY = "Ab1+" * 10 + "xyz=", "sk-" + "made0up" * 4


def uneven(case, repeat):
    return {MISSED: WRONG, SILENT: None}.get(f"{case.id}-{repeat}", right(case, repeat))


@pytest.fixture
def pack(bench):
    return lambda *more: bench("pack", "run", "--name", "My Agént!", "--authors", "A team", "--out", "out", *more)


@pytest.fixture
def run(tmp_path):
    return made_run(tmp_path / "run", uneven).path


@pytest.fixture
def packed(run, pack, tmp_path):
    assert pack().status == 0
    return tmp_path / "out" / NAME, tmp_path / "out" / f"{NAME}_trajectories"


def names(folder):
    return " ".join(sorted(path.name for path in folder.iterdir()))


def test_the_layout_and_the_totals(packed):
    scores, trajectories = packed
    assert names(scores) == "README.md files.json metadata.yaml results"
    assert names(scores / "results") == "identity.yaml metrics.json rca_confusion.json run.json trials"
    assert names(trajectories) == "README.md identity.yaml index.jsonl metadata.yaml trials"
    assert names(trajectories / "trials" / MISSED) == (
        "agent.log eval_metrics.json ground_truth.json messages.jsonl nika.jsonl run.json state.json submission.json"
    )
    metrics = json.loads((scores / "results/metrics.json").read_text())
    assert (metrics["mean_rca_f1"], metrics["n_success"], metrics["n_agent_failed"]) == (0.9, 19, 1)
    confusion = json.loads((scores / "results/rca_confusion.json").read_text())
    assert {"gt": "bgp_asn_misconfig", "predicted": "icmp_acl_block", "count": 1} in confusion["edges"]
    assert confusion["missing_prediction_trial_ids"] == [SILENT]
    identity = yaml.safe_load((scores / "results/identity.yaml").read_text())
    assert (identity["run"]["official"], identity["run"]["provenance"]) == (True, {"frr": "10.3"})
    metadata = yaml.safe_load((scores / "metadata.yaml").read_text())
    assert (metadata["info"]["name"], metadata["agent"]["model"]) == ("My Agént!", "none")
    first = json.loads((trajectories / "trials" / MISSED / "messages.jsonl").read_text().splitlines()[0])
    assert (first["phase"], first["event"], first["timestamp"][:4]) == ("diagnosis", "tool_start", "2027")


def test_what_is_untouched_is_sound(bench, run, packed):
    scores, trajectories = packed
    (scores / "README.md").write_text("The authors' own words.")
    for path in (run, scores, trajectories, scores.parent):
        verdict = bench("verify", path, "--format", "json").json()
        assert (verdict["sound"], verdict["official"], verdict["rca_f1"]) == (True, True, 0.9)
    trajectories.rename("elsewhere")
    assert "--trajectories DIR" in bench("verify", scores).out
    assert "Sound: 20 trials" in bench("verify", scores, "--trajectories", "elsewhere").out


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"repeats": 1}, "1 repeat, not 2"),
        ({"seconds": 60}, "time limit is 60 s"),
        ({"cases": ["0000000001"]}, "covers 1 of the 10 cases"),
        ({"split": None}, "not a run of one split"),
        ({"suite": made_suite(2, "private")}, "not a built-in release"),
    ],
)
def test_a_run_on_other_terms_is_unofficial(bench, pack, tmp_path, fields, reason):
    made_run(tmp_path / "run", **fields)
    printed = " ".join(pack().out.split())
    assert reason in printed
    assert "Nothing was uploaded" in printed
    assert "takes only runs of its own releases" in printed
    assert bench("verify", "out", "--format", "json").json()["official"] is False


def test_what_pack_refuses(pack, run, tmp_path):
    assert "--model is empty" in pack("--model", " ").err
    assert "cannot write the packages" in pack("--out", "run/run.json/out").err
    assert pack("--out", "first").status == 0
    assert "exists already" in pack("--out", "first").err
    edit(run / "trials" / MISSED / "trial.json", submission=TRUE_ANSWER)
    assert "not what the agent submitted" in pack().err
    shutil.rmtree(run / "trials" / MISSED)
    assert "lacks 1 of its 20 trials" in pack().err
    assert not (tmp_path / "out").exists()


def test_no_secret_and_no_path_of_the_machine_is_packed(bench, pack, tmp_path, monkeypatch):
    monkeypatch.setenv("PROVIDER_TOKEN", "of-no-known-shape")
    config = f"PrivateKey = {WIREGUARD}\n neighbor r2 password hunter2\n isis password md5 Tq7wLx2p\n(hidden)"
    steps = [
        shell("r1", "cat /etc/frr/frr.conf", config),
        shell("r1", "wg show all dump", f"wg0\t{WIREGUARD}\t51820"),
        shell("r1", "mount", f"{tmp_path}/lab on /etc"),
        {"tool": "frr_get_config", "arguments": {"api_key": "plainword"}, "output": json.dumps({"config": config})},
    ]
    log = f'using {API_KEY} and of-no-known-shape\nFile "/data/lab7/agent.py", line 3\nHOME=/home/someone\n'
    said = {"report": log, "side_effects": [SideEffect(kind="read_truth", what=f"open {tmp_path}/run/run.json")]}
    made_run(tmp_path / "run", steps=steps, log=log, trial=said, provenance={"python": "/data/lab7/bin/python"})
    assert pack().status == 0
    everything = "".join(path.read_text() for path in (tmp_path / "out").rglob("*") if path.is_file())
    secrets = [WIREGUARD, API_KEY, *"hunter2 Tq7wLx2p plainword of-no-known-shape lab7 someone".split(), str(tmp_path)]
    assert [secret for secret in secrets if secret in everything] == []
    assert "cat /etc/frr/frr.conf" in everything
    assert "<path>/agent.py" in everything
    assert bench("verify", "out").status == 0


@pytest.mark.parametrize(
    "text",
    [
        "10.0.0.0/24 via 10.0.1.1 dev eth0",
        "GET http://web1/home/index.html",
        "bgp_md5_password_mismatch at interface/r1/eth0",
        "k8s/Secret/shop/db",
        "see /etc/frr/frr.conf and /var/log/syslog",
        '{"text": "a key\\nb"}',
    ],
)
def test_plain_text_is_left_alone(text, tmp_path):
    assert Scrubber(tmp_path).from_host(text) == text


def swap(one, other):
    spare = one.rename(one.with_name("spare"))
    other.rename(one)
    spare.rename(other)


def copy_over(trials, record):
    shutil.rmtree(trials / MISSED)
    shutil.copytree(trials / SOLVED, trials / MISSED)
    edit(trials / MISSED / record, repeat=1)


def drop_first_call(trial):
    calls = b"".join((trial / "calls.jsonl").read_bytes().splitlines(keepends=True)[1:])
    (trial / "calls.jsonl").write_bytes(calls)
    edit(
        trial / "trial.json",
        files=json.loads((trial / "trial.json").read_text())["files"] | {"calls.jsonl": sha256(calls)},
    )


def with_other_truth(file):
    cases = [case.model_copy(update={"truth": made_case(0).truth}) for case in made_suite().cases]
    edit(file, suite=made_suite().model_copy(update={"cases": cases}).sealed().model_dump())


RUN_EDITS = {
    "not what the agent submitted in call 5": lambda t: edit(t / MISSED / "trial.json", submission=TRUE_ANSWER),
    "no submit call was accepted": lambda t: edit(t / SILENT / "trial.json", submission=TRUE_ANSWER),
    "its SHA-256 is not the recorded one": lambda t: (t / MISSED / "agent.log").write_text("better"),
    "this file was added": lambda t: (t / MISSED / "notes.txt").write_text(""),
    "this trial is missing": lambda t: shutil.rmtree(t / MISSED),
    "not one of the run's": lambda t: shutil.copytree(t / SOLVED, t / "0000000001-3"),
    f"record of trial {SILENT}": lambda t: swap(t / MISSED, t / SILENT),
    "one is a copy of the other": lambda t: copy_over(t, "trial.json"),
    "calls were removed": lambda t: drop_first_call(t / MISSED),
    "from outside its own time": lambda t: edit(t / MISSED / "trial.json", started=5),
    "a network without r2": lambda t: edit(t / MISSED / "trial.json", nodes=["leaf1"]),
    "not those of the other trials": lambda t: edit(t / MISSED / "trial.json", nodes=["r2"]),
    "it is damaged": lambda t: (t / MISSED / "trial.json").write_text("["),
    "not the built-in release 0.1": lambda t: with_other_truth(t.parent / "run.json"),
    'no release "7.0"': lambda t: edit(t.parent / "run.json", suite=made_suite(name="7.0").model_dump()),
}


@pytest.mark.parametrize("problem", RUN_EDITS)
def test_an_edited_run_is_caught(bench, run, problem):
    RUN_EDITS[problem](run / "trials")
    result = bench("verify", run)
    assert result.status == 2
    assert problem in result.out


def rehash(scores, trajectories):
    manifest = json.loads((scores / "files.json").read_text())
    for side, folder in (("scores", scores), ("trajectories", trajectories)):
        manifest[side] = {
            name: sha256((folder / name).read_bytes()) for name in manifest[side] if (folder / name).exists()
        }
    edit(scores / "files.json", **manifest)


PACKAGE_EDITS = {
    "mean_rca_f1 is 1.0, but the record gives 0.9": lambda s, t: edit(s / "results/metrics.json", mean_rca_f1=1.0),
    'outcome is "success"': lambda s, t: edit(s / "results/trials" / SILENT / "result.json", outcome="success"),
    "ground_truth.json: root_causes.0": lambda s, t: edit(t / MISSED / "ground_truth.json", **WRONG.model_dump()),
    "submission.json: root_causes.0": lambda s, t: edit(t / MISSED / "submission.json", **TRUE_ANSWER),
    "the agent submitted nothing": lambda s, t: shutil.copy(t / SOLVED / "submission.json", t / SILENT),
    "this trial is missing": lambda s, t: shutil.rmtree(t / MISSED),
    "not one of the run's": lambda s, t: shutil.copytree(t / SOLVED, t / "0000000001-3"),
    f"record of trial {SOLVED}": lambda s, t: swap(t / MISSED, t / SOLVED),
    "one is a copy of the other": lambda s, t: copy_over(t, "run.json"),
    "run.official is true": lambda s, t: edit(s / "results/run.json", seconds=9000),
    "not the built-in release": lambda s, t: with_other_truth(s / "results/run.json"),
    "metrics.json: it is damaged": lambda s, t: (s / "results/metrics.json").write_bytes(b"\xff{"),
    "messages.jsonl:1: it is damaged": lambda s, t: (t / MISSED / "messages.jsonl").write_text("{}"),
    "it lacks info.name": lambda s, t: (s / "metadata.yaml").write_text("[]"),
    "it holds a key": lambda s, t: (s / "README.md").write_text(API_KEY),
}


@pytest.mark.parametrize("problem", PACKAGE_EDITS)
def test_an_edited_package_is_caught_though_its_hashes_match(bench, packed, problem):
    scores, trajectories = packed
    PACKAGE_EDITS[problem](scores, trajectories / "trials")
    rehash(scores, trajectories)
    result = bench("verify", scores)
    assert result.status == 2
    assert problem in result.out


def test_a_better_answer_is_caught_though_every_total_matches(bench, run, packed):
    folders = dict(zip(("scores", "trajectories"), packed, strict=True))
    edit(run / "trials" / MISSED / "trial.json", submission=TRUE_ANSWER)
    edit(packed[1] / "trials" / MISSED / "run.json", submission=TRUE_ANSWER)
    better = score_run(opened(run))
    for files in (*map(package.of_trial, better.trials), package.of_run(better.folder.run, better.trials, NAME)):
        for file, value in files.items():
            (folders[file.side] / file.name).write_bytes(package.encoded(file.name, value))
    assert "its SHA-256 is not the recorded one" in bench("verify", "out").out
    rehash(*packed)
    problems = json.loads(bench("verify", "out", "--format", "json").out)["problems"]
    assert [problem["cause"] for problem in problems] == ["its submission is not what the agent submitted in call 5"]


def test_short_trials_that_began_together_are_not_copies(bench, tmp_path):
    trials = made_run(tmp_path / "run", steps=[]).path / "trials"
    shutil.rmtree(trials / MISSED)
    shutil.copytree(trials / SOLVED, trials / MISSED)
    edit(trials / MISSED / "trial.json", repeat=1, setup_seconds=3.5)
    assert bench("verify", "run").status == 0


def test_every_problem_is_listed(bench, run):
    shutil.rmtree(run / "trials" / SOLVED)
    (run / "trials" / SILENT / "trial.json").write_text("")
    edit(run / "trials" / MISSED / "trial.json", submission=TRUE_ANSWER)
    assert "Not sound: 3 problems." in bench("verify", run).out
    assert "neither the folder of a run nor a scores package" in bench("verify", run / "trials").err
