"""Takes the arrays of samples out of JSON as it streams by. They are nearly all of a reply, and the rest is small."""

import json
import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable

import numpy as np
import simdjson

from rootward.readers.json_documents import MAX_DOCUMENT
from rootward.readers.series.samples import MAX_SAMPLES, MAX_SERIES, Pairs, too_much

_START = re.compile(r'"(?:values|timestamps)"\s{0,99}:\s{0,99}(\[)\s{0,999}(\[)?(?=\s{0,999}[-\d"n])')
_END_OF_PAIRS, _END_OF_NUMBERS = re.compile(r"\]\s*\]"), re.compile(r"\]")
_LONGEST_START = 2300
_LONGEST_ARRAY = 64 << 20


class Outline:
    """A file's JSON, with the number of each array of samples in place of the array."""

    def __init__(self, file: str, chunks: Iterable[str]) -> None:
        self._file, self._parser = file, simdjson.Parser()
        self.arrays: list[Pairs | None] = []
        self.lines: list[int] = []
        """On which each array starts."""
        self._parts: list[str] = []
        self._marks = [(0, 1)]
        """Positions in `text`, each with its line in the file."""
        self._size, self._numbers, self._line = 0, 0, 1
        rest = ""
        for chunk in chunks:
            rest = self._take(rest + chunk)
        self.text = "".join([*self._parts, rest])
        self._parts.clear()

    def line_at(self, position: int) -> int:
        """Quickest when the positions rise."""
        at = bisect_right(self._marks, position, key=lambda mark: mark[0])
        start, line = max(self._marks[at - 1], self._asked if self._asked[0] <= position else (0, 1))
        self._asked = position, line + self.text.count("\n", start, position)
        return self._asked[1]

    _asked = (0, 1)

    def _take(self, text: str) -> str:
        """Returns the end of the text, which may hold the start of an array."""
        done = position = 0
        has_lines = "\n" in text
        while start := _START.search(text, position):
            opening = start.start(1)
            end = (_END_OF_PAIRS if start[2] else _END_OF_NUMBERS).search(text, opening)
            if end is None:
                if len(text) - opening > _LONGEST_ARRAY:
                    raise too_much(f"{_LONGEST_ARRAY >> 20} MiB in one series", self._file, self._line)
                self._keep(text[done : start.start()])
                return text[start.start() :]
            position = start.end()
            if (numbers := self._parsed(text[opening : end.end()], 2 if start[2] else 1)) is not None:
                self._keep(f"{text[done:opening]}{len(self.arrays)}")
                self.arrays.append(numbers)
                self.lines.append(self._line)
                done = position = end.end()
                if has_lines:
                    self._line += text.count("\n", opening, done)
                    self._marks.append((self._size, self._line))
                self._count(len(numbers))
        safe = max(done, len(text) - _LONGEST_START)
        self._keep(text[done:safe])
        return text[safe:]

    def _keep(self, text: str) -> None:
        self._parts.append(text)
        self._size += len(text)
        self._line += text.count("\n")
        if self._size > MAX_DOCUMENT:
            raise too_much(f"{MAX_DOCUMENT >> 20} MiB of labels", self._file, self._line)

    def _count(self, numbers: int) -> None:
        self._numbers += numbers
        if self._numbers > 2 * MAX_SAMPLES:
            raise too_much(f"{MAX_SAMPLES:,} samples", self._file, self._line)
        if len(self.arrays) > 2 * MAX_SERIES:
            raise too_much(f"{MAX_SERIES:,} series", self._file, self._line)

    def _parsed(self, text: str, width: int) -> "Pairs | None":
        """None if it is no array of samples. It then stays in the outline, whose reader says what is wrong."""
        numbers = array("d")
        try:
            # Prometheus quotes its values. Without the quotes, simdjson gives all the numbers as one buffer.
            rows = self._parser.parse(text.encode(errors="replace").translate(None, b'"'))
            assert isinstance(rows, simdjson.Array)
            numbers.frombytes(memoryview(rows.as_buffer(of_type="d")).cast("B"))
            return numbers if len(numbers) == width * len(rows) else None
        except (ValueError, TypeError, RuntimeError):  # NaN, +Inf, null, or more digits than 64 bits hold.
            pass
        try:
            table = np.array(json.loads(text), float)
        except (ValueError, TypeError, OverflowError, RecursionError):
            return None
        return array("d", table.tobytes()) if table.shape[1:] == ((2,) if width == 2 else ()) else None
