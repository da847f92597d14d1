"""Series as they were written, gathered from every file."""

from array import array
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias

from rootward.knowledge.metrics import Meaning, MetricKnowledge, folded
from rootward.util.errors import InputError
from rootward.util.redact import redact

KIND = "metrics"
MAX_SERIES = 1_000_000
MAX_SAMPLES = 150_000_000
_LONGEST_SHOWN = 200
TEXT = "="
"""The label that holds a sample that is a word. No folded label can have this name."""

Labels: TypeAlias = dict[str, str]
Pairs: TypeAlias = "array[float]"
"""A time, its value, the next time, and so on."""


@dataclass(slots=True, eq=False)
class Written:
    """The samples of one name with one set of labels."""

    name: str
    meaning: Meaning
    labels: Labels
    file: str
    line: int
    pairs: Pairs
    is_nameless: bool = False
    """It has its file's name. A query has made it, and it may be a counter or its rate."""


class Samples:
    def __init__(self, knowledge: MetricKnowledge) -> None:
        self.knowledge = knowledge
        self.written: dict[object, Written] = {}
        self.routine = 0
        self.unknown: Counter[str] = Counter()
        self._passed_over: set[int] = set()
        self._samples = 0

    def __len__(self) -> int:
        return len(self.written) + len(self._passed_over)

    def series(self, name: str, labels: Mapping[str, object], file: str, line: int) -> Written | None:
        """None if no pack asks for its samples. It has then been counted."""
        texts = {
            key: str(value)
            for key, value in zip(_folded_keys(tuple(labels)), labels.values(), strict=True)
            if value is not None and value != ""
        }
        keys = sorted(texts)
        identity = (name, *keys, *map(texts.get, keys))
        if found := self.written.get(identity):
            return found
        self._make_room(file, line)
        if meaning := self.knowledge.meaning(name):
            found = self.written[identity] = Written(name, meaning, texts, file, line, array("d"))
        elif (mark := hash(identity)) not in self._passed_over:
            self._passed_over.add(mark)
            if self.knowledge.is_routine(name):
                self.routine += 1
            else:
                self.unknown[name] += 1
        return found

    def extend(self, series: Written, pairs: Pairs) -> None:
        """It may keep `pairs`."""
        self._count(len(pairs) // 2, series)
        if series.pairs:
            series.pairs.extend(pairs)
        else:
            series.pairs = pairs

    def add(self, series: Written, time: float, value: float | str) -> None:
        """A word becomes a series of its own that is 1 while the word holds, as an exporter would write it."""
        if isinstance(value, str):
            key = (id(series), value)
            if not (worded := self.written.get(key)):
                self._make_room(series.file, series.line)
                worded = self.written[key] = replace(series, labels=series.labels | {TEXT: value}, pairs=array("d"))
            series, value = worded, 1
        self._count(1, series)
        series.pairs.append(time)
        series.pairs.append(value)

    def _make_room(self, file: str, line: int) -> None:
        if len(self) >= MAX_SERIES:
            raise too_much(f"{MAX_SERIES:,} series", file, line)

    def _count(self, more: int, series: Written) -> None:
        self._samples += more
        if self._samples > MAX_SAMPLES:
            raise too_much(f"{MAX_SAMPLES:,} samples", series.file, series.line)


@lru_cache(maxsize=4096)
def _folded_keys(keys: tuple[str, ...]) -> list[str]:
    # Telegraf names a key by its whole path where two would have one name.
    return [folded("/".join(str(key).split("/")[-2:]).rpartition(":")[2]) for key in keys]


@lru_cache(maxsize=1 << 16)
def shown(name: str) -> str:
    """Only names leave these readers as text, and each passes through here."""
    return redact(name)[:_LONGEST_SHOWN]


class LimitError(InputError):
    """Ends the reading of all input: a diagnosis of some of the series would mislead."""


def too_much(limit: str, file: str, line: int) -> LimitError:
    return LimitError(f"more than {limit}", file, line, "ask for a shorter time, a longer step or fewer devices")
