"""The faults. Each changes the state of one thing, and the load and the polls work out what follows."""

from collections.abc import Callable
from itertools import permutations

import numpy as np

from benchmarks.counters.simulated.load import Load
from benchmarks.counters.simulated.site import Device, Hop, Port

Place = Port | Hop | Device
"""A cable, a BGP session or a device."""
_HASHES_TRIED = 20
_BUSY = 50
"""Packets a second, from which a port carries more than its own protocols."""


class NoPlace(Exception):
    """The site has nothing that this fault could happen to."""


class Faults:
    def __init__(self, load: Load) -> None:
        self._load, self._site, self._clock = load, load.site, load.site.clock
        self._uniform, times = self._clock.chance.uniform, self._clock.times
        self.onset = float(times[int(len(times) * self._uniform(0.45, 0.8))])
        self._after = times >= self.onset
        self._ramp = np.clip((times - self.onset) / (times[-1] - self.onset), 0, 1)
        self._site.is_polled = True

    def _one_of(self, places: list):
        if not places:
            raise NoPlace
        return self._clock.pick(places)

    def _busy_hops(self) -> list[Hop]:
        return [hop for hop in self._site.hops if all(np.median(p.sent[1, self._after]) > _BUSY for p in hop.ports)]

    def _port(self, fits: Callable[[Port], bool] = lambda port: True) -> Port:
        return self._one_of([port for hop in self._busy_hops() for port in hop.ports if fits(port)])

    def _session(self) -> Hop:
        return self._one_of([hop for hop in self._busy_hops() if hop.address])

    def _device(self) -> Device:
        return self._one_of(self._busy_hops()).far

    def _recompute(self, *devices: Device) -> None:
        """Routing works hard for a moment."""
        for device in devices:
            device.cpu += self._uniform(0.05, 0.3) * (self._after & (self._clock.times < self.onset + 45))

    def port_down(self) -> Place:
        port = self._port()
        port.carrier &= ~self._after
        self._recompute(port.device, port.far.device)
        return port

    def port_shut(self) -> Place:
        port = self._port()
        port.enabled &= ~self._after
        self._recompute(port.device, port.far.device)
        return port

    def flapping_link(self) -> Place:
        port, period = self._port(), self._clock.poll * self._uniform(1.5, 5)
        cycles = (self._clock.times - self.onset) / period + self._clock.wander(0.1, 10)
        port.carrier &= ~(self._after & (cycles % 1 < self._uniform(0.25, 0.5)))
        port.far.damaged += self._after * self._clock.magnitude(1e-7, 1e-4)
        for device in (port.device, port.far.device):
            device.cpu += 0.08 * self._after
        return port

    def crc_errors(self) -> Place:
        port = self._port().far
        port.damaged += self._after * self._clock.magnitude(3e-4, 3e-2) * np.exp(self._clock.wander(0.5, 8))
        port.light -= self._after * self._clock.pick((0, 0, 0.7))
        return port

    def full_link(self) -> Place:
        """The flows that cross it grow, and no other link is filled."""
        hops = [hop for hop in self._busy_hops() if len(hop.ports) == 1]
        hops.sort(key=lambda hop: -hop.ports[0].sent[0, self._after].mean() / hop.ports[0].speed)
        hop = self._one_of(hops[:4])
        [port] = hop.ports
        wanted = port.speed / 8 * self._uniform(1.03, 1.3) * np.exp(self._clock.wander(0.05, 5))
        for flow in self._load.flows:
            if any(hop in path for _, path in self._load.paths(flow.source.device, flow.sink.device, flow.hashes)):
                flow.octets = flow.octets * np.where(self._after, wanted / port.sent[0], 1)
        self._load.carry()
        if any(
            8 * other.sent[0].max() > 0.95 * other.speed
            for other in self._site.ports
            if other.far and other is not port
        ):
            raise NoPlace
        return port

    def low_light(self) -> Place:
        port = self._port().far
        port.light -= self._after * (port.light.mean() - port.optic.warning + self._uniform(0.5, 5))
        port.damaged += (port.light < port.optic.alarm) * self._clock.magnitude(1e-6, 1e-3)
        return port

    def declining_light(self) -> Place:
        """Through most of the window, and not yet to its limit."""
        port, times = self._port(lambda port: port.far.light.min() > port.optic.warning + 3.5).far, self._clock.times
        self.onset = float(times[int(len(times) * self._uniform(0.1, 0.4))])
        fall = self._uniform(3, min(7, port.light.min() - port.optic.warning))
        port.light -= np.interp(times, (self.onset, times[-1]), (0, fall))
        return port

    def idle_lag_member(self) -> Place:
        """It stays up. Either LACP has let it go, or the hash of one end no longer picks it."""
        port = self._clock.pick(self._one_of([hop for hop in self._busy_hops() if len(hop.ports) > 1]).ports)
        port.is_used &= ~self._after
        if self._clock.maybe(0.5):
            port.far.is_used = port.far.is_bundled = port.is_bundled = port.is_used
        return port

    def bgp_down(self) -> Place:
        hop = self._session()
        hop.agrees &= ~self._after
        self._recompute(hop.near, hop.far)
        return hop

    def prefixes_lost(self) -> Place:
        hop = self._session()
        hop.prefixes *= 1 - self._after * self._uniform(0.6, 1)
        hop.is_preferred &= ~self._after
        self._recompute(hop.near)
        return hop

    def high_cpu(self) -> Place:
        device = self._device()
        device.cpu = np.where(self._after, self._uniform(0.92, 1) + self._clock.wander(0.02, 2), device.cpu)
        device.misses += 0.08 * self._after
        device.temperature += 3 * np.minimum(1, 4 * self._ramp)
        return device

    def memory_leak(self) -> Place:
        device = self._device()
        device.memory += self._ramp * (self._uniform(0.9, 0.98) - device.memory.mean())
        return device

    def overheating(self) -> Place:
        device = self._device()
        rise = device.temperature_limit + self._uniform(2, 10) - device.temperature[-1]
        device.temperature += rise * (1 - np.exp(-4 * self._ramp))
        for port in device.ports:
            if port.far:
                port.far.light -= 0.4 * self._ramp
        return device

    def reboot(self) -> Place:
        device, times = self._device(), self._clock.times
        back = self.onset + min(self._uniform(100, 420), (times[-1] - self.onset) / 2)
        device.alive &= ~self._after | (times >= back)
        device.booted[self._after] = (self.onset + back) / 2
        device.cpu += 0.6 * (self._after & (times < back + 90))
        device.memory *= 1 - 0.15 * self._after
        self._recompute(*(hop.far for hop in device.hops))
        return device

    def dead_device(self) -> Place:
        device = self._device()
        device.alive &= ~self._after
        self._recompute(*(hop.far for hop in device.hops))
        return device

    def silent_link_loss(self) -> Place:
        port = self._port()
        port.lost += self._after * self._clock.magnitude(0.01, 0.3)
        return port

    def silent_device_drop(self) -> Place:
        device = self._device()
        device.dropped += self._after * self._clock.magnitude(0.02, 0.4)
        return device

    def _told_apart_by_probes(self) -> Hop | Device:
        """One that alone fits the pairs that suffer, for someone who knows the shortest paths but not the hashes."""
        load, site = self._load, self._site
        site.probers = site.probers or self._clock.shuffled(site.edges)[:10]
        places: list[Hop | Device] = [*site.hops[::2], *site.devices]
        crossed, possible, certain = ({place: set() for place in places} for _ in range(3))

        def on(path: list[Hop]) -> set[Hop | Device]:
            return {place for hop in path for place in (hop, hop.back, hop.near, hop.far) if place in crossed}

        for pair in permutations(site.probers, 2):
            ways = [on(path) for _ in range(_HASHES_TRIED) for _, path in load.paths(*pair, load.hashes())]
            [(_, taken)] = load.probe_paths(*pair)
            for table, own in (
                (crossed, on(taken)),
                (possible, on(taken).union(*ways)),
                (certain, on(taken).intersection(*ways)),
            ):
                for place in own:
                    table[place].add(pair)
        return self._one_of(
            [
                place
                for place, pairs in crossed.items()
                if len(pairs) >= 4
                and (place not in site.edges if isinstance(place, Device) else len(place.ports) == 1)
                and sum(certain[other] <= pairs <= possible[other] for other in places) == 1
            ]
        )

    def probe_loss(self) -> Place:
        """No device is polled, or its counters would show the loss too."""
        place, loss = self._told_apart_by_probes(), self._after * self._uniform(0.15, 0.6)
        self._site.is_polled = False
        if isinstance(place, Device):
            place.dropped += loss
            return place
        place.ports[0].lost += loss
        place.back.ports[0].lost += loss
        return place.ports[0]

    def probe_delay(self) -> Place:
        place = self._told_apart_by_probes()
        delay = self._after * self._clock.magnitude(0.01, 0.08) * np.exp(self._clock.wander(0.2, 2))
        place.delay += delay
        if isinstance(place, Device):
            return place
        place.back.delay += delay
        return place.ports[0]


FAULTS: dict[str, Callable[[Faults], Place]] = {
    name: make for name, make in vars(Faults).items() if not name.startswith("_")
}
