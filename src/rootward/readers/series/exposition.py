"""Reads Prometheus's text format and OpenMetrics, as /federate and a backfill give them: with timestamps."""

import re

from rootward.model.times import epoch_seconds
from rootward.readers.reading import Reading
from rootward.readers.series.samples import Written
from rootward.readers.series.series_file import SeriesFile
from rootward.readers.series.spellings import name_and_labels
from rootward.readers.sources import Text

_NUMBER = r"[-+]?(?:\d++\.?\d*+(?:[eE][-+]?\d++)?|Inf|NaN)"
_SAMPLE = re.compile(
    rf'((?:[a-zA-Z_:][\w:]*+|(?=\{{))(?:\{{(?:[^"}}]++|"(?:[^"\\]++|\\.)*+")*+\}})?)'
    rf"[ \t]++({_NUMBER})(?:[ \t]++(\d{{9,13}}(?:\.\d++)?|\d\.\d++e\+?\d\d?))?(?: # .*)?"
)
_TYPE = re.compile(r"^# TYPE \S+ (?:counter|gauge|untyped|unknown|summary|histogram|info|stateset)$", re.MULTILINE)


def recognises(lines: list[str], head: str) -> bool:
    samples = [found for found in map(_SAMPLE.fullmatch, lines) if found]
    return 2 * len(samples) > len(lines) and bool(_TYPE.search(head) or any('="' in each[1] for each in samples))


def read(text: Text, reading: Reading) -> int:
    file = SeriesFile(text.name, reading)
    known: dict[str, Written | None] = {}
    for number, line in file.lines(text):
        if not (found := _SAMPLE.fullmatch(line)):
            file.leave(number, line)
        elif not found[3]:
            file.note_gap(number, "samples have no timestamps", "save a range from Prometheus's query_range instead")
        else:
            if found[1] not in known:
                known[found[1]] = file.series(*name_and_labels(found[1]), number)
            if series := known[found[1]]:
                file.add(series, epoch_seconds(float(found[3])), found[2], number)
    return file.close()
