"""No file is destroyed, and a write that fails is one line."""

import gzip
import os
import resource
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support import LINKS, ROOT, login, uplink

SAMPLES = ROOT / "tests/samples"
FAULT = [uplink(0, "leaf1", "spine1")]
HISTORY = ["time,device,name", *(f"2025-03-04T09:{n:02}:00Z,leaf1,Alarm{n % 3}" for n in range(60))]
MODEL = "--model m --model-url http://127.0.0.1:1 --show-prompts"


@pytest.fixture(autouse=True)
def files(write):
    write("logs/a.log", FAULT)
    write("logs/b.log", [login(0, "leaf1")])
    write("logs/empty.log", "")
    write("links.csv", LINKS)
    write("history/alarms.csv", HISTORY)
    write("page.html", "<!doctype html><title>Fault: my notes on rootward</title>")
    write("report.html", gzip.decompress((SAMPLES / "report-0.1.0.html.gz").read_bytes()))
    for name, sample in {
        "bundle.jsonl": "bundle-format-1.jsonl",
        "saved/bundle.jsonl": "bundle-format-1.jsonl",
        "tape.jsonl": "model-recording-format-1.jsonl",
        "by-hand.yaml": "pack-format-1.yaml",
        "packs/learnt.yaml": "learnt-format-1.yaml",
        "radio.yaml": "radio-format-1.yaml",
    }.items():
        write(name, (SAMPLES / sample).read_bytes())
    os.link("bundle.jsonl", "hard.jsonl")
    for link, target in {
        "soft.jsonl": "bundle.jsonl",
        "link.html": "report.html",
        "nowhere": "gone",
        "dir": "saved",
    }.items():
        Path(link).symlink_to(target)


def everything():
    return {str(path): path.is_file() and (path.is_symlink(), path.read_bytes()) for path in Path().rglob("*")}


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


def shell(command, **options):
    command = command.replace("rootward", f"{sys.executable} -m rootward")
    return subprocess.run(["sh", "-c", command], capture_output=True, text=True, timeout=120, **options)


REFUSED = {
    "diagnose --html logs/a.log logs/b.log": "not a report that rootward wrote",
    "diagnose --html logs/empty.log logs/a.log": "not a report that rootward wrote",
    "diagnose logs --html logs/../logs/a.log": "is an input",
    "diagnose logs -t links.csv --html links.csv": "is an input",
    "diagnose logs --html page.html": "not a report that rootward wrote",
    "diagnose logs --html bundle.jsonl": "not a report that rootward wrote",
    "diagnose logs --html link.html": "symbolic link",
    "diagnose logs --html nowhere": "symbolic link",
    "diagnose logs --html saved": "is a folder",
    f"diagnose logs --html {'x' * 300}": "cannot write the report: File name too long",
    f"diagnose logs {MODEL} --draft by-hand.yaml": "not a pack that rootward wrote",
    f"diagnose logs {MODEL} -k packs --draft packs": "is an input",
    f"diagnose logs {MODEL} --draft new --html ./new": "both the report and the pack",
    f"diagnose logs {MODEL} --model-record logs/empty.log": "is an input",
    f"diagnose logs {MODEL} --model-record bundle.jsonl": "not a recording that rootward wrote",
    f"compare history {MODEL} --model-record nowhere": "symbolic link",
    "investigate --replay bundle.jsonl --save ./bundle.jsonl": "is an input",
    "investigate --replay bundle.jsonl --save hard.jsonl": "is an input",
    "investigate --replay soft.jsonl --save bundle.jsonl": "is an input",
    "investigate --replay bundle.jsonl --baseline saved/bundle.jsonl --save dir/bundle.jsonl": "is an input",
    "investigate --replay bundle.jsonl --baseline saved --save saved/bundle.jsonl": "is an input",
    "investigate --replay bundle.jsonl --save report.html": "not a bundle that rootward wrote",
    "investigate --replay bundle.jsonl --save new.jsonl --html links.csv": "not a report that rootward wrote",
    "learn history/alarms.csv --out history/alarms.csv": "is an input",
    "learn history --out history/alarms.csv": "is an input",
    "learn history -k packs/learnt.yaml --out packs/learnt.yaml": "is an input",
    "learn history --out by-hand.yaml": "not a pack that rootward wrote",
    "learn history --out dir": "symbolic link",
    "demo --html link.html": "symbolic link",
    "demo --save .": "links.csv: this exists already",
    "demo radio --save dir": "symbolic link",
    "demo radio --save links.csv/below": "cannot write the demo: Not a directory",
    "lab export dc_clos --out dir": "symbolic link",
    "bench compare one two --html report.html": "not a leaderboard that rootward wrote",
    "bench compare one two --html /dev/null": "a page with a folder beside it",
    "store backup nowhere": "symbolic link",
}


@pytest.mark.parametrize("command", REFUSED, ids=lambda command: command.replace(MODEL, "")[:90])
def test_it_refuses_before_the_work_and_changes_nothing(cli, command):
    before = everything()
    result = cli(*command.split())
    assert (result.status, result.out) == (2, "")
    assert REFUSED[command] in result.err
    assert everything() == before


def test_redirected_standard_input_is_an_input():
    before = everything()
    result = shell("rootward investigate --replay - --save bundle.jsonl < bundle.jsonl")
    assert (result.returncode, "is an input" in result.stderr, everything()) == (2, True, before)


@pytest.mark.parametrize(
    ("command", "name", "is_private"),
    [
        ("diagnose logs --html logs/report.html", "logs/report.html", True),
        ("diagnose logs report.html --html report.html", "report.html", True),
        ("investigate --replay bundle.jsonl --save saved/bundle.jsonl", "saved/bundle.jsonl", True),
        (f"diagnose logs {MODEL} --model-record new.jsonl", "new.jsonl", True),
        ("demo radio --save d --html d/report.html", "d/drive.csv", False),
        ("learn history --out history", "history/learnt.yaml", False),
        ("learn history --out packs", "packs/learnt.yaml", False),
        ("learn history --out radio.yaml", "radio.yaml", False),
    ],
)
def test_a_command_runs_twice_and_replaces_what_an_earlier_release_wrote(cli, command, name, is_private):
    assert cli(*command.split()).status == 0
    after_one = everything()
    assert cli(*command.split()).status == 0
    assert everything().keys() == after_one.keys()
    assert mode(name) == (0o600 if is_private else mode("links.csv"))


@pytest.mark.parametrize("name", ["tmp.k3Jx9", "new.html"])
def test_an_empty_file_that_was_made_for_the_report_takes_it(cli, write, name):
    assert cli("diagnose", "logs", "--html", write(name, "")).status == 0
    assert Path(name).read_text().startswith("<!doctype html>")


def test_every_edit_of_a_learnt_pack_is_kept(cli, write):
    Path("site.yaml.1.bak").symlink_to("gone")
    for edit in ("# first\n", "# second\n"):
        assert cli("learn", "history", "--out", "site.yaml").status == 0
        write("site.yaml", edit + Path("site.yaml").read_text())
    assert cli("learn", "history", "--out", "site.yaml").status == 0
    assert [Path(f"site.yaml.{n}.bak").read_text().split("\n")[0] for n in (2, 3)] == ["# first", "# second"]
    assert not Path("gone").exists()


def test_an_edited_file_of_the_demo_is_left(cli, write):
    assert cli("demo", "radio", "--save", "d").status == 0
    write("d/drive.csv", "mine")
    assert (cli("demo", "radio", "--save", "d").status, Path("d/drive.csv").read_text()) == (2, "mine")


def test_a_report_goes_to_a_device_or_a_pipe_which_stays_one(cli):
    assert cli("diagnose", "logs", "--html", os.devnull).status == 0
    os.mkfifo("pipe")
    with ThreadPoolExecutor() as threads:
        page = threads.submit(Path("pipe").read_text)
        assert cli("diagnose", "logs", "--html", "pipe").status == 0
    assert page.result().rstrip().endswith("</html>")
    assert Path("pipe").is_fifo() and Path(os.devnull).is_char_device()


def test_a_report_on_standard_output_follows_what_is_there(write):
    write("all.txt", "earlier\n")
    assert shell("rootward diagnose logs --html /dev/stdout >> all.txt").returncode == 0
    text = Path("all.txt").read_text()
    assert text.startswith("earlier\nFAULT") and text.rstrip().endswith("</html>")


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("diagnose logs/a.log --html report.html", "report.html: cannot write the report"),
        ("investigate --replay bundle.jsonl --save saved/bundle.jsonl", "saved/bundle.jsonl: cannot write the bundle"),
        ("learn history --out packs", "packs/learnt.yaml: cannot write the pack"),
        ("demo --save new/folder", "new/folder: cannot write the demo"),
        ("lab export dc_clos --out new/folder", "new/folder: cannot write the lab"),
    ],
)
def test_a_write_that_fails_half_way_leaves_all_as_it_was(command, error):
    before = everything()
    result = shell(f"rootward {command}", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
    assert (result.returncode, result.stderr) == (2, f"error: {error}: File too large\n")
    assert everything() == before


def test_half_a_line_is_not_left_in_a_recording():
    before = Path("tape.jsonl").read_bytes()
    code = f"""
import pathlib, resource, rootward.util.output as output
resource.setrlimit(resource.RLIMIT_FSIZE, ({len(before) + 5},) * 2)
output.append_to_file(pathlib.Path("tape.jsonl"), "recording", b"a line that is too long")
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "cannot write the recording: File too large" in result.stderr
    assert Path("tape.jsonl").read_bytes() == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("diagnose logs/a.log --fail-on fault > /dev/full", "No space left on device"),
        ("--help > /dev/full", "No space left on device"),
        ("read logs/a.log --format json >&-", "Bad file descriptor"),
    ],
)
def test_standard_output_that_fails_is_one_line(command, reason):
    result = shell(f"rootward {command}")
    assert (result.returncode, result.stderr) == (2, f"error: <stdout>: cannot write the result: {reason}\n")


def test_with_standard_error_closed_warnings_stay_out_of_the_result():
    result = shell("rootward diagnose logs --format json 2>&-")
    assert (result.returncode, result.stdout[0], result.stdout.count("\n")) == (0, "{", 1)


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("--help", 0),
        ("diagnose logs --html new.html --format json", 0),
        ("diagnose logs --html new.html --fail-on fault", 1),
        ("diagnose --each logs/b.log logs/a.log --format json --fail-on fault", 1),
    ],
)
def test_a_closed_pipe_changes_neither_the_status_nor_the_report(command, status):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([sys.executable, "-m", "rootward", *command.split()], stdout=writer, stderr=writer)
    os.close(writer)
    assert (result.returncode, Path("new.html").exists()) == (status, "--html" in command)
