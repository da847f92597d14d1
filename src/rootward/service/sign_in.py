"""Signing in to the dashboard, with a token or with the link that the service prints, and signing out."""

import asyncio
import hmac
import re
import secrets
import time
from typing import Annotated
from urllib.parse import parse_qsl, urlencode, urlsplit

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse

from rootward.service import pages
from rootward.service.auth import Access
from rootward.service.store.database import Database
from rootward.service.store.incidents import Search
from rootward.service.store.sessions import LIFETIME, Sessions
from rootward.service.tokens import Role

LINK_MINUTES = 15
_PAGE = re.compile(r"incidents/[0-9]{1,16}|blind-spots")
_PARAMETERS = {*Search.model_fields, "session"}


class SignIn:
    def __init__(self, database: Database, access: Access) -> None:
        self.access, self.sessions = access, Sessions(database, access.tokens)
        self._code: str | None = None
        self._code_expires = 0.0

    def new_code(self) -> str:
        """For a link. What a service prints is often kept, so the link holds no token, and works once."""
        self._code, self._code_expires = secrets.token_urlsafe(), time.monotonic() + 60 * LINK_MINUTES
        return self._code

    def redeem(self, code: str) -> str | None:
        """The admin token, if the code is good."""
        if self._code is None or time.monotonic() > self._code_expires:
            return None
        if not hmac.compare_digest(self._code.encode(), code.encode(errors="replace")):
            return None
        self._code = None
        return next(token for token, role in self.access.tokens.items() if role == "admin")

    async def role_of(self, request: Request) -> Role | None:
        cookie = request.cookies.get(self.cookie_name(request))
        return await asyncio.to_thread(self.sessions.role_of, cookie) if cookie else None

    def cookie_name(self, request: Request) -> str:
        """Browsers do not keep cookies apart by port, and one machine may run several services."""
        host = urlsplit(self.access.url).netloc if self.access.url else request.headers.get("host", "")
        port = re.search(r":([0-9]+)$", host)
        return f"rootward-{port[1]}" if port else "rootward"

    async def admit(self, request: Request, token: str, destination: str) -> Response:
        await self.dismiss(request)
        cookie = await asyncio.to_thread(self.sessions.begin, token)
        is_tls = (request.headers.get("origin") or self.access.url or "").lower().startswith("https:")
        response = RedirectResponse(f"./{destination}", 303)
        # With no path, the cookie's is that of the dashboard, also under a proxy's prefix.
        response.set_cookie(self.cookie_name(request), cookie, int(LIFETIME), path=None, secure=is_tls, httponly=True)
        return response

    async def dismiss(self, request: Request) -> None:
        if cookie := request.cookies.get(self.cookie_name(request)):
            await asyncio.to_thread(self.sessions.end, cookie)


async def _sign_in(request: Request) -> SignIn:
    sign_in: SignIn = request.app.state.sign_in
    return sign_in


SigningIn = Annotated[SignIn, Depends(_sign_in)]
router = APIRouter()


@router.get("/login")
async def login(request: Request, sign_in: SigningIn, code: str = "", next: str = "", link: str = "") -> Response:
    if not code:
        used = f"That link was used before, or is over {LINK_MINUTES} minutes old. A token works at any time."
        return form(request, 200, next, used if link else None)
    if token := sign_in.redeem(code):
        return await sign_in.admit(request, token, "")
    return RedirectResponse("./" if await sign_in.role_of(request) else "login?link=used", 303)


@router.post("/login")
async def take_token(request: Request, sign_in: SigningIn) -> Response:
    fields = dict(parse_qsl((await request.body()).decode(errors="replace")))
    # People paste the whole line of tokens.env.
    token = re.sub(r"^ROOTWARD_[A-Z]+_TOKEN=", "", fields.get("token", "").strip())
    role, destination = sign_in.access.role_of(token.encode()), fields.get("next", "")
    if role is None:
        return form(request, 401, destination, "That is not one of this service's tokens. It may have been replaced.")
    if role == "send":
        return form(request, 403, destination, "That token can only send alerts. Give the admin or the read token.")
    return await sign_in.admit(request, token, _own_page(destination))


@router.post("/logout")
async def logout(request: Request, sign_in: SigningIn) -> Response:
    await sign_in.dismiss(request)
    response = RedirectResponse("login", 303)
    response.set_cookie(sign_in.cookie_name(request), "", 0, path=None, httponly=True)
    return response


def form(request: Request, status: int, destination: str, problem: str | None = None) -> Response:
    return pages.page(request, "login.html", status, next=_own_page(destination), problem=problem)


def _own_page(address: str) -> str:
    """Where to go after signing in: a page of the dashboard, with no parameter but its own."""
    path, _, query = address.partition("?")
    path = path if _PAGE.fullmatch(path) else ""
    kept = urlencode([(name, value) for name, value in parse_qsl(query) if name in _PARAMETERS])
    return f"{path}?{kept}" if kept else path
