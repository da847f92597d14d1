format: 1
name: metrics-4-probes
description: blackbox_exporter, smokeping_prober, ping_exporter, Telegraf and Junos RPM.

metrics:
  # blackbox_exporter. Its `instance` is by custom the target.
  - names: probe_success
    means: probe_success
    device: &prober [prober, probe, probe_host, source, src, from, origin, instance]
    peer: &target [target, destination, dst, to, instance]
    part: [job, module]
    example: probe_success{instance="192.0.2.1"} 1
    expect: {device: '', peer: 192.0.2.1}
  - names: probe_icmp_duration_seconds
    means: probe_delay
    when: {phase: '^rtt$'}
    unknown: 0
    device: *prober
    peer: *target
    part: [job, module]
    example: probe_icmp_duration_seconds{prober="h1",instance="h2",phase="rtt"} 0.002
    expect: {device: h1, peer: h2}
  - names: probe_icmp_duration_seconds
    means: routine
    example: probe_icmp_duration_seconds{phase="setup"} 0.0001
  - names: probe_duration_seconds
    means: probe_delay
    device: *prober
    peer: *target
    part: [job, module]
    example: probe_duration_seconds{instance="h1:9115",target="h2"} 0.002
    expect: {device: h1, peer: h2}

  # smokeping_prober and ping_exporter
  - names: smokeping_requests_total
    means: probe_sent
    form: counter
    device: *prober
    peer: [host, ip]
    part: tos
    example: smokeping_requests_total{instance="h1:9374",host="h2",ip="192.0.2.1"} 600
    expect: {device: h1, peer: h2}
  - names: smokeping_response_duration_seconds_count
    means: probe_answered
    form: counter
    device: *prober
    peer: [host, ip]
    part: tos
    example: smokeping_response_duration_seconds_count{instance="h1:9374",host="h2",ip="192.0.2.1"} 600
    expect: {device: h1, peer: h2}
  - names: ping_loss_ratio
    means: probe_success
    scale: -1
    offset: 1
    device: *prober
    peer: [target, ip]
    part: ip_version
    example: ping_loss_ratio{instance="h1:9427",target="h2"} 0.25
    expect: {value: 0.75}
  - names: ping_rtt_mean_seconds
    means: probe_delay
    device: *prober
    peer: [target, ip]
    part: ip_version
    example: ping_rtt_mean_seconds{instance="h1:9427",target="h2"} 0.002
  - names: ping_rtt_mean_ms
    means: probe_delay
    scale: 0.001
    device: *prober
    peer: [target, ip]
    part: ip_version
    example: ping_rtt_mean_ms{instance="h1:9427",target="h2"} 2
    expect: {value: 0.002}

  # Telegraf's ping
  - names: ping_percent_packet_loss
    means: probe_success
    scale: -0.01
    offset: 1
    device: [prober, host, instance]
    peer: url
    example: ping_percent_packet_loss{host="h1",url="h2"} 20
    expect: {value: 0.8, device: h1, peer: h2}
  - names: ping_packets_transmitted
    means: probe_sent
    form: increase
    device: [prober, host, instance]
    peer: url
    example: ping_packets_transmitted{host="h1",url="h2"} 5
  - names: ping_packets_received
    means: probe_answered
    form: increase
    device: [prober, host, instance]
    peer: url
    example: ping_packets_received{host="h1",url="h2"} 4
  - names: ping_average_response_ms
    means: probe_delay
    scale: 0.001
    device: [prober, host, instance]
    peer: url
    example: ping_average_response_ms{host="h1",url="h2"} 2
    expect: {value: 0.002}

  # junos_exporter's RPM, whose `target` is the router
  - names: junos_rpm_probe_results_loss_percent_current
    means: probe_success
    scale: -0.01
    offset: 1
    device: target
    peer: address
    part: [owner, name]
    example: junos_rpm_probe_results_loss_percent_current{target="r2",address="192.0.2.1"} 10
    expect: {value: 0.9, device: r2}
  - names: junos_rpm_probe_results_rtt_avg_current
    means: probe_delay
    scale: 0.000001
    unknown: 0
    device: target
    peer: address
    part: [owner, name]
    example: junos_rpm_probe_results_rtt_avg_current{target="r2",address="192.0.2.1"} 2000
    expect: {value: 0.002}

routine_metrics:
  - '(?:probe|smokeping|ping|blackbox)_.*'
