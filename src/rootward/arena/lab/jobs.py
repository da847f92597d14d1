"""One command that runs in a lab, and how to end it."""

import os
import select
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

SEARCH_PATH = "/opt/bin:/usr/sbin:/usr/bin:/sbin:/bin:/usr/local/sbin:/usr/local/bin:/usr/lib/frr:/usr/libexec/frr"
ENVIRONMENT = {"PATH": SEARCH_PATH, "HOME": "/root", "TZ": "UTC0", "LC_ALL": "C"}
"""Nothing of the user's environment gets in: it may hold secrets, or a proxy."""
TIMED_OUT = 124
LARGEST_REPLY = 16 << 20


class Reply(NamedTuple):
    status: int
    text: str
    """Standard output and standard error, as they came."""


class Job:
    """It ends with its `with` block."""

    def __init__(self, words: Sequence[str], given: bytes = b"", output: int | None = None) -> None:
        """`output` is a descriptor that takes the standard output. The standard error is kept in any case."""
        # Files, not pipes: a daemon that the command starts would hold a pipe open for ever.
        self._sink = os.fdopen(os.memfd_create("out"), "w+b")
        with os.fdopen(os.memfd_create("in"), "w+b") as source:
            source.write(given)
            source.seek(0)
            try:
                self._process = subprocess.Popen(
                    words,
                    stdin=source,
                    stdout=output or self._sink,
                    stderr=self._sink,
                    env=ENVIRONMENT,
                    process_group=0,
                )
            except BaseException:
                self._sink.close()
                raise
        self._handle = os.pidfd_open(self._process.pid)  # Popen's own time limit polls, which would blur timings.

    def has_ended(self, within: float = 0) -> bool:
        waiting = select.poll()
        waiting.register(self._handle, select.POLLIN)
        return bool(waiting.poll(within * 1000))

    @property
    def text(self) -> str:
        """So far."""
        size = min(os.fstat(self._sink.fileno()).st_size, LARGEST_REPLY)
        return os.pread(self._sink.fileno(), size, 0).decode(errors="replace")

    def reply(self, timeout: float) -> Reply:
        if self.has_ended(timeout):
            return Reply(self._process.wait(), self.text)
        self.end()
        return Reply(TIMED_OUT, self.text)

    def end(self) -> None:
        """nsenter must outlive its child: an orphan goes to the machine's init, and no lab ends until it is reaped."""
        if self._process.poll() is None:
            with suppress(OSError):
                entry = self._process.pid
                if Path(f"/proc/{entry}/comm").read_text() == "strace\n":
                    entry = next(iter(_children(entry)), entry)
                for child in (children := _children(entry)):
                    os.kill(child, signal.SIGKILL)
                self.has_ended(2 if children else 0)
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.end()
        os.close(self._handle)
        self._sink.close()


def _children(pid: int) -> list[int]:
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
