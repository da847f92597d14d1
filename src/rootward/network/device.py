"""What is known of one device. Every fact quotes the line that it was read from."""

from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from typing import TYPE_CHECKING, Literal, NamedTuple

from rootward.network.inventory import InventoryHost

if TYPE_CHECKING:
    from rootward.network.test_results import Trial
    from rootward.platforms.frr.config import RouterConfig
    from rootward.platforms.linux.cluster import Cluster
    from rootward.platforms.linux.filters import Chain
    from rootward.platforms.linux.openflow import Switch
    from rootward.platforms.linux.queues import Queue
    from rootward.platforms.linux.service_files import ServiceFiles
    from rootward.platforms.linux.system import Process, Socket
    from rootward.platforms.linux.wireguard import Tunnel
    from rootward.platforms.nika.p4 import Pipeline

Table = Literal[
    "ports",
    "addresses",
    "fib",
    "rib",
    "neighbours",
    "bgp",
    "ospf",
    "isis",
    "listeners",
    "udp_listeners",
    "processes",
    "filters",
    "translations",
    "scopes",
]


DYNAMIC = ("bgp", "ospf", "isis", "rip")
"""The origins of routes that are learnt."""


class Citation(NamedTuple):
    observation: int
    """Its position among all observations."""
    text: str


class Counters(NamedTuple):
    """In packets, since the port came to be."""

    seen: Citation
    received: int
    sent: int
    errors: int
    """Frames that came in damaged."""


@dataclass(kw_only=True)
class Port:
    name: str
    seen: Citation
    is_enabled: bool = True
    has_carrier: bool = True
    is_error_disabled: bool = False
    """Whether the device itself took it out of service."""
    was_shut: bool = False
    """Whether an earlier look found it shut down on a vendor's device."""
    mtu: int | None = None
    mac: str | None = None
    burnt_in_mac: str | None = None
    addresses: dict[IPv4Interface, Citation] = field(default_factory=dict)
    unmasked: set[IPv4Address] = field(default_factory=set)
    """Its addresses that were shown without a mask."""
    is_leased: bool = False
    master: str | None = None
    """The bridge or bundle that it is part of."""
    kind: str | None = None
    vni: int | None = None
    tunnel_source: IPv4Address | None = None
    discipline: str | None = None
    traits: dict[str, tuple[str, Citation]] = field(default_factory=dict)
    """Further settings, by name, to compare with its siblings'."""
    states: list[tuple[bool, Citation]] = field(default_factory=list)
    """Whether it was up, at each look."""
    counters: list[Counters] = field(default_factory=list)

    @property
    def is_up(self) -> bool:
        return self.is_enabled and self.has_carrier


class NextHop(NamedTuple):
    via: IPv4Address | None
    """None if the prefix is on the link itself."""
    port: str | None


@dataclass(kw_only=True, eq=False)
class Route:
    prefix: IPv4Network
    seen: Citation
    origin: str
    """connected, static, kernel, dhcp, bgp, ospf, isis or another protocol's name."""
    hops: list[NextHop] = field(default_factory=list)
    discards: bool = False
    metric: int = 0
    source: IPv4Address | None = None
    table: str = "main"
    is_selected: bool = True


class PolicyRule(NamedTuple):
    """Picks the routing table for some traffic."""

    seen: Citation
    source: IPv4Network | None
    destination: IPv4Network | None
    table: str | None
    """None if it discards."""
    is_understood: bool


class Neighbour(NamedTuple):
    """An ARP entry."""

    seen: Citation
    address: IPv4Address
    port: str | None
    mac: str | None
    """As aa:bb:cc:dd:ee:ff. None if nothing answered."""
    is_fixed: bool = False


class BridgeEntry(NamedTuple):
    seen: Citation
    mac: str
    port: str
    is_fixed: bool


@dataclass(kw_only=True)
class BgpSession:
    peer: str
    """An address, or the port of an unnumbered session."""
    seen: Citation
    asn: int | None
    """What this device takes its peer's to be."""
    state: str
    """Established, or as the device spells it: Active, Idle (Admin), Idle (PfxCt)."""
    received: int | None = None
    remark: str = ""
    """Why an established session carries nothing: (Policy), NoNeg."""

    @property
    def is_up(self) -> bool:
        return self.state == "Established"


class Adjacency(NamedTuple):
    seen: Citation
    protocol: Literal["ospf", "isis"]
    neighbour: str
    port: str
    state: str
    is_up: bool


class OspfPort(NamedTuple):
    address: IPv4Interface
    settings: dict[str, tuple[int, Citation]]
    alone: Citation | None
    """The line that says that it has no neighbour, if it seeks one."""


class Advertisement(NamedTuple):
    """One path in a BGP table."""

    seen: Citation
    prefix: IPv4Network
    path: tuple[int, ...]


@dataclass(eq=False)
class Device:
    member: InventoryHost
    looks_like: str | None = None
    """The vendor whose layout its pasted output has."""
    whole: dict[Table, Citation] = field(default_factory=dict)
    """The tables that were seen in full, so that what they lack is known to be absent."""
    answered: Citation | None = None
    unanswered: Citation | None = None
    is_halted: bool = False
    refusal: Citation | None = None
    ports: dict[str, Port] = field(default_factory=dict)
    reported_addresses: dict[IPv4Address, Citation] = field(default_factory=dict)
    """Addresses known to be its own, from output that gives no port or mask."""
    reported_bare: Citation | None = None
    is_listed_as_host: bool = False
    fib: list[Route] = field(default_factory=list)
    """What forwards packets. On a vendor's router, the selected routes of its table."""
    rib: list[Route] = field(default_factory=list)
    """FRR's own view."""
    policy_rules: list[PolicyRule] = field(default_factory=list)
    neighbours: list[Neighbour] = field(default_factory=list)
    bridge_entries: list[BridgeEntry] = field(default_factory=list)
    asn: int | None = None
    sessions: dict[str, BgpSession] = field(default_factory=dict)
    advertisements: list[Advertisement] = field(default_factory=list)
    adjacencies: list[Adjacency] = field(default_factory=list)
    ospf_ports: dict[str, OspfPort] = field(default_factory=dict)
    ospf_areas: dict[int, tuple[int, Citation]] = field(default_factory=dict)
    """How many of its ports are in each area."""
    remote_vteps: dict[int, tuple[int, Citation]] = field(default_factory=dict)
    """How many other leaves EVPN has told it of, for each VNI."""
    dead_daemons: dict[str, Citation] = field(default_factory=dict)
    running_config: "RouterConfig | None" = None
    saved_config: "RouterConfig | None" = None
    chains: "list[Chain]" = field(default_factory=list)
    translations: list[tuple[IPv4Address, int, Citation]] = field(default_factory=list)
    """The inside address and port of each connection that it translates."""
    queues: "list[Queue]" = field(default_factory=list)
    sockets: "list[Socket]" = field(default_factory=list)
    processes: "list[Process]" = field(default_factory=list)
    units: dict[str, tuple[bool, Citation]] = field(default_factory=dict)
    """Whether each of systemd's units is active."""
    settings: dict[str, tuple[str, Citation]] = field(default_factory=dict)
    """By sysctl's name."""
    checksum_errors: list[tuple[int, Citation]] = field(default_factory=list)
    log: list[Citation] = field(default_factory=list)
    classifiers: list[Citation] = field(default_factory=list)
    """tc actions that drop, police or divert packets."""
    resolvers: dict[IPv4Address, Citation] = field(default_factory=dict)
    domains: list[str] = field(default_factory=list)
    files: "ServiceFiles | None" = None
    large_files: list[str] = field(default_factory=list)
    """Paths under its web root."""
    tunnels: "dict[str, Tunnel]" = field(default_factory=dict)
    switch: "Switch | None" = None
    pipeline: "Pipeline | None" = None
    cluster: "Cluster | None" = None
    trials: "list[Trial]" = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.member.name

    @property
    def platform(self) -> str:
        return self.looks_like or self.member.platform

    @property
    def config(self) -> "RouterConfig | None":
        return self.running_config or self.saved_config
