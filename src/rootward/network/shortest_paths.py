"""Which links and devices lie between two devices, if traffic takes the fewest hops and ECMP splits it evenly."""

from collections import defaultdict
from functools import cache, lru_cache

from rootward.network.topology import Topology

Element = tuple[str, ...]
"""A device's name, or those of two linked devices, in order."""


class ShortestPaths:
    def __init__(self, topology: Topology) -> None:
        self._devices = topology.devices
        self._neighbours = cache(topology.neighbours)
        self._distances = lru_cache(maxsize=1024)(self._distances_to)

    def shares(self, source: str, target: str) -> dict[Element, float]:
        """The share of the traffic that crosses each, the two ends included. Empty if no path is known."""
        if source == target or target not in self._devices or source not in (distance := self._distances(target)):
            return {}
        found: dict[Element, float] = {}
        ring = {source: 1.0}
        while ring:
            onward: defaultdict[str, float] = defaultdict(float)
            for near, share in ring.items():
                found[near,] = min(share, 1)
                hops = [far for far in self._neighbours(near) if distance[far] < distance[near]]
                for far in hops:
                    found[min(near, far), max(near, far)] = min(share / len(hops), 1)
                    onward[far] += share / len(hops)
            ring = onward
        return found

    def _distances_to(self, target: str) -> dict[str, int]:
        distance, queue = {target: 0}, [target]
        for near in queue:
            for far in self._neighbours(near):
                if far not in distance:
                    distance[far] = distance[near] + 1
                    queue.append(far)
        return distance
