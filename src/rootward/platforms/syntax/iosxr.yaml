# Cisco IOS XR. ios.yaml explains the keys.
names: [iosxr, xr]
port: '[A-Za-z][A-Za-z-]{0,31}\d{1,10}(/(RP|RSP|CPU)?\d{1,4}){0,4}(\.\d{1,10})?'
log_tags:
  - '(PKT_INFRA|MGBL)-'
  - 'ROUTING-(BGP|OSPF|OSPFv3|ISIS|RIB|FIB|LDP)-'
  - '(L2-(BFD|BM)|IP-IP_NTP|PLATFORM-(SHELFMGR|INVMGR))-'
log_lines:
  - '\b(RP|LC)/\d{1,3}/\w{1,5}/CPU\d ?:'
show:
  interface: ['show interfaces {port}', show interfaces brief]
  interface_errors: ['show controllers {port} stats']
  transceiver: ['show controllers {port} phy', show inventory]
  queues: ['show policy-map interface {port}']
  addresses: ['show ipv4 interface {port}', show ipv4 interface brief]
  lag: [show bundle]
  lldp: [show lldp neighbors]
  modules: [show platform]
  redundancy: [show redundancy summary]
  power: [admin show environment power]
  environment: [admin show environment all]
  reload_reason: [show reboot history]
  cpu: [show processes cpu]
  memory: [show memory summary]
  disk: [show filesystem]
  crash_files: [show context]
  last_change: [show configuration commit changes last 1]
  bgp_neighbor: ['show bgp neighbors {address4}', 'show bgp ipv6 unicast neighbors {address6}', show bgp summary]
  bgp_summary: [show bgp summary]
  bgp_route: ['show bgp ipv4 unicast {prefix4}', 'show bgp ipv6 unicast {prefix6}']
  bgp_config: [show running-config router bgp]
  ospf_neighbors: [show ospf neighbor]
  ospf_interface: ['show ospf interface {port}', show ospf interface brief]
  ospf_process: [show ospf]
  isis_neighbors: [show isis neighbors]
  isis_interface: ['show isis interface {port}', show isis interface brief]
  bfd_sessions: [show bfd session]
  route: ['show route {prefix4}', 'show route ipv6 {prefix6}', 'show route {address4}', 'show route ipv6 {address6}', show route summary]
  fib: ['show cef {prefix4}', 'show cef {address4}']
  arp: ['show arp {address4}', 'show ipv6 neighbors {address6}', show arp]
  fhrp: [show hsrp]
  acl: [show access-lists ipv4]
  forwarding_tables: [show cef resource]
  ntp: [show ntp associations]
  log: [show logging last 100]
# No set_mtu: the value is an IP MTU, and `mtu` here counts the frame's header too.
fix:
  enable_interface: ['configure; interface {port}; no shutdown; commit; end']
  bounce_interface: ['configure; interface {port}; shutdown; commit; no shutdown; commit; end']
  enable_bgp_neighbor: ['configure; router bgp {local_asn}; neighbor {address}; no shutdown; commit; end']
  clear_bgp_neighbor: ['clear bgp ipv4 unicast {address4}', 'clear bgp ipv6 unicast {address6}']
  set_remote_as: ['configure; router bgp {local_asn}; neighbor {address}; remote-as {asn}; commit; end']
  advertise_prefix: ['configure; router bgp {local_asn}; address-family ipv4 unicast; network {prefix4}; commit; end']
  remove_null_route: ['configure; router static; address-family ipv4 unicast; no {prefix4} Null0; commit; end']
