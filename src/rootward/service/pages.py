"""Renders the dashboard's templates."""

from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from rootward.model.diagnosis import Diagnosis
from rootward.report.html import Frame, asset, policy_for, render_html, templates

_PACKAGE = "rootward.service"


def page(request: Request, name: str, status: int = 200, trouble: str | None = None, **values: Any) -> Response:
    script, style = asset("dashboard.js", _PACKAGE), asset("report.css") + asset("dashboard.css", _PACKAGE)
    values |= {"script": Markup(script), "style": Markup(style), "policy": policy_for(script, style, True)}
    return _as_response(_part(request, name, here=name, trouble=trouble, **values), status)


def report(request: Request, diagnosis: Diagnosis, trouble: str | None, **review: Any) -> Response:
    """The HTML report, with the dashboard's bar and the review."""
    frame = Frame(
        top=_part(request, "bar.html", here="", trouble=trouble),
        under_the_header=_part(request, "review.html", **review),
        script=asset("dashboard.js", _PACKAGE),
        style=asset("dashboard.css", _PACKAGE),
    )
    return _as_response(render_html(diagnosis, frame))


def _part(request: Request, name: str, **values: Any) -> Markup:
    # Links are relative, so that they work under a proxy's prefix.
    values["root"] = "../" * (request.scope["path"].count("/") - 1) or "./"
    values["role"] = getattr(request.state, "role", None)
    return Markup(templates(_PACKAGE).get_template(name).render(values))


def _as_response(text: str, status: int = 200) -> Response:
    return HTMLResponse(text.encode(errors="replace"), status)
