"""Reads the neighbours that `lldpctl` and `lldpcli show neighbors` print, as text or as JSON."""

import re
from collections.abc import Iterator
from typing import Any

from rootward.readers.formats import Document
from rootward.readers.reading import Reading
from rootward.readers.topologies.neighbours import LldpNeighbour, add_neighbour, local_device
from rootward.readers.topologies.values import as_list, as_mapping, as_name
from rootward.util.errors import InputError

MARKER = re.compile(r"^Interface: +([^,\n]+),(?: alias: .*,)? via: (?:LLDP|CDP|EDP|FDP|SONMP)", re.MULTILINE)

_FIELD = re.compile(r"^ +(ChassisID|SysName|MgmtIP|PortID|PortDescr): +(.+)", re.MULTILINE)


def neighbours_in_text(output: str, file: str, reading: Reading) -> Iterator[LldpNeighbour]:
    pieces = MARKER.split(output)
    for port, entry in zip(pieces[1::2], pieces[2::2], strict=True):
        pairs = _FIELD.findall(entry)
        fields = dict(pairs)
        # An id starts with its type: "mac 00:00:5e:00:53:01", "ifname swp1".
        chassis, port_id = (fields.get(name, "").partition(" ")[2] for name in ("ChassisID", "PortID"))
        addresses = [value for name, value in pairs if name == "MgmtIP"]
        neighbour = LldpNeighbour(
            port, fields.get("SysName", ""), chassis, port_id, fields.get("PortDescr", ""), addresses
        )
        if _is_named(neighbour, file, reading):
            yield neighbour


def is_lldpd_json(value: Any) -> bool:
    if not isinstance(value, dict) or list(value) != ["lldp"]:
        return False
    return value["lldp"] in ({}, [{}]) or any("chassis" in entry for _, entry in _interfaces(value))


def read_lldpd_json(document: Document, reading: Reading) -> int:
    count = 0
    for local_port, entry in _interfaces(document.value):
        name, chassis = next(_named(entry.get("chassis"), "id"), ("", {}))
        port = as_mapping(_only(entry.get("port")))
        addresses = [_text(address) for address in as_list(chassis.get("mgmt-ip"))]
        neighbour = LldpNeighbour(
            local_port, name, _text(chassis.get("id")), _text(port.get("id")), _text(port.get("descr")), addresses
        )
        if _is_named(neighbour, document.file, reading):
            add_neighbour(local_device(document.file), neighbour, document.file, reading)
            count += 1
    return count


def _interfaces(value: dict[Any, Any]) -> Iterator[tuple[str, dict[Any, Any]]]:
    return _named(as_mapping(_only(value["lldp"])).get("interface"), "chassis")


def _named(value: Any, own_key: str) -> Iterator[tuple[str, dict[Any, Any]]]:
    """`-f json` files an object under its name, if it has one. `-f json0` keeps the name inside."""
    for item in map(as_mapping, as_list(value)):
        if own_key in item or not item:
            yield _text(item.get("name")), item
        else:
            yield from ((as_name(name) or "", as_mapping(inner)) for name, inner in item.items())


def _only(value: Any) -> Any:
    return value[0] if isinstance(value, list) and value else value


def _text(value: Any) -> str:
    value = _only(value)
    return as_name(value.get("value") if isinstance(value, dict) else value) or ""


def _is_named(neighbour: LldpNeighbour, file: str, reading: Reading) -> bool:
    if not neighbour.device:
        cause = f'the neighbour on "{neighbour.local_port}" has no name or chassis id, and is left out'
        reading.warnings.add(InputError(cause, file, hint="the output may be cut short"), "unnamed neighbours")
    return bool(neighbour.device)
