"""Finds the files behind the paths that a user gives, and opens them as text."""

import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from rootward.util.documents import LENIENT, encoding_of, legacy_encoding, unreadable
from rootward.util.errors import InputError
from rootward.util.text import natural_order

MAX_FILES = 250_000
HEAD_BYTES = 1 << 16
STANDARD_INPUT = "<stdin>"


@dataclass(frozen=True)
class Source:
    name: str
    open: Callable[[], IO[bytes]]

    def __str__(self) -> str:
        return self.name


Inputs = Sequence[str | Source]
"""Paths, or what has been found or received already."""


@dataclass
class Text:
    """An open source. `head` is its start, for telling what it is; `stream` gives all of it."""

    name: str
    head: str
    stream: IO[str]
    guessed_encoding: str | None
    is_longer: bool
    """Whether there may be more than `head`."""

    def lines(self, longest: int) -> Iterator[str]:
        """Lines, each cut just past `longest` so that none fills the memory."""
        while line := self.stream.readline(longest + 2):
            yield line
            while len(line) > longest and not line.endswith("\n"):
                line = self.stream.readline(1 << 20)

    def whole(self, most: int) -> str:
        text = self.stream.read(most + 1)
        if len(text) > most:
            raise InputError(f"larger than the limit of {most >> 20} MiB for this format", self.name, hint="split it")
        return text


def find_sources(paths: Inputs) -> list[Source]:
    sources: list[Source] = []
    seen: set[str] = set()
    for path in paths:
        if isinstance(path, Source):
            sources.append(path)
            continue
        if path == "-":
            sources.append(Source(STANDARD_INPUT, lambda: sys.stdin.buffer))
            continue
        try:
            Path(path).stat()
        except OSError as error:
            raise unreadable(error, path) from None
        is_folder = Path(path).is_dir()
        for file in _walk(path) if is_folder else [path]:
            if (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                sources.append(Source(file, _opener(file)))
            if len(sources) > MAX_FILES:
                raise InputError(f"more than {MAX_FILES:,} files", path, hint="give the folder of one incident")
    return sources


def _opener(file: str) -> Callable[[], IO[bytes]]:
    return lambda: Path(file).open("rb")


def _walk(folder: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise unreadable(error, str(error.filename))

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted((name for name in folders if not is_hidden(name)), key=natural_order)
        for name in sorted(files, key=natural_order):
            # Opening a pipe or a device that happens to lie in the folder would wait for ever.
            if not is_hidden(name) and (path := Path(parent, name)).is_file():
                yield str(path)


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


class _Rewound(io.RawIOBase):
    """A stream whose first bytes were already taken: pipes cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or getattr(self._rest, "read1", self._rest.read)(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def rewound(head: bytes, rest: IO[bytes]) -> IO[bytes]:
    return io.BufferedReader(_Rewound(head, rest))


def as_text(name: str, head: bytes, stream: IO[bytes]) -> Text:
    encoding = encoding_of(head, name)
    guess = legacy_encoding(head) if encoding == "utf-8" else None
    # Stray bytes of Windows-1252 turn up in files that are UTF-8 otherwise, so that guess is made byte by byte.
    encoding = guess if guess and guess != "cp1252" else encoding
    errors = LENIENT if encoding.startswith("utf-8") else "replace"
    return Text(
        name,
        head.decode(encoding, errors).replace("\r\n", "\n").replace("\r", "\n"),
        io.TextIOWrapper(stream, encoding, errors),
        guess,
        len(head) >= HEAD_BYTES,
    )
