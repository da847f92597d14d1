"""Starting labs in tests. All their traffic stays in the namespaces that the test made."""

import os
import shutil
import subprocess
import sys
from itertools import count

import pytest

from rootward.arena.faults.loader import load_faults
from rootward.arena.lab import requirements
from rootward.arena.lab.lab import Lab
from rootward.arena.scenarios.registry import plan

FAULTS = {name: fault for name, fault in load_faults().items() if not fault.is_decoy}
DECOYS = {name: fault for name, fault in load_faults().items() if fault.is_decoy}
ROOTWARD = [sys.executable, "-m", "rootward"]
_numbers = count()


def fresh_name():
    return f"test-{os.getpid()}-{next(_numbers)}"


def needs(*names):
    """Skips with the reason. In CI it fails instead, unless only Kubernetes is missing and nothing can install it."""
    if not sys.platform.startswith("linux"):
        pytest.skip(requirements.NEEDS_LINUX)
    if lacking := requirements.missing(names):
        reason = f"the lab lacks {', '.join(lacking)}: {'; '.join(requirements.fixes(lacking))}"
        is_beyond_help = lacking == ["kubernetes"] and not shutil.which("micromamba")
        (pytest.fail if os.environ.get("CI") and not is_beyond_help else pytest.skip)(reason)


def start(network):
    network = plan(network) if isinstance(network, str) else network
    needs(*network.needs)
    return Lab.up(fresh_name(), network)


def rootward(*arguments, **options):
    """The command line as a process of its own, since a lab outlives the command that starts it."""
    return subprocess.run([*ROOTWARD, *map(str, arguments)], capture_output=True, text=True, timeout=180, **options)


def output(lab, node, command):
    reply = lab.namespaces.run(node, command)
    assert reply.status == 0, reply.text
    return reply.text
