format: 1
name: metrics-6-iosxr
description: IOS XR's native models. A name is the end of a path.

metrics:
  # Cisco-IOS-XR-infra-statsd-oper
  - names: generic-counters/bytes-received
    means: in_octets
    form: counter
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/generic-counters/bytes-received{interface_name="Hu0/0/0/1"} 5
    expect: {port: Hu0/0/0/1}
  - names: generic-counters/bytes-sent
    means: out_octets
    form: counter
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/generic-counters/bytes-sent{interface_name="Hu0/0/0/1"} 5
  - names: generic-counters/packets-received
    means: in_packets
    form: counter
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/generic-counters/packets-received{interface_name="Hu0/0/0/1"} 5
  - names: generic-counters/packets-sent
    means: out_packets
    form: counter
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/generic-counters/packets-sent{interface_name="Hu0/0/0/1"} 5
  - names: generic-counters/input-errors
    means: in_errors
    form: counter
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/generic-counters/input-errors{interface_name="Hu0/0/0/1"} 5
  - names: generic-counters/output-errors
    means: out_errors
    form: counter
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/generic-counters/output-errors{interface_name="Hu0/0/0/1"} 5
  - names: generic-counters/crc-errors
    means: crc_errors
    form: counter
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/generic-counters/crc-errors{interface_name="Hu0/0/0/1"} 5
  - names: generic-counters/input-drops
    means: in_discards
    form: counter
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/generic-counters/input-drops{interface_name="Hu0/0/0/1"} 5
  - names: generic-counters/output-drops
    means: out_discards
    form: counter
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/generic-counters/output-drops{interface_name="Hu0/0/0/1"} 5
  - names: generic-counters/carrier-transitions
    means: carrier_changes
    form: counter
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/generic-counters/carrier-transitions{interface_name="Hu0/0/0/1"} 5
  - names: input-data-rate
    means: in_octets
    form: rate
    scale: 125
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/input-data-rate{interface_name="Hu0/0/0/1"} 8
    expect: {value: 1000}
  - names: input-packet-rate
    means: in_packets
    form: rate
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/input-packet-rate{interface_name="Hu0/0/0/1"} 8
  - names: output-data-rate
    means: out_octets
    form: rate
    scale: 125
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/output-data-rate{interface_name="Hu0/0/0/1"} 8
    expect: {value: 1000}
  - names: output-packet-rate
    means: out_packets
    form: rate
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/output-packet-rate{interface_name="Hu0/0/0/1"} 8
  - names: [peak-input-data-rate, peak-output-data-rate, peak-input-packet-rate, peak-output-packet-rate]
    means: routine
    example: /interfaces/interface/latest/peak-input-data-rate{interface_name="Hu0/0/0/1"} 8
  - names: data-rate/bandwidth
    means: speed
    scale: 1000
    unknown: 0
    port: [interface_name, interface_interface_name]
    example: /interfaces/interface/latest/data-rate/bandwidth{interface_name="Hu0/0/0/1"} 100000000
    expect: {value: 100000000000}

  # Cisco-IOS-XR-pfi-im-cmd-oper
  - names: interface-brief/line-state
    means: oper_status
    up: im-state-up
    down: [im-state-down, im-state-admin-down, im-state-shutdown, im-state-err-disable, im-state-not-ready]
    text_in: line-state
    port: [interface_name, interface_brief_interface_name]
    example: /interfaces/interface-briefs/interface-brief/line-state{interface_name="Hu0/0/0/1"} im-state-down
    expect: {value: 0}
  - names: interface-brief/state
    means: admin_status
    up: [im-state-up, im-state-down, im-state-err-disable, im-state-not-ready]
    down: [im-state-admin-down, im-state-shutdown]
    text_in: state
    port: [interface_name, interface_brief_interface_name]
    example: /interfaces/interface-briefs/interface-brief/state{interface_name="Hu0/0/0/1"} im-state-down
    expect: {value: 1}

  # Cisco-IOS-XR-controller-optics-oper
  - names: lane-data/receive-power
    means: rx_power
    scale: 0.01
    port: [optics_port_name, name]
    part: [lane_index, lane_data_lane_index]
    example: /optics-info/lane-data/receive-power{name="Optics0/0/0/1",lane_index="0"} -245
    expect: {value: -2.45}
  - names: optics-info/rx-low-threshold
    means: rx_power_low_alarm
    scale: 0.1
    unknown: 0
    port: [optics_port_name, name]
    example: /optics-info/rx-low-threshold{name="Optics0/0/0/1"} -144
    expect: {value: -14.4}
  - names: lane-data/transmit-power
    means: tx_power
    scale: 0.01
    port: [optics_port_name, name]
    part: [lane_index, lane_data_lane_index]
    example: /optics-info/lane-data/transmit-power{name="Optics0/0/0/1",lane_index="0"} -245
    expect: {value: -2.45}
  - names: optics-info/tx-low-threshold
    means: tx_power_low_alarm
    scale: 0.1
    unknown: 0
    port: [optics_port_name, name]
    example: /optics-info/tx-low-threshold{name="Optics0/0/0/1"} -144
    expect: {value: -14.4}

  # Sessions
  - names: neighbor/connection-state
    means: bgp_state
    up: bgp-st-estab
    down: [bgp-st-dead, bgp-st-idle, bgp-st-connect, bgp-st-active, bgp-st-open-sent, bgp-st-open-confirm,
      bgp-st-closing]
    text_in: connection-state
    peer: neighbor_neighbor_address
    example: /neighbors/neighbor/connection-state{neighbor_address="192.0.2.1"} bgp-st-estab
    expect: {value: 1}
  - names: af-data/prefixes-accepted
    means: prefixes
    peer: neighbor_neighbor_address
    part: [af_name, af_data_af_name]
    example: /neighbors/neighbor/af-data/prefixes-accepted{neighbor_address="192.0.2.1"} 80
  - names: session-brief/state
    means: bfd_state
    up: bfd-mgmt-session-state-up
    down: [bfd-mgmt-session-state-admin-down, bfd-mgmt-session-state-down, bfd-mgmt-session-state-init,
      bfd-mgmt-session-state-failing]
    text_in: state
    port: session_brief_interface_name
    peer: [destination_address, session_brief_destination_address]
    example: /bfd/session-briefs/session-brief/state{interface_name="Hu0/0/0/1"} bfd-mgmt-session-state-up
    expect: {value: 1}
  - names: neighbors/neighbor/neighbor-state
    means: isis_state
    up: isis-adj-up-state
    down: [isis-adj-init-state, isis-adj-failed-state]
    text_in: neighbor-state
    port: neighbor_interface_name
    peer: [system_id, neighbor_system_id]
    example: /isis/instances/instance/neighbors/neighbor/neighbor-state{interface_name="Hu0/0/0/1"} isis-adj-up-state
    expect: {value: 1}

  # The device
  - names: system-time/uptime/uptime
    means: uptime
    example: /system-time/uptime/uptime 120
  - names: total-cpu-one-minute
    means: cpu
    scale: 0.01
    part: [node_name, cpu_utilization_node_name]
    example: /system-monitoring/cpu-utilization/total-cpu-one-minute{node_name="0/RP0/CPU0"} 12
    expect: {value: 0.12}
  - names: summary/free-physical-memory
    means: memory_free
    part: [node_name, node_node_name]
    example: /memory-summary/nodes/node/summary/free-physical-memory{node_name="0/RP0/CPU0"} 2048
  - names: summary/ram-memory
    means: memory_total
    part: [node_name, node_node_name]
    example: /memory-summary/nodes/node/summary/ram-memory{node_name="0/RP0/CPU0"} 2048

routine_metrics:
  - '(?:.*_)?(?:generic_counters|data_rate|interface_brief|optics_info|session_brief|cpu_utilization|memory_summary)_.*'
  - '(?:.*_)?(?:bgp_instances_instance|isis_instances_instance|system_time)_.*'
