"""The library's entry point, and the pipeline that the command line shares with it."""

import math
import os
import time
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from rootward.detect.logs.normalize import NormalizedEvents, complete_cut_names, normalize, renamed
from rootward.detect.logs.window import Window, parse_window
from rootward.knowledge.base import Knowledge
from rootward.knowledge.loader import load_knowledge
from rootward.llm.options import ModelOptions
from rootward.model.diagnosis import Diagnosis
from rootward.model.session import Session
from rootward.network.complaint import Complaint, complaint_of
from rootward.network.intent import Intent
from rootward.pipeline.changes import add_sources, detector_for
from rootward.pipeline.fetched import Fetched
from rootward.pipeline.incident import Incident, Outcome
from rootward.pipeline.settings import DEADLINE, Settings
from rootward.platforms.configs.reading import take_platform_files
from rootward.readers.inputs import read_inputs, read_topology
from rootward.readers.options import ReadOptions, check_columns, checked_options
from rootward.readers.radio.cell_table import check_cell_tables
from rootward.readers.radio.table import KIND as RADIO
from rootward.readers.radio.table import note_passed_over
from rootward.readers.reading import Reading
from rootward.readers.sources import Inputs
from rootward.report.build import Report
from rootward.util.errors import InputError
from rootward.util.text import listed, listed_in_order

if TYPE_CHECKING:
    from rootward.detect.radio.analysis import RadioModel
    from rootward.detect.radio.policy import RadioPolicy
    from rootward.llm.session import LlmSession
    from rootward.tools.view import View

AnyPath = str | os.PathLike[str]
AnyPaths = AnyPath | Iterable[AnyPath]


def diagnose(
    paths: AnyPaths | None = None,
    topology: AnyPaths | None = None,
    *,
    knowledge: AnyPaths | None = None,
    timezone: str = "UTC",
    year: int | None = None,
    date_order: Literal["dmy", "mdy"] | None = None,
    since: str | None = None,
    until: str | None = None,
    kind: str | None = None,
    columns: Mapping[str, str] | None = None,
    deadline: float = DEADLINE,
    model: str | None = None,
    model_url: str | None = None,
    mask: bool | None = None,
    source: str | None = None,
    destination: str | None = None,
    service: str | None = None,
    baseline: AnyPaths | None = None,
    intent: AnyPath | None = None,
    site: AnyPath | None = None,
    save: AnyPath | None = None,
) -> Diagnosis:
    """Find the root cause of the incident in `paths`, which are files or folders, or in the sources of `site`.

    The arguments are the options of `rootward diagnose`; `kind` is `--as`, and `source` and `destination` are
    `--from` and `--to`. Raises `InputError` for bad input.
    """
    options = checked_options(timezone, year, date_order, kind, columns or {})
    complaint = complaint_of(source, destination, service)
    settings = Settings(deadline, complaint=complaint, baseline=_names(baseline), intent=intent_in(intent))
    if model_url and not model:
        raise InputError("model_url needs a model's name", hint="give model too")
    if site or save:
        from rootward.pipeline.monitoring import Request, fetch_site

        request = Request(os.fspath(site or ""), _names(topology), _names(knowledge), timezone, options)
        loaded, inputs = fetch_site(request, _names(paths), since, until, Path(save) if save else None)
    else:
        loaded = Site.load(_names(topology), _names(knowledge), options, parse_window(since, until, options))
        inputs = _names(paths)
    if not model:
        return loaded.diagnose(inputs, settings)
    from rootward.llm.client import Client
    from rootward.llm.session import LlmSession

    with Client(ModelOptions(model, model_url, mask=mask)) as client:
        return loaded.diagnose(inputs, settings, llm=LlmSession(client))


def intent_in(path: AnyPath | None) -> Intent | None:
    if path is None:
        return None
    from rootward.readers.changes.intent import read_intent

    return read_intent(os.fspath(path))


@dataclass
class Site:
    """What stays the same from one incident to the next."""

    base: Reading
    knowledge: Knowledge
    options: ReadOptions
    window: Window = field(default_factory=Window)

    @classmethod
    def load(cls, topology: Inputs, packs: list[str], options: ReadOptions, window: Window) -> "Site":
        knowledge = load_knowledge(take_platform_files(map(Path, packs)))
        if options.columns:
            check_columns(options, knowledge.radio)
        return cls(read_topology(topology, options, knowledge), knowledge, options, window)

    @classmethod
    def empty(cls) -> "Site":
        """With no topology, and the built-in packs."""
        return cls.load([], [], ReadOptions(), Window())

    def read(
        self,
        paths: Inputs,
        progress: Callable[[str], None],
        unify_names: bool,
        complaint: Complaint | None = None,
        has_baseline: bool = False,
    ) -> tuple[Reading, NormalizedEvents]:
        if not paths:
            raise InputError("no input was given", hint="name the files or folders of the incident")
        reading = self.base.branch(self.knowledge)
        read_inputs(paths, reading, self.knowledge, progress)
        if complaint and not (reading.recording.observations or has_baseline):
            cause = "--from and --to need the devices' configurations or output, and the input has none"
            raise InputError(cause, str(paths[0]), hint="add them, or leave those options out")
        reading.recording.complaint = complaint or reading.recording.complaint
        reading.sessions = [self.window.cut(session) for session in reading.sessions]
        progress(f"interpreting {len(reading.evidence) + reading.routine_lines:,} records")
        return reading, self.normalize(reading, unify_names)

    def normalize(self, reading: Reading, unify_names: bool = True) -> NormalizedEvents:
        """The devices' output comes first, since its names and addresses tell whom the logs speak of."""
        if unify_names:
            complete_cut_names(reading)
        has_topology = bool(reading.topology.devices)
        if unify_names and (reading.recording.observations or reading.recording.inventory.members):
            add_snapshot(reading)
        events = normalize(reading, self.knowledge, self.options, self.window, unify_names)
        if has_topology and events.strangers:
            reading.warnings.add(f"the topology does not have {listed_in_order(events.strangers)}")
        return events

    def diagnose(
        self,
        paths: Inputs,
        settings: Settings,
        radio_policy: "RadioPolicy | None" = None,
        llm: "LlmSession | None" = None,
    ) -> Diagnosis:
        return conclude(self.incident(paths, settings, radio_policy, llm), settings, llm)

    def incident(
        self,
        paths: Inputs,
        settings: Settings,
        radio_policy: "RadioPolicy | None" = None,
        llm: "LlmSession | None" = None,
    ) -> Incident:
        if not settings.deadline >= 0:
            raise InputError("the deadline must be 0 seconds or more", hint="the default is 90")
        if fetched := Fetched.among(paths):
            site, settings = fetched.site_from(self), fetched.settings_from(settings)
            return site.detect(*fetched.read(site, settings), settings, radio_policy, llm)
        reading, events = self.read(paths, settings.progress, True, settings.complaint, bool(settings.baseline))
        if all(file.is_topology for file in reading.files):
            cause = "this is a topology, with no logs or alerts"
            raise InputError(cause, str(paths[0]), hint="give it with --topology")
        check_cell_tables(reading)
        note_passed_over(reading)
        self.check_topology(reading)
        return self.detect(reading, events, settings, radio_policy, llm)

    def check_topology(self, reading: Reading) -> None:
        """The wrong site's topology, or other names for its devices, would silently give a diagnosis without one."""
        # A device's own list of neighbours describes only that device.
        files = [*self.base.files, *(file for file in reading.files if file.kind != "neighbours")]
        names = [file.name for file in files if file.is_topology and file.records]
        if not names:
            return
        devices = reading.devices_heard() | {each.device for each in reading.recording.observations if each.device}
        topology = reading.given_topology or reading.topology
        if devices and not any(map(topology.find, devices)):
            cause = (
                f"this topology names none of the devices in the evidence: it has {listed(topology.devices)},"
                f" and the evidence has {listed_in_order(devices)}"
            )
            hint = "give this site's topology; a device table maps addresses to names; a log with no host in its lines"
            raise InputError(cause, names[0], hint=f"{hint} is named after its device, as in leaf1.log")

    def detect(
        self,
        reading: Reading,
        events: NormalizedEvents,
        settings: Settings,
        radio_policy: "RadioPolicy | None" = None,
        llm: "LlmSession | None" = None,
    ) -> Incident:
        """Runs the detectors whose findings do not depend on what the logs mean."""
        if llm:
            llm.end_within(settings.deadline)
        moment = next((each for each in self.window if math.isfinite(each)), None)
        past = self._earlier_sessions(settings) if reading.sessions else []
        if past and not reading.snapshot:
            settings = replace(settings, baseline=())
        sources = add_sources(reading, events, settings, moment)
        if sources.timeline and sources.timeline.is_extended:
            reading.topology = reading.given_topology or reading.topology
            add_snapshot(reading)
            events = renamed(reading, events, self.knowledge)
        incident = Incident(reading, events, self.knowledge, progress=settings.progress)
        if reading.snapshot:
            from rootward.pipeline.state import detect_in_state

            incident.knowledge = incident.knowledge.including("state")
            incident.state = detect_in_state(
                reading.snapshot, reading.recording, reading.given_topology or reading.topology
            )
        state = incident.state.found.state if incident.state else None
        incident.changes = detector_for(reading, sources, state, incident.knowledge, settings)
        if incident.changes:
            incident.knowledge = incident.knowledge.including("changes")
        if reading.metrics:
            from rootward.detect.metrics.detector import detect

            incident.measured = detect(reading, self.knowledge, self.window, settings.progress)
            incident.knowledge = incident.knowledge.including("metrics")
        if any(file.kind == RADIO for file in reading.files):
            self._detect_in_sessions(incident, past, radio_policy, llm)
            incident.with_columns = partial(self._with_columns, incident, past) if llm else None
        return incident

    def _with_columns(self, incident: Incident, past: list[Session], columns: Mapping[str, str]) -> Incident:
        from rootward.readers.radio.sessions import settle_sessions

        old = incident.reading
        options = replace(old.options, columns={**columns, **old.options.columns})
        reading = replace(old, options=options, sessions=[], sheets=dict(old.sheets))
        reading.files, reading.warnings = deepcopy((old.files, old.warnings))
        settle_sessions(reading)
        reading.sessions = list(map(self.window.cut, reading.sessions))
        self._detect_in_sessions(again := replace(incident, reading=reading), past, None, None)
        return again

    @cached_property
    def radio_model(self) -> "RadioModel":
        from rootward.detect.radio.analysis import RadioModel  # It needs numpy, and logs do not.

        return RadioModel(self.knowledge.radio)

    def _earlier_sessions(self, settings: Settings) -> list[Session]:
        if not settings.baseline:
            return []
        from rootward.readers.changes.history import History

        if isinstance(settings.baseline, History):
            return []
        earlier = self.base.branch(self.knowledge)
        read_inputs(settings.baseline, earlier, self.knowledge, settings.progress)
        return earlier.sessions

    def _detect_in_sessions(
        self, incident: Incident, past: list[Session], policy: "RadioPolicy | None", llm: "LlmSession | None"
    ) -> None:
        from rootward.detect.radio.engine import examine, signals_of
        from rootward.detect.radio.policy import RadioRules

        sessions = []
        for signals in signals_of(incident.reading.sessions, past, self.radio_model):
            examined = examine(signals, self.radio_model, policy or RadioRules(), incident.progress)
            segments, name = examined.segments, signals.session.name
            if self.radio_model.histories and segments and not any(each.history for each in segments):
                warning = f"{name} is unlike every session in the learned pack, which is not used for it"
                incident.reading.warnings.add(warning, "foreign sessions")
            sessions.append(examined)
        if llm:
            from rootward.llm.radio import RadioAdvisor

            incident.advisor = RadioAdvisor(llm, self.radio_model)
            sessions = list(map(incident.advisor.reexamined, sessions))
        incident.add_sessions(sessions, self.radio_model)


def add_snapshot(reading: Reading) -> None:
    """From here on the reading has one topology, with all that the output shows."""
    from rootward.platforms.snapshot import snapshot_of

    reading.snapshot = snapshot_of(reading.recording, reading.topology)
    reading.given_topology, reading.topology, reading.shares_topology = (
        reading.topology,
        reading.snapshot.topology,
        False,
    )


def conclude(incident: Incident, settings: Settings, llm: "LlmSession | None" = None) -> Diagnosis:
    return _concluded(incident, settings, llm)[1].diagnosis


def view_of(incident: Incident, settings: Settings) -> "View":
    """The rules' diagnosis, with all that the tools need to look into it."""
    outcome, report = _concluded(incident, settings, None)
    return outcome.view(report)


def _concluded(incident: Incident, settings: Settings, llm: "LlmSession | None") -> tuple[Outcome, Report]:
    due = time.monotonic() + settings.deadline
    if llm:
        from rootward.llm.swarm.swarms import Swarms

        outcome = Swarms(partial(incident.analyze, due), llm, due, settings.partial).run()
    else:
        outcome = incident.analyze(due)
    if outcome.analysis.run.partial:
        outcome.warnings.append(
            f"the deadline of {settings.deadline:g} s passed, so the graph is partial (raise --deadline)"
        )
    if incident.advisor:
        incident.advisor.mark(outcome.analysis)
    report = outcome.reported()
    if incident.advisor:
        incident.advisor.narrate(report.diagnosis)
    return outcome, report._replace(diagnosis=llm.attach_usage(report.diagnosis)) if llm else report


def _names(paths: AnyPaths | None) -> list[str]:
    if paths is None:
        return []
    return [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths]
