"""Runs the ntc-templates on one command's output."""

import io
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from rootward.platforms.templates import extended, ntc_template
from rootward.readers.topologies.neighbours import LldpNeighbour, stated

# The names under which the templates give each thing.
_LOCAL_PORT = ("LOCAL_INTERFACE", "LOCAL_PORT", "PORT_TXT", "INTERFACE")
_NAME = ("NEIGHBOR_NAME", "NEIGHBOR", "REMOTE_SYSTEM_NAME", "SYSTEM_NAME_DATA", "IDENTITY")
_CHASSIS = ("CHASSIS_ID", "REMOTE_CHASSIS_ID", "CHASSIS_DATA", "MAC_ADDRESS")
_PORT_ID = ("PORT_ID", "NEIGHBOR_PORT_ID", "NEIGHBOR_PORT", "REMOTE_PORT", "PORT_ID_DATA", "INTERFACE_NAME")
_DESCRIPTION = ("NEIGHBOR_INTERFACE_DESCRIPTION", "NEIGHBOR_PORT_DESCRIPTION", "PORT_DESC_DATA")
_ADDRESSES = ("MGMT_ADDRESS", "MANAGEMENT_IP", "INTERFACE_IP", "NEIGHBOR_IP", "IPV4_ADDRESS", "ADDRESS_1_ADDR")

_JUNOS_ROW = r"^(?!Local Interface)${LOCAL_INTERFACE}\s+${PARENT_INTERFACE}\s+${CHASSIS_ID}\s+"
_BROCADE_IDS = (r"^\s+\+ Chassis ID \(.*\): ${CHASSIS_ID}", r"^\s+\+ Port ID \(.*\): ${PORT_ID}")
_EXTRA_RULES = {
    "brocade_fastiron_show_lldp_neighbors_detail": _BROCADE_IDS,
    "brocade_netiron_show_lldp_neighbors_detail": _BROCADE_IDS,
    # "Port info" may be a description of several words that overflows its column, and the name may be missing.
    "juniper_junos_show_lldp_neighbors": (
        _JUNOS_ROW + r"${PORT_ID}\s\s+${NEIGHBOR_NAME}$$ -> Record",
        _JUNOS_ROW + r"(?=.{18,}\s)${PORT_ID}\s${NEIGHBOR_NAME}$$ -> Record",
        _JUNOS_ROW + r"${PORT_ID}$$ -> Record",
    ),
}
"""TextFSM rules that go before a template's own, for what it misses."""
_EXTRA_VALUES = dict.fromkeys(("CHASSIS_ID", "PORT_ID"), r"\S+(?: \S+)*")
_RENAMED = {"alcatel_aos_show_lldp_remote-system": ("MAC_ADDRESS", "PORT_ID")}
_ONE_CELL = re.compile(r"\S+(?: \S+){0,5}")
_WORD = re.compile(r"[\w/.-]+")
_BRIDGE = re.compile(r"^[A-Za-z][\w-]*/(?=[a-z]{3})|,\S+$")
"""RouterOS names a port with its bridge: `bridge/ether2`, `ether2,bridge`."""


def parse_neighbours(templates: Iterable[str], output: str) -> list[LldpNeighbour]:
    """With the template that makes the most of it, and the first of those that make as much."""
    words = set(_WORD.findall(output))
    return max((_parse(name, output) for name in templates), key=lambda found: _worth(found, words), default=[])


def _worth(found: list[LldpNeighbour], words: set[str]) -> tuple[int, int]:
    """Another platform's template misses rows, runs cells together, or takes only a part of one."""
    cells = [cell for one in found for cell in (one.device, one.local_port, one.port_id) if _ONE_CELL.fullmatch(cell)]
    whole = [cell for cell in cells if words.issuperset(_WORD.findall(cell))]
    return len(cells) + len(whole) + sum(bool(stated(one.name)) for one in found), sum(map(len, whole))


def _parse(template: str, output: str) -> list[LldpNeighbour]:
    import textfsm  # Slow to import, and most runs read no such output.

    machine = textfsm.TextFSM(io.StringIO(_adapted(template)))
    rows = (dict(zip(machine.header, map(_text, row), strict=True)) for row in machine.ParseText(output))
    return [one for one in map(_neighbour, rows) if one.device and (one.local_port or one.port_id)]


@cache
def _adapted(name: str) -> str:
    template = re.sub(r"(?m)^Value Required (?=NEIGHBOR_(?:NAME|INTERFACE|PORT_ID) )", "Value ", ntc_template(name))
    if name in _RENAMED:
        template = template.replace(*_RENAMED[name])
    return extended(template, _EXTRA_VALUES, _EXTRA_RULES[name]) if name in _EXTRA_RULES else template


def _text(value: Any) -> str:
    # A template makes a list of a cell that wraps over several lines.
    return "".join(filter(None, value)).strip() if isinstance(value, list) else (value or "").strip()


def _neighbour(row: dict[str, str]) -> LldpNeighbour:
    def first(names: Iterable[str]) -> str:
        return next((row[name] for name in names if row.get(name)), "")

    # NEIGHBOR_INTERFACE is the port's description in a template that has its id apart, and otherwise its id.
    id_name = next((name for name in _PORT_ID if name in row), None)
    interface = row.get("NEIGHBOR_INTERFACE", "")
    return LldpNeighbour(
        local_port=_BRIDGE.sub("", first(_LOCAL_PORT)),
        name=first(_NAME),
        chassis=first(_CHASSIS),
        port_id=_BRIDGE.sub("", row[id_name]) if id_name else interface,
        port_description=first(_DESCRIPTION) or (interface if id_name else ""),
        addresses=[row[name] for name in _ADDRESSES if name in row],
        seen_by=row.get("AP_NAME", ""),
    )
