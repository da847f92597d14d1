"""What a router's BGP policy does to one prefix."""

from typing import NamedTuple

from rootward.network.addresses import Prefix, covers, family_of
from rootward.network.citation import Citation
from rootward.network.config import Direction, RouteMapEntry, RouterConfig


class Ruling(NamedTuple):
    permits: bool | None
    """None if it turns on something other than the prefix."""
    evidence: tuple[Citation, ...] = ()
    entry: RouteMapEntry | None = None
    is_by_length: bool = False
    """Whether a list covers the prefix, and refuses only its length."""


def by_list(config: RouterConfig, name: str, prefix: Prefix) -> Ruling:
    entries = sorted(config.prefix_lists.get((family_of(prefix), name), []), key=lambda entry: entry.sequence)
    near_misses = []
    for entry in entries:
        if covers(entry.prefix, prefix):
            if entry.min_length <= prefix.prefixlen <= entry.max_length:
                return Ruling(entry.permits, (entry.source,))
            if entry.permits:
                near_misses.append(entry.source)
    return Ruling(False, tuple(near_misses or [entry.source for entry in entries[:2]]), is_by_length=bool(near_misses))


def by_map(config: RouterConfig, name: str, prefix: Prefix) -> Ruling:
    missed, is_open = Ruling(False), False
    for entry in sorted(config.route_maps.get(name, []), key=lambda entry: entry.sequence):
        lists = [by_list(config, each, prefix) for family, each in entry.prefix_lists if family == family_of(prefix)]
        if refusal := next((ruling for ruling in lists if not ruling.permits), None):
            missed = refusal if entry.permits else missed
        elif entry.has_other_matches or len(entry.prefix_lists) > len(lists):
            is_open = is_open or entry.permits
        else:
            evidence = (entry.source, *(source for ruling in lists for source in ruling.evidence))
            return Ruling(None if is_open and not entry.permits else entry.permits, evidence, entry)
    return Ruling(None) if is_open else missed


def towards(config: RouterConfig, peer: str, direction: Direction, prefix: Prefix) -> Ruling:
    ruling = Ruling(True)
    if peer not in config.peers:
        return ruling
    own = config.peers[peer].family(family_of(prefix))
    for policies, judge in ((own.prefix_lists, by_list), (own.route_maps, by_map)):
        if policy := policies.get(direction):
            ruling = judge(config, policy.value, prefix)
            ruling = ruling._replace(evidence=(*ruling.evidence, policy.source))
            if ruling.permits is False:
                break
    return ruling
