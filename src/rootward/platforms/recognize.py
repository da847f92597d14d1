"""Tells a device's platform from the syntax of its log, for when the topology gives none."""

import re
from functools import cache

from rootward.platforms.syntax import PLATFORMS, syntax_of

MAX_CHARACTERS = 400
"""What shows the platform is in the header, or close to it."""


def platform_of(tag: str | None, text: str) -> str | None:
    """`tag` is the message code less its severity, and `text` the whole line. None unless just one platform fits."""
    start = text[:MAX_CHARACTERS]
    found = [name for name, (tags, lines) in _patterns().items() if tags.match(tag or "") or lines.search(start)]
    return found[0] if len(found) == 1 else None


@cache
def _patterns() -> dict[str, tuple[re.Pattern[str], re.Pattern[str]]]:
    return {name: (_any_of(syntax_of(name).log_tags), _any_of(syntax_of(name).log_lines)) for name in PLATFORMS}


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.ASCII)
