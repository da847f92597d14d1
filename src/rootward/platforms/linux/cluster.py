"""Kubernetes objects, in the rows that our own probe asks for."""

import re
from ipaddress import IPv4Address

from rootward.network.citation import Cited
from rootward.network.device import Device
from rootward.network.kubernetes import Cluster, Item
from rootward.platforms.output import IP, Output

_FORWARD = re.compile(r"^\s*forward \. ")


def parse(output: Output, device: Device) -> bool:
    rows = [
        {name: value for name, _, value in (cell.partition("=") for cell in line.split("\t")) if value}
        for line in output.lines
        if line.startswith("kind=")
    ]
    items = [Item(output.quote(" ".join(f"{name}={value}" for name, value in row.items())), row) for row in rows]
    forwarders = [
        Cited(IPv4Address(address), source)
        for _, source in output.matches(_FORWARD)
        for address in re.findall(IP, source.text)
    ]
    if items or forwarders:
        cluster = device.cluster = device.cluster or Cluster()
        cluster.items, cluster.forwarders = items or cluster.items, forwarders or cluster.forwarders
    return bool(items or output.first(_FORWARD))
