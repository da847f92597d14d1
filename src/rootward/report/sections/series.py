"""What time series add to a report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from rootward.causal.analysis import Analysis
from rootward.model.anomaly import Anomaly
from rootward.model.diagnosis import ReportedEvidence, SeriesPlot
from rootward.model.evidence import SeriesWindow
from rootward.model.series import Indexes, Metrics, Series
from rootward.model.times import as_datetime
from rootward.model.units import amount
from rootward.report.evidence_index import EvidenceIndex
from rootward.report.messages import Messages
from rootward.report.sections.section import Contribution, Section
from rootward.util.text import counted, listed, listed_in_order

MAX_PLOTS = 100
_MAX_POINTS = 400
_NOTES_IN_FULL = 3


@dataclass
class SeriesSection(Section):
    analysis: Analysis
    messages: Messages
    metrics: Metrics
    _cited: dict[SeriesWindow, None] = field(default_factory=dict)

    def list_evidence(self, index: EvidenceIndex) -> None:
        self._cited = {
            each: None for anomaly in index.anomalies for each in anomaly.evidence if isinstance(each, SeriesWindow)
        }
        explained = {
            series for each in index.explained if isinstance(each, SeriesWindow) for series in each.curve.sources
        }
        unread = self.metrics.unread.total()
        index.tally.update(
            explained=len(explained), unread=unread, unrelated=len(self.metrics) - len(explained) - unread
        )
        for cited in sorted(
            self._cited, key=lambda each: (each.time, each.device or "", each.curve.resource.port or "", each.text)
        ):
            resource = cited.curve.resource
            record = ReportedEvidence(
                id=index.next_id,
                time=as_datetime(cited.time or 0),
                end=None if cited.end is None else as_datetime(cited.end),
                device=cited.device,
                interface=resource.port,
                peer=resource.peer or resource.address,
                signature=None,
                count=1,
                source=cited.source,
                text=self._in_words(cited),
                status="explained" if cited in index.explained else "unrelated",
                recovery=False,
            )
            index.add(record, (cited,))

    def _title(self, cited: SeriesWindow) -> str:
        return self.messages.say(f"measure_{cited.curve.measure}")

    def _in_words(self, cited: SeriesWindow) -> str:
        unit, resource = cited.curve.unit, cited.curve.resource
        peer = resource.peer or resource.address
        thing = " ".join(filter(None, [resource.device, resource.port or resource.part, peer and f"to {peer}"]))
        usual = " to ".join(dict.fromkeys(amount(each, unit) for each in cited.usual or ()))
        return self.messages.say(
            "series_window" if usual else "series_window_with_no_past",
            thing=thing,
            title=self._title(cited),
            level=amount(cited.level, unit),
            samples=counted(cited.count, "sample"),
            usual=usual,
            names=cited.text,
        )

    def contribution(self, index: EvidenceIndex, ids: Mapping[Anomaly, str]) -> Contribution:
        devices = {each.device for each in self.metrics.series} - {""}
        all_clear = self.messages.say("no_fault_in_series", series=counted(len(self.metrics), "series", "series"))
        warnings = [each for each in self.analysis.unplaced if isinstance(each.evidence[0], SeriesWindow)]
        if warnings:
            all_clear += " " + self.messages.say("harmless_warnings", warnings=counted(len(warnings), "warning"))
        return Contribution(
            all_clear=all_clear,
            blind_spots=list(self._blind_spots(devices)),
            doubt=self._doubt(),
            notes=list(self._notes(warnings)),
            series=[self._plot(each, index.ids([each])[0]) for each in list(self._cited)[:MAX_PLOTS]],
        )

    def _doubt(self) -> str:
        tied = [root.anomaly for root in self.analysis.candidates if root.anomaly.reason == "by_probes"]
        if self.analysis.causes or len(tied) < 2:
            return ""
        places = listed(dict.fromkeys(self.messages.fill("at {where}", each) for each in tied), 6)
        return self.messages.say("probes_tie", places=" or ".join(places.rsplit(" and ", 1)), **tied[0].params)

    def _blind_spots(self, devices: set[str]) -> Iterator[str]:
        analysis, say = self.analysis, self.messages.say
        topology = analysis.graph.paths.topology
        blamed = {name for root in analysis.causes for name in self.messages.blame(root.anomaly).devices}
        # With a cause in hand, only its own devices matter. Probes see a path without polling it.
        if self.metrics.series and (unpolled := (blamed or topology.devices.keys()) - devices):
            yield say("no_series", devices=listed_in_order(unpolled))
        if any(each.params.get("paths") == "shortest" for root in analysis.roots for each in root.members):
            yield say("paths_assumed")
        for root in analysis.causes:
            if root.anomaly.reason == "in_and_out":
                yield say("may_be_its_own", device=root.anomaly.device)
        if not topology.has_links and any(each.port for each in self.metrics.series):
            yield say("no_links_to_compare")
        for unknown in analysis.unknown:
            if unknown.reason in ("never_answered", "not_polled", "counters_frozen", "unread_series"):
                yield say(f"{unknown.reason}_spot", **unknown.params)

    def _notes(self, warnings: list[Anomaly]) -> Iterator[str]:
        by_type: defaultdict[str, list[Anomaly]] = defaultdict(list)
        for anomaly in warnings:
            by_type[anomaly.type].append(anomaly)
        for own in by_type.values():
            if len(own) <= _NOTES_IN_FULL:
                yield from map(self.messages.statement, own)
            else:
                devices = listed_in_order({each.device for each in own}, 3)
                yield f"{self.messages.title(own[0])} on {devices} ({counted(len(own), 'series', 'series')})"

    def _plot(self, cited: SeriesWindow, evidence: str) -> SeriesPlot:
        curve = cited.curve
        shown = _extremes(curve.values)
        return SeriesPlot(
            evidence=evidence,
            title=self._title(cited),
            unit=curve.unit,
            start=as_datetime(float(curve.times[0])),
            seconds=np.round(curve.times[shown] - curve.times[0], 3).tolist(),
            values=[_rounded(value) if np.isfinite(value) else None for value in curve.values[shown].tolist()],
            usual=cited.usual and list(map(_rounded, cited.usual)),
            limit=cited.limit,
        )


def _extremes(values: Series) -> Indexes:
    """The lowest and the highest sample of each run, so that a short outage still shows."""
    size = -(-2 * len(values) // _MAX_POINTS)
    table = np.pad(values, (0, -len(values) % size), mode="edge").reshape(-1, size)
    low, high = np.nan_to_num(table, nan=np.inf).argmin(1), np.nan_to_num(table, nan=-np.inf).argmax(1)
    starts = size * np.arange(len(table))
    return np.unique(np.concatenate((starts + low, starts + high, [0, len(values) - 1])))


def _rounded(value: float) -> float:
    return float(f"{value:.5g}")
