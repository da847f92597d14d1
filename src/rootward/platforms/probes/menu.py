"""The probes of a Linux device that a language model or an assistant may pick by name."""

from collections.abc import Callable
from ipaddress import IPv4Address

from rootward.platforms.probes import state, traffic
from rootward.platforms.probes.probe import Probe

READS = {
    "ports": state.PORTS,
    "routes": state.ROUTES,
    "policy_rules": state.POLICY_RULES,
    "neighbours": state.NEIGHBOURS,
    "bridge_table": state.BRIDGE_TABLE,
    "firewall": state.FILTERS,
    "queues": state.QUEUES,
    "sockets": state.SOCKETS,
    "processes": state.PROCESSES,
    "kernel_settings": state.SETTINGS,
    "protocol_counters": state.PROTOCOL_COUNTERS,
    "routing_config": state.ROUTING,
    "service_files": state.SERVICE_FILES,
    "log": state.LOG,
}
TESTS: dict[str, Callable[[IPv4Address], Probe | None]] = {
    "ping": traffic.ping,
    "full_size_ping": lambda address: traffic.full_size_ping(address, 1500),
    "trace": traffic.trace,
}
