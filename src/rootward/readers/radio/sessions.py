"""Turns the sheets that the readers gathered into sessions."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from rootward.knowledge.headings import UNITS, Column
from rootward.model.series import Series
from rootward.model.session import Session
from rootward.readers.radio.clock import read_clock
from rootward.readers.radio.devices import COUNTER_SECONDS, Rows, split, strongest
from rootward.readers.radio.kpis import KpiReader
from rootward.readers.radio.layout import Layout, Leg, layout_of
from rootward.readers.radio.legs import serving
from rootward.readers.radio.numbers import numbers_in
from rootward.readers.radio.sheet import Sheet
from rootward.readers.radio.table import nothing_known, warn_of_unread
from rootward.readers.reading import Reading
from rootward.util.errors import InputError

MAX_SESSIONS = 100_000
_SUBSCRIBER = re.compile(r"(?:imsi-|\+)?\d{11,16}")
_CELL_NAME = re.compile(r"\bCell ?Name=([^,]+)", re.IGNORECASE)
_NO_CELL = re.compile(r"-1?|n/?a|nan|null|2147483647", re.IGNORECASE)


def settle_sessions(reading: Reading) -> None:
    taken: Counter[str] = Counter()
    files = {file.name: file for file in reading.files}
    for sheet in reading.sheets.values():
        layout = layout_of(sheet.header, reading.options.columns, reading.radio)
        read = {
            f"{field} ({number})" if number > 1 else field: sheet.header[at]
            for field, places in layout.places.items()
            for number, at in enumerate(places, 1)
        }
        for name in set(sheet.files) & files.keys():
            files[name].columns = read
        warn_of_unread(sheet, layout, reading)
        for session in _sessions_in(sheet, layout, reading):
            taken[session.name] += 1
            number = taken[session.name]
            reading.sessions.append(replace(session, name=f"{session.name}#{number}") if number > 1 else session)
    reading.sheets.clear()


def _sessions_in(sheet: Sheet, layout: Layout, reading: Reading) -> list[Session]:
    columns = layout.legs[-1] | layout.legs[0]
    readers = [KpiReader(sheet, layout, leg, reading) for leg in layout.legs]
    times, is_dated, strays = read_clock(sheet, columns, readers[0].mark, reading)
    whole = Session(
        name=PurePath(sheet.name).name.removesuffix(".gz").rsplit(".", 1)[0].strip("<>"),
        files=np.array(sheet.files, dtype=object),
        lines=np.array(sheet.lines, dtype=int),
        kpis={},
        times=times,
        is_dated=is_dated,
        headings=sheet.header,
    )
    legs = [
        replace(whole, kpis=reader.read(is_timed=times is not None), cells=_cell_names(sheet, leg.get("cell")))
        for reader, leg in zip(readers, layout.legs, strict=True)
    ]
    if len(sheet) and not legs[0].kpis:
        reading.warnings.add(nothing_known(sheet.name, sheet.header), "tables with no KPI")
    devices = sheet.column(columns["device"].at) if "device" in columns else None
    owners = _owners(sheet, columns, legs[0], reading)
    if strays:
        owners = {owner: kept for owner, rows in owners.items() if (kept := [row for row in rows if row not in strays])}
    periods = _periods(sheet, columns.get("period"))
    shared = {field for field, column in layout.legs[0].items() if layout.legs[-1].get(field) == column}
    sessions = []
    for owner, listed in sorted(owners.items()):
        rows = np.array(listed, dtype=int)
        ordered = rows if times is None else rows[np.argsort(times[rows], kind="stable")]
        stated = float(periods[rows[0]]) if periods is not None and len(rows) else 0
        period = stated if stated > 0 else _period(None if times is None else times[ordered])
        if sheet.files[:1] != sheet.files[-1:] and (owner or devices):
            name = _shown(owner or (devices or [""])[0])
        else:
            name = "/".join(filter(None, [whole.name, _shown(owner)]))
        first, *others = (replace(leg.only(ordered), name=name, period=period) for leg in legs)
        sessions.append(serving(first, others[0], shared | layout.formulas.keys()) if others else first)
    return sessions


def _owners(sheet: Sheet, columns: Leg, whole: Session, reading: Reading) -> Rows:
    devices, radio_ids = (
        sheet.column(columns[role].at) if role in columns else None for role in ("device", "radio_id")
    )
    owners = split(devices, radio_ids, None if whole.cells is None else whole.cells.tolist(), whole.times, len(sheet))
    if len(owners) > 1 and not (devices or radio_ids) and whole.times is not None and _is_a_scan(whole):
        reading.warnings.add(f"{sheet.name} lists several cells at a time, so only the strongest is judged", "scans")
        return {"": strongest(whole.times, whole.kpis["dl_rsrp"])}
    if len(owners) > MAX_SESSIONS:
        hint = "split the file, or name the column of the devices with --column device=HEADING"
        raise InputError(f"more than {MAX_SESSIONS:,} devices", sheet.name, hint=hint)
    return owners


def _is_a_scan(whole: Session) -> bool:
    is_signal_only = "dl_rsrp" in whole.kpis and whole.kpis.keys() <= {"dl_rsrp", "dl_rsrq", "dl_sinr"}
    return is_signal_only and whole.times is not None and (_period(np.unique(whole.times)) or 0) < COUNTER_SECONDS


def _cell_names(sheet: Sheet, column: Column | None) -> "NDArray[np.object_] | None":
    if column is None:
        return None
    written = sheet.column(column.at)
    names = {cell: found[1] if (found := _CELL_NAME.search(cell)) else cell for cell in set(written)}
    names = {cell: "" if _NO_CELL.fullmatch(name) else name[:100].removesuffix(".0") for cell, name in names.items()}
    return np.array([names[cell] for cell in written], dtype=object)


def _shown(owner: str) -> str:
    """A subscriber's number identifies a person, so a report has only its end."""
    return f"*{owner[-4:]}" if _SUBSCRIBER.fullmatch(owner) else owner[:100]


def _periods(sheet: Sheet, column: Column | None) -> "Series | None":
    if column is None:
        return None
    values, _ = numbers_in(sheet.column(column.at))
    return values * (UNITS[column.unit][1] / 1000 if column.unit and UNITS[column.unit][0] == "ms" else 1)


def _period(times: "Series | None") -> float | None:
    """The mean step, less the pauses. Several rows may share a timestamp."""
    steps = np.diff(times) if times is not None else np.zeros(0)
    if not (steps > 0).any():
        return None
    return float(steps[steps <= 5 * np.median(steps[steps > 0])].mean())
