import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import jsonschema
import pytest

import rootward
from tests.support import LINKS, ROOT, commit, line, login, uplink

FAULT = [uplink(0, "leaf1", "spine1")]


def run(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


def test_the_demo_finds_a_root_that_is_neither_first_nor_loudest(cli):
    diagnosis = cli("demo", "--format", "json").json()
    assert [(cause["type"], cause["devices"]) for cause in diagnosis["causes"]] == [
        ("power_supply_failure", ["spine3"])
    ]
    evidence = diagnosis["evidence"]
    assert len(evidence) > 2000 and diagnosis["accounting"]["unread"] == 0
    assert next(record for record in evidence if record["status"] == "explained")["device"] != "spine3"
    assert Counter(record["device"] for record in evidence).most_common(1)[0][0] != "spine3"
    assert Path("rootward-demo.html").stat().st_size > 100_000
    jsonschema.validate(diagnosis, json.loads((ROOT / "docs/diagnosis.schema.json").read_text()))


def test_the_demo_is_an_ordinary_diagnosis_that_fits_a_screen_and_the_readme(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    shown = cli("demo", "--save", "d").out
    assert shown == cli("diagnose", "d/logs", "-t", "d/links.csv", "-t", "d/devices.csv").out
    assert len(shown.splitlines()) <= 30
    assert shown in (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_published_schema_is_current(cli):
    assert cli("schema").json() == json.loads((ROOT / "docs/diagnosis.schema.json").read_text())


def test_each_goes_on_past_a_bad_input(cli, write):
    result = cli(
        "diagnose",
        "--each",
        write("a.log", FAULT),
        "missing.log",
        write("b.log", [login(0, "leaf1")]),
        "--format",
        "json",
    )
    lines = [json.loads(text) for text in result.out.splitlines()]
    assert [(line["input"], line.get("verdict", "error" in line)) for line in lines] == [
        ("a.log", "fault"),
        ("missing.log", True),
        ("b.log", "healthy"),
    ]
    assert result.status == 0


def test_fail_on(cli, write):
    assert cli("diagnose", write("a.log", FAULT)).status == 0
    assert cli("diagnose", "a.log", "--fail-on", "fault").status == 1
    assert cli("diagnose", write("b.log", [login(0, "leaf1")]), "--fail-on", "fault").status == 0
    write("c.log", [line(0, "leaf1", "%ZORP-2-QUUX: frobnicator 7 wedged")])
    assert cli("diagnose", "c.log", "--fail-on", "fault").status == 0
    assert [cli("diagnose", f"{name}.log", "--fail-on", "inconclusive").status for name in "abc"] == [1, 0, 1]


def test_standard_input_and_a_topology_inside_the_folder(cli, write):
    write("case/links.csv", LINKS)
    write("case/a.log", FAULT)
    assert cli("diagnose", "case", "--format", "json").json()["causes"][0]["resource"].startswith("link/")
    assert (
        cli("diagnose", "-", "--format", "json", stdin=FAULT[0].encode()).json()["evidence"][0]["source"] == "<stdin>:1"
    )


def test_a_report_saved_beside_the_logs_is_not_read_as_one(cli, write):
    write("case/a.log", FAULT)
    assert cli("diagnose", "case", "--html", "case/report.html").out == cli("diagnose", "case").out


def test_since_and_until(cli, write):
    write("a.log", [*FAULT, login(600, "leaf1")])
    assert cli("diagnose", "a.log", "--since", "2025-03-04 10:20", "--timezone", "+01:00").out.startswith("HEALTHY")
    assert cli("diagnose", "a.log", "--until", "2025-03-04T09:20Z").out.startswith("FAULT")
    assert cli("diagnose", "a.log", "--since", "2026-01-01").out.startswith("INCONCLUSIVE")


BAD = {
    "missing": (["nothing.log"], "nothing.log: no such file or folder"),
    "empty": (["empty.log"], "empty.log: this file is empty"),
    "binary": (["core.bin"], "core.bin: this is a binary file"),
    "only a topology": (["links.csv"], "links.csv: this is a topology"),
    "a log as topology": (["a.log", "-t", "a.log"], "a.log:1: found no"),
    "a device's zone": (["a.log", "-t", "devices.csv"], 'devices.csv:2: unknown time zone "Mars"'),
    "a zone": (["a.log", "--timezone", "Europe/Pari"], 'did you mean "Europe/Paris"?'),
    "a time": (["a.log", "--since", "03/04/2025 10:00"], "is not a clear time"),
    "a year": (["a.log", "--year", "25"], "25 is not a year"),
    "a column": (["a.log", "--column", "devise=x"], 'did you mean "device"?'),
    "the report's folder": (["a.log", "--html", "no/such/r.html"], "cannot write the report"),
}


@pytest.mark.parametrize(("arguments", "message"), BAD.values(), ids=BAD)
def test_bad_input(cli, write, arguments, message):
    files = {
        "a.log": FAULT,
        "empty.log": "",
        "core.bin": bytes(range(256)) * 9,
        "links.csv": LINKS,
        "devices.csv": "device,timezone\na,Mars\n",
    }
    for name, content in files.items():
        write(name, content)
    result = cli("diagnose", *arguments)
    assert result.status == 2
    assert message in result.err and "hint: " in result.err


def test_a_bad_file_among_good_ones_is_a_warning_but_never_healthy(cli, write):
    write("case/core.bin", bytes(range(256)) * 9)
    write("case/a.log", [login(0, "leaf1")])
    result = cli("diagnose", "case")
    assert result.out.startswith("INCONCLUSIVE") and "core.bin: this is a binary file" in result.err


def test_the_process_exits_with_2_and_no_traceback(tmp_path):
    result = run("-m", "rootward", "diagnose", "nothing.log", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (
        2,
        "error: nothing.log: no such file or folder\n  hint: check the path\n",
    )


@pytest.mark.parametrize(
    "command", [["diagnose"], ["read"], ["diagnose", "--format", "json"], ["read", "--format", "json"]]
)
def test_escapes_and_secrets_reach_no_output(cli, write, command):
    name = "evil\x1b[2J"
    lines = [
        line(0, "r1\x1b]0;x\x07", "%ZORP-2-Q: \x1b[2J password hunter2"),
        commit(0, "r1"),
        "\x1b[2J secret hunter2",
    ]
    result = cli(*command, write(f"{name}.log", lines))
    assert "ZORP" in result.out
    assert "\x1b" not in result.out + result.err and "hunter2" not in result.out + result.err


def test_help_loads_nothing_heavy():
    code = "import sys, rootward.cli.main; print({'yaml', 'jinja2', 'numpy', 'rustworkx', 're2'} & sys.modules.keys())"
    assert run("-c", code).stdout == "set()\n"


def test_the_public_api():
    assert rootward.__all__ == ["Diagnosis", "InputError", "__version__", "diagnose"]
    with pytest.raises(rootward.InputError) as raised:
        rootward.diagnose(Path("nothing.log"))
    assert (raised.value.file, raised.value.hint) == ("nothing.log", "check the path")
