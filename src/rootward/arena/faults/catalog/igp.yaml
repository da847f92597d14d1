# OSPF and IS-IS.
faults:
  - id: ospf_area_misconfiguration
    category: routing_control_plane
    about: One end of a link is in the wrong area.
    where: {o: ospf_link}
    choose: {area: [10, 51, 100]}
    make: {at: $o.node, edit: &frr /etc/frr/frr.conf, replace: network $o.subnet area $o.area, by: network $o.subnet area $area}
    breaks: &adjacent {at: $o.peer, ospf: $o.peer_port}
    truth: node/$o.node

  - id: ospf_neighbor_missing
    category: routing_control_plane
    about: One end of a link does not run OSPF.
    where: {o: ospf_link}
    ways:
      no_network:
        make: {at: $o.node, edit: *frr, remove: network $o.subnet area $o.area}
      passive:
        make: {at: $o.node, edit: *frr, after: interface $o.port, add: ip ospf passive}
    breaks: *adjacent
    truth: node/$o.node

  - id: ospf_hello_interval_mismatch
    category: routing_control_plane
    about: One end of a link has other timers.
    where: {o: ospf_link}
    choose: {hello: [2, 3], dead: [12, 40]}
    ways:
      hello:
        make: {at: $o.node, edit: *frr, after: interface $o.port, replace: hello-interval 1, by: hello-interval $hello}
      dead:
        make: {at: $o.node, edit: *frr, after: interface $o.port, replace: dead-interval 6, by: dead-interval $dead}
    breaks: *adjacent
    truth: node/$o.node

  - id: ospf_duplicate_router_id
    category: routing_control_plane
    about: A router has its neighbour's id.
    where: {o: ospf_link}
    make: {at: $o.node, edit: *frr, replace: ospf router-id $o.loopback, by: ospf router-id $o.peer_loopback}
    breaks: *adjacent
    truth: node/$o.node

  - id: ospf_network_type_mismatch
    category: routing_control_plane
    about: One end of a link takes it for a LAN. The adjacency forms, but the link is not used.
    where: {o: ospf_link}
    when: o.area == 0
    make: {at: $o.node, edit: *frr, after: interface $o.port, replace: network point-to-point, by: network broadcast}
    breaks:
      at: $o.peer
      command: ip route show $o.loopback | grep -qw $o.peer_port || { echo it goes another way; exit 1; }
      says: $o.peer reaches $o.node by their own link
    truth: node/$o.node

  - id: ospf_stub_area_mismatch
    category: routing_control_plane
    about: An area is a stub on one of its routers only.
    where: {o: ospf_link}
    when: o.area != 0
    make: {at: $o.node, edit: *frr, after: network $o.subnet area $o.area, add: area $o.area stub}
    breaks: *adjacent
    truth: node/$o.node

  - id: ospf_area_range_suppression
    category: routing_control_plane
    about: A border router hides one of its area's ranges.
    where: {r: ospf_range}
    make: {at: $r.node, edit: *frr, replace: range $r.prefix, by: range $r.prefix not-advertise}
    breaks: {at: $r.witness, routes: [$r.prefix]}
    truth: node/$r.node

  - id: ospf_acl_block
    category: forwarding_encapsulation_policy
    about: A router's filter drops OSPF.
    where: {o: ospf_link}
    choose: {chain: [input, output]}
    make: {at: $o.node, run: nft add rule inet filter $chain ip protocol ospf counter drop}
    breaks: *adjacent
    truth: node/$o.node

  - id: isis_circuit_level_mismatch
    category: routing_control_plane
    about: A router is level 1 among routers of level 2.
    where: {i: isis_link}
    make: {at: $i.node, edit: *frr, replace: is-type level-2-only, by: is-type level-1}
    breaks: &neighbours {at: $i.peer, isis: $i.peer_port}
    truth: node/$i.node

  - id: isis_authentication_mismatch
    category: routing_control_plane
    about: One end of a link signs its hellos, and demands the same.
    where: {i: isis_link}
    choose: {password: [core-2nd-key, Tq7wLx2p]}
    make: {at: $i.node, edit: *frr, after: interface $i.port, add: isis password md5 $password}
    breaks: *neighbours
    truth: node/$i.node

  - id: isis_metric_style_mismatch
    category: routing_control_plane
    about: A router uses narrow metrics among wide ones. Its adjacencies stay up.
    where: {i: isis_link}
    make: {at: $i.node, edit: *frr, replace: metric-style wide, by: metric-style narrow}
    breaks: {at: $i.peer, routes: [$i.loopback/32]}
    truth: node/$i.node
