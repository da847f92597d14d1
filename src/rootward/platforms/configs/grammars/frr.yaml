format: 1
platform: frr
include: [common/system, common/interfaces, common/policy, common/bgp, common/igp, frr/system, frr/routing]
recognize:
  'frr (version|defaults) |command: .*(vtysh|frr\.conf)|service integrated-vtysh-config': 150
  'Current configuration:$|(no )?bgp ebgp-requires-policy|(no )?ip(v6)? forwarding$|log (syslog|stdout|file) |exit-vrf|router ospf6': 30
  'neighbor \S+ (interface |remote-as (ex|in)ternal)|interface (eth|swp|ens|enp|br|bond)\d|interface lo$|router ospf$|ospf router-id |bgp (as-path|community-list) ': 12
  'address-family ipv[46] unicast$': 2
  'exit-address-family': 1
  'neighbor \S+ activate|network [\d.]+/\d': 1
syntax:
  ports: linux
  is_network_os: false
  starts: 'Current configuration:$'
behavior:
  evpn_needs_enabling: true
  table_filter_sees_bgp: false
  proxy_arp: false
  has_local_routes: false
  undefined_prefix_list: deny
  static_resolves_by_default_route: false
  igp_max_paths: 64
  ospf_reference_bandwidth: 100000
  ospf_loopback_cost: 0
  ospf_default_cost: 10
  ospf_fixed_dead_interval: true
  isis_metric_style: wide
  eigrp_needs_metric: false
  redistributes_own_networks: false
  bgp_receives_all_paths: true
  bgp_max_paths: 64
  bgp_sends_communities: true
  bgp_sends_communities_internally: true
  bgp_resolves_by_default_route: false
  bgp_resolves_by_own_prefix: false
  bgp_redistributes_default: true
  bgp_redistributes_ospf_externals: true
  bgp_redistributes_internal: true
