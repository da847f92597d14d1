"""Puts the API and the dashboard behind the gate, and turns every error into an answer."""

from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from starlette.exceptions import HTTPException

from rootward import __version__
from rootward.service import api, dashboard
from rootward.service.core import Service
from rootward.service.gate import Access, Gate, Refusal
from rootward.service.store.database import storable
from rootward.service.telemetry import log, log_failure
from rootward.util.errors import InputError
from rootward.util.text import redact
from rootward.workers.base import WorkFailed

_PASSING = (OperationalError, InterfaceError, PoolTimeout, WorkFailed)


def make_app(service: Service, access: Access) -> Gate:
    # FastAPI's own pages of documentation would load scripts from elsewhere.
    app = FastAPI(title="rootward", version=__version__, docs_url=None, redoc_url=None)
    app.state.service = service
    app.include_router(api.router)
    app.include_router(dashboard.router, include_in_schema=False)
    for kind in (Refusal, InputError, RequestValidationError, HTTPException, *_PASSING):
        app.add_exception_handler(kind, _answer)
    describe = app.openapi

    def with_tokens() -> dict[str, Any]:
        schema = describe()
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return schema | {"security": [{"token": []}] if access.tokens else []}

    vars(app)["openapi"] = with_tokens
    gate = Gate(app, access, api.door_for, lambda status: service.metrics.requests.labels(str(status)).inc())
    service.metrics.waiting.set_function(lambda: gate.held)
    return gate


def _answer(request: Request, error: Exception) -> Response:
    if isinstance(error, InputError):
        log("a request was refused", path=request.url.path, error=error.problem[:300])
        error = Refusal(422, _safe(error.problem), error.hint and _safe(error.hint))
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        error = Refusal(422, _safe(f"{'.'.join(map(str, first['loc']))}: {first['msg']}"), "see /openapi.json")
    elif isinstance(error, HTTPException):
        hint = "Alertmanager's webhook posts to /api/v1/alerts/alertmanager; /openapi.json has every route"
        if request.method == "POST":  # Whoever sent it may never show the answer to anyone.
            log("a request was refused", path=_safe(request.url.path), error=error.detail)
        headers, error = error.headers, Refusal(error.status_code, error.detail.lower(), hint)
        error.response.headers.update(headers or {})
    elif not isinstance(error, Refusal):
        log_failure("a request failed", error, path=request.url.path)
        what = "a worker failed" if isinstance(error, WorkFailed) else "the database does not answer"
        error = Refusal(503, what, "try again; the service's log says more")
    is_a_page = request.method == "GET" and "text/html" in request.headers.get("accept", "")
    return dashboard.problem_page(error, request.url.path) if is_a_page else error.response


def _safe(text: str) -> str:
    return redact(storable(text))[:1000]
