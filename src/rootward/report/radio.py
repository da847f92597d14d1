"""The parts of a terminal report that only radio sessions have."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from rootward.model.diagnosis import Cause, Diagnosis, RadioSession, Stretch
from rootward.report.screen import Screen
from rootward.util.text import natural_order

_CELLS = 20


class Finding(NamedTuple):
    cause: Cause
    session: RadioSession
    stretch: Stretch


def findings(diagnosis: Diagnosis, causes: Iterable[Cause]) -> list[Finding]:
    """Those of the causes that are about a radio session, each with its stretch."""
    by_root = {s.chain[0].anomaly: (session, s) for session in diagnosis.sessions for s in session.stretches if s.chain}
    return [Finding(cause, *by_root[cause.anomaly]) for cause in causes if cause.anomaly in by_root]


def print_chain(screen: Screen, stretch: Stretch) -> None:
    turn = "└─ " if screen.is_unicode else "`- "
    titles = [f"{'   ' * (at - 1)}{turn * bool(at)}{step.title}" for at, step in enumerate(stretch.chain)]
    width = max(map(cell_len, titles), default=0) + 2
    for title, step in zip(titles, stretch.chain, strict=True):
        shown = (step.shown, "dim" if step.degree is None else "")
        doubt = ("  (contradicted)", "red") if step.check == "contradicted" else ""
        screen.line((f"  {step.layer:6}", "dim"), (set_cell_size(title, width), "bold"), shown, doubt)


class Batch:
    """Counts sessions by cell, and by the class of their fault."""

    def __init__(self, sessions: Iterable[RadioSession] = ()) -> None:
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.sessions = 0
        self.add(sessions)

    def add(self, sessions: Iterable[RadioSession]) -> None:
        for session in sessions:
            first = session.stretches[0] if session.stretches else None
            cell = (first.cell if first and first.cause else session.cell) or "unknown"
            self._counts[cell][(first and first.cause) or session.verdict] += 1
            self.sessions += 1

    def lines(self) -> list[str]:
        """The totals, then the cells with the most faults."""

        def faults(counts: Counter[str]) -> int:
            return counts.total() - counts["healthy"] - counts["inconclusive"]

        def line(name: str, counts: Counter[str]) -> str:
            ordered = sorted(
                counts.items(), key=lambda item: (item[0] in ("healthy", "inconclusive"), -item[1], item[0])
            )
            return f"{name}: {', '.join(f'{number:,} {kind}' for kind, number in ordered)}"

        cells = sorted(self._counts.items(), key=lambda item: (-faults(item[1]), natural_order(item[0])))
        lines = [line(f"all {self.sessions:,} sessions", sum(self._counts.values(), Counter()))]
        lines += [line(f"cell {name}", counts) for name, counts in cells[:_CELLS]] * (set(self._counts) != {"unknown"})
        return lines + [f"and {len(cells) - _CELLS:,} more cells"] * (len(cells) > _CELLS)


def print_batch(screen: Screen, batch: Batch) -> None:
    if batch.sessions > 1:
        screen.heading("By class and cell")
        for line in batch.lines():
            screen.paragraph(line, "  ")
