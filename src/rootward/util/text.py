"""Makes users' text safe to show, and words small counts and lists."""

import re
from collections.abc import Collection, Iterable
from heapq import nsmallest

_SORTED_AT_MOST = 200

# Control characters, and the marks that reorder or break a displayed line.
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}[mK]|[\ufeff\u200b]")
_ODD_SPACE = re.compile("[\u00a0\u2007\u202f]")

_VALUE = r"""(?:"[^"]{0,256}"|'[^']{0,256}'|[^\s"',;&]+)"""
# Words that follow "password" in prose, where hiding them would only hide the meaning.
_PROSE = r"(?:for|from|is|was|has|of|to|on|in|and|or|not|mismatch|expired|changed?|failed|incorrect|auth\w*)\b"
_SECRETS = re.compile(
    rf"""(
        (?: pass(?:word|wd|phrase) | secret | key-string | (?:auth(?:entication)?|pre-?shared|api|private)[-_]?key
          | (?:tacacs|radius)(?:-server)?\ (?:\S{{1,64}}\ ){{0,4}}?key | isakmp\ key
          | message-digest-key\ \d{{1,3}}\ md5 | snmp(?:-server|\ v\w{{1,2}},)?\ community
          | snmp-server\ host\ \S{{1,64}}(?:\ (?:traps|informs|version\ \w{{1,2}}|vrf\ \S{{1,64}})){{0,3}}
          | \b(?:auth\ (?:md5|sha[-\d]{{0,4}})|priv\ (?:3?des|aes[-\ ]?\d{{0,3}})) | \bbearer
        ) ["']? (?:\ ?[=:]\ ?|\ (?!{_PROSE})) (?:(?:\d|encrypted|clear|sha512|ascii-text|cipher|simple)\ )?
        | (?:token|community) ["']?\ ?[=:]\ ?
    ) {_VALUE}
    | (://[^\s/:@]{{1,64}}:) [^\s/]{{1,256}} (?=@)""",
    re.IGNORECASE | re.VERBOSE,
)
_MAY_HOLD_SECRET = re.compile(r"pass|secret|key|snmp-server|communit|token|bearer|auth |priv |://[^\s/]{1,322}@")


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey instead of show."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def unstyled(text: str) -> str:
    """Undo what a terminal, a wiki or a mail program adds: colours, and spaces that are not the plain one."""
    return _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))


def redact(text: str) -> str:
    """Hide the passwords, keys and communities that command logs repeat."""
    return _SECRETS.sub(r"\1\2<redacted>", text) if _MAY_HOLD_SECRET.search(text.lower()) else text


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[str], most: int = 4) -> str:
    """`a, b and c`, or `a, b, c and 9 more`."""
    items = list(names)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def listed_in_order(names: Collection[str], most: int = 4) -> str:
    """Like `listed`, in natural order. Of very many names, only the shortest are put in order."""
    first = sorted(nsmallest(_SORTED_AT_MOST, names, key=lambda name: (len(name), name)), key=natural_order)
    return listed(first + [""] * (len(names) - len(first)), most)


def natural_order(name: str) -> list[tuple[int, str]]:
    """A sort key that puts leaf2 before leaf10."""
    parts = re.findall(r"([0-9]{1,18})|([^0-9]+)", name)
    return [(int(digits), "") if digits else (-1, letters) for digits, letters in parts]
