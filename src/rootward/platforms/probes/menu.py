"""The requests that a language model or an assistant may pick by name."""

from collections.abc import Callable
from ipaddress import IPv4Address

from rootward.network.inventory import LINUX
from rootward.network.requests import Connect, Fetch, Lookup, Ping, Read, Request, Traceroute, full_size_ping
from rootward.network.urls import WebSite
from rootward.platforms.probes.commands import probe_for
from rootward.platforms.probes.listing import probes_for
from rootward.platforms.probes.probe import Probe

READS = {
    "ports": Read("interfaces"),
    "routes": Read("fib"),
    "policy_rules": Read("policy_rules"),
    "neighbours": Read("arp"),
    "bridge_table": Read("mac_table"),
    "firewall": Read("acls"),
    "queues": Read("queues"),
    "sockets": Read("sockets"),
    "processes": Read("processes"),
    "kernel_settings": Read("settings"),
    "protocol_counters": Read("protocol_counters"),
    "routing_config": Read("running_config"),
    "service_files": Read("service_files"),
    "log": Read("log"),
}
TESTS: dict[str, Callable[[WebSite, IPv4Address], Request]] = {
    "ping": lambda target, address: Ping(address),
    "full_size_ping": lambda target, address: full_size_ping(address, 1500),
    "trace": lambda target, address: Traceroute(address),
    "tcp": lambda target, address: Connect(address, target.port),
    "http": Fetch,
    "dns": lambda target, address: Lookup(target.host),
}
"""Each takes its target's name and port, and its address."""
_EXAMPLE = WebSite("example.net"), IPv4Address("192.0.2.1")


def tests_of(platform: str) -> list[str]:
    return [name for name, request in TESTS.items() if probe_for(platform, request(*_EXAMPLE))]


def reads_by_name(platform: str) -> dict[str, Probe]:
    """Another platform's reads go by their commands."""
    if platform != LINUX:
        return {probe.text: probe for probe in probes_for(platform)}
    return {name: probe for name, request in READS.items() if (probe := probe_for(platform, request))}
