"""The alerts that are firing, and the silences, from Alertmanager. It forgets an alert that has ended."""

from collections.abc import Mapping
from datetime import datetime

from rootward.sources.prometheus import Labelled
from rootward.sources.queries import matchers
from rootward.sources.source import Fetcher, Kind, Query, Result

_KEPT = ("annotations", "startsAt")


class Alertmanager(Labelled):
    def fetchers(self) -> Mapping[Kind, Fetcher]:
        return {"alerts": self._alerts, "silences": self._silences}

    def _alerts(self, query: Query, result: Result) -> None:
        """Silenced and inhibited ones too."""
        with self.connect() as server:
            alerts = server.get("/api/v2/alerts", filter=matchers(self.only))
        result.add_json(
            "alerts",
            [{"labels": self.with_device(each["labels"])} | {key: each[key] for key in _KEPT} for each in alerts],
        )
        result.count = len(alerts)

    def _silences(self, query: Query, result: Result) -> None:
        with self.connect() as server:
            silences = server.get("/api/v2/silences")
        held = [
            silence
            for silence in silences
            if datetime.fromisoformat(silence["startsAt"]).timestamp() <= query.until
            and datetime.fromisoformat(silence["endsAt"]).timestamp() >= query.since
        ]
        result.add_json("silences", held)
        result.count = len(held)
