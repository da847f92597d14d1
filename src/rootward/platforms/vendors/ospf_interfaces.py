"""`show ip ospf interface`, which IOS, IOS-XR, NX-OS, EOS and FRR word almost alike."""

import re
from ipaddress import IPv4Address, IPv4Interface

from rootward.network.citation import Cited
from rootward.network.device import Device
from rootward.network.protocols import OspfInterface
from rootward.platforms.output import IP, PREFIX, Output

_HEADING = re.compile(r" ?(\S+) is (?:up|down|administratively)")
_SILENT = re.compile(r"Passive [Ii]nterface|is (?:administratively )?down|Network [Tt]ype LOOPBACK")
_NO_OSPF = re.compile(r"\s*$|%\s?OSPF.* not enabled|\w{3} \w{3} +\d+ [\d:.]+ \w+$")
"""IOS-XR puts the time above every output."""
_ADDRESS = re.compile(rf"(?:Internet|Interface|IP) [Aa]ddress ({PREFIX})")
_ALONE = re.compile(r"Neighbor Count is 0\b|^\s*0 Neighbors")
_SETTINGS = {
    "area": re.compile(rf", [Aa]rea ({IP}|\d{{1,10}}\b)"),
    "hello interval": re.compile(r"Timer intervals.* Hello (\d{1,5})s?,"),
    "dead interval": re.compile(r"Timer intervals.* Dead (\d{1,5})s?,"),
}


def parse(output: Output, device: Device) -> bool:
    blocks: list[tuple[str, list[str]]] = []
    for line in output.lines:
        if heading := _HEADING.match(line):
            blocks.append((heading[1], [line]))
        elif blocks:
            blocks[-1][1].append(line)
    found = {name: port for name, lines in blocks if (port := _port(output, lines))}
    device.ospf_interfaces |= found
    return bool(found) or (output.observation.outcome == "answered" and all(map(_NO_OSPF.match, output.lines)))


def _port(output: Output, lines: list[str]) -> OspfInterface | None:
    def first(pattern: re.Pattern[str]) -> re.Match[str] | None:
        return next(filter(None, map(pattern.search, lines)), None)

    settings: dict[str, Cited[int]] = {
        name: Cited(int(IPv4Address(found[1]) if "." in found[1] else found[1]), output.quote(found.string))
        for name, pattern in _SETTINGS.items()
        if (found := first(pattern))
    }
    address, alone = first(_ADDRESS), None if first(_SILENT) else first(_ALONE)
    if not address or not settings:
        return None
    return OspfInterface(IPv4Interface(address[1]), settings, output.quote(alone.string) if alone else None)
