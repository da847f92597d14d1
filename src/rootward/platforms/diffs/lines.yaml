# Regular expressions for the lines of a configuration, on every platform.

# What a device writes anew on each save or each look. Comments are never compared.
volatile:
  - 'Building configuration|Current configuration|Using \d+ out of|Load for five secs|Time source is'
  - '(Mon|Tue|Wed|Thu|Fri|Sat|Sun) \w{3} +\d+ [\d:.]+ '     # IOS XR prints the time before any output
  - 'ntp clock-period '                                      # IOS: the clock's measured drift
  - 'Cryptochecksum:|: '                                     # ASA
  - '(latest handshake|transfer|private key): '   # wg show
volatile_parts:
  - ' packets \d+ bytes \d+| # handle \d+| expires \w+'      # nftables
  - '\[\d+:\d+\]'                                            # iptables
  - '(?<=ENC )<\w+ \d+>'                                     # FortiOS salts each password anew

# What can change no packet's fate. It is matched at the start of the line, or of a heading above it.
# Logins, QoS and tracking are left out on purpose: a change of these can lock someone out or drop traffic.
inert:
  - '(description|remark|comments?|alias|banner|name|hostname|host-name|switchname|frr (version)|log|logging)\b'
  - '(snmp-server|snmp|ntp|clock|sflow|load-interval|call-home|archive|rmon|exception|lldp|cdp)\b'
  - 'service (timestamps|password-encryption|sequence-numbers|call-home|compress-config|tcp-keepalives|pad)'
  - '(ip|dns) (domain|domain-name|domain-lookup|name-server|host|flow|flow-export|accounting)\b'
  - '(bgp )?log-(neighbor|adjacency)-changes|(syslog|traceoptions|log-updown|time-zone|location|domain-name)\b'
  - '(\d+ |access-list \S+ (line \d+ )?)remark |(neighbor|ip(v6)? prefix-list) \S+ description '
  - '(mop|exec-timeout|session-timeout|history)\b|(neighbor \S+ )?soft-reconfiguration '
  - 'config (log|system (snmp|ntp|replacemsg))'
# The same in a Junos path, which is one line in the form of `set`.
inert_paths:
  - 'system (syslog|ntp|host-name|domain-name|name-server|time-zone|location|archival|login (message|announcement))\b'
  - '(snmp|protocols (lldp|lldp-med|sflow))\b'
  - '(\S+ )+(description|traceoptions|log-updown)( |$)'
  - 'firewall .* then (count|log|syslog)\b'
