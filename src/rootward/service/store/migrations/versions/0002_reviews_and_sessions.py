"""A review becomes a record of its own, the dashboard gets sessions, and old lines are redacted again."""

import json
import re
import zlib
from typing import Any

from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Connection,
    Double,
    Integer,
    LargeBinary,
    Text,
    column,
    insert,
    select,
    table,
    update,
)

from rootward.service.store.incidents import fingerprint_of
from rootward.util.redact import redact

revision = "2"
down_revision = "1"

_QUOTED_LINE = re.compile(r"""((?<!\\)"(?:text|message)": ?)("(?:[^"\\]|\\.)*+")""")


def upgrade() -> None:
    op.create_table("sessions", Column("key", Text, primary_key=True), Column("expires", Double, nullable=False))
    reviews = op.create_table(
        "reviews",
        Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
        Column("incident", BigInteger, nullable=False),
        *(Column(name, Text, nullable=False) for name in ("session", "outcome", "counts_as")),
        *(Column(name, JSON, nullable=False) for name in ("review", "profile")),
    )
    op.create_index("reviews_by_incident", "reviews", ["incident", "session"])
    connection = op.get_bind()
    old = table(
        "incidents", *map(column, ("id", "kind", "diagnosed", "outcome")), column("review", JSON), column("brief", JSON)
    )
    rows = connection.execute(select(old).where(old.c.outcome.is_not(None)).order_by(old.c.id)).all()
    for number, row in enumerate(rows, 1):
        values = {"incident": row.id, "session": "", "outcome": row.outcome, "counts_as": row.outcome}
        values |= {"id": number, "review": _review(number, row), "profile": row.brief["profile"]}
        connection.execute(insert(reviews).values(values))
    if rows:
        connection.execute(insert(table("counters", column("name"), column("value"))).values(("reviews", len(rows))))
    op.drop_index("incidents_by_outcome", "incidents")
    op.drop_column("incidents", "review")
    op.drop_column("incidents", "outcome")
    _redact(connection)
    # Format 1 kept the probes' diagnosis and not their output, which the graph needs. Open incidents are probed again.
    connection.execute(update(table("incidents", column("probings"))).values(probings=0))


def _redact(connection: Connection) -> None:
    """Format 1 was written with patterns that missed many vendors' keys."""
    records = table("records", column("id"), column("text"), column("message"))
    rows = connection.execute(select(records).execution_options(yield_per=10_000))
    for row in [row for row in rows if redact(row.text) != row.text]:
        values = {"text": redact(row.text), "message": row.message and redact(row.message)}
        connection.execute(update(records).where(records.c.id == row.id).values(values))
    documents = table("documents", column("incident"), column("name"), column("zipped", LargeBinary))
    of_lines = documents.c.name.in_(["diagnosis", "probes", "case/records.jsonl"])
    for incident, name in connection.execute(select(documents.c.incident, documents.c.name).where(of_lines)).all():
        this = (documents.c.incident == incident) & (documents.c.name == name)
        stored = zlib.decompress(connection.execute(select(documents.c.zipped).where(this)).scalar_one()).decode()
        if (clean := _QUOTED_LINE.sub(_redacted, stored)) != stored:
            connection.execute(update(documents).where(this).values(zipped=zlib.compress(clean.encode())))


def _redacted(found: re.Match[str]) -> str:
    text = json.loads(found[2])
    return found[0] if redact(text) == text else found[1] + json.dumps(redact(text))


def _review(number: int, incident: Any) -> dict[str, Any]:
    """Format 1 did not keep the diagnosis that was judged. Today's is taken for it only if it cannot have changed."""
    review, brief = dict(incident.review), incident.brief
    roots = brief["roots"][:1] if incident.kind == "radio" else brief["roots"]
    is_the_same = review.pop("diagnosed") == incident.diagnosed
    if review["outcome"] == "right":  # The truth is then a copy of what was judged.
        devices = sorted({name for root in roots for name in root["devices"]})
        is_the_same = (
            brief["verdict"] == ("fault" if review["faulty"] else "healthy")
            and review["types"] == sorted({root["type"] for root in roots})
            and (incident.kind == "radio" or review["devices"] == devices)
            and review["chain"] == (roots[0]["chain"] if roots else None)
        )
    review |= {"id": number, "session": None, "judged": None, "fingerprint": None}
    if is_the_same:
        review["judged"] = {"verdict": brief["verdict"], "summary": brief["summary"], "roots": roots}
        review["fingerprint"] = fingerprint_of(brief)
    return review
