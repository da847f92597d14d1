"""Decides who may ask for what, how often and how much. Every HTTP request passes here first."""

import asyncio
import base64
import hmac
import os
import socket
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rootward.service.defaults import RATE
from rootward.service.tokens import HOW_TO_MAKE, Role, checked, given_in, variable
from rootward.util.errors import InputError

MAX_BUFFERED_BYTES = 128 << 20
"""Bytes of all the bodies that are being received or stored."""
_MAX_IN_FLIGHT = 1000
_BODY_SECONDS = 120
_MAX_CLIENTS = 10_000
_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"x-frame-options", b"DENY"), (b"cache-control", b"no-store")]
_HEADERS += [(b"referrer-policy", b"same-origin")]
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower().rstrip(".") == "localhost"


def tokens_for(roles: Sequence[Role]) -> dict[str, Role]:
    """For a server with no data folder to keep tokens in."""
    given = {role: given_in(os.environ, role) for role in roles}
    if lacking := [variable(role) for role in roles if not given[role]]:
        raise InputError(f"others can connect to a port, on loopback too: set {', '.join(lacking)}", hint=HOW_TO_MAKE)
    return checked(given)


def bound(host: str, port: int, is_udp: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if not is_udp:
            listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=host == "::")
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or a reply would wait 40 ms for an ACK.
            return listener
        listener = socket.socket(family, socket.SOCK_DGRAM)
        try:
            listener.bind((host, port))
        except OSError:
            listener.close()
            raise
        return listener
    except (OSError, UnicodeError, TypeError) as error:
        why = (
            os.strerror(error.errno or 0)
            if isinstance(error, OSError) and (error.errno or 0) > 0
            else "no such address"
        )
        hint = "give another port, or an address of this machine; a port below 1024 takes root"
        raise InputError(f"cannot listen on {host} port {port}: {why}", hint=hint) from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = socket.gethostname() if ip_address(host).is_unspecified else f"[{host}]" if ":" in host else host
    return f"http://{host}:{port}"


@dataclass(frozen=True)
class Access:
    tokens: Mapping[str, Role] = field(default_factory=dict, repr=False)
    url: str | None = None
    """Where users reach it, if that is through a proxy."""
    rate: int = RATE
    takes_local_alerts: bool = False
    """Whether programs on this machine may send alerts with no token."""

    def role_of(self, given: bytes) -> Role | None:
        roles = [role for token, role in self.tokens.items() if hmac.compare_digest(os.fsencode(token), given)]
        return roles[0] if roles else None


@dataclass(frozen=True)
class RoutePolicy:
    role: Role | None
    max_body_bytes: int = 1 << 16
    is_for_alerts: bool = False


class HttpError(Exception):
    def __init__(self, status: int, error: str, hint: str | None = None) -> None:
        headers = {
            401: {"WWW-Authenticate": 'Bearer realm="rootward"'},
            429: {"Retry-After": "1"},
            503: {"Retry-After": "1"},
        }
        self.error, self.hint = error, hint
        self.response = JSONResponse({"error": error, "hint": hint}, status, headers.get(status))


class AuthMiddleware:
    def __init__(
        self,
        app: ASGIApp,
        access: Access,
        policy_for: Callable[[str, str], RoutePolicy],
        count: Callable[[int], None] = lambda status: None,
        signed_in_as: Callable[[Request], Awaitable[Role | None]] | None = None,
        refuse: Callable[[Request, HttpError], Response] = lambda request, http_error: http_error.response,
    ) -> None:
        """`door_for` takes the method and the path. The app finds the caller's role in `request.state.role`."""
        self._app, self._access, self._policy_for, self._count = app, access, policy_for, count
        self._signed_in_as, self._refuse = signed_in_as, refuse
        self._allowances: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self.held = self._in_flight = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
                self._count(message["status"])
            await send(message)

        request, policy, body = Request(scope), self._policy_for(scope["method"], scope["path"]), bytearray()
        self._in_flight += 1
        try:
            self._check_rate(scope, policy)
            if policy.role or request.method not in ("GET", "HEAD"):
                self._check_origin(request.headers)
            if policy.role:
                await self._check_role(request, policy)
            await self._receive(receive, request.headers, policy, body)
            unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

            async def receiving() -> Message:
                return unread.pop() if unread else await receive()

            await self._app(scope, receiving, sending)
        except HttpError as http_error:
            await self._refuse(request, http_error)(scope, receive, sending)
        finally:
            self.held -= len(body)
            self._in_flight -= 1

    def _check_rate(self, scope: Scope, policy: RoutePolicy) -> None:
        client, now, rate = (scope.get("client") or [""])[0], time.monotonic(), self._access.rate
        left, then = self._allowances.pop(client, (5 * rate, now))
        left = min(left + (now - then) * rate, 5 * rate)
        self._allowances[client] = (left - 1 if left >= 1 else left), now
        if len(self._allowances) > _MAX_CLIENTS:
            self._allowances.popitem(last=False)
        if left < 1 or self._in_flight > _MAX_IN_FLIGHT:
            # Alertmanager sends a webhook again after a 5xx, and not after a 429.
            raise HttpError(503 if policy.role == "send" else 429, "too many requests", "try again, or send in batches")

    def _check_origin(self, headers: Headers) -> None:
        """Another site's page can make a browser post here, with its cookie or from loopback."""
        host, own = headers.get("host", "").lower(), []
        if self._access.url:
            public = urlsplit(self._access.url.lower())
            own.append(f"{public.scheme}://{public.netloc}".removesuffix(":443" if public.scheme == "https" else ":80"))
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}", *own):
            raise HttpError(403, "this Origin is not allowed", "behind a proxy, start the service with --url")

    async def _check_role(self, request: Request, policy: RoutePolicy) -> None:
        headers, access = request.headers, self._access
        role = access.role_of(_token_in(headers))
        if role is None and self._signed_in_as:
            role = await self._signed_in_as(request)
        request.state.role = role
        if role in (policy.role, "admin"):
            return
        is_proxied = any(name in headers for name in _PROXY_HEADERS)
        if not (policy.is_for_alerts and access.takes_local_alerts and not is_proxied):
            hint = f"send {variable(policy.role or 'admin')} as a bearer token"
            raise HttpError(403 if role else 401, f"this needs the {policy.role} token", hint)
        # A web page can make a browser call loopback by a name of its own that resolves here.
        host = headers.get("host", "")
        if not is_loopback(host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]):
            raise HttpError(403, "this Host is not allowed without a token", "use localhost, or send a token")

    async def _receive(self, receive: Receive, headers: Headers, policy: RoutePolicy, body: bytearray) -> None:
        if headers.get("content-encoding", "identity").lower() != "identity":
            raise HttpError(415, "a compressed body is not taken", "send it as it is")
        stated = int(length) if (length := headers.get("content-length", "")).isdecimal() else 0
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while max(stated, len(body)) <= policy.max_body_bytes:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise HttpError(400, "the body was cut off")
                    body += (part := message.get("body", b""))
                    self.held += len(part)
                    if part and self.held > MAX_BUFFERED_BYTES:
                        raise HttpError(503, "too much is waiting to be stored", "try again")
                    if not message.get("more_body") and len(body) <= policy.max_body_bytes:
                        return
        except TimeoutError:
            raise HttpError(408, f"the body took over {_BODY_SECONDS} s") from None
        raise HttpError(413, f"the body is over {policy.max_body_bytes >> 10:,} KiB", "send it in parts")


def _token_in(headers: Headers) -> bytes:
    """A bearer token, or the password of a sender that has only basic authentication."""
    scheme, _, value = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(value).partition(b":")[2]
    return value.strip().encode("latin-1") if scheme.lower() == "bearer" else b""
