"""A process that plays trials one at a time. One that dies or hangs is replaced, and its lab ends with it."""

import multiprocessing
import os
import signal
from collections.abc import Sequence
from multiprocessing.connection import Connection
from threading import Thread

from rootward.arena.bench.suite import Case
from rootward.arena.bench.trial import Entry, play
from rootward.model.errors import InputError

_HARNESS_SECONDS = 900
"""Beyond the agents' own."""


class Worker:
    def __init__(self) -> None:
        # Not a fork: the parent has threads.
        context = multiprocessing.get_context("spawn")
        self._line, far = context.Pipe()
        self._process = context.Process(target=_work, args=(far,), daemon=True)
        self._process.start()
        far.close()

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    def play(self, case: Case, repeat: int, entries: Sequence[Entry]) -> str | None:
        """The harness's error, if there was one."""
        try:
            self._line.send((case, repeat, entries))
            if self._line.poll(_HARNESS_SECONDS + sum(entry.run.seconds for entry in entries)):
                return str(self._line.recv()) or None
            problem = "the harness hung"
        except (EOFError, OSError):
            problem = "the harness's process died"
        self.end()
        return problem

    def end(self) -> None:
        self._process.kill()
        self._process.join()


def _work(line: Connection) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # The parent hears it too, and ends this process.
    Thread(target=_die_with_parent, daemon=True).start()
    while True:
        job = line.recv()
        try:
            play(*job)
            line.send("")
        except Exception as error:
            line.send(error.cause if isinstance(error, InputError) else f"{type(error).__name__}: {error}")


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
