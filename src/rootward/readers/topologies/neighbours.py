"""What LLDP and CDP say of a neighbour, whichever program printed it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rootward.network.ports import port_key
from rootward.readers.reading import Reading
from rootward.readers.syslog import device_named_by
from rootward.readers.topologies.lldp_links import LldpLink
from rootward.readers.topologies.truncated_names import TruncatedLink
from rootward.readers.topologies.values import take_address
from rootward.util.errors import InputError

_COMMAND_IN_PATH = re.compile(
    r"(?:^|(?<=[/\\])|[-_. ])(?:(?:sh|show|dis|display)[-_ ]?)?(?:lldp(?:ctl|cli|d)?|cdp|isdp|neighbou?rs?)"
    r"(?:[-_ ]?(?:nei(?:gh(?:bou?rs?)?)?|det(?:ails?)?|info(?:rmation)?|remote|device|system|all|table|list|verbose))*"
    r"(?=$|[-_. /\\])|\.(?:json|text|cap)(?=$|\.)",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"(?<=\S)\(\w{6,}\)$")
_ABSENT = re.compile(r"[\[(]?(?:not advertised|null|n/a|-*)[\])]?", re.IGNORECASE)
_MAC = re.compile(r"(?:\w\w[: -]){5}\w\w|(?:[0-9a-f]{4}[.-]){2}[0-9a-f]{4}|[0-9a-f]{6}-?[0-9a-f]{6}", re.IGNORECASE)
_CUT_PORT = re.compile(r"[A-Za-z-]*(?:Giga|Fast)[A-Za-z]*")
_PORT_IN_A_DESCRIPTION = re.compile(
    r"(?:[a-z][a-z-]{0,30} ?)?\d+(?:/\d+)+(?:[.:]\d+)?|(?:[a-z-]{0,20}ethernet|eth|bond|swp|em|en[ops]\w*?|[a-z])?\d+",
    re.IGNORECASE,
)


class LldpNeighbour(NamedTuple):
    """Fields are empty where the output gives none."""

    local_port: str
    name: str
    chassis: str
    port_id: str
    port_description: str
    addresses: Sequence[str]
    seen_by: str = ""
    """The access point that has this neighbour, in a controller's list."""
    is_cut: bool = False
    """Whether the name may be cut short."""

    @property
    def device(self) -> str:
        return _SERIAL.sub("", stated(self.name) or stated(self.chassis))


def stated(text: str) -> str:
    text = " ".join(text.split()).strip('"')
    return "" if _ABSENT.fullmatch(text) else text


def local_device(file: str) -> str:
    """For output with no prompt: sw1 for `sw1-show-lldp-neighbors.txt` and `sw1/cdp.txt`."""
    if name := device_named_by(_COMMAND_IN_PATH.sub("", file)):
        return name
    hint = "keep the prompt above the output, or name the file after the device, as in sw1-lldp.txt"
    raise InputError("cannot tell whose neighbours these are", file, hint=hint)


def add_neighbour(device: str, neighbour: LldpNeighbour, file: str, reading: Reading) -> None:
    topology = reading.topology
    device = topology.add_device(device).name
    seen = LldpLink(device, stated(neighbour.local_port) or None, neighbour.device, *_far_port(neighbour))
    if neighbour.is_cut:
        reading.patching.truncated_links.append(TruncatedLink(seen, stated(neighbour.chassis), file))
        return
    far_device = topology.add_device(neighbour.device).name
    for address in neighbour.addresses:
        take_address(topology, far_device, address)
    reading.patching.lldp_links.append(seen._replace(far_device=far_device))


def _far_port(neighbour: LldpNeighbour) -> tuple[str | None, bool]:
    """The best name for the neighbour's port, and whether it is surely the one that the neighbour uses."""
    port_id, description = stated(neighbour.port_id), stated(neighbour.port_description)
    if _MAC.fullmatch(port_id) or _CUT_PORT.fullmatch(port_id):
        port_id = ""
    if not port_id.isdigit() and port_key(port_id).number:
        return port_id, True
    if _PORT_IN_A_DESCRIPTION.fullmatch(description):
        return description, False
    return port_id if port_id and " " not in port_id else None, False
