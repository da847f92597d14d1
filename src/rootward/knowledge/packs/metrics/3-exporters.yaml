format: 1
name: metrics-3-exporters
description: Prometheus's own series, node_exporter, frr_exporter and junos_exporter.

metrics:
  # Prometheus. A prober answers whatever became of its probe.
  - names: up
    means: routine
    whole: true
    when: {job|module: 'blackbox|probe|icmp|(?:^|[^a-z]|smoke)ping|^prometheus$'}
    example: up{job="blackbox-icmp"} 1
  - names: up
    means: reachable
    whole: true
    part: job
    example: up{instance="r1:9116",job="snmp"} 0
    expect: {value: 0, device: r1, part: snmp}

  # node_exporter
  - names: node_network_up
    means: oper_status
    up: 1
    down: 0
    port: device
    example: node_network_up{device="eth0"} 1
    expect: {device: r1, port: eth0}
  - names: node_network_carrier
    means: oper_status
    up: 1
    down: 0
    port: device
    example: node_network_carrier{device="eth0"} 0
    expect: {value: 0}
  - names: node_network_info
    means: admin_status
    when: {adminstate: '.'}
    text_in: adminstate
    up: up
    down: down
    port: device
    example: node_network_info{device="eth0",adminstate="down"} 1
    expect: {value: 0}
  - names: node_network_info
    means: routine
    example: node_network_info{device="eth0"} 1
  - names: node_network_speed_bytes
    means: speed
    scale: 8
    unknown: [0, -125000]
    port: device
    example: node_network_speed_bytes{device="eth0"} 1.25e+08
    expect: {value: 1000000000}
  - names: node_network_carrier_changes_total
    means: carrier_changes
    form: counter
    port: device
    example: node_network_carrier_changes_total{device="eth0"} 5
  - names: node_network_receive_bytes_total
    means: in_octets
    form: counter
    port: device
    example: node_network_receive_bytes_total{device="eth0"} 5
  - names: node_network_transmit_bytes_total
    means: out_octets
    form: counter
    port: device
    example: node_network_transmit_bytes_total{device="eth0"} 5
  - names: node_network_receive_packets_total
    means: in_packets
    form: counter
    port: device
    example: node_network_receive_packets_total{device="eth0"} 5
  - names: node_network_transmit_packets_total
    means: out_packets
    form: counter
    port: device
    example: node_network_transmit_packets_total{device="eth0"} 5
  - names: node_network_receive_errs_total
    means: in_errors
    form: counter
    port: device
    example: node_network_receive_errs_total{device="eth0"} 5
  - names: node_network_transmit_errs_total
    means: out_errors
    form: counter
    port: device
    example: node_network_transmit_errs_total{device="eth0"} 5
  - names: node_network_receive_drop_total
    means: in_discards
    form: counter
    port: device
    example: node_network_receive_drop_total{device="eth0"} 5
  - names: node_network_transmit_drop_total
    means: out_discards
    form: counter
    port: device
    example: node_network_transmit_drop_total{device="eth0"} 5
  - names: node_network_receive_errors_total
    means: in_errors
    form: counter
    port: device
    example: node_network_receive_errors_total{device="eth0"} 5
  - names: node_network_transmit_errors_total
    means: out_errors
    form: counter
    port: device
    example: node_network_transmit_errors_total{device="eth0"} 5
  - names: node_network_receive_dropped_total
    means: in_discards
    form: counter
    port: device
    example: node_network_receive_dropped_total{device="eth0"} 5
  - names: node_network_transmit_dropped_total
    means: out_discards
    form: counter
    port: device
    example: node_network_transmit_dropped_total{device="eth0"} 5
  - names: [node_network_receive_crc_errors_total, node_ethtool_received_crc_errors]
    means: crc_errors
    form: counter
    port: device
    example: node_network_receive_crc_errors_total{device="eth0"} 5
  - names: node_network_receive_frame_total
    means: crc_errors
    form: counter
    port: device
    example: node_network_receive_frame_total{device="eth0"} 5
  - names: node_qdisc_drops_total
    means: out_discards
    form: counter
    port: device
    part: kind
    example: node_qdisc_drops_total{device="eth0",kind="tbf"} 5
    expect: {part: tbf}
  - names: [node_netstat_Udp_InErrors, node_netstat_Udp6_InErrors]
    means: transport_errors
    form: counter
    part_name: UDP
    example: node_netstat_Udp_InErrors 5
  - names: node_netstat_Tcp_InErrs
    means: transport_errors
    form: counter
    part_name: TCP
    example: node_netstat_Tcp_InErrs 5
  - names: [node_netstat_Icmp_InErrors, node_netstat_Icmp6_InErrors, node_netstat_UdpLite_InErrors,
            node_netstat_UdpLite6_InErrors]
    means: routine
    example: node_netstat_Icmp_InErrors 5
  - names: node_uname_info
    means: device_name
    text_in: nodename
    example: node_uname_info{instance="192.0.2.9:9100",nodename="r1"} 1
  - names: node_boot_time_seconds
    means: boot_time
    example: node_boot_time_seconds 1700000000
  - names: node_cpu_seconds_total
    means: cpu_idle
    when: {mode: '^idle$'}
    form: counter
    part: cpu
    example: node_cpu_seconds_total{cpu="0",mode="idle"} 108.5
    expect: {part: 0}
  - names: node_cpu_seconds_total
    means: routine
    example: node_cpu_seconds_total{cpu="0",mode="user"} 8.5
  - names: node_memory_MemAvailable_bytes
    means: memory_free
    example: node_memory_MemAvailable_bytes 2048
  - names: node_memory_MemTotal_bytes
    means: memory_total
    example: node_memory_MemTotal_bytes 4096
  - names: node_hwmon_temp_celsius
    means: temperature
    part: [chip, sensor]
    example: node_hwmon_temp_celsius{chip="platform_coretemp_0",sensor="temp1"} 55
  - names: node_hwmon_temp_crit_celsius
    means: temperature_limit
    unknown: 0
    part: [chip, sensor]
    example: node_hwmon_temp_crit_celsius{chip="platform_coretemp_0",sensor="temp1"} 100
  - names: node_thermal_zone_temp
    means: temperature
    part: [type, zone]
    example: node_thermal_zone_temp{type="cpu-thermal",zone="0"} 42
  - names: node_hwmon_fan_alarm
    means: fan_state
    up: 0
    down: 1
    part: [chip, sensor]
    example: node_hwmon_fan_alarm{chip="nct6779",sensor="fan2"} 1
    expect: {value: 0}

  # frr_exporter
  - names: frr_bgp_peer_state
    means: bgp_state
    up: 1
    down: [0, 2]
    part: [vrf, afi, safi]
    example: frr_bgp_peer_state{vrf="default",afi="ipv4",safi="unicast",peer="192.0.2.1"} 2
    expect: {value: 0, peer: 192.0.2.1}
  - names: frr_bgp_peer_prefixes_received_count_total
    means: prefixes
    part: [vrf, afi, safi]
    example: frr_bgp_peer_prefixes_received_count_total{vrf="default",afi="ipv4",safi="unicast",peer="192.0.2.1"} 80
    expect: {part: default ipv4 unicast}
  - names: frr_bfd_peer_state
    means: bfd_state
    up: 1
    down: 0
    port: iface
    example: frr_bfd_peer_state{peer="192.0.2.1",iface="eth1"} 1
    expect: {port: eth1}
  - names: frr_ospf_neighbor_state
    means: ospf_state
    up: [3, 7]
    down: [1, 2, 4, 5, 6]
    port: iface
    peer: remote_address
    example: frr_ospf_neighbor_state{neighbor="10.0.0.2",remote_address="192.0.2.1",iface="eth1"} 7
    expect: {value: 1, peer: 192.0.2.1}
  - names: frr_ospf_neighbor_adjacencies
    means: ospf_state
    up: [1, 2, 3, 4, 5, 6, 7, 8]
    down: 0
    port: iface
    example: frr_ospf_neighbor_adjacencies{iface="eth1"} 0
    expect: {value: 0}
  - names: frr_route_total
    means: routes
    part: [vrf, afi]
    example: frr_route_total{afi="ipv4",vrf="default"} 812
  - names: frr_bgp_rib_count_total
    means: routes
    part_name: bgp
    part: [vrf, afi, safi]
    example: frr_bgp_rib_count_total{afi="ipv4",safi="unicast",vrf="default"} 812

  # junos_exporter
  - names: junos_up
    means: reachable
    example: junos_up{target="r2"} 1
    expect: {device: r2}
  - names: junos_interface_up
    means: oper_status
    up: 1
    down: 0
    port: name
    example: junos_interface_up{target="r2",name="xe-0/0/1"} 1
    expect: {device: r2, port: xe-0/0/1}
  - names: junos_interface_admin_up
    means: admin_status
    up: 1
    down: 0
    port: name
    example: junos_interface_admin_up{target="r2",name="xe-0/0/1"} 1
  - names: junos_interface_speed
    means: speed
    unknown: 0
    port: name
    example: junos_interface_speed{target="r2",name="xe-0/0/1"} 1e+10
  - names: junos_interface_receive_bytes
    means: in_octets
    form: counter
    port: name
    example: junos_interface_receive_bytes{target="r2",name="xe-0/0/1"} 5
  - names: junos_interface_transmit_bytes
    means: out_octets
    form: counter
    port: name
    example: junos_interface_transmit_bytes{target="r2",name="xe-0/0/1"} 5
  - names: junos_interface_receive_packets_total
    means: in_packets
    form: counter
    port: name
    example: junos_interface_receive_packets_total{target="r2",name="xe-0/0/1"} 5
  - names: junos_interface_transmit_packets_total
    means: out_packets
    form: counter
    port: name
    example: junos_interface_transmit_packets_total{target="r2",name="xe-0/0/1"} 5
  - names: junos_interface_receive_errors
    means: in_errors
    form: counter
    port: name
    example: junos_interface_receive_errors{target="r2",name="xe-0/0/1"} 5
  - names: junos_interface_transmit_errors
    means: out_errors
    form: counter
    port: name
    example: junos_interface_transmit_errors{target="r2",name="xe-0/0/1"} 5
  - names: junos_interface_receive_drops
    means: in_discards
    form: counter
    port: name
    example: junos_interface_receive_drops{target="r2",name="xe-0/0/1"} 5
  - names: junos_interface_transmit_drops
    means: out_discards
    form: counter
    port: name
    example: junos_interface_transmit_drops{target="r2",name="xe-0/0/1"} 5
  - names: junos_interface_receive_errors_crc_packets
    means: crc_errors
    form: counter
    port: name
    example: junos_interface_receive_errors_crc_packets{target="r2",name="xe-0/0/1"} 5
  - names: junos_interface_queues_drop_packets_count
    means: out_discards
    form: counter
    port: name
    part: queue_number
    example: junos_interface_queues_drop_packets_count{name="xe-0/0/1",queue_number="3"} 5
    expect: {part: 3}
  - names: junos_lacp_muxstate
    means: lag_member
    up: [5, 6]
    down: [1, 2, 3, 4]
    port: name
    part: aggregate
    example: junos_lacp_muxstate{aggregate="ae0",name="xe-0/0/1"} 6
    expect: {value: 1, part: ae0}
  - names: junos_interface_diagnostics_laser_rx_dbm
    means: rx_power
    port: name
    part: lane
    example: junos_interface_diagnostics_laser_rx_dbm{target="r2",name="xe-0/0/1"} -2.5
  - names: junos_interface_diagnostics_laser_rx_low_warn_threshold_dbm
    means: rx_power_low_warning
    unknown: 0
    port: name
    part: lane
    example: junos_interface_diagnostics_laser_rx_low_warn_threshold_dbm{target="r2",name="xe-0/0/1"} -14.4
  - names: junos_interface_diagnostics_laser_rx_low_alarm_threshold_dbm
    means: rx_power_low_alarm
    unknown: 0
    port: name
    part: lane
    example: junos_interface_diagnostics_laser_rx_low_alarm_threshold_dbm{target="r2",name="xe-0/0/1"} -14.4
  - names: junos_interface_diagnostics_laser_output_dbm
    means: tx_power
    port: name
    part: lane
    example: junos_interface_diagnostics_laser_output_dbm{target="r2",name="xe-0/0/1"} -2.5
  - names: junos_interface_diagnostics_laser_output_low_warn_threshold_dbm
    means: tx_power_low_warning
    unknown: 0
    port: name
    part: lane
    example: junos_interface_diagnostics_laser_output_low_warn_threshold_dbm{target="r2",name="xe-0/0/1"} -14.4
  - names: junos_interface_diagnostics_laser_output_low_alarm_threshold_dbm
    means: tx_power_low_alarm
    unknown: 0
    port: name
    part: lane
    example: junos_interface_diagnostics_laser_output_low_alarm_threshold_dbm{target="r2",name="xe-0/0/1"} -14.4
  - names: junos_interface_diagnostics_temp
    means: temperature
    port: name
    example: junos_interface_diagnostics_temp{target="r2",name="xe-0/0/1"} 35
  - names: junos_interface_diagnostics_temp_high_alarm_threshold
    means: temperature_limit
    unknown: 0
    port: name
    example: junos_interface_diagnostics_temp_high_alarm_threshold{target="r2",name="xe-0/0/1"} 75
  - names: junos_bgp_session_up
    means: bgp_state
    up: 1
    down: 0
    peer: ip
    example: junos_bgp_session_up{ip="192.0.2.1"} 0
    expect: {value: 0, peer: 192.0.2.1}
  - names: junos_bgp_session_prefixes_accepted_count
    means: prefixes
    peer: ip
    part: table
    example: junos_bgp_session_prefixes_accepted_count{ip="192.0.2.1",table="inet.0"} 80
  - names: junos_bgp_session_prefixes_received_count
    means: prefixes
    peer: ip
    part: table
    example: junos_bgp_session_prefixes_received_count{ip="192.0.2.1",table="inet.0"} 80
  - names: junos_bfd_state
    means: bfd_state
    up: 1
    down: 0
    part: client
    example: junos_bfd_state{neighbor="192.0.2.1",interface="xe-0/0/1.0"} 1
  - names: junos_isis_adjacency_state
    means: isis_state
    up: 1
    down: [0, 2, 3, 4, 5]
    peer: system_name
    part: level
    example: junos_isis_adjacency_state{interface_name="xe-0/0/1.0",system_name="r3",level="2"} 1
    expect: {peer: r3}
  - names: junos_routes_active_count
    means: routes
    part: table
    example: junos_routes_active_count{table="inet.0"} 812
  - names: junos_route_engine_uptime_seconds
    means: uptime
    part: [re_name, slot]
    example: junos_route_engine_uptime_seconds{slot="0"} 120
  - names: junos_route_engine_cpu_idle_percent
    means: cpu
    scale: -0.01
    offset: 1
    part: [re_name, slot]
    example: junos_route_engine_cpu_idle_percent{slot="0"} 90
    expect: {value: 0.1}
  - names: junos_route_engine_memory_utilization_percent
    means: memory
    scale: 0.01
    part: [re_name, slot]
    example: junos_route_engine_memory_utilization_percent{slot="0"} 40
    expect: {value: 0.4}
  - names: junos_route_engine_temp
    means: temperature
    part: [re_name, slot]
    example: junos_route_engine_temp{slot="0"} 40
  - names: junos_environment_item_temp
    means: temperature
    part: [re_name, item]
    example: junos_environment_item_temp{item="FPC 0 Intake"} 40
  - names: junos_environment_fan_up
    means: fan_state
    up: 1
    down: [3, 4]
    unknown: [2, 5]
    part: [re_name, item]
    example: junos_environment_fan_up{item="Fan 1"} 3
    expect: {value: 0}
  - names: junos_environment_power_up
    means: power_state
    up: 1
    down: [3, 4]
    unknown: [2, 5]
    part: [re_name, item]
    example: junos_environment_power_up{item="PEM 0"} 3
    expect: {value: 0}

routine_metrics:
  - '(?:go|scrape|process|promhttp|prometheus|alertmanager|net_conntrack|vm|pushgateway|push)_.*'
  - '(?:node|frr|junos)_.*'
