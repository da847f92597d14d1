"""Runs probes in containers, through the `docker` program."""

import os
import re
import selectors
import shutil
import subprocess
from threading import BoundedSemaphore

from rootward.collect.transports.base import Reply
from rootward.collect.transports.capture import CHUNK, Capture
from rootward.network.bundle import Outcome
from rootward.network.inventory import Container
from rootward.platforms.probes.probe import Probe
from rootward.util.errors import InputError

MAX_COMMANDS = 16

_FROM_ENGINE = r"(?:Error response from daemon|Error): "
_FAILURES: dict[Outcome, re.Pattern[str]] = {
    "halted": re.compile(rf"{_FROM_ENGINE}.*(?:is paused|is not running|is restarting|on running containers)"),
    "refused": re.compile(r"(?:Got )?permission denied while trying to connect to the [Dd]ocker"),
    "silent": re.compile(rf"{_FROM_ENGINE}|(?:Cannot|failed to) connect to the [Dd]ocker|error during connect"),
}


class Docker:
    def __init__(self) -> None:
        program = shutil.which("docker")
        if program is None:
            raise InputError("the inventory names containers, but docker is not on PATH: install Docker's client")
        self._program = program
        self._slots = BoundedSemaphore(MAX_COMMANDS)

    def run(self, container: Container, probe: Probe) -> Reply:
        command = [self._program, "exec", "--env", "LC_ALL=C", "--", container.name, *probe.words]
        pipe, joined = subprocess.PIPE, subprocess.STDOUT
        with self._slots, subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=joined) as process:
            capture = Capture(probe.timeout)
            try:
                status = _status(process, capture)
            finally:
                process.kill()
        if status is None:
            return capture.cut_short()
        text = capture.text
        failures = (outcome for outcome, pattern in _FAILURES.items() if status and pattern.match(text))
        return Reply(text, next(failures, "answered"))


def _status(process: "subprocess.Popen[bytes]", capture: Capture) -> int | None:
    """None if it had not ended within the limits."""
    assert process.stdout
    with selectors.DefaultSelector() as waiting:
        waiting.register(process.stdout, selectors.EVENT_READ)
        while capture.is_open and waiting.select(capture.seconds_left):
            if data := os.read(process.stdout.fileno(), CHUNK):
                capture.add(data)
                continue
            try:
                return process.wait(capture.seconds_left)
            except subprocess.TimeoutExpired:
                break
    return None
