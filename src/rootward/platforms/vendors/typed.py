"""Matches a command as someone typed it with a platform's commands."""

import re
from typing import NamedTuple

from rootward.network.addresses import DEFAULT_VRF
from rootward.platforms.vendors.definitions import Command

_DIGIT = re.compile(r"\d")
_VRF = re.compile(r" vrf +([\w.-]+)", re.IGNORECASE)
_HARMLESS_PIPES = ("no-more", "nomore", "no-m", "no")


class Typed(NamedTuple):
    words: list[str]
    """Those after `show`."""
    is_filtered: bool
    vrf: str | None
    """The one VRF that it names, in its own case."""


class Match(NamedTuple):
    words: int
    is_narrowed: bool
    """It names one port or prefix, or every VRF, or filters the output."""
    vrf: str


ON_MOST_ROUTERS = ["show interfaces", "show ip route", "show ip bgp summary", "show ip ospf neighbor"]


def show_command(text: str) -> Typed | None:
    first, *pipes = text.lower().split("|")
    words = first.split()
    words = words[1:] if words[:1] in (["do"], ["run"]) else words  # From configuration mode.
    if not words or words[0] not in ("sh", "sho", "show"):
        return None
    named = _VRF.search(text.partition("|")[0])
    vrf = named[1] if named and named[1].lower() != "all" else None
    return Typed(words[1:], any(pipe.strip() not in _HARMLESS_PIPES for pipe in pipes), vrf)


def match(typed: Typed, command: Command) -> Match | None:
    """Any start of a word stands for it. A port, a number or a VRF may come between, as in `sh int Gi0/1 status`."""
    lengths = [len(words) for spelling in command.spellings if _holds(typed.words, words := spelling.split()[1:])]
    if not lengths:
        return None
    # A VRF has tables of its own, but only some of the device's interfaces.
    extra = 2 if typed.vrf and command.table != "interfaces" else 0
    return Match(max(lengths), typed.is_filtered or max(lengths) + extra < len(typed.words), typed.vrf or DEFAULT_VRF)


def _holds(typed: list[str], wanted: list[str]) -> bool:
    found = 0
    for before, word, after in zip(["", *typed], typed, [*typed[1:], ""], strict=False):
        if found == len(wanted):
            break
        if wanted[found].startswith(word) and (wanted[found] != "ipv6" or word.startswith("ipv")):
            found += 1
        elif not found or not ("vrf" in (before, word) or _DIGIT.search(word) or _DIGIT.match(after)):
            return False
    return found == len(wanted)
