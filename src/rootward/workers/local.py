"""Processes on this machine. One that dies or hangs is replaced, and none outlives its parent."""

import math
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection
from threading import BoundedSemaphore, Lock, Thread
from typing import Any, cast

from rootward.workers.base import T, Tell, WorkFailed, WorkResult, attempt

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

_POLL = 0.05

_shared: bytes | None = None
"""In a worker: what was last sent to it."""
_tell: Tell | None = None


class LocalWorkers:
    """An executor for each process: one with several would fail all its work when one of them is killed."""

    def __init__(self, size: int, niceness: int = 0) -> None:
        self.size, self._niceness = size, niceness
        self._room, self._lock = BoundedSemaphore(size), Lock()
        self._idle: list[_Worker] = []
        self._started: set[_Worker] = set()
        self._is_closed = False

    def run(
        self, work: Callable[..., T], seconds: float | None, shared: bytes | None = None, hear: Tell | None = None
    ) -> T:
        with self._room:
            worker = self._take()
            try:
                outcome = worker.run(work, seconds, shared, hear)
            except BaseException:
                with self._lock:
                    self._kill(worker)
                raise
            self._idle.append(worker)
        return cast(T, outcome.result())

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in list(self._started):
                self._kill(worker)

    def _take(self) -> "_Worker":
        with self._lock:
            if self._is_closed:
                raise WorkFailed("the workers were stopped")
            while self._idle:
                if (worker := self._idle.pop()).is_alive():
                    return worker
                self._kill(worker)
            try:
                self._started.add(worker := _Worker(self._niceness))
            except OSError as error:
                raise WorkFailed(f"no process could be started: {error.strerror}") from None
            return worker

    def _kill(self, worker: "_Worker") -> None:
        self._started.discard(worker)
        worker.kill()


class _Worker(ProcessPoolExecutor):
    """An executor of one process, which can be killed."""

    def __init__(self, niceness: int) -> None:
        self._news, writer = multiprocessing.Pipe(duplex=False)
        with _stop_signals_blocked():  # This starts multiprocessing's resource tracker, which unblocks them again.
            super().__init__(
                1, multiprocessing.get_context("spawn"), _prepare, (niceness, writer)
            )  # We have threads: no fork.
        with _stop_signals_blocked():
            self.submit(int)  # Starts the process.
        (self._process,) = self._processes.values()
        # While we hold the worker's ends of its pipes, its death half-way through a message hangs the executor.
        self._call_queue._reader.close()  # type: ignore[attr-defined]
        self._result_queue._writer.close()  # type: ignore[attr-defined]
        writer.close()
        self._sent: bytes | None = None

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def run(
        self, work: Callable[..., Any], seconds: float | None, shared: bytes | None, hear: Tell | None
    ) -> WorkResult:
        try:
            pending: Future[WorkResult]
            if shared is self._sent:
                pending = self.submit(_attempt, work, bool(hear))
            else:
                pending, self._sent = self.submit(_attempt_with, work, bool(hear), shared), shared
            due = time.monotonic() + (seconds or math.inf)
            while hear and (not pending.done() or self._news.poll()):
                if time.monotonic() > due:
                    raise TimeoutError
                if self._news.poll(_POLL):
                    hear(self._news.recv())
            return pending.result(seconds)
        except TimeoutError:
            raise WorkFailed(f"it did not end within {seconds:.0f} s") from None
        except (RuntimeError, CancelledError, EOFError, OSError):  # The executor is broken, or was shut down.
            raise WorkFailed("its process died") from None

    def kill(self) -> None:
        self._process.kill()
        self.shutdown()
        self._news.close()


@contextmanager
def _stop_signals_blocked() -> Iterator[None]:
    """A new process inherits the block, so Ctrl-C cannot interrupt its imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare(niceness: int, news: Connection) -> None:
    global _tell
    _tell = news.send
    for stop in _STOP_SIGNALS:
        signal.signal(stop, lambda *_: None)  # The parent hears it too, and ends this process when it can spare it.
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)  # Or the programs that the work starts are deaf.
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_die_with_parent, daemon=True).start()


def _attempt(work: Callable[..., Any], tells: bool) -> WorkResult:
    return attempt(work, _shared, _tell if tells else None)


def _attempt_with(work: Callable[..., Any], tells: bool, shared: bytes | None) -> WorkResult:
    global _shared
    _shared = shared
    return _attempt(work, tells)


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
