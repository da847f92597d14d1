"""A tool's answer: one page of rows, which says what it leaves out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from pydantic import Field

from rootward.util.text import clipped

PAGE = 50
LONGEST_TEXT = 400
MAX_ARGUMENT = 300

Row = dict[str, Any]
"""Plain JSON. A row that can be cited has an `id`, and a `source` if it was read from somewhere."""
T = TypeVar("T")

Offset = Annotated[int, Field(ge=0, description="How many to skip.")]
Name = Annotated[str, Field(max_length=MAX_ARGUMENT)]
Words = Annotated[str, Field(max_length=MAX_ARGUMENT, description="Only the rows that have all these words.")]


@dataclass(frozen=True)
class Result:
    name: str
    """What the rows are."""
    rows: list[Row]
    total: int
    offset: int = 0
    about: Row = field(default_factory=dict)

    def to_dict(self) -> Row:
        end = self.offset + len(self.rows)
        cut = {"cut": f"{self.total - end:,} more; give offset={end}"} if end < self.total else {}
        return self.about | {"total": self.total, self.name: self.rows} | cut


def page(
    name: str, items: Sequence[T], as_row: Callable[[T], Row], offset: int, size: int = PAGE, **about: object
) -> Result:
    rows = [_bounded(as_row(each)) for each in items[offset : offset + size]]
    return Result(name, rows, len(items), offset, _bounded(about))


def _bounded(row: Row) -> Row:
    def value_of(value: object) -> object:
        if isinstance(value, list) and len(value) > PAGE:
            return [*map(value_of, value[:PAGE]), f"{len(value) - PAGE:,} more"]
        return clipped(value, LONGEST_TEXT) if isinstance(value, str) else value

    return {name: value_of(value) for name, value in row.items()}


def has_words(text: str, words: str) -> bool:
    return all(word in text.lower() for word in words.lower().split())


def text_of(row: Row) -> str:
    """The row as one line, without its id and its source."""

    def spelt(name: str, value: object) -> str:
        text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
        return text if name in ("text", "device") else name if value is True else f"{name}={text}"

    shown = ((name, value) for name, value in row.items() if name not in ("id", "source"))
    return " ".join(spelt(name, value) for name, value in shown if value is not False and value not in (None, "", []))
