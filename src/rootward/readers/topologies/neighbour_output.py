"""Reads saved LLDP and CDP output: one command's, or a terminal's with several devices and commands."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from rootward.readers.coverage import Line
from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.readers.topologies import lldpd
from rootward.readers.topologies.neighbour_choice import detail_templates, table_templates
from rootward.readers.topologies.neighbour_tables import TABLE_HEADER, name_width, with_cells_apart, with_cuts_noted
from rootward.readers.topologies.neighbour_templates import parse_neighbours
from rootward.readers.topologies.neighbours import LldpNeighbour, add_neighbour, local_device
from rootward.util.errors import InputError
from rootward.util.text import counted, unstyled

# The templates' patterns backtrack, so the file, its lines and its runs of spaces are all bounded.
_MAX_SIZE = 16 << 20
_MAX_LINE_LENGTH = 250
_LONG_GAP = re.compile(r"\s{49,}")
_BEFORE_A_KEY = re.compile(r"(?= [a-z][\w-]{0,30}=)")

_HINTS = ("lldp", "chassis", "device id", "device-id", "localport", "local information", "neighbor name", "identity=")
"""Any such output has one of these, and most logs have none."""
_LOG_LINE = re.compile(
    r"<\d{1,3}>|\*?(?:\d+: \*?)?(?:\d{4}-\d\d-\d\d[T ]|[A-Z][a-z]{2} +\d+ (?:\d{4} )?)\d\d:\d\d"
    r"|.{0,200}%[A-Z][\w-]+-\d-|\*[A-Z][a-z]{2}\b"
)
_PAGER = re.compile(r" *-+ ?\(?[Mm]ore[ \d%]*\)? ?-+(?: ?\x08+ *\x08*| {0,1}$)")
_PROMPT = re.compile(
    r"(?:<(?P<angled>[\w.-]+)>|(?:\(|\[[\w.-]+@)(?P<enclosed>[\w.-]+)[)\]] ?[#>]|\[[~*]?(?P<squared>[\w.-]+)\](?![#$])"
    r"|\[?(?:\w+/\w+/\w+/\w+:)?(?:[\w.-]+@)?(?P<plain>\w[\w.-]*)"
    r"(?:\([\w-]+\)|[: ][~/][^\s#$\]]*| [\w.-]+(?=\]))?\]?(?:\*?[#>$]| #))"
    r" ?(?P<command>[a-z/].*)?"
)
_TOTAL = re.compile(r"\s*Total (?:cdp )?entries displayed")
_LIKE_A_NEIGHBOUR = re.compile(r"(?im)^ *(?:Chassis.?ID|Device ID|Local Int\w+) *: *\w")
_LLDP_ENTRY = re.compile(
    r"(?m)^ {0,8}(?:(?:\+ |Neighbor )?Chassis[ -]?(?:ID|Id|id)(?: \(.{1,40}\))? *(?::(?! \*)|\.\.)|Chassis \S+, Port )"
)
_CDP_ENTRY = re.compile(r"(?m)^ {0,8}Device ID ?:")
_NO_NEIGHBOURS = re.compile(r"(?m)^Local information:$|detected 0 LLDP neighbors|has 0 neighbor")
_ROW = re.compile(r"(?m)^[^\w\n]*\w\S*(?: +\S+){2}")


@dataclass
class _Output:
    """What one command printed."""

    device: str | None
    line: int
    lines: list[str] = field(default_factory=list)

    @property
    def content(self) -> str:
        return "\n".join(self.lines) + "\n"


class _Parsed(NamedTuple):
    is_known: bool
    """Whether it has the labels of some template."""
    neighbours: list[LldpNeighbour]
    expected: int
    """How many rows or entries it seems to have."""
    has_stray_lines: bool = False


def is_neighbour_output(head: str) -> bool:
    if not _has_a_hint(unstyled(head)):
        return False
    lines = head.splitlines()
    # A terminal that shows log messages has a few among the output. With more, the file is a log.
    logged = (line for line in lines if _LOG_LINE.match(_tidied(line)))
    if next(islice(logged, max(2, len(lines) // 5), None), None):
        return False
    return any(_lists_neighbours(output.content) for output in _outputs(lines, []))


def _lists_neighbours(content: str) -> bool:
    if lldpd.MARKER.search(content):
        return True
    # Other commands have labels such as "Description" and "Version" too.
    is_plain = bool(TABLE_HEADER.search(content) or _NO_NEIGHBOURS.search(content))
    return any(parsed.neighbours or (parsed.is_known and is_plain) for parsed in _parsed(content))


def read_neighbour_output(text: Text, reading: Reading) -> int:
    outputs = list(_outputs(text.whole(_MAX_SIZE).split("\n"), reading.coverage.left))
    prompts = {output.device for output in outputs if output.device}
    count = 0
    for output in outputs:
        for neighbour in _neighbours_in(output, text.name, reading):
            # A copy from a terminal often starts below the first prompt, and ends with the next.
            device = neighbour.seen_by or output.device
            device = device or (next(iter(prompts)) if len(prompts) == 1 else local_device(text.name))
            add_neighbour(device, neighbour, text.name, reading)
            count += 1
    return count


def _tidied(line: str) -> str:
    line = _PAGER.sub("", line[:_MAX_LINE_LENGTH]) if "ore" in line else line[:_MAX_LINE_LENGTH]
    line = line if line.isprintable() else unstyled(line.expandtabs()).replace("\xa0", " ")
    return _LONG_GAP.sub(" " * 48, line.rstrip())


def _numbered(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if len(line) > _MAX_LINE_LENGTH and "=" in line:  # RouterOS puts a whole entry on one line.
            yield from ((number, _tidied(piece)) for piece in _BEFORE_A_KEY.split(line[: 8 * _MAX_LINE_LENGTH]))
        else:
            yield number, _tidied(line)


def _outputs(lines: Iterable[str], logged: list[Line]) -> Iterator[_Output]:
    """Lines that look like a log's go into `logged`."""
    output = _Output(None, 1)
    for number, line in _numbered(lines):
        if prompt := _PROMPT.fullmatch(line):
            yield output
            output = _Output(prompt["angled"] or prompt["enclosed"] or prompt["squared"] or prompt["plain"], number)
        elif _LOG_LINE.match(line):
            logged.append(Line(number, line))
        elif _TOTAL.match(line) or (TABLE_HEADER.match(line) and _has_neighbours(output)):
            yield output
            output = _Output(output.device, number, [] if _TOTAL.match(line) else [line])
        elif line or output.lines:
            output.lines.append(line)
    yield output


def _has_neighbours(output: _Output) -> bool:
    return any(TABLE_HEADER.match(line) or _LIKE_A_NEIGHBOUR.match(line) for line in output.lines)


def _neighbours_in(output: _Output, file: str, reading: Reading) -> Iterator[LldpNeighbour]:
    def warn(cause: str, hint: str) -> None:
        reading.warnings.add(InputError(cause, file, output.line, hint), "neighbours that were not read in full")

    content = output.content
    if lldpd.MARKER.search(content):
        yield from lldpd.neighbours_in_text(content, file, reading)
        return
    for is_known, found, expected, has_stray_lines in _parsed(content):
        if not is_known and (expected or _LIKE_A_NEIGHBOUR.search(content)):
            warn("this output's layout is not known, and it is left out", "list these links in a link table")
            reading.gaps.append(f"{file} could not be read in full")
        elif len(found) < expected:
            hint = "the output may be cut short, or its lines wrapped; save it with paging off"
            warn(f"read {len(found):,} of the {counted(expected, 'neighbour')} in this output", hint)
            reading.gaps.append(f"{file} could not be read in full")
        elif has_stray_lines:
            reading.gaps.append(f"{file} could not be read in full")
        if any(not neighbour.local_port and not neighbour.seen_by for neighbour in found):
            warn("this output does not name the local ports", "add the output of the command without 'detail'")
        yield from found


def _parsed(content: str) -> Iterator[_Parsed]:
    if not _has_a_hint(content):
        return
    entries = {"lldp": len(_LLDP_ENTRY.findall(content)), "cdp": len(_CDP_ENTRY.findall(content))}
    header = TABLE_HEADER.search(content)
    if header and not any(entries.values()):  # NX-OS prints the header above its details too.
        templates, width = table_templates(header[0]), name_width(header[0])
        table = with_cells_apart(content, width)
        found = with_cuts_noted(parse_neighbours(templates, table), table, width)
        yield _Parsed(
            bool(templates),
            found,
            len(_ROW.findall(content, header.end())),
            _has_strays(content[header.end() :], found),
        )
        return
    if not all(entries.values()):  # With no prompt between them, one file may hold the details of both.
        entries = {"": sum(entries.values())}
    for protocol, expected in entries.items():
        templates = detail_templates(content, protocol)
        yield _Parsed(bool(templates), parse_neighbours(templates, content), expected)


def _has_strays(rows: str, found: list[LldpNeighbour]) -> bool:
    """Whether a line is too short for a row, and is not the rest of a cell that wrapped either."""
    cells = " ".join(cell for one in found for cell in one[:5])
    short = (line.split() for line in rows.split("\n")[1:] if not _ROW.match(line))
    return any(words[0] not in cells for words in short if words and re.fullmatch(r"[a-z]+|[*%]\w+", words[0]))


def _has_a_hint(text: str) -> bool:
    folded = text.lower()
    return any(hint in folded for hint in _HINTS)
