"""`rootward serve` as users run it, on loopback."""

import json
import os
import re
import subprocess
import sys
import tempfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import requests

from rootward.service.tokens import ROLES
from tests.support import ROOT, until


class Served:
    """`http` sends the admin token with every request. `stranger` has none."""

    def __init__(self, *options, **environment):
        self._scratch = tempfile.TemporaryDirectory()
        self._log, self._out = Path(self._scratch.name, "log"), Path(self._scratch.name, "out")
        ours = {name: value for name, value in os.environ.items() if not name.startswith("ROOTWARD_")}
        command = [sys.executable, "-m", "rootward", "serve", "--port", "0", *map(str, options)]
        environment = ours | {"no_proxy": "127.0.0.1"} | environment
        if "--demo" in options:  # Its folder goes with ours, though it is killed.
            environment["TMPDIR"] = self._scratch.name
        with self._log.open("w") as log, self._out.open("w") as out:
            self.process = subprocess.Popen(command, stdout=out, stderr=log, env=environment, start_new_session=True)
        self.http, self.stranger = requests.Session(), requests.Session()
        self.http.trust_env = self.stranger.trust_env = False
        until(lambda: self.process.poll() is not None or '"listening"' in self._log.read_text())
        assert self.process.poll() is None, self._log.read_text()
        [listening] = self.logged("listening")
        self.url, self.syslog = listening["url"], ("127.0.0.1", listening.get("syslog_port"))
        self.printed = self._out.read_text()
        self.link = re.search(r"Sign in: (\S+)", self.printed)[1]
        self.tokens_file = (found := re.search(r"The tokens are in (.+)", self.printed)) and Path(found[1])
        kept = dict(re.findall(r"(?m)^(\w+)=(.+)", self.tokens_file.read_text())) if found else {}
        self.tokens = {role: (kept | environment)[f"ROOTWARD_{role.upper()}_TOKEN"] for role in ROLES}
        self.http.headers["Authorization"] = f"Bearer {self.tokens['admin']}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.http.close()
        self.stranger.close()
        self._scratch.cleanup()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def whole_log(self):
        return self._log.read_text()

    def logged(self, event=None):
        lines = [json.loads(line) for line in self._log.read_text().split("\n")[:-1] if line.startswith("{")]
        return [each for each in lines if event in (None, each["event"])]

    def ask(self, method, path, **options):
        return self.http.request(method, self.url + path, timeout=60, **options)

    def ask_as(self, role, method, path, headers=None, **options):
        """With that role's token. With None, as a stranger, who keeps the cookies that they are given."""
        token = {"Authorization": f"Bearer {self.tokens[role]}"} if role else {}
        return self.stranger.request(method, self.url + path, headers=token | (headers or {}), timeout=60, **options)

    def get(self, path):
        reply = self.ask("GET", path)
        assert reply.ok, reply.text
        return reply.json()

    def post(self, body, path="/api/v1/alerts/alertmanager"):
        data = "\n".join(body) if isinstance(body, list) else json.dumps(body) if isinstance(body, dict) else body
        reply = self.ask("POST", path, data=data)
        assert reply.ok, reply.text
        return reply.json()

    def send(self, lines):
        return self.post(lines, "/api/v1/alerts")

    def incidents(self):
        """Oldest first, once each diagnosis has seen all of its evidence."""

        def current():
            page = self.get("/api/v1/incidents")
            return all(each["is_current"] for each in page["incidents"]) and page

        return until(current)["incidents"][::-1]

    def metric(self, name):
        lines = self.ask("GET", "/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(name))


class Chat(ThreadingHTTPServer):
    """Stands in for a chat's incoming webhook. It answers with `statuses` first, and then with 200."""

    def __init__(self, *statuses):
        self.texts, self.statuses = [], list(statuses)
        super().__init__(("127.0.0.1", 0), _Hook)
        self.url = f"http://127.0.0.1:{self.server_port}/services/s3cr3t-path"
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        text = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"]
        status = self.server.statuses.pop(0) if self.server.statuses else 200
        self.server.texts += [text] * (status == 200)
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass


def snippet(word):
    """The block of docs/service.md that has this word, so that what users paste is what was tested."""
    blocks = re.findall(r"(?ms)^```\w*\n(.*?)^```", (ROOT / "docs" / "service.md").read_text())
    [block] = (each for each in blocks if word in each)
    return block
