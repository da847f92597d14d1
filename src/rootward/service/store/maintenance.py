"""Retention, backup and restore."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import SQLAlchemyError

from rootward.service.store.database import Database, reason
from rootward.service.store.documents import drop_all
from rootward.service.store.tables import (
    counters,
    documents,
    incidents,
    is_reviewed,
    marks,
    metadata,
    outbox,
    records,
    sessions,
)
from rootward.util.documents import unreadable
from rootward.util.errors import InputError
from rootward.util.output import adding_to

_BATCH_SIZE = 5000
_c = incidents.c


def delete_expired(database: Database, before: float) -> bool:
    """Drops a little of what has not changed since then, so that intake never waits long. Says whether it did.

    An incident that has a review keeps its diagnosis and its case for good.
    """
    has_records = select(records.c.id).where(records.c.pile == _c.id).exists()
    old = select(_c.id, is_reviewed).where(_c.changed < before, _c.merged_into.is_(None), ~is_reviewed | has_records)
    with database.reading() as connection:
        oldest = select(records.c.id, records.c.received).where(records.c.pile + 0 <= 0).order_by(records.c.id)
        loose = [row.id for row in connection.execute(oldest.limit(_BATCH_SIZE)) if row.received < before]
        numbers = connection.scalars(old.limit(10)).all()
    if not (loose or numbers):
        return False
    with database.writing() as connection:
        connection.execute(delete(records).where(records.c.id.in_(loose)))
        for number, is_kept in connection.execute(old.where(_c.id.in_(numbers))).all():
            connection.execute(delete(records).where(records.c.pile == number))
            connection.execute(delete(marks).where(marks.c.incident == number))
            if is_kept:
                connection.execute(
                    update(incidents).where(_c.id == number).values(status="closed", unsettled_since=None)
                )
            else:
                drop_all(connection, number)
                connection.execute(delete(outbox).where(outbox.c.incident == number))
                connection.execute(delete(incidents).where((_c.id == number) | (_c.merged_into == number)))
    return True


def back_up(database: Database, path: Path, progress: Callable[[str], None]) -> int:
    """A backup is an SQLite file, whichever database it is of. Returns how many rows it has."""
    with adding_to(path.parent, "backup", is_private=True) as drafts, Database.in_file(drafts / path.name) as backup:
        return _copy(database, backup, progress)


def restore(path: Path, database: Database, progress: Callable[[str], None]) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            copy = shutil.copyfile(path, Path(scratch, "copy"))  # An older format is migrated, and the backup stays.
        except OSError as error:
            raise unreadable(error, str(path)) from None
        try:
            if not copy.stat().st_size:
                raise InputError("this file is empty")
            backup = Database.in_file(copy)
        except InputError as error:
            raise InputError(error.cause, str(path), hint="give a file that 'rootward store backup' wrote") from None
        with backup:
            return _copy(backup, database, progress)


def _copy(source: Database, target: Database, progress: Callable[[str], None]) -> int:
    copied = 0
    try:
        with source.reading() as reader, target.writing() as writer:
            if writer.execute(select(counters)).first():
                raise InputError("this database is not empty", target.name, hint="restore into a new one")
            for table in metadata.sorted_tables:
                if table is sessions:  # A restore must not sign anyone in again.
                    continue
                batch = 10 if table is documents else _BATCH_SIZE
                for rows in reader.execute(select(table).execution_options(yield_per=batch)).mappings().partitions():
                    writer.execute(insert(table), [dict(row) for row in rows])
                    copied += len(rows)
                    progress(f"{copied:,} rows copied")
    except SQLAlchemyError as error:
        raise InputError(f"the copy failed: {reason(error)}", hint="nothing was changed") from None
    return copied
