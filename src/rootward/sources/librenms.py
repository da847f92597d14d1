"""Alerts, syslog and the discovered topology from LibreNMS. Its API gives no history of counters."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, tzinfo
from itertools import islice
from typing import Any

from pydantic import Field

from rootward.model.names import as_address
from rootward.model.times import as_datetime, iso, zone_named
from rootward.readers.topologies.values import as_list, as_mapping
from rootward.sources.http import Connection, HttpSource, Refusal
from rootward.sources.log_store import add_log, syslog_line, take_lines
from rootward.sources.source import Fetcher, Kind, Query, Result, Zone

Row = dict[str, Any]

_PAGE = 1000
_RECOVERED, _ACKNOWLEDGED = "0", "2"
_NOT_RECOVERED = "1,2,3,4,5"


class LibreNms(HttpSource):
    timezone: Zone | None = None
    """Of its database, whose times state none. None for the site's."""
    cap: int = Field(100_000, ge=1)
    """Rows of one log."""

    def fetchers(self) -> Mapping[Kind, Fetcher]:
        return {"topology": self._topology, "alerts": self._alerts, "logs": self._logs}

    def token_header(self, token: str) -> dict[str, str]:
        return {"X-Auth-Token": token}

    def _topology(self, query: Query, result: Result) -> None:
        with self.connect() as server:
            devices = _devices(server)
            ports = {
                str(p["port_id"]): p["ifName"] for p in server.get("/api/v0/ports", columns="port_id,ifName")["ports"]
            }
            links = _links(server)
        names = {number: _name(device) for number, device in devices.items()}

        def end(link: Row, side: str) -> tuple[str | None, str | None]:
            """A neighbour that it does not poll is known only as LLDP or CDP names it."""
            return (
                names.get(str(link[f"{side}_device_id"])) or link.get(f"{side}_hostname"),
                ports.get(str(link[f"{side}_port_id"])) or link.get(f"{side}_port"),
            )

        cables = [cable for link in links if (cable := (*end(link, "local"), *end(link, "remote")))[0] and cable[2]]
        listed = {_name(each): (_address(each), each.get("os")) for each in devices.values()}
        listed |= {cable[2] or "": ("", None) for cable in cables if cable[2] not in listed}
        result.add_topology([(name, *about, None) for name, about in listed.items()], cables)

    def _alerts(self, query: Query, result: Result) -> None:
        with self.connect() as server:
            devices = _devices(server)
            rules = {str(rule["id"]): rule for rule in server.get("/api/v0/rules")["rules"]}
            logged = list(islice(self._rows(server, "alertlog", query), self.cap))
            lasting = server.get("/api/v0/alerts", state=_NOT_RECOVERED)["alerts"]
        if len(logged) == self.cap:
            result.stop_at_cap(self.cap, "changes of alerts")
        # The log has only what changed within the window.
        changed = {(str(row["device_id"]), str(row["rule_id"])) for row in logged}
        older = [row for row in lasting if (str(row["device_id"]), str(row["rule_id"])) not in changed]
        rows: list[Sequence[object]] = []
        firing: dict[tuple[str, str], list[str]] = {}
        for row in [*older, *logged]:
            device, rule = key = str(row["device_id"]), str(row["rule_id"])
            if str(row["state"]) == _ACKNOWLEDGED and "time_logged" in row:
                continue
            # A row lists all the ports that are at fault by then, and a recovery lists none.
            before, now = firing.get(key, []), [] if str(row["state"]) == _RECOVERED else _ports_in(row)
            firing[key] = now
            changes = [(port, "firing") for port in now if port not in before]
            changes += [(port, "resolved") for port in before or [""] * (not now) if port not in now]
            time = iso(as_datetime(self._time(row.get("time_logged") or row["timestamp"], query)))
            name, about = _name(devices.get(device, row)), rules.get(rule, {"name": f"rule {rule}", "severity": ""})
            rows += [(time, name, port, about["name"], about["severity"], status) for port, status in changes]
        result.count = len(rows)
        result.add_table("alerts", ("time", "device", "interface", "name", "severity", "status"), rows)

    def _logs(self, query: Query, result: Result) -> None:
        rows: list[Row] = []
        try:
            with self.connect() as server:
                every, near = self._rows(server, "syslog", query), self._syslog_of_devices(server, query)
                take_lines(rows, every, near, self.cap, query, result)
        finally:
            add_log(result, [line for row in rows if (line := self._line(row, query))])

    def _syslog_of_devices(self, server: Connection, query: Query) -> Iterator[Row]:
        numbers = {query.device_named(_name(each)): int(number) for number, each in _devices(server).items()}
        for name in filter(numbers.__contains__, query.devices):
            yield from self._rows(server, f"syslog/{numbers[name]}", query)

    def _line(self, row: Row, query: Query) -> str | None:
        fields = {key: row[key] or "" for key in ("msg", "program", "level")} | {"host": _name(row)}
        return syslog_line(self._time(row["timestamp"], query), fields, ["host"], ["msg"])

    def _rows(self, server: Connection, log: str, query: Query) -> Iterator[Row]:
        since, until = (as_datetime(each).astimezone(self._zone(query)) for each in (query.since, query.until))
        span, start = {"from": f"{since:%Y-%m-%d %H:%M:%S}", "to": f"{until:%Y-%m-%d %H:%M:%S}"}, 0
        while True:
            # Its manual calls `start` a page's number, but its code takes it as a row's.
            page = server.get(f"/api/v0/logs/{log}", **span, start=start, limit=_PAGE)
            yield from page["logs"]
            start += len(page["logs"])
            if not page["logs"] or start >= int(page["total"]):
                return

    def _zone(self, query: Query) -> tzinfo:
        return zone_named(self.timezone) if self.timezone else query.options.zone

    def _time(self, written: str, query: Query) -> float:
        moment = datetime.fromisoformat(written)
        return moment.replace(tzinfo=moment.tzinfo or self._zone(query)).timestamp()


def _devices(server: Connection) -> dict[str, Row]:
    """The reply has their SNMP credentials too, so it is never handed on."""
    return {str(device["device_id"]): device for device in server.get("/api/v0/devices")["devices"]}


def _name(row: Row) -> str:
    """Its `hostname` is whatever it polls, which is often an address."""
    return str(row.get("sysName") or row.get("hostname") or "")


def _address(device: Row) -> str:
    return as_address(str(device["hostname"])) or device.get("ip") or ""


def _links(server: Connection) -> list[Row]:
    try:
        return list(server.get("/api/v0/resources/links")["links"])
    except Refusal as refusal:
        if refusal.status == 404:  # It has discovered none.
            return []
        raise


def _ports_in(row: Row) -> list[str]:
    """An alert that is about no port has one empty name."""
    faults = as_list(as_mapping(row.get("details")).get("rule"))
    return list(dict.fromkeys(as_mapping(fault).get("ifName") or "" for fault in faults)) or [""]
