"""Tools for the network model: its tables, a configuration's lines, and traces."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from rootward.model.flow_trace import Direction
from rootward.network.citation import Citation, Cited
from rootward.network.complaint import complaint_of
from rootward.network.table import Table
from rootward.tools.evidence import OUTPUT_PAGE
from rootward.tools.result import Name, Offset, Result, Row, Words, has_words, page, text_of
from rootward.tools.view import View
from rootward.util.errors import InputError, did_you_mean

if TYPE_CHECKING:  # Logs alone need no model of the network.
    from rootward.detect.state.state import NetworkState
    from rootward.network.device import Device

MAX_UNDONE = 3
_DERIVED = "derived_routes"
_NOT_TABLES = {"vrfs", "config.lines", "config.effective_lines"}
_OF_ONE_ROW = {"switching", "firewall", "mlag", "switch", "stack", "cluster"}
_DEEPEST = 4


def _state_of(view: View) -> "NetworkState":
    if not view.state:
        raise InputError(
            "no configuration or output of a device is at hand",
            hint="add them; or if the diagnosis is an old one, make it again",
        )
    return view.state


def _device_in(view: View, spelling: str) -> "Device":
    state, name = _state_of(view), view.device(spelling)
    if name not in state.devices:
        raise InputError(f"no configuration or output of {name} is at hand", hint="add them to the diagnosis")
    return state.devices[name]


def get_table(view: View, device: Name, table: Name = "", containing: Words = "", offset: Offset = 0) -> Result:
    """A table of a device, such as interfaces, fib, derived_routes or bgp. With none, the tables.

    They are the same for every vendor. `derived_routes` are worked out from the configurations, and `config.` tables
    hold settings. A row that is missing is known to be absent only if `complete` is true.
    """
    own = _device_in(view, device)
    tables = dict(_tables(own))
    if not table:
        listed: list[Row] = [{"text": name, "rows": len(rows)} for name, rows in tables.items()]
        return page("tables", listed + ([{"text": _DERIVED}] if own.config else []), dict, offset, device=own.name)
    found: Any = tables.get(table)
    is_complete = isinstance(found, Table) and found.complete is not None
    if table == _DERIVED:
        from rootward.dataplane.forwarding import derived_tables

        routes, is_complete = derived_tables(_state_of(view).network, only=own.name)
        found = [route for _, route in routes]
    elif found is None:
        hint = did_you_mean(table, [*tables, _DERIVED]) or "with no table, they are listed"
        raise InputError(f'nothing is known of "{table}" on {own.name}', hint=hint)
    items = found.rows if isinstance(found, Table) else found
    pairs = items.items() if isinstance(items, Mapping) else (("", each) for each in items)
    rows = [row for key, each in pairs if has_words(text_of(row := _row(view, key, each)), containing)]
    return page("rows", rows, dict, offset, device=own.name, complete=is_complete)


def _tables(device: "Device") -> Iterator[tuple[str, Any]]:
    """Whatever the model holds in rows, so that a new table needs no code here."""
    holders: list[tuple[str, Any]] = [("", device), ("config.", device.settings)]
    holders += [("" if key == ("default", "ipv4") else f"{key[0]}.{key[1]}.", v) for key, v in device.vrfs.items()]
    for prefix, holder in holders:
        for each in fields(holder):
            value = getattr(holder, each.name)
            has_rows = isinstance(value, Table | list | dict) and (value or getattr(value, "complete", None))
            if has_rows and prefix + each.name not in _NOT_TABLES:
                yield prefix + each.name, value
            elif value and each.name in _OF_ONE_ROW:
                yield prefix + each.name, [value]


def _row(view: View, key: object, item: object) -> Row:
    source = item if isinstance(item, Citation) else getattr(item, "source", None)
    place = view.place_of(source) if isinstance(source, Citation) else {}
    return place | {"text": " ".join(filter(None, [_spelt(key), _spelt(item).removeprefix("(").removesuffix(")")]))}


def _spelt(value: Any, depth: int = 0) -> str:
    if isinstance(value, Cited | Citation):
        return _spelt(value[0] if isinstance(value, Cited) else value.text, depth)
    if is_dataclass(value) or hasattr(value, "_fields"):
        names = [each.name for each in fields(value)] if is_dataclass(value) else value._fields
        values = {name: getattr(value, name) for name in names if name != "source" and not name.startswith("_")}
        value = {name: each for name, each in values.items() if each or (each is False and "is_" in name[:3])}
    if isinstance(value, Mapping):
        parts = [f"{_spelt(key)}={text}" for key, each in value.items() if (text := _inner(each, depth))]
    elif isinstance(value, list | tuple | set | frozenset):
        parts = [_inner(each, depth) for each in value]
        parts = sorted(parts) if isinstance(value, set | frozenset) else parts
    else:
        return "" if value is None else str(value)
    text = " ".join(filter(None, parts))
    return f"({text})" if len(parts) > 1 else text


def _inner(value: object, depth: int) -> str:
    return _spelt(value, depth + 1) if depth < _DEEPEST else "..."


def get_config(
    view: View,
    device: Name,
    section: Annotated[Name, Field(description="Words of a line or a heading, such as `router bgp`.")] = "",
    offset: Offset = 0,
) -> Result:
    """A device's configuration, or the stanzas that have the words of `section`.

    Secrets are removed. 150 lines at a time.
    """
    own = _device_in(view, device)
    if not own.config:
        raise InputError(f"the configuration of {own.name} is not at hand", hint="add it to the diagnosis")
    unmodelled = {view.place_of(each.source).get("id") for each in own.config.unmodelled}
    outputs, found = list(view.outputs.items()), dict[str, Row]()
    for position in dict.fromkeys(each.observation for each in own.config.texts if each.observation >= 0):
        stanza: list[Row] = []
        for row in view.lines_of(*outputs[position]):
            stanza = [*(each for each in stanza if _depth(each) < _depth(row)), row]
            text = " ".join(each["text"].strip(" {") for each in stanza)
            if has_words(f"{text} {text.replace(' unit ', '.')}", section):  # Junos spells a unit both ways.
                found |= {each["id"]: each for each in stanza}

    def as_row(row: Row) -> Row:
        return row | ({"not_modelled": True} if row["id"] in unmodelled else {})

    return page("lines", list(found.values()), as_row, offset, OUTPUT_PAGE, device=own.name)


def _depth(row: Row) -> int:
    return len(row["text"]) - len(row["text"].lstrip())


def trace(
    view: View,
    source: Annotated[Name, Field(description="An address, a device's name, or DEVICE:INTERFACE.")] = "",
    destination: Annotated[Name, Field(description="Likewise. With neither, the flow that is complained of.")] = "",
    service: Annotated[Name, Field(description="Such as tcp/443. With none, the complaint's, or a ping.")] = "",
    without: Annotated[
        list[Name], Field(max_length=MAX_UNDONE, description="Ids of configuration lines to undo first, in the model.")
    ] = [],  # noqa: B006
    offset: Offset = 0,
) -> Result:
    """Follow a flow there and back, by default the failing one. `without` first undoes the lines with those ids.

    Each step has the line that decides it. Lines are undone in the model alone: no device is touched.
    """
    from rootward.detect.state.complaint import no_address, trace_complaint
    from rootward.repair.removal import without as removed
    from rootward.report.flow_trace import flow_trace
    from rootward.report.messages import Messages

    state = _state_of(view)
    failing = (state.flow_of(each.test) for each in state.symptoms if each.test)
    complaint = state.snapshot.complaint.value if state.snapshot.complaint else next(filter(None, failing), None)
    if complaint:
        source, destination = source or complaint.source, destination or complaint.destination
        is_the_same = (source, destination) == (complaint.source, complaint.destination)
        service = service or (complaint.service if is_the_same else "")
    if not (source and destination and (flow := complaint_of(source, destination, service))):
        raise InputError("no flow is complained of", hint="give source and destination")
    if len(lines := view.settings_among(without)) < len(set(without)):
        raise InputError("without takes lines of a configuration", hint="get_config gives each line's id, as e3:14")
    model = removed(state, lines).state if lines else state
    if not (traced := trace_complaint(model.snapshot, model.tracer, flow)):
        raise no_address(flow)
    shown = flow_trace(traced, flow, model.snapshot, Messages(view.knowledge.including("state"), view.topology))
    ids = {place["source"]: place["id"] for each in traced.path.deciding_lines() if (place := view.place_of(each))}
    rows = [*_hops("there", shown.there, ids), *_hops("back", shown.back, ids)]
    return page("steps", rows, dict, offset, verdict=shown.verdict, summary=shown.summary)


def _hops(name: str, direction: Direction, ids: Mapping[str | None, str]) -> Iterator[Row]:
    for number, branch in enumerate(direction.branches, 1):
        yield {"text": f"{name}, branch {number} of {direction.total:,}: {branch.disposition}"}
        for hop in branch.hops:
            for step in hop.steps:
                place = {"id": ids[step.source], "source": step.source} if step.source in ids else {}
                yield place | {"device": hop.device, "text": step.text, "line": step.line}
