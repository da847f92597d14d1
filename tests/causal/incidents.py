"""A router's output and log lines, for the tests of chains that cross signals."""

import json

from tests.state import outputs
from tests.support import line


def session(device, *pairs):
    return "".join(f"root@{device}:~# {command}\n{output}\n" for command, output in pairs)


def shut_port(device="r1", subnet=0):
    """In Cisco's syntax, with the ping that it stops."""
    return f"""\
{device}#show ip interface brief
Interface              IP-Address      OK? Method Status                Protocol
GigabitEthernet0/1     10.{subnet}.0.1        YES manual administratively down down
{device}#ping 10.{subnet}.0.2
Sending 5, 100-byte ICMP Echos to 10.{subnet}.0.2, timeout is 2 seconds:
.....
Success rate is 0 percent (0/5)
"""


def acl_that_drops_bgp(device="r1", subnet=0):
    rules = "table inet filter {\n chain output {\n  type filter hook output priority filter; policy accept;\n"
    return session(
        device,
        ("ip address", outputs.address(f"10.{subnet}.0.1/30", f"02:00:00:00:00:{subnet:02x}", "eth1")),
        ("ip route", f"10.{subnet}.0.0/30 dev eth1 proto kernel scope link src 10.{subnet}.0.1"),
        ("vtysh -c 'show ip bgp summary'", outputs.summary(65001, (f"10.{subnet}.0.2", 65002, "Connect"))),
        ("nft list ruleset", rules + "  tcp dport 179 counter packets 12 bytes 720 drop\n }\n}"),
        (f"ping -c 2 10.{subnet}.9.10", "ping: connect: Network is unreachable"),
    )


def bgp_down(second, device="r1", subnet=0, state="Down BGP Notification sent hold time expired"):
    return line(second, device, f"%BGP-5-ADJCHANGE: neighbor 10.{subnet}.0.2 {state}")


def alert(name, start, **labels):
    alerts = [{"status": "firing", "labels": {"alertname": name, **labels}, "startsAt": start}]
    return json.dumps({"version": "4", "status": "firing", "alerts": alerts})
