format: 1
description: The anomaly types. Priors are the authors' judgement, model-labelled, and fitted to no data.

types:
  - id: unknown
    role: warning
    title: unrecognized severe message
    says: '{device} logged an unrecognized severe message'
    next: Read the message, and describe it in a pack of your own (docs/knowledge.md).

  # Hardware
  - id: linecard_failure
    role: fault
    quotes: true
    at: card
    title: line card failed
    says: 'Line card {part} of {device} failed'
    prior: 0.9
    silent_root: 0.12
    restorable: true
    next:
      - Check the state and the last reset reason of card {part} on {device}.
      - Move traffic off the card, then reseat or replace it.
    show: [modules, log]
  - id: linecard_removed
    kind_of: linecard_failure
    role: fault
    at: card
    title: line card removed
    says: 'Line card {part} of {device} was removed'
    prior: 0.95
    next: Ask who is working on {device}, and check that card {part} is seated.
    show: [modules, log]
  - id: stack_member_lost
    kind_of: linecard_failure
    role: fault
    at: card
    says: 'Switch {part} of the stack {device} was lost'
    prior: 0.9
    next: Check the power and the stack cables of switch {part} in {device}, then its last reload reason.
    show: [modules, log]
  - id: supervisor_failover
    role: fault
    quotes: true
    says: '{device} failed over to its standby supervisor'
    prior: 0.75
    next: Read the switchover reason on {device}, and check that a standby is ready again.
    show: [redundancy, crash_files]
  - id: transceiver_removed
    role: fault
    at: port
    says: 'The transceiver of {device} {port} was removed'
    prior: 0.92
    ends_with: link_down
    next: Check that the transceiver of {device} {port} is seated, and who was at the rack.
    show: [transceiver, interface]
  - id: transceiver_fault
    role: fault
    quotes: true
    at: port
    title: transceiver failed
    says: 'The transceiver of {device} {port} failed or was rejected'
    prior: 0.85
    ends_with: link_down
    next: Read the diagnostics of the transceiver in {device} {port}, and swap it for a supported one.
    show: [transceiver, interface]
  - id: optical_power_low
    role: warning
    degrades: true
    at: port
    title: light level out of range
    says: 'The light level on {where} left its range'
    blame: both_ends
    next: Compare the light sent and received at both ends of {where}, then clean or replace the fibre.
    show: [transceiver, interface]
  - id: loss_of_light
    role: fault
    at: port
    says: '{where} lost light'
    prior: 0.6
    blame: both_ends
    next: Check the fibre of {where}, and that the far end is sending.
    show: [transceiver, interface]
  - id: power_supply_failure
    role: fault
    title: power supply failed
    says: 'A power supply of {device} failed or lost its feed'
    prior: 0.9
    next: Check the feed and the supplies of {device}, and whether the rest can carry its load.
    show: [power, environment]
  - id: fan_failure
    role: fault
    title: fan failed
    says: 'A fan of {device} failed'
    prior: 0.85
    next: Replace the fan of {device}, and watch its temperature until then.
    show: [environment]
  - id: temperature_high
    role: warning
    quotes: true
    degrades: true
    says: '{device} ran hot'
    next: Check the airflow and fans of {device}, and the cooling of its room.
    show: [environment]
  - id: thermal_shutdown
    role: fault
    title: shut down by heat
    says: '{device} shut hardware down because of heat'
    prior: 0.9
    next: Restore the cooling of {device} before powering anything up again.
    show: [environment, reload_reason]
  - id: hardware_error
    role: warning
    quotes: true
    degrades: true
    says: '{device} reported a hardware error'
    next: See whether the error on {device} recurs; if it does, open a case with the vendor.
    show: [modules, log]
  - id: redundancy_lost
    role: warning
    quotes: true
    degrades: true
    says: '{device} lost a standby or a spare'
    next: Restore the redundancy of {device} before something else fails.
    show: [redundancy, power]
  - id: hardware_failure
    role: fault
    quotes: true
    title: hardware failed
    says: 'Hardware of {device} failed'
    prior: 0.8
    next: Read the alarms and diagnostics of {device}, and open a case with the vendor.
    show: [modules, environment, log]

  # Links
  - id: link_down
    role: fault
    at: port
    says: '{where} went down'
    prior: 0.8
    blame: both_ends
    restorable: true
    becomes: {flapping: link_flap, bundle: bundle_down, logical: logical_interface_down}
    next: Check the cable and the optics of {where}, and the light levels at both ends.
    show: [interface, transceiver]
  - id: link_flap
    kind_of: link_down
    role: fault
    at: port
    title: link flapping
    says: '{where} began to flap'
    prior: 0.85
    blame: both_ends
    next:
      - Shut {where} down or damp it, so that routing can settle.
      - Check its error counters and light levels, then reseat or replace the cable and optics.
    show: [interface_errors, transceiver]
  - id: link_packet_corruption
    role: warning
    degrades: true
    at: port
    title: frame errors
    says: '{where} corrupted frames'
    blame: both_ends
    next: Compare the error counters at both ends of {where}, then clean or replace the cable and optics.
    show: [interface_errors, transceiver]
  - id: port_error_disabled
    role: fault
    quotes: true
    at: port
    title: port disabled by a guard
    says: '{device} error-disabled {port}'
    prior: 0.85
    ends_with: link_down
    next: Remove what tripped the guard on {device} {port} before enabling the port again.
    show: [errdisable, interface]
  - id: unidirectional_link
    role: fault
    quotes: true
    at: port
    title: one-way link
    says: '{where} carried traffic one way only'
    prior: 0.85
    blame: both_ends
    ends_with: link_down
    next: Check both fibre strands of {where}, and that they are not crossed with another link's.
    show: [interface, transceiver]
  - id: link_settings_mismatch
    role: warning
    quotes: true
    degrades: true
    at: port
    title: the ends' settings differ
    says: 'The two ends of {where} are set differently'
    blame: both_ends
    next: Compare speed, duplex, VLAN and LAG settings at both ends of {where}.
    show: [interface, transceiver]
  # Unlike other settings, this one loses frames whenever both ends send: the half-duplex end sees late collisions.
  - id: duplex_mismatch
    kind_of: link_settings_mismatch
    role: fault
    at: port
    title: duplex mismatch
    says: '{where} has a duplex mismatch'
    prior: 0.9
    blame: both_ends
    next: Set both ends of {where} to negotiate, or both to full duplex.
    show: [interface, interface_errors]
  - id: mtu_mismatch
    role: fault
    at: session
    title: MTU mismatch
    says: 'The MTU differs between {where}'
    prior: 0.85
    blame: both_ends
    ends_with: [ospf_neighbor_down, isis_adjacency_down]
    next: Compare the MTU of {where}.
    show: [interface, ospf_interface]
  - id: bundle_member_down
    role: fault
    quotes: true
    at: port
    title: member left its LAG
    says: '{where} dropped out of its LAG'
    prior: 0.6
    blame: both_ends
    ends_with: link_down
    next: Compare the LACP state and settings at both ends of {where}.
    show: [lag, interface]
  - id: bundle_down
    role: fault
    at: port
    says: '{where}, a LAG, went down'
    prior: 0.45
    blame: both_ends
    ends_with: link_down
    next: Check the members of {where} and its minimum-links setting.
    show: [lag, interface]
  - id: logical_interface_down
    role: warning
    at: port
    says: '{device} {port} went down'
    ends_with: link_down
    next: Check the ports and routes that {device} {port} depends on.
    show: [interface]

  # Devices
  - id: device_down
    role: fault
    says: '{device} went down'
    prior: 0.85
    silent_root: 0.3
    restorable: true
    mute: true
    next:
      - Reach {device} by its console, and check its power.
      - Once it is back, read its reload reason and crash files.
    show: [reload_reason, power]
  - id: device_unreachable
    kind_of: device_down
    role: fault
    says: '{device} stopped answering'
    prior: 0.7
    mute: true
    next: Reach {device} by its console, and check its power and its management path.
  - id: device_reload
    role: fault
    title: reload requested
    says: '{device} was told to reload'
    prior: 0.95
    ends_with: device_restart
    next: Find out who reloaded {device}, and check that it came back with its configuration.
    show: [reload_reason, log]
  - id: device_crash
    role: fault
    quotes: true
    title: device crashed
    says: '{device} crashed'
    prior: 0.9
    ends_with: device_restart
    next: Save the crash files of {device} and send them to the vendor.
    show: [reload_reason, crash_files]
  - id: device_restart
    role: fault
    title: device restarted
    says: '{device} restarted'
    prior: 0.8
    next: Read the reload reason and the crash files of {device}.
    show: [reload_reason, log]
  - id: cpu_high
    role: warning
    quotes: true
    degrades: true
    title: CPU high
    says: 'The CPU of {device} was overloaded'
    next: Find the busiest process on {device}, and check what traffic is reaching its CPU.
    show: [cpu]
  - id: memory_low
    role: warning
    quotes: true
    degrades: true
    says: '{device} ran low on memory'
    next: Find the process that is growing on {device}.
    show: [memory]
  - id: memory_exhausted
    role: fault
    quotes: true
    title: out of memory
    says: '{device} ran out of memory'
    prior: 0.85
    silent_root: 0.6
    ends_with: bgp_session_down
    next:
      - Find the process that holds the memory of {device}, and restart it.
      - Check for sessions that {device} shut to save memory; some stay down until cleared.
    show: [memory]
  - id: process_crash
    role: fault
    quotes: true
    title: process crashed
    says: 'A process crashed on {device}'
    prior: 0.65
    next: Save the core file from {device}, and check that the process restarted.
    show: [crash_files, log]
  - id: routing_service_down
    role: fault
    quotes: true
    title: routing process down
    says: 'Routing stopped on {device}'
    prior: 0.85
    silent_root: 0.2
    next: Check the routing processes of {device}, its CPU, and the filters in front of its control plane.
    show: [services, crash_files, log]
  - id: frr_service_down
    kind_of: routing_service_down
    role: fault
    quotes: true
    title: FRR daemon down
    says: 'An FRR daemon stopped on {device}'
    prior: 0.85
    next: Check the FRR service on {device}, and look for a core file.
    show: [services, crash_files, log]
  - id: disk_full
    role: warning
    degrades: true
    title: disk filling up
    says: 'A disk of {device} filled up'
    next: Free space on {device}.
    show: [disk]
  - id: disk_failure
    kind_of: hardware_failure
    role: fault
    quotes: true
    title: disk failed
    says: 'A disk or flash drive of {device} failed'
    prior: 0.8
    next: Copy the configuration off {device}, then check its file systems, and replace the drive.
    show: [disk, log]
  - id: table_exhausted
    role: fault
    quotes: true
    title: forwarding table full
    says: 'A forwarding table of {device} filled up'
    prior: 0.8
    next: Check the table usage of {device}, and what added the entries.
    show: [forwarding_tables]
  - id: clock_unsynchronised
    role: warning
    says: 'The clock of {device} lost its source'
    next: Check the time servers of {device}.
    show: [ntp]
  - id: resource_warning
    role: warning
    quotes: true
    degrades: true
    title: threshold crossed
    says: '{device} crossed a threshold'
    next: Read the alarms of {device}.
    show: [cpu, memory]

  # Changes
  - id: config_change
    role: warning
    title: configuration changed
    says: 'The configuration of {device} was changed'
    bulk: true
    next: Review the last change on {device}, and roll it back if it was not meant to do this.
    show: [last_change]
  - id: intent_violated
    role: fault
    prior: 0.9
    title: intent not met
    says: 'A flow through {device} is not as the intent has it'
    next: Change the configuration or the intent. `rootward trace` shows the flow hop by hop.
  - id: clear_command
    role: warning
    title: clear command entered
    says: 'A command to clear routing sessions was entered on {device}'
    next: Ask who entered the command on {device}.
  - id: interface_shutdown
    role: fault
    at: port
    title: port shut down
    says: '{device} {port} was shut down by configuration'
    prior: 0.92
    ends_with: link_down
    next: Find out who shut {device} {port} down, and enable it if that was not planned.
    show: [interface, last_change]
  - id: bgp_reset
    role: fault
    title: BGP sessions cleared
    says: 'BGP sessions were cleared on {device}'
    prior: 0.92
    silent_root: 0.7
    ends_with: bgp_session_down
    next: Find out who or what cleared BGP on {device}; its command log will say.
    show: [bgp_summary]
  - id: bgp_neighbor_shutdown
    role: fault
    title: BGP neighbour shut down
    says: 'A BGP neighbour was shut down or removed on {device}'
    prior: 0.88
    silent_root: 0.6
    ends_with: bgp_session_down
    next: Review the last change on {device}, and restore the neighbour if that was not planned.
    show: [bgp_neighbor, last_change]
  - id: maintenance_mode
    role: warning
    says: '{device} was put into maintenance'
    next: Check that the maintenance of {device} was planned for now.

  # Protocols. A lost session is a fault, but seldom its own cause: hence the low priors.
  - id: bfd_session_down
    role: fault
    at: session
    title: BFD session down
    says: 'BFD failed between {where}'
    prior: 0.4
    blame: both_ends
    next: Test for loss between {where}, and check filters and CPU at both ends.
    show: [bfd_sessions, interface]
  - id: bgp_session_down
    role: fault
    at: session
    title: BGP session down
    says: 'BGP went down between {where}'
    prior: 0.3
    blame: both_ends
    next: Read the last reset reason of the session between {where}, at both ends, and test the path.
    show: [bgp_neighbor, route]
  - id: bgp_max_prefix_exceeded
    role: fault
    at: session
    title: BGP prefix limit exceeded
    says: 'The BGP prefix limit was exceeded between {where}'
    prior: 0.88
    blame: both_ends
    ends_with: bgp_session_down
    next: See what {peer} began to announce to {device}, before raising the limit.
    show: [bgp_neighbor]
  - id: bgp_prefix_warning
    role: warning
    degrades: true
    at: session
    title: near the BGP prefix limit
    says: 'The BGP prefix limit came near between {where}'
    blame: both_ends
    next: Compare what {peer} announces with the limit on {device}.
    show: [bgp_neighbor]
  - id: bgp_md5_password_mismatch
    role: fault
    at: session
    title: BGP password mismatch
    says: 'The TCP MD5 password differs between {where}'
    prior: 0.85
    blame: both_ends
    ends_with: bgp_session_down
    next: Set the same session password on {where}.
    show: [bgp_neighbor, bgp_config]
  - id: bgp_asn_misconfig
    role: fault
    at: session
    title: wrong BGP AS number
    says: 'The AS numbers do not agree between {where}'
    prior: 0.85
    blame: both_ends
    ends_with: bgp_session_down
    next: Compare the local and remote AS numbers of {where}.
    show: [bgp_neighbor, bgp_config]
  - id: bgp_connect_failure
    role: warning
    quotes: true
    degrades: true
    at: session
    title: BGP cannot connect
    says: 'BGP could not connect between {where}'
    blame: both_ends
    ends_with: bgp_session_down
    next: Check that the neighbour is configured and reachable between {where}.
    show: [bgp_neighbor, route, acl]
  - id: ospf_neighbor_down
    role: fault
    at: session
    title: OSPF neighbour down
    says: 'OSPF went down between {where}'
    prior: 0.3
    blame: both_ends
    next: Compare the OSPF settings of {where}, and test for loss between them.
    show: [ospf_neighbors, ospf_interface]
  - id: ospf_area_misconfiguration
    role: fault
    at: session
    title: OSPF area mismatch
    says: 'The OSPF area differs between {where}'
    prior: 0.85
    blame: both_ends
    ends_with: ospf_neighbor_down
    next: Compare the OSPF area of {where}.
    show: [ospf_interface]
  - id: ospf_hello_interval_mismatch
    role: fault
    at: session
    title: OSPF timer mismatch
    says: 'The OSPF timers differ between {where}'
    prior: 0.85
    blame: both_ends
    ends_with: ospf_neighbor_down
    next: Compare the hello and dead intervals of {where}.
    show: [ospf_interface]
  - id: ospf_authentication_mismatch
    role: fault
    at: session
    title: OSPF authentication mismatch
    says: 'OSPF authentication failed between {where}'
    prior: 0.85
    blame: both_ends
    ends_with: ospf_neighbor_down
    next: Compare the OSPF keys of {where}.
    show: [ospf_interface]
  - id: ospf_duplicate_router_id
    role: fault
    title: duplicate OSPF router id
    says: '{device} saw its OSPF router id on another router'
    prior: 0.7
    next: Find the other router that uses the id of {device}.
    show: [ospf_process, ospf_neighbors]
  - id: isis_adjacency_down
    role: fault
    at: session
    title: IS-IS adjacency down
    says: 'IS-IS went down between {where}'
    prior: 0.3
    blame: both_ends
    next: Compare the IS-IS settings of {where}, and test for loss between them.
    show: [isis_neighbors, isis_interface]
  - id: isis_authentication_mismatch
    role: fault
    at: session
    title: IS-IS authentication mismatch
    says: 'IS-IS authentication failed between {where}'
    prior: 0.85
    blame: both_ends
    ends_with: isis_adjacency_down
    next: Compare the IS-IS keys of {where}.
    show: [isis_neighbors, isis_interface]
  - id: routing_neighbor_down
    role: fault
    at: session
    title: EIGRP, LDP or PIM neighbour down
    says: 'A routing or label session went down between {where}'
    prior: 0.25
    blame: both_ends
    next: Test for loss between {where}, and compare their settings.
    show: [interface, route]
  - id: route_churn
    role: warning
    degrades: true
    title: routes unstable
    says: 'Routes were unstable on {device}'
    next: Look for a flapping link or session near {device}.
    show: [route]
  - id: neighbour_lost
    role: warning
    at: port
    title: LLDP or CDP neighbour lost
    says: '{device} lost its neighbour on {port}'
    next: Check what is connected to {device} {port}.
    show: [lldp, interface]
  - id: stp_topology_change
    role: warning
    title: spanning tree changed
    says: 'The spanning tree changed on {device}'
    next: Follow the topology changes from {device} to the port that started them.
    show: [spanning_tree]
  - id: stp_port_blocked
    role: fault
    quotes: true
    at: port
    title: port blocked by a spanning-tree guard
    says: 'A spanning-tree guard blocked {device} {port}'
    prior: 0.75
    next: Check the switch behind {device} {port}, its bridge priority and its VLANs.
    show: [spanning_tree]
  - id: mac_flapping
    role: warning
    title: MAC address flapping
    says: 'MAC addresses moved back and forth on {device}'
    next: Trace the two ports that {device} names; a loop joins them.
    show: [mac_table, spanning_tree]
  - id: forwarding_loop
    role: fault
    says: '{device} detected a forwarding loop'
    prior: 0.8
    next: Shut the port of {device} on which the loop was seen, then find the extra cable.
    show: [mac_table, spanning_tree]
  - id: fhrp_state_change
    role: warning
    degrades: true
    quotes: true
    title: gateway failover
    says: 'An HSRP, VRRP, GLBP or CARP group changed state on {device}'
    next: Check that exactly one router is active in the group, starting on {device}.
    show: [fhrp]
  - id: mlag_peer_down
    role: fault
    quotes: true
    title: MLAG or vPC peer lost
    says: '{device} lost its MLAG or vPC peer'
    prior: 0.55
    next: Check the peer of {device}, the peer link and the keepalive path.
    show: [mlag, lag]

  # Traffic
  - id: packet_drops
    role: warning
    quotes: true
    degrades: true
    title: packets dropped
    says: '{device} dropped packets'
    next: See whether the drop counters of {device} are still rising.
    show: [interface_errors, queues]
  - id: link_packet_loss
    role: fault
    kind_of: link_degraded
    at: port
    title: link loses frames
    says: '{where} lost frames'
    blame: both_ends
    next: Check the optics, the cable and any carrier's equipment on {where}, and move traffic off it.
    show: [interface_errors, transceiver]
  - id: device_packet_loss
    role: fault
    kind_of: forwarding_fault
    prior: 0.66
    title: device loses packets
    says: '{device} lost packets'
    next: Look on {device} for a null route, an ACL, a policer, or a forwarding entry that is not as its route.
    show: [route, queues]
  - id: link_delay
    role: fault
    kind_of: link_degraded
    prior: 0.66
    at: port
    title: link slow
    says: '{where} was slow'
    blame: both_ends
    next: Check the queues at both ends of {where}, and whether its carrier has rerouted it.
    show: [interface, queues]
  - id: device_delay
    role: fault
    kind_of: forwarding_fault
    prior: 0.66
    title: device slow
    says: '{device} delayed packets'
    next: Check the queues of {device}, and whether it forwards in software.
    show: [queues, cpu]
  - id: path_delay
    role: fault
    kind_of: traffic_failure
    prior: 0.25
    title: probes slow
    says: 'Traffic to or from {device} was slow'
    next: Trace the path of {device} hop by hop to where the delay begins.
  - id: group_imbalance
    role: warning
    at: port
    title: links out of balance
    says: '{where} was out of balance with its group'
    blame: both_ends
    next: Compare the LACP state and the hashing at both ends of {where}.
    show: [lag, interface]
  - id: traffic_stopped
    role: warning
    at: port
    says: 'Traffic stopped on {where}'
    blame: both_ends
    next: Check whether the routes over {where} have changed.
    show: [route]
  - id: traffic_moved
    role: fault
    prior: 0.2
    at: port
    says: 'Traffic left {where}'
    blame: both_ends
    next: Check the routing sessions and the metrics at both ends of {where}.
    show: [route, interface]
  - id: prefixes_lost
    role: fault
    prior: 0.66
    at: session
    says: 'Prefixes were lost between {where}'
    blame: both_ends
    next: Compare what {peer} advertises with what {device} accepts, and look for a change of policy at either end.
    show: [bgp_neighbor, route]
  - id: routes_lost
    role: fault
    prior: 0.4
    says: '{device} lost routes'
    next: Find which protocol and neighbour the missing routes of {device} came from.
    show: [route]
  - id: link_congestion
    role: warning
    degrades: true
    at: port
    title: link congested
    says: '{where} was congested'
    blame: both_ends
    next: Find the largest flows on {where}, and check its queue drops.
    show: [interface, queues]
  - id: broadcast_storm
    role: warning
    degrades: true
    at: port
    says: 'A traffic storm hit {device} {port}'
    next: Look for a loop or a faulty host behind {device} {port}.
    show: [interface, spanning_tree]
  - id: control_plane_flood
    role: warning
    quotes: true
    degrades: true
    title: control plane flooded
    says: 'The control plane of {device} was flooded'
    next: Find which protocol and port trip the policers of {device}.
    show: [control_plane, cpu]
  - id: tcp_syn_flood_attack
    role: warning
    degrades: true
    title: SYN flood
    says: '{device} received a flood of TCP SYNs'
    next: Find the sources of the connections to {device}.
    show: [sockets, cpu]
  - id: connection_table_full
    role: fault
    quotes: true
    says: 'The session, conntrack or NAT table of {device} filled up'
    prior: 0.85
    next: Find who holds the connections on {device}, and raise the limit if they are legitimate.
    show: [nat]
  - id: host_ip_conflict
    role: fault
    title: duplicate IP address
    says: '{device} saw one IP address on two hosts'
    prior: 0.7
    next: Trace the MAC address that {device} names to its port.
    show: [arp, addresses]
  - id: packet_loss
    role: fault
    says: 'Traffic to or from {device} was lost'
    prior: 0.25
    next: Trace the path of {device} hop by hop to where the loss begins.
    show: [interface_errors, queues]

  # Services
  - id: service_down
    role: fault
    quotes: true
    says: 'A service stopped on {device}'
    prior: 0.7
    next: Read the service's own log on {device}, then start it again.
    show: [services, sockets]
  - id: dns_service_down
    kind_of: service_down
    role: fault
    title: DNS server down
    says: 'The DNS server stopped on {device}'
    prior: 0.8
    next: Read the DNS server's log on {device}, then start it again.
    show: [services, sockets]
  - id: dhcp_service_down
    kind_of: service_down
    role: fault
    title: DHCP server down
    says: 'The DHCP server stopped on {device}'
    prior: 0.8
    next: Read the DHCP server's log on {device}, then start it again.
    show: [services, sockets]
  - id: dhcp_pool_exhausted
    role: fault
    quotes: true
    title: DHCP pool empty
    says: 'A DHCP pool of {device} ran out of addresses'
    prior: 0.85
    next: Check the leases on {device} for one client that holds many, then widen the pool.
    show: [dhcp]
  - id: service_unreachable
    role: fault
    at: session
    says: 'A service stopped answering between {where}'
    prior: 0.3
    blame: both_ends
    next: Check the service and the path between {where}.
    show: [route, arp]
  - id: service_slow
    role: warning
    says: 'A service was slow on {device}'
    next: Check the load of {device} and of what it depends on.
  - id: tunnel_down
    role: fault
    at: session
    says: 'A tunnel went down between {where}'
    prior: 0.3
    blame: both_ends
    next: Test the path between {where}, and compare their keys.
    show: [tunnels, wireguard]
  - id: management_server_down
    role: warning
    degrades: true
    quotes: true
    title: management server unreachable
    says: '{device} could not reach a management server'
    next: Check the server and the management path of {device}.
  - id: certificate_expiring
    role: warning
    quotes: true
    degrades: true
    says: 'A certificate on {device} is near its end or past it'
    next: Renew the certificate on {device}.
