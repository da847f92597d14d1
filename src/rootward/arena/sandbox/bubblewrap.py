"""What the shell and the sandbox have in common."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

ARENA = Path(__file__).resolve().parents[1]
"""It holds the faults and the cases, and may lie among the packages that an agent or a node is shown."""


def as_arguments(options: Iterable[str]) -> bytes:
    """For `bwrap --args`, which keeps them out of the list of processes."""
    return b"".join(os.fsencode(word) + b"\0" for word in options)


def setting(variables: Mapping[str, str]) -> list[str]:
    return [word for variable in variables.items() for word in ("--setenv", *variable)]
