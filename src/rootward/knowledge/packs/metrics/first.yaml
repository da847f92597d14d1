format: 1
metrics:
  - {names: ifOperStatus, means: oper_status, up: [1, up], down: [2, 3, 5, 6, 7, down, testing, dormant, notPresent, lowerLayerDown], unknown: [4, unknown], example: x}
  - {names: ifAdminStatus, means: admin_status, up: [1, up], down: [2, 3, down, testing], example: x}
  - {names: ifHighSpeed, means: speed, scale: 1.0e+6, example: x}
  - {names: ifHCInOctets, means: in_octets, form: counter, example: x}
  - {names: ifHCOutOctets, means: out_octets, form: counter, example: x}
  - {names: ifInErrors, means: in_errors, form: counter32, example: x}
  - {names: ifOutErrors, means: out_errors, form: counter32, example: x}
  - {names: ifInDiscards, means: in_discards, form: counter32, example: x}
  - {names: ifOutDiscards, means: out_discards, form: counter32, example: x}
  - {names: bfdSessState, means: bfd_state, up: [4, up], down: [1, 2, 3, 5], example: x}
  - {names: node_network_carrier, means: oper_status, port: device, up: 1, down: 0, example: x}
  - {names: node_network_speed_bytes, means: speed, scale: 8, port: device, example: x}
  - {names: node_network_receive_bytes_total, means: in_octets, form: counter, port: device, example: x}
  - {names: node_network_transmit_bytes_total, means: out_octets, form: counter, port: device, example: x}
  - {names: node_network_receive_packets_total, means: in_packets, form: counter, port: device, example: x}
  - {names: node_network_transmit_packets_total, means: out_packets, form: counter, port: device, example: x}
  - {names: node_network_receive_errs_total, means: in_errors, form: counter, port: device, example: x}
  - {names: node_network_transmit_errs_total, means: out_errors, form: counter, port: device, example: x}
  - {names: node_network_receive_drop_total, means: in_discards, form: counter, port: device, example: x}
  - {names: node_network_transmit_drop_total, means: out_discards, form: counter, port: device, example: x}
  - {names: up, whole: true, means: reachable, part: job, example: x}
  - {names: probe_success, means: probe_success, device: [prober, source], peer: [target, instance], example: x}
routine_metrics: ['(go|scrape|process|promhttp)_.*']
