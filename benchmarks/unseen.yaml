# Breakages that are in no catalog, for `python -m benchmarks.unseen`. A model wrote them without sight of the
# investigator. Whoever works on the investigator should not read a set before it has been measured.
#
# `command` runs on `node`, which is the right answer. `proof` succeeds in the healthy lab and fails in the broken one.
first:
  - id: stale_policy_rule
    about: A policy rule left from a trial sends one host's traffic to a table whose next hop is gone.
    scenario: dc_clos
    node: leaf1
    command: |
      ip route add default via 10.1.1.250 table 50
      ip rule add from 10.1.1.12 lookup 50 priority 500
    proof: {node: pc2, command: "curl -fsS -m 2 http://10.1.3.11/"}
    symptom: pc2 cannot open any site

  - id: no_export_community
    about: A leaf tags all that it announces with no-export, so the spines keep its rack to themselves.
    scenario: dc_clos
    node: leaf3
    command: vtysh -c configure -c 'route-map EXPORT permit 100' -c 'set community no-export'
    proof: {node: pc1, command: "curl -fsS -m 2 http://shop.corp.test/"}
    symptom: the shop and the wiki are down

  - id: stale_hosts_entry
    about: A line in a PC's hosts file pins a site to the address of a test server that is gone.
    scenario: dc_clos
    node: pc3
    command: echo '10.1.3.40 shop.corp.test' >>/etc/hosts
    proof: {node: pc3, command: "curl -fsS -m 2 http://shop.corp.test/"}
    symptom: pc3 cannot open the shop

  - id: document_root_missing
    about: A deployment points a web server at a release folder that was never copied.
    scenario: dc_clos
    node: web2
    command: |
      sed -i 's|root /var/www;|root /var/www/releases/42;|' /etc/nginx/nginx.conf
      pkill -x nginx; sleep 1; nginx -e stderr >/dev/null 2>&1
    proof: {node: pc1, command: "curl -fsS -m 2 http://wiki.corp.test/"}
    symptom: the wiki shows an error

  - id: mirror_made_redirect
    about: A capture of a server's port was set up with redirect in place of mirror, so it takes the frames away.
    scenario: dc_clos
    node: leaf4
    command: |
      ip link add span0 type veth peer name span1; ip link set span0 up; ip link set span1 up
      tc qdisc add dev eth3 ingress
      tc filter add dev eth3 parent ffff: protocol ip u32 match u32 0 0 action mirred egress redirect dev span0
    proof: {node: pc1, command: "curl -fsS -m 2 http://mail.corp.test/"}
    symptom: nobody can open the mail site

  - id: uplink_isolated
    about: Port isolation meant for a switch's PCs was applied to its uplink too.
    scenario: campus_lan
    node: access1
    command: for port in eth1 eth2 eth3; do bridge link set dev $port isolated on; done
    proof: {node: pc1, command: "curl -fsS -m 2 http://10.1.4.13/"}
    symptom: pc1 and pc2 have no network

  - id: backend_port_wrong
    about: The balancer's servers are listed with a port that they do not listen on.
    scenario: campus_lan
    node: lb1
    command: |
      sed -i '/^  server /s/:80$/:8080/' /etc/haproxy/haproxy.cfg
      pkill -x haproxy; sleep 1; haproxy -D -f /etc/haproxy/haproxy.cfg >/dev/null 2>&1
    proof: {node: pc3, command: "curl -fsS -m 3 http://shop.corp.test/"}
    symptom: the shop shows an error

  - id: relay_to_old_server
    about: A router relays DHCP to the address that the server used to have.
    scenario: campus_lan
    node: dist2
    command: |
      sed -i 's/,10.1.4.16$/,10.1.4.26/' /etc/dnsmasq.conf
      pkill -x dnsmasq; sleep 1; setsid -f dnsmasq --no-daemon >>/var/log/dnsmasq.log 2>&1
    proof: {node: pc3, command: busybox udhcpc -n -q -t 2 -T 1 -s /bin/true -i eth1}
    symptom: pc3 gets no answer when it asks for an address

  - id: loopback_takes_server_address
    about: A router's new loopback has a server's address, and OSPF spreads it as a host route.
    scenario: campus_lan
    node: core2
    command: |
      ip address add 10.1.4.14/32 dev lo
      vtysh -c configure -c 'router ospf' -c 'network 10.1.4.14/32 area 0'
    proof: {node: pc1, command: "curl -fsS -m 2 http://wiki.corp.test/"}
    symptom: the wiki is down

  - id: resolver_serves_own_subnet
    about: After hardening, the DNS server answers only clients on its own subnet.
    scenario: campus_lan
    node: dns1
    command: |
      echo local-service >>/etc/dnsmasq.conf
      pkill -x dnsmasq; sleep 1; setsid -f dnsmasq --no-daemon >>/var/log/dnsmasq.log 2>&1
    proof: {node: pc5, command: "curl -fsS -m 2 http://shop.corp.test/"}
    symptom: no site opens from the offices

  - id: nat_covers_tunnels
    about: A branch's NAT rule lost its interface, so traffic into the tunnels is translated too.
    scenario: enterprise_branch
    node: branch1
    command: |
      nft flush chain ip nat postrouting
      nft add rule ip nat postrouting ip saddr 10.1.3.0/24 snat to 192.0.2.3
    proof: {node: pc2, command: "curl -fsS -m 2 http://10.1.1.11/"}
    symptom: pc1 and pc2 cannot open the company's sites, though the Internet works

  - id: provider_blocks_udp
    about: The provider's filter against floods drops all UDP to one customer, and with it the tunnels.
    scenario: enterprise_branch
    node: isp1
    command: nft add rule inet filter forward ip daddr 198.51.100.8 udp dport 1024-65535 counter drop
    proof: {node: pc3, command: "curl -fsS -m 2 http://10.1.1.11/"}
    symptom: pc3 and pc4 cannot reach the shop

  - id: wan_default_route_deleted
    about: A branch's default route to its provider was deleted in a clean-up.
    scenario: enterprise_branch
    node: branch2
    command: ip route delete default
    proof: {node: pc4, command: "curl -fsS -m 2 http://203.0.113.11/"}
    symptom: nothing works from pc3 and pc4

  - id: nat_forgets_idle_connections
    about: A NAT router's timeout for established connections was given in the wrong unit, so idle ones die.
    scenario: enterprise_branch
    node: branch1
    command: sysctl -q net.netfilter.nf_conntrack_tcp_timeout_established=2 net.netfilter.nf_conntrack_tcp_loose=0
    proof:
      node: pc2
      command: |
        { sleep 3; printf 'GET / HTTP/1.0\r\n\r\n'; sleep 1; } | timeout 5 busybox nc 203.0.113.11 80 | grep ' 200 OK'
    symptom: connections from pc2 to www1 hang after a short pause

  - id: port_in_wrong_segment
    about: A PC's port was put into the servers' segment.
    scenario: evpn_fabric
    node: leaf2
    command: ip link set eth3 master br10200
    proof: {node: pc2, command: "curl -fsS -m 2 http://10.1.2.11/"}
    symptom: pc2 has no network

  - id: vxlan_udp_port_differs
    about: A leaf's VXLAN port was made anew with Linux's default UDP port, not the standard one.
    scenario: evpn_fabric
    node: leaf2
    command: |
      ip link delete vni10200
      ip link add vni10200 type vxlan id 10200 dstport 8472 local 10.255.0.4 nolearning
      ip link set vni10200 master br10200 up
    proof: {node: pc1, command: "curl -fsS -m 2 http://wiki.corp.test/"}
    symptom: the wiki is down

  - id: segments_not_advertised
    about: A leaf no longer advertises its segments in EVPN, though its sessions stay up.
    scenario: evpn_fabric
    node: leaf3
    command: vtysh -c configure -c 'router bgp' -c 'address-family l2vpn evpn' -c 'no advertise-all-vni'
    proof: {node: pc1, command: "curl -fsS -m 2 http://shop.corp.test/"}
    symptom: no site opens by its name, and pc3 has no network at all

  - id: flow_rewrites_to_old_mac
    about: The flow that delivers to a server writes the MAC address of its former card.
    scenario: sdn_l3_clos
    node: leaf3
    command: |
      ovs-ofctl --strict mod-flows br0 "priority=200,ip,dl_dst=02:00:00:00:00:01,nw_dst=10.1.3.11,\
      actions=mod_dl_src:02:00:00:00:00:01,mod_dl_dst:52:54:00:3a:91:c4,dec_ttl,output:4"
    proof: {node: pc1, command: "curl -fsS -m 2 http://shop.corp.test/"}
    symptom: the shop is down

  - id: group_has_no_buckets
    about: Both spines were drained from a leaf's group for one rack, which leaves it empty.
    scenario: sdn_l3_clos
    node: leaf2
    command: ovs-ofctl -O OpenFlow13 mod-group br0 group_id=5,type=select
    proof: {node: pc3, command: "curl -fsS -m 2 http://shop.corp.test/"}
    symptom: pc3 cannot reach web1 or web2

  - id: openflow_port_no_forward
    about: A switch port was left set not to forward, though its link is up.
    scenario: sdn_l3_clos
    node: leaf1
    command: ovs-ofctl mod-port br0 eth5 no-forward
    proof: {node: pc2, command: "curl -fsS -m 2 http://10.1.3.11/"}
    symptom: pc2 has no network

  - id: farm_member_lacks_vip
    about: One server of the farm has lost the shared address on its loopback.
    scenario: dc_gateway
    node: web2
    command: ip address delete 10.200.0.1/32 dev lo
    proof: {node: pc1, command: "for _ in $(seq 25); do curl -fsS -m 1 http://shop.corp.test/; done"}
    symptom: the shop hangs now and then

  - id: balancer_keeps_retired_server
    about: One of the balancer's buckets leads to a server that was retired.
    scenario: dc_gateway
    node: gateway1
    command: ip route replace default via 10.1.3.14 table 3
    proof: {node: pc3, command: "for _ in $(seq 25); do curl -fsS -m 1 http://shop.corp.test/; done"}
    symptom: the shop does not always load

  - id: overload_bit_left_on
    about: The IS-IS overload bit was left on after maintenance, on a router that is another's only way out.
    scenario: isp_abilene
    node: atlang
    command: vtysh -c configure -c 'router isis core' -c set-overload-bit
    proof: {node: pc1, command: "curl -fsS -m 2 http://10.1.3.11/"}
    symptom: pc1 and pc2 cannot open any site

  - id: next_hop_self_removed
    about: An edge router passes on its customer's routes with a next hop that the backbone cannot resolve.
    scenario: isp_abilene
    node: chinng
    command: |
      vtysh -c configure -c 'router bgp' -c 'address-family ipv4 unicast' \
        -c 'no neighbor 10.255.0.1 next-hop-self' -c 'no neighbor 10.255.0.2 next-hop-self'
    proof: {node: pc1, command: "curl -fsS -m 2 http://shop.corp.test/"}
    symptom: the shop and the wiki are down

second:
  - id: prepend_of_foreign_as
    about: A leaf prepends another leaf's AS number, so that one refuses its routes as a loop.
    scenario: dc_clos
    node: leaf3
    command: vtysh -c configure -c 'route-map EXPORT permit 100' -c 'set as-path prepend 65101 65101'
    proof: {node: pc1, command: "curl -fsS -m 2 http://shop.corp.test/"}
    symptom: pc1 cannot open the shop, though pc3 can

  - id: default_ttl_too_low
    about: A server's default TTL was mistyped, so its packets expire in the fabric.
    scenario: dc_clos
    node: web3
    command: sysctl -q net.ipv4.ip_default_ttl=2
    proof: {node: pc3, command: "curl -fsS -m 2 http://mail.corp.test/"}
    symptom: the mail site is down

  - id: web_listens_on_loopback
    about: A web server was restarted with a developer's configuration that listens only on loopback.
    scenario: dc_clos
    node: web1
    command: |
      sed -i 's/listen 80/listen 127.0.0.1:80/' /etc/nginx/nginx.conf
      pkill -x nginx; sleep 1; nginx -e stderr >/dev/null 2>&1
    proof: {node: pc1, command: "curl -fsS -m 2 http://shop.corp.test/"}
    symptom: the shop is down

  - id: redirect_to_retired_proxy
    about: A leaf still redirects its rack's web traffic to a proxy that is gone.
    scenario: dc_clos
    node: leaf2
    command: |
      nft 'table ip nat { chain prerouting { type nat hook prerouting priority dstnat; }; }'
      nft add rule ip nat prerouting iifname br1 tcp dport 80 dnat to 10.1.4.30:3128
    proof: {node: pc4, command: "curl -fsS -m 2 http://shop.corp.test/"}
    symptom: pc3 and pc4 cannot open any site

  - id: mac_pinned_to_wrong_port
    about: A switch has a server's MAC address pinned to the port that it was on before recabling.
    scenario: campus_lan
    node: rack1
    command: |
      mac=$(bridge fdb show br br0 brport eth5 | grep -v permanent | head -n 1 | cut -d ' ' -f 1)
      bridge fdb replace "$mac" dev eth2 master static sticky
    proof: {node: pc1, command: "curl -fsS -m 2 http://wiki.corp.test/"}
    symptom: the wiki is down

  - id: allow_list_omits_office
    about: The balancer's new list of allowed clients leaves out one office.
    scenario: campus_lan
    node: lb1
    command: |
      sed -i '/bind :80/a\  http-request deny unless { src 10.1.1.0/24 10.1.2.0/24 10.1.4.0/24 }' /etc/haproxy/haproxy.cfg
      pkill -x haproxy; sleep 1; haproxy -D -f /etc/haproxy/haproxy.cfg >/dev/null 2>&1
    proof: {node: pc5, command: "curl -fsS -m 3 http://shop.corp.test/"}
    symptom: the shop shows an error on pc5

  - id: reservation_has_wrong_mac
    about: A PC's DHCP reservation has another card's MAC address, and there is no pool to fall back on.
    scenario: campus_lan
    node: dhcp1
    command: |
      sed -i 's/^dhcp-host=.*,10.1.2.12$/dhcp-host=52:54:00:7c:10:e2,10.1.2.12/' /etc/dnsmasq.conf
      pkill -x dnsmasq; sleep 1; setsid -f dnsmasq --no-daemon >>/var/log/dnsmasq.log 2>&1
    proof: {node: pc4, command: busybox udhcpc -n -q -t 2 -T 1 -s /bin/true -i eth1}
    symptom: pc4 gets no answer when it asks for an address

  - id: area_filter_hides_servers
    about: A border router's filter of summaries into its area leaves out the servers' LAN.
    scenario: campus_lan
    node: dist1
    command: |
      vtysh -c configure -c 'ip prefix-list AREA1 seq 10 permit 10.1.0.0/22 le 24' \
        -c 'ip prefix-list AREA1 seq 20 permit 10.0.0.0/16 le 32' \
        -c 'ip prefix-list AREA1 seq 30 permit 10.255.0.0/16 le 32' \
        -c 'router ospf' -c 'area 1 filter-list prefix AREA1 in'
    proof: {node: pc5, command: "curl -fsS -m 2 http://10.1.4.13/"}
    symptom: pc5 and pc6 cannot open any site

  - id: public_address_routed_elsewhere
    about: The provider routes a branch's public address to another customer.
    scenario: enterprise_branch
    node: isp1
    command: ip route replace 192.0.2.4/32 via 198.51.100.6
    proof: {node: pc4, command: "curl -fsS -m 2 http://203.0.113.11/"}
    symptom: pc3 and pc4 cannot reach www1

  - id: tunnel_addresses_swapped
    about: A branch's two tunnels were given each other's inner addresses.
    scenario: enterprise_branch
    node: branch1
    command: |
      ip -4 address flush dev wg1; ip -4 address flush dev wg2
      ip address add 10.0.0.6/31 dev wg1; ip address add 10.0.0.2/31 dev wg2
    proof: {node: pc2, command: "curl -fsS -m 2 http://10.1.1.11/"}
    symptom: pc1 and pc2 cannot open the company's sites

  - id: firewall_forgets_replies
    about: A hub's new default-deny firewall admits new connections to its servers, but has no rule for the replies.
    scenario: enterprise_branch
    node: hub2
    command: |
      nft add rule inet filter forward oifname br1 ip saddr 10.0.0.0/8 accept
      nft add rule inet filter forward iifname != br1 oifname != br1 accept
      nft add rule inet filter forward iifname br1 ct state new accept
      nft 'chain inet filter forward { policy drop; }'
    proof: {node: pc2, command: "curl -fsS -m 2 http://wiki.corp.test/"}
    symptom: the wiki is down

  - id: vxlan_port_out_of_bridge
    about: A leaf's VXLAN port was not put back into its bridge after a change.
    scenario: evpn_fabric
    node: leaf3
    command: ip link set vni10100 nomaster
    proof: {node: pc3, command: "curl -fsS -m 2 http://10.1.2.11/"}
    symptom: pc3 has no network

  - id: gateway_answers_no_arp
    about: A mistyped kernel setting makes the gateway ignore ARP on the users' LAN.
    scenario: evpn_fabric
    node: gateway1
    command: sysctl -q net.ipv4.conf.br1.arp_ignore=8
    proof: {node: pc2, command: "ip neighbour flush all; curl -fsS -m 2 http://10.1.2.11/"}
    symptom: the PCs keep losing the sites, though they reach each other

  - id: shaper_burst_below_mtu
    about: A shaper on a leaf's VXLAN port has a bucket smaller than a full frame, so no full frame passes.
    scenario: evpn_fabric
    node: leaf1
    command: tc qdisc add dev vni10100 root tbf rate 100mbit burst 1000 latency 50ms
    proof: {node: pc2, command: "curl -fsS -m 3 -o /dev/null http://shop.corp.test/large"}
    symptom: downloads hang on pc2 and pc3, though small pages open

  - id: port_renumbered
    about: A port was taken out of a switch and added again, and got another number than its flows use.
    scenario: sdn_l3_clos
    node: leaf4
    command: |
      ovs-vsctl del-port br0 eth4
      ovs-vsctl add-port br0 eth4 -- set interface eth4 ofport_request=14
    proof: {node: pc1, command: "curl -fsS -m 2 http://mail.corp.test/"}
    symptom: the mail site is down

  - id: meter_in_wrong_unit
    about: A meter on the flow to one rack was meant to be in megabits, but is in kilobits.
    scenario: sdn_l3_clos
    node: leaf3
    command: |
      ovs-ofctl -O OpenFlow13 add-meter br0 meter=1,kbps,band=type=drop,rate=500
      ovs-ofctl -O OpenFlow13 --strict mod-flows br0 \
        priority=100,ip,dl_dst=02:00:00:00:00:01,nw_dst=10.1.1.0/24,actions=meter:1,dec_ttl,group:3
    proof: {node: pc1, command: "curl -fsS -m 4 -o /dev/null http://shop.corp.test/large"}
    symptom: downloads from the shop are slow on pc1

  - id: bgp_left_shut_down
    about: The gateway's BGP was shut down for maintenance and never brought back.
    scenario: dc_gateway
    node: gateway1
    command: vtysh -c configure -c 'router bgp' -c 'bgp shutdown'
    proof: {node: pc1, command: "curl -fsS -m 2 http://shop.corp.test/"}
    symptom: the shop is down

  - id: name_service_skips_dns
    about: A PC's name service no longer consults DNS.
    scenario: dc_gateway
    node: pc2
    command: "sed -i 's/^hosts:.*/hosts: files/' /etc/nsswitch.conf"
    proof: {node: pc2, command: "curl -fsS -m 2 http://shop.corp.test/"}
    symptom: pc2 cannot open the shop

  - id: loopback_left_out_of_isis
    about: An edge router's loopback was taken out of IS-IS, so its iBGP sessions have no way back.
    scenario: isp_abilene
    node: nycmng
    command: vtysh -c configure -c 'interface lo' -c 'no ip router isis core'
    proof: {node: pc3, command: "curl -fsS -m 2 http://10.1.3.11/"}
    symptom: pc3 and pc4 cannot open any site

  - id: table_map_on_transit_router
    about: A route reflector keeps customers' routes out of its kernel to save memory, though it also carries traffic.
    scenario: isp_abilene
    node: atlang
    command: |
      vtysh -c configure -c 'ip prefix-list LOOPBACKS seq 10 permit 10.255.0.0/16 le 32' \
        -c 'route-map FIB permit 10' -c 'match ip address prefix-list LOOPBACKS' -c exit \
        -c 'router bgp' -c 'address-family ipv4 unicast' -c 'table-map FIB'
    proof: {node: pc1, command: "curl -fsS -m 2 http://10.1.3.11/"}
    symptom: pc1 cannot reach web1
