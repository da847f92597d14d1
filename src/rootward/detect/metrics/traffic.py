"""Traffic that stops or moves to other links, and LAGs and ECMP groups that are out of balance."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from rootward.detect.change_points import Span, change_points, mean_of
from rootward.detect.metrics.counters import Counters, Table
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.ports import load_of
from rootward.detect.metrics.stretches import FEWEST, anomaly, deviation, lasts, median, where, window
from rootward.model.anomaly import Anomaly
from rootward.model.resource import Resource
from rootward.model.series import Curve, Quantity, Series
from rootward.network.ports import port_key, port_kind
from rootward.util.text import listed_in_order

_STOPPED = 0.02
"""Of its usual rate. Hellos and keepalives go on."""
_WORTH_NOTING = 100_000 / 8
"""Octets a second."""
_STEADY = 0.25
"""Traffic is steady if it was never under this share of its usual rate."""
_SHORTEST_PAST = 6
_BUSY = 0.7
_LOPSIDED = 2.5


def traffic_changes(monitored: Monitored) -> Iterator[Anomaly]:
    for counters in monitored.counters.values():
        stopped: dict[Resource, Anomaly] = {}
        quantity: Quantity
        for quantity in ("out_octets", "in_octets"):
            if table := counters.tables.get(quantity):
                for found in _stops(counters, quantity, table, monitored):
                    stopped.setdefault(found.resource, found)
        yield from stopped.values()
        yield from _lopsided(counters, monitored)


def _stops(counters: Counters, quantity: Quantity, table: Table, monitored: Monitored) -> Iterator[Anomaly]:
    rates = table.growth / counters.seconds
    first, last = mean_of(rates[:, :FEWEST]), mean_of(rates[:, -FEWEST:])
    rows = np.flatnonzero((first >= _WORTH_NOTING) & (last < first / 10))
    cuts = change_points(np.log2(rates[rows] + _STOPPED * first[rows, None])) if len(rows) else ()
    for row, cut in zip(rows.tolist(), map(int, cuts), strict=True):
        port, own = table.ports[row], rates[row]
        usual = median(own[:cut])
        is_steady = cut >= _SHORTEST_PAST and np.fmin.reduce(own[: cut - 1]) >= _STEADY * usual
        if not is_steady or not median(own[cut:]) <= _STOPPED * usual or port_kind(port) != "physical":
            continue
        measure = "traffic_in" if quantity == "in_octets" else "traffic_out"
        place = Resource(counters.device, port)
        curve = Curve(measure, "bit/s", counters.times[1:], 8 * own, table.sources[row], place)
        cited = [window(curve, Span(cut, len(own)))]
        group, is_a_lag = _group_of(counters.device, port, monitored)
        others = [at for name in group if name != port and (at := table.rows.get(port_key(name))) is not None]
        before, after = (np.nansum(mean_of(part)) for part in _around(rates[others], cut))
        names = listed_in_order([table.ports[at] for at in others])
        if is_a_lag and others and after >= before / 2 > 0 and not _went_down(place, monitored):
            yield anomaly("group_imbalance", "idle_member", cited, others=names)
        elif others and usual / 2 <= after - before <= 2 * usual and usual > _stray(rates[others, : cut - 1]):
            yield anomaly("traffic_moved", "to_others", cited, others=names)
        elif not monitored.topology.leaves_out(counters.device, port):
            yield anomaly("traffic_stopped", "was_steady", cited, is_fault=False)


def _around(rates: Series, cut: int) -> tuple[Series, Series]:
    """The polls just before and after, without the one in which it changed."""
    return rates[:, max(cut - 1 - _SHORTEST_PAST, 0) : cut - 1], rates[:, cut : cut + _SHORTEST_PAST]


def _stray(rates: Series) -> float:
    """How far the sum of these moves by itself."""
    return FEWEST * deviation(np.nansum(rates, 0))


def _went_down(place: Resource, monitored: Monitored) -> bool:
    return any(each.values[-1] == 0 for each in monitored.at("oper_status", place.device, place.port))


def _group_of(device: str, port: str, monitored: Monitored) -> tuple[list[str], bool]:
    """The ports that share its traffic, and whether they are known to be one LAG."""
    return next((group for group in _groups(device, monitored) if port in group[0]), ([], False))


def _groups(device: str, monitored: Monitored) -> Iterator[tuple[list[str], bool]]:
    """LAGs first. Then links to one neighbour, and to neighbours of one role, which ECMP spreads traffic over."""
    topology = monitored.topology
    lags: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for each in monitored.by_device[device]:
        if each.quantity == "lag_member" and each.port and each.part:
            lags[each.part][monitored.port(device, each.port)] = None
    parallel: defaultdict[str, list[str]] = defaultdict(list)
    alike: defaultdict[str, list[str]] = defaultdict(list)
    for port, far_device, _ in topology.cables(device):
        if port:
            if bundle := topology.facilities.port(device, port).bundle:
                lags[bundle][port] = None
            parallel[far_device].append(port)
            if len(topology.neighbours(far_device)) > 1:
                alike[topology.group(far_device)].append(port)
    yield from ((list(ports), True) for ports in lags.values() if len(ports) > 1)
    yield from ((ports, False) for ports in (*parallel.values(), *alike.values()) if len(ports) > 1)


def _lopsided(counters: Counters, monitored: Monitored) -> Iterator[Anomaly]:
    """Hashing is never even, which matters only once a member is nearly full."""
    table = counters.tables.get("out_octets")
    if not table or not any(monitored.at("speed", counters.device, port) for port in table.ports[:FEWEST]):
        return
    recent, done = mean_of(table.growth[:, -FEWEST:] / counters.seconds[-FEWEST:]).tolist(), set()
    for group, _ in _groups(counters.device, monitored):
        rates = {port: recent[row] for port in group if (row := table.rows.get(port_key(port))) is not None}
        if len(rates) < 2 or (port := max(rates, key=lambda name: rates[name])) in done:
            continue
        if rates[port] >= _LOPSIDED * (sum(rates.values()) - rates[port]) / (len(rates) - 1):
            curve = load_of(counters, "out_octets", port, monitored)
            if curve and (span := where(curve.values >= _BUSY)) and lasts(span, len(curve.values)):
                done.add(port)
                cited = [window(curve, span)]
                others = listed_in_order(rates.keys() - {port})
                yield anomaly("group_imbalance", "busy_member", cited, is_fault=False, others=others)
