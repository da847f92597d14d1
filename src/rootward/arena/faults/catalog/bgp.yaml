faults:
  - id: bgp_asn_misconfig
    category: routing_control_plane
    about: A router has the wrong AS number, for itself or for a neighbour.
    where: {s: bgp_session}
    when: s.is_external and not s.has_internal
    choose: {wrong: [64512, 64999, 65400, 65499]}
    ways:
      own:
        make: {at: $s.node, edit: &frr /etc/frr/frr.conf, replace: router bgp $s.asn, by: router bgp $wrong}
      neighbours:
        make: {at: $s.node, edit: *frr, replace: $s.peer_ip remote-as $s.peer_asn, by: $s.peer_ip remote-as $wrong}
    breaks: &session {at: $s.peer, bgp: $s.ip}
    truth: node/$s.node

  - id: bgp_max_prefix_exceeded
    category: routing_control_plane
    about: One router floods its neighbour with prefixes, past the neighbour's limit.
    where: {s: bgp_session}
    when: s.is_external
    choose: {limit: [200, 250]}
    make:
      - {at: $s.node, edit: *frr, after: neighbor $s.peer_ip activate, add: neighbor $s.peer_ip maximum-prefix $limit}
      - {at: $s.peer, edit: *frr, after: no bgp default ipv4-unicast, add: no bgp network import-check}
      - {at: $s.peer, edit: *frr, after: address-family ipv4 unicast, add: network 10.100.$n.0/24, repeat: 255}
    breaks: {at: $s.node, bgp: $s.peer_ip}
    truth: [node/$s.node, node/$s.peer]

  - id: bgp_missing_route_advertisement
    category: routing_control_plane
    about: A router no longer announces its LAN.
    where: {p: bgp_prefix, e: endpoint}
    when: e.subnet == p.prefix
    ways:
      no_network:
        make: {at: $p.node, edit: *frr, remove: network $p.prefix}
      mistyped:
        make: {at: $p.node, edit: *frr, replace: network $p.prefix, by: network $p.mistyped}
    breaks: &reachable {at: $e.far_node, ping: $e.ip}
    truth: node/$p.node

  - id: bgp_hijacking
    category: security
    about: A router announces a prefix that is another's.
    where: {p: bgp_prefix, e: endpoint, owner: bgp_prefix}
    when: owner.prefix == e.subnet and owner.asn != p.asn
    ways:
      more_specific:
        make:
          - &unchecked {at: $p.node, edit: *frr, after: no bgp default ipv4-unicast, add: no bgp network import-check}
          - {at: $p.node, edit: *frr, after: network $p.prefix, add: network $e.half}
      same_prefix:
        when: owner.prefix == e.subnet and owner.asn != p.asn and e.far_subnet == p.prefix
        make:
          - *unchecked
          - {at: $p.node, edit: *frr, after: network $p.prefix, add: network $e.subnet}
    breaks: *reachable
    truth: node/$p.node

  - id: bgp_blackhole_route_leak
    category: routing_control_plane
    about: A router discards traffic to a host, and announces that route.
    where: {p: bgp_prefix, e: endpoint, owner: bgp_prefix}
    when: owner.prefix == e.subnet and owner.asn != p.asn
    make:
      - {at: $p.node, edit: *frr, after: ip protocol bgp route-map SOURCE, add: ip route $e.ip/32 blackhole}
      - {at: $p.node, edit: *frr, after: network $p.prefix, add: network $e.ip/32}
    breaks: *reachable
    truth: node/$p.node

  - id: bgp_blackhole_community_leak
    category: routing_control_plane
    about: A customer tags its own LAN with the community that asks the provider to discard its traffic.
    where: {c: blackhole_customer, e: endpoint}
    when: e.subnet == c.prefix
    make: {at: $c.node, edit: *frr, after: route-map EXPORT permit 100, add: set community blackhole}
    breaks: *reachable
    truth: node/$c.node

  - id: bgp_rpki_invalid_route_leak
    category: routing_control_plane
    about: A customer lets out a route that it keeps for itself, with an origin that RPKI calls invalid.
    where: {r: private_route, e: endpoint}
    when: e.half == r.prefix
    ways:
      deny_made_permit:
        make: {at: $r.node, edit: *frr, replace: route-map EXPORT deny 10, by: route-map EXPORT permit 10}
      list_changed:
        make: {at: $r.node, edit: *frr, replace: INTERNAL seq 10 permit, by: INTERNAL seq 10 deny}
    breaks: *reachable
    truth: node/$r.node

  - id: bgp_md5_password_mismatch
    category: routing_control_plane
    about: One end of a session has a password.
    where: {s: bgp_session}
    choose: {password: [Wint3r-rotation, k8Zq2vTm, peering2]}
    make: {at: $s.node, edit: *frr, after: &described neighbor $s.peer_ip description $s.peer, add: neighbor $s.peer_ip password $password}
    breaks: *session
    truth: node/$s.node

  - id: bgp_ttl_security_mismatch
    category: routing_control_plane
    about: One end of a session demands a TTL that the other does not send.
    where: {s: bgp_session}
    when: s.is_external and s.imports == "IMPORT"
    make: {at: $s.node, edit: *frr, after: *described, add: neighbor $s.peer_ip ttl-security hops 1}
    breaks: *session
    truth: node/$s.node

  - id: bgp_address_family_not_activated
    category: routing_control_plane
    about: IPv4 is not switched on for one neighbour.
    where: {s: bgp_session}
    when: s.is_external
    make: {at: $s.node, edit: *frr, remove: neighbor $s.peer_ip activate}
    breaks: &learns {at: $s.node, bgp: $s.peer_ip, accepts: true}
    truth: node/$s.node

  - id: bgp_session_policy_missing
    category: routing_control_plane
    about: An eBGP session has no import policy, so every route is refused (RFC 8212).
    where: {s: bgp_session}
    when: s.is_external
    make: {at: $s.node, edit: *frr, remove: neighbor $s.peer_ip route-map $s.imports in}
    breaks: *learns
    truth: node/$s.node

  - id: bgp_prefix_list_length_mismatch
    category: routing_control_plane
    about: A prefix list no longer allows the lengths that are announced.
    where: {p: bgp_prefix, e: endpoint, r: router}
    when: e.subnet == p.prefix and r.node == p.node and r.tier != "backbone"
    choose: {lengths: ["/8", /8 le 16, /8 ge 25]}
    make: {at: $p.node, edit: *frr, replace: 10.0.0.0/8 le 32, by: 10.0.0.0$lengths}
    breaks: *reachable
    truth: node/$p.node

  - id: bgp_acl_block
    category: forwarding_encapsulation_policy
    about: A router's filter drops BGP.
    where: {s: bgp_session}
    ways:
      inbound:
        make: {at: $s.node, run: "nft 'add rule inet filter input tcp dport 179 counter drop; add rule inet filter input tcp sport 179 counter drop'"}
      one_neighbour:
        make: {at: $s.node, run: nft add rule inet filter input ip saddr $s.peer_ip meta l4proto tcp counter drop}
    breaks: {at: $s.node, bgp: $s.peer_ip}
    truth: node/$s.node

  - id: frr_service_down
    category: routing_control_plane
    about: A router's routing daemons have stopped.
    ways:
      bgp_killed:
        where: {s: bgp_session}
        make: &killed {at: $s.node, run: "pkill -9 -x 'zebra|staticd|bgpd|ospfd|isisd'"}
        breaks: *session
      bgp_stopped:
        where: {s: bgp_session}
        make: {at: $s.node, run: "pkill -x 'zebra|staticd|bgpd|ospfd|isisd'"}
        breaks: *session
      only_bgpd:
        where: {s: bgp_session}
        make: {at: $s.node, run: pkill -9 -x bgpd}
        breaks: *session
      ospf_killed:
        where: {s: ospf_link}
        make: *killed
        breaks: {at: $s.peer, ospf: $s.peer_port}
    truth: node/$s.node

  - id: vrf_route_target_mismatch
    category: routing_control_plane
    about: A leaf imports the wrong route target for one VXLAN segment.
    where: {s: segment}
    choose: {wrong: ["65000:1010", "65000:10300", "65001:100"]}
    make: {at: $s.node, edit: *frr, replace: "route-target import 65000:$s.vni", by: route-target import $wrong}
    breaks: &stretched {at: $s.member, ping: $s.far_ip}
    truth: node/$s.node

  - id: evpn_vni_mismatch
    category: forwarding_encapsulation_policy
    about: A leaf's VXLAN port has the wrong segment number.
    where: {s: segment}
    choose: {wrong: [1010, 10010, 10300]}
    make: {at: $s.node, edit: startup, replace: vxlan id $s.vni, by: vxlan id $wrong}
    breaks: *stretched
    truth: interface/$s.node/$s.port
