"""Adds what a topology file knows to an inventory."""

from dataclasses import replace

from rootward.network.inventory import Inventory, InventoryHost, Link, Role
from rootward.network.topology import Endpoint, Topology

_ROLES: dict[str, Role] = {"router": "router", "switch": "switch", "host": "host", "server": "server"}


def with_topology(inventory: Inventory, topology: Topology, heard: list[str] | None = None) -> Inventory:
    """`heard` is the devices in pasted output. Without it, no device is added, as nothing says how to reach one."""
    members = dict(inventory.members)
    if heard is not None:
        members |= {name: InventoryHost(name=name) for name in heard if name not in members and topology.find(name)}
    own = {topology.find(name): name for name in members}
    if heard is not None:
        beside = [far for name in own if name for far in topology.neighbours(name) if far not in own]
        members |= {name: InventoryHost(name=name) for name in beside}
        own |= {name: name for name in beside}
    for listed, name in own.items():
        if listed and not members[name].role:
            members[name] = replace(members[name], role=_ROLES.get((topology.devices[listed].role or "").lower()))
    cabled = {end for link in inventory.links for end in link[:2]}
    pairs = ([Endpoint(own.get(end.device, ""), end.port) for end in pair] for pair in topology.links())
    links = [Link(a, b) for a, b in pairs if a.device and b.device and a.port and b.port and not {a, b} & cabled]
    return replace(inventory, members=members, links=inventory.links + links)
