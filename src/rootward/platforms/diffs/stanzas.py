"""A text as lines under their headings, by its indentation."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from rootward.platforms.diffs.lines import is_volatile

MAX_DEPTH = 64
_CLOSER = re.compile(r"\}|next$|end$|endif$|exit\b|end-|quit$")
_COMMENT = ("!", "#", "/*")
_LIST = re.compile(r"(.*?) \[ ?(.*?) ?\](.*)")


@dataclass(eq=False, slots=True)
class Line:
    text: str
    """With its blanks squeezed."""
    number: int
    indent: int
    parent: "Line | None" = None
    children: list["Line"] = field(default_factory=list)
    last: int = 0
    """The number of its stanza's last line, which may be one that closes it."""

    @property
    def path(self) -> tuple[str, ...]:
        return (*self.parent.path, self.text) if self.parent else ()

    def walk(self) -> Iterator["Line"]:
        """All that is under it."""
        for child in self.children:
            yield child
            yield from child.walk()


def is_closer(text: str) -> bool:
    return _CLOSER.match(text) is not None


def is_statement(text: str) -> bool:
    return bool(text) and not (text.startswith(_COMMENT) or is_closer(text) or is_volatile(text))


def stanzas(lines: Sequence[str], statements: Container[int] | None = None) -> Line:
    """The top has no text. `statements` are the numbers of the lines that count, where a reader has told them apart."""
    stack = [top := Line("", 0, -1)]
    for number, line in enumerate(lines, 1):
        text, indent = " ".join(line.partition(" ## ")[0].split()), len(line) - len(line.lstrip())
        if is_statement(text) and (statements is None or number in statements):
            while stack[-1].indent >= indent or len(stack) > MAX_DEPTH:
                stack.pop()
            stack[-1].children.append(own := Line(text, number, indent, stack[-1]))
            stack.append(own)
            for each in stack:
                each.last = number
        elif is_closer(text):
            # The `end` of a whole configuration closes no stanza.
            is_own = text != "end" or any(each.text.startswith("config ") for each in stack)
            for each in (each for each in stack if is_own and each.indent <= indent):
                each.last = number
    return top


def is_set_form(top: Line) -> bool:
    return any(each.text.startswith("set ") for each in top.children)


def junos_paths(path: Sequence[str]) -> list[str]:
    """A Junos line as it stands after `set`, once for each member of its list."""
    words = " ".join(each.removeprefix("set ").removeprefix("inactive: ").rstrip(";{ ") for each in path)
    if found := _LIST.fullmatch(words):
        return [f"{found[1]} {member}{found[3]}" for member in found[2].split()]
    return [words]


def as_set_lines(top: Line) -> list[tuple[int, str]]:
    """Of a Junos configuration in either form, each with the number of the line that it came from."""
    found = []
    for line in top.walk():
        if line.text.startswith("deactivate "):
            found.append((line.number, line.text))
        elif not line.children:
            found += [(line.number, f"set {each}") for each in junos_paths(line.path)]
        if line.text.startswith("inactive: "):
            found.append((line.number, f"deactivate {junos_paths(line.path)[0]}"))
    return found
