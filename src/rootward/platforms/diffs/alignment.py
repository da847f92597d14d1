"""Which lines of two texts are the same ones, stanza by stanza."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from rootward.platforms.diffs.stanzas import Line

_VALUE = re.compile(r"\S*[\dA-Z]\S*|\b(?:permit|deny|in|out|accept|drop|reject)\b")
_WORD = re.compile(r"[^\s=,:;]+")
_MOST_PAIRS = 40_000
_MOST_ALIGNED = 3000
"""Lines of one stanza. With more, difflib leaves out those that are common, and so stays quick."""


class Difference(NamedTuple):
    """With both lines, the one has replaced the other, or has moved."""

    old: Line | None
    new: Line | None
    parent: Line
    """In the new text."""
    at: int
    """The line of the new text that the old one would go before."""
    has_moved: bool = False


def differences(old: Line, new: Line, key: Callable[[str], str]) -> Iterator[Difference]:
    """Of what is under the two. A new stanza is one difference for each line, and a lost one is one in all."""
    before, after = ([key(each.text) for each in side.children] for side in (old, new))
    if before == after:
        same = dict(zip(old.children, new.children, strict=True))
    else:
        blocks = SequenceMatcher(None, before, after, len(after) > _MOST_ALIGNED).get_matching_blocks()
        same = {old.children[a + at]: new.children[b + at] for a, b, size in blocks for at in range(size)}
    kept = set(same.values())
    come = [each for each in new.children if each not in kept]
    gone = [each for each in old.children if each not in same]
    moved = _moved(gone, come, key)
    taken = set(moved.values())
    replaced = _replaced([each for each in gone if each not in moved], [each for each in come if each not in taken])
    at = new.children[0].number if new.children else new.number + 1
    for line in old.children:
        if other := same.get(line):
            at = other.last + 1
        elif other := moved.get(line):
            yield Difference(line, other, new, at, has_moved=True)
        elif other := replaced.get(line):
            yield Difference(line, other, new, other.number)
        else:
            yield Difference(line, None, new, at)
        if other and (line.children or other.children):
            yield from differences(line, other, key)
    taken.update(replaced.values())
    for line in (each for each in come if each not in taken):
        for each in (line, *line.walk()):
            yield Difference(None, each, each.parent or new, each.number)


def _moved(gone: list[Line], come: list[Line], key: Callable[[str], str]) -> dict[Line, Line]:
    by_text: defaultdict[str, list[Line]] = defaultdict(list)
    for line in reversed(come):
        by_text[key(line.text)].append(line)
    return {line: by_text[text].pop() for line in gone if by_text[text := key(line.text)]}


def _replaced(gone: list[Line], come: list[Line]) -> dict[Line, Line]:
    """The same statement with another value. Two headings must also have most of their lines in common."""
    if len(gone) * len(come) > _MOST_PAIRS:
        return {}
    pairs = [(likeness, old, new) for old in gone for new in come if (likeness := _likeness(old, new))]
    found: dict[Line, Line] = {}
    taken: set[Line] = set()
    for _, old, new in sorted(pairs, key=lambda each: -each[0]):
        if old not in found and new not in taken:
            found[old] = new
            taken.add(new)
    return found


def _likeness(old: Line, new: Line) -> float:
    ours, theirs = _WORD.findall(old.text), _WORD.findall(new.text)
    differing = sum(a != b for a, b in zip(ours, theirs, strict=False)) + abs(len(ours) - len(theirs))
    is_one_statement = _VALUE.sub("", old.text) == _VALUE.sub("", new.text) and differing <= 2
    if not (is_one_statement or (differing == 1 and len(ours) > 2) or old.text == new.text.removeprefix("inactive: ")):
        return 0
    inside = [{each.text for each in side.walk()} for side in (old, new)]
    shared = len(inside[0] & inside[1]) / max(map(len, inside)) if any(inside) else 1
    return shared / (1 + differing) if shared >= 0.5 else 0
