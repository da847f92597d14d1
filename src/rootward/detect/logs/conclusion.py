"""Writes the ranked roots out as a Diagnosis."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from rootward.causal.absence import AbsenceEvidence
from rootward.causal.confidence import from_gain
from rootward.causal.graph import CausalGraph
from rootward.causal.quality import measure
from rootward.causal.roots import Root
from rootward.detect.logs.advice import blind_spots, gaps_in_the_input, next_steps
from rootward.detect.logs.circumstances import remark_on
from rootward.detect.logs.ledger import Ledger, unknown_messages, worst_unknown
from rootward.detect.logs.ranking import Ranked
from rootward.detect.logs.surroundings import surroundings
from rootward.detect.logs.verdict import decide
from rootward.detect.logs.wording import Wording
from rootward.knowledge.base import UNKNOWN_TYPE
from rootward.model.anomaly import Anomaly
from rootward.model.diagnosis import Cause, Diagnosis, ReportedAnomaly, ReportedEdge, Run, SimilarCase
from rootward.model.times import as_datetime
from rootward.readers.reading import Reading
from rootward.util.text import counted, listed, listed_in_order

MOST_LEADS = 200
MOST_ASIDE = 2000
"""How many anomalies outside the causal graph are listed."""
_MOST_RIVALS = 2

Status = Literal["root", "effect", "unexplained", "note", "unknown", "hypothesis"]


class Conclusion:
    def __init__(self, ranked: list[Ranked], graph: CausalGraph, silence: AbsenceEvidence, reading: Reading) -> None:
        self._ranked = ranked
        self._graph = graph
        self._silence = silence
        self._reading = reading
        self._wording = Wording(graph.knowledge, reading.topology)
        self._causes = [entry for entry in ranked if entry.is_cause]
        self._leads = [entry for entry in ranked if not entry.is_cause][:MOST_LEADS]
        self._shown = self._causes + self._leads
        self._roots = {entry.root.anomaly for entry in self._shown}
        # Undated lines borrow a time so that they can be ordered. It is not shown.
        self._is_dated = any(record.time is not None for record in reading.evidence)

        placed = {anomaly for entry in ranked for anomaly in _members(entry.root)}
        aside = [anomaly for anomaly in graph.observed if anomaly not in placed]
        self._unknown = [anomaly for anomaly in aside if anomaly.type == UNKNOWN_TYPE]
        self._notes = [anomaly for anomaly in aside if anomaly.type != UNKNOWN_TYPE]
        self._status: dict[Anomaly, Status] = {}
        for entry in self._shown:
            self._status[entry.root.anomaly] = "root" if entry.is_cause else "unexplained"
            self._status |= dict.fromkeys(entry.root.effects, "effect" if entry.is_cause else "unexplained")
        self._rivals = [
            (entry, claim)
            for entry in self._shown[:5]
            for claim in entry.root.rivals[:_MOST_RIVALS]
            if claim.top not in placed
        ]
        for _, claim in self._rivals:
            self._status[claim.top] = "hypothesis" if claim.top.inferred else "note"
        for anomaly in (self._unknown + self._notes)[:MOST_ASIDE]:
            self._status[anomaly] = "unknown" if anomaly.type == UNKNOWN_TYPE else "note"
        self._ids = {anomaly: f"a{number}" for number, anomaly in enumerate(self._status, 1)}
        explained = (anomaly for entry in self._causes for anomaly in (entry.root.anomaly, *entry.root.effects))
        self._ledger = Ledger(reading, explained, list(self._status))

    def diagnosis(self, run: Run, inferred_links: int | None, usual: int, similar: list[SimilarCase]) -> Diagnosis:
        causes = [self._cause(entry) for entry in self._causes]
        leads = [self._cause(entry) for entry in self._leads]
        remark = remark_on(self._causes, self._leads, self._notes, self._graph, self._wording)
        verdict, summary = decide(
            causes, leads, self._unknown, len(self._notes), self._reading, run.partial, remark.text
        )
        leading = self._causes or self._leads
        incidents: defaultdict[int, list[Root]] = defaultdict(list)
        for entry in self._ranked:
            incidents[entry.incident].append(entry.root)
        if self._ledger.is_sample:
            self._reading.warnings.add("the input is large, so the report lists a sample of its records; all were used")
        affected = [device for cause in causes or leads for device in cause.devices]
        affected += [anomaly.resource.device for entry in leading for anomaly in entry.root.effects]
        unknown = [anomaly.evidence[0] for anomaly in self._unknown] or worst_unknown(self._reading.evidence)
        return Diagnosis(
            verdict=verdict,
            summary=summary,
            causes=causes,
            anomalies=[self._anomaly(anomaly) for anomaly in self._status],
            edges=list(self._edges()),
            evidence=self._ledger.evidence(),
            accounting=self._ledger.accounting(),
            alternatives=[*self._runners_up(), *leads] if causes else [*leads, *self._runners_up()],
            blind_spots=blind_spots(leading, self._graph, self._silence, self._wording)
            + gaps_in_the_input(self._reading.gaps, inferred_links if leading else None),
            next_steps=[*remark.steps, *next_steps(leading, unknown, self._graph, self._silence, self._wording)],
            notes=[
                *self._note_texts(),
                *[f"{counted(usual, 'alert')} at levels that are usual for this site"] * bool(usual),
            ],
            similar=similar,
            unknown_messages=unknown_messages(self._reading.evidence),
            quality=measure(list(incidents.values()), len(self._unknown)),
            warnings=self._reading.warnings.texts(),
            run=run,
            topology=surroundings(self._reading.topology, affected),
        )

    def _cause(self, entry: Ranked) -> Cause:
        why_not = None if entry.is_cause else entry.doubt
        return self._as_cause(entry.root.anomaly, entry.confidence, entry.recovered, entry.incident, why_not)

    def _runners_up(self) -> Iterator[Cause]:
        for claim, entry in {claim: entry for entry, claim in reversed(self._rivals)}.items():
            missing = self._silence.absence(claim.top).missing if claim.top.inferred else []
            why_not = f"{listed(missing)} showed no sign of it" if missing else "the evidence fits it no better"
            confidence = min(from_gain(claim.gain), 1 - entry.confidence, entry.confidence, 0.45)
            yield self._as_cause(claim.top, confidence, claim.top.end, entry.incident, why_not)

    def _as_cause(
        self, anomaly: Anomaly, confidence: float, end: float | None, incident: int, why_not: str | None
    ) -> Cause:
        resource, devices = self._wording.blame(anomaly)
        start = self._moment(anomaly.start, anomaly)
        return Cause(
            anomaly=self._ids[anomaly],
            type=anomaly.type,
            resource=resource,
            devices=devices,
            confidence=round(confidence, 2),
            summary=self._wording.sentence(anomaly, start is not None, end),
            start=start,
            recovered=self._moment(end, anomaly),
            inferred=anomaly.inferred,
            incident=incident,
            why_not=why_not,
        )

    def _anomaly(self, anomaly: Anomaly) -> ReportedAnomaly:
        resource = anomaly.resource
        is_blamed = anomaly in self._roots or self._status[anomaly] == "hypothesis"
        return ReportedAnomaly(
            id=self._ids[anomaly],
            type=anomaly.type,
            title=self._graph.knowledge.types[anomaly.type].label,
            resource=self._wording.blame(anomaly).resource if is_blamed else self._wording.resource(anomaly),
            device=resource.device or None,
            port=resource.port,
            peer=resource.peer or resource.address,
            part=resource.part,
            start=self._moment(anomaly.start, anomaly),
            end=self._moment(anomaly.end, anomaly),
            inferred=anomaly.inferred,
            status=self._status[anomaly],
            count=sum(record.count for record in anomaly.evidence),
            evidence=self._ledger.ids(anomaly.evidence),
        )

    def _moment(self, time: float | None, anomaly: Anomaly) -> datetime | None:
        is_dated = any(record.time is not None for record in anomaly.evidence) if anomaly.evidence else self._is_dated
        return as_datetime(time) if time is not None and is_dated else None

    def _edges(self) -> Iterator[ReportedEdge]:
        for entry in self._shown:
            for edge in entry.root.edges + entry.root.shared:
                if edge.effect in self._ids:
                    yield ReportedEdge(
                        cause=self._ids[edge.cause],
                        effect=self._ids[edge.effect],
                        why=f"{edge.spot.path}; {edge.relation.why}",
                        lag=round(edge.effect.start - edge.cause.start, 3),
                        assumed=edge.spot.assumed,
                    )

    def _note_texts(self) -> Iterator[str]:
        devices: defaultdict[str, set[str]] = defaultdict(set)
        events: Counter[str] = Counter()
        for note in self._notes:
            devices[note.type].add(note.resource.device or "an unnamed device")
            events[note.type] += sum(record.count for record in note.evidence)
        for name in sorted(events, key=lambda name: (-events[name], name)):
            where = listed_in_order(devices[name], 3)
            yield f"{self._graph.knowledge.types[name].label} on {where} ({counted(events[name], 'event')})"


def _members(root: Root) -> list[Anomaly]:
    return [root.anomaly, *root.parts, *root.effects]
