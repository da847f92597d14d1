"""Errors and discards as a share of a port's traffic, and its load against its speed."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from rootward.detect.change_points import Span, quantiles, strongest_run
from rootward.detect.metrics.counters import Counted, Counters
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.stretches import FEWEST, anomaly, has_past, held_at, known, lasts, median, rise, window
from rootward.model.anomaly import Anomaly
from rootward.model.evidence import SeriesWindow
from rootward.model.findings import Finding, ProvenEdge
from rootward.model.resource import Resource
from rootward.model.series import Curve, Quantity, Series
from rootward.model.units import amount
from rootward.network.ports import port_kind

MEAN_PACKET = 700
"""Octets, for a port whose packets are not counted."""
_FEWEST_EVENTS = 10
_TIMES_THE_USUAL = 5
_SUSTAINED = 5
"""Polls. A shorter burst that is over is a note."""
_FULL = 0.9
_LINE_RATE = 0.95
"""Octet counters leave out the preamble and the gap between frames, so a full link counts 95 to 99%."""
_IMPOSSIBLE = 1.5
"""A load above this shows that the speed is wrong, as that of a tunnel or a virtual port often is."""
_RARE = 0.1
"""What more than this share of the ports has all along is the site's habit."""
_ALL_PACKETS = 1000.0
"""A second. With no count of traffic, events are judged as a share of this."""


class _Kind(NamedTuple):
    type: str
    reason: str
    way: Literal["in", "out"]
    new: float
    """From this share, a rise is a fault."""
    standing: float
    """From this share, it is one though it was always so."""


# TCP slows from a loss of 1 in 10,000, and Ethernet allows about 1 in 100 million. Discards come with any burst.
_KINDS: dict[Quantity, _Kind] = {
    "crc_errors": _Kind("link_packet_corruption", "errors_in", "in", 1e-4, 1e-3),
    "in_errors": _Kind("link_packet_corruption", "errors_in", "in", 1e-4, 1e-3),
    "out_errors": _Kind("link_packet_corruption", "errors_out", "out", 1e-4, 1e-3),
    "out_discards": _Kind("link_congestion", "discards_out", "out", 5e-3, 0.05),
    "in_discards": _Kind("packet_drops", "discards_in", "in", 1e-2, np.inf),
}


def port_troubles(monitored: Monitored) -> Iterator[Finding]:
    found: dict[tuple[str, Resource], Anomaly] = {}
    ports = 0
    for counters in monitored.counters.values():
        ports += max(len(table.ports) for table in counters.tables.values())
        for each in (*_full_ports(counters, monitored), *_counted_events(counters, monitored)):
            kept = found.setdefault((each.type, each.resource), each)
            if kept is not each and each.role == "symptom" and kept.role == "condition":
                found[each.type, each.resource] = each
            elif kept is not each and each.reason == "discards_out":
                kept.evidence += each.evidence
    standing = [each for each in found.values() if each.role == "symptom" and each.poll_seconds == 0]
    for each in standing if len(standing) > max(FEWEST, _RARE * ports) else ():
        each.role = "condition"
    troubles = [each for each in found.values() if not _is_counted_twice(each, found)]
    yield from troubles
    yield from _filled_together(troubles, monitored)


def _filled_together(troubles: list[Anomaly], monitored: Monitored) -> Iterator[ProvenEdge]:
    """Parallel links share their traffic, so they are one cause."""
    first: dict[tuple[str, str], Anomaly] = {}
    for each in sorted(troubles, key=Anomaly.order):
        if each.type == "link_congestion" and each.role == "symptom":
            for cable in monitored.topology.cables_at(each.device, each.resource.port or ""):
                leader = first.setdefault((each.device, cable.far_device), each)
                if leader is not each and each.start <= (leader.end or np.inf):
                    yield ProvenEdge(leader, each)


def _is_counted_twice(whole: Anomaly, found: dict[tuple[str, Resource], Anomaly]) -> bool:
    """A LAG or a VLAN interface adds up the counters of its ports."""
    if port_kind(whole.resource.port or "") == "physical":
        return False
    return any(
        (each.type, each.device, each.role) == (whole.type, whole.device, whole.role)
        and port_kind(each.resource.port or "") == "physical"
        for each in found.values()
    )


def packets_of(counters: Counters, way: Literal["in", "out"], port: str) -> Counted | None:
    if packets := counters.get("in_packets" if way == "in" else "out_packets", port):
        return packets
    octets = counters.get("in_octets" if way == "in" else "out_octets", port)
    return octets and Counted(octets.growth / MEAN_PACKET, octets.sources)


def _counted_events(counters: Counters, monitored: Monitored) -> Iterator[Anomaly]:
    for quantity, kind in _KINDS.items():
        if table := counters.tables.get(quantity):
            for row in np.flatnonzero(np.nansum(table.growth, 1) >= _FEWEST_EVENTS):
                events = _Events(counters, quantity, table.ports[row], Counted(table.growth[row], table.sources[row]))
                if cited := events.risen(kind.new / 10, monitored.z):
                    is_sustained = cited.end is None or cited.count >= _SUSTAINED
                    is_fault = events.share(cited) >= kind.new and events.polls_in(cited) >= FEWEST and is_sustained
                elif cited := events.throughout(kind.new):
                    is_fault = events.share(cited) >= kind.standing
                else:
                    continue
                yield anomaly(kind.type, kind.reason, [cited], is_fault, share=events.in_words(cited))


class _Events:
    """The errors or discards of one port, against its packets."""

    def __init__(self, counters: Counters, quantity: Quantity, port: str, events: Counted) -> None:
        packets = packets_of(counters, _KINDS[quantity].way, port)
        whole = packets.growth + events.growth if packets else _ALL_PACKETS * counters.seconds
        is_known = ~np.isnan(whole + events.growth)
        self._part, self._whole = events.growth[is_known], whole[is_known]
        self._scale = 1 if packets else _ALL_PACKETS
        self._curve = Curve(
            quantity,
            "share" if packets else "per_second",
            counters.times[1:][is_known],
            self._scale * self._part / np.maximum(self._whole, 1),
            [*events.sources, *(packets.sources if packets else ())],
            Resource(counters.device, port),
        )

    def risen(self, least: float, z: float) -> SeriesWindow | None:
        found = rise(self._part, self._whole)
        if not found or found.share < max(least, _TIMES_THE_USUAL * found.before):
            return None
        within = slice(*found.span)
        count, expected = self._part[within].sum(), found.before * self._whole[within].sum()
        (bursts,), _ = quantiles(self._curve.values[: found.span.start], (0.9,))
        # A trickle that stays as it was is a larger share of less traffic.
        rate, usual_rate = self._part[within].mean(), self._part[: found.span.start].mean()
        is_more = count - expected >= max(z * np.sqrt(expected + 1), _FEWEST_EVENTS) and rate >= 2 * usual_rate
        if is_more and found.share * self._scale >= 2 * bursts:
            return window(self._curve, found.span, found.share * self._scale)
        return None

    def throughout(self, least: float) -> SeriesWindow | None:
        share = self._part.sum() / max(self._whole.sum(), 1)
        is_frequent = np.count_nonzero(self._part) >= max(FEWEST, len(self._part) // 4)
        if share >= least and is_frequent and self._part.sum() >= 10 * _FEWEST_EVENTS:
            return window(self._curve, Span(0, int(np.flatnonzero(self._part)[-1]) + 1), share * self._scale)
        return None

    def share(self, cited: SeriesWindow) -> float:
        return cited.level / self._scale

    def polls_in(self, cited: SeriesWindow) -> int:
        start = np.searchsorted(self._curve.times, cited.time or 0)
        return int(np.count_nonzero(self._part[start : start + cited.count]))

    def in_words(self, cited: SeriesWindow) -> str:
        level = amount(cited.level, self._curve.unit)
        return f"{level} of its packets" if self._curve.unit == "share" else level.replace(" a ", " packets a ")


def load_of(counters: Counters, quantity: Quantity, port: str, monitored: Monitored) -> Curve | None:
    speeds, octets = monitored.at("speed", counters.device, port), counters.get(quantity, port)
    if not speeds or not octets:
        return None
    speed = held_at(speeds[0], counters.times[1:])
    load = 8 * octets.growth / counters.seconds / np.where(speed > 0, speed, np.nan)
    measure = "load_in" if quantity == "in_octets" else "load_out"
    place = Resource(counters.device, port)
    return known(Curve(measure, "share", counters.times[1:], load, [*octets.sources, speeds[0]], place))


def _full_ports(counters: Counters, monitored: Monitored) -> Iterator[Anomaly]:
    quantity: Quantity
    for quantity in ("out_octets", "in_octets"):
        table = counters.tables.get(quantity)
        peaks: Series = np.fmax.reduce(8 * table.growth / counters.seconds, 1) if table else np.zeros(0)
        for port, peak in zip(table.ports if table else (), peaks.tolist(), strict=True):
            speeds = monitored.at("speed", counters.device, port)
            if speeds and port_kind(port) != "logical" and peak >= _FULL * np.fmin.reduce(speeds[0].values):
                if not (quantity == "in_octets" and _far_end_counts(counters.device, port, monitored)):
                    yield from _if_full(counters, quantity, port, monitored)


def _far_end_counts(device: str, port: str, monitored: Monitored) -> bool:
    """A link fills at the end that sends."""
    return any(
        monitored.at("out_octets", far_device, far_port) and monitored.at("speed", far_device, far_port)
        for _, far_device, far_port in monitored.topology.cables_at(device, port)
    )


def _if_full(counters: Counters, quantity: Quantity, port: str, monitored: Monitored) -> Iterator[Anomaly]:
    curve = load_of(counters, quantity, port, monitored)
    span = curve and strongest_run(curve.values - _FULL)
    if not curve or not span or span.rows < FEWEST or not _FULL <= median(curve.values[slice(*span)]) < _IMPOSSIBLE:
        return
    cited = window(curve, span, min(float(curve.values[slice(*span)].mean()), 1), limit=1)
    is_sustained = lasts(span, len(curve.times)) or span.rows >= _SUSTAINED
    discards = counters.get("out_discards", port) if quantity == "out_octets" else None
    packets = packets_of(counters, "out", port)
    is_discarding = False
    if discards and packets:
        within = (counters.times[1:] >= curve.times[span.start]) & (counters.times[1:] <= curve.times[span.stop - 1])
        dropped = np.nansum(discards.growth[within])
        is_discarding = dropped >= max(
            _FEWEST_EVENTS, _KINDS["out_discards"].new / 10 * np.nansum(packets.growth[within])
        )
    # A server may well fill its own port, as in a backup.
    is_new = has_past(span) and cited.level >= _LINE_RATE and not monitored.topology.leaves_out(counters.device, port)
    is_new &= cited.end is None or not discards  # If it is over and nothing was dropped, nothing suffered.
    reason = "full_in" if quantity == "in_octets" else "full_out"
    yield anomaly("link_congestion", reason, [cited], is_sustained and (is_discarding or is_new))
