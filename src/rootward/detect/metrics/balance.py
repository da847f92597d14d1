"""Silent loss: one end of a link sends more than the other takes, or more enters a device than leaves it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rootward.detect.change_points import Span
from rootward.detect.metrics.counters import Counted, Counters, regridded
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.ports import MEAN_PACKET
from rootward.detect.metrics.stretches import FEWEST, anomaly, median, rise, share_in, window
from rootward.model.anomaly import Anomaly
from rootward.model.evidence import SeriesWindow
from rootward.model.resource import Resource
from rootward.model.series import Curve, Quantity, Series, TimeSeries
from rootward.network.ports import port_key, port_kind

_FEWEST_LOST = 30
"""Packets."""
_CONTROL_PLANE = 10_000
"""Packets a second, which is more than a router lets through to its own CPU."""
_LEAST_IN_A_DEVICE = 0.003
_FORWARDS = 0.15
"""A device that forwards sends what it takes, to within this share."""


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


class _Flow(NamedTuple):
    """What went in, and what came out, between the same polls."""

    times: Series
    entered: Series
    left: Series
    sources: Sequence[TimeSeries]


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
            flow = _Flow(times, entered, left, [*sent.sources, *taken.sources])
            loss = _Loss(flow, "lost_on_link", Resource(near.device, port))
            if cited := loss.risen(basis.on_a_link, basis.size, monitored.z):
                yield anomaly("link_packet_loss", "between_ends", [cited], far=far.device)
            elif cited := loss.throughout(basis.standing, basis.size):
                found = anomaly("link_packet_loss", "between_ends", [cited], far=far.device)
                found.basis = "suspected"  # The topology may be wrong, or a switch may sit between the two.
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
    if monitored.topology.has_links and len(monitored.topology.cables(counters.device)) == 1:
        return  # Its other ports may not be polled, and a host answers about as many packets as it takes.
    for basis in _BASES:
        taken, sent = _total(counters, basis.taken), _total(counters, basis.sent)
        if taken and sent and _are_alike(sent, taken):
            discarded = _total(counters, "out_discards") if basis.size == 1 else None
            left = sent.growth + discarded.growth if discarded else sent.growth
            flow = _Flow(counters.times, taken.growth, left, [*taken.sources, *sent.sources])
            loss = _Loss(flow, "lost_in_device", Resource(counters.device))
            own_use = _CONTROL_PLANE * basis.size * counters.period / max(median(taken.growth), 1)
            if cited := loss.risen(min(max(own_use, _LEAST_IN_A_DEVICE), basis.in_a_device), basis.size, monitored.z):
                yield anomaly("device_packet_loss", "in_and_out", [cited])
            return


def _total(counters: Counters, quantity: Quantity) -> Counted | None:
    """Over the physical ports: the others count the same packets again."""
    if not (table := counters.tables.get(quantity)):
        return None
    rows = [
        row for row, port in enumerate(table.ports) if port_kind(port) == "physical" and port_key(port).family != "lo"
    ]
    growth = table.growth[rows]
    is_counted = ~np.isnan(growth).all(1)
    if is_counted.sum() < 2:
        return None
    return Counted(growth[is_counted].sum(0), [each for row in rows for each in table.sources[row]])


class _Loss:
    """Two counters are never read at the same moment. That error does not add up from poll to poll, and loss does."""

    def __init__(self, flow: _Flow, measure: str, resource: Resource) -> None:
        is_known = ~np.isnan(flow.entered + flow.left)
        self._times, self._entered = flow.times[1:][is_known], flow.entered[is_known]
        self._gap = self._entered - flow.left[is_known]
        self._seconds = np.diff(flow.times)[is_known]
        self._sources, self._measure, self._resource = flow.sources, measure, resource

    def risen(self, least: float, size: float, z: float) -> SeriesWindow | None:
        entered = self._entered
        if len(entered) < 2 * FEWEST or not (found := rise(self._gap, entered)) or found.share < least:
            return None
        gap = self._gap - self._from_lag()
        if not (found := rise(gap, entered)) or found.span.rows < FEWEST or abs(found.before) > _FORWARDS:
            return None
        past, within = slice(found.span.start), slice(*found.span)
        wobble = np.ptp(np.cumsum(gap[past] - found.before * entered[past])) + size
        usual = found.before if abs(gap[past].sum()) > wobble else 0
        # Where the two differ as a rule, the difference moves with the size of the packets.
        least += abs(usual)
        excess = gap[within] - max(usual, 0) * entered[within]
        busier = max(entered[within].max() / max(entered[past].max(), size), 1)
        error = min(wobble * busier, 2 * entered[within].max())
        if usual:
            error = np.hypot(error, wobble * entered[within].sum() / max(entered[past].sum(), size))
        lost, share = excess.sum(), excess.sum() / entered[within].sum()
        if share < least or lost < max(z / 2 * error, _FEWEST_LOST * size):
            return None
        thirds = zip(np.array_split(excess, FEWEST), np.array_split(entered[within], FEWEST), strict=True)
        if any(part.sum() < least / 2 * whole.sum() for part, whole in thirds):
            return None
        return window(self._curve(), found.span, min(share, 1))

    def throughout(self, least: float, size: float) -> SeriesWindow | None:
        everything = Span(0, len(self._gap))
        share = share_in(self._gap, self._entered, everything)
        if share < least or everything.rows < 2 * FEWEST or self._gap.sum() < 10 * _FEWEST_LOST * size:
            return None
        is_steady = np.count_nonzero(self._gap > least / 2 * self._entered) >= 0.75 * everything.rows
        return window(self._curve(), everything, share) if is_steady else None

    def _from_lag(self) -> Series:
        """If one end is always read a little later, traffic that grows looks like loss."""
        growing = np.gradient(self._entered / self._seconds)
        lag, period = self._gap @ growing / max(growing @ growing, 1e-9), np.median(self._seconds)
        return np.asarray(np.clip(lag, -period, period) * growing)

    def _curve(self) -> Curve:
        share = np.clip(self._gap / np.maximum(self._entered, 1), -1, 1)
        return Curve(self._measure, "share", self._times, share, self._sources, self._resource)
