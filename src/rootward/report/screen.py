"""Prints lines to a terminal. Whatever came from the input is shown, never obeyed."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

from rootward.util.text import printable

_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "1;32", "yellow": "1;33", "cyan": "36"}
_WIDEST = 140

Span = str | tuple[str, str]
"""Text, or text and its style."""


class Screen:
    def __init__(self) -> None:
        self._is_terminal = sys.stdout.isatty()
        self._has_colour = self._is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.width = min(max(shutil.get_terminal_size((110, 24)).columns, 60), _WIDEST)
        self.is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")

    def line(self, *spans: Span) -> None:
        """One line, cut to the screen's width."""
        room, parts = self.width, []
        for span in spans:
            text, style = (span, "") if isinstance(span, str) else span
            text = printable(text).replace("\t", " ")
            if len(text) > room:
                mark = "…" if self.is_unicode else "~"
                text = text[: room - 1] + mark if room else ""
            room -= len(text)
            parts.append(self._styled(text, style))
        print("".join(parts).rstrip())

    def paragraph(self, text: str, lead: Span = "", style: str = "") -> None:
        """Wrapped, with later lines indented as far as `lead` reaches."""
        indent = len(lead if isinstance(lead, str) else lead[0])
        lines = textwrap.wrap(printable(text), self.width - indent, break_on_hyphens=False)
        for number, line in enumerate(lines):
            self.line(" " * indent if number else lead, (line, style))

    def heading(self, text: str) -> None:
        print()
        self.line((text, "bold"))

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        cells = [list(header), *([printable("" if cell is None else str(cell)) for cell in row] for row in rows)]
        widths = [min(max(len(row[column]) for row in cells), 34) for column in range(len(header))]
        for number, row in enumerate(cells):
            text = "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))
            if self._is_terminal:
                self.line((text.rstrip(), "" if number else "bold"))
            else:
                print(text.rstrip())

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if style and text and self._has_colour else text
