"""Puts the API and the dashboard behind authentication, and turns every error into an answer."""

import time
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from starlette.exceptions import HTTPException

from rootward import __version__
from rootward.service import api, dashboard, pages, sign_in
from rootward.service.auth import AuthMiddleware, HttpError
from rootward.service.core import Service
from rootward.service.sign_in import SignIn
from rootward.service.store.database import storable
from rootward.service.telemetry import log, log_failure
from rootward.service.tokens import Role
from rootward.util.errors import InputError
from rootward.util.redact import redact
from rootward.workers.base import WorkFailed

_TRANSIENT = (OperationalError, InterfaceError, PoolTimeout, WorkFailed)
_WHERE_TO_SEND = "Alertmanager's webhook posts to /api/v1/alerts/alertmanager; /openapi.json has every route"
_LOG_EVERY = 10
"""Seconds between two lines about callers that were not let in, since anyone can cause them."""


def make_app(service: Service, signing_in: SignIn) -> AuthMiddleware:
    # FastAPI's own pages of documentation would load scripts from elsewhere.
    app = FastAPI(title="rootward", version=__version__, docs_url=None, redoc_url=None)
    app.state.service, app.state.sign_in = service, signing_in
    app.include_router(api.router)
    app.include_router(dashboard.router, include_in_schema=False)
    app.include_router(sign_in.router, include_in_schema=False)
    for kind in (HttpError, InputError, RequestValidationError, HTTPException, *_TRANSIENT):
        app.add_exception_handler(kind, _answer)
    describe = app.openapi

    def with_tokens() -> dict[str, Any]:
        schema = describe()
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return schema | {"security": [{"token": []}]}

    vars(app)["openapi"] = with_tokens
    quiet_until = 0.0

    async def signed_in_as(request: Request) -> Role | None:
        try:
            return await signing_in.role_of(request)
        except _TRANSIENT as error:
            raise _as_http_error(request, error) from None

    def refuse(request: Request, http_error: HttpError) -> Response:
        nonlocal quiet_until
        if request.method == "POST" and time.monotonic() >= quiet_until:  # A sender may never show the answer.
            quiet_until = time.monotonic() + _LOG_EVERY
            log("a request was refused", path=_safe(request.scope["path"]), error=http_error.error)
        return _answer(request, http_error)

    def count(status: int) -> None:
        service.metrics.requests.labels(str(status)).inc()

    auth = AuthMiddleware(app, signing_in.access, api.policy_for, count, signed_in_as, refuse)
    service.metrics.waiting.set_function(lambda: auth.held)
    return auth


def _answer(request: Request, error: Exception) -> Response:
    http_error, path = _as_http_error(request, error), request.scope["path"]
    status = http_error.response.status_code
    is_a_page = request.method == "GET" or path in ("/login", "/logout")
    if not (is_a_page and "text/html" in request.headers.get("accept", "")):
        return http_error.response
    if status == 401:
        return sign_in.form(request, status, f"{path[1:]}?{request.query_params}")
    return pages.page(request, "problem.html", status, error=http_error.error, hint=http_error.hint)


def _as_http_error(request: Request, error: Exception) -> HttpError:
    path = _safe(request.scope["path"])
    if isinstance(error, HttpError):
        return error
    if isinstance(error, InputError):
        log("a request was refused", path=path, error=error.problem[:300])
        return HttpError(422, _safe(error.problem), error.hint and _safe(error.hint))
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return HttpError(422, _safe(f"{'.'.join(map(str, first['loc']))}: {first['msg']}"), "see /openapi.json")
    if isinstance(error, HTTPException):
        if request.method == "POST":  # Whoever sent it may never show the answer to anyone.
            log("a request was refused", path=path, error=error.detail)
        http_error = HttpError(error.status_code, error.detail.lower(), _WHERE_TO_SEND)
        http_error.response.headers.update(error.headers or {})
        return http_error
    log_failure("a request failed", error, path=path)
    what = "a worker failed" if isinstance(error, WorkFailed) else "the database does not answer"
    return HttpError(503, what, "try again; the service's log says more")


def _safe(text: str) -> str:
    return redact(storable(text))[:1000]
