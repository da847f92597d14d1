"""Reads GraphML, as networkx, yEd and the Topology Zoo write it."""

import re
from dataclasses import dataclass, field

from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.readers.topologies.graphs import GraphEdge, GraphNode, add_graph
from rootward.readers.topologies.values import as_name
from rootward.readers.xml_documents import XmlParser
from rootward.util.errors import InputError

_MAX_SIZE = 256 << 20
_XML_START = re.compile(r"\s*<(?:\?xml|!--|!DOCTYPE|(?:\w+:)?graphml)")
_ROOT = re.compile(r"<(?:\w+:)?graphml[\s>]")
_DRAWING_PORT = re.compile(r"p\d+")


def is_graphml(head: str) -> bool:
    return bool(_XML_START.match(head) and _ROOT.search(head))


def read_graphml(text: Text, reading: Reading) -> int:
    parser = _Parser(text.name, reading)
    parser.xml.parse(text.whole(_MAX_SIZE))
    linked = {end for edge in parser.edges for end in (edge.source, edge.target)}
    nodes = [node for node in parser.nodes if node.id not in parser.groups or node.id in linked]
    return add_graph(text.name, nodes, parser.edges, reading)


@dataclass(slots=True)
class _Element:
    """A node or an edge that is still open."""

    tag: str
    xml: dict[str, str]
    line: int
    is_directed: bool
    attributes: dict[str, str] = field(default_factory=dict)


class _Parser:
    def __init__(self, file: str, reading: Reading) -> None:
        self.nodes: list[GraphNode] = []
        self.edges: list[GraphEdge] = []
        self.groups: set[str] = set()
        """Nodes that hold a graph: the boxes around a site or a rack."""
        self._file = file
        self._warnings = reading.warnings
        self.xml = XmlParser(file, "GraphML", self._start, self._end)
        self._key_names: dict[str, str] = {}
        self._defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        self._last_key: dict[str, str] = {}
        self._data_key = ""
        self._directed_graphs = [False]
        self._open: list[_Element] = []

    def _start(self, tag: str, xml: dict[str, str]) -> None:
        if tag in ("node", "edge"):
            is_directed = xml["directed"] in ("true", "1") if "directed" in xml else self._directed_graphs[-1]
            self._open.append(_Element(tag, xml, self.xml.line, is_directed, dict(self._defaults[tag])))
        elif tag == "data":
            self._data_key = xml.get("key", "")
        elif tag == "key":
            self._last_key = xml
            self._key_names[xml.get("id", "")] = xml.get("attr.name") or xml.get("id", "")
        elif tag == "graph":
            self._directed_graphs.append(xml.get("edgedefault") == "directed")
            if self._open:
                self.groups.add(self._open[-1].xml.get("id", ""))
        elif tag == "Arrows" and self._open:
            self._follow_arrows(self._open[-1], xml)
        elif tag == "hyperedge":
            self._leave_out("a hyperedge is left out", self.xml.line, "draw it as edges between two nodes")
        if tag in ("data", "default", "NodeLabel"):
            self.xml.text.clear()

    def _follow_arrows(self, edge: _Element, arrows: dict[str, str]) -> None:
        """yEd calls every graph directed. What its user sees is the arrowheads."""
        at_source, at_target = (arrows.get(end, "none") != "none" for end in ("source", "target"))
        edge.is_directed = at_source != at_target
        if at_source and not at_target:
            edge.xml |= {"source": edge.xml.get("target", ""), "target": edge.xml.get("source", "")}

    def _end(self, tag: str) -> None:
        if tag in ("node", "edge"):
            self._close(self._open.pop())
        elif tag == "graph":
            self._directed_graphs.pop()
        elif tag in ("data", "default", "NodeLabel"):
            if text := "".join(self.xml.text).strip():
                self._take_text(tag, text)
            self.xml.text.clear()

    def _take_text(self, tag: str, text: str) -> None:
        if tag == "default":
            for owner, defaults in self._defaults.items():
                if self._last_key.get("for", "all") in (owner, "all"):
                    defaults[self._key_names.get(self._last_key.get("id", ""), "")] = text
        elif self._open and tag == "data":
            self._open[-1].attributes[self._key_names.get(self._data_key, self._data_key)] = text
        elif self._open:
            # Below the name, a caption often gives an address or a model.
            self._open[-1].attributes.setdefault("label", text.splitlines()[0])

    def _close(self, element: _Element) -> None:
        xml = element.xml
        if element.tag == "node":
            if name := as_name(xml.get("id")):
                self.nodes.append(GraphNode(name, element.attributes, element.line))
            else:
                self._leave_out("a node has no id, and is left out", element.line, 'write <node id="leaf1"/>')
            return
        source, target = as_name(xml.get("source")), as_name(xml.get("target"))
        if source is None or target is None:
            self._leave_out("an edge lacks two ends, and is left out", element.line, "give it a source and a target")
            return
        for end in ("source", "target"):
            port = xml.get(f"{end}port") or element.attributes.get(f"{end}port")
            if port and not _DRAWING_PORT.fullmatch(port):
                element.attributes.setdefault(f"{end}_port", port)
        self.edges.append(GraphEdge(source, target, element.is_directed, element.attributes, element.line))

    def _leave_out(self, cause: str, line: int, hint: str) -> None:
        self._warnings.add(InputError(cause, self._file, line, hint), "parts of graphs that were left out")
