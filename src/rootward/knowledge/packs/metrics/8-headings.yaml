format: 1
name: metrics-8-headings
description: Plain names, as people head the columns of a table.

metrics:
  # Ports
  - names: [link_status, link_state, oper_state, port_status, interface_status, status]
    means: oper_status
    whole: true
    prometheus: false
    up: [1, up, connected]
    down: [0, 2, down, notconnect, err-disabled, disabled, admin-down]
    example: link_status{interface="Gi0/1"} notconnect
    expect: {value: 0}
  - names: [rx_bytes, in_bytes, input_bytes, bytes_in, rx_octets, input_octets, octets_in]
    means: in_octets
    whole: true
    prometheus: false
    form: counter
    example: rx_bytes{interface="Gi0/1"} 5
  - names: [rx_bps, in_bps, input_bps, bps_in]
    means: in_octets
    whole: true
    prometheus: false
    form: rate
    scale: 0.125
    example: rx_bps{interface="Gi0/1"} 8
    expect: {value: 1}
  - names: [rx_kbps, in_kbps, input_kbps, kbps_in]
    means: in_octets
    whole: true
    prometheus: false
    form: rate
    scale: 125
    example: rx_kbps{interface="Gi0/1"} 8
    expect: {value: 1000}
  - names: [rx_mbps, in_mbps, input_mbps, mbps_in]
    means: in_octets
    whole: true
    prometheus: false
    form: rate
    scale: 125000
    example: rx_mbps{interface="Gi0/1"} 8
    expect: {value: 1000000}
  - names: [rx_packets, in_packets, input_packets, packets_in, rx_pkts, input_pkts, pkts_in]
    means: in_packets
    whole: true
    prometheus: false
    form: counter
    example: rx_packets{interface="Gi0/1"} 5
  - names: [rx_pps, in_pps, input_pps, pps_in]
    means: in_packets
    whole: true
    prometheus: false
    form: rate
    example: rx_pps{interface="Gi0/1"} 5
  - names: [rx_errors, input_errors, errors_in]
    means: in_errors
    whole: true
    prometheus: false
    form: counter
    example: rx_errors{interface="Gi0/1"} 5
  - names: [rx_drops, in_drops, input_drops, drops_in, rx_dropped, in_dropped, input_dropped, dropped_in, rx_discards,
      input_discards, discards_in]
    means: in_discards
    whole: true
    prometheus: false
    form: counter
    example: rx_drops{interface="Gi0/1"} 5
  - names: [rx_power_dbm, rx_power, rx_dbm]
    means: rx_power
    whole: true
    prometheus: false
    example: rx_power_dbm{interface="Gi0/1"} -2.5
  - names: rx_power_mw
    means: rx_power
    whole: true
    prometheus: false
    milliwatts: true
    example: rx_power_mw{interface="Gi0/1"} 0.1
    expect: {value: -10}
  - names: rx_power_low_warning
    means: rx_power_low_warning
    whole: true
    prometheus: false
    example: rx_power_low_warning{interface="Gi0/1"} -14.4
  - names: rx_power_low_alarm
    means: rx_power_low_alarm
    whole: true
    prometheus: false
    example: rx_power_low_alarm{interface="Gi0/1"} -14.4
  - names: [tx_bytes, out_bytes, output_bytes, bytes_out, tx_octets, output_octets, octets_out]
    means: out_octets
    whole: true
    prometheus: false
    form: counter
    example: tx_bytes{interface="Gi0/1"} 5
  - names: [tx_bps, out_bps, output_bps, bps_out]
    means: out_octets
    whole: true
    prometheus: false
    form: rate
    scale: 0.125
    example: tx_bps{interface="Gi0/1"} 8
    expect: {value: 1}
  - names: [tx_kbps, out_kbps, output_kbps, kbps_out]
    means: out_octets
    whole: true
    prometheus: false
    form: rate
    scale: 125
    example: tx_kbps{interface="Gi0/1"} 8
    expect: {value: 1000}
  - names: [tx_mbps, out_mbps, output_mbps, mbps_out]
    means: out_octets
    whole: true
    prometheus: false
    form: rate
    scale: 125000
    example: tx_mbps{interface="Gi0/1"} 8
    expect: {value: 1000000}
  - names: [tx_packets, out_packets, output_packets, packets_out, tx_pkts, output_pkts, pkts_out]
    means: out_packets
    whole: true
    prometheus: false
    form: counter
    example: tx_packets{interface="Gi0/1"} 5
  - names: [tx_pps, out_pps, output_pps, pps_out]
    means: out_packets
    whole: true
    prometheus: false
    form: rate
    example: tx_pps{interface="Gi0/1"} 5
  - names: [tx_errors, output_errors, errors_out]
    means: out_errors
    whole: true
    prometheus: false
    form: counter
    example: tx_errors{interface="Gi0/1"} 5
  - names: [tx_drops, out_drops, output_drops, drops_out, tx_dropped, out_dropped, output_dropped, dropped_out,
      tx_discards, output_discards, discards_out]
    means: out_discards
    whole: true
    prometheus: false
    form: counter
    example: tx_drops{interface="Gi0/1"} 5
  - names: [tx_power_dbm, tx_power, tx_dbm]
    means: tx_power
    whole: true
    prometheus: false
    example: tx_power_dbm{interface="Gi0/1"} -2.5
  - names: tx_power_mw
    means: tx_power
    whole: true
    prometheus: false
    milliwatts: true
    example: tx_power_mw{interface="Gi0/1"} 0.1
    expect: {value: -10}
  - names: tx_power_low_warning
    means: tx_power_low_warning
    whole: true
    prometheus: false
    example: tx_power_low_warning{interface="Gi0/1"} -14.4
  - names: tx_power_low_alarm
    means: tx_power_low_alarm
    whole: true
    prometheus: false
    example: tx_power_low_alarm{interface="Gi0/1"} -14.4
  - names: [crc_errors, crc, fcs_errors, rx_crc_errors]
    means: crc_errors
    whole: true
    prometheus: false
    form: counter
    example: crc_errors{interface="Gi0/1"} 5
  - names: speed_bps
    means: speed
    whole: true
    prometheus: false
    unknown: 0
    example: speed_bps{interface="Gi0/1"} 1000000000
  - names: speed_mbps
    means: speed
    whole: true
    prometheus: false
    scale: 1000000
    unknown: 0
    example: speed_mbps{interface="Gi0/1"} 1000
    expect: {value: 1000000000}

  # Sessions and devices
  - names: bgp_state
    means: bgp_state
    whole: true
    prometheus: false
    up: [6, established, up]
    down: [1, 2, 3, 4, 5, idle, connect, active, opensent, openconfirm, down]
    example: bgp_state{peer="192.0.2.1"} Idle
    expect: {value: 0}
  - names: [prefixes_accepted, accepted_prefixes]
    means: prefixes
    whole: true
    prometheus: false
    example: prefixes_accepted{peer="192.0.2.1"} 80
  - names: [cpu_percent, cpu_util, cpu_utilization]
    means: cpu
    whole: true
    prometheus: false
    scale: 0.01
    example: cpu_percent 12
    expect: {value: 0.12}
  - names: [memory_percent, mem_percent, memory_util, memory_utilization]
    means: memory
    whole: true
    prometheus: false
    scale: 0.01
    example: memory_percent 40
    expect: {value: 0.4}
  - names: [temperature_celsius, temperature_c, temp_c]
    means: temperature
    whole: true
    prometheus: false
    part: sensor
    example: temperature_celsius 40
  - names: uptime_seconds
    means: uptime
    whole: true
    prometheus: false
    example: uptime_seconds 120
