"""What operators confirm or correct: the site's own accuracy, its case bank, and cases for `learn`.

Reviews are only ever added. The latest of an incident, or of one radio session of an upload, is the one that stands.
"""

import json
import time
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection, Row, func, insert, select, update

from rootward.knowledge.schema import Case
from rootward.learn.case_folder import TRUTH
from rootward.model.times import as_datetime
from rootward.pipeline.site import Site
from rootward.readers.alerts.records import as_lines
from rootward.service.store import documents
from rootward.service.store.corrections import Correction, score
from rootward.service.store.database import Database, storable, take_ids
from rootward.service.store.evidence import material_of
from rootward.service.store.incidents import (
    STANDS,
    Brief,
    Incident,
    Judged,
    Outcome,
    Review,
    Root,
    find,
    fingerprint_of,
)
from rootward.service.store.tables import incidents, reviews
from rootward.util.errors import InputError, did_you_mean
from rootward.util.redact import redact
from rootward.util.text import listed

HISTORY = "reviews.jsonl"
_MAX_BANK_CASES = 1000
_c = reviews.c

CutSession = Callable[[dict[str, bytes], str], bytes]
"""From an upload's files, the KPIs of the session with this name, as a table."""


class Accuracy(BaseModel):
    """Of the incidents and radio sessions that were reviewed, as their diagnosis stood then."""

    reviewed: int
    right: int
    wrong: int
    inconclusive: int


class Outdated(InputError):
    """The operator was looking at another diagnosis, or had not seen the latest review."""


def give(database: Database, site: Site, number: int, said: Correction, cut_session: CutSession) -> Incident:
    # What is slow comes first, since others wait to write.
    with database.reading() as connection:
        if (seen := find(connection, number)) is None or seen.brief is None:
            raise InputError("this incident has no diagnosis yet", hint="try again in a moment")
        brief, fingerprint = Brief.model_validate(seen.brief), fingerprint_of(seen.brief)
        resources = [root.resource for root in brief.roots]
        if said.roots not in (None, resources) or said.fingerprint not in (None, fingerprint):
            raise Outdated("the diagnosis has changed", hint="look at it again")
        session, judged = _subject(connection, seen, brief, said.session)
        truth, outcome = score(said, judged, site, brief.devices, seen.kind == "radio")
        case = _evidence(connection, seen, site, session, cut_session)
    values = truth.model_dump() | {"note": redact(storable(said.note)), "outcome": outcome, "fingerprint": fingerprint}
    with database.writing() as connection:
        row = find(connection, number)
        if row is None or row.id != seen.id or fingerprint_of(row.brief) != fingerprint:
            raise Outdated("the diagnosis has changed", hint="look at it again")
        earlier = [each for each in history(connection, row) if each.session == session]
        if earlier and earlier[-1].model_dump(include=set(values)) == values:
            return Incident.of(row)  # It was sent again.
        if said.follows not in (None, earlier[-1].id if earlier else 0):
            raise Outdated("someone else has just reviewed this", hint="look at their review first")
        values |= {"id": take_ids(connection, "reviews"), "time": as_datetime(time.time())}
        review = Review.model_validate(values | {"session": session, "judged": judged})
        _add(connection, row.id, review, earlier, brief.profile)
        for name, data in case.items():
            documents.put(connection, row.id, name, data)
        saved = find(connection, row.id)
        assert saved
        return Incident.of(saved)


def sessions_of(diagnosis: bytes) -> dict[str, Judged]:
    """What the diagnosis says of each radio session: its verdict, and its surest root."""
    document = json.loads(diagnosis)
    surest = {cause["resource"]: cause for cause in reversed(document["causes"])}
    found = {}
    for session in document["sessions"]:
        cause = surest.get(f"session/{session['name']}")
        summary = next((each["summary"] for each in (cause, *session["stretches"]) if each), "It could not be judged.")
        roots = [Root.model_validate(cause)] if cause else []
        found[storable(session["name"])] = Judged(verdict=session["verdict"], summary=storable(summary), roots=roots)
    return found


def _subject(connection: Connection, incident: Row[Any], brief: Brief, name: str | None) -> tuple[str | None, Judged]:
    """The session that is meant, if there are several, and what the diagnosis says."""
    is_radio = incident.kind == "radio"
    stored = documents.get(connection, incident.id, documents.DIAGNOSIS) if is_radio else None
    sessions = sessions_of(stored) if stored else {}
    if name is not None and name not in sessions:
        hint = did_you_mean(name, sessions) or "the diagnosis lists its radio sessions"
        raise InputError(f'this incident has no session "{name}"', hint=hint)
    if len(sessions) < 2:
        return None, Judged(verdict=brief.verdict, summary=brief.summary, roots=brief.roots[: 1 if is_radio else None])
    if name is None:
        hint = f'name one as "session": {listed(sessions)}'
        raise InputError(f"each of this upload's {len(sessions):,} sessions has a review of its own", hint=hint)
    return name, sessions[name]


def _evidence(
    connection: Connection, incident: Row[Any], site: Site, session: str | None, cut_session: CutSession
) -> dict[str, bytes]:
    """The documents that keep what the operator saw. Later records may be of another fault, so they stay out."""
    if session:
        table = cut_session(documents.case_files(connection, incident.id), session)
        return {documents.SESSION + session: documents.zipped(table)}
    if incident.kind == "feed" and (material := material_of(connection, incident, site.base.topology)).own:
        return {documents.RECORDS: documents.zipped(as_lines(material.records()))}
    return {}


def _add(connection: Connection, number: int, review: Review, earlier: list[Review], profile: dict[str, int]) -> None:
    values = {"id": review.id, "incident": number, "session": review.session or "", "profile": profile}
    values |= {"outcome": review.outcome, "counts_as": _counts_as([*earlier, review])}
    connection.execute(insert(reviews).values(review=review.model_dump(mode="json", exclude={"is_current"}), **values))
    connection.execute(update(incidents).where(incidents.c.id == number).values(revision=incidents.c.revision + 1))


def _counts_as(given: list[Review]) -> Outcome:
    """An operator may think again, but a diagnosis that was found wanting earns nothing by coming round later."""
    last_of_each = {review.fingerprint: review.outcome for review in given}
    return next((outcome for outcome in last_of_each.values() if outcome != "right"), "right")


def history(connection: Connection, incident: Row[Any]) -> list[Review]:
    """The oldest first."""
    stored = connection.scalars(select(_c.review).where(_c.incident == incident.id).order_by(_c.id))
    fingerprint = fingerprint_of(incident.brief) if incident.brief else None
    return [Review.of(each, fingerprint) for each in stored]


def accuracy(connection: Connection) -> Accuracy:
    rows = connection.execute(select(_c.counts_as, func.count()).where(STANDS).group_by(_c.counts_as))
    counts = {"right": 0, "wrong": 0, "inconclusive": 0} | {row[0]: row[1] for row in rows}
    return Accuracy(reviewed=sum(counts.values()), **counts)


def case_bank(connection: Connection, without: int | None) -> list[Case]:
    query = select(_c.incident, _c.profile, _c.review).join(incidents, incidents.c.id == _c.incident)
    query = query.where(STANDS, incidents.c.kind != "radio").order_by(_c.incident.desc())
    return [
        Case(id=f"#{number}", faulty=truth["faulty"], devices=truth["devices"], types=truth["types"], profile=profile)
        for number, profile, truth in connection.execute(query.limit(_MAX_BANK_CASES))
        if profile and number != without
    ]


def case_folder(connection: Connection) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content. Every review that stands has a line of truth, and the history has them all."""
    query = select(_c.incident, incidents.c.kind, _c.review).join(incidents, incidents.c.id == _c.incident)
    rows = connection.execute(query.order_by(_c.incident, _c.id)).all()
    by_subject: dict[tuple[int, str, str | None], list[dict[str, Any]]] = {}
    for number, kind, review in rows:
        by_subject.setdefault((number, kind, review["session"]), []).append(review)
    truths, every = [], []
    for (number, kind, session), given in by_subject.items():
        case, review = f"{number}-{given[0]['id']}" if session else str(number), given[-1]
        truth = {"case": case, "faulty": review["faulty"]}
        if kind == "radio":
            truth |= {"cause": next(iter(review["types"]), None), "chain": review["chain"]}
        else:
            truth |= {"devices": review["devices"], "types": review["types"]}
        if session:
            truth |= {"session": session, "group": str(number)}
            files = {"kpis.csv": documents.get(connection, number, documents.SESSION + session) or b""}
        elif not (files := documents.case_files(connection, number)):
            truth["missing"] = "The service did not keep this evidence. Upload the file again, under the same name."
        yield from ((f"cases/{case}/{name}", data) for name, data in files.items())
        truths.append(truth | {"note": review["note"]})
        every += [{"case": case, "incident": number} | each for each in given]
    for name, lines in ((TRUTH, truths), (HISTORY, every)):
        yield name, "".join(json.dumps(line) + "\n" for line in lines).encode()
