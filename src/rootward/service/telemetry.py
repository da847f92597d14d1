"""The service's metrics, and its log: one JSON object a line, on stderr."""

import json
import logging
import traceback

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from rootward.model.times import as_datetime, iso
from rootward.service.store.database import reason
from rootward.util.redact import redact

_logger = logging.getLogger("rootward")


class Metrics:
    """They are this replica's, but for the backlog and the open incidents."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.records = self._counter("records", "Records stored, and those that were sent again.", "source", "result")
        self.requests = self._counter("http_requests", "HTTP requests, by status.", "status")
        self.diagnoses = self._counter("diagnoses", "Diagnoses made.", "result")
        self.messages = self._counter("webhook_messages", "Messages to the outgoing webhook.", "result")
        self.syslog_lost = self._counter("syslog_lost", "Syslog messages that were not stored.", "reason")
        self.seconds = Histogram("rootward_diagnosis_seconds", "The time of one diagnosis.", registry=self.registry)
        self.waiting = self._gauge("intake_waiting_bytes", "Bodies that are not stored yet.")
        self.backlog = self._gauge("diagnosis_backlog", "Incidents whose diagnosis is behind their evidence.")
        self.open = self._gauge("open_incidents", "Incidents that have not recovered.")
        self.reload_failed = self._gauge("reload_failed", "1 while the topology or a pack on disk is bad.")

    def lost_so_far(self) -> int:
        samples = (sample for family in self.syslog_lost.collect() for sample in family.samples)
        return int(sum(sample.value for sample in samples if sample.name.endswith("_total")))

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"rootward_{name}", meaning, labels, registry=self.registry)

    def _gauge(self, name: str, meaning: str) -> Gauge:
        return Gauge(f"rootward_{name}", meaning, registry=self.registry)


def log(event: str, level: int = logging.INFO, **fields: object) -> None:
    _logger.log(level, event, extra={"fields": fields})


def log_failure(event: str, error: BaseException, **fields: object) -> None:
    log(event, logging.ERROR, error=f"{type(error).__name__}: {reason(error)}", **fields)


class _AsJson(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {"time": iso(as_datetime(round(record.created, 3))), "level": record.levelname.lower()}
        line |= {"event": record.getMessage().strip(), **getattr(record, "fields", {})}
        if record.exc_info and (error := record.exc_info[1]):
            where = [f"{frame.name}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)[-5:]]
            line |= {"error": f"{type(error).__name__}: {reason(error)}", "where": " ".join(where)}
        return json.dumps({name: redact(value) if isinstance(value, str) else value for name, value in line.items()})


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_AsJson())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    _logger.setLevel(logging.INFO)
