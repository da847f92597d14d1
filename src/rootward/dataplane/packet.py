"""A packet to be followed, and what it met on its way."""

from dataclasses import dataclass, field
from ipaddress import IPv4Address
from typing import Literal, NamedTuple

from rootward.network.device import Citation, Route
from rootward.network.network import Cable
from rootward.network.topology import Endpoint

CLIENT_PORT = 49999
"""Stands for any port that a client may pick."""


class Packet(NamedTuple):
    destination: IPv4Address
    protocol: str = "icmp"
    port: int = 0
    source: IPv4Address | None = None
    source_port: int = CLIENT_PORT
    size: int = 84
    icmp_type: str = "echo-request"
    dscp: int = 0
    is_reply: bool = False

    def reply(self, source: IPv4Address) -> "Packet":
        return Packet(
            source,
            self.protocol,
            self.source_port,
            self.destination,
            self.port,
            self.size,
            "echo-reply",
            self.dscp,
            True,
        )


class Obstacle(NamedTuple):
    kind: Literal[
        "filter",
        "doubtful_filter",
        "arp_filter",
        "no_route",
        "discard",
        "policy_rule",
        "not_forwarding",
        "no_neighbour",
        "false_neighbour",
        "port_down",
        "too_big",
        "loop",
        "not_allowed",
        "ignored",
        "flow_drop",
        "flow_loop",
        "flow_astray",
        "closed_port",
        "pinned",
        "no_flow",
    ]
    device: str
    evidence: tuple[Citation, ...]
    packet: Packet
    port: str | None = None
    address: IPv4Address | None = None
    """The next hop."""
    route: Route | None = None


@dataclass
class Path:
    """Over every equal-cost branch. `sure_` is what all branches share."""

    devices: dict[str, None] = field(default_factory=dict)
    """In the order met."""
    cables: set[Cable] = field(default_factory=set)
    sure_devices: set[str] = field(default_factory=set)
    sure_cables: set[Cable] = field(default_factory=set)
    exits: set[Endpoint] = field(default_factory=set)
    routes: list[tuple[str, Route]] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)
    arrivals: set[str] = field(default_factory=set)
    translations: list[tuple[str, Citation]] = field(default_factory=list)
    is_partial: bool = False
    """Whether the facts ran out before the packet's fate was known."""

    def visit(self, device: str) -> None:
        self.devices[device] = None
        self.sure_devices.add(device)

    def cross(self, near: Endpoint, far: Endpoint) -> None:
        self.cables.add(Cable((near, far)))
        self.sure_cables.add(Cable((near, far)))
        self.exits.add(near)
        self.visit(far.device)

    def blocked(self, obstacle: Obstacle) -> "Path":
        self.obstacles.append(obstacle)
        return self

    def unknown(self) -> "Path":
        self.is_partial = True
        return self

    def then(self, *branches: "Path") -> "Path":
        for branch in branches:
            self.devices |= branch.devices
            self.cables |= branch.cables
            self.exits |= branch.exits
            self.arrivals |= branch.arrivals
            self.routes += [each for each in branch.routes if each not in self.routes]
            self.obstacles += [each for each in branch.obstacles if each not in self.obstacles]
            self.translations += [each for each in branch.translations if each not in self.translations]
            self.is_partial = self.is_partial or branch.is_partial
        if branches:
            self.sure_devices |= set.intersection(*(branch.sure_devices for branch in branches))
            self.sure_cables |= set.intersection(*(branch.sure_cables for branch in branches))
        return self

    def met(self, *kinds: str) -> list[Obstacle]:
        return [obstacle for obstacle in self.obstacles if obstacle.kind in kinds]

    @property
    def is_clear(self) -> bool:
        return all(obstacle.kind == "doubtful_filter" for obstacle in self.obstacles)
