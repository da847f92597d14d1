"""Logs from Loki."""

import json
from contextlib import suppress
from typing import ClassVar

from pydantic import Field

from rootward.readers.json_tables import flattened
from rootward.sources.http import Connection, Values
from rootward.sources.log_store import Entry, LogStore, Names
from rootward.sources.prometheus import Labelled, data_of
from rootward.sources.queries import Label, any_of, matcher, matchers, selector
from rootward.sources.source import Result
from rootward.util.errors import InputError


class Loki(Labelled, LogStore):
    only: dict[Label, Values] = Field(min_length=1)
    """LogQL has no query for every stream."""

    ticks_a_second: ClassVar[int] = 10**9

    def page(self, server: Connection, start: int, end: int, names: Names | None, result: Result) -> list[Entry]:
        wanted = matchers(self.only)
        if names:
            pattern = rf"({any_of([*names.hosts, *names.addresses])})(\..*)?"
            wanted.append(matcher(self.device_field or self._device_label(server, start, end), f"(?i:{pattern})"))
        limits = {"start": start, "end": end + 1, "limit": self.page_size, "direction": "forward"}
        reply = server.get("/loki/api/v1/query_range", query=selector(*wanted), **limits)
        entries = [
            Entry(int(time), stream["stream"] | self._fields_in(line))
            for stream in data_of(reply, result)["result"]
            for time, line, *_ in stream["values"]
        ]
        return sorted(entries, key=lambda entry: entry.time)

    def _device_label(self, server: Connection, start: int, end: int) -> str:
        query = selector(*matchers(self.only))
        labels = server.get("/loki/api/v1/labels", query=query, start=start, end=end + 1).get("data") or []
        if label := next((name for name in self.device_fields() if name in labels), None):
            return label
        raise InputError("no label of its streams is known to name the device", hint="name it in device_field")

    def _fields_in(self, line: str) -> dict[str, str]:
        """Some shippers send a whole record as JSON."""
        with suppress(ValueError, RecursionError):
            fields = flattened(json.loads(line)) if line.startswith("{") else {}
            if any(name in fields for name in self.message_fields()):
                return fields
        return {self.message_fields()[0]: line}
