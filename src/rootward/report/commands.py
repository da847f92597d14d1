"""The commands that a report offers for an anomaly, in its device's own syntax. None is ever sent."""

from collections.abc import Sequence

from rootward.model.anomaly import Anomaly
from rootward.model.evidence import LogEvent
from rootward.network.topology import Topology
from rootward.platforms.commands import commands_for
from rootward.platforms.recognize import platform_of

_LINES_READ = 4


def commands(anomaly: Anomaly, topics: Sequence[str], topology: Topology) -> list[str]:
    """Empty if nothing tells the platform."""
    if not topics or not anomaly.device:
        return []
    resource, device = anomaly.resource, topology.devices.get(anomaly.device)
    values = {"port": resource.port, "address": resource.address, "part": resource.part}
    values |= {"local_asn": (device and device.asn and str(device.asn)) or None, **anomaly.params}
    platform = (device and device.platform) or _shown_by_logs(anomaly)
    return commands_for(platform, topics, {name: value for name, value in values.items() if value})


def _shown_by_logs(anomaly: Anomaly) -> str | None:
    lines = [each for each in anomaly.evidence if isinstance(each, LogEvent) and each.signal == "log"]
    own = [each for each in lines if each.device == anomaly.device][:_LINES_READ]
    platforms = {platform_of(each.tag, each.text) for each in own} - {None}
    return platforms.pop() if len(platforms) == 1 else None
