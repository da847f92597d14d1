"""From records to incidents, on both databases."""

import json
import random
import time

import pytest
from sqlalchemy import update

from rootward.demo.incident import TOPOLOGY, logged_lines, write_incident
from rootward.service.store import incidents, leases, tables
from rootward.util.errors import InputError
from rootward.workers.base import WorkFailed
from tests.llm.incidents import POLICY_LOOP
from tests.service.rig import CARD_FAILS, SPINE_DIES, SPINE_RETURNS, Inline, Rig, alert, blamed, webhook
from tests.service.serving import Chat
from tests.support import LEAVES, START, bgp, commit, line, login, port_state, uplink


def test_a_storm_is_one_incident_in_whatever_order_it_comes(rig):
    for each in random.Random(1).sample(SPINE_DIES, len(SPINE_DIES)):
        rig.send(each)
        rig.settled()
    [incident] = rig.settled()
    assert (incident.status, incident.records, incident.start) == ("open", 8, START)
    assert blamed(incident) == [("device_down", ["spine1"])]


def test_what_is_sent_again_is_not_doubled(rig):
    down = alert("InterfaceDown", "leaf1", ifName="Ethernet1/41")
    assert [rig.post(down, down).new, rig.post(down).new, rig.send(*SPINE_DIES).new, rig.send(*SPINE_DIES).new] == [
        1,
        0,
        8,
        0,
    ]
    assert len(rig.rows(tables.records)) == 9
    assert rig.post(down).incidents == [rig.settled()[0].id]


def test_faults_apart_in_time_or_place_stay_apart(rig):
    rig.send(uplink(0, "leaf1", "spine1"), port_state(5, "sw1", "Gi0/2"), uplink(9000, "leaf2", "spine2"))
    assert [each.roots[0].devices for each in rig.settled()] == [
        ["leaf1", "spine1"],
        ["sw1", "web1"],
        ["leaf2", "spine2"],
    ]


def test_routine_lines_and_warnings_open_no_incident(rig):
    assert rig.send(login(0, "leaf1"), commit(1, "leaf1")).incidents == []
    assert rig.settled() == []


def test_a_late_cause_adopts_earlier_symptoms(rig):
    rig.send(*SPINE_DIES[4:])
    [before] = rig.settled()
    rig.send(*CARD_FAILS)
    [after] = rig.settled()
    assert after.id == before.id and after.revision > before.revision
    assert blamed(before) != blamed(after) == [("linecard_failure", ["spine1"])]
    assert rig.diagnosis(after.id).accounting.explained == 9


def test_a_late_change_is_weighed_too(rig):
    rig.send(
        bgp(3, "leaf1", "spine1", "Down - Admin. shutdown"),
        bgp(3, "spine1", "leaf1", "Down - Peer closing down the session"),
    )
    [incident] = rig.settled()
    rig.send(commit(1, "leaf1"))
    rig.settled()
    assert any("CONFIG_I" in each.text and each.status == "explained" for each in rig.diagnosis(incident.id).evidence)


def test_incidents_merge_and_the_old_address_still_leads_there(rig):
    rig.send(uplink(0, "leaf1", "spine1"), port_state(2, "sw1", "Gi0/1"))
    first, second = rig.settled()
    rig.send(*SPINE_DIES)
    assert [each.id for each in rig.settled()] == [first.id]
    with rig.database.reading() as connection:
        assert incidents.find(connection, second.id).id == first.id


def test_it_closes_on_recovery_and_opens_again(rig):
    rig.send(*SPINE_DIES)
    assert [each.status for each in rig.settled()] == ["open"]
    rig.send(*SPINE_RETURNS)
    [closed] = rig.settled()
    assert (closed.status, closed.verdict) == ("closed", "fault") and "recovered" in closed.summary
    rig.send(uplink(5000, "leaf1", "spine1"))
    assert [each.status for each in rig.settled()] == ["closed", "open"]


def test_an_alert_that_resolves_closes_it_and_a_late_repeat_does_not_undo_that(rig):
    rig.post(alert("HostDown", "spine1"))
    assert [each.status for each in rig.settled()] == ["open"]
    rig.post(alert("HostDown", "spine1", end=7200))
    rig.post(alert("HostDown", "spine1"))
    assert [each.status for each in rig.settled()] == ["closed"]


def test_the_demo_fed_live_has_the_roots_of_its_files_though_one_clock_is_an_hour_off(database, tmp_path):
    write_incident(tmp_path / "demo")
    rig, lines = Rig(database, [str(tmp_path / "demo" / name) for name in TOPOLOGY]), logged_lines()
    for start in range(0, len(lines), 400):
        by_sender = {}
        for device, text in lines[start : start + 400]:
            by_sender.setdefault(device, []).append(text)
        rig.intake.take_syslog(by_sender, time.time())
        rig.settled()
    flap, storm = rig.settled()
    assert (blamed(flap), blamed(storm)) == ([("link_flap", ["office1"])], [("power_supply_failure", ["spine3"])])
    assert any("the clock of core2" in warning for warning in rig.diagnosis(storm.id).warnings)


def test_the_same_fault_an_hour_later_is_another_incident(rig):
    rig.send(uplink(0, "leaf1", "spine1"), uplink(3600, "leaf1", "spine1"))
    assert len(rig.settled()) == 2


def test_an_unknown_severe_message_is_inconclusive(rig):
    rig.send(line(0, "leaf1", "%ACME-1-MELTED: the widget melted"))
    assert [(each.verdict, each.roots) for each in rig.settled()] == [("inconclusive", [])]


def test_secrets_and_what_a_database_refuses_are_not_stored(rig):
    rig.send(line(0, "leaf1", "%PARSER-5-CFGLOG_LOGGEDCMD: User:ops logged command:snmp-server community hunter2x RO"))
    rig.post(alert("Host\0Down", "leaf\0\ud800", token="hunter2x"))
    rig.settled()
    assert len(rig.rows(tables.records)) == 2 and "hunter2x" not in repr(rig.rows(tables.records))


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b'{"alerts": 3}', b"\xff\xfe\x00", b"[" * 100_000, b"hello"])
def test_a_body_with_no_alerts_is_refused_with_a_hint(rig, body):
    with pytest.raises(InputError) as caught:
        rig.intake.take("alertmanager", body)
    assert caught.value.hint and not rig.rows(tables.records)


def test_generic_json_and_grafana(rig):
    row = {"time": "2025-03-04T09:15:00Z", "device": "leaf1", "interface": "Ethernet1/41", "name": "InterfaceDown"}
    grafana = {
        "orgId": 1,
        "status": "firing",
        "title": "x",
        "state": "alerting",
        "alerts": [alert("HostDown", "spine1")],
    }
    assert rig.intake.take("alerts", json.dumps(row).encode()).new == 1
    assert rig.intake.take("alerts", json.dumps([row | {"device": "leaf2"}]).encode()).new == 1
    assert rig.intake.take("grafana", json.dumps(grafana).encode()).new == 1
    assert [each.roots[0].devices for each in rig.settled()] == [["spine1"]]


def test_search_filters_and_pages(rig):
    rig.send(*(uplink(n * 10_001, LEAVES[n % 4], "spine2") for n in range(7)), uplink(9, "leaf1", "spine2", "up"))
    assert len(rig.settled()) == 7
    assert [
        rig.page(**wanted).total
        for wanted in ({"q": "LEAF2 link"}, {"q": "%"}, {"status": "closed"}, {"verdict": "healthy"})
    ] == [2, 0, 1, 0]
    seen, after = [], ""
    while after is not None:
        page = rig.page(limit=3, after=after)
        seen, after = seen + page.incidents, page.next
    assert seen == rig.page().incidents


def test_the_work_of_a_replica_that_died_is_taken_over_and_its_late_result_dropped(rig):
    rig.send(*SPINE_DIES)
    with rig.database.writing() as connection:
        dead = leases.claim(connection, time.time(), 0, True)
    assert not rig.diagnoser.step()
    with rig.database.writing() as connection:
        leases.renew(connection, [dead.owner], time.time() - 1)
    assert rig.settled()[0].verdict == "fault"
    with rig.database.reading() as connection:
        assert leases.still_held(connection, dead) is None


def test_a_diagnosis_that_fails_is_shown_and_tried_again(rig, monkeypatch):
    def crash(*_):
        raise WorkFailed("its process died")

    rig.send(*SPINE_DIES)
    with monkeypatch.context() as patch:
        patch.setattr("rootward.service.jobs.diagnose_incident", crash)
        rig.diagnoser.step()
    assert "its process died" in rig.page().incidents[0].error
    assert [(each.error, each.verdict) for each in rig.settled()] == [(None, "fault")]


def sent(rig):
    while True:
        with rig.database.writing() as connection:
            connection.execute(update(tables.outbox).values(due=0))
        if not rig.notifier.step():
            return


def test_the_team_hears_of_a_root_once(database, topology):
    with Chat(500, 429) as chat:
        rig = Rig(database, topology, chat.url)
        for lines in (SPINE_DIES[:4], SPINE_DIES[4:], CARD_FAILS[:1], SPINE_RETURNS):
            rig.send(*lines)
            [incident] = rig.settled()
            sent(rig)
    [text] = chat.texts
    assert "spine1 went down" in text and text.endswith(f"http://dashboard.example/incidents/{incident.id}")


def test_a_desk_port_calls_nobody_unless_a_monitor_watches_it(rig):
    rig.send(*(port_state(second, "leaf1", "Ethernet1/7", ("down", "up")[second % 2]) for second in range(21)))
    assert [each.verdict for each in rig.settled()] == ["fault"] and not rig.rows(tables.outbox)
    rig.post(alert("InterfaceDown", "leaf1", 30, ifName="Ethernet1/7"))
    rig.settled()
    assert len(rig.rows(tables.outbox)) == 1


def test_a_truncated_notification_is_logged_once(rig, caplog):
    caplog.clear()
    for _ in range(2):
        rig.intake.take(
            "alertmanager", json.dumps(webhook(alert("HostDown", "spine1")) | {"truncatedAlerts": 7}).encode()
        )
    assert ["raise max_alerts" in each.fields["first"] for each in caplog.records] == [True]


@pytest.mark.parametrize("status", [302, 404])
def test_a_webhook_that_refuses_or_redirects_is_left_alone(database, topology, status, caplog):
    with Chat(status) as chat:
        rig = Rig(database, topology, chat.url)
        rig.send(*SPINE_DIES)
        rig.settled()
        sent(rig)
    assert chat.texts == [] and "dropped" in caplog.text
    assert "s3cr3t" not in repr([vars(each) for each in caplog.records])


def test_a_webhook_that_does_not_answer_is_tried_again(database, topology, caplog):
    with Chat() as chat:
        rig = Rig(database, topology, chat.url)
    rig.send(*SPINE_DIES)
    rig.settled()
    assert rig.notifier.step()
    assert [row.tries for row in rig.rows(tables.outbox)] == [1]
    assert caplog.records[-1].fields["error"] == "no answer (ConnectError)"


def test_a_name_cannot_call_a_channel(database):
    with Chat() as chat:
        rig = Rig(database, [], chat.url)
        rig.post(alert("InterfaceDown", "leaf1", ifName="<!channel>@here"))
        rig.settled()
        sent(rig)
    assert "&lt;!channel&gt;@\u200bhere" in chat.texts[0] and "<" not in chat.texts[0]


def test_waiting_for_a_worker_does_not_put_off_the_next_diagnosis(rig, monkeypatch):
    """A worker can take long to start, or to get a processor. Only the work itself earns an incident a rest."""
    waited, run, wall, monotonic = [], Inline.run, time.time, time.monotonic

    def slow_to_start(*arguments):
        waited.append(1000)
        return run(*arguments)

    rig.send(*SPINE_DIES[4:])
    monkeypatch.setattr(time, "time", lambda: wall() + sum(waited))
    monkeypatch.setattr(time, "monotonic", lambda: monotonic() + sum(waited))
    monkeypatch.setattr(Inline, "run", slow_to_start)
    assert rig.diagnoser.step()
    rig.send(*CARD_FAILS)
    assert rig.diagnoser.step()
    assert blamed(rig.page().incidents[0]) == [("linecard_failure", ["spine1"])]


def test_an_upload_is_asked_about_through_its_own_configurations(rig):
    number = rig.diagnoser.upload(
        "configs.txt", "".join(f"{name}# show running-config\n{text}" for name, text in POLICY_LOOP.items()).encode()
    )
    [statement] = rig.diagnoser.ask(number, "can 10.1.1.10 reach 10.2.2.20?").statements
    assert "routing loop" in statement.text and statement.citations[-1].text == "set ip next-hop 10.0.0.1"
