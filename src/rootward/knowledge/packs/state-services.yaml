format: 1
description: The sentences for NAT, queues, web servers, processors, OpenFlow, P4 and Kubernetes.

variants:
  # NAT and balancers
  - {of: packet_loss, id: idle_connection_lost, says: 'A connection from {device} to {peer} dies in a pause of {seconds} s'}
  - {of: packet_loss, id: balanced_connection_reset, says: 'A connection from {device} to {site} is reset within seconds'}
  - {of: connection_failed, id: data_undeliverable, says: '{peer} has data for {device} that cannot be delivered'}
  - of: snat_port_pool_exhaustion
    id: small_port_pool
    says: "{device} translates all its users' connections into only {ports} ports"
    fix: Widen the port range of the NAT rule on {device}.
  - of: device_misconfiguration
    id: short_idle_timeout
    says: '{device} forgets a connection that is idle for {seconds} s'
    fix: Raise the timeout for established TCP connections on {device} to over two hours.
    run: reset_conntrack_timeout
  - of: nat_mapping_removed_without_drain
    id: public_address_gone
    says: '{device} has lost the public address {public}, which is still in use'
    fix: Restart the connections of {client}, or give {device} the address back.
  - of: lb_connection_state_exhaustion
    id: low_connection_limit
    says: '{device} keeps at most {limit} connections, and drops the rest'
    fix: Raise the connection limit on {device}.
  - of: lb_pending_connection_update_race
    id: connections_moved
    says: '{device} moves young connections to another server when its pool changes'
    fix: Have {device} pin each connection to its server from the first packet.

  # Queues
  - {of: packet_drops, id: shaper_drops, says: '{device} {port} has dropped {dropped} packets, and held back {held_back}'}
  - {of: packet_drops, id: voice_misses_class, says: 'Voice from {device} misses its class on {port}, and queues with bulk traffic'}
  - of: link_packet_corruption
    id: queue_corrupts
    says: A queue on {device} {port} damages {percent}% of the frames
    fix: &correct_queue Correct or remove the queue on {device} {port}.
    run: remove_qdisc
  - of: silent_egress_packet_loss
    id: queue_loses
    says: A queue on {device} {port} loses {percent}% of the frames
    fix: *correct_queue
    run: remove_qdisc
  - of: link_latency
    id: queue_delays
    says: A queue on {device} {port} delays each frame by {ms} ms
    fix: *correct_queue
    run: remove_qdisc
  - of: link_capacity_bottleneck
    id: low_shaper_rate
    says: A queue on {device} {port} lets only {rate} through
    fix: *correct_queue
    run: remove_qdisc
  - of: incast_traffic_network_limitation
    id: short_buffer
    says: A queue on {device} {port} holds {ms} ms of traffic at {rate}, so bursts overflow it
    fix: *correct_queue
    run: remove_qdisc
  - of: incast_traffic_network_limitation
    id: few_packets
    says: A queue on {device} {port} holds only {packets} packets
    fix: *correct_queue
    run: remove_qdisc
  - of: vrf_dscp_remarking
    id: ef_remarked
    says: '{device} takes the EF mark off voice on its way into {port}'
    fix: Remove the rule that sets the DSCP on {device}.
  - of: overlay_qos_ef_undersized
    id: small_voice_class
    says: The voice class of {device} {port} has {rate}, where its peers have {usual}
    fix: Give class {handle} on {port} of {device} {usual} again.
  - of: tcp_receive_window_limited
    id: small_receive_buffer
    says: The TCP receive window of {device} cannot grow past {size} bytes
    fix: Raise the limit of the TCP receive buffer on {device}.
    run: reset_tcp_buffers

  # Web servers, and the routers on the way to them
  - of: web_service_down
    id: not_serving
    says: The web server on {device} is not running, is stopped, or listens elsewhere
    fix: Read why in the log of {device}, and start it again.
  - of: web_service_down
    id: listens_elsewhere
    says: The web server on {device} listens on port {ports}, where its clients do not ask
    fix: Set its port on {device} back, and reload it.
  - of: service_down
    id: http_errors
    says: '{device} answers requests with an error'
    fix: &read_web_server Read the configuration and the error log of the web server on {device}.
  - of: service_down
    id: dead_back_ends
    says: '{device} answers requests with an error, and lists back ends where nothing serves'
    fix: *read_web_server
  - of: tcp_syn_flood_attack
    id: known_sender
    says: '{device} floods {server} with SYNs from {source}: {count} connections are half open'
    fix: Stop the sender on {device}, and turn SYN cookies on at {server}.
  - of: tcp_syn_flood_attack
    id: unknown_sender
    says: '{device} is flooded with SYNs from {source}, which may be forged: {count} connections are half open'
    fix: Turn SYN cookies on at {device}, and trace the flood back port by port.
    run: enable_syn_cookies
  - of: web_dos_attack
    id: held_connections
    says: &tied_up '{device} is tied up by {count} connections from {client}'
    fix: &limit_connections Limit the connections from {client}, or add capacity to {device}.
  - {of: load_balancer_overload, id: held_connections, says: *tied_up, fix: *limit_connections}
  - of: sender_application_delay
    id: slow_over_loopback
    says: The web server on {device} sends at {speed} kB/s, even to itself
    fix: Look at the rate limits and the back ends of the web server on {device}.
  - of: device_forwarding_packet_corruption
    id: only_shared_router
    says: '{device} damages the content of TCP packets, and their checksums hide it'
    fix: &drain Drain {device}, and have its forwarding hardware checked.
  - of: device_forwarding_packet_corruption
    id: first_shared_router
    says: '{device}, or a router behind it ({others}), damages the content of TCP packets, and their checksums hide it'
    fix: *drain
  - of: device_flow_blackhole
    id: only_shared_router
    says: '{device} loses every packet of some connections, while ping passes'
    fix: *drain
  - of: device_flow_blackhole
    id: first_shared_router
    says: '{device}, or a router behind it ({others}), loses every packet of some connections, while ping passes'
    fix: *drain

  # Processors
  - {of: response_slow, id: slow_commands, says: 'Commands take {times} times as long on {device} as elsewhere'}
  - of: cpu_high
    id: jobs_waiting
    says: &jobs_wait '{count} jobs on {device} wait for the processor: {programs}'
    fix: &move_jobs Stop or move those jobs, or give {device} more cores.
  - {of: sender_resource_contention, id: jobs_waiting, says: *jobs_wait, fix: *move_jobs}
  - {of: receiver_resource_contention, id: jobs_waiting, says: *jobs_wait, fix: *move_jobs}

  # OpenFlow
  - {of: controller_lost, id: not_connected, says: '{device} is not connected to its controller at {controller}'}
  - of: sdn_controller_crash
    id: stopped
    says: The controller on {device} is stopped
    fix: Restart the controller on {device}.
  - of: sdn_controller_crash
    id: not_running
    says: The controller on {device} is not running
    fix: Read the controller's log on {device}, and start it.
  - of: sdn_controller_crash
    id: refuses_connections
    says: The controller on {device} has ended, or listens elsewhere
    fix: See whether the controller on {device} runs, and on which port.
  - of: southbound_port_mismatch
    id: listens_elsewhere
    says: The controller on {device} listens on port {listening}, but its switches dial {tcp_port}
    fix: Have the controller on {device} listen on port {tcp_port}.
  - of: acl_deny
    id: openflow_listener_unreachable
    says: The controller on {device} listens on port {tcp_port}, yet its switches cannot connect, as under an ACL
    fix: &find_openflow_acl Look for an ACL that drops OpenFlow on {device}, or on the way to it.
    show: acl
    reported_as: southbound_port_block
  - of: acl_deny
    id: openflow_timeout
    says: 'Connections to the controller on {device} time out: an ACL drops them, or it is down'
    fix: *find_openflow_acl
    show: acl
    reported_as: southbound_port_block
  - of: switch_datapath_id_conflict
    id: shared_datapath_id
    says: '{device} has the datapath id of {other}, and so gets its flows'
    fix: Give {device} its own datapath id.
  - of: flow_rule_loop
    id: sends_back
    says: A flow of priority {priority} on {device} sends packets back where they came from
    fix: &delete_flow Delete the flow on {device}, and find what wrote it.
  - of: flow_rule_shadowing
    id: drops_first
    says: A flow of priority {priority} on {device} drops traffic ahead of the flows that would forward it
    fix: *delete_flow
  - of: flow_misconfiguration
    id: wrong_output
    says: A flow of priority {priority} on {device} sends traffic to a wrong port or MAC address
    fix: *delete_flow
  - of: flow_misconfiguration
    id: no_flow
    says: '{device} has no flow for {destinations}'
    fix: Have the controller program {device} again.

  # P4
  - of: p4_header_definition_error
    id: not_whole_bytes
    says: The header {header} on {device} is {bits} bits wide, which is no whole number of bytes
    fix: Correct the fields' widths, and compile again.
  - of: p4_table_entry_misconfig
    id: wrong_mac
    says: '{device} sends packets for {destination} to {mac}, not to {right}'
    fix: Correct the entry for {destination} on {device}.
  - of: bmv2_switch_down
    id: no_control_port
    says: The switch process on {device} does not answer
    fix: Read why it ended in the log of {device}.

  # Kubernetes
  - {of: connection_failed, id: k8s_node_not_ready, says: 'The Kubernetes node {device} is not ready'}
  - of: k8s_deployment_replicas_zero
    id: no_replicas
    says: The deployment behind the service {service} is scaled to 0
    fix: Scale the deployment {deployment} up again.
  - of: k8s_service_selector_mismatch
    id: no_pod_selected
    says: The selector of the service {service} matches no pod
    fix: Make the selector agree with the pods' labels.
  - of: k8s_coredns_forward_loop
    id: forwards_to_itself
    says: CoreDNS forwards to itself, and so keeps exiting
    fix: Point the forward line of the Corefile at a real resolver.
  - of: k8s_readiness_probe_misconfig
    id: wrong_probe_port
    says: The pods of {service} are probed for readiness on port {probed}, not {target}
    fix: Point the readiness probe at the port that the pods serve on.
  - of: k8s_service_target_port_mismatch
    id: wrong_target_port
    says: The service {service} sends to port {target}, but its pods answer on {probed}
    fix: Set the service's targetPort to {probed}.
  - of: acl_deny
    id: k8s_network_policy
    says: The network policy {policy} lets nothing in to the pods of {service}
    fix: Add an ingress rule to the policy, or delete it.
    reported_as: k8s_networkpolicy_deny

messages:
  subject_nat: NAT and connection limits
  subject_queues: Queues and TCP windows
  subject_web: Web servers and transfers
  subject_processors: Processors
  subject_openflow: OpenFlow
  subject_p4: P4
  subject_kubernetes: Kubernetes

  why_exceed_nat_ports: open more connections than the NAT has ports for
  why_leave_connection_idle: leave a connection through the NAT idle
  why_read_nat_sessions: see whether the NAT still tracks a stalled connection
  why_hold_balanced_connection: hold a connection open through the balancer, and one directly
  why_send_burst: send a burst through a short queue
  why_send_voice: send voice through a port whose voice class is in doubt
  why_download_with_small_window: time downloads by a host whose TCP window is small
  why_download_while_crowded: time a download from a crowded server
  why_download_locally: download from a slow server on that server itself
  why_download_while_busy: time a download to or from a busy device
  why_repeat_from_routers: repeat the bad transfer from each router on its path
  why_call_gateway: open many connections to the gateway itself
  why_dial_controller: dial the OpenFlow controller
  why_try_k8s_services: try each Kubernetes service from each node
