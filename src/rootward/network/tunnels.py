"""WireGuard tunnels and their peers."""

from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Network

from rootward.network.citation import Citation


@dataclass
class Peer:
    source: Citation
    key: str
    endpoint: tuple[IPv4Address, int] | None = None
    allowed: list[IPv4Network] = field(default_factory=list)
    allowed_source: Citation | None = None
    has_shaken_hands: bool = False


@dataclass
class Tunnel:
    source: Citation
    key: str = ""
    port: int = 0
    peers: list[Peer] = field(default_factory=list)
