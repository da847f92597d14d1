"""Whether a device runs the service that it is meant to."""

from statistics import median

from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.hosts import Process, Socket
from rootward.network.table import Absent, Table

_PORTS = {"dns": ("udp", 53), "dhcp": ("udp", 67), "web": ("tcp", 80)}
_BUSY_JOBS = 6
"""Fewer may be runnable at one instant by chance."""
_WHOLE_CORE = 75
"""Percent. A job that never sleeps gets about 100, unless it has to share a core."""


def busy_processes(device: Device) -> list[Process]:
    """Runnable jobs that get less than a core each, which means that they outnumber the cores, however many."""
    # A job that has used no processor time has only just begun, as our own probes and their wrappers have.
    jobs = [
        each
        for each in device.processes.rows
        if each.state == "running" and each.cpu != 0 and "probe" not in each.roles
    ]
    if len(jobs) < _BUSY_JOBS or median(each.cpu or 0 for each in jobs) >= _WHOLE_CORE:
        return []
    return jobs


def _listeners(device: Device, protocol: str) -> Table[int, Socket]:
    return device.tcp_listeners if protocol == "tcp" else device.udp_listeners


def listener(device: Device, protocol: str, port: int) -> Socket | None:
    return _listeners(device, protocol).get(port)


def not_serving(device: Device, service: str, port: int | None = None) -> Citation | None:
    """The sign that it does not, if there is one."""
    protocol, usual_port = _PORTS[service]
    found = _listeners(device, protocol).lookup(port or usual_port)
    if service == "dns" and not isinstance(found, Socket):
        found = device.tcp_listeners.get(usual_port) or found
    if isinstance(found, Socket):
        # A stopped process keeps its sockets open, and answers on none. A socket's program name may be cut short.
        stopped = (each for each in device.processes.rows if each.state == "stopped")
        own = (each for each in stopped if service in each.roles or each.name[:15] == found.program[:15])
        return next((each.source for each in own), None)
    if isinstance(found, Absent):
        return found.source
    status = device.service_states.get(service)
    if (status and status.value) or any(service in process.roles for process in device.processes.rows):
        return None
    return device.processes.complete or (status.source if status else None)
