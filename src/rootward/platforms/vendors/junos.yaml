# Juniper Junos. ios.yaml explains the keys.
netmiko: juniper_junos
pager: '---\(more( \d+%)?\)---'
refusal: 'unknown command|syntax error|error: (permission denied|command is not valid)'
origins: {Direct: connected, IS-IS: isis}
session_states: {Establ: Established}
internal_ports: '(bme|jsrv|pfe|pfh|lc-|em[12]\b).*|.*\.(1638\d|3276\d)'
commands:
  - spellings: [show interfaces extensive, show interfaces, show interfaces detail]
    is_surveyed: true
    table: interfaces
    lists_all: [interfaces, addresses]
    template: junos_interfaces.textfsm
    entry: '\s*(Physical interface:|Logical interface )'
    fields:
      port: PORT
      admin: ADMIN
      state: LINK
      address: ADDRESS
      mask: SUBNET
      mtu: MTU
      mac: MAC
      burnt_in_mac: BURNT_IN
      bundle: BUNDLE
      received: RECEIVED
      sent: SENT
      errors: FRAMING_ERRORS

  - spellings: [show interfaces terse]
    table: interfaces
    lists_all: [interfaces, addresses]
    template: junos_interfaces_terse.textfsm
    heading: 'Interface\s+Admin\s+Link\s+Proto'
    entry: '\S+\s+(up|down)\s'
    fields: {port: PORT, admin: ADMIN, state: LINK, address: ADDRESS, bundle: BUNDLE}

  - spellings: [show arp no-resolve, show arp]
    is_surveyed: true
    table: arp
    lists_all: [arp]
    template: juniper_junos_show_arp_no-resolve
    heading: 'MAC Address\s+Address'
    entry: '(\w\w:){5}\w\w\s'
    empty: '$'
    static: ' permanent'
    rules:
      - '^${MAC_ADDRESS}\s+${IP_ADDRESS}\s+\S+\s+(?=[a-z]\S*\.\d+\s)${INTERFACE}\s+${FLAGS} -> Record'  # With a name.
    fields: {address: IP_ADDRESS, mac: MAC_ADDRESS, port: INTERFACE}

  - spellings: [show route table inet.0 active-path, show route table inet.0, show route active-path, show route]
    is_surveyed: true
    table: fib
    lists_all: [fib]
    template: junos_routes.textfsm
    heading: 'inet\.0: \d+ destinations'
    entry: '(?!22[4-9]\.|ff0)(<ip>|[0-9a-f]*:[0-9a-f:]+)/\d+\s*[*+]\['
    fields: {vrf: INSTANCE, origin: PROTOCOL, network: NETWORK, length: LENGTH, metric: METRIC, via: VIA, port: PORT}

  - spellings: [show bgp summary]
    is_surveyed: true
    table: bgp
    lists_all: [bgp]
    template: junos_bgp_summary.textfsm
    heading: 'Groups: \d+'
    entry: '<ip>\s'
    empty: 'BGP is not running'
    fields: {peer: PEER, asn: ASN, state: STATE, received: RECEIVED}

  - spellings: [show ospf neighbor]
    is_surveyed: true
    table: ospf
    lists_all: [ospf]
    template: juniper_junos_show_ospf_neighbor
    heading: 'Address\s+Interface\s+State'
    entry: '<ip>\s'
    empty: '$|OSPF instance is not running'
    fields: {neighbour: NEIGHBOR_ID, state: STATE, port: INTERFACE}
