"""The metrics of all loaded packs: what a name means, however a collector spells it."""

import re
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from rootward.knowledge.metric_schema import Metric
from rootward.knowledge.patterns import Pattern, PatternSet
from rootward.knowledge.schema import Pack
from rootward.model.series import Form

_LONGEST_NAME = 400
_MODULE = re.compile(r"(?<![^/])[\w.-]+:")
_NOT_A_WORD = re.compile(r"[\W_]+")
_RULE = re.compile(r"\w+:(\w+):([\w:]+)")
"""Prometheus's custom for a recording rule: level:metric:operations."""
_DERIVED = re.compile(
    r"(.+?)_(?:(?:i?rate|(increase|delta))_?(?:(\d{1,5})([smh]))?|per_sec(?:ond)?|ps)(?:_(?:sum|avg|max))?"
)
_DERIVED_BEFORE = re.compile(r"(?:\w+_)?(derivative|difference)_(.+)")
"""As InfluxQL heads a column."""
_AGGREGATED = re.compile(r"(?:(?:sum|avg|mean|min|max|last)_?(?:\d+[smh])?(?:_|$))*")
_SECONDS = {"s": 1, "m": 60, "h": 3600}


class Meaning(NamedTuple):
    """Of a name. Its labels choose among the entries."""

    entries: Sequence[tuple[int, Metric]]
    """Each with its place in the packs."""
    known_as: str
    """The pack's name, folded."""
    form: Form | None = None
    """If the name says that it is derived from a counter."""
    scale: float = 1


@lru_cache(maxsize=1 << 14)
def folded(name: str) -> str:
    """`/openconfig-interfaces:state/in-octets` gives state_in_octets. Collectors differ in just these things."""
    path = _MODULE.sub("", name) if "/" in name else name
    return _NOT_A_WORD.sub("_", path).strip("_").lower()


class MetricKnowledge:
    def __init__(self, packs: Sequence[Pack]) -> None:
        """Where packs disagree, the earlier one wins."""
        self.entries = [entry for pack in packs for entry in pack.metrics]
        self.routine = [source for pack in packs for source in pack.routine_metrics]
        self._by_name: dict[str, list[tuple[int, Metric]]] = {}
        for place, entry in enumerate(self.entries):
            for name in dict.fromkeys(map(folded, entry.names)):
                self._by_name.setdefault(name, []).append((place, entry))
        self.meaning = lru_cache(maxsize=1 << 14)(self._meaning)
        self.is_routine = lru_cache(maxsize=1 << 14)(self._is_routine)
        self._pattern = cache(Pattern)
        self.search = lru_cache(maxsize=1 << 14)(self._search)

    @cached_property
    def labels(self) -> frozenset[str]:
        """Those that some entry reads."""
        named = (
            (
                *each.device,
                *each.port,
                *each.if_index,
                *each.peer,
                *each.part,
                *each.joined_by,
                *"|".join(each.when).split("|"),
            )
            for each in self.entries
        )
        return frozenset(folded(label) for labels in named for label in labels if label)

    def is_field(self, heading: str) -> bool:
        """Whether it would be a known name after a measurement's, as `bytes_recv` is after `net`."""
        return "_" in heading and any(name.endswith(f"_{heading.lower()}") for name in self._by_name)

    def _search(self, source: str, text: str) -> dict[str, str] | None:
        return self._pattern(source).search(text.encode(errors="replace"))

    def prometheus_selector(self) -> str:
        """RE2 for `__name__=~`: the names that are worth fetching, with any prefix that a collector gives them."""
        wanted = [entry for entry in self.entries if entry.prometheus and entry.means != "routine"]
        whole, ends = (
            dict.fromkeys(folded(name) for entry in wanted if entry.whole == is_whole for name in entry.names)
            for is_whole in (True, False)
        )
        return f"(?i:{'|'.join([*whole, '(?:.*_)?(?:' + '|'.join(ends) + ')'])})(?:_total|_info)?"

    def named_in(self, title: str) -> str | None:
        """The longest start of a file's name that is a metric's name."""
        words = folded(title[:_LONGEST_NAME]).split("_")[:20]
        if words[0] in ("rate", "irate") and (name := self.named_in("_".join(words[1:]))):
            return f"{name}_rate"
        runs = ("_".join(words[:end]) for end in range(len(words), 0, -1))
        return next((run for run in runs if self.meaning(run)), None)

    def _meaning(self, name: str) -> Meaning | None:
        if len(name) > _LONGEST_NAME:
            return None
        if rule := _RULE.fullmatch(name):
            operations = folded(rule[2])
            name = f"{rule[1]}_{_AGGREGATED.sub('', operations, count=1)}"
        name = folded(name)
        if before := _DERIVED_BEFORE.fullmatch(name):
            name = f"{before[2]}_{'delta' if before[1] == 'difference' else 'rate'}"
        if found := self._plain(name):
            return found
        if not (derived := _DERIVED.fullmatch(name)) or not (found := self._plain(derived[1])):
            return None
        if not (counters := [(place, entry) for place, entry in found.entries if entry.form != "level"]):
            return None
        if derived[2] and derived[3]:  # The growth over a window, which is seldom the step.
            return Meaning(counters, found.known_as, "rate", 1 / max(int(derived[3]) * _SECONDS[derived[4]], 1))
        return Meaning(counters, found.known_as, "increase" if derived[2] else "rate")

    def _plain(self, name: str) -> Meaning | None:
        """The longest end of the name that a pack has."""
        words = name.split("_")
        for start in range(len(words)):
            end = "_".join(words[start:])
            for spelling in (end, f"{end}_total", end.removesuffix("_total"), end.removesuffix("_info")):
                if entries := [each for each in self._by_name.get(spelling, ()) if not (start and each[1].whole)]:
                    return Meaning(entries, spelling)
        return None

    def _is_routine(self, name: str) -> bool:
        return bool(self.routine) and bool(self._routine.all(folded(name[:_LONGEST_NAME]).encode(errors="replace")))

    @cached_property
    def _routine(self) -> PatternSet:
        return PatternSet([f"^(?:{source})$" for source in self.routine])
