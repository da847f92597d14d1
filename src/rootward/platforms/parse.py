"""Gives each output to the parsers that its command calls for.

A parser picks out the lines of its own shape, so several commands on one line need no splitting.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from rootward.model.names import name_stem
from rootward.network.bundle import OF_A_MODEL, Bundle, CommandOutput
from rootward.network.device import Device
from rootward.network.inventory import LINUX, Inventory, InventoryHost
from rootward.platforms.frr import config as frr_config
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
from rootward.platforms.probes.arguments import as_address
from rootward.platforms.vendors import catalog as vendors
from rootward.platforms.vendors import ospf_ports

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
        (r"\bsh\w* run|\bwr\w* t|frr\.conf", frr_config.parse),
        (r"\bsh\w* (?:ip )?os\w* int", ospf_ports.parse),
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
        (r"\bping\b", pings.parse_pings),
        (r"\btraceroute\b", pings.parse_trace),
        (r"\b(?:dig|nslookup|host|getent)\s", lookups.parse_lookups),
        (r"\bcurl\b", fetches.parse_fetches),
    )
]
_TELL_WHO_IS_WHO = (ports.parse, ports.parse_ethtool, routes.parse, frr.parse, frr_config.parse, ospf_ports.parse)
"""Output that may be another device's is kept from these: one swapped address would mislead every check."""
_ON_ANY_PLATFORM = (pings.parse_pings, ospf_ports.parse)
_LONGEST_REASON = 400
_ABSENT = re.compile(r"not found|No such file or directory|failed to execute")
_DENIED = re.compile(r"Operation not permitted|Permission denied|must be root")


@dataclass
class Facts:
    """All devices' facts, from the observations so far."""

    inventory: Inventory
    is_probed: bool
    """Whether rootward chose the commands."""
    devices: dict[str, Device] = field(default_factory=dict)
    observations: list[CommandOutput] = field(default_factory=list)
    unread: dict[int, str] = field(default_factory=dict)
    """Why an observation told nothing: `absent` (no such program or file), `denied`, `unanswered` or `unknown`."""

    def __post_init__(self) -> None:
        self.devices = {name: Device(member) for name, member in self.inventory.members.items()}

    def device(self, name: str) -> Device:
        """One that the inventory lacks has the role of those whose names are like its own."""
        if name not in self.devices:
            alike = (each for each in self.inventory.members.values() if name_stem(each.name) == name_stem(name))
            like = next(alike, InventoryHost(name=name))
            self.devices[name] = Device(InventoryHost(name=name, role=like.role, serves=like.serves))
        return self.devices[name]

    @property
    def is_outdated(self) -> bool:
        """Whether the evidence shows devices or ports that a description lacks. Its cabling is then not used."""
        inventory = self.inventory
        cabled = {end for link in inventory.links for end in link[:2]}
        for device in self.devices.values() if inventory.may_be_outdated and cabled else ():
            ports = [name for name in device.ports if re.fullmatch(r"eth\d+", name)]
            ports += [
                hop.port for route in device.rib for hop in route.hops if hop.port and re.fullmatch(r"eth\d+", hop.port)
            ]
            if device.name not in inventory.members:
                if device.member.role and (ports or device.is_listed_as_host):
                    return True
            elif device.member.role == "router" and any((device.name, name) not in cabled for name in ports):
                return True
        return False

    def add(self, observation: CommandOutput) -> None:
        output = Output(len(self.observations), observation)
        self.observations.append(observation)
        if observation.take != OF_A_MODEL and (problem := self._read(output)):
            self.unread[output.index] = problem

    def _read(self, output: Output) -> str | None:
        observation = output.observation
        if not observation.device:
            return None if mesh.parse(output, self.device) else "unknown"
        device, said = self.device(observation.device), output.quote(observation.output[:_LONGEST_REASON])
        if observation.outcome in ("silent", "halted", "refused"):
            if observation.outcome == "refused":
                device.refusal = said
            else:
                device.unanswered, device.is_halted = said, device.is_halted or observation.outcome == "halted"
            return None if observation.outcome == "halted" else "unanswered"
        if observation.outcome == "answered":
            device.answered = device.answered or output.quote("it answers")
        was_read = self._parse(output, device)
        if (
            observation.target
            and not as_address(observation.target)
            and device.trials
            and device.trials[-1].seen.observation == output.index
        ):
            if address := device.trials[-1].address:
                said = output.quote(f"{observation.target} has {address}")
                if not observation.is_unsure:
                    self.device(observation.target).reported_addresses.setdefault(address, said)
        if len(observation.output) < 400 and not was_read:
            for problem, pattern in (("denied", _DENIED), ("absent", _ABSENT)):
                if output.first(pattern):
                    return problem
        return None if was_read else "unanswered" if observation.outcome == "timed_out" else "unknown"

    def _parse(self, output: Output, device: Device) -> bool:
        stand_in = Device(device.member) if output.observation.is_unsure else device
        results = [
            parser(output, stand_in if parser in _TELL_WHO_IS_WHO else device)
            for pattern, parser in _PARSERS
            if pattern.search(output.command) and (device.member.platform == LINUX or parser in _ON_ANY_PLATFORM)
        ]
        return any(results) or vendors.parse(output, device)


def facts_of(recording: Bundle, observations: Iterable[CommandOutput]) -> Facts:
    facts = Facts(recording.inventory, recording.is_probed)
    for observation in observations:
        facts.add(observation)
    return facts
