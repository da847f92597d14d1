"""What the readers make of a set of inputs."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rootward.knowledge.base import Knowledge
from rootward.knowledge.matcher import Matcher
from rootward.knowledge.radio import RadioKnowledge
from rootward.model.cells import Cell
from rootward.model.evidence import LogEvent, RoutineLogs
from rootward.model.notices import Warnings
from rootward.model.planned import PlannedWork
from rootward.model.series import Metrics
from rootward.model.session import Session
from rootward.network.bundle import Bundle
from rootward.network.topology import Topology
from rootward.readers.coverage import Coverage
from rootward.readers.options import ReadOptions
from rootward.readers.radio.sheet import Sheet
from rootward.readers.series.samples import Samples
from rootward.readers.sources import Text
from rootward.readers.syslog import MAX_LINE_LENGTH
from rootward.readers.topologies.patching import Patching
from rootward.util.redact import Redactor

if TYPE_CHECKING:  # Most incidents are logs alone, and need not wait for the network model.
    from rootward.network.snapshot import Snapshot


@dataclass
class FileRead:
    name: str
    kind: str
    records: int = 0
    columns: dict[str, str] = field(default_factory=dict)
    """For a table, the heading that was taken for each field."""
    is_topology: bool = False
    passed_over: list[str] = field(default_factory=list)
    """For a table of radio KPIs or of cells, the headings of the columns that were not read."""


@dataclass
class Reading:
    options: ReadOptions
    matcher: Matcher = field(default_factory=lambda: Matcher(list, []))
    topology: Topology = field(default_factory=Topology)
    evidence: list[LogEvent] = field(default_factory=list)
    """In input order."""
    routine_logs: list[RoutineLogs] = field(default_factory=list)
    files: list[FileRead] = field(default_factory=list)
    warnings: Warnings = field(default_factory=Warnings)
    coverage: Coverage = field(default_factory=Coverage)
    """Of the file that is being read."""
    redactor: Redactor = field(default_factory=lambda: Redactor(numbered=True))
    """For configurations and commands' output, whose secrets are compared."""
    framing: int = 0
    """Prompts and banners: lines that were understood, and are no events."""
    gaps: list[str] = field(default_factory=list)
    """Why evidence is known to be missing: a file that could not be read, a truncated notification."""
    source_gaps: int = 0
    """How many of the first of them are of a site's sources. A report lists all of those."""
    alerts: dict[object, LogEvent] = field(default_factory=dict)
    """Each alert by its identity, so that one that is sent again is not a new record."""
    planned: list[PlannedWork] = field(default_factory=list)
    """Silences."""
    notices: dict[str, tuple[int, PlannedWork | None]] = field(default_factory=dict)
    """The latest version of each maintenance notice, with its number. None if that cancels it."""
    patching: Patching = field(default_factory=Patching)
    listed_devices: set[str] = field(default_factory=set)
    """The devices that a device table names."""
    first_mention: dict[str, tuple[str, int]] = field(default_factory=dict)
    """Where a link table first names each device."""
    shares_topology: bool = False
    recording: Bundle = field(default_factory=Bundle)
    """Commands and their output."""
    collected_devices: dict[str, str] = field(default_factory=dict)
    """The names that a collector's folders give, by their folded case."""
    router_db: dict[str, str | None] = field(default_factory=dict)
    """A collector's platform for each file of a configuration. None for a device that it no longer polls."""
    snapshot: "Snapshot | None" = None
    """What that output shows, once it has been parsed."""
    given_topology: Topology | None = None
    """As it was before the snapshot's addresses and links were added."""
    parts: list[Text] = field(default_factory=list)
    """The lists of neighbours in a transcript, for the readers of topologies."""
    logs: list[Text] = field(default_factory=list)
    """The lines of a log that were found in a file of another kind, for the log reader."""
    knowledge: Knowledge = field(default_factory=lambda: Knowledge([]))
    sheets: dict[str, Sheet] = field(default_factory=dict)
    """Radio KPIs as they were written. Once every file is read, they become `sessions`, and most are dropped."""
    sessions: list[Session] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    """The rows of every cell table, each with a name of its own. The list is replaced, and never changed."""
    samples: Samples | None = None
    """Series as they were written. Once every file is read, they become `metrics`."""
    metrics: Metrics = field(default_factory=Metrics)

    @property
    def radio(self) -> RadioKnowledge:
        return self.knowledge.radio

    @property
    def routine_lines(self) -> int:
        """Those that are in `chatter`, and so not in `evidence`."""
        return sum(len(routine_logs.times) for routine_logs in self.routine_logs)

    @property
    def records(self) -> int:
        return sum(record.records for record in self.evidence) + self.routine_lines

    @property
    def planned_work(self) -> list[PlannedWork]:
        return [*self.planned, *(notice for _, notice in self.notices.values() if notice)]

    def devices_heard(self) -> set[str]:
        """As the logs, alerts and series spell them."""
        heard = {record.device for record in self.evidence}.union(*(each.devices for each in self.routine_logs))
        return set(filter(None, heard | {each.device for each in self.metrics.series}))

    def branch(self, knowledge: Knowledge) -> "Reading":
        """A fresh reading of one incident, on this topology."""
        fresh = Reading(self.options, knowledge.matcher, self.topology, shares_topology=True, knowledge=knowledge)
        fresh.warnings, fresh.cells = deepcopy(self.warnings), self.cells
        return fresh

    def sheet(self, name: str, shared_as: str | None = None) -> Sheet:
        return self.sheets.setdefault(shared_as or name, Sheet(name))

    def series_samples(self) -> Samples:
        if self.samples is None:
            self.samples = Samples(self.knowledge.metrics)
        return self.samples

    def add_framing(self, *items: object) -> None:
        self.coverage.claim(*items)
        self.framing += len(items)

    def note_cut(self, file: str, line: int, longest: int = MAX_LINE_LENGTH) -> None:
        self.warnings.add(f"{file}:{line}: cut to {longest:,} characters", "long lines")
        self.gaps.append(f"line {line} of {file} is too long to be read whole")

    def cut(self, text: str, file: str, line: int) -> str:
        if len(text) > MAX_LINE_LENGTH:
            self.note_cut(file, line)
        return text[:MAX_LINE_LENGTH]

    def own_topology(self) -> None:
        """Call before changing the topology: a table in one incident's folder must not leak into the next."""
        if self.shares_topology:
            self.topology, self.shares_topology = self.topology.copy(), False
