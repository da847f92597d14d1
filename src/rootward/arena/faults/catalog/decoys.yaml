# Oddities that every real network has, and that harm nothing.
decoys:
  - id: old_filter_rule
    about: A filter drops a service that nobody uses.
    where: {d: node}
    choose: {traffic: [tcp dport 445, udp dport 161, tcp dport 3389, ip saddr 198.18.0.0/15], chain: [input, forward]}
    make: {at: $d.node, run: nft add rule inet filter $chain $traffic counter drop}

  - id: unused_discard_route
    about: A router discards a prefix that is not in use.
    where: {d: node}
    when: d.role == "router"
    choose: {prefix: [198.18.0.0/15, 10.250.0.0/16, 172.31.0.0/16]}
    make: {at: $d.node, run: ip route add blackhole $prefix}

  - id: retired_bgp_neighbour
    about: A neighbour that is gone is still configured, and shut down.
    where: {r: router}
    when: r.asn
    choose: {ip: [10.0.200.1, 10.0.201.3], asn: [64700, 65300]}
    make:
      at: $r.node
      edit: &frr /etc/frr/frr.conf
      after: no bgp default ipv4-unicast
      add: [neighbor $ip remote-as $asn, neighbor $ip shutdown]

  - id: unused_policy
    about: A route map that denies everything is applied nowhere.
    where: {r: router}
    choose: {name: [MAINTENANCE, DRAIN, OLD-OUT]}
    make: {at: $r.node, edit: *frr, after: service integrated-vtysh-config, add: ["!", route-map $name deny 10, exit]}

  - id: spare_port_down
    about: A port with nothing plugged in is down.
    where: {d: node}
    when: d.role in ("router", "switch")
    make: {at: $d.node, run: ip link add spare1 type veth peer name spare2}

  - id: stale_neighbour_entry
    about: A host has a fixed ARP entry for a machine that is gone.
    where: {e: endpoint}
    when: e.spare_ip
    make: {at: $e.node, run: "ip neighbour add $e.spare_ip lladdr 02:5e:10:44:9a:07 dev $e.port nud permanent"}

  - id: generous_shaper
    about: A port is shaped to far more than it carries.
    where: {l: link}
    when: l.is_routed
    choose: {rate: [1gbit, 10gbit]}
    make: {at: $l.node, run: tc qdisc add dev $l.port root tbf rate $rate burst 4mb latency 200ms}

  - id: jumbo_link
    about: Both ends of one link have a larger MTU than the rest.
    where: {l: link}
    when: l.is_routed
    make:
      - {at: $l.node, edit: startup, after: "ip -batch - <<'END'", add: link set $l.port mtu 4000}
      - {at: $l.peer, edit: startup, after: "ip -batch - <<'END'", add: link set $l.peer_port mtu 4000}

  - id: light_background_job
    about: A server packs a little data now and then.
    where: {d: node}
    when: d.role == "server"
    make: {at: $d.node, start: "while sleep 5; do head -c 200k /dev/urandom | gzip; done"}

  - id: failed_logins
    about: A node's log has some failed logins.
    where: {d: node}
    choose: {user: [backup, admin, nagios]}
    make: {at: $d.node, run: busybox logger -t login -p auth.notice FAILED LOGIN $n FOR $user, repeat: 3}
