"""Signals at awkward moments: during an import, or while a thread waits."""

import signal
import subprocess
import sys

import pytest

START = """
import signal, sys

def ctrl_c():
    signal.raise_signal(signal.SIGINT)

def as_an_extension_would():
    try:
        ctrl_c()
    except KeyboardInterrupt:
        raise ImportError("initialization failed") from None

class Finalized:
    def __del__(self):
        ctrl_c()

class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            sys.meta_path.remove(self)
            {how}

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
sys.argv[1:] = ["demo"]
import runpy
runpy.run_module("rootward", run_name="__main__")
"""


@pytest.mark.parametrize("module", ["typer", "pydantic"])
@pytest.mark.parametrize("how", ["ctrl_c()", "as_an_extension_would()", "Finalized()"])
def test_it_exits_with_130_and_says_nothing(tmp_path, module, how):
    code = START.format(module=module, how=how)
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr, list(tmp_path.iterdir())) == (130, "", "", [])


def test_a_thread_that_waits_for_ever_does_not_keep_a_stopped_command(tmp_path):
    how = (
        "import threading; threading.Thread(target=threading.Event().wait).start(); signal.raise_signal(signal.SIGTERM)"
    )
    code = START.format(module="pydantic", how=how)
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=tmp_path, timeout=60)
    assert (result.returncode, result.stderr) == (128 + signal.SIGTERM, "")
