"""Writes an analysis out as a Diagnosis. Nothing else makes one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Literal, NamedTuple, TypeVar

from rootward.causal.analysis import Analysis
from rootward.causal.candidates import Candidate
from rootward.causal.confidence import Circumstances, confidence_in
from rootward.causal.graph import Edge
from rootward.causal.roots import Root
from rootward.model.anomaly import UNKNOWN_TYPE, Anomaly
from rootward.model.diagnosis import Cause, Diagnosis, ReportedAnomaly, ReportedEdge
from rootward.model.evidence import Evidence, LogEvent, OutputLine, SeriesWindow
from rootward.model.findings import ALIVE, Unknown
from rootward.model.times import as_datetime
from rootward.report import summary
from rootward.report.annotations import about_plan, annotate
from rootward.report.cell_ranking import CellRanking
from rootward.report.evidence_index import EvidenceIndex
from rootward.report.messages import Messages
from rootward.report.next_steps import blind_spots, made_by_change, next_steps, settings_made_by
from rootward.report.sections.section import Contribution, Section
from rootward.report.subgraph import subgraph
from rootward.util.text import counted, listed, natural_order

MAX_CANDIDATES = 200
MAX_UNPLACED = 2000
"""How many anomalies outside the causal graph are listed."""
_MAX_REJECTED = 6
_REJECTED_IN_FULL = 2
_MAX_RIVALS = 2
_LEADING = 5
"""So many roots get blind spots, runners-up and next steps."""

Status = Literal["root", "effect", "unexplained", "note", "unknown", "hypothesis"]
T = TypeVar("T")


class Report(NamedTuple):
    diagnosis: Diagnosis
    anomalies: Mapping[Anomaly, str]
    evidence: Mapping[Evidence, str]
    """With `anomalies`, the id that the diagnosis gives each."""


def build(
    analysis: Analysis,
    sections: Sequence[Section],
    circumstances: Circumstances,
    gaps: Sequence[str],
    warnings: Sequence[str],
) -> Report:
    """`gaps` say why evidence is known to be missing."""
    return _Builder(analysis, sections, circumstances).report(gaps, warnings)


class _Builder:
    def __init__(self, analysis: Analysis, sections: Sequence[Section], circumstances: Circumstances) -> None:
        self._analysis, self._sections, self._circumstances = analysis, sections, circumstances
        self._knowledge, self._topology = analysis.graph.knowledge, analysis.graph.paths.topology
        self._messages = Messages(self._knowledge, self._topology)
        self._causes = analysis.causes
        self._worth_listing = [
            root for root in analysis.candidates if not any(each.leaves_out(root) for each in sections)
        ]
        self._candidates, self._in_full = self._choose_candidates()
        self._leading = (self._causes or [root for root in self._candidates if root in self._in_full])[:_LEADING]
        self._rivals = self._choose_rivals()
        self._status = self._choose_anomalies()
        self._roots = {root.anomaly for root in (*self._causes, *self._candidates)}
        self._ids = {anomaly: f"a{number}" for number, anomaly in enumerate(self._status, 1)}
        self._index = EvidenceIndex(list(self._status), analysis.explained)
        for section in sections:
            section.list_evidence(self._index)

    def _choose_candidates(self) -> tuple[list[Root], dict[Root, None]]:
        """The roots that are listed as alternatives, and all roots whose effects are listed."""
        candidates = self._worth_listing
        wanted = {root for root in candidates if any(each.shows_in_full(root) for each in self._sections)}
        rejected = [root for root in candidates if root.is_rejected and root.anomaly.resource.kind != "session"]
        if not self._causes:
            wanted.update(rejected[:_REJECTED_IN_FULL])
        left_out = set(rejected[_MAX_REJECTED:])
        kept = [root for root in candidates if root not in left_out]
        kept = [root for number, root in enumerate(kept) if number < MAX_CANDIDATES or root in wanted]
        return kept, dict.fromkeys([*self._causes, *(root for root in kept if root in wanted or not root.is_rejected)])

    def _choose_rivals(self) -> dict[Candidate, Root]:
        """The claims that came close to a leading root, each with that root."""
        placed = {anomaly for root in self._analysis.roots for anomaly in root.members}
        rivals: dict[Candidate, Root] = {}
        for root in list(self._in_full)[:_LEADING]:
            for rival in root.rivals[:_MAX_RIVALS]:
                if rival.top not in placed:
                    rivals.setdefault(rival, root)
        return rivals

    def _choose_anomalies(self) -> dict[Anomaly, Status]:
        status: dict[Anomaly, Status] = {}
        for root in self._in_full:
            status.setdefault(root.anomaly, "root" if root.is_cause else "unexplained")
            for effect in root.effects:
                is_supposed = root.is_rejected and effect.role == "condition"
                status.setdefault(effect, "effect" if root.is_cause else "hypothesis" if is_supposed else "unexplained")
        for root in self._candidates:
            status.setdefault(root.anomaly, "hypothesis")
        for rival in self._rivals:
            status[rival.top] = "hypothesis" if rival.top.inferred else "note"
        unplaced = sorted(self._analysis.unplaced, key=lambda each: each.type != UNKNOWN_TYPE)
        for anomaly in unplaced[:MAX_UNPLACED]:
            status.setdefault(anomaly, "unknown" if anomaly.type == UNKNOWN_TYPE else "note")
        return status

    def report(self, gaps: Sequence[str], warnings: Sequence[str]) -> Report:
        return Report(self._diagnosis(gaps, warnings), self._ids, self._index.id_of)

    def _diagnosis(self, gaps: Sequence[str], warnings: Sequence[str]) -> Diagnosis:
        analysis, messages = self._analysis, self._messages
        shown = {root: self._cause(root) for root in (*self._causes, *self._candidates)}
        causes, candidates = [shown[root] for root in self._causes], [shown[root] for root in self._candidates]
        runners_up = [self._runner_up(rival, root, shown[root]) for rival, root in self._rivals.items()]
        parts = [section.contribution(self._index, self._ids) for section in self._sections]
        annotation = annotate(analysis, messages)
        spots = [spot for root in self._leading for spot in blind_spots(root, analysis, messages)]
        steps = [*annotation.steps, *self._steps_with_no_cause()]
        steps += [step for root in self._leading for step in shown[root].next_steps]
        affected = [device for cause in causes or candidates for device in cause.devices]
        affected += [each.device for root in self._causes or self._in_full for each in root.effects]
        trace = next((part.trace for part in parts if part.trace), None)
        affected += [name for pair in (trace.crossed if trace else ()) for name in pair]
        missing = [messages.say("evidence_incomplete", gap=gap) for gap in gaps]
        ruled_out = self._ruled_out()
        sessions = [session for part in parts for session in part.sessions]
        return Diagnosis(
            verdict=analysis.verdict,
            summary=" ".join(filter(None, [*self._summary(shown, parts), annotation.text])),
            causes=causes,
            anomalies=[self._anomaly(anomaly) for anomaly in self._status],
            edges=list(self._edges()),
            evidence=self._index.records,
            accounting=self._index.accounting(),
            alternatives=[*runners_up, *candidates] if causes else [*candidates, *runners_up],
            more_unexplained=sum(not root.is_rejected and root not in shown for root in self._worth_listing),
            blind_spots=_once(missing[:1], spots, *(part.blind_spots for part in parts), missing),
            next_steps=_once(steps, *(part.next_steps for part in parts)),
            trace=trace,
            proposed_fix=next(filter(None, (each.proposed_fix() for each in self._sections)), None),
            changes=[change for part in parts for change in part.changes],
            notes=[note for part in parts for note in part.notes],
            similar=[case for part in parts for case in part.similar],
            unknown_messages=[message for part in parts for message in part.unknown_messages],
            quality=analysis.quality,
            warnings=_once(warnings, *(part.warnings for part in parts)),
            run=analysis.run,
            topology=subgraph(self._topology, affected, trace.crossed if trace else ()),
            steps=[step for part in parts for step in part.steps],
            ruled_out=list(ruled_out),
            ruled_out_by=ruled_out,
            series=[plot for part in parts for plot in part.series],
            sessions=sessions,
            cells=CellRanking(sessions).cells(),
        )

    def _summary(self, shown: dict[Root, Cause], parts: Sequence[Contribution]) -> list[str]:
        """Radio sessions have a headline of their own, since there may be hundreds."""
        analysis, messages = self._analysis, self._messages
        headlines = [part.headline for part in parts]
        if analysis.verdict == "healthy":
            own = [part for part in parts if part.speaks_for_all] or parts
            return [*(part.all_clear for part in own), *headlines]
        if causes := [shown[root] for root in self._causes if root.anomaly.resource.kind != "session"]:
            remark = messages.say("by_model") if causes[0].by_model else ""
            return [summary.of_causes(causes, messages), remark, *headlines]
        doubt = next((part.doubt for part in parts if part.doubt), None) or summary.why_inconclusive(
            analysis, shown, messages
        )
        remark = messages.say("by_model") if self._causes and self._causes[0].by_model else ""
        return [*headlines, remark, doubt] if self._causes else [doubt, *headlines]

    def _steps_with_no_cause(self) -> list[str]:
        if self._causes:
            return []
        if cluster := self._analysis.cluster:
            return [step for warning in cluster.warnings[:3] for step in self._messages.steps(warning)]
        if summary.are_all_desk_ports(summary.unexplained(self._analysis)):
            return [self._messages.say("add_link")]
        return []

    def _cause(self, root: Root, confidence: float | None = None) -> Cause:
        anomaly, messages = root.anomaly, self._messages
        resource, devices = messages.blame(anomaly)
        start, recovered = self._moment(root.began, anomaly), root.recovered
        own_words = next(filter(None, (section.summary_of(root) for section in self._sections)), None)
        sentences = [own_words or messages.sentence(anomaly, root.began if start else None, recovered)]
        sentences += [about_plan(root.plan, messages)] if root.plan else []
        settings = settings_made_by(root)
        made = made_by_change(root)
        sentences += [messages.sentence(each) for each in ([made] if made else settings[:1])]
        sentences += filter(None, (section.remark_on(root) for section in self._sections))
        is_radio = anomaly.resource.kind == "session"
        kind = self._knowledge.reported_type(anomaly.type, anomaly.reason)
        reason = anomaly.type if is_radio else _reason(settings[0] if settings else anomaly, bool(settings))
        if made and len(devices) == 1 and made.device in devices and not self._knowledge.types[made.type].is_symptom:
            # One device's change that makes one known fault goes by that fault's name, as it does with no baseline.
            kind, reason = self._knowledge.reported_type(made.type, made.reason), _reason(made, False)
            resource = made.resource.id
        elif made:
            reason = self._knowledge.reported_type(made.type, made.reason)
        if confidence is None:
            confidence = confidence_in(root, self._analysis, self._circumstances)
        return Cause(
            anomaly=self._ids[anomaly],
            type=self._knowledge.types[kind].kind_of or kind if is_radio else kind,
            resource=resource,
            devices=devices,
            confidence=round(confidence, 2),
            summary=" ".join(sentences),
            start=start,
            recovered=self._moment(recovered, anomaly),
            inferred=not anomaly.evidence,
            incident=root.incident,
            why_not=None if root.is_cause else self._why_not(root),
            fix=messages.fix(settings[0] if settings and (not made or made.device in devices) else anomaly),
            chain=[each.type for each in (anomaly, *root.effects)] if is_radio else None,
            by_model=root.by_model or (not root.is_cause and anomaly in self._analysis.by_model),
            reason=reason,
            affected=sorted({each.device for each in (*root.absorbed, *root.effects)} - {""}, key=natural_order),
            next_steps=next_steps(root, self._analysis, messages) if root in self._in_full else [],
            by_words=anomaly.by_words,
            planned=root.plan.work.title if root.plan and root.plan.was_kept else None,
        )

    def _why_not(self, root: Root) -> str:
        closer = (section.why_not(root) for section in self._sections)
        return next(filter(None, closer), None) or self._messages.explain(root.doubt or Unknown("fits_no_better"))

    def _runner_up(self, rival: Candidate, root: Root, winner: Cause) -> Cause:
        missing = self._analysis.absence.absence(rival.top).missing if rival.top.inferred else []
        doubt = Unknown("no_sign", {"devices": listed(missing)}) if missing else None
        loser = Root(rival.top, claim=rival, doubt=doubt, incident=root.incident, is_rejected=True)
        own = confidence_in(loser, self._analysis, self._circumstances)
        return self._cause(loser, min(own, 1 - winner.confidence, winner.confidence))

    def _anomaly(self, anomaly: Anomaly) -> ReportedAnomaly:
        resource, status = anomaly.resource, self._status[anomaly]
        is_blamed = anomaly in self._roots or status == "hypothesis"
        is_radio = resource.kind == "session"
        # A setting is dated by what it broke, which is only the latest that it can have begun.
        is_dated_by_effects = status == "effect" and anomaly.role == "condition" and anomaly.signals == {"output"}
        return ReportedAnomaly(
            id=self._ids[anomaly],
            type=self._knowledge.reported_type(anomaly.type, anomaly.reason),
            title=self._messages.title(anomaly),
            resource=self._messages.blame(anomaly).resource if is_blamed else resource.id,
            device=resource.device or None,
            port=resource.port,
            peer=None if resource.kind == "link" else resource.peer or resource.address,
            part=resource.part if resource.is_on_a_device else None,
            start=None if is_dated_by_effects else self._moment(anomaly.start, anomaly),
            end=self._moment(anomaly.end, anomaly),
            inferred=not anomaly.evidence,
            status=status,
            count=int(anomaly.params["rows"]) if is_radio else _events_in(anomaly),
            evidence=self._index.ids(anomaly.evidence),
            by_model=anomaly in self._analysis.by_model,
        )

    def _moment(self, time: float | None, anomaly: Anomaly) -> datetime | None:
        """Undated lines borrow a time so that they can be ordered. It is not shown."""
        if time is None or not anomaly.onsets:
            return None
        if logged := [each for each in anomaly.evidence if isinstance(each, LogEvent)]:
            is_dated = any(each.time is not None for each in logged)
        else:
            is_dated = anomaly.resource.kind == "session" or self._circumstances.is_dated
        return as_datetime(time) if is_dated else None

    def _edges(self) -> Iterator[ReportedEdge]:
        edges = (edge for root in self._in_full for edge in root.edges + root.shared if edge.effect in self._ids)
        return map(self._edge, {(edge.cause, edge.effect): edge for edge in edges}.values())

    def _edge(self, edge: Edge) -> ReportedEdge:
        cause, effect, proof, analysis = edge.cause, edge.effect, edge.proof, self._analysis
        why = f"{edge.spot.path}; {edge.relation.why}" if proof is None else proof.why
        if why and proof and cause.resource.kind == "change":
            why = f'"{why}": {self._messages.statement(effect)}'
        is_by_model = cause in analysis.by_model or effect in analysis.by_model
        return ReportedEdge(
            cause=self._ids[cause],
            effect=self._ids[effect],
            why=why or self._messages.statement(effect),
            lag=round(effect.start - cause.start, 3) if cause.onsets and effect.onsets else 0,
            assumed=edge.spot.assumed if proof is None or not proof.check else proof.check != "supported",
            check=proof.check if proof else None,
            by_model=is_by_model or (cause, effect) in analysis.edges_by_model,
        )

    def _ruled_out(self) -> dict[str, list[str]]:
        """By subject, the evidence that nothing of the kind is wrong."""
        by_subject: dict[str, dict[str, str]] = {}
        for subject, device, evidence in self._analysis.findings.normal:
            if subject != ALIVE:
                by_subject.setdefault(subject, {}).setdefault(device, *self._index.ids([evidence]))
        titles = {name: self._messages.say(f"subject_{name}") for name in by_subject}
        return {f"{titles[name]} ({counted(len(ids), 'device')})": [*ids.values()] for name, ids in by_subject.items()}


def _reason(anomaly: Anomaly, is_of_an_effect: bool) -> str | None:
    if is_of_an_effect:
        return anomaly.type
    return anomaly.reason or (min(anomaly.reasons) if len(anomaly.reasons) == 1 else None)


def _events_in(anomaly: Anomaly) -> int:
    outputs = {each.output for each in anomaly.evidence if isinstance(each, OutputLine)}
    windows = sum(isinstance(each, SeriesWindow) for each in anomaly.evidence)
    return len(outputs) + windows + sum(each.count for each in anomaly.evidence if isinstance(each, LogEvent))


def _once(*lists: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(item for each in lists for item in each))
