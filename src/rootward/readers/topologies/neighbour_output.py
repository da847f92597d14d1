"""Reads saved LLDP and CDP output: one command's, or a terminal's with several devices and commands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.readers.topologies import lldpd
from rootward.readers.topologies.neighbour_layouts import CDP_DETAILS, LAYOUTS, Layout
from rootward.readers.topologies.neighbour_templates import parse_neighbours
from rootward.readers.topologies.neighbours import Neighbour, add_neighbour, local_device
from rootward.util.errors import InputError
from rootward.util.text import counted, unstyled

# The templates' patterns backtrack, so the file, its lines and its runs of spaces are all bounded.
_MAX_SIZE = 16 << 20
_LONGEST_LINE = 250
_LONG_GAP = re.compile(r"\s{41,}")

_HINT = re.compile(r"LLDP|Chassis|Device[ -]ID|LocalPort|Local information")
_LOG_LINE = re.compile(
    r"<\d{1,3}>|\*?(?:\d+: \*?)?(?:\d{4}-\d\d-\d\d[T ]|[A-Z][a-z]{2} +\d+ (?:\d{4} )?)\d\d:\d\d"
    r"|.{0,100}%[\w-]+-\d-\w+ ?:"
)
_PAGER = re.compile(r" *-+ ?\(?[Mm]ore[ \d%]*\)? ?-+(?: ?\x08+ *\x08*| {0,1}$)")
_PROMPT = re.compile(
    r"(?:<(?P<angled>[\w.-]+)>|\[[~*]?(?P<squared>[\w.-]+)\](?![#$])"
    r"|\[?(?:\w+/\w+/\w+/\w+:)?(?:[\w.-]+@)?(?P<plain>\w[\w.-]*)"
    r"(?:\([\w-]+\)|[: ][~/][^\s#$\]]*| [\w.-]+(?=\]))?\]?[#>$])"
    r" ?(?P<command>[a-z].*)?"
)
_TABLE_HEADER = re.compile("|".join(layout.marker.pattern for layout in LAYOUTS if layout.entry is None))
_TOTAL = re.compile(r"\s*Total (?:cdp )?entries displayed")
_LIKE_A_NEIGHBOUR = re.compile(r"(?im)^ *(?:Chassis.?ID|Device ID|Local Int\w+) *: *\w")
_ROW = re.compile(r"(?m)^[^\w\n]*\w\S*(?: +\S+){2}")


@dataclass
class _Output:
    """What one command printed."""

    device: str | None
    line: int
    lines: list[str] = field(default_factory=list)


def is_neighbour_output(head: str) -> bool:
    if not _HINT.search(unstyled(head)):
        return False
    lines = [_tidied(line) for line in head.splitlines()]
    tidy = "\n".join(lines)
    if not lldpd.MARKER.search(tidy) and not any(layout.marker.search(tidy) for layout in LAYOUTS):
        return False
    # A terminal that shows log messages has a few among the output. With more, the file is a log.
    return sum(bool(_LOG_LINE.match(line)) for line in lines) <= max(2, len(lines) // 5)


def read_neighbour_output(text: Text, reading: Reading) -> int:
    outputs = list(_outputs(text, reading))
    prompts = {output.device for output in outputs if output.device}
    count = 0
    for output in outputs:
        neighbours = list(_neighbours_in(output, text.name, reading))
        if neighbours:
            # A copy from a terminal often starts below the first prompt, and ends with the next.
            device = output.device or (next(iter(prompts)) if len(prompts) == 1 else local_device(text.name))
            for neighbour in neighbours:
                add_neighbour(device, neighbour, reading)
            count += len(neighbours)
    return count


def _tidied(line: str) -> str:
    line = _PAGER.sub("", line[:_LONGEST_LINE]) if "ore" in line else line[:_LONGEST_LINE]
    line = line if line.isprintable() else unstyled(line.expandtabs()).replace("\xa0", " ")
    return _LONG_GAP.sub(" " * 40, line.rstrip())


def _outputs(text: Text, reading: Reading) -> Iterator[_Output]:
    output = _Output(None, 1)
    logged = []
    for number, line in enumerate(map(_tidied, text.whole(_MAX_SIZE).split("\n")), 1):
        if prompt := _PROMPT.fullmatch(line):
            yield output
            output = _Output(prompt["angled"] or prompt["squared"] or prompt["plain"], number)
        elif _LOG_LINE.match(line):
            logged.append(number)
        elif _TABLE_HEADER.match(line) or _TOTAL.match(line):
            yield output
            output = _Output(output.device, number, [] if _TOTAL.match(line) else [line])
        elif line or output.lines:
            output.lines.append(line)
    yield output
    if logged:
        cause = f"{counted(len(logged), 'line looks', 'lines look')} like a log, and only the neighbours are read"
        reading.warnings.add(
            InputError(cause, text.name, logged[0], "save the log in a file of its own"), "mixed files"
        )


def _neighbours_in(output: _Output, file: str, reading: Reading) -> Iterator[Neighbour]:
    def warn(cause: str, hint: str) -> None:
        reading.warnings.add(InputError(cause, file, output.line, hint), "neighbours that were not read in full")

    content = "\n".join(output.lines) + "\n"
    if lldpd.MARKER.search(content):
        yield from lldpd.neighbours_in_text(content, file, reading)
        return
    layouts = [layout for layout in LAYOUTS if layout.marker.search(content)]
    if not layouts and _LIKE_A_NEIGHBOUR.search(content):
        warn("this output's layout is not known, and it is left out", "list these links in a link table")
    for layout in layouts[:1] + [layout for layout in layouts[1:] if layout is CDP_DETAILS]:
        found = parse_neighbours(layout, content)
        expected = len(layout.entry.findall(content)) if layout.entry else len(_ROW.findall(content)) - 1
        if len(found) < expected:
            hint = "the output may be cut short, or its lines wrapped; save it with paging off"
            warn(f"read {len(found):,} of the {counted(expected, 'neighbour')} in this output", hint)
        if any(not neighbour.local_port for neighbour in found):
            warn("this output does not name the local ports", "add the output of the command without 'detail'")
        for neighbour in found:
            name = _uncut(neighbour.name, layout)
            if name is None:
                warn(f'the name "{neighbour.name}" may be cut short', "give the detailed output instead")
            yield neighbour._replace(name=name or neighbour.name)


def _uncut(name: str, layout: Layout) -> str | None:
    """A name that was cut in its domain still stands for the device. None if it was cut before that."""
    if len(name) != layout.name_width and not name.endswith("..."):
        return name
    return name.removesuffix("...").rpartition(".")[0] or None
