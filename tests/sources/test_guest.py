"""How every HTTP source behaves: its limits, its secrets, and what it makes of a server that fails."""

import json
import socket
import ssl
import subprocess
from email.utils import formatdate
from pathlib import Path
from threading import Barrier, Event

import pytest

from rootward.sources import http
from rootward.sources.queries import lucene_any, matchers
from tests.sources.servers import LINK, LINK_FAILS, LOGINS, OPTIONS, Reply, loki
from tests.support import login, program, roots

TOKEN = "t0ken-0123456789"
SETTINGS = {
    "prometheus": {},
    "alertmanager": {},
    "loki": {"only": {"job": "syslog"}},
    "opensearch": {"index": "logs-*"},
    "elasticsearch": {"index": "logs-*"},
    "graylog": {},
    "librenms": {},
    "zabbix": {},
    "netbox": {},
    "nautobot": {},
}
LOGINS_BY_TYPE = {
    "elasticsearch": ("Authorization", f"ApiKey {TOKEN}"),
    "graylog": ("Authorization", "Basic dDBrZW4tMDEyMzQ1Njc4OTp0b2tlbg=="),
    "librenms": ("X-Auth-Token", TOKEN),
    "netbox": ("Authorization", f"Token {TOKEN}"),
    "nautobot": ("Authorization", f"Token {TOKEN}"),
    "zabbix": ("Authorization", None),  # Its first request asks for its version, and must have none.
}


@pytest.fixture(autouse=True)
def token(monkeypatch):
    monkeypatch.setenv("TOKEN", TOKEN)


def logs_at(url, **more):
    return {"type": "loki", "url": url, "only": {"job": "syslog"}, "token_env": "TOKEN"} | more


def every_source(url):
    return {name: {"url": url, "token_env": "TOKEN"} | settings for name, settings in SETTINGS.items()}


FAILURES = {
    "refuses": (lambda asked: Reply(401, {"message": f"bad login {asked.headers}"}), "status 401, bad login"),
    "breaks": (lambda asked: Reply(500, "<html>oops"), "status 500, Internal Server Error"),
    "a sign-in page": (lambda asked: "<!doctype html>", "its reply is not JSON"),
    "cut off": (lambda asked: Reply(200, "[", {"Content-Length": "100"}), "the request broke off"),
    "another API": (lambda asked: {"hello": [1]}, "its reply is not what"),
    "null": (lambda asked: "null", "its reply is not what"),
}


@pytest.mark.parametrize("name", FAILURES)
def test_every_source_that_fails_is_a_blind_spot(cli, site, server, name):
    answer, said = FAILURES[name]
    path = site(good=logs_at(server(loki(LOGINS)).url), **every_source(server(answer).url))
    result = cli("diagnose", "--site", path, *OPTIONS, "--format", "json", "--save", "out")
    diagnosis = result.json()
    assert diagnosis["verdict"] == "inconclusive" and diagnosis["accounting"]["read"] == len(LOGINS)
    for source in SETTINGS:
        assert source in diagnosis["summary"]
        assert any(f": {source} gave no " in spot and said in spot for spot in diagnosis["blind_spots"]), source
    written = result.out + result.err + "".join(each.read_text() for each in Path("out").rglob("*") if each.is_file())
    assert TOKEN not in written and LOGINS_BY_TYPE["graylog"][1][6:] not in written


def test_a_fault_is_found_while_other_sources_are_down_and_the_terminal_names_them_all(cli, site, server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        down = every_source(f"http://127.0.0.1:{closed.getsockname()[1]}")
        result = cli("diagnose", "--site", site(good=logs_at(server(loki(LINK_FAILS)).url), **down), *OPTIONS)
    assert result.out.startswith("FAULT") and LINK in result.out
    assert all(source in result.out for source in SETTINGS) and "no connection to 127.0.0.1" in result.err


@pytest.mark.parametrize("name", SETTINGS)
def test_each_takes_its_token_in_its_own_way(diagnose, server, name):
    refusing = server(lambda asked: Reply(403))
    diagnose(**{name: every_source(refusing.url)[name]})
    header, value = LOGINS_BY_TYPE.get(name, ("Authorization", f"Bearer {TOKEN}"))
    assert {asked.headers.get(header) for asked in refusing.asked} == {value}


def test_a_user_a_tenant_and_a_path(diagnose, server):
    logs = server(lambda asked: Reply(403))
    diagnose(loki=logs_at(f"{logs.url}/proxy/", token_env=None, user="me", password_env="TOKEN", tenant="net|dc"))
    [asked] = logs.asked
    assert asked.path == "/proxy/loki/api/v1/query_range" and asked.headers["X-Scope-OrgID"] == "net|dc"
    assert asked.headers["Authorization"] == "Basic bWU6dDBrZW4tMDEyMzQ1Njc4OQ=="


@pytest.mark.parametrize(("value", "said"), [("", "TOKEN is not set"), ("a\nb: c", "a character that no token has")])
def test_with_no_usable_token_nothing_is_sent(diagnose, server, monkeypatch, value, said):
    monkeypatch.setenv("TOKEN", value)
    logs = server(loki(LOGINS))
    assert said in diagnose(loki=logs_at(logs.url)).summary and not logs.asked


def test_a_proxy_that_cannot_be_used(diagnose, server, monkeypatch):
    monkeypatch.setenv("all_proxy", "gopher://me:hunter2@127.0.0.1:1")
    diagnosis = diagnose(loki=logs_at(server(loki(LOGINS)).url))
    assert "names a proxy or a CA that cannot be used" in diagnosis.summary and "hunter2" not in str(diagnosis)


def test_a_token_in_the_data_is_hidden(cli, site, server):
    logs = server(loki([*LINK_FAILS, login(0, "leaf1") + f" via {TOKEN}"]))
    result = cli("diagnose", "--site", site(loki=logs_at(logs.url)), *OPTIONS, "--format", "json")
    assert "via <redacted>" in result.out and TOKEN not in result.out


def test_a_redirect_is_not_followed(diagnose, server):
    elsewhere = server(loki(LOGINS))
    moved = server(lambda asked: Reply(307, "", {"Location": f"{elsewhere.url}/login?code=abc"}))
    assert f"status 307, a redirect to {elsewhere.url}/login." in diagnose(loki=logs_at(moved.url)).summary
    assert not elsewhere.asked


@pytest.mark.parametrize(
    ("refusals", "waits", "said"),
    [
        ([(429, "7"), (503, "2"), (429, "soon")], [7, 2, 1], "No fault was found in"),
        ([(503, formatdate(0, usegmt=True))], [0], "No fault was found in"),
        ([(429, "3600")], [], "it is busy, and asks to wait 3600 s"),
        ([(429, "1")] * 9, [1, 1, 1], "status 429"),
        ([(503, "")], [], "status 503"),
    ],
)
def test_it_waits_as_long_as_a_busy_server_asks(diagnose, server, monkeypatch, refusals, waits, said):
    slept, replies = [], [Reply(status, "", {"Retry-After": after}) for status, after in refusals]
    monkeypatch.setattr(http.time, "sleep", slept.append)
    logs = server(lambda asked: replies.pop(0) if replies else loki(LOGINS)(asked))
    assert said in diagnose(loki=logs_at(logs.url)).summary and slept == waits


def test_a_server_that_never_answers_is_given_up(diagnose, server):
    over = Event()
    diagnosis = diagnose(loki=logs_at(server(lambda asked: over.wait()).url, timeout=0.2))
    over.set()
    assert "loki gave no logs: it took more than 0.2 s" in diagnosis.summary


def test_a_reply_without_end_is_given_up(diagnose, server, monkeypatch):
    monkeypatch.setattr(http, "MAX_BYTES", 1 << 20)
    assert "it sent more than 1 MiB" in diagnose(loki=logs_at(server(lambda asked: " " * (2 << 20)).url)).summary


def test_sources_are_asked_at_the_same_time(diagnose, server):
    both = Barrier(2, timeout=30)

    def once_both_are_asked(lines):
        return logs_at(server(lambda asked: (both.wait(), loki(lines)(asked))[1]).url)

    diagnosis = diagnose(east=once_both_are_asked(LINK_FAILS), west=once_both_are_asked(LOGINS))
    assert roots(diagnosis) == [("link_down", LINK)] and not diagnosis.warnings


def test_tls_is_verified_and_a_client_certificate_is_shown(diagnose, server, write):
    write("site/none.pem", "no certificate")
    for name in ("server", "client"):
        made = [
            "req",
            "-x509",
            "-newkey",
            "ec",
            "-pkeyopt",
            "ec_paramgen_curve:P-256",
            "-nodes",
            "-subj",
            f"/CN={name}",
        ]
        files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", f"site/{name}.pem", "-keyout", f"site/{name}.key"]
        subprocess.run([program("openssl"), *made, *files], check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile="site/client.pem")
    tls.load_cert_chain("site/server.pem", "site/server.key")
    tls.verify_mode = ssl.CERT_REQUIRED
    logs = server(loki(LOGINS), tls)
    assert "certificate verify failed" in (untrusted := diagnose(loki=logs_at(logs.url))).summary
    assert "name its CA in ca_file" in untrusted.warnings[0]
    assert "cannot be read" in diagnose(loki=logs_at(logs.url, ca_file="none.pem")).summary
    assert diagnose(loki=logs_at(logs.url, ca_file="server.pem")).verdict == "inconclusive" and not logs.asked
    whole = logs_at(logs.url, ca_file="server.pem", cert_file="client.pem", key_file="client.key")
    assert diagnose(loki=whole).verdict == "healthy"


def test_text_stays_text_in_a_query():
    odd = 'a"} or {b=~".*\\'
    [written] = matchers({"job": [odd, "c"]})
    assert json.loads(written.removeprefix("job=~")) == r'a"\} or \{b=~"\.\*\\|c'
    assert lucene_any("a b", ['x" OR *\\'], ["y) OR (z:<"]) == r'a\ b:("x\" OR *\\" OR y\)\ OR\ \(z\:?*)'
