"""`rootward serve` from start to end."""

import asyncio
import gc
import os
import signal
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from socket import socket
from threading import Thread

import uvicorn
from starlette.types import ASGIApp

from rootward.service import data_folder, tokens
from rootward.service.app import make_app
from rootward.service.auth import Access, address_of, bound, is_loopback
from rootward.service.core import Options, Service
from rootward.service.defaults import RATE
from rootward.service.sign_in import LINK_MINUTES, SignIn
from rootward.service.sites import Sites
from rootward.service.store.database import Database
from rootward.service.syslog import Listener
from rootward.service.telemetry import log
from rootward.util.errors import InputError

_GRACE = 20
"""Seconds for the requests that are under way when it is told to stop."""


@dataclass(frozen=True)
class Addresses:
    host: str
    port: int
    syslog_port: int | None = None
    syslog_from: Sequence[str] = ()
    url: str | None = None
    """Where users reach it, if that is through a proxy."""
    rate: int = RATE


def serve(
    where: Addresses,
    folder: Path,
    database_url: str | None,
    sites: Sites,
    options: Options,
    alongside: Callable[[Service], None] | None = None,
) -> None:
    senders = _senders(where)
    with ExitStack() as stack:
        http = stack.enter_context(bound(where.host, where.port))
        syslog = []
        if where.syslog_port is not None:
            tcp = stack.enter_context(bound(where.host, where.syslog_port))
            syslog = [stack.enter_context(bound(where.host, tcp.getsockname()[1], is_udp=True)), tcp]
        if not database_url:  # Before the migrations, which must not run under a service of an older version.
            stack.enter_context(data_folder.alone_in(folder))
        database = stack.enter_context(Database.open(folder, database_url))
        access = _access(where, folder)
        service = Service(database, sites, replace(options, dashboard=(access.url or address_of(http)).rstrip("/")))
        stack.enter_context(service.running())
        signing_in = SignIn(database, access)
        server = _server_for(make_app(service, signing_in))
        _handle_signals(server, service)  # Before it says that it listens, since a script may stop it at once.
        gc.freeze()
        gc.set_threshold(50_000, 20, 20)  # A batch is thousands of tuples, and no cycles.
        gc.enable()
        ports = {"syslog_port": syslog[0].getsockname()[1]} if syslog else {}
        _say_how_to_sign_in(signing_in, service.options.dashboard, folder)
        log("listening", url=address_of(http), database=database.name, **ports)
        if alongside:
            Thread(target=alongside, args=(service,), daemon=True).start()
        listener = Listener(syslog[0], syslog[1], senders, service.intake, service.metrics) if syslog else None
        asyncio.run(_until_stopped(server, http, listener))
    log("stopped")


def _access(where: Addresses, folder: Path) -> Access:
    # Whoever sets the send token means it to be needed.
    is_local = is_loopback(where.host) and not where.url and not tokens.given_in(os.environ, "send")
    return Access(tokens.load(folder), where.url, where.rate, takes_local_alerts=is_local)


def _say_how_to_sign_in(signing_in: SignIn, dashboard: str, folder: Path) -> None:
    """On stdout, since stderr is the log. Whoever set the admin token has it, and needs no link that lets them in."""
    if tokens.given_in(os.environ, "admin"):
        lines = [f"Sign in: {dashboard}/login"]
    else:
        lines = [f"Sign in: {dashboard}/login?code={signing_in.new_code()}"]
        lines.append(f"The link works once, within {LINK_MINUTES} minutes.")
    if not all(tokens.given_in(os.environ, role) for role in tokens.ROLES):
        lines.append(f"The tokens are in {folder / data_folder.TOKENS}")
    print("\n".join(lines), flush=True)


def _server_for(app: ASGIApp) -> uvicorn.Server:
    settings = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_GRACE,
    )
    return uvicorn.Server(settings)


def _handle_signals(server: uvicorn.Server, service: Service) -> None:
    # uvicorn raises the signal again once it has stopped, and the rest must still be put away.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, lambda *_: Thread(target=service.reload, daemon=True).start())


async def _until_stopped(server: uvicorn.Server, http: socket, listener: Listener | None) -> None:
    stopping = asyncio.Event()
    listening = asyncio.create_task(listener.run(stopping)) if listener else None
    try:
        await server.serve([http])
    finally:
        stopping.set()
        if listening:
            await listening


def _senders(where: Addresses) -> list[IPv4Network | IPv6Network]:
    if where.syslog_from and where.syslog_port is None:
        raise InputError("--syslog-from needs --syslog-port", hint="for example: --syslog-port 5514")
    if where.syslog_port is not None and not (where.syslog_from or is_loopback(where.host)):
        raise InputError("syslog has no tokens, so say who may send it", hint="for example: --syslog-from 10.0.0.0/8")
    try:
        return [ip_network(each, strict=False) for each in (*where.syslog_from, "127.0.0.0/8", "::1")]
    except ValueError as error:
        raise InputError(f"--syslog-from: {error}", hint="for example: 10.0.0.0/8") from None
