format: 1
name: metrics-7-pollers
description: Telegraf's host plugins, LibreNMS and Zabbix.

metrics:
  # Telegraf: the measurement, then the field. Its Prometheus output joins them so too.
  - names: net_bytes_recv
    means: in_octets
    form: counter
    example: net_bytes_recv{host="h1",interface="eth0"} 5
    expect: {device: h1, port: eth0}
  - names: net_bytes_sent
    means: out_octets
    form: counter
    example: net_bytes_sent{host="h1",interface="eth0"} 5
  - names: net_packets_recv
    means: in_packets
    form: counter
    example: net_packets_recv{host="h1",interface="eth0"} 5
  - names: net_packets_sent
    means: out_packets
    form: counter
    example: net_packets_sent{host="h1",interface="eth0"} 5
  - names: net_err_in
    means: in_errors
    form: counter
    example: net_err_in{host="h1",interface="eth0"} 5
  - names: net_err_out
    means: out_errors
    form: counter
    example: net_err_out{host="h1",interface="eth0"} 5
  - names: net_drop_in
    means: in_discards
    form: counter
    example: net_drop_in{host="h1",interface="eth0"} 5
  - names: net_drop_out
    means: out_discards
    form: counter
    example: net_drop_out{host="h1",interface="eth0"} 5
  - names: net_speed
    means: speed
    whole: true
    scale: 1000000
    unknown: [-1, 0]
    example: net_speed{host="h1",interface="eth0"} 1000
    expect: {value: 1000000000}
  - names: cpu_usage_idle
    means: cpu
    scale: -0.01
    offset: 1
    part: cpu
    example: cpu_usage_idle{cpu="cpu-total"} 75
    expect: {value: 0.25}
  - names: mem_used_percent
    means: memory
    scale: 0.01
    example: mem_used_percent 16
    expect: {value: 0.16}
  - names: system_uptime
    means: uptime
    whole: true
    example: system_uptime 120
  - names: snmp_uptime
    means: uptime
    scale_if_whole: 0.01
    example: snmp_uptime{agent_host="r2",host="h1"} 12000
    expect: {value: 120, device: r2}

  # LibreNMS: the fields that it writes to InfluxDB and Prometheus. Those of its API are IF-MIB names with _rate or _delta.
  - names: INOCTETS
    means: in_octets
    form: counter
    example: ports_INOCTETS{hostname="r2",ifName="Gi0/1"} 5
    expect: {device: r2}
  - names: OUTOCTETS
    means: out_octets
    form: counter
    example: ports_OUTOCTETS{hostname="r2",ifName="Gi0/1"} 5
  - names: INERRORS
    means: in_errors
    form: counter
    example: ports_INERRORS{hostname="r2",ifName="Gi0/1"} 5
  - names: OUTERRORS
    means: out_errors
    form: counter
    example: ports_OUTERRORS{hostname="r2",ifName="Gi0/1"} 5
  - names: INDISCARDS
    means: in_discards
    form: counter
    example: ports_INDISCARDS{hostname="r2",ifName="Gi0/1"} 5
  - names: OUTDISCARDS
    means: out_discards
    form: counter
    example: ports_OUTDISCARDS{hostname="r2",ifName="Gi0/1"} 5
  - names: INUCASTPKTS
    means: in_packets
    form: counter
    part_name: unicast
    example: ports_INUCASTPKTS{hostname="r2",ifName="Gi0/1"} 5
  - names: OUTUCASTPKTS
    means: out_packets
    form: counter
    part_name: unicast
    example: ports_OUTUCASTPKTS{hostname="r2",ifName="Gi0/1"} 5
  - names: INMULTICASTPKTS
    means: in_packets
    form: counter
    part_name: multicast
    example: ports_INMULTICASTPKTS{hostname="r2",ifName="Gi0/1"} 5
  - names: OUTMULTICASTPKTS
    means: out_packets
    form: counter
    part_name: multicast
    example: ports_OUTMULTICASTPKTS{hostname="r2",ifName="Gi0/1"} 5
  - names: INBROADCASTPKTS
    means: in_packets
    form: counter
    part_name: broadcast
    example: ports_INBROADCASTPKTS{hostname="r2",ifName="Gi0/1"} 5
  - names: OUTBROADCASTPKTS
    means: out_packets
    form: counter
    part_name: broadcast
    example: ports_OUTBROADCASTPKTS{hostname="r2",ifName="Gi0/1"} 5
  - names: ifInBits
    means: in_octets
    prometheus: false
    form: counter
    scale: 0.125
    example: ifInBits_rate{ifName="Gi0/1"} 8000
    expect: {value: 1000}
  - names: ifOutBits
    means: out_octets
    prometheus: false
    form: counter
    scale: 0.125
    example: ifOutBits_rate{ifName="Gi0/1"} 8000
    expect: {value: 1000}
  - names: [processor_usage, processors_usage]
    means: cpu
    prometheus: false
    scale: 0.01
    part: [processor_descr, processor_type, processor_index]
    example: processor_usage{processor_index="1"} 12
    expect: {value: 0.12}
  - names: mempool_perc
    means: memory
    prometheus: false
    scale: 0.01
    part: mempool_descr
    example: mempool_perc{mempool_descr="Processor"} 40
    expect: {value: 0.4}

  # Zabbix: the keys of its templates, which store rates and bits. What is in a key's brackets is the label `parameters`.
  - names: net.if.in.errors
    means: in_errors
    whole: true
    prometheus: false
    form: rate
    example: net.if.in.errors[ifInErrors.3] 2
    expect: {port: ifIndex3}
  - names: net.if.in
    means: in_errors
    whole: true
    prometheus: false
    when: {parameters: '^"?{port}"?,errors$'}
    form: rate
    example: net.if.in["eth0",errors] 2
    expect: {port: eth0}
  - names: net.if.in.discards
    means: in_discards
    whole: true
    prometheus: false
    form: rate
    example: net.if.in.discards[ifInDiscards.3] 2
    expect: {port: ifIndex3}
  - names: net.if.in
    means: in_discards
    whole: true
    prometheus: false
    when: {parameters: '^"?{port}"?,dropped$'}
    form: rate
    example: net.if.in["eth0",dropped] 2
    expect: {port: eth0}
  - names: net.if.in
    means: in_octets
    whole: true
    prometheus: false
    when: {parameters: ['^$|^if\w+\.\d', '^"?{port}"?(?:,bytes)?$']}
    form: rate
    scale: 0.125
    example: net.if.in[ifHCInOctets.3] 8000
    expect: {value: 1000, port: ifIndex3}
  - names: net.if.out.errors
    means: out_errors
    whole: true
    prometheus: false
    form: rate
    example: net.if.out.errors[ifOutErrors.3] 2
    expect: {port: ifIndex3}
  - names: net.if.out
    means: out_errors
    whole: true
    prometheus: false
    when: {parameters: '^"?{port}"?,errors$'}
    form: rate
    example: net.if.out["eth0",errors] 2
    expect: {port: eth0}
  - names: net.if.out.discards
    means: out_discards
    whole: true
    prometheus: false
    form: rate
    example: net.if.out.discards[ifOutDiscards.3] 2
    expect: {port: ifIndex3}
  - names: net.if.out
    means: out_discards
    whole: true
    prometheus: false
    when: {parameters: '^"?{port}"?,dropped$'}
    form: rate
    example: net.if.out["eth0",dropped] 2
    expect: {port: eth0}
  - names: net.if.out
    means: out_octets
    whole: true
    prometheus: false
    when: {parameters: ['^$|^if\w+\.\d', '^"?{port}"?(?:,bytes)?$']}
    form: rate
    scale: 0.125
    example: net.if.out[ifHCOutOctets.3] 8000
    expect: {value: 1000, port: ifIndex3}
  - names: net.if.status
    means: oper_status
    whole: true
    prometheus: false
    up: 1
    down: [2, 3, 5, 6, 7]
    unknown: 4
    example: net.if.status[ifOperStatus.3] 2
    expect: {value: 0}
  - names: net.if.speed
    means: speed
    whole: true
    prometheus: false
    unknown: [0, 4294967295]
    example: net.if.speed[ifHighSpeed.3] 1000000000
    expect: {value: 1000000000}
  - names: [system.net.uptime, system.hw.uptime]
    means: uptime
    whole: true
    prometheus: false
    unknown: 0
    part: parameters
    example: system.net.uptime[sysUpTime.0] 120
    expect: {value: 120}
  - names: system.cpu.util
    means: cpu
    whole: true
    prometheus: false
    when: {parameters: '^\w*,idle'}
    scale: -0.01
    offset: 1
    example: system.cpu.util[,idle] 75
    expect: {value: 0.25}
  - names: system.cpu.util
    means: routine
    whole: true
    prometheus: false
    when: {parameters: '^\w*,\w'}
    example: system.cpu.util[,user] 5
  - names: system.cpu.util
    means: cpu
    whole: true
    prometheus: false
    scale: 0.01
    part: parameters
    example: system.cpu.util[cpmCPUTotal5minRev.1] 12
    expect: {value: 0.12}
  - names: [vm.memory.util, vm.memory.utilization]
    means: memory
    whole: true
    prometheus: false
    scale: 0.01
    part: parameters
    example: vm.memory.util[vm.memory.util.1] 40
    expect: {value: 0.4}
  - names: sensor.temp.value
    means: temperature
    whole: true
    prometheus: false
    part: parameters
    example: sensor.temp.value[jnxOperatingTemp.9] 40
  - names: zabbix
    means: reachable
    whole: true
    prometheus: false
    when: {parameters: '^host,(?P<part>\w+),available$'}
    up: 1
    down: 0
    unknown: 2
    example: zabbix[host,snmp,available] 0
    expect: {value: 0}
  - names: zabbix
    means: routine
    whole: true
    prometheus: false
    example: zabbix[queue] 0
  - names: icmpping
    means: reachable
    whole: true
    prometheus: false
    part_name: icmp
    example: icmpping 1
  - names: icmppingloss
    means: probe_success
    whole: true
    prometheus: false
    scale: -0.01
    offset: 1
    device: prober
    peer: [device, host, hostname]
    example: icmppingloss{host="r2"} 25
    expect: {value: 0.75, device: '', peer: r2}
  - names: icmppingsec
    means: probe_delay
    whole: true
    prometheus: false
    unknown: 0
    device: prober
    peer: [device, host, hostname]
    example: icmppingsec{host="r2"} 0.002

routine_metrics:
  - '(?:cpu_(?:usage|time)|mem|swap|disk|diskio|kernel|processes|netstat|internal)_.*'
  - 'system_(?:load\d+|n_\w+|uptime_format)'
  - 'net_(?:ip|icmp|icmpmsg|tcp|udp|udplite)_.*'
  - '(?:.*_)?(?:(?:in|out)nucastpkts|inunknownprotos)'
  - 'net_if_(?:type|duplex|walk)'
  - 'system_(?:name|descr|location|contact|objectid|localtime|cpu_\w+|sw_\w+|hw_\w+|swap_\w+)'
  - '(?:vfs|agent|proc)_.*'
