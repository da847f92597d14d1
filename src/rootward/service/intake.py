"""Has what arrives parsed and stored. Those who send at the same moment share one commit."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Lock

from pydantic import BaseModel, Field

from rootward.service.parsing import Batch, parse_body, parse_syslog
from rootward.service.sites import Sites
from rootward.service.store import ingest
from rootward.service.store.database import Database
from rootward.service.telemetry import Metrics, log
from rootward.workers.base import Workers

_PARSING_SECONDS = 60
_WARN_EVERY = 60


class Receipt(BaseModel):
    records: int
    new: int = Field(description="The others had been stored before.")
    incidents: list[int]
    warnings: list[str]


class Intake:
    def __init__(
        self, database: Database, sites: Sites, parsers: Workers, metrics: Metrics, stored: Callable[[], None]
    ) -> None:
        self._database, self._sites, self._parsers = database, sites, parsers
        self._metrics, self._stored = metrics, stored
        self._waiting: list[tuple[Batch, Future[ingest.Stored]]] = []
        self._turn = Lock()
        self._quiet_until: dict[str, float] = {}

    def take(self, source: str, body: bytes) -> Receipt:
        """Returns once it is on the disk."""
        return self._take(source, partial(parse_body, source, body, time.time()))

    def take_syslog(self, lines: dict[str, list[str]], received: float) -> Receipt:
        return self._take("syslog", partial(parse_syslog, lines, received))

    def _take(self, source: str, parse: Callable[[bytes], Batch]) -> Receipt:
        batch = self._parsers.run(parse, _PARSING_SECONDS, self._sites.current.site_pickle)
        if batch.warnings and time.monotonic() >= self._quiet_until.get(source, 0):
            self._quiet_until[source] = time.monotonic() + _WARN_EVERY  # Senders do not read the receipt.
            log("part of what arrived was not understood", logging.WARNING, source=source, first=batch.warnings[0])
        promise: Future[ingest.Stored] = Future()
        if batch.arrivals:
            self._waiting.append((batch, promise))
            with self._turn:
                if not promise.done():
                    self._store_all()
        stored = promise.result() if batch.arrivals else ingest.Stored()
        self._metrics.records.labels(source, "new").inc(stored.new)
        self._metrics.records.labels(source, "repeat").inc(len(batch.arrivals) - stored.new)
        return Receipt(
            records=len(batch.arrivals), new=stored.new, incidents=sorted(stored.incidents), warnings=batch.warnings
        )

    def _store_all(self) -> None:
        taken = [self._waiting.pop(0) for _ in range(len(self._waiting))]
        try:
            with self._database.writing() as connection:
                results = ingest.add(connection, [batch.arrivals for batch, _ in taken], time.time())
        except Exception as error:  # Each sender must hear of it, whatever it is.
            for _, promise in taken:
                promise.set_exception(error)
            return
        for (_, promise), result in zip(taken, results, strict=True):
            promise.set_result(result)
        self._stored()
