"""Finds the rows in a JSON document of any shape, such as a monitoring system's reply."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

Cells = dict[str, str]

_COLUMN_NAMES = ("columns", "fields", "schema", "headers")
_ABOUT_THE_REPLY = re.compile(r"(?:^|\.)(?:used_indices|schema|columns|fields|links|stats(?:\..*)?)$")
_TOTALS = ("total_results", "total", "hits.total.value", "hits.total", "total_count", "totalCount")
_LIKE_A_LINE = re.compile(r"^(?=.*[ ,;]).{40}|\d:\d\d:\d\d\S*[ ,;]\S")
_MORE = ("more", "has_more", "hasMore", "timed_out")
_FAILURES = ("errors", "error", "error.message", "_shards.failed")


class Element(NamedTuple):
    path: str
    """Where its list is in the document. The elements of one path make one table."""
    cells: Cells


@dataclass(frozen=True)
class Splitter:
    is_row: Callable[[Cells], bool]
    """Whether these fields make a record, going by their names."""
    has_a_time: Callable[[Cells], bool]
    place_in: Callable[[str], str | None]
    """`device`, `interface` or `peer`, if a heading names one."""

    def elements(self, value: Any, path: str = "", around: Cells | None = None) -> Iterator[Element]:
        """Every item of every list is in one of them."""
        if isinstance(value, list):
            for item in value:
                yield from self._of_item(item, path, around or {}, is_listed=True)
        else:
            yield from self._of_item(value, path, {}, is_listed=False)

    def _of_item(self, item: Any, path: str, around: Cells, is_listed: bool) -> Iterator[Element]:
        if not isinstance(item, dict):
            values = item if isinstance(item, list) else [item]
            yield Element(path, around | {f"column {at}": _text(each) for at, each in enumerate(values, 1)})
            return
        own, lists = _fields_and_lists(item)
        if not lists and own:
            yield Element(path, around | own)
            return
        tables = {key: items for key, items in lists.items() if self._holds_rows(items)}
        is_wrapper = not self.is_row(own) if tables else bool(lists) and not (is_listed or self.has_a_time(own))
        if not is_wrapper:
            details = {key: items for key, items in lists.items() if key not in tables}
            yield from (Element(path, cells) for cells in self._with_details(around | own, details) if cells)
        # A wrapper's other fields, such as "status": "ok", are about the reply.
        for key, items in (lists if is_wrapper else tables).items():
            if not _ABOUT_THE_REPLY.search(key):
                device = {name: cell for name, cell in own.items() if self.place_in(name) == "device"}
                yield from self.elements(_with_names(items, item), f"{path}/{key}", around | device)

    def _holds_rows(self, items: list[Any]) -> bool:
        if not items or not isinstance(items[0], dict):
            return bool(items)
        own, lists = _fields_and_lists(items[0])
        return self.is_row(own) or any(map(self._holds_rows, lists.values()))

    def _with_details(self, own: Cells, lists: dict[str, list[Any]]) -> list[Cells]:
        """An alert that lists several ports or hosts is a row for each."""
        rows = [own]
        for key, items in lists.items():
            details = [flattened(each, f"{key}.") for each in items if isinstance(each, dict)]
            if len(rows) > 1 or not any(map(self.place_in, details[0] if details else ())):
                details = details[:1] or [{}]
            rows = [row | detail for row in rows for detail in details]
        return rows


def is_partial(value: Any, rows: int) -> bool:
    """Whether a reply says that the server has more than it sent, or that a part of the query failed."""
    own = _fields_and_lists(value)[0] if isinstance(value, dict) else {}
    if any(own.get(key, "") not in ("", "0", "False") for key in _FAILURES):
        return True
    is_short = any(own.get(key, "").isdecimal() and float(own[key]) > rows for key in _TOTALS)
    return is_short or any(own.get(key) == "True" for key in _MORE) or own.get("next", "").startswith("http")


def flattened(value: dict[str, Any], prefix: str = "") -> Cells:
    """An object as the cells of a row: `{"host": {"name": "a"}}` has a column `host.name`. Of a list, the first."""
    cells, lists = _fields_and_lists(value, prefix)
    for key, items in lists.items():
        if items and isinstance(items[0], dict):
            cells |= flattened(items[0], f"{key}.")
    return cells


def _fields_and_lists(value: dict[str, Any], prefix: str = "") -> tuple[Cells, dict[str, list[Any]]]:
    cells: Cells = {}
    lists: dict[str, list[Any]] = {}
    if not prefix and _is_keyed_by_id(value):
        return cells, {"": list(value.values())}
    for key, item in value.items():
        if isinstance(item, dict) and _is_keyed_by_id(item):
            item = list(item.values())
        if isinstance(item, dict):
            inner_cells, inner_lists = _fields_and_lists(item, f"{prefix}{key}.")
            cells |= inner_cells
            lists |= inner_lists
        elif isinstance(item, list) and (not item or any(map(_is_more_than_a_tag, item))):
            lists[f"{prefix}{key}"] = item
        elif item is not None:
            cells[f"{prefix}{key}"] = _text(item)
    return cells, lists


def _is_more_than_a_tag(item: Any) -> bool:
    return isinstance(item, dict | list) or (isinstance(item, str) and _LIKE_A_LINE.search(item) is not None)


def _is_keyed_by_id(value: dict[Any, Any]) -> bool:
    """PHP and others write a list as an object whose keys are numbers or ids."""
    return bool(value) and all(isinstance(item, dict) and re.search(r"\d", str(key)) for key, item in value.items())


def _with_names(items: list[Any], beside: dict[str, Any]) -> list[Any]:
    """Splunk, InfluxDB and Graylog give rows as arrays, and the columns' names once."""
    listed: Sequence[Any] = next((beside[key] for key in _COLUMN_NAMES if isinstance(beside.get(key), list)), ())
    names = [str(each.get("field") or each.get("name")) if isinstance(each, dict) else str(each) for each in listed]
    return [
        dict(zip(names, item, strict=True)) if isinstance(item, list) and len(item) == len(names) else item
        for item in items
    ]


def _text(value: Any) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value).strip()
