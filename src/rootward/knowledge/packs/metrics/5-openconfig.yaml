format: 1
name: metrics-5-openconfig
description: OpenConfig and ietf-interfaces, as gNMI, gnmic and Telegraf give them. A name is the end of a path.

metrics:
  # Interfaces. gnmic calls a key `interface_name`, and Telegraf `name`.
  - names: oper-status
    means: oper_status
    when: {path: '^$|interface'}
    up: [1, UP]
    down: [0, 2, DOWN, TESTING, DORMANT, NOT_PRESENT, LOWER_LAYER_DOWN]
    unknown: UNKNOWN
    port: [interface_name, name]
    example: /interfaces/interface/state/oper-status{interface_name="Ethernet1"} LOWER_LAYER_DOWN
    expect: {value: 0, port: Ethernet1}
  - names: admin-status
    means: admin_status
    up: [1, UP, enable]
    down: [0, 2, DOWN, TESTING, disable]
    port: [interface_name, name]
    example: /interfaces/interface/state/admin-status{interface_name="Ethernet1"} UP
    expect: {value: 1}
  - names: negotiated-port-speed
    means: speed
    words: &speeds
      {SPEED_10MB: 10, SPEED_100MB: 100, SPEED_1GB: 1000, SPEED_2500MB: 2500, SPEED_5GB: 5000, SPEED_10GB: 10000,
       SPEED_25GB: 25000, SPEED_40GB: 40000, SPEED_50GB: 50000, SPEED_100GB: 100000, SPEED_200GB: 200000,
       SPEED_400GB: 400000, SPEED_600GB: 600000, SPEED_800GB: 800000, SPEED_1600GB: 1600000}
    scale: 1000000
    unknown: SPEED_UNKNOWN
    text_in: port-speed
    port: [interface_name, name]
    example: /interfaces/interface/ethernet/state/negotiated-port-speed{name="Ethernet1"} openconfig-if-ethernet:SPEED_100GB
    expect: {value: 100000000000}
  - names: state/port-speed
    means: speed
    words: *speeds
    scale: 1000000
    unknown: SPEED_UNKNOWN
    text_in: port-speed
    port: [interface_name, name]
    example: /interfaces/interface/ethernet/state/port-speed{name="Ethernet1"} openconfig-if-ethernet:SPEED_100GB
    expect: {value: 100000000000}
  - names: state/high-speed  # Junos adds ifHighSpeed to the model.
    means: speed
    scale: 1000000
    unknown: 0
    port: [interface_name, name]
    example: /interfaces/interface/state/high-speed{name="et-0/0/1"} 100000
    expect: {value: 100000000000}
  - names: lag-speed
    means: speed
    scale: 1000000
    unknown: 0
    port: [interface_name, name]
    example: /interfaces/interface/aggregation/state/lag-speed{name="Port-Channel1"} 20000
    expect: {value: 20000000000}
  - names: in-octets
    means: in_octets
    form: counter
    port: [interface_name, name]
    example: /interfaces/interface/state/counters/in-octets{interface_name="Ethernet1"} 5
  - names: out-octets
    means: out_octets
    form: counter
    port: [interface_name, name]
    example: /interfaces/interface/state/counters/out-octets{interface_name="Ethernet1"} 5
  - names: in-pkts
    means: in_packets
    form: counter
    port: [interface_name, name]
    example: /interfaces/interface/state/counters/in-pkts{interface_name="Ethernet1"} 5
  - names: out-pkts
    means: out_packets
    form: counter
    port: [interface_name, name]
    example: /interfaces/interface/state/counters/out-pkts{interface_name="Ethernet1"} 5
  - names: in-unicast-pkts
    means: in_packets
    form: counter
    port: [interface_name, name]
    part_name: unicast
    example: /interfaces/interface/state/counters/in-unicast-pkts{interface_name="Ethernet1"} 5
  - names: out-unicast-pkts
    means: out_packets
    form: counter
    port: [interface_name, name]
    part_name: unicast
    example: /interfaces/interface/state/counters/out-unicast-pkts{interface_name="Ethernet1"} 5
  - names: in-multicast-pkts
    means: in_packets
    form: counter
    port: [interface_name, name]
    part_name: multicast
    example: /interfaces/interface/state/counters/in-multicast-pkts{interface_name="Ethernet1"} 5
  - names: out-multicast-pkts
    means: out_packets
    form: counter
    port: [interface_name, name]
    part_name: multicast
    example: /interfaces/interface/state/counters/out-multicast-pkts{interface_name="Ethernet1"} 5
  - names: in-broadcast-pkts
    means: in_packets
    form: counter
    port: [interface_name, name]
    part_name: broadcast
    example: /interfaces/interface/state/counters/in-broadcast-pkts{interface_name="Ethernet1"} 5
  - names: out-broadcast-pkts
    means: out_packets
    form: counter
    port: [interface_name, name]
    part_name: broadcast
    example: /interfaces/interface/state/counters/out-broadcast-pkts{interface_name="Ethernet1"} 5
  - names: in-errors
    means: in_errors
    form: counter
    port: [interface_name, name]
    example: /interfaces/interface/state/counters/in-errors{interface_name="Ethernet1"} 5
  - names: out-errors
    means: out_errors
    form: counter
    port: [interface_name, name]
    example: /interfaces/interface/state/counters/out-errors{interface_name="Ethernet1"} 5
  - names: in-discards
    means: in_discards
    form: counter
    port: [interface_name, name]
    example: /interfaces/interface/state/counters/in-discards{interface_name="Ethernet1"} 5
  - names: out-discards
    means: out_discards
    form: counter
    port: [interface_name, name]
    example: /interfaces/interface/state/counters/out-discards{interface_name="Ethernet1"} 5
  - names: in-fcs-errors
    means: crc_errors
    form: counter
    port: [interface_name, name]
    example: /interfaces/interface/state/counters/in-fcs-errors{interface_name="Ethernet1"} 5
  - names: in-crc-errors
    means: crc_errors
    form: counter
    port: [interface_name, name]
    example: /interfaces/interface/state/counters/in-crc-errors{interface_name="Ethernet1"} 5
  - names: carrier-transitions
    means: carrier_changes
    form: counter
    port: [interface_name, name]
    example: /interfaces/interface/state/counters/carrier-transitions{interface_name="Ethernet1"} 5
  - names: link-transitions
    means: carrier_changes
    form: counter
    port: [interface_name, name]
    example: /interfaces/interface/state/counters/link-transitions{interface_name="Ethernet1"} 5
  - names: output/queues/queue/state/dropped-pkts
    means: out_discards
    form: counter
    port: [interface_interface_id, interface_id]
    part: [queue_name, name]
    example: /qos/interfaces/interface/output/queues/queue/state/dropped-pkts{interface_interface_id="Ethernet1",queue_name="3"} 5
    expect: {port: Ethernet1, part: 3}
  - names: member/state/distributing
    means: lag_member
    up: [1, 'true']
    down: [0, 'false']
    port: [member_interface, interface]
    part: [interface_name, name]
    example: /lacp/interfaces/interface/members/member/state/distributing{interface_name="Port-Channel1",member_interface="Ethernet1"} 1
    expect: {port: Ethernet1, part: Port-Channel1}
  - names: state/aggregate-id
    means: lag_member
    text_in: aggregate-id
    port: [interface_name, name]
    example: /interfaces/interface/ethernet/state/aggregate-id{interface_name="Ethernet1"} Port-Channel1
    expect: {value: 1, part: Port-Channel1}

  # Optics. A component has its port's name, unless the port names it as its transceiver.
  - names: interface/state/transceiver
    means: label
    text_in: transceiver
    label: component_name
    joined_by: component_name
    gives: interface_name
    example: /interfaces/interface/state/transceiver{interface_name="Ethernet1"} Xcvr1
  - names: input-power/instant
    means: rx_power
    port: [interface_name, component_name, name]
    part: [channel_index, index]
    example: |
      /components/component/transceiver/physical-channels/channel/state/input-power/instant{component_name="Xcvr1",channel_index="0"} -2.5
      /interfaces/interface/state/transceiver{interface_name="Ethernet1"} Xcvr1
    expect: {port: Ethernet1, part: 0}
  - names: input-power-lower
    means: rx_power_low_warning
    when: {threshold_severity|severity: 'WARNING'}
    port: [interface_name, component_name, name]
    example: /components/component/transceiver/thresholds/threshold/state/input-power-lower{name="Ethernet1",severity="WARNING"} -14.4
  - names: input-power-lower
    means: rx_power_low_alarm
    when: {threshold_severity|severity: 'CRITICAL'}
    port: [interface_name, component_name, name]
    example: /components/component/transceiver/thresholds/threshold/state/input-power-lower{name="Ethernet1",severity="CRITICAL"} -14.4
  - names: output-power/instant
    means: tx_power
    port: [interface_name, component_name, name]
    part: [channel_index, index]
    example: |
      /components/component/transceiver/physical-channels/channel/state/output-power/instant{component_name="Xcvr1",channel_index="0"} -2.5
      /interfaces/interface/state/transceiver{interface_name="Ethernet1"} Xcvr1
    expect: {port: Ethernet1, part: 0}
  - names: output-power-lower
    means: tx_power_low_warning
    when: {threshold_severity|severity: 'WARNING'}
    port: [interface_name, component_name, name]
    example: /components/component/transceiver/thresholds/threshold/state/output-power-lower{name="Ethernet1",severity="WARNING"} -14.4
  - names: output-power-lower
    means: tx_power_low_alarm
    when: {threshold_severity|severity: 'CRITICAL'}
    port: [interface_name, component_name, name]
    example: /components/component/transceiver/thresholds/threshold/state/output-power-lower{name="Ethernet1",severity="CRITICAL"} -14.4
  - names: [input-power-lower, output-power-lower]
    means: routine
    example: input-power-lower{name="Ethernet1",severity="MINOR"} -12

  # Sessions
  - names: session-state
    means: bfd_state
    when: {path: 'bfd'}
    up: [1, UP]
    down: [0, DOWN, ADMIN_DOWN, INIT]
    port: [interface_id, id]
    peer: remote_address
    example: bfd_session_state{path="/bfd/interfaces/interface/peers/peer/state",id="Ethernet1"} UP
    expect: {value: 1}
  - names: [peers/peer/state/session-state, micro-bfd-session/state/session-state]
    means: bfd_state
    up: [1, UP]
    down: [0, DOWN, ADMIN_DOWN, INIT]
    text_in: session-state
    port: [micro_bfd_session_member_interface, member_interface, interface_id, id]
    peer: remote_address
    part: [peer_local_discriminator, local_discriminator]
    example: /bfd/interfaces/interface/peers/peer/state/session-state{interface_id="Ethernet1"} ADMIN_DOWN
    expect: {value: 0, port: Ethernet1}
  - names: session-state
    means: bgp_state
    up: [6, ESTABLISHED]
    down: [1, 2, 3, 4, 5, IDLE, CONNECT, ACTIVE, OPENSENT, OPENCONFIRM]
    peer: [neighbor_neighbor_address, neighbor_address, neighbor_peer_address]
    part: network_instance_name
    example: /bgp/neighbors/neighbor/state/session-state{neighbor_neighbor_address="192.0.2.1"} ESTABLISHED
    expect: {value: 1, peer: 192.0.2.1}
  - names: prefixes/received
    means: prefixes
    peer: [neighbor_neighbor_address, neighbor_address, neighbor_peer_address]
    part: [network_instance_name, afi_safi_afi_safi_name, afi_safi_name]
    example: /afi-safi/state/prefixes/received{neighbor_address="192.0.2.1",afi_safi_name="IPV4_UNICAST"} 80
    expect: {part: IPV4_UNICAST}
  - names: prefixes/installed
    means: prefixes
    peer: [neighbor_neighbor_address, neighbor_address, neighbor_peer_address]
    part: [network_instance_name, afi_safi_afi_safi_name, afi_safi_name]
    example: /afi-safi/state/prefixes/installed{neighbor_address="192.0.2.1",afi_safi_name="IPV4_UNICAST"} 80
    expect: {part: IPV4_UNICAST}
  - names: neighbor/state/adjacency-state
    means: ospf_state
    up: [FULL, TWO_WAY]
    down: [DOWN, ATTEMPT, INIT, EXSTART, EXCHANGE, LOADING]
    text_in: adjacency-state
    port: [interface_id, id]
    peer: [neighbor_router_id, router_id]
    example: /ospfv2/neighbors/neighbor/state/adjacency-state{interface_id="Ethernet1",neighbor_router_id="10.0.0.2"} openconfig-ospf-types:FULL
    expect: {value: 1, peer: 10.0.0.2}
  - names: adjacency/state/adjacency-state
    means: isis_state
    up: UP
    down: [DOWN, INIT, FAILED]
    text_in: adjacency-state
    port: [interface_interface_id, interface_id]
    peer: [adjacency_system_id, system_id]
    part: [level_level_number, level_number]
    example: /isis/adjacencies/adjacency/state/adjacency-state{interface_interface_id="Ethernet1"} INIT
    expect: {value: 0}

  # The device
  - names: system/state/hostname
    means: device_name
    text_in: hostname
    example: /system/state/hostname{source="192.0.2.9:57400"} r1
  - names: system/state/boot-time
    means: boot_time
    scale: 0.000000001
    example: /system/state/boot-time 1700000000000000000
    expect: {value: 1700000000}
  - names: system/state/up-time
    means: uptime
    scale: 0.000000001
    example: /system/state/up-time 120000000000
    expect: {value: 120}
  - names: cpu/state/total/instant
    means: cpu
    scale: 0.01
    part: [cpu_index, index]
    example: /system/cpus/cpu/state/total/instant{cpu_index="0"} 12
    expect: {value: 0.12}
  - names: cpu/utilization/state/instant
    means: cpu
    scale: 0.01
    part: [component_name, name]
    example: /components/component/cpu/utilization/state/instant{component_name="CPU0"} 12
    expect: {value: 0.12}
  - names: state/memory/utilized
    means: memory_used
    part: [component_name, name]
    example: /components/component/state/memory/utilized{component_name="RP0"} 2048
  - names: state/memory/available
    means: memory_free
    part: [component_name, name]
    example: /components/component/state/memory/available{component_name="RP0"} 2048
  - names: system/memory/state/physical
    means: memory_total
    example: /system/memory/state/physical 2048
  - names: system/memory/state/used
    means: memory_used
    example: /system/memory/state/used 2048
  - names: system/memory/state/free
    means: memory_free
    example: /system/memory/state/free 2048
  - names: temperature/instant
    means: temperature
    part: [component_name, name]
    example: /components/component/state/temperature/instant{component_name="Inlet"} 31.5
    expect: {part: Inlet}
  - names: temperature/alarm-threshold
    means: temperature_limit
    unknown: 0
    part: [component_name, name]
    example: /components/component/state/temperature/alarm-threshold{component_name="Inlet"} 75
  - names: component/state/oper-status
    means: fan_state
    when: {component_name|name: 'fan|\bft\d'}
    up: ACTIVE
    down: [INACTIVE, DISABLED]
    text_in: oper-status
    part: [component_name, name]
    example: /components/component/state/oper-status{component_name="Fan1"} INACTIVE
    expect: {value: 0}
  - names: component/state/oper-status
    means: power_state
    when: {component_name|name: 'power ?supply|psu|pem|\bpm\d'}
    up: ACTIVE
    down: [INACTIVE, DISABLED]
    text_in: oper-status
    part: [component_name, name]
    example: /components/component/state/oper-status{component_name="PowerSupply1"} INACTIVE
    expect: {value: 0}
  - names: component/state/oper-status
    means: routine
    example: /components/component/state/oper-status{component_name="Chassis"} ACTIVE

routine_metrics:
  - '(?:.*_)?(?:interfaces(?:_state)?_interface|components_component|network_instances_network_instance|bgp_neighbors)_.*'
  - '(?:.*_)?system_(?:state|config|cpus|memory|processes|clock|ntp|dns|aaa|logging)_.*'
  - '(?:.*_)?lldp_.*'
  - '(?:.*_)?(?:in_unknown_protos|last_clear|last_change)'
