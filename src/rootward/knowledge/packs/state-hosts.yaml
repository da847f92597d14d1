format: 1
description: What the checks of addresses, DHCP and DNS say.

variants:
  # Addresses
  - {of: address_missing, id: no_ipv4_address, says: '{device} has no IPv4 address'}
  - {of: route_missing, id: host_default_route, says: '{device} has no default route'}
  - of: host_missing_ip
    id: port_unaddressed
    says: '{device} has no IPv4 address on {port}'
    fix: Restore the address of {device}, and its default route.
  - of: host_missing_ip
    id: reported_unaddressed
    says: '{device} has no IPv4 address'
    fix: Restore the address of {device}, and its default route.
  - of: host_incorrect_ip
    id: outside_subnet
    says: '{device} has {own}, which is not in {subnet}, the subnet of its router {router}'
    fix: Give {device} its own address in {subnet} again.
  - of: host_incorrect_ip
    id: from_another_lan
    says: '{device} has {own}, from the LAN of {router}, but is cabled to another router''s LAN'
    fix: Give {device} its own address again.
  - of: host_incorrect_ip
    id: gateway_outside_subnet
    says: '{device} has {own}, which is not in the subnet of its gateway {gateway}'
    fix: Give {device} its own address again.
  - of: host_incorrect_ip
    id: differs_from_inventory
    says: '{device} has {own}, but the inventory has it at {meant}'
    fix: Give {device} {meant} again.
  - of: host_incorrect_ip
    id: differs_from_dns
    says: '{device} has {own}, but the DNS has it at {meant}'
    fix: Give {device} {meant} again.
  - of: host_incorrect_ip
    id: differs_from_kubernetes
    says: '{device} has {own}, but Kubernetes has it at {meant}'
    fix: Give {device} {meant} again.
  - of: host_incorrect_ip
    id: differs_from_arp
    says: '{device} has {own}, but a neighbour''s ARP cache has it at {meant}'
    fix: Give {device} {meant} again.
  - of: host_incorrect_netmask
    id: differs_from_lan
    says: '{device} has the mask /{length}, but its LAN is {lan}'
    fix: Give {port} of {device} the mask {netmask}.
  - of: host_incorrect_netmask
    id: too_short
    says: '{device} has the mask /{length}, and so looks on its own LAN for remote hosts'
    fix: Give {port} of {device} the mask of its LAN.
  - of: device_misconfiguration
    id: port_on_wrong_lan
    says: '{device} {port} puts {host} on {lan}, not on its own LAN'
    fix: Put {port} of {device} back in the VLAN or bridge for {subnet}.
  - of: device_misconfiguration
    id: subnet_differs
    says: '{device} {port} has {own}, but the others on its link are in {expected}'
    fix: Give {port} of {device} its address and mask again.
  - of: device_misconfiguration
    id: not_the_hosts_gateway
    says: '{device} {port} has {own}, but the hosts on its LAN use {expected}'
    fix: Give {port} of {device} its address and mask again.
  - of: host_ip_conflict
    id: duplicate_address
    says: '{device} has {address}, and so has {owner}'
    fix: Give {device} an address of its own.
  - of: host_ip_conflict
    id: address_taken
    says: '{device} has {address}, and so has {owner}'
    fix: Give {device} {meant}.
  - of: mac_address_conflict
    id: duplicate_mac
    says: '{device} {port} has the MAC address {mac}, and so has {owner} {owner_port}'
    fix: Give {port} of {device} a MAC address of its own.

  # Gateways
  - of: host_incorrect_gateway
    id: no_default_route
    says: '{device} has no route off its LAN'
    fix: Give {device} a default route via {gateway}.
    run: set_default_route
  - of: host_incorrect_gateway
    id: no_known_gateway
    says: '{device} has no route off its LAN'
    fix: Give {device} a default route via the router of its LAN.
  - of: host_incorrect_gateway
    id: gateway_is_a_host
    says: '{device} uses {used} as its gateway, which is the host {owner}'
    fix: Set the gateway of {device} to {gateway}.
    run: set_default_route
  - of: host_incorrect_gateway
    id: gateway_is_no_router
    says: '{device} uses {used} as its gateway, which no router of its LAN has'
    fix: Set the gateway of {device} to {gateway}.
    run: set_default_route
  - of: host_incorrect_gateway
    id: gateway_silent
    says: '{device} uses {used} as its gateway, which does not answer'
    fix: Set the gateway of {device} to {gateway}.
    run: set_default_route

  # DHCP
  - {of: address_missing, id: relay_blocked, says: 'The DHCP requests of the hosts behind {device} do not arrive'}
  - {of: address_missing, id: cannot_renew, says: '{device} cannot renew its lease'}
  - of: dhcp_service_down
    id: server_stopped
    says: The DHCP server on {device} is not running
    fix: Read why it ended in the log of {device}, and start it again.
  - of: dhcp_service_down
    id: relay_stopped
    says: The DHCP relay on {device} is not running
    fix: Read why it ended in the log of {device}, and start it again.
  - of: dhcp_missing_subnet
    id: no_scope
    says: '{device} has no range for {lans}'
    fix: Add a range for {lans} on {device}.
  - of: dhcp_missing_subnet
    id: client_unserved
    says: '{device} serves other LANs, but gives {client} no lease'
    fix: Add a range for the LAN of {client} on {device}.
  - of: device_misconfiguration
    id: dhcp_reservation
    says: '{device} reserves {address} for {reserved}, but {client} has {mac}'
    fix: Correct the reservation of {client} on {device}.
  - of: device_misconfiguration
    id: dhcp_relay_target
    says: '{device} relays DHCP to {address}, but the server is {server}'
    fix: Point the relay on {device} at {server}.
  - of: device_misconfiguration
    id: dhcp_relay_missing
    says: '{device} does not relay DHCP from {prefix}, so {client} gets no lease'
    fix: Relay DHCP on {device}, from its address in {prefix}.
  - of: device_misconfiguration
    id: chain_not_reached
    says: 'The chain {chain} on {device} has NAT rules, but no hook, and no rule jumps to it'
    fix: Give the chain {chain} on {device} its type and hook, or jump to it.
  - of: device_misconfiguration
    id: dhcp_no_reservation
    says: '{device} leases in {prefix} only what is reserved, and has no reservation there for {client} ({mac})'
    fix: Reserve an address in {prefix} for {mac} on {device}.
  - of: dhcp_misconfiguration
    id: option_missing
    says: '{device} gives no {option} option in {prefix}, as it does on its other LANs'
    fix: Add the {option} option to the range for {prefix} on {device}.
  - of: dhcp_spoofed_gateway
    id: in_scope
    says: '{device} hands out the wrong gateway, {value}, and {client} uses it'
    fix: Correct the gateway option on {device}, and have the clients renew their leases.
  - of: dhcp_spoofed_gateway
    id: in_lease
    says: '{client} has the wrong gateway, {value}, and its lease is from {device}'
    fix: Check the gateway option on {device}, and have the clients renew their leases.
  - of: dhcp_spoofed_gateway
    id: server_unknown
    says: '{device} has the wrong gateway, {value}, and is set up by DHCP'
    fix: Check the gateway option on the DHCP server of {device}.
  - of: dhcp_spoofed_subnet
    id: in_scope
    says: '{device} hands out the wrong mask, {value}, and {client} uses it'
    fix: Correct the mask option on {device}, and have the clients renew their leases.
  - of: dhcp_spoofed_subnet
    id: in_lease
    says: '{client} has the wrong mask, {value}, and its lease is from {device}'
    fix: Check the mask option on {device}, and have the clients renew their leases.
  - of: dhcp_spoofed_subnet
    id: server_unknown
    says: '{device} has the wrong mask, {value}, and is set up by DHCP'
    fix: Check the mask option on the DHCP server of {device}.
  - of: dhcp_spoofed_dns
    id: in_scope
    says: '{device} hands out the wrong DNS server, {value}, and {client} uses it'
    fix: Correct the DNS server option on {device}, and have the clients renew their leases.
  - of: dhcp_spoofed_dns
    id: in_lease
    says: '{client} has the wrong DNS server, {value}, and its lease is from {device}'
    fix: Check the DNS server option on {device}, and have the clients renew their leases.
  - of: dhcp_spoofed_dns
    id: server_unknown
    says: '{device} has the wrong DNS server, {value}, and is set up by DHCP'
    fix: Check the DNS server option on the DHCP server of {device}.

  # DNS
  - of: host_incorrect_dns
    id: resolver_unused
    says: '{device} does not resolve names, though its server {resolver} answers when asked directly'
    fix: Check the resolver settings of {device}, and that it looks names up in the DNS at all.
  - of: host_incorrect_dns
    id: no_resolver
    says: '{device} has no resolver'
    fix: Set the nameserver of {device} to {right}.
  - of: host_incorrect_dns
    id: not_a_server
    says: '{device} asks {resolver}, which is no DNS server; others ask {right}'
    fix: Set the nameserver of {device} to {right}.
  - of: host_incorrect_dns
    id: hosts_file
    says: The hosts file of {device} sends {name} to {address}
    fix: Remove the line from the hosts file of {device}.
  - of: dns_service_down
    id: server_stopped
    says: The DNS server on {device} is not running, or is stopped
    fix: Read why in the log of {device}, and start it again.
  - of: dns_service_down
    id: port_closed
    says: '{device} answers pings, but refuses queries at once, as a closed port does'
    fix: Start the DNS server on {device}.
  - of: dns_service_down
    id: refuses_clients
    says: The DNS server on {device} runs, but refuses {clients}
    fix: Check the zones and the access rules on {device}.
  - of: dns_service_down
    id: ignores_clients
    says: The DNS server on {device} runs, but ignores {clients}
    fix: Check the zones and the access rules on {device}.
  - of: acl_deny
    id: by_tests_dns
    says: '{device} answers pings, but queries to it time out, as under an ACL'
    fix: Look for an ACL on port 53 on {device}.
    show: acl
    reported_as: dns_port_blocked
  - of: dns_lookup_latency
    id: late_answers
    says: The answers of {device} come late
    fix: Look at the load, the forwarders and the queues of {device}.
  - of: dns_record_error
    id: record_missing
    says: '{device} has no record for {name}, which {client} uses'
    fix: Add the record on {device}.
  - of: dns_record_error
    id: wrong_host
    says: '{device} gives {address} for {name}, which is {owner}, and no web server'
    fix: Correct the record of {name} on {device}.
  - of: dns_record_error
    id: unused_address
    says: '{device} gives {address} for {name}, and no device has that address'
    fix: Correct the record of {name} on {device}.

messages:
  subject_addressing: Addresses and gateways
  subject_dhcp: DHCP
  subject_dns: DNS

  why_intended_address: see whether anything answers at the address that a host is meant to have
  why_ping_dhcp_server: ping the servers that DHCP is relayed to
  why_repeat_lookup: repeat a lookup that failed
  why_record_address: see whether anything is at the address of a name
