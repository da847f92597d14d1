"""Reads an output with the template that fits it best."""

from collections.abc import Callable

from rootward.network.device import Device
from rootward.network.requests import Subject
from rootward.platforms.output import Output
from rootward.platforms.vendors.definitions import platforms
from rootward.platforms.vendors.peers import read_adjacencies, read_neighbours, read_sessions
from rootward.platforms.vendors.ports import read_ports
from rootward.platforms.vendors.reading import Reading
from rootward.platforms.vendors.routes import read_routes
from rootward.platforms.vendors.typed import Typed, match

_READERS: dict[Subject, Callable[[Reading, Device], int]] = {
    "interfaces": read_ports,
    "arp": read_neighbours,
    "fib": read_routes,
    "bgp": read_sessions,
    "ospf": read_adjacencies,
}
"""Each says how many facts it found."""


def read_table(typed: Typed, output: Output, device: Device) -> bool:
    own = platforms().get(device.member.platform)
    readings = [
        Reading(platform, command, found, output, device)
        for platform in ([own] if own else platforms().values())
        for command in platform.commands
        if (found := match(typed, command))
    ]
    if not readings or any(reading.platform.refuses(output.lines) for reading in readings):
        return False
    best = max(readings, key=lambda reading: reading.fit)
    if not best.records and (best.match.is_narrowed or not best.is_empty_table(own is not None)):
        return False
    if not _READERS[best.command.table](best, device) and best.records:
        return False
    device.looks_like = next(name for name, platform in platforms().items() if platform is best.platform)
    device.is_network_os = True
    return True
