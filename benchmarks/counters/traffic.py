"""Gives a lab's ports their speeds, and its hosts a changing load of UDP."""

import json
import math
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from benchmarks.counters import sender
from benchmarks.counters.cases import End
from rootward.arena.lab.checks import Ping
from rootward.arena.lab.jobs import Job
from rootward.arena.lab.lab import Lab
from rootward.arena.lab.network import Network, Port

SLOW = 4_000_000
"""Bit/s. Links are this slow so that one can be filled with little work for the processor."""
_FAST, _TO_A_HOST = (10_000_000, 20_000_000), 100_000_000
_FLOWS = 10
_TRACE_PACKETS = 100


class Flow(NamedTuple):
    host: str
    address: str
    port: int
    size: int
    rates: list[float]
    """Packets in each second."""


def _changing(chance: random.Random, seconds: int, may_pause: bool) -> list[float]:
    """A slow swell, with steps and noise on top."""
    usual, period, phase = chance.uniform(15, 45), chance.uniform(40, 120), chance.uniform(0, math.tau)
    levels: list[float] = []
    while len(levels) < seconds:
        levels += [0 if may_pause and chance.random() < 0.15 else chance.uniform(0.5, 1.8)] * chance.randint(4, 25)
    swell = (1 + 0.3 * math.sin(phase + math.tau * second / period) for second in range(seconds))
    return [round(usual * a * b * chance.uniform(0.85, 1.15), 1) for a, b in zip(levels, swell, strict=False)]


def draw_flows(lab: Lab, chance: random.Random, seconds: int) -> list[Flow]:
    """Between LANs. The first never pauses, and has long packets."""
    pairs = [(a, b) for a, b in permutations(lab.network.places["endpoint"], 2) if a["subnet"] != b["subnet"]]
    flows: list[Flow] = []
    for a, b in chance.sample(pairs, len(pairs)):
        if len(flows) < _FLOWS and Ping(at=a["node"], ping=b["ip"]).run(lab.namespaces).passed:  # NAT bars some.
            size = chance.choice((120, 300, 600, 1200)) if flows else 1200
            port = 20_000 + 1000 * len(flows) + chance.randrange(1000)
            flows.append(Flow(a["node"], b["ip"], port, size, _changing(chance, seconds, may_pause=bool(flows))))
    return flows


@contextmanager
def sending(lab: Lab, flows: list[Flow], start: float) -> Iterator[None]:
    hosts = {place["ip"]: place["node"] for place in lab.network.places["endpoint"]}
    plans: dict[str, list[tuple]] = defaultdict(list, {hosts[flow.address]: [] for flow in flows})
    for flow in flows:
        plans[flow.host].append(flow[1:])
    with ExitStack() as jobs:
        for host, own in plans.items():
            # Among the lab's processes, so that it ends with the lab.
            entry = [*lab.namespaces.entry(None), "nsenter", f"--net=/proc/{lab.namespaces.pid_of(host)}/ns/net"]
            jobs.enter_context(Job([*entry, sys.executable, "-IS", sender.__file__, str(start), json.dumps(own)]))
        yield


def _sent_bytes(lab: Lab, port: Port) -> int:
    root = Path(f"/proc/{lab.namespaces.pid_of(port.node)}/root")
    return int((root / "sys/class/net" / port.name / "statistics/tx_bytes").read_text())


def _is_trunk(network: Network, port: Port) -> bool:
    return all(network.nodes[end.node].role in ("router", "switch") for end in (port, network.far_end(port)))


def path_of(lab: Lab, flow: Flow) -> list[Port]:
    """The ports by which it leaves one network node for another. It is sent alone, since ECMP's hash is not known."""
    ports = [port for cable in lab.network.cables() for port in cable if _is_trunk(lab.network, port)]
    before = [_sent_bytes(lab, port) for port in ports]
    with sending(lab, [flow._replace(rates=[_TRACE_PACKETS] * 4)], time.time()):
        time.sleep(4)
    least = _TRACE_PACKETS * flow.size
    return [port for port, sent in zip(ports, before, strict=True) if _sent_bytes(lab, port) - sent >= least]


def draw_speeds(network: Network, chance: random.Random, path: list[Port], narrowest: Port) -> dict[End, int]:
    """Bit/s. A third of the links are slow, but only one of those on the path."""
    speeds = {}
    for cable in network.cables():
        speed = chance.choice((SLOW, *_FAST)) if _is_trunk(network, cable.a) else _TO_A_HOST
        if any(port in path for port in cable):
            speed = SLOW if narrowest in cable else chance.choice(_FAST)
        speeds |= {(port.node, port.name): speed for port in cable}
    return speeds


def shape(lab: Lab, speeds: dict[End, int]) -> None:
    """On the ports themselves. The lab's own limit on rate is inside the cable, where no counter sees its drops."""
    for node in lab.network.nodes:
        own = ((port, speed) for (name, port), speed in speeds.items() if name == node)
        lines = (f"qdisc add dev {port} root tbf rate {speed} burst 32kb latency 100ms\n" for port, speed in own)
        lab.namespaces.must(node, ["tc", "-batch", "-"], given="".join(lines))


def queue_drops(lab: Lab) -> dict[str, int]:
    """By DEVICE:PORT, for the ports that have any."""
    drops = {}
    for node in filter(lab.namespaces.pid_of, lab.network.nodes):
        for queue in json.loads(lab.namespaces.run(node, ["tc", "-s", "-j", "qdisc"]).text):
            if queue.get("root") and queue["drops"]:
                drops[f"{node}:{queue['dev']}"] = queue["drops"]
    return drops
