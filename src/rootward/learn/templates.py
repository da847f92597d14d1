"""Mines templates from unrecognized messages, so that each kind of message gets one signature."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import re2

from rootward.model.evidence import LogEvent

# What varies from one message of a kind to the next, and the pattern that stands for it.
_NUMBER, _WORD = r"[\d.]+", r"\S+"
_DEVICE_MARK = "\0"
_TOKEN = re.compile(
    r"""(?P<word>\0|<redacted>|\b0x[0-9a-fA-F]+\b|[0-9a-fA-F]{0,4}(?::[0-9a-fA-F]{0,4}){2,7}|\b[0-9a-f]{8}[0-9a-f-]*\b
              |\b[A-Za-z][A-Za-z-]{0,30}[0-9]{1,4}(?:[/:][0-9]{1,4})+|[0-9]{1,4}(?:/[0-9]{1,4})+)
      | (?P<number>[0-9]+(?:\.[0-9]+)*) | (?P<space>\s+) | [A-Za-z]+ | [^\x00-\x7f\s]+ | .""",
    re.VERBOSE | re.DOTALL,
)
_STATES = set(
    "up down on off ok not no failed failure lost restored set cleared high low open closed start stop".split()
)
_MAX_MESSAGE_LENGTH = 600
_MAX_TOKENS = 80
_VARIANTS = 4
_ANCHORS = 3

Shape = tuple[str | None, tuple[str, ...]]
"""A message's tag, and its text as the pieces of a pattern."""


@dataclass(frozen=True)
class LogTemplate:
    id: str
    title: str
    tag: str | None
    pattern: str | None
    example: str
    is_alert: bool
    pieces: tuple[str, ...] = ()
    """Of the pattern."""

    def signature(self) -> dict[str, Any]:
        entry = {"id": f"learnt.{self.id}", "tag": self.tag, "match": self.pattern, "alert": self.is_alert}
        return {key: value for key, value in entry.items() if value} | {"example": self.example}


class LogTemplates:
    def __init__(self, records: Iterable[LogEvent]) -> None:
        first: dict[Shape, LogEvent] = {}
        for record in records:
            first.setdefault(_shape_of(record), record)
        self._general = _generalise(list(first))
        self._templates: dict[Shape, LogTemplate] = {}
        for shape, record in sorted(first.items(), key=lambda item: (item[0][0] or "", item[0][1])):
            general = self._general[shape]
            if general not in self._templates:
                self._templates[general] = _template(general, record)

    def of(self, record: LogEvent) -> LogTemplate:
        return self._templates[self._general[_shape_of(record)]]


def _shape_of(record: LogEvent) -> Shape:
    if record.polled and record.tag:
        return record.tag, ()  # An alert's name already says what kind it is.
    return record.tag, _pieces(record.message or "", record.device or "")


@lru_cache(maxsize=1 << 16)
def _pieces(message: str, device: str) -> tuple[str, ...]:
    text = message[:_MAX_MESSAGE_LENGTH].replace(_DEVICE_MARK, " ")
    if device and not device.isdigit() and device.lower() in text.lower():
        text = re.sub(
            rf"(?<![A-Za-z0-9]){re.escape(device)}(?:\.[A-Za-z][\w.-]*)?(?![A-Za-z0-9])", "\0", text, flags=re.I | re.A
        )
    pieces = []
    for token in _TOKEN.finditer(text):
        literal = re.sub(r"[\\.^$|?*+()\[\]{}]", r"\\\g<0>", token[0])
        pieces.append(
            {"word": _WORD, "number": _NUMBER, "space": r"\s+" if token[0] != " " else " "}.get(
                token.lastgroup or "", literal
            )
        )
    is_whole = len(pieces) <= _MAX_TOKENS and len(message) <= _MAX_MESSAGE_LENGTH
    return (*pieces, "$") if is_whole else tuple(pieces[: min(_MAX_TOKENS, len(pieces) - 1)])


def _generalise(shapes: list[Shape]) -> dict[Shape, Shape]:
    """Where many messages differ in one word only, that word is a name, not part of the kind."""
    general = {shape: shape for shape in shapes}
    while True:
        alike: defaultdict[Shape, set[Shape]] = defaultdict(set)
        for tag, pieces in set(general.values()):
            words = [index for index, piece in enumerate(pieces) if piece.isalpha()]
            if len(words) <= _ANCHORS:
                continue
            for index in words:
                if pieces[index].isascii() and pieces[index].lower() not in _STATES:
                    alike[tag, (*pieces[:index], _WORD, *pieces[index + 1 :])].add((tag, pieces))
        merged: dict[Shape, Shape] = {}
        for wider in sorted(alike, key=lambda shape: (-len(alike[shape]), shape[0] or "", shape[1])):
            if len(members := alike[wider] - merged.keys()) >= _VARIANTS:
                merged |= dict.fromkeys(members, wider)
        if not merged:
            return general
        general = {shape: merged.get(current, current) for shape, current in general.items()}


def _template(shape: Shape, record: LogEvent) -> LogTemplate:
    tag, pieces = shape
    pattern = "^" + "".join(pieces) if pieces else None
    shown = {_NUMBER: "#", _WORD: "*", r"\s+": " ", "$": ""}
    words = "".join(shown.get(piece, piece.removeprefix("\\")) for piece in pieces).strip()
    title = ": ".join(filter(None, [tag, words]))[:80] or "empty message"
    slug = "_".join(re.findall("[a-z0-9]+", title.lower()))[:40].strip("_")
    # The digest keeps the id the same from one run to the next, and apart from any other.
    digest = hashlib.sha256(repr(shape).encode(errors="replace")).hexdigest()[:6]
    message = (record.message or "")[: _MAX_MESSAGE_LENGTH + 1]
    example = (tag or f" | {message}") if record.polled else ": ".join(filter(None, [tag, message]))
    name = "_".join(filter(None, ["site", slug, digest]))
    return LogTemplate(name, title, tag and tag[:200], pattern, example, record.polled, pieces)


def capturing(template: LogTemplate, record: LogEvent, fields: Mapping[str, str]) -> str | None:
    """The template's pattern with a placeholder for each field, given the word of this record that fills it."""
    message = record.message or ""
    pieces = list(template.pieces or _pieces(message, record.device or ""))
    found = re2.match("".join(f"({piece})" for piece in pieces), message)
    if found is None:
        return None
    for name, word in fields.items():
        if (at := re.search(rf"(?<![\w/.]){re.escape(word)}(?![\w/]|\.\w)", message)) is None:
            return None
        within = [n for n in range(len(pieces)) if found.start(n + 1) < at.end() and at.start() < found.end(n + 1)]
        if not within:
            return None
        # A piece that stands for any word may hold more than the field, such as a comma after it.
        before, after = message[found.start(within[0] + 1) : at.start()], message[at.end() : found.end(within[-1] + 1)]
        pieces[within[0] : within[-1] + 1] = [
            f"{re2.escape(before)}{{{name}}}{re2.escape(after)}",
            *[""] * len(within[1:]),
        ]
    return "^" + "".join(pieces)
