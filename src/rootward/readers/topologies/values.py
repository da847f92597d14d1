"""Takes values out of a document in which anything may have the wrong type."""

from collections.abc import Collection
from typing import Any

from rootward.model.names import as_address
from rootward.network.topology import Topology
from rootward.util.errors import InputError, did_you_mean
from rootward.util.text import unstyled

_MAX_NAME_LENGTH = 300
_MAX_NAMES_TO_COMPARE = 200


def as_name(value: Any) -> str | None:
    """Text or a whole number, on one line."""
    if isinstance(value, str):
        name = value.strip() if value.isprintable() else " ".join(unstyled(value).replace("\0", "").split())
        return name if 0 < len(name) <= _MAX_NAME_LENGTH and name.isprintable() else None
    return str(value) if type(value) is int and value.bit_length() <= 128 else None


def as_mapping(value: Any) -> dict[Any, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    """One value stands for a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]


def take_address(topology: Topology, device: str, value: Any, port: str | None = None) -> bool:
    """Says whether the value was an IP address."""
    address = as_address(as_name(value) or "")
    if address:
        topology.add_address(device, address, port)
    return address is not None


def undeclared(name: str, declared: Collection[str], file: str, line: int | None) -> InputError:
    hint = did_you_mean(name, declared) if len(declared) <= _MAX_NAMES_TO_COMPARE else None
    return InputError(f'a link ends at "{name}", which is not among the nodes', file, line, hint or "declare the node")
