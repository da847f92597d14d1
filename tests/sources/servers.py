"""Stand-ins for monitoring systems, on loopback. Each answers in the shape that the system's docs or source give."""

import json
import re
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from tests.support import LEAVES, START, bgp, downlink, line, login, uplink

T = START.timestamp()
WINDOW = {"since": "2025-03-04T09:00:00Z", "until": "2025-03-04T09:30:00Z"}
OPTIONS = ("--since", WINDOW["since"], "--until", WINDOW["until"])
LINK = "link/leaf1:Ethernet1/41--spine1:Ethernet1/1"
LINK_FAILS = [uplink(0, "leaf1", "spine1"), downlink(0.1, "spine1", "leaf1"), bgp(1, "leaf1", "spine1")]
LOGINS = [login(second, device) for second in (-60, -60, -30, 30) for device in LEAVES]


class Asked(NamedTuple):
    method: str
    path: str
    query: dict
    """From the URL or from a form, each with a list of values."""
    headers: dict
    body: object

    def __getitem__(self, name):
        return self.query[name][0]


class Reply(NamedTuple):
    status: int
    body: object = ""
    headers: dict | None = None


class Server(ThreadingHTTPServer):
    """`answer` gives a Reply, or the JSON of a good one."""

    def __init__(self, answer, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.asked = answer, []
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' * bool(tls)}://127.0.0.1:{self.server_port}"
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that has given up closes its socket."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        body = json.loads(sent) if "json" in self.headers.get("Content-Type", "") else None
        asked = Asked(self.command, url.path, parse_qs(url.query or ("" if body else sent)), dict(self.headers), body)
        self.server.asked.append(asked)
        reply = self.server.answer(asked)
        status, content, headers = reply if isinstance(reply, Reply) else Reply(200, reply)
        self.send_response(status)
        for header in (headers or {}).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((content if isinstance(content, str) else json.dumps(content)).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


def parts(lines):
    """The time, the device and the message of each, oldest first."""
    split = (each.split(" ", 2) for each in lines)
    return sorted((datetime.fromisoformat(time).timestamp(), device, message) for time, device, message in split)


def alert(name, device, second=0, **labels):
    """As /api/v2/alerts lists it."""
    return {
        "labels": {"alertname": name, "instance": device, "severity": "critical"} | labels,
        "annotations": {},
        "startsAt": line(second, "", "").strip(),
        "endsAt": line(4000, "", "").strip(),
        "status": {"state": "active", "silencedBy": [], "inhibitedBy": []},
    }


def alertmanager(*alerts, silences=()):
    return lambda asked: list(alerts if asked.path == "/api/v2/alerts" else silences)


def loki(lines, label="host"):
    def answer(asked):
        if asked.path == "/loki/api/v1/labels":
            return {"status": "success", "data": ["job", label]}
        assert (asked.path, asked["direction"]) == ("/loki/api/v1/query_range", "forward")
        pattern = re.search(rf'{label}=~("(?:[^"\\]|\\.)*")', asked["query"])
        entries = [
            (moment, device, message)
            for time, device, message in parts(lines)
            if int(asked["start"]) <= (moment := round(time * 1000) * 10**6) < int(asked["end"])
            and (not pattern or re.fullmatch(json.loads(pattern[1]), device))
        ]
        streams = {}
        for moment, device, message in entries[: int(asked["limit"])]:
            streams.setdefault(device, []).append([str(moment), message])
        result = [{"stream": {"job": "syslog", label: device}, "values": values} for device, values in streams.items()]
        return {"status": "success", "data": {"resultType": "streams", "result": result, "stats": {}}}

    return answer


def graylog(lines):
    def answer(asked):
        if (asked.method, asked.path) != ("POST", "/api/search/messages") or "X-Requested-By" not in asked.headers:
            return Reply(400, {"type": "ApiError", "message": "CSRF protection header is missing."})
        body, named = asked.body, re.findall(r'"(.*?)"', asked.body["query"])
        since, until = (datetime.fromisoformat(body["timerange"][end]).timestamp() for end in ("from", "to"))
        rows = [
            {"timestamp": line(time - T, "", "").strip().replace("+00:00", "Z"), "source": device, "message": message}
            for time, device, message in parts(lines)
            if since <= time < until and (not named or device in named)
        ]
        return {
            "schema": [{"column_type": "field", "type": "string", "field": name, "name": f"field: {name}"} for name in body["fields"]],
            "datarows": [[row.get(name, "-") for name in body["fields"]] for row in rows[: body["size"]]],
            "metadata": {"effective_timerange": body["timerange"]},
        }  # fmt: skip

    return answer


def local(second):
    """As a database an hour east of UTC has it."""
    return line(second + 3600, "", "")[:19].replace("T", " ")


NUMBERS = {name: number for number, name in enumerate([*LEAVES, "spine1", "spine2"], 1)}


def librenms(lines=(), alert_log=(), alerts=(), has_links=True):
    devices = [
        {"device_id": number, "hostname": f"192.0.2.{number}", "sysName": name, "os": "nxos", "community": "c0mmun1ty"}
        for name, number in NUMBERS.items()
    ]
    ports = [{"port_id": 1, "ifName": "Ethernet1/41"}, {"port_id": 2, "ifName": "Ethernet1/1"}, {"port_id": 3, "ifName": "Ethernet1/9"}]  # fmt: skip
    links = [
        {"local_device_id": 1, "local_port_id": 1, "remote_device_id": 5, "remote_port_id": 2, "remote_hostname": "spine1.example.net", "remote_port": "Eth1/1"},
        {"local_device_id": 5, "local_port_id": 3, "remote_device_id": 0, "remote_port_id": None, "remote_hostname": "isp-pe", "remote_port": "xe-0/0/0"},
    ]  # fmt: skip
    syslog = [
        {"hostname": f"192.0.2.{NUMBERS[device]}", "sysName": device, "device_id": NUMBERS[device], "level": "err", "timestamp": local(time - T)}
        | dict(zip(("program", "msg"), map(str.strip, message.split(":", 1)), strict=True))
        for time, device, message in parts(lines)
    ]  # fmt: skip
    rules = [{"id": 1, "name": "Devices up/down", "severity": "critical"}, {"id": 2, "name": "Port status up/down", "severity": "critical"}]  # fmt: skip
    listings = {"devices": devices, "ports": ports, "rules": rules, "alerts": list(alerts), "resources/links": links}

    def answer(asked):
        path = asked.path.removeprefix("/api/v0/")
        if path == "resources/links" and not has_links:
            return Reply(404, {"status": "error", "message": "Links do not exist"})
        if path in listings:
            return {"status": "ok", path.rpartition("/")[2]: listings[path], "count": len(listings[path])}
        _, log, *device = path.split("/")
        rows, time = (syslog, "timestamp") if log == "syslog" else (alert_log, "time_logged")
        rows = [row for row in rows if asked["from"] <= row[time] <= asked["to"] and device in ([], [str(row["device_id"])])]  # fmt: skip
        page = rows[int(asked["start"]) :][: int(asked["limit"])]
        return {"status": "ok", "logs": page, "count": len(page), "total": str(len(rows))}

    return answer


def zabbix(version, token, events=(), history=()):
    """`history` has a host, a port, a key and its samples."""

    def result(method, params):
        if method == "hostgroup.get":
            return [{"groupid": "7", "name": name} for name in params["filter"]["name"] if name == "Network"]
        if method == "host.get":
            return [{"hostid": str(number), "host": name} for name, number in NUMBERS.items()]
        if method == "event.get" and "eventids" in params:
            return [each for each in events if each["eventid"] in params["eventids"]]
        if method == "event.get":
            found = [each for each in events if each["value"] == "1" and int(each["eventid"]) <= int(params.get("eventid_till", 1 << 60))]  # fmt: skip
            return found[::-1][: params["limit"]]
        if method == "item.get":
            items = [
                {"itemid": str(number), "hostid": str(NUMBERS[host]), "key_": key, "value_type": "3", "tags": [{"tag": "interface", "value": port}]}
                for number, (host, port, key, _) in enumerate(history)
                if str(NUMBERS[host]) in params.get("hostids", [str(NUMBERS[host])])
            ]  # fmt: skip
            return str(len(items)) if params.get("countOutput") else items[: params["limit"]]
        assert method == "history.get"
        return [
            {"itemid": number, "clock": str(int(time)), "value": str(value), "ns": "0"}
            for number in params["itemids"]
            for time, value in history[int(number)][3]
            if params["time_from"] <= time <= params["time_till"]
        ]

    def answer(asked):
        body, header = asked.body, asked.headers.get("Authorization")
        logins = (body.get("auth"), header)
        is_open = body["method"] == "apiinfo.version"
        if logins != ((None, None) if is_open else (token, None) if version < "6.4" else (None, f"Bearer {token}")):
            return {"jsonrpc": "2.0", "error": {"code": -32602, "message": "Invalid params.", "data": "Not authorized."}, "id": 1}  # fmt: skip
        return {"jsonrpc": "2.0", "result": version if is_open else result(body["method"], body["params"]), "id": 1}

    return answer


def paged(lists, elsewhere):
    """NetBox or Nautobot with a MAX_PAGE_SIZE of 2, behind a proxy that leaves another host in its links."""

    def answer(asked):
        listing = asked.path.removeprefix("/api/").rstrip("/")
        records = [each | {"url": f"{elsewhere}/api/{listing}/{each['id']}/"} for each in lists.get(listing, [])]
        end = int(asked["offset"]) + 2
        following = f"{elsewhere}{asked.path}?limit=2&offset={end}" if end < len(records) else None
        return {"count": len(records), "next": following, "previous": None, "results": records[end - 2 : end]}

    return answer
