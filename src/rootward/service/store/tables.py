"""The tables. A change here needs a migration in migrations/versions."""

from enum import IntEnum

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    exists,
)


class Pile(IntEnum):
    """Where a record is that belongs to no incident. It is context for any that is near it."""

    ROUTINE = 0
    WARNING = -1
    RECOVERY = -2


_Id = BigInteger().with_variant(Integer, "sqlite")
metadata = MetaData()

# Ids come from here, so that none is used twice and a backup restores into either database.
counters = Table(
    "counters",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", BigInteger, nullable=False),
)
records = Table(
    "records",
    metadata,
    Column("id", _Id, primary_key=True, autoincrement=False),
    Column("key", LargeBinary, nullable=False),
    Column("pile", BigInteger, nullable=False),  # An incident's id, or a Pile.
    Column("received", Double, nullable=False),
    Column("is_known", Boolean, nullable=False),
    Column("source", Text, nullable=False),
    Column("time", Double, nullable=False),
    Column("text", Text, nullable=False),
    Column("ended", Double),
    *(Column(name, Text) for name in ("device", "interface", "peer", "part", "tag", "message")),
    Column("severity", Integer),
    Column("repeats", BigInteger, nullable=False),
    Column("polled", Boolean, nullable=False),
    Column("is_recovery", Boolean, nullable=False),
    Column("states_zone", Boolean, nullable=False),
    Index("records_by_key", "key", unique=True),
    Index("records_by_pile", "pile", "time"),
)
# Where and when each incident has been: see grouping.py.
marks = Table(
    "marks",
    metadata,
    Column("place", Text, primary_key=True),
    Column("incident", BigInteger, primary_key=True),
    Column("since", Double, nullable=False),
    Column("until", Double, nullable=False),
    Index("marks_by_incident", "incident"),
    sqlite_with_rowid=False,
)
incidents = Table(
    "incidents",
    metadata,
    Column("id", _Id, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("digest", Text),  # Of an upload.
    Column("merged_into", BigInteger),
    Column("status", Text, nullable=False),
    Column("is_closed_by_hand", Boolean, nullable=False, default=False),
    # By the evidence's own times.
    Column("began", Double, nullable=False),
    Column("latest", Double, nullable=False),
    Column("size", BigInteger, nullable=False),
    # `version` counts the changes to its evidence, and `diagnosed` is the last that a diagnosis has seen.
    Column("version", BigInteger, nullable=False, default=0),
    Column("diagnosed", BigInteger, nullable=False, default=0),
    Column("revision", BigInteger, nullable=False, default=0),  # Of what its page shows.
    Column("changed", Double, nullable=False),
    Column("unsettled_since", Double),
    Column("not_before", Double, nullable=False, default=0),
    Column("owner", Text),
    Column("lease_until", Double, nullable=False, default=0),
    Column("failures", Integer, nullable=False, default=0),
    Column("error", Text),
    Column("probings", Integer, nullable=False, default=0),
    Column("model_runs", Integer, nullable=False, default=0),
    Column("verdict", Text),
    Column("search", Text, nullable=False, default=""),
    Column("brief", JSON(none_as_null=True)),
    Column("told", JSON, nullable=False, default=list),  # The devices that a message has named.
    Index("incidents_by_latest", "latest"),
    Index("incidents_by_began", "began", "id"),
    Index("incidents_unsettled", "unsettled_since"),
    Index("incidents_by_digest", "digest"),
)
# Rows are added, and never changed or deleted.
reviews = Table(
    "reviews",
    metadata,
    Column("id", _Id, primary_key=True, autoincrement=False),
    Column("incident", BigInteger, nullable=False),
    Column("session", Text, nullable=False),  # One radio session of several, or empty.
    Column("outcome", Text, nullable=False),
    Column("counts_as", Text, nullable=False),  # In the accuracy, given the reviews before it.
    Column("review", JSON, nullable=False),
    Column("profile", JSON, nullable=False),  # Of the incident then, for the case bank.
    Index("reviews_by_incident", "incident", "session"),
)
is_reviewed = exists().where(reviews.c.incident == incidents.c.id)
# The dashboard's: see sessions.py.
sessions = Table("sessions", metadata, Column("key", Text, primary_key=True), Column("expires", Double, nullable=False))
documents = Table(
    "documents",
    metadata,
    Column("incident", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("zipped", LargeBinary, nullable=False),
)
outbox = Table(
    "outbox",
    metadata,
    Column("id", _Id, primary_key=True, autoincrement=False),
    Column("incident", BigInteger, nullable=False),
    Column("text", Text, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("due", Double, nullable=False),
)
