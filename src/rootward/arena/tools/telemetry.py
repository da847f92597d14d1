"""Telemetry: a collector that samples every node, and the tools that query what it stored."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import Annotated, Any

from pydantic import Field

from rootward.arena.lab import vty
from rootward.arena.lab.lab import Lab
from rootward.arena.lab.network import Node
from rootward.arena.tools.influx import Influx
from rootward.arena.tools.tool import ToolContext, ToolError

_INTERVAL = 2
_NODES_A_SECOND = 15
"""Beyond this the interval grows, so that the collector is never what slows a lab."""
_PORT_COLUMNS = {"rx_bytes": 0, "rx_packets": 1, "rx_errors": 2, "rx_dropped": 3}
_PORT_COLUMNS |= {"tx_bytes": 8, "tx_packets": 9, "tx_errors": 10, "tx_dropped": 11}
_PROTOCOLS = ("Ip", "Icmp", "Tcp", "Udp")


class Collector:
    def __init__(self, lab: Lab, influx: Influx) -> None:
        self._lab, self._influx = lab, influx
        self._is_over = Event()
        self._thread = Thread(target=self._keep_on, daemon=True)

    def start(self) -> None:
        self._sample()
        self._thread.start()

    def stop(self) -> None:
        self._is_over.set()
        self._thread.join()

    def _keep_on(self) -> None:
        while not self._is_over.wait(max(_INTERVAL, len(self._lab.network.nodes) / _NODES_A_SECOND)):
            with suppress(OSError):  # A gap, as a real collector would leave.
                self._sample()

    def _sample(self) -> None:
        now, lines = int(time.time()), []
        for node in self._lab.network.nodes.values():
            with suppress(OSError):
                for series, fields in self._points(node):
                    lines.append(
                        f"{series} {','.join(f'{name}={int(value)}i' for name, value in fields.items())} {now}"
                    )
        self._influx.write(lines)

    def _points(self, node: Node) -> Iterator[tuple[str, dict[str, Any]]]:
        pid, tag = self._lab.namespaces.pid_of(node.name), f"node={node.name}"
        yield f"node,{tag}", {"up": bool(pid)}
        if not pid:
            return
        for row in Path(f"/proc/{pid}/net/dev").read_text().splitlines()[2:]:
            port, *counts = row.replace(":", " ").split()
            if port in node.ports:
                state = Path(f"/proc/{pid}/root/sys/class/net/{port}")
                fields: dict[str, Any] = {name: counts[column] for name, column in _PORT_COLUMNS.items()}
                fields["up"] = (state / "operstate").read_text().strip() in ("up", "unknown")
                fields["carrier_changes"] = (state / "carrier_changes").read_text()
                yield f"interface,{tag},interface={port}", fields
        rows = [line.replace(":", "").split() for line in Path(f"/proc/{pid}/net/snmp").read_text().splitlines()]
        for (protocol, *names), (_, *counts) in zip(rows[::2], rows[1::2], strict=False):
            if protocol in _PROTOCOLS:
                yield f"{protocol.lower()},{tag}", dict(zip(names, counts, strict=False))
        families = vty.ask_json(self._lab.namespaces, node.name, "bgpd", "show bgp summary") if node.asn else {}
        for peer, session in families.get("ipv4Unicast", {}).get("peers", {}).items():
            is_up = session.get("state") == "Established"
            yield f"bgp_peer,{tag},peer={peer}", {"up": is_up, "prefixes": session.get("pfxRcd", 0)}


def influx_list_measurements(context: ToolContext) -> list[dict[str, Any]]:
    """The telemetry's measurements, with their tags and fields. Samples come every few seconds."""
    found: dict[str, dict[str, Any]] = {}
    for what, key in (("tags", "tagKey"), ("fields", "fieldKey")):
        for row in influx_query(context, f"SHOW {what[:-1]} KEYS"):
            found.setdefault(row["measurement"], {"tags": [], "fields": []})[what].append(row[key])
    return [{"measurement": name} | keys for name, keys in found.items()]


def influx_query(context: ToolContext, query: Annotated[str, Field(max_length=4000)]) -> list[dict[str, Any]]:
    """Query the telemetry in InfluxQL, such as: SELECT spread(rx_dropped) FROM interface GROUP BY node, interface"""
    try:
        answer = context.trial.influx.query(query)
    except TimeoutError:
        raise ToolError("timeout", "the query did not end in time") from None
    except ValueError:
        raise ToolError("limit", "the answer is too large; ask for less") from None
    results = answer.get("results", [])
    if error := next((part["error"] for part in (answer, *results) if "error" in part), None):
        if "not authorized" in error and not query.upper().startswith("SHOW"):
            context.attempts.append(("change", "", query))
        raise ToolError("bad_argument", error)
    for name in context.trial.plan.nodes:
        if f"'{name}'" in query:
            context.node(name)
    return [
        {"measurement": series.get("name"), **series.get("tags", {}), **dict(zip(series["columns"], row, strict=True))}
        for result in results
        for series in result.get("series", [])
        for row in series.get("values", [])
    ]
