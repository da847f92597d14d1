"""An agent's memory of anomalies, by device. A device with many is indexed by type, place and time."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable

from rootward.causal.paths import CauseLocation
from rootward.model.anomaly import Anomaly
from rootward.network.ports import parent_port

_FEW = 24


class _Shelf:
    def __init__(self, anomalies: list[Anomaly]) -> None:
        self._anomalies = sorted(anomalies, key=Anomaly.order)
        self._starts = [anomaly.start for anomaly in self._anomalies]
        self._longest = max(anomaly.onsets[-1] - anomaly.start for anomaly in anomalies)

    def during(self, since: float, around: float, until: float) -> list[Anomaly]:
        """Of a crowd, only those nearest to `around`: to pair each of a thousand ports with each session is no use."""
        middle = bisect_left(self._starts, around)
        first, last = bisect_left(self._starts, since - self._longest), bisect_right(self._starts, until)
        if last - first > 2 * _FEW:
            first = min(max(first, middle - _FEW), last - 2 * _FEW)
            last = first + 2 * _FEW
        return self._anomalies[first:last]


class Findings:
    def __init__(self) -> None:
        self._on: dict[str, list[Anomaly]] = {}
        self._shelves: dict[str, dict[str, dict[str | None, _Shelf]]] = {}

    def add(self, device: str, anomalies: Iterable[Anomaly]) -> None:
        self._on.setdefault(device, []).extend(anomalies)
        self._shelves.pop(device, None)

    def at(
        self, device: str, spot: CauseLocation, types: frozenset[str], since: float, around: float, until: float
    ) -> list[Anomaly]:
        """Those that may be on the spot in that time."""
        anomalies = self._on.get(device, ())
        if len(anomalies) <= _FEW:
            return [
                each
                for each in anomalies
                if each.type in types and since <= each.onsets[-1] and each.onsets[0] <= until
            ]
        if device not in self._shelves:
            self._shelves[device] = _shelved(anomalies)
        shelves = (
            by_key.get(key) for name, by_key in self._shelves[device].items() if name in types for key in _keys(spot)
        )
        return [anomaly for shelf in shelves if shelf for anomaly in shelf.during(since, around, until)]


def _shelved(anomalies: Iterable[Anomaly]) -> dict[str, dict[str | None, _Shelf]]:
    """By type, then by port or peer. None holds them all, and "" those that name no known peer."""
    piles: defaultdict[str, defaultdict[str | None, list[Anomaly]]] = defaultdict(lambda: defaultdict(list))
    for anomaly in anomalies:
        for key in {None, anomaly.resource.port, *(anomaly.peers or ("",))}:
            piles[anomaly.type][key].append(anomaly)
    return {name: {key: _Shelf(pile) for key, pile in by_key.items()} for name, by_key in piles.items()}


def _keys(spot: CauseLocation) -> Iterable[str | None]:
    if spot.port:
        return dict.fromkeys((spot.port, parent_port(spot.port)))
    return (spot.facing, "") if spot.facing else (None,)
