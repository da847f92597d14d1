"""The service without its HTTP: its parts, and the threads that keep them going."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Condition, Thread

from rootward.model.times import DAY
from rootward.pipeline.jobs import warm_up
from rootward.service.defaults import KEEP_DAYS, MAX_QUESTIONS
from rootward.service.diagnosing import Diagnoser, FollowUp
from rootward.service.intake import Intake
from rootward.service.sites import Sites
from rootward.service.store import incidents, ingest, leases, maintenance
from rootward.service.store.database import Database
from rootward.service.telemetry import Metrics, log_failure
from rootward.service.webhook import Notifier
from rootward.workers.base import Workers, WorkFailed, processors
from rootward.workers.factory import workers_for
from rootward.workers.local import LocalWorkers

_POLL = 0.25
"""Seconds. Another replica's work, and an incident that has become quiet, are found by looking."""
_MAX_CONCURRENCY = 16


@dataclass(frozen=True)
class Options:
    follow_up: FollowUp = field(default_factory=FollowUp)
    webhook: str | None = field(default=None, repr=False)
    dashboard: str = ""
    keep_days: float = KEEP_DAYS
    ray: str | None = None


class Service:
    def __init__(self, database: Database, sites: Sites, options: Options) -> None:
        self.database, self.sites, self.options, self.metrics = database, sites, options, Metrics()
        self._news = Condition()
        # Diagnoses give way to intake, since a sender is waiting.
        self._workers = workers_for(options.ray, min(max(processors(), 2), 8), niceness=10)
        self._parsers, self._prober = LocalWorkers(min(processors(), 4)), LocalWorkers(1)
        self._askers = LocalWorkers(MAX_QUESTIONS, niceness=10)
        self._notifier = (
            Notifier(database, self.metrics, options.webhook, options.dashboard) if options.webhook else None
        )
        self.intake = Intake(database, sites, self._parsers, self.metrics, self._wake)
        tell = self._notifier.queue if self._notifier else None
        self.diagnoser = Diagnoser(
            database, sites, self._workers, self._prober, self._askers, self.metrics, options.follow_up, tell
        )

    def reload(self) -> None:
        if self.sites.reload():
            with self.database.writing() as connection:
                ingest.touch(connection, incidents.open_ids(connection), time.time())
            self._wake()

    @contextmanager
    def running(self) -> Iterator[None]:
        if self.database.is_sqlite:  # It has one service, so any lease is that of one that was killed.
            with self.database.writing() as connection:
                leases.renew(connection, None, 0)
        # The first never waits for probes or a model, so that a new incident always gets its graph at once.
        steps = [
            partial(self.diagnoser.step, bool(n)) for n in range(min(max(self._workers.size, 2), _MAX_CONCURRENCY))
        ]
        chores: list[tuple[Callable[[], bool | None], float | None]] = [(step, None) for step in steps]
        chores += [(self._watch, 1), (self.diagnoser.renew_leases, leases.LEASE_SECONDS / 5), (self._expire, 600)]
        chores += [(self._notifier.step, _POLL)] if self._notifier else []
        threads = [Thread(target=self._loop, args=chore, daemon=True) for chore in chores]
        threads += [Thread(target=self._warm_up, args=(each,), daemon=True) for each in (self._parsers, self._workers)]
        with ExitStack() as stack:
            for thread in threads:
                thread.start()
                stack.callback(thread.join, 12)
            for workers in (self._workers, self._parsers, self._prober, self._askers):
                stack.enter_context(closing(workers))
            stack.callback(self._wake)
            stack.callback(self.diagnoser.stopping.set)
            yield

    def _warm_up(self, workers: Workers) -> None:
        with suppress(WorkFailed):
            workers.run(partial(warm_up, "rootward.service.uploads"), 60, self.sites.current.site_pickle)

    def _loop(self, chore: Callable[[], bool | None], every: float | None) -> None:
        """Again at once for as long as it finds work. With no interval, whenever records have been stored."""
        stopping = self.diagnoser.stopping
        while not stopping.is_set():
            try:
                if chore():
                    continue
            except Exception as error:  # A database that is down comes back.
                log_failure("a background task failed, and will be tried again", error)
                stopping.wait(2)
            if every is None:
                with self._news:
                    self._news.wait(_POLL)
            else:
                stopping.wait(every)

    def _wake(self) -> None:
        with self._news:
            self._news.notify_all()

    def _watch(self) -> None:
        if self.sites.has_changed():
            self.reload()
        self.sites.refetch_if_old()

    def _expire(self) -> bool:
        return maintenance.delete_expired(self.database, time.time() - self.options.keep_days * DAY)
