"""The counters of the small fabric under changing load, and ways to break it."""

import io
from collections import defaultdict
from itertools import permutations

import numpy as np

from rootward.detect.logs.window import Window
from rootward.model.series import TimeSeries
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site, conclude
from rootward.readers.inputs import read_inputs
from rootward.readers.options import ReadOptions
from rootward.readers.sources import Source
from tests.support import LEAVES, LINKS, SPINES, START

T0 = START.timestamp()
HOSTS = "".join(f"{leaf},Ethernet1/1,host{leaf[-1]},eth0\n" for leaf in LEAVES)
UPLINK = "link/leaf2:Ethernet1/41--spine1:Ethernet1/2"
PACKET = 800


def source(name, text):
    return Source(name, lambda: io.BytesIO(text.encode()))


class Fabric:
    """Every leaf sends to every other, half over each spine. Each device is polled at its own offset."""

    def __init__(self, seed=0, period=30, polls=60, rate=2e6, count="octets"):
        self.random = np.random.default_rng(seed)
        self.period, self.polls, self.count = period, polls, count
        self.seconds = np.arange(period * (polls + 1))
        self.half = period * polls // 2
        self.topology = LINKS + HOSTS
        self.flows = {pair: rate * self._load() for pair in permutations(LEAVES, 2)}
        self.kept = defaultdict(lambda: np.ones(len(self.seconds)))
        """The share that survives a device, or one way of a link."""
        self.via_spine1 = defaultdict(lambda: np.full(len(self.seconds), 0.5))
        self.series, self._times = [], {}

    def _load(self):
        steps = self.random.lognormal(0, 0.4, len(self.seconds) // (7 * self.period) + 1)
        return np.repeat(steps, 7 * self.period)[: len(self.seconds)] * self.random.uniform(0.8, 1.2, len(self.seconds))

    def times(self, device):
        if device not in self._times:
            jitter = self.random.uniform(0, 0.03 * self.period, self.polls)
            self._times[device] = (
                T0 + self.random.uniform(0, 0.9 * self.period) + self.period * np.arange(self.polls) + jitter
            )
        return self._times[device]

    def step(self, before, after, start=None, stop=None):
        """A value for each poll."""
        values = np.full(self.polls, float(before))
        values[self.polls // 2 if start is None else start : stop] = after
        return values

    def add(self, quantity, device, values, form="level", **where):
        values = np.broadcast_to(np.asarray(values, dtype=float), self.polls).copy()
        self.series.append(
            TimeSeries(quantity, form, device, self.times(device), values, quantity, "metrics", 1, **where)
        )
        return self.series[-1]

    def counter(self, quantity, device, port, per_second):
        total = np.cumsum(np.broadcast_to(per_second, len(self.seconds)))
        values = np.floor(np.interp(self.times(device) - T0, self.seconds, total))
        return self.add(quantity, device, 1e10 + values, "counter", port=port)

    def later(self, before, after):
        """A value for each second."""
        return np.where(self.seconds < self.half, float(before), after)

    def traffic(self):
        octets = self.octets = defaultdict(float)
        for (a, b), offered in self.flows.items():
            octets["in", a, "Ethernet1/1"] += offered
            for spine in SPINES:
                share = self.via_spine1[a] if spine == "spine1" else 1 - self.via_spine1[a]
                rate = offered * share * self.kept[a]
                hops = (
                    (a, f"Ethernet1/4{spine[-1]}", spine, f"Ethernet1/{a[-1]}"),
                    (spine, f"Ethernet1/{b[-1]}", b, f"Ethernet1/4{spine[-1]}"),
                )
                for near, port, far, far_port in hops:
                    octets["out", near, port] += rate
                    rate = rate * self.kept[near, far]
                    octets["in", far, far_port] += rate
                    rate = rate * self.kept[far]
                octets["out", b, "Ethernet1/1"] += rate
        for (way, device, port), rate in octets.items():
            self.counter(f"{way}_{self.count}", device, port, rate / (PACKET if self.count == "packets" else 1))
        return self

    def of(self, device):
        return [each for each in self.series if each.device == device]

    def mesh(self, lost=lambda a, spine, b: 0, delay=lambda a, spine, b: 0, is_pinned=False):
        """Pings between all hosts. From half-time on, the functions say what each path does to them."""
        is_late = self.step(0, 1)
        for a, b in permutations(LEAVES, 2):
            spines = self.random.choice(SPINES, 1 if is_pinned else self.polls).repeat(self.polls if is_pinned else 1)
            chance = 0.003 + is_late * [lost(a, spine, b) for spine in spines]
            seconds = self.random.normal(1e-3, 5e-5, self.polls) + is_late * [delay(a, spine, b) for spine in spines]
            self.add("probe_success", f"host{a[-1]}", self.random.random(self.polls) >= chance, peer=f"host{b[-1]}")
            self.add("probe_delay", f"host{a[-1]}", seconds, peer=f"host{b[-1]}")
        return self

    def diagnose(self, *log, since=-np.inf, until=np.inf, topology=None, files=()):
        tables = [source(f"topology{at}.csv", text) for at, text in enumerate([self.topology, topology]) if text]
        site = Site.load(tables, [], ReadOptions(), Window(T0 + since, T0 + until))
        reading = site.base.branch(site.knowledge)
        if inputs := [*files, *([source("all.log", "\n".join(log))] if log else [])]:
            read_inputs(inputs, reading, site.knowledge, lambda doing: None)
        reading.metrics.series = self.series
        return conclude(site.detect(reading, site.normalize(reading), Settings()), Settings())
