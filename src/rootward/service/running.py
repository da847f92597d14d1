"""`rootward serve` from start to end."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from socket import socket
from threading import Thread

import uvicorn
from starlette.types import ASGIApp

from rootward.service.app import make_app
from rootward.service.core import Options, Service
from rootward.service.gate import Access, address_of, bound, is_loopback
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


def serve(
    where: Addresses,
    folder: Path,
    url: str | None,
    sites: Sites,
    options: Options,
    access: Access,
    alongside: Callable[[Service], None] | None = None,
) -> None:
    senders = _senders(where)
    with ExitStack() as stack:
        http = stack.enter_context(bound(where.host, where.port))
        syslog = []
        if where.syslog_port is not None:
            tcp = stack.enter_context(bound(where.host, where.syslog_port))
            syslog = [stack.enter_context(bound(where.host, tcp.getsockname()[1], is_udp=True)), tcp]
        database = stack.enter_context(Database.open(folder, url))
        if database.is_sqlite:
            stack.enter_context(_alone_in(folder))
        service = Service(database, sites, replace(options, dashboard=(access.url or address_of(http)).rstrip("/")))
        stack.enter_context(service.running())
        app = make_app(service, access)
        gc.freeze()
        gc.set_threshold(50_000, 20, 20)  # A batch is thousands of tuples, and no cycles.
        gc.enable()
        ports = {"syslog_port": syslog[0].getsockname()[1]} if syslog else {}
        log("listening", url=address_of(http), database=database.name, **ports)
        if access.url and not access.tokens:
            log("there are no tokens, so whoever the proxy lets in is an administrator", logging.WARNING)
        if alongside:
            Thread(target=alongside, args=(service,), daemon=True).start()
        listener = Listener(syslog[0], syslog[1], senders, service.intake, service.metrics) if syslog else None
        asyncio.run(_until_stopped(app, http, listener, service))
    log("stopped")


async def _until_stopped(app: ASGIApp, http: socket, listener: Listener | None, service: Service) -> None:
    settings = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_GRACE,
    )
    server, stopping = uvicorn.Server(settings), asyncio.Event()
    # uvicorn raises the signal again once it has stopped, and the rest must still be put away.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, lambda *_: Thread(target=service.reload, daemon=True).start())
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


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    with (folder / "serve.lock").open("w") as file:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                hint = "give another --data; replicas share a PostgreSQL --database"
                raise InputError("another service is using this folder", str(folder), hint=hint) from None
        yield
