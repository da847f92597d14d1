"""The running service, as a sender, a reader and an administrator meet it."""

import http.client
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import jsonschema
import pytest

from rootward.service.api import MAX_BATCH_BYTES
from tests.service.rig import SPINE_DIES, alert, webhook
from tests.service.serving import Chat, Served
from tests.support import LINKS, ROOT, STUB, line, until

TOKENS = {role: f"{role}-0123456789abcdef" for role in ("send", "read", "admin")}
VARIABLES = {f"ROOTWARD_{role.upper()}_TOKEN": token for role, token in TOKENS.items()}
DOWN = webhook(alert("HostDown", "spine1"))


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("service")
    (folder / "links.csv").write_text(LINKS + STUB)
    with Served("--data", folder, "--topology", folder / "links.csv", "--rate", 100_000) as service:
        yield service


def test_an_alert_has_its_diagnosis_as_soon_as_it_is_asked_for(shared):
    [number] = shared.post(DOWN)["incidents"]
    shared.incidents()
    diagnosis = shared.get(f"/api/v1/incidents/{number}")["diagnosis"]
    jsonschema.validate(diagnosis, json.loads((ROOT / "docs" / "diagnosis.schema.json").read_text()))
    assert diagnosis["causes"][0]["resource"] == "node/spine1"
    assert shared.get("/healthz") == {"status": "ok"} and shared.metric("rootward_open_incidents") >= 1
    assert shared.post("", f"/api/v1/incidents/{number}/close")["status"] == "closed"


def test_wiring_it_up_shows_what_arrived_and_where_to_send(shared):
    assert shared.ask("PUT", "/api/v1/alerts/grafana", json=webhook(alert("Watchdog", "", severity="none"))).ok
    assert "The latest new record came from grafana" in shared.ask("GET", "/").text
    assert shared.ask("HEAD", "/healthz").ok
    for path in ("/", "/api/v2/alerts"):
        assert "/api/v1/alerts/alertmanager" in shared.ask("POST", path, json=DOWN).json()["hint"]
        assert shared.logged("a request was refused")[-1]["path"] == path


def test_uploads_and_their_export(shared):
    incident = shared.post(SPINE_DIES, "/api/v1/uploads?name=../../x/night.log")
    assert (incident["name"], incident["roots"][0]["resource"]) == ("night.log", "node/spine1")
    assert shared.ask("PUT", f"/api/v1/incidents/{incident['id']}/review", json={}).ok
    assert shared.ask("PUT", f"/api/v1/incidents/{incident['id']}/review", json={"roots": []}).status_code == 409
    with zipfile.ZipFile(io.BytesIO(shared.ask("GET", "/api/v1/cases.zip").content)) as cases:
        assert f"cases/{incident['id']}/records.jsonl" in cases.namelist()
    pasted = "leaf1# show interfaces status\nPort  Name  Status  Vlan  Duplex Speed  Type\nEt1  errdisabled  1  full  10G  10GBASE-SR\n"
    assert shared.post(pasted, "/api/v1/uploads")["kind"] == "upload"
    assert "curl --data-binary" in shared.ask("POST", "/api/v1/uploads", files={"f": "x"}).json()["hint"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "rebound.example", "Origin": "http://rebound.example"}, 403),
        ({"Host": "localhost.rebound.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"X-Forwarded-For": "127.0.0.1"}, 401),
        ({"Forwarded": "for=192.0.2.1"}, 401),
        ({"X-Real-IP": "192.0.2.1"}, 401),
        ({"Via": "1.1 proxy"}, 401),
        ({"Content-Encoding": "gzip"}, 415),
    ],
)
def test_only_a_program_on_this_machine_sends_alerts_with_no_token(shared, headers, status):
    assert shared.ask_as(None, "POST", "/api/v1/alerts/alertmanager", headers, json=DOWN).status_code == status
    if status == 401:
        assert shared.ask_as("send", "POST", "/api/v1/alerts/alertmanager", headers, json=DOWN).ok


def test_no_other_route_is_open_to_a_stranger(shared):
    routes = [(method.upper(), path) for path, its in shared.get("/openapi.json")["paths"].items() for method in its]
    routes += [("GET", path) for path in ("/", "/incidents/{id}", "/blind-spots", "/openapi.json", "/api/v1/alerts")]
    routes += [("POST", "/api/v1/alerts/other"), ("POST", "/api/v1/alerts/%2e%2e/reload")]
    statuses = {(how, path): shared.ask_as(None, how, path.format(id=1), json=DOWN).status_code for how, path in routes}
    assert {route for route, status in statuses.items() if status != 401} == {
        ("GET", "/healthz"),
        *(("POST", f"/api/v1/alerts{sender}") for sender in ("", "/alertmanager", "/grafana")),
    }


def test_a_sender_does_not_get_the_review_of_a_file_that_it_sends_again(shared):
    def upload(role):
        return shared.ask_as(role, "POST", "/api/v1/uploads?name=again.log", data="\n".join(SPINE_DIES)).json()

    assert shared.ask("PUT", f"/api/v1/incidents/{upload('send')['id']}/review", json={"note": "ours"}).ok
    assert (upload("send")["review"], upload("admin")["review"]["note"]) == (None, "ours")


def test_a_body_that_is_too_large_is_refused_before_it_is_sent(shared):
    connection = http.client.HTTPConnection(shared.url.removeprefix("http://"), timeout=30)
    connection.request("POST", "/api/v1/alerts", headers={"Content-Length": str(MAX_BATCH_BYTES + 1)})
    assert connection.getresponse().status == 413
    connection.close()
    assert shared.ask("POST", "/api/v1/reload", data=iter([b"x" * 70_000])).status_code == 413


def test_schemathesis_finds_no_server_error(shared, tmp_path):
    shared.post(DOWN)
    command = [Path(sys.executable).parent / "schemathesis", "run", f"{shared.url}/openapi.json", "--seed=1"]
    checks = "--checks=not_a_server_error,response_schema_conformance,content_type_conformance"
    options = [checks, "--max-examples=25", "--generation-database=none", "--phases=examples,coverage,fuzzing"]
    options += ["--header", f"Authorization: Bearer {shared.tokens['admin']}"]
    done = subprocess.run(
        [*command, *options], cwd=tmp_path, capture_output=True, text=True, env={"no_proxy": "127.0.0.1"}
    )
    assert done.returncode == 0, done.stdout[-6000:]
    assert (
        shared.metric('rootward_http_requests_total{status="5')
        == 0
        < shared.metric('rootward_http_requests_total{status="422')
    )


def test_each_token_opens_its_own_routes(serve):
    service = serve(**VARIABLES)
    guarded = [("POST", "/api/v1/alerts/alertmanager"), ("GET", "/api/v1/incidents"), ("POST", "/api/v1/reload")]
    guarded += [("GET", "/metrics"), ("GET", "/"), ("GET", "/healthz")]

    def statuses(**options):
        return [service.ask_as(None, *route, json=DOWN, **options).status_code for route in guarded]

    assert statuses() == statuses(headers={"Authorization": "Bearer wröng"}) == [401, 401, 401, 401, 401, 200]
    assert statuses(headers={"Authorization": f"Bearer {TOKENS['send']}"}) == [200, 403, 403, 403, 403, 200]
    assert statuses(auth=("anyone", TOKENS["read"])) == [403, 200, 403, 200, 200, 200]
    assert statuses(auth=("anyone", TOKENS["admin"])) == [200] * 6
    assert statuses(auth=("anyone", TOKENS["admin"]), headers={"Origin": "http://other.example"})[:3] == [403] * 3
    assert "0123456789" not in service.whole_log() + service.printed
    assert (service.link, service.tokens_file) == (f"{service.url}/login", None)
    assert service.logged("a request was refused")[0]["error"] == "this needs the send token"


@pytest.mark.parametrize(
    ("options", "variables", "message"),
    [
        ([], {"ROOTWARD_SEND_TOKEN": "s3cr3t"}, "16 characters or more"),
        (["--url", "rootward.example"], {}, "--url is not a URL"),
        ([], dict.fromkeys(VARIABLES, TOKENS["send"]), "must all differ"),
        (["--host", "0.0.0.0", "--syslog-port", "0"], VARIABLES, "say who may send it"),
        ([], {"ROOTWARD_WEBHOOK": "file:///s3cr3t"}, "ROOTWARD_WEBHOOK is not a URL"),
        (["--probe"], {}, "--probe needs devices"),
        (["--database", "mysql://x/y"], {}, "is for PostgreSQL"),
        (["--topology", "missing.csv"], {}, "missing.csv"),
    ],
)
def test_it_refuses_to_start(cli, monkeypatch, options, variables, message):
    monkeypatch.setattr("rootward.service.telemetry.start_logging", lambda: None)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    result = cli("serve", "--port", "0", *options)
    assert result.status == 2 and message in result.err and "s3cr3t" not in result.err


def test_too_many_requests_get_a_status_that_the_client_tries_again_after(serve):
    service = serve("--rate", 1)
    assert 429 in [service.ask("GET", "/healthz").status_code for _ in range(40)]
    replies = [service.ask("POST", "/api/v1/alerts/alertmanager", json=DOWN) for _ in range(40)]
    assert any(reply.status_code == 503 and reply.headers["Retry-After"] for reply in replies)


def test_files_reload_by_themselves_and_a_bad_one_leaves_the_old(serve, write):
    write("site.yaml", "format: 1\nname: site\n")
    with Chat() as chat:
        service = serve("--knowledge", "site.yaml", "--settle", "0", ROOTWARD_WEBHOOK=chat.url)
        service.send([line(0, "leaf1", "%ACME-1-MELTED: fan 2 melted"), line(0, "new1", "%SYS-6-X: hello")])
        spots = service.get("/api/v1/blind-spots")
        assert spots["strangers"] == ["new1"] and "MELTED" in spots["unknown_messages"][0]["text"]
        write("site.yaml", "format: 1\nname: [")
        until(lambda: service.metric("rootward_reload_failed"))
        assert "site.yaml" in service.ask("POST", "/api/v1/reload").json()["error"]
        assert "still in use. site.yaml" in service.ask("GET", "/").text
        assert [each["verdict"] for each in service.incidents()] == ["inconclusive"]
        signature = (
            "{id: site.melted, tag: ACME-MELTED, means: fan_failure, example: '%ACME-1-MELTED: x', source: ours}"
        )
        write("site.yaml", f"format: 1\nname: site\nsignatures: [{signature}]\n")
        until(lambda: chat.texts)
    assert "fan_failure" in chat.texts[0] and not service.metric("rootward_reload_failed")
    assert "s3cr3t" not in str(service.logged())
