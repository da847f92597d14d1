"""What runs on a host: sockets, processes, and the settings of its IP stack."""

from dataclasses import dataclass, field
from ipaddress import IPv4Address
from typing import Literal, NamedTuple

from rootward.network.citation import Citation, Cited

SocketState = Literal["listening", "established", "half_open", "other"]
ProcessState = Literal["running", "stopped", "ended", "sleeping"]


class Socket(NamedTuple):
    source: Citation
    protocol: str
    state: SocketState
    """A bound UDP socket listens."""
    waiting: int
    """For a listener, the connections that its program has not yet accepted."""
    unsent: int
    """For a listener, the most that may wait."""
    address: IPv4Address | None
    """None for any address."""
    port: int
    peer: IPv4Address | None
    peer_port: int | None
    program: str

    @property
    def key(self) -> int:
        return self.port

    @property
    def is_local(self) -> bool:
        return self.address is not None and self.address.is_loopback


class Process(NamedTuple):
    source: Citation
    name: str
    state: ProcessState
    cpu: float | None
    """In percent, if the table gives it."""
    arguments: str
    roles: frozenset[str]
    """What such a program can be: dns, dhcp, web, dhcp_client, or probe if rootward itself runs it."""

    @property
    def key(self) -> str:
        return self.name


@dataclass
class IpStack:
    """None where a setting was not read."""

    forwards: Cited[bool] | None = None
    ignores_pings: Cited[bool] | None = None
    max_receive_window: Cited[int] | None = None
    """TCP's, in bytes."""
    idle_connection_timeout: Cited[int] | None = None
    """Seconds for which it tracks an idle TCP connection."""
    settings: dict[str, Cited[str]] = field(default_factory=dict)
    """All of them under the platform's own names, only to be compared."""
