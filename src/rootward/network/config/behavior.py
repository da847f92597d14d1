"""What a platform does where its configuration says nothing. Each platform's file gives its own."""

from dataclasses import dataclass, field
from typing import Literal

Outcome = Literal["permit", "deny"]


def _usual_distances() -> dict[str, int]:
    return {
        "connected": 0, "local": 0, "kernel": 0, "static": 1, "eigrp_summary": 5, "ebgp": 20, "eigrp": 90, "ospf": 110,
        "ospf_external": 110, "isis": 115, "isis_level_2": 115, "isis_external": 115, "rip": 120,
        "eigrp_external": 170, "ibgp": 200, "aggregate": 200,
    }  # fmt: skip


@dataclass(frozen=True)
class Behavior:
    """The defaults here are those of IOS."""

    distances: dict[str, int] = field(default_factory=_usual_distances)
    mtu: int = 1500
    tunnel_mtu: int = 1476
    proxy_arp: bool = True
    switchport_mode: str = "dynamic auto"
    native_vlan: int = 1
    spanning_tree: str = "pvst"
    has_local_routes: bool = True
    """Whether its table has a host route for each of its own addresses."""
    filters_own_packets: bool = False
    """Whether an outbound ACL applies to what the device itself sends."""

    undefined_acl: Outcome = "permit"
    undefined_prefix_list: Outcome = "permit"
    undefined_policy: Outcome = "deny"

    static_resolves_recursively: bool = True
    static_resolves_by_default_route: bool = True

    igp_max_paths: int = 4
    ospf_reference_bandwidth: int = 100
    ospf_loopback_cost: int = 1
    ospf_default_cost: int | None = None
    """Of an interface with no bandwidth, on a platform that does not take it from the port's speed."""
    ospf_external_metric: int = 20
    ospf_loopback_as_host: bool = True
    ospf_fixed_dead_interval: bool = False
    """Whether it stays at 40 s when the hello interval is changed."""
    ospf_tunnel_type: str = "point-to-point"
    isis_level: str = "level-1-2"
    isis_metric: int = 10
    isis_metric_style: str = "narrow"
    eigrp_needs_metric: bool = True
    """For what it redistributes, other than connected, static and EIGRP's routes."""
    redistribution_needs_policy: bool = False
    redistributes_own_networks: bool = True
    """Whether an IGP's connected networks go along when it is redistributed."""

    bgp_activates_ipv4: bool = True
    bgp_requires_policy: bool = False
    bgp_checks_networks: bool = True
    bgp_max_paths: int = 1
    bgp_relaxes_multipath: bool = False
    bgp_receives_all_paths: bool = False
    """Whether it offers to receive several paths for a prefix (RFC 7911) without being told to."""
    bgp_sends_communities: bool = False
    bgp_sends_communities_internally: bool = False
    bgp_checks_peer_as: bool = False
    """Whether it holds back a route whose path has the peer's AS."""
    evpn_needs_enabling: bool = False
    """Whether a VNI is advertised only with a line for all of them."""
    table_filter_sees_bgp: bool = True
    """Whether the policy before the table can match an AS path or a community. FRR's zebra drops those clauses."""
    bgp_advertises_inactive: bool = True
    """Whether it passes on its best path while another protocol's route is the one in the table."""
    bgp_exports_from_table: bool = False
    """Whether an export policy is offered every route in the table, and not only BGP's own."""
    bgp_resolves_by_default_route: bool = True
    """A next hop."""
    bgp_resolves_by_own_prefix: bool = True
    """Whether a path is valid whose next hop is the very address that it leads to."""
    bgp_imports_next_hop_self: bool = False
    """Whether an import policy can set the next hop to the router's own address, which makes the route unusable."""
    vrfs_need_auto_export: bool = False
    """Whether two VRFs of one device share routes by route target only if each is set to."""
    bgp_connects_by_default_route: bool = False
    bgp_redistributes_default: bool = False
    bgp_redistributes_ospf_externals: bool = False
    bgp_redistributes_internal: bool = False
    bgp_local_weight: int = 32768
    bgp_aggregates_any_route: bool = False
    """Whether a route of another protocol makes an aggregate active."""
