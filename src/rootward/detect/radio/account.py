"""Writes up one span: its chain, its runners-up and the evidence for them."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from rootward.detect.radio import wording
from rootward.detect.radio.chains import Candidate
from rootward.detect.radio.citations import Citations, cell_of, time_of
from rootward.detect.radio.planner import SegmentAnalysis
from rootward.detect.radio.scoring import Judgement, blind_spots
from rootward.model.diagnosis import (
    Cause,
    ChainStep,
    ReportedAnomaly,
    ReportedEdge,
    ReportedEvidence,
    SimilarCase,
    Stretch,
)
from rootward.util.text import listed

Status = Literal["root", "effect", "unexplained", "hypothesis"]

_RUNNERS_UP = 3
SIMILAR = 3


@dataclass
class Findings:
    """What the spans of every session add to."""

    causes: list[Cause] = field(default_factory=list)
    alternatives: list[Cause] = field(default_factory=list)
    anomalies: list[ReportedAnomaly] = field(default_factory=list)
    edges: list[ReportedEdge] = field(default_factory=list)
    evidence: list[ReportedEvidence] = field(default_factory=list)
    similar: list[SimilarCase] = field(default_factory=list)
    blind_spots: list[str] = field(default_factory=list)
    remedies: list[str] = field(default_factory=list)
    next_steps: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


class Account:
    def __init__(self, into: Findings, segment: SegmentAnalysis, judgement: Judgement | None, is_first: bool) -> None:
        self._into, self._segment, self._judgement, self._is_first = into, segment, judgement, is_first
        self._session, self._span = segment.features.signals.session, segment.features.span
        self._is_fault = segment.verdict == "fault"
        self._cell = cell_of(self._session, self._span)
        self._start = time_of(self._session, self._span.start)
        self._recovered = (
            time_of(self._session, self._span.stop) if self._span.rows < 0.9 * len(self._session) else None
        )
        self._citations = Citations(into.evidence, segment)
        self._anomalies: dict[str, str] = {}

    def stretch(self) -> Stretch:
        segment, judgement, into = self._segment, self._judgement, self._into
        chain = self._chain(judgement.best) if judgement else []
        if judgement and self._is_fault:
            summary = wording.fault(segment, judgement.best, judgement.rivals, judgement.discriminating_kpis)
            into.causes.append(self._cause(judgement.best, judgement.confidence, summary))
            into.remedies += segment.knowledge.atoms[judgement.best.chain[0]].next
        elif segment.verdict == "inconclusive":
            into.doubts.append(summary := wording.doubt(segment))
            into.next_steps += self._what_to_look_at()
        else:
            summary = f"The KPIs of {self._session.name} show no degraded experience."
        if judgement:
            self._add_alternatives(judgement)
        if self._is_first:
            into.blind_spots += blind_spots(segment, judgement if self._is_fault else None)
            self._add_similar()
            for kpi in segment.features.descriptors:
                self._citations.cite(kpi, is_explained=False)
        return Stretch(
            first=self._span.start,
            last=self._span.stop - 1,
            verdict=segment.verdict,
            degraded=segment.degraded,
            probability=None if segment.probability is None else round(segment.probability, 3),
            summary=summary,
            cause=judgement.best.cause if judgement and self._is_fault else None,
            cell=self._cell,
            chain=chain,
            kpis=list(self._citations.kpis.values()),
            rules=[rule.id for rule in segment.rules],
            steps=list(segment.done),
        )

    def _what_to_look_at(self) -> list[str]:
        segment = self._segment
        steps = [step for lead in segment.leads[:1] for step in segment.knowledge.atoms[lead].next]
        if segment.degraded and segment.outside:
            return [step for rule in segment.outside for step in rule.next]
        if segment.degraded:
            steps *= not (segment.best and segment.objection_to(segment.best))
            load = "Get the cell's load for this time. If it is low, look past the radio: transport, core and server."
            return [*steps, load]
        return [*steps, "Record again with a download and a ping running, and export dl_throughput and rtt."]

    def _chain(self, best: Candidate) -> list[ChainStep]:
        segment, steps = self._segment, []
        for cause, name in pairwise((None, *best.chain)):
            assert name is not None
            atom, state = segment.knowledge.atoms[name], segment.states[name]
            status: Status = (
                ("effect" if cause else "root") if self._is_fault else "hypothesis" if cause else "unexplained"
            )
            anomaly, kpis, check = self._anomaly(name, status), wording.kpis_of(segment, name), None
            shown = wording.about_atom(segment, name)
            why = f"{shown}. {state.sign.why}" if state.sign else f"{wording.sentence(shown)}."
            if cause:
                claim, check = segment.edges[cause, name]
                kpis += [kpi for kpi in claim.edge.together if segment.features.level(kpi) is not None]
                self._into.edges.append(
                    ReportedEdge(
                        cause=self._anomalies[cause],
                        effect=anomaly,
                        why=claim.edge.why,
                        lag=0,
                        assumed=check != "supported",
                        check=check,
                    )
                )
            degree = None if state.degree is None else round(state.degree, 2)
            kpis = list(dict.fromkeys(kpis))
            steps.append(
                ChainStep(
                    anomaly=anomaly,
                    atom=name,
                    title=atom.title,
                    layer=atom.layer,
                    degree=degree,
                    check=check,
                    shown=shown,
                    why=why,
                    kpis=kpis,
                )
            )
        return steps

    def _anomaly(self, name: str, status: Status) -> str:
        if name not in self._anomalies:
            segment = self._segment
            self._anomalies[name] = f"a{len(self._into.anomalies) + 1}"
            is_explained = status in ("root", "effect")
            self._into.anomalies.append(
                ReportedAnomaly(
                    id=self._anomalies[name],
                    type=name,
                    title=segment.knowledge.atoms[name].title,
                    resource=f"session/{self._session.name}",
                    device=self._cell,
                    port=None,
                    peer=None,
                    part=None,
                    start=self._start,
                    end=self._recovered,
                    inferred=segment.states[name].degree is None,
                    status=status,
                    count=self._span.rows,
                    evidence=[self._citations.cite(kpi, is_explained) for kpi in wording.kpis_of(segment, name)],
                )
            )
        return self._anomalies[name]

    def _cause(self, candidate: Candidate, confidence: float, summary: str, why_not: str | None = None) -> Cause:
        return Cause(
            anomaly=self._anomaly(candidate.chain[0], "hypothesis"),
            type=candidate.cause,
            resource=f"session/{self._session.name}",
            devices=[self._cell] if self._cell else [],
            confidence=round(confidence, 2),
            summary=summary,
            start=self._start,
            recovered=self._recovered,
            inferred=self._segment.states[candidate.chain[0]].degree is None,
            incident=len(self._into.causes) + (why_not is None or not self._is_fault),
            why_not=why_not,
            chain=list(candidate.chain),
        )

    def _add_alternatives(self, judgement: Judgement) -> None:
        """The best of each other class first, then other chains of the same one."""
        segment, best = self._segment, judgement.best
        shown = [
            each
            for each in segment.candidates
            if each is not best and any(segment.states[n].is_present for n in each.chain[:2])
        ]
        if not self._is_fault:  # A report shows each of these in full, and would show one root again and again.
            shown = [each for each in shown if each.chain[0] != best.chain[0]]
        firsts = {each.cause: each for each in reversed(shown) if each.cause != best.cause}
        others = sorted(shown, key=lambda each: (each.is_contradicted, firsts.get(each.cause) is not each))
        for each in [best] * (not self._is_fault) + others[:_RUNNERS_UP]:
            objections = (wording.objection(segment, *segment.edges[step]) for step in pairwise(each.chain))
            why_not = next(filter(None, objections), None) or self._lesser(each, judgement)
            titles = ", then ".join(segment.knowledge.atoms[name].title for name in each.chain)
            confidence = (
                judgement.confidence * min(each.score / (best.score or 1), 1) ** 3 * (1 if self._is_fault else 0.5)
            )
            self._into.alternatives.append(self._cause(each, confidence, f"{wording.sentence(titles)}.", why_not))

    def _lesser(self, candidate: Candidate, judgement: Judgement) -> str:
        if candidate is judgement.best:
            return self._segment.objection_to(candidate) or "the KPIs do not show both its root and its harm"
        if candidate in judgement.rivals:
            return f"it fits as well; {listed(judgement.discriminating_kpis) or 'no KPI'} would tell"
        if self._segment.states[candidate.chain[0]].degree is None:
            return f"its root is {wording.about_atom(self._segment, candidate.chain[0])}"
        return "it fits the KPIs less well"

    def _add_similar(self) -> None:
        segment = self._segment
        if not (segment.history and segment.recall):
            return
        for case, similarity in segment.history.most_like(segment.recall, SIMILAR):
            what = wording.plain(case.cause or "degraded") if case.faulty else "healthy"
            chain = f"{'; derived chain' if case.derived else ''}: {' > '.join(case.chain)}" * bool(case.chain)
            self._into.similar.append(
                SimilarCase(
                    case=case.id,
                    summary=f"{case.id} ({similarity:.2f}) was {what}{chain}",
                    similarity=round(similarity, 2),
                    faulty=case.faulty,
                    devices=[],
                    types=[case.cause] if case.cause else [],
                    shared=[name for name in case.chain if name in segment.states and segment.states[name].is_present],
                )
            )
