"""An input's series, sorted by device and port, and what all the checks of them share."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import NormalDist
from typing import TYPE_CHECKING

from rootward.detect.logs.identity import Locator
from rootward.detect.metrics.counters import Counters
from rootward.detect.metrics.probe_paths import ProbePaths
from rootward.knowledge.base import Knowledge
from rootward.model.resource import Resource
from rootward.model.series import Quantity, TimeSeries
from rootward.network.ports import PortKey, port_key
from rootward.network.topology import Topology

if TYPE_CHECKING:
    from rootward.network.snapshot import Snapshot

_FALSE_ALARMS = 0.001
"""The chance that noise alone passes a test in any of the series."""


class Monitored:
    def __init__(
        self, series: Iterable[TimeSeries], topology: Topology, knowledge: Knowledge, snapshot: "Snapshot | None"
    ) -> None:
        self.topology, self.knowledge, self.paths = topology, knowledge, ProbePaths(topology, snapshot)
        self.by_device: defaultdict[str, list[TimeSeries]] = defaultdict(list)
        self._by_quantity: defaultdict[Quantity, list[TimeSeries]] = defaultdict(list)
        self._at: dict[tuple[Quantity, str, PortKey | None], list[TimeSeries]] = {}
        samples = 0
        # Junos counts ge-0/0/0.0 beside ge-0/0/0, which is the same port.
        for each in sorted(series, key=lambda each: len(each.port or "")):
            alike = self._at.setdefault((each.quantity, each.device, port_key(each.port) if each.port else None), [])
            if not alike or alike[0].port == each.port:
                alike.append(each)
                self.by_device[each.device].append(each)
                self._by_quantity[each.quantity].append(each)
                samples += len(each.times)
        self._locator = Locator(topology, knowledge, (), self.by_device.keys() - topology.devices.keys() - {""})
        # Bonferroni's bound, with a test for each sample at which a change could begin.
        self.z = -NormalDist().inv_cdf(_FALSE_ALARMS / max(samples, 100))
        """How many standard deviations a change must stand out by."""
        self.end = max((float(each.times[-1]) for own in self.by_device.values() for each in own), default=-math.inf)
        self.counters = {
            device: found for device, own in self.by_device.items() if (found := Counters.of(device, own, self.port))
        }

    def of(self, *quantities: Quantity) -> Iterator[TimeSeries]:
        for quantity in quantities:
            yield from self._by_quantity.get(quantity, ())

    def at(self, quantity: Quantity, device: str, port: str | None = None) -> list[TimeSeries]:
        return self._at.get((quantity, device, port_key(port) if port else None), [])

    def beside(self, series: TimeSeries, quantity: Quantity) -> TimeSeries | None:
        """That quantity of the same lane, sensor or pool, or else of the whole that it is part of."""
        alike = self.at(quantity, series.device, series.port)
        return next((each for part in (series.part, None) for each in alike if each.part == part), None)

    def port(self, device: str, spelling: str) -> str:
        return self.topology.find_port(device, spelling) or spelling

    def place(self, series: TimeSeries) -> Resource:
        if series.peer or (series.port and series.quantity.endswith("_state")):
            return self._locator.session(series.device, series.port, series.peer)
        port = series.port and self.port(series.device, series.port)
        return Resource(series.device, port, part=None if port else series.part)
