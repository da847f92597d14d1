"""Keeps each incident's diagnosis up with its evidence.

The rules run at once on every change. Once an incident is quiet it is settled: the devices are probed, the site's
sources and the model are asked, where the user allows that, and the team is told.
"""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any

from sqlalchemy import Connection, Row

from rootward.detect.logs.window import Window
from rootward.llm.options import ModelOptions
from rootward.model.answer import Answer
from rootward.model.times import DAY
from rootward.pipeline.investigate import Network
from rootward.pipeline.monitoring import Monitoring
from rootward.service import jobs, uploads
from rootward.service.defaults import QUIET
from rootward.service.questions import ask_about, stored_incident
from rootward.service.sites import Sites
from rootward.service.store import documents, incidents, ingest, leases, reviews, tables
from rootward.service.store.database import Database, storable
from rootward.service.store.evidence import material_of
from rootward.service.store.grouping import GAP
from rootward.service.telemetry import Metrics, log, log_failure
from rootward.util.errors import InputError
from rootward.util.redact import redact
from rootward.workers.base import Workers, WorkFailed

_SECONDS = 600
_MIN_REST = 0.2
_MAX_PROBINGS = 3
_MAX_MODEL_RUNS = 10
_RECENT = 3600
"""Seconds. Today's network says nothing about an incident that is older."""
_KEPT_BY_SOURCES = 7 * DAY
"""Later on a source may have dropped what it gave before, and is not asked again."""

Tell = Callable[[Connection, Row[Any], incidents.Brief, float], list[str]]
"""Queues a message, and returns the devices that the team has now heard of."""


@dataclass(frozen=True)
class FollowUp:
    quiet: float = QUIET
    model: ModelOptions | None = None
    network: Network | None = None


class Diagnoser:
    def __init__(
        self,
        database: Database,
        sites: Sites,
        workers: Workers,
        prober: Workers,
        askers: Workers,
        metrics: Metrics,
        follow_up: FollowUp,
        tell: Tell | None,
    ) -> None:
        """`prober` is on this machine, which has the logins. A question must not hold up a diagnosis."""
        self._askers = askers
        self._database, self._sites, self._workers, self._prober = database, sites, workers, prober
        self._metrics, self._follow_up, self._tell = metrics, follow_up, tell
        self._held: set[str] = set()
        self.stopping = Event()

    def step(self, may_settle: bool = True) -> bool:
        """Makes one diagnosis, if any is due."""
        due = (time.time(), self._follow_up.quiet, may_settle)
        with self._database.reading() as connection:
            if connection.execute(leases.next_due(*due)).first() is None:
                return False
        with self._database.writing() as connection:
            if (held := leases.claim(connection, time.time(), *due[1:])) is None:
                return False
        self._held.add(held.owner)
        try:
            self._diagnose(held)
        except (WorkFailed, InputError) as error:
            self._give_back(held, error)
        finally:
            self._held.discard(held.owner)
        return True

    def renew_leases(self) -> None:
        if owners := list(self._held):
            with self._database.writing() as connection:
                leases.renew(connection, owners, time.time() + leases.LEASE_SECONDS)

    def upload(self, name: str, data: bytes) -> int:
        with self._database.reading() as connection:
            bank = reviews.case_bank(connection, None)
        work = partial(uploads.diagnose, name, data, bank, self._follow_up.model)
        digest, files, columns = self._workers.run(work, _SECONDS, self._sites.current.site_pickle)
        with self._database.writing() as connection:
            return incidents.save_upload(connection, digest, files, time.time(), **columns)

    def ask(self, number: int, question: str) -> Answer:
        site, site_pickle, _ = self._sites.current
        with self._database.reading() as connection:
            stored = stored_incident(connection, number, site)
        return self._askers.run(partial(ask_about, stored, question, self._follow_up.model), _SECONDS, site_pickle)

    def cut_session(self, files: dict[str, bytes], name: str) -> bytes:
        return self._workers.run(partial(uploads.cut_session, files, name), _SECONDS, self._sites.current.site_pickle)

    def _diagnose(self, held: leases.Lease) -> None:
        incident, (site, site_pickle, monitoring) = held.incident, self._sites.current
        if held.is_settling:
            self._probe(held, site_pickle)
            self._fetch(held, monitoring)
        began, processor_before = time.monotonic(), time.thread_time()
        with self._database.reading() as connection:
            material = material_of(connection, incident, site.base.topology)
            bank = reviews.case_bank(connection, incident.id)
            bundle = documents.get(connection, incident.id, documents.BUNDLE)
            fetched = documents.get(connection, incident.id, documents.FETCHED)
        gathering = time.thread_time() - processor_before
        model = self._follow_up.model if held.is_settling and incident.model_runs < _MAX_MODEL_RUNS else None
        work = partial(jobs.diagnose_incident, jobs.Order(material, bank, bundle, model, fetched))
        result = self._workers.run(work, _SECONDS, site_pickle, partial(self._show, held) if model else None)
        self._metrics.seconds.observe(time.monotonic() - began)
        self._metrics.diagnoses.labels("made").inc()
        # A large incident that keeps growing must leave time for the others, and for intake. Only the processor's
        # time counts: waiting for a worker to start, or for a model, took nothing from them.
        rest = max(2 * (gathering + result.processor_seconds), _MIN_REST)
        self._save(held, result, rest, bool(model))

    def _show(self, held: leases.Lease, lines: list[str]) -> None:
        """On the page alone. Nobody is told of a graph, or asked to confirm it, before the vote."""
        with self._database.writing() as connection:
            if incident := leases.still_held(connection, held):
                documents.put(connection, incident.id, documents.PARTIAL, documents.zipped(json.dumps(lines).encode()))
                leases.note(connection, held, revision=incident.revision + 1)

    def _probe(self, held: leases.Lease, site_pickle: bytes) -> None:
        incident, network = held.incident, self._follow_up.network
        is_worth_it = incident.status == "open" and incident.latest > time.time() - _RECENT
        if network is None or not is_worth_it or incident.probings >= _MAX_PROBINGS:
            return
        found, has_cause = None, False
        try:
            work = partial(jobs.probe_network, network, incident.brief["devices"])
            found, has_cause = self._prober.run(work, _SECONDS, site_pickle)
        except (WorkFailed, InputError) as error:
            log_failure("the probes failed", error, incident=incident.id)
        with self._database.writing() as connection:
            if leases.still_held(connection, held):
                # Once they have shown the cause, later ones could only show it fixed.
                leases.note(connection, held, probings=_MAX_PROBINGS if has_cause else incident.probings + 1)
                if found:
                    documents.put(connection, incident.id, documents.BUNDLE, found)

    def _fetch(self, held: leases.Lease, monitoring: Monitoring | None) -> None:
        incident = held.incident
        window = Window(incident.began - GAP, min(incident.latest + GAP, time.time()))
        if (
            monitoring is None
            or not incident.brief["devices"]
            or not time.time() - _KEPT_BY_SOURCES < window.until > window.since
        ):
            return
        if files := monitoring.around(incident.brief["devices"], window):
            texts = {name: content.decode() for name, content in files.items()}
            document = documents.zipped(json.dumps(texts).encode())
            with self._database.writing() as connection:
                if leases.still_held(connection, held):
                    documents.put(connection, incident.id, documents.FETCHED, document)

    def _save(self, held: leases.Lease, result: jobs.Result, rest: float, by_model: bool) -> None:
        seen, brief = held.incident, result.brief
        with self._database.writing() as connection:
            now = time.time()
            if (incident := leases.still_held(connection, held)) is None:
                return
            documents.drop(connection, seen.id, documents.PARTIAL)
            merged = ingest.merge(connection, {seen.id, *result.belongs_with}, now) if result.belongs_with else {}
            if seen.id in (*merged, *merged.values()):
                leases.release(connection, held)
                log("incidents merged", incident=min(merged.values()), others=sorted(merged))
                return
            status = "closed" if result.has_recovered or incident.is_closed_by_hand else "open"
            values = brief.columns() | {"status": status, "diagnosed": seen.version, "revision": incident.revision + 1}
            if held.is_settling:
                values["unsettled_since"] = None if incident.version == seen.version else now
                values["model_runs"] = incident.model_runs + by_model
                if self._tell and not result.is_minor:
                    values["told"] = self._tell(connection, incident, brief, now)
            documents.put(connection, seen.id, documents.DIAGNOSIS, result.zipped)
            leases.release(connection, held, failures=0, error=None, not_before=now + rest, **values)
        if brief.verdict != incident.verdict or brief.blamed != incidents.Brief(**incident.brief).blamed:
            log("diagnosed", incident=seen.id, status=status, verdict=brief.verdict, summary=brief.summary)

    def _give_back(self, held: leases.Lease, error: Exception) -> None:
        values: dict[str, Any] = {}
        if not self.stopping.is_set():
            log_failure("a diagnosis failed, and will be tried again", error, incident=held.incident.id)
            self._metrics.diagnoses.labels("failed").inc()
            failures = held.incident.failures + 1
            values = {
                "failures": failures,
                "error": redact(storable(str(error))),
                "revision": tables.incidents.c.revision + 1,
            }
            values["not_before"] = time.time() + min(2 ** min(failures - 1, 10), 600)
        with self._database.writing() as connection:
            documents.drop(connection, held.incident.id, documents.PARTIAL)
            leases.release(connection, held, **values)
