format: 1
description: PAN-OS in its default, comma-separated format. An event's name is one of the fields, so none has a tag.

signatures:
  - id: panos.port-down
    match: ',SYSTEM,.*,link-change,.*,"?(?:Port +)?(?P<port>[\w/.]+(?: \d[\d/]*)?): Down'
    means: link_down
    example: 'Mar  4 10:00:00 fw1 1,2025/03/04 10:00:00,0001,SYSTEM,port,0,2025/03/04 10:00:00,,link-change,ethernet1/5,0,0,general,informational,"Port ethernet1/5: Down 1Gb/s-full duplex"'
    expect: {port: ethernet1/5}
  - id: panos.port-up
    match: ',SYSTEM,.*,link-change,.*,"?(?:Port +)?(?P<port>[\w/.]+(?: \d[\d/]*)?): Up'
    clears: link_down
    example: ',SYSTEM,port,0,,,link-change,ethernet1/5,0,0,general,informational,"Port ethernet1/5: Up 1Gb/s-full duplex"'
  - id: panos.bgp-down
    match: ',routed-BGP-peer-left-established,.*peer IP: {address}'
    means: bgp_session_down
    example: ',SYSTEM,routing,0,,,routed-BGP-peer-left-established,default,0,0,general,high,"BGP peer session left
      established state. peer name: isp, peer IP: 192.0.2.1."'
    expect: {peer: 192.0.2.1}
  - id: panos.bgp-up
    match: ',routed-BGP-peer-enter-established,.*peer IP: {address}'
    clears: bgp_session_down
    example: ',SYSTEM,routing,0,,,routed-BGP-peer-enter-established,default,0,0,general,informational,"BGP peer session
      enters established state. peer name: isp, peer IP: 192.0.2.1."'
  - id: panos.commit
    match: ',CONFIG,\d*,\d*,[^,]*,[^,]*,[^,]*,commit,'
    means: config_change
    example: ',CONFIG,0,0,2025/03/04 10:00:00,192.0.2.9,,commit,ops,Web,Submitted'
  - id: panos.sessions
    match: '^[^"]{0,60},(?:TRAFFIC,(?:start|end|drop|deny)|THREAT,[a-z-]+),\d+,'
    routine: true
    example: 'Mar  4 10:00:00 fw1 1,2025/03/04 10:00:00,0001,TRAFFIC,end,0,2025/03/04 10:00:00,192.0.2.1,198.51.100.1'
