"""Against a stand-in for the docker program, which is all that is on PATH. No engine is used."""

import json
import sys
import time

import pytest

from rootward.network.bundle import LARGEST_REPLY
from rootward.network.inventory import Container, InventoryHost
from rootward.platforms.probes.probe import Probe
from rootward.util.errors import InputError

STAND_IN = """
import json, sys, time
name, *words = sys.argv[sys.argv.index("--") + 1:]
if words[0] == "fail":
    sys.exit(words[1])
if words[0] == "hang":
    print("so far", flush=True)
    time.sleep(30)
while words[0] == "flood":
    print("é" * 9999)
print(json.dumps(sys.argv[1:]))
"""
R1 = InventoryHost(name="r1", access=Container("clab-a-r1"))


@pytest.fixture
def run(tmp_path, monkeypatch, connect):
    (tmp_path / "docker").write_text(f"#!{sys.executable} -IS\n{STAND_IN}")
    (tmp_path / "docker").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    return lambda *words, timeout=15: connect(R1).run(R1, Probe(words, timeout=timeout))


def test_the_words_arrive_as_they_are(run):
    text, outcome = run("ip", "a; b", "$(c)")
    assert (json.loads(text), outcome) == (
        ["exec", "--env", "LC_ALL=C", "--", "clab-a-r1", "ip", "a; b", "$(c)"],
        "answered",
    )
    assert run("ip", "a\0").outcome == "refused"


@pytest.mark.parametrize(
    ("message", "outcome"),
    [
        ("Error response from daemon: Container r1 is paused, unpause the container before exec", "halted"),
        ("Error response from daemon: container 4f2a is not running", "halted"),
        ("Error response from daemon: No such container: r1", "silent"),
        ("Cannot connect to the Docker daemon at unix:///none. Is the docker daemon running?", "silent"),
        ("permission denied while trying to connect to the Docker daemon socket", "refused"),
        ("bgpd is not running", "answered"),
    ],
)
def test_the_engines_failures_are_told_from_the_commands(run, message, outcome):
    assert run("fail", message) == (message + "\n", outcome)


def test_time_and_size_are_limited(run):
    started = time.monotonic()
    assert run("hang", timeout=1) == ("so far\n", "timed_out")
    assert time.monotonic() - started < 5
    text, outcome = run("flood")
    assert (len(text), set(text), outcome) == (LARGEST_REPLY, set("é\n"), "answered")


def test_docker_is_needed_only_for_containers(tmp_path, monkeypatch, connect):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="docker is not on PATH"):
        connect(R1)
    unreachable = InventoryHost(name="r2")
    assert connect(unreachable).run(unreachable, Probe(("ip",))).outcome == "silent"
