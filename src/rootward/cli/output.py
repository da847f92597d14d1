"""Results go to stdout; warnings and progress go to stderr."""

import json
import sys
import time
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

import typer

from rootward.util.text import printable


class Format(StrEnum):
    text = "text"
    json = "json"


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")]


class ReportFormat(StrEnum):
    """Only a diagnosis has a Markdown form."""

    text = "text"
    json = "json"
    markdown = "markdown"


ReportFormatOption = Annotated[
    ReportFormat,
    typer.Option("--format", case_sensitive=False, help="How to print the result. markdown is for a ticket."),
]


def print_json(value: object, one_line: bool = False) -> None:
    print(json.dumps(value, indent=2 if sys.stdout.isatty() and not one_line else None), flush=True)


def complain(label: str, text: str) -> None:
    lines = "\n".join(map(printable, text.split("\n")))
    print(f"{label}: {lines}", file=sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        complain("warning", printable(warning))


class Progress:
    """Says what is going on, once the work has lasted long enough for someone to wonder."""

    def __init__(self, every: float = 2.0) -> None:
        self._every = every
        self._started = self._last = time.monotonic()

    def __call__(self, doing: str) -> None:
        now = time.monotonic()
        if now - self._last >= self._every:
            self._last = now
            print(f"[{now - self._started:3.0f} s] {printable(doing)}", file=sys.stderr, flush=True)
