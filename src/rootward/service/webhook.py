"""Tells the team of each root once, through a webhook that takes what Slack's does.

A message is queued in the transaction that stores its diagnosis, so a crash cannot lose it.
"""

import html
import logging
import time
from typing import Any

import httpx2
from sqlalchemy import Connection, Row, delete, insert, select, update

from rootward.service.store.database import Database, take_ids
from rootward.service.store.incidents import Brief
from rootward.service.store.tables import outbox
from rootward.service.telemetry import Metrics, log
from rootward.util.errors import InputError
from rootward.util.text import counted, printable

VARIABLE = "ROOTWARD_WEBHOOK"
_SECONDS = 10
_MAX_TRIES = 15
_MAX_WAIT_SECONDS = 600
_MAX_ROOTS = 5


def checked_url(url: str, what: str) -> str:
    try:
        parts = httpx2.URL(url)
        if parts.scheme not in ("http", "https") or not parts.host or parts.username:
            raise ValueError
        if parts.port is not None and not 0 < parts.port < 65536:
            raise ValueError
        if not (url.isascii() and url.isprintable()) or " " in url:
            raise ValueError
    except (ValueError, httpx2.InvalidURL):
        raise InputError(f"{what} is not a URL", hint="write https://HOST/PATH, with no user name") from None
    return url


class Notifier:
    def __init__(self, database: Database, metrics: Metrics, url: str, dashboard: str) -> None:
        """`url` is a secret, and is never logged."""
        self._database, self._metrics, self._url, self._dashboard = database, metrics, url, dashboard

    def queue(self, connection: Connection, incident: Row[Any], brief: Brief, now: float) -> list[str]:
        """A root that is put more exactly later, on the same device, is no news."""
        told: set[str] = set(incident.told)
        if roots := [root for root in brief.roots if told.isdisjoint(root.devices or [root.resource])]:
            lines = [f"{'Update to incident' if told else 'Incident'} {incident.id}:"]
            lines += [f"{root.summary} ({root.type}, confidence {root.confidence:.2f})" for root in roots[:_MAX_ROOTS]]
            if len(roots) > _MAX_ROOTS:
                lines.append(f"And {counted(len(roots) - _MAX_ROOTS, 'more root')}.")
            lines += [f"Next: {step}" for step in brief.next_steps if roots[0] == brief.roots[0]]
            text, number = "\n".join(map(printable, lines)), take_ids(connection, "outbox")
            connection.execute(insert(outbox).values(id=number, incident=incident.id, text=text, tries=0, due=now))
        return sorted(told.union(*(root.devices or [root.resource] for root in roots)))

    def step(self) -> bool:
        """Sends one message, if any is due."""
        first = select(outbox).where(outbox.c.due <= time.time()).order_by(outbox.c.id).limit(1)
        with self._database.reading() as connection:
            if connection.execute(first).first() is None:
                return False
        with self._database.writing() as connection:
            if (message := connection.execute(first).first()) is None:
                return False
            this = outbox.c.id == message.id
            connection.execute(update(outbox).where(this).values(due=time.time() + 6 * _SECONDS))
        problem, wait = self._post(message.text, message.incident)
        will_retry = wait is not None and message.tries + 1 < _MAX_TRIES
        with self._database.writing() as connection:
            if will_retry:
                due = time.time() + min(max(wait or 0, 2**message.tries), _MAX_WAIT_SECONDS)
                connection.execute(update(outbox).where(this).values(due=due, tries=message.tries + 1))
            else:
                connection.execute(delete(outbox).where(this))
        result = "retried" if will_retry else "dropped" if problem else "sent"
        self._metrics.messages.labels(result).inc()
        log(
            f"a message was {result}",
            logging.ERROR if problem else logging.INFO,
            incident=message.incident,
            error=problem,
        )
        return True

    def _post(self, text: str, incident: int) -> tuple[str | None, int | None]:
        """What went wrong, and how long to wait if it is worth another try."""
        # Slack obeys <!channel> and links in angle brackets. Its kin obey a bare @name.
        safe = html.escape(text, quote=False).replace("@", "@\u200b")
        body = {"text": f"{safe}\n{self._dashboard}/incidents/{incident}", "unfurl_links": False}
        try:
            # As a stream, so that the reply's body, which may be endless, is never read.
            with httpx2.stream("POST", self._url, json=body, timeout=_SECONDS) as reply:
                status, asked = reply.status_code, reply.headers.get("Retry-After", "")
        except httpx2.TransportError as error:
            return f"no answer ({type(error).__name__})", 0
        if reply.is_success:
            return None, None
        wait = int(asked) if asked.isdecimal() and len(asked) < 9 else 0
        return f"status {status}", wait if status in (408, 429) or status >= 500 else None
