"""What local processes and a Ray cluster both offer."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from rootward.util.errors import InputError
from rootward.util.redact import redact

T = TypeVar("T")
R = TypeVar("R")
Tell = Callable[[Any], None]


class WorkFailed(Exception):
    """The work crashed or hung, or its process died."""


class Workers(Protocol):
    size: int
    """How much can run at once."""

    def run(self, work: Callable[..., T], seconds: float, shared: bytes | None = None, hear: Tell | None = None) -> T:
        """Waits for the result. Any thread may call it. Raises the work's InputError, or WorkFailed.

        `work` must pickle. It gets `shared`, if there is one, which is sent only when it has changed.
        With `hear`, it also gets `tell`, and whatever it passes to that reaches `hear` in the caller's thread.
        """

    def close(self) -> None:
        """Ends whatever is still running."""


class WorkResult(NamedTuple):
    """How a result or an error crosses between processes."""

    value: Any = None
    error: InputError | WorkFailed | None = None

    def result(self) -> Any:
        if self.error:
            raise self.error
        return self.value


def attempt(work: Callable[..., Any], shared: bytes | None, tell: Tell | None = None) -> WorkResult:
    work = partial(work, tell=tell) if tell else work
    try:
        return WorkResult(work() if shared is None else work(shared))
    except InputError as error:
        return WorkResult(error=InputError(error.cause, error.file, error.line, error.hint))
    except Exception as error:
        return WorkResult(error=WorkFailed(redact(f"{type(error).__name__}: {error}"[:1000])))


def processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(work: Callable[[T], R], items: Iterable[T], concurrency: int) -> Iterator[Future[R]]:
    """Keeps `at_once` under way, and only a few more results in memory."""
    pool = ThreadPoolExecutor(concurrency)
    waiting: deque[Future[R]] = deque()
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > 4 * concurrency:
                yield waiting.popleft()
        yield from waiting
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
