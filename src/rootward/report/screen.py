"""Prints lines to a terminal, through rich. Whatever came from the input is shown, never obeyed."""

import os
import shutil
import sys
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

from rootward.util.text import printable

_STYLES = {"red": "bold red", "green": "bold green", "yellow": "bold yellow"}
MAX_WIDTH = 140
MAX_COLUMN_WIDTH = 48
_UNLIMITED = 1 << 20

Span = str | tuple[str, str]
"""Text, or text and its style."""


class Screen:
    def __init__(self) -> None:
        self._console = Console(
            force_terminal=sys.stdout.isatty(), color_system=None if os.environ.get("NO_COLOR") else "auto"
        )
        # Not rich's width: it would take that of standard error when the result goes to a file.
        self.width = min(max(shutil.get_terminal_size((110, 24)).columns, 60), MAX_WIDTH)
        self.is_unicode = self._console.encoding.startswith("utf")

    def line(self, *spans: Span) -> None:
        """One line, cut to the screen's width."""
        self._print(Text.assemble(*map(_text, spans)), self.width)

    def paragraph(self, text: str, label: Span = "", style: str = "") -> None:
        """Wrapped, with later lines indented as far as `label` reaches."""
        if not text.strip():
            return
        indent = _text(label).cell_len
        for number, line in enumerate(_text(text).wrap(self._console, self.width - indent, overflow="fold")):
            self.line(" " * indent if number else label, (line.plain.rstrip(), style))

    def heading(self, text: str) -> None:
        print()
        self.line((text, "bold"))

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """In a file or a pipe, each row is one whole line."""
        from rich.table import Table

        is_terminal = self._console.is_terminal
        table = Table(box=None, pad_edge=False)
        for number, name in enumerate(header, 1):
            is_limited = is_terminal and number < len(header)
            table.add_column(_text(name), overflow="fold", max_width=MAX_COLUMN_WIDTH if is_limited else None)
        for row in rows:
            table.add_row(*(_text("" if cell is None else str(cell)) for cell in row))
        for segments in self._console.render_lines(table, self._console.options.update_width(_UNLIMITED), pad=False):
            line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            self._print(line, self.width if is_terminal else _UNLIMITED)

    def _print(self, line: Text, width: int) -> None:
        line.rstrip()
        if line.cell_len > width:
            line.truncate(width - 1, overflow="crop")
            line.append("…" if self.is_unicode else "~")
        self._console.print(line, soft_wrap=True)


def _text(span: Span) -> Text:
    """rich reads markup and emoji codes in a str, and never in a Text."""
    text, style = (span, "") if isinstance(span, str) else span
    return Text(printable(text).replace("\t", " "), _STYLES.get(style, style))
