format: 1
description: The sentences for tests that fail or are slow, and the purposes of the routine probes.

variants:
  - {of: ping_failed, id: no_answer, says: "{device}'s pings do not reach {peer}: no answer"}
  - {of: ping_failed, id: large_unanswered, says: "{device}'s {size}-byte packets do not reach {peer}: no answer"}
  - {of: ping_failed, id: too_big, says: "{device}'s {size}-byte packets do not reach {peer}: the packets are too big"}
  - {of: ping_failed, id: no_route, says: "{device}'s pings do not reach {peer}: no route"}
  - {of: ping_failed, id: no_arp_reply, says: "{device}'s pings do not reach {peer}: no answer to ARP"}
  - {of: ping_failed, id: prohibited, says: "{device}'s pings do not reach {peer}: refused by an ACL"}
  - {of: ping_failed, id: unreachable, says: "{device}'s pings do not reach {peer}: a router on the way reports it unreachable"}
  - {of: ping_failed, id: ttl_exceeded, says: "{device}'s pings do not reach {peer}: the TTL expires, as in a loop"}
  - {of: path_slow, id: slow_pings, says: '{device} takes {ms} ms to reach {peer}'}

  - {of: name_lookup_failed, id: not_resolved, says: '{device} cannot resolve {name}'}
  - {of: name_lookup_failed, id: no_answer, says: '{device} cannot resolve {name}: no answer'}
  - {of: name_lookup_failed, id: no_such_name, says: '{device} cannot resolve {name}: no such name'}
  - {of: name_lookup_failed, id: refused, says: '{device} cannot resolve {name}: refused'}
  - {of: name_lookup_failed, id: bad_status, says: '{device} cannot resolve {name}: the server reports an error'}

  - {of: connection_failed, id: no_answer, says: '{device} cannot connect to {site} on port {tcp_port}: no answer'}
  - {of: connection_failed, id: refused, says: '{device} cannot connect to {site} on port {tcp_port}: refused'}
  - {of: connection_failed, id: reset, says: '{device} cannot connect to {site} on port {tcp_port}: the connection is reset'}
  - {of: connection_failed, id: certificate, says: '{device} cannot connect to {site} on port {tcp_port}: TLS fails'}
  - {of: connection_failed, id: stalled, says: '{device} connects to {site} on port {tcp_port}, and then stalls'}
  - {of: connection_failed, id: bad_status, says: '{device} gets an error from {site} on port {tcp_port}'}
  - {of: content_damaged, id: damaged_download, says: '{device} gets damaged content from {site}'}

  - {of: packet_loss, id: pings_lost, says: '{device} loses {lost} of {sent} pings to {peer}'}
  - {of: packet_loss, id: large_pings_lost, says: '{device} loses {lost} of {sent} {size}-byte packets to {peer}'}
  - {of: packet_loss, id: requests_no_answer, says: '{lost} of {sent} requests from {device} to {site} fail: no answer'}
  - {of: packet_loss, id: requests_refused, says: '{lost} of {sent} requests from {device} to {site} fail: refused'}
  - {of: packet_loss, id: requests_reset, says: '{lost} of {sent} requests from {device} to {site} fail: the connection is reset'}
  - {of: packet_loss, id: requests_certificate, says: '{lost} of {sent} requests from {device} to {site} fail: TLS fails'}
  - {of: packet_loss, id: requests_stalled, says: '{lost} of {sent} requests from {device} to {site} connect, and then stall'}
  - {of: packet_loss, id: requests_bad_status, says: '{lost} of {sent} requests from {device} to {site} get an error'}

  - {of: response_slow, id: slow_lookup, says: '{device} waits {ms} ms to resolve {name}'}
  - {of: response_slow, id: slow_download, says: '{device} downloads from {site} at {speed} kB/s'}
  - {of: response_slow, id: slow_fetch, says: '{device} waits {seconds} s for {site}'}

messages:
  # What is read from every device
  why_read_ports: learn each device's ports and addresses
  why_read_routes: read routes and neighbours
  why_read_protocols: read routes and routing protocols
  why_read_acls: read ACLs, queues and kernel settings
  why_read_processes: see what runs and what listens
  why_read_tunnels: read tunnels
  why_read_openflow: read OpenFlow tables
  why_read_kubernetes: read Kubernetes objects

  # The routine tests
  why_ping_links: ping across each link
  why_measure_links: measure loss and delay on each link
  why_ping_hosts: ping between hosts
  why_look_up_names: look names up
  why_fetch_sites: fetch each web site
  why_open_many_connections: open many connections at once
  why_time_download: time a download
  why_repeat_tests: repeat the tests that were in doubt
  why_reread_routes: read again the routes that changed
