"""Decides who may ask for what, how often and how much. Every HTTP request passes here first."""

import asyncio
import base64
import hmac
import os
import socket
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rootward.service.defaults import RATE
from rootward.util.errors import InputError

Role = Literal["send", "read", "admin"]

MOST_HELD = 128 << 20
"""Bytes of all the bodies that are being received or stored."""
_MOST_UNDER_WAY = 1000
_BODY_SECONDS = 120
_SHORTEST_TOKEN = 16
_MOST_CLIENTS = 10_000
_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"x-frame-options", b"DENY"), (b"cache-control", b"no-store")]
_HEADERS += [(b"referrer-policy", b"same-origin")]


def variable(role: Role) -> str:
    return f"ROOTWARD_{role.upper()}_TOKEN"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower().rstrip(".") == "localhost"


def tokens_for(host: str, roles: Sequence[Role]) -> dict[str, Role]:
    """From the environment, where `ps` does not show them. Commas part several, so that one can be replaced."""
    given = {role: list(filter(None, map(str.strip, os.environ.get(variable(role), "").split(",")))) for role in roles}
    if is_loopback(host) and not any(given.values()):
        return {}
    hint = "make each with: python3 -c 'import secrets; print(secrets.token_urlsafe())'"
    if lacking := [variable(role) for role in roles if not given[role]]:
        why = "one token is set, so all must be" if is_loopback(host) else f"on {host} others can connect"
        raise InputError(f"{why}: set {', '.join(lacking)}", hint=hint)
    tokens = {token: role for role in roles for token in given[role]}
    if len(tokens) < sum(map(len, given.values())) or min(map(len, tokens)) < _SHORTEST_TOKEN:
        raise InputError(f"the tokens must all differ, and have {_SHORTEST_TOKEN} characters or more", hint=hint)
    return tokens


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


@dataclass(frozen=True)
class Door:
    role: Role | None
    largest_body: int = 1 << 16


class Refusal(Exception):
    def __init__(self, status: int, error: str, hint: str | None = None) -> None:
        headers = {
            401: {"WWW-Authenticate": 'Basic realm="rootward"'},
            429: {"Retry-After": "1"},
            503: {"Retry-After": "1"},
        }
        self.error, self.hint = error, hint
        self.response = JSONResponse({"error": error, "hint": hint}, status, headers.get(status))


class Gate:
    def __init__(
        self,
        app: ASGIApp,
        access: Access,
        door_for: Callable[[str, str], Door],
        count: Callable[[int], None] = lambda status: None,
    ) -> None:
        """`door_for` takes the method and the path."""
        self._app, self._access, self._door_for, self._count = app, access, door_for, count
        self._allowances: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self.held = self._under_way = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
                self._count(message["status"])
            await send(message)

        door, headers, body = self._door_for(scope["method"], scope["path"]), Headers(scope=scope), bytearray()
        self._under_way += 1
        try:
            self._check_pace(scope, door)
            if door.role:
                self._check_origin(headers)
                self._check_token(headers, door.role, scope["path"])
            await self._receive(receive, headers, door, body)
            unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

            async def receiving() -> Message:
                return unread.pop() if unread else await receive()

            await self._app(scope, receiving, sending)
        except Refusal as refusal:
            await refusal.response(scope, receive, sending)
        finally:
            self.held -= len(body)
            self._under_way -= 1

    def _check_pace(self, scope: Scope, door: Door) -> None:
        client, now, rate = (scope.get("client") or [""])[0], time.monotonic(), self._access.rate
        left, then = self._allowances.pop(client, (5 * rate, now))
        left = min(left + (now - then) * rate, 5 * rate)
        self._allowances[client] = left - (left >= 1), now
        if len(self._allowances) > _MOST_CLIENTS:
            self._allowances.popitem(last=False)
        if left < 1 or self._under_way > _MOST_UNDER_WAY:
            # Alertmanager sends a webhook again after a 5xx, and not after a 429.
            raise Refusal(503 if door.role == "send" else 429, "too many requests", "try again, or send in batches")

    def _check_origin(self, headers: Headers) -> None:
        """A web page can make a browser call loopback: directly, or by a name of its own that resolves here."""
        host, public = headers.get("host", "").lower(), urlsplit((self._access.url or "").lower())
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if not (self._access.tokens or is_loopback(name) or name == public.hostname):
            raise Refusal(403, "this Host is not allowed", "use localhost, or start the service with --url")
        own = (
            None,
            f"http://{host}",
            f"https://{host}",
            (public.netloc and f"{public.scheme}://{public.netloc}") or None,
        )
        if headers.get("origin") not in own:
            raise Refusal(403, "this Origin is not allowed", "behind a proxy, start the service with --url")

    def _check_token(self, headers: Headers, needed: Role, path: str) -> None:
        if not self._access.tokens:
            return
        scheme, _, value = headers.get("authorization", "").partition(" ")
        given = value.strip().encode("latin-1") if scheme.lower() == "bearer" else b""
        if scheme.lower() == "basic":
            with suppress(ValueError):
                given = base64.b64decode(value).partition(b":")[2]
        roles = [role for token, role in self._access.tokens.items() if hmac.compare_digest(os.fsencode(token), given)]
        if not {needed, "admin"}.intersection(roles):
            # Only a 401 makes a browser ask for another password.
            status = 403 if roles and path != "/login" else 401
            raise Refusal(
                status, f"this needs the {needed} token", "send it as a bearer token, or as the password at /login"
            )

    async def _receive(self, receive: Receive, headers: Headers, door: Door, body: bytearray) -> None:
        if headers.get("content-encoding", "identity").lower() != "identity":
            raise Refusal(415, "a compressed body is not taken", "send it as it is")
        stated = int(length) if (length := headers.get("content-length", "")).isdecimal() else 0
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while max(stated, len(body)) <= door.largest_body:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise Refusal(400, "the body was cut off")
                    body += (part := message.get("body", b""))
                    self.held += len(part)
                    if part and self.held > MOST_HELD:
                        raise Refusal(503, "too much is waiting to be stored", "try again")
                    if not message.get("more_body") and len(body) <= door.largest_body:
                        return
        except TimeoutError:
            raise Refusal(408, f"the body took over {_BODY_SECONDS} s") from None
        raise Refusal(413, f"the body is over {door.largest_body >> 10:,} KiB", "send it in parts")
