"""A review becomes a record of its own, and the dashboard gets sessions."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, Double, Integer, Text, column, insert, select, table

from rootward.service.store.incidents import fingerprint_of

revision = "2"
down_revision = "1"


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
