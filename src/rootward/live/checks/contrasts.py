"""Faults told from tests alone, where a device's own state was not seen: one host or one protocol fails, and its like work."""

from collections.abc import Iterator

from rootward.live.case import Case
from rootward.live.findings import Finding


def contrasts(case: Case) -> Iterator[Finding]:
    yield from ()
