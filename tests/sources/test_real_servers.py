"""Against real Prometheus, Alertmanager and OpenSearch, on loopback."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx2
import pytest
import yaml

import rootward
from rootward.model.times import as_datetime, iso
from rootward.sources.log_store import DEVICE_FIELDS
from tests.sources.servers import LINK, LINK_FAILS, LOGINS, OPTIONS, T, alert, alertmanager, parts
from tests.support import LINKS, ROOT, line, login, program, roots, until

ODD = 'a"}\\ OR (b:*|.+)'


def ask(method, url, **request):
    with suppress(httpx2.TransportError):
        return httpx2.request(method, url, trust_env=False, timeout=60, **request)
    return httpx2.Response(503)


@contextmanager
def running(command, ready, **options):
    """`command` is given a port that is free."""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryFile() as log, subprocess.Popen(command(port), stdout=log, stderr=log, **options) as process:
        try:
            until(lambda: process.poll() is not None or ask("GET", url + ready).is_success, 240)
            assert process.poll() is None, (log.seek(0), log.read()[-3000:].decode())
            yield url
        finally:
            process.kill()


def samples():
    """Six hours of the fabric, every minute. At T the link fails. leaf4's exporter went away ten minutes before."""
    ends = [end for row in LINKS.split()[1:] for cells in [row.split(",")] for end in (cells[:2], cells[2:])]
    for metric in ("ifOperStatus", "ifHCInOctets", "ifHCOutOctets"):
        for device, port in ends:
            fails = f"{device}:{port}" in LINK.removeprefix("link/").split("--")
            for second in range(-20_000, -600 if device == "leaf4" else 900, 60):
                value = 1 + (fails and second > 0) if metric == "ifOperStatus" else 10**6 * (30_000 + (min(second, 0) if fails else second))  # fmt: skip
                yield f'{metric}{{instance="{device}.example.net:161",ifName="{port}",job="snmp"}} {value} {T + second}'
    yield f'ifOperStatus{{instance={json.dumps(ODD)},ifName="eth0",job={json.dumps(ODD)}}} 1 {T}'
    yield "# EOF"


@pytest.fixture(scope="module")
def prometheus(tmp_path_factory):
    """With the samples, and rules for two alerts: one ends after some seconds. Gives its URL and Alertmanager's."""
    folder = tmp_path_factory.mktemp("prometheus")
    (folder / "samples").write_text("\n".join(samples()) + "\n")
    backfill = ["tsdb", "create-blocks-from", "openmetrics", "--max-block-duration=100h", "samples", "data"]
    subprocess.run([program("promtool"), *backfill], cwd=folder, check=True, capture_output=True)
    (folder / "am.yml").write_text("route: {receiver: none}\nreceivers: [{name: none}]")
    manager = [
        program("prometheus-alertmanager"),
        "--config.file=am.yml",
        "--storage.path=am",
        "--cluster.listen-address=",
    ]
    with ExitStack() as stack:

        def start(command):
            listening = running(
                lambda port: [*command, f"--web.listen-address=127.0.0.1:{port}"], "/-/ready", cwd=folder
            )
            return stack.enter_context(listening)

        alerts = start(manager)
        rules = [
            {"record": "beat", "expr": "vector(1)"},
            {"alert": "InterfaceDown", "expr": "count_over_time(beat[1h]) < 9", "for": "1s", "labels": {"instance": "leaf1", "ifName": "Ethernet1/41"}},
            {"alert": "InterfaceDown", "expr": "beat", "labels": {"instance": "leaf2", "ifName": "Ethernet1/42", "team": ODD}},
            {"alert": "InstanceDown", "expr": "beat", "for": "1h", "labels": {"instance": "leaf3"}},
        ]  # fmt: skip
        (folder / "rules.yml").write_text(yaml.safe_dump({"groups": [{"name": "net", "rules": rules}]}))
        sending = {"alertmanagers": [{"static_configs": [{"targets": [alerts.removeprefix("http://")]}]}]}
        settings = {"global": {"evaluation_interval": "1s"}, "rule_files": ["rules.yml"], "alerting": sending}
        (folder / "prometheus.yml").write_text(yaml.safe_dump(settings))
        limits = ["--storage.tsdb.retention.time=100y", "--query.max-samples=4000", "--rules.alert.resend-delay=1s"]
        yield (
            start([program("prometheus"), "--storage.tsdb.path=data", "--config.file=prometheus.yml", *limits]),
            alerts,
        )


def saved_series():
    return [json.loads(row) for each in Path("out/series").rglob("*.jsonl") for row in each.read_text().splitlines()]


@pytest.mark.parametrize(("since", "first", "is_thinned"), [("09:00", -4500, False), ("08:00", -15_300, True)])
def test_series_come_with_their_past_and_no_stale_sample(prometheus, site, since, first, is_thinned):
    """Together they are more than this server's --query.max-samples."""
    path = site(prometheus={"url": prometheus[0], "only": {"job": "snmp"}})
    diagnosis = rootward.diagnose(site=path, since=f"2025-03-04T{since}", until="2025-03-04T09:30", save="out")
    assert ("link_down", LINK) in roots(diagnosis) and diagnosis.accounting.read == len(saved_series()) == 48
    assert ["thinned" in each for each in diagnosis.warnings] == [True] * is_thinned
    for series in saved_series():
        times = [time - T for time, _ in series["values"]]
        assert times[0] == pytest.approx(first, abs=60)
        assert times[-1] == pytest.approx(-620 if "leaf4" in series["metric"]["instance"] else 880, abs=60)


def test_over_the_cap_series_follow_the_alerts(prometheus, diagnose, server):
    alerts = server(alertmanager(alert("InterfaceDown", "leaf1", 70, ifName="Ethernet1/41"))).url
    diagnosis = diagnose(prometheus={"url": prometheus[0], "cap": 40}, alertmanager=alerts)
    assert roots(diagnosis) == [("link_down", LINK)] and diagnosis.accounting.read == 1 + 3 * (2 + 4 + 4)
    assert "only those of the 3 devices" in diagnosis.blind_spots[0]
    assert "its cap of 40 series, of 49" in diagnose(prometheus={"url": prometheus[0], "cap": 40}).blind_spots[0]


def test_a_quiet_window_is_healthy_unless_it_was_cut_or_is_empty(prometheus, site):
    def verdict(day="04", **settings):
        path = site(prometheus={"url": prometheus[0]} | settings)
        return rootward.diagnose(site=path, since=f"2025-03-{day}T08:00", until=f"2025-03-{day}T08:30").verdict

    assert (verdict(), verdict(cap=40), verdict(day="01")) == ("healthy", "inconclusive", "inconclusive")


def test_odd_text_finds_only_itself_in_promql(prometheus, cli, site):
    path = site(prometheus={"url": prometheus[0], "only": {"job": ODD}, "use": "series"})
    [checked] = cli("site", "check", path, *OPTIONS, "--format", "json").json()["sources"]
    assert (checked["status"], checked["count"]) == ("ok", 1)


@pytest.fixture(scope="module")
def opensearch():
    """conda-forge's, which refuses to run as root."""
    prefix = Path(program(str(ROOT / ".venv/opensearch/bin/opensearch"), "opensearch")).resolve().parents[3]
    user = {"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if subprocess.call(["test", "-r", prefix], **user):  # As under root's home.
            prefix = shutil.copytree(prefix, folder / "programs", symlinks=True)
        home = prefix / "libexec/opensearch"
        (home / "plugins").mkdir(exist_ok=True)  # The package lacks it, and the server may not write there.
        config = shutil.copytree(home / "config", folder / "config")
        (config / "jvm.options").write_text(
            "-Xms512m\n-Xmx512m\n-XX:TieredStopAtLevel=1\n-javaagent:agent/opensearch-agent.jar\n"
        )
        for path in (folder, config) if user else ():
            shutil.chown(path, **user)
        environment = {
            "OPENSEARCH_JAVA_HOME": f"{prefix}/lib/jvm",
            "OPENSEARCH_PATH_CONF": str(config),
            "OPENSEARCH_TMPDIR": scratch,
        }
        settings = [
            "discovery.type=single-node",
            "network.host=127.0.0.1",
            f"path.data={folder}/data",
            f"path.logs={folder}/logs",
        ]
        settings += ["cluster.routing.allocation.disk.threshold_enabled=false", "transport.port=0"]

        def command(port):
            return [home / "bin/opensearch", f"-Ehttp.port={port}", *(f"-E{each}" for each in settings)]

        with running(
            command, "/_cluster/health?wait_for_status=yellow", env=os.environ | environment, cwd=folder, **user
        ) as url:
            yield url


def index(url, name, documents, **mapping):
    assert ask(
        "PUT", f"{url}/{name}", json={"mappings": {"properties": mapping}, "settings": {"number_of_shards": 2}}
    ).is_success
    body = "".join(f'{{"index": {{}}}}\n{json.dumps(each)}\n' for each in documents)
    reply = ask(
        "POST", f"{url}/{name}/_bulk?refresh=true", content=body, headers={"Content-Type": "application/x-ndjson"}
    )
    assert not reply.json()["errors"], reply.text
    return {"url": url, "index": name}


def documents(lines, host=lambda device: {"host": {"name": f"{device.upper()}.example.net"}}):
    return [
        {"@timestamp": iso(as_datetime(time)), "message": message} | host(device)
        for time, device, message in parts(lines)
    ]


def test_opensearch_is_read_past_its_window_of_ten_thousand(opensearch, diagnose):
    lines = [*LINK_FAILS, *(login(number // 7 / 10 - 100, f"leaf{number % 4 + 1}") for number in range(10_500)), login(901, "leaf1")]  # fmt: skip
    diagnosis = diagnose(opensearch=index(opensearch, "many", documents(lines)))
    assert (roots(diagnosis), diagnosis.accounting.read, diagnosis.warnings) == ([("link_down", LINK)], 10_503, [])


MAPPINGS = {
    "dynamic": {},
    "keyword": {"host": {"properties": {"name": {"type": "keyword"}}}, "source": {"type": "ip"}},
    "nanoseconds": {"@timestamp": {"type": "date_nanos"}},
}


@pytest.mark.parametrize("name", MAPPINGS)
def test_opensearch_finds_the_devices_of_the_alerts_however_it_maps_them(opensearch, diagnose, server, name):
    logs = index(opensearch, name, documents([*LOGINS, *LINK_FAILS, login(0, "leaf10")]), **MAPPINGS[name])
    alerts = server(alertmanager(alert("InterfaceDown", "leaf1", 20, ifName="Ethernet1/41"), alert("Odd", ODD))).url
    diagnosis = diagnose(opensearch=logs | {"cap": 10, "page_size": 9}, alertmanager=alerts)
    assert roots(diagnosis) == [("link_down", LINK)] and diagnosis.accounting.read == 2 + 4 + 3
    assert "has more logs than its cap" in diagnosis.blind_spots[0]


def test_opensearch_is_asked_for_many_devices_within_its_limit_on_clauses(opensearch, diagnose, server, write):
    fields = [name for name in DEVICE_FIELDS if name != "host"]
    logs = index(
        opensearch,
        "wide",
        documents(
            LOGINS,
            lambda device: (
                dict.fromkeys(fields[:-1], device) | {"source": f"192.0.2.{150 if device == 'leaf1' else 250}"}
            ),
        ),
        **{name: {"type": "keyword"} for name in fields},
    )
    write(
        "site/edges.csv",
        [
            "device,address",
            *(f"Edge-{number}," for number in range(60)),
            "leaf1," + " ".join(f"192.0.2.{n}" for n in range(1, 200)),
        ],
    )
    alerts = server(
        alertmanager(*(alert("InstanceDown", name) for name in ["leaf1", *(f"Edge-{n}" for n in range(60))]))
    ).url
    diagnosis = diagnose({"topology": "edges.csv"}, opensearch=logs | {"cap": len(LOGINS) - 1}, alertmanager=alerts)
    assert diagnosis.accounting.read == 61 + 4  # Once each, though leaf1's lines have both its name and its address.


def test_opensearch_with_other_fields_a_filter_and_no_such_index(opensearch, diagnose):
    rows = [{"at": each["@timestamp"], "text": each["message"], "box": each["box"], "team": team}
            for team, lines in ((ODD, LINK_FAILS), ("b", [line(0, "leaf2", "%ACME-1-X: y")]))
            for each in documents(lines, lambda device: {"box": device})]  # fmt: skip
    logs = index(opensearch, "own", rows, team={"type": "keyword"}) | {"time_field": "at", "device_field": "box"}
    diagnosis = diagnose(opensearch=logs | {"message_field": "text", "only": {"team": ODD}})
    assert (roots(diagnosis), diagnosis.accounting.read) == ([("link_down", LINK)], 3)
    assert "has no message in 4 of its records" in diagnose(opensearch=logs).summary
    assert "status 404, no such index [none]" in diagnose(opensearch=logs | {"index": "none"}).summary
    assert "has no logs" in diagnose(opensearch=logs | {"index": "none-*"}).summary


# These come last, by when the rules have fired.


def test_prometheus_remembers_the_alert_that_alertmanager_forgot(prometheus, site):
    def causes(**sources):
        return {
            each.resource: bool(each.recovered) for each in rootward.diagnose(site=site(**sources), since="-10m").causes
        }

    lasting = "link/leaf2:Ethernet1/42--spine2:Ethernet1/2"
    rules = {"url": prometheus[0], "use": "alerts"}
    until(lambda: causes(prometheus=rules) == {LINK: True, lasting: False})
    until(lambda: causes(alertmanager=prometheus[1]) == {lasting: False})
    assert causes(prometheus=rules, alertmanager=prometheus[1]) == {LINK: True, lasting: False}
    assert causes(alertmanager={"url": prometheus[1], "only": {"team": ODD}}) == {lasting: False}
    assert causes(alertmanager={"url": prometheus[1], "only": {"team": "a"}}) == {}
    # Eleven thousand steps of five seconds are less than a day.
    assert lasting in [each.resource for each in rootward.diagnose(site=site(prometheus=rules), since="2d").causes]


def test_a_silence_marks_planned_work(prometheus, site):
    now = time.time()
    fired = {"labels": {"alertname": "InterfaceDown", "instance": "leaf4", "ifName": "Ethernet1/41", "team": "b"}}
    matchers = [{"name": "instance", "value": "leaf4", "isRegex": False}]
    silence = {"matchers": matchers, "startsAt": iso(as_datetime(now)), "endsAt": iso(as_datetime(now + 600))}
    assert ask(
        "POST", f"{prometheus[1]}/api/v2/silences", json=silence | {"createdBy": "ops", "comment": "CHG-42"}
    ).is_success
    assert ask("POST", f"{prometheus[1]}/api/v2/alerts", json=[fired]).is_success
    try:
        assert (
            "CHG-42" in rootward.diagnose(site=site(alertmanager={"url": prometheus[1], "only": {"team": "b"}})).summary
        )
    finally:
        ask("POST", f"{prometheus[1]}/api/v2/alerts", json=[fired | {"startsAt": iso(as_datetime(now)), "endsAt": iso(as_datetime(time.time()))}])  # fmt: skip
