"""Opens the database, and gives transactions. One writes at a time, among all the replicas."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, Self, TypeVar

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, insert, inspect, make_url, update
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from rootward.service.store.tables import counters
from rootward.util.errors import InputError
from rootward.util.text import redact

T = TypeVar("T")

FILE = "rootward.db"
# A replica that freezes while it holds the lock is cut off, so that the others can go on.
_WRITE_LOCK = f"""SELECT set_config('idle_in_transaction_session_timeout', '60s', true),
    set_config('lock_timeout', '90s', true), pg_advisory_xact_lock({int.from_bytes(b"root")})"""
_CHUNK = 10_000
"""Values in one IN list. SQLite takes 32,766."""
_URL_HINT = "write postgresql://USER@HOST/NAME, with the password in PGPASSWORD"
_NOT_STORABLE = re.compile("[\0\ud800-\udfff]")


class Database:
    def __init__(self, url: URL, may_migrate: bool = True) -> None:
        self.is_sqlite = url.drivername == "sqlite"
        self.name = str(url.database) if self.is_sqlite else f"postgresql://{url.host or ''}/{url.database or ''}"
        self._lock = Lock()
        self._engine = _sqlite(url) if self.is_sqlite else _postgresql(url)
        try:
            with self.writing() if may_migrate else self.reading() as connection:
                self._migrate(connection, may_migrate)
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
        if not may_create and not (folder / FILE).is_file():
            raise InputError("there is no database here", str(folder), hint="give the --data of 'rootward serve'")
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder: {error.strerror}", str(folder), hint="give another") from None
        return cls.in_file(folder / FILE, may_create)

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

    def _migrate(self, connection: Connection, may_migrate: bool) -> None:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
        known = [each.revision for each in ScriptDirectory.from_config(config).walk_revisions()]
        found = MigrationContext.configure(connection).get_current_revision()
        if found is None and inspect(connection).get_table_names():
            raise InputError("this is another program's database", self.name, hint="give rootward one of its own")
        if found is not None and found not in known:
            raise InputError(f"database format {found} is newer than this rootward", self.name, hint="upgrade it")
        if found != known[0] and not may_migrate:
            raise InputError(
                "this database is empty, or of an older format", self.name, hint="run 'rootward serve' on it"
            )
        if found != known[0]:
            command.upgrade(config, "head")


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
