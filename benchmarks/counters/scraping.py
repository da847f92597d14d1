"""Runs a Prometheus on this machine's loopback that scrapes each node of a lab."""

import json
import re
import socket
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from benchmarks.counters import exporter
from rootward.arena.lab.jobs import Job
from rootward.arena.lab.lab import Lab
from rootward.arena.lab.namespaces import LabError

_EVERYTHING = '{job="node"}'
_PATIENCE = 60


class Prometheus:
    def __init__(self, address: str) -> None:
        self._address = address

    def _get(self, path: str, **parameters: str | int) -> bytes:
        url = f"http://{self._address}/api/v1/{path}?{urlencode(parameters)}"
        with build_opener(ProxyHandler({})).open(url, timeout=_PATIENCE) as reply:
            return reply.read()

    def has_scraped(self, targets: int) -> bool:
        try:
            return len(json.loads(self._get("query", query="up == 1"))["data"]["result"]) == targets
        except HTTPError:  # It listens before it is ready.
            return False

    def query_range(self, start: int, end: int) -> bytes:
        return self._get("query_range", query=_EVERYTHING, start=start, end=end, step=1)

    def samples(self, start: int, end: int) -> bytes:
        """With the times of the scrapes. `query_range` moves each to the next step."""
        return self._get("query", query=f"{_EVERYTHING}[{end - start}s]", time=end)


@contextmanager
def scraping(lab: Lab) -> Iterator[Prometheus]:
    """Once a second. It yields when every node has answered."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # Sockets from outside the lab stand for a management network, which no fault touches.
        listeners = {node: stack.enter_context(socket.create_server(("127.0.0.1", 0))) for node in lab.network.nodes}
        nodes = [f"{lab.namespaces.pid_of(node)}:{each.fileno()}" for node, each in listeners.items()]
        words = [*lab.namespaces.entry(None), sys.executable, "-IS", exporter.__file__, *nodes]
        stack.enter_context(Job(words, inherits=[each.fileno() for each in listeners.values()]))
        targets = [
            {"targets": [f"127.0.0.1:{each.getsockname()[1]}"], "labels": {"instance": f"{node}:9100"}}
            for node, each in listeners.items()
        ]
        job = {"job_name": "node", "static_configs": targets}
        (folder / "prometheus.yml").write_text(
            json.dumps({"global": {"scrape_interval": "1s"}, "scrape_configs": [job]})
        )
        options = [f"--config.file={folder}/prometheus.yml", f"--storage.tsdb.path={folder}/data"]
        words = ["setpriv", "--pdeathsig", "KILL", "prometheus", "--web.listen-address=127.0.0.1:0", *options]
        server, deadline = stack.enter_context(Job(words)), time.monotonic() + _PATIENCE

        def wait() -> None:
            if server.has_ended(0.5) or time.monotonic() > deadline:
                raise LabError(f"Prometheus did not scrape every node: {server.text[-300:]}")

        while not (found := re.search(r'"Listening on" address=(127\.0\.0\.1:\d+)', server.text)):
            wait()
        prometheus = Prometheus(found[1])
        while not prometheus.has_scraped(len(targets)):
            wait()
        yield prometheus
