# Arista EOS. ios.yaml explains the keys.
netmiko: arista_eos
pager: '-+ ?More ?-+'
refusal: '% ?(Invalid|Incomplete|Ambiguous|Unavailable|Authorization denied)'
origins: {C: connected, S: static, K: kernel, B: bgp, O: ospf, I: isis, R: rip, A B: bgp, A O: ospf, DH: dhcp}
session_states: {Estab: Established, Idle (MaxPath): Idle (PfxCt)}
ospf_interfaces: show ip ospf interface
commands:
  - spellings: [show interfaces]
    is_surveyed: true
    table: interfaces
    lists_all: [interfaces, addresses]
    template: arista_eos_show_interfaces
    # A virtual address is shared by many devices. It is not read, so the addresses are then not all known.
    entry: '\S+ is .*line protocol is|\s+(Internet|Secondary) address is (virtual )?<ip>'
    values: {RECEIVED: '\d+', SENT: '\d+', CRC: '\d+', BUNDLE: '\S+', DURATION: '\d.*'}
    rules:
      - '^\s+Secondary address is ${IP_ADDRESS}'
      - '^\s+Member of ${BUNDLE}'
      - '^\s+(Up|Down) ${DURATION}'
      - '^\s+${RECEIVED} packets input'
      - '^\s+${SENT} packets output'
      - '^\s+\d+ input errors, ${CRC} CRC'
      - '^\s+(IP|Ethernet) MTU ${MTU} bytes'
      - '^.*MTU'
    fields:
      port: INTERFACE
      state: LINK_STATUS PROTOCOL_STATUS
      address: IP_ADDRESS
      mtu: MTU
      mac: MAC_ADDRESS
      burnt_in_mac: BIA
      bundle: BUNDLE
      received: RECEIVED
      sent: SENT
      errors: CRC
      signature: DURATION

  - spellings: [show ip interface brief]
    table: interfaces
    template: arista_eos_show_ip_interface_brief
    entry: &row '\S+\d\s'
    values: {SHUT: 'admin down'}
    rules:
      - '^${INTERFACE}\s+${IP_ADDRESS}\s+${SHUT}\s+${PROTOCOL}\s+${MTU} -> Record'
    fields: {port: INTERFACE, state: STATUS SHUT PROTOCOL, address: IP_ADDRESS, mtu: MTU}

  - spellings: [show interfaces status]
    table: interfaces
    template: arista_eos_show_interfaces_status
    entry: *row
    fields: {port: PORT, state: STATUS}

  - spellings: [show interfaces description]
    table: interfaces
    template: arista_eos_show_interfaces_description
    entry: *row
    fields: {port: PORT, state: STATUS PROTOCOL}

  - spellings: [show ip arp, show arp]
    is_surveyed: true
    table: arp
    lists_all: [arp]
    template: arista_eos_show_ip_arp
    heading: 'Address\s+Age \(\w+\)\s+Hardware Addr'
    entry: '<ip>\s'
    skip: '<ip>\s+\S+\s+\S+\s+\S+\s+ARPA\s'  # IOS-XR's rows, which the template would take too.
    static: ' - (?!.*Vxlan)'  # What EVPN has learned has no age either.
    fields: {address: IP_ADDRESS, mac: MAC_ADDRESS, port: INTERFACE}

  - spellings: [show ip route]
    is_surveyed: true
    table: fib
    lists_all: [fib]
    template: coded_routes.textfsm
    heading: 'Gateway of last resort'
    entry: ' [A-Z].{0,8}\s<ip>|\s+(via|directly connected)'
    fields: {vrf: VRF, origin: CODE, network: NETWORK, length: LENGTH, metric: METRIC, via: VIA, port: PORT}

  - spellings: [show ip bgp summary, show bgp ipv4 unicast summary]
    is_surveyed: true
    table: bgp
    lists_all: [bgp]
    template: arista_eos_show_ip_bgp_summary
    heading: 'BGP summary information'
    entry: '(.*\s)?<ip>\s+4\s'
    empty: '% BGP inactive'
    skip: '<ip>\s+\d+\s+\S+(\s+\d+){5}\s+\S+\s+\S'  # Cisco's rows have one more column, and would be misread.
    fields: {peer: BGP_NEIGH, asn: NEIGH_AS, local_asn: LOCAL_AS, state: STATE STATE_PFXRCD, received: STATE_PFXRCD}

  - spellings: [show ip ospf neighbor]
    is_surveyed: true
    table: ospf
    lists_all: [ospf]
    template: arista_eos_show_ip_ospf_neighbor
    heading: 'Neighbor ID\s+(Instance\s+)?VRF'
    entry: '\s*<ip>\s'
    empty: '$'
    values: {SPACED: '(?:2 WAYS|EXCH START)\S*'}
    rules:
      - '^\s*${NEIGHBOR_ID}\s.*\d\s+${SPACED}\s+${DEAD_TIME}\s+${IP_ADDRESS}\s+${INTERFACE} -> Record'
    fields: {neighbour: NEIGHBOR_ID, state: STATE SPACED, port: INTERFACE}
