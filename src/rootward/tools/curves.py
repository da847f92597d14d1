"""Counters, radio KPIs and the columns of an export that no pack knows, as curves that can be summed up."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from rootward.model.series import Series, TimeSeries
from rootward.model.session import Session
from rootward.model.times import as_datetime, iso
from rootward.readers.radio.numbers import numbers_in
from rootward.readers.radio.sheet import Sheet
from rootward.tools.result import Row
from rootward.tools.view import View

POINTS = 24
_MAX_STRETCHES = 3


class Curve(NamedTuple):
    about: Row
    values: Callable[[], Series]
    times: "Series | None" = None
    session: Session | None = None
    heading: str | None = None
    """Set for a column that was passed over."""


def curves_of(view: View) -> dict[str, Curve]:
    """By id. The unknown columns come first, since nothing else shows them."""
    if not view.reading:
        return {}
    reading = view.reading
    curves = [each for sheet in reading.sheets.values() for each in _columns(view, sheet)]
    for session in reading.sessions:
        curves += [
            Curve({"session": session.name, "text": name}, values.view, session=session)
            for name, values in session.kpis.items()
        ]
    curves += map(_of_a_series, reading.metrics.series)
    return {f"k{number}": each for number, each in enumerate(curves, 1)}


def _columns(view: View, sheet: Sheet) -> Iterator[Curve]:
    assert view.reading
    files = set(sheet.files)
    headings = {heading for file in view.reading.files if file.name in files for heading in file.passed_over}
    for session in (each for each in view.reading.sessions if each.headings is sheet.header and len(each)):
        for at, heading in enumerate(sheet.header):
            if heading in headings:
                about = {"session": session.name, "unknown_column": heading}
                yield Curve(about, partial(_column, sheet, at, session), session=session, heading=heading)


def _column(sheet: Sheet, at: int, session: Session) -> Series:
    values, _ = numbers_in(sheet.column(at))
    row_of = {place: row for row, place in enumerate(zip(sheet.files, sheet.lines, strict=True))}
    return values[[row_of[place] for place in zip(session.files.tolist(), session.lines.tolist(), strict=True)]]


def _of_a_series(series: TimeSeries) -> Curve:
    def values() -> Series:
        if not is_counter:
            return series.values
        rates = np.diff(series.values, prepend=np.nan) / np.diff(series.times, prepend=np.nan)
        return np.where(rates < 0, np.nan, rates)  # It was reset, or it wrapped.

    is_counter = series.form in ("counter", "counter32")
    words = [series.port, series.peer, series.part, series.quantity, "a second" if is_counter else None]
    about = {"device": series.device, "source": f"{series.file}:{series.line}", "text": " ".join(filter(None, words))}
    return Curve(about, values, series.times)


def summary_of(view: View, curve: Curve) -> Row:
    """A session's level in each stretch that is not healthy, and in the rest."""
    values = curve.values()
    if not curve.session:
        return {
            "lowest": _level(np.min, values),
            "median": _level(np.median, values),
            "highest": _level(np.max, values),
        }
    judged = (each for each in view.diagnosis.sessions if each.name == curve.session.name)
    stretches = [each for session in judged for each in session.stretches if each.verdict != "healthy"]
    is_rest = np.ones(len(values), dtype=bool)
    for each in stretches:
        is_rest[each.first : each.last + 1] = False
    levels = {
        f"rows_{each.first}_to_{each.last}": _level(np.median, values[each.first : each.last + 1])
        for each in stretches[:_MAX_STRETCHES]
    }
    return levels | {"elsewhere": _level(np.median, values[is_rest])}


def points_of(curve: Curve) -> list[Row]:
    values = curve.values()
    runs = [each for each in np.array_split(np.arange(len(values)), POINTS) if len(each)]

    def start(row: int) -> Row:
        return {"row": row} if curve.times is None else {"time": iso(as_datetime(float(curve.times[row])))}

    return [
        start(int(run[0])) | {"lowest": _level(np.min, values[run]), "highest": _level(np.max, values[run])}
        for run in runs
    ]


def _level(measure: Callable[[Series], "np.floating"], values: Series) -> float | None:
    """Three digits say what happened, and not who or where, should an unknown column be an IMEI or a latitude."""
    known = values[np.isfinite(values)]
    return float(f"{measure(known):.3g}") if len(known) else None
