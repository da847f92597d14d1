"""Reads the metrics of an srsRAN base station: its JSON reports, or the trace on its console."""

import re
from collections.abc import Iterator
from typing import Any

from rootward.readers.formats import Document
from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.util.text import unstyled

# Reports of the other layers come in the same stream, and hold nothing of one device's link.
_SUBJECTS = {"ue_list", "cell_metrics", "cells", "du", "ru", "cu-cp", "cu-up", "rlc_metrics", "app_resource_usage"}
_TRACE_HEADER = re.compile(r"^\s*(?:\w+ +){0,2}rnti[ |]+cqi +ri +mcs +brate +ok +nok\b.*\bpusch\b", re.MULTILINE)
_EITHER_WAY = {"mcs": "mcs", "brate": "brate", "ok": "nof_ok", "nok": "nof_nok"}
_AS_IN_JSON = {"pusch": "pusch_snr_db", "rsrp": "pusch_rsrp_db"}
_MAX_LINE_LENGTH = 1000


def recognises_report(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else value
    return isinstance(first, dict) and "timestamp" in first and not _SUBJECTS.isdisjoint(first)


def read_report(document: Document, reading: Reading) -> int:
    sheet = reading.sheet(document.file)
    before = len(sheet)
    # Within one array, a report's number stands for its line.
    for index, report in enumerate(_objects(document.value)):
        for cell in (report, *_objects(report.get("cells"))):
            for entry in _objects(cell.get("ue_list")):
                for device in _objects(entry.get("ue_container", entry)):
                    # Its `ue` is a slot that the next device takes over, and so names nobody.
                    values = {k: v for k, v in device.items() if k != "ue" and not isinstance(v, dict | list)}
                    sheet.add(document.file, document.line + index, {"timestamp": report.get("timestamp")} | values)
    return len(sheet) - before


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    items = value if isinstance(value, list) else [value]
    return (item for item in items if isinstance(item, dict))


def recognises_trace(head: str) -> bool:
    return "brate" in head and bool(_TRACE_HEADER.search(unstyled(head)))


def read_trace(text: Text, reading: Reading) -> int:
    sheet = reading.sheet(text.name)
    headings: list[str] = []
    second = 0
    seen: set[str | None] = set()
    for number, line in enumerate(map(unstyled, text.lines(_MAX_LINE_LENGTH)), 1):
        words = line.replace("|", " ").split()
        if _TRACE_HEADER.match(line):
            uplink = words.index("pusch") if "pusch" in words else len(words)
            headings = [_heading(word, "dl" if index < uplink else "ul") for index, word in enumerate(words)]
        elif headings and len(words) == len(headings) and "%" in line:
            row = dict(zip(headings, words, strict=True))
            # It prints no time, but each device once a second.
            if row.get("rnti") in seen:
                second, seen = second + 1, set()
            seen.add(row.get("rnti"))
            sheet.add(text.name, number, {"timestamp": second} | row)
    return len(sheet)


def _heading(word: str, way: str) -> str:
    if word in _EITHER_WAY:
        return f"{way}_{_EITHER_WAY[word]}"
    return "uplink_ri" if (word, way) == ("ri", "ul") else _AS_IN_JSON.get(word, word)
