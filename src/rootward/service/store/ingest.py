"""Stores new records and groups them, in one transaction, so that a crash leaves nothing half done."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from rootward.readers.alerts.records import Record
from rootward.service.store import documents
from rootward.service.store.database import chunks, execute_many, take_ids
from rootward.service.store.grouping import GAP, Grouping, IncidentExtent, Mark
from rootward.service.store.tables import Pile, incidents, is_reviewed, marks, outbox, records

MAX_LAG = 900.0
"""Seconds by which a cause may come before its effects, in the built-in relations."""

_COLUMNS = ("id", "key", "pile", "received", "is_known", *Record._fields)
_INSERT = f"INSERT INTO records ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})"
_MARK = """INSERT INTO marks (place, incident, since, until) VALUES (?, ?, ?, ?) ON CONFLICT (place, incident) DO UPDATE
SET since = CASE WHEN excluded.since < marks.since THEN excluded.since ELSE marks.since END,
    until = CASE WHEN excluded.until > marks.until THEN excluded.until ELSE marks.until END"""


class IncomingRecord(NamedTuple):
    key: bytes
    """The same for a record that is sent again."""
    record: Record
    is_known: bool
    pile: int | None
    """None for a sign of trouble, which belongs to an incident."""
    spot: str
    around: tuple[str, ...]
    """The places of its marks; see grouping.py."""


@dataclass
class Stored:
    new: int = 0
    incidents: set[int] = field(default_factory=set)


def add(connection: Connection, batches: Sequence[Sequence[IncomingRecord]], now: float) -> list[Stored]:
    results = [Stored() for _ in batches]
    keys = [each.key for batch in batches for each in batch]
    query = select(records.c.key, records.c.pile, records.c.ended)
    known = {
        row[0]: row[1:] for chunk in chunks(keys) for row in connection.execute(query.where(records.c.key.in_(chunk)))
    }
    fresh: dict[bytes, tuple[IncomingRecord, Stored]] = {}
    ends: dict[bytes, float] = {}
    context = []
    for batch, result in zip(batches, results, strict=True):
        for arrival in batch:
            key, ended = arrival.key, arrival.record.ended
            if key not in known and key not in fresh:
                fresh[key] = arrival, result
                result.new += 1
            elif ended is not None and ended > (ends.get(key) or known.get(key, (0, 0))[1] or 0):
                ends[key] = ended  # That is all that a second sending can add.
                if arrival.pile is not None:
                    context.append(arrival)
            if key in known and known[key][0] > 0:
                result.incidents.add(known[key][0])
    grouping = _insert(connection, list(fresh.values()), now)
    execute_many(connection, "UPDATE records SET ended = ? WHERE key = ?", [(end, key) for key, end in ends.items()])
    context += (each for each, _ in fresh.values() if each.pile not in (None, Pile.ROUTINE))
    ended_in = {known[key][0] for key in ends.keys() & known.keys() if known[key][0] > 0}
    touch(connection, {*map(grouping.survivor, ended_in), *_concerned(connection, context)}, now)
    for result in results:
        result.incidents = set(map(grouping.survivor, result.incidents))
    return results


def _insert(connection: Connection, fresh: list[tuple[IncomingRecord, Stored]], now: float) -> Grouping:
    trouble = sorted((each for each, _ in fresh if each.pile is None), key=lambda each: each.record.time)
    places = {each.spot for each in trouble}.union(*{each.around for each in trouble})
    found = (
        list(_marks(connection, places, trouble[0].record.time - GAP, trouble[-1].record.time + GAP)) if trouble else []
    )
    before = _extents(connection, {mark.incident for mark in found})
    grouping = Grouping(found, dict(before), partial(take_ids, connection, "incidents"))
    placed = {each.key: grouping.add(each.record.time, each.spot, each.around) for each in trouble}
    first = take_ids(connection, "records", len(fresh)) if fresh else 0
    rows = []
    for number, (arrival, result) in enumerate(fresh, first):
        if (pile := arrival.pile) is None:
            result.incidents.add(pile := grouping.survivor(placed[arrival.key]))
        rows.append((number, arrival.key, pile, now, arrival.is_known, *arrival.record))
    execute_many(connection, _INSERT, rows)
    changed = [
        (each.place, grouping.survivor(each.incident), each.since, each.until) for each in grouping.changed_marks()
    ]
    execute_many(connection, _MARK, changed)
    _save(connection, grouping, set(placed.values()), before.keys(), now)
    return grouping


def merge(connection: Connection, ids: Collection[int], now: float) -> dict[int, int]:
    """Returns which went into which."""
    extents = _extents(connection, ids)
    grouping = Grouping([], extents, partial(take_ids, connection, "incidents"))
    if len(extents) > 1:
        grouping.merge(extents)
        _save(connection, grouping, set(grouping.merged), extents.keys(), now)
    return grouping.merged


def touch(connection: Connection, ids: Collection[int], now: float, **values: Any) -> None:
    """Their evidence has changed, so they need a new diagnosis."""
    values |= {"version": incidents.c.version + 1, "changed": now}
    values["unsettled_since"] = func.coalesce(incidents.c.unsettled_since, now)
    for chunk in chunks(list(ids)):
        connection.execute(update(incidents).where(incidents.c.id.in_(chunk)).values(values))


def _save(connection: Connection, grouping: Grouping, grown: set[int], stored: Collection[int], now: float) -> None:
    new = []
    for incident in set(map(grouping.survivor, grown)):
        standing = grouping.extents[incident]
        values = {"began": standing.began, "latest": standing.latest, "size": standing.size}
        if incident in stored:
            touch(connection, [incident], now, is_closed_by_hand=False, **values)
        else:
            waiting = {"version": 1, "changed": now, "unsettled_since": now}
            new.append({"id": incident, "kind": "feed", "status": "open"} | values | waiting)
    if new:
        connection.execute(insert(incidents), new)
    for incident in grouping.merged.keys() & stored:
        _absorb(connection, grouping.survivor(incident), incident)


def _absorb(connection: Connection, kept: int, gone: int) -> None:
    connection.execute(update(records).where(records.c.pile == gone).values(pile=kept))
    moved = connection.execute(delete(marks).where(marks.c.incident == gone).returning(marks)).all()
    execute_many(connection, _MARK, [(mark.place, kept, mark.since, mark.until) for mark in moved])
    documents.drop_all(connection, gone)
    connection.execute(update(outbox).where(outbox.c.incident == gone).values(incident=kept))
    told = connection.scalars(select(incidents.c.told).where(incidents.c.id.in_((kept, gone))))
    connection.execute(update(incidents).where(incidents.c.id == kept).values(told=sorted(set().union(*told))))
    were_gone = (incidents.c.id == gone) | (incidents.c.merged_into == gone)
    connection.execute(update(incidents).where(were_gone).values(merged_into=kept, unsettled_since=None, brief=None))


def _marks(
    connection: Connection, places: Iterable[str], since: float, until: float, *more: ColumnElement[bool]
) -> Iterator[Mark]:
    query = select(marks).where(marks.c.until >= since, marks.c.since <= until, *more)
    for chunk in chunks(list(places)):
        yield from (Mark(*row) for row in connection.execute(query.where(marks.c.place.in_(chunk))).all())


def _extents(connection: Connection, ids: Collection[int]) -> dict[int, IncidentExtent]:
    columns = incidents.c
    query = select(columns.id, columns.began, columns.latest, columns.size, is_reviewed)
    query = query.where(columns.merged_into.is_(None))
    rows = (row for chunk in chunks(list(ids)) for row in connection.execute(query.where(columns.id.in_(chunk))))
    return {row[0]: IncidentExtent(*row[1:]) for row in rows}


def _concerned(connection: Connection, context: list[IncomingRecord]) -> set[int]:
    """A warning may be a late cause. A recovery matters to an open incident however long it took."""
    if not context:
        return set()
    times: dict[str, list[float]] = {}
    for each in context:
        for place in (each.spot, *each.around):
            times.setdefault(place, []).append(each.record.time)
    first, last = min(map(min, times.values())), max(map(max, times.values()))
    found = {
        mark.incident
        for mark in _marks(connection, times, first - GAP, last + MAX_LAG)
        if any(mark.since - MAX_LAG <= time <= mark.until + GAP for time in times[mark.place])
    }
    recovered = {place for each in context if each.pile == Pile.RECOVERY for place in (each.spot, *each.around)}
    is_open = select(incidents.c.status).where(incidents.c.id == marks.c.incident).scalar_subquery() == "open"
    return found | {mark.incident for mark in _marks(connection, recovered, 0, last + GAP, is_open)}
