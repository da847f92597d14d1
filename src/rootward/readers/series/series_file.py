"""What the formats share while one file is read: its series, its times, and what could not be read."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import PurePath

from rootward.readers.reading import Reading
from rootward.readers.series.samples import Written
from rootward.util.errors import InputError
from rootward.util.redact import redact

NAMELESS = "(no name)"


class SeriesFile:
    def __init__(self, name: str, reading: Reading) -> None:
        self.name, self._reading, self.samples = name, reading, reading.series_samples()
        self._count = 0
        self._damage: InputError | None = None

    def series(self, name: str | None, labels: Mapping[str, object], line: int) -> Written | None:
        """Ask once for each series of the file. None if its samples are not needed."""
        self._count += 1
        series = self.samples.series(name or self._metric_in_its_name, labels, self.name, line)
        if series and not name:
            series.is_nameless = True
        return series

    @cached_property
    def _metric_in_its_name(self) -> str:
        if name := self.samples.knowledge.named_in(PurePath(self.name).name):
            return name
        cause = "these series have no name, as after rate() or sum(), and are not read"
        hint = "query the counter itself, or name the file after it, as in ifHCInOctets_rate.json"
        self._reading.warnings.add(InputError(cause, self.name, hint=hint), "series with no name")
        return NAMELESS

    def note_gap(self, line: int, cause: str, hint: str) -> None:
        error = InputError(redact(cause)[:300], self.name, line, hint)
        self._reading.warnings.add(error, "series that are missing")
        if (gap := f"in {self.name}, {error.cause.partition(':')[0]}") not in self._reading.gaps[-20:]:
            self._reading.gaps.append(gap)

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
