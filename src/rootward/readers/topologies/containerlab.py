"""Reads a Containerlab topology file."""

import re
from collections import Counter
from typing import Any

from rootward.network.ports import port_key
from rootward.network.topology import Endpoint
from rootward.readers.formats import Document
from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.readers.topologies.containerlab_kinds import own_names
from rootward.readers.topologies.values import as_list, as_mapping, as_name, take_address, undeclared
from rootward.util.documents import load_yaml
from rootward.util.errors import InputError
from rootward.util.text import counted, listed

_MAX_SIZE = 64 << 20
_TOPOLOGY = re.compile(r"^topology:[ \t]*(?:#.*)?\r?$", re.MULTILINE)
_NODES = re.compile(r"^[ \t]+nodes:", re.MULTILINE)
_VARIABLE = re.compile(r"\$\$|\$\{\w+(?::?[-=]([^{}\n]*)|:?\+[^{}\n]*)\}")
_TEMPLATE_LOGIC = re.compile(r"^[ \t]*(?:\{\{|\{%)", re.MULTILINE)
_ROLE_LABELS = ("role", "node-role", "graph-group")
OUTSIDE = ("host", "macvlan", "mgmt-net")


def is_lab_text(head: str) -> bool:
    return bool(_TOPOLOGY.search(head) and _NODES.search(head))


def is_lab(value: Any) -> bool:
    return isinstance(as_mapping(as_mapping(value).get("topology")).get("nodes"), dict)


def read_lab_text(text: Text, reading: Reading) -> int:
    return read_lab(Document(text.name, 1, parse_lab(text.whole(_MAX_SIZE), text.name)), reading)


def parse_lab(text: str, file: str) -> Any:
    """Variables and templates are not YAML, so they are dealt with before it is parsed."""
    content = without_variables(text)
    try:
        return load_yaml(content, file)
    except InputError:
        if "{{" not in content and not _TEMPLATE_LOGIC.search(content):
            raise
        start = re.search(r"\{[{%]", content)
        raise _is_a_template(file, content.count("\n", 0, start.start() if start else 0) + 1) from None


def without_variables(text: str) -> str:
    """The environment here is not the one in which the lab was deployed, so every variable counts as unset."""
    return _VARIABLE.sub(lambda found: "$" if found[0] == "$$" else found[1] or "", text)


def read_lab(document: Document, reading: Reading) -> int:
    if not is_lab(document.value):
        hint = "topology.nodes maps each node's name to its settings; the file may be cut short"
        raise InputError("this lab has no nodes", document.file, document.line, hint)
    return _Lab(document, reading).read()


def _is_a_template(file: str, line: int | None) -> InputError:
    return InputError("this lab is a template", file, line, "give the rendered topology, with its names filled in")


class _Lab:
    def __init__(self, document: Document, reading: Reading) -> None:
        self._file = document.file
        self._lab = document.value
        self._sections = document.value["topology"]
        self._topology = reading.topology
        self._warnings = reading.warnings
        self._nodes: dict[str, str] = {}
        self._layers: dict[str, list[dict[Any, Any]]] = {}
        self._leaving: Counter[str] = Counter()
        self._unnamed_ports: list[str] = []

    def read(self) -> int:
        for key, settings in self._sections["nodes"].items():
            self._add_node(key, settings)
        links = sum(self._add_link(n, link) for n, link in enumerate(as_list(self._sections.get("links")), 1))
        if self._leaving:
            many = counted(self._leaving.total(), "link leads", "links lead")
            self._warn(f"{many} out of the lab ({listed(self._leaving)})", "add what is beyond in a link table")
        if self._unnamed_ports:
            cause = (
                f"the lab does not say what its nodes call {listed(self._unnamed_ports)}, so these ends have no port"
            )
            self._warn(cause, "name the ports in a link table")
        return len(self._nodes) + links

    def _add_node(self, key: Any, settings: Any) -> None:
        if (name := as_name(key)) is None:
            self._warn("a node's name is not text, and the node is left out", "put the name in quotes")
            return
        if "{{" in name:
            raise _is_a_template(self._file, None)
        if "$" in name:
            self._warn(f'the node name "{name}" holds a variable with no default', "fill it in, as envsubst does")
        if not isinstance(settings, dict | None):
            self._warn(f'the settings of node "{name}" are not a mapping', "write them as kind: linux")
        own = as_mapping(settings)
        device = self._topology.add_device(name)
        self._nodes[name] = device.name
        layers = self._layers[name] = layers_of(self._sections, own)
        kind, group = first_of("kind", *layers), first_of("group", *layers)
        device.platform = kind or device.platform
        device.role = role_label(layers) or group or device.role
        for field in ("mgmt-ipv4", "mgmt-ipv6", "mgmt_ipv4", "mgmt_ipv6"):
            self._add_address(Endpoint(device.name, None), own.get(field))
        if container := container_name(self._lab, name):
            self._topology.add_alias(container, device.name)

    def _add_link(self, number: int, value: Any) -> bool:
        link = as_mapping(value)
        kind = as_name(link.get("type"))
        if kind and "endpoint" in link and "endpoints" not in link:
            if kind != "dummy":
                self._leaving[kind] += 1
            return False
        endpoints = as_list(link.get("endpoints"))
        ends = [end for endpoint in endpoints if (end := end_of(endpoint))]
        if len(endpoints) != 2 or len(ends) != 2:
            self._warn(f"link {number} lacks two endpoints, and is left out", 'write endpoints: ["a:eth1", "b:eth1"]')
            return False
        if outside := [end.device for end in ends if end.device in OUTSIDE and end.device not in self._nodes]:
            self._leaving[outside[0]] += 1
            return False
        a, b = ends = [self._placed(end) for end in ends]
        self._topology.add_link(*a, *b)
        for family in ("ipv4", "ipv6"):
            for end, address in zip(ends, as_list(link.get(family)), strict=False):
                self._add_address(end, address)
            for end, endpoint in zip(ends, endpoints, strict=True):
                self._add_address(end, as_mapping(endpoint).get(family))
        return True

    def _placed(self, end: Endpoint) -> Endpoint:
        if end.device not in self._nodes:
            self._warnings.add(undeclared(end.device, self._nodes, self._file, None), "undeclared nodes")
        device = self._topology.add_device(end.device)
        if end.port is None:
            return Endpoint(device.name, None)
        layers = self._layers.get(end.device, [])
        names = own_names(end.port, first_of("kind", *layers) or "linux", layers)
        if not names:
            self._unnamed_ports.append(f"{end.device}:{end.port}")
            return Endpoint(device.name, None)
        port = end.port if port_key(end.port) == port_key(names[0]) else names[0]
        for alias in names[1:]:
            self._topology.add_port_alias(device.name, alias, port)
        return Endpoint(device.name, port)

    def _add_address(self, end: Endpoint, value: Any) -> None:
        if value and not take_address(self._topology, end.device, value, end.port):
            self._warn(f'an address of "{end.device}" is not an IP address, and is left out', "write 192.0.2.1")

    def _warn(self, cause: str, hint: str) -> None:
        self._warnings.add(InputError(cause, self._file, hint=hint), "parts of labs that were left out")


def container_name(lab: dict[Any, Any], node: str) -> str | None:
    """None if it is the node's own name, or cannot be told."""
    name, prefix = as_name(lab.get("name")), lab.get("prefix")
    if name is None or prefix == "":
        return None
    return f"{name}-{node}" if prefix == "__lab-name" else f"{as_name(prefix) or 'clab'}-{name}-{node}"


def role_label(layers: list[dict[Any, Any]]) -> str | None:
    labels = [as_mapping(layer.get("labels")) for layer in layers]
    return next(filter(None, (first_of(label, *labels) for label in _ROLE_LABELS)), None)


def layers_of(sections: dict[Any, Any], own: dict[Any, Any]) -> list[dict[Any, Any]]:
    """A node's settings, then those of its group, of its kind and the defaults. The first that has a field decides."""

    def section(key: str, name: str | None) -> dict[Any, Any]:
        return as_mapping(as_mapping(sections.get(key)).get(name))

    defaults = as_mapping(sections.get("defaults"))
    group = as_name(own.get("group"))
    kind = first_of("kind", own, section("groups", group), defaults)
    group = group or first_of("group", section("kinds", kind), defaults)
    return [own, section("groups", group), section("kinds", kind), defaults]


def first_of(field: str, *layers: dict[Any, Any]) -> str | None:
    return next((name for layer in layers if (name := as_name(layer.get(field)))), None)


def end_of(endpoint: Any) -> Endpoint | None:
    if isinstance(endpoint, str):
        node, _, port = endpoint.partition(":")
        endpoint = {"node": node, "interface": port}
    fields = as_mapping(endpoint)
    name = as_name(fields.get("node"))
    return Endpoint(name, as_name(fields.get("interface"))) if name else None
