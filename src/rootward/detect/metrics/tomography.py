"""From probes to a place: the few links or devices that best explain which probes fail and which do not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rootward.detect.change_points import Span
from rootward.detect.metrics.monitored import Monitored
from rootward.detect.metrics.probes import Probe, Trouble, log_likelihood, probes_of
from rootward.detect.metrics.stretches import FEWEST, anomaly, median, rise, window
from rootward.model.anomaly import Anomaly
from rootward.model.evidence import SeriesWindow
from rootward.model.findings import Finding, ProvenEdge, Unknown
from rootward.model.resource import Resource
from rootward.model.series import Series
from rootward.network.shortest_paths import Element
from rootward.util.text import counted

_CHANCES: dict[Trouble, Series] = {
    "loss": np.array([0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9, 1.0]),
    "delay": np.array([0.5, 0.7, 0.9, 1.0]),
}
"""That a faulty place fails a probe. Any burst of traffic delays a few."""
_BACKGROUND = 0.002
_WORST_BACKGROUND = 0.02
_TIMES_THE_USUAL = 3
_MANY_DEAD = 0.25
_WEIGHT_OF_PEERS = 10
"""In probes, beside a pair's own past."""
_AS_GOOD = 3.0
"""Natural logarithms of likelihood: about 20 to 1."""
_MAX_PLACES = 3
_MAX_CITED = 12
_MAX_TIED = 6
_TYPES: dict[Trouble, tuple[str, str, str]] = {
    "loss": ("packet_loss", "link_packet_loss", "device_packet_loss"),
    "delay": ("path_delay", "link_delay", "device_delay"),
}


class _Counts(NamedTuple):
    """For each probe, during the trouble."""

    failed: Series
    tried: Series
    usual: Series


def probe_troubles(monitored: Monitored) -> Iterator[Finding]:
    trouble: Trouble
    for trouble in ("loss", "delay"):
        every = [each for each in probes_of(monitored, trouble) if each.tried.any()]
        # A target that never answered is no news, unless there are many.
        probes = [each for each in every if each.failed.sum() < each.tried.sum()]
        if len(every) - len(probes) > _MANY_DEAD * len(every):
            yield Unknown(
                "probes_never_answered", {"dead": f"{len(every) - len(probes):,}", "probes": f"{len(every):,}"}
            )
        if any(each.failed.any() for each in probes):
            yield from _Mesh(probes, trouble, monitored).findings()


class _Mesh:
    def __init__(self, probes: list[Probe], trouble: Trouble, monitored: Monitored) -> None:
        self._probes, self._monitored = probes, monitored
        self._of_a_pair, self._of_a_link, self._of_a_device = _TYPES[trouble]
        self._chances = _CHANCES[trouble]
        self._significant = monitored.z**2 / 2
        background = median(np.array([each.failed.sum() / each.tried.sum() for each in probes]))
        self._background = min(max(background, _BACKGROUND), _WORST_BACKGROUND)
        self._symptoms: dict[Probe, Anomaly] = {}

    def findings(self) -> Iterator[Finding]:
        for probe in self._probes:
            if probe.failed.any():
                found = rise(probe.failed, probe.tried)
                spans = [found.span] if found and found.span.rows >= FEWEST else []
                for span in (*spans, Span(0, len(probe.tried))):
                    failed, tried, usual = self._counts([probe], [span])
                    gain = log_likelihood(failed, tried, failed / tried) - log_likelihood(failed, tried, usual)
                    if gain[0] >= self._significant and failed[0] >= _TIMES_THE_USUAL * usual[0] * tried[0]:
                        self._symptom(probe, span)
        placed = list(self._places())
        yield from self._symptoms.values()
        yield from placed

    def _crossed(self, probe: Probe) -> dict[Element, float]:
        return self._monitored.paths.shares(probe.source, probe.target) if probe.source else {}

    def _counts(self, probes: Sequence[Probe], spans: Sequence[Span]) -> _Counts:
        rows = [
            (
                each.failed[start:stop].sum(),
                each.tried[start:stop].sum(),
                each.failed[:start].sum(),
                each.tried[:start].sum(),
            )
            for each, (start, stop) in zip(probes, spans, strict=True)
        ]
        failed, tried, failed_before, tried_before = np.array(rows).T
        shares = (failed_before / np.maximum(tried_before, 1))[tried_before > 0]
        background = max(median(shares), _BACKGROUND) if len(shares) > 1 else self._background
        usual = (failed_before + _WEIGHT_OF_PEERS * background) / (tried_before + _WEIGHT_OF_PEERS)
        return _Counts(failed, tried, np.maximum(usual, _BACKGROUND))

    def _symptom(self, probe: Probe, span: Span) -> Anomaly:
        if probe not in self._symptoms:
            curve = probe.curve
            values, failed = curve.values[slice(*span)], probe.failed[slice(*span)]
            level = float(values.mean()) if curve.unit == "share" else median(values[failed > 0])
            cited = window(curve, span, level)
            is_dead = curve.unit == "share" and cited.level == 1 and not probe.source
            if is_dead and probe.target in self._monitored.topology.devices:
                found = anomaly("device_unreachable", None, [cited])
            else:
                found = anomaly(self._of_a_pair, "probed_pair" if probe.source else "probed", [cited])
            found.path = frozenset(self._ports_of(self._crossed(probe)))
            self._symptoms[probe] = found
        return self._symptoms[probe]

    def _ports_of(self, elements: dict[Element, float]) -> Iterator[tuple[str, str | None]]:
        for near, *far in elements:
            if not far:
                yield near, None
            for port, far_device, far_port in self._monitored.topology.cables_between(near, far[0]) if far else ():
                yield from (end for end in ((near, port), (far_device, far_port)) if end[1])

    def _places(self) -> Iterator[Finding]:
        probes = [each for each in self._probes if self._crossed(each)]
        if not (when := _common_stretch(probes)):
            return
        spans = [each.between(*when) for each in probes]
        counts = self._counts(probes, spans)
        crossing: defaultdict[Element, dict[int, float]] = defaultdict(dict)
        for number, probe in enumerate(probes):
            for element, share in self._crossed(probe).items():
                crossing[element][number] = share
        for _ in range(_MAX_PLACES):
            gains = {element: _gain(shares, counts, self._chances) for element, shares in crossing.items()}
            best = max(gains, key=lambda element: (gains[element], len(element)))
            if gains[best] < self._significant:
                return
            hit = [
                number for number in crossing[best] if counts.failed[number] > 2 * (counts.usual * counts.tried)[number]
            ]
            tied = _tied(best, [each for each in gains if gains[each] >= gains[best] - _AS_GOOD])
            hit.sort(key=lambda number: -counts.failed[number])
            symptoms = [self._symptom(probes[number], spans[number]) for number in hit]
            if symptoms:
                for element in tied[:_MAX_TIED]:
                    cause = self._place(element, symptoms, len(probes), is_sure=len(tied) == 1)
                    yield cause
                    yield from (ProvenEdge(cause, each) for each in symptoms)
            counts.failed[hit] = counts.tried[hit] = 0

    def _place(self, element: Element, symptoms: list[Anomaly], probes: int, is_sure: bool) -> Anomaly:
        cited = [
            each for symptom in symptoms[:_MAX_CITED] for each in symptom.evidence if isinstance(each, SeriesWindow)
        ]
        kind = self._of_a_link if len(element) == 2 else self._of_a_device
        found = anomaly(kind, "by_probes", cited, is_sure, failing=f"{len(symptoms):,}", probes=counted(probes, "pair"))
        found.resource, found.peers = Resource(element[0]), frozenset()
        if len(element) == 2:
            cables = self._monitored.topology.cables_between(*element)
            port = cables[0].port if len(cables) == 1 else None
            found.resource = Resource(element[0], port, None if port else element[1])
        found.onsets = [min(each.start for each in symptoms)]
        found.params = {**found.params, "paths": "shortest" if self._monitored.paths.are_assumed else "traced"}
        found.basis = "derived" if is_sure else "suspected"
        return found


def _common_stretch(probes: Sequence[Probe]) -> tuple[float, float] | None:
    """Each probe may fail too seldom to show when the trouble began. Together they do, unless it was always so."""
    failing = [each for each in probes if each.failed.any()]
    if not failing:
        return None
    period = float(np.median([np.ptp(each.curve.times) / max(len(each.tried) - 1, 1) for each in failing])) or 1
    times = np.concatenate([each.curve.times for each in failing])
    first = times.min() - period / 100
    numbers, polls = np.unique((times - first) // period, return_inverse=True)
    failed = np.bincount(polls, np.concatenate([each.failed for each in failing])).astype(float)
    found = rise(failed, np.bincount(polls, np.concatenate([each.tried for each in failing])).astype(float))
    if not found or found.span.rows < FEWEST or found.share < _TIMES_THE_USUAL * found.before:
        return -np.inf, np.inf
    return first + period * numbers[found.span.start], first + period * (numbers[found.span.stop - 1] + 1)


def _gain(shares: dict[int, float], counts: _Counts, chances: Series) -> float:
    """How much likelier the results are with a fault at a place that these shares of each probe's paths cross."""
    failed, tried, usual = (values[list(shares), None] for values in counts)
    if not failed.any():
        return 0
    share = np.array(list(shares.values()))[:, None]
    healthy = log_likelihood(failed, tried, usual)
    # A probe whose ports never change keeps to one ECMP path. One whose ports do is spread over all.
    crosses = log_likelihood(failed, tried, 1 - (1 - usual) * (1 - chances)) + np.log(share)
    pinned = np.logaddexp(crosses, healthy + np.log(np.maximum(1 - share, 1e-3)))
    spread = log_likelihood(failed, tried, 1 - (1 - usual) * (1 - share * chances))
    return float(max((model - healthy).sum(0).max() for model in (pinned, spread)))


def _tied(best: Element, as_good: list[Element]) -> list[Element]:
    """A link names both of its devices, so it stands for either where the probes cannot tell them from it."""
    links = [each for each in as_good if len(each) == 2]
    if len(links) == 1:
        return [*links, *(each for each in as_good if len(each) == 1 and each[0] not in links[0])]
    return sorted(as_good, key=lambda each: (each != best, each))
