"""Checks the nodes and links of a user's network. Their names end up in commands, so they must be plain."""

import re
from collections.abc import Collection, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from rootward.model.validation import Location
from rootward.util.errors import did_you_mean

MAX_NODES = 500
MAX_LINKS = 3000

_NODE = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,39}")
_PORT = re.compile(r"(?!lo$|br\d+$)[A-Za-z0-9][A-Za-z0-9_.-]{0,14}")
_NOT_THE_NODES_OWN = re.compile(r"/(?:usr|s?bin|lib\d*|proc|sys|dev|var/run|etc/alternatives|etc/iproute2)(?:/|$)")


class Link(NamedTuple):
    a: str
    b: str
    a_port: str | None = None
    b_port: str | None = None


class LinkError(Exception):
    """It is at a location in the file, or where a node is declared."""

    def __init__(self, cause: str, hint: str, location: Location = (), node: str | None = None) -> None:
        self.cause, self.hint, self.location, self.node = cause, hint, location, node


def check_links(nodes: Collection[str], links: Sequence[Link]) -> None:
    if not 0 < len(nodes) <= MAX_NODES or len(links) > MAX_LINKS:
        cause = f"it has {len(nodes):,} nodes and {len(links):,} links"
        raise LinkError(cause, f"a lab has from 1 to {MAX_NODES} nodes, and up to {MAX_LINKS:,} links")
    for name in nodes:
        if not _NODE.fullmatch(name):
            hint = "use up to 40 letters, digits, dots, dashes or underscores"
            raise LinkError(f'"{name}" cannot name a node', hint, node=name)
    used = set()
    for number, link in enumerate(links):
        at = ("links", number)
        if link.a == link.b:
            raise LinkError(f"a link joins {link.a} to itself", "correct one end", at)
        for node, port in ((link.a, link.a_port), (link.b, link.b_port)):
            if node not in nodes:
                raise LinkError(f'a link ends at unknown node "{node}"', did_you_mean(node, nodes) or "list it", at)
            if port and not _PORT.fullmatch(port):
                hint = "Linux allows 15 letters, digits, dots, dashes or underscores; lo and br0, br1... are taken"
                raise LinkError(f'"{port}" cannot name a port', hint, at)
            if port and (node, port) in used:
                raise LinkError(f"{node}:{port} has two cables", "give one another port", at)
            used.add((node, port))


def check_path(path: str, location: Location) -> None:
    plain = PurePosixPath(path)
    if not plain.is_absolute() or ".." in plain.parts or "\0" in path or str(plain) != path or path.startswith("//"):
        raise LinkError(f'"{path}" is not a plain absolute path', "write it like /etc/motd", location)
    if _NOT_THE_NODES_OWN.match(path) or path == "/":
        raise LinkError(f"{path} is in a folder that nodes share with the machine", "use /etc or /opt/bin", location)
