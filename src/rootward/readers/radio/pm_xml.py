"""Reads 3GPP performance files (TS 32.435 and TS 28.532): a cell's counters, for periods of some minutes."""

import re

from rootward.readers.radio.layout import layout_of
from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.readers.xml_documents import XmlParser
from rootward.util.text import counted

_MAX_SIZE = 256 << 20
_ROOT = re.compile(r"<(?:\w+:)?meas(?:Collec|Data)File[\s>]")
_DURATION = re.compile(r"PT(?:(\d{1,6})H)?(?:(\d{1,6})M)?(?:(\d{1,9})S)?")
_CELL = re.compile(r"cell\w*=([^,]+)", re.IGNORECASE)
_ALL_FILES = "performance files"
"""Each file holds one period, so a cell's history is spread over many."""


def recognises(head: str) -> bool:
    return head.lstrip().startswith("<") and bool(_ROOT.search(head))


def read(text: Text, reading: Reading) -> int:
    parser = _Parser(text.name)
    parser.xml.parse(text.whole(_MAX_SIZE))
    sheet = reading.sheet(text.name, _ALL_FILES)
    known = layout_of(list(parser.counters), reading.options.columns, reading.radio).places
    # A file may hold thousands of counters. A few of the unknown ones are kept, for messages to name.
    places = {at for each in known.values() for at in each}
    if len(sheet.header) < 50:
        places.update(range(20))
    kept = {name for at, name in enumerate(parser.counters) if at in places}
    for (element, place, end), (line, period, values) in parser.rows.items():
        cell = found[1] if (found := _CELL.search(place)) else place or element
        row = {"time": end, "period": period, "device": f"{element}/{cell}".strip("/"), "cell": cell}
        sheet.add(text.name, line, row | {name: value for name, value in values.items() if name in kept})
    if parser.suspect:
        what = counted(parser.suspect, "set of values is", "sets of values are")
        reading.warnings.add(f"{text.name}: {what} marked suspect, and left out", "suspect counters")
    return len(parser.rows)


class _Parser:
    def __init__(self, file: str) -> None:
        self.xml = XmlParser(file, "a performance file", self._start, self._end)
        self.rows: dict[tuple[str, str, str], tuple[int, int | None, dict[str, str]]] = {}
        """By element, measured object and end of period."""
        self.counters: dict[str, None] = {}
        self.suspect = 0
        self._element = self._place = self._end_time = self._position = ""
        self._period: int | None = None
        self._line = 0
        self._names: dict[str, str] = {}
        self._values: dict[str, str] = {}

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.xml.text.clear()
        self._position = attributes.get("p", "")
        if tag in ("managedElement", "measEntity"):
            self._element = attributes.get("localDn", "").rpartition("=")[2] or attributes.get("userLabel", "")
        elif tag == "measInfo":
            self._names = {}
        elif tag == "granPeriod":
            self._end_time = attributes.get("endTime", "")
            found = _DURATION.fullmatch(attributes.get("duration", ""))
            self._period = sum(int(part or 0) * 60**n for n, part in enumerate(found.groups()[::-1])) if found else None
        elif tag == "measValue":
            self._place, self._line, self._values = attributes.get("measObjLdn", ""), self.xml.line, {}

    def _end(self, tag: str) -> None:
        text = "".join(self.xml.text).strip()
        self.xml.text.clear()
        into = self._names if tag.startswith("measType") else self._values
        if tag in ("measType", "r"):
            into[self._position or str(len(into) + 1)] = text
        elif tag in ("measTypes", "measResults"):
            into |= {str(position): word for position, word in enumerate(text.split(), 1)}
        elif tag == "suspect" and text in ("true", "1"):
            self.suspect += 1
            self._values = {}
        elif tag == "measValue":
            self.counters |= dict.fromkeys(self._names.values())
            row = self.rows.setdefault((self._element, self._place, self._end_time), (self._line, self._period, {}))
            # A value with commas is a histogram.
            row[2].update({self._names[p]: v for p, v in self._values.items() if p in self._names and "," not in v})
