"""Problems and the history of items from Zabbix."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, Protocol, Self

from pydantic import Field, model_validator

from rootward.readers.series.spellings import name_and_labels
from rootward.sources.http import Connection, HttpSource, Values, secret_in
from rootward.sources.queries import batches
from rootward.sources.source import Fetcher, Kind, Query, Result
from rootward.util.errors import InputError

Row = dict[str, Any]

_PAGE = 1000
_ITEMS_IN_A_QUERY = 200
_TOKEN_IN_A_HEADER = (6, 4)
"""Earlier versions take it in the request's body."""
_NUMBERS = ("0", "3")
"""Its types of value: float and unsigned. Each has a history of its own."""
_KEYS = "net.if. icmpping system.cpu.util vm.memory.util sensor.temp system.uptime system.net. system.hw. zabbix[host,"
"""How the keys of its templates for network devices start."""


class Call(Protocol):
    def __call__(self, method: str, **params: Any) -> Any: ...


class Zabbix(HttpSource):
    groups: Values | None = None
    """Names of host groups. None for every host that the token may read."""
    cap: int = Field(20_000, ge=1)
    """Problems, and items."""

    @model_validator(mode="after")
    def _has_a_token(self) -> Self:
        if not self.token_env:  # A login would open a session on the server.
            raise ValueError("it needs token_env, with an API token")
        return self

    def fetchers(self) -> Mapping[Kind, Fetcher]:
        return {"alerts": self._alerts, "series": self._series}

    @contextmanager
    def _api(self) -> Iterator[Call]:
        with self.connect() as server:
            version = tuple(map(int, _call(server, {}, False, "apiinfo.version").split(".")[:2]))
            is_old = version < _TOKEN_IN_A_HEADER
            yield partial(_call, server, {"auth": secret_in(self.token_env or "")} if is_old else {}, not is_old)

    def _scope(self, call: Call) -> Row:
        if not self.groups:
            return {}
        found = {each["name"]: each["groupid"] for each in call("hostgroup.get", filter={"name": self.groups})}
        if lacking := [name for name in self.groups if name not in found]:
            raise InputError(f'it shows no host group "{lacking[0]}"', hint="check groups, and the token's rights")
        return {"groupids": list(found.values())}

    def _alerts(self, query: Query, result: Result) -> None:
        with self._api() as call:
            problems = list(islice(self._problems(call, query), self.cap + 1))
            ended = [each["r_eventid"] for each in problems if each["r_eventid"] != "0"]
            clocks = {
                event["eventid"]: event["clock"]
                for batch in batches(ended, _PAGE)
                for event in call("event.get", eventids=batch, output=["eventid", "clock"])
            }
        if len(problems) > self.cap:
            problems.pop()
            result.stop_at_cap(self.cap, "problems")
        result.count = len(problems)
        result.add_json("problems", (each | {"r_clock": clocks.get(each["r_eventid"], "0")} for each in problems[::-1]))

    def _problems(self, call: Call, query: Query) -> Iterator[Row]:
        """Those that were open at some time in the window, newest first."""
        wanted = self._scope(call) | {
            "problem_time_from": math.floor(query.since),
            "problem_time_till": math.ceil(query.until),
            "value": 1,
            "output": ["eventid", "r_eventid", "clock", "name", "severity", "value"],
            "selectHosts": ["host"],
            "selectTags": "extend",
        }
        while True:
            page = call("event.get", **wanted, sortfield="eventid", sortorder="DESC", limit=_PAGE)
            yield from page
            if len(page) < _PAGE:
                return
            wanted["eventid_till"] = str(int(page[-1]["eventid"]) - 1)

    def _series(self, query: Query, result: Result) -> None:
        rows: list[tuple[str, ...]] = []
        try:
            with self._api() as call:
                items = self._items(call, query, result)
                span = {"time_from": math.floor(query.past), "time_till": math.ceil(query.until)}
                for number in _NUMBERS:
                    for ids in batches(
                        [k for k, item in items.items() if item["value_type"] == number], _ITEMS_IN_A_QUERY
                    ):
                        samples = call("history.get", history=int(number), itemids=ids, sortfield="clock", **span)
                        rows += [(each["clock"], *items[each["itemid"]]["named"], each["value"]) for each in samples]
                        result.count += len({each["itemid"] for each in samples})
        finally:
            result.add_table("history", ("time", "device", "interface", "metric", "value"), rows)

    def _items(self, call: Call, query: Query, result: Result) -> dict[str, Row]:
        scope = self._scope(call)
        hosts = {
            each["hostid"]: each["host"] for each in call("host.get", output=["host"], monitored_hosts=True, **scope)
        }
        keys = {"search": {"key_": _KEYS.split()}, "startSearch": True, "searchByAny": True, "monitored": True}
        if query.is_narrow or (query.devices and int(call("item.get", countOutput=True, **keys, **scope)) > self.cap):
            near = set(query.devices)
            scope = {"hostids": [number for number, name in hosts.items() if query.device_named(name) in near]}
            result.narrow_to(query)
        fields = {"output": ["hostid", "key_", "value_type"], "selectTags": "extend", "sortfield": "itemid"}
        items = call("item.get", **keys, **scope, **fields, limit=self.cap + 1)
        if len(items) > self.cap:
            result.stop_at_cap(self.cap, "items")
        return {
            item["itemid"]: item | {"named": (hosts[item["hostid"]], _port_of(item), item["key_"])}
            for item in items[: self.cap]
            if item["hostid"] in hosts and query.knowledge.metrics.meaning(name_and_labels(item["key_"])[0])
        }


def _port_of(item: Row) -> str:
    return next((tag["value"] for tag in item["tags"] if tag["tag"] == "interface"), "")


def _call(server: Connection, login: Row, logs_in: bool, method: str, **params: Any) -> Any:
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params} | login
    reply = server.search("/api_jsonrpc.php", logs_in, json=request)
    if error := reply.get("error"):
        raise InputError(f"{error['message']} {error.get('data', '')}".strip(), hint="check its token, and its rights")
    return reply["result"]
