"""A device's own account of its changes: the commands that list them, and the header of its configuration."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rootward.network.bundle import CommandOutput
from rootward.platforms.diffs.patches import patch_in


class Audited(NamedTuple):
    line: int
    user: str | None = None
    source: str | None = None
    time: str | None = None
    """As it is written."""
    revision: str | None = None
    comment: str | None = None
    command: str | None = None
    session: str | None = None


_CTIME = r"(?P<time>\w{3} \w{3} +\d+ [\d:]{8} \d{4})"
_LISTINGS = [
    (re.compile(command), re.compile(row))
    for command, row in (
        (r"sh\w* arch\w* log", r" *\d+ +(?P<session>\d+) +(?P<user>[^\s@]+)@(?P<source>\S+) *\|(?P<command>.*)"),
        (
            r"sh\w* acco\w* log",
            rf"{_CTIME}:type=update:id=(?P<source>[^:@]*)[^:]*:user=(?P<user>[^:]*):cmd=(?P<command>.*) \(SUCCESS\)",
        ),
        (r"sh\w* conf\w* comm\w* l", rf"\d+ +(?P<revision>\S+) +(?P<user>\S+) +(?P<source>\S+) .*?{_CTIME}"),
        (r"sh\w* conf\w* comm\w* ch", r"(?P<command>(?!Building conf|end$|\w{3} \w{3} +\d+ \d\d:).+)"),
        (r"sh\w* sys\w* comm", r"(?P<revision>\d+) +(?P<time>[\d-]{10} [\d:]{8} \S+) by (?P<user>\S+) via"),
    )
]
_HEADER = re.compile(
    r"^[!#]+ ?Last (?:configuration change at|commit:) (?P<time>.{10,40}?)(?: by (?P<user>\S+))?[ \t\r]*$", re.MULTILINE
)
_HEAD = 1 << 16


def tells_of_changes(output: CommandOutput) -> bool:
    is_a_listing = output.command.startswith("sh") and next(listed_changes(output), None) is not None
    return is_a_listing or patch_in(output) is not None


def listed_changes(output: CommandOutput) -> Iterator[Audited]:
    for command, row in _LISTINGS:
        for number, line in enumerate(output.output.splitlines(), 1) if command.match(output.command) else ():
            if found := row.match(line[:2000].rstrip()):
                yield Audited(number, **found.groupdict())


def last_change(output: CommandOutput) -> Audited | None:
    found = _HEADER.search(output.output[:_HEAD])
    return Audited(0, user=found["user"], time=found["time"]) if found else None
