"""A network as NIKA's tasks describe it."""

import re

from rootward.network.inventory import Inventory, InventoryHost, Link, Role
from rootward.network.topology import Endpoint

_ROLES: dict[str, Role] = {
    "switch": "switch",
    "router": "router",
    "server": "server",
    "controller": "server",
    "host": "host",
    "pcs": "host",
}
_SERVICES = ("dns", "dhcp", "web", "balancer", "controller")
_NAME = r"[A-Za-z][\w.-]{0,80}"


def take_description(task: str, inventory: Inventory) -> None:
    """Lines such as `Web Servers: web1, web2`, and links written as `(r1:eth0, r2:eth0)`."""
    inventory.may_be_outdated = True
    for label, names in re.findall(rf"(?m)^([\w ()]{{1,60}}): ({_NAME}(?:, {_NAME})*)[ .]*$", task):
        if role := next((role for word, role in _ROLES.items() if word in label.lower()), None):
            serves = tuple(service for service in _SERVICES if service in label.lower())
            inventory.members |= {
                name: InventoryHost(name=name, role=role, serves=serves) for name in names.split(", ")
            }
    for a, a_port, b, b_port in re.findall(rf"\(({_NAME}):({_NAME}), ({_NAME}):({_NAME})\)", task):
        inventory.links.append(Link(Endpoint(a, a_port), Endpoint(b, b_port)))
        inventory.members |= {name: InventoryHost(name=name) for name in (a, b) if name not in inventory.members}
