format: 1
description: The sentences for what stops a prefix on its way to a router, or a flow on a vendor's device.

variants:
  # What the user complains of
  - {of: ping_failed, id: complaint, says: '{complaint}'}
  - {of: connection_failed, id: complaint, says: '{complaint}'}
  - {of: ping_failed, id: trace_stops, says: "{device}'s traceroute to {peer} gets no further than {reporter}"}
  - {of: ping_failed, id: trace_looped, says: "{device}'s traceroute to {peer} goes round in a loop"}
  - {of: connection_failed, id: dropped_by_device, says: '{device} says that it would drop the flow from {sender} to {address}'}

  # A prefix that is stopped
  - &stop
    of: routing_misconfiguration
    id: not_advertised
    says: '{device} does not advertise its network {prefix} in {protocol}'
    fix: Add {prefix} to {protocol} on {device}.
    show: route
  - {<<: *stop, id: not_redistributed, says: '{device} has {prefix} as a {detail} route, and does not redistribute it into {protocol}', fix: 'Redistribute it into {protocol} on {device}, or originate it there.'}
  - {<<: *stop, id: no_seed_metric, says: '{device} redistributes {prefix} into {protocol} with no seed metric, so it is unreachable', fix: 'Give the redistribution on {device} a metric, or set a default metric.'}
  - {<<: *stop, id: classful, says: '{device} redistributes into {protocol} without the subnets keyword, which leaves out {prefix}', fix: 'Add subnets to the redistribution on {device}.'}
  - {<<: *stop, id: denied, says: 'A route filter (distribute list or route map) on {device} denies {prefix} in {protocol}', fix: 'Permit {prefix} in that filter.'}
  - {<<: *stop, id: undefined_policy, says: '{device} filters {protocol} by the route map or prefix list {name}, which is not defined, and so denies {prefix}', fix: 'Define {name} on {device}, or correct the name.'}
  - {<<: *stop, id: no_backbone, says: 'OSPF area {detail} does not reach the backbone area 0 at {device}, so {prefix} goes no further', fix: 'Connect the area to area 0, or add a virtual link.'}
  - {<<: *stop, id: stub_area, says: '{device} keeps {prefix} out of the OSPF stub area or NSSA {detail}, which has no default route', fix: 'Originate a default route into the area on {device}.'}
  - {<<: *stop, id: isis_level, says: '{device} runs an IS-IS level that does not carry {prefix}', fix: 'Run level 2 between the areas.'}
  - {<<: *stop, id: eigrp_stub, says: '{device} is an EIGRP stub, and so does not advertise {prefix} to {peer}', fix: 'Remove the stub setting on {device}, or let it advertise such routes.'}
  - {<<: *stop, id: split_horizon, says: 'Split horizon on {device} {detail} keeps {prefix} from {peer}', fix: 'Turn split horizon off for {protocol} on {device} {detail}.'}
  - {<<: *stop, id: ibgp_not_reflected, says: '{device} has {prefix} by iBGP and is no route reflector for {peer}, so iBGP split horizon holds it back', fix: 'Make {peer} a route reflector client of {device}, or complete the iBGP mesh.'}
  - {<<: *stop, id: as_loop, says: "BGP's loop prevention on {device} drops {prefix}: AS {detail} is already in its AS path", fix: 'Use allowas-in or as-override between {device} and {peer}, or different AS numbers.'}
  - {<<: *stop, id: no_export_community, says: '{device} has {prefix} with a no-export or no-advertise community, and so keeps it from {peer}', fix: Remove the community where it is set.}
  - &next_hop
    <<: *stop
    id: next_hop_unreachable
    says: '{device} sends {prefix} to {peer} with the BGP next hop {detail}, to which {peer} has no route'
    fix: Set next-hop-self on {device}, or advertise the subnet of {detail} in the IGP.
  - <<: *next_hop
    id: next_hop_inaccessible
    says: '{device} cannot use its BGP path to {prefix}: the next hop {detail} is unreachable'
    fix: Set next-hop-self on {peer}, or advertise the subnet of {detail} in the IGP.
  - {<<: *stop, id: own_next_hop, says: '{device} cannot use {prefix}: its import policy sets the next hop to {device} itself', fix: 'Move next-hop self to the export policy towards the iBGP peers.'}
  - {<<: *stop, id: foreign_source, says: '{device} cannot install {prefix}: its route map sets the source {detail}, which is not one of its addresses', fix: 'Set the source to an address that {device} has.'}
  - {<<: *stop, id: static_unresolved, says: "{device}'s static route to {prefix} has the next hop {detail}, which it cannot reach", fix: 'Correct the next hop of the route on {device}.'}
  - of: bgp_missing_route_advertisement
    id: network_not_in_table
    says: '{device} has a BGP network statement for {detail}, but its table has {prefix}, with another mask, so nothing is advertised'
    fix: Announce {prefix} on {device}, with exactly that mask.
  - {of: vrf_route_target_mismatch, id: vrf_targets, says: '{device} and {peer} have no route target in common for VRF {detail}, so {prefix} is not imported', fix: Import the route target that the other exports.}

  # A route that was never there
  - {<<: *stop, id: no_static_route, says: '{device} has no route to {prefix}: no static or default route covers it', fix: 'Add a route to {prefix} on {device}.'}
  - {<<: *stop, id: no_return_route, says: '{device} has no return route to {prefix}, so the replies are lost', fix: 'Add a route to {prefix} on {device}.'}
  - {<<: *stop, id: no_default_route, says: '{device} has no route to {address}, and no default route', fix: 'Add a default route on {device}, or have the router that has one advertise it.'}
  - <<: *stop
    id: default_gateway_ignored
    says: '{device} has ip routing on, so it ignores its default gateway {gateway} and has no default route'
    fix: Add a default route to {gateway} on {device}, or turn routing off.
  - {<<: *stop, id: policy_route, says: 'Policy routing on {device} sends the traffic to {next_hops}, which leads nowhere', fix: 'Correct the route map on {device}.'}

  # ACLs and firewalls
  - &deny
    of: acl_deny
    id: on_interface
    says: 'An ACL on {device} {port} denies {flows} from {sender} to {address}'
    fix: If the ACL entry is not meant to drop this, permit the flow above it on {device}.
    show: acl
    reported_as: acl_block
  - {<<: *deny, id: implicit_deny, says: 'No ACL or policy rule on {device} {port} permits {flows} from {sender} to {address}, so the implicit deny drops it', fix: 'Permit the flow on {device}.'}
  - {<<: *deny, id: hidden_permit, says: 'An ACL on {device} {port} denies {flows} from {sender} to {address}, above the line that would permit it: their order is wrong', fix: 'Move the permit above the deny on {device}.'}
  - {<<: *deny, id: firewall_policy, says: 'The firewall policy of {device} denies {flows} from {sender} to {address}, in the zone of {port}', fix: 'Permit the flow on {device}.'}
  - {<<: *deny, id: no_session, says: 'The stateful firewall {device} drops the reply from {sender} on {port}: it has no session, as the routing is asymmetric or it does not inspect ICMP', fix: 'Route both directions through {device}, and have it inspect the protocol.'}
  - {<<: *deny, id: reverse_path, says: 'The reverse path check (uRPF) on {device} {port} drops packets from {sender}', fix: 'Give {device} a route to {sender} by {port}, or loosen the check.'}
  - {of: undefined_reference, id: in_config, says: '{device} names what it does not define: {names}'}
  - {of: acl_line_shadowed, id: by_earlier_line, says: 'In {acl} on {device}, "{later}" is hidden by the earlier "{earlier}"{more}'}

  # NAT and tunnels
  - {of: nat_misconfiguration, id: foreign_address, says: "{device} translates {sender} to another device's address, so the replies never come back to it", fix: 'Translate to an address that is routed to {device}.'}
  - &nat
    of: nat_misconfiguration
    id: sides_swapped
    says: '{device} has NAT inside and outside swapped on {inward} and {outward}, so {sender} leaves untranslated'
    fix: Make {inward} the inside and {outward} the outside on {device}.
  - {<<: *nat, id: not_inside, says: '{device} {port} is not a NAT inside interface, so {sender} leaves untranslated', fix: 'Make {port} a NAT inside interface on {device}.'}
  - {<<: *nat, id: not_outside, says: '{device} {port} is not a NAT outside interface, so {sender} leaves untranslated', fix: 'Make {port} a NAT outside interface on {device}.'}
  - {<<: *nat, id: no_rule, says: '{device} has no NAT rule, so {sender} leaves {port} untranslated', fix: 'Add a source NAT rule on {device}.'}
  - {<<: *nat, id: undefined_name, says: 'The NAT rule of {device} names the ACL or pool {port}, which is not defined, so {sender} leaves untranslated', fix: 'Define {port} on {device}, or correct the name.'}
  - {<<: *nat, id: source_not_matched, says: 'No NAT rule or its ACL on {device} matches {sender}, which leaves {port} untranslated', fix: 'Add the subnet of {sender} to the NAT rule on {device}.'}
  - {<<: *nat, id: not_exempt, says: 'NAT on {device} translates {sender} before IPsec can take it into the VPN: the traffic is not exempt', fix: 'Exempt the traffic from {sender} to {destination} from NAT on {device}.'}
  - {<<: *nat, id: asymmetric_rules, says: 'The NAT rules of {device} drop {flows} from {sender} to {address}', fix: 'See that one NAT rule matches both directions on {device}.'}
  - of: tunnel_recursive_routing
    id: route_through_itself
    says: '{device} {port} has recursive routing: its destination {destination} is routed through the tunnel itself, by {prefix} from {protocol}'
    fix: Keep {prefix} from being learned over the tunnel, or add a more specific static route to {destination} on {device}.

  # VLANs
  - of: vlan_mismatch
    id: vlan_not_allowed
    says: '{device} {port} does not allow VLAN {vlan} on its trunk'
    fix: Add VLAN {vlan} to the trunk {port} on {device}.
    run: allow_vlan
  - {of: vlan_mismatch, id: vlan_missing, says: 'VLAN {vlan} does not exist or is not active on {device}, so {port} does not carry it', fix: 'Create VLAN {vlan} on {device}.'}
  - {of: vlan_mismatch, id: wrong_vlan, says: '{device} {port} is an access port in another VLAN than {vlan}', fix: 'Put {device} {port} in VLAN {vlan}, or make it a trunk.'}
  - {of: vlan_mismatch, id: wrong_tag, says: "{device} {port} and the far end tag VLAN {vlan} differently: the subinterface's dot1q encapsulation, the native VLAN or the trunk mode is wrong", fix: Use the same VLAN tag at both ends.}
  - {of: vlan_mismatch, id: vlan_has_no_port, says: '{device} {port} is down: VLAN {vlan} has no active port, and no trunk is allowed to carry it', fix: 'Allow VLAN {vlan} on a trunk of {device}, or put a port in it.'}
  - {of: vlan_partitioned, id: on_a_trunk, says: 'VLAN {vlan} is in use on {device} and {peer}, and does not pass between them'}
  - {of: logical_interface_down, id: line_down, says: '{device} {port} is down'}
  - {of: tunnel_down, id: line_down, says: '{device} {port} is down'}
  - {of: stp_port_blocked, id: on_the_path, says: 'Spanning tree blocks {device} {port} in VLAN {vlan}, and there is no other way', fix: 'Find which BPDUs {device} {port} receives.'}
  - {of: stp_port_blocked, id: inconsistent, says: 'Spanning tree holds {device} {port} blocked, as {inconsistency} inconsistent', fix: 'Compare the mode, the native VLAN and the bridge priority with those of the switch behind {port}.'}
  - {of: port_error_disabled, id: error_disabled_for, says: '{device} {port} is error-disabled, for {why}', fix: 'Remove the cause, then shut and enable {port} on {device}.'}

  # DHCP
  - {of: address_missing, id: relay_cut_off, says: '{device} {port} cannot relay DHCP to its server {address}'}
  - {of: dhcp_misconfiguration, id: snooping_untrusted, says: 'DHCP snooping on {device} trusts no port, so offers that come in by the uplink {port} are dropped in VLAN {vlan}', fix: 'Trust {port} for DHCP snooping on {device}.'}
  - {of: dhcp_misconfiguration, id: arp_inspection_untrusted, says: 'Dynamic ARP inspection on {device} trusts no port, so ARP that comes in by the uplink {port} is dropped in VLAN {vlan}', fix: 'Trust {port} for ARP inspection on {device}.'}
  - {of: dhcp_misconfiguration, id: pool_gateway, says: 'The DHCP pool {pool} of {device} gives the default gateway {used}, which is no router of {prefix}', fix: 'Set the default router of the pool to {gateway}.'}

messages:
  subject_forwarding: VLANs, NAT and firewalls
  why_test_complaint: test the flow that is complained of
