"""Carries connections from a sandbox's egress port to the one host that it stands for."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import BoundedSemaphore, Thread

_CONCURRENCY = 64
_MAX_ANSWER_SECONDS = 600
"""Seconds, once the agent has closed its side."""


@contextmanager
def relaying(listener: socket.socket, host: str, port: int) -> Iterator[None]:
    room = BoundedSemaphore(_CONCURRENCY)

    def carry(inner: socket.socket) -> None:
        with inner, suppress(OSError), socket.create_connection((host, port), 30) as outer:
            outer.settimeout(None)
            (answers := Thread(target=_copy, args=(outer, inner), daemon=True)).start()
            _copy(inner, outer)
            answers.join(_MAX_ANSWER_SECONDS)
        room.release()

    def accept() -> None:
        with suppress(OSError):
            while room.acquire():
                Thread(target=carry, args=(listener.accept()[0],), daemon=True).start()

    Thread(target=accept, daemon=True).start()
    with listener:
        try:
            yield
        finally:
            listener.shutdown(socket.SHUT_RDWR)


def _copy(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(1 << 16):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_WR)
