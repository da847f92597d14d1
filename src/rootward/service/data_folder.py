"""The service's folder. It holds the tokens and the devices' logs, so it is for its owner alone."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from rootward.util.errors import InputError

DATABASE = "rootward.db"
TOKENS = "tokens.env"
_LOCK = "serve.lock"
_FILES = {DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", TOKENS, _LOCK}


def prepare(folder: Path) -> None:
    """Makes it, or closes it to others. One that has other files too, such as /tmp, keeps its mode."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        names = {path.name for path in folder.iterdir()}
        if names <= _FILES and _is_ours(folder.stat()):
            folder.chmod(0o700)
        for path in (folder / name for name in names & _FILES):
            if path.exists() and _is_ours(path.lstat()):
                path.chmod(0o600)
    except OSError as error:
        raise InputError(f"cannot use the folder: {error.strerror}", str(folder), hint="give another --data") from None


@contextmanager
def locked(path: Path, wait: bool) -> Iterator[IO[str]]:
    """Open to read from its start, and to append. Without `wait` it raises BlockingIOError if it is in use."""

    def opener(name: str, flags: int) -> int:
        return os.open(name, flags | getattr(os, "O_NOFOLLOW", 0), 0o600)

    with open(path, "a+", encoding="utf-8", errors="replace", opener=opener) as file:
        if not _is_ours(os.fstat(file.fileno())):
            raise InputError(
                "this file is another user's", str(path), hint="run it as that user, or give another --data"
            )
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        file.seek(0)
        yield file


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    prepare(folder)
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(folder / _LOCK, wait=False))
        except BlockingIOError:
            hint = "give another --data; replicas share a PostgreSQL --database"
            raise InputError("another service is using this folder", str(folder), hint=hint) from None
        except OSError as error:
            raise InputError(f"cannot write: {error.strerror}", str(folder / _LOCK), hint="check the folder") from None
        yield


def _is_ours(status: os.stat_result) -> bool:
    return sys.platform == "win32" or status.st_uid == os.geteuid()
