"""What every parser is given."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Network

from rootward.network.addresses import as_ip
from rootward.network.bundle import LARGEST_REPLY, SNIP, CommandOutput
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.test_results import Kind, TestResult

IP = r"(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?!\d)"
"""Only what `ipaddress` accepts."""
IPV6 = r"[0-9a-fA-F]{0,4}:[0-9a-fA-F:.]{1,44}"
"""Loose: what it finds must still be parsed."""
PREFIX = rf"{IP}/(?:3[0-2]|[12]?\d)(?!\d)"
MAC = r"(?:[0-9a-f]{2}:){5}[0-9a-f]{2}"
NUMBER = r"\d{1,20}"
DECIMAL = r"\d{1,20}(?:\.\d{1,20})?"

_LONGEST_LINE = 4000
_CUT = re.compile(
    r"\|\s*(?:[ef]?grep|head|tail|sed|awk|cut|wc|i|in|inc\w*|m|match|e|ex|exc\w*|s|se|sec\w*|b|be|beg\w*|find\w*|last|count)\b"
)
_QUOTED = re.compile(r"'\^[^']*'")
"""A pattern in a shell's quotes, in which a bar is no pipe."""
_FROM_THE_HEADING = re.compile(r"\|\s*b\w* +Gate\w*(?: of(?: last(?: resort)?)?)?\s*$")
"""It leaves out only the legend above a routing table."""
_MORE = ("--More--", "-- More --", "--more--", "---(more", "<--- More", "[...]", "output truncated")
_IN_A_SNIP = ("..", ". .", "…", "snip", "SNIP", "Snip", "cut", "mitted", "MITTED", "runcated", "uppressed", "emoved")


def ipv4_prefix(text: str) -> IPv4Network:
    """For what IP or PREFIX matched."""
    return IPv4Network(text, strict=False)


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
        is_filtered = _CUT.search(_QUOTED.sub("", _FROM_THE_HEADING.sub("", self.command)))
        return self.is_intact and not is_filtered

    @cached_property
    def is_intact(self) -> bool:
        """Whether this is all that the device printed, though a filter may have been asked for."""
        observation, text = self.observation, self.observation.output
        is_cut = any(mark in text for mark in _MORE) or (len(text) >= LARGEST_REPLY and not observation.source)
        is_snipped = any(mark in text for mark in _IN_A_SNIP) and any(map(SNIP.match, text.splitlines()))
        return observation.outcome == "answered" and not (is_cut or is_snipped or observation.is_unsure)

    def quote(self, line: str, at: str | None = None) -> Citation:
        """`at` is the output's line, where the words to quote are not just that line."""
        text = " ".join(line.split())
        number = self._numbers.get(id(line if at is None else at))
        return Citation(self.index, text, number or self._first_numbers.get(" ".join((at or text).split()), 0))

    @cached_property
    def _numbers(self) -> dict[int, int]:
        """By identity, since one text may be on many lines."""
        return {id(line): number for number, line in enumerate(self.lines, 1) if line}

    @cached_property
    def _first_numbers(self) -> dict[str, int]:
        numbered = reversed(list(enumerate(self.lines, 1)))
        return {" ".join(line.split()): number for number, line in numbered if line}

    def matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Citation]]:
        for line in self.lines:
            if found := pattern.match(line):
                yield found, self.quote(line)

    def first(self, pattern: re.Pattern[str]) -> Citation | None:
        return next((self.quote(line) for line in self.lines if pattern.search(line)), None)

    def new_result(self, device: Device, kind: Kind, source: Citation, target: str) -> TestResult:
        return TestResult(
            device=device.name,
            kind=kind,
            source=source,
            target=target,
            address=as_ip(target),
            run_id=self.observation.run_id,
            is_unsure=self.observation.is_unsure,
        )
