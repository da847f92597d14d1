"""The links and devices that a probe crosses: by the routes where the input has them, or else by the fewest hops."""

from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from rootward.network.complaint import Complaint
from rootward.network.shortest_paths import Element, ShortestPaths
from rootward.network.topology import Topology
from rootward.util.errors import InputError

if TYPE_CHECKING:
    from rootward.network.snapshot import Snapshot

_MAX_TRACED = 2000
_ON_SOME_BRANCHES = 0.5


class ProbePaths:
    def __init__(self, topology: Topology, snapshot: "Snapshot | None") -> None:
        self._shortest, self._snapshot = ShortestPaths(topology), snapshot
        self._traces = 0
        self.are_assumed = False
        """Whether any path had to be taken for the shortest."""
        self.shares = cache(self._shares)

    def _shares(self, source: str, target: str) -> dict[Element, float]:
        if traced := self._traced(source, target):
            return traced
        shortest = self._shortest.shares(source, target)
        self.are_assumed |= bool(shortest)
        return shortest

    def _traced(self, source: str, target: str) -> dict[Element, float] | None:
        """There and back. None unless the trace sees it arrive."""
        if not self._snapshot or self._traces >= _MAX_TRACED:
            return None
        from rootward.dataplane.tracer import Tracer
        from rootward.detect.state.complaint import trace_complaint

        self._traces += 1
        with suppress(InputError):  # An end that the configurations do not have.
            traced = trace_complaint(self._snapshot, Tracer.of(self._snapshot.network), Complaint(source, target))
            if traced and (path := traced.path).arrivals and not (path.drops or path.is_partial):
                shares: dict[Element, float] = {}
                for share, devices, cables in (
                    (_ON_SOME_BRANCHES, path.devices, path.cables),
                    (1.0, path.sure_devices, path.sure_cables),
                ):
                    shares |= {(device,): share for device in sorted(devices)}
                    shares |= dict.fromkeys(sorted(tuple(sorted(end.device for end in each)) for each in cables), share)
                return shares
        return None
