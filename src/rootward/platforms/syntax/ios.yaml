# Cisco IOS and IOS XE.
#
# names      What topologies and inventories call it: in lower case, with no separators and no vendor in front.
# runs_on    The platform whose commands stand in for those that this one lacks.
# port       A pattern for the name of one port. It must not match a range or a keyword.
# log_tags   Patterns for the start of a message code that no other platform has.
# log_lines  Patterns for any part of a line that no other platform writes.
# show, fix  For each topic, the forms of one command. The first whose values are all known is used.
#            A fix has no form that reaches further than the thing named. rootward never sends either kind.
#            "; " separates the lines that are typed one after another.
#
# Values: port, part (a slot), mtu, vni, asn (the peer's), local_asn, and address, gateway and prefix.
# The last three also come for one family alone: address4, address6 and so on. An IPv4 prefix has network and mask.
names: [ios, iosxe, xe]
port: '[A-Za-z][A-Za-z-]{0,31}\d{1,10}(/\d{1,4}){0,4}(:\d{1,3})?(\.\d{1,10})?'
log_tags:
  - '(PM-ERR_(DISABLE|RECOVER)|SW_MATM-|DUAL-NBRCHANGE|BFDFSM-|BGP_SESSION-|OSPF-ADJCHG|CLNS-ADJCHANGE|STACKMGR-|ILPOWER-)'
  - '(IOSXE|PLATFORM_PM-|PARSER-CFGLOG|SEC_LOGIN-|SYS-CPUHOG|SYS-MALLOCFAIL)'
log_lines:
  # The device's own timestamp, right before the code. NX-OS starts with the year, and firewalls name themselves.
  - '(?<!\d{4} )[A-Z][a-z]{2} [ \d]?\d (\d{4} )?\d\d:\d\d:\d\d(\.\d{3})?( [A-Z]{1,6})?: %(?!ASA|FTD|PIX|FWSM)[A-Z][\w-]{1,40}-\d-\w{1,40}: '
  # IOS XR has these port names too, but longer codes.
  - '%(LINK|LINEPROTO)-\d-\w{1,20}: (Line protocol on )?Interface (Fast|\w{0,10}Gigabit)Ethernet\d'
show:
  interface: ['show interfaces {port}', show ip interface brief]
  interface_errors: ['show interfaces {port} | include error|CRC|drops', show interfaces counters errors]
  transceiver: ['show interfaces {port} transceiver detail', show interfaces transceiver]
  queues: ['show policy-map interface {port}', show policy-map interface]
  addresses: ['show ip interface {port}', show ip interface brief]
  lag: [show etherchannel summary]
  errdisable: [show interfaces status err-disabled]
  lldp: [show lldp neighbors]
  modules: ['show module {part}', show module]
  redundancy: [show redundancy]
  power: [show environment power all]
  environment: [show environment all]
  reload_reason: ['show version | include uptime|reason|returned']
  cpu: [show processes cpu sorted]
  memory: [show processes memory sorted]
  disk: [show file systems]
  crash_files: ['dir crashinfo:']
  last_change: [show archive log config all]
  bgp_neighbor: ['show ip bgp neighbors {address4}', 'show bgp ipv6 unicast neighbors {address6}', show ip bgp summary]
  bgp_summary: [show ip bgp summary]
  bgp_route: ['show ip bgp {prefix4}', 'show bgp ipv6 unicast {prefix6}']
  bgp_config: [show running-config | section router bgp]
  ospf_neighbors: [show ip ospf neighbor]
  ospf_interface: ['show ip ospf interface {port}', show ip ospf interface brief]
  ospf_process: [show ip ospf]
  isis_neighbors: [show isis neighbors]
  isis_interface: ['show clns interface {port}', show clns interface]
  bfd_sessions: [show bfd neighbors details]
  route: ['show ip route {network} {mask}', 'show ipv6 route {prefix6}', 'show ip route {address4}', 'show ipv6 route {address6}', show ip route summary]
  fib: ['show ip cef {network} {mask}', 'show ip cef {address4}']
  arp: ['show ip arp {address4}', 'show ipv6 neighbors {address6}', show ip arp]
  mac_table: ['show mac address-table interface {port}', show mac address-table]
  spanning_tree: ['show spanning-tree interface {port} detail', show spanning-tree detail]
  fhrp: [show standby brief]
  acl: [show ip access-lists]
  control_plane: [show policy-map control-plane]
  nat: [show ip nat statistics]
  dhcp: [show ip dhcp pool]
  tunnels: [show crypto session]
  vxlan: [show nve vni]
  ntp: [show ntp associations]
  log: [show logging]
# No vendor's platform has set_default_route: a new next hop joins the wrong one, and does not replace it.
# Nor delete_arp_entry: the entry is a static one, and `clear` is for those that were learnt.
fix:
  allow_vlan: ['configure terminal; interface {port}; switchport trunk allowed vlan add {vlan}; end']
  enable_interface: ['configure terminal; interface {port}; no shutdown; end']
  bounce_interface: ['configure terminal; interface {port}; shutdown; no shutdown; end']
  set_mtu: ['configure terminal; interface {port}; mtu {mtu}; end']
  enable_bgp_neighbor: ['configure terminal; router bgp {local_asn}; no neighbor {address} shutdown; end']
  activate_bgp_neighbor: ['configure terminal; router bgp {local_asn}; address-family ipv4 unicast; neighbor {address4} activate; end']
  clear_bgp_neighbor: ['clear ip bgp {address4}', 'clear bgp ipv6 unicast {address6}']
  set_remote_as: ['configure terminal; router bgp {local_asn}; neighbor {address} remote-as {asn}; end']
  advertise_prefix: ['configure terminal; router bgp {local_asn}; address-family ipv4 unicast; network {network} mask {mask}; end']
  enable_forwarding: ['configure terminal; ip routing; end']
  remove_null_route: ['configure terminal; no ip route {network} {mask} Null0; end']
