"""The HTTP API. /openapi.json describes it."""

import asyncio
import io
import re
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, Field, TypeAdapter
from sqlalchemy import Connection, Row, select

from rootward.model.answer import MAX_QUESTION, Answer
from rootward.model.diagnosis import Diagnosis
from rootward.service import blind_spots
from rootward.service.auth import HttpError, RoutePolicy
from rootward.service.core import Service
from rootward.service.defaults import MAX_QUESTIONS
from rootward.service.intake import Receipt
from rootward.service.parsing import ANY
from rootward.service.store import documents, incidents, leases, reviews
from rootward.service.store.corrections import Correction
from rootward.service.store.incidents import Incident, Review
from rootward.util.errors import InputError

MAX_BATCH_BYTES = 16 << 20
MAX_UPLOAD_BYTES = 64 << 20
_MAX_WAIT_SECONDS = 5.0
_ASKING = re.compile(r"/api/v1/incidents/[^/]+/ask")
_REVIEWS = TypeAdapter(list[Review])
_ALERT_ROUTES = ("/api/v1/alerts", "/api/v1/alerts/alertmanager", "/api/v1/alerts/grafana")

# Threads of their own, so that a flood of alerts leaves the dashboard its share.
_storing, _uploading = ThreadPoolExecutor(16), ThreadPoolExecutor(2)
_asking = BoundedSemaphore(MAX_QUESTIONS)


class Problem(BaseModel):
    error: str
    hint: str | None


class Detail(Incident):
    reviews: list[Review] = Field(description="All that it has had, the oldest first.")
    diagnosis: Diagnosis | None


class Asked(BaseModel):
    question: str = Field(min_length=1, max_length=MAX_QUESTION, examples=["why not the commit?"])


class Health(BaseModel):
    status: str


def policy_for(method: str, path: str) -> RoutePolicy:
    if path in ("/healthz", "/login", "/logout"):
        return RoutePolicy(None)
    if method in ("GET", "HEAD") or (method == "POST" and _ASKING.fullmatch(path)):
        return RoutePolicy("read")
    if path == "/api/v1/uploads":
        return RoutePolicy("send", MAX_UPLOAD_BYTES)
    if path.removesuffix("/") in _ALERT_ROUTES:
        return RoutePolicy("send", MAX_BATCH_BYTES, is_for_alerts=True)
    return RoutePolicy("admin")


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Serving = Annotated[Service, Depends(_service)]
Number = Annotated[int, Path(alias="id")]
router = APIRouter(responses={"4XX": {"model": Problem}, 503: {"model": Problem, "description": "Send it again."}})


def _body(kind: str, schema: dict[str, Any], example: object) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {kind: {"schema": schema, "example": example}}}}


_LABELS = {"type": "object", "additionalProperties": {"type": "string"}}
_TIME = {"type": "string", "format": "date-time"}
_ALERT = {"labels": _LABELS, "annotations": _LABELS, "startsAt": _TIME, "endsAt": _TIME}
_ALERT |= {"status": {"enum": ["firing", "resolved"]}}
_ALERTS = {"type": "array", "items": {"type": "object", "properties": _ALERT, "required": ["labels"]}}
_EXAMPLE = {"labels": {"alertname": "InterfaceDown", "instance": "leaf1", "ifName": "Ethernet1"}, "status": "firing"}
_WEBHOOK = _body(
    "application/json",
    {
        "type": "object",
        "properties": {"alerts": _ALERTS, "status": {"type": "string"}},
        "required": ["alerts", "status"],
    },
    {"status": "firing", "alerts": [_EXAMPLE | {"startsAt": "2025-03-04T09:15:00Z"}]},
)
_ROW = {"time": _TIME, "end": _TIME} | {name: {"type": "string"} for name in ("device", "interface", "peer", "name")}
_ROW |= {name: {"type": "string"} for name in ("message", "severity", "status")}
_ROWS = _body(
    "application/json",
    {"type": "array", "items": {"type": "object", "properties": _ROW, "required": ["time", "device", "name"]}},
    [{"time": "2025-03-04T09:15:00Z", "device": "leaf1", "interface": "Ethernet1", "name": "InterfaceDown"}],
)
_FILE = _body(
    "application/octet-stream", {"type": "string", "format": "binary"}, "leaf1 %SYS-5-RESTART: System restarted"
)


async def _taken(source: str, request: Request, service: Service) -> Receipt:
    return await asyncio.wrap_future(_storing.submit(service.intake.take, source, await request.body()))


@router.post("/api/v1/alerts/alertmanager", openapi_extra=_WEBHOOK)
async def take_from_alertmanager(request: Request, service: Serving) -> Receipt:
    """Answers once the alerts are on the disk. One that is sent again is not doubled."""
    return await _taken("alertmanager", request, service)


@router.put("/api/v1/alerts/grafana", include_in_schema=False)  # A contact point may use either.
@router.post("/api/v1/alerts/grafana", openapi_extra=_WEBHOOK)
async def take_from_grafana(request: Request, service: Serving) -> Receipt:
    return await _taken("grafana", request, service)


@router.post("/api/v1/alerts", openapi_extra=_ROWS)
async def take_alerts(request: Request, service: Serving) -> Receipt:
    """JSON, JSON Lines, CSV or syslog lines, told apart by their content."""
    return await _taken(ANY, request, service)


@router.post("/api/v1/uploads", status_code=201, openapi_extra=_FILE)
async def upload(
    request: Request, service: Serving, name: Annotated[str, Query(max_length=300)] = "upload"
) -> Incident:
    """The body is one file or archive, of any kind that `rootward diagnose` reads. It is an incident of its own."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise InputError("the body is a form, not a file", hint="curl --data-binary @FILE")
    name = re.sub(r"[^\w.+-]+", "_", re.split(r"[/\\]", name)[-1])[-60:].lstrip(".") or "upload"
    number = await asyncio.wrap_future(_uploading.submit(service.diagnoser.upload, name, await request.body()))
    incident = Incident.of(await asyncio.to_thread(_row, service, number))
    if request.state.role == "send":  # The file may have been reviewed before, and a sender may not read notes.
        incident.review = None
    return incident


@router.get("/api/v1/incidents")
def list_incidents(service: Serving, wanted: Annotated[incidents.Search, Query()]) -> incidents.Page:
    with service.database.reading() as connection:
        return incidents.search(connection, wanted)


def found(connection: Connection, number: int) -> Row[Any]:
    if (row := incidents.find(connection, number)) is None:
        raise HttpError(404, "there is no such incident", "it may be older than the service keeps")
    return row


def _row(service: Service, number: int) -> Row[Any]:
    with service.database.reading() as connection:
        return found(connection, number)


def _detail(service: Service, number: int, wants_diagnosis: bool) -> bytes:
    with service.database.reading() as connection:
        row = found(connection, number)
        stored = documents.get(connection, row.id, documents.DIAGNOSIS) if wants_diagnosis else None
        history = _REVIEWS.dump_json(reviews.history(connection, row))
    fields = Incident.of(row).model_dump_json().encode()[:-1]
    return b'%s,"reviews":%s,"diagnosis":%s}' % (fields, history, stored or b"null")


@router.get("/api/v1/incidents/{id}", response_model=Detail)
async def get_incident(number: Number, service: Serving, diagnosis: bool = True) -> Response:
    """Waits up to 5 s for a diagnosis of all that is stored. An incident that has merged gives the one it went into."""
    first = row = await asyncio.to_thread(_row, service, number)
    due = time.monotonic() + _MAX_WAIT_SECONDS
    while diagnosis and row.diagnosed < (first if row.id == first.id else row).version and time.monotonic() < due:
        await asyncio.sleep(0.05)
        row = await asyncio.to_thread(_row, service, number)
    return Response(await asyncio.to_thread(_detail, service, number, diagnosis), media_type="application/json")


@router.put("/api/v1/incidents/{id}/review")
def review_incident(number: Number, said: Correction, service: Serving) -> Incident:
    """Confirms or corrects the root. The latest review stands, and the earlier ones are kept."""
    try:
        site, cut_session = service.sites.current.site, service.diagnoser.cut_session
        return reviews.give(service.database, site, _row(service, number).id, said, cut_session)
    except reviews.Outdated as error:
        raise HttpError(409, error.cause, error.hint) from None


@router.post("/api/v1/incidents/{id}/ask")
def ask_about_incident(number: Number, asked: Asked, service: Serving) -> Answer:
    """Answers a question in plain words, with citations. It changes nothing, so the read token will do."""
    if not _asking.acquire(timeout=1):
        raise HttpError(429, "other questions are being answered", "ask again in a moment")
    try:
        return service.diagnoser.ask(_row(service, number).id, asked.question)
    finally:
        _asking.release()


@router.post("/api/v1/incidents/{id}/close")
def close_incident(number: Number, service: Serving) -> Incident:
    """For one whose recovery nothing reports. New trouble opens it again."""
    with service.database.writing() as connection:
        incidents.close(connection, found(connection, number).id)
        return Incident.of(found(connection, number))


@router.get("/api/v1/accuracy")
def get_accuracy(service: Serving) -> reviews.Accuracy:
    with service.database.reading() as connection:
        return reviews.accuracy(connection)


@router.get("/api/v1/blind-spots")
def get_blind_spots(service: Serving) -> blind_spots.BlindSpots:
    with service.database.reading() as connection:
        return blind_spots.gather(connection, service.sites.current.site, service.metrics.lost_so_far())


@router.get("/api/v1/cases.zip", response_class=Response, responses={200: {"content": {"application/zip": {}}}})
def export_cases(service: Serving) -> Response:
    """The reviewed incidents, as a case folder for `rootward learn`."""
    packed = io.BytesIO()
    with service.database.reading() as connection, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in reviews.case_folder(connection):
            archive.writestr(name, data)
    return Response(packed.getvalue(), media_type="application/zip")


@router.post("/api/v1/reload")
def reload(service: Serving) -> Health:
    """Reads the topology and the packs again, in this replica. It does so by itself when their files change."""
    service.reload()
    if service.sites.error:
        raise HttpError(422, service.sites.error, "the old topology and packs are still in use")
    return Health(status="reloaded")


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
def health(service: Serving) -> Health:
    """503 if the database does not answer."""
    with service.database.reading() as connection:
        connection.execute(select(1))
    return Health(status="ok")


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def metrics(service: Serving) -> Response:
    with service.database.reading() as connection:
        service.metrics.backlog.set(leases.backlog(connection))
        service.metrics.open.set(len(incidents.open_ids(connection)))
    service.metrics.reload_failed.set(bool(service.sites.error))
    return Response(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_LATEST)
