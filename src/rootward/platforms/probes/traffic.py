"""Probes that send packets. Each gives None if an argument is not a plain one of its kind."""

from ipaddress import IPv4Address

from rootward.platforms.probes.arguments import Site, as_address, is_host, is_path, is_port, is_unicast
from rootward.platforms.probes.probe import Cost, Probe

ICMP_HEADERS = 28
SOAK_PACKETS = 250
LONG_SOAK_PACKETS = 1000
BURST = 24
PAGE = "page"
"""The take of a fetch whose page must be there."""
MOST_CONNECTIONS = 150
LONGEST_PAUSE = 8

_FETCH_REPORT = (
    "status:%{http_code} exit:%{exitcode} namelookup:%{time_namelookup} connect:%{time_connect}"
    " starttransfer:%{time_starttransfer} total:%{time_total} size:%{size_download} connects:%{num_connects}\\n"
)


def _ping(address: IPv4Address, options: str, via: str | None, cost: Cost) -> Probe | None:
    if not is_unicast(address) or (via and not is_port(via)):
        return None
    return Probe(("ping", "-n", "-W", "1", *options.split(), *(("-I", via) if via else ()), str(address)), cost)


def ping(address: IPv4Address, via: str | None = None) -> Probe | None:
    return _ping(address, "-c 2 -i 0.2", via, Cost.TEST)


def full_size_ping(address: IPv4Address, mtu: int, via: str | None = None) -> Probe | None:
    """Whether a packet of this size gets through whole: the path's MTU."""
    return _ping(address, f"-c 2 -i 0.2 -M do -s {min(max(mtu, 68), 65000) - ICMP_HEADERS}", via, Cost.TEST)


def soak(address: IPv4Address, via: str | None = None) -> Probe | None:
    """Up to 0.9 Mbit/s for three or four seconds.

    Under 10 ms between packets, ping would spin on the processor. With its own small buffer, it would slow down to
    suit a narrow first link.
    """
    return _ping(address, f"-c {SOAK_PACKETS} -i 0.012 -s 1300 -S 200000", via, Cost.LOAD)


def long_soak(address: IPv4Address, via: str | None = None) -> Probe | None:
    """Enough packets for a small loss to stand out in the ports' counters."""
    return _ping(address, f"-q -c {LONG_SOAK_PACKETS} -i 0.002 -s 200", via, Cost.LOAD)


def packet_burst(address: IPv4Address) -> Probe | None:
    return _ping(address, "-q -c 60 -l 60 -s 1200", None, Cost.LOAD)


def voice(address: IPv4Address, via: str) -> Probe | None:
    """Marked EF (RFC 3246), at the rate of about eight G.711 calls."""
    return _ping(address, "-c 150 -i 0.012 -s 1000 -Q 0xb8", via, Cost.LOAD)


def trace(address: IPv4Address) -> Probe | None:
    words = "traceroute -n -I -q 1 -w 1 -m 16".split()
    return Probe((*words, str(address)), Cost.TEST) if is_unicast(address) else None


def lookup(name: str, resolver: IPv4Address) -> Probe | None:
    if not is_host(name) or not is_unicast(resolver):
        return None
    words = "dig -r +time=2 +tries=1 +noall +comments +answer +stats".split()
    return Probe((*words, f"@{resolver}", "-t", "A", "-q", name), Cost.TEST)


def system_lookup(name: str) -> Probe | None:
    """For a device without dig."""
    return Probe(("getent", "ahostsv4", name), Cost.TEST, timeout=4) if is_host(name) else None


def connect(address: IPv4Address, port: int) -> Probe | None:
    """Opens a TCP connection and sends nothing on it."""
    return _curl(["-m", "1.2"], f"telnet://{address}:{port}", Cost.TEST) if is_unicast(address) else None


def fetch(site: Site, address: IPv4Address) -> Probe | None:
    return _http(site, address, "/", "-m 2", Cost.TEST)


def download(site: Site, address: IPv4Address, path: str) -> Probe | None:
    """Compressed, because gzip's own checksum then shows whether the content came intact."""
    return _http(site, address, path, "-m 3 --compressed", Cost.LOAD) if is_path(path) else None


def connections(site: Site, address: IPv4Address, count: int = BURST) -> Probe | None:
    """Many at once, which spread over equal-cost paths and meet any limit on their number."""
    count = min(count, MOST_CONNECTIONS)
    options = f"-m 2 --connect-timeout 0.9 --no-progress-meter -Z --parallel-immediate --parallel-max {count}"
    return _http(site, address, f"/?[1-{count}]", options, Cost.LOAD)


def held_connection(site: Site, address: IPv4Address, pause: float = 1.5) -> Probe | None:
    """Two requests on one connection, some seconds apart."""
    return _http(site, address, "/?[1-2]", f"-m 2 --rate {int(3600 / min(pause, LONGEST_PAUSE))}/h", Cost.LOAD)


def _http(site: Site, address: IPv4Address, path: str, options: str, cost: Cost) -> Probe | None:
    if not is_host(site.host) or not is_unicast(address):
        return None
    pinned = [] if as_address(site.host) else ["--resolve", f"{site.host}:{site.port}:{address}"]
    return _curl([*options.split(), *pinned], site.url + path, cost)


def _curl(options: list[str], url: str, cost: Cost) -> Probe:
    return Probe(("curl", "-q", "-s", "--noproxy", "*", "-o", "/dev/null", "-w", _FETCH_REPORT, *options, url), cost)
