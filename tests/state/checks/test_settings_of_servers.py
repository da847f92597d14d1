"""Whole diagnoses that must end at the line of a server's file or of a chain."""

import pytest

import rootward
from tests.state.checks.two_lans import BARE_PC1, LINKS, PC1, PC1_MAC, R1, SRV, pc1, pings, running
from tests.state.outputs import session

GREP = "grep -RsHE '^(dhcp-[a-z]+|except-interface|listen)' /etc/dnsmasq.conf /etc/nginx"
RANGES = [f"dhcp-range=set:net{n},10.1.{n}.0,static,255.255.255.0" for n in (1, 2)]
ROUTER = "dhcp-option=tag:net{},option:router,10.1.{}.1"
NO_ROUTE = "pc1", "ping -c 3 10.1.2.11", "ping: connect: Network is unreachable"
NAT = "table ip nat {{\n chain out {{\n{}  ip saddr 10.1.1.0/24 snat to 10.1.2.1\n }}\n}}"
NGINX = [
    ("srv", "ps -eo pid,stat,pcpu,args", "    PID STAT %CPU COMMAND\n 14 Ss 0.0 nginx"),
    ("srv", "ss -tuanp", 'Netid State Recv-Q Send-Q Local Address:Port Peer Address:PortProcess\ntcp LISTEN 0 511 0.0.0.0:81 0.0.0.0:* users:(("nginx",pid=14,fd=4))'),
    ("pc1", "curl -I http://10.1.2.11/", "curl: (7) Failed to connect to 10.1.2.11 port 80 after 0 ms: Connection refused"),
]  # fmt: skip


def files(*lines, path="/etc/dnsmasq.conf"):
    return [*SRV, ("srv", GREP, "\n".join(f"{path}:{each}" for each in lines))]


def dhcp(*lines):
    return [*R1, *files(*RANGES, *lines), *running("srv", 67)]


UNROUTED = [*pc1(gateway=None, more=" dynamic"), NO_ROUTE]
CASES = {
    "a reservation with a mistyped address": (
        [*BARE_PC1, *dhcp(mistyped := f"dhcp-host={PC1_MAC[:-1]}f,10.1.1.11")], "dhcp_no_reservation", "srv", mistyped),
    "no router option": ([*UNROUTED, *dhcp(ROUTER.format(2, 2))], "option_missing", "srv", RANGES[0]),
    "the router of another LAN": (
        [*UNROUTED, *dhcp(ROUTER.format(1, 2), ROUTER.format(2, 2))], "option_missing", "srv", RANGES[0]),
    "a web server on another port": (
        [*R1, *PC1, *files("listen 81;", path="/etc/nginx/nginx.conf"), *NGINX], "listens_elsewhere", "srv", "in /etc/nginx"),
    "a NAT chain with no hook": (
        [*R1, *PC1, *SRV, pings("pc1", "10.1.2.11", 0), ("r1", "nft list ruleset", NAT.format(""))],
        "chain_not_reached", "r1", "chain out"),
}  # fmt: skip


def diagnose(write, outputs):
    return rootward.diagnose(write("ssh.log", session(*outputs)), write("links.csv", f"a,a_port,b,b_port\n{LINKS}"))


@pytest.mark.parametrize(("outputs", "reason", "device", "line"), CASES.values(), ids=CASES)
def test_the_cause_quotes_the_line(write, outputs, reason, device, line):
    diagnosis = diagnose(write, outputs)
    first = (diagnosis.causes or diagnosis.alternatives)[0]
    [cited] = (each.evidence for each in diagnosis.anomalies if each.id == first.anomaly)
    assert (first.reason, first.devices[0]) == (reason, device)
    assert any(line in each.text for each in diagnosis.evidence if each.id in cited)


def test_a_chain_with_a_hook_is_reached(write):
    hooked = "r1", "nft list ruleset", NAT.format("  type nat hook postrouting priority srcnat; policy accept;\n")
    diagnosis = diagnose(write, [*R1, *PC1, *SRV, pings("pc1", "10.1.2.11", 0), hooked])
    assert "chain_not_reached" not in [each.reason for each in (*diagnosis.causes, *diagnosis.alternatives)]
