"""Unpacks gzip, bzip2, xz, tar and zip as streams, and stops at archives that expand beyond reason."""

import bz2
import gzip
import io
import lzma
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO, Any, NamedTuple

from rootward.readers.sources import HEAD_BYTES, MAX_FILES, is_hidden, rewound
from rootward.util.errors import InputError

MAX_DEPTH = 4
MAX_EXPANDED = 16 << 30
MAX_RATIO = 400
"""Logs shrink 10 to 100 times. Archives that are built to exhaust memory shrink 1,000 times and more."""
_ANY_RATIO_UP_TO = 4 << 20
_MAX_WORKBOOK = 1 << 30

_DAMAGE = (
    OSError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    RuntimeError,
    ValueError,
)
_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\0": lzma.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}


class ArchiveMember(NamedTuple):
    """A file that is no archive. Its stream is good until the next member is asked for."""

    name: str
    head: bytes
    stream: IO[bytes]
    is_workbook: bool = False


class ExpansionError(InputError):
    """Ends the reading of the whole archive, not just of one member."""


@dataclass
class _Allowance:
    name: str
    packed: int = 0
    members: int = 0

    def check(self, expanded: int) -> None:
        if expanded > min(max(self.packed * MAX_RATIO, _ANY_RATIO_UP_TO), MAX_EXPANDED):
            cause = f"this archive expands more than {MAX_RATIO} times, or past {MAX_EXPANDED >> 30} GiB"
            raise ExpansionError(cause, self.name, hint="if it is sound, unpack it and give the files")


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], name: str, count: Callable[[int], None]) -> None:
        self._stream, self._name, self._count = stream, name, count

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        with _damage_in(self._name):
            # A file that was cut short still gives up what came before the cut.
            data = getattr(self._stream, "read1", self._stream.read)(len(buffer))
        self._count(len(data))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def _damage_in(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InputError(f"cannot be unpacked: {error}", name, hint="it may be cut short or encrypted") from None


class Unpacker:
    """Yields the files in one source. An error in a member is yielded too, so that the others are still read."""

    def __init__(self, name: str) -> None:
        self._allowance = _Allowance(name)
        self._expanded = 0

    def members(self, stream: IO[bytes]) -> Iterator[ArchiveMember | InputError]:
        name = self._allowance.name
        head = stream.read(HEAD_BYTES)
        if not _is_archive(head):
            yield ArchiveMember(name, head, rewound(head, stream))
            return
        yield from self._unpack(
            name, head, io.BufferedReader(_Metered(rewound(head, stream), name, self._count_packed)), 0
        )

    def _count_packed(self, size: int) -> None:
        self._allowance.packed += size

    def _count_expanded(self, size: int) -> None:
        self._expanded += size
        self._allowance.check(self._expanded)

    def _inner(self, name: str, open_it: Callable[[], Any], depth: int) -> Iterator[ArchiveMember | InputError]:
        self._allowance.members += 1
        if depth > MAX_DEPTH or self._allowance.members > MAX_FILES:
            cause = f"archives nest more than {MAX_DEPTH} deep, or hold more than {MAX_FILES:,} files"
            raise ExpansionError(cause, self._allowance.name, hint="unpack it, and give the files of one incident")
        try:
            with _damage_in(name):
                stream = _Metered(open_it(), name, self._count_expanded)
            head = _head_of(stream)
            yield from self._unpack(name, head, rewound(head, io.BufferedReader(stream)), depth)
        except ExpansionError:
            raise
        except InputError as error:
            yield error

    def _unpack(self, name: str, head: bytes, stream: IO[bytes], depth: int) -> Iterator[ArchiveMember | InputError]:
        if opener := next((opener for magic, opener in _COMPRESSIONS.items() if head.startswith(magic)), None):
            yield from self._inner(name, lambda: opener(stream), depth + 1)
        elif _is_tar(head):
            with _damage_in(name), tarfile.open(fileobj=stream, mode="r|") as archive:
                for entry in archive:
                    if entry.isfile() and not _is_clutter(entry.name):
                        yield from self._inner(f"{name}/{entry.name}", lambda: archive.extractfile(entry), depth + 1)  # noqa: B023
        elif head.startswith(b"PK\x03\x04"):
            yield from self._unzip(name, head, stream, depth)
        else:
            yield ArchiveMember(name, head, stream)

    def _unzip(self, name: str, head: bytes, stream: IO[bytes], depth: int) -> Iterator[ArchiveMember | InputError]:
        with tempfile.SpooledTemporaryFile(64 << 20) as copy:  # A zip's index is at its end.
            shutil.copyfileobj(stream, copy)
            with _damage_in(name), zipfile.ZipFile(copy) as archive:
                entries = archive.infolist()
                size = sum(entry.file_size for entry in entries)
                self._allowance.check(self._expanded + size)
                if "xl/workbook.xml" not in archive.namelist():
                    for entry in entries:
                        if not entry.filename.endswith("/") and not _is_clutter(entry.filename):
                            yield from self._inner(f"{name}/{entry.filename}", lambda: archive.open(entry), depth + 1)  # noqa: B023
                elif size > _MAX_WORKBOOK:
                    yield InputError(f"a workbook of more than {_MAX_WORKBOOK >> 30} GiB", name, hint="save it as CSV")
                else:
                    yield ArchiveMember(name, head, copy, is_workbook=True)


def _head_of(stream: _Metered) -> bytes:
    head = b""
    try:
        while len(head) < HEAD_BYTES and (more := stream.read(HEAD_BYTES - len(head))):
            head += more
    except InputError:
        if not head:  # Otherwise it comes again when the rest is read, after the good part.
            raise
    return head


def _is_tar(head: bytes) -> bool:
    return head[257:262] == b"ustar" and b"\0" in head[:257]


def _is_archive(head: bytes) -> bool:
    return head.startswith((*_COMPRESSIONS, b"PK\x03\x04")) or _is_tar(head)


def _is_clutter(name: str) -> bool:
    return any(is_hidden(part) for part in PurePosixPath(name).parts if part != "..")
