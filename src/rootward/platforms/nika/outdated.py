"""A task's description may be of an older network than the one that its commands ran on."""

import re
from collections.abc import Iterable

from rootward.network.device import Device
from rootward.network.inventory import Inventory

_CABLED = re.compile(r"eth\d+")


def is_outdated(inventory: Inventory, devices: Iterable[Device]) -> bool:
    """Whether the output shows devices or ports that the description lacks. Its links are then not used."""
    cabled = {end for link in inventory.links for end in link[:2]}
    if not inventory.may_be_outdated or not cabled:
        return False
    for device in devices:
        names = [*device.interfaces, *(hop.port for route in device.rib.rows for hop in route.hops)]
        ports = [name for name in names if name and _CABLED.fullmatch(name)]
        if device.member.name not in inventory.members:
            if device.member.role and (ports or device.is_listed_as_host):
                return True
        elif device.member.role == "router" and any((device.member.name, name) not in cabled for name in ports):
            return True
    return False
