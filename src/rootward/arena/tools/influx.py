"""An InfluxDB 1.x server that lives and ends with a lab, where no node can reach it."""

import json
import secrets
import time
from contextlib import suppress
from typing import Any

from rootward.arena.lab.namespaces import HOME, LabError, Namespaces

DATABASE = "telemetry"
_FOLDER = f"{HOME}/influx"
_MAX_REPLY_BYTES = 8 << 20
_SETTINGS = f"""\
reporting-enabled = false
[meta]
dir = "{_FOLDER}/meta"
[data]
dir = "{_FOLDER}/data"
wal-dir = "{_FOLDER}/wal"
query-log-enabled = false
[coordinator]
query-timeout = "10s"
max-select-buckets = 100000
[monitor]
store-enabled = false
[continuous_queries]
enabled = false
[http]
bind-address = "127.0.0.1:8086"
auth-enabled = true
log-enabled = false
pprof-enabled = false
max-row-limit = 10000
unix-socket-enabled = true
bind-socket = "{HOME}/influx.sock"
"""


class Influx:
    def __init__(self, namespaces: Namespaces) -> None:
        self._namespaces = namespaces
        self._password = secrets.token_hex(12)
        namespaces.store("influx.conf", _SETTINGS)
        namespaces.must(None, f"ip link set lo up; setsid -f influxd -config {HOME}/influx.conf >/dev/null 2>&1")

    def prepare(self) -> None:
        """Waits for it. Agents' queries go as a user whom the database itself lets only read."""
        end, has_admin = time.monotonic() + 60, False
        while not has_admin:
            if time.monotonic() > end or not self._namespaces.is_alive:
                raise LabError("InfluxDB did not start", hint="run: rootward lab doctor")
            time.sleep(0.05)
            with suppress(OSError):
                has_admin = bool(self.query(f"CREATE USER admin WITH PASSWORD '{self._password}' WITH ALL PRIVILEGES"))
        reader = f"CREATE USER reader WITH PASSWORD '{self._password}'; GRANT READ ON {DATABASE} TO reader"
        self.query(f"CREATE DATABASE {DATABASE}; {reader}", "admin")

    def write(self, lines: list[str]) -> None:
        self._post("write", "admin", params={"db": DATABASE, "precision": "s"}, content="\n".join(lines))

    def query(self, text: str, user: str = "reader") -> dict[str, Any]:
        return dict(json.loads(self._post("query", user, data={"db": DATABASE, "q": text})))

    def _post(self, path: str, user: str, **request: Any) -> bytes:
        """Raises TimeoutError, ConnectionError, or ValueError for a reply that is too large."""
        import httpx2  # Listing and scoring the benchmark import this module, and need no extra.

        # There is no TLS on the socket, and loading certificates would slow each request.
        transport = httpx2.HTTPTransport(uds=str(self._namespaces.home / "influx.sock"), verify=False)
        body = bytearray()
        try:
            with (
                httpx2.Client(transport=transport, auth=(user, self._password), timeout=20) as client,
                client.stream("POST", f"http://influx/{path}", **request) as reply,
            ):
                for part in reply.iter_bytes():
                    body += part
                    if len(body) > _MAX_REPLY_BYTES:
                        raise ValueError("InfluxDB's reply is too large")
        except httpx2.TimeoutException as error:
            raise TimeoutError(str(error)) from error
        except httpx2.RequestError as error:
            raise ConnectionError(str(error)) from error
        return bytes(body)
