"""A router's configuration. A setting that is None is at its default."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rootward.network.addresses import DEFAULT_VRF, Family, Prefix
from rootward.network.citation import Citation, Cited

Direction = Literal["in", "out"]


class PrefixListEntry(NamedTuple):
    source: Citation
    sequence: int
    permits: bool
    prefix: Prefix
    min_length: int
    max_length: int


@dataclass
class RouteMapEntry:
    source: Citation
    sequence: int
    permits: bool
    prefix_lists: list[tuple[Family, str]] = field(default_factory=list)
    has_other_matches: bool = False
    """Whether it also matches on something other than the prefix."""
    sets_blackhole: Citation | None = None
    """The line that adds a blackhole community (RFC 7999)."""


@dataclass
class PeerFamily:
    """What is set for one peer in one address family."""

    is_activated: Cited[bool] | None = None
    max_prefixes: Cited[int] | None = None
    prefix_lists: dict[Direction, Cited[str]] = field(default_factory=dict)
    route_maps: dict[Direction, Cited[str]] = field(default_factory=dict)


@dataclass
class BgpPeer:
    """With what it inherits from its peer group."""

    name: str
    """An address, or the interface of an unnumbered session."""
    remote_as: Cited[int] | None = None
    local_as: Cited[int] | None = None
    tcp_port: Cited[int] | None = None
    password: Cited[str] | None = None
    """Redacted. Equal secrets have equal placeholders."""
    ttl_security: Cited[int] | None = None
    passive: Citation | None = None
    shutdown: Citation | None = None
    families: dict[Family, PeerFamily] = field(default_factory=dict)

    def family(self, family: Family = "ipv4") -> PeerFamily:
        return self.families.setdefault(family, PeerFamily())


@dataclass
class BgpFamily:
    networks: list[Cited[Prefix]] = field(default_factory=list)
    aggregates: list[Cited[Prefix]] = field(default_factory=list)
    redistributed: dict[str, Citation] = field(default_factory=dict)
    """By the origin of the routes."""


@dataclass
class EvpnVni:
    import_targets: list[Cited[str]] = field(default_factory=list)
    export_targets: list[Cited[str]] = field(default_factory=list)


@dataclass
class BgpProcess:
    source: Citation
    asn: int | None
    peers: dict[str, BgpPeer] = field(default_factory=dict)
    families: dict[Family, BgpFamily] = field(default_factory=dict)
    no_default_ipv4: Citation | None = None
    """The line by which each peer must be activated for IPv4."""
    vnis: dict[int, EvpnVni] = field(default_factory=dict)

    def family(self, family: Family = "ipv4") -> BgpFamily:
        return self.families.setdefault(family, BgpFamily())


class OspfNetwork(NamedTuple):
    source: Citation
    prefix: Prefix
    area: int


@dataclass
class OspfProcess:
    source: Citation
    lines: list[Citation] = field(default_factory=list)
    """All of its section, to cite for what it lacks."""
    router_id: Cited[str] | None = None
    networks: list[OspfNetwork] = field(default_factory=list)
    passive_by_default: Citation | None = None
    area_types: dict[int, Cited[str]] = field(default_factory=dict)
    """stub or nssa."""
    hidden_ranges: list[Cited[Prefix]] = field(default_factory=list)
    """Ranges that are not advertised to other areas."""
    redistributed: dict[str, Citation] = field(default_factory=dict)


@dataclass
class OspfInterfaceConfig:
    area: Cited[int] | None = None
    is_passive: Cited[bool] | None = None
    hello_interval: Cited[int] | None = None
    dead_interval: Cited[int] | None = None
    authentication: Cited[str] | None = None
    """simple, message-digest, key-chain or null."""
    key: Cited[str] | None = None
    """Redacted, with its number."""
    network_type: Cited[str] | None = None
    """point-to-point, point-to-multipoint or non-broadcast."""


@dataclass
class IsisProcess:
    source: Citation
    lines: list[Citation] = field(default_factory=list)
    """All of its section, to cite for what it lacks."""
    level: Cited[str] | None = None
    metric_style: Cited[str] | None = None
    """Only narrow, as the others all understand wide metrics."""


@dataclass
class IsisInterfaceConfig:
    enabled: Citation | None = None
    passive: Citation | None = None
    circuit_type: Cited[str] | None = None
    password: Cited[str] | None = None
    network_type: Cited[str] | None = None


@dataclass
class InterfaceConfig:
    vrf: str = DEFAULT_VRF
    ospf: OspfInterfaceConfig = field(default_factory=OspfInterfaceConfig)
    isis: IsisInterfaceConfig = field(default_factory=IsisInterfaceConfig)


@dataclass
class RouterConfig:
    bgp_by_vrf: dict[str, BgpProcess] = field(default_factory=dict)
    ospf_by_vrf: dict[str, OspfProcess] = field(default_factory=dict)
    isis_by_vrf: dict[str, IsisProcess] = field(default_factory=dict)
    interfaces: dict[str, InterfaceConfig] = field(default_factory=dict)
    prefix_lists: dict[tuple[Family, str], list[PrefixListEntry]] = field(default_factory=dict)
    route_maps: dict[str, list[RouteMapEntry]] = field(default_factory=dict)
    rpki: Citation | None = None
    """A line by which it validates the origins of routes."""
    lines: list[Citation] = field(default_factory=list)
    effective_lines: list[Citation] = field(default_factory=list)
    """Less names, unused policies and peers that are shut down. Both lists are only to be compared."""

    @property
    def bgp(self) -> BgpProcess | None:
        return self.bgp_by_vrf.get(DEFAULT_VRF)

    @property
    def ospf(self) -> OspfProcess | None:
        return self.ospf_by_vrf.get(DEFAULT_VRF)

    @property
    def isis(self) -> IsisProcess | None:
        return self.isis_by_vrf.get(DEFAULT_VRF)

    @property
    def peers(self) -> dict[str, BgpPeer]:
        return self.bgp.peers if self.bgp else {}

    @property
    def vnis(self) -> dict[int, EvpnVni]:
        return self.bgp.vnis if self.bgp else {}

    def interface(self, name: str | None) -> InterfaceConfig:
        return self.interfaces.get(name or "") or InterfaceConfig()
