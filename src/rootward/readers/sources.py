"""Finds the files behind the paths that a user gives, and opens them as text."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from rootward.util.documents import encoding_of, unreadable
from rootward.util.errors import InputError
from rootward.util.redact import redact
from rootward.util.text import natural_order

MAX_FILES = 250_000
HEAD_BYTES = 1 << 16
STANDARD_INPUT = "<stdin>"
BLOCK = 1 << 20
_MAX_SECTION_LINES = 200
_WITHIN_A_SECTION = re.compile(r"[ \t]|[\w+/=]+$|-----BEGIN|.*\{$")


@dataclass(frozen=True)
class Source:
    name: str
    open: Callable[[], IO[bytes]]

    def __str__(self) -> str:
        return self.name

    def content(self) -> bytes:
        try:
            with self.open() as stream:
                return stream.read()
        except OSError as error:
            raise unreadable(error, self.name) from None


Inputs = Sequence[str | Source]
"""Paths, or what has been found or received already."""


@dataclass
class Text:
    """An open source. `head` is its start as written, for telling what it is. The methods give all of it, redacted."""

    name: str
    head: str
    _stream: IO[str]
    guessed_encoding: str | None = None
    is_longer: bool = False
    """Whether there may be more than `head`."""
    owner: str | None = None
    """The device whose lines these are, if more than the file's name tells."""
    clean: Callable[[str], str] = redact
    """Each block of whole lines passes through it."""

    @classmethod
    def of(cls, name: str, content: str) -> "Text":
        return cls(name, content.lstrip("\n")[:HEAD_BYTES], io.StringIO(content))

    @classmethod
    def of_lines(cls, name: str, lines: Iterable[tuple[int, str]]) -> "Text":
        """Some of a file's lines, each under its own number."""
        parts: list[str] = []
        reached = 1
        for number, line in sorted(lines):
            parts += ["\n" * max(number - reached, bool(parts)), line]
            reached += len(parts[-2]) + line.count("\n")
        return cls.of(name, "".join(parts))

    def raw(self) -> "Text":
        """For JSON, YAML, XML and tables, whose syntax redaction could break. Their values are redacted once parsed."""
        return replace(self, clean=str)

    def blocks(self, longest: int) -> Iterator[str]:
        """Whole lines, about BLOCK characters at a time. A line without end is cut, not held."""
        held: list[str] = []
        size = 0
        try:
            while step := self._stream.read(1 << 13):  # Small steps, so that little is lost where an archive is cut.
                held.append(step)
                if (size := size + len(step)) >= BLOCK:
                    yield self.clean("".join([*held, *self._rest_of_section(longest)]))
                    held, size = [], 0
        except InputError:
            yield self.clean("".join(held))
            raise
        if held:
            yield self.clean("".join(held))

    def _rest_of_section(self, longest: int) -> Iterator[str]:
        """Whether a line holds a secret can depend on those above it, in a configuration's section or a key file."""
        for count in range(_MAX_SECTION_LINES):
            line = rest = self._stream.readline(longest + 1)
            while rest and not rest.endswith("\n"):
                rest = self._stream.readline(BLOCK)
            yield line.removesuffix("\n") + "\n"
            if count and not _WITHIN_A_SECTION.match(line):
                return

    def lines(self, longest: int) -> Iterator[str]:
        for block in self.blocks(longest):
            yield from io.StringIO(block)

    def chunks(self) -> Iterator[str]:
        """As written, and cut anywhere."""
        while chunk := self._stream.read(BLOCK >> 2):
            yield chunk

    def whole(self, most: int) -> str:
        text = self._stream.read(most + 1)
        if len(text) > most:
            raise InputError(f"larger than the limit of {most >> 20} MiB for this format", self.name, hint="split it")
        return self.clean(text)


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
        files = _walk(path) if is_folder else [path]
        for file in files:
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
            # Opening a pipe or a device would wait for ever. A broken link is an error.
            if not is_hidden(name) and ((path := Path(parent, name)).is_file() or not path.exists()):
                yield str(path)
        # A link to another folder is not followed. As a source it cannot be read, and so is not passed over in silence.
        links = (path for name in folders if (path := Path(parent, name)).is_symlink())
        yield from (str(path) for path in links if not path.resolve().is_relative_to(Path(folder).resolve()))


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
    is_longer = len(head) >= HEAD_BYTES
    if is_longer:  # It must not end within a character.
        head = head[: next((end for end in range(HEAD_BYTES, 0, -4) if head[end - 1] < 0x80), HEAD_BYTES)]
    encoding = encoding_of(head, name)
    start = io.TextIOWrapper(io.BytesIO(head), encoding, "replace").read()
    guess = None if encoding.startswith("utf") else encoding
    return Text(name, start, io.TextIOWrapper(stream, encoding, "replace"), guess, is_longer)
