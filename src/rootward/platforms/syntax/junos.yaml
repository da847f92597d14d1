# Juniper Junos. ios.yaml explains the keys.
names: [junos, juniper]
port: '[a-z]{2,8}(-\d{1,3}/\d{1,3}/\d{1,3}(:\d{1,3})?|\d{1,4}|(?=\.))(\.\d{1,10})?'
log_tags:
  - '(RPD|CHASSISD|BFDD|LACPD|LACP_INTF|ESWD|L2ALD|L2CPD|VRRPD|KMD|JSRPD|RT_FLOW|DDOS_PROTOCOL|SNMP_TRAP_LINK)_'
  - 'UI_(COMMIT|DBASE|CFG|CMDLINE|LOAD|REBOOT|CONFIGURATION)'
log_lines:
  - '\b(rpd|mib2d|chassisd|craftd|alarmd|eswd|l2ald|l2cpd|jsrpd|jddosd)\[\d{1,10}\]:'
  - ' /kernel: '
  - '\[junos@2636\.'
  - '\d\d:\d\d:\d\d\S{0,13} {1,2}[\w.-]{1,64} fpc\d{1,2} '
show:
  interface: ['show interfaces {port}', show interfaces terse]
  interface_errors: ['show interfaces {port} extensive']
  transceiver: ['show interfaces diagnostics optics {port}', show interfaces diagnostics optics]
  queues: ['show interfaces queue {port}']
  addresses: ['show interfaces {port} terse', show interfaces terse]
  lag: [show lacp interfaces]
  errdisable: [show ethernet-switching interface]
  lldp: [show lldp neighbors]
  modules: ['show chassis fpc {part}', show chassis fpc]
  redundancy: [show chassis routing-engine]
  power: [show chassis environment pem]
  environment: [show chassis environment]
  reload_reason: [show chassis routing-engine]
  cpu: [show system processes extensive]
  memory: [show system memory]
  disk: [show system storage]
  crash_files: [show system core-dumps]
  last_change: [show system rollback compare 1 0]
  bgp_neighbor: ['show bgp neighbor {address}', show bgp summary]
  bgp_summary: [show bgp summary]
  bgp_route: ['show route {prefix} protocol bgp detail']
  bgp_config: [show configuration protocols bgp]
  ospf_neighbors: [show ospf neighbor]
  ospf_interface: [show ospf interface detail]
  ospf_process: [show ospf overview]
  isis_neighbors: [show isis adjacency]
  isis_interface: [show isis interface detail]
  bfd_sessions: [show bfd session]
  route: ['show route {prefix}', 'show route {address}', show route summary]
  fib: ['show route forwarding-table destination {prefix}', 'show route forwarding-table destination {address}']
  arp: [show arp no-resolve]
  mac_table: [show ethernet-switching table]
  spanning_tree: [show spanning-tree interface]
  fhrp: [show vrrp summary]
  mlag: [show iccp]
  acl: [show firewall]
  control_plane: [show ddos-protection protocols violations]
  forwarding_tables: [show route forwarding-table summary]
  tunnels: [show security ipsec security-associations]
  ntp: [show ntp associations]
  log: [show log messages | last 100]
# A change to a BGP neighbor needs the name of its group, which no log gives.
# After a plain `configure`, a commit would take in other users' pending edits too.
# No set_mtu: the value is an IP MTU, and a port's `mtu` counts the frame's header too.
# No remove_null_route: it may be a discard, a reject or an aggregate, and to delete the prefix takes all its next hops.
fix:
  enable_interface: ['configure private; delete interfaces {port} disable; commit and-quit']
