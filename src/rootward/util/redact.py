"""Hides passwords, keys and communities. Text passes through here once, as it comes in.

Lines keep their numbers, and every word but the secret stays, so that a configuration means what it did.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, repeat
from typing import Any

import re2

from rootward.util import secret_syntax as syntax
from rootward.util.patterns import byte_options
from rootward.util.secret_finder import Secret, secrets_in
from rootward.util.text import as_displayed

REDACTED = "<redacted>"

_MARK = re.compile(r"<(secret|encrypted) \d+>")
_SETTING_SECRET = re.compile(
    r"""(?:\b(?:\d\d?a?|encrypted) )?"?(?:<(secret|encrypted|redacted|removed) ?(\d*)>|\*{3,})"?"""
)
"""With how it was encoded, which the two ends of a session need not share."""
_MAX_HEADING_LENGTH, _MAX_DEPTH = 100, 20
_MAX_FLAT_SECTION = 1500
"""Bytes above a line in which its heading is sought, where indentation does not show it."""
_PROMPT = re.compile(r"^\S*\) ?# *")
_INDENT = re.compile(r"(?:[+!-](?= ))?[ \t]*")
_HUNK = re.compile(r"@@ -\d[\d,]* \+[\d,]+ @@ ?(.*)")
_UNSEEN = "hsrp\nconfig system snmp community"
_SHORT = 8
# A port's state is not a login's password, though both may be "admin".
_DEVICES_OWN_WORDS = r"(?!admin (?:down|up|state|status)\b)"


def redact(text: str) -> str:
    """For logs, alerts and messages, whose secrets nothing compares."""
    return _PLAIN.text(text)


def may_hold_secret(text: str) -> bool:
    return _keywords().search(text.encode(errors="replace")) is not None


def differ(a: str | None, b: str | None) -> bool:
    """Whether two redacted settings surely differ. Two hashes, or a hash and a password, may be of one secret."""
    if a is None or b is None:
        return a != b
    secrets = [found.groups() for text in (a, b) for found in _SETTING_SECRET.finditer(text)]
    are_comparable = all(kind == "secret" for kind, _ in secrets)
    ours, theirs = (_SETTING_SECRET.sub(r"<\2>" if are_comparable else "<>", text) for text in (a, b))
    return ours != theirs


class Redactor:
    """With `numbered`, equal secrets get equal numbers: `<secret 1>`, or `<encrypted 2>` if it cannot be decoded.

    `known` credentials are hidden wherever they stand.
    """

    def __init__(self, known: Iterable[str] = (), numbered: bool = False) -> None:
        self._numbers: dict[tuple[str, str], int] | None = {} if numbered else None
        longest_first = sorted(filter(None, set(known)), key=len, reverse=True)
        self._known = re.compile("|".join([_MARK.pattern, REDACTED, *map(_as_known, longest_first)]))
        self._knows_any = bool(longest_first)

    def text(self, text: str) -> str:
        data = text.encode(errors="surrogatepass")
        if _keywords().search(data):
            text = b"".join(self._parts(_without_private_keys(data))).decode(errors="surrogatepass")
        if self._knows_any:
            text = self._known.sub(lambda found: found[0] if _MARK.fullmatch(found[0]) else REDACTED, text)
        return text

    def field(self, name: str, text: str) -> str:
        """The value of a column, a label or a JSON field, whose name may say that all of it is secret."""
        if (
            text
            and is_secret_name(name)
            and not (syntax.HIDDEN.match(text) or syntax.SYNTAX.fullmatch(text.partition(" ")[0]))
        ):
            return self._mark(Secret(0, len(text), is_encoded=False), text)
        if text[:2] in ('{"', '["', "[{") and may_hold_secret(text):  # Tools and log shippers put JSON in strings.
            with suppress(ValueError, RecursionError):
                clean = self.value(inner := json.loads(text))
                return text if clean == inner else json.dumps(clean)
        return self.text(text)

    def row(self, header: Iterable[str], cells: Iterable[str]) -> list[str]:
        """A row may be wider than its header."""
        return list(map(self.field, chain(header, repeat("")), cells))

    def value(self, value: Any, name: str = "") -> Any:
        """A copy of a JSON or YAML value."""
        if isinstance(value, dict):
            return {key: self.value(item, str(key)) for key, item in value.items()}
        if isinstance(value, list):
            return [self.value(item, name) for item in value]
        if isinstance(value, str):
            return self.field(name, value)
        return self.field(name, str(value)) if type(value) is int and is_secret_name(name) else value

    def _parts(self, data: bytes) -> Iterator[bytes]:
        done, sections = 0, _Sections(data)
        for found in _keywords().finditer(data):
            if found.start() < done or syntax.OF_A_LOGIN.match(data, found.start()):
                continue
            start = max(data.rfind(b"\n", done, found.start()) + 1, done)
            end = len(data) if (end := data.find(b"\n", found.start())) < 0 else end
            line, below = data[start:end].decode(errors="surrogatepass"), data[end : end + 80].decode(errors="ignore")
            yield data[done:start]
            yield self._line(line, below, partial(sections.around, start, line)).encode(errors="surrogatepass")
            done = end
        yield data[done:]

    def _line(self, line: str, below: str, sections: Callable[[], str]) -> str:
        shown = line if line.isprintable() else as_displayed(line)
        secrets = secrets_in(shown, below, sections)
        parts, done = [], 0
        for secret in secrets:
            parts += [shown[done : secret.start], self._mark(secret, shown[secret.start : secret.end])]
            done = secret.end
        return "".join([*parts, shown[done:]]) if secrets else line

    def _mark(self, secret: Secret, written: str) -> str:
        if self._numbers is None:
            return REDACTED
        clear = _decoded(written) if secret.is_encoded or written.startswith("$9$") else written
        key = ("encrypted", written) if clear is None else ("secret", clear)
        return f"<{key[0]} {self._numbers.setdefault(key, len(self._numbers) + 1)}>"


@cache
def _keywords() -> Any:
    return re2.compile(syntax.KEYWORDS.replace(" ", r"[ \t\xa0\xc2]+").encode(), byte_options())


@cache
def _heading() -> re.Pattern[str]:
    return re.compile(syntax.HEADING)


@cache
def is_secret_name(name: str) -> bool:
    return syntax.SECRET_NAME.search(name[-60:]) is not None


def _as_known(secret: str) -> str:
    if len(secret) >= _SHORT:
        return re.escape(secret)
    # Within a word, an address or a port's name, a few equal characters are chance.
    return rf"(?<![^\W_])(?<!\w[./-]){_DEVICES_OWN_WORDS}{re.escape(secret)}(?![^\W_]|[./-]\w)"


def _without_private_keys(data: bytes) -> bytes:
    def emptied(found: re.Match[bytes]) -> bytes:
        return found[1] + REDACTED.encode() + b"\n" * found[2].count(b"\n") if found[2] else found[0]

    return syntax.PRIVATE_KEY.sub(emptied, data) if b"PRIVATE KEY" in data else data


class _Sections:
    """Follows the indentation of a text downwards, as far as it is asked to."""

    def __init__(self, data: bytes) -> None:
        self._data, self._reached = data, 0
        self._open: list[tuple[int, str]] = []

    def around(self, start: int, line: str) -> str:
        """The sections that enclose the line, outermost first: by its prompt, its indentation or a heading above."""
        mode = syntax.MODE.search(line)
        known = mode[1].replace("-", "\n") if mode else self._flat(start, _depth(line))
        return "\n".join(filter(None, (self._indented(start, line), known)))

    def _flat(self, start: int, depth: int) -> str:
        for above in reversed(self._data[max(start - _MAX_FLAT_SECTION, 0) : start].splitlines()):
            text = above.decode(errors="ignore")
            if text.strip() and _depth(text) != depth:
                break
            if heading := _heading().match(_PROMPT.sub("", text.strip())):
                return syntax.SECTIONS[(heading.lastindex or 0) - 1]
        return ""

    def _indented(self, start: int, line: str) -> str:
        """The lines above that are indented less and less."""
        if not (depth := _depth(line)):
            return ""
        for above in self._data[self._reached : start].decode(errors="ignore").splitlines():
            if hunk := _HUNK.match(above):
                # Its lines are under the heading that git names, or else under one that nobody knows.
                self._open = [(0, hunk[1][:_MAX_HEADING_LENGTH] or _UNSEEN)]
            elif above.strip(" \t!#"):
                indent = _depth(above)
                if indent == 1 and self._open and self._open[0][1] == _UNSEEN:
                    self._open.clear()
                while self._open and self._open[-1][0] >= indent:
                    self._open.pop()
                self._open.append((indent, above[indent : indent + _MAX_HEADING_LENGTH]))
        self._reached = start
        headings = [heading for indent, heading in self._open[-_MAX_DEPTH:] if indent < depth]
        # Elsewhere than in SNMP, Junos's communities have no braces.
        return "\n".join([*headings, *(["snmp"] if _UNSEEN in headings and line.rstrip().endswith("{") else [])])


def _depth(line: str) -> int:
    indent = _INDENT.match(line)
    return indent.end() if indent else 0


def _decoded(written: str) -> str | None:
    """Cisco's type 7 and Juniper's $9$ are reversible, and salted: one secret has many spellings."""
    with suppress(ValueError, LookupError):
        if written.startswith("$9$"):
            from netconan.utils.juniper_secrets import juniper_decrypt

            return str(juniper_decrypt(written))
        if re.fullmatch(r"[0-5][0-9](?:[0-9A-Fa-f]{2})+", written):
            from passlib.hash import cisco_type7

            clear = str(cisco_type7.decode(written.upper()))
            return clear if clear.isascii() and clear.isprintable() else None
    return None


_PLAIN = Redactor()
