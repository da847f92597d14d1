"""Shows how the series of an input were understood."""

import math
from typing import Any

from rootward.model.series import Metrics, TimeSeries
from rootward.model.times import as_datetime, iso
from rootward.report.screen import Screen
from rootward.util.text import counted, listed_in_order


def metrics_json(metrics: Metrics) -> dict[str, Any]:
    return {"series": list(map(_described, metrics.series)), "routine": metrics.routine, "unread": dict(metrics.unread)}


def _described(series: TimeSeries) -> dict[str, Any]:
    first, last = (None if math.isnan(value) else float(f"{value:.15g}") for value in series.values[[0, -1]])
    return {
        "quantity": series.quantity,
        "form": series.form,
        "device": series.device or None,
        "interface": series.port,
        "peer": series.peer,
        "part": series.part,
        "name": series.name,
        "source": f"{series.file}:{series.line}",
        "samples": len(series.times),
        "start": iso(as_datetime(series.times[0])),
        "end": iso(as_datetime(series.times[-1])),
        "first": first,
        "last": last,
    }


def print_metrics(screen: Screen, metrics: Metrics, most: int) -> None:
    """A row for each name, with one of its series."""
    by_name: dict[tuple[str, str, str], list[TimeSeries]] = {}
    for series in metrics.series:
        by_name.setdefault((series.name, series.quantity, series.form), []).append(series)
    rows = [(*key, len(each), _example(each[0])) for key, each in by_name.items()]
    rows += [(name, "unread", "", count, "") for name, count in metrics.unread.most_common()]
    print()
    if rows:
        screen.table(["metric", "quantity", "form", "series", "for example"], rows[:most])
        print()
    total = f"{len(metrics.series):,} series read, {metrics.routine:,} routine, {metrics.unread.total():,} unread"
    if metrics.series:
        start, end = min(each.times[0] for each in metrics.series), max(each.times[-1] for each in metrics.series)
        total += f"; from {iso(as_datetime(start))} to {iso(as_datetime(end))}"
    if devices := {series.device for series in metrics.series} - {""}:
        total += f"; {counted(len(devices), 'device')} ({listed_in_order(devices, 8)})"
    screen.paragraph(total)


def _example(series: TimeSeries) -> str:
    place = " ".join(filter(None, (series.device, series.port, series.peer and f"to {series.peer}", series.part)))
    return f"{place} = {series.values[-1]:.6g}"
