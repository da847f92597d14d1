"""What a router's policy does to one route. A condition that cannot be judged makes the answer "perhaps"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from rootward.dataplane.filtering import Crossing, applies
from rootward.dataplane.flow import Flow
from rootward.dataplane.unmodelled import in_policies
from rootward.network.addresses import Address, Prefix, as_ip, covers, family_of, host_prefix
from rootward.network.citation import Citation, Cited
from rootward.network.config.device import DeviceConfig
from rootward.network.config.policy import (
    Direction,
    Filters,
    PatternEntry,
    PolicyTerm,
    PrefixListEntry,
    RouteMatch,
    RouteSet,
)
from rootward.util.patterns import linear_pattern

_DEEPEST_CALL = 8
_NUMBERS = ("local_preference", "metric", "weight", "tag", "distance")
_NUMBER = re.compile(r"[+-]?\d{1,10}")
ORIGINS = ("igp", "egp", "incomplete")


class Attributes(NamedTuple):
    """A route, as a policy sees it."""

    prefix: Prefix
    protocol: str = "bgp"
    metric: int = 0
    tag: int = 0
    route_type: str = "internal"
    """internal, or type-1 or type-2 for OSPF's external routes, or external for those of other protocols."""
    next_hop: Address | None = None
    interface: str | None = None
    neighbor: Address | None = None
    as_path: tuple[int, ...] = ()
    communities: frozenset[str] = frozenset()
    local_preference: int = 100
    weight: int = 0
    origin: int = 0
    """A position in ORIGINS."""
    distance: int | None = None
    is_known: bool = True
    """False if only the prefix is."""


class Ruling(NamedTuple):
    permits: bool | None
    """None if it turns on something that is not known."""
    route: Attributes
    evidence: tuple[Citation, ...] = ()
    """The deciding line comes first."""
    sets: tuple[RouteSet, ...] = ()
    is_by_length: bool = False
    """Whether a list covers the prefix, and refuses only its length."""
    is_implicit: bool = False
    """Whether no line denies it, and only none permits it."""
    undefined: Cited[str] | None = None
    """The name that decided, by not being defined."""
    unread: Citation | None = None
    """A line that is not modelled, in a policy or a list that the route was put to."""

    def set_by(self, attribute: str) -> RouteSet | None:
        return next((each for each in reversed(self.sets) if each.attribute == attribute), None)


def filtered(
    config: DeviceConfig, filters: Filters, route: Attributes, default: bool = True, sees_bgp: bool = True
) -> Ruling:
    """`default` is what the protocol does with a route that a chain of policies leaves undecided."""
    if not filters:
        return Ruling(default, route, is_implicit=True)
    run = _Run(config, route, sees_bgp=sees_bgp)
    ruling = run.through_filters(filters, default)
    unread = next(in_policies(config, run.names), None) if config.unmodelled else None
    return ruling._replace(unread=unread) if unread else ruling


def towards(config: DeviceConfig, peer: str, direction: Direction, prefix: Prefix) -> Ruling:
    """For a route of which only the prefix is known."""
    route = Attributes(prefix, is_known=False)
    if peer not in config.peers:
        return Ruling(True, route)
    own = config.peers[peer].family(family_of(prefix))
    return filtered(config, own.imports if direction == "in" else own.exports, route)


def by_prefix(entries: Iterable[PrefixListEntry], route: Attributes) -> Ruling:
    prefix, near_misses = route.prefix, []
    entries = sorted(entries, key=lambda entry: entry.sequence)
    for entry in entries:
        if covers(entry.prefix, prefix):
            if entry.min_length <= prefix.prefixlen <= entry.max_length:
                return Ruling(entry.permits, route, (entry.source,))
            if entry.permits:
                near_misses.append(entry.source)
    evidence = tuple(near_misses or [entry.source for entry in entries[:2]])
    return Ruling(False, route, evidence, is_by_length=bool(near_misses), is_implicit=True)


@dataclass
class _Run:
    config: DeviceConfig
    route: Attributes
    sets: list[RouteSet] = field(default_factory=list)
    possible: dict[bool, Citation] = field(default_factory=dict)
    """What the terms that may have matched would have decided."""
    missed: Ruling | None = None
    """Why the last permitting term did not match."""
    passed: Citation | None = None
    depth: int = 0
    names: set[str] = field(default_factory=set)
    """Of the policies and lists that it has used."""
    sees_bgp: bool = True

    def through_filters(self, filters: Filters, default: bool) -> Ruling:
        lists = (("prefix_list", filters.prefix_list), ("acl", filters.acl), ("as_path_list", filters.as_path_list))
        evidence: tuple[Citation, ...] = ()
        for kind, name in lists:
            if name:
                ruling = self._listed(kind, name)
                if not ruling.permits:
                    return ruling._replace(evidence=(*ruling.evidence, name.source))
                evidence += ruling.evidence
        if not filters.policies:
            return Ruling(default, self.route, evidence)
        for name in filters.policies:
            if decided := self._policy(name):
                return self._settled(decided._replace(evidence=(*decided.evidence, name.source)))
        if fallback := next((each for each in reversed(self.sets) if each.attribute == "default_action"), None):
            return self._settled(Ruling(fallback.values[0] in ("permit", "accept"), self.route, (fallback.source,)))
        return self._settled(self._undecided(default, filters.policies[-1].source))

    def _settled(self, ruling: Ruling) -> Ruling:
        ruling = ruling._replace(route=self.route, sets=tuple(self.sets))
        if ruling.permits is not None and (doubt := self.possible.get(not ruling.permits)):
            return ruling._replace(permits=None, evidence=(doubt, *ruling.evidence))
        return ruling

    def _undecided(self, permits: bool, source: Citation) -> Ruling:
        missed = self.missed if self.missed and not permits else Ruling(permits, self.route)
        return missed._replace(permits=permits, evidence=(*missed.evidence, source), is_implicit=True)

    def _policy(self, name: Cited[str]) -> Ruling | None:
        """None if it leaves the route to the next policy."""
        self.names.add(name.value)
        if not (policy := self.config.policies.get(name.value)):
            return self._not_defined(name, "policies", self.config.behavior.undefined_policy)
        self.passed = None
        decided = self._terms(policy.terms)
        if decided and decided[0] != "next_policy":
            return Ruling(decided[0] == "permit", self.route, decided[1])
        if self.passed:
            return Ruling(True, self.route, (self.passed,))
        return None if policy.falls_through else self._undecided(False, policy.source)

    def _not_defined(self, name: Cited[str], section: str, outcome: str) -> Ruling:
        if section not in self.config.whole_sections:
            return Ruling(None, self.route, (name.source,))
        return Ruling(outcome == "permit", self.route, (name.source,), undefined=name)

    def _terms(self, terms: list[PolicyTerm]) -> tuple[str, tuple[Citation, ...]] | None:
        first = -1
        for term in sorted(terms, key=lambda term: term.sequence):
            if term.sequence < first:
                continue
            match = self._all(term.matches)
            if match.permits is None:
                self._doubt(term, match.evidence[0] if match.evidence else term.source)
            if not match.permits:
                if term.action != "deny" and match.permits is False:
                    is_closer = not (self.missed and self.missed.is_by_length) or match.is_by_length
                    self.missed = match if is_closer else self.missed
                if decided := self._terms(term.otherwise):
                    return decided
                continue
            for each in term.sets:
                self._set(each)
            if decided := self._terms(term.then):
                return decided[0], (*decided[1], *match.evidence)
            if term.action == "pass":
                self.passed, first = term.source, term.continues_at or -1
            elif term.action != "next_term":
                return term.action, (term.source, *match.evidence)
        return None

    def _doubt(self, term: PolicyTerm, source: Citation) -> None:
        if term.action in ("permit", "deny", "pass"):
            self.possible.setdefault(term.action != "deny", source)
        for each in term.then:
            self._doubt(each, source)

    def _all(self, matches: list[RouteMatch]) -> Ruling:
        rulings = []
        for each in matches:
            if (ruling := self._match(each)).permits is False:
                return ruling
            rulings.append(ruling)
        evidence = tuple(source for each in rulings for source in each.evidence)
        return next((each for each in rulings if each.permits is None), Ruling(True, self.route, evidence))

    def _any(self, rulings: list[Ruling], source: Citation) -> Ruling:
        for wanted in (True, None, False):
            if found := next((each for each in rulings if each.permits is wanted), None):
                return found
        return Ruling(False, self.route, (source,))

    def _match(self, match: RouteMatch) -> Ruling:
        if match.kind in ("as_path_list", "community_list") and not self.sees_bgp:
            return Ruling(True, self.route)
        if match.kind == "all":
            ruling = self._all(match.parts)
        elif match.kind == "any":
            ruling = self._any(list(map(self._match, match.parts)), match.source)
        elif match.kind == "prefixes":
            ruling = by_prefix(match.prefixes, self.route)
        elif match.kind.endswith(("_list", "acl", "policy")):
            names = (Cited(name, match.source) for name in match.values)
            ruling = self._any([self._listed(match.kind, name) for name in names], match.source)
        else:
            ruling = Ruling(self._has_value(match), self.route, (match.source,))
        if match.is_negated and ruling.permits is not None:
            return Ruling(not ruling.permits, self.route, ruling.evidence)
        return ruling

    def _has_value(self, match: RouteMatch) -> bool | None:
        route = self.route
        if match.kind == "family":
            return family_of(route.prefix) in match.values
        if match.kind == "unknown" or not route.is_known:
            return None
        if match.kind == "route_type":
            return route.route_type in match.values or ("external" in match.values and route.route_type != "internal")
        if match.kind in ("next_hop", "neighbor"):
            return getattr(route, match.kind) in map(as_ip, match.values)
        return str(getattr(route, match.kind)) in match.values

    def _listed(self, kind: str, name: Cited[str]) -> Ruling:
        config, route = self.config, self.route
        self.names.add(name.value)
        if kind == "policy":
            if self.depth >= _DEEPEST_CALL:
                return Ruling(None, route, (name.source,))
            called = _Run(config, route, depth=self.depth + 1, names=self.names)
            ruling = called.through_filters(Filters([name]), default=route.protocol == "bgp")
            self.route, self.sets = called.route, self.sets + called.sets
            return ruling
        if kind not in ("prefix_list", "acl") and not route.is_known:
            return Ruling(None, route, (name.source,))
        if kind.startswith("next_hop"):
            if not route.next_hop:
                return Ruling(False, route, (name.source,))
            route = route._replace(prefix=host_prefix(route.next_hop))
        if kind in ("prefix_list", "next_hop_list"):
            return self._by_prefix_list(name, route)
        if kind.endswith("acl"):
            return self._by_acl(name, route)
        if kind == "community_list":
            entries, text = config.community_lists.get(name.value), " ".join(sorted(route.communities))
        else:
            entries, text = config.as_path_lists.get(name.value), " ".join(map(str, route.as_path))
        return self._not_defined(name, "policies", "deny") if entries is None else _by_pattern(entries, text, route)

    def _by_prefix_list(self, name: Cited[str], route: Attributes) -> Ruling:
        lists = self.config.prefix_lists
        if (entries := lists.get((family_of(route.prefix), name.value))) is not None:
            return by_prefix(entries, route)
        if ("ipv4", name.value) in lists or ("ipv6", name.value) in lists:
            return Ruling(False, route, (name.source,), is_implicit=True)
        return self._not_defined(name, "policies", self.config.behavior.undefined_prefix_list)

    def _by_acl(self, name: Cited[str], route: Attributes) -> Ruling:
        """An ACL's source is matched against the network, and its destination against the mask."""
        if not (acl := self.config.acls.get((family_of(route.prefix), name.value))):
            return self._not_defined(name, "acls", self.config.behavior.undefined_prefix_list)
        crossing = Crossing(Flow(route.prefix.netmask, "ip", source=route.prefix.network_address))
        for rule in acl.rules:
            if rule.action and (holds := applies(rule, crossing)) is not False:
                return Ruling(holds and not rule.denies, route, (rule.source,))
        return Ruling(False, route, tuple(rule.source for rule in acl.rules[:2]), is_implicit=True)

    def _set(self, change: RouteSet) -> None:
        self.sets.append(change)
        route, (_, attribute, values) = self.route, change
        new: dict[str, Any] = {}
        if attribute in _NUMBERS and len(values) == 1 and _NUMBER.fullmatch(values[0]):
            base = (getattr(route, attribute) or 0) if values[0][0] in "+-" else 0
            new[attribute] = max(base + int(values[0]), 0)
        elif attribute == "origin" and values[0] in ORIGINS:
            new[attribute] = ORIGINS.index(values[0])
        elif attribute == "communities":
            new[attribute] = frozenset(values) - {"none"}
        elif attribute == "add_communities":
            new["communities"] = route.communities | set(values)
        elif attribute == "delete_communities":
            entries = [each for name in values for each in self.config.community_lists.get(name, []) if each.permits]
            patterns = [linear_pattern(pattern) for each in entries for pattern in each.patterns]
            kept = (each for each in route.communities if not any(one and one.search(each) for one in patterns))
            new["communities"] = frozenset(kept)
        elif attribute == "prepend":
            added = (route.as_path[:1] if each == "last-as" else _as_numbers(each) for each in values)
            new["as_path"] = (*(asn for each in added for asn in each), *route.as_path)
        self.route = route._replace(**new)


@lru_cache(maxsize=1024)
def _as_numbers(text: str) -> tuple[int, ...]:
    return (int(text),) if _NUMBER.fullmatch(text) else ()


def _by_pattern(entries: list[PatternEntry], text: str, route: Attributes) -> Ruling:
    for entry in entries:
        patterns = list(map(linear_pattern, entry.patterns))
        if not all(patterns):
            return Ruling(None, route, (entry.source,))
        if all(each and each.search(text) for each in patterns):
            return Ruling(entry.permits, route, (entry.source,))
    return Ruling(False, route, tuple(each.source for each in entries[:2]), is_implicit=True)
