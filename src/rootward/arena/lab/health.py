"""Runs a network's checks, and waits on them instead of on a clock."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from rootward.arena.lab.boot import Progress
from rootward.arena.lab.checks import Bgp, Check, Isis, Ospf, Routes
from rootward.arena.lab.namespaces import Namespaces
from rootward.arena.lab.network import Network

Failures = list[tuple[Check, str]]

_CONCURRENCY = 24
_ROUTING = (Bgp, Ospf, Isis, Routes)
"""These cost no process and never wait, so they go first."""


def failures_of(namespaces: Namespaces, checks: Sequence[Check]) -> Failures:
    with ThreadPoolExecutor(_CONCURRENCY) as pool:
        outcomes = list(pool.map(lambda check: check.run(namespaces), checks))
    return [(check, outcome.failure) for check, outcome in zip(checks, outcomes, strict=True) if outcome.failure]


def settle(
    namespaces: Namespaces, network: Network, patience: float, progress: Progress, not_before: float = 0
) -> Failures:
    """Waits until every check has passed, or until none more has for `patience` seconds. Returns those left."""
    failures: Failures = []
    waiting = list(network.health)
    started = last_gain = time.monotonic()
    while waiting and namespaces.is_alive:
        began = time.monotonic()
        routing = [check for check in waiting if isinstance(check, _ROUTING)]
        failures = failures_of(namespaces, routing)
        # Traffic is tried once routing is done, or seems to have got as far as it will.
        is_all_tried = not failures or began - last_gain > min(patience / 2, 2)
        traffic = [check for check in waiting if not isinstance(check, _ROUTING)]
        failures += failures_of(namespaces, traffic) if is_all_tried else [(check, "not tried") for check in traffic]
        if len(failures) < len(waiting):
            last_gain = time.monotonic()
        elif is_all_tried and began - last_gain > patience and began - started > not_before:
            break
        waiting = [check for check, _ in failures]
        progress(f"converging: {len(network.health) - len(waiting)} of {len(network.health)} checks pass")
        if waiting:
            time.sleep(max(0.1, min(time.monotonic() - began, 0.5) / 2))
    return failures
