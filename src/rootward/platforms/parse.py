"""Gives each output to the parsers that its command calls for.

A parser picks out the lines of its own shape, so several commands on one line need no splitting.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv4Address

from rootward.network.addresses import as_ipv4
from rootward.network.device import Device
from rootward.network.inventory import FRR, LINUX
from rootward.network.snapshot import Problem
from rootward.platforms.configs import reading as configs
from rootward.platforms.diffs.audits import tells_of_changes
from rootward.platforms.frr import show as frr
from rootward.platforms.linux import (
    cluster,
    fetches,
    filters,
    lookups,
    openflow,
    pings,
    ports,
    queues,
    routes,
    service_files,
    system,
    wireguard,
)
from rootward.platforms.nika import mesh, p4
from rootward.platforms.output import Output
from rootward.platforms.show import pings as vendor_pings
from rootward.platforms.show import statements, windows
from rootward.platforms.vendors import registry as vendors

_NOT_SHOWN = r"(?<!\bsh )(?<!\bsho )(?<!\bshow )"
_IP = rf"{_NOT_SHOWN}\bip(?: -\w+)* "
_PARSERS: list[tuple[re.Pattern[str], Callable[[Output, Device], bool]]] = [
    (re.compile(pattern), parser)
    for pattern, parser in (
        (rf"{_IP}(?:a|addr?|address|l|link|monitor)\b|\bifconfig\b", ports.parse),
        (r"\bethtool\b", ports.parse_ethtool),
        (rf"{_IP}(?:r|ro|route)\b(?! get)", routes.parse),
        (rf"{_IP}rule\b", routes.parse_rules),
        (rf"{_IP}(?:n|neigh\w*)\b|(?<!ip ){_NOT_SHOWN}\barp\b", routes.parse_neighbours),
        (r"\bbridge fdb\b", routes.parse_bridge_table),
        (r"\bvtysh\b|^(?:do )?sh\w* ", frr.parse),
        (r"\bnft\b", filters.parse_nftables),
        (r"\biptables\b", filters.parse_iptables),
        (r"\btc\b", queues.parse),
        (r"\b(?:ss|netstat)\b", system.parse_sockets),
        (r"\bconntrack -L", system.parse_translations),
        (r"\bps\b", system.parse_processes),
        (r"\bsystemctl\b", system.parse_units),
        (r"\bsysctl\b|/proc/sys/", system.parse_settings),
        (r"/proc/net/snmp", system.parse_protocol_counters),
        (r"^(?:tail .*/var/log/|journalctl)", system.parse_log),
        (r"\b(?:cat|grep)\b.*/etc/", service_files.parse),
        (r"^find /", service_files.parse_large_files),
        (r"\bwg\b", wireguard.parse),
        (r"\bovs-(?:vsctl|ofctl)\b", openflow.parse),
        (r"\bkubectl\b", cluster.parse),
        (r"\bbmv2|\.p4\b|simple_switch", p4.parse),
        (r"(?i)\bping6?\b", pings.parse_pings),
        (r"(?i)^ping\b", vendor_pings.parse_pings),
        (r"(?i)\btraceroute6?\b|^trace", vendor_pings.parse_trace),
        (r"^packet-t", vendor_pings.parse_packet_tracer),
        (r"^di\w* de\w* ", vendor_pings.parse_debug_flow),
        (r"\b(?:dig|nslookup|host|getent)\s", lookups.parse_lookups),
        (r"\bcurl\b", fetches.parse_fetches),
    )
]
_TELL_WHO_IS_WHO = (ports.parse, ports.parse_ethtool, routes.parse, frr.parse)
"""Output that may be another device's is kept from these: one swapped address would mislead every check."""
_ON_ANY_PLATFORM = (
    pings.parse_pings,
    vendor_pings.parse_pings,
    vendor_pings.parse_trace,
    vendor_pings.parse_packet_tracer,
    vendor_pings.parse_debug_flow,
)
_OF_WINDOWS = re.compile(r"ipconfig|route print|netstat -r|arp [-/]a|ping ", re.IGNORECASE)
_LONGEST_REASON = 400
_ABSENT = re.compile(r"not found|No such file or directory|failed to execute")
_DENIED = re.compile(r"Operation not permitted|Permission denied|must be root")


def read_output(output: Output, device_named: Callable[[str], Device]) -> Problem | None:
    """Adds its facts to its device. Says why, if it told nothing."""
    observation = output.observation
    if not observation.device:
        return None if mesh.parse(output, device_named) else "unknown"
    device, said = device_named(observation.device), output.quote(observation.output[:_LONGEST_REASON])
    if observation.outcome == "refused":
        device.refusal = said
        return "unanswered"
    if observation.outcome in ("silent", "halted"):
        device.unanswered, device.is_halted = said, device.is_halted or observation.outcome == "halted"
        return None if observation.outcome == "halted" else "unanswered"
    if observation.outcome == "answered":
        device.answered = device.answered or output.quote("it answers")
    tests_before = len(device.test_results)
    if not _parse(output, device):
        return _problem(output)
    target = observation.target
    if target and not as_ipv4(target) and not observation.is_unsure and len(device.test_results) > tests_before:
        if isinstance(address := device.test_results[-1].address, IPv4Address):
            device_named(target).reported_addresses.setdefault(address, output.quote(f"{target} has {address}"))
    return None


def _parse(output: Output, device: Device) -> bool:
    if tells_of_changes(output.observation):
        return True
    stand_in = Device(device.name, device.member) if output.observation.is_unsure else device
    if _OF_WINDOWS.match(output.command) and windows.parse(output, device):
        return True
    results = [
        parser(output, stand_in if parser in _TELL_WHO_IS_WHO else device)
        for parser in _parsers_for(output.command)
        if device.member.platform == LINUX or parser in _ON_ANY_PLATFORM
    ]
    is_configuration = configs.is_config_command(output.command) and (
        configs.parse(output, stand_in) or _is_nothing(output)
    )
    if any(results) and output.command.startswith("sh"):  # Only FRR's parser takes a `show`.
        stand_in.shown.platform = FRR
    if is_configuration:
        return True
    is_understood = vendors.parse(output, stand_in) or any(results)
    is_a_listing = output.command.startswith(("sh", "diag")) and not output.observation.is_unsure
    return (is_a_listing and statements.parse(output, device)) or is_understood


def _is_nothing(output: Output) -> bool:
    """A pasted part of a configuration that has no lines."""
    is_narrowed = len(output.command.split()) > 2
    return is_narrowed and bool(output.observation.source) and not output.observation.output.strip()


@lru_cache(maxsize=1024)
def _parsers_for(command: str) -> list[Callable[[Output, Device], bool]]:
    return [parser for pattern, parser in _PARSERS if pattern.search(command)]


def _problem(output: Output) -> Problem:
    if len(output.observation.output) < _LONGEST_REASON:
        if output.first(_DENIED):
            return "denied"
        if output.first(_ABSENT):
            return "absent"
    return "unanswered" if output.observation.outcome == "timed_out" else "unknown"
