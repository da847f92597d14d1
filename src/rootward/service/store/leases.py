"""Hands each incident that needs a diagnosis to one replica at a time, for as long as that one is alive."""

import secrets
from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, case, func, select, update

from rootward.service.store.tables import incidents

LEASE_SECONDS = 15.0
"""Seconds after which the work of a replica that has died is taken over."""
_MAX_QUIET_PERIODS = 6
"""An incident that is never quiet is settled all the same, after so many times the quiet that is asked for."""

_c = incidents.c


class Lease(NamedTuple):
    incident: Row[Any]
    owner: str
    is_settling: bool
    """Whether it has been quiet, so that what is slow or goes to people is due."""


def next_due(now: float, quiet: float, may_settle: bool) -> Select[Any]:
    """Those with no diagnosis yet come first, and of them the largest."""
    is_due = (_c.version > _c.diagnosed) | (_c.changed <= now - quiet) if may_settle else _c.version > _c.diagnosed
    query = select(incidents).where(_c.unsettled_since > 0, _c.not_before <= now, _c.lease_until <= now, is_due)
    return query.order_by(case((_c.diagnosed == 0, -_c.size), else_=0), _c.not_before, _c.id).limit(1)


def claim(connection: Connection, now: float, quiet: float, may_settle: bool) -> Lease | None:
    if (incident := connection.execute(next_due(now, quiet, may_settle)).first()) is None:
        return None
    owner = secrets.token_hex(8)
    connection.execute(
        update(incidents).where(_c.id == incident.id).values(owner=owner, lease_until=now + LEASE_SECONDS)
    )
    is_time = incident.changed <= now - quiet or incident.unsettled_since <= now - _MAX_QUIET_PERIODS * quiet
    return Lease(incident, owner, may_settle and is_time and incident.diagnosed > 0)


def renew(connection: Connection, owners: Collection[str] | None, until: float) -> None:
    """With None, everyone's."""
    whose = _c.owner.is_not(None) if owners is None else _c.owner.in_(owners)
    connection.execute(update(incidents).where(_c.unsettled_since > 0, whose).values(lease_until=until))


def still_held(connection: Connection, held: Lease) -> Row[Any] | None:
    """The incident as it is now, unless it has merged or another replica has taken it over."""
    query = select(incidents).where(_c.id == held.incident.id, _c.owner == held.owner, _c.merged_into.is_(None))
    return connection.execute(query).first()


def note(connection: Connection, held: Lease, **values: Any) -> None:
    connection.execute(update(incidents).where(_c.id == held.incident.id, _c.owner == held.owner).values(values))


def release(connection: Connection, held: Lease, **values: Any) -> None:
    note(connection, held, owner=None, lease_until=0, **values)


def backlog(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(_c.unsettled_since > 0, _c.version > _c.diagnosed)) or 0
