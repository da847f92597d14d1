"""Whether a device runs the service that it is meant to."""

from typing import NamedTuple

from rootward.network.device import Citation, Device
from rootward.platforms.linux.system import Process


class Service(NamedTuple):
    protocol: str
    port: int
    programs: tuple[str, ...]
    units: tuple[str, ...]


SERVICES = {
    "dns": Service("udp", 53, ("named", "dnsmasq", "unbound", "coredns", "pdns_server"), ("named", "bind9", "unbound")),
    "dhcp": Service(
        "udp", 67, ("dhcpd", "dnsmasq", "kea-dhcp4", "dhcrelay"), ("isc-dhcp-server", "dhcpd", "kea-dhcp4")
    ),
    "web": Service("tcp", 80, ("nginx", "apache2", "httpd", "haproxy", "caddy"), ()),
}


_BUSY_JOBS = 6


def hogs(device: Device) -> list[Process]:
    """A job that has used no processor time has only just begun, as our own probes and their wrappers have."""
    waiting = [
        each
        for each in device.processes
        if each.state == "R" and each.cpu != 0 and each.name not in ("ps", "ss", "ip", "nft", "tc", "grep", "sysctl")
    ]
    return waiting if len(waiting) >= _BUSY_JOBS else []


def stopped(device: Device, program: str) -> Citation | None:
    """A stopped process keeps its sockets open, and answers on none."""
    return next((each.seen for each in device.processes if each.state == "T" and each.name[:15] == program[:15]), None)


def listener(device: Device, protocol: str, port: int) -> tuple[Citation, str] | None:
    open_ones = (each for each in device.sockets if each.state == "LISTEN" and not each.is_local)
    return next(
        ((each.seen, each.program) for each in open_ones if (each.protocol, each.port) == (protocol, port)), None
    )


def not_serving(device: Device, name: str, port: int | None = None) -> Citation | None:
    """The sign that it does not, if there is one."""
    service = SERVICES[name]
    if found := listener(device, service.protocol, port or service.port) or (
        name == "dns" and listener(device, "tcp", 53)
    ):
        return next(filter(None, (stopped(device, program) for program in (found[1], *service.programs))), None)
    if table := device.whole.get("listeners" if service.protocol == "tcp" else "udp_listeners"):
        return table
    if any(process.name in service.programs for process in device.processes):
        return None
    units = [device.units[unit] for unit in service.units if unit in device.units]
    if any(is_active for is_active, _ in units):
        return None
    # bind9 is only an alias of named, and may show as inactive while that runs.
    return device.whole.get("processes") or next((seen for _, seen in units if not seen.text.startswith("bind9")), None)
