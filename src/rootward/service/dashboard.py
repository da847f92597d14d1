"""The pages. An incident's is the HTML report, with a frame around it."""

import json
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from rootward.knowledge.radio_schema import CLASSES
from rootward.model.diagnosis import Diagnosis
from rootward.model.times import as_datetime
from rootward.pipeline.site import Site
from rootward.service import pages
from rootward.service.api import Number, Serving, found, get_blind_spots
from rootward.service.jobs import diagnosis_from
from rootward.service.store import documents, evidence, incidents, reviews
from rootward.service.store.incidents import Incident, Judged, Review

_MAX_OFFERED = 2000
_OUTCOMES = {"right": "confirmed", "wrong": "corrected", "inconclusive": "root given by hand"}

router = APIRouter()


@router.get("/")
def list_page(request: Request, service: Serving, wanted: Annotated[incidents.Search, Query()]) -> Response:
    with service.database.reading() as connection:
        page, accuracy = incidents.search(connection, wanted), reviews.accuracy(connection)
        last = evidence.last_received(connection)
    asked = wanted.model_dump(exclude_defaults=True)
    return pages.page(
        request,
        "incidents.html",
        page=page,
        wanted=wanted,
        is_filtered=bool(asked),
        older=page.next and urlencode(asked | {"after": page.next}),
        accuracy=accuracy,
        outcomes=_OUTCOMES,
        last=last and f"{last.source} at {as_datetime(last.received):%Y-%m-%d %H:%M} UTC",
        trouble=service.sites.error,
        address=service.options.dashboard,
    )


@router.get("/incidents/{id}")
def incident_page(request: Request, number: Number, service: Serving, session: str = "") -> Response:
    with service.database.reading() as connection:
        row = found(connection, number)
        stored = documents.get(connection, row.id, documents.DIAGNOSIS)
        so_far = json.loads(documents.get(connection, row.id, documents.PARTIAL) or "[]")
        history = reviews.history(connection, row)
    if row.id != number:
        return RedirectResponse(str(row.id))
    incident = Incident.of(row)
    if stored is None:
        return pages.page(request, "waiting.html", incident=incident)
    diagnosis = diagnosis_from(stored)
    subject = _subject(incident, reviews.sessions_of(stored) if incident.kind == "radio" else {}, session, history)
    choices = _choices(incident, diagnosis, service.sites.current.site, row.brief["devices"], subject["session"])
    return pages.report(request, diagnosis, service.sites.error, incident=incident, so_far=so_far, **subject, **choices)


@router.get("/blind-spots")
def blind_spots_page(request: Request, service: Serving) -> Response:
    return pages.page(request, "blind_spots.html", spots=get_blind_spots(service), trouble=service.sites.error)


def _subject(incident: Incident, sessions: dict[str, Judged], asked: str, history: list[Review]) -> dict[str, Any]:
    """What is under review, which is one session if there are several, and the reviews that it has had."""
    standing = {review.session: review for review in history}
    session, offered = None, {}
    if len(sessions) > 1:
        names = sorted(sessions, key=lambda name: sessions[name].verdict == "healthy")
        session = asked if asked in sessions else names[0]
        for name in (*names[:_MAX_OFFERED], session):
            offered[name] = str(sessions[name].verdict)
            if name in standing and standing[name].is_current:
                offered[name] += f", {_OUTCOMES[standing[name].outcome]}"
    review = standing.get(session)
    earlier = [each for each in history if each.session in (session, None) and not (each is review and each.is_current)]
    judged = sessions[session] if session else incident
    return {"session": session, "sessions": offered, "judged": judged, "review": review, "earlier": earlier}


def _choices(
    incident: Incident, diagnosis: Diagnosis, site: Site, heard: list[str], session: str | None
) -> dict[str, Any]:
    """What an operator may pick as the true root."""
    if incident.kind == "radio":
        radio = site.knowledge.radio
        chains = {kind: [chain for chain in radio.chains if radio.class_of(chain) == kind] for kind in CLASSES}
        its = [each for each in diagnosis.alternatives if not session or each.resource == f"session/{session}"]
        others = {" → ".join(each.chain): {"chain": each.chain} for each in its if each.chain}
        return {"chains": chains, "others": [*others.items()][:3]}
    types = site.knowledge.types
    roots = {
        f"{each.type} on {', '.join(each.devices)}": {"devices": each.devices, "type": each.type}
        for each in diagnosis.alternatives
        if each.devices and each.type in types
    }
    devices = [*dict.fromkeys([*heard, *site.base.topology.devices])][:_MAX_OFFERED]
    return {"devices": devices, "types": sorted(types), "others": [*roots.items()][:3]}
