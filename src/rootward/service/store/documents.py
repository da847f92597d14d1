"""An incident's large parts, kept compressed beside its row."""

import zlib

from sqlalchemy import Connection, delete, insert, select

from rootward.service.store.tables import documents

DIAGNOSIS = "diagnosis"
PARTIAL = "partial"
"""While a model is at work: a swarm's graph before the vote, as a JSON list of lines."""
BUNDLE = "bundle"
FETCHED = "fetched"
"""What the site's sources had on its devices: a JSON object of files."""
CASE = "case/"
"""With a file's name after it: what `learn` gets."""
RECORDS = f"{CASE}records.jsonl"
COMMANDS = f"{CASE}commands.jsonl"
SESSION = "session/"
"""With its name after it: the KPIs of one reviewed session, of an upload that has several."""


def zipped(data: bytes) -> bytes:
    return zlib.compress(data, 1)


def put(connection: Connection, incident: int, name: str, data: bytes) -> None:
    """`data` is zipped already, since that is slow and others wait to write."""
    drop(connection, incident, name)
    connection.execute(insert(documents).values(incident=incident, name=name, zipped=data))


def drop(connection: Connection, incident: int, name: str) -> None:
    connection.execute(delete(documents).where(documents.c.incident == incident, documents.c.name == name))


def drop_all(connection: Connection, incident: int) -> None:
    connection.execute(delete(documents).where(documents.c.incident == incident))


def get(connection: Connection, incident: int, name: str) -> bytes | None:
    data = connection.scalar(select(documents.c.zipped).filter_by(incident=incident, name=name))
    return None if data is None else zlib.decompress(data)


def case_files(connection: Connection, incident: int) -> dict[str, bytes]:
    rows = connection.execute(
        select(documents).where(documents.c.incident == incident, documents.c.name.startswith(CASE))
    )
    return {row.name.removeprefix(CASE): zlib.decompress(row.zipped) for row in rows}
