"""One identity for a device, however it is written."""

import ipaddress
import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from unicodedata import normalize

# Junos puts the routing engine in the host name, before it or after it.
_ROUTING_ENGINE = re.compile(r"^re[01][.-]|[-_]re[01](?=\.|$)")
_DASH = re.compile("[\u2010-\u2014\u2212]")
_URL = re.compile(r"(?:[a-z][a-z0-9+]{0,15}://)?(\[[0-9a-f:.]+\]|[^/:]+)(?::\d{1,5})?(?:/.*)?")


@lru_cache(maxsize=1 << 18)
def as_address(text: str) -> str | None:
    """The usual spelling of an IP address, or None if the text is not one."""
    if not (text[:1].isdigit() or ":" in text):
        return None
    try:
        return str(ipaddress.ip_address(text.partition("/")[0].partition("%")[0]))
    except ValueError:
        return None


def as_number(text: str) -> int | None:
    """An AS number, written plain or dotted (RFC 5396)."""
    found = re.fullmatch(r"(?:AS ?)?(?:([0-9]{1,5})\.)?([0-9]{1,10})", text.strip(), re.IGNORECASE)
    return int(found[1] or 0) * 65536 + int(found[2]) if found else None


def bare_host(name: str) -> str:
    """The host in `leaf1:9116`, `https://leaf1/health` or `[2001:db8::1]:443`."""
    if (":" not in name and "/" not in name) or as_address(name):
        return name
    found = _URL.fullmatch(name.lower())
    if not found or (":" not in name):
        return name
    return name[found.start(1) : found.end(1)].strip("[]")


def name_stem(name: str) -> str:
    """What leaf1 and leaf27 share. Devices named alike usually do the same job."""
    return re.sub(r"\d+", "#", name.lower())


def plain_name(name: str) -> str:
    """The same in any case, with a word processor's dashes, and with accents as macOS stores them."""
    return (name if name.isascii() else _DASH.sub("-", normalize("NFKC", name))).lower()


def names_starting(in_order: Sequence[str], start: str) -> Sequence[str]:
    return in_order[bisect_left(in_order, start) : bisect_left(in_order, start + "\U0010ffff")]


class NameIndex:
    """Finds the known name that a spelling stands for. An ambiguous spelling finds none."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._whole: dict[str, str] = {}
        self._shortened: dict[str, str | None] = {}
        for name in names:
            self.add(name)

    def add(self, spelling: str, stands_for: str | None = None) -> None:
        folded, name = plain_name(spelling), stands_for or spelling
        self._whole.setdefault(folded, name)
        if "." in folded:
            for short in _shortenings(folded):
                self._shortened[short] = name if self._shortened.get(short, name) == name else None

    def redirect(self, into: Mapping[str, str]) -> None:
        """Whatever stood for one of these names now stands for another."""
        self._whole = {spelling: into.get(name, name) for spelling, name in self._whole.items()}
        self._shortened = {short: name and into.get(name, name) for short, name in self._shortened.items()}

    def find(self, spelling: str) -> str | None:
        folded = plain_name(spelling)
        if found := self._whole.get(folded):
            return found
        folded = bare_host(folded).rstrip(".")
        return self._find(folded) or self._find(_ROUTING_ENGINE.sub("", folded))

    def _find(self, folded: str) -> str | None:
        if found := self._whole.get(folded) or self._shortened.get(folded):
            return found
        # Only one side may lose its domain: leaf1.dc1 and leaf1.dc2 are different devices.
        return next((self._whole[short] for short in _shortenings(folded) if short in self._whole), None)


def _shortenings(name: str) -> list[str]:
    """`a.b.c` gives `a.b` and `a`. An address has no short form."""
    if "." not in name or as_address(name):
        return []
    labels = name.split(".")
    return [".".join(labels[:length]) for length in range(min(len(labels) - 1, 8), 0, -1)]
