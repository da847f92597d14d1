"""Carries connections from a sandbox's door to the one host that it stands for."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import BoundedSemaphore, Thread

_AT_ONCE = 64
_LONGEST_ANSWER = 600
"""Seconds, once the agent has closed its side."""


@contextmanager
def relaying(listener: socket.socket, host: str, port: int) -> Iterator[None]:
    room = BoundedSemaphore(_AT_ONCE)

    def carry(inner: socket.socket) -> None:
        with inner, suppress(OSError), socket.create_connection((host, port), 30) as outer:
            outer.settimeout(None)
            (answers := Thread(target=_copy, args=(outer, inner), daemon=True)).start()
            _copy(inner, outer)
            answers.join(_LONGEST_ANSWER)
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
