format: 1
description: >-
  What causes what. Each relation gives its reason. Lags are seconds from the cause's message to the
  effect's; a negative one means that the cause is logged second.

relations:
  # Hardware
  - cause: fan_failure
    effect: [temperature_high, thermal_shutdown]
    when: same_device
    lag: [-10, 1800]
    lasting: true
    why: a device heats up without its fans
  - cause: temperature_high
    effect: thermal_shutdown
    when: same_device
    lag: [-5, 900]
    lasting: true
    same_event: true
    why: past its last heat threshold a device powers hardware off
  - cause: thermal_shutdown
    effect: [linecard_failure, device_down, device_reload, device_restart]
    when: same_device
    lag: [-10, 600]
    why: a thermal shutdown powers off a card or the whole device
  - cause: power_supply_failure
    effect: [linecard_failure, device_down]
    when: same_device
    lag: [-15, 60]
    strength: 0.8
    why: without enough power a device sheds cards or stops
  - cause: power_supply_failure
    effect: [device_restart, fan_failure]
    when: same_device
    lag: [-10, 300]
    strength: 0.6
    why: a supply that fails takes its fan, and perhaps the device, with it
  - cause: [power_supply_failure, supervisor_failover, device_restart]
    effect: redundancy_lost
    when: same_device
    lag: [-30, 60]
    why: what was the spare is now in use, or not yet ready
  - cause: [hardware_error, hardware_failure]
    effect: [linecard_failure, device_crash, supervisor_failover]
    when: same_device
    lag: [-5, 120]
    strength: 0.7
    why: a device resets hardware whose errors it cannot correct
  - cause: [hardware_failure, linecard_failure, table_exhausted]
    effect: [packet_drops, hardware_error, resource_warning]
    when: same_device
    lag: [-10, 120]
    strength: 0.7
    why: failed or full forwarding hardware drops packets and raises alarms
  - cause: linecard_failure
    effect: [link_down, transceiver_removed, transceiver_fault, loss_of_light, bundle_member_down]
    when: [same_card, far_card]
    lag: [-30, 60]
    expected: true
    why: a card takes its ports down with it
  - cause: linecard_failure
    effect: [process_crash, supervisor_failover]
    when: same_device
    lag: [-10, 60]
    strength: 0.6
    why: the software that runs on a card stops with it
  - cause: [transceiver_removed, transceiver_fault]
    effect: [link_down, loss_of_light, optical_power_low, link_packet_corruption]
    when: [same_port, link_ends]
    lag: [-30, 60]
    strength: 0.95
    why: a port with no working transceiver neither sends nor receives
  - cause: [transceiver_removed, transceiver_fault, port_error_disabled, interface_shutdown]
    effect: link_down
    when: same_port
    lag: [0, 10]
    lasting: true
    why: a port reports itself down again as it is brought back
  - cause: optical_power_low
    effect: [link_packet_corruption, link_down, loss_of_light]
    when: [same_port, link_ends]
    lag: [5, 900]
    lasting: true
    strength: 0.7
    why: a weak signal corrupts frames, and in the end loses the link

  # Links
  - cause: link_down
    effect: link_down
    when: link_ends
    lag: [-15, 15]
    same_event: true
    why: both ends of a link lose it together
  - cause: link_down
    effect: link_down
    when: link_ends
    lag: [0, 15]
    lasting: true
    strength: 0.5
    why: a port that comes back, or boots, finds the link still down
  - cause: bundle_down
    effect: bundle_down
    when: link_ends
    lag: [-15, 15]
    same_event: true
    why: both ends of a LAG lose it together
  - cause: bundle_member_down
    effect: bundle_member_down
    when: link_ends
    lag: [-90, 90]
    same_event: true
    why: LACP takes a link out of its LAG at both ends
  - cause: link_down
    effect: [loss_of_light, optical_power_low]
    when: [same_port, link_ends]
    lag: [-5, 120]
    lasting: true
    why: a broken link leaves the receiver dark, which shows when the optics are next polled
  - cause: link_packet_corruption
    effect: [link_down, port_error_disabled]
    when: [same_port, link_ends]
    lag: [2, 300]
    strength: 0.6
    why: a port that counts too many errors drops the link
  - cause: link_down
    effect: link_packet_corruption
    when: [same_port, link_ends]
    lag: [-2, 120]
    strength: 0.7
    why: frames in flight are cut short when a link breaks
  - cause: [link_flap, unidirectional_link, broadcast_storm, link_settings_mismatch, forwarding_loop]
    effect: port_error_disabled
    when: [same_port, link_ends]
    lag: [-2, 30]
    why: a guard disables a port that misbehaves
  - cause: unidirectional_link
    effect: [unidirectional_link, link_down]
    when: [same_port, link_ends]
    lag: [-5, 60]
    same_event: true
    why: a link that is found to be one-way is taken down
  - cause: [interface_shutdown, port_error_disabled]
    effect: [link_down, loss_of_light, optical_power_low, bundle_down]
    when: [same_port, link_ends]
    lag: [-15, 60]
    strength: 0.95
    why: a port that is switched off stops sending
  - cause: [link_down, interface_shutdown, port_error_disabled]
    effect: [bundle_member_down, neighbour_lost, logical_interface_down]
    when: [same_port, link_ends]
    lag: [-10, 130]
    why: whatever runs on a link stops with it
  - cause: link_settings_mismatch
    effect: [bundle_member_down, link_packet_corruption, stp_port_blocked]
    when: [same_port, link_ends]
    lag: [-10, 300]
    strength: 0.7
    why: ends that are set differently cannot work together
  - cause: [link_down, bundle_member_down, interface_shutdown, port_error_disabled]
    effect: [bundle_down, logical_interface_down]
    when: same_device
    lag: [-3, 5]
    strength: 0.7
    why: a LAG or a VLAN interface goes down with its last working port
  - cause: [link_down, bundle_down, interface_shutdown, port_error_disabled, logical_interface_down]
    effect: &sessions [bgp_session_down, bfd_session_down, ospf_neighbor_down, isis_adjacency_down, routing_neighbor_down]
    when: carrier
    lag: [-10, 15]
    reasons: [interface, peer_closed, peer_shutdown]
    why: a session drops with the link that carries it
  - cause: loss_of_light
    effect: *sessions
    when: carrier
    lag: [-10, 190]
    reasons: [interface, timeout, bfd]
    strength: 0.6
    why: a dark receiver hears nothing of the session's peer
  - cause: [link_down, bundle_down, interface_shutdown, port_error_disabled, unidirectional_link, stp_port_blocked]
    effect: *sessions
    when: carrier
    lag: [-10, 190]
    reasons: [timeout, bfd]
    strength: 0.75
    why: a session over a dead link lasts until BFD or its hold timer, 180 s at most by default, ends it
  - cause: [link_packet_corruption, link_congestion, link_packet_loss, optical_power_low, broadcast_storm]
    effect: *sessions
    when: carrier
    lag: [-30, 300]
    lasting: true
    reasons: [timeout, bfd]
    strength: 0.6
    why: a link that loses packets loses keepalives too
  - cause: [link_down, device_down, interface_shutdown]
    effect: [bgp_session_down, bfd_session_down, routing_neighbor_down, tunnel_down, service_unreachable]
    when: on_path
    lag: [-10, 190]
    reasons: [timeout, bfd, interface]
    strength: 0.5
    why: a session between distant devices depends on the path between them
  - cause: [link_down, bundle_down, interface_shutdown]
    effect: [route_churn, stp_topology_change, fhrp_state_change, mlag_peer_down, tunnel_down]
    when: same_device
    lag: [-3, 15]
    strength: 0.6
    why: a device reconverges when it loses a port
  - cause: [link_down, interface_shutdown]
    effect: [packet_loss, service_unreachable, service_slow, management_server_down]
    when: same_device
    lag: [-5, 120]
    strength: 0.5
    why: a host loses traffic when it loses a link
  - cause: link_down
    effect: [link_congestion, packet_drops]
    when: same_device
    lag: [0, 120]
    strength: 0.4
    why: the traffic of a lost link moves to the remaining ones
  - cause: [link_down, bundle_down, interface_shutdown, port_error_disabled, stp_port_blocked]
    effect: &cut_off [device_unreachable, service_unreachable, packet_loss, management_server_down]
    when: downstream
    lag: [-10, 180]
    strength: 0.8
    why: what hangs on a single link is cut off with it

  # Devices
  - cause: [device_down, device_crash, device_reload]
    effect: [link_down, loss_of_light, bundle_down, bundle_member_down]
    when: far_device
    lag: [-15, 120]
    expected: true
    why: every neighbour of a device that stops sees its link go down
  - cause: [device_down, device_crash, device_reload]
    effect: *sessions
    when: session_peers
    lag: [-15, 190]
    reasons: [timeout, interface, bfd, peer_closed]
    strength: 0.8
    why: the peers of a device that stops lose their sessions with it
  - cause: device_reload
    effect: *sessions
    when: [session_peers, same_device]
    lag: [-5, 120]
    why: a device closes its sessions as it goes down for a reload
  - cause: [device_reload, device_crash]
    effect: [link_down, bundle_down, linecard_failure, process_crash, routing_service_down, service_down,
             device_down, bgp_neighbor_shutdown, bgp_reset, interface_shutdown]
    when: same_device
    lag: [-5, 180]
    why: everything on a device stops as it goes down
  - cause: [device_reload, device_crash, device_down]
    effect: device_restart
    when: same_device
    lag: [0, 1200]
    same_event: true
    why: a device logs its start once it is back
  - cause: host_crash
    effect: device_unreachable
    when: same_device
    lag: [-30, 180]
    standing: true
    same_event: true
    why: a monitor gets no answer from a host that is down
  - cause: device_restart
    effect: [link_down, loss_of_light, bundle_down, bundle_member_down]
    when: far_device
    lag: [-900, 180]
    strength: 0.8
    expected: true
    why: a device logs a restart only after it has booted, minutes after its neighbours lost it
  - cause: device_restart
    effect: *sessions
    when: session_peers
    lag: [-900, 60]
    reasons: [timeout, interface, bfd, peer_closed]
    strength: 0.6
    why: a device logs a restart only after it has booted, minutes after its peers lost it
  - cause: device_restart
    effect: [link_down, bundle_down, logical_interface_down, interface_shutdown, config_change, loss_of_light,
             clock_unsynchronised, bundle_member_down, optical_power_low]
    when: same_device
    lag: [-120, 300]
    why: a booting device applies its configuration and reports every port as down first
  - cause: [device_down, device_crash, device_reload]
    effect: [mlag_peer_down, fhrp_state_change, stp_topology_change, route_churn]
    when: neighbours
    lag: [-10, 60]
    strength: 0.7
    why: the neighbours of a device that stops take over from it
  - cause: [device_down, device_crash, device_reload, routing_service_down, table_exhausted, connection_table_full]
    effect: *cut_off
    when: downstream
    lag: [-30, 180]
    strength: 0.8
    why: what lies behind a failed device is cut off
  - cause: [device_down, device_crash, device_reload, service_down, memory_exhausted, connection_table_full]
    effect: [service_unreachable, tunnel_down, packet_loss, service_slow]
    when: [session_peers, same_device]
    lag: [-30, 180]
    why: a service stops answering when it or its host stops
  - cause: supervisor_failover
    effect: *sessions
    when: [same_device, session_peers]
    lag: [-30, 190]
    strength: 0.7
    why: sessions that are not mirrored to the standby restart with a failover
  - cause: memory_low
    effect: memory_exhausted
    when: same_device
    lag: [-30, 600]
    lasting: true
    same_event: true
    why: memory runs low before it runs out
  - cause: memory_exhausted
    effect: bgp_session_down
    when: session_peers
    lag: [-5, 60]
    reasons: [peer_resources, peer_closed, timeout]
    implied_by: peer_resources
    why: a router that is out of memory sheds BGP sessions
  - cause: memory_exhausted
    effect: *sessions
    when: same_device
    lag: [-5, 60]
    reasons: timeout
    strength: 0.6
    why: a router that is out of memory cannot keep its sessions
  - cause: [memory_exhausted, memory_low]
    effect: [process_crash, routing_service_down, service_down, device_crash]
    when: same_device
    lag: [-5, 120]
    strength: 0.7
    why: processes are killed, or fail, when memory runs short
  - cause: [cpu_high, control_plane_flood]
    effect: *sessions
    when: [same_device, session_peers]
    lag: [-30, 190]
    reasons: [timeout, bfd]
    strength: 0.6
    why: a starved control plane misses keepalives
  - cause: [control_plane_flood, broadcast_storm, forwarding_loop, tcp_syn_flood_attack]
    effect: [cpu_high, packet_drops]
    when: same_device
    lag: [-30, 120]
    strength: 0.7
    why: floods keep the CPU busy and fill its queues
  - cause: process_crash
    effect: [routing_service_down, service_down]
    when: same_device
    lag: [-10, 10]
    same_event: true
    why: a service stops when its process crashes
  - cause: process_crash
    effect: [supervisor_failover, device_crash, linecard_failure]
    when: same_device
    lag: [-2, 60]
    strength: 0.6
    why: the loss of a vital process resets the card that runs it
  - cause: routing_service_down
    effect: *sessions
    when: session_peers
    lag: [-30, 190]
    reasons: [timeout, bfd, peer_closed]
    expected: true
    why: every peer loses its session when a router stops speaking the protocol
  - cause: routing_service_down
    effect: [bgp_session_down, bfd_session_down, ospf_neighbor_down, isis_adjacency_down, bgp_neighbor_shutdown]
    when: same_device
    lag: [-10, 60]
    reported: true
    why: a routing process drops its sessions as it stops
  - cause: disk_full
    effect: [service_down, process_crash]
    when: same_device
    lag: [-10, 600]
    strength: 0.6
    why: a service fails when it cannot write

  # Changes
  - cause: config_change
    effect: [interface_shutdown, bgp_neighbor_shutdown, maintenance_mode]
    when: same_device
    lag: [-60, 30]
    same_event: true
    why: a change takes effect as it is typed, and is logged when it is committed or left
  - cause: [clear_command, config_change]
    effect: bgp_reset
    when: same_device
    lag: [-5, 15]
    same_event: true
    why: a command, or a change to a neighbour's settings, resets its session
  - cause: config_change
    effect: [link_down, bundle_member_down, port_error_disabled, stp_port_blocked]
    when: same_device
    lag: [-3, 10]
    strength: 0.5
    why: a change of speed, FEC, VLAN or LAG settings takes a port down at once
  - cause: config_change
    effect: *sessions
    when: [same_device, session_peers]
    lag: [-20, 190]
    reasons: [timeout, bfd]
    strength: 0.6
    why: a new ACL, address or protocol setting breaks a session, at the latest when its timer runs out
  - cause: config_change
    effect: bgp_session_down
    when: session_peers
    lag: [-10, 10]
    reasons: [peer_closed, peer_reset, peer_shutdown]
    strength: 0.6
    why: a router closes a session whose settings were changed
  - cause: config_change
    effect: &mismatches [bgp_md5_password_mismatch, bgp_asn_misconfig, bgp_max_prefix_exceeded, mtu_mismatch,
      ospf_area_misconfiguration, ospf_hello_interval_mismatch, ospf_authentication_mismatch,
      isis_authentication_mismatch]
    when: [same_device, session_peers]
    lag: [-30, 120]
    strength: 0.7
    why: two ends that agreed stop agreeing when one is changed
  - cause: config_change
    effect: [packet_loss, service_unreachable, device_unreachable, ospf_duplicate_router_id, table_exhausted]
    when: [same_device, downstream]
    lag: [-10, 120]
    strength: 0.5
    why: a new ACL or route cuts traffic off
  - cause: maintenance_mode
    effect: [bgp_session_down, ospf_neighbor_down, isis_adjacency_down, interface_shutdown, bgp_neighbor_shutdown]
    when: [same_device, session_peers]
    lag: [-10, 300]
    why: a device in maintenance withdraws from routing
  - cause: bgp_reset
    effect: bgp_session_down
    when: session_peers
    lag: [-5, 10]
    reasons: [peer_reset, peer_closed]
    implied_by: peer_reset
    strength: 0.95
    why: a router that clears a session closes it for its peer too
  - cause: bgp_neighbor_shutdown
    effect: bgp_session_down
    when: session_peers
    lag: [-5, 10]
    reasons: [peer_shutdown, peer_closed]
    implied_by: peer_shutdown
    strength: 0.95
    why: a router that shuts a neighbour down closes the session for its peer too
  - cause: [bgp_reset, bgp_neighbor_shutdown]
    effect: bgp_session_down
    when: same_session
    lag: [-2, 2]
    why: a router logs the end of a session that it closed itself

  # Protocols
  - {cause: bgp_session_down, effect: bgp_session_down, <<: &both_ends {
      when: session_peers, lag: [-60, 60], same_event: true, strength: 0.7,
      why: both ends see the same thing happen to a session}}
  - {cause: bfd_session_down, effect: bfd_session_down, <<: *both_ends}
  - {cause: ospf_neighbor_down, effect: ospf_neighbor_down, <<: *both_ends}
  - {cause: isis_adjacency_down, effect: isis_adjacency_down, <<: *both_ends}
  - {cause: routing_neighbor_down, effect: routing_neighbor_down, <<: *both_ends}
  - {cause: tunnel_down, effect: tunnel_down, <<: *both_ends}
  - {cause: mtu_mismatch, effect: mtu_mismatch, <<: *both_ends}
  - {cause: bgp_md5_password_mismatch, effect: bgp_md5_password_mismatch, <<: *both_ends}
  - {cause: bgp_asn_misconfig, effect: bgp_asn_misconfig, <<: *both_ends}
  - {cause: bgp_max_prefix_exceeded, effect: bgp_max_prefix_exceeded, <<: *both_ends}
  - {cause: ospf_area_misconfiguration, effect: ospf_area_misconfiguration, <<: *both_ends}
  - {cause: ospf_hello_interval_mismatch, effect: ospf_hello_interval_mismatch, <<: *both_ends}
  - {cause: ospf_authentication_mismatch, effect: ospf_authentication_mismatch, <<: *both_ends}
  - {cause: isis_authentication_mismatch, effect: isis_authentication_mismatch, <<: *both_ends}
  - cause: bfd_session_down
    effect: [bgp_session_down, ospf_neighbor_down, isis_adjacency_down, routing_neighbor_down]
    when: [same_session, session_peers, same_port]
    lag: [-3, 10]
    reasons: [bfd, timeout, peer_closed]
    why: BFD tells the routing protocols that their neighbour is gone
  - cause: [bgp_reset, bgp_neighbor_shutdown, memory_exhausted]
    effect: bfd_session_down
    when: [same_session, session_peers]
    lag: [-2, 10]
    strength: 0.7
    why: a protocol removes its BFD session when it closes its own
  - cause: [ospf_neighbor_down, isis_adjacency_down]
    effect: [bgp_session_down, routing_neighbor_down]
    when: same_session
    lag: [-3, 190]
    reasons: [timeout, interface]
    strength: 0.5
    why: BGP and LDP reach a peer's loopback through the IGP
  - cause: [bgp_md5_password_mismatch, bgp_asn_misconfig, bgp_max_prefix_exceeded]
    effect: [bgp_session_down, bgp_connect_failure]
    when: [same_session, session_peers]
    lag: [-60, 190]
    why: BGP closes a session, or cannot keep it, when the two ends disagree
  - cause: bgp_prefix_warning
    effect: bgp_max_prefix_exceeded
    when: same_session
    lag: [-2, 600]
    same_event: true
    why: the warning threshold comes before the limit
  - cause: [mtu_mismatch, ospf_area_misconfiguration, ospf_hello_interval_mismatch, ospf_authentication_mismatch]
    effect: ospf_neighbor_down
    when: [same_session, session_peers]
    lag: [-45, 190]
    lasting: true
    why: OSPF discards the packets of a neighbour whose settings differ (RFC 2328, 8.2, 10.5 and 10.6)
  - cause: ospf_duplicate_router_id
    effect: [ospf_neighbor_down, route_churn]
    when: [same_device, session_peers]
    lag: [-45, 120]
    strength: 0.7
    why: two routers with one id keep replacing each other's announcements
  - cause: [isis_authentication_mismatch, mtu_mismatch]
    effect: isis_adjacency_down
    when: [same_session, session_peers]
    lag: [-30, 120]
    lasting: true
    why: IS-IS never sees hellos that fail authentication or exceed the MTU
  - cause: bgp_session_down
    effect: bgp_connect_failure
    when: [same_session, session_peers]
    lag: [-5, 190]
    lasting: true
    why: BGP keeps trying to reopen a lost session
  - cause: [bgp_session_down, ospf_neighbor_down, isis_adjacency_down, bgp_reset]
    effect: [route_churn, packet_loss, service_unreachable]
    when: same_device
    lag: [-3, 120]
    strength: 0.5
    why: the routes of a lost neighbour are withdrawn
  - cause: forwarding_loop
    effect: [mac_flapping, broadcast_storm, stp_topology_change, fhrp_state_change, control_plane_flood]
    when: [same_device, neighbours]
    lag: [-60, 120]
    strength: 0.8
    why: in a loop every flooded frame comes back on another port
  - cause: mlag_peer_down
    effect: [bundle_down, bundle_member_down, logical_interface_down]
    when: same_device
    lag: [-2, 30]
    strength: 0.6
    why: the secondary suspends its shared ports when the peer link fails

  # Routes and flows. A table or a test has no onset, so most of these hold between things that both still last.
  - cause: config_change
    effect: misconfiguration
    when: same_device
    lag: [-190, 190]
    strength: 0.8
    why: a wrong setting comes of a change, which is logged when it is committed or left
  - cause: [bgp_session_down, ospf_neighbor_down, isis_adjacency_down, routing_neighbor_down, routing_service_down]
    effect: route_missing
    when: same_device
    lag: [-3, 120]
    standing: true
    why: the routes of a lost neighbour are withdrawn
  - cause: [bgp_session_down, ospf_neighbor_down, isis_adjacency_down, routing_neighbor_down, routing_service_down,
            routing_misconfiguration, link_down, interface_shutdown, port_error_disabled, device_down]
    effect: route_missing
    when: same_network
    lag: [-3, 190]
    standing: true
    strength: 0.6
    why: a route that is lost or withheld at one router is lost to those that learn it from there
  - cause: [link_down, interface_shutdown, port_error_disabled, bundle_down, stp_port_blocked, device_down,
            routing_service_down, forwarding_loop]
    effect: &traffic [traffic_failure, packet_loss, controller_lost]
    when: on_flow
    lag: [-3, 190]
    standing: true
    strength: 0.8
    why: traffic stops at a port or a device that is down
  - cause: [link_degraded, link_packet_corruption, link_congestion, duplex_mismatch, mtu_mismatch]
    effect: *traffic
    when: on_flow
    lag: [-60, 300]
    standing: true
    lasting: true
    strength: 0.6
    why: a full or faulty link delays and drops what crosses it
  - cause: [misconfiguration, forwarding_fault, host_ip_conflict, table_exhausted, connection_table_full, device_failure]
    effect: *traffic
    when: on_flow
    lag: [-3, 190]
    standing: true
    strength: 0.5
    why: a device that mishandles some traffic may mishandle this too
  - cause: [service_down, service_overload, cpu_high, tcp_syn_flood_attack]
    effect: [connection_failed, name_lookup_failed, response_slow]
    when: on_flow
    lag: [-30, 300]
    standing: true
    strength: 0.5
    why: a service that is down or overloaded answers late or not at all
  - cause: address_missing
    effect: traffic_failure
    when: on_flow
    lag: [-3, 190]
    standing: true
    why: a host with no address can neither send nor receive
  - cause: [dhcp_service_down, dhcp_pool_exhausted, dhcp_misconfiguration]
    effect: address_missing
    when: same_network
    lag: [0, 3600]
    standing: true
    strength: 0.6
    why: a client that gets no lease has no address
  # What counters and probes show
  - {cause: link_packet_loss, effect: link_packet_loss, <<: &both_ways {
      when: link_ends, lag: [-300, 300], same_event: true, why: one fault of a link shows at both of its ends}}
  - {cause: link_packet_corruption, effect: link_packet_corruption, <<: *both_ways}
  - {cause: link_congestion, effect: link_congestion, <<: *both_ways}
  - {cause: optical_power_low, effect: optical_power_low, <<: *both_ways}
  - {cause: traffic_moved, effect: traffic_moved, <<: *both_ways}
  - {cause: group_imbalance, effect: group_imbalance, <<: *both_ways}
  - cause: [link_packet_corruption, link_congestion, packet_drops, optical_power_low, transceiver_fault,
            unidirectional_link, mtu_mismatch, link_down, interface_shutdown]
    effect: [link_packet_loss, link_delay]
    when: [same_port, link_ends]
    lag: [-60, 300]
    lasting: true
    why: what is damaged or dropped on a link does not arrive, and what is queued arrives late
  - cause: [link_congestion, link_packet_corruption, packet_drops, cpu_high, table_exhausted, linecard_failure,
            config_change, device_down, device_restart]
    effect: [device_packet_loss, device_delay]
    when: same_device
    lag: [-60, 120]
    strength: 0.7
    why: what a device drops entered it and does not leave, and what it queues leaves late
  - cause: content_damaged
    effect: device_packet_loss
    when: same_device
    lag: [-60, 120]
    lasting: true
    why: the end of a tunnel drops the packets that reach it damaged
  - cause: [device_down, device_restart]
    effect: [link_packet_loss, traffic_stopped, traffic_moved]
    when: [same_device, far_device]
    lag: [-60, 190]
    why: a device that stops sends nothing, and takes nothing
  - cause: &lost_ways [link_down, bundle_down, interface_shutdown, port_error_disabled, link_packet_loss, device_down,
      device_restart, routing_service_down, bgp_session_down, ospf_neighbor_down, isis_adjacency_down]
    effect: [device_packet_loss, prefixes_lost, routes_lost, traffic_moved, traffic_stopped]
    when: same_network
    lag: [-10, 190]
    strength: 0.5
    why: the routes over a lost link or router are withdrawn, and their traffic moves or is dropped
  - cause: *lost_ways
    effect: [device_packet_loss, routes_lost]
    when: same_device
    lag: [-10, 190]
    strength: 0.7
    why: a router loses the routes of a lost neighbour, and drops what has no other
  - cause: [link_down, interface_shutdown, port_error_disabled, link_packet_loss, bundle_member_down, stp_port_blocked,
            group_imbalance]
    effect: [traffic_stopped, traffic_moved]
    when: [same_port, link_ends]
    lag: [-10, 190]
    why: traffic leaves a link that cannot carry it
  - cause: [link_down, interface_shutdown, port_error_disabled, link_packet_loss, bundle_member_down]
    effect: group_imbalance
    when: [same_port, link_ends, same_device]
    lag: [-10, 190]
    why: the other members take the traffic of one that is lost
  - cause: [bfd_session_down, bgp_session_down, ospf_neighbor_down, isis_adjacency_down]
    effect: [traffic_stopped, traffic_moved, group_imbalance]
    when: [same_port, link_ends, same_device, far_device]
    lag: [-10, 60]
    strength: 0.7
    why: traffic leaves a link whose routing session is down
  - cause: [bgp_session_down, bgp_reset, bgp_neighbor_shutdown, bgp_max_prefix_exceeded]
    effect: prefixes_lost
    when: [same_session, session_peers]
    lag: [-10, 190]
    why: a session that ends takes its prefixes with it
  - cause: config_change
    effect: [prefixes_lost, routes_lost, traffic_moved]
    when: [same_device, session_peers, far_device]
    lag: [-20, 120]
    strength: 0.7
    why: a new policy or metric withholds routes, or moves their traffic
  - cause: prefixes_lost
    effect: [routes_lost, device_packet_loss, traffic_moved, traffic_stopped]
    when: same_network
    lag: [-10, 120]
    strength: 0.6
    why: traffic to a lost prefix takes another route, or is dropped
  - cause: prefixes_lost
    effect: prefixes_lost
    when: upstream_peer
    lag: [-10, 120]
    strength: 0.7
    why: a router withdraws from its peers the prefixes that it has lost
  # Traffic and services
  - cause: [link_congestion, link_packet_corruption]
    effect: [packet_drops, packet_loss, service_slow]
    when: [same_device, downstream]
    lag: [-60, 300]
    lasting: true
    strength: 0.6
    why: a full or faulty link delays and drops what crosses it
  - cause: tcp_syn_flood_attack
    effect: [connection_table_full, service_unreachable, service_slow]
    when: [same_device, session_peers]
    lag: [-30, 300]
    strength: 0.7
    why: half-open connections crowd out real ones
  - cause: [service_down, dhcp_pool_exhausted, host_ip_conflict]
    effect: [service_unreachable, service_slow]
    when: downstream
    lag: [-30, 300]
    strength: 0.7
    why: a service fails when one that it depends on does
  - cause: certificate_expiring
    effect: [tunnel_down, management_server_down]
    when: same_device
    lag: [-5, 10]
    strength: 0.5
    why: a peer refuses a certificate that has expired, and both are logged as it does
  - cause: service_unreachable
    effect: [service_unreachable, service_slow]
    when: downstream
    lag: [-30, 180]
    strength: 0.5
    why: a service fails when one that it depends on cannot be reached
  - cause: [cpu_high, memory_low]
    effect: [service_slow, service_unreachable]
    when: [same_device, session_peers]
    lag: [-60, 300]
    strength: 0.5
    why: an overloaded host answers late or not at all
