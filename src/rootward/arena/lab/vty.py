"""Asks an FRR daemon over its own socket, which is hundreds of times quicker than starting vtysh."""

import json
import socket
from typing import Any

from rootward.arena.lab.namespaces import Namespaces

_END = b"\0\0\0"
"""Then comes one byte of status."""


def ask(namespaces: Namespaces, node: str, daemon: str, command: str) -> str | None:
    """None if the daemon does not answer."""
    reply = bytearray()
    try:
        with socket.socket(socket.AF_UNIX) as line:
            line.settimeout(3)
            line.connect(str(namespaces.root_of(node) / "run/frr" / f"{daemon}.vty"))
            line.sendall(command.encode() + b"\0")
            while reply[-4:-1] != _END:
                if not (more := line.recv(1 << 16)):
                    return None
                reply += more
    except OSError:
        return None
    return reply[:-4].decode(errors="replace")


def ask_json(namespaces: Namespaces, node: str, daemon: str, command: str) -> dict[str, Any]:
    """Empty if the daemon does not answer, or has nothing to say."""
    try:
        answer = json.loads(ask(namespaces, node, daemon, f"{command} json") or "{}")
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}
