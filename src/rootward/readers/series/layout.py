"""Tells from a table's headings whether it holds series, and which column is what."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from rootward.knowledge.metrics import MetricKnowledge, folded
from rootward.readers.alerts.columns import by_headings
from rootward.readers.labels import DEVICE_LABELS, IF_INDEX_LABELS, INTERFACE_LABELS, PEER_LABELS
from rootward.readers.options import SERIES_FIELDS
from rootward.readers.series.spellings import name_and_labels
from rootward.readers.tables import Columns, named_columns

_METRIC: tuple[str, ...] = (
    "metric",
    "metric_name",
    "__name__",
    "_field",
    "counter",
    "key_",
    "item_key",
    "series",
    "oid",
    "key",
    "item",
)
_VALUE = ("value", "_value", "val", "reading")
_OF_FLUX = ("result", "table", "_start", "_stop")
_WRAPPER = re.compile(r"^(?:fields|tags|labels|metrics)\.")
_USUAL = frozenset(("device", "part", *DEVICE_LABELS, *INTERFACE_LABELS, *IF_INDEX_LABELS, *PEER_LABELS))
_PLACES = ("device", "interface", "peer", "part")


class Layout(NamedTuple):
    headings: list[str]
    columns: Columns
    """Those that have a role: time, metric, value, measurement, tags, device, interface, peer and part."""
    labels: dict[int, str]
    """The columns whose headings show that they are labels, each with the label's name."""
    metrics: list[int]
    """The columns whose headings show that they hold samples."""
    others: list[int]

    @property
    def is_long(self) -> bool:
        return "value" in self.columns


def may_hold_series(header: Sequence[str], given: Mapping[str, str]) -> bool:
    """Needs no pack, so that logs and most tables of alerts load none."""
    found = by_headings(header, given)
    return "time" in found and "severity" not in found


def layout_of(
    header: Sequence[str], given: Mapping[str, str], knowledge: MetricKnowledge, is_forced: bool
) -> Layout | None:
    """None if it is another kind of table."""
    is_flux = "_time" in header
    headings = ["" if is_flux and each in _OF_FLUX else _WRAPPER.sub("", each) for each in header]
    found = by_headings(["" if "{" in each else each for each in headings], given)
    if "time" not in found:
        return None
    named = named_columns(header, given, ("time", *_PLACES, *SERIES_FIELDS))
    columns = {"time": _times(found["time"], headings)} | _roles(header, is_forced) | named
    if "metric" not in columns or "value" not in columns:
        columns = {role: places for role, places in columns.items() if role not in ("metric", "value")}
    taken = set(chain.from_iterable(columns.values()))
    free = [at for at, heading in enumerate(headings) if heading and at not in taken]
    metrics = [] if "value" in columns else [at for at in free if _is_measured(headings[at], knowledge)]
    free = sorted(set(free) - set(metrics))
    labels = {at: headings[at] for at in free if folded(headings[at]) in _USUAL}
    # Where a pack reads a heading as a label, such as `target` or `node_name`, it knows best what that names.
    guessed = {field: found[field][0] for field in _PLACES if field in found and field not in named}
    columns |= {
        field: [at]
        for field, at in guessed.items()
        if at in labels or (at in free and folded(headings[at]) not in knowledge.labels)
    }
    for field in _PLACES:
        if field in columns and columns[field][0] not in labels:
            labels = {at: name for at, name in labels.items() if folded(name) != field} | {columns[field][0]: field}
    layout = Layout(headings, columns, labels, metrics, [at for at in free if at not in labels])
    return (
        layout if (is_forced and (metrics or layout.others or layout.is_long)) or _is_telling(layout, found) else None
    )


def _times(found: list[int], headings: Sequence[str]) -> list[int]:
    """One column, or the date and then the time of day."""
    by_name = {folded(headings[at]): at for at in found}
    return [by_name["date"], by_name["time"]] if {"date", "time"} <= by_name.keys() else found[:1]


def _roles(header: Sequence[str], is_forced: bool) -> Columns:
    at = {heading.lower().replace(" ", "_"): index for index, heading in enumerate(header)}
    roles = {"metric": _METRIC, "value": _VALUE, "measurement": ("_measurement", "measurement")}
    if list(header[:2]) in (["name", "time"], ["name", "tags"]) or any(each.startswith("fields.") for each in header):
        roles |= {"measurement": ("name",), "tags": ("tags",)}  # InfluxQL's CSV, or Telegraf's JSON.
    elif is_forced:
        roles["metric"] += ("name",)
    return {
        role: [places[0]] for role, names in roles.items() if (places := [at[each] for each in names if each in at])
    }


def _is_measured(heading: str, knowledge: MetricKnowledge) -> bool:
    name, labels = name_and_labels(heading)
    meaning = knowledge.meaning(name)
    return ("{" in heading and bool(labels)) or bool(meaning and any(entry.is_measured for _, entry in meaning.entries))


def _is_telling(layout: Layout, found: Columns) -> bool:
    """`found` is what the headings would mean in a table of alerts, which may have a reading beside its message."""
    if layout.is_long:
        return "message" not in found
    if "measurement" in layout.columns and "message" not in found:
        return True
    readings = set(layout.metrics).difference(found.get("status", ()))
    return len(readings) > bool({"name", "message", "id"} & found.keys())
