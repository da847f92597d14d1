"""The devices, ports and links of a healthy site. Whatever changes is an array, with a value for each tick."""

from dataclasses import dataclass, field
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from benchmarks.counters.simulated.dialects import DIALECTS, Dialect
from rootward.model.series import Mask, Series

TICKS_A_POLL = 5
DARK = -40.0
_MIDNIGHT, DAY = 1_767_225_600, 86_400


class Optic(NamedTuple):
    """In dBm."""

    sends: float
    warning: float
    alarm: float


_OPTICS = (Optic(-2.3, -9.9, -13.9), Optic(-1.8, -14.4, -18.4), Optic(1.2, -15.8, -19.8), Optic(2.0, -24.0, -28.0))


class Clock:
    """Time, and the random shapes that things take in it."""

    def __init__(self, chance: np.random.Generator) -> None:
        self.chance = chance
        self.poll = int(self.pick((15, 30, 60, 60, 120, 300)))
        self.tick = self.poll / TICKS_A_POLL
        ticks = int(chance.integers(62, 150)) * TICKS_A_POLL
        self.times = _MIDNIGHT + 300 * int(chance.integers(8000)) + self.tick * np.arange(ticks)

    def pick(self, options):
        return options[self.chance.integers(len(options))]

    def shuffled(self, options) -> list:
        return [options[index] for index in self.chance.permutation(len(options))]

    def maybe(self, share: float) -> bool:
        return self.chance.random() < share

    def magnitude(self, low: float, high: float) -> float:
        return float(np.exp(self.chance.uniform(np.log(low), np.log(high))))

    def steady(self, value: float | bool) -> Series:
        return np.full(len(self.times), value)

    def wander(self, spread: float, ticks: float) -> Series:
        """Noise that remembers for about so many ticks."""
        weights = np.exp(-np.arange(int(4 * ticks) + 1) / ticks)
        noise = self.chance.normal(size=len(self.times) + len(weights) - 1)
        return spread * np.convolve(noise, weights / np.linalg.norm(weights), "valid")

    def spells(self, count: int, shortest: float, longest: float) -> Mask:
        """Their lengths are in polls."""
        within = self.steady(False)
        for first in self.chance.integers(len(self.times), size=count):
            within[first : first + int(TICKS_A_POLL * self.chance.uniform(shortest, longest)) + 1] = True
        return within

    def daily(self, depth: float) -> Series:
        return 1 + depth * np.cos(2 * np.pi * (self.times / DAY - self.chance.normal(14, 1) / 24))


class Device:
    def __init__(self, clock: Clock, name: str, role: str, dialect: Dialect) -> None:
        uniform = clock.chance.uniform
        self.name, self.role, self.dialect = name, role, dialect
        self.ports: list[Port] = []
        self.hops: list[Hop] = []
        self.alive, self.dropped, self.delay = clock.steady(True), clock.steady(0.0), clock.steady(0.0)
        self.booted = clock.steady(clock.times[0] - DAY * uniform(2, 700))
        self.misses = clock.steady(clock.pick((0.0, 0.0, 0.003, 0.02)))
        """The share of polls that it leaves unanswered."""
        spikes = clock.spells(clock.chance.poisson(1), 0.2, 1.5) * uniform(0.3, 0.8)
        self.cpu = clock.magnitude(0.04, 0.5) * np.exp(clock.wander(0.15, 4)) + spikes
        self.memory = uniform(0.25, 0.8) + clock.wander(0.003, 60)
        self.temperature = uniform(30, 52) * clock.daily(0.04) + clock.wander(0.4, 30)
        self.temperature_limit = clock.pick((65, 75, 85))

    @property
    def users(self) -> list["Port"]:
        return [port for port in self.ports if not port.far]


class Port:
    def __init__(self, clock: Clock, device: Device) -> None:
        device.ports.append(self)
        self.device, self.index = device, len(device.ports)
        self.name = device.dialect.port.format(self.index)
        self.far: Port | None = None
        self.speed = 0.0
        self.enabled, self.carrier = clock.steady(True), clock.steady(True)
        self.is_used, self.is_bundled = clock.steady(True), clock.steady(True)
        """Whether its LAG sends on it, and whether the LAG lists it."""
        self.weight = clock.chance.uniform(0.6, 1.4)
        """Its part of a LAG's hash."""
        self.damaged = clock.steady(clock.magnitude(1e-9, 3e-6) if clock.maybe(0.08) else 0.0)
        """The share of arriving frames that fail the CRC."""
        self.lost, self.fits = clock.steady(0.0), clock.steady(1.0)
        """The share of its frames that vanish on the cable, and the share that its queue has room for."""
        self.optic: Optic | None = None
        self.light = clock.steady(DARK)
        self.received, self.sent = np.zeros((2, 4, len(clock.times)))
        """Octets, then unicast, multicast and broadcast packets, a second."""
        self.errors, self.discards = np.zeros((2, len(clock.times)))

    @property
    def end(self) -> tuple[str, str]:
        return self.device.name, self.name

    @property
    def is_lit(self) -> Mask:
        return self.enabled & self.device.alive

    @property
    def is_up(self) -> Mask:
        own = self.is_lit & self.carrier
        return own & self.far.is_lit & self.far.carrier if self.far else own


@dataclass(eq=False)
class Hop:
    """One direction of a link or a LAG."""

    ports: list[Port]
    delay: Series
    address: str | None
    """The sender's, if the link is routed, and then it has a BGP session."""
    prefixes: Series
    """Those that the sender has taken from the other end."""
    agrees: Mask
    is_preferred: Mask
    back: "Hop" = field(init=False)

    @property
    def near(self) -> Device:
        return self.ports[0].device

    @property
    def far(self) -> Device:
        return self.back.near

    @property
    def is_established(self) -> Mask:
        return self.agrees & self.back.agrees & np.any([port.is_up for port in self.ports], axis=0)


class Site:
    def __init__(self, chance: np.random.Generator) -> None:
        self.clock = clock = Clock(chance)
        self.devices: list[Device] = []
        self.hops: list[Hop] = []
        self._dialects = [DIALECTS[name] for name in clock.shuffled(list(DIALECTS))[: clock.pick((1, 1, 2))]]
        self.design = clock.pick(("clos", "campus", "wan"))
        self.edges = {"clos": self._clos, "campus": self._campus, "wan": self._wan}[self.design](
            int(chance.integers(10, 61))
        )
        for device in self.edges:
            self._add_users(device)
        self.probers = clock.shuffled(self.edges)[: chance.integers(5, 13)] if clock.maybe(0.6) else []
        self.is_polled = not (self.probers and clock.maybe(0.2))
        """If not, its probes are all that there is."""

    @property
    def ports(self) -> list[Port]:
        return [port for device in self.devices for port in device.ports]

    def _tier(self, role: str, count: int) -> list[Device]:
        dialect = self.clock.pick(self._dialects)
        self.devices += [Device(self.clock, f"{role}{number + 1}", role, dialect) for number in range(count)]
        return self.devices[-count:]

    def _join(self, a: Device, b: Device, members: int, is_routed: bool = True) -> None:
        clock, is_long, number = self.clock, self.design == "wan", len(self.hops) // 2
        optic = clock.pick(_OPTICS[1:] if is_long else _OPTICS[:2])
        delay, loss = clock.magnitude(5e-4, 8e-3) if is_long else 2e-5, clock.chance.uniform(0.05, 0.8)
        hops = []
        for side, device in enumerate((a, b)):
            ports = [Port(clock, device) for _ in range(members)]
            for port in ports:
                level = optic.sends - loss * (optic.sends - optic.warning) + clock.chance.uniform(-0.4, 0.4)
                port.optic, port.light = optic, level + clock.wander(0.08, 40)
            address = f"10.255.{number}.{side}" if is_routed else None
            prefixes = clock.magnitude(8, 5000) * (1 + clock.wander(clock.pick((0, 0.003, 0.01)), 50))
            hops.append(Hop(ports, clock.steady(delay), address, prefixes, clock.steady(True), clock.steady(True)))
            device.hops.append(hops[-1])
        for hop, back in (hops, hops[::-1]):
            hop.back = back
            for port, far in zip(hop.ports, back.ports, strict=True):
                port.far = far
        self.hops += hops

    def _clos(self, size: int) -> list[Device]:
        spines, members = self._tier("spine", 2 if size < 30 else 4), self.clock.pick((1, 1, 2))
        leaves = self._tier("leaf", size - len(spines))
        for leaf, spine in product(leaves, spines):
            self._join(leaf, spine, members)
        return leaves

    def _campus(self, size: int) -> list[Device]:
        cores, buildings = self._tier("core", 2), self._tier("dist", max(2, size // 7))
        self._join(*cores, 4)
        for building, core in product(buildings, cores):
            self._join(building, core, self.clock.pick((1, 2)))
        switches = self._tier("access", size - len(self.devices))
        for number, switch in enumerate(switches):
            self._join(switch, buildings[number % len(buildings)], self.clock.pick((1, 2)), is_routed=False)
        return switches

    def _wan(self, size: int) -> list[Device]:
        """A ring with chords, and edge routers on one or two of its routers."""
        ring = self._tier("p", max(5, size // 3))
        chords = [(a, b) for a, b in combinations(range(len(ring)), 2) if 1 < b - a < len(ring) - 1]
        for a, b in [*((n - 1, n) for n in range(len(ring))), *self.clock.shuffled(chords)[: len(ring) // 3]]:
            self._join(ring[a], ring[b], self.clock.pick((1, 1, 2, 3)))
        edges = self._tier("pe", size - len(ring))
        for number, edge in enumerate(edges):
            for home in range(self.clock.pick((1, 2))):
                self._join(edge, ring[(number + home) % len(ring)], 1)
        return edges

    def _add_users(self, device: Device) -> None:
        """The first two stay up. Of the rest, some are spare, some shut, and some come and go."""
        clock = self.clock
        for number in range(clock.chance.integers(4, 11)):
            port, kind = Port(clock, device), clock.pick(("up", "spare", "shut", "desk")) if number > 1 else "up"
            if kind == "desk":
                port.carrier = clock.spells(clock.chance.integers(1, 4), 2, 50) ^ clock.maybe(0.5)
            elif kind != "up":
                port.carrier[:], port.enabled[:] = False, kind == "spare"
                port.optic = _OPTICS[0] if clock.maybe(0.3) else None
