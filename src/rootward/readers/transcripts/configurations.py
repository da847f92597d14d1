"""A configuration file, or several configurations one after another."""

import re
from itertools import pairwise
from pathlib import PurePath

from rootward.network.bundle import CONFIGURATION_FILE, CommandOutput
from rootward.network.ports import is_port_name
from rootward.platforms.configs.reading import hostname_in, is_configuration
from rootward.readers.alerts.common import stamp_reader
from rootward.readers.coverage import Line
from rootward.readers.formats import TextFormat
from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.readers.transcripts.screen import LARGEST, Screen

_HOSTNAME = re.compile(r'(?: ?(?:hostname|switchname)|set system host-name| {4}host-name| *set hostname) "?([\w.-]+)')
_START = re.compile(
    r"Building configuration|Current configuration|!+ ?(?:Command:|IOS XR Conf)|## Last (?:commit|changed)|: Saved"
    r"|(?:set |frr |ASA )?[Vv]ersion \d|#config-version|system \{|config system global"
)
_HEADING = re.compile(
    r"(?P<before>[-=#*!\[ ]{0,80})(?P<kind>(?:router|switch|device|firewall):? )?(?P<name>[A-Za-z][\w.-]{0,40}?)(?:'s)?"
    r"(?P<what> (?:running[- ])?config(?:uration)?)?(?P<after>:?(?: ?[-=#*!\]][-=#*!\] ]{0,80})?)$",
    re.IGNORECASE,
)
_A_TOPIC = re.compile(r"(?:ipv|ospfv|ripv|snmpv|ikev|layer|l|phase|step|area|as|dot)-?\d+\w?", re.IGNORECASE)
_ANY_DEVICES_FILE = re.compile(r"(?:(?:running|startup)[-_])?(?:config(?:uration)?|run)|frr|juniper", re.IGNORECASE)


def holds_configurations(head: str) -> bool:
    """A heading such as `R1:` would pass for a key of YAML."""
    lines = head.splitlines()
    headings = _headings(lines)
    return is_configuration("\n".join(line for at, line in enumerate(lines) if at not in headings))


def configurations_in(screen: Screen, end: int, default: str | None = None) -> list[CommandOutput]:
    """Those in the lines before `end`."""
    lines = screen.lines[:end]
    headings = _headings(lines)
    starts = sorted(headings) or _starts(lines)
    found = []
    for start, stop in pairwise([*starts, end]):
        first = start + (start in headings)
        name = (
            hostname_in("\n".join(lines[first:stop]))
            or headings.get(start)
            or default
            or device_named_by_file(screen.file)
        )
        found.append(screen.output(name, CONFIGURATION_FILE, start, first, stop))
    return [each for each in found if each.output]


def _headings(lines: list[str]) -> dict[int, str]:
    """Such as `R1:` or `--- core-1 ---`. They count only in a text that starts with one."""
    first = next((at for at, line in enumerate(lines) if line.strip()), None)
    if first is None or not _HEADING.match(lines[first].rstrip()):
        return {}
    hostnames = {named[1].lower() for named in map(_HOSTNAME.match, lines) if named}
    headings = {}
    for at, line in enumerate(lines):
        if line[:1] != " " and (found := _HEADING.match(line.rstrip())):
            name = found["name"]
            is_numbered = re.search(r"\d", name) and not (is_port_name(name) or _A_TOPIC.fullmatch(name))
            is_marked = found["before"].strip() or found["after"] or found["what"]
            if name.lower() in hostnames or ((is_numbered or found["kind"]) and (is_marked or not found["kind"])):
                headings[at] = name
    return headings if first in headings else {}


def _starts(lines: list[str]) -> list[int]:
    """A configuration starts some lines above its hostname."""
    named = [(at, found[1]) for at, line in enumerate(lines) if "name" in line and (found := _HOSTNAME.match(line))]
    starts = [0]
    for (above, earlier), (at, name) in pairwise(named):
        if name != earlier:
            between = range(above + 1, at)
            after_end = next((line + 1 for line in reversed(between) if lines[line].rstrip() in ("end", ": end")), None)
            starts.append(next((line for line in between if _START.match(lines[line])), after_end or at))
    return starts


def device_named_by_file(file: str) -> str:
    path = PurePath(file)
    if file.startswith("<"):
        return "unnamed"
    return path.parent.name if _ANY_DEVICES_FILE.fullmatch(path.stem) and path.parent.name else path.stem


def _read(text: Text, reading: Reading) -> int:
    screen = Screen(text.name, text.whole(LARGEST))
    screen.take_out_logs(stamp_reader(text.name, reading))
    found = configurations_in(screen, len(screen.lines))
    reading.recording.observations += found
    if screen.logged:
        logs = Text.of_lines(text.name, (Line(at + 1, message) for at, message in screen.logged.items()))
        logs.owner = found[0].device if len(found) == 1 else None
        reading.logs.append(logs)
    return len(found)


CONFIGURATION = TextFormat("configuration", holds_configurations, _read)
