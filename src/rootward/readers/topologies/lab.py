"""Reads what `rootward lab show --format json` prints."""

from typing import Any

from rootward.readers.formats import Document
from rootward.readers.reading import Reading
from rootward.readers.topologies.values import as_list, as_mapping, as_name, take_address
from rootward.util.errors import InputError


def is_shown_lab(value: Any) -> bool:
    nodes = as_mapping(value).get("nodes")
    return isinstance(nodes, list) and bool(nodes) and {"name", "interfaces"} <= as_mapping(nodes[0]).keys()


def read_shown_lab(document: Document, reading: Reading) -> int:
    topology, cables = reading.topology, set()
    nodes = {name: node for node in document.value["nodes"] if (name := as_name(as_mapping(node).get("name")))}
    if len(nodes) < len(document.value["nodes"]):
        cause, hint = "a node has no name, or another's, and is left out", "save the output of `lab show` again"
        reading.warnings.add(InputError(cause, document.file, document.line, hint), "nodes that were left out")
    for name, node in nodes.items():
        device = topology.add_device(name)
        device.role = as_name(node.get("role")) or device.role
        if type(asn := node.get("asn")) is int:
            topology.set_asn(device, asn)
        for port in map(as_mapping, as_list(node.get("interfaces"))):
            near, far = (name, as_name(port.get("name"))), tuple(map(as_name, as_list(port.get("peer"))))
            take_address(topology, device.name, port.get("address"), near[1])
            if len(far) == 2 and far[0] and (far, near) not in cables:
                cables.add((near, far))
                topology.add_link(*near, far[0], far[1])
    return len(nodes) + len(cables)
