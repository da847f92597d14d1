"""Picks one of several causal graphs of the same incident."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from rootward.causal.analysis import Analysis
from rootward.causal.roots import Root
from rootward.model.diagnosis import Quality

_MIN_WEIGHT = 0.05

RootKey = tuple[str, frozenset[tuple[str, str | None]]]


class Vote(NamedTuple):
    roots: frozenset[RootKey]
    quality: Quality

    @property
    def weight(self) -> float:
        """The mean of the graph's measures, up to 1."""
        measures = [measure for measure in vars(self.quality).values() if measure is not None]
        return max(fmean(measures or [0]), _MIN_WEIGHT)


def key_of_root(root: Root) -> RootKey:
    """The same whichever end of a link stands for it."""
    anomaly = root.anomaly
    if anomaly.resource.kind == "session":
        return anomaly.type, frozenset([(anomaly.resource.id, None)])
    return anomaly.type, frozenset(each.resource[:2] for each in (anomaly, *root.absorbed))


def roots_of(analysis: Analysis) -> frozenset[RootKey]:
    return frozenset(map(key_of_root, analysis.causes))


def elected(votes: Sequence[Vote], to_come: int = 0) -> int | None:
    """The best graph among two or more with the same roots and over half of the weight.

    Votes that are `to_come` count against, at full weight, so that an early result is final.
    """
    weights = [vote.weight for vote in votes]
    camps: defaultdict[frozenset[RootKey], list[int]] = defaultdict(list)
    for index, vote in enumerate(votes):
        camps[vote.roots].append(index)
    for camp in camps.values():
        if len(camp) > 1 and 2 * sum(weights[index] for index in camp) > sum(weights) + to_come:
            return max(camp, key=weights.__getitem__)
    return None
