"""A typed, read-only request. Its words come from a fixed template and checked arguments, never from free text."""

import shlex
from dataclasses import dataclass
from enum import IntEnum


class Cost(IntEnum):
    READ = 1
    """Reads the device's own state."""
    TEST = 2
    """Sends a few packets."""
    LOAD = 3
    """Sends enough to be felt on a slow link."""


@dataclass(frozen=True)
class Probe:
    words: tuple[str, ...]
    """A program and its arguments on Linux; the words of one line on a vendor's command line."""
    cost: Cost = Cost.READ
    timeout: float = 15

    @property
    def text(self) -> str:
        return shlex.join(self.words)
