# Cables, ports and whole nodes.
faults:
  - id: link_down
    category: link_interface
    about: A cable is cut, and both ends lose the carrier.
    where: {l: link}
    make: {at: $l.node, wire: $l.port, cut: true}
    breaks: &crossing {at: $l.source, via: $l.via, ping: $l.target}
    truth: $l.link

  - id: link_flap
    category: link_interface
    about: A cable fails and recovers every second or two.
    where: {l: link}
    choose: {down: [1, 1.5], up: [1, 1.5, 2]}
    every: [$down, $up]
    ways:
      carrier:
        make: {at: $l.node, wire: $l.port, cut: true}
      behind_a_converter:
        make: {at: $l.node, wire: $l.port, both: true, lose: 100}
    breaks: {<<: *crossing, count: 30, interval: 0.1, within: 0.5}
    truth: $l.link

  - id: link_detach
    category: link_interface
    about: A port vanishes from its node, as when a card or a driver fails.
    where: {l: link}
    make:
      - {at: $l.node, wire: $l.port, cut: true}
      - {at: $l.node, run: ip link delete $l.port}
    breaks: *crossing
    truth: interface/$l.node/$l.port

  - id: link_capacity_bottleneck
    category: link_interface
    about: A cable carries far less than its ports think.
    where: {l: link}
    choose: {rate: [100kbit, 200kbit, 400kbit]}
    ways:
      both_directions:
        make: {at: $l.node, wire: $l.port, both: true, rate: $rate}
      one_direction:
        make: {at: $l.node, wire: $l.port, rate: $rate}
    breaks: {<<: *crossing, size: 1400, count: 200}
    truth: $l.link

  - id: link_packet_corruption
    category: link_interface
    about: A cable damages some frames in one direction.
    where: {l: link}
    choose: {percent: [6, 8, 12]}
    make: {at: $l.node, wire: $l.port, corrupt: $percent}
    breaks: {<<: *crossing, count: 200, interval: 0.002}
    truth: $l.link

  - id: link_latency
    category: link_interface
    about: A cable delays what it carries.
    where: {l: link}
    choose: {delay: [80, 120, 200]}
    ways:
      steady:
        make: {at: $l.node, wire: $l.port, both: true, delay: $delay}
      jittery:
        make: {at: $l.node, wire: $l.port, delay: $delay, jitter: 15}
    breaks: {<<: *crossing, count: 3, rtt: 50}
    truth: $l.link

  - id: silent_egress_packet_loss
    category: link_interface
    about: A port loses a few frames after it has counted them as sent.
    where: {l: link}
    when: l.role in ("router", "switch")
    choose: {percent: [2, 3, 5]}
    make: {at: $l.node, wire: $l.port, lose: $percent}
    breaks: {<<: *crossing, count: 400, interval: 0.002}
    truth: interface/$l.node/$l.port

  - id: interface_shutdown
    category: link_interface
    about: Someone shuts a port that is in use.
    where: {l: link}
    when: l.role in ("router", "switch")
    make: {at: $l.node, run: ip link set $l.port down}
    breaks: *crossing
    truth: interface/$l.node/$l.port

  - id: mtu_mismatch
    category: forwarding_encapsulation_policy
    about: One end of a cable has a smaller MTU than the other.
    where: {l: link}
    when: l.is_routed
    choose: {mtu: [500, 1000, 1280]}
    make: {at: $l.node, run: ip link set $l.port mtu $mtu}
    breaks: {at: $l.peer, via: $l.peer_port, ping: $l.ip, size: 1400}
    truth: interface/$l.node/$l.port

  - id: link_fragmentation_disabled
    category: link_interface
    about: A filter drops a node's longer packets.
    where: {e: endpoint}
    choose: {length: [400, 600, 1000]}
    make: {at: $e.node, run: "nft 'add rule inet filter output meta length > $length counter drop'"}
    breaks: {at: $e.node, ping: $e.far_ip, size: 1200}
    truth: node/$e.node

  - id: device_down
    category: link_interface
    about: A router or a switch loses its power.
    where: {d: node}
    when: d.role in ("router", "switch") and d.witness
    make: &power_cut
      - &silenced {at: $d.node, wire: "*", lose: 100}  # Or its kernel would say goodbye on every connection.
      - {halt: $d.node}
      - {at: $d.node, wire: "*", cut: true}
    breaks: &alive {at: $d.witness, via: $d.via, ping: $d.ip}
    truth: node/$d.node

  - id: host_crash
    category: endpoint_application
    about: A host or a server goes down.
    where: {d: node}
    when: d.role in ("host", "server") and d.witness
    ways:
      power_cut:
        make: *power_cut
      hang:
        make: [*silenced, {halt: $d.node}]
    breaks: *alive
    truth: node/$d.node
