"""Series and past alerts from Prometheus, and from what has its API: Thanos, Mimir, VictoriaMetrics."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import Field

from rootward.model.times import as_datetime, duration, iso
from rootward.sources.http import Connection, HttpSource, Refusal, Values
from rootward.sources.queries import Label, any_of, matcher, matchers, selector
from rootward.sources.source import Fetcher, Kind, Query, Result
from rootward.util.redact import Redactor

# Those that may name the collector come last.
_DEVICE_LABELS = (
    "device_name hostname sysName agent_host source target router switch node nodename host instance".split()
)
_SERIES_IN_A_QUERY = 2000
_LAST_SEEN = 900
"""Seconds before the window. A device whose series ended earlier than that is no news."""
_RAW_FOR = 4 * 3600
"""Seconds. A longer range is thinned."""
_THINNED_POINTS = 720
_ALERT_POINTS = 10_000
"""Prometheus refuses a range of more than 11,000 steps."""
_ALERT_STEP = 5
_TOO_MUCH = 422

Target = tuple[str, str]
"""The first of the labels that may name a device which a series has, and its value."""


class Labelled(HttpSource):
    """Prometheus, Alertmanager and Loki."""

    tenant: str | None = Field(None, pattern=r"^[!-~]+$")
    only: dict[Label, Values] = Field(default_factory=dict)
    device_field: Label | None = None

    def with_device(self, labels: dict[str, str]) -> dict[str, str]:
        """Under the label that the readers try first."""
        return labels | {"device_name": labels[self.device_field]} if self.device_field in labels else labels

    def headers(self) -> dict[str, str]:
        return {"X-Scope-OrgID": self.tenant} if self.tenant else {}


def data_of(reply: Any, result: Result) -> Any:
    """Thanos and others say beside the data that a store of theirs did not answer."""
    for warning in reply.get("warnings") or ["a partial reply"] * bool(reply.get("isPartial")):
        result.add_gap(f"warns of its {result.kind}: {str(warning)[:200]}", "see the server's log")
    return reply["data"]


class Prometheus(Labelled):
    cap: int = Field(20_000, ge=1)
    """Series."""

    def fetchers(self) -> Mapping[Kind, Fetcher]:
        return {"alerts": self._alerts, "series": self._series}

    def _alerts(self, query: Query, result: Result) -> None:
        """A range query, since only that shows where a series was marked as ended."""
        firing = "ALERTS" + selector('alertstate="firing"', *matchers(self.only))
        # Its value is when the condition began, which is before the alert fired. Not every ruler writes it.
        began = f"ALERTS_FOR_STATE{selector(*matchers(self.only))} and ignoring(alertstate) {firing}"
        step = max(_ALERT_STEP, math.ceil((query.until - query.since) / _ALERT_POINTS))
        start = query.until - step * math.ceil((query.until - query.since) / step + 1)
        with self.connect() as server:
            found = _range(server, f"({began}) or ignoring(alertstate) {firing}", start, query.until, step, result)
        alerts = [
            each for one in found for each in _alerts_in(self.with_device(one["metric"]), one["values"], step, query)
        ]
        result.count = len(alerts)
        result.add_json("alerts", sorted(alerts, key=lambda alert: alert["startsAt"]))

    def _series(self, query: Query, result: Result) -> None:
        wanted = [matcher("__name__", query.knowledge.metrics.prometheus_selector()), *matchers(self.only)]
        with self.connect() as server:
            sizes, involved = self._targets(server, wanted, query, result)
            if query.is_narrow or (sizes.total() > self.cap and query.devices):
                sizes = Counter({target: sizes[target] for target in involved})
                result.narrow_to(query)
            if step := _step(query):
                result.warnings.append(f"{result.source}: its series are thinned to a sample every {duration(step)}")
            for label, values in self._batches(sizes, result):
                absent = [f'{other}=""' for other in self._labels()[: self._labels().index(label)]]
                self._fetch(server, [*wanted, *absent], label, values, query, result)

    def _labels(self) -> list[str]:
        return [self.device_field] if self.device_field else _DEVICE_LABELS

    def _targets(
        self, server: Connection, wanted: list[str], query: Query, result: Result
    ) -> tuple[Counter[Target], list[Target]]:
        """How many series each has, and which are those of the query's devices, in their order."""
        recent = f"last_over_time({selector(*wanted)}[{math.ceil(query.until - query.since) + _LAST_SEEN}s])"
        ranks = {name: rank for rank, name in enumerate(query.devices)}
        sizes: Counter[Target] = Counter()
        involved: dict[Target, int] = {}
        # `device` may be a network card, so it can only tell whose series they are.
        for group in _instant(server, f"count by ({','.join(self._labels())},device) ({recent})", query.until, result):
            if named := [(label, group["metric"][label]) for label in self._labels() if label in group["metric"]]:
                sizes[named[0]] += int(group["value"][1])
                for device in filter(ranks.__contains__, map(query.device_named, group["metric"].values())):
                    involved[named[0]] = ranks[device]
        return sizes, sorted(involved, key=involved.__getitem__)

    def _batches(self, sizes: Counter[Target], result: Result) -> list[tuple[str, list[str]]]:
        batches: dict[tuple[str, int], list[str]] = {}
        total = 0
        for (label, value), size in sizes.items():
            if total + size <= self.cap:
                batches.setdefault((label, total // _SERIES_IN_A_QUERY), []).append(value)
                total += size
        if total < sizes.total():
            result.stop_at_cap(self.cap, "series", f", of {sizes.total():,}")
        return [(label, values) for (label, _), values in batches.items()]

    def _fetch(
        self, server: Connection, wanted: list[str], label: str, values: Sequence[str], query: Query, result: Result
    ) -> None:
        series = selector(*wanted, matcher(label, any_of(values)))
        try:
            # Either way no sample is repeated, as a plain range query does for five minutes after a device dies.
            if step := _step(query):
                found = _range(server, f"last_over_time({series}[{step}s])", query.past, query.until, step, result)
            else:
                found = _instant(server, f"{series}[{math.ceil(query.until - query.past)}s]", query.until, result)
        except Refusal as refusal:
            if refusal.status != _TOO_MUCH or len(values) == 1:
                raise
            for half in (values[: len(values) // 2], values[len(values) // 2 :]):
                self._fetch(server, wanted, label, half, query, result)
            return
        # A series to a line, so that a report can cite it. Only its labels can hold a secret.
        redactor = Redactor(result.secrets)
        named = (
            {"metric": redactor.value(self.with_device(each["metric"])), "values": each["values"]} for each in found
        )
        if lines := [json.dumps(each, separators=(",", ":")) for each in named]:
            result.add_file(f"series-{len(result.files) + 1}.jsonl", "\n".join([*lines, ""]))
            result.count += len(lines)


def _step(query: Query) -> int | None:
    """Whole minutes, which the usual scrape intervals divide. None for raw samples."""
    seconds = query.until - query.past
    return 60 * math.ceil(seconds / _THINNED_POINTS / 60) if seconds > _RAW_FOR else None


def _instant(server: Connection, expression: str, time: float, result: Result) -> Any:
    return data_of(server.search("/api/v1/query", data={"query": expression, "time": f"{time:.3f}"}), result)["result"]


def _range(server: Connection, expression: str, start: float, end: float, step: int, result: Result) -> Any:
    form = {"query": expression, "start": f"{start:.3f}", "end": f"{end:.3f}", "step": step}
    return data_of(server.search("/api/v1/query_range", data=form), result)["result"]


def _alerts_in(labels: dict[str, str], values: Any, step: int, query: Query) -> Iterator[dict[str, Any]]:
    """One for each time that it fired, as Alertmanager would have sent it."""
    labels = {name: value for name, value in labels.items() if name not in ("__name__", "alertstate")}
    runs: list[tuple[float, float, float]] = []
    for time, written in values:
        value = float(written)
        if runs and time - runs[-1][1] < 1.5 * step and value == runs[-1][2]:
            runs[-1] = (runs[-1][0], time, value)
        else:
            runs.append((time, time, value))
    for first, last, began in runs:
        # One that fired within the window belongs to it, however long it had been pending.
        start = first if began <= 1 or began < query.since <= first else began
        alert = {"status": "firing", "labels": labels, "startsAt": iso(as_datetime(start))}
        if query.until - last > step / 2:
            alert |= {"status": "resolved", "endsAt": iso(as_datetime(last + step))}
        yield alert
