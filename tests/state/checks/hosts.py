"""Made-up output of hosts and of the probes that rootward sends, for the tables of the checks of services."""

from ipaddress import IPv4Address

from rootward.network.urls import WebSite
from rootward.platforms.probes.commands import probe_for
from tests.state.outputs import address, config, host

WEB_IP = IPv4Address("10.1.2.11")
SITE = WebSite(str(WEB_IP))
LISTENING = "tcp LISTEN 0 128 0.0.0.0:80 0.0.0.0:*"


def sockets(device, *rows):
    return device, "ss -tuanp", "\n".join(["Netid State Recv-Q Send-Q Local Address:Port Peer Address:Port", *rows])


def processes(device, *rows):
    """Each row is a state, a share of the processor and a command."""
    lines = [f"{pid} {row}" for pid, row in enumerate(("Ss 0.0 init", *rows), 1)]
    return device, "ps -eo pid,stat,pcpu,args", "\n".join(["PID STAT %CPU COMMAND", *lines])


def attempt(status=200, code=0, connect=0.001, total=0.004, size=600, connects=1):
    """One line of curl's report."""
    first_byte = min(total, 0.003) if status else 0
    return (
        f"status:{status:03} exit:{code} namelookup:0.000 connect:{connect} starttransfer:{first_byte}"
        f" total:{total} size:{size} connects:{connects}"
    )


UNANSWERED = attempt(0, 28, connect=0, total=2.0, size=0)
REFUSED = attempt(0, 7, connect=0, total=0.001, size=0)
CRAWLING = attempt(200, 28, total=3.0, size=30_000)


def sent(device, request, *lines):
    return device, probe_for("linux", request).text, "\n".join(lines)


def fetch(line, device="pc1", url="http://10.1.2.11/"):
    return device, f"curl -s {url}", line


PC1 = host("pc1", "10.1.1.11/24", "10.1.1.1")
WEB = [*host("web", "10.1.2.11/24", "10.1.2.1", "02:00:00:00:00:0b"), sockets("web", LISTENING)]
SET_UP = ("web", "cat /etc/nginx/nginx.conf", "listen 80;\nroot /var/www;")
LARGE_FILE = [SET_UP, ("web", "find /var/www -maxdepth 2 -type f", "/var/www/large")]
R1 = [
    ("r1", "ip addr", address("10.1.1.1/24", "02:00:00:00:00:01") + "\n" + address("10.1.2.1/24", "02:00:00:00:00:02", "eth1")),
    ("r1", "ip route", "10.1.1.0/24 dev eth0 proto kernel scope link\n10.1.2.0/24 dev eth1 proto kernel scope link"),
    ("r1", "show running-config", config("hostname r1")),
]  # fmt: skip
ROUTED = [*PC1, *R1, *WEB]
LINKS = "pc1,eth0,r1,eth0\nr1,eth1,web,eth0"
