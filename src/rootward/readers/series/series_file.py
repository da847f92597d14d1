"""What the formats share while one file is read: its series, their samples, and what could not be read."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import PurePath

from rootward.readers.coverage import Line
from rootward.readers.reading import Reading
from rootward.readers.series.samples import Written
from rootward.readers.sources import Text
from rootward.util.errors import InputError
from rootward.util.redact import redact

NAMELESS = "(no name)"
_LONGEST_LINE = 1 << 20
_NO_READING = frozenset(("", "-", "--", "n/a", "na", "#n/a", "null", "nil", "none", "undefined"))


class SeriesFile:
    def __init__(self, name: str, reading: Reading) -> None:
        self.name, self.reading, self.samples = name, reading, reading.series_samples()
        self._count = 0
        self._gaps: set[str] = set()
        self._damage: InputError | None = None

    def series(self, name: str | None, labels: Mapping[str, object], line: int) -> Written | None:
        """Ask once for each series of the file. None if its samples are not needed."""
        self._count += 1
        series = self.samples.series(name or self._metric_in_its_name, labels, self.name, line)
        if series and not name:
            series.is_nameless = True
        return series

    def add(self, series: Written, time: float, value: str | float, line: int) -> None:
        """A value may be a number in quotes, or a word."""
        try:
            self.samples.add(series, time, float(value))
        except (ValueError, OverflowError):
            if (word := str(value).strip()).lower() in _NO_READING:
                return
            if any(entry.takes_words for _, entry in series.meaning.entries):
                self.samples.add(series, time, word)
            else:
                cause = f'a sample is no number: {series.name} is "{word[:40]}"'
                self.note_gap(line, cause, "save the values as plain numbers, with no units")

    @cached_property
    def device_in_its_name(self) -> str:
        return PurePath(self.name).name.partition(".")[0]

    @cached_property
    def _metric_in_its_name(self) -> str:
        if name := self.samples.knowledge.named_in(PurePath(self.name).name):
            return name
        cause = "these series have no name, as after rate() or sum(), and are not read"
        hint = "query the counter itself, or name the file after it, as in ifHCInOctets_rate.json"
        self.reading.warnings.add(InputError(cause, self.name, hint=hint), "series with no name")
        return NAMELESS

    def note_gap(self, line: int, cause: str, hint: str) -> None:
        """What follows a colon in the cause is a detail, for the warning alone."""
        error = InputError(redact(cause)[:300], self.name, line, hint)
        self.reading.warnings.add(error, "series that are missing")
        if (gap := f"in {self.name}, {cause.partition(':')[0]}") not in self._gaps:
            self._gaps.add(gap)
            self.reading.gaps.append(gap)

    def leave(self, line: int, text: str) -> None:
        """It counts as unread, unless it is a line of a log."""
        self.reading.coverage.left.append(Line(line, redact(text)))

    def lines(self, text: Text) -> Iterator[tuple[int, str]]:
        """Those that are neither blank nor comments, with their numbers."""
        for number, written in enumerate(self.until_damaged(text.raw().lines(_LONGEST_LINE)), 1):
            if (line := written.strip()) and not line.startswith(("#", "```")):
                yield number, line

    def until_damaged(self, parts: Iterable[str]) -> Iterator[str]:
        """An archive that is cut short still gives what came before. `close` raises its error."""
        try:
            yield from parts
        except InputError as error:
            self._damage = error

    def close(self) -> int:
        """How many series the file has."""
        if self._damage:
            raise self._damage
        return self._count
