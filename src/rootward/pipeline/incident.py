"""One incident from its inputs to its report: detect, find the roots, look closer at what is left, and write."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from rootward.causal.analysis import Analysis, analyze
from rootward.causal.confidence import Circumstances
from rootward.causal.paths import Paths
from rootward.causal.search import type_chooser
from rootward.detect.changes.detector import ChangeDetector
from rootward.detect.logs.anomalies import detect as detect_in_logs
from rootward.detect.logs.baseline import split_background
from rootward.detect.logs.normalize import NormalizedEvents, reinterpreted
from rootward.detect.logs.similar_cases import similar_cases
from rootward.knowledge.base import Knowledge
from rootward.llm.swarm.outcome import Additions
from rootward.model.anomaly import ResolvedEvent
from rootward.model.diagnosis import Diagnosis
from rootward.model.findings import Findings, Unknown
from rootward.model.names import NameIndex
from rootward.network.topology import Topology
from rootward.readers.reading import Reading
from rootward.report.build import Report, build
from rootward.report.messages import Messages
from rootward.report.sections.logs import LogSection
from rootward.report.sections.section import Section

if TYPE_CHECKING:  # Most incidents are logs alone, and need not wait for these.
    from rootward.causal.assessment import Assessment
    from rootward.detect.radio.analysis import RadioModel
    from rootward.detect.radio.anomalies import JudgedSession
    from rootward.detect.radio.engine import SessionAnalysis
    from rootward.llm.radio import RadioAdvisor
    from rootward.pipeline.state import State
    from rootward.tools.prober import Prober
    from rootward.tools.view import View

_MAX_GAPS = 3


@dataclass
class Incident:
    reading: Reading
    events: NormalizedEvents
    knowledge: Knowledge
    state: "State | None" = None
    prober: "Prober | None" = None
    """Set while the devices can still be reached."""
    changes: ChangeDetector | None = None
    radio: "tuple[Findings, list[JudgedSession]] | None" = None
    with_columns: "Callable[[Mapping[str, str]], Incident] | None" = None
    """The same, with its radio KPIs read again from these further columns."""
    advisor: "RadioAdvisor | None" = None
    measured: Findings | None = None
    """What the time series show."""
    progress: Callable[[str], None] = lambda doing: None
    paths: Callable[[Topology], Paths] = Paths

    @property
    def has_logs(self) -> bool:
        """An input with nothing in it counts as an empty log."""
        return bool(self.reading.records) or not (self.state or self.radio or self.measured)

    def add_sessions(self, sessions: "Sequence[SessionAnalysis]", radio_model: "RadioModel") -> None:
        from rootward.detect.radio.anomalies import detect  # These need numpy, and logs do not.
        from rootward.detect.radio.serving import place
        from rootward.detect.radio.stations import Stations

        self.radio, self.knowledge = detect(sessions), self.knowledge.including("radio")
        if self.reading.records or self.state or self.measured:
            topology, strangers = self.reading.topology, NameIndex(self.events.strangers)
            alarmed = (each.resource for each in self.events.observations)
            stations = Stations(self.reading.cells, lambda name: topology.find(name) or strangers.find(name), alarmed)
            self.radio[0].add(place(self.radio[1], stations, radio_model))

    def analyze(self, due: float, added: Additions | None = None) -> "Outcome":
        """`due` is by `time.monotonic`. `added` is what a model's agents have proposed."""
        added = added or Additions()
        if added.columns and self.with_columns:
            return self.with_columns(added.columns).analyze(due, replace(added, columns={}))
        reading, events, knowledge = self.reading, self.events, self.knowledge
        if added.meanings:
            reading, events = reinterpreted(reading, events, added.meanings, knowledge)
        paths = self.paths(reading.topology)
        unusual, usual = split_background(events.observations, knowledge)
        findings = Findings()
        if self.has_logs:
            chooser = partial(type_chooser, knowledge, paths)
            findings = detect_in_logs(unusual, reading, events.log_times, knowledge, chooser, self.progress)
        # A severe message says more than a gap does, and a gap more than what else is unknown.
        position = sum(each.reason == "severe_messages" for each in findings.unknown)
        findings.unknown[position:position] = [Unknown("incomplete_input", {"gap": gap}) for gap in reading.gaps[:1]]
        if self.radio:
            findings += self.radio[0]
        if self.measured:
            findings += self.measured
            findings.planned = reading.planned_work
        search = partial(
            analyze,
            knowledge=knowledge,
            paths=paths,
            log_times=events.log_times,
            is_complete=not reading.gaps,
            policy=added.policy,
            due=due,
            progress=self.progress,
        )
        judged = self.changes or (lambda findings: findings)
        assessment = None
        if self.state:
            from rootward.causal.assessment import assess

            assessment = assess(self.state.found, lambda own: search(judged(findings + own + added.findings)))
        analysis = assessment.analysis if assessment else search(judged(findings))
        # The next analysis will judge the changes anew.
        return Outcome(self, reading, events, unusual, len(usual), analysis, assessment, copy(self.changes))


@dataclass
class Outcome:
    incident: Incident
    reading: Reading
    events: NormalizedEvents
    """With `reading`, as this analysis interpreted them."""
    unusual: list[ResolvedEvent]
    usual: int
    analysis: Analysis
    assessment: "Assessment | None" = None
    changes: ChangeDetector | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def sessions(self) -> "list[JudgedSession]":
        return self.incident.radio[1] if self.incident.radio else []

    def view(self, report: Report) -> "View":
        from rootward.tools.view import View

        incident, reading = self.incident, self.reading
        state = incident.state.found.state if incident.state else None
        return View(
            incident.knowledge, reading.topology, report.diagnosis, reading, state, report.evidence, incident.prober
        )

    def circumstances(self) -> Circumstances:
        records = self.reading.evidence
        kinds = {(each.shown_signature, each.is_unread) for each in records}
        unread, total = sum(is_unread for _, is_unread in kinds), len(kinds)
        if snapshot := self.reading.snapshot:
            unread += sum(problem != "absent" for problem in snapshot.unread.values())
            total += len(snapshot.observations)
        return Circumstances(
            is_dated=bool(self.incident.measured) or any(each.time is not None for each in records),
            has_guessed_times=self.events.has_guessed_times,
            unread_share=unread / max(total, 1),
        )

    def report(self) -> Diagnosis:
        return self.reported().diagnosis

    def reported(self) -> Report:
        incident, analysis, reading = self.incident, self.analysis, self.reading
        messages = Messages(incident.knowledge, reading.topology)
        sections: list[Section] = []
        if self.changes:
            from rootward.report.sections.changes import ChangesSection

            sections.append(ChangesSection(self.changes, analysis, messages))
        if incident.state and self.assessment:
            from rootward.report.sections.state import StateSection

            sections.append(
                StateSection(self.assessment, incident.state.coverage, messages, reading.recording.inventory.warnings)
            )
        if incident.radio:
            from rootward.report.sections.mobile import MobileSection
            from rootward.report.sections.radio import RadioSection

            mobile = MobileSection(incident.radio[1], analysis, messages)
            sections += [RadioSection(mobile, messages, analysis.verdict == "healthy"), mobile]
        if incident.has_logs:
            similar = similar_cases(self.unusual, incident.knowledge)
            sections.append(LogSection(analysis, messages, reading, self.events.inferred_links, self.usual, similar))
        if incident.measured:
            from rootward.report.sections.series import SeriesSection

            sections.append(SeriesSection(analysis, messages, reading.metrics))
        gaps = list(dict.fromkeys(reading.gaps))[: reading.source_gaps + _MAX_GAPS]
        return build(analysis, sections, self.circumstances(), gaps, [*reading.warnings.texts(), *self.warnings])
