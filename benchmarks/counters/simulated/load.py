"""Draws a site's flows, and carries them over its shortest paths into the ports' rates."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from benchmarks.counters.simulated.site import Device, Hop, Port, Site
from rootward.model.series import Mask, Series

UNICAST, MULTICAST, BROADCAST = 1, 2, 3
_SPEEDS = (1e9, 1e10, 2.5e10, 4e10, 1e11, 4e11, 8e11)


@dataclass(eq=False)
class Flow:
    source: Port
    sink: Port
    octets: Series
    size: float
    hashes: Series
    """One for each hop. Of equal next hops it takes the lowest, so a failure moves only the flows that it hits."""


def _frames(octets: Series, size: float, kind: int) -> Series:
    rates = np.zeros((4, len(octets)))
    rates[0], rates[kind] = octets, octets / size
    return rates


class Routes:
    """Shortest paths over the hops that are usable."""

    def __init__(self, site: Site, usable: Mask) -> None:
        self._numbers = {hop: number for number, hop in enumerate(site.hops) if usable[number]}
        self._distances: dict[Device, dict[Device, int]] = {}
        self._edges = set(site.edges)

    def _distances_to(self, sink: Device) -> dict[Device, int]:
        """Only for the devices that forward to it. No traffic passes through an edge."""
        if sink not in self._distances:
            distances = self._distances[sink] = {sink: 0}
            for device in (reached := [sink]):
                for hop in device.hops:
                    if hop.back in self._numbers and hop.far not in distances and hop.far not in self._edges:
                        distances[hop.far] = distances[device] + 1
                        reached.append(hop.far)
        return self._distances[sink]

    def path(self, source: Device, sink: Device, hashes: Series) -> list[Hop] | None:
        distances, path = self._distances_to(sink), []
        while source is not sink:
            if not (ways := [hop for hop in source.hops if hop in self._numbers and hop.far in distances]):
                return None
            path.append(min(ways, key=lambda hop: (distances[hop.far], hashes[self._numbers[hop]])))
            source = path[-1].far
        return path


class Load:
    def __init__(self, site: Site) -> None:
        self.site, clock = site, site.clock
        users = [port for port in site.ports if not port.far and port.carrier.any()]
        servers = [port for port in users if port.carrier.all()]
        usual, day = clock.magnitude(1e5, 3e7), clock.daily(clock.chance.uniform(0.2, 0.7))
        self.flows: list[Flow] = []
        for user in users * 2:
            server = clock.pick([port for port in servers if port.device is not user.device])
            bursts = 1 + clock.spells(clock.chance.poisson(1.5), 0.2, 4) * clock.chance.uniform(0.5, 4)
            octets = usual * clock.chance.lognormal(0, 0.8) * day * bursts * np.exp(clock.wander(0.3, 10))
            octets *= 1 if user in servers else 0.05
            self._add(server, user, octets, clock.chance.uniform(700, 1450))
            self._add(user, server, octets * clock.magnitude(0.05, 0.8), clock.chance.uniform(120, 700))
        backup = usual * clock.chance.uniform(10, 40) * clock.spells(1, 10, 60) * np.exp(clock.wander(0.05, 3))
        source, sink = (device.users[0] for device in clock.shuffled(site.edges)[:2])
        self._add(source, sink, backup, 1500)
        self._add(sink, source, backup / 45, 66)
        origin, *viewers = (device.users[1] for device in clock.shuffled(site.edges)[: clock.chance.integers(3, 9)])
        stream, hashes = clock.steady(usual * clock.magnitude(0.2, 3)), self.hashes()
        self._stream = [Flow(origin, viewer, stream, 1360, hashes) for viewer in viewers]
        self._floods = [
            (device, usual * clock.magnitude(1e-4, 2e-2) * np.exp(clock.wander(0.5, 5))) for device in site.edges
        ]
        self._probe_hashes: dict[tuple[Device, Device], Series] = defaultdict(self.hashes)
        self._epochs: list[tuple[Mask, Routes]] = []
        self._shares: dict[Hop, list[Series]] = {}

    def hashes(self) -> Series:
        return self.site.clock.chance.random(len(self.site.hops))

    def _add(self, source: Port, sink: Port, octets: Series, size: float) -> None:
        self.flows.append(Flow(source, sink, octets * source.carrier * sink.carrier, size, self.hashes()))

    def _converge(self) -> None:
        usable = np.array([hop.is_established & hop.is_preferred for hop in self.site.hops])
        states, which = np.unique(usable, axis=1, return_inverse=True)
        self._epochs = [(which.ravel() == number, Routes(self.site, state)) for number, state in enumerate(states.T)]
        for hop in self.site.hops:
            weights = np.array([port.weight * (port.is_up & port.is_used) for port in hop.ports])
            self._shares[hop] = list(weights / np.maximum(weights.sum(axis=0), 1e-9))

    def paths(self, source: Device, sink: Device, hashes: Series) -> Iterator[tuple[Mask, list[Hop]]]:
        """Each with the time for which it holds."""
        for during, routes in self._epochs:
            if (path := routes.path(source, sink, hashes)) is not None:
                yield during, path

    def _cross(self, hop: Hop, rates: Series) -> Series:
        """Counts them at both ends, and returns what the far device forwards."""
        arrived = np.zeros_like(rates)
        for port, share in zip(hop.ports, self._shares[hop], strict=True):
            offered = rates * share
            sent = offered * port.fits
            heard = sent * (1 - port.lost)
            sound = heard * (1 - port.far.damaged)
            port.discards += (offered - sent)[1:].sum(axis=0)
            port.sent += sent
            port.far.errors += (heard - sound)[1:].sum(axis=0)
            port.far.received += sound
            arrived += sound
        return arrived * (1 - hop.far.dropped)

    def _deliver(self, flows: list[Flow], kind: int) -> None:
        """They carry the same packets, so a hop that several share has one copy."""
        first = flows[0]
        rates = _frames(first.octets * first.source.is_up, first.size, kind)
        first.source.received += rates
        for during, routes in self._epochs:
            beyond: dict[Hop, Series] = {}
            for flow in flows:
                if path := routes.path(flow.source.device, flow.sink.device, flow.hashes):
                    left = rates * during * (1 - first.source.device.dropped)
                    for hop in path:
                        left = beyond[hop] = beyond[hop] if hop in beyond else self._cross(hop, left)
                    flow.sink.sent += left

    def carry(self) -> None:
        self._converge()
        for port in self.site.ports:
            port.received[:] = port.sent[:] = port.errors[:] = port.discards[:] = 0
            if port.far:  # BFD, LLDP and LACP end at the next device.
                port.sent += _frames(port.is_up * 230.0, 70, UNICAST) + _frames(port.is_up * 130.0, 124, MULTICAST)
                port.received += port.sent
        for flow in self.flows:
            self._deliver([flow], UNICAST)
        self._deliver(self._stream, MULTICAST)
        for device, octets in self._floods:
            talker, *others = device.users
            rates = _frames(octets * device.alive, 90, BROADCAST)
            talker.received += rates
            for port in others:
                port.sent += rates * port.is_up

    def size_links(self) -> None:
        """As a planner would: the busiest link of a tier sets the speed of all, or in a WAN each has its own."""
        tiers: dict[object, list[Port]] = defaultdict(list)
        for hop in self.site.hops:
            ends = (hop, hop.back) if self.site.design == "wan" else (hop.near.role, hop.far.role)
            tiers[frozenset(ends)] += hop.ports
        for ports in tiers.values():
            _size(ports)

    def settle(self) -> None:
        """After a fault: a link that is now offered more than its speed discards the excess."""
        self.carry()
        for port in self.site.ports:
            if not port.far:
                _size([port])
            port.fits = np.minimum(1, 0.98 * port.speed / np.maximum(8 * port.sent[0], 1))
        if any(port.fits.min() < 1 for port in self.site.ports):
            self.carry()

    def probe_paths(self, source: Device, target: Device) -> Iterator[tuple[Mask, list[Hop]]]:
        """There and back."""
        hashes = self._probe_hashes[source, target]
        for during, routes in self._epochs:
            if (there := routes.path(source, target, hashes)) and (back := routes.path(target, source, hashes)):
                yield during, there + back

    def probes(self) -> Iterator[tuple[Device, Device, Series, Series]]:
        """For each pair, the chance of an answer and the seconds that it takes."""
        clock = self.site.clock
        for source, target in permutations(self.site.probers, 2):
            answered, seconds = clock.steady(0.0), clock.steady(6e-4)
            for during, path in self.probe_paths(source, target):
                passes = during.astype(float)
                for hop in path:
                    members = list(zip(hop.ports, self._shares[hop], strict=True))
                    passes *= sum(share * p.fits * (1 - p.lost) * (1 - p.far.damaged) for p, share in members)
                    passes *= 1 - hop.far.dropped
                    queued = sum(share * 0.02 * (port.fits < 1) for port, share in members)
                    seconds += during * (hop.delay + hop.far.delay + queued)
                answered += passes
            yield source, target, answered, seconds


def _size(ports: list[Port]) -> None:
    peak = 8 * max(max(port.sent[0].max(), port.received[0].max()) for port in ports)
    for port in ports:
        port.speed = next((speed for speed in _SPEEDS if peak < 0.85 * speed), _SPEEDS[-1])
