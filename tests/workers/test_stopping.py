"""A command that parses on several processes is stopped, or loses one of them."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import pytest

from rootward.workers.base import processors
from tests.support import login, until

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or processors() < 2, reason="it reads /proc, and one core starts no workers"
)
LINES = (login(0, "leaf1") + "\n").encode() * 60_000
# Tests that run in the background, or under nohup, would pass on their ignored signals.
START = """
import runpy, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
runpy.run_module("rootward", run_name="__main__")
"""


@pytest.fixture
def command():
    """It has started its workers, and waits for the rest of its input."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    arguments = [sys.executable, "-c", START, "diagnose", "-"]
    with subprocess.Popen(arguments, process_group=0, **pipes) as process:
        process.stdin.write(LINES)
        process.stdin.flush()
        until(lambda: workers_of(process))
        yield process
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def children_of(pid):
    return [int(child) for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()]


def is_running(pid):
    try:
        return bool(Path(f"/proc/{pid}/cmdline").read_bytes())  # A zombie's is empty.
    except OSError:
        return False


def workers_of(process):
    return [pid for pid in children_of(process.pid) if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def complaints(process, more_input=None):
    _, err = process.communicate(more_input, timeout=60)
    return [line for line in err.decode().splitlines() if not line.startswith("[")]  # Progress.


def test_a_killed_worker_is_one_line(command):
    # A worker that dies idle loses nothing and is replaced, so there is more work, and its successors die too.
    with ThreadPoolExecutor() as threads:
        ending = threads.submit(complaints, command, LINES * 3)
        while not wait([ending], 0.02).done:
            with suppress(FileNotFoundError, ProcessLookupError):
                for pid in workers_of(command):
                    os.kill(pid, signal.SIGKILL)
    assert ending.result() == ["error: a worker could not parse the logs: its process died"]
    assert command.returncode == 2


@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGHUP), (os.killpg, signal.SIGINT)]
)
def test_a_stopped_command_says_nothing_and_leaves_no_process(command, send, number):
    children = children_of(command.pid)
    send(command.pid, number)
    assert (complaints(command), command.returncode) == ([], 128 + number)
    until(lambda: not any(map(is_running, children)))


def test_a_killed_command_leaves_no_process(command):
    children = children_of(command.pid)
    command.kill()
    until(lambda: not any(map(is_running, children)))
