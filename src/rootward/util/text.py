"""Makes users' text safe to show, and words small counts and lists."""

import re
from collections.abc import Collection, Iterable
from heapq import nsmallest
from itertools import groupby

_MAX_SORTED = 200

# Control characters, and the marks that reorder or break a displayed line.
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}[mK]|[\ufeff\u200b]")
_ODD_SPACE = re.compile("[\u00a0\u2007\u202f]")


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey instead of show."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def unstyled(text: str) -> str:
    """Undo what a terminal, a wiki or a mail program adds: colours, and spaces that are not the plain one."""
    return _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))


def as_displayed(line: str) -> str:
    """The line as a terminal showed it: unstyled, with what was typed after a backspace over what came before."""
    line = unstyled(line)
    if "\b" not in line:
        return line
    cells: list[str] = []
    cursor = 0
    for character in line:
        if character == "\b":
            cursor = max(cursor - 1, 0)
        else:
            cells[cursor : cursor + 1] = character
            cursor += 1
    return "".join(cells).rstrip()


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 3]}..."


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def number_ranges(numbers: Iterable[int]) -> str:
    """As `10-12,20`."""
    runs = [[each for _, each in run] for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])]
    return ",".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs) or "none"


def listed(names: Iterable[str], most: int = 4) -> str:
    """`a, b and c`, or `a, b, c and 9 more`."""
    items = list(names)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def listed_in_order(names: Collection[str], most: int = 4) -> str:
    """Like `listed`, in natural order. Of very many names, only the shortest are put in order."""
    first = sorted(nsmallest(_MAX_SORTED, names, key=lambda name: (len(name), name)), key=natural_order)
    return listed(first + [""] * (len(names) - len(first)), most)


def natural_order(name: str) -> list[tuple[int, str]]:
    """A sort key that puts leaf2 before leaf10."""
    parts = re.findall(r"([0-9]{1,18})|([^0-9]+)", name)
    return [(int(digits), "") if digits else (-1, letters) for digits, letters in parts]
