"""A Ray cluster. Ray places each piece of work, and starts it again elsewhere if its process or machine dies."""

import logging
import os
import pickle
import socket
import sys
import time
from collections.abc import Callable
from threading import Lock, current_thread, main_thread
from typing import Any, TextIO, cast
from urllib.parse import urlsplit

import ray
from ray.exceptions import GetTimeoutError, RayError
from ray.util.queue import Queue

from rootward import __version__
from rootward.util.errors import InputError
from rootward.workers.base import T, Tell, WorkFailed, WorkResult, attempt

_POLL = 0.25
_RETRIES = 3
_QUEUEING = 600
"""Seconds that work may wait for a cluster that others use too."""
_HINT = "give HOST:PORT as 'ray start' printed it, or auto, on a machine that has joined the cluster"


def _attempt(version: str, work: bytes, shared: bytes | None, news: Queue | None) -> WorkResult:
    if version != __version__:
        return WorkResult(error=WorkFailed(f"a machine of the cluster has rootward {__version__}, not {version}"))
    return attempt(pickle.loads(work), shared, None if news is None else news.put)


class _ResultsOnly:
    """Ray's own threads print their news, such as a worker's death, on stdout. It goes to stderr instead."""

    def __init__(self, stdout: TextIO) -> None:
        self.stdout = stdout

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stdout if current_thread() is main_thread() else sys.stderr, name)


class RayWorkers:
    def __init__(self, address: str) -> None:
        _check_reachable(address)
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        try:
            ray.init(address=address, log_to_driver=False, logging_level=logging.ERROR)
        except Exception as error:  # Ray's have no common base.
            cause = f"cannot join the Ray cluster: {str(error).partition(chr(10))[0][:200]}"
            raise InputError(cause, hint=_HINT) from None
        self._stdout, sys.stdout = sys.stdout, _ResultsOnly(sys.stdout)
        self.size = max(int(ray.cluster_resources().get("CPU", 0)), 1)
        self._task = ray.remote(num_cpus=1, max_retries=_RETRIES)(_attempt)
        self._lock = Lock()
        self._shared: tuple[bytes | None, Any] = (None, None)

    def run(self, work: Callable[..., T], seconds: float, shared: bytes | None = None, hear: Tell | None = None) -> T:
        due = time.monotonic() + seconds + _QUEUEING
        try:
            news = Queue(actor_options={"num_cpus": 0}) if hear else None  # It ends with its last reference.
            with self._lock:
                if shared is not self._shared[0]:
                    self._shared = shared, ray.put(shared)
                pending = self._task.remote(__version__, pickle.dumps(work), self._shared[1], news)
            is_running = True
            while hear and news is not None and is_running and time.monotonic() < due:
                is_running = not ray.wait([pending], timeout=_POLL)[0]
                for each in news.get_nowait_batch(news.size()):
                    hear(each)
            outcome: WorkResult = ray.get(pending, timeout=max(due - time.monotonic(), _POLL))
        except GetTimeoutError:
            ray.cancel(pending, force=True)
            raise WorkFailed(f"it did not end within {seconds + _QUEUEING:.0f} s") from None
        except (RayError, ConnectionError) as error:
            raise WorkFailed(f"Ray: {str(error).strip().splitlines()[-1][:300]}") from None
        return cast(T, outcome.result())

    def close(self) -> None:
        ray.shutdown()
        sys.stdout = self._stdout


def _check_reachable(address: str) -> None:
    """Ray would go on trying for many minutes."""
    if address == "auto":
        return
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        if not (parts.hostname and parts.port):
            raise ValueError
        socket.create_connection((parts.hostname, parts.port), 5).close()
    except ValueError:
        raise InputError(f'"{address}" is not the address of a Ray cluster', hint=_HINT) from None
    except OSError as error:
        raise InputError(f"no Ray cluster answers at {address}: {error.strerror or error}", hint=_HINT) from None
