"""How DNS, DHCP, web servers and load balancers are set up on a host."""

from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

from rootward.network.citation import Citation, Cited


class Resolver(NamedTuple):
    source: Citation
    address: IPv4Address

    @property
    def key(self) -> IPv4Address:
        return self.address


@dataclass
class DhcpScope:
    source: Citation
    subnet: IPv4Network
    has_range: bool
    has_pool: bool = True
    """Whether a client with no reservation gets an address too."""
    options: dict[str, Cited[IPv4Address]] = field(default_factory=dict)
    """router, netmask and dns-server."""

    @property
    def key(self) -> IPv4Network:
        return self.subnet


class Reservation(NamedTuple):
    mac: str | None
    """None if the client is known by something else."""
    source: Citation


@dataclass
class ServiceFiles:
    serves: dict[str, Citation] = field(default_factory=dict)
    """dns, dhcp, relay, web or balancer: what they set it up to be."""
    hosts: dict[str, Cited[IPv4Address]] = field(default_factory=dict)
    records: dict[str, Cited[IPv4Address]] = field(default_factory=dict)
    named_twice: list[Citation] = field(default_factory=list)
    """The records that give one name two addresses."""
    idle_options: list[Citation] = field(default_factory=list)
    """DHCP options for a tag that no range sets, or that another option then replaces."""
    reservations: dict[IPv4Address, Reservation] = field(default_factory=dict)
    relays: list[tuple[IPv4Address, IPv4Address, Citation]] = field(default_factory=list)
    """Its own address on the clients' side, and the server's."""
    backends: list[tuple[IPv4Address, int, Citation]] = field(default_factory=list)
    web_root: str | None = None
    web_ports: dict[int, Citation] = field(default_factory=dict)
    rate_limits: list[Citation] = field(default_factory=list)
    tunnel_ports: set[int] = field(default_factory=set)
    lines: list[Citation] = field(default_factory=list)
