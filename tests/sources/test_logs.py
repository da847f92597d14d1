"""Loki, Graylog and LibreNMS's syslog, on stand-ins; and a folder."""

import json
import os

import pytest

from rootward.sources import librenms as librenms_source
from rootward.sources.log_store import DEVICE_FIELDS, MESSAGE_FIELDS, syslog_line
from tests.sources.servers import LINK, LINK_FAILS, LOGINS, Reply, T, alert, alertmanager, graylog, librenms, loki
from tests.support import line, login, roots

STORES = {
    "loki": (loki, {"only": {"job": "syslog"}, "page_size": 9}),
    "graylog": (graylog, {"page_size": 9}),
    "librenms": (librenms, {"use": "logs", "timezone": "Europe/Paris"}),
}


@pytest.fixture(params=STORES)
def store(request, server, monkeypatch):
    monkeypatch.setattr(librenms_source, "_PAGE", 9)
    answering, settings = STORES[request.param]
    return lambda lines, **more: {"type": request.param, "url": server(answering(lines)).url} | settings | more


def test_every_page_is_read_and_no_line_twice(diagnose, store):
    diagnosis = diagnose(logs=store([*LOGINS, *LINK_FAILS, login(-1000, "leaf1"), login(1000, "leaf1")]))
    assert roots(diagnosis) == [("link_down", LINK)] and not diagnosis.warnings
    assert diagnosis.accounting.read == len(LOGINS + LINK_FAILS) and "at 09:15:00 UTC" in diagnosis.summary


def test_quiet_logs_are_healthy_and_none_are_not(diagnose, store):
    assert diagnose(logs=store(LOGINS)).verdict == "healthy"
    diagnosis = diagnose(logs=store(LOGINS), more=store([]))
    assert (diagnosis.verdict, diagnosis.summary) == ("inconclusive", "No fault was found, but more has no logs for this window.")  # fmt: skip


def test_the_cap_is_a_blind_spot(diagnose, store):
    assert diagnose(logs=store(LOGINS, cap=len(LOGINS))).verdict == "healthy"
    diagnosis = diagnose(logs=store(LOGINS, cap=10))
    assert (diagnosis.verdict, diagnosis.accounting.read) == ("inconclusive", 10)
    assert "logs was read only up to its cap of 10" in diagnosis.summary


def test_over_the_cap_it_reads_the_devices_of_the_alerts_and_their_neighbours(diagnose, store, server):
    alerts = server(alertmanager(alert("InterfaceDown", "leaf1:9116", 20, ifName="Ethernet1/41"))).url
    diagnosis = diagnose(logs=store([*LOGINS, *LINK_FAILS], cap=10), alertmanager=alerts)
    assert roots(diagnosis) == [("link_down", LINK)]
    assert {each.device for each in diagnosis.evidence} == {"leaf1", "spine1"} and diagnosis.accounting.read == 8
    assert "only those of the 3 devices at and next to the alerts were read" in diagnosis.blind_spots[0]
    everything = diagnose(logs=store([*LOGINS, *LINK_FAILS]), alertmanager=alerts)
    assert everything.accounting.read == 20 and not everything.warnings


def lokis(server, answer, **more):
    return {"url": server(answer).url, "only": {"job": "syslog"}} | more


def test_what_came_before_a_failure_is_kept(diagnose, server):
    replies = [loki([*LINK_FAILS, *(login(n, "leaf2") for n in range(2, 9))]), lambda asked: Reply(502, "no querier")]
    diagnosis = diagnose(loki=lokis(server, lambda asked: replies.pop(0)(asked), page_size=5))
    assert roots(diagnosis) == [("link_down", LINK)]
    assert "loki gave only some of its logs: status 502, no querier" in diagnosis.blind_spots[0]


def test_more_lines_of_one_moment_than_a_page_holds(diagnose, server):
    diagnosis = diagnose(loki=lokis(server, loki([*LOGINS, *LINK_FAILS]), page_size=6))
    assert (
        roots(diagnosis) == [("link_down", LINK)] and "6 lines or more with one timestamp" in diagnosis.blind_spots[0]
    )


def test_loki_lines_may_be_json_and_name_the_device_in_any_label(diagnose, server):
    records = [line(0, device, json.dumps({"msg": message})) for _, device, message in (each.split(" ", 2) for each in LINK_FAILS)]  # fmt: skip
    assert roots(diagnose(loki=lokis(server, loki(records, "box"), device_field="box"))) == [("link_down", LINK)]


DOWN = "Interface Gi0/1, changed state to down"
RECORDS = {
    "whole message": {"host": "r1", "message": f"%LINK-3-UPDOWN: {DOWN}"},
    "code as the program": {"hostname": "r1", "host": "collector", "appname": "%LINK-3-UPDOWN", "message": DOWN},
    "ECS": {"log.syslog.hostname": "r1", "host.name": "filebeat", "log.syslog.severity.code": "3", "message": f"%LINK-3-UPDOWN: {DOWN}"},
    "the device's header": {"source": "r1", "level": "3", "message": f"r1 512: Mar  4 10:15:00 CET: %LINK-3-UPDOWN: {DOWN}"},
    "a raw line": {"host": "collector", "message": f"<187>Mar  4 09:15:00 r1 %LINK-3-UPDOWN: {DOWN}"},
    "no host": {"message": f"2025-03-04T09:15:00Z r1 %LINK-3-UPDOWN: {DOWN}"},
    "a counter as the program": {"host": "r1", "program": "512", "message": f"%LINK-3-UPDOWN: {DOWN}"},
    "Junos": {"host": "r1", "program": "mib2d", "severity": "warning", "msg": "SNMP_TRAP_LINK_DOWN: ifIndex 5, ifAdminStatus up(1), ifOperStatus down(2), ifName ge-0/0/1"},
    "two lines": {"host": "r1", "message": f"%LINK-3-UPDOWN: {DOWN}\nand more\n"},
}  # fmt: skip


@pytest.mark.parametrize("name", RECORDS)
def test_a_stores_record_is_read_as_the_devices_own_line(read, name):
    [record] = read([syslog_line(T, RECORDS[name], DEVICE_FIELDS, MESSAGE_FIELDS)])["evidence"]
    assert (record["device"], record["time"], record["meaning"]) == ("r1", "2025-03-04T09:15:00.000Z", "link_down")


def test_a_folder_gives_the_files_that_were_written_since_the_window_began(diagnose, write):
    write("logs/all.log", [*LINK_FAILS, login(-5000, "leaf1")])
    os.utime(write("logs/old.log", b"\0\1 never opened \xff"), (T - 5000, T - 5000))
    diagnosis = diagnose(folder="../logs")
    assert (roots(diagnosis), diagnosis.accounting.read) == ([("link_down", LINK)], 3)
    assert diagnosis.warnings == ["1 record outside --since and --until left out; 3 kept"]


def test_a_folder_that_is_gone_stale_or_too_large(diagnose, write):
    os.utime(write("site/stale/all.log", LOGINS), (T - 5000, T - 5000))
    write("site/large/all.log", LOGINS * 1000)
    folders = {name: {"type": "folder", "path": name, "cap": 1} for name in ("gone", "stale", "large")}
    spots = " ".join(diagnose(**folders).blind_spots)
    assert "gone gave no logs: site/gone: no such file" in spots and "stale has no logs" in spots
    assert "large has more than its cap of 1 MiB" in spots
