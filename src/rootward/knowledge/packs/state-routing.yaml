format: 1
description: The sentences for BGP, OSPF, IS-IS, routes and overlays, and for a device that differs from its peers.

variants:
  # Sessions that are down
  - of: bgp_session_down
    id: not_established
    says: "{device}'s BGP session with {peer} is {bgp_state}"
  - of: bgp_session_down
    id: no_policy
    says: "{device}'s BGP session with {peer} exchanges no routes: it has no policy"
  - of: bgp_session_down
    id: family_not_negotiated
    says: "{device}'s BGP session with {peer} exchanges no routes: the address family was not negotiated"
  - {of: ospf_neighbor_down, id: no_neighbor, says: '{device} has no OSPF neighbour on {port}'}
  - {of: ospf_neighbor_down, id: neighbor_missing, says: '{device} has no OSPF neighbour on {port}, towards {peer}'}
  - {of: ospf_neighbor_down, id: neighbor_stuck, says: "{device}'s OSPF neighbour {peer} on {port} is in {neighbor_state}"}
  - {of: ospf_neighbor_down, id: cannot_form, says: '{device} and {peer} cannot become OSPF neighbours'}
  - {of: isis_adjacency_down, id: no_neighbor, says: '{device} has no IS-IS neighbour on {port}'}
  - {of: isis_adjacency_down, id: neighbor_missing, says: '{device} has no IS-IS neighbour on {port}, towards {peer}'}
  - {of: isis_adjacency_down, id: neighbor_stuck, says: "{device}'s IS-IS neighbour {peer} on {port} is in {neighbor_state}"}
  - {of: route_missing, id: adjacency_unused, says: '{device} does not route to its neighbour {peer} over {port}'}
  - {of: tunnel_down, id: no_handshake, says: '{device} {port} has had no handshake with {peer}', show: wireguard}

  # BGP sessions
  - of: bgp_neighbor_shutdown
    id: shut_down
    says: '{device} has shut down its BGP session with {peer}'
    fix: Enable the neighbour {address} on {device}.
    run: enable_bgp_neighbor
  - of: bgp_neighbor_shutdown
    id: maybe_a_spare
    says: '{device} has shut down its BGP session with {peer}'
    fix: If the missing routes came from {peer}, enable that session on {device}.
    run: enable_bgp_neighbor
  - of: bgp_max_prefix_exceeded
    id: limit_reached
    says: '{device} closed its BGP session with {peer} for too many prefixes'
    fix: Withdraw the extra prefixes or raise the limit, then clear the session on {device}.
    run: clear_bgp_neighbor
  - of: bgp_max_prefix_exceeded
    id: too_many_announced
    says: '{device} announces {announced} prefixes, and {peer} accepts {limit}'
    fix: Withdraw the extra prefixes on {device} or raise the limit on {peer}, then clear the session on {peer}.
  - of: bgp_session_policy_missing
    id: no_policy
    says: '{device} has no BGP policy for {peer}, so it rejects every route (RFC 8212)'
    fix: Give the neighbour {address} an import and an export policy on {device}.
  - of: routing_misconfiguration
    id: bgp_neighbor_not_configured
    says: '{device} has no BGP neighbour for {peer}, which is trying to connect'
    fix: Add the neighbour on {device}, or remove it on {peer}.
    show: bgp_config
  - of: bgp_address_family_not_activated
    id: ipv4_not_activated
    says: '{device} has not activated IPv4 for {peer}'
    fix: Activate IPv4 unicast for the neighbour {address} on {device}.
    run: activate_bgp_neighbor
  - of: bgp_asn_misconfig
    id: wrong_local_as
    says: '{device} runs as AS {asn}, but its neighbours expect AS {expected}'
    fix: Run BGP as AS {expected} on {device}.
  - of: bgp_asn_misconfig
    id: wrong_remote_as
    says: '{device} expects {peer} to be AS {expected}, but it is AS {asn}'
    fix: Set the remote AS of {address} to {asn} on {device}.
    run: set_remote_as
  - of: bgp_asn_misconfig
    id: ends_disagree
    says: '{device} expects {peer} to be AS {expected}, but {peer} runs as AS {asn}'
    fix: Set the remote AS of {address} to {asn} on {device}, or run BGP as AS {expected} on {peer}.
  - of: bgp_md5_password_mismatch
    id: password_differs
    says: '{device} has a BGP password for {peer} that {peer} does not share'
    fix: Set the same password at both ends, or at neither.
  - of: bgp_ttl_security_mismatch
    id: one_end_only
    says: '{device} requires TTL security of {peer}, which does not use it'
    fix: Set TTL security at both ends, or at neither.
  - of: routing_misconfiguration
    id: bgp_local_as
    says: '{device} has a local AS for {peer} that {peer} does not share'
    fix: Remove the local AS on {device}, or make it the remote AS on {peer}.
    show: bgp_config
  - of: routing_misconfiguration
    id: bgp_tcp_port
    says: '{device} has a TCP port for its BGP session with {peer} that {peer} does not share'
    fix: Set the same TCP port at both ends, or at neither.
    show: bgp_config
  - of: routing_misconfiguration
    id: bgp_both_passive
    says: 'BGP cannot connect between {device} and {peer}: both peers are passive'
    fix: Make one end active.
    show: bgp_config

  # BGP routes
  - of: bgp_missing_route_advertisement
    id: lan_not_announced
    says: '{device} does not announce its LAN {prefix} in BGP'
    fix: Announce {prefix} on {device}.
    run: advertise_prefix
  - of: routing_misconfiguration
    id: blackhole_community
    says: '{device} tags its own LAN {prefix} with the blackhole community, so its provider drops the traffic'
    fix: Remove the community from the export policy of {device}.
    show: [bgp_route, bgp_config]
    reported_as: bgp_blackhole_community_leak
  - &denied
    of: routing_misconfiguration
    id: prefix_denied
    says: The BGP policy of {device} denies {prefix}
    fix: Permit {prefix} in the policy of {device}, then soft-reset its sessions.
    show: [bgp_route, bgp_config]
  - <<: *denied
    id: prefix_length_denied
    says: The BGP policy of {device} denies {prefix}, for its length alone
    reported_as: bgp_prefix_list_length_mismatch
  - &hijack
    of: bgp_hijacking
    id: foreign_prefix
    says: '{device} announces {prefix}, which belongs to {owner}'
    fix: Stop {device} from announcing {prefix}.
    show: [bgp_route, bgp_config]
  - &leak
    <<: *hijack
    id: leaked_prefix
    says: '{device} announces {prefix}, which belongs to {owner}, and its export policy does not hold it back'
  - {<<: *leak, of: routing_misconfiguration, id: rpki_invalid_leak, reported_as: bgp_rpki_invalid_route_leak}
  - <<: *hijack
    id: more_specific
    says: '{device} announces {prefix}, a part of {covering} of AS {origin_asn}'
    fix: If {prefix} is not assigned to {device}, stop it from announcing that.

  # OSPF and IS-IS
  - of: routing_misconfiguration
    id: ospf_not_on_interface
    says: '{device} does not run OSPF on {port}, towards {peer}, or only passively'
    fix: Enable OSPF on {device} {port}.
    show: [ospf_neighbors, ospf_interface]
    reported_as: ospf_neighbor_missing
  - of: routing_misconfiguration
    id: ospf_on_no_interface
    says: '{device} runs OSPF on no interface'
    fix: Enable OSPF on the interfaces of {device}.
    show: [ospf_neighbors, ospf_interface]
    reported_as: ospf_neighbor_missing
  - of: routing_misconfiguration
    id: isis_not_on_interface
    says: '{device} does not run IS-IS on {port}, towards {peer}, or only passively'
    fix: Enable IS-IS on {device} {port}.
    show: [isis_neighbors, isis_interface]
  - of: ospf_area_misconfiguration
    id: area_differs
    says: '{device} has {port} in another OSPF area than its neighbour {peer}: {ours}, not {theirs}'
    fix: Put the link in the same area on {device} and {peer}.
  - of: ospf_hello_interval_mismatch
    id: hello_interval
    says: '{device} {port} has another OSPF hello interval than its neighbour {peer}: {ours}, not {theirs}'
    fix: Set the same hello interval on {device} {port} and {peer}.
  - of: ospf_hello_interval_mismatch
    id: dead_interval
    says: '{device} {port} has another OSPF dead interval than its neighbour {peer}: {ours}, not {theirs}'
    fix: Set the same dead interval on {device} {port} and {peer}.
  - of: ospf_stub_area_mismatch
    id: area_type
    says: '{device} {port} has another OSPF area type than its neighbour {peer}: {ours}, not {theirs}'
    fix: Give the area the same type on {device} and {peer}.
  - of: ospf_authentication_mismatch
    id: authentication_type
    says: '{device} {port} has another type of OSPF authentication than its neighbour {peer}: {ours}, not {theirs}'
    fix: Set the same authentication on {device} {port} and {peer}.
  - of: ospf_authentication_mismatch
    id: key_differs
    says: '{device} {port} has another OSPF key than its neighbour {peer}'
    fix: Set the same key on {device} {port} and {peer}.
  - of: ospf_network_type_mismatch
    id: network_type
    says: '{device} {port} has another OSPF network type than its neighbour {peer}: {ours}, not {theirs}'
    fix: Set the same network type on {device} {port} and {peer}.
  - of: ospf_duplicate_router_id
    id: same_as_neighbor
    says: '{device} has the OSPF router id {ours}, which is that of {peer}'
    fix: Give {device} its own router id.
  - of: ospf_area_range_suppression
    id: range_not_advertised
    says: '{device} hides {prefix} from the other OSPF areas'
    fix: Advertise the range {prefix} on {device}.
  - of: routing_misconfiguration
    id: lan_not_in_ospf
    says: '{device} does not advertise its LAN {prefix} in OSPF'
    fix: Add {prefix} to OSPF on {device}.
    show: [ospf_interface, route]
  - of: mtu_mismatch
    id: ospf_exchange_stuck
    says: "OSPF on {device} {port} is stuck in {neighbor_state}, as when the two ends' MTUs differ"
    fix: Compare the MTU of {device} {port} with that of its neighbour {peer}.
  - of: isis_circuit_level_mismatch
    id: is_type
    says: '{device} has another IS-IS level than its neighbour {peer}: {ours}, not {theirs}'
    fix: Give {device} a level that {peer} has.
  - of: isis_circuit_level_mismatch
    id: circuit_type
    says: '{device} {port} has another IS-IS circuit type than its neighbour {peer}: {ours}, not {theirs}'
    fix: Set the same circuit type on {device} {port} and {peer}.
  - of: isis_authentication_mismatch
    id: password_differs
    says: '{device} {port} has another IS-IS password than its neighbour {peer}'
    fix: Set the same password on {device} {port} and {peer}.
  - of: routing_misconfiguration
    id: isis_network_type
    says: '{device} {port} has another IS-IS network type than its neighbour {peer}: {ours}, not {theirs}'
    fix: Set the same network type on {device} {port} and {peer}.
    show: isis_interface
  - of: isis_metric_style_mismatch
    id: metric_style
    says: '{device} has another IS-IS metric style than its neighbour {peer}: {ours}, not {theirs}'
    fix: Set the same metric style on {device} and {peer}.

  # Routes and forwarding
  - of: routing_misconfiguration
    id: null_route
    says: '{device} has a null route for {prefix}'
    fix: Remove the null route on {device}.
    run: remove_null_route
    show: route
    reported_as: host_static_blackhole
  - of: routing_misconfiguration
    id: null_route_announced
    says: '{device} has a null route for {prefix}, and announces it in BGP'
    fix: Stop announcing {prefix} on {device}, and remove the null route.
    run: remove_null_route
    show: [route, bgp_route]
    reported_as: bgp_blackhole_route_leak
  - of: routing_misconfiguration
    id: static_route
    says: '{device} sends {prefix} to {next_hops} by a static route, which leads nowhere'
    fix: Remove or correct the route to {prefix} on {device}.
    show: route
  - of: routing_misconfiguration
    id: policy_rule_drops
    says: '{device} has a policy routing rule that drops the traffic'
    fix: Remove the rule on {device}.
    show: route
  - of: ip_forwarding_disabled
    id: forwarding_off
    says: '{device} does not forward packets'
    fix: Enable IP forwarding on {device}.
    run: enable_forwarding
  - of: rib_fib_inconsistency
    id: next_hop_differs
    says: '{device} forwards {prefix} to {gateway}, which is not the next hop in its RIB'
    fix: Have {device} install its routes again, and find what else writes to its FIB.
  - of: misconfiguration
    id: removed_line
    says: '{lines} on {device} stops the flow from {source} to {destination}: with that undone, it passes in the model'
    fix: Undo it on {device}, unless it is meant.
  - of: device_misconfiguration
    id: anycast_address_missing
    says: '{device} is sent a share of the traffic for {address}, but lacks that address, which its peers have'
    fix: Add {address} to the loopback of {device}.
    run: add_loopback_address
    show: addresses
  - of: device_misconfiguration
    id: static_mac_entry
    says: '{device} has a static MAC entry on {port}, which is not where its owner is'
    fix: Remove the static MAC entry from {device} {port}.
    show: mac_table
  - of: device_misconfiguration
    id: port_not_forwarding
    says: '{device} has {port} set not to forward frames'
    fix: Let {device} {port} forward.
    run: enable_openflow_port
    show: openflow
  - of: device_misconfiguration
    id: ignores_pings
    says: '{device} is set to ignore pings'
    fix: Have {device} answer pings.
    run: answer_pings
    reported_as: icmp_acl_block
  - &static_arp
    of: addressing_fault
    id: static_arp_entry
    says: "{device} has a static ARP entry for {address}, with a MAC address that is not its owner's"
    fix: Remove the ARP entry on {device}.
    run: delete_arp_entry
    show: [arp, mac_table]
    reported_as: arp_cache_poisoning
  - <<: *static_arp
    id: static_arp_for_gateway
    says: '{device} has a static ARP entry for its gateway {address}, which leads nowhere'

  # VXLAN and WireGuard
  - of: evpn_vni_mismatch
    id: vni_differs
    says: '{device} {port} has VNI {ours}, which no other leaf has; they use {vni}'
    fix: Create {port} on {device} again, with VNI {vni}.
  - of: vrf_route_target_mismatch
    id: import_target
    says: '{device} has other route targets for VNI {vni} than {peer}: {ours}, against {theirs}'
    fix: Give VNI {vni} on {device} the route targets of {peer}.
  - of: routing_misconfiguration
    id: no_remote_vtep
    says: '{device} has learned of no remote VTEP in VNI {vni}'
    fix: Check the EVPN sessions, policy and route targets of {device}.
    show: [vxlan, bgp_summary]
  - of: wireguard_peer_key_misconfiguration
    id: public_key_differs
    says: '{device} {port} has a key for {peer} that is not the one which {peer} uses'
    fix: Set the peer's PublicKey on {device} to {key}.
  - of: overlay_misconfiguration
    id: wireguard_peer_missing
    says: '{device} {port} does not list {peer} among its peers'
    fix: Add the peer {key} to {port} on {device}.
    show: wireguard
    reported_as: host_vpn_membership_missing
  - of: wireguard_allowed_ips_misconfiguration
    id: address_not_allowed
    says: The AllowedIPs of {device} {port} leave out {left_out}
    fix: Add the subnet of {left_out} to the peer's AllowedIPs on {device}.
  - of: device_misconfiguration
    id: wireguard_endpoint
    says: '{device} {tunnel} is trying to connect to {peer} at {endpoint}, where no tunnel of {peer} listens'
    fix: Make the Endpoint on {device} and the ListenPort on {peer} agree.
    show: wireguard
  - of: device_misconfiguration
    id: wireguard_listen_port
    says: '{device} no longer listens at {endpoint}, where {peer} {tunnel} is trying to connect'
    fix: Make the ListenPort on {device} and the Endpoint on {peer} agree.
    show: wireguard

  # Where no check explains the symptoms
  - of: config_change
    id: changed_since_baseline
    says: '{device} has changed since the earlier bundle, and the failing traffic depends on it: {lines}'
    fix: Undo that on {device}, if it is not meant.
  - of: device_misconfiguration
    id: differs_from_peers
    says: '{device} differs from its peers, and the failing traffic depends on it: {lines}'
    fix: Undo that on {device}, if it is not meant.
  - {of: device_failure, id: common_to_failures, says: 'The tests that fail have {device} in common'}

messages:
  subject_bgp: BGP
  subject_igp: OSPF and IS-IS
  subject_routes: Routes
  subject_overlays: VXLAN and WireGuard

  why_ospf_interfaces: see whether OSPF runs on the links that have no neighbour
  why_ping_tunnels: ping across each tunnel
  why_compare_with_peers: compare the devices on the failing path with their peers
  why_read_suspects_logs: read the suspects' logs
  why_trace_unseen_path: trace a path that the tables do not show
