"""The database's format version, and its migrations."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import JSON, Connection, MetaData, insert, inspect, select

from rootward.util.errors import InputError

_BATCH_ROWS = 200


def _config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    return config


@cache
def _known() -> list[str]:
    return [each.revision for each in ScriptDirectory.from_config(_config()).walk_revisions()]


def latest() -> str:
    return _known()[0]


def format_of(connection: Connection, name: str) -> str | None:
    """None if it is empty. Raises InputError if it is not one that this version can read."""
    found = MigrationContext.configure(connection).get_current_revision()
    if found is None and inspect(connection).get_table_names():
        raise InputError("this is another program's database", name, hint="give rootward one of its own")
    if found is not None and found not in _known():
        raise InputError(f"database format {found} is newer than this rootward", name, hint="upgrade it")
    return found


def migrate(connection: Connection, to: str = "head") -> None:
    command.upgrade(_config(connection), to)


def copy_and_migrate(source: Connection, its_format: str, empty: Connection) -> None:
    migrate(empty, its_format)
    tables = MetaData()
    tables.reflect(empty, only=lambda name, _: name != "alembic_version")
    for table in tables.sorted_tables:
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=True)
        for rows in source.execute(select(table).execution_options(yield_per=_BATCH_ROWS)).mappings().partitions():
            empty.execute(insert(table), [dict(row) for row in rows])
    migrate(empty)
