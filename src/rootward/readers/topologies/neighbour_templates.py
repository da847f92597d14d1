"""Runs the ntc-templates on one command's output."""

import io
import re
from functools import cache
from typing import Any

from rootward.readers.templates import extended, ntc_template
from rootward.readers.topologies.neighbour_layouts import Layout
from rootward.readers.topologies.neighbours import Neighbour

_EXTRA_VALUES = dict.fromkeys(("CHASSIS_ID", "PORT_ID"), r"\S+(?: \S+)*")


def parse_neighbours(layout: Layout, output: str) -> list[Neighbour]:
    attempts = [_parse(name, layout, output) for name in layout.templates]
    return max(attempts, key=lambda found: sum(1 + bool(one.local_port) + bool(one.port_id) for one in found))


def _parse(template: str, layout: Layout, output: str) -> list[Neighbour]:
    import textfsm  # Slow to import, and most runs read no such output.

    machine = textfsm.TextFSM(io.StringIO(_adapted(template, layout.extra_rules)))
    rows = (dict(zip(machine.header, map(_text, row), strict=True)) for row in machine.ParseText(output))
    found = (_neighbour(row, layout) for row in rows)
    return [one for one in found if one.device and (one.local_port or one.port_id)]


@cache
def _adapted(name: str, extra_rules: tuple[str, ...]) -> str:
    template = re.sub(r"(?m)^Value Required (?=NEIGHBOR_(?:NAME|INTERFACE|PORT_ID) )", "Value ", ntc_template(name))
    return extended(template, _EXTRA_VALUES, extra_rules) if extra_rules else template


def _text(value: Any) -> str:
    # A template makes a list of a cell that wraps over several lines.
    return "".join(filter(None, value)) if isinstance(value, list) else value or ""


def _neighbour(row: dict[str, str], layout: Layout) -> Neighbour:
    # NEIGHBOR_INTERFACE is the port's description in a template that has its id apart, and otherwise its id.
    interface = row.get("NEIGHBOR_INTERFACE", "")
    description = row.get("NEIGHBOR_INTERFACE_DESCRIPTION") or row.get("NEIGHBOR_PORT_DESCRIPTION", "")
    return Neighbour(
        local_port=row.get("LOCAL_INTERFACE", ""),
        name=row.get("NEIGHBOR_NAME") or row.get("NEIGHBOR", ""),
        chassis=row.get("CHASSIS_ID", ""),
        port_id=row.get(layout.port_id, interface),
        port_description=description or (interface if layout.port_id in row else ""),
        addresses=[row.get("MGMT_ADDRESS", ""), row.get("INTERFACE_IP", "")],
    )
