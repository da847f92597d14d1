"""A change, as it is reported."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from rootward.model.flow_trace import DeviceEdit


@dataclass(frozen=True, kw_only=True)
class DiffLine:
    device: str
    sign: Literal["+", "-", " "]
    """A blank is for a heading that did not change."""
    text: str
    """With a blank before it for each heading above it."""
    source: str | None = None
    """File and line. A removed line's is in the baseline."""
    guilty: bool = False


@dataclass(frozen=True, kw_only=True)
class ReportedLoss:
    kind: Literal["port", "adjacency", "vlan", "route", "flow", "redundancy", "setting"]
    summary: str
    sure: bool
    """False if it turns on something that is not in the files."""
    meant: bool
    entry: str | None = None
    """What to put under `meant_losses` in an intent, if it is meant."""


@dataclass(frozen=True, kw_only=True)
class ReportedChange:
    """One session, commit or revision, or one push of the same to several devices."""

    id: str
    status: Literal["cause", "suspect", "cleared"]
    summary: str
    devices: list[str]
    user: str | None = None
    source: str | None = None
    """The address or the terminal that it was made from."""
    time: datetime | None = None
    """When it was made, or else when a collector saw it."""
    revision: str | None = None
    comment: str | None = None
    anomaly: str | None = None
    """Its node in the causal graph, if it has one."""
    trigger: str | None = None
    """What it waited for before it did harm."""
    lines: list[DiffLine] = field(default_factory=list)
    """Empty if what it changed is not known."""
    more_lines: int = 0
    losses: list[ReportedLoss] = field(default_factory=list)
    undo: list[DeviceEdit] = field(default_factory=list)
    """The lines that take back its guilty ones."""
