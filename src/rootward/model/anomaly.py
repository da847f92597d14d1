"""An anomaly: one type of trouble, in one place, over one stretch of time."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rootward.model.evidence import LogEvent


class Resource(NamedTuple):
    device: str
    port: str | None = None
    peer: str | None = None
    """The device at the other end of a session, if it could be found."""
    address: str | None = None
    """The other end as the message spells it."""
    asn: int | None = None
    part: str | None = None
    """A card, a power supply, a process."""


NO_DEVICE = ""
"""Stands for the device of an alert that names none."""


class ResolvedEvent(NamedTuple):
    """A record that raises or clears something, with the place that it speaks of."""

    time: float
    resource: Resource
    evidence: LogEvent


@dataclass(slots=True, eq=False)
class Anomaly:
    type: str
    resource: Resource
    onsets: list[float]
    """Each time that it was raised, in order."""
    end: float | None = None
    """When it recovered."""
    evidence: list[LogEvent] = field(default_factory=list)
    reasons: frozenset[str] = frozenset()
    """Why a session was lost, as the messages put it."""
    peers: frozenset[str] = frozenset()
    """The peers that it concerns. Empty if it names none, or one that could not be found."""
    inferred: bool = False
    polled: bool = False

    @property
    def device(self) -> str:
        return self.resource.device

    @property
    def start(self) -> float:
        return self.onsets[0]

    def order(self) -> tuple[float, str, str, str, str, str]:
        """A sort key that does not depend on the order of the input."""
        resource = self.resource
        return self.start, resource.device, self.type, resource.port or "", resource.address or "", resource.part or ""
