"""Series cover every port, and those of desks and servers go down and fill up all day."""

from functools import cache

import numpy as np

from rootward.detect.change_points import quantiles
from rootward.detect.logs.edge_ports import is_edge_port, quieten_edge_ports
from rootward.detect.metrics.monitored import Monitored
from rootward.model.anomaly import Anomaly
from rootward.network.ports import port_key, port_kind

_OF_ITS_LOAD = ("link_congestion", "packet_drops", "loss_of_light")
_OF_ITS_CABLE = ("link_packet_corruption", "optical_power_low")
_HABIT = 3
"""Where so many ports on no known link go up or down, each at a time of its own, that is what such ports do."""
_LIKE_AN_UPLINK = 0.5
"""Of the traffic of its device's busiest port."""


def quieten_user_ports(anomalies: list[Anomaly], monitored: Monitored) -> None:
    """What happens on one becomes a note."""
    topology = monitored.topology
    is_a_habit = cache(lambda: _times_of_change(monitored) >= _HABIT)

    def is_of_a_user(device: str, port: str) -> bool:
        is_unlisted = port_kind(port) == "physical" and not topology.cables_at(device, port)
        return is_edge_port(topology, device, port) or (
            is_unlisted and is_a_habit() and not _is_like_an_uplink(device, port, monitored)
        )

    quieten_edge_ports(anomalies, is_of_a_user, monitored.knowledge)
    for each in anomalies:
        device, port = each.device, each.resource.port
        # A server's bad cable is worth a look, so only a port that is known to be a desk's is let off that.
        if port and (
            (each.type in _OF_ITS_LOAD and is_of_a_user(device, port))
            or (each.type in _OF_ITS_CABLE and is_edge_port(topology, device, port))
        ):
            each.role, each.is_at_the_edge = "condition", True


def _times_of_change(monitored: Monitored) -> int:
    moments = set()
    for each in monitored.of("oper_status"):
        if each.port and len(changes := np.flatnonzero(np.abs(np.diff(each.values)) > 0)):
            if not monitored.topology.cables_at(each.device, monitored.port(each.device, each.port)):
                moments.add(round(each.times[changes[0] + 1] / np.median(np.diff(each.times)) / 2))
    return len(moments)


def _is_like_an_uplink(device: str, port: str, monitored: Monitored) -> bool:
    if monitored.topology.leaves_out(device, port):
        return False  # Its uplinks are among those that are listed.
    counters = monitored.counters.get(device)
    table = counters and (counters.tables.get("in_octets") or counters.tables.get("in_packets"))
    if not counters or not table or (row := table.rows.get(port_key(port))) is None:
        return False
    rates = table.growth / counters.seconds
    (usual,), _ = quantiles(np.where(rates > 0, rates, np.nan), (0.5,))
    return bool(usual[row] >= _LIKE_AN_UPLINK * np.fmax.reduce(usual))
