# Cisco NX-OS. ios.yaml explains the keys.
netmiko: cisco_nxos
pager: '-+ ?More ?-+'
refusal: '% ?(Invalid|Incomplete|Ambiguous|Permission denied)|Syntax error|Error: AAA authorization failed'
origins: {direct: connected}
session_states: {Shut (Admin): Idle (Admin), Shut (PfxCt): Idle (PfxCt)}
ospf_interfaces: show ip ospf interface
commands:
  - spellings: [show interface]
    is_surveyed: true
    table: interfaces
    lists_all: [interfaces]
    template: cisco_nxos_show_interface
    entry: '\S+\d is (up|down|admin)'
    values: {ADMIN: 'up|down', BUNDLE: '\S+'}
    rules:
      - '^admin state is ${ADMIN}'
      - '^\s+Belongs to ${BUNDLE}'
      - '^\s+(Port )?[Dd]escription'
    fields:
      port: INTERFACE
      admin: ADMIN
      state: LINK_STATUS
      address: IP_ADDRESS
      mask: PREFIX_LENGTH
      mtu: MTU
      mac: MAC_ADDRESS
      burnt_in_mac: BIA
      bundle: BUNDLE
      received: INPUT_PACKETS
      sent: OUTPUT_PACKETS
      errors: CRC

  - spellings: [show ip interface vrf all, show ip interface]
    is_surveyed: true
    table: interfaces
    lists_all: [addresses]
    template: cisco_nxos_show_ip_interface_vrf_all
    entry: '\S+, Interface status:'
    empty: 'IP Interface Status for VRF'
    fields:
      vrf: VRF
      port: INTERFACE
      state: PROTO LINK STATUS
      address: IP_ADDRESS SECONDARY_IP_ADDRESS
      mask: SUBNET SECONDARY_IP_SUBNET
      mtu: MTU

  - spellings: [show ip interface brief]
    table: interfaces
    template: cisco_nxos_show_ip_interface_brief
    entry: &row '\S+\d\s'
    fields: {port: INTERFACE, state: PROTO LINK STATUS, address: IP_ADDRESS}

  - spellings: [show interface brief]
    table: interfaces
    template: cisco_nxos_show_interface_brief
    entry: *row
    rules:
      # Some releases indent these headings.
      - '^\s+Port-channel\s+VLAN -> PORTCHANNEL'
      - '^\s+Interface\s+Secondary -> VLAN'
    fields: {port: INTERFACE, state: STATUS, reason: REASON}

  - spellings: [show interface status]
    table: interfaces
    template: cisco_nxos_show_interface_status
    entry: *row
    values: {STATE: 'connected|disabled|notconnec|down|\w+Absent?|channelDo|noOperMem|err-?[dD]is\w*|linkFlapE|suspn\w*'}
    rules:
      - '^${PORT}\s(.*\s)?${STATE}\s+${VLAN_ID}\s+(auto|full|half)\s -> Record'
    fields: {port: PORT, state: STATE}

  - spellings: [show ip arp]
    is_surveyed: true
    table: arp
    lists_all: [arp]
    template: cisco_nxos_show_ip_arp
    heading: 'Address\s+Age\s+MAC Address'
    entry: '<ip>\s'
    empty: 'Total number of entries: 0'
    static: ' - '
    rules:
      - '^${IP_ADDRESS}\s+${AGE}\s+(?=\w{4}\.|INCOMPLETE)${MAC_ADDRESS}\s+${INTERFACE}(\s+\W+)?$$ -> Record'
    fields: {address: IP_ADDRESS, mac: MAC_ADDRESS, port: INTERFACE}

  - spellings: [show ip route]
    is_surveyed: true
    table: fib
    lists_all: [fib]
    template: cisco_nxos_show_ip_route
    heading: 'IP Route Table for VRF'
    entry: '\s+\*via '
    skip: '\s+(\*\*)?via '  # Only one star marks the best unicast next hop.
    fields:
      vrf: VRF
      origin: PROTOCOL
      network: NETWORK
      length: PREFIX_LENGTH
      metric: METRIC
      via: NEXTHOP_IP
      port: NEXTHOP_IF

  - spellings: [show ip bgp summary, show bgp ipv4 unicast summary]
    is_surveyed: true
    table: bgp
    lists_all: [bgp]
    template: cisco_nxos_show_ip_bgp_summary
    heading: 'BGP summary information'
    entry: '<ip>\s+4\s'
    fields: {peer: BGP_NEIGH, asn: NEIGH_AS, local_asn: LOCAL_AS, state: STATE_PFXRCD, signature: VRF}

  - spellings: [show ip ospf neighbors]
    is_surveyed: true
    table: ospf
    lists_all: [ospf]
    template: cisco_nxos_show_ip_ospf_neighbor
    heading: '\s*Neighbor ID\s+Pri State\s+Up Time'
    entry: '\s*<ip>\s'
    empty: '$'
    fields: {neighbour: NEIGHBOR_ID, state: STATE, port: INTERFACE}
