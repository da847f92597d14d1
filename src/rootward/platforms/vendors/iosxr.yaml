# Cisco IOS-XR. ios.yaml explains the keys.
netmiko: cisco_xr
pager: '-+ ?More ?-+'
refusal: '% ?(Invalid|Incomplete|Ambiguous|This command is not authorized)|Command authorization failed'
origins: {C: connected, L: local, S: static, B: bgp, O: ospf, i: isis, D: eigrp, R: rip}
ospf_interfaces: show ospf interface
commands:
  # Its MTU counts the frame's header, so the MTU is taken from the next command.
  - spellings: [show interfaces]
    is_surveyed: true
    table: interfaces
    lists_all: [interfaces]
    template: cisco_xr_show_interfaces
    entry: &block '\S+ is .*protocol is'
    values: {TRANSITIONS: '\d+'}
    rules:
      - '^\s+Interface state transitions: ${TRANSITIONS}'
      - '^\s+${OUTPUT_ERRORS} output errors'
    fields:
      port: INTERFACE
      state: LINK_STATUS ADMIN_STATE
      address: IP_ADDRESS
      mac: MAC_ADDRESS
      burnt_in_mac: BIA
      received: INPUT_PACKETS
      sent: OUTPUT_PACKETS
      errors: CRC
      signature: TRANSITIONS

  - spellings: [show ipv4 vrf all interface, show ipv4 interface, show ip interface]
    is_surveyed: true
    table: interfaces
    lists_all: [addresses]
    template: cisco_xr_show_ipv4_interface
    entry: *block
    fields:
      vrf: VRF
      port: INTERFACE
      state: LINK_STATUS PROTOCOL_STATUS
      address: IP_ADDRESS SEC_IP_ADDRESS
      mask: PREFIX_LENGTH SEC_PREFIX_LENGTH
      mtu: IP_MTU

  - spellings: [show ipv4 interface brief, show ip interface brief]
    table: interfaces
    template: cisco_xr_show_ip_interface_brief
    entry: &row '\s*\S+\d\s'
    rules:
      - '^${INTERFACE}\s+${IP_ADDRESS}\s+${STATUS}\s+${PROTO}\s*$$ -> Record'  # Older releases show no VRF.
    fields: {port: INTERFACE, state: STATUS PROTO, address: IP_ADDRESS}

  - spellings: [show interfaces brief]
    table: interfaces
    template: cisco_xr_show_interface_brief
    entry: *row
    values: {UNIT: '\S+\.\d+'}
    rules:
      - '^\s+${UNIT}\s+${INTF_STATE}\s+${LINEP_STATE}\s -> Record'
    fields: {port: INTERFACE UNIT, state: INTF_STATE LINEP_STATE}

  - spellings: [show interfaces description]
    table: interfaces
    template: cisco_xr_show_interfaces_description
    entry: *row
    fields: {port: INTERFACE, state: STATUS PROTOCOL}

  - spellings: [show arp]
    is_surveyed: true
    table: arp
    lists_all: [arp]
    template: cisco_xr_show_arp
    heading: 'Address\s+Age\s+Hardware Addr'
    entry: '<ip>\s'
    skip: '<ip>\s+-\s+\S+\s+(Interface|Standby)\s'
    static: ' Static '
    fields: {address: IP_ADDRESS, mac: MAC_ADDRESS, port: INTERFACE}

  - spellings: [show route, show route ipv4, show route ipv4 unicast, show ip route]
    is_surveyed: true
    table: fib
    lists_all: [fib]
    template: coded_routes.textfsm
    heading: 'Gateway of last resort'
    entry: '(?!.*\(!\))([A-Za-z].{0,8}\s<ip>|\s+(\[\d+/\d+\]|is directly))'
    fields: {vrf: VRF, origin: CODE, network: NETWORK, length: LENGTH, metric: METRIC, via: VIA, port: PORT}

  - spellings: [show bgp summary, show ip bgp summary, show bgp ipv4 unicast summary]
    is_surveyed: true
    table: bgp
    lists_all: [bgp]
    template: cisco_xr_show_ip_bgp_summary
    heading: 'BGP router identifier'
    entry: '<ip>(\s|$)'
    empty: '% BGP instance .* not active'
    values: {STATE: '\S+(?: \S+)?', ASN: '\d+(?:\.\d+)?', OWN_ASN: '\d+(?:\.\d+)?'}
    rules:
      # The template's own rules lose the reason in "Idle (Admin)".
      - '^BGP router identifier \S+ local AS number ${OWN_ASN}'
      - '^${BGP_NEIGH}\s+\d+\s+${ASN}(\s+\d+){5}\s+\S+\s+${STATE}\s*$$ -> Record'
    fields: {peer: BGP_NEIGH, asn: ASN, local_asn: OWN_ASN, state: STATE}

  - spellings: [show ospf neighbor, show ip ospf neighbor]
    is_surveyed: true
    table: ospf
    lists_all: [ospf]
    template: cisco_xr_show_ospf_neighbor
    heading: 'Neighbor ID\s+Pri'
    entry: '<ip>\*?\s'
    empty: '\w{3} \w{3} +\d+ [\d:.]+ \w+$'  # Only the time, as above every output.
    rules:
      # The template waits for "Neighbor is up for", which a stuck neighbour may lack.
      - '^${NEIGHBOR_ID}[*#]?\s+\d+\s+${STATE}\s+[\d:-]+\s+${IP_ADDRESS}\s+${INTERFACE} -> Record'
      - '^\s+Neighbor is up'
    fields: {neighbour: NEIGHBOR_ID, state: STATE, port: INTERFACE}
