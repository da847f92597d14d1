"""A commit adds an ACL line that drops BGP. A log, an alert and a terminal session each show a part of it."""

import json
from pathlib import Path

from rootward.util.output import add_files

FOLDER = "incident"
TOPOLOGY = ("links.csv",)

_LINKS = """\
a_device,a_interface,b_device,b_interface
pc1,eth0,edge1,eth2
edge1,eth1,core1,Gi0/0/1
"""
_SYSLOG = """\
2025-03-04T09:12:41Z core1 %SEC_LOGIN-5-LOGIN_SUCCESS: Login Success [user: ops] [Source: 192.0.2.9] [localport: 22]
2025-03-04T09:15:02Z edge1 %SYS-5-CONFIG_I: Configured from console by ops on vty0 (192.0.2.9)
2025-03-04T09:17:31Z core1 %BGP-5-ADJCHANGE: neighbor 10.0.0.1 Down BGP Notification sent hold time expired
2025-03-04T09:17:32Z edge1 bgpd[811]: %ADJCHANGE: neighbor 10.0.0.2(core1) in vrf default Down BGP Notification send
"""
_ALERT = {
    "status": "firing",
    "labels": {"alertname": "BGPSessionDown", "severity": "critical", "instance": "edge1", "peer": "10.0.0.2"},
    "startsAt": "2025-03-04T09:18:30Z",
}
_TERMINAL = """\
root@edge1:~# ip -brief address
lo               UNKNOWN        127.0.0.1/8
eth1             UP             10.0.0.1/30
eth2             UP             10.1.0.1/24
root@edge1:~# ip route
10.0.0.0/30 dev eth1 proto kernel scope link src 10.0.0.1
10.1.0.0/24 dev eth2 proto kernel scope link src 10.1.0.1
root@edge1:~# vtysh -c 'show ip bgp summary'
BGP router identifier 10.0.0.1, local AS number 65001 vrf-id 0
Neighbor        V         AS   MsgRcvd   MsgSent   TblVer  InQ OutQ  Up/Down State/PfxRcd   PfxSnt Desc
10.0.0.2        4      65000      8120      8133        0    0    0 00:04:10      Connect        0 core1
root@edge1:~# nft list ruleset
table inet filter {
\tchain output {
\t\ttype filter hook output priority filter; policy accept;
\t\ttcp dport 179 counter packets 12 bytes 720 drop
\t}
}
root@edge1:~# ping -c 3 10.2.0.10
ping: connect: Network is unreachable
"""


def write_change(folder: Path) -> None:
    texts = {
        TOPOLOGY[0]: _LINKS,
        f"{FOLDER}/syslog.log": _SYSLOG,
        f"{FOLDER}/alerts.json": json.dumps({"version": "4", "status": "firing", "alerts": [_ALERT]}, indent=1) + "\n",
        f"{FOLDER}/edge1.txt": _TERMINAL,
    }
    add_files(folder, "demo", [(name, text.encode()) for name, text in texts.items()])
