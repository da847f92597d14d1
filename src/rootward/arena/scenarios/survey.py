"""Reads addresses and sessions out of a user's configuration, to know what health is and where faults fit."""

import re
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface

from rootward.arena.lab.checks import Bgp, Ping
from rootward.arena.lab.network import Node, Port
from rootward.arena.scenarios.builder import Builder, Lan, subnet_of
from rootward.arena.scenarios.frr import CONFIGURATION

_ADDRESS = r"(?P<address>\d+(?:\.\d+){3}/\d+)"
_COMMAND = re.compile(rf"\ba(?:ddr(?:ess)?)? (?:add|replace) {_ADDRESS} dev (?P<port>[\w.-]+)")
_STANZA = re.compile(rf"^interface (?P<port>\S+)\n(?: .*\n)*? +ip address {_ADDRESS}", re.MULTILINE)
_GATEWAY = re.compile(r"\br(?:oute)? (?:add|replace) [\w./]+ via (\d+(?:\.\d+){3})")
_NEIGHBOUR = re.compile(r"^ +neighbor ([\w.-]+) (?:interface|remote-as|peer-group \S)", re.MULTILINE)
_DEFAULT_OSPF_WAIT = 50
"""With its usual timers OSPF waits 40 s before it elects a designated router, and then up to one hello more."""


def survey(builder: Builder) -> None:
    nodes = builder.network.nodes.values()
    for node in nodes:
        for name, address in _addresses(node):
            if name in node.ports or name == "lo":
                node.ports.setdefault(name, Port(node=node.name, name=name)).address = address
    owners = {port.ip: port for node in nodes for port in node.ports.values() if port.address}
    for a, b in builder.network.cables():
        if a.address and b.address and subnet_of(a) == subnet_of(b):
            builder.check(Ping(at=a.node, via=a.name, ping=b.ip))
    for node in nodes:
        if node.role == "router":
            _sessions(builder, node, owners)
        else:
            _join_lan(builder, node, owners)
    if any(re.search("^router (?:ospf|isis)", node.files.get(CONFIGURATION, ""), re.MULTILINE) for node in nodes):
        builder.network.patience = _DEFAULT_OSPF_WAIT


def _scripts(node: Node) -> str:
    return "\n".join([*node.startup, *(text for path, text in node.files.items() if path.endswith(".sh"))])


def _addresses(node: Node) -> Iterator[tuple[str, str]]:
    for found in (*_COMMAND.finditer(_scripts(node)), *_STANZA.finditer(node.files.get(CONFIGURATION, ""))):
        with suppress(ValueError):
            yield found["port"], str(IPv4Interface(found["address"]))


def _sessions(builder: Builder, node: Node, owners: dict[str, Port]) -> None:
    """Only those whose other end is in the lab, and that nobody has shut down."""
    configuration = node.files[CONFIGURATION]
    if found := re.search(r"^router bgp (\d{1,10})\b", configuration, re.MULTILINE):
        node.asn = int(found[1])
    for neighbour in dict.fromkeys(_NEIGHBOUR.findall(configuration)):
        if (neighbour in owners or neighbour in node.ports) and f"neighbor {neighbour} shutdown" not in configuration:
            builder.check(Bgp(at=node.name, bgp=neighbour))


def _join_lan(builder: Builder, node: Node, owners: dict[str, Port]) -> None:
    gateway = next((owners[ip] for ip in _GATEWAY.findall(_scripts(node)) if ip in owners), None)
    own = (port for port in node.ports.values() if port.peer and port.address)
    port = next((port for port in own if gateway and IPv4Address(gateway.ip) in subnet_of(port)), None)
    if gateway and port and subnet_of(port).prefixlen < 31:
        if not any(lan.gateway is gateway for lan in builder.lans):
            builder.lans.append(Lan(subnet_of(port), gateway))
        next(lan for lan in builder.lans if lan.gateway is gateway).members.append(port)
