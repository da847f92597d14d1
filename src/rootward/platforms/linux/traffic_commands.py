"""Commands that send packets from a Linux device."""

from rootward.network.addresses import as_ipv4, is_unicast
from rootward.network.requests import (
    LOSS_TEST_PACKETS,
    MAX_CONNECTIONS,
    MAX_PAUSE,
    Connect,
    Cost,
    Download,
    Fetch,
    IdleFetch,
    Lookup,
    ParallelFetch,
    Ping,
    Request,
    Traceroute,
)
from rootward.network.urls import is_host
from rootward.platforms.probes.arguments import is_path, is_port
from rootward.platforms.probes.probe import Probe

ICMP_HEADERS = 28
_BUSY_INTERVAL = 0.01
"""Seconds. Between closer packets, printing each reply would keep the processor busy."""
_FETCH_REPORT = (
    "status:%{http_code} exit:%{exitcode} namelookup:%{time_namelookup} connect:%{time_connect}"
    " starttransfer:%{time_starttransfer} total:%{time_total} size:%{size_download} connects:%{num_connects}\\n"
)


def traffic_probe(request: Request) -> Probe | None:
    """None if an argument is not a plain one of its kind."""
    match request:
        case Lookup(name, None) if is_host(name):
            return Probe(("getent", "ahostsv4", name), request.cost, timeout=4)
        case Lookup(name, resolver) if resolver and is_host(name) and is_unicast(resolver):
            words = "dig -r +time=2 +tries=1 +noall +comments +answer +stats".split()
            return Probe((*words, f"@{resolver}", "-t", "A", "-q", name), request.cost)
        case Ping(address, via) if is_unicast(address) and (not via or is_port(via)):
            return Probe(("ping", "-n", "-W", "1", *_ping_options(request), str(address)), request.cost)
        case Traceroute(address) if is_unicast(address):
            return Probe((*"traceroute -n -I -q 1 -w 1 -m 16".split(), str(address)), request.cost)
        case Connect(address, port) if is_unicast(address):
            return _curl(["-m", "1.2"], f"telnet://{address}:{port}", request.cost)
        case Fetch():
            return _http(request, "/", "-m 2")
        case Download(path=path) if is_path(path):
            # Compressed, because gzip's own checksum then shows whether the content came intact.
            return _http(request, path, "-m 3 --compressed")
        case ParallelFetch():
            count = min(request.count, MAX_CONNECTIONS)
            options = f"-m 2 --connect-timeout 0.9 --no-progress-meter -Z --parallel-immediate --parallel-max {count}"
            return _http(request, f"/?[1-{count}]", options)
        case IdleFetch(pause=pause):
            return _http(request, "/?[1-2]", f"-m 2 --rate {int(3600 / min(pause, MAX_PAUSE))}/h")
    return None


def _ping_options(ping: Ping) -> list[str]:
    is_quiet = ping.interval < _BUSY_INTERVAL
    options = ["-q"] if is_quiet else []
    options += ["-c", str(ping.count)]
    options += ["-i", str(ping.interval)] if ping.interval else ["-l", str(ping.count)]
    if not ping.may_fragment:
        options += ["-M", "do"]
    if ping.size is not None:
        options += ["-s", str(min(max(ping.size, 68), 65000) - ICMP_HEADERS)]
    if ping.count >= LOSS_TEST_PACKETS and not is_quiet:
        options += ["-S", "200000"]  # With its own small buffer, ping would slow down to suit a narrow first link.
    if ping.dscp:
        options += ["-Q", hex(ping.dscp << 2)]
    if ping.via:
        options += ["-I", ping.via]
    return options


def _http(request: Fetch | Download | ParallelFetch | IdleFetch, path: str, options: str) -> Probe | None:
    site, address = request.site, request.address
    if not is_host(site.host) or not is_unicast(address):
        return None
    pinned = [] if as_ipv4(site.host) else ["--resolve", f"{site.host}:{site.port}:{address}"]
    return _curl([*options.split(), *pinned], site.url + path, request.cost)


def _curl(options: list[str], url: str, cost: Cost) -> Probe:
    return Probe(("curl", "-q", "-s", "--noproxy", "*", "-o", "/dev/null", "-w", _FETCH_REPORT, *options, url), cost)
