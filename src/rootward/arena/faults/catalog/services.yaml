# Balancers, queues, processors and floods.
faults:
  - id: web_service_down
    category: endpoint_application
    about: A web server does not answer.
    where: {w: web_server, v: visit}
    when: v.server == w.node
    ways:
      crashed:
        make: {at: $w.node, run: pkill -9 -x nginx}
      hung:
        make: {at: $w.node, run: pkill -STOP -x nginx, undo: pkill -CONT -x nginx}
    breaks: &fetches {at: $v.node, http: $v.url, within: 1}
    truth: node/$w.node

  - id: sender_application_delay
    category: endpoint_application
    about: A web server sends slowly.
    where: {w: web_server, v: visit}
    when: v.server == w.node
    choose: {rate: [20k, 50k, 100k]}
    make: {at: $w.node, edit: /etc/nginx/nginx.conf, after: root /var/www;, add: limit_rate $rate;}
    breaks: {at: $v.node, http: "${v.url}large", within: 3}
    truth: node/$w.node

  - id: sender_resource_contention
    category: endpoint_application
    about: A web server shares one processor with a crowd of other jobs.
    where: {w: web_server, v: visit}
    when: v.server == w.node
    choose: &jobs {job: [gzip -9 -c </dev/urandom, sha256sum /dev/zero]}
    make:
      - {at: $w.node, start: exec $job, repeat: 16}
      - {at: $w.node, confine: true}
    breaks: {at: $v.node, http: "${v.url}large", compressed: true, within: 10, slowdown: 3}
    truth: node/$w.node

  - id: receiver_resource_contention
    category: endpoint_application
    about: A client shares one processor with a crowd of other jobs.
    where: {v: visit}
    when: v.server
    choose: *jobs
    make:
      - {at: $v.node, start: exec $job, repeat: 16}
      - {at: $v.node, confine: true}
    breaks:
      at: $v.node
      command: curl -sf ${v.url}large | gzip -6 >/dev/null
      says: $v.node downloads and packs ${v.url}large at its usual speed
      within: 10
      slowdown: 3
    truth: node/$v.node

  - id: load_balancer_overload
    category: service_networking
    about: A load balancer with one processor gets more requests than it can serve.
    where: {b: balancer, v: visit, other: visit}
    when: v.server == b.node and other.server == b.node and other.node != v.node
    choose: {users: [60, 100]}
    make:
      - {at: $b.node, confine: true}
      - {at: $other.node, start: "while :; do ab -r -t 600 -c $users -H 'Accept-Encoding: gzip' ${v.url}large; sleep 0.2; done"}
    needs: ab
    breaks: {at: $v.node, http: "${v.url}large", compressed: true, within: 5, slowdown: 3}
    truth: node/$b.node

  - id: lb_connection_state_exhaustion
    category: service_networking
    about: A balancer may keep far too few connections.
    where: {b: l4_balancer, v: visit}
    choose: {limit: [4, 6, 8]}
    make: {at: $b.node, edit: startup, replace: ct count over 256, by: ct count over $limit}
    breaks: {at: $v.node, connect: $b.ip, count: 20}
    truth: node/$b.node

  - id: lb_pending_connection_update_race
    category: service_networking
    about: A balancer takes seconds to learn a connection, so a change to its pool resets the young ones.
    where: {b: l4_balancer, v: visit}
    choose: {wait: [5s, 8s]}
    make:
      - at: $b.node
        edit: startup
        after: table ip balancer {
        add: set learning { type ipv4_addr . inet_service; flags dynamic, timeout; timeout $wait; }
      - at: $b.node
        edit: startup
        replace: "    ct mark set meta mark"
        by: |2-
              tcp flags syn add @learning { ip saddr . tcp sport }
              ip saddr . tcp sport != @learning ct mark set meta mark
    breaks:
      at: $v.node
      command: |
        { sleep 1.5; printf 'GET / HTTP/1.0\r\n\r\n'; } | busybox nc $b.ip 80 | grep -q ' 200 OK' ||
          { echo it is reset; exit 1; }
      says: a connection from $v.node to $b.ip outlasts a change to the pool
      within: 5
    truth: node/$b.node

  - id: incast_traffic_network_limitation
    category: traffic_queueing_resource
    about: The port that faces a receiver of bursts has a very short queue.
    where: {l: link, v: visit, e: endpoint}
    when: l.peer == v.node and e.node == v.node and v.server and l.bridge
    choose: {queue: [8kb, 16kb]}
    make:
      - {at: $l.node, run: tc qdisc add dev $l.port root tbf rate 20mbit burst 4kb limit $queue}
      - {at: $v.node, start: "while sleep 1; do curl -s -Z --parallel-immediate -r 0-60000 '${v.url}large?[1-8]'; done"}
    breaks:
      at: $e.far_node
      command: ping -nq -l 80 -c 80 -s 1200 -W 1 $v.ip | grep 'packet loss' | tee /dev/stderr | grep -q ' 0% '
      says: a burst of 80 packets reaches $v.node whole
      within: 5
    truth: interface/$l.node/$l.port

  - id: tcp_receive_window_limited
    category: traffic_queueing_resource
    about: A client's TCP receive window is tiny and may not grow.
    where: {v: far_download}
    choose: {bytes: [4096, 6144, 8192]}
    make: {at: $v.node, run: "sysctl -q net.ipv4.tcp_moderate_rcvbuf=0 net.ipv4.tcp_rmem='4096 $bytes $bytes'"}
    breaks: {at: $v.node, http: $v.url, within: 2}
    truth: node/$v.node

  - id: vrf_dscp_remarking
    category: forwarding_encapsulation_policy
    about: Voice loses its mark on the way into a tunnel, and queues behind bulk traffic.
    where: {t: tunnel}
    make:
      at: $t.node
      run: iptables -t mangle -A POSTROUTING -o $t.port -m dscp --dscp-class EF -j DSCP --set-dscp-class BE
    needs: iptables
    breaks:
      at: $t.node
      command: |
        ping -nqf -w 2 -S 1000000 -l 300 -s 1300 $t.peer_ip >/dev/null &
        sleep 0.5; quickest=$(ping -nq -c 8 -i 0.1 -W 1 -Q 0xb8 $t.peer_ip | sed -n 's|^rtt.* = \([0-9]*\).*|\1|p')
        wait; echo it takes $quickest ms; [ "$quickest" -lt 50 ]
      says: voice crosses $t.port of $t.node within 50 ms while the tunnel is full
      within: 8
    truth: interface/$t.node/$t.port

  - id: overlay_qos_ef_undersized
    category: traffic_queueing_resource
    about: A tunnel's voice class has a tenth of the rate that it needs.
    where: {t: tunnel}
    choose: {rate: [128kbit, 200kbit]}
    make:
      at: $t.node
      run: tc class change dev $t.port parent 1:1 classid 1:10 htb rate $rate ceil $rate burst 15k cburst 15k prio 0 quantum 1500
    breaks: {at: $t.node, ping: $t.peer_ip, dscp: 46, size: 700, count: 200}
    truth: node/$t.node

  - id: tcp_syn_flood_attack
    category: security
    about: A host floods a web server with SYNs from a false address.
    where: {w: web_server, v: visit, e: endpoint}
    when: v.server == w.node and e.role == "host" and e.node != v.node and e.spare_ip
    choose: {pause: [u1000, u2000]}
    make: {at: $e.node, start: exec hping3 -q -S -p 80 -i $pause -a $e.spare_ip $w.ip}
    needs: hping3
    breaks: {<<: *fetches, times: 5}
    truth: node/$e.node

  - id: web_dos_attack
    category: security
    about: A host ties up a web server.
    where: {w: web_server, v: visit, e: endpoint}
    when: v.server == w.node and e.role == "host" and e.node != v.node
    ways:
      slow_headers:
        make:
          at: $e.node
          start: |
            trap '' PIPE
            while :; do (
              for _ in {1..900}; do exec {line}<>/dev/tcp/$w.ip/80 && printf 'GET / HTTP/1.1\r\n' >&$line; done
              sleep 50
            ) done
        breaks: *fetches
      costly_requests:
        make:
          at: $e.node
          start: while sleep 0.2; do curl -sZ --parallel-immediate --compressed 'http://$w.ip/large?[1-100000]'; done
        breaks: {<<: *fetches, within: 0.25, times: 3}
    truth: node/$w.node
