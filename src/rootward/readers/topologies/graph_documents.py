"""Reads graphs in JSON or YAML: node-link, networkx's adjacency, a map of neighbours, a list of pairs."""

import re
from collections.abc import Iterator
from typing import Any

from rootward.readers.formats import Document
from rootward.readers.reading import Reading
from rootward.readers.topologies.graphs import GraphEdge, GraphNode, add_graph
from rootward.readers.topologies.values import as_list, as_mapping, as_name
from rootward.util.errors import InputError

_END_KEYS = (("source", "target"), ("from", "to"), ("src", "dst"))
_HOST = re.compile(r"(?!\d{4}-\d\d-\d\d|\d{7})\w[\w.:/@-]{0,252}")
_WORDS_OF_OTHER_DOCUMENTS = frozenset(
    "alarms alerts args columns data devices edges errors events fields files groups hosts ids items keys labels lines "
    "links logs message messages names nodes result results roles services tags targets users values warnings".split()
)


def is_node_link(value: Any) -> bool:
    graph = as_mapping(value)
    edges = graph.get("links", graph.get("edges", graph.get("adjacency")))
    if not isinstance(edges, list):
        return False
    if isinstance(graph.get("directed"), bool):
        return True
    has_edges = not edges or any(isinstance(edge, list) or _raw_ends(edge) for edge in edges[:100])
    return has_edges and isinstance(graph.get("nodes"), list | dict)


def read_node_link(document: Document, reading: Reading) -> int:
    graph = document.value
    places = list(_nodes(graph.get("nodes")))
    for number, place in enumerate(places, 1):
        if place is None:
            _leave_out(f"node {number} has no id", 'write {"id": "leaf1"}', document, reading)
    nodes = [node for node in places if node]
    found = list(_raw_edges(graph, places))
    ids = {node.id for node in nodes}
    numbers = [end for ends, _ in found for end in ends or () if type(end) is int]
    # D3 and early networkx give a node's place in the list, not its id.
    by_place = any(str(end) not in ids for end in numbers if 0 <= end < len(places))
    is_directed = graph.get("directed") in (True, "true")

    def id_of(end: Any) -> str | None:
        if by_place and type(end) is int and 0 <= end < len(places):
            return placed.id if (placed := places[end]) else None
        return _id_in(end)

    edges = []
    for number, (ends, attributes) in enumerate(found, 1):
        if ends and (source := id_of(ends[0])) and (target := id_of(ends[1])):
            edges.append(GraphEdge(source, target, is_directed, attributes))
        else:
            _leave_out(f"edge {number} lacks two ends", 'write {"source": "a", "target": "b"}', document, reading)
    return add_graph(document.file, nodes, edges, reading)


def is_neighbour_map(value: Any) -> bool:
    if not isinstance(value, dict) or not all(isinstance(item, list | None) for item in value.values()):
        return False
    listed = [name for names in value.values() for name in names or ()]
    if not listed or not all(map(_is_host, value)) or not all(map(_is_host, listed)):
        return False
    if any(name in value or str(name) in value for name in listed):
        return True
    # With no name on both sides, only the words tell this from any other object of lists.
    are_names = all(isinstance(name, str) and not name.isdigit() for name in listed)
    return are_names and _WORDS_OF_OTHER_DOCUMENTS.isdisjoint(str(key).lower() for key in value)


def read_neighbour_map(document: Document, reading: Reading) -> int:
    pairs = dict.fromkeys((str(key), str(name)) for key, names in document.value.items() for name in names or ())
    is_directed = any((b, a) not in pairs for a, b in pairs)
    for key in document.value:
        reading.topology.add_device(str(key))
    edges = [GraphEdge(a, b, is_directed, {}) for a, b in pairs if is_directed or a <= b]
    return add_graph(document.file, [], edges, reading)


def is_pair_list(value: Any) -> bool:
    sample = value[:100] if isinstance(value, list) else []
    pairs = [edge for item in sample if (edge := _pair(item)) and _is_host(edge.source) and _is_host(edge.target)]
    return len(pairs) * 2 > len(sample)


def read_pair_list(document: Document, reading: Reading) -> int:
    edges = []
    for number, item in enumerate(document.value, 1):
        if edge := _pair(item):
            edges.append(edge)
        else:
            _leave_out(f"item {number} is not a pair of names", 'write ["leaf1", "spine1"]', document, reading)
    return add_graph(document.file, [], edges, reading)


def _pair(item: Any) -> GraphEdge | None:
    attributes: dict[Any, Any] = {}
    match item:
        case [[a, a_port], [b, b_port]] | [str(a), str(a_port), str(b), str(b_port)]:
            attributes = {"a_port": a_port, "b_port": b_port}
        case [a, b, dict(attributes)]:
            pass
        case [a, b]:
            pass
        case _:
            return None
    source, target = as_name(a), as_name(b)
    return GraphEdge(source, target, False, attributes) if source and target else None


def _is_host(value: Any) -> bool:
    return bool(_HOST.fullmatch(value if isinstance(value, str) else as_name(value) or ""))


def _nodes(value: Any) -> Iterator[GraphNode | None]:
    """In order, with None for one that is broken."""
    if isinstance(value, dict):
        yield from (
            GraphNode(name, as_mapping(item)) if (name := as_name(key)) else None for key, item in value.items()
        )
        return
    for place, item in enumerate(as_list(value)):
        is_known_by_place = isinstance(item, dict) and "id" not in item
        name = _id_in(item) or (str(place) if is_known_by_place else None)
        yield GraphNode(name, as_mapping(item)) if name else None


def _id_in(value: Any) -> str | None:
    if isinstance(value, dict):
        value = value.get("id", value.get("name"))
    if isinstance(value, list):  # networkx writes a tuple as a list.
        return as_name("-".join(as_name(part) or "" for part in value))
    return as_name(value)


def _raw_edges(graph: dict[Any, Any], places: list[GraphNode | None]) -> Iterator[tuple[tuple[Any, Any] | None, Any]]:
    if "links" in graph or "edges" in graph:
        for edge in as_list(graph.get("links", graph.get("edges"))):
            yield _raw_ends(edge), as_mapping(edge)
        return
    # An undirected edge is listed at both its nodes with the same attributes, so the first listing stands.
    is_directed = graph.get("directed") is True
    seen = set()
    for place, neighbours in enumerate(graph["adjacency"]):
        node = places[place] if place < len(places) else None
        for neighbour in as_list(neighbours):
            source, target = node.id if node else None, _id_in(neighbour)
            if is_directed or (target, source) not in seen:
                seen.add((source, target))
                yield (source, target), as_mapping(neighbour)


def _raw_ends(edge: Any) -> tuple[Any, Any] | None:
    if isinstance(edge, list):
        return (edge[0], edge[1]) if len(edge) == 2 else None
    fields = as_mapping(edge)
    for a, b in _END_KEYS:
        if a in fields and b in fields:
            return fields[a], fields[b]
    return None


def _leave_out(cause: str, hint: str, document: Document, reading: Reading) -> None:
    error = InputError(f"{cause}, and is left out", document.file, document.line, hint)
    reading.warnings.add(error, "parts of graphs that were left out")
