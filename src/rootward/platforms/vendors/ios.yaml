# Cisco IOS and IOS-XE.
#
# pager, refusal   Patterns for a whole line, and for the start of one.
# origins          A route's code, and the protocol that it stands for.
# session_states   BGP states that other platforms spell differently.
# internal_ports   A pattern for ports that lead nowhere but inside the device.
# ospf_interfaces  The command that ospf_interfaces.py reads. It is sent only where a link has no OSPF neighbour.
# commands:
#   spellings      If the command is surveyed, the first one is sent.
#   template       One of ntc-templates, or a file in templates/ where that has none or drops entries.
#   values, rules  Added to one of ntc-templates, ahead of its own.
#   fields         For each part of a fact, the template's values that hold it.
#                  A `signature` only helps to tell the platform of pasted output.
#   family         ipv6, if that is what it lists.
#   lists_all      The tables that it shows in full, unless it is narrowed or cut.
#   heading        The line above the entries. Without it, the output may be a fragment.
#   entry          Each such line must be understood, or the table does not count as seen in full.
#   empty          What is printed instead of a heading when there are no entries.
#   skip           Lines that are not entries, though they look so.
#   static         Marks a static ARP entry.
# In patterns outside the templates, <ip> is an IPv4 address.
netmiko: cisco_ios
pager: '-+ ?More ?-+'
refusal: '% ?(Invalid|Incomplete|Ambiguous|Unknown|Unrecognized|Authorization)|Command authorization failed'
origins:
  {C: connected, L: local, S: static, B: bgp, O: ospf, i: isis, D: eigrp, R: rip, o: odr, l: lisp,
   LC: local, OI: ospf, OE: ospf, 'ON': ospf, I: isis, IA: isis, IS: isis, EX: eigrp}
ospf_interfaces: show ip ospf interface
commands:
  - spellings: [show interfaces]
    is_surveyed: true
    table: interfaces
    lists_all: [interfaces]
    template: cisco_ios_show_interfaces
    entry: &block '\S+ is .*line protocol is'
    rules:
      - '^\s+${INPUT_PACKETS} packets input, \d+ bytes'
      - '^\s+${OUTPUT_PACKETS} packets output, \d+ bytes'
      - '^\s+MTU ${MTU} bytes'
    fields:
      port: INTERFACE
      state: LINK_STATUS PROTOCOL_STATUS
      address: IP_ADDRESS
      mask: PREFIX_LENGTH
      mtu: MTU
      mac: MAC_ADDRESS
      burnt_in_mac: BIA
      received: INPUT_PACKETS
      sent: OUTPUT_PACKETS
      errors: CRC

  # Only this one shows secondary addresses.
  - spellings: [show ip interface]
    is_surveyed: true
    table: interfaces
    lists_all: [addresses]
    template: cisco_ios_show_ip_interface
    entry: *block
    skip: '\s+Helper address'
    fields: {port: INTERFACE, state: LINK_STATUS PROTOCOL_STATUS, address: IP_ADDRESS, mask: PREFIX_LENGTH, mtu: MTU, vrf: VRF}

  - spellings: [show ip interface brief]
    table: interfaces
    lists_all: [interfaces]
    template: cisco_ios_show_ip_interface_brief
    heading: 'Interface\s+IP-Address\s+OK\?'
    entry: '\S+\d\s+(<ip>|unassigned)'
    fields: {port: INTERFACE, state: STATUS PROTO, address: IP_ADDRESS}

  - spellings: [show interfaces status]
    table: interfaces
    template: cisco_ios_show_interfaces_status
    entry: &row '\S+\d\s'
    rules:
      - '^${PORT}\s(.*\s)?${STATUS}\s+${VLAN_ID}\s+${DUPLEX}\s+${SPEED} -> Record'
    fields: {port: PORT, state: STATUS}

  - spellings: [show interfaces description]
    table: interfaces
    template: cisco_ios_show_interfaces_description
    entry: *row
    fields: {port: PORT, state: STATUS PROTOCOL}

  - spellings: [show ip arp, show arp]
    is_surveyed: true
    table: arp
    lists_all: [arp]
    template: cisco_ios_show_ip_arp
    heading: 'Protocol\s+Address\s+Age'
    entry: 'Internet\s+<ip>'
    empty: '$'
    skip: 'Internet\s+<ip>\s+-\s+\S+\s+\S+\s+\S'  # Its own addresses. A static entry has no port.
    static: ' - '
    fields: {address: IP_ADDRESS, mac: MAC_ADDRESS, port: INTERFACE}

  - spellings: [show ip route]
    is_surveyed: true
    table: fib
    lists_all: [fib]
    template: coded_routes.textfsm
    heading: 'Gateway of last resort'
    entry: '[A-Za-z].{0,8}\s<ip>|\s+(\[\d+/\d+\]|is directly)'
    fields:
      {vrf: VRF, origin: CODE, network: NETWORK, length: LENGTH, classful: CLASSFUL, metric: METRIC, via: VIA, port: PORT}

  - spellings: [show ipv6 route]
    table: fib
    family: ipv6
    lists_all: [fib]
    template: ios_ipv6_routes.textfsm
    heading: 'IPv6 Routing Table'
    entry: '[A-Za-z]\w{0,3}\s+\S*:\S*/\d+|\s+via '
    fields: {vrf: VRF, origin: CODE, network: NETWORK, length: LENGTH, metric: METRIC, via: VIA, port: PORT}

  - spellings: [show ip bgp summary, show bgp summary, show bgp ipv4 unicast summary, show ip bgp all summary, show bgp all summary]
    is_surveyed: true
    table: bgp
    lists_all: [bgp]
    template: cisco_ios_show_ip_bgp_summary
    heading: 'BGP router identifier'
    entry: '\*?<ip>(\s|$)'
    empty: '% BGP not active'
    rules:
      # A star marks a dynamic neighbour, and a long AS number pushes the rest to the next line.
      - '^\*?${BGP_NEIGHBOR}\s+4\s+${NEIGHBOR_AS}(\s+\d+){5}\s+\S+\s+${STATE_OR_PREFIXES_RECEIVED}\s*$$ -> Record'
      - '^\*?${BGP_NEIGHBOR}\s+4\s+${NEIGHBOR_AS}\s*$$'
      - '^(\s+\d+){5}\s+\S+\s+${STATE_OR_PREFIXES_RECEIVED}\s*$$ -> Record'
    fields: {peer: BGP_NEIGHBOR, asn: NEIGHBOR_AS, local_asn: LOCAL_AS, state: STATE_OR_PREFIXES_RECEIVED}

  - spellings: [show ip ospf neighbor]
    is_surveyed: true
    table: ospf
    lists_all: [ospf]
    template: cisco_ios_show_ip_ospf_neighbor
    heading: 'Neighbor ID\s+Pri'
    entry: '<ip>\s'
    empty: '$'
    rules:
      - '^${NEIGHBOR_ID}\s+\d+\s+${STATE}\s+-\s+${IP_ADDRESS}\s+${INTERFACE} -> Record'  # It has no dead time.
    fields: {neighbour: NEIGHBOR_ID, state: STATE, port: INTERFACE}
