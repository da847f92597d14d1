"""Puts users' text into Markdown so that it stays text.

A backslash is not enough: GitHub and GitLab look for mentions, issue numbers and emoji after they have parsed the
Markdown, everywhere but in code. So whatever is not plainly a word or a number goes into a code span.
"""

import re
from collections.abc import Iterable

from rootward.util.text import clipped, printable

MAX_PARAGRAPH = 1000

# What a sentence has in backticks stays together. Punctuation around a word is left outside its code span.
_TOKEN = re.compile(r"""(["'(]*)(?:`([^`]+)`|(\S+?))(["'),.:;?]*)(?: +|$)""")
_PLAIN = re.compile(r"[^\W_]+(?:(?:[-_/']|[.,](?=\d))[^\W_]+)*[%°]?|\d\d:\d\d(?::\d\d(?:\.\d+)?)?|-\d+(?:\.\d+)?")
_LINKED = re.compile(r"[A-Z][A-Z0-9]-\d|(?i:\bgh-\d|www\.)")
"""Looks plain, but is an issue's key or a web address."""


def prose(text: str) -> str:
    """One line, which may stand at the start of a paragraph or of a list item."""
    line = " ".join(map(_token, _TOKEN.finditer(shortened(" ".join(text.split()), MAX_PARAGRAPH))))
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", line)


def code(text: str) -> str:
    text = shortened(text, MAX_PARAGRAPH)
    ticks = _backticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text or not text else f"{ticks}{text}{ticks}"


def code_block(lines: Iterable[str], language: str = "text") -> str:
    text = "\n".join(map(printable, lines))
    fence = _backticks(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def _token(found: re.Match[str]) -> str:
    before, quoted, word, after = found.groups()
    is_plain = word and _PLAIN.fullmatch(word) and not _LINKED.search(word)
    return f"{before}{word if is_plain else code(quoted or word)}{after}"


def shortened(text: str, length: int) -> str:
    return clipped(printable(text[: length + 1]), length)


def _backticks(text: str, fewest: int) -> str:
    """More than any run in the text, so that none can end the span or block."""
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])
