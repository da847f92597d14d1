"""The library's entry point, and the pipeline that the command line shares with it."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from rootward.detect.logs.engine import diagnose_storm
from rootward.detect.logs.normalize import NormalizedEvents, normalize
from rootward.detect.logs.swarm import DEADLINE, Settings
from rootward.detect.logs.window import Window, parse_window
from rootward.knowledge.base import Knowledge
from rootward.knowledge.loader import load_knowledge
from rootward.llm.options import ModelOptions
from rootward.model.diagnosis import Diagnosis
from rootward.pipeline.joining import joined, side_by_side
from rootward.readers.inputs import read_inputs, read_topology
from rootward.readers.options import ReadOptions, check_columns, checked_options
from rootward.readers.radio.table import KIND as RADIO
from rootward.readers.reading import Reading
from rootward.readers.sources import Inputs
from rootward.util.errors import InputError
from rootward.util.text import listed, listed_in_order

if TYPE_CHECKING:
    from rootward.detect.radio.planner import RadioModel
    from rootward.detect.radio.policy import RadioPolicy
    from rootward.llm.session import LlmSession

AnyPath = str | os.PathLike[str]
AnyPaths = AnyPath | Iterable[AnyPath]


def diagnose(
    paths: AnyPaths,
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
) -> Diagnosis:
    """Find the root cause of the incident in `paths`, which are files or folders.

    The arguments are the options of `rootward diagnose`; `kind` is `--as`. Raises `InputError` for bad input.
    """
    options = checked_options(timezone, year, date_order, kind, columns or {})
    site = Site.load(_names(topology), _names(knowledge), options, parse_window(since, until, options))
    if not model:
        if model_url:
            raise InputError("model_url needs a model's name", hint="give model too")
        return site.diagnose(_names(paths), Settings(deadline=deadline))
    from rootward.llm.client import Client
    from rootward.llm.session import LlmSession

    with Client(ModelOptions(model, model_url, mask=mask)) as client:
        return site.diagnose(_names(paths), Settings(deadline=deadline), llm=LlmSession(client))


@dataclass
class Site:
    """What stays the same from one incident to the next."""

    base: Reading
    knowledge: Knowledge
    options: ReadOptions
    window: Window = field(default_factory=Window)

    @classmethod
    def load(cls, topology: Inputs, packs: list[str], options: ReadOptions, window: Window) -> "Site":
        knowledge = load_knowledge([Path(pack) for pack in packs])
        if options.columns:
            check_columns(options, knowledge.radio)
        return cls(read_topology(topology, options), knowledge, options, window)

    def read(
        self, paths: Inputs, progress: Callable[[str], None], unify_names: bool
    ) -> tuple[Reading, NormalizedEvents]:
        if not paths:
            raise InputError("no input was given", hint="name the files or folders of the incident")
        reading = self.base.branch(self.knowledge)
        read_inputs(paths, reading, self.knowledge, progress)
        reading.sessions = [self.window.cut(session) for session in reading.sessions]
        progress(f"interpreting {len(reading.evidence) + reading.routine_lines:,} records")
        return reading, normalize(reading, self.knowledge, self.options, self.window, unify_names)

    def diagnose(
        self,
        paths: Inputs,
        settings: Settings,
        radio_policy: "RadioPolicy | None" = None,
        llm: "LlmSession | None" = None,
    ) -> Diagnosis:
        diagnosis = self.analyze(paths, settings, radio_policy, llm)
        return llm.attach_usage(diagnosis) if llm else diagnosis

    def analyze(
        self, paths: Inputs, settings: Settings, radio_policy: "RadioPolicy | None", llm: "LlmSession | None"
    ) -> Diagnosis:
        """With no account of the model yet, which may have more to do."""
        if not settings.deadline >= 0:
            raise InputError("the deadline must be 0 seconds or more", hint="the default is 90")
        reading, storm = self.read(paths, settings.progress, unify_names=True)
        if all(file.is_topology for file in reading.files):
            cause = "this is a topology, with no logs or alerts"
            raise InputError(cause, str(paths[0]), hint="give it with --topology")
        self._check_topology(reading)
        return self.conclude(reading, storm, settings, radio_policy, llm)

    def _check_topology(self, reading: Reading) -> None:
        """The wrong site's topology, or other names for its devices, would silently give a diagnosis without one."""
        # A device's own list of neighbours describes only that device.
        files = [*self.base.files, *(file for file in reading.files if file.kind != "neighbours")]
        names = [file.name for file in files if file.is_topology and file.records]
        if not names:
            return
        devices = reading.devices_heard() | {each.device for each in reading.recording.observations if each.device}
        if devices and not any(map(reading.topology.find, devices)):
            cause = (
                f"this topology names none of the devices in the evidence: it has {listed(reading.topology.devices)},"
                f" and the evidence has {listed_in_order(devices)}"
            )
            hint = "give this site's topology; a device table maps addresses to names; a log with no host in its lines"
            raise InputError(cause, names[0], hint=f"{hint} is named after its device, as in leaf1.log")

    def conclude(
        self,
        reading: Reading,
        storm: NormalizedEvents,
        settings: Settings,
        radio_policy: "RadioPolicy | None" = None,
        llm: "LlmSession | None" = None,
    ) -> Diagnosis:
        if llm:
            llm.end_within(settings.deadline)
        if not any(file.kind == RADIO for file in reading.files):
            return self._diagnose_network(reading, storm, settings, llm)
        radio = self._diagnose_sessions(reading, settings.progress, radio_policy, llm)
        if reading.records or reading.recording.observations:
            return side_by_side(self._diagnose_network(reading, storm, settings, llm), radio)
        return radio

    @cached_property
    def radio_model(self) -> "RadioModel":
        from rootward.detect.radio.planner import RadioModel  # It needs numpy, and logs do not.

        return RadioModel(self.knowledge.radio)

    def _diagnose_sessions(
        self, reading: Reading, progress: Callable[[str], None], policy: "RadioPolicy | None", llm: "LlmSession | None"
    ) -> Diagnosis:
        from rootward.detect.radio.conclusion import Conclusion
        from rootward.detect.radio.engine import examine
        from rootward.detect.radio.policy import RadioRules

        conclusion, advisor = Conclusion(), None
        if llm:
            from rootward.llm.radio import RadioAdvisor

            advisor = RadioAdvisor(llm, self.radio_model)
        for session in reading.sessions:
            examined = examine(session, self.radio_model, policy or RadioRules(), progress)
            segments = examined.segments
            if self.radio_model.histories and segments and not any(each.history for each in segments):
                warning = f"{session.name} is unlike every session in the learnt pack, which is not used for it"
                reading.warnings.add(warning, "foreign sessions")
            conclusion.add(advisor.reexamined(examined) if advisor else examined)
        diagnosis = conclusion.diagnosis(reading.warnings.texts(), reading.gaps)
        return advisor.written_up(diagnosis) if advisor else diagnosis

    def _diagnose_network(
        self, reading: Reading, storm: NormalizedEvents, settings: Settings, llm: "LlmSession | None"
    ) -> Diagnosis:
        if not (reading.recording.observations or reading.recording.inventory.members):
            return self._diagnose_storm(reading, storm, settings, llm)
        live = self._diagnose_output(reading, llm)
        return joined(self._diagnose_storm(reading, storm, settings, llm), live) if reading.records else live

    def _diagnose_storm(
        self, reading: Reading, storm: NormalizedEvents, settings: Settings, llm: "LlmSession | None"
    ) -> Diagnosis:
        if llm is None:
            return diagnose_storm(storm, reading, self.knowledge, settings)
        from rootward.llm.swarm.swarms import Swarms

        return Swarms(storm, reading, self.knowledge, settings, llm).diagnose()

    def _diagnose_output(self, reading: Reading, llm: "LlmSession | None") -> Diagnosis:
        # Imported here, since most incidents are logs alone.
        from rootward.report.state_conclusion import assess_recording, diagnose_recording

        recording = reading.recording
        if llm:
            from rootward.llm.planner import ModelPlanner

            ModelPlanner(llm, self.knowledge, may_probe=False)(assess_recording(recording, reading.topology), [])
        diagnosis = diagnose_recording(recording, self.knowledge, reading.topology)
        return replace(diagnosis, warnings=reading.warnings.texts() + diagnosis.warnings)


def _names(paths: AnyPaths | None) -> list[str]:
    if paths is None:
        return []
    return [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths]
