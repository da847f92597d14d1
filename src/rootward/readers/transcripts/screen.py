"""Turns a terminal program's log into the lines that its screen showed."""

import re
from typing import NamedTuple

from rootward.util.text import as_displayed, unstyled

# Tera Term, SecureCRT, MobaXterm and `ts` can put the time before every line.
_STAMP = re.compile(
    r"\[?(?:\w{3} ){0,2}(?:[\d/.-]{2,10}[ T]{1,2})?\d\d:\d\d:\d\d(?:[.,:]\d{1,6})?(?: \d{4}(?=\]))?\]?:? ?"
)
_SHARE_STAMPED = 0.8
# The pager's prompt, and what rubs it out. A log of printable output has only the nine blanks of that.
_PAGER = re.compile(r" ?(?:--\s?More\s?--|---\(more(?: \d{1,3}%)?\)---)(?:[\b ]*[\b]|[\r ]*\r| {0,9})")
_CONTROL = re.compile(r"\x1b\][^\x07\x1b]{0,300}(?:\x07|\x1b\\)|\x1b\[\?[\d;]{1,20}[hl]|[\x00\x07]")
_ROUTING_ENGINE = re.compile(r"\{(?:master|backup|primary|secondary|linecard)(?::\w{1,8})?\}(?:\[edit.*\])?\s*$")


class Shown(NamedTuple):
    text: str
    was_paused: bool
    """Whether a pager waited before it."""
    is_gone: bool = False
    """Whether it was a message that the console printed in between, and is no part of any output."""


def shown(log: str) -> list[Shown]:
    """One for each line of the log."""
    lines = [unstyled(_CONTROL.sub("", line)) for line in log.split("\n")]
    timestamps = [_STAMP.match(line) for line in lines]
    if sum(map(bool, timestamps)) >= _SHARE_STAMPED * sum(bool(line.strip()) for line in lines):
        lines = [
            line[timestamp.end() :] if timestamp else line for line, timestamp in zip(lines, timestamps, strict=True)
        ]
    return list(map(_shown, lines))


def _shown(line: str) -> Shown:
    pager = _PAGER.match(line)
    text = line[pager.end() :] if pager else line
    return Shown("" if _ROUTING_ENGINE.match(text) else as_displayed(text), pager is not None)
