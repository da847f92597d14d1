format: 1
description: The types that only probes or pasted output can show. No log message means them.

types:
  # What tests and tables show
  - {id: ping_failed, role: warning, title: pings fail}
  - {id: connection_failed, role: warning, title: connections fail}
  - {id: name_lookup_failed, role: warning, title: name lookups fail}
  - {id: response_slow, role: warning, title: answers are slow}
  - {id: path_slow, role: warning, title: round trips are slow}
  - {id: content_damaged, role: warning, title: content comes damaged}
  - {id: address_missing, role: warning, title: no address}
  - {id: route_missing, role: warning, title: routes are missing}
  - {id: controller_lost, role: warning, title: controller lost}

  # General types, for what no named one fits
  - {id: acl_block, role: fault, title: filter drops traffic}
  - {id: routing_misconfiguration, role: fault, title: routing set up wrongly}
  - {id: flow_misconfiguration, role: fault, title: flow table wrong}
  - {id: device_misconfiguration, role: fault, title: device unlike its siblings}
  - {id: device_failure, role: fault, title: common to the failing tests}

  # Links and hosts
  - {id: link_detach, role: fault, at: port, title: port gone}
  - {id: link_capacity_bottleneck, role: fault, at: port, title: link too narrow}
  - {id: link_latency, role: fault, at: port, title: link slow}
  - {id: silent_egress_packet_loss, role: fault, at: port, title: port loses frames}
  - {id: host_crash, role: fault, title: host down}
  - {id: host_missing_ip, role: fault, at: port, title: address missing}
  - {id: host_incorrect_ip, role: fault, at: port, title: wrong address}
  - {id: host_incorrect_netmask, role: fault, at: port, title: wrong mask}
  - {id: host_incorrect_gateway, role: fault, title: wrong gateway}
  - {id: host_incorrect_dns, role: fault, title: wrong resolver}
  - {id: mac_address_conflict, role: fault, at: port, title: MAC address in use twice}
  - {id: arp_cache_poisoning, role: fault, title: false ARP entry}

  # DHCP and DNS
  - {id: dhcp_missing_subnet, role: fault, title: no DHCP range for a LAN}
  - {id: dhcp_spoofed_gateway, role: fault, title: DHCP gives a wrong gateway}
  - {id: dhcp_spoofed_dns, role: fault, title: DHCP gives a wrong resolver}
  - {id: dhcp_spoofed_subnet, role: fault, title: DHCP gives a wrong mask}
  - {id: dns_record_error, role: fault, title: DNS record wrong or missing}
  - {id: dns_lookup_latency, role: fault, title: DNS answers late}

  # Routing
  - {id: bgp_missing_route_advertisement, role: fault, title: LAN not announced}
  - {id: bgp_hijacking, role: fault, title: another's prefix announced}
  - {id: bgp_blackhole_route_leak, role: fault, title: discard route announced}
  - {id: bgp_blackhole_community_leak, role: fault, title: blackhole community sent}
  - {id: bgp_rpki_invalid_route_leak, role: fault, title: RPKI-invalid route leaked}
  - {id: bgp_ttl_security_mismatch, role: fault, title: TTL security at one end only}
  - {id: bgp_address_family_not_activated, role: fault, title: address family not activated}
  - {id: bgp_session_policy_missing, role: fault, title: BGP policy missing}
  - {id: bgp_prefix_list_length_mismatch, role: fault, title: prefix list refuses the length}
  - {id: ospf_neighbor_missing, role: fault, title: OSPF not run on a link}
  - {id: ospf_network_type_mismatch, role: fault, title: OSPF network types differ}
  - {id: ospf_stub_area_mismatch, role: fault, title: stub area at one end only}
  - {id: ospf_area_range_suppression, role: fault, title: OSPF range hidden}
  - {id: isis_circuit_level_mismatch, role: fault, title: IS-IS levels differ}
  - {id: isis_metric_style_mismatch, role: fault, title: IS-IS metric styles differ}
  - {id: host_static_blackhole, role: fault, title: discard route}
  - {id: rib_fib_inconsistency, role: fault, title: kernel route differs from FRR's}
  - {id: ip_forwarding_disabled, role: fault, title: forwarding switched off}

  # Filters and forwarding
  - {id: arp_acl_block, role: fault, title: filter drops ARP}
  - {id: icmp_acl_block, role: fault, title: filter drops ICMP}
  - {id: http_acl_block, role: fault, title: filter drops HTTP}
  - {id: dns_port_blocked, role: fault, title: filter drops DNS}
  - {id: bgp_acl_block, role: fault, title: filter drops BGP}
  - {id: ospf_acl_block, role: fault, title: filter drops OSPF}
  - {id: link_fragmentation_disabled, role: fault, title: filter drops longer packets}
  - {id: icmp_frag_needed_filter_misconfiguration, role: fault, title: filter breaks path MTU discovery}
  - {id: device_forwarding_packet_corruption, role: fault, title: router damages packets}
  - {id: device_flow_blackhole, role: fault, title: router loses some flows}

  # Overlays, NAT and queues
  - {id: vrf_route_target_mismatch, role: fault, title: route targets differ}
  - {id: evpn_vni_mismatch, role: fault, at: port, title: VNIs differ}
  - {id: wireguard_allowed_ips_misconfiguration, role: fault, at: port, title: AllowedIPs incomplete}
  - {id: wireguard_peer_key_misconfiguration, role: fault, at: port, title: wrong WireGuard key}
  - {id: host_vpn_membership_missing, role: fault, title: VPN peer not listed}
  - {id: snat_port_pool_exhaustion, role: fault, title: too few NAT ports}
  - {id: nat_mapping_removed_without_drain, role: fault, title: NAT address withdrawn in use}
  - {id: incast_traffic_network_limitation, role: fault, at: port, title: queue too short for bursts}
  - {id: vrf_dscp_remarking, role: fault, at: port, title: voice loses its mark}
  - {id: overlay_qos_ef_undersized, role: fault, title: voice class too small}
  - {id: tcp_receive_window_limited, role: fault, title: TCP window too small}

  # Servers and balancers
  - {id: web_service_down, role: fault, title: web server down}
  - {id: web_dos_attack, role: fault, title: web server tied up}
  - {id: sender_application_delay, role: fault, title: web server slow}
  - {id: sender_resource_contention, role: fault, title: server short of processor}
  - {id: receiver_resource_contention, role: fault, title: client short of processor}
  - {id: load_balancer_overload, role: fault, title: balancer overloaded}
  - {id: lb_connection_state_exhaustion, role: fault, title: connection limit too low}
  - {id: lb_pending_connection_update_race, role: fault, title: balancer moves young connections}

  # OpenFlow and P4
  - {id: sdn_controller_crash, role: fault, title: controller down}
  - {id: southbound_port_block, role: fault, title: filter drops OpenFlow}
  - {id: southbound_port_mismatch, role: fault, title: controller on another port}
  - {id: flow_rule_shadowing, role: fault, title: flow drops traffic}
  - {id: flow_rule_loop, role: fault, title: flows loop}
  - {id: switch_datapath_id_conflict, role: fault, title: datapath id in use twice}
  - {id: bmv2_switch_down, role: fault, title: P4 switch down}
  - {id: p4_header_definition_error, role: fault, title: P4 header ill-formed}
  - {id: p4_table_entry_misconfig, role: fault, title: P4 table entry wrong}

  # Kubernetes
  - {id: k8s_networkpolicy_deny, role: fault, title: network policy lets nothing in}
  - {id: k8s_clusterip_routing_broken, role: fault, title: node drops cluster addresses}
  - {id: k8s_coredns_isolated, role: fault, title: node cannot reach CoreDNS}
  - {id: k8s_coredns_forward_loop, role: fault, title: CoreDNS forwards to itself}
  - {id: k8s_worker_apiserver_partition, role: fault, title: node cannot reach the API server}
  - {id: k8s_service_target_port_mismatch, role: fault, title: service has the wrong target port}
  - {id: k8s_service_selector_mismatch, role: fault, title: service selects no pod}
  - {id: k8s_deployment_replicas_zero, role: fault, title: deployment scaled to nothing}
  - {id: k8s_readiness_probe_misconfig, role: fault, title: readiness probe at a closed port}
