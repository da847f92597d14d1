"""Logs from OpenSearch and Elasticsearch."""

from typing import Any, ClassVar
from urllib.parse import quote

from pydantic import Field

from rootward.readers.json_tables import flattened
from rootward.sources.http import Connection, Values
from rootward.sources.log_store import PROGRAM_FIELDS, SEVERITY_FIELDS, Entry, LogStore, Names
from rootward.sources.queries import lucene_any
from rootward.sources.source import Result


class OpenSearch(LogStore):
    index: str = Field(pattern=r"^[^.]|^\.[^.]")
    """Names or patterns, with commas between them. A path would take . and .. as steps."""
    time_field: str = "@timestamp"
    only: dict[str, Values] = Field(default_factory=dict)

    def page(self, server: Connection, start: int, end: int, names: Names | None, result: Result) -> list[Entry]:
        filters: list[Any] = [{"range": {self.time_field: {"gte": start, "lte": end, "format": "epoch_millis"}}}]
        filters += [_lucene(lucene_any(field, values)) for field, values in self.only.items()]
        if names:
            # One clause for each field, since a server limits the clauses of a query string.
            filters.append({"bool": {"should": [_lucene(names.in_lucene(field)) for field in self.device_fields()]}})
        body = {
            "query": {"bool": {"filter": filters}},
            # In milliseconds, even where the field has nanoseconds.
            "sort": [{self.time_field: {"order": "asc", "numeric_type": "date", "unmapped_type": "date"}}],
            "_source": [*self.device_fields(), *self.message_fields(), *PROGRAM_FIELDS, *SEVERITY_FIELDS],
            "size": self.page_size,
            "track_total_hits": False,
            "timeout": f"{self.timeout * 1000:.0f}ms",
        }
        reply = server.search(f"/{quote(self.index, safe='*,')}/_search", json=body)
        if reply["timed_out"] or reply["_shards"]["failed"]:
            result.add_gap("answered from only some of its shards", "see the cluster's health")
        return [Entry(int(hit["sort"][0]), flattened(hit.get("_source", {}))) for hit in reply["hits"]["hits"]]


class Elasticsearch(OpenSearch):
    scheme: ClassVar[str] = "ApiKey"


def _lucene(query: str) -> dict[str, Any]:
    """Lenient, since a field of addresses would refuse a name."""
    return {"query_string": {"query": query, "lenient": True}}
