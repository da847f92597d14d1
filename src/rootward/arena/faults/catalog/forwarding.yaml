# Filters, routes, tunnels and NAT.
faults:
  - id: arp_acl_block
    category: forwarding_encapsulation_policy
    about: A filter drops a node's ARP.
    where: {e: endpoint}
    choose: {hook: [input, output]}
    make:
      at: $e.node
      run: |
        nft 'table arp filter { chain $hook { type filter hook $hook priority filter; counter drop; }; }'
        ip neighbour flush all
      undo: nft delete table arp filter
    breaks: &reaches {at: $e.node, ping: $e.far_ip}
    truth: node/$e.node

  - id: icmp_acl_block
    category: forwarding_encapsulation_policy
    about: A filter drops ICMP.
    where: {e: endpoint}
    choose: {chain: [input, output], icmp: [ip protocol icmp, "icmp type '{ echo-request, echo-reply }'"]}
    ways:
      on_the_host:
        make: {at: $e.node, run: nft add rule inet filter $chain $icmp counter drop, undo: nft flush chain inet filter $chain}
        truth: node/$e.node
      on_its_router:
        when: e.router
        make: {at: $e.router, run: nft add rule inet filter forward $icmp counter drop, undo: nft flush chain inet filter forward}
        truth: node/$e.router
    breaks: *reaches

  - id: http_acl_block
    category: forwarding_encapsulation_policy
    about: A filter drops HTTP.
    where: {v: visit, e: endpoint}
    when: v.site and e.node == v.node
    ways:
      on_the_client:
        make: {at: $v.node, run: nft add rule inet filter output tcp dport 80 counter drop, undo: nft flush chain inet filter output}
        truth: node/$v.node
      on_its_router:
        when: v.site and e.node == v.node and e.router
        make: {at: $e.router, run: nft add rule inet filter forward tcp dport 80 counter drop, undo: nft flush chain inet filter forward}
        truth: node/$e.router
      on_the_server:
        when: v.server and e.node == v.node
        make: {at: $v.server, run: nft add rule inet filter input tcp dport 80 counter reject with tcp reset, undo: nft flush chain inet filter input}
        truth: node/$v.server
    breaks: &fetches {at: $v.node, http: $v.url, within: 1}

  - id: dns_port_blocked
    category: forwarding_encapsulation_policy
    about: A filter drops DNS.
    where: {v: visit, d: dns_server}
    when: v.site
    choose: {dns: ["meta l4proto '{ tcp, udp }' th dport 53"]}
    ways:
      on_the_server:
        make: {at: $d.node, run: nft add rule inet filter input $dns counter drop, undo: nft flush chain inet filter input}
        truth: node/$d.node
      on_the_client:
        make: {at: $v.node, run: nft add rule inet filter output $dns counter drop, undo: nft flush chain inet filter output}
        truth: node/$v.node
    breaks: {at: $v.node, dns: $v.site, gives: $v.server_ip}

  - id: icmp_frag_needed_filter_misconfiguration
    category: forwarding_encapsulation_policy
    about: A router drops its own "fragmentation needed", so large transfers into a tunnel hang.
    where: {v: visit, e: endpoint, t: tunnel}
    when: e.node == v.server and t.node == e.router
    make:
      at: $t.node
      run: nft add rule inet filter output icmp type destination-unreachable icmp code frag-needed counter drop
    # A sender remembers a path's MTU for ten minutes. This starts from when it has forgotten.
    breaks:
      at: $e.node
      command: |
        ip route flush cache
        ping -n -c1 -W1 -Mdo -s 1472 $v.ip 2>&1 | grep -q 'Frag needed' || { echo no word comes; exit 1; }
      says: $e.node is told the MTU of the path to $v.node
    truth: node/$t.node

  - id: host_static_blackhole
    category: forwarding_encapsulation_policy
    about: A router has a static route that discards traffic to a remote LAN or host.
    where: {e: endpoint, r: router}
    when: r.node == e.router
    choose: {target: [$e.far_subnet, $e.far_ip/32]}
    ways:
      in_the_kernel:
        make: {at: $r.node, run: ip route add blackhole $target, undo: ip route delete blackhole $target}
      in_frr:
        make: {at: $r.node, edit: /etc/frr/frr.conf, after: service integrated-vtysh-config, add: ["!", ip route $target blackhole]}
    breaks: *reaches
    truth: node/$r.node

  - id: rib_fib_inconsistency
    category: forwarding_encapsulation_policy
    about: The kernel's route has a dead next hop, while FRR still shows the right one.
    where: {e: endpoint, p: bgp_prefix}
    when: p.prefix == e.subnet and e.spare_ip
    make: {at: $p.node, run: ip route replace $e.far_subnet via $e.spare_ip proto bgp metric 20}
    breaks: *reaches
    truth: node/$p.node

  - id: ip_forwarding_disabled
    category: forwarding_encapsulation_policy
    about: A router no longer forwards, though its sessions stay up.
    where: {e: endpoint}
    when: e.router
    make: {at: $e.router, run: sysctl -q net.ipv4.ip_forward=0, undo: sysctl -q net.ipv4.ip_forward=1}
    breaks: *reaches
    truth: node/$e.router

  - id: device_forwarding_packet_corruption
    category: forwarding_encapsulation_policy
    about: A router flips a bit in some of the TCP packets that it forwards, and their checksums hide it.
    where: {v: visit, e: endpoint}
    when: v.site and e.node == v.node and e.router and v.server
    choose: {percent: [2, 4]}
    make: {at: $e.router, wire: "*", match: tcp sport != 179 tcp dport != 179, corrupt: $percent, silently: true}
    breaks:
      at: $v.node
      command: |
        [ "$(curl -sf ${v.url}large | sha256sum)" = "$(seq 150000 | sha256sum)" ] || { echo it differs; exit 1; }
      says: $v.node downloads ${v.url}large intact
      within: 8
    truth: node/$e.router

  - id: device_flow_blackhole
    category: forwarding_encapsulation_policy
    about: A router loses every packet of some TCP and UDP flows. Ping passes.
    where: {v: visit, e: endpoint}
    when: e.node == v.node and e.router
    make:
      at: $e.router
      wire: "*"
      match: meta l4proto tcp th sport != 179 th dport != 179 jhash th sport . th dport mod 4 0
      lose: 100
    breaks: {<<: *fetches, times: 25}
    truth: node/$e.router

  - id: wireguard_allowed_ips_misconfiguration
    category: forwarding_encapsulation_policy
    about: A tunnel's AllowedIPs leaves out the LAN behind its peer.
    where: {t: tunnel, e: endpoint, far: endpoint}
    when: e.router == t.node and far.router == t.peer
    make: {at: $t.node, edit: $t.file, replace: ", $far.subnet", by: ""}
    breaks: {at: $e.node, ping: $far.ip}
    truth: interface/$t.node/$t.port

  - id: wireguard_peer_key_misconfiguration
    category: forwarding_encapsulation_policy
    about: A tunnel has an old key for its peer.
    where: {t: tunnel}
    make: {at: $t.node, edit: $t.file, replace: $t.peer_key, by: $t.retired_key}
    breaks: &tunnelled {at: $t.node, via: $t.port, ping: $t.peer_ip}
    truth: interface/$t.node/$t.port

  - id: host_vpn_membership_missing
    category: forwarding_encapsulation_policy
    about: A hub no longer lists one of its peers.
    where: {t: tunnel}
    when: t.tier == "hub"
    make: {at: $t.node, edit: $t.file, replace: $t.peer_section, by: ""}
    breaks: *tunnelled
    truth: node/$t.node

  - id: snat_port_pool_exhaustion
    category: service_networking
    about: NAT has too few ports for its users' connections.
    where: {n: nat, s: subscriber}
    when: s.router == n.node
    choose: {ports: [20000-20031, 40000-40063]}
    make:
      at: $n.node
      edit: startup
      replace: snat to $n.public_ip
      by: meta l4proto { tcp, udp, icmp } snat to $n.public_ip:$ports
    breaks: {at: $s.node, connect: $s.server_ip, count: 70, within: 4}
    truth: node/$n.node

  - id: nat_mapping_removed_without_drain
    category: service_networking
    about: A public address is withdrawn while connections still use it.
    where: {n: nat, s: subscriber}
    when: s.router == n.node
    make:
      at: $n.node
      run: |
        nft 'flush chain ip nat postrouting; add rule ip nat postrouting oifname $n.port ip saddr 10.0.0.0/8 masquerade'
        ip address delete $n.public_ip/32 dev lo
        conntrack -D --reply-dst $n.public_ip
    breaks: {at: $s.node, command: $s.feed_grows, says: $s.node still gets its feed, within: 10}
    truth: node/$n.node
