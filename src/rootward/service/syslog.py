"""Listens for syslog over UDP and TCP. When the store falls behind, TCP waits, and what UDP loses is counted."""

import asyncio
import os
import re
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_address
from pathlib import Path

from rootward.readers.syslog import MAX_LINE_LENGTH
from rootward.service.intake import Intake
from rootward.service.telemetry import Metrics, log_failure
from rootward.util.errors import InputError

MAX_BUFFERED_BYTES = 8 << 20
"""Bytes that wait to be stored."""
MAX_FRAME_BYTES = 1 << 16
MAX_CONNECTIONS = 900
_EVERY = 0.1
_TRIES = 30
_COUNTED = re.compile(rb"([1-9]\d{0,8}) <")
_END = re.compile(rb"[\n\0]")


class Frames:
    """Cuts a TCP stream into messages: by a length before each, or by a line's end (RFC 6587)."""

    def __init__(self) -> None:
        self._held = b""
        self._skip = 0
        self._is_in_a_long_line = False

    def feed(self, data: bytes) -> Iterator[bytes]:
        """Of a message that is too long, its start."""
        data, at = self._held + data, 0
        while at < len(data):
            if self._skip:
                skipped = min(self._skip, len(data) - at)
                at, self._skip = at + skipped, self._skip - skipped
            elif not self._is_in_a_long_line and (counted := _COUNTED.match(data, at)):
                start, size = counted.end() - 1, min(int(counted[1]), MAX_FRAME_BYTES)
                if len(data) < start + size:
                    break
                yield data[start : start + size]
                at, self._skip = start + size, int(counted[1]) - size
            elif (end := _END.search(data, at)) or len(data) - at > MAX_FRAME_BYTES:
                stop = end.start() if end else len(data)
                if not self._is_in_a_long_line:
                    yield data[at : min(stop, at + MAX_FRAME_BYTES)]
                at, self._is_in_a_long_line = stop + 1, not end
            else:
                break
        self._held = data[at:]

    def rest(self) -> bytes:
        """When the stream ends."""
        counted = _COUNTED.match(self._held)
        return b"" if self._is_in_a_long_line else self._held[counted.end() - 1 if counted else 0 :]


class Listener:
    def __init__(
        self,
        udp: socket.socket,
        tcp: socket.socket,
        allowed: Sequence[IPv4Network | IPv6Network],
        intake: Intake,
        metrics: Metrics,
    ) -> None:
        self._udp, self._tcp, self._intake, self._lost = udp, tcp, intake, metrics.syslog_lost
        self._is_allowed = lru_cache(1 << 16)(lambda sender: any(ip_address(sender) in each for each in allowed))
        self._lines: dict[str, list[str]] = {}
        self._held = self._dropped_by_kernel = 0
        self._streams: set[asyncio.StreamWriter] = set()
        self._room = asyncio.Event()
        for reason in ("full", "kernel", "not_allowed", "failed"):
            self._lost.labels(reason)

    async def run(self, stopping: asyncio.Event) -> None:
        """Stores what it holds before it returns."""
        loop = asyncio.get_running_loop()
        self._udp.setblocking(False)
        self._udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, MAX_BUFFERED_BYTES)
        loop.add_reader(self._udp, self._read_datagrams)
        server = await asyncio.start_server(self._read_stream, sock=self._tcp)
        while not stopping.is_set():
            await asyncio.sleep(_EVERY)
            await self._flush(stopping)
        server.close()
        loop.remove_reader(self._udp)
        self._read_datagrams()
        for stream in list(self._streams):
            stream.close()
        while self._streams or self._lines:
            await self._flush(stopping)
            await asyncio.sleep(0.01)

    def _read_datagrams(self) -> None:
        with suppress(OSError):
            for _ in range(1000):
                data, address = self._udp.recvfrom(MAX_FRAME_BYTES)
                if not self._is_allowed(sender := _plain(address[0])):
                    self._lost.labels("not_allowed").inc()
                elif self._held >= MAX_BUFFERED_BYTES:
                    self._lost.labels("full").inc()
                else:
                    self._hold(sender, data)

    async def _read_stream(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        sender, frames = _plain((writer.get_extra_info("peername") or ["0.0.0.0"])[0]), Frames()
        if not self._is_allowed(sender) or len(self._streams) >= MAX_CONNECTIONS:
            writer.close()
            return
        self._streams.add(writer)
        with suppress(OSError):
            writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            while data := await reader.read(MAX_FRAME_BYTES):
                for frame in frames.feed(data):
                    self._hold(sender, frame)
                while self._held >= MAX_BUFFERED_BYTES // 2:  # The other half is UDP's, which cannot wait.
                    self._room.clear()
                    await self._room.wait()
        self._hold(sender, frames.rest())
        self._streams.discard(writer)
        writer.close()

    def _hold(self, sender: str, message: bytes) -> None:
        """A line break inside a message does not begin another."""
        if line := " ".join(message[: 2 * MAX_LINE_LENGTH].decode(errors="replace").splitlines()).strip("\0 "):
            self._lines.setdefault(sender, []).append(line)
            self._held += len(line) + 100

    async def _flush(self, stopping: asyncio.Event) -> None:
        self._count_the_kernels_drops()
        lines, size, received = self._lines, self._held, time.time()
        self._lines = {}
        for attempt in range(_TRIES if lines else 0):
            try:
                await asyncio.to_thread(self._intake.take_syslog, lines, received)
                break
            except Exception as error:  # The listener must outlive anything.
                log_failure("syslog could not be stored", error)
                if isinstance(error, InputError) or stopping.is_set() or attempt == _TRIES - 1:
                    self._lost.labels("failed").inc(sum(map(len, lines.values())))
                    break
                with suppress(TimeoutError):
                    await asyncio.wait_for(stopping.wait(), 2)
        self._held -= size
        self._room.set()

    def _count_the_kernels_drops(self) -> None:
        """Only Linux tells, and only a socket that has been busy can have dropped any."""
        if not self._lines:
            return
        table = Path("/proc/net/udp6" if self._udp.family == socket.AF_INET6 else "/proc/net/udp")
        with suppress(OSError):
            inode = str(os.fstat(self._udp.fileno()).st_ino)
            for fields in map(str.split, table.read_text().splitlines()):
                if fields[9] == inode:
                    self._lost.labels("kernel").inc(max(int(fields[-1]) - self._dropped_by_kernel, 0))
                    self._dropped_by_kernel = int(fields[-1])


def _plain(address: str) -> str:
    return address.removeprefix("::ffff:").partition("%")[0] if "." in address or "%" in address else address
