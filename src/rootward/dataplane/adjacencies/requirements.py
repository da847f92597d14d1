"""What the two ends of each kind of adjacency must agree on, and where that is laid down."""

from typing import Any

from rootward.dataplane.adjacencies.compare import (
    Requirement,
    different,
    equal,
    neither,
    not_both,
    overlap,
    same_secret,
)

_LAG_MODES = {
    frozenset(pair)
    for pair in (["on"], ["active"], ["active", "passive"], ["desirable"], ["desirable", "auto"], [None])
}
_ELECTS_A_DR = ("broadcast", "non-broadcast")


def _lag_modes_fit(ours: str | None, theirs: str | None) -> bool:
    return frozenset((ours, theirs)) in _LAG_MODES


def _network_types_fit(ours: str, theirs: str) -> bool:
    """Types that differ in their timers alone are left to those."""
    return (ours in _ELECTS_A_DR) == (theirs in _ELECTS_A_DR)


def _is_among(ours: Any, theirs: Any) -> bool:
    return ours in theirs


def _at_least(ours: int, theirs: int) -> bool:
    return not ours or ours >= theirs


def _proposals_fit(ours: frozenset[tuple[Any, ...]], theirs: frozenset[tuple[Any, ...]]) -> bool:
    """A part that was not seen fits anything."""
    return any(all(x == y or not (x and y) for x, y in zip(a, b, strict=True)) for a in ours for b in theirs)


def _selectors_fit(ours: frozenset[tuple[Any, Any]], theirs: frozenset[tuple[Any, Any]]) -> bool:
    return ours == {(remote, local) for local, remote in theirs}


def _targets_fit(ours: Any, theirs: Any) -> bool:
    return overlap(ours.imports, theirs.exports) and overlap(theirs.imports, ours.exports)


_R = Requirement
_ROUTING = "routing_misconfiguration"
_CISCO_TRUNKS = "Cisco, Catalyst VLAN Configuration Guide, Configuring VLAN Trunks"
_CISCO_CHANNELS = "Cisco, Catalyst Layer 2 Configuration Guide, Configuring EtherChannels"
_VPC = "Cisco, NX-OS Interfaces Configuration Guide, Configuring vPCs"
_MLAG = "Arista, EOS User Manual, Multi-Chassis Link Aggregation"

# fmt: off
LINK = (
    _R("encapsulation", equal, "link_settings_mismatch", "encapsulation", "RFC 1661, 2"),
    _R("speed", equal, "link_settings_mismatch", "speed", "IEEE 802.3, clause 28"),
    _R("duplex", equal, "duplex_mismatch", "duplex", "IEEE 802.3, 28.2.3.1", "degraded"),
    _R("subnets", overlap, "addressing_fault", "subnets_differ", "RFC 1812, 2.2.5"),
)
TRUNK = (
    _R("mode", equal, "vlan_mismatch", "port_mode", _CISCO_TRUNKS, "degraded"),
    _R("trunk_encapsulation", equal, "vlan_mismatch", "trunk_encapsulation", _CISCO_TRUNKS),
    _R("untagged_vlan", equal, "vlan_mismatch", "native_vlan", "IEEE 802.1Q, 6.9", "degraded", follows="mode"),
    _R("guards_against_bpdus", neither, "stp_misconfiguration", "bpdu_guard", "Cisco, Optional Spanning-Tree Features"),
    _R("mst_region", equal, "stp_misconfiguration", "mst_region", "IEEE 802.1Q, 13.8", "none"),
    _R("vtp_domain", equal, "vlan_mismatch", "vtp_domain", _CISCO_TRUNKS),
)
LAG = (_R("lag_mode", _lag_modes_fit, "lag_mismatch", "lag_mode", f"IEEE 802.1AX, 6.4.1; {_CISCO_CHANNELS}"),)
LAG_MEMBERS = tuple(
    _R(setting, equal, "lag_mismatch", f"member_{setting}", _CISCO_CHANNELS, "degraded")
    for setting in ("speed", "duplex", "mode", "untagged_vlan", "allowed_vlans")
)
MLAG = (
    _R("domain", equal, "mlag_mismatch", "domain", _MLAG),
    _R("peer_address", _is_among, "mlag_mismatch", "peer_address", _MLAG, against="own_addresses"),
    _R("stp_mode", equal, "mlag_mismatch", "stp_mode", _VPC),
)
MLAG_PORTS = (
    *(_R(setting, equal, "mlag_mismatch", f"port_{setting}", _VPC) for setting in ("mode", "untagged_vlan", "mtu")),
    _R("allowed_vlans", equal, "mlag_mismatch", "port_allowed_vlans", _VPC, "degraded"),
)
FHRP = (
    _R("protocol", equal, "fhrp_mismatch", "protocol", "RFC 2281, 5; RFC 5798, 5"),
    _R("version", equal, "fhrp_mismatch", "version", "RFC 5798, 7.1", follows="protocol"),
    _R("group", equal, "fhrp_mismatch", "group", "RFC 2281, 5.1; RFC 5798, 7.1"),
    _R("virtual_address", overlap, "fhrp_mismatch", "virtual_address", "RFC 2281, 5.1; RFC 5798, 7.1", "degraded"),
    _R("authentication", equal, "fhrp_mismatch", "authentication", "RFC 2281, 5.1"),
    _R("key", same_secret, "fhrp_mismatch", "key", "RFC 2281, 5.1", follows="authentication"),
    _R("advertisement_interval", equal, "fhrp_mismatch", "interval", "RFC 3768, 7.1"),
)
_FILTERED = _R("filters_hellos", neither, "acl_deny", "hellos", "RFC 1812, 5.3.9")
_PRIMARY = _R("primary_subnet", equal, "addressing_fault", "primary_subnets", "RFC 2328, 8.2; RFC 7868, 5.3")
OSPF = (
    _R("is_off", neither, _ROUTING, "ospf_not_on_interface", "RFC 2328, 9"),
    _FILTERED._replace(reason="ospf_hellos"),
    _PRIMARY,
    _R("area", overlap, "ospf_area_misconfiguration", "area_differs", "RFC 2328, 8.2"),
    _R("area_type", equal, "ospf_stub_area_mismatch", "area_type", "RFC 2328, 10.5; RFC 3101, 2.1", follows="area"),
    _R("network_type", _network_types_fit, "ospf_network_type_mismatch", "network_type", "RFC 2328, 16.1", "unused"),
    _R("timers_by_type", equal, "ospf_network_type_mismatch", "network_type_timers", "RFC 2328, C.3",
       follows="network_type"),
    _R("hello", equal, "ospf_hello_interval_mismatch", "hello_interval", "RFC 2328, 10.5", follows="timers_by_type"),
    _R("dead", equal, "ospf_hello_interval_mismatch", "dead_interval", "RFC 2328, 10.5", follows="hello"),
    _R("mask", equal, "addressing_fault", "ospf_mask", "RFC 2328, 10.5", follows="primary_subnet"),
    _R("authentication", equal, "ospf_authentication_mismatch", "authentication_type", "RFC 2328, D"),
    _R("key", same_secret, "ospf_authentication_mismatch", "key_differs", "RFC 2328, D.5", follows="authentication"),
    _R("router_id", different, "ospf_duplicate_router_id", "same_as_neighbor", "RFC 2328, 5"),
    _R("checked_mtu", _at_least, "mtu_mismatch", "ospf_mtu", "RFC 2328, 10.6", against="mtu"),
    _R("cannot_be_dr", not_both, _ROUTING, "ospf_no_dr", "RFC 2328, 9.4"),
    _R("awaits_hellos", not_both, _ROUTING, "ospf_no_neighbor_statement", "RFC 2328, 9.5.1"),
    _R("bfd", equal, "bfd_mismatch", "one_end_only", "RFC 5882, 4.1", "none"),
)
ISIS = (
    _R("is_off", neither, _ROUTING, "isis_not_on_interface", "RFC 1195, 3.1"),
    _R("has_no_net", neither, _ROUTING, "isis_no_net", "ISO 10589, 7.1"),
    _R("level", overlap, "isis_circuit_level_mismatch", "is_type", "ISO 10589, 8.2.5.2"),
    _R("circuit_type", overlap, "isis_circuit_level_mismatch", "circuit_type", "ISO 10589, 8.2.5.2", follows="level"),
    _R("level_1_area", overlap, "isis_circuit_level_mismatch", "level_1_area", "ISO 10589, 8.4.2.2"),
    _R("system_id", different, _ROUTING, "isis_system_id", "ISO 10589, 7.1.4"),
    _R("key", same_secret, "isis_authentication_mismatch", "password_differs", "RFC 5304, 2"),
    _R("network_type", equal, _ROUTING, "isis_network_type", "RFC 5309, 4.5"),
    _R("mtu", equal, "mtu_mismatch", "isis_mtu", "RFC 3719, 6"),
    _R("metric_style", overlap, "isis_metric_style_mismatch", "metric_style", "RFC 3787, 5", "unused"),
    _R("lsp_key", same_secret, "isis_authentication_mismatch", "lsp_password", "RFC 5304, 2", "unused"),
)
OSPF_DOMAIN = (_R("router_id", different, "ospf_duplicate_router_id", "same_as_neighbor", "RFC 2328, 5", "degraded"),)
ISIS_DOMAIN = (_R("system_id", different, _ROUTING, "isis_system_id", "ISO 10589, 7.1.4", "degraded"),)
EIGRP = (
    _R("is_off", neither, _ROUTING, "eigrp_not_on_interface", "RFC 7868, 5.3"),
    _FILTERED,
    _PRIMARY,
    _R("asn", equal, "eigrp_mismatch", "asn", "RFC 7868, 6.5"),
    _R("k_values", equal, "eigrp_mismatch", "k_values", "RFC 7868, 5.3.2"),
    _R("authentication", equal, "eigrp_mismatch", "authentication", "RFC 7868, 6.7.2"),
    _R("key", same_secret, "eigrp_mismatch", "key", "RFC 7868, 6.7.2", follows="authentication"),
    _R("is_unicast", equal, "eigrp_mismatch", "static_neighbor", "Cisco, EIGRP Command Reference, neighbor"),
)
RIP = (
    _FILTERED,
    _R("version", equal, _ROUTING, "rip_version", "RFC 2453, 5.1", "unused"),
    _R("key", same_secret, _ROUTING, "rip_key", "RFC 2453, 5.2", "unused"),
)
BGP = (
    _R("is_shut_down", neither, "bgp_neighbor_shutdown", "shut_down", "RFC 4271, 8.1.2"),
    _R("is_missing", neither, _ROUTING, "bgp_neighbor_not_configured", "RFC 4271, 8.2.1"),
    _R("remote_as", _is_among, "bgp_asn_misconfig", "ends_disagree", "RFC 4271, 6.2", against="own_as"),
    _R("has_wrong_source", not_both, _ROUTING, "bgp_update_source", "RFC 4271, 8.1.4"),
    _R("lacks_multihop", neither, _ROUTING, "bgp_multihop", "RFC 7454, 5.2"),
    _R("password", same_secret, "bgp_md5_password_mismatch", "password_differs", "RFC 2385, 2.0"),
    _R("ttl_security", equal, "bgp_ttl_security_mismatch", "one_end_only", "RFC 5082, 3"),
    _R("is_passive", not_both, _ROUTING, "bgp_both_passive", "RFC 4271, 8.1.1"),
    _R("tcp_port", equal, _ROUTING, "bgp_tcp_port", "RFC 4271, 8.2.1"),
    _R("router_id", different, _ROUTING, "bgp_router_id", "RFC 6286, 2.2"),
    _R("hold_time", _at_least, _ROUTING, "bgp_hold_time", "RFC 4271, 6.2", against="min_hold_time"),
    *(_R(family, equal, "bgp_address_family_not_activated", f"{family}_not_activated", "RFC 4760, 8", "none")
      for family in ("ipv4", "ipv6", "evpn")),
    _R("bfd", equal, "bfd_mismatch", "one_end_only", "RFC 5882, 10.2", "none"),
)
TUNNEL = (
    _R("destination", equal, "tunnel_mismatch", "endpoints", "RFC 2784, 2", against="source"),
    _R("mode", equal, "tunnel_mismatch", "mode", "RFC 2784, 2"),
    _R("key", same_secret, "tunnel_mismatch", "key", "RFC 2890, 2.1"),
)
IPSEC = (
    _R("is_unapplied", neither, "ipsec_mismatch", "not_applied", "RFC 4301, 4.4.1"),
    _R("peer", _is_among, "ipsec_mismatch", "peer_address", "RFC 4301, 4.4.3", against="own_addresses"),
    _R("ike_version", equal, "ipsec_mismatch", "ike_version", "RFC 7296, 2.5"),
    _R("ike_proposals", _proposals_fit, "ipsec_mismatch", "ike_proposal", "RFC 7296, 2.7", follows="ike_version"),
    _R("key", same_secret, "ipsec_mismatch", "pre_shared_key", "RFC 7296, 2.15"),
    _R("proposals", _proposals_fit, "ipsec_mismatch", "transform_set", "RFC 7296, 2.7"),
    _R("pfs_group", equal, "ipsec_mismatch", "pfs", "RFC 7296, 1.3"),
    _R("selectors", _selectors_fit, "ipsec_mismatch", "selectors", "RFC 7296, 2.9"),
)
VXLAN = (
    _R("udp_port", equal, "overlay_misconfiguration", "vxlan_port", "RFC 7348, 5"),
    _R("vni", equal, "evpn_vni_mismatch", "vlan_vni", "RFC 7348, 4"),
    _R("is_unannounced", neither, "overlay_misconfiguration", "evpn_not_enabled", "FRR, EVPN: advertise-all-vni"),
    _R("route_targets", _targets_fit, "vrf_route_target_mismatch", "import_target", "RFC 7432, 7.10",
       follows="is_unannounced"),
)
# fmt: on
