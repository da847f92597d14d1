"""What happens on the ports of desks, phones and printers is a note, unless it happens to many at once."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import Anomaly
from rootward.network.ports import port_key, port_kind
from rootward.network.topology import Topology

MANY_PORTS = 5
TOGETHER = 10.0
"""Seconds."""

_EVERYDAY = ("link_down", "port_error_disabled", "stp_port_blocked", "poe_failure", "interface_shutdown")
_ACCESS = re.compile(r"(?i)(?<![a-z])(?:access(?!\W?point)|idf|floor|closet|user)(?![a-z])")
_OF_A_USER = re.compile(
    r"(?i)(?<![a-z])(?:users?|desk\w*|(?:ip ?)?phones?|voip|printers?|pcs?|laptops?|workstations?|guests?|jack|outlet"
    r"|(?:meeting|conference) ?room)(?![a-z])"
)
_OF_THE_NETWORK = re.compile(
    r"(?i)(?<![a-z])(?:uplink|trunk|core|dist\w*|switch|router|firewall|wan|isp|servers?|esxi?|storage|critical)(?![a-z])"
)
_OF_DESKS = ("fastethernet", "gigabitethernet", "twogigabitethernet", "fivegigabitethernet", "ge", "mge")


def is_edge_port(topology: Topology, device: str, port: str) -> bool:
    """By what it is linked to, or else by its description, its configuration or its device's role."""
    if port_kind(port) != "physical":
        return False
    if cables := topology.cables_at(device, port):
        return all(_OF_A_USER.search(topology.devices[cable.far_device].role or "") for cable in cables)
    record = topology.facilities.port(device, port)
    if record.bundle or record.circuit or _OF_THE_NETWORK.search(record.description):
        return False
    if _OF_A_USER.search(record.description):
        return True
    if record.is_edge is not None:
        return record.is_edge
    known = topology.devices.get(device)
    if not (known and _ACCESS.search(known.role or "")):
        return False
    # Where none of its links is listed, a faster port may be the uplink.
    return topology.leaves_out(device, port) or port_key(port).family in _OF_DESKS


def quieten_edge_ports(anomalies: Iterable[Anomaly], is_edge: Callable[[str, str], bool], knowledge: Knowledge) -> None:
    """Each becomes a condition, which is a root only if it explains a fault. An alert shows that a port matters."""
    everyday = knowledge.kinds_of(_EVERYDAY)
    on: defaultdict[str, list[Anomaly]] = defaultdict(list)
    for anomaly in anomalies:
        device, port = anomaly.device, anomaly.resource.port
        if port and anomaly.type in everyday and is_edge(device, port) and "alert" not in anomaly.signals:
            on[device].append(anomaly)
    for own in on.values():
        own.sort(key=Anomaly.order)
        at_once: set[Anomaly] = set()
        last = 0
        for first, anomaly in enumerate(own):
            while last < len(own) and own[last].start <= anomaly.start + TOGETHER:
                last += 1
            if last - first >= MANY_PORTS and len({each.resource.port for each in own[first:last][:100]}) >= MANY_PORTS:
                at_once.update(own[first:last][:100])
        for anomaly in own:
            if anomaly not in at_once:
                anomaly.role, anomaly.is_at_the_edge = "condition", True
