"""What `rootward site check` found, and its text."""

from dataclasses import dataclass

from rootward.report.screen import Screen
from rootward.util.text import counted, listed

_MAX_NAMES = 30


@dataclass
class Checked:
    source: str
    kind: str
    status: str
    """ok, empty, partial or failed."""
    count: int
    devices: int
    unread: int
    problems: list[str]


@dataclass
class Unmatched:
    source: str
    name: str
    hint: str | None


@dataclass
class SiteCheck:
    since: str
    until: str
    devices: int
    links: int
    sources: list[Checked]
    unmatched: list[Unmatched]
    unseen: list[str]
    """The devices with links that no source names. A patch panel or a PDU has none."""
    warnings: list[str]


def print_check(check: SiteCheck) -> None:
    screen = Screen()
    screen.line(f"Topology: {counted(check.devices, 'device')} and {counted(check.links, 'link')}")
    screen.heading(f"Sources, from {check.since[:19]}Z to {check.until[:19]}Z")
    screen.table(
        ("source", "data", "status", "found", "devices", "not understood"),
        [(each.source, each.kind, each.status, f"{each.count:,}", each.devices, each.unread) for each in check.sources],
    )
    if problems := [problem for each in check.sources for problem in each.problems]:
        screen.heading("Problems")
        for problem in problems:
            screen.paragraph(problem, "  - ")
    if check.unmatched:
        screen.heading("Names that the topology lacks" if check.devices else "Names that only one source has")
        screen.table(("source", "name", "hint"), [(x.source, x.name, x.hint) for x in check.unmatched[:_MAX_NAMES]])
        if more := check.unmatched[_MAX_NAMES:]:
            screen.line(f"and {len(more):,} more, which --format json lists")
    if check.unseen:
        screen.heading("Devices that no source names in this window")
        screen.paragraph(listed(check.unseen, _MAX_NAMES), "  ")
