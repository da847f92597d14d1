"""Finds kinds of alarm that follow one another, whether or not a third kind stands between them.

Direct influences are enough to explain a history, but not to diagnose an incident in which the step between was
never raised. The test is one of signs: alarms that only share bad hours come as often after each other as before.
"""

import math
from typing import NamedTuple

import numpy as np

from rootward.learn.hawkes_history import AlarmHistory, count_between, sample

FALSE_DISCOVERY_RATE = 0.05
MAX_LOOKUPS = 30_000_000


class Companion(NamedTuple):
    cause: int
    effect: int
    on_device: float
    on_neighbour: float
    evidence: float
    """Minus the logarithm of the chance of so one-sided a count."""


def companions(history: AlarmHistory, horizon: int) -> list[Companion]:
    kinds = len(history.kinds)
    places_of_an_alarm = 1 + len(history.source) / history.device_count
    most = max(int(MAX_LOOKUPS / places_of_an_alarm / kinds**2), 50)
    tested = []
    for effect, members in enumerate(history.of_kind):
        alarms = sample(members, most)
        scale = len(members) / len(alarms)
        places = history.places(alarms)
        # Alarms of one burst are no independent witnesses, so each stretch of time on a device has one vote.
        _, burst = np.unique(history.key[alarms] // (4 * horizon), return_inverse=True)
        for cause, keys in enumerate(history.keys_of_kind):
            if cause == effect:
                continue
            earlier = count_between(keys, places.key, 1, horizon + 1) > 0
            later = count_between(keys, places.key, -horizon, 0) > 0
            preceded, followed = np.unique(places.alarm[earlier]), np.unique(places.alarm[later])
            votes = np.bincount(burst[preceded], minlength=len(alarms)) - np.bincount(
                burst[followed], minlength=len(alarms)
            )
            local = np.count_nonzero(earlier & (places.remote == 0))
            evidence = _sign_test(int((votes > 0).sum()), int((votes < 0).sum()))
            tested.append(Companion(cause, effect, local * scale, (len(preceded) - local) * scale, evidence))
    return _beyond_chance(tested)


def _sign_test(ayes: int, noes: int) -> float:
    if ayes <= noes:
        return 0
    total = ayes + noes
    ways = [
        math.lgamma(total + 1) - math.lgamma(n + 1) - math.lgamma(total - n + 1)
        for n in range(ayes, min(total, ayes + 200) + 1)
    ]
    return total * math.log(2) - float(np.logaddexp.reduce(ways))


def _beyond_chance(tested: list[Companion]) -> list[Companion]:
    """Benjamini and Hochberg's procedure."""
    ranked = sorted(tested, key=lambda each: -each.evidence)
    passing = [
        rank
        for rank, each in enumerate(ranked, 1)
        if each.evidence >= math.log(len(ranked) / rank / FALSE_DISCOVERY_RATE)
    ]
    return ranked[: max(passing, default=0)]
