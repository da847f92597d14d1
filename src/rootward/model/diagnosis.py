"""The result of a diagnosis. Its JSON form has the same fields; docs/diagnosis.schema.json describes it."""

from dataclasses import dataclass, field, is_dataclass
from datetime import datetime
from typing import Any, ClassVar, Literal

from rootward.model.changes import ReportedChange
from rootward.model.flow_trace import FlowTrace, ProposedFix
from rootward.model.radio_report import CellHarm, RadioSession
from rootward.model.series import Unit
from rootward.model.times import iso

SCHEMA = 1


@dataclass(frozen=True, kw_only=True)
class Cause:
    """A root: an anomaly that explains others, and that nothing in the evidence explains."""

    anomaly: str
    type: str
    resource: str
    devices: list[str]
    """The devices to blame. Both ends of a link or session if the evidence cannot tell them apart."""
    confidence: float
    """From 0 to 1: the share of answers like this one that were right, among the cases of docs/benchmarks.md."""
    summary: str
    start: datetime | None
    recovered: datetime | None
    inferred: bool
    """Whether it is concluded from its effects alone."""
    incident: int
    """Roots whose damage overlaps in time share a number, from 1 up."""
    why_not: str | None = None
    """For an alternative, why it is not among the causes."""
    fix: str | None = None
    """What would fix it, where probes or pasted output show that. It is never applied."""
    chain: list[str] | None = None
    """For a radio session, the fault atoms from the root to the symptom."""
    by_model: bool = False
    """Whether it rests on a language model's answers. The rules alone do not find it."""
    reason: str | None = None
    """Narrows the type, where the evidence allows: `timeout` under `bgp_session_down`."""
    affected: list[str] = field(default_factory=list)
    """The devices that show one of its effects."""
    next_steps: list[str] = field(default_factory=list)
    """What to do about it, with commands in the device's own syntax where its platform is known."""
    by_words: bool = False
    """Whether no signature knows its messages, which were read by their words."""
    planned: str | None = None
    """The silence or maintenance notice that covers it, if it kept within that."""


@dataclass(frozen=True, kw_only=True)
class ReportedAnomaly:
    id: str
    type: str
    title: str
    resource: str
    device: str | None
    port: str | None
    peer: str | None
    part: str | None
    """A card's slot, a power supply's number, a process."""
    start: datetime | None
    end: datetime | None
    """When it recovered."""
    inferred: bool
    status: Literal["root", "effect", "unexplained", "note", "unknown", "hypothesis"]
    count: int
    """How many events it stands for."""
    evidence: list[str]
    by_model: bool = False
    """Whether a language model gave it its type."""


@dataclass(frozen=True, kw_only=True)
class ReportedEdge:
    cause: str
    effect: str
    why: str
    lag: float
    """Seconds from the cause's start to the effect's. Negative if the cause was logged second."""
    assumed: bool
    """Whether the topology only allows the path, rather than shows it."""
    check: Literal["supported", "contradicted", "not_observable"] | None = None
    """For a radio session, what its KPIs say of this edge."""
    by_model: bool = False
    """Whether a language model chose it, or typed one of its ends. It was checked like any other."""


@dataclass(frozen=True, kw_only=True)
class CitedLine:
    source: str
    """File and line, or for a probe its device, its command and the line of the reply."""
    line: int | None
    """That last number. None if the text speaks of the output as a whole."""
    text: str


@dataclass(frozen=True, kw_only=True)
class ReportedEvidence:
    id: str
    time: datetime | None
    end: datetime | None
    device: str | None
    interface: str | None
    peer: str | None
    signature: str | None
    count: int
    source: str
    """File and line."""
    text: str
    """The record as written, with secrets removed."""
    status: Literal["explained", "unrelated", "unread"]
    recovery: bool
    """Whether it says that something is working again."""
    command: str | None = None
    """For a device's output, what it was asked. `text` then has the lines that matter."""
    lines: list[CitedLine] = field(default_factory=list)
    """Those same lines, each with its own place."""


@dataclass(frozen=True, kw_only=True)
class Accounting:
    """In input records. `read` is the sum of the other three."""

    read: int
    explained: int
    """Evidence of a cause or of one of its effects."""
    unrelated: int
    unread: int
    """Lines that could not be parsed, and unrecognized severe messages."""


@dataclass(frozen=True, kw_only=True)
class UnknownMessage:
    """One kind of unrecognized message."""

    signature: str | None
    severe: bool
    count: int
    source: str
    text: str


@dataclass(frozen=True, kw_only=True)
class SimilarCase:
    """A past incident from a learned pack."""

    case: str
    summary: str
    similarity: float
    faulty: bool
    devices: list[str]
    """Its confirmed roots."""
    types: list[str]
    shared: list[str]
    """The anomaly types that make the two alike, the most telling first."""


@dataclass(frozen=True, kw_only=True)
class Quality:
    """Measures of the causal graph, from 0 to 1, or null if it is empty. docs/engine.md defines them."""

    structural_concentration: float | None = None
    topological_connectivity: float | None = None
    knowledge_compliance: float | None = None


@dataclass(frozen=True, kw_only=True)
class Run:
    """How the engine worked."""

    scopes: int = 0
    rounds: int = 0
    asks: int = 0
    confirms: int = 0
    announcements: int = 0
    partial: bool = False
    """Whether the deadline came before the graph was complete, or a later graph is to follow it."""
    swarm: int | None = None
    """The number of the swarm whose graph this is, if the swarms have yet to vote."""


@dataclass(frozen=True, kw_only=True)
class Step:
    """Probes that were sent for one purpose."""

    why: str
    probes: int
    devices: list[str]
    programs: list[str]


@dataclass(frozen=True, kw_only=True)
class Surroundings:
    """The part of the topology around the damage."""

    devices: dict[str, str] = field(default_factory=dict)
    """Each device's role, or the pattern of its name."""
    links: list[list[list[str | None]]] = field(default_factory=list)
    """Each link as [[device, port], [device, port]]."""
    left_out: int = 0
    """How many more devices the topology has."""


@dataclass(frozen=True, kw_only=True)
class SeriesPlot:
    """The series behind one piece of evidence, whose `time` is the onset. Of a long one, the extremes of each run."""

    evidence: str
    title: str
    unit: Unit
    start: datetime
    seconds: list[float]
    """The time of each value, from `start`."""
    values: list[float | None]
    usual: list[float] | None
    """The range that held nine in ten of the values before the onset. Null if it was so from the first."""
    limit: float | None
    """The device's own, or the port's speed."""


@dataclass(frozen=True, kw_only=True)
class Rejection:
    """An answer of a language model that did not hold."""

    subject: str
    why: str


@dataclass(frozen=True, kw_only=True)
class Hypothesis:
    """A language model's idea. It cites real evidence, but nothing proves it, so it is no finding."""

    summary: str
    type: str
    devices: list[str]
    sources: list[str]
    """Where its evidence is: a file and line, or a device and command."""


@dataclass(frozen=True, kw_only=True)
class SwarmVote:
    """One swarm's part in the vote. Connectivity and compliance are of all that it proposed."""

    roots: list[str]
    quality: Quality
    weight: float
    rounds: int
    elected: bool


@dataclass(frozen=True, kw_only=True)
class ModelUse:
    """What a language model was asked, what that cost, and what came of it."""

    name: str
    mode: Literal["unsure", "everywhere"]
    questions: int
    replies: int
    accepted: int
    rejected: list[Rejection]
    input_tokens: int
    output_tokens: int
    largest_prompt: int
    cost_usd: float | None
    """Null if the model's price is not known."""
    seconds: float
    swarms: int
    """How many voted."""
    contributions: list[str]
    hypotheses: list[Hypothesis]
    narrative: str | None
    """Its own account of a radio session."""
    draft: str | None
    """A pack for the messages that it typed, for a person to accept."""
    votes: list[SwarmVote] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    """What broke, how the damage spread, and the evidence for both."""

    __pydantic_config__: ClassVar = {
        "use_attribute_docstrings": True,
        "json_schema_serialization_defaults_required": True,
    }

    schema: int = SCHEMA
    verdict: Literal["fault", "healthy", "inconclusive"]
    summary: str
    causes: list[Cause]
    """Roots, best first. Empty unless the verdict is `fault`."""
    anomalies: list[ReportedAnomaly]
    edges: list[ReportedEdge]
    evidence: list[ReportedEvidence]
    """Every record, in order of time. Of a very large input, a sample; `warnings` then says so."""
    accounting: Accounting
    alternatives: list[Cause]
    """Runners-up, and faults too minor or too uncertain to count as causes."""
    blind_spots: list[str]
    next_steps: list[str]
    notes: list[str]
    """Warnings in the evidence that explain no fault."""
    unknown_messages: list[UnknownMessage]
    similar: list[SimilarCase]
    quality: Quality
    warnings: list[str]
    run: Run
    topology: Surroundings
    steps: list[Step] = field(default_factory=list)
    """What an investigation asked, in order."""
    ruled_out: list[str] = field(default_factory=list)
    """What was looked at on the devices, and explains nothing."""
    ruled_out_by: dict[str, list[str]] = field(default_factory=dict)
    """For each of those, the ids of the evidence that shows it."""
    sessions: list[RadioSession] = field(default_factory=list)
    """The radio sessions in the input."""
    cells: list[CellHarm] = field(default_factory=list)
    """The cells that harmed those sessions, the worst first."""
    model: ModelUse | None = None
    """Null unless a language model was allowed."""
    trace: FlowTrace | None = None
    """Of the flow that is complained of."""
    proposed_fix: ProposedFix | None = None
    """For the first cause, if some lines were found that end it in the model."""
    changes: list[ReportedChange] = field(default_factory=list)
    """The changes that the input or the baseline shows: causes first, then suspects, then those that are cleared."""
    more_unexplained: int = 0
    """How many more unexplained faults there are than `alternatives` lists."""
    series: list[SeriesPlot] = field(default_factory=list)
    """Those behind the anomalies, the roots' first."""

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        result: dict[str, Any] = as_plain(self)
        return result


_AS_THEY_ARE = {type(None), str, bool, int, float, dict}


def as_plain(value: Any) -> Any:
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, list):
        return [item if type(item) in _AS_THEY_ARE else as_plain(item) for item in value]
    if isinstance(value, datetime):
        return iso(value)
    assert is_dataclass(value)
    return {name: item if type(item) in _AS_THEY_ARE else as_plain(item) for name, item in vars(value).items()}
