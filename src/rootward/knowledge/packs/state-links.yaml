format: 1
description: What the checks of devices, ports and links say.

variants:
  # Devices
  - &stopped {of: device_down, id: stopped, says: '{device} is down: it is stopped, and does not answer',
      fix: 'Check the power and the console of {device}.'}
  - {<<: *stopped, of: host_crash}
  - &lost {of: device_down, id: lost_by_neighbours,
      says: '{device} is down: it does not answer, and its neighbours have lost it',
      fix: 'Check the power and the console of {device}.'}
  - {<<: *lost, of: host_crash}
  - of: frr_service_down
    id: not_running
    says: 'FRR is down on {device}, with {daemons} not running'
    fix: Read why it ended in the log of {device}, then start it again.
    run: restart_routing

  # Ports
  - {of: link_down, id: no_carrier, says: '{device} {port} has no carrier'}
  - {of: link_down, id: no_link, says: 'The link at {link} is down', fix: 'Check the cable and the optics at {link}.'}
  - of: interface_shutdown
    id: admin_down
    says: '{device} {port} is shut down'
    fix: Find out who shut it. Enable {port} on {device}.
    run: enable_interface
  # A host's port is seldom shut on purpose, so it is reported as the link that it takes down.
  - of: interface_shutdown
    id: host_port
    says: 'The link at {link} is down: {device} has its port disabled'
    fix: Enable {port} on {device}.
    run: enable_interface
    reported_as: link_down
  - of: interface_shutdown
    id: enabled_again
    says: '{device} {port} was shut down, and is up again'
    fix: Find out who shut it.
  - of: port_error_disabled
    id: error_disabled
    says: '{device} {port} is error-disabled: the device took it out of service'
    fix: Find the reason in the log of {device}, remove it, then shut and enable {port}.
    run: bounce_interface
  - of: link_flap
    id: came_back
    says: The link at {link} goes down and up again
    fix: Reseat the cable and the optics at {link}.
  - of: link_flap
    id: carries_traffic
    says: 'The link at {link} goes down and up again: it was seen down, yet some packets cross it'
    fix: Reseat the cable and the optics at {link}.
  - of: link_detach
    id: port_missing
    says: '{device} no longer has {port}, which is cabled to {far}'
    fix: Look for a failed card or driver in the log of {device}. If it was renamed, correct the inventory.
  - of: link_detach
    id: renamed
    says: '{device} has no {port}, which is cabled to {far}, but has a port that is on no known link'
    fix: If the port was renamed, correct the inventory.
  - of: link_detach
    id: no_ports
    says: '{device} no longer has any port'
    fix: Look for a failed card or driver in the log of {device}.
  - of: mtu_mismatch
    id: link_ends_differ
    says: '{device} {port} has an MTU of {own_mtu}, and {peer} {far_port} of {mtu}'
    fix: Set the MTU of {port} on {device} to {mtu}.
    run: set_mtu
  - of: device_misconfiguration
    id: port_unused
    says: '{device} {port} is cabled to {far}, but has no address and is in no bridge'
    fix: Put {port} of {device} back in its bridge, or give it its address.
  - of: device_misconfiguration
    id: vxlan_port_unbridged
    says: '{device} {port} is in no bridge'
    fix: Put {port} of {device} back in its bridge.
  - of: device_misconfiguration
    id: gateway_address_missing
    says: '{device} {port} has no address, though the hosts on it use it as their gateway'
    fix: Give {port} of {device} its address again.

  # Loss and delay
  - of: link_latency
    id: slow_when_idle
    says: The link {link} takes {delay} ms, even when idle
    fix: Ask whether the circuit was rerouted. If distance explains it, give its round trip in the inventory.
  - of: link_capacity_bottleneck
    id: pings_queue
    says: 'The link {link} cannot carry 0.9 Mbit/s: packets queue in it for up to {delay} ms'
    fix: Look for a shaper or a degraded circuit on it.
  - of: link_packet_corruption
    id: damaged_frames
    says: The link {link} damages frames
    fix: &swap Move the traffic off the link, then swap its cable and optics.
  - of: link_flap
    id: loss_in_bursts
    says: 'The link {link} fails and recovers: {lost} packets in a row were lost'
    fix: Check its cable, its optics and any converter in it.
  - {of: silent_egress_packet_loss, id: sent_not_received, says: '{device} {port} loses frames that it counts as sent', fix: *swap}
  - {of: packet_loss, id: lossy_link, says: 'The link {link} loses packets', fix: *swap}
  - &several {of: packet_loss, id: one_of_several_links,
      says: 'The link {link} loses or delays packets, or another of the {suspects} links on that path does',
      fix: Test each link of that path by itself.}
  - {<<: *several, of: link_latency}
  - {<<: *several, of: link_capacity_bottleneck}
  - {<<: *several, of: link_packet_corruption}
  - {<<: *several, of: link_flap}
  - of: link_packet_corruption
    id: errors_rising
    says: '{device} {port} got {errors} damaged frames between two looks'
    fix: Check the cable, the optics and the duplex at both ends of {device} {port}.
  - of: link_packet_corruption
    id: errors_counted
    says: '{device} {port} got {errors} damaged frames since its counters were cleared'
    fix: Read the counters of {device} {port} again, to see whether the errors go on.

  # From tests alone
  - of: acl_deny
    id: by_tests_icmp
    says: No ping gets to or from {device}, while other traffic does
    fix: &find_acl Look for the ACL on {device}.
    show: acl
    reported_as: icmp_acl_block
  - of: acl_deny
    id: by_tests_gateway_ping
    says: '{device} finds its gateway by ARP, yet cannot ping it'
    fix: *find_acl
    show: acl
    reported_as: icmp_acl_block
  - of: acl_deny
    id: by_tests_arp
    says: The port of {device} is up and its gateway is right, yet ARP gets no answer
    fix: Check the VLAN of its switch port, and look for an ACL on {device}.
    show: [arp, acl]
    reported_as: arp_acl_block
  - of: acl_deny
    id: by_tests_http
    says: '{device} can ping, but cannot open a connection to any web server, while others can'
    fix: *find_acl
    show: acl
    reported_as: http_acl_block
  - of: acl_deny
    id: by_tests_length
    says: The small pings of {device} are answered, and its longer ones are not
    fix: Look for an ACL on {device} that matches the length, and check the MTUs along the path.
    show: acl
    reported_as: link_fragmentation_disabled
  - of: link_packet_corruption
    id: by_tests_loss
    says: The link of {device} loses packets at random, as when frames are damaged
    fix: Read the error counters at both ends of the link of {device}.
    show: [interface_errors, queues]
  - of: web_dos_attack
    id: by_tests_backlog
    says: '{device} has more connections waiting than it can accept, so new ones time out'
    fix: See who connects to {device}.
  - of: web_dos_attack
    id: by_tests_timeouts
    says: Connections to {device} time out, while other web servers answer the same clients
    fix: See who connects to {device}, and whether an ACL is in front of it.
  - of: sender_application_delay
    id: by_tests_stalls
    says: '{device} accepts connections, and then takes far longer over its answer than the other servers'
    fix: Look at the web server and the load on {device}.
    show: cpu

messages:
  subject_dead_devices: Dead devices
  subject_routing_daemons: Routing daemons
  subject_ports: Ports and MTUs
  subject_link_quality: Loss and delay on links
  subject_tests: Tests that differ

  why_neighbours_reach: see whether the neighbours of a silent device can reach it
  why_watch_link: watch whether a port stays down
  why_tell_links_apart: tell the links of a bad path apart
  why_count_frames: count frames at both ends of the lossy link, around a longer ping
