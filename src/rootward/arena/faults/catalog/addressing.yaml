# Addresses, neighbours, DHCP and DNS.
faults:
  - id: host_missing_ip
    category: addressing_neighbor_naming
    about: A host has no address.
    where: {e: endpoint}
    when: not e.leased
    make: {at: $e.node, run: ip -4 address flush dev $e.port}
    breaks: &reachable {at: $e.far_node, ping: $e.ip}
    truth: interface/$e.node/$e.port

  - id: host_incorrect_ip
    category: addressing_neighbor_naming
    about: A host has the wrong address.
    where: {e: endpoint}
    when: not e.leased and e.spare_ip
    ways:
      same_subnet:
        make:
          at: $e.node
          run: |
            ip -4 address flush dev $e.port; ip address add $e.spare_ip/$e.length dev $e.port
            ip route add default via $e.gateway
      other_subnet:
        choose: {wrong: [192.168.1.20, 172.16.5.11, 10.99.1.12]}
        make:
          at: $e.node
          run: |
            ip -4 address flush dev $e.port; ip address add $wrong/$e.length dev $e.port
            ip route add default via $e.gateway dev $e.port onlink
    breaks: *reachable
    truth: interface/$e.node/$e.port

  - id: host_incorrect_netmask
    category: addressing_neighbor_naming
    about: A host's mask is so short that it looks for remote hosts on its own LAN.
    where: {e: endpoint}
    when: not e.leased and e.ip.split(".")[:2] == e.far_ip.split(".")[:2]
    choose: {length: [8, 12, 16]}
    make:
      at: $e.node
      run: ip -4 address flush dev $e.port; ip address add $e.ip/$length dev $e.port; ip route add default via $e.gateway
    breaks: &reaches {at: $e.node, ping: $e.far_ip}
    truth: interface/$e.node/$e.port

  - id: host_incorrect_gateway
    category: addressing_neighbor_naming
    about: A host's default route does not lead to its router.
    ways:
      unused_address:
        where: {e: endpoint}
        when: not e.leased and e.spare_ip
        make: {at: $e.node, run: ip route replace default via $e.spare_ip, undo: &right ip route replace default via $e.gateway}
      another_host:
        where: {e: endpoint, other: endpoint}
        when: not e.leased and other.subnet == e.subnet and other.node != e.node and other.role == "host"
        make: {at: $e.node, run: ip route replace default via $other.ip, undo: *right}
    breaks: *reaches
    truth: node/$e.node

  - id: host_incorrect_dns
    category: addressing_neighbor_naming
    about: A host asks the wrong resolver.
    where: {v: visit, e: endpoint, d: dns_server}
    when: v.site and e.node == v.node and not e.leased
    choose: {wrong: [$e.spare_ip, 192.0.2.53, 127.0.0.53]}
    make: {at: $e.node, edit: /etc/resolv.conf, replace: nameserver $d.ip, by: nameserver $wrong}
    breaks: &resolves {at: $v.node, dns: $v.site, gives: $v.server_ip}
    truth: node/$e.node

  - id: host_ip_conflict
    category: addressing_neighbor_naming
    about: A host takes another's address.
    where: {e: endpoint, owner: endpoint}
    when: e.subnet == owner.subnet and e.node != owner.node and not e.leased
    make:
      at: $e.node
      run: |
        ip -4 address flush dev $e.port; ip address add $owner.ip/$e.length dev $e.port
        ip route add default via $e.gateway
    breaks:
      at: $owner.node
      command: busybox arping -q -D -c 1 -w 1 -I $owner.port $owner.ip || { echo another host answers; exit 1; }
      says: only $owner.node answers for $owner.ip
      within: 5
    truth: interface/$e.node/$e.port

  - id: mac_address_conflict
    category: addressing_neighbor_naming
    about: A host takes another's MAC address.
    where: {e: endpoint, owner: endpoint}
    when: e.subnet == owner.subnet and e.node != owner.node
    make: {at: $e.node, run: ip link set $e.port address $owner.mac}
    breaks: {at: $owner.node, ping: $e.ip}
    truth: interface/$e.node/$e.port

  - id: arp_cache_poisoning
    category: security
    about: A host holds a false MAC address for its gateway.
    where: {e: endpoint, other: endpoint}
    when: e.node != other.node and not (e.subnet == other.subnet and other.role == "server")
    make:
      at: $e.node
      run: ip neighbour replace $e.gateway lladdr $other.mac dev $e.port nud permanent
      undo: ip neighbour delete $e.gateway dev $e.port
    breaks: *reaches
    truth: node/$e.node

  - id: dhcp_service_down
    category: addressing_neighbor_naming
    about: The DHCP server is not running.
    where: &scope {d: dhcp_scope, e: endpoint}
    when: e.subnet == d.subnet
    ways:
      crashed:
        make: {at: $d.node, run: pkill -9 -x dnsmasq}
        breaks:
          at: $e.node
          command: busybox udhcpc -n -q -t 1 -T 1 -s /bin/true -i $e.port
          says: $e.node is offered a lease
          within: 5
      never_started:
        make: {at: $d.node, edit: startup, remove: "setsid -f dnsmasq --no-daemon >>/var/log/dnsmasq.log 2>&1"}
        breaks: *reaches
    truth: node/$d.node

  - id: dhcp_missing_subnet
    category: addressing_neighbor_naming
    about: The DHCP server has no range for one subnet.
    where: *scope
    when: e.subnet == d.subnet
    make:
      at: $d.node
      edit: &dnsmasq /etc/dnsmasq.conf
      remove:
        - dhcp-range=set:$d.tag,$d.network,static,$d.netmask,12h
        - dhcp-option=tag:$d.tag,option:router,$e.gateway
        - dhcp-option=tag:$d.tag,option:netmask,$d.netmask
        - dhcp-option=tag:$d.tag,option:dns-server,$d.resolver
    breaks: *reaches
    truth: node/$d.node

  - id: dhcp_spoofed_gateway
    category: security
    about: The DHCP server hands out a false gateway.
    where: *scope
    when: e.subnet == d.subnet
    make: {at: $d.node, edit: *dnsmasq, replace: "router,$e.gateway", by: "router,$e.spare_ip"}
    breaks: *reaches
    truth: node/$d.node

  - id: dhcp_spoofed_dns
    category: security
    about: The DHCP server hands out a false resolver.
    where: {d: dhcp_scope, e: endpoint, v: visit}
    when: e.subnet == d.subnet and v.node == e.node
    choose: {wrong: [$e.spare_ip, 192.0.2.53]}
    make: {at: $d.node, edit: *dnsmasq, replace: "$d.tag,option:dns-server,$d.resolver", by: "$d.tag,option:dns-server,$wrong"}
    breaks: *resolves
    truth: node/$d.node

  - id: dhcp_spoofed_subnet
    category: security
    about: The DHCP server hands out a mask that leaves the gateway outside the subnet.
    where: *scope
    when: e.subnet == d.subnet
    choose: {mask: [255.255.255.252, 255.255.255.248]}
    make: {at: $d.node, edit: *dnsmasq, replace: "$d.tag,option:netmask,$d.netmask", by: "$d.tag,option:netmask,$mask"}
    breaks: *reaches
    truth: node/$d.node

  - id: dns_service_down
    category: addressing_neighbor_naming
    about: The DNS server does not answer.
    where: &lookup {d: dns_server, v: visit}
    when: v.site
    ways:
      crashed:
        make: {at: $d.node, run: pkill -9 -x dnsmasq}
      hung:
        make: {at: $d.node, run: pkill -STOP -x dnsmasq, undo: pkill -CONT -x dnsmasq}
    breaks: *resolves
    truth: node/$d.node

  - id: dns_record_error
    category: addressing_neighbor_naming
    about: A site's record is wrong or missing.
    where: {d: dns_server, v: visit, e: endpoint}
    when: v.site and e.node == d.node
    ways:
      wrong_address:
        make: {at: $d.node, edit: *dnsmasq, replace: "$v.site,$v.server_ip", by: "$v.site,$e.spare_ip"}
      missing:
        make: {at: $d.node, edit: *dnsmasq, remove: "host-record=$v.site,$v.server_ip"}
    breaks: *resolves
    truth: node/$d.node

  - id: dns_lookup_latency
    category: addressing_neighbor_naming
    about: The DNS server's answers come late.
    where: *lookup
    when: v.site
    choose: {delay: [1000, 1500]}
    make: {at: $d.node, wire: $d.port, match: udp sport 53, delay: $delay}
    breaks: {<<: *resolves, within: 0.8}
    truth: node/$d.node
