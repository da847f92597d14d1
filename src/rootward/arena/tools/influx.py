"""An InfluxDB 1.x server that lives and ends with a lab, where no node can reach it."""

import json
import secrets
import socket
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlencode

from rootward.arena.lab.world import HOME, LabError, World

DATABASE = "telemetry"
_FOLDER = f"{HOME}/influx"
_LARGEST_REPLY = 8 << 20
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
    def __init__(self, world: World) -> None:
        self._world = world
        self._password = secrets.token_hex(12)
        world.store("influx.conf", _SETTINGS)
        world.must(None, f"ip link set lo up; setsid -f influxd -config {HOME}/influx.conf >/dev/null 2>&1")

    def prepare(self) -> None:
        """Waits for it. Agents' queries go as a user whom the database itself lets only read."""
        end, has_admin = time.monotonic() + 60, False
        while not has_admin:
            if time.monotonic() > end or not self._world.is_alive:
                raise LabError("InfluxDB did not start", hint="run: rootward lab doctor")
            time.sleep(0.05)
            with suppress(OSError, HTTPException):
                has_admin = bool(self.query(f"CREATE USER admin WITH PASSWORD '{self._password}' WITH ALL PRIVILEGES"))
        reader = f"CREATE USER reader WITH PASSWORD '{self._password}'; GRANT READ ON {DATABASE} TO reader"
        self.query(f"CREATE DATABASE {DATABASE}; {reader}", "admin")

    def write(self, lines: list[str]) -> None:
        self._post("write", "admin", {"precision": "s"}, "\n".join(lines))

    def query(self, text: str, user: str = "reader") -> dict[str, Any]:
        return dict(json.loads(self._post("query", user, {"q": text}, "")))

    def _post(self, path: str, user: str, settings: dict[str, str], body: str) -> bytes:
        with closing(HTTPConnection("influx")) as line:
            line.sock = socket.socket(socket.AF_UNIX)
            line.sock.settimeout(20)
            line.sock.connect(str(self._world.home / "influx.sock"))
            line.request(
                "POST", f"/{path}?{urlencode(settings | {'db': DATABASE, 'u': user, 'p': self._password})}", body
            )
            return line.getresponse().read(_LARGEST_REPLY)
