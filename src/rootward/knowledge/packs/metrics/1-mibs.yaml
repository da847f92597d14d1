format: 1
name: metrics-1-mibs
description: Standard MIBs, as snmp_exporter and Telegraf name their objects.

metrics:
  # IF-MIB
  - names: ifName
    means: label
    joined_by: ifIndex
    example: ifName{ifIndex="3",ifName="Gi0/1"} 1
  - names: ifDescr
    means: label
    joined_by: ifIndex
    example: ifDescr{ifIndex="3",ifDescr="GigabitEthernet0/1"} 1
  - names: ifOperStatus
    means: oper_status
    up: [1, up]
    down: [2, 3, 5, 6, 7, down, testing, dormant, notPresent, lowerLayerDown]
    unknown: [4, unknown]
    example: ifOperStatus{ifName="Gi0/1",ifOperStatus="lowerLayerDown"} 1
    expect: {value: 0, port: Gi0/1}
  - names: ifAdminStatus
    means: admin_status
    up: [1, up]
    down: [2, 3, down, testing]
    example: ifAdminStatus{ifName="Gi0/1"} 2
    expect: {value: 0}
  - names: ifHighSpeed
    means: speed
    scale: 1000000
    unknown: 0
    example: ifHighSpeed{ifName="Gi0/1"} 10000
    expect: {value: 10000000000}
  - names: ifSpeed
    means: speed
    unknown: [0, 4294967295]
    example: ifSpeed{ifName="Gi0/1"} 1000000000
    expect: {value: 1000000000}
  - names: ifHCInOctets
    means: in_octets
    form: counter
    example: ifHCInOctets{ifIndex="3"} 5
    expect: {port: ifIndex3}
  - names: ifHCOutOctets
    means: out_octets
    form: counter
    example: ifHCOutOctets{ifIndex="3"} 5
  - names: ifHCInUcastPkts
    means: in_packets
    form: counter
    part_name: unicast
    example: ifHCInUcastPkts{ifIndex="3"} 5
  - names: ifHCInMulticastPkts
    means: in_packets
    form: counter
    part_name: multicast
    example: ifHCInMulticastPkts{ifIndex="3"} 5
  - names: ifHCInBroadcastPkts
    means: in_packets
    form: counter
    part_name: broadcast
    example: ifHCInBroadcastPkts{ifIndex="3"} 5
  - names: ifHCOutUcastPkts
    means: out_packets
    form: counter
    part_name: unicast
    example: ifHCOutUcastPkts{ifIndex="3"} 5
  - names: ifHCOutMulticastPkts
    means: out_packets
    form: counter
    part_name: multicast
    example: ifHCOutMulticastPkts{ifIndex="3"} 5
  - names: ifHCOutBroadcastPkts
    means: out_packets
    form: counter
    part_name: broadcast
    example: ifHCOutBroadcastPkts{ifIndex="3"} 5
  - names: ifInOctets
    means: in_octets
    form: counter32
    example: ifInOctets{ifName="Gi0/1"} 5
  - names: ifOutOctets
    means: out_octets
    form: counter32
    example: ifOutOctets{ifName="Gi0/1"} 5
  - names: ifInUcastPkts
    means: in_packets
    form: counter32
    part_name: unicast
    example: ifInUcastPkts{ifName="Gi0/1"} 5
  - names: ifInMulticastPkts
    means: in_packets
    form: counter32
    part_name: multicast
    example: ifInMulticastPkts{ifName="Gi0/1"} 5
  - names: ifInBroadcastPkts
    means: in_packets
    form: counter32
    part_name: broadcast
    example: ifInBroadcastPkts{ifName="Gi0/1"} 5
  - names: ifOutUcastPkts
    means: out_packets
    form: counter32
    part_name: unicast
    example: ifOutUcastPkts{ifName="Gi0/1"} 5
  - names: ifOutMulticastPkts
    means: out_packets
    form: counter32
    part_name: multicast
    example: ifOutMulticastPkts{ifName="Gi0/1"} 5
  - names: ifOutBroadcastPkts
    means: out_packets
    form: counter32
    part_name: broadcast
    example: ifOutBroadcastPkts{ifName="Gi0/1"} 5
  - names: ifInErrors
    means: in_errors
    form: counter32
    example: ifInErrors{ifName="Gi0/1"} 5
  - names: ifOutErrors
    means: out_errors
    form: counter32
    example: ifOutErrors{ifName="Gi0/1"} 5
  - names: ifInDiscards
    means: in_discards
    form: counter32
    example: ifInDiscards{ifName="Gi0/1"} 5
  - names: ifOutDiscards
    means: out_discards
    form: counter32
    example: ifOutDiscards{ifName="Gi0/1"} 5

  # EtherLike-MIB and IEEE8023-LAG-MIB
  - names: dot3HCStatsFCSErrors
    means: crc_errors
    form: counter
    if_index: dot3StatsIndex
    example: |
      dot3HCStatsFCSErrors{dot3StatsIndex="3"} 5
      ifName{ifIndex="3",ifName="Gi0/1"} 1
    expect: {port: Gi0/1}
  - names: dot3StatsFCSErrors
    means: crc_errors
    form: counter32
    if_index: dot3StatsIndex
    example: dot3StatsFCSErrors{dot3StatsIndex="3"} 5
  - names: dot3adAggPortAttachedAggID
    means: lag_member
    if_index: dot3adAggPortIndex
    example: |
      dot3adAggPortAttachedAggID{dot3adAggPortIndex="3"} 500
      ifName{ifIndex="500",ifName="Po1"} 1
    expect: {value: 1, port: ifIndex3, part: Po1}

  # Sessions
  - names: bgpPeerState
    means: bgp_state
    up: [6, established]
    down: [1, 2, 3, 4, 5, idle, connect, active, opensent, openconfirm]
    peer: [bgpPeerRemoteAddr, index]
    example: bgpPeerState{bgpPeerRemoteAddr="192.0.2.1"} 3
    expect: {value: 0, peer: 192.0.2.1}
  - names: ospfNbrState
    means: ospf_state
    up: [4, 8, twoWay, full]
    down: [1, 2, 3, 5, 6, 7, down, attempt, init, exchangeStart, exchange, loading]
    peer: [ospfNbrIpAddr, ospfNbrRtrId]
    if_index: ospfNbrAddressLessIndex
    example: ospfNbrState{ospfNbrIpAddr="192.0.2.1",ospfNbrAddressLessIndex="0"} 4
    expect: {value: 1, peer: 192.0.2.1, port: null}
  - names: ospfv3NbrState
    means: ospf_state
    up: [4, 8, twoWay, full]
    down: [1, 2, 3, 5, 6, 7, down, attempt, init, exchangeStart, exchange, loading]
    if_index: ospfv3NbrIfIndex
    part: ospfv3NbrRtrId
    example: ospfv3NbrState{ospfv3NbrIfIndex="3",ospfv3NbrRtrId="3221225985"} 8
    expect: {value: 1, port: ifIndex3}
  - names: isisCircIfIndex
    means: label
    joined_by: isisCircIndex
    example: isisCircIfIndex{isisCircIndex="1"} 3
  - names: ciiCircIfIndex
    means: label
    joined_by: ciiCircIndex
    example: ciiCircIfIndex{ciiCircIndex="1"} 3
  - names: [isisISAdjState, ciiISAdjState]
    means: isis_state
    up: [3, up]
    down: [1, 2, 4, down, initializing, failed]
    peer: isisISAdjNeighSysID
    if_index: [isisCircIfIndex, ciiCircIfIndex]
    example: |
      isisISAdjState{isisCircIndex="1"} 3
      isisCircIfIndex{isisCircIndex="1"} 7
      ifName{ifIndex="7",ifName="Gi0/1"} 1
    expect: {value: 1, port: Gi0/1}
  - names: bfdSessInterface
    means: label
    joined_by: bfdSessIndex
    example: bfdSessInterface{bfdSessIndex="1"} 3
  - names: bfdSessDstAddr
    means: label
    joined_by: bfdSessIndex
    example: bfdSessDstAddr{bfdSessIndex="1",bfdSessDstAddr="192.0.2.1"} 1
  - names: ciscoBfdSessInterface
    means: label
    joined_by: ciscoBfdSessIndex
    example: ciscoBfdSessInterface{ciscoBfdSessIndex="1"} 3
  - names: ciscoBfdSessAddr
    means: label
    joined_by: ciscoBfdSessIndex
    example: ciscoBfdSessAddr{ciscoBfdSessIndex="1",ciscoBfdSessAddr="192.0.2.1"} 1
  - names: [bfdSessState, ciscoBfdSessState]
    means: bfd_state
    up: [4, up]
    down: [1, 2, 3, 5, adminDown, down, init, failing]
    peer: [bfdSessDstAddr, ciscoBfdSessAddr, bfdSessAddr]
    if_index: [bfdSessInterface, ciscoBfdSessInterface]
    example: bfdSessState{ifName="Gi0/1"} 1
    expect: {value: 0}

  # The device
  - names: sysName
    means: device_name
    example: sysName{instance="192.0.2.9",sysName="r1"} 1
  - names: hrSystemUptime
    means: uptime
    scale: 0.01
    example: hrSystemUptime 12000
    expect: {value: 120}
  - names: [sysUpTime, sysUpTimeInstance]
    means: uptime
    scale: 0.01
    example: sysUpTime 12000
    expect: {value: 120}
  - names: snmpEngineTime
    means: uptime
    example: snmpEngineTime 120
    expect: {value: 120}
  - names: inetCidrRouteNumber
    means: routes
    example: inetCidrRouteNumber 812
  - names: ipCidrRouteNumber
    means: routes
    example: ipCidrRouteNumber 812

  # HOST-RESOURCES-MIB and UCD-SNMP-MIB
  - names: hrProcessorLoad
    means: cpu
    scale: 0.01
    part: [hrDeviceIndex, index]
    example: hrProcessorLoad{hrDeviceIndex="196608"} 40
    expect: {value: 0.4, part: 196608}
  - names: ssCpuIdle
    means: cpu
    scale: -0.01
    offset: 1
    example: ssCpuIdle 75
    expect: {value: 0.25}
  - names: hrStorageDescr
    means: label
    joined_by: hrStorageIndex
    example: hrStorageDescr{hrStorageIndex="1",hrStorageDescr="Physical memory"} 1
  - names: hrStorageAllocationUnits
    means: label
    joined_by: hrStorageIndex
    example: hrStorageAllocationUnits{hrStorageIndex="1"} 1024
  - names: hrStorageUsed
    means: memory_used
    when: {hrStorageDescr: '^(?:physical memory|real memory|main memory|ram)$'}
    scale_in: hrStorageAllocationUnits
    part: hrStorageDescr
    example: |
      hrStorageUsed{hrStorageIndex="1",hrStorageDescr="Physical memory"} 2
      hrStorageAllocationUnits{hrStorageIndex="1"} 1024
    expect: {value: 2048}
  - names: hrStorageSize
    means: memory_total
    when: {hrStorageDescr: '^(?:physical memory|real memory|main memory|ram)$'}
    scale_in: hrStorageAllocationUnits
    part: hrStorageDescr
    example: |
      hrStorageSize{hrStorageIndex="1",hrStorageDescr="Physical memory"} 2
      hrStorageAllocationUnits{hrStorageIndex="1"} 1024
    expect: {value: 2048}
  - names: [hrStorageUsed, hrStorageSize]
    means: routine
    example: hrStorageUsed{hrStorageDescr="/var"} 2

  # ENTITY-SENSOR-MIB, and Cisco's form of it. A sensor's name says which port it watches.
  - names: entPhysicalName
    means: label
    joined_by: entPhysicalIndex
    example: entPhysicalName{entPhysicalIndex="7",entPhysicalName="Inlet"} 1
  - names: entPhysicalDescr
    means: label
    joined_by: entPhysicalIndex
    example: entPhysicalDescr{entPhysicalIndex="7",entPhysicalDescr="Inlet"} 1
  - names: [entSensorType, entPhySensorType]
    means: label
    joined_by: entPhysicalIndex
    example: entSensorType{entPhysicalIndex="7"} 8
  - names: [entSensorScale, entPhySensorScale]
    means: label
    joined_by: entPhysicalIndex
    example: entSensorScale{entPhysicalIndex="7"} 9
  - names: [entSensorPrecision, entPhySensorPrecision]
    means: label
    joined_by: entPhysicalIndex
    example: entSensorPrecision{entPhysicalIndex="7"} 1
  - names: entSensorThresholdSeverity
    means: label
    joined_by: [entPhysicalIndex, entSensorThresholdIndex]
    example: entSensorThresholdSeverity{entPhysicalIndex="7",entSensorThresholdIndex="1"} 10
  - names: entSensorThresholdRelation
    means: label
    joined_by: [entPhysicalIndex, entSensorThresholdIndex]
    example: entSensorThresholdRelation{entPhysicalIndex="7",entSensorThresholdIndex="1"} 1
  - names: [entSensorValue, entPhySensorValue]
    means: rx_power
    when:
      entSensorType|entPhySensorType: '^(?:14|dBm)$'
      entPhysicalName|entPhysicalDescr: &rx_power
        - '^{port} (?:lane (?P<part>\d+) )?(?:transceiver |module )?receive power'
        - '^dom rx power (?:sensor )?for {port}'
    prefix_in: [entSensorScale, entPhySensorScale]
    decimals_in: [entSensorPrecision, entPhySensorPrecision]
    example: entSensorValue{entPhysicalName="Te1/1 Receive Power Sensor",entSensorType="14",entSensorScale="9",entSensorPrecision="1"} -45
    expect: {value: -4.5, port: Te1/1}
  - names: [entSensorValue, entPhySensorValue]
    means: rx_power
    when:
      entSensorType|entPhySensorType: '^(?:6|watts)$'
      entPhysicalName|entPhysicalDescr: *rx_power
    prefix_in: [entSensorScale, entPhySensorScale]
    decimals_in: [entSensorPrecision, entPhySensorPrecision]
    scale: 1000
    milliwatts: true
    example: entSensorValue{entPhysicalName="DOM RX Power Sensor for Ethernet5",entSensorType="watts",entSensorScale="milli",entSensorPrecision="4"} 1000
    expect: {value: -10, port: Ethernet5}
  - names: [entSensorValue, entPhySensorValue]
    means: tx_power
    when:
      entSensorType|entPhySensorType: '^(?:14|dBm)$'
      entPhysicalName|entPhysicalDescr: &tx_power
        - '^{port} (?:lane (?P<part>\d+) )?(?:transceiver |module )?transmit power'
        - '^dom tx power (?:sensor )?for {port}'
    prefix_in: [entSensorScale, entPhySensorScale]
    decimals_in: [entSensorPrecision, entPhySensorPrecision]
    example: entSensorValue{entPhysicalName="Te1/1 Transmit Power Sensor",entSensorType="14",entSensorScale="9",entSensorPrecision="1"} -45
    expect: {value: -4.5, port: Te1/1}
  - names: [entSensorValue, entPhySensorValue]
    means: tx_power
    when:
      entSensorType|entPhySensorType: '^(?:6|watts)$'
      entPhysicalName|entPhysicalDescr: *tx_power
    prefix_in: [entSensorScale, entPhySensorScale]
    decimals_in: [entSensorPrecision, entPhySensorPrecision]
    scale: 1000
    milliwatts: true
    example: entSensorValue{entPhysicalName="DOM TX Power Sensor for Ethernet5",entSensorType="watts",entSensorScale="milli",entSensorPrecision="4"} 1000
    expect: {value: -10, port: Ethernet5}
  - names: [entSensorValue, entPhySensorValue]
    means: temperature
    when:
      entSensorType|entPhySensorType: '^(?:8|celsius)$'
      entPhysicalName|entPhysicalDescr: &temperature
        - '^{port} (?:lane (?P<part>\d+) )?(?:transceiver|module) temperature sensor'
        - '^dom temperature (?:sensor )?for {port}'
    prefix_in: [entSensorScale, entPhySensorScale]
    decimals_in: [entSensorPrecision, entPhySensorPrecision]
    example: entSensorValue{entPhysicalName="Te1/1 Module Temperature Sensor",entSensorType="8",entSensorScale="9",entSensorPrecision="1"} 315
    expect: {value: 31.5, port: Te1/1}
  - names: [entSensorValue, entPhySensorValue]
    means: temperature
    when: {entSensorType|entPhySensorType: '^(?:8|celsius)$'}
    prefix_in: [entSensorScale, entPhySensorScale]
    decimals_in: [entSensorPrecision, entPhySensorPrecision]
    part: [entPhysicalName, entPhysicalDescr, entPhysicalIndex]
    example: entSensorValue{entPhysicalName="Inlet",entSensorType="8",entSensorScale="9",entSensorPrecision="0"} 31
    expect: {value: 31, port: null}
  - names: [entSensorValue, entPhySensorValue]
    means: routine
    when: {entSensorType|entPhySensorType: '.'}
    example: entSensorValue{entPhysicalName="PSU 1",entSensorType="4",entSensorScale="9",entSensorPrecision="0"} 12
  - names: entSensorThresholdValue
    means: rx_power_low_warning
    when:
      entSensorType|entPhySensorType: '^(?:14|dBm)$'
      entPhysicalName|entPhysicalDescr: *rx_power
      entSensorThresholdSeverity: '^(?:10|minor)$'
      entSensorThresholdRelation: '^(?:[12]$|less)'
    prefix_in: [entSensorScale, entPhySensorScale]
    decimals_in: [entSensorPrecision, entPhySensorPrecision]
    example: entSensorThresholdValue{entPhysicalName="Te1/1 Receive Power Sensor",entSensorType="14",entSensorScale="9",entSensorPrecision="1",entSensorThresholdSeverity="10",entSensorThresholdRelation="1"} -144
    expect: {value: -14.4}
  - names: entSensorThresholdValue
    means: rx_power_low_alarm
    when:
      entSensorType|entPhySensorType: '^(?:14|dBm)$'
      entPhysicalName|entPhysicalDescr: *rx_power
      entSensorThresholdSeverity: '^(?:20|30|major|critical)$'
      entSensorThresholdRelation: '^(?:[12]$|less)'
    prefix_in: [entSensorScale, entPhySensorScale]
    decimals_in: [entSensorPrecision, entPhySensorPrecision]
    example: entSensorThresholdValue{entPhysicalName="Te1/1 Receive Power Sensor",entSensorType="14",entSensorScale="9",entSensorPrecision="1",entSensorThresholdSeverity="20",entSensorThresholdRelation="1"} -144
    expect: {value: -14.4}
  - names: entSensorThresholdValue
    means: tx_power_low_warning
    when:
      entSensorType|entPhySensorType: '^(?:14|dBm)$'
      entPhysicalName|entPhysicalDescr: *tx_power
      entSensorThresholdSeverity: '^(?:10|minor)$'
      entSensorThresholdRelation: '^(?:[12]$|less)'
    prefix_in: [entSensorScale, entPhySensorScale]
    decimals_in: [entSensorPrecision, entPhySensorPrecision]
    example: entSensorThresholdValue{entPhysicalName="Te1/1 Transmit Power Sensor",entSensorType="14",entSensorScale="9",entSensorPrecision="1",entSensorThresholdSeverity="10",entSensorThresholdRelation="1"} -144
    expect: {value: -14.4}
  - names: entSensorThresholdValue
    means: tx_power_low_alarm
    when:
      entSensorType|entPhySensorType: '^(?:14|dBm)$'
      entPhysicalName|entPhysicalDescr: *tx_power
      entSensorThresholdSeverity: '^(?:20|30|major|critical)$'
      entSensorThresholdRelation: '^(?:[12]$|less)'
    prefix_in: [entSensorScale, entPhySensorScale]
    decimals_in: [entSensorPrecision, entPhySensorPrecision]
    example: entSensorThresholdValue{entPhysicalName="Te1/1 Transmit Power Sensor",entSensorType="14",entSensorScale="9",entSensorPrecision="1",entSensorThresholdSeverity="20",entSensorThresholdRelation="1"} -144
    expect: {value: -14.4}
  - names: entSensorThresholdValue
    means: routine
    example: entSensorThresholdValue 90

routine_metrics:
  - '(?:.*_)?if(?:number|index|type|mtu|physaddress|lastchange|alias|specific|outqlen|inunknownprotos|(?:in|out)nucastpkts)(?:_\w+)?'
  - '(?:.*_)?if(?:linkupdowntrapenable|promiscuousmode|connectorpresent|counterdiscontinuitytime|duplex|vlan|trunk)'
  - '(?:.*_)?(?:dot3(?:hc)?stats|dot3ad|bgppeer|ospf(?:v3)?nbr|isis(?:isadj|circ)|bfdsess|entphy|entsensor)[a-z0-9]+(?:_info)?'
  - '(?:.*_)?(?:hr(?:system|storage|device|memory|sw|processor)|sscpu|mem(?:total|avail))[a-z0-9]*(?:_info)?'
  - '(?:.*_)?sys(?:descr|objectid|contact|location|services|or[a-z]+)'
  - 'snmp_(?:scrape|request|packet|collection|exporter|unexpected)_.*'
