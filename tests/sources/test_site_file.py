"""The site file, the window, and `rootward site check`."""

import re
import time

import pytest

from rootward.detect.logs.window import parse_window
from rootward.readers.options import ReadOptions
from rootward.sources.site_file import TYPES, read_site_file
from tests.sources.servers import LINK_FAILS, LOGINS, OPTIONS, Reply, alert, alertmanager, loki
from tests.support import ROOT, START, line, login

BAD_FILES = {
    "newer": ("timezone: UTC\nformat: 2", "2: site file format 2 is newer than this rootward", "upgrade"),
    "not a mapping": ("- prometheus", "1: this is not a site file", "sources:"),
    "key": ("format: 1\ntopolgy: x", '2: unknown key "topolgy"', 'did you mean "topology"'),
    "zone": ("timezone: Europe/Pariss", "1: timezone: unknown time zone", "docs/site.md"),
    "list": ("sources: [loki]", "1: sources: this must be a mapping", "prometheus: {url"),
    "type": ("sources:\n  promethus: https://a", '2: unknown type of source "promethus"', 'did you mean "prometheus"'),
    "no type": ("sources:\n  east:\n    url: https://a", '2: unknown type of source "east"', "give it a type"),
    "name": ("sources:\n  ../x: {type: folder, path: x}", '2: "../x" cannot name a source', "letters"),
    "twins": ("sources:\n  folder: a\n  folder: b", '3: the source "folder" is listed twice', "rename"),
    "source's key": ("sources:\n  prometheus:\n    ulr: https://a", '3: prometheus: unknown key "ulr"', "url"),
    "missing": ("sources:\n  opensearch:\n    url: https://a", '2: opensearch: "index" is missing', "docs/site.md"),
    "token": ("sources:\n  netbox:\n    url: https://a\n    token: hunter2", "4: netbox: a site file holds no secret", "token_env"),
    "password": ("sources:\n  netbox:\n    url: https://a\n    password: hunter2", "4: netbox: a site file holds no secret", "password_env"),
    "token as a variable": ("sources:\n  netbox:\n    url: https://a\n    token_env: hunter2", "4: netbox: token_env: this is the name of", "docs"),
    "password in the URL": ("sources:\n  prometheus: https://me:hunter2@a", "2: prometheus: url: write it as", "docs"),
    "token in the URL": ("sources:\n  prometheus: https://a/?key=hunter2", "2: prometheus: url: write it as", "docs"),
    "half a login": ("sources:\n  prometheus: {url: 'https://a', user: me}", "2: prometheus: user and password_env go together", "docs"),
    "no way to skip TLS": ("sources:\n  prometheus: {url: 'https://a', verify: false}", 'unknown key "verify"', "ca_file"),
    "use": ("sources:\n  prometheus: {url: 'https://a', use: logs}", "it has no logs to use, only alerts, series", "docs"),
    "label": ("sources:\n  loki:\n    url: https://a\n    only: {'a\"} or {b': c}", "a label's name has only", "docs"),
    "two repositories": ("sources:\n  git: a\n  old: {type: git, path: b}", "3: a site has one repository", "keep git"),
}  # fmt: skip


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_site_file_is_refused_with_its_line_and_a_hint(cli, write, name):
    text, problem, hint = BAD_FILES[name]
    result = cli("diagnose", "--site", write("site.yaml", text))
    assert result.status == 2 and result.err.startswith("error: site.yaml:") and "hunter2" not in result.err
    assert problem in result.err and hint in result.err.partition("hint: ")[2]


def test_all_its_errors_come_at_once(cli, write):
    result = cli("site", "check", write("site.yaml", "zone: UTC\nsources:\n  loki: https://a\n  netbox: a\n"))
    assert re.findall(r"site.yaml:(\d)", result.err) == ["1", "3", "4"]


def test_the_manuals_site_files_are_good_and_show_every_type(write):
    blocks = re.findall(r"(?s)```yaml\n(.*?)```", (ROOT / "docs" / "site.md").read_text())
    shown = {type(each) for block in blocks for each in read_site_file(write("site.yaml", block)).sources.values()}
    assert shown >= set(TYPES.values())


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("-30m", 1800), ("30m", 1800), ("2h", 7200), ("1d", 86400), ("1h30m", 5400), ("now", 0), ("now-1.5H", 5400)],
)
def test_a_time_may_be_so_long_ago(monkeypatch, text, seconds):
    monkeypatch.setattr(time, "time", lambda: 1e9)
    assert parse_window(text, "now", ReadOptions()) == (1e9 - seconds, 1e9)


def test_a_relative_window_cuts_files_too(cli, write):
    now = time.time() - START.timestamp()
    log = write("in.log", [login(now - 7200, "leaf1"), login(now - 60, "leaf2")])
    assert [each["device"] for each in cli("read", log, "--since", "-30m", "--format", "json").json()["evidence"]] == ["leaf2"]  # fmt: skip
    assert "as -30m, 2h or 1d" in cli("read", log, "--since", "-30x").err


@pytest.mark.parametrize(("options", "seconds"), [((), 1800), (("--since", "-2h"), 7200), (("--until", "1d"), 1800)])
def test_the_window_that_is_asked_for(cli, site, server, options, seconds):
    logs = server(loki([]))
    assert cli("diagnose", "--site", site(loki={"url": logs.url, "only": {"job": "syslog"}}), *options).status == 0
    assert (int(logs.asked[0]["end"]) - int(logs.asked[0]["start"])) / 1e9 == pytest.approx(seconds, abs=1)


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ((), "or give --site"),
        (("x.log", "--save", "out"), "--save keeps what --site fetches"),
        (("--site", "none.yaml"), "none.yaml: no such file"),
        (("--site", "site/site.yaml", "--each"), "--site excludes --each"),
        (("--site", "site/site.yaml", "--as", "syslog"), "--site excludes --as"),
        (("--site", "site/site.yaml", "--since", "2199-01-01T00:00"), "no time that has passed"),
        (("--site", "site/site.yaml", "--save", "site"), "this folder is not empty"),
    ],
)
def test_options_that_cannot_work(cli, site, options, problem):
    site()
    result = cli("diagnose", *options)
    assert (result.status, problem in result.err) == (2, True), result.err


def test_the_check_says_what_each_source_gave_and_which_names_do_not_match(cli, site, server):
    lines = [*LINK_FAILS, login(0, "leaf-2.example.net"), line(1, "leaf3", "%ACME-2-ODD: it broke")]
    path = site(
        loki={"url": server(loki(lines)).url, "only": {"job": "syslog"}},
        alertmanager=server(alertmanager(alert("InstanceDown", "192.0.2.7:9116"))).url,
        quiet={"type": "loki", "url": server(loki([])).url, "only": {"job": "syslog"}},
    )
    found = cli("site", "check", path, *OPTIONS, "--format", "json").json()
    assert (found["devices"], found["links"], found["unseen"]) == (6, 8, ["leaf2", "leaf4", "spine2"])
    assert [tuple(each.values())[:6] for each in found["sources"]] == [
        ("loki", "logs", "ok", 5, 4, 1),
        ("alertmanager", "alerts", "ok", 1, 1, 0),
        ("alertmanager", "silences", "ok", 0, 0, 0),
        ("quiet", "logs", "empty", 0, 0, 0),
    ]
    assert [tuple(each.values()) for each in found["unmatched"]] == [
        ("loki", "leaf-2.example.net", 'did you mean "leaf2"?'),
        ("alertmanager", "192.0.2.7", "give this address to its device, in the device table"),
    ]
    assert re.search(
        r'loki +leaf-2.example.net +did you mean "leaf2"', cli("site", "check", "--site", path, *OPTIONS).out
    )


def test_with_no_topology_the_check_compares_the_sources_and_it_fails_if_one_does(cli, site, server):
    path = site(
        {"topology": None},
        loki={"url": server(loki(LOGINS)).url, "only": {"job": "syslog"}},
        alertmanager=server(
            alertmanager(alert("InstanceDown", "leaf1.example.net"), alert("InstanceDown", "lef2"))
        ).url,
        netbox=server(lambda asked: Reply(403, {"detail": "Invalid token"})).url,
    )
    result = cli("site", "check", path, *OPTIONS)
    assert result.status == 2 and "netbox gave no topology: status 403, Invalid token" in result.out
    assert re.search(r'alertmanager +lef2 +did you mean "leaf2"', result.out) and "leaf1" not in result.out


@pytest.mark.parametrize(("url", "is_clear"), [("http://a", True), ("https://a", False), ("http://127.0.0.1:1", False)])
def test_a_secret_sent_in_clear_is_noticed(site, url, is_clear):
    assert (
        read_site_file(site(netbox={"url": url, "token_env": "A"})).sources["netbox"].sends_secret_in_clear == is_clear
    )
