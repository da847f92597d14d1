"""Reads the replies of Prometheus's query API and of its compatibles, and VictoriaMetrics's export."""

import json
import re
from array import array
from typing import Any

import numpy as np

from rootward.readers.reading import Reading
from rootward.readers.series.sample_arrays import Outline
from rootward.readers.series.samples import Pairs
from rootward.readers.series.series_file import SeriesFile
from rootward.readers.sources import Text

_START = re.compile(r"[\[{]")
_NEXT_LINE = re.compile(r"\n(?=\{)")


def read(text: Text, reading: Reading) -> int:
    file = SeriesFile(text.name, reading)
    _Replies(Outline(text.name, file.until_damaged(text.chunks())), file).read()
    return file.close()


class _Replies:
    def __init__(self, outline: Outline, file: SeriesFile) -> None:
        self._outline, self._file = outline, file
        self._line = 1

    def read(self) -> None:
        """Each series is taken as its object ends, so a reply that is cut off gives up those before the cut."""
        decoder, text, position = json.JSONDecoder(object_hook=self._object, strict=False), self._outline.text, 0
        while start := _START.search(text, position):
            self._line = self._outline.line_at(start.start())
            try:
                value, position = decoder.raw_decode(text, start.start())
            except (ValueError, RecursionError) as error:
                position = getattr(error, "pos", start.end())
                cause = f"broken JSON: {getattr(error, 'msg', 'nested too deep, or a number is too long')}"
                self._file.note_gap(self._outline.line_at(position), cause, "it may be cut off; save the reply again")
                following = _NEXT_LINE.search(text, start.start())
                position = following.end() if following else len(text)
                continue
            for reply in value if isinstance(value, list) else [value]:
                self._check(reply)

    def _object(self, fields: dict[str, Any]) -> dict[str, Any] | None:
        """None for a series that was taken."""
        if not isinstance(labels := fields.get("metric"), dict):
            return fields
        number: Any = fields.get("values")
        line = self._outline.lines[number] if self._is_array(number) else self._line
        name = labels.pop("__name__", None)
        if {"histogram", "histograms"} & fields.keys():
            self._file.series(f"{name}_bucket", labels, line)
        elif (pairs := self._pairs(fields)) is None:
            self._file.note_gap(line, "the samples of a series cannot be read", "each is [time, value]")
        elif series := self._file.series(name and str(name), labels, line):
            self._file.samples.extend(series, pairs)
        return None

    def _pairs(self, fields: dict[str, Any]) -> "Pairs | None":
        if "value" in fields:
            try:
                time, value = map(float, fields["value"])
            except (ValueError, TypeError, OverflowError):
                return None
            return array("d", (time, value))
        values = self._array(fields.get("values"))
        if "timestamps" not in fields or values is None:
            return None if values is None or len(values) % 2 else values
        milliseconds = self._array(fields["timestamps"])
        if milliseconds is None or len(milliseconds) != len(values):
            return None
        return array("d", np.column_stack([np.array(milliseconds) / 1000, values]).tobytes())

    def _is_array(self, number: Any) -> bool:
        return type(number) is int and 0 <= number < len(self._outline.arrays)

    def _array(self, number: Any) -> "Pairs | None":
        if not self._is_array(number):
            return array("d") if number == [] else None
        numbers: Pairs | None = self._outline.arrays[number]
        self._outline.arrays[number] = None
        return numbers

    def _check(self, reply: Any) -> None:
        if reply is None:
            return
        fields = reply if isinstance(reply, dict) else {}
        data = fields["data"] if isinstance(fields.get("data"), dict) else fields
        note, again = self._file.note_gap, "correct the query, and save the reply again"
        if fields.get("status") == "error":
            note(self._line, f"the server answered with an error: {fields.get('error')}", again)
        elif "result" in data and not data["result"]:
            note(self._line, "a query found no series", "check its names, its labels and its time range")
        elif not isinstance(data.get("result"), list) or any(each is not None for each in data["result"]):
            note(self._line, "this is no matrix or vector of series", again)
        if fields.get("warnings") or fields.get("isPartial") is True:
            said = fields.get("warnings") or "isPartial"
            said = "; ".join(map(str, said)) if isinstance(said, list) else said
            note(self._line, f"the server warns that its reply may be partial: {said}", "repeat the query")
