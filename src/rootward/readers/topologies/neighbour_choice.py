"""Finds the templates that may fit a piece of LLDP or CDP output, by the headings and labels that their rules spell."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from rootward.platforms.templates import ntc_template, ntc_template_names

_OF_NEIGHBOURS = re.compile(r"(?!.*local).*(?:lldp|cdp|isdp|_ip_neighbor_print)")
_RULE = re.compile(r"(?m)^ +(\^.*?)(?: -> .*)?$")
_VALUE = re.compile(r"\$\{\w+\}")
_EITHER_CASE = re.compile(r"\[([a-z])\1\]")
_SYNTAX = re.compile(r"\\.|\[[^\]]*\]")
_WORD = re.compile(r"[A-Za-z]{2,}")
_MIN_HEADER_WORDS = 2
_MIN_DETAIL_WORDS = 5
_MAX_TEMPLATES = 4

# These platforms print alike tables, and their templates look for no more than "Device ID".
_ANY_DEVICE_ID = re.compile(r"\^Device(?:\.\*| )ID")
_ALIKE_TABLES = {
    re.compile(r" *Device ID +Local Intf +Hold-time"): re.compile(r"cisco_(?:ios|nxos|xr)_show_lldp_neighbors"),
    re.compile(r" *Device[ -]ID +Local Intrfce +Ho?ldtme"): re.compile(r"cisco_(?:ios|nxos|xr)_show_cdp_neighbors"),
    re.compile(r" *Device ID +Intf +Holdtime"): re.compile(r"broadcom_icos_show_isdp_neighbors"),
}


class _Label(NamedTuple):
    """The start of one rule, up to the value that it takes."""

    template: str
    pattern: str
    words: int


@cache
def neighbour_templates() -> list[str]:
    return [name for name in ntc_template_names() if _OF_NEIGHBOURS.match(name)]


def table_templates(header: str) -> list[str]:
    for pattern, names in _ALIKE_TABLES.items():
        if pattern.match(header):
            return list(filter(names.fullmatch, neighbour_templates()))
    return _best(
        [label for label in _labels_in([header]) if not _ANY_DEVICE_ID.fullmatch(label.pattern)], _MIN_HEADER_WORDS
    )


def detail_templates(output: str, protocol: str = "") -> list[str]:
    return _best([label for label in _labels_in(output.splitlines()) if protocol in label.template], _MIN_DETAIL_WORDS)


def _best(labels: list[_Label], min_words: int) -> list[str]:
    """Best first. Platforms that share most of their labels are told apart by what their templates make of it."""
    scores: Counter[str] = Counter()
    for label in labels:
        scores[label.template] += label.words
    least = max(min_words, max(scores.values(), default=0) / 2)
    names = sorted((name for name in scores if scores[name] >= least), key=lambda name: (-scores[name], name))
    return names[:_MAX_TEMPLATES]


def _labels_in(lines: Iterable[str]) -> set[_Label]:
    by_word = _labels()
    found: set[_Label] = set()
    for line in set(lines):
        for word in by_word.keys() & _WORD.findall(line.lower()):
            found.update(label for label in by_word[word] if label not in found and _matches(label, line))
    return found


def _matches(label: _Label, line: str) -> bool:
    pattern = _compiled(label.pattern)
    return bool(pattern and pattern.match(line))


@cache
def _compiled(pattern: str) -> re.Pattern[str] | None:
    """The rule may have been cut inside a group."""
    for text in (pattern, pattern.rpartition("(")[0]):
        if _words(text):
            with suppress(re.error):
                return re.compile(text)
    return None


@cache
def _labels() -> dict[str, set[_Label]]:
    """By their first word, so that few are ever compiled."""
    by_word = defaultdict(set)
    for name in neighbour_templates():
        for rule in _RULE.findall(ntc_template(name)):
            pattern = ""
            for piece in _VALUE.split(rule.rstrip().replace("$$", "$")):
                pattern += piece
                if words := _words(pattern):
                    by_word[words[0]].add(_Label(name, pattern, len(words)))
                    break
                pattern += r"\S+"
    return by_word


def _words(pattern: str) -> list[str]:
    return _WORD.findall(_SYNTAX.sub(" ", _EITHER_CASE.sub(r"\1", pattern.lower())))
