"""What the stores of logs share: paging by time, the cap, and writing their records as syslog lines."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import ClassVar, NamedTuple

from pydantic import Field

from rootward.model.names import as_address
from rootward.model.times import as_datetime, iso
from rootward.readers.alerts.common import severity_of
from rootward.sources.http import Connection, HttpSource
from rootward.sources.queries import Item, batches, lucene_any
from rootward.sources.source import Fetcher, Kind, Query, Result
from rootward.util.redact import Redactor

# As ECS, rsyslog, syslog-ng, Fluentd, Vector and Promtail name them. A shipper may put its own name in `host`.
DEVICE_FIELDS = "log.syslog.hostname hostname sysloghost logsource device host.hostname host.name host source".split()
MESSAGE_FIELDS = ("message", "msg", "MESSAGE", "body")
PROGRAM_FIELDS = "log.syslog.appname appname app_name application_name program programname ident process.name".split()
SEVERITY_FIELDS = ("log.syslog.severity.code", "severity", "level", "log.level")
_HOSTS_IN_A_QUERY, _ADDRESSES_IN_A_QUERY = 16, 96
"""Lucene takes 1,024 clauses. A host is up to six, and an address one, for each field that may name the device."""
_LOCAL7 = 184


class Entry(NamedTuple):
    time: int
    """In the store's own unit."""
    fields: Mapping[str, str]


class Names(NamedTuple):
    """The ways in which a store may spell some devices."""

    hosts: Sequence[str]
    """Each may have a domain after it."""
    addresses: Sequence[str]

    @classmethod
    def in_batches(cls, query: Query) -> Iterator["Names"]:
        hosts = [name.partition(".")[0] for name in query.devices if not as_address(name)]
        addresses = [*filter(as_address, query.devices), *chain(*map(query.topology.addresses_of, query.devices))]
        yield from (cls(batch, ()) for batch in batches(hosts, _HOSTS_IN_A_QUERY))
        yield from (cls((), batch) for batch in batches(addresses, _ADDRESSES_IN_A_QUERY))

    def in_lucene(self, field: str) -> str:
        """A keyword field tells capitals from small letters."""
        hosts = list(dict.fromkeys(each for host in self.hosts for each in (host, host.lower(), host.upper())))
        return lucene_any(field, [*hosts, *self.addresses], [f"{host}." for host in hosts])


class LogStore(HttpSource):
    cap: int = Field(100_000, ge=1)
    """Lines."""
    page_size: int = Field(5000, ge=2)
    device_field: str | None = None
    message_field: str | None = None

    ticks_a_second: ClassVar[int] = 1000

    def fetchers(self) -> Mapping[Kind, Fetcher]:
        return {"logs": self._logs}

    def page(self, server: Connection, start: int, end: int, names: Names | None, result: Result) -> list[Entry]:
        """The first `page_size` entries from `start` to `end`, both included, oldest first."""
        raise NotImplementedError

    def device_fields(self) -> list[str]:
        return [self.device_field] if self.device_field else DEVICE_FIELDS

    def message_fields(self) -> Sequence[str]:
        return [self.message_field] if self.message_field else MESSAGE_FIELDS

    def _logs(self, query: Query, result: Result) -> None:
        entries: list[Entry] = []
        try:
            with self.connect() as server:
                every, near = self._entries(server, query, None, result), self._of_devices(server, query, result)
                take_lines(entries, every, near, self.cap, query, result)
        finally:
            self._write(sorted(entries, key=lambda entry: entry.time), result)

    def _of_devices(self, server: Connection, query: Query, result: Result) -> Iterator[Entry]:
        """An entry may have a name of one batch and an address of another."""
        batch_of: dict[tuple[object, ...], int] = {}
        for number, names in enumerate(Names.in_batches(query)):
            for entry in self._entries(server, query, names, result):
                if batch_of.setdefault((entry.time, *entry.fields.values()), number) == number:
                    yield entry

    def _entries(self, server: Connection, query: Query, names: Names | None, result: Result) -> Iterator[Entry]:
        """Pages by time, which leaves no cursor open on the server and has no limit on its depth."""
        start, end = (round(moment * self.ticks_a_second) for moment in (query.since, query.until))
        while start <= end:
            page = self.page(server, start, end, names, result)
            if len(page) < self.page_size:
                yield from page
                return
            # The page may end among entries of one time, so the next one starts with all of those.
            last = page[-1].time
            if last < start:
                raise ValueError("the server ignores the time range")
            if page[0].time == last:
                cause = f"has {self.page_size:,} lines or more with one timestamp, and only so many were read"
                result.add_gap(cause, "raise its page_size")
                last += 1
            yield from (entry for entry in page if entry.time < last)
            start = last

    def _write(self, entries: list[Entry], result: Result) -> None:
        fields = self.device_fields(), self.message_fields()
        lines = [syslog_line(entry.time / self.ticks_a_second, entry.fields, *fields) for entry in entries]
        if None in lines:
            result.add_gap(f"has no message in {lines.count(None):,} of its records", "name it in message_field")
        add_log(result, [line for line in lines if line])


def take_lines(
    taken: list[Item], every: Iterator[Item], of_devices: Iterator[Item], cap: int, query: Query, result: Result
) -> None:
    """All of them if they fit under the cap, or else those of the query's devices. `taken` outlives a failure."""
    if not query.is_narrow:
        taken += islice(every, cap + 1)
    if query.is_narrow or (len(taken) > cap and query.devices):
        result.narrow_to(query)
        taken.clear()
        taken += islice(of_devices, cap + 1)
    if len(taken) > cap:
        taken.pop()
        result.stop_at_cap(cap, "lines")


def syslog_line(time: float, fields: Mapping[str, str], devices: Sequence[str], messages: Sequence[str]) -> str | None:
    """With a header as a relay writes it. The log reader then finds the device's own, if the message has one."""

    def first(names: Sequence[str]) -> str:
        return next((fields[name] for name in names if fields.get(name, "") not in ("", "-")), "")

    if not any(name in fields for name in messages):
        return None
    message, program, level = first(messages), first(PROGRAM_FIELDS).rstrip(":"), first(SEVERITY_FIELDS)
    severity = int(level) if re.fullmatch("[0-7]", level) else severity_of(level)
    parts = [
        f"{'' if severity is None else f'<{_LOCAL7 + severity}>'}{iso(as_datetime(time))}",
        "_".join(first(devices).split()),
        f"{program}:" if program and not re.search(rf"{re.escape(program)}(?:\[\d+\])? ?:", message) else "",
        message.strip(),
    ]
    return "#012".join(" ".join(filter(None, parts)).splitlines())


def add_log(result: Result, lines: Sequence[str]) -> None:
    result.count += len(lines)
    if lines:
        result.add_file("syslog", Redactor(result.secrets).text("\n".join([*lines, ""])))
