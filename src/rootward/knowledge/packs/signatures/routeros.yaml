format: 1
description: MikroTik RouterOS. Its messages have topics in place of a code, and the reader tags them all `routeros`.

signatures:
  - id: link.routeros.down
    tag: routeros
    match: '^{port} link down\b'
    means: link_down
    example: '09:15:02 interface,info ether1 link down'
    expect: {port: ether1}
    source: &manual MikroTik's RouterOS manual, Log
  - id: link.routeros.up
    tag: routeros
    match: '^{port} link up\b'
    clears: link_down
    example: 'interface,info sfp-sfpplus1 link up (speed 10G, full duplex)'
    expect: {port: sfp-sfpplus1}
    source: *manual
  - id: routine.routeros.login
    tag: routeros
    match: '^user \S+ logged (in|out) |^login failure for user '
    routine: true
    example: 'system,info,account user ops logged in from 192.0.2.9 via ssh'
    source: *manual
