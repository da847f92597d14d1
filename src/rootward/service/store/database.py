"""Opens the database, and gives transactions. One writes at a time, among all the replicas."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, Self, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, insert, make_url, update
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from rootward.service import data_folder
from rootward.service.store import formats
from rootward.service.store.tables import counters
from rootward.util.errors import InputError
from rootward.util.redact import redact

T = TypeVar("T")

# A replica that freezes while it holds the lock is cut off, so that the others can go on.
_WRITE_LOCK = f"""SELECT set_config('idle_in_transaction_session_timeout', '60s', true),
    set_config('lock_timeout', '90s', true), pg_advisory_xact_lock({int.from_bytes(b"root")})"""
_CHUNK = 10_000
"""Values in one IN list. SQLite takes 32,766."""
_URL_HINT = "write postgresql://USER@HOST/NAME, with the password in PGPASSWORD"
_NOT_STORABLE = re.compile("[\0\ud800-\udfff]")


class Database:
    def __init__(self, url: URL, may_migrate: bool = True) -> None:
        """Without `may_migrate`, one of an older format stays as it is, and what is read is a migrated copy."""
        self.is_sqlite = url.drivername == "sqlite"
        self.name = str(url.database) if self.is_sqlite else f"postgresql://{url.host or ''}/{url.database or ''}"
        self._lock = Lock()
        self._engine = _sqlite(url) if self.is_sqlite else _postgresql(url)
        self._scratch: TemporaryDirectory[str] | None = None
        try:
            with self.writing() if may_migrate else self.reading() as connection:
                found = formats.format_of(connection, self.name)
                if may_migrate and found != formats.latest():
                    formats.migrate(connection)
            if found != formats.latest() and not may_migrate:
                self._use_a_copy(found)
        except BaseException as error:
            self.close()
            if isinstance(error, SQLAlchemyError):
                hint = "check its address and your rights; a damaged one can be restored from a backup"
                raise InputError(f"cannot open the database: {reason(error)}", self.name, hint=hint) from None
            raise

    @classmethod
    def open(cls, folder: Path, url: str | None, may_create: bool = True) -> Self:
        """`url` is PostgreSQL's. Without it, SQLite's file is in the folder."""
        if url:
            try:
                parsed = make_url(url)
            except (ArgumentError, ValueError):
                raise InputError("--database is not a URL", hint=_URL_HINT) from None
            if parsed.drivername.partition("+")[0] not in ("postgresql", "postgres"):
                raise InputError("--database is for PostgreSQL", hint=f"{_URL_HINT}; for SQLite, give --data")
            return cls(parsed.set(drivername="postgresql+psycopg"), may_create)
        if may_create:
            data_folder.prepare(folder)
        elif not (folder / data_folder.DATABASE).is_file():
            raise InputError("there is no database here", str(folder), hint="give the --data of 'rootward serve'")
        return cls.in_file(folder / data_folder.DATABASE, may_create)

    @classmethod
    def in_file(cls, path: Path, may_migrate: bool = True) -> Self:
        try:
            if not path.exists():
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        except OSError as error:
            raise InputError(f"cannot write: {error.strerror}", str(path), hint="check the folder") from None
        return cls(URL.create("sqlite", database=str(path)), may_migrate)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.dispose()
        if self._scratch:
            self._scratch.cleanup()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Sees one moment throughout."""
        with self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """On the disk when it ends."""
        with self._lock, self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else _WRITE_LOCK)
            yield connection

    def _use_a_copy(self, found: str | None) -> None:
        """A service of the older version may be running on it, and a migration would break that one."""
        if found is None:
            raise InputError("this database is empty", self.name, hint="run 'rootward serve' on it")
        self._scratch = TemporaryDirectory()
        copy = _sqlite(URL.create("sqlite", database=str(Path(self._scratch.name, data_folder.DATABASE))))
        with self.reading() as source, copy.begin() as target:
            target.exec_driver_sql("BEGIN")
            formats.copy_and_migrate(source, found, target)
        self._engine.dispose()
        self._engine, self.is_sqlite = copy, True
        logging.getLogger("rootward").warning(
            "warning: this database has format %s until 'rootward serve' starts on it, so a copy of it is read", found
        )


def _sqlite(url: URL) -> Engine:
    # The driver's own transactions begin too late to hold a read and a write together.
    engine = create_engine(
        url, connect_args={"timeout": 30, "isolation_level": None}, max_overflow=60, hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def _tune(connection: Any, _: object) -> None:
        for setting in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "wal_autocheckpoint=8000",
            "journal_size_limit=67108864",
        ):
            connection.execute(f"PRAGMA {setting}")

    return engine


def _postgresql(url: URL) -> Engine:
    # After a failover the old server may never answer. A pooler would not keep prepared statements.
    arguments: dict[str, object] = {
        "connect_timeout": 10,
        "tcp_user_timeout": 60_000,
        "keepalives_idle": 30,
        "prepare_threshold": None,
    }
    arguments |= {"client_encoding": "utf8"}
    return create_engine(url, connect_args=arguments, pool_pre_ping=True, max_overflow=15, hide_parameters=True)


def reason(error: BaseException) -> str:
    """Without the statement, which holds users' data."""
    return redact(str(getattr(error, "orig", None) or error).partition("\n")[0])[:300]


def storable(text: str) -> str:
    """PostgreSQL refuses NUL, and both refuse half a surrogate pair."""
    return text if text.isascii() and "\0" not in text else _NOT_STORABLE.sub("\ufffd", text)


def take_ids(connection: Connection, name: str, how_many: int = 1) -> int:
    """The first of so many."""
    more = update(counters).where(counters.c.name == name).values(value=counters.c.value + how_many)
    if (last := connection.scalar(more.returning(counters.c.value))) is None:
        connection.execute(insert(counters).values(name=name, value=(last := how_many)))
    return int(last) - how_many + 1


def chunks(values: Sequence[T]) -> Iterator[Sequence[T]]:
    return (values[start : start + _CHUNK] for start in range(0, len(values), _CHUNK))


def execute_many(connection: Connection, statement: str, rows: Sequence[tuple[Any, ...]]) -> None:
    """Straight to the driver, which takes a third of the time. The statement's parameters are question marks."""
    if rows:
        connection.exec_driver_sql(
            statement if connection.dialect.name == "sqlite" else statement.replace("?", "%s"), list(rows)
        )
