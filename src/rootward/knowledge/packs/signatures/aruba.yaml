format: 1
description: Aruba AOS-CX and AOS-Switch (ProCurve). An event's number stands in the text, so none has a tag.

signatures:
  - id: aruba.port-down
    match: '^(?:Event\|.*\|Link status for interface|\d{5} ports: +(?:\S+: )?port) {port} is (?:down|now off-line)'
    means: link_down
    example:
      - 'intfd[700]: Event|404|LOG_INFO|AMM|1/1|Link status for interface 1/1/9 is down'
      - '00077 ports: port 49 is now off-line'
    expect: {port: 1/1/9}
  - id: aruba.port-up
    match: '^(?:Event\|.*\|Link status for interface|\d{5} ports: +(?:\S+: )?port) {port} is (?:up|now on-line)'
    clears: link_down
    example:
      - 'intfd[700]: Event|403|LOG_INFO|AMM|1/1|Link status for interface 1/1/9 is up'
      - '00076 ports: port 49 is now on-line'
  - id: aruba.port-shut
    match: '^Event\|.*\|Interface port_admin set to down for {port} interface'
    means: interface_shutdown
    example: 'intfd[700]: Event|402|LOG_INFO|AMM|1/1|Interface port_admin set to down for 1/1/9 interface'
  - id: aruba.ospf-down
    match: '^Event\|.*\|AdjChg: Nbr {address} on {port}\S* Full -> Down'
    means: ospf_neighbor_down
    example: 'hpe-routing[800]: Event|2401|LOG_INFO|AMM|1/1|AdjChg: Nbr 192.0.2.1 on 1/1/9(0.0.0.0): Full -> Down'
    expect: {peer: 192.0.2.1, port: 1/1/9}
  - id: aruba.ospf-up
    match: '^Event\|.*\|AdjChg: Nbr {address} on {port}\S* \w+ -> Full'
    clears: ospf_neighbor_down
    example: 'hpe-routing[800]: Event|2401|LOG_INFO|AMM|1/1|AdjChg: Nbr 192.0.2.1 on 1/1/9(0.0.0.0): Loading -> Full'
  - id: aruba.bgp-down
    match: '^Event\|.*\|{address}: Peer down'
    means: bgp_session_down
    example: 'hpe-routing[800]: Event|2902|LOG_INFO|AMM|1/1|192.0.2.1: Peer down. error-code: 4, error-sub-code: 0.'
  - id: aruba.bgp-up
    match: '^Event\|.*\|{address}: Peer up'
    clears: bgp_session_down
    example: 'hpe-routing[800]: Event|2901|LOG_INFO|AMM|1/1|192.0.2.1: Peer up. vrf-name: default'
  - id: aruba.supply-failed
    match: '^(?:Event\|.*\|PSU \S+ faulted|\d{5} chassis: .*power supply (?:failure|\d+ is faulted))'
    means: power_supply_failure
    example:
      - 'powerd[600]: Event|304|LOG_ERR|AMM|1/1|PSU 1/1 faulted. Total fault count: 1'
      - '00071 chassis: Power Supply failure:  Supply: 1, Failures: 1'
