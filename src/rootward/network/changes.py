"""What was changed on a device, by whom and when."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rootward.model.evidence import LogEvent
from rootward.network.citation import Citation

Meaning = Literal["inert", "unused", "modelled", "unknown"]
"""`inert`: it cannot touch traffic, as a description. `unused`: it is in a list or a policy that nothing refers to."""
Subject = Literal["configuration", "filters", "tunnels", "services"]
"""The last three are a Linux device's nftables, its WireGuard and the files of its servers."""


class Command(NamedTuple):
    text: str
    place: str
    """The file and line that have it."""


@dataclass(eq=False, kw_only=True)
class Commit:
    """One session, commit or revision of one device."""

    device: str
    time: float | None = None
    is_exact: bool = False
    """Whether the device logged the time. A collector sees a change later, and a header's zone may be a guess."""
    is_a_header: bool = False
    """Whether it is only what a configuration says of its last change. Others may have come before that one."""
    user: str | None = None
    source: str | None = None
    """The address or the terminal that it was made from."""
    revision: str | None = None
    comment: str | None = None
    commands: list[Command] = field(default_factory=list)
    """As they were typed."""
    lines: frozenset[str] = frozenset()
    """Those that a revision added or removed."""
    records: list[LogEvent] = field(default_factory=list)
    """The log's lines that tell of it."""
    observation: int | None = None
    """Or the output that does."""

    @property
    def is_content_known(self) -> bool:
        return bool(self.commands or self.lines)


class Splice(NamedTuple):
    """How to take an edit out of the text that has it."""

    observation: int
    dropped: range
    at: int
    restored: tuple[str, ...]
    """They go before the line `at`. Lines count from 1."""
    under: int
    """The line of its heading."""
    is_of_a_stanza: bool
    """Whether it takes out all that is under its first line, and puts back all that was."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Edit:
    """A line that was added, replaced or moved, or a line or a whole stanza that was removed."""

    device: str
    subject: Subject = "configuration"
    headings: tuple[str, ...] = ()
    added: Citation | None = None
    removed: tuple[Citation, ...] = ()
    """Cited in the baseline. Each keeps its depth as leading blanks."""
    meaning: Meaning = "unknown"
    is_heading: bool = False
    """Whether it opens a new stanza, whose lines are edits too."""
    port: str | None = None
    neighbor: str | None = None
    """The interface, or the BGP peer's address, whose setting it is."""
    splice: Splice | None = None
    """None if the configuration that it was made to is not known."""
    place: str | None = None
    """The file and line of its command, if it is no line of a configuration that was given."""

    @property
    def may_matter(self) -> bool:
        return self.meaning in ("modelled", "unknown")

    @property
    def texts(self) -> list[str]:
        return [each.text.strip() for each in (self.added, *self.removed) if each]
