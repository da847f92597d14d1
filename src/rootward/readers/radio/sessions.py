"""Turns the sheets that the readers gathered into sessions."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from rootward.knowledge.headings import EVENT_KPIS, UNITS, Column
from rootward.model.series import Mask, Series
from rootward.model.session import Session
from rootward.readers.radio.cell_index import CellIndex
from rootward.readers.radio.clock import read_clock
from rootward.readers.radio.devices import COUNTER_SECONDS, Rows, split
from rootward.readers.radio.events import counted_events, each_once
from rootward.readers.radio.heard import HeardReader, filled, with_strongest_neighbour
from rootward.readers.radio.kpis import KpiReader
from rootward.readers.radio.layout import Layout, Leg, layout_of
from rootward.readers.radio.legs import serving
from rootward.readers.radio.numbers import numbers_in
from rootward.readers.radio.positions import positions_in
from rootward.readers.radio.resolution import Resolver
from rootward.readers.radio.scans import folded, gathered, marked_serving
from rootward.readers.radio.sheet import Sheet
from rootward.readers.radio.sparse import held_rows
from rootward.readers.radio.speed import in_fitting_unit, with_speed
from rootward.readers.radio.table import nothing_known, warn_of_unread
from rootward.readers.reading import Reading
from rootward.util.errors import InputError

MAX_SESSIONS = 100_000
_MAX_ROWS_KEPT = 200_000
"""As they were written, so that a model can look at the columns that were passed over."""
_OF_A_SCAN = {"dl_rsrp", "dl_rsrq", "dl_sinr", "speed", *EVENT_KPIS}
_SUBSCRIBER = re.compile(r"(?:imsi-|\+)?\d{11,16}")
_CELL_NAME = re.compile(r"\bCell ?Name=([^,]+)", re.IGNORECASE)
_NO_CELL = re.compile(r"-1?|n/?a|nan|null|2147483647", re.IGNORECASE)


def settle_sessions(reading: Reading) -> None:
    taken: Counter[str] = Counter()
    files = {file.name: file for file in reading.files}
    index = CellIndex(reading.cells) if reading.cells else None
    for sheet in reading.sheets.values():
        layout = layout_of(sheet.header, reading.options.columns, reading.radio)
        read = {
            f"{field} ({number})" if number > 1 else field: sheet.header[at]
            for field, places in layout.places.items()
            for number, at in enumerate(places, 1)
        }
        passed_over = sheet.headings_other_than({at for places in layout.places.values() for at in places})
        for name in set(sheet.files) & files.keys():
            files[name].columns, files[name].passed_over = read, passed_over
        warn_of_unread(sheet, layout, reading)
        sessions = _sessions_in(sheet, layout, reading)
        if index:
            sessions = Resolver(index, sheet.name, reading.warnings).resolved(sessions)
        if "speed" in layout.legs[0] and not layout.legs[0]["speed"].unit:
            sessions = in_fitting_unit(sessions, sheet.name, reading.warnings)
        for session in map(with_speed, sessions):
            taken[session.name] += 1
            number = taken[session.name]
            reading.sessions.append(replace(session, name=f"{session.name}#{number}") if number > 1 else session)
    is_small = sum(map(len, reading.sheets.values())) <= _MAX_ROWS_KEPT
    if not (is_small and any(file.passed_over for file in reading.files)):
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
    if "latitude" in columns and "longitude" in columns:
        route = positions_in(sheet, columns["latitude"].at, columns["longitude"].at, "row", reading.warnings)
        whole = replace(whole, route=route)
    hearing, legs = HeardReader(sheet, layout, readers[0]), []
    for reader, leg in zip(readers, layout.legs, strict=True):
        kpis = reader.read(is_timed=times is not None)
        heard = hearing.read(leg, kpis.get("dl_rsrp"))
        legs.append(replace(whole, kpis=kpis, cells=_cell_names(sheet, leg.get("cell")), heard=heard))
    if len(sheet) and not legs[0].kpis:
        reading.warnings.add(nothing_known(sheet.name, sheet.header), "tables with no KPI")
    if layout.events:
        events = counted_events(list(map(sheet.column, layout.events)), reading.radio.drive_events)
        legs = [replace(leg, kpis=leg.kpis | {k: v for k, v in events.items() if k not in leg.kpis}) for leg in legs]
    devices = sheet.column(columns["device"].at) if "device" in columns else None
    owners, is_serving = _owners(sheet, columns, legs[0], reading)
    if strays:
        owners = {owner: kept for owner, rows in owners.items() if (kept := [row for row in rows if row not in strays])}
    periods = _periods(sheet, columns.get("period"))
    shared = {field for field, column in layout.legs[0].items() if layout.legs[-1].get(field) == column}
    sessions = []
    for owner, listed in sorted(owners.items()):
        rows = np.array(listed, dtype=int)
        ordered = rows if times is None else rows[np.argsort(times[rows], kind="stable")]
        parts = [leg.only(ordered) for leg in legs]
        if is_serving is not None:
            parts = [folded(parts[0], is_serving[ordered])]
        stated = float(periods[rows[0]]) if periods is not None and len(rows) else 0
        period = stated if stated > 0 else _period(parts[0].times)
        if sheet.files[:1] != sheet.files[-1:] and (owner or devices):
            name = _shown(owner or (devices or [""])[0])
        else:
            name = "/".join(filter(None, [whole.name, _shown(owner)]))
        first, *others = (_filled(replace(part, name=name, period=period)) for part in parts)
        session = serving(first, others[0], shared | layout.formulas.keys()) if others else first
        sessions.append(with_strongest_neighbour(session))
    return sessions


def _filled(leg: Session) -> Session:
    """With sparse rows filled in, and what is written twice taken once."""
    kpis, route = leg.kpis, leg.route
    if leg.times is not None and (leg.period or COUNTER_SECONDS) < COUNTER_SECONDS:
        kpis = kpis | {name: each_once(kpis[name], leg.times) for name in EVENT_KPIS if name in kpis}
    if route is not None:
        is_fixed = ~np.isnan(route[:, 0])
        route = route[held_rows(is_fixed, leg.period)] if is_fixed.any() else None
    return replace(leg, kpis=kpis, route=route, heard=leg.heard and filled(gathered(leg.heard, leg.times), leg.period))


def _owners(sheet: Sheet, columns: Leg, whole: Session, reading: Reading) -> "tuple[Rows, Mask | None]":
    """Each one's rows. For a scan, also the rows that are marked as the serving cell's."""
    devices, radio_ids, marks = (
        sheet.column(columns[role].at) if role in columns else None for role in ("device", "radio_id", "is_serving")
    )
    is_serving = marked_serving(marks) if marks else np.zeros(len(sheet), dtype=bool)
    is_marked = is_serving.any() and _has_neighbours_rows(whole, is_serving)
    cells = None if whole.cells is None or is_marked else whole.cells.tolist()
    owners = split(devices, radio_ids, cells, whole.times, len(sheet))
    if len(owners) > 1 and not (devices or radio_ids) and _is_a_scan(whole):
        cause = f"{sheet.name} lists several cells at a time, so the strongest is judged, with the others as neighbours"
        reading.warnings.add(cause, "scans")
        return {"": list(range(len(sheet)))}, is_serving
    if len(owners) > MAX_SESSIONS:
        hint = "split the file, or name the column of the devices with --column device=HEADING"
        raise InputError(f"more than {MAX_SESSIONS:,} devices", sheet.name, hint=hint)
    return owners, is_serving if is_marked else None


def _has_neighbours_rows(whole: Session, is_serving: Mask) -> bool:
    if whole.times is None or "dl_rsrp" not in whole.kpis:
        return False
    others = whole.times[~is_serving & ~np.isnan(whole.kpis["dl_rsrp"])]
    return bool(np.isin(others, whole.times[is_serving]).any())


def _is_a_scan(whole: Session) -> bool:
    is_signal_only = "dl_rsrp" in whole.kpis and whole.kpis.keys() <= _OF_A_SCAN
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
