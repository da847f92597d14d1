"""Intervals and tests. The unit is the case, since its repeats are not independent. Nothing here is random."""

import hashlib
from collections.abc import Sequence
from math import fsum, sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np

ALPHA = 0.05
_Z = 1.959964
_EXACT_CASES = 14
_SUBSETS = 1 << _EXACT_CASES


class PairedDifference(NamedTuple):
    mean: float
    low: float
    high: float
    p_value: float


def interval(cases: Sequence[Sequence[float]]) -> tuple[float, float]:
    """Wilson's 95% interval for the mean of scores from 0 to 1, at the sample size that the clustering leaves."""
    trials = sum(map(len, cases))
    mean = fsum(map(fsum, cases)) / trials
    spread = fsum((fsum(case) - mean * len(case)) ** 2 for case in cases)
    size = float(len(cases))
    if len(cases) > 1 and spread > 1e-12:
        variance = spread / trials**2 * len(cases) / (len(cases) - 1)
        size = min(trials, mean * (1 - mean) / variance)
    pull = _Z**2 / size
    centre = (mean + pull / 2) / (1 + pull)
    reach = _Z * sqrt((mean * (1 - mean) + pull / 4) / size) / (1 + pull)
    return round(max(0.0, centre - reach), 4), round(min(1.0, centre + reach), 4)


def paired(gaps: Sequence[float]) -> PairedDifference:
    """The sign-flip test of a gap for each case, and the 95% interval of the shifts that it does not reject.

    Flipping a subset's signs lowers the total just when the subset's mean is above 0, so both come from those means.
    """
    sums, sizes = np.zeros(_SUBSETS), np.zeros(_SUBSETS)
    for place, gap in enumerate(sorted(gaps, key=lambda gap: -abs(gap))):
        members = _members(place)
        sums += members * gap
        sizes += members
    means = np.sort(np.round(sums[sizes > 0] / sizes[sizes > 0], 9))
    empty = _SUBSETS - len(means)  # An empty subset flips nothing, so it counts in both tails.
    tail = empty + int(min(np.count_nonzero(means <= 0), np.count_nonzero(means >= 0)))
    cut = int(_SUBSETS * ALPHA / 2) - empty
    low, high = (float(means[cut]), float(means[-1 - cut])) if cut >= 0 else (-1.0, 1.0)
    return PairedDifference(fmean(gaps), round(low, 4) + 0.0, round(high, 4) + 0.0, min(1.0, 2 * tail / _SUBSETS))


def _members(place: int) -> "np.typing.NDArray[np.int64]":
    """Which subsets hold this case. The first cases come in every combination, the rest by a fixed hash."""
    if place < _EXACT_CASES:
        return np.arange(_SUBSETS) >> place & 1
    noise = hashlib.shake_128(str(place).encode()).digest(_SUBSETS // 8)
    members = np.unpackbits(np.frombuffer(noise, np.uint8)).astype(np.int64)
    members[0] = 0
    return members


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected for making several tests at once."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[index] = highest = max(highest, min(1.0, p_values[index] * (len(p_values) - rank)))
    return corrected
