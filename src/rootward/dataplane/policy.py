"""What a router's BGP policy does to one prefix."""

import re
from ipaddress import IPv4Network
from typing import NamedTuple

from rootward.network.device import Citation
from rootward.platforms.frr.config import MapEntry, RouterConfig
from rootward.platforms.linux.routes import as_prefix
from rootward.platforms.output import PREFIX


class Ruling(NamedTuple):
    permits: bool | None
    """None if it turns on something other than the prefix."""
    evidence: tuple[Citation, ...] = ()
    entry: MapEntry | None = None
    is_by_length: bool = False
    """Whether a list covers the prefix, and refuses only its length."""


def by_list(config: RouterConfig, name: str, prefix: IPv4Network) -> Ruling:
    pattern = rf"ip prefix-list {re.escape(name)} (?:seq (\d{{1,10}}) )?(permit|deny) ({PREFIX}|any)"
    pattern += r"(?: ge (\d\d?))?(?: le (\d\d?))?"
    lines = sorted(config.top.all(pattern), key=lambda line: int(line(1) or 0))
    near_misses = []
    for line in lines:
        block = as_prefix("default" if line(3) == "any" else line(3))
        least = int(line(4) or block.prefixlen)
        most = int(line(5) or (32 if line(4) or line(3) == "any" else block.prefixlen))
        if prefix.subnet_of(block):
            if least <= prefix.prefixlen <= most:
                return Ruling(line(2) == "permit", (line.seen,))
            near_misses += [line.seen] * (line(2) == "permit")
    return Ruling(False, tuple(near_misses or [line.seen for line in lines[:2]]), is_by_length=bool(near_misses))


def by_map(config: RouterConfig, name: str, prefix: IPv4Network) -> Ruling:
    missed, is_open = Ruling(False), False
    for entry in sorted(config.route_maps.get(name, []), key=lambda entry: entry.order):
        lists = [by_list(config, line(), prefix) for line in entry.section.all(r"match ip address prefix-list (\S+)")]
        if refusal := next((ruling for ruling in lists if not ruling.permits), None):
            missed = refusal if entry.permits else missed
        elif len(list(entry.section.all("match "))) > len(lists):
            is_open = is_open or entry.permits
        else:
            evidence = (entry.section.lines[0], *(seen for ruling in lists for seen in ruling.evidence))
            return Ruling(None if is_open and not entry.permits else entry.permits, evidence, entry)
    return Ruling(None) if is_open else missed


def towards(config: RouterConfig, peer: str, direction: str, prefix: IPv4Network) -> Ruling:
    """`direction` is `in` or `out`."""
    ruling = Ruling(True)
    for kind, judge in (("prefix-list", by_list), ("route-map", by_map)):
        if line := config.of_peer(peer, rf"{kind} (\S+) {direction}$"):
            ruling = judge(config, line(), prefix)
            ruling = ruling._replace(evidence=(*ruling.evidence, line.seen))
            if ruling.permits is False:
                break
    return ruling
