"""Questions about the whole topology: what hangs on what, and what lies between two devices."""

from collections import Counter
from functools import cached_property

import rustworkx as rx

from rootward.network.topology import Cable, Topology

_DEPENDENCY_DEPTH = 3
_MAX_PROVIDERS = 200
_MAX_GUARDS = 8
_MAX_UPLINKS = 4
_MAX_EXPLORED = 2000
_MAX_LINKS_ON_PATH = 24


class Reach:
    def __init__(self, topology: Topology) -> None:
        self._topology = topology

    def guards(self, device: str) -> list[str]:
        """The devices whose loss alone cuts this one off from most of the network, nearest first."""
        chain: list[str] = []
        while (guard := self._guard.get(device)) and len(chain) < _MAX_GUARDS:
            chain.append(guard)
            device = guard
        return chain

    def providers(self, device: str) -> list[str]:
        """What the device depends on, directly or through up to two others, nearest first."""
        found = dict.fromkeys(self._topology.providers(device))
        for _ in range(_DEPENDENCY_DEPTH - 1):
            if len(found) < _MAX_PROVIDERS:
                found |= dict.fromkeys([far for near in found for far in self._topology.providers(near)])
        return [provider for provider in found if provider != device][:_MAX_PROVIDERS]

    def lifelines(self, device: str) -> list[tuple[str, Cable]]:
        """The links whose loss alone does so."""
        return self.uplinks(device, most=1)

    def uplinks(self, device: str, most: int = _MAX_UPLINKS) -> list[tuple[str, Cable]]:
        """The links that lead away from it and from its guards, where these have only a few."""
        found = []
        for near in (device, *self.guards(device)):
            outward = [cable for cable in self._topology.cables(near) if near not in self.guards(cable.far_device)]
            if not outward and most > 1:  # In part of a network, the middle's uplinks lead to what is left of the core.
                outward = [
                    each for each in self._topology.cables(near) if len(self._topology.cables(each.far_device)) > 1
                ]
            if len(outward) <= most:
                found += [(near, cable) for cable in outward]
        return found

    def between(self, a: str, b: str) -> list[tuple[str, str]]:
        """The hops of the shortest paths. None where there are so many that one failure would not matter."""
        distance = {a: 0}
        ring = [a]
        while ring and b not in distance and len(distance) < _MAX_EXPLORED:
            step = distance[ring[0]] + 1
            ring = list({far: None for near in ring for far in self._topology.neighbours(near) if far not in distance})
            distance.update(dict.fromkeys(ring, step))
        hops: list[tuple[str, str]] = []
        ring = [b] if b in distance else []
        while ring and len(hops) <= _MAX_LINKS_ON_PATH:
            back = [
                (near, far)
                for far in ring
                for near in self._topology.neighbours(far)
                if distance.get(near) == distance[far] - 1
            ]
            hops += back
            ring = list(dict.fromkeys(near for near, _ in back))
        return hops if len(hops) <= _MAX_LINKS_ON_PATH else []

    def are_connected(self, a: str, b: str) -> bool:
        return a == b or (self.component(a) is not None and self.component(a) == self.component(b))

    def component(self, device: str) -> int | None:
        """The same number for all devices that links join. None for one that has no link."""
        return self._component.get(device)

    def is_in_the_main_network(self, device: str) -> bool:
        """A branch whose tunnel the topology does not list is not."""
        return bool(self._sizes) and self.component(device) == self._largest

    @cached_property
    def _largest(self) -> int:
        return self._sizes.most_common(1)[0][0]

    def size_of(self, component: int) -> int:
        return self._sizes[component]

    @cached_property
    def _sizes(self) -> Counter[int]:
        return Counter(self._component.values())

    def _numbered(self) -> tuple[list[str], list[list[int]], "rx.PyDiGraph[None, None]"]:
        """The devices' names, each one's neighbours by number, and the graph of those."""
        names = sorted(self._topology.devices)
        number = {name: index for index, name in enumerate(names)}
        adjacent = [sorted(number[far] for far in self._topology.neighbours(name)) for name in names]
        graph: rx.PyDiGraph[None, None] = rx.PyDiGraph()
        graph.add_nodes_from([None] * len(names))
        graph.extend_from_edge_list([(near, far) for near, fars in enumerate(adjacent) for far in fars])
        return names, adjacent, graph

    @cached_property
    def _component(self) -> dict[str, int]:
        names, _, graph = self._numbered()
        components = enumerate(rx.weakly_connected_components(graph))
        return {names[node]: number for number, component in components if len(component) > 1 for node in component}

    @cached_property
    def _guard(self) -> dict[str, str]:
        """Each device's immediate dominator, as seen from the middle of its part of the network."""
        names, adjacent, graph = self._numbered()
        vantage = graph.add_node(None)
        for component in rx.weakly_connected_components(graph):
            if len(component) > 2:
                middle = _centroid(adjacent, min(component))
                graph.extend_from_edge_list([(vantage, entry) for entry in _entries(adjacent, middle, len(component))])
        dominators = rx.immediate_dominators(graph, vantage)
        return {names[node]: names[guard] for node, guard in dominators.items() if vantage not in (node, guard)}


def _spanning_tree(adjacent: list[list[int]], start: int, avoid: int | None = None) -> dict[int, int]:
    """Each reachable node's parent, in breadth-first order."""
    parent = {start: start}
    queue = [start]
    for near in queue:
        for far in adjacent[near]:
            if far not in parent and far != avoid:
                parent[far] = near
                queue.append(far)
    return parent


def _centroid(adjacent: list[list[int]], start: int) -> int:
    """A node that no single failure can leave on the smaller side."""
    parent = _spanning_tree(adjacent, start)
    below: Counter[int] = Counter()
    for node in reversed(parent):
        below[node] += 1
        if below[node] * 2 > len(parent):
            return node
        below[parent[node]] += below[node]
    return start


def _entries(adjacent: list[list[int]], middle: int, size: int) -> list[int]:
    """The middle, and its neighbours on the side that holds most of the network: it does not guard that side."""
    seen: set[int] = set()
    for neighbour in adjacent[middle]:
        if neighbour not in seen:
            side = _spanning_tree(adjacent, neighbour, avoid=middle)
            if len(side) * 2 > size:
                return [middle, *(node for node in adjacent[middle] if node in side)]
            seen.update(side)
    return [middle]
