"""Collects a command's output as it comes, within the limits of time and size."""

import codecs
import time

from rootward.collect.transports.base import Reply
from rootward.network.bundle import LARGEST_REPLY

CHUNK = 1 << 16
_TAIL = 500


class Capture:
    def __init__(self, timeout: float) -> None:
        self._deadline = time.monotonic() + timeout
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._parts: list[str] = []
        self._size = 0
        self.tail = ""
        """The last few lines."""

    def add(self, data: bytes) -> None:
        text = self._decoder.decode(data)[: LARGEST_REPLY - self._size]
        self._parts.append(text)
        self._size += len(text)
        self.tail = (self.tail + text)[-_TAIL:]

    @property
    def seconds_left(self) -> float:
        return max(0, self._deadline - time.monotonic())

    @property
    def is_full(self) -> bool:
        return self._size >= LARGEST_REPLY

    @property
    def is_open(self) -> bool:
        return self.seconds_left > 0 and not self.is_full

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def cut_short(self) -> Reply:
        """For a command that had not ended."""
        return Reply(self.text, "answered" if self.is_full else "timed_out")
