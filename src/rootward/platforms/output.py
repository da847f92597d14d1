"""What every parser is given."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rootward.collect.transports.base import LARGEST_REPLY
from rootward.network.bundle import CommandOutput
from rootward.network.device import Citation

IP = r"(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?!\d)"
"""Only what `ipaddress` accepts."""
PREFIX = rf"{IP}/(?:3[0-2]|[12]?\d)(?!\d)"
MAC = r"(?:[0-9a-f]{2}:){5}[0-9a-f]{2}"
NUMBER = r"\d{1,20}"
DECIMAL = r"\d{1,20}(?:\.\d{1,20})?"

_LONGEST_LINE = 4000
_CUT = re.compile(r"\|\s*(?:[ef]?grep|head|tail|sed|awk|cut|wc|i|inc|include|match|exclude|except|section|begin)\b")
_MORE = re.compile(r"--\s?[Mm]ore\s?--|---\(more|\[\.\.\.\]|output truncated")


@dataclass
class Output:
    index: int
    observation: CommandOutput

    @property
    def command(self) -> str:
        return self.observation.command

    @cached_property
    def lines(self) -> list[str]:
        return [line[:_LONGEST_LINE].rstrip() for line in self.observation.output.splitlines()]

    @cached_property
    def is_whole(self) -> bool:
        """Whether nothing was filtered out, cut off or left behind a pager."""
        text = self.observation.output
        is_cut = _CUT.search(self.command) or _MORE.search(text) or len(text) >= LARGEST_REPLY
        return self.observation.outcome == "answered" and not is_cut and not self.observation.is_unsure

    def quote(self, line: str) -> Citation:
        return Citation(self.index, " ".join(line.split()))

    def matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Citation]]:
        for line in self.lines:
            if found := pattern.match(line):
                yield found, self.quote(line)

    def first(self, pattern: re.Pattern[str]) -> Citation | None:
        return next((self.quote(line) for line in self.lines if pattern.search(line)), None)
