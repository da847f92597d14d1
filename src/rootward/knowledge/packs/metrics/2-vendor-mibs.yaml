format: 1
name: metrics-2-vendor-mibs
description: Cisco's, Juniper's and Arista's own MIBs.

metrics:
  # BGP
  - names: [cbgpPeer2State, jnxBgpM2PeerState, aristaBgp4V2PeerState]
    means: bgp_state
    up: [6, established]
    down: [1, 2, 3, 4, 5, idle, connect, active, opensent, openconfirm]
    peer: [cbgpPeer2RemoteAddr, jnxBgpM2PeerRemoteAddr, aristaBgp4V2PeerRemoteAddr]
    example: cbgpPeer2State{cbgpPeer2RemoteAddr="192.0.2.1"} 6
    expect: {value: 1, peer: 192.0.2.1}
  - names: cbgpPeer2AcceptedPrefixes
    means: prefixes
    peer: cbgpPeer2RemoteAddr
    part: [cbgpPeer2AddrFamilyAfi, cbgpPeer2AddrFamilySafi]
    example: cbgpPeer2AcceptedPrefixes{cbgpPeer2RemoteAddr="192.0.2.1",cbgpPeer2AddrFamilyAfi="1",cbgpPeer2AddrFamilySafi="1"} 80
    expect: {value: 80}
  - names: cbgpPeerAcceptedPrefixes
    means: prefixes
    part: [cbgpPeerAddrFamilyAfi, cbgpPeerAddrFamilySafi]
    example: cbgpPeerAcceptedPrefixes{bgpPeerRemoteAddr="192.0.2.1"} 80
  - names: jnxBgpM2PeerIndex
    means: label
    joined_by: jnxBgpM2PeerIndex
    gives: jnxBgpM2PeerRemoteAddr
    example: jnxBgpM2PeerIndex{jnxBgpM2PeerRemoteAddr="192.0.2.1"} 4
  - names: jnxBgpM2PrefixInPrefixesAccepted
    means: prefixes
    peer: jnxBgpM2PeerRemoteAddr
    part: [jnxBgpM2PrefixCountersAfi, jnxBgpM2PrefixCountersSafi]
    example: |
      jnxBgpM2PrefixInPrefixesAccepted{jnxBgpM2PeerIndex="4"} 80
      jnxBgpM2PeerIndex{jnxBgpM2PeerRemoteAddr="192.0.2.1"} 4
    expect: {peer: 192.0.2.1}
  - names: aristaBgp4V2PrefixInPrefixesAccepted
    means: prefixes
    peer: aristaBgp4V2PeerRemoteAddr
    part: [aristaBgp4V2PrefixGaugesAfi, aristaBgp4V2PrefixGaugesSafi]
    example: aristaBgp4V2PrefixInPrefixesAccepted{aristaBgp4V2PeerRemoteAddr="192.0.2.1"} 80
  - names: jnxBgpM2PrefixInPrefixes
    means: prefixes
    peer: jnxBgpM2PeerRemoteAddr
    part: [jnxBgpM2PrefixCountersAfi, jnxBgpM2PrefixCountersSafi]
    example: |
      jnxBgpM2PrefixInPrefixes{jnxBgpM2PeerIndex="4"} 80
      jnxBgpM2PeerIndex{jnxBgpM2PeerRemoteAddr="192.0.2.1"} 4
    expect: {peer: 192.0.2.1}
  - names: aristaBgp4V2PrefixInPrefixes
    means: prefixes
    peer: aristaBgp4V2PeerRemoteAddr
    part: [aristaBgp4V2PrefixGaugesAfi, aristaBgp4V2PrefixGaugesSafi]
    example: aristaBgp4V2PrefixInPrefixes{aristaBgp4V2PeerRemoteAddr="192.0.2.1"} 80

  # CISCO-PROCESS-MIB and the memory pools
  - names: [cpmCPUTotal1minRev, cpmCPUTotal1min]
    means: cpu
    scale: 0.01
    part: [cpmCPUTotalIndex, index]
    example: cpmCPUTotal1minRev{cpmCPUTotalIndex="1"} 12
    expect: {value: 0.12}
  - names: [cpmCPUTotal5secRev, cpmCPUTotal5sec]
    means: cpu
    scale: 0.01
    part: [cpmCPUTotalIndex, index]
    example: cpmCPUTotal5secRev{cpmCPUTotalIndex="1"} 12
    expect: {value: 0.12}
  - names: [cpmCPUTotal5minRev, cpmCPUTotal5min]
    means: cpu
    scale: 0.01
    part: [cpmCPUTotalIndex, index]
    example: cpmCPUTotal5minRev{cpmCPUTotalIndex="1"} 12
    expect: {value: 0.12}
  - names: cpmCPUMemoryUsed
    means: memory_used
    scale: 1024
    part: [cpmCPUTotalIndex, index]
    example: cpmCPUMemoryUsed{cpmCPUTotalIndex="1"} 2
    expect: {value: 2048}
  - names: cempMemPoolHCUsed
    means: memory_used
    part: [cempMemPoolName, cempMemPoolIndex, entPhysicalIndex]
    example: cempMemPoolHCUsed{cempMemPoolName="Processor",entPhysicalIndex="7"} 2048
    expect: {part: Processor 7}
  - names: cempMemPoolUsed
    means: memory_used
    part: [cempMemPoolName, cempMemPoolIndex, entPhysicalIndex]
    example: cempMemPoolUsed{cempMemPoolName="Processor",entPhysicalIndex="7"} 2048
    expect: {part: Processor 7}
  - names: ciscoMemoryPoolUsed
    means: memory_used
    part: [ciscoMemoryPoolName, ciscoMemoryPoolType]
    example: ciscoMemoryPoolUsed{ciscoMemoryPoolName="Processor"} 2048
  - names: cpmCPUMemoryFree
    means: memory_free
    scale: 1024
    part: [cpmCPUTotalIndex, index]
    example: cpmCPUMemoryFree{cpmCPUTotalIndex="1"} 2
    expect: {value: 2048}
  - names: cempMemPoolHCFree
    means: memory_free
    part: [cempMemPoolName, cempMemPoolIndex, entPhysicalIndex]
    example: cempMemPoolHCFree{cempMemPoolName="Processor",entPhysicalIndex="7"} 2048
    expect: {part: Processor 7}
  - names: cempMemPoolFree
    means: memory_free
    part: [cempMemPoolName, cempMemPoolIndex, entPhysicalIndex]
    example: cempMemPoolFree{cempMemPoolName="Processor",entPhysicalIndex="7"} 2048
    expect: {part: Processor 7}
  - names: ciscoMemoryPoolFree
    means: memory_free
    part: [ciscoMemoryPoolName, ciscoMemoryPoolType]
    example: ciscoMemoryPoolFree{ciscoMemoryPoolName="Processor"} 2048

  # CISCO-ENVMON-MIB and CISCO-ENTITY-FRU-CONTROL-MIB
  - names: ciscoEnvMonTemperatureStatusValue
    means: temperature
    part: [ciscoEnvMonTemperatureStatusDescr, ciscoEnvMonTemperatureStatusIndex]
    unknown: 0
    example: ciscoEnvMonTemperatureStatusValue{ciscoEnvMonTemperatureStatusIndex="1"} 45
  - names: ciscoEnvMonTemperatureThreshold
    means: temperature_limit
    part: [ciscoEnvMonTemperatureStatusDescr, ciscoEnvMonTemperatureStatusIndex]
    unknown: 0
    example: ciscoEnvMonTemperatureThreshold{ciscoEnvMonTemperatureStatusIndex="1"} 45
  - names: ciscoEnvMonFanState
    means: fan_state
    up: [1, normal]
    down: [2, 3, 4, 5, 6, warning, critical, shutdown, notPresent, notFunctioning]
    part: [ciscoEnvMonFanStatusDescr, ciscoEnvMonFanStatusIndex]
    example: ciscoEnvMonFanState{ciscoEnvMonFanStatusIndex="1"} 6
    expect: {value: 0}
  - names: ciscoEnvMonSupplyState
    means: power_state
    up: [1, normal]
    down: [2, 3, 4, 5, 6, warning, critical, shutdown, notPresent, notFunctioning]
    part: [ciscoEnvMonSupplyStatusDescr, ciscoEnvMonSupplyStatusIndex]
    example: ciscoEnvMonSupplyState{ciscoEnvMonSupplyStatusIndex="1"} 6
    expect: {value: 0}
  - names: cefcFanTrayOperStatus
    means: fan_state
    up: [2, up]
    down: [3, 4, down, warning]
    unknown: [1, unknown]
    part: [entPhysicalName, entPhysicalIndex]
    example: cefcFanTrayOperStatus{entPhysicalName="Fan 1"} 2
    expect: {value: 1}
  - names: cefcFRUPowerOperStatus
    means: power_state
    when: {entPhysicalName: 'power|supply|psu|\bp[sm]-?\d|^$'}
    up: [2, 9, 12, 'on', onButFanFail, onButInlinePowerFail]
    down: [1, 3, 4, 5, 6, 7, 8, 10, 11, offEnvOther, offAdmin, offDenied, offEnvPower, offEnvTemp, offEnvFan, failed,
      offCooling, offConnectorRating]
    part: [entPhysicalName, entPhysicalIndex]
    example: cefcFRUPowerOperStatus{entPhysicalName="Power Supply 1",cefcFRUPowerOperStatus="failed"} 1
    expect: {value: 0}
  - names: cefcFRUPowerOperStatus
    means: routine
    example: cefcFRUPowerOperStatus{entPhysicalName="Linecard 1"} 2

  # JUNIPER-MIB. A part that has no such sensor gives 0.
  - names: jnxOperatingDescr
    means: label
    joined_by: [jnxOperatingContentsIndex, jnxOperatingL1Index, jnxOperatingL2Index, jnxOperatingL3Index]
    example: jnxOperatingDescr{jnxOperatingDescr="PEM 0",jnxOperatingContentsIndex="2",jnxOperatingL1Index="1",jnxOperatingL2Index="0",jnxOperatingL3Index="0"} 1
  - names: jnxOperatingCPU
    means: cpu
    scale: 0.01
    part: &juniper_part [jnxOperatingDescr, jnxOperatingContentsIndex, jnxOperatingL1Index, jnxOperatingL2Index, jnxOperatingL3Index]
    example: jnxOperatingCPU{jnxOperatingDescr="Routing Engine 0"} 12
    expect: {value: 0.12}
  - names: jnxOperatingBuffer
    means: memory
    scale: 0.01
    unknown: 0
    part: *juniper_part
    example: jnxOperatingBuffer{jnxOperatingDescr="Routing Engine 0"} 40
    expect: {value: 0.4}
  - names: jnxOperatingTemp
    means: temperature
    unknown: 0
    part: *juniper_part
    example: jnxOperatingTemp{jnxOperatingDescr="Routing Engine 0"} 40
  - names: jnxOperatingState
    means: fan_state
    when: {jnxOperatingDescr: 'fan'}
    up: [2, 3, 5, 7, running, ready, runningAtFullSpeed, standby]
    down: [4, 6, reset, down]
    unknown: [1, unknown]
    part: *juniper_part
    example: jnxOperatingState{jnxOperatingDescr="Fan Tray 0"} 6
    expect: {value: 0}
  - names: jnxOperatingState
    means: power_state
    when: {jnxOperatingDescr: 'pem|psm|psu|power supply'}
    up: [2, 3, 5, 7, running, ready, runningAtFullSpeed, standby]
    down: [4, 6, reset, down]
    unknown: [1, unknown]
    part: *juniper_part
    example: jnxOperatingState{jnxOperatingDescr="PEM 0"} 6
    expect: {value: 0}
  - names: jnxOperatingState
    means: routine
    example: jnxOperatingState{jnxOperatingDescr="Routing Engine 0"} 2

  # JUNIPER-DOM-MIB counts hundredths of a dBm. snmp_exporter's own module divides them, and other pollers do not.
  - names: jnxDomCurrentRxLaserPower
    means: rx_power
    scale_if_whole: 0.01
    example: jnxDomCurrentRxLaserPower{ifName="xe-0/0/1"} -245
    expect: {value: -2.45}
  - names: jnxDomCurrentLaneRxLaserPower
    means: rx_power
    scale_if_whole: 0.01
    part: jnxDomLaneIndex
    example: jnxDomCurrentLaneRxLaserPower{ifName="et-0/0/1",jnxDomLaneIndex="2"} -2.45
    expect: {value: -2.45, part: 2}
  - names: jnxDomCurrentRxLaserPowerLowWarningThreshold
    means: rx_power_low_warning
    scale_if_whole: 0.01
    unknown: 0
    example: jnxDomCurrentRxLaserPowerLowWarningThreshold{ifName="xe-0/0/1"} -1440
    expect: {value: -14.4}
  - names: jnxDomCurrentRxLaserPowerLowAlarmThreshold
    means: rx_power_low_alarm
    scale_if_whole: 0.01
    unknown: 0
    example: jnxDomCurrentRxLaserPowerLowAlarmThreshold{ifName="xe-0/0/1"} -1440
    expect: {value: -14.4}
  - names: jnxDomCurrentTxLaserOutputPower
    means: tx_power
    scale_if_whole: 0.01
    example: jnxDomCurrentTxLaserOutputPower{ifName="xe-0/0/1"} -245
    expect: {value: -2.45}
  - names: jnxDomCurrentLaneTxLaserOutputPower
    means: tx_power
    scale_if_whole: 0.01
    part: jnxDomLaneIndex
    example: jnxDomCurrentLaneTxLaserOutputPower{ifName="et-0/0/1",jnxDomLaneIndex="2"} -2.45
    expect: {value: -2.45, part: 2}
  - names: jnxDomCurrentTxLaserOutputPowerLowWarningThreshold
    means: tx_power_low_warning
    scale_if_whole: 0.01
    unknown: 0
    example: jnxDomCurrentTxLaserOutputPowerLowWarningThreshold{ifName="xe-0/0/1"} -1440
    expect: {value: -14.4}
  - names: jnxDomCurrentTxLaserOutputPowerLowAlarmThreshold
    means: tx_power_low_alarm
    scale_if_whole: 0.01
    unknown: 0
    example: jnxDomCurrentTxLaserOutputPowerLowAlarmThreshold{ifName="xe-0/0/1"} -1440
    expect: {value: -14.4}
  - names: jnxDomCurrentModuleTemperature
    means: temperature
    example: jnxDomCurrentModuleTemperature{ifName="xe-0/0/1"} 35
    expect: {port: xe-0/0/1}
  - names: jnxDomCurrentModuleTemperatureHighAlarmThreshold
    means: temperature_limit
    unknown: 0
    example: jnxDomCurrentModuleTemperatureHighAlarmThreshold{ifName="xe-0/0/1"} 75

routine_metrics:
  - '(?:.*_)?(?:cbgp|cpm|cemp|cefc|cii|cisco(?:memorypool|envmon|bfd)|arista(?:bgp4v2|swfwd))[a-z0-9]+(?:_info)?'
  - '(?:.*_)?jnx(?:operating|dom|bgpm2|fru|box)[a-z0-9]+(?:_info)?'
