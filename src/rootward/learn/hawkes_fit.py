"""Fits the rate of one alarm kind by expectation-maximisation, and measures what each cause adds to it."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from rootward.learn.hawkes_history import Floats, Ints, sums
from rootward.learn.hawkes_terms import BACKGROUND, Terms

FIT_ROUNDS = 40
REFIT_ROUNDS = 30
# In a flood, thousands of alarms that are each explained a shade better would add up to a cause.
PRICE_AN_EFFECT = 0.1
MIN_EFFECTS = 2.5  # three alarms, less the part of each that goes to chance


class Support(NamedTuple):
    """What one cause explains of the alarms that were fitted."""

    evidence: float
    on_device: float
    on_neighbour: float
    lag: tuple[int, int]


def fit(terms: Terms, causes: Collection[int], least_evidence: float | None = None) -> dict[int, Support]:
    """Each cause's support given the others. With `least_evidence`, the weakest go one by one until all have it."""
    allowed = np.isin(terms.cause, [BACKGROUND, *causes])
    kept = allowed[terms.term]
    terms = terms._replace(alarm=terms.alarm[kept], term=terms.term[kept], value=terms.value[kept], lag=terms.lag[kept])
    counts = _attribute(terms)

    group_count = int(terms.group.max()) + 1
    totals = sums(terms.group, counts)
    cause_of = np.full(group_count, BACKGROUND)
    cause_of[terms.group] = terms.cause
    proportion = counts / np.maximum(totals, 1e-200)[terms.group]
    entry_group, entry_density = terms.group[terms.term], terms.value * proportion[terms.term]
    densities = sums(terms.alarm * group_count + entry_group, entry_density, terms.alarm_count * group_count)
    densities = densities.reshape(-1, group_count)
    # Akaike's price: one for each kernel that the cause makes use of.
    price = sums(terms.group, np.minimum(counts, 1))

    totals[(cause_of != BACKGROUND) & (totals < MIN_EFFECTS)] = 0
    while True:
        tested = np.flatnonzero((cause_of != BACKGROUND) & (totals > 0))
        if not len(tested):
            return {}
        totals, gains = _leave_each_out(densities, totals, tested)
        evidence = gains - price[tested] - PRICE_AN_EFFECT * totals[tested]
        if least_evidence is None or evidence.min() >= least_evidence:
            break
        # Two causes may each look needless beside the other, so they never go together.
        totals[tested[evidence.argmin()]] = 0

    attributed = entry_density * totals[entry_group] / (densities @ totals)[terms.alarm]
    supports = {}
    for group, weight in zip(tested, evidence, strict=True):
        own = np.flatnonzero(entry_group == group)
        here, there = sums(terms.remote[terms.term[own]], attributed[own], 2)
        lag = _central_range(terms.lag[own], attributed[own])
        supports[int(cause_of[group])] = Support(float(weight), float(here), float(there), lag)
    return supports


def _attribute(terms: Terms) -> Floats:
    """How many alarms each term explains at the greatest likelihood."""
    counts: Floats = 1 / np.bincount(terms.group)[terms.group]
    for _ in range(FIT_ROUNDS):
        parts = terms.value * counts[terms.term]
        parts /= sums(terms.alarm, parts)[terms.alarm]
        # The floor keeps dying terms out of the subnormal numbers, which are slow.
        counts = sums(terms.term, parts, len(counts)) + 1e-30
    return counts


def _leave_each_out(densities: Floats, totals: Floats, tested: Ints) -> tuple[Floats, Floats]:
    """The refitted totals, and the log-likelihood lost when each tested group is left out and the rest refitted."""
    live = np.flatnonzero(totals)
    densities = densities[:, live]
    # One column a model. Each term starts with some weight, so that it can take over from the one left out.
    models = np.tile(totals[live, None] + 0.5, len(tested) + 1)
    present = live[:, None] != np.r_[-1, tested]
    for _ in range(REFIT_ROUNDS):
        models = models * present
        models = models * (densities.T @ (1 / (densities @ models))) + 1e-30
    likelihood = np.log(densities @ (models * present)).sum(axis=0)
    refitted = np.zeros(len(totals))
    refitted[live] = models[:, 0]
    return refitted, likelihood[0] - likelihood[1:]


def _central_range(lags: Ints, weights: Floats) -> tuple[int, int]:
    order = np.argsort(lags, kind="stable")
    cumulative = np.cumsum(weights[order])
    low, high = lags[order][np.searchsorted(cumulative, cumulative[-1] * np.array([0.05, 0.95]))]
    return int(low), int(high)
