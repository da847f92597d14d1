"""Stopping, kill -9, and replicas."""

import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

import psycopg
import pytest
import requests
from sqlalchemy import make_url, select

from rootward.service.store import tables
from rootward.service.store.database import Database
from tests.service.rig import SPINE_DIES, alert, webhook
from tests.service.serving import Chat
from tests.support import outside_data, until


def living_in(group):
    found = []
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group = file.read_text().rpartition(")")[2].split()[:3]
            if int(its_group) == group and state != "Z":
                found.append(file.parent.name)
    return found


@pytest.mark.parametrize("is_at_work", [False, True])
@pytest.mark.parametrize(
    ("send", "stop"), [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)], ids=["TERM", "Ctrl-C"]
)
def test_it_stops_cleanly_and_leaves_no_child(serve, send, stop, is_at_work):
    service = serve("--syslog-port", 0)
    if is_at_work:
        service.send(SPINE_DIES)
        assert len(living_in(service.process.pid)) > 1
    send(service.process.pid, stop)
    assert service.process.wait(60) == 0
    until(lambda: not living_in(service.process.pid))
    assert len(service.logged()) == len(service.whole_log().splitlines())
    assert service.logged()[-1]["event"] == "stopped" and "error" not in {each["level"] for each in service.logged()}


def test_real_alertmanager_webhooks_give_one_incident_through_a_kill(serve):
    lines = (outside_data("formats") / "webhooks" / "alertmanager-by-instance.jsonl").read_text().splitlines()
    tables = [outside_data("cisco-lab") / name for name in ("topology.csv", "devices.csv")]
    for half in (lines[: len(lines) // 2], lines[len(lines) // 2 :]):
        service = serve(tables=tables)
        for line in half:
            service.post(line)
        service.kill()
    assert [[root["resource"] for root in each["roots"]] for each in serve(tables=tables).incidents()] == [
        ["node/spine2"]
    ]


def test_no_acknowledged_alert_is_lost_in_twenty_kills(serve, tmp_path):
    chance, numbers, acknowledged = random.Random(9), count(), []

    def keep_sending(url):
        with requests.Session() as session:
            session.trust_env = False
            while True:
                ports = [f"Ethernet9/{next(numbers)}" for _ in range(5)]
                body = webhook(*(alert("InterfaceDown", "leaf1", ifName=port) for port in ports))
                try:
                    acknowledged.extend(
                        ports * session.post(f"{url}/api/v1/alerts/alertmanager", json=body, timeout=60).ok
                    )
                except requests.RequestException:
                    return

    for _ in range(20):
        service, before = serve(), len(acknowledged)
        with ThreadPoolExecutor(3) as senders:
            try:
                sending = [senders.submit(keep_sending, service.url) for _ in range(3)]
                until(lambda before=before: len(acknowledged) > before)
                time.sleep(chance.uniform(0, 0.2))
            finally:
                service.kill()
        assert [each.result() for each in sending] == [None] * 3
    with Database.open(tmp_path / "data", None) as database, database.reading() as connection:
        stored = connection.scalars(select(tables.records.c.interface)).all()
    assert set(acknowledged) <= set(stored) and len(stored) == len(set(stored))
    assert sum(each["records"] for each in serve().incidents()) == len(stored)


def test_a_second_service_on_one_folder_is_refused(serve, cli, monkeypatch):
    monkeypatch.setattr("rootward.service.telemetry.start_logging", lambda: None)
    serve()
    assert "another service is using this folder" in cli("serve", "--port", "0", "--data", "data").err


def test_while_postgresql_is_away_senders_are_told_to_try_again(serve, postgresql):
    url = postgresql()
    service, name = serve("--database", url), make_url(url).database
    with psycopg.connect(url.replace(name, "postgres", 1), autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
        refused = service.ask("POST", "/api/v1/alerts", data="\n".join(SPINE_DIES)), service.ask("GET", "/healthz")
        assert [reply.status_code for reply in refused] == [503, 503]
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert service.send(SPINE_DIES)["new"] == 8
    assert [each["verdict"] for each in service.incidents()] == ["fault"]


def test_replicas_share_postgresql_and_neither_lose_nor_double_work(serve, postgresql):
    with Chat() as chat, ThreadPoolExecutor(2) as pool:
        options = ("--database", postgresql(), "--settle", "2")
        one, other = pool.map(lambda _: serve(*options, ROOTWARD_WEBHOOK=chat.url), range(2))
        days = [[line.replace("03-04", f"03-{day}") for line in SPINE_DIES] for day in range(10, 20, 2)]
        receipts = pool.map(lambda replica: [replica.send(lines) for lines in days], (one, other))
        assert sum(receipt["new"] for its in receipts for receipt in its) == 40
        until(lambda: len(chat.texts) >= 5)
        [last] = one.send(SPINE_DIES)["incidents"]
        one.kill()
        until(lambda: any(text.endswith(f"/{last}") for text in chat.texts), 120)
    assert [(each["records"], each["roots"][0]["resource"]) for each in other.incidents()] == [(8, "node/spine1")] * 6
    assert len(chat.texts) == 6
