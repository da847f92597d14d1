"""What a change must keep, must not allow, and is meant to take away."""

from dataclasses import dataclass
from typing import NamedTuple

from rootward.network.addresses import Prefix
from rootward.network.complaint import Complaint

ANY_SERVICE = "any"
"""As a protocol."""


class Requirement(NamedTuple):
    flow: Complaint
    """Either end may also be a prefix."""
    must_pass: bool
    place: str


@dataclass(frozen=True, kw_only=True)
class MeantLoss:
    """It stands for every loss that fits all that it names."""

    place: str
    device: str | None = None
    interface: str | None = None
    peer: str | None = None
    prefix: Prefix | None = None
    vlan: int | None = None
    source: Prefix | None = None
    destination: Prefix | None = None
    service: str | None = None
    line: str | None = None
    """A changed line that someone has reviewed, whose effect cannot be worked out."""


@dataclass(frozen=True)
class Intent:
    requirements: tuple[Requirement, ...] = ()
    meant: tuple[MeantLoss, ...] = ()
