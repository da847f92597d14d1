"""Runs a network's checks, and waits on them instead of on a clock."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from rootward.arena.lab.boot import Progress
from rootward.arena.lab.checks import Bgp, Check, Isis, Ospf, Routes
from rootward.arena.lab.namespaces import World
from rootward.arena.lab.network import Network

Failures = list[tuple[Check, str]]

_AT_ONCE = 24
_ROUTING = (Bgp, Ospf, Isis, Routes)
"""These cost no process and never wait, so they go first."""


def failures_of(world: World, checks: Sequence[Check]) -> Failures:
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        outcomes = list(pool.map(lambda check: check.run(world), checks))
    return [(check, outcome.failure) for check, outcome in zip(checks, outcomes, strict=True) if outcome.failure]


def settle(world: World, network: Network, patience: float, progress: Progress, not_before: float = 0) -> Failures:
    """Waits until every check has passed, or until none more has for `patience` seconds. Returns those left."""
    failures: Failures = []
    waiting = list(network.health)
    started = last_gain = time.monotonic()
    while waiting and world.is_alive:
        began = time.monotonic()
        routing = [check for check in waiting if isinstance(check, _ROUTING)]
        failures = failures_of(world, routing)
        # Traffic is tried once routing is done, or seems to have got as far as it will.
        is_all_tried = not failures or began - last_gain > min(patience / 2, 2)
        traffic = [check for check in waiting if not isinstance(check, _ROUTING)]
        failures += failures_of(world, traffic) if is_all_tried else [(check, "not tried") for check in traffic]
        if len(failures) < len(waiting):
            last_gain = time.monotonic()
        elif is_all_tried and began - last_gain > patience and began - started > not_before:
            break
        waiting = [check for check, _ in failures]
        progress(f"converging: {len(network.health) - len(waiting)} of {len(network.health)} checks pass")
        if waiting:
            time.sleep(max(0.1, min(time.monotonic() - began, 0.5) / 2))
    return failures
