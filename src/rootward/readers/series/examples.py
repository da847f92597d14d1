"""Reads the example of each metric in a pack, as a real series would be read."""

from collections.abc import Iterator

from rootward.knowledge.base import Knowledge
from rootward.knowledge.loader import PackFile
from rootward.knowledge.metric_schema import OF_A_PROBE, Metric
from rootward.readers.options import ReadOptions
from rootward.readers.reading import Reading
from rootward.readers.series.places import Places
from rootward.readers.series.series_file import SeriesFile
from rootward.readers.series.settle import settle_series
from rootward.readers.series.spellings import name_and_labels
from rootward.util.errors import InputError


def failed_metrics(file: PackFile, knowledge: Knowledge) -> Iterator[InputError]:
    for index, metric in enumerate(file.pack.metrics):
        if flaw := _flaw(metric, knowledge):
            hint = 'an example is name{label="…"} value; the first entry whose names and `when` fit takes it'
            yield file.error(("metrics", index, "example"), f'the example of "{metric.names[0]}" {flaw}', hint)


def _flaw(metric: Metric, knowledge: Knowledge) -> str | None:
    """The first line is the series itself. Any others describe it."""
    reading = Reading(ReadOptions()).branch(knowledge)
    file = SeriesFile("example", reading)
    for number, line in enumerate(metric.example.strip().splitlines(), 1):
        spelling, _, value = line.strip().rpartition(" ")
        name, labels = name_and_labels(spelling)
        usual = {} if metric.means in OF_A_PROBE else {"instance": "r1"}
        if series := file.series(name, usual | labels, number):
            file.add(series, 0, value, number)
    written = file.samples.written.values()
    own = next((series for series in written if series.line == 1 and series.pairs), None)
    placed = own and Places(written, knowledge.metrics, reading.topology).of(own)
    if not placed:
        return "does not match"
    if placed.entry != metric:
        return f'is taken by an entry for "{placed.entry.names[0]}" that means {placed.entry.means}'
    if not metric.is_measured:
        return None
    settle_series(file.samples, reading)
    if not reading.metrics.series:
        return f"gives no {metric.means}: {'; '.join(reading.warnings.texts()).partition(':')[0] or 'it is no reading'}"
    got = reading.metrics.series[0]
    for field, wanted in metric.expect.items():
        value = f"{got.values[0]:.12g}" if field == "value" else getattr(got, field)
        if value != wanted:
            return f"gives {field} {value!r}, not {wanted!r}"
    return None
