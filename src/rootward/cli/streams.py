"""Standard streams that are closed, full, or have lost their reader."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from rootward.util.output import WriteFailed


class _Guarded:
    """After its first failure it discards everything, so that the command can still write its files and exit."""

    def __init__(self, stream: TextIO, has_results: bool) -> None:
        self._stream, self._has_results = stream, has_results
        self.has_failed = False
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # A terminal that is not UTF-8 must not end the run.

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if text != "":  # typer tests a stream with an empty write, and would hide its failure.
            with self._guard():
                self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._guard():
            self._stream.flush()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.has_failed = True
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            # A reader that has seen enough, as `head` has, is no failure.
            if self._has_results and not isinstance(error, BrokenPipeError):
                raise WriteFailed.of("result", "<stdout>", error) from None


def guard_streams() -> None:
    # A closed stream gets a stand-in that fails as it would, so that no file that we open takes its number.
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY))
    sys.stdout = _Guarded(sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w"), has_results=True)
    sys.stderr = _Guarded(sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w"), has_results=False)


def reader_has_gone() -> bool:
    return getattr(sys.stdout, "has_failed", False)
