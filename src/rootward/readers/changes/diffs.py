"""A file of diffs: from git, `diff -u` or RANCID's mail, or as IOS or Junos printed it."""

import re
from itertools import pairwise, takewhile
from pathlib import PurePath

from rootward.network.bundle import DIFF
from rootward.platforms.diffs.patches import CONTEXTUAL, HUNK, JUNOS_LEVEL
from rootward.readers.formats import TextFormat
from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.readers.transcripts.configurations import device_named_by_file
from rootward.readers.transcripts.prompts import has_prompt
from rootward.readers.transcripts.screen import LARGEST, Screen

_FILE = re.compile(r'(?:\+\+\+|Index:) "?([^\t"]+?)(?:"|\t| \d{4}-|\s*$)')
_BETWEEN = re.compile(r"diff |index |--- |={10}|RCS file|retrieving |(?:new|deleted) file mode|-- $|commit \w{7}")


def _is_a_diff(head: str) -> bool:
    """One under a prompt is part of a transcript."""
    lines = [line for line in Screen("", head).lines if line.strip()]
    for at, line in enumerate(lines):
        is_junos = JUNOS_LEVEL.match(line) and any(each[0] in "+-!" for each in takewhile(_is_a_row, lines[at + 1 :]))
        if HUNK.match(line) or CONTEXTUAL.match(line) or (is_junos and at < 3):
            return True
        if has_prompt(line) and " diff" not in line.partition("$")[2]:
            return False
    return False


def _is_a_row(line: str) -> bool:
    return line[0] in "+-! "


def _read(text: Text, reading: Reading) -> int:
    screen = Screen(text.name, text.whole(LARGEST))
    lines = screen.lines
    named = {at: found[1] for at, line in enumerate(lines) if (found := _FILE.match(line))}
    found_before = len(reading.recording.observations)
    for start, end in pairwise([*(named or [0]), len(lines)]):
        first = start + (start in named)
        hunks = next((at for at in range(first, end) if HUNK.match(lines[at])), None)
        if named and hunks is None:
            continue
        last = next((at for at in range(hunks or first, end) if _BETWEEN.match(lines[at])), end)
        file = named.get(start, text.name)
        if file == "/dev/null":
            file = lines[start - 1].removeprefix("--- ").partition("\t")[0]
        if PurePath(file).name != "router.db":
            device = device_named_by_file(re.sub(r"(?:\.(?:diff|patch|new|orig|txt))+$", ".cfg", file))
            reading.recording.observations.append(screen.output(device, DIFF, start, hunks or first, last))
    return len(reading.recording.observations) - found_before


DIFF_FILE = TextFormat("diff", _is_a_diff, _read)
