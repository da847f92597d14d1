"""A site's past sessions: the embedding that indexes them, and the detector and class model that rest on it."""

from base64 import b64decode
from typing import NamedTuple

import numpy as np

from rootward.detect.radio.features import Scales, SegmentFeatures
from rootward.knowledge.radio_schema import CLASSES, BankedCase, History
from rootward.model.series import Indexes, Mask, Series

_CLIP = 4
_NEIGHBOURS = 64
_OF_EACH_KIND = 3
_WIDTH, _RIDGE, _CONSTANT = 0.2, 0.1, 0.1
"""Of the kernel regression. Distances are mean squares in units of the scatter within a kind of case."""
_ALIKE = 5
_SAME_EXPORT = 0.8
_MIN_SHARED = 0.4
_MIN_OF_A_CLASS = 3


class Recall(NamedTuple):
    """What the history makes of one span."""

    distances: Series
    """To every case."""
    strangeness: float
    """The distance to the nearest case when all features count alike."""
    fault: float
    """Above 0 if the cases like it were faults."""
    classes: Series
    """A score for each of the six."""


def features_of(features: SegmentFeatures) -> Series:
    """The level of every KPI, then the spread of every KPI. Neither says who, where or when."""
    return np.concatenate([features.signals.scales.in_steps(features.levels), features.spreads])


class SiteHistory:
    def __init__(self, history: History, scales: Scales) -> None:
        self.stored, self.cases = history, history.bank
        self._scales = scales
        # A feature of a KPI that no loaded pack defines any longer is left out.
        kept = [index for index, feature in enumerate(history.features) if feature.kpi in scales.at]
        features = [history.features[index] for index in kept]
        self._at = np.array([scales.at[f.kpi] + len(scales.at) * (f.of == "spread") for f in features], dtype=int)
        self._centre, self._scale, self._weight = (
            np.array([getattr(feature, key) for feature in features]) for key in ("centre", "scale", "weight")
        )
        bank = self._standard(np.array([_array(case) for case in self.cases])[:, kept])
        self._has = ~np.isnan(bank)
        self._bank = np.nan_to_num(bank)
        self._faulty = np.array([case.faulty for case in self.cases], dtype=bool)
        self._class = np.array([CLASSES.index(case.cause) if case.cause else -1 for case in self.cases], dtype=int)
        self._kind = np.where(self._faulty, self._class, -2)
        self.known_classes = {c for at, c in enumerate(CLASSES) if (self._class == at).sum() >= _MIN_OF_A_CLASS}
        self.usual, self._scatter = np.full((2, len(scales.at)), np.nan)
        for feature in features:
            if feature.usual and feature.of == "level":
                self.usual[scales.at[feature.kpi]], self._scatter[scales.at[feature.kpi]] = feature.usual
        self.usual_levels = scales.from_steps(self.usual)

    def worse_than_usual(self, features: SegmentFeatures) -> Series:
        """For every KPI, in scatters."""
        worse: Series = (self._scales.in_steps(features.levels) - self.usual) * self._scales.worse / self._scatter
        return worse

    def fits(self, features: Series) -> bool:
        """Whether the history has most of these KPIs, and they are a good part of what it goes by."""
        has = ~np.isnan(features[self._at])
        is_known = has.sum() >= _SAME_EXPORT * (~np.isnan(features)).sum()
        return bool(is_known and self._weight[has].sum() > _MIN_SHARED * self._weight.sum())

    def recall(self, features: Series, hidden: "Mask | None" = None) -> Recall:
        """Fits a kernel regression to the nearest cases, on the features that this span has."""
        point = self._standard(features[self._at])
        weights = np.array([self._weight, np.ones(len(point))]) * ~np.isnan(point)
        weights, point = weights / np.maximum(weights.sum(1, keepdims=True), 1e-9), np.nan_to_num(point)
        shared = weights @ self._has.T
        distances, plain = weights @ ((self._bank - point) ** 2 * self._has).T / np.maximum(shared, 1e-9)
        out_of_sight = (shared[0] < _MIN_SHARED) | (False if hidden is None else hidden)
        distances[out_of_sight] = plain[out_of_sight] = np.inf
        near = self._nearest(distances)
        placed = np.vstack([self._bank[near], point]) * np.sqrt(weights[0])
        squares = (placed**2).sum(1)
        kernel = np.exp(-_WIDTH * (squares[:, None] + squares - 2 * placed @ placed.T)) + _CONSTANT
        faulty, classes = self._faulty[near], self._class[near]
        fault = _regress(kernel, np.arange(len(near)), faulty.astype(int), 2)
        return Recall(
            distances,
            float(plain.min()),
            fault[1] - fault[0],
            _regress(kernel, np.flatnonzero(classes >= 0), classes, len(CLASSES)),
        )

    def _nearest(self, distances: Series) -> Indexes:
        """The nearest cases, and the nearest few of each kind, so that a rare one is never out of sight."""
        order = np.argsort(distances, kind="stable")[: np.isfinite(distances).sum()]
        firsts = (order[self._kind[order] == kind][:_OF_EACH_KIND] for kind in range(-2, len(CLASSES)))
        return np.unique(np.concatenate([order[:_NEIGHBOURS], *firsts]))

    def _standard(self, features: Series) -> Series:
        return np.asarray(np.clip((features - self._centre) / self._scale, -_CLIP, _CLIP))

    def chance_of_fault(self, recall: Recall) -> float | None:
        model = self.stored.detector
        return None if model is None else float(sigmoid(model.slope * recall.fault + model.bias))

    def chance_of_class(self, recall: Recall) -> dict[str, float]:
        if self.stored.classes is None:
            return {}
        return dict(zip(CLASSES, softmax(self.stored.classes.slope * recall.classes).tolist(), strict=True))

    def most_like(self, recall: Recall, most: int, with_chain: bool = False) -> list[tuple[BankedCase, float]]:
        """The nearest cases, each with a similarity from 0 to 1."""
        found: list[tuple[BankedCase, float]] = []
        for index in np.argsort(recall.distances, kind="stable").tolist():
            if len(found) == most or recall.distances[index] > _ALIKE:
                break
            if self.cases[index].chain or not with_chain:
                found.append((self.cases[index], float(np.exp(-_WIDTH * recall.distances[index]))))
        return found


def _regress(kernel: Series, rows: Indexes, labels: Indexes, count: int) -> Series:
    """A score for each label at the kernel's last point. A rare label is held to more tightly."""
    if not len(rows):
        return np.zeros(count)
    labels = labels[rows]
    sizes = np.bincount(labels, minlength=count)
    ridge = _RIDGE * np.sqrt(sizes[labels] / sizes[sizes > 0].mean())
    scores: Series = (
        np.linalg.solve(kernel[np.ix_(rows, rows)] + np.diag(ridge), kernel[-1, rows]) @ np.eye(count)[labels]
    )
    return scores


def sigmoid(score: "Series | float") -> Series:
    chance: Series = 0.5 + 0.5 * np.tanh(np.asarray(score) / 2)
    return chance


def softmax(scores: Series) -> Series:
    raised = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Series = raised / raised.sum(-1, keepdims=True)
    return shares


def _array(case: BankedCase) -> Series:
    values = np.frombuffer(b64decode(case.features), "<f4").astype(float)
    return np.where(np.isfinite(values), values, np.nan)
