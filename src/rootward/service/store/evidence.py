"""Gathers what an incident's diagnosis is made from."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, select

from rootward.detect.logs.clocks import WIDEST, zone_gap
from rootward.knowledge.matcher import Matcher
from rootward.model.evidence import LogEvent
from rootward.network.topology import Topology
from rootward.readers.alerts.records import Record
from rootward.service.store.grouping import GAP
from rootward.service.store.ingest import MAX_LAG
from rootward.service.store.tables import Pile, incidents, marks, records

_MAX_CONTEXT = 20_000
"""Records of each pile."""
_MAX_ADJACENT = 50
_MAX_SCANNED = 2000
_MAX_DEVICES = 10_000
_DEVICE, _PEER, _POLLED = (1 + Record._fields.index(name) for name in ("device", "peer", "polled"))
_FIELDS = select(records.c.id, *(records.c[name] for name in Record._fields))

Rows = list[tuple[Any, ...]]
"""Each is an id, and the fields of a Record. Plain tuples pass between processes fastest."""


class Material(NamedTuple):
    own: Rows
    context: Rows
    """Warnings, recoveries and routine lines from the same devices and their neighbours."""
    beside: dict[int, Rows]
    """The records of concurrent incidents, allowing for a wrong time zone. They may turn out to be part of it."""
    is_cut: bool

    def records(self) -> list[Record]:
        return sorted((Record(*row[1:]) for row in self.own + self.context), key=lambda record: record.time)

    def alerts(self) -> set[int]:
        """The ids of its own records that a monitor sent."""
        return {row[0] for row in self.own if row[_POLLED]}


def as_evidence(rows: Rows, matcher: Matcher) -> list[LogEvent]:
    """A record's id stands for its line number."""
    return [Record(*row[1:]).as_evidence(row[1], row[0], matcher) for row in rows]


def material_of(connection: Connection, incident: Row[Any], topology: Topology) -> Material:
    own = _rows(connection, records.c.pile == incident.id)
    reporters = {row[_DEVICE] for row in own}
    named = reporters | {topology.find(name) for name in {row[_PEER] for row in own} if name}
    devices = {near for name in named if name for near in (name, *topology.neighbours(name))}
    here = [records.c.device.in_(devices)] if topology.has_links and len(devices) <= _MAX_DEVICES else []
    time, began, latest = records.c.time, incident.began, incident.latest
    spans = {
        Pile.WARNING: time.between(began - MAX_LAG, latest + GAP),
        Pile.RECOVERY: time >= began - GAP,
        Pile.ROUTINE: time.between(began - GAP, latest + GAP),
    }
    piles = [
        _rows(connection, records.c.pile == int(pile), span, *here, most=_MAX_CONTEXT) for pile, span in spans.items()
    ]
    is_cut = any(len(pile) == _MAX_CONTEXT for pile in piles)
    return Material(own, [row for pile in piles for row in pile], _beside(connection, incident, reporters), is_cut)


def _beside(connection: Connection, incident: Row[Any], reporters: set[str]) -> dict[int, Rows]:
    """Of two large ones neither sees the other, but a small one sees any that is no larger than this limit."""
    other = incidents.c
    query = (
        select(other.id, other.size, other.began, other.latest)
        .where(other.latest >= incident.began - WIDEST, other.began <= incident.latest + WIDEST)
        .where(other.id != incident.id, other.kind == "feed", other.merged_into.is_(None))
        .order_by(func.abs(other.began - incident.began), other.id)
    )
    found: dict[int, Rows] = {}
    room = _MAX_CONTEXT
    for number, size, began, latest in connection.execute(query.limit(_MAX_SCANNED)).all():
        is_near = latest >= incident.began - MAX_LAG and began <= incident.latest + MAX_LAG
        if size <= room and len(found) < _MAX_ADJACENT:
            if is_near or (
                zone_gap(began - incident.began) and _is_another_view(connection, incident.id, number, reporters)
            ):
                found[number], room = _rows(connection, records.c.pile == number), room - size
    return found


def _is_another_view(connection: Connection, ours: int, theirs: int, reporters: set[str]) -> bool:
    """Whether other devices, with other clocks, report on a place that both have."""
    if len(reporters) > _MAX_DEVICES:
        return False
    same_reporter = select(records.c.id).where(records.c.pile == theirs, records.c.device.in_(reporters))
    our_places = select(marks.c.place).where(marks.c.incident == ours)
    same_place = select(marks.c.place).where(marks.c.incident == theirs, marks.c.place.in_(our_places))
    return not connection.scalar(select(same_reporter.exists())) and bool(
        connection.scalar(select(same_place.exists()))
    )


def latest_unknown(connection: Connection, among: int, most: int) -> Rows:
    query = _FIELDS.where(_is_among_latest(connection, among), ~records.c.is_known).order_by(records.c.id.desc())
    return list(map(tuple, connection.execute(query.limit(most))))


def last_received(connection: Connection) -> Row[Any, Any] | None:
    return connection.execute(
        select(records.c.source, records.c.received).order_by(records.c.id.desc()).limit(1)
    ).first()


def devices_heard(connection: Connection, among: int) -> Collection[str]:
    query = select(records.c.device).where(_is_among_latest(connection, among), records.c.device.is_not(None))
    return connection.scalars(query.distinct()).all()


def _is_among_latest(connection: Connection, how_many: int) -> ColumnElement[bool]:
    return records.c.id > (connection.scalar(select(func.max(records.c.id))) or 0) - how_many


def _rows(connection: Connection, *conditions: ColumnElement[bool], most: int | None = None) -> Rows:
    return list(map(tuple, connection.execute(_FIELDS.where(*conditions).order_by(records.c.time).limit(most)).all()))
