"""What an anomaly cites: a log line, an alert, a line of a device's output or a window of a KPI or a counter."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rootward.model.series import Curve

WARNING, NOTICE, INFORMATION, DEBUG = 4, 5, 6, 7
SEVERE = 3
"""Syslog severities run from 0 (emergency) to 7 (debug). Up to this one, `error`, a message is severe."""


class SignatureMatch(NamedTuple):
    """What the knowledge makes of a message."""

    signature: str | None = None
    """The id of the pack's signature. None if no pack knows the message."""
    raises: tuple[str, ...] = ()
    """Candidate anomaly types, likeliest first."""
    clears: tuple[str, ...] = ()
    port: str | None = None
    peer: str | None = None
    peer_name: str | None = None
    asn: int | None = None
    part: str | None = None
    reason: str | None = None
    sense: str | None = None
    """With no signature: the id of the sense in which its words were read."""

    @property
    def is_understood(self) -> bool:
        return bool(self.signature or self.sense)


TYPED_LINE = ".line"
"""How the id of a signature ends whose message is one line that was typed in configuration mode."""
UNKNOWN = SignatureMatch()
PENDING = SignatureMatch()
"""Told from UNKNOWN by identity: the packs have not been asked yet."""


Signal = Literal["log", "alert", "output", "kpi", "series"]


@dataclass(slots=True, eq=False)
class Evidence:
    file: str
    line: int
    text: str
    """As it was written, less its secrets."""
    time: float | None = None
    """Seconds since 1970."""
    device: str | None = None

    @property
    def signal(self) -> Signal:
        raise NotImplementedError

    @property
    def source(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(slots=True, eq=False)
class OutputLine(Evidence):
    """A line of what a device answered. The answer is one record, however many of its lines are cited."""

    output: int = 0
    """The answer's position among all answers."""

    @property
    def signal(self) -> Signal:
        return "output"

    @property
    def source(self) -> str:
        return self.file


@dataclass(slots=True, eq=False)
class KpiWindow(Evidence):
    """One KPI over some rows. `text` is the KPI's name."""

    end: float | None = None
    count: int = 0

    @property
    def signal(self) -> Signal:
        return "kpi"


@dataclass(slots=True, eq=False, kw_only=True)
class SeriesWindow(Evidence):
    """The stretch of a curve in which it was not as usual. `text` names the metrics that the curve was made from."""

    curve: Curve
    end: float | None
    """None if it lasts to the last sample."""
    count: int
    level: float
    usual: tuple[float, float] | None
    """The range of the samples before it. None if there are none."""
    limit: float | None = None

    @property
    def signal(self) -> Signal:
        return "series"


@dataclass(slots=True, eq=False)
class LogEvent(Evidence):
    """A log line or an alert. Until its time is settled, `has_year` and `has_zone` say what that still lacks."""

    message: str | None = None
    """The text after the header. None if the record could not be read."""
    tag: str | None = None
    """The vendor's name for the message, less its severity: `LINK-UPDOWN`."""
    severity: int | None = None
    has_year: bool = True
    has_zone: bool = True
    zone_offset: int = 0
    """Seconds east of UTC, not yet taken off a timestamp that lacks its year."""
    count: int = 1
    """How often it happened, "repeated N times" included."""
    records: int = 1
    """How many input records it stands for."""
    meaning: SignatureMatch = UNKNOWN
    end: float | None = None
    interface: str | None = None
    peer: str | None = None
    polled: bool = False
    """Whether a monitor noticed it, some time later, rather than the device saying so at once."""
    is_recovery: bool = False
    """Whether its source marks it as the end of what its text describes."""
    states_zone: bool = True
    """False for a stored record whose timestamp had no zone, and was settled as it came."""
    is_harmless: bool = False
    """For a message that no pack knows: whether its sender calls it mere information, and nothing says otherwise."""
    is_background: bool = False
    """Whether the like of it goes on all day, at this rate."""

    @property
    def is_unread(self) -> bool:
        """Whether it could not be parsed, or may be about a fault that no pack knows."""
        if self.message is None or self.meaning.is_understood or self.is_background:
            return self.message is None
        return bool(self.meaning.raises) or not self.is_harmless

    @property
    def signal(self) -> Signal:
        return "alert" if self.polled else "log"

    @property
    def shown_signature(self) -> str | None:
        """What reports call the message: the vendor's name for it, or else the pack's."""
        return self.tag or self.meaning.signature or self.meaning.sense


@dataclass(slots=True)
class RoutineLogs:
    """Routine lines of a large input. All that matters of each is that its device was alive at the time."""

    has_year: bool
    has_zone: bool
    zone_offset: int
    devices: list[str | None] = field(default_factory=list)
    times: list[float] = field(default_factory=list)
