"""Turns the nodes and edges of a graph, in whatever format, into devices and links or dependencies."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rootward.model.names import as_number
from rootward.readers.reading import Reading
from rootward.readers.tables import words_of
from rootward.readers.topologies.device_table import device_field
from rootward.readers.topologies.link_table import link_columns
from rootward.readers.topologies.values import as_list, as_name, take_address, undeclared
from rootward.util.errors import InputError

_GENERATED_ID = re.compile(r"(?:n?\d+(?:::)?)++|[0-9a-f-]{32,36}")
_END_FIELDS = ("a_interface", "b_interface", "a_address", "b_address")


class GraphNode(NamedTuple):
    id: str
    attributes: Mapping[Any, Any]
    line: int | None = None


class GraphEdge(NamedTuple):
    source: str
    target: str
    is_directed: bool
    attributes: Mapping[Any, Any]
    line: int | None = None


def add_graph(file: str, nodes: Sequence[GraphNode], edges: Sequence[GraphEdge], reading: Reading) -> int:
    topology = reading.topology
    names = _add_nodes(file, nodes, reading)
    # A service calls a port such as 5432. A cable ends at one such as eth0.
    is_cabling = any(port and not port.isdigit() for edge in edges if edge.is_directed for port in _ends(edge)[:2])
    for edge in edges:
        for end in (edge.source, edge.target):
            if end not in names:
                if nodes:
                    reading.warnings.add(undeclared(end, names, file, edge.line), "undeclared nodes")
                names[end] = topology.add_device(end).name
        a, b = names[edge.source], names[edge.target]
        a_port, b_port, a_address, b_address = _ends(edge)
        if a == b and not (a_port and b_port):
            continue
        if edge.is_directed and not is_cabling:
            topology.add_dependency(a, b)
            continue
        topology.add_link(a, a_port, b, b_port)
        if a_address or b_address:
            take_address(topology, a, a_address, a_port)
            take_address(topology, b, b_address, b_port)
    return len(names) + len(edges)


def _add_nodes(file: str, nodes: Sequence[GraphNode], reading: Reading) -> dict[str, str]:
    """Each node's device, by the node's id."""
    wanted = {node.id: _name_of(node) for node in nodes}
    uses = Counter(name.lower() for name in wanted.values())
    names = {}
    for node in nodes:
        name = wanted[node.id]
        if uses[name.lower()] > 1 and name != node.id:
            cause = f'several nodes are called "{name}", so each has its id added'
            reading.warnings.add(InputError(cause, file, hint="give each its host name"), "nodes that share a name")
            name = f"{name} ({node.id})"
        device = reading.topology.add_device(name)
        names[node.id] = device.name
        for key, value in node.attributes.items():
            field = device_field(key) if isinstance(key, str) else None
            if field == "role":
                device.role = as_name(value) or device.role
            elif field == "platform":
                device.platform = as_name(value) or device.platform
            elif field == "asn" and (asn := as_number(as_name(value) or "")) is not None:
                reading.topology.set_asn(device, asn)
            elif field == "address":
                for address in as_list(value):
                    take_address(reading.topology, device.name, address)
    return names


def _name_of(node: GraphNode) -> str:
    if not node.attributes:
        return node.id
    names = {key.lower(): value for key, value in node.attributes.items() if isinstance(key, str)}
    # A label is a caption: it stands for the name only where the id says nothing.
    label = as_name(names.get("label")) if _GENERATED_ID.fullmatch(node.id) else None
    return as_name(names.get("hostname")) or as_name(names.get("name")) or label or node.id


def _ends(edge: GraphEdge) -> Sequence[str | None]:
    """The values of _END_FIELDS."""
    keys = _end_keys(tuple(edge.attributes))
    return [as_name(edge.attributes[key]) if key else None for key in keys] if any(keys) else keys


@lru_cache(maxsize=1024)
def _end_keys(keys: tuple[Any, ...]) -> tuple[str | None, ...]:
    # A lone "port" does not say at which end it is.
    header = ["source", "target", *(key for key in keys if isinstance(key, str) and len(words_of(key)) > 1)]
    columns = link_columns(header, {}) or {}
    return tuple(header[columns[field][0]] if field in columns else None for field in _END_FIELDS)
