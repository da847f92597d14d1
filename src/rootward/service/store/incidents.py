"""Finds incidents, and says what the API shows of them."""

import json
from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import Connection, Row, exists, func, insert, select, tuple_, update

from rootward.model.diagnosis import Diagnosis
from rootward.model.times import as_datetime
from rootward.service.store import documents
from rootward.service.store.database import storable, take_ids
from rootward.service.store.tables import incidents, is_reviewed, reviews

MAX_ID = 2**53
CURSOR = r"^([0-9]{1,16}_[0-9]{1,15})?$"
_MAX_NAMED = 200
_MAX_WORDS = 10
_c = incidents.c

_later = reviews.alias()
STANDS = ~exists().where(
    _later.c.incident == reviews.c.incident, _later.c.session == reviews.c.session, _later.c.id > reviews.c.id
)
"""Whether a review is the latest of its incident, or of its session."""
_LATEST = select(reviews.c.review).where(reviews.c.incident == _c.id).order_by(reviews.c.id.desc()).limit(1)
_WITH_REVIEW = select(incidents, _LATEST.scalar_subquery().label("review"))

Status = Literal["open", "closed"]
Verdict = Literal["fault", "healthy", "inconclusive"]
Outcome = Literal["right", "wrong", "inconclusive"]


class Root(BaseModel):
    type: str
    resource: str
    devices: list[str]
    confidence: float
    summary: str
    chain: list[str] | None = None


class Brief(BaseModel):
    """The little of a diagnosis that lists, messages and the case bank need."""

    verdict: Verdict
    summary: str
    roots: list[Root]
    devices: list[str]
    blind_spots: list[str]
    next_steps: list[str]
    profile: dict[str, int]
    name: str | None = None

    @classmethod
    def of(cls, diagnosis: Diagnosis, devices: list[str], profile: dict[str, int], name: str | None = None) -> "Brief":
        return cls(
            verdict=diagnosis.verdict,
            summary=storable(diagnosis.summary),
            roots=[Root(**vars(cause)) for cause in diagnosis.causes[:_MAX_NAMED]],
            devices=devices[:_MAX_NAMED],
            blind_spots=diagnosis.blind_spots[:10],
            next_steps=diagnosis.next_steps[:1],
            profile=profile,
            name=name,
        )

    @property
    def blamed(self) -> list[tuple[str, str]]:
        return [(root.type, root.resource) for root in self.roots]

    def columns(self) -> dict[str, Any]:
        words = [self.name or "", self.summary, *(f"{root.type} {root.resource}" for root in self.roots), *self.devices]
        return {"brief": self.model_dump(), "verdict": self.verdict, "search": storable(" ".join(words).lower())}


def fingerprint_of(brief: Mapping[str, Any]) -> str:
    """Of what a review judges, which is not the wording or the confidence. Reviews store it, so it must not change."""
    roots = sorted(
        [root["type"], root["resource"], sorted(root["devices"]), root["chain"] or []] for root in brief["roots"]
    )
    return sha256(json.dumps([brief["verdict"], roots]).encode()).hexdigest()[:16]


class Judged(BaseModel):
    """The diagnosis as the operator saw it."""

    verdict: Verdict
    summary: str
    roots: list[Root]


class Truth(BaseModel):
    faulty: bool
    devices: list[str]
    types: list[str]
    chain: list[str] | None


class Review(Truth):
    """What an operator says the truth was."""

    id: int
    session: str | None = Field(description="Which radio session, of an upload with several.")
    note: str
    time: datetime
    outcome: Outcome = Field(description="How the diagnosis of that moment had done.")
    judged: Judged | None = Field(description="Null if a database of format 1 had not kept it.")
    fingerprint: str | None = Field(description="The incident's at that moment.")
    is_current: bool = Field(True, description="False once the diagnosis is no longer the one that it judged.")

    @classmethod
    def of(cls, stored: dict[str, Any], fingerprint: str | None) -> "Review":
        return cls.model_validate(stored | {"is_current": stored["fingerprint"] == fingerprint})


class Incident(BaseModel):
    id: int
    kind: Literal["feed", "upload", "radio"]
    name: str | None = Field(description="An upload's.")
    status: Status
    start: datetime
    latest: datetime = Field(description="The time of its last sign of trouble.")
    records: int
    verdict: Verdict | None = Field(description="Null until its first diagnosis.")
    summary: str
    roots: list[Root]
    is_current: bool = Field(description="Whether the diagnosis has seen all of its evidence.")
    revision: int = Field(description="It rises whenever the diagnosis or the review changes.")
    error: str | None
    fingerprint: str | None = Field(description="It changes when the verdict or a root does.")
    review: Review | None = Field(description="The latest.")

    @classmethod
    def of(cls, row: Row[Any]) -> "Incident":
        brief = row.brief or {}
        fingerprint = fingerprint_of(brief) if brief else None
        return cls(
            id=row.id,
            kind=row.kind,
            name=brief.get("name"),
            status=row.status,
            start=as_datetime(row.began),
            latest=as_datetime(row.latest),
            records=row.size,
            verdict=row.verdict,
            summary=brief.get("summary", "Its diagnosis failed." if row.error else "It is being diagnosed."),
            roots=brief.get("roots", []),
            is_current=row.diagnosed >= row.version,
            revision=row.revision,
            error=row.error,
            fingerprint=fingerprint,
            review=Review.of(row.review, fingerprint) if row.review else None,
        )


class Search(BaseModel):
    q: str = Field("", max_length=200, description="Words that must all be in its summary, roots or devices.")
    status: Status | Literal[""] = ""
    verdict: Verdict | Literal[""] = ""
    review: Literal["", "none", "right", "wrong", "inconclusive"] = ""
    limit: int = Field(50, ge=1, le=500)
    after: str = Field("", pattern=CURSOR, description="The `next` of a page.")


class Page(BaseModel):
    incidents: list[Incident]
    total: int
    next: str | None = Field(description="Give it as `after` for the next page.")


def search(connection: Connection, wanted: Search) -> Page:
    """The latest first."""
    words = storable(wanted.q).lower().split()[:_MAX_WORDS]
    conditions = [_c.merged_into.is_(None), *(_c.search.contains(word, autoescape=True) for word in words)]
    for column, value in ((_c.status, wanted.status), (_c.verdict, wanted.verdict)):
        if value:
            conditions.append(column == value)
    if wanted.review == "none":
        conditions.append(~is_reviewed)
    elif wanted.review:
        conditions.append(is_reviewed.where(reviews.c.outcome == wanted.review, STANDS))
    total = connection.scalar(select(func.count()).select_from(incidents).where(*conditions)) or 0
    if wanted.after:
        began, number = wanted.after.split("_")
        conditions.append(tuple_(_c.began, _c.id) < (int(began) / 1e6, int(number)))
    query = _WITH_REVIEW.where(*conditions).order_by(_c.began.desc(), _c.id.desc())
    rows = connection.execute(query.limit(wanted.limit + 1)).all()
    last = rows[wanted.limit - 1] if len(rows) > wanted.limit else None
    following = f"{round(last.began * 1e6)}_{last.id}" if last else None
    return Page(incidents=[Incident.of(row) for row in rows[: wanted.limit]], total=total, next=following)


def find(connection: Connection, number: int) -> Row[Any] | None:
    """Of one that has merged, the one that it went into."""
    row = connection.execute(_WITH_REVIEW.where(_c.id == number)).first() if 0 < number < MAX_ID else None
    return find(connection, row.merged_into) if row and row.merged_into else row


def close(connection: Connection, number: int) -> None:
    """Until new trouble comes."""
    values = {"status": "closed", "is_closed_by_hand": True, "revision": _c.revision + 1}
    connection.execute(update(incidents).where(_c.id == number).values(values))


def open_ids(connection: Connection) -> list[int]:
    return list(connection.scalars(select(_c.id).where(_c.status == "open", _c.merged_into.is_(None))))


def save_upload(connection: Connection, digest: str, files: dict[str, bytes], now: float, **values: Any) -> int:
    """The same file again gets a new diagnosis, in the same incident.

    Under another name it is another incident, since a file's name may be that of its device or its session.
    """
    same_bytes = connection.execute(select(_c.id, _c.brief).where(_c.digest == digest)).all()
    if (number := next((row.id for row in same_bytes if row.brief["name"] == values["brief"]["name"]), None)) is None:
        number = take_ids(connection, "incidents")
        connection.execute(insert(incidents).values(id=number, digest=digest, status="closed", changed=now, **values))
    connection.execute(update(incidents).where(_c.id == number).values(changed=now, revision=_c.revision + 1, **values))
    for name, data in files.items():
        documents.put(connection, number, name, data)
    return int(number)


def latest_briefs(connection: Connection, most: int) -> dict[int, Brief]:
    rows = connection.execute(select(_c.id, _c.brief).where(_c.brief.is_not(None)).order_by(_c.id.desc()).limit(most))
    return {number: Brief.model_validate(brief) for number, brief in rows}
