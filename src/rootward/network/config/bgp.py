"""BGP's settings, with those of EVPN."""

from dataclasses import dataclass, field
from typing import Literal

from rootward.network.addresses import DEFAULT_VRF, Family, Prefix
from rootward.network.citation import Citation, Cited
from rootward.network.config.policy import Filters, Origination, Redistribution


@dataclass
class PeerFamily:
    """What is set for one peer in one address family."""

    is_activated: Cited[bool] | None = None
    max_prefixes: Cited[int] | None = None
    """Only a limit that closes the session."""
    imports: Filters = field(default_factory=Filters)
    exports: Filters = field(default_factory=Filters)
    next_hop_self: Citation | None = None
    next_hop_self_when_reflecting: Citation | None = None
    next_hop_unchanged: Citation | None = None
    reflector_client: Citation | None = None
    sends_communities: Cited[bool] | None = None
    sends_extended_communities: Cited[bool] | None = None
    default_originate: Origination | None = None
    allowas_in: Cited[int] | None = None
    as_override: Citation | None = None
    ignores_peer_as: Citation | None = None
    """Whether it sends a peer the routes that have the peer's own AS, on a platform that otherwise does not."""
    removes_private_as: Cited[str] | None = None
    """plain, all, or replace."""
    weight: Cited[int] | None = None
    sends_all_paths: Citation | None = None
    receives_all_paths: Citation | None = None


@dataclass
class BgpPeer:
    """With what it inherits from its peer group or templates."""

    name: str
    """An address, the interface of an unnumbered session, or the prefix that dynamic peers may come from."""
    source: Citation | None = None
    group: str | None = None
    description: str = ""
    remote_as: Cited[int] | None = None
    remote_as_kind: Cited[Literal["internal", "external", "any"]] | None = None
    """Where no one number is given."""
    local_as: Cited[int] | None = None
    local_as_is_not_prepended: bool = False
    """To the routes that it receives."""
    local_as_replaces: bool = False
    """The real one, in the routes that it sends."""
    update_source: Cited[str] | None = None
    """An interface or an address."""
    multihop: Cited[int] | None = None
    skips_connected_check: Citation | None = None
    tcp_port: Cited[int] | None = None
    password: Cited[str] | None = None
    ttl_security: Cited[int] | None = None
    passive: Citation | None = None
    shutdown: Citation | None = None
    bfd: Citation | None = None
    hold_time: Cited[int] | None = None
    min_hold_time: Cited[int] | None = None
    """The least that it accepts from its peer."""
    families: dict[Family, PeerFamily] = field(default_factory=dict)

    def family(self, family: Family = "ipv4") -> PeerFamily:
        """An empty one if nothing is set, which is not kept."""
        return self.families.get(family) or PeerFamily()


@dataclass
class BgpFamily:
    networks: list[Origination] = field(default_factory=list)
    aggregates: list[Origination] = field(default_factory=list)
    redistributed: list[Redistribution] = field(default_factory=list)
    redistributes_default: Citation | None = None
    """On a platform that otherwise leaves the default route out."""
    redistributes_internal: Citation | None = None
    """Whether iBGP's routes may go into an IGP."""
    max_paths: Cited[int] | None = None
    max_internal_paths: Cited[int] | None = None
    advertises_to_evpn: Filters | None = None
    """Set if this VRF's routes become EVPN's prefix routes."""

    @property
    def prefixes(self) -> list[Prefix]:
        return [each.prefix for each in (*self.networks, *self.aggregates)]


@dataclass
class EvpnVni:
    """With no target, each is made from the AS and the VNI."""

    import_targets: list[Cited[str]] = field(default_factory=list)
    export_targets: list[Cited[str]] = field(default_factory=list)


@dataclass
class BgpProcess:
    source: Citation
    asn: int | None
    vrf: str = DEFAULT_VRF
    is_whole: bool = True
    shutdown: Citation | None = None
    router_id: Cited[str] | None = None
    cluster_id: Cited[str] | None = None
    confederation: Cited[int] | None = None
    confederation_peers: list[int] = field(default_factory=list)
    peers: dict[str, BgpPeer] = field(default_factory=dict)
    families: dict[Family, BgpFamily] = field(default_factory=dict)
    no_default_ipv4: Citation | None = None
    """The line by which each peer must be activated for IPv4."""
    requires_policy: Cited[bool] | None = None
    """For eBGP (RFC 8212)."""
    checks_networks: Cited[bool] | None = None
    """Whether a network is announced only while the table has it."""
    relaxes_multipath: Cited[bool] | None = None
    """Whether paths of equal length through different ASes share the load."""
    always_compares_med: Citation | None = None
    ignores_path_length: Citation | None = None
    advertises_inactive: Citation | None = None
    advertises_vnis: Citation | None = None
    default_local_preference: Cited[int] | None = None
    distances: dict[str, int] = field(default_factory=dict)
    """ebgp and ibgp."""
    vnis: dict[int, EvpnVni] = field(default_factory=dict)

    @property
    def speaks_evpn(self) -> bool:
        return any((own := each.family("evpn").is_activated) and own.value for each in self.peers.values())

    def family(self, family: Family = "ipv4") -> BgpFamily:
        """An empty one if nothing is set, which is not kept."""
        return self.families.get(family) or BgpFamily()
