"""A network as a plan: all that a lab needs to start it, and all that a fault needs to find its place."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pydantic import BaseModel

from rootward.arena.lab.checks import Check

Role = Literal["router", "switch", "host", "server"]
Size = Literal["s", "m", "l"]
Place = dict[str, str | int | bool | None]
"""One row of facts, such as a BGP session or a web server."""


class Port(BaseModel):
    node: str
    name: str
    address: str | None = None
    """With its prefix length."""
    mac: str | None = None
    peer: tuple[str, str] | None = None
    """The node and port at the cable's other end. None for a bridge, a tunnel or a loopback."""
    bridge: str | None = None
    """The bridge that it is a port of."""
    delay: float = 0
    """Milliseconds that its frames take to cross the cable."""

    @property
    def ip(self) -> str:
        return (self.address or "").partition("/")[0]


class Node(BaseModel):
    name: str
    role: Role
    tier: str = ""
    """Its job in this design, such as "spine"."""
    asn: int | None = None
    ports: dict[str, Port] = {}
    files: dict[str, str] = {}
    """Text by absolute path. A file that starts with "#!" is executable, and /opt/bin is on the search path."""
    sysctl: dict[str, str] = {}
    """Set before the cables are plugged in. A key that this kernel lacks is passed over."""
    startup: list[str] = []
    """Lines for `sh -e`, run once the cables are in. They are not stored on the node."""
    borrowed: list[str] = []
    """Programs that it needs from outside this machine's /usr: python3, or one of Kubernetes."""
    guarded: dict[str, str] = {}
    """Folders that hold the keys to change it. An agent under test sees another folder in place of each."""
    reads_frames: bool = False
    """A program, not the kernel, forwards what comes in on its ports."""


class Cable(NamedTuple):
    a: Port
    b: Port


class Network(BaseModel):
    name: str
    size: Size = "s"
    nodes: dict[str, Node] = {}
    health: list[Check] = []
    """The network has converged when all of these pass."""
    places: dict[str, list[Place]] = {}
    needs: set[str] = set()
    """Names from `requirements.REQUIREMENTS`."""
    notes: list[str] = []
    """What the user should know about how it was built."""
    patience: float = 3
    """The longest that it may seem to stand still while it converges, in seconds."""

    def far_end(self, port: Port) -> Port:
        assert port.peer
        return self.nodes[port.peer[0]].ports[port.peer[1]]

    def cables(self) -> Iterator[Cable]:
        for node in self.nodes.values():
            for port in node.ports.values():
                if port.peer and (port.node, port.name) < port.peer:
                    yield Cable(port, self.far_end(port))
