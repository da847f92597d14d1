# OpenFlow.
faults:
  - id: sdn_controller_crash
    category: management_orchestration_plane
    about: The controller has stopped.
    where: &served {c: controller, e: endpoint}
    ways:
      crashed:
        make: {at: $c.node, run: "pkill -9 -f 'fabric_controller[.]py'"}
      hung:
        make: {at: $c.node, run: "pkill -STOP -f 'fabric_controller[.]py'"}
    breaks: &answered
      at: $e.node
      command: busybox arping -q -f -w 1 -I $e.port $e.gateway || { echo no answer; exit 1; }
      says: $e.node finds its gateway by ARP
      within: 5
    truth: node/$c.node

  - id: southbound_port_block
    category: management_orchestration_plane
    about: The controller's filter drops OpenFlow.
    where: *served
    choose: {verdict: [drop, reject with tcp reset]}
    make: {at: $c.node, run: nft add rule inet filter input tcp dport $c.port counter $verdict}
    breaks: *answered
    truth: node/$c.node

  - id: southbound_port_mismatch
    category: management_orchestration_plane
    about: The controller listens on another port than the switches dial.
    where: *served
    choose: {port: [6633, 6654]}
    make: {at: $c.node, edit: startup, replace: listen-port $c.port, by: listen-port $port}
    breaks: *answered
    truth: node/$c.node

  - id: flow_rule_shadowing
    category: forwarding_encapsulation_policy
    about: A rule of higher priority drops the traffic to one rack.
    where: {s: openflow_switch, e: endpoint}
    choose: {priority: [150, 250, 1000]}
    when: s.node == e.attached_to
    make:
      at: $s.node
      run: ovs-ofctl add-flow br0 priority=$priority,ip,nw_dst=$e.far_subnet,actions=drop
      undo: ovs-ofctl --strict del-flows br0 priority=$priority,ip,nw_dst=$e.far_subnet
    breaks: &reaches {at: $e.node, ping: $e.far_ip}
    truth: node/$s.node

  - id: flow_rule_loop
    category: forwarding_encapsulation_policy
    about: A leaf and a spine send the traffic to one rack back and forth.
    where: {u: uplink, e: endpoint}
    when: u.node == e.attached_to
    make:
      - at: $u.node
        run: |
          ovs-ofctl add-flow br0 priority=160,ip,in_port=$u.port,nw_dst=$e.far_subnet,actions=dec_ttl,in_port
          ovs-ofctl add-flow br0 priority=150,ip,nw_dst=$e.far_subnet,actions=dec_ttl,output:$u.port
      - at: $u.peer
        run: ovs-ofctl add-flow br0 priority=160,ip,in_port=$u.peer_port,nw_dst=$e.far_subnet,actions=dec_ttl,in_port
    breaks: *reaches
    truth: [node/$u.node, node/$u.peer]
    any_of: true

  - id: switch_datapath_id_conflict
    category: management_orchestration_plane
    about: A leaf has another switch's datapath id, and gets that one's rules.
    where: {s: openflow_switch, other: openflow_switch, e: endpoint}
    when: s.node == e.attached_to and other.node != s.node
    make: {at: $s.node, edit: startup, replace: $s.datapath_id, by: $other.datapath_id}
    breaks: *reaches
    truth: node/$s.node
