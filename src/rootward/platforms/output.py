"""What every parser is given."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Network

from rootward.network.addresses import as_ipv4
from rootward.network.bundle import LARGEST_REPLY, CommandOutput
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
_CUT = re.compile(r"\|\s*(?:[ef]?grep|head|tail|sed|awk|cut|wc|i|inc|include|match|exclude|except|section|begin)\b")
_MORE = re.compile(r"--\s?[Mm]ore\s?--|---\(more|\[\.\.\.\]|output truncated")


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

    def new_result(self, device: Device, kind: Kind, source: Citation, target: str) -> TestResult:
        return TestResult(
            device=device.name,
            kind=kind,
            source=source,
            target=target,
            address=as_ipv4(target),
            run_id=self.observation.run_id,
            is_unsure=self.observation.is_unsure,
        )
