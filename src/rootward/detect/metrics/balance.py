"""Silent loss: one end of a link sends more than the other takes, or more enters a device than leaves it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from rootward.detect.metrics.counters import Counted, Counters, regridded
from rootward.detect.metrics.loss import MOST_APART, Loss
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.ports import MEAN_PACKET
from rootward.detect.metrics.stretches import anomaly, median, opening, window
from rootward.model.anomaly import Anomaly
from rootward.model.resource import Resource
from rootward.model.series import Quantity, Series
from rootward.network.ports import port_kind

_LEAST_OF_ITS_OWN, _MOST_OF_ITS_OWN = 2, 10_000
"""Packets a second that a router takes for itself: hellos and polls, up to what its control-plane policer lets by."""
_LEAST_IN_A_DEVICE = 0.003


class _Basis(NamedTuple):
    taken: Quantity
    sent: Quantity
    size: float
    """Of a packet."""
    on_a_link: float
    in_a_device: float
    """The least shares that are loss. Some traffic is for the device itself, and it adds and strips headers."""
    standing: float
    """The same with no past to compare with. Vendors count a frame's header, and multicast, differently."""


_BASES = (
    _Basis("in_packets", "out_packets", 1, 0.005, 0.02, 0.05),
    _Basis("in_octets", "out_octets", MEAN_PACKET, 0.01, 0.03, 0.3),
)


def silent_loss(monitored: Monitored) -> Iterator[Anomaly]:
    for counters in monitored.counters.values():
        for port, far_device, far_port in monitored.topology.cables(counters.device):
            if port and far_port and (far := monitored.counters.get(far_device)):
                yield from _on_a_link(counters, port, far, far_port, monitored)
        yield from _in_a_device(counters, monitored)


def _on_a_link(near: Counters, port: str, far: Counters, far_port: str, monitored: Monitored) -> Iterator[Anomaly]:
    if len(monitored.topology.cables_at(near.device, port)) > 1:
        return  # On a shared segment, one port's traffic goes to several.
    for basis in _BASES:
        sent, taken = near.get(basis.sent, port), far.get(basis.taken, far_port)
        if sent and taken and _are_alike(sent, taken):
            times = max(near, far, key=lambda each: each.period).times
            left = taken.growth + _refused(far, far_port) if basis.size == 1 else taken.growth
            entered, left = regridded(sent.growth, near.times, times), regridded(left, far.times, times)
            loss = Loss(times, entered, left, basis.size)
            curve = partial(loss.curve, "lost_on_link", [*sent.sources, *taken.sources], Resource(near.device, port))
            risen = loss.risen(basis.on_a_link, monitored.z, should_agree=basis.size == 1)
            if stretch := risen or loss.throughout(basis.standing):
                found = anomaly("link_packet_loss", "between_ends", [window(curve(), *stretch)], far=far.device)
                # If it was always so, the topology may be wrong, or a switch may sit between the two.
                found.basis = "observed" if risen else "suspected"
                yield found
            return


def _are_alike(sent: Counted, taken: Counted) -> bool:
    """Both count the same kinds of packet, and neither can have wrapped twice between polls."""
    if {each.part for each in sent.sources} != {each.part for each in taken.sources}:
        return False
    return not any(
        counted.sources[0].form == "counter32" and np.fmax.reduce(counted.growth) > 2**31 for counted in (sent, taken)
    )


def _refused(counters: Counters, port: str) -> "Series | float":
    """The packets that arrived, and are counted as errors or discards."""
    counted = (counters.get(name, port) for name in ("in_errors", "in_discards"))
    return sum(np.nan_to_num(each.growth) for each in counted if each)


def _in_a_device(counters: Counters, monitored: Monitored) -> Iterator[Anomaly]:
    if not _forwards(counters):
        return
    for basis in _BASES:
        taken, sent = _total(counters, basis.taken), _total(counters, basis.sent)
        if taken and sent and _are_alike(sent, taken):
            discarded = _total(counters, "out_discards") if basis.size == 1 else None
            left = sent.growth + discarded.growth if discarded else sent.growth
            loss = Loss(counters.times, taken.growth, left, basis.size)
            packets = max(median(taken.growth / counters.seconds) / basis.size, 1)
            least = min(max(_MOST_OF_ITS_OWN / packets, _LEAST_IN_A_DEVICE), basis.in_a_device)
            if stretch := loss.risen(max(least, _LEAST_OF_ITS_OWN / packets), monitored.z):
                curve = loss.curve("lost_in_device", [*taken.sources, *sent.sources], Resource(counters.device))
                yield anomaly("device_packet_loss", "in_and_out", [window(curve, *stretch)])
            return


def _forwards(counters: Counters) -> bool:
    """A host answers about as many packets as it takes, but seldom as many octets."""
    taken, sent = _total(counters, "in_octets"), _total(counters, "out_octets")
    if not taken or not sent or not _are_alike(sent, taken):
        return True  # Only its packets can show.
    is_known = ~np.isnan(taken.growth + sent.growth) & (taken.growth > 0)
    return abs(opening(sent.growth[is_known] / taken.growth[is_known]) - 1) <= MOST_APART


def _total(counters: Counters, quantity: Quantity) -> Counted | None:
    """Over the physical ports: the others count the same packets again."""
    if not (table := counters.tables.get(quantity)):
        return None
    rows = [
        row for row, port in enumerate(table.ports) if port_kind(port) == "physical" and any(map(str.isdigit, port))
    ]
    growth = table.growth[rows]
    is_counted = ~np.isnan(growth).all(1)
    if is_counted.sum() < 2:
        return None
    return Counted(growth[is_counted].sum(0), [each for row in rows for each in table.sources[row]])
