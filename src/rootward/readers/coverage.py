"""The check on the readers: every line, row and element of a file is claimed by a record, is framing, or is unread."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple


class Line(NamedTuple):
    number: int
    text: str


class Rewritten(Line):
    """A row or an element, written out again. Whatever it quotes, it is no line of a log."""


class Coverage:
    """Of one file. What a reader is given counts as unread until the reader claims it."""

    def __init__(self) -> None:
        self._open: dict[int, tuple[object, Line]] = {}
        self._claimed_elements: dict[int, object] = {}
        self.left: list[Line] = []
        """What no reader wanted."""
        self.logged: list[Line] = []
        """Lines of a log in a file of another kind. The log reader accounts for them."""

    def lines(self, texts: Iterable[str]) -> Iterator[Line]:
        """Numbers the lines of a file. Each is expected unless it is blank."""
        for number, text in enumerate(texts, 1):
            line = Line(number, text.rstrip())
            if line.text:
                self.expect(line, line)
            yield line

    def expect(self, item: object, written: Line) -> None:
        self._open[id(item)] = item, written

    def claim(self, *items: object) -> None:
        """Lines, rows, or objects of a JSON document. An object is claimed with all that is in it."""
        for item in items:
            if isinstance(item, dict | list):
                self._claimed_elements[id(item)] = item
            else:
                self._open.pop(id(item), None)

    def pass_to_log(self, *lines: Line) -> None:
        self.claim(*lines)
        self.logged += lines

    def check_document(self, line: int, value: Any) -> None:
        """Once its reader is done."""
        self.left += (as_line(line, element) for element in self._unclaimed(value, is_element=True))
        self._claimed_elements.clear()

    def close(self) -> list[Line]:
        """All that is unread, in order."""
        return sorted([*self.left, *(written for _, written in self._open.values())], key=lambda line: line.number)

    def _unclaimed(self, value: Any, is_element: bool) -> Iterator[Any]:
        """Around the claimed objects, plain fields are framing, and the other items of any list are not."""
        if id(value) in self._claimed_elements:
            return
        if is_element and not self._holds_a_claim(value):
            yield value
        elif isinstance(value, dict):
            for field in value.values():
                yield from self._unclaimed(field, is_element=False)
        elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
            for item in value:
                yield from self._unclaimed(item, is_element=True)

    def _holds_a_claim(self, value: Any) -> bool:
        inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return id(value) in self._claimed_elements or any(map(self._holds_a_claim, inner))


def as_line(number: int, element: Any) -> Line:
    return Rewritten(number, json.dumps(element, ensure_ascii=False, default=str, skipkeys=True))
