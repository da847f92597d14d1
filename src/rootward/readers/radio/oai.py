"""Reads the MAC statistics of an OpenAirInterface base station, from its console or from nrMAC_stats.log."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rootward.readers.reading import Reading
from rootward.readers.sources import Text
from rootward.util.text import unstyled

_FRAMES, _FRAME_SECONDS = 1024, 0.01
_MAX_LINE_LENGTH = 1000
ITS_OWN = re.compile(r"\[[A-Z][A-Z_0-9]{1,11}\] |\bUE (?:RNTI |ID )?[0-9a-f]{1,4}\b")
_FRAME = re.compile(r"Frame\.Slot (\d{1,4})\.")
_FIRST_LINE = re.compile(r"\bUE (?:ID \d+ )?RNTI ([0-9a-f]{4}) .*\bPH -?\d")
_LATER_LINE = re.compile(r"\bUE [0-9a-f]{1,4}: (?!LCID)")
_NUMBER = r"(-?\d{1,20}(?:\.\d{1,9})?)"
_FIELDS = {
    name: re.compile(pattern.replace("#", _NUMBER))
    for name, pattern in {
        "power_headroom": r"\bPH # dB PCMAX (?!0 dBm)",
        "dl_rsrp": r"average RSRP # \((?!0 meas)",
        "dl_sinr": r"average SINR # \((?!0 meas)",
        "cqi": r": CQI #",
        "dl_layers": r", RI #",
        "ul_sinr": r"ulsch_rounds.*\bSNR # ",
        "ue_prbs": r"ulsch_rounds.*\bNPRB +#",
        "ue_ul_prbs": r"ulsch_rounds.*\bNPRB +#",
        "dl dtx": r"pucch0_DTX #",
        "ul dtx": r"ulsch_DTX #",
        "dl bytes": r"(?:MAC: +TX +|dlsch_total_bytes )#",
        "ul bytes": r"(?:MAC: +TX +\d+ RX +|ulsch_total_bytes_received )#",
        **{
            name.replace("?", way): pattern.replace("?l", way)
            for way in ("dl", "ul")
            for name, pattern in {
                "?_bler": r"?lsch_rounds.*\bBLER #",
                "?_mcs": r"?lsch_rounds.*\bMCS (?:\(\d\) )?#",
                "? sent": r"?lsch_rounds #/",
                "? lost": r"?lsch_errors #",
                "? blocked": r"?lsch_rounds.*CCE fail #",
            }.items()
        },
    }.items()
}
"""A name with a space is a running total."""


@dataclass
class _Report:
    line: int
    time: float | None
    rnti: str
    values: dict[str, float] = field(default_factory=dict)


def recognises(head: str) -> bool:
    if "lsch_rounds " not in head and "Frame.Slot " not in head:
        return False
    lines = [line for line in head.splitlines() if line.strip()]
    return sum(bool(ITS_OWN.search(line[:_MAX_LINE_LENGTH])) for line in lines) >= 0.3 * len(lines)


def read(text: Text, reading: Reading) -> int:
    sheet = reading.sheet(text.name)
    earlier: dict[str, _Report] = {}
    for report in _reports(text):
        row: dict[str, object] = {"time": report.time, "rnti": report.rnti}
        row |= {name: value for name, value in report.values.items() if " " not in name}
        if report.rnti in earlier:
            for way in ("dl", "ul"):
                row |= _since(earlier[report.rnti], report, way)
        earlier[report.rnti] = report
        sheet.add(text.name, report.line, row)
    return len(sheet)


def _reports(text: Text) -> Iterator[_Report]:
    report, frames = None, None
    for number, line in enumerate(map(unstyled, text.lines(_MAX_LINE_LENGTH)), 1):
        if found := _FRAME.search(line):
            frame = int(found[1])
            frames = frame if frames is None else frames + ((frame - frames) % _FRAMES or _FRAMES)
            continue
        if found := _FIRST_LINE.search(line):
            if report:
                yield report
            report = _Report(number, None if frames is None else round(frames * _FRAME_SECONDS, 2), found[1])
            report.values |= {"disconnected": float("out-of-sync" in line)} if "-sync" in line else {}
        if report and (found or _LATER_LINE.search(line)):
            report.values |= {name: float(value[1]) for name, each in _FIELDS.items() if (value := each.search(line))}
    if report:
        yield report


def _since(before: _Report, now: _Report, way: str) -> dict[str, float]:
    """Rates and shares, from the growth of the running totals. A total that fell was reset."""
    grown = {
        name[3:]: value - before.values[name]
        for name, value in now.values.items()
        if name.startswith(f"{way} ") and name in before.values and value >= before.values[name]
    }
    row = {}
    if "bytes" in grown and now.time is not None and before.time is not None and now.time > before.time:
        row[f"{way}_throughput [Mbit/s]"] = round(grown["bytes"] * 8e-6 / (now.time - before.time), 6)
    if "sent" in grown:
        row[f"{way}_transmissions"] = sent = grown["sent"]
        for total, kpi in (("lost", "residual_bler"), ("dtx", "dtx"), ("blocked", "sched_fail")):
            if total not in grown:
                continue
            tries = sent + grown[total] if total == "blocked" else sent
            if tries:
                row[f"{way}_{kpi}"] = round(min(grown[total] / tries, 1), 6)
    return row
