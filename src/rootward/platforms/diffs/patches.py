"""Diffs as tools and devices print them, and the text that one makes of a configuration."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rootward.network.bundle import DIFF, CommandOutput
from rootward.platforms.diffs.lines import steady
from rootward.platforms.diffs.stanzas import Line, as_set_lines, is_closer, is_statement, junos_paths, stanzas

_COMMAND = re.compile(r"sh\w* (?:arch\w* conf\w* diff|.*\bcompare\b|\S+ (?:named \S+ )?diffs?\b|diff\b)|.*\| *comp")
HUNK = re.compile(r"@@ -(\d{1,9})(?:,\d{1,9})? \+(\d{1,9})(?:,\d{1,9})? @@ ?(.*)")
JUNOS_LEVEL = re.compile(r"\[edit ?(.*)\]\s*$")
CONTEXTUAL = re.compile(r"\s*!? ?Contextual Config Diffs:")
_SIGNED = re.compile(r"( *)([-+]?)( *)(.*)")
_MAY_BE_HIDDEN = re.compile(r"(?<=^set name ).*|(?<=^authentication ).*|(?<=^community ).* \{")
"""These are secrets under some headings, so they are hidden in a hunk that shows none."""
_OPPOSITE = {"+": "-", "-": "+", " ": " "}


class Row(NamedTuple):
    sign: str
    """+, - or a blank."""
    text: str
    """With its indentation."""
    number: int
    """In the diff."""


@dataclass
class Hunk:
    heading: str = ""
    """What its lines are under, where the diff says."""
    starts: tuple[int, ...] = ()
    """Its first line in the old text and in the new."""
    rows: list[Row] = field(default_factory=list)

    def side(self, sign: str) -> list[Row]:
        return [row for row in self.rows if row.sign in (" ", sign)]


class MisfitError(Exception):
    def __init__(self, row: Row) -> None:
        self.row = row


@dataclass
class Patch:
    form: str
    """unified, contextual or junos."""
    hunks: list[Hunk]

    def reversed(self) -> "Patch":
        hunks = [
            Hunk(each.heading, each.starts[::-1], [row._replace(sign=_OPPOSITE[row.sign]) for row in each.rows])
            for each in self.hunks
        ]
        return Patch(self.form, hunks)

    @property
    def removals(self) -> int:
        return sum(row.sign == "-" and is_statement(row.text.strip()) for each in self.hunks for row in each.rows)

    def changed(self) -> Iterator[tuple[Row, tuple[str, ...]]]:
        """Each line that it adds or removes, with its headings as far as it shows them."""
        for hunk in self.hunks:
            for sign in "-+":
                rows = hunk.side(sign)
                for line in stanzas([row.text for row in rows]).walk():
                    top = line.path[0]
                    is_under = self.form == "junos" or not any(row.text.startswith(top) for row in rows)
                    if (row := rows[line.number - 1]).sign == sign:
                        yield row, (*([hunk.heading] if hunk.heading and is_under else []), *line.path)

    def applied(self, lines: Sequence[str]) -> list[str]:
        """Raises MisfitError if the text is not the one that the diff was made from."""
        if self.form == "junos":
            return _with_paths(self, [each for _, each in as_set_lines(stanzas(lines))])
        return _with_hunks(self.hunks, lines) if self.form == "unified" else _with_stanzas(self.hunks[0], list(lines))


def patch_in(output: CommandOutput) -> Patch | None:
    if output.command != DIFF and not _COMMAND.match(output.command):
        return None
    numbered = list(enumerate(output.output.splitlines(), 1))
    if any(HUNK.match(line) for _, line in numbered):
        return Patch("unified", list(_hunks(numbered, HUNK)))
    if (first := next((at for at, line in numbered if JUNOS_LEVEL.match(line)), None)) is not None:
        if any(line[:2] in ("+ ", "- ") for _, line in numbered[:first]):
            return None  # The paste has lost the level that these lines are under.
        patch = Patch("junos", list(_hunks(numbered, JUNOS_LEVEL)))
        rollbacks = [int(each) for each in re.findall(r"\b\d{1,2}\b", output.command.partition("roll")[2])]
        # Of two rollbacks, the lower is the newer.
        return patch.reversed() if len(rollbacks) == 2 and rollbacks[0] < rollbacks[1] else patch
    start = next((number for number, line in numbered if CONTEXTUAL.match(line)), None)
    if start is None and output.output.strip():
        return None
    parts = ((number, found) for number, line in numbered[start or 0 :] if (found := _SIGNED.fullmatch(line)))
    rows = [Row(found[2] or " ", found[1] + found[3] + found[4], number) for number, found in parts]
    patch = Patch("contextual", [Hunk(rows=rows)])
    # With no file named, IOS compares the running configuration with the saved one, and a plus is what was lost.
    files = output.command.split()[4:]
    is_from_now = output.command != DIFF and (not files or (len(files) > 1 and "running" in files[0]))
    return patch.reversed() if is_from_now else patch


def _hunks(numbered: list[tuple[int, str]], start: re.Pattern[str]) -> Iterator[Hunk]:
    hunk = None
    for number, line in numbered:
        if found := start.match(line):
            hunk = Hunk(found[3].strip(), (int(found[1]), int(found[2]))) if start is HUNK else Hunk(found[1])
            yield hunk
        elif hunk and line[:1] in ("+", "-", " "):
            hunk.rows.append(Row(line[0], line[1:], number))
        elif hunk and line[:1] == "!" and start is JUNOS_LEVEL:
            # A statement that was made inactive or active, or that has moved.
            words = line[1:].strip().removesuffix("{ ... }").rstrip("; ")
            if words.startswith(("inactive: ", "active: ")):
                state, _, rest = words.partition(" ")
                hunk.rows.append(Row("+" if state == "inactive:" else "-", f"inactive: {rest} {{ ... }}", number))


def _squeezed(line: str) -> str:
    return _MAY_BE_HIDDEN.sub("", steady(" ".join(line.partition(" ## ")[0].split())))


def _is_compared(text: str) -> bool:
    """Comments are not, since a collector adds its own and the device's hold times."""
    return is_statement(text) or is_closer(text)


def _with_hunks(hunks: list[Hunk], lines: Sequence[str]) -> list[str]:
    """Each goes where its lines are found, nearest to where it says that they are."""
    own = [(at, text) for at, line in enumerate(lines) if _is_compared(text := _squeezed(line))]
    texts, result = [text for _, text in own], list[str]()
    done = shift = 0
    for hunk in (
        each for each in hunks if any(row.sign != " " and _is_compared(row.text.strip()) for row in each.rows)
    ):
        old = [row for row in hunk.side("-") if _is_compared(_squeezed(row.text))]
        wanted = [_squeezed(row.text) for row in old]
        before = hunk.side("-").index(old[0]) if old else len(hunk.side("-"))
        said = hunk.starts[0] - bool(hunk.side("-")) + before
        found = (at for at, text in enumerate(texts) if wanted[:1] == [text] and texts[at : at + len(wanted)] == wanted)
        first = min(
            (at for at in found if own[at][0] >= done), key=lambda at: abs(own[at][0] - said - shift), default=None
        )
        if first is None and old:
            raise MisfitError(next((row for row, text in zip(old, wanted, strict=True) if text not in texts), old[0]))
        start = max(said + shift, done) if first is None else own[first][0]
        places = {row: own[(first or 0) + at][0] for at, row in enumerate(old)}
        result += lines[done:start]
        done, shift = start, start - said
        for row in hunk.rows:
            if row.sign == "+":
                result.append(row.text)
            elif row in places:
                result += lines[done : places[row] + (row.sign == " ")]
                done = places[row] + 1
    return [*result, *lines[done:]]


def _with_stanzas(hunk: Hunk, lines: list[str]) -> list[str]:
    """IOS lists what was added and then what was removed, each under its headings, and no other lines."""
    for sign in "-+":
        for line in stanzas([row.text for row in hunk.rows]).walk():
            row, above = hunk.rows[line.number - 1], line.parent
            is_within = above and above.parent and hunk.rows[above.number - 1].sign == sign
            if row.sign != sign or (is_within and sign == "-"):
                continue
            parent = _find(stanzas(lines), line.path[:-1])
            own = _find(parent, line.path[-1:]) if parent else None
            if not parent or (sign == "-") != bool(own):
                raise MisfitError(row)
            if own:
                lines = [*lines[: own.number - 1], *lines[own.last :]]
            else:
                at = parent.children[-1].last if parent.children else parent.number
                indent = parent.children[-1].indent if parent.children else parent.indent + 1
                lines = [*lines[:at], " " * indent + line.text, *lines[at:]]
    return lines


def _find(top: Line, path: Sequence[str]) -> Line | None:
    found: Line | None = top
    for text in path:
        found = next((each for each in found.children if each.text == text), None) if found else None
    return found


def _with_paths(patch: Patch, lines: list[str]) -> list[str]:
    """Gives the form of `set`, in which a statement is spelt the same however the braces fall."""
    for hunk in patch.hunks:
        at, sides = None, {sign: list(_set_lines(hunk, sign)) for sign in "-+"}
        kept = {text for _, text in sides["-"]} & {text for _, text in sides["+"]}
        for row, text in sorted([*sides["-"], *sides["+"]], key=lambda each: each[0].number):
            under = [place for place, each in enumerate(lines) if f"{each} ".startswith(f"{text} ")]
            if row.sign == " " or text in kept:
                at = under[-1] + 1 if under else at
            elif row.sign == "-":
                if not under:
                    raise MisfitError(row)
                at, lines = under[0], [each for each in lines if each != text]
            elif text in lines:
                raise MisfitError(row)
            else:
                at = _start_of(hunk, lines) if at is None else at
                lines.insert(at, text)
                at += 1
    return lines


def _set_lines(hunk: Hunk, sign: str) -> Iterator[tuple[Row, str]]:
    rows = hunk.side(sign)
    for line in stanzas([row.text for row in rows]).walk():
        is_folded = line.text.endswith("{ ... }")
        paths = junos_paths([each.removesuffix("{ ... }") for each in (hunk.heading, *line.path) if each])
        if line.text.startswith("inactive: "):
            yield rows[line.number - 1], f"deactivate {paths[0]}"
        if not line.children and not (is_folded and line.text.startswith("inactive: ")):
            yield from ((rows[line.number - 1], f"set {each}") for each in paths)


def _start_of(hunk: Hunk, lines: list[str]) -> int:
    """A new term comes before the one that the diff shows under it, or else last."""
    following = next((text for row, text in _set_lines(hunk, "+") if row.sign == " "), None)
    return next(
        (at for at, each in enumerate(lines) if following and f"{each} ".startswith(f"{following} ")), len(lines)
    )
