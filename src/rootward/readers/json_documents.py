"""Reads JSON: one value, JSON Lines, or several values one after another."""

import json
import re
from collections.abc import Iterator
from typing import Any

from rootward.readers.formats import Document
from rootward.readers.sources import Text
from rootward.util.documents import MAX_NESTING
from rootward.util.errors import InputError
from rootward.util.redact import Redactor, may_hold_secret

MAX_DOCUMENT = 512 << 20

# Comments and Markdown fences come along when JSON is pasted.
_FILLER = r"(?:[\s,\x1e\ufeff]|#01[25]|(?://|#|```)[^\n]*)*+"
_START = re.compile(_FILLER + r'(?:\{\s*["}]|\[\s*(?:[{"\]]|\[\s*["\[{\d]))')
_SPACE = re.compile(_FILLER)
_NOT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++)++')


class _Decoder(json.JSONDecoder):
    """Of a key that an object has twice, JSON keeps the last value. This keeps the others aside."""

    def __init__(self) -> None:
        super().__init__(strict=False, object_pairs_hook=self._object)
        self.replaced: list[dict[str, Any]] = []

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(fields := dict(pairs)) < len(pairs):
            self.replaced += ({key: value} for key, value in pairs if value != fields[key])
        return fields


def is_json(head: str) -> bool:
    return bool(_START.match(head))


def read_json(text: Text) -> Iterator[Document | tuple[InputError, str]]:
    """Yields each value. In JSON Lines, a line that is not JSON is yielded with its error, and the rest go on."""
    decoder = _Decoder()
    if not _is_json_lines(text):
        yield from _values(decoder, text.name, text.raw().whole(MAX_DOCUMENT), 1)
        return
    for number, line in enumerate(text.raw().lines(MAX_DOCUMENT), 1):
        try:
            yield from list(_values(decoder, text.name, line, number))
        except InputError as error:
            yield error, line.strip()


def _is_json_lines(text: Text) -> bool:
    lines = [line for line in text.head.split("\n")[:50] if not _SPACE.fullmatch(line)]
    return all(line.startswith("{") for line in lines[:2]) and any(line.rstrip().endswith("}") for line in lines[:2])


def _values(decoder: _Decoder, name: str, content: str, line: int) -> Iterator[Document | tuple[InputError, str]]:
    _check_nesting(name, content, line)
    position = counted_to = 0
    first_line = line
    while (position := _skip_space(content, position)) < len(content):
        line += content.count("\n", counted_to, position)
        counted_to = position
        decoder.replaced.clear()
        try:
            value, position = decoder.raw_decode(content, position)
        except ValueError as error:
            at = first_line + getattr(error, "lineno", 1) - 1
            cause = f"broken JSON: {getattr(error, 'msg', 'a number is too long')}"
            raise InputError(cause, name, at, "look for a stray comma or quote, or an end that is cut off") from None
        yield Document(name, line, value, may_hold_secret(content[counted_to:position]))
        if decoder.replaced:
            cause = "an object has a key twice, and only its last value was read"
            replaced = json.dumps(Redactor().value(decoder.replaced), ensure_ascii=False)
            yield InputError(cause, name, line, "look for a brace that is missing"), replaced


def _skip_space(content: str, position: int) -> int:
    space = _SPACE.match(content, position)
    return space.end() if space else position


def _check_nesting(name: str, content: str, line: int) -> None:
    if content.count("[") + content.count("{") <= MAX_NESTING:
        return
    depth = 0
    for bracket in _NOT_BRACKETS.sub("", content):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_NESTING:
            raise InputError(f"nested deeper than {MAX_NESTING} levels", name, line, "flatten the file")
