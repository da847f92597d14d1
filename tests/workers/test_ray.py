import json
import os
import socket
import subprocess
import sys
import tempfile

import pytest

from tests.arena.labs import needs
from tests.service.rig import DRIVE, SPINE_DIES
from tests.support import LEAVES, LINKS, ROOT, login, uplink

ALONE = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]


def test_two_real_nodes_give_what_a_local_run_gives_though_a_worker_is_killed(write):
    needs("frr")
    write("links.csv", LINKS)
    for number in range(6):
        trouble = [uplink(number, LEAVES[number % 4], "spine2")] if number % 2 else SPINE_DIES
        write(f"cases/{number:02}.log", [*trouble, *(login(n, "leaf1") for n in range(3000))])
    write("cases/drive.csv", DRIVE)
    write("cases/empty.log", "")
    with tempfile.TemporaryDirectory() as short:  # Ray's sockets need a short path.
        command = [*ALONE, sys.executable, "-m", "tests.workers.on_a_cluster", short]
        done = subprocess.run(
            command, capture_output=True, text=True, timeout=400, env=os.environ | {"PYTHONPATH": str(ROOT)}
        )
    assert done.returncode == 0, done.stderr[-4000:]
    results = json.loads(done.stdout)
    local, ray = ([json.loads(line) for line in results[way].splitlines()] for way in ("local", "ray"))
    assert results["nodes"] == 2 and ray == local
    assert [each.get("verdict") for each in ray] == ["fault"] * 7 + [None]
    assert results["served"][0] == results["served"][1] != []
    assert results["heard"].split() == ["1", "2"]
    here, there = ([(each["outcome"], each["rca_f1"]) for each in run["per_trial"]] for run in results["trials"])
    assert here == there and here[0][0] == "submitted"


@pytest.mark.parametrize("is_an_address", [True, False])
def test_a_cluster_that_is_not_there_is_refused_at_once(cli, write, is_an_address):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}" if is_an_address else "head"
        result = cli("diagnose", "--each", write("a.log", SPINE_DIES), "--ray", address)
    assert result.status == 2 and "Ray cluster" in result.err and "HOST:PORT" in result.err
