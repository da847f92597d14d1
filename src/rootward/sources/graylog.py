"""Logs from Graylog, through its search scripting API."""

from datetime import datetime

from pydantic import Field

from rootward.model.times import as_datetime, iso
from rootward.sources.http import Connection, Values, basic
from rootward.sources.log_store import Entry, LogStore, Names
from rootward.sources.queries import lucene_any
from rootward.sources.source import Result


class Graylog(LogStore):
    streams: Values | None = None
    """Their ids. None for all that the token may read."""
    only: dict[str, Values] = Field(default_factory=dict)
    device_field: str = "source"
    message_field: str = "message"

    def headers(self) -> dict[str, str]:
        return {"X-Requested-By": "rootward"}  # It refuses a POST without one.

    def token_header(self, token: str) -> dict[str, str]:
        return basic(token, "token")

    def page(self, server: Connection, start: int, end: int, names: Names | None, result: Result) -> list[Entry]:
        clauses = [lucene_any(field, values) for field, values in self.only.items()]
        clauses += [names.in_lucene(self.device_field)] if names else []
        since, until = (iso(as_datetime(moment / 1000)) for moment in (start, end + 1))
        body = {
            "query": " AND ".join(clauses) or "*",
            "streams": self.streams or [],
            "fields": ["timestamp", self.device_field, self.message_field, "application_name", "level"],
            "timerange": {"type": "absolute", "from": since, "to": until},
            "sort": "timestamp",
            "sort_order": "asc",
            "size": self.page_size,
        }
        reply = server.search("/api/search/messages", json=body)
        columns = [column["field"] for column in reply["schema"]]
        # A dash stands for a field that the message lacks.
        rows = [{k: str(v) for k, v in zip(columns, row, strict=True) if v != "-"} for row in reply["datarows"]]
        return [Entry(round(datetime.fromisoformat(row["timestamp"]).timestamp() * 1000), row) for row in rows]
