"""One command that runs in a lab, and how to end it."""

import os
import select
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple, Self

SEARCH_PATH = "/opt/bin:/usr/sbin:/usr/bin:/sbin:/bin:/usr/local/sbin:/usr/local/bin:/usr/lib/frr:/usr/libexec/frr"
ENVIRONMENT = {"PATH": SEARCH_PATH, "HOME": "/root", "TZ": "UTC0", "LC_ALL": "C"}
"""Nothing of the user's environment gets in: it may hold secrets, or a proxy."""
TIMED_OUT = 124
MAX_REPLY_BYTES = 16 << 20


class Reply(NamedTuple):
    status: int
    text: str
    """Standard output and standard error, as they came."""


class Job:
    """It ends with its `with` block."""

    def __init__(
        self, words: Sequence[str], given: bytes = b"", output: int | None = None, inherits: Sequence[int] = ()
    ) -> None:
        """`output` is a descriptor that takes the standard output. The standard error is kept in any case."""
        # Files, not pipes: a daemon that the command starts would hold a pipe open for ever.
        self._sink = os.fdopen(os.memfd_create("out"), "w+b")
        with holding(given) as source:
            self._process = subprocess.Popen(
                words,
                stdin=source,
                stdout=output or self._sink,
                stderr=self._sink,
                env=ENVIRONMENT,
                pass_fds=inherits,
                process_group=0,
            )
        self._handle = os.pidfd_open(self._process.pid)  # Popen's own time limit polls, which would blur timings.

    def has_ended(self, within: float = 0) -> bool:
        waiting = select.poll()
        waiting.register(self._handle, select.POLLIN)
        return bool(waiting.poll(within * 1000))

    @property
    def text(self) -> str:
        """So far."""
        size = min(os.fstat(self._sink.fileno()).st_size, MAX_REPLY_BYTES)
        return os.pread(self._sink.fileno(), size, 0).decode(errors="replace")

    def reply(self, timeout: float) -> Reply:
        if self.has_ended(timeout):
            return Reply(self._process.wait(), self.text)
        self.end()
        return Reply(TIMED_OUT, self.text)

    def end(self) -> None:
        """nsenter must outlive its child: an orphan goes to the machine's init, and no lab ends until it is reaped."""
        if self._process.poll() is None:
            family = _descendants(self._process.pid)
            with suppress(OSError):
                # Under strace, nsenter is the first of them.
                family = family[Path(f"/proc/{self._process.pid}/comm").read_text() == "strace\n" :]
            for pid in family:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            self.has_ended(2 if family else 0)
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.end()
        os.close(self._handle)
        self._sink.close()


@contextmanager
def holding(data: bytes) -> Iterator[IO[bytes]]:
    """A file with no name, for a child to read."""
    with os.fdopen(os.memfd_create("given"), "w+b") as file:
        file.write(data)
        file.seek(0)
        yield file


def _descendants(pid: int) -> list[int]:
    """Parents before their children."""
    family = [pid]
    for each in family:
        with suppress(OSError):
            family += map(int, Path(f"/proc/{each}/task/{each}/children").read_text().split())
    return family[1:]
