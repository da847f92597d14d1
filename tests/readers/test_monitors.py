"""What monitoring systems and log stores reply, read to the last row."""

import json

import pytest

from tests.support import LINKS, bgp, uplink

DOWN = "%LINK-3-UPDOWN: Interface Ethernet1/41, changed state to down"
LOGIN = "%SYS-6-LOGOUT: User ops has exited tty session 2"
T, Z = "2025-03-04T09:15:02Z", "2025-03-04T09:15:02.000Z"
ROWS = [{"timestamp": T, "source": "leaf2", "message": LOGIN}, {"timestamp": T, "source": "leaf1", "message": DOWN}]
ARRAYS = [list(row.values()) for row in ROWS]

REPLIES = {
    "Graylog": {"query": "*", "used_indices": [{"index_name": "g_3", "begin": T}], "messages": [{"message": row, "index": "g_3"} for row in ROWS],
                "fields": ["source"], "time": 12, "total_results": 2, "from": T, "to": T},
    "Graylog's search scripting": {"schema": [{"field": name} for name in ROWS[0]], "datarows": ARRAYS},
    "LibreNMS syslog": {"status": "ok", "message": "", "count": 2, "total": "2", "logs": [
        {"hostname": row["source"], "timestamp": T, "program": row["message"].partition(": ")[0], "msg": row["message"].partition(": ")[2]} for row in ROWS]},
    "OpenSearch": {"took": 3, "hits": {"total": {"value": 2}, "hits": [{"_id": "a", "_source": {"@timestamp": T, "host": {"name": row["source"]}, "message": row["message"]}} for row in ROWS]}},
    "Splunk": {"preview": False, "messages": [], "fields": ["_time", "host", "_raw"], "rows": ARRAYS},
    "InfluxDB": {"results": [{"statement_id": 0, "series": [{"name": "syslog", "columns": ["time", "host", "message"], "values": ARRAYS}]}]},
    "Loki": {"status": "success", "data": {"result": [{"stream": {"host": row["source"]}, "values": [["1741079702000000000", row["message"]]]} for row in ROWS]}},
    "two lists": {"cleared": ROWS[:1], "active": ROWS[1:]},
    "grouped by device": [{"host": row["source"], "events": [{"time": T, "text": row["message"]}]} for row in ROWS],
    "keyed by id": {"status": "ok", "events": {"17": ROWS[0], "18": ROWS[1]}},
    "rows of two shapes": [ROWS[0], {"raised at": T, "node": "leaf1", "summary": DOWN}],
}  # fmt: skip


@pytest.mark.parametrize("reply", REPLIES.values(), ids=REPLIES)
def test_every_row_of_a_reply_is_read(read, reply):
    records = read(json.dumps(reply, indent=1))["evidence"]
    assert [(each["device"], each["meaning"], each["time"]) for each in records] == [
        ("leaf2", "routine", Z),
        ("leaf1", "link_down", Z),
    ]


@pytest.mark.parametrize(
    "more", [{"total_results": 900}, {"next": "https://nms.example/?page=2"}, {"others": [{"what": "?"}]}]
)
def test_a_reply_that_is_not_all_there_or_not_all_read_is_not_healthy(diagnose, more):
    assert diagnose(json.dumps({"messages": ROWS[:1]})).verdict == "healthy"
    assert diagnose(json.dumps({"messages": ROWS[:1]} | more)).verdict == "inconclusive"


def places(result):
    return [(each["device"], each["interface"], each["meaning"]) for each in result["evidence"]]


def test_librenms_lists_the_ports_of_an_alert_and_ends_it_with_state_0(read):
    alert = {"hostname": "leaf1", "name": "Port status up/down", "severity": "critical", "timestamp": T}
    faults = {"1": {"ifName": "Ethernet1/41"}, "2": {"ifName": "Ethernet1/42"}}
    result = read(json.dumps([alert | {"state": 1, "faults": faults}, alert | {"state": 0, "faults": [faults["2"]]}]))
    assert places(result) == [
        ("leaf1", "Ethernet1/41", "link_down"),
        ("leaf1", "Ethernet1/42", "link_down"),
        ("leaf1", "Ethernet1/42", "ends link_down"),
    ]


def alert(name, time=T, /, **labels):
    return json.dumps(
        {"status": "firing", "alerts": [{"status": "firing", "labels": {"alertname": name} | labels, "startsAt": time}]}
    )


@pytest.mark.parametrize(
    ("labels", "port"),
    [({"target": "leaf1", "name": "Ethernet1/41"}, "Ethernet1/41"), ({"instance": "leaf1", "source_port": "Eth1/41", "rack": "e12"}, "Eth1/41"),
     ({"instance": "leaf1", "ifIndex": "41"}, "ifIndex41"), ({"instance": "prom:9090", "exported_instance": "leaf1", "if_name": "xe-0/0/1"}, "xe-0/0/1")],
)  # fmt: skip
def test_the_port_of_an_alert_under_any_label(read, labels, port):
    assert places(read(alert("InterfaceDown", **labels))) == [("leaf1", port, "link_down")]


def test_an_alert_that_names_no_port_is_not_about_the_whole_device(diagnose):
    assert diagnose(alert("InterfaceDown", instance="leaf1")).summary.startswith("A port of leaf1 went down")


def test_a_zabbix_webhook_ends_its_problem(read):
    problem = {"host_name": "leaf1", "event_name": "Interface Eth1/41(): Link down", "event_date": "2025.03.04", "event_time": "09:15:02", "event_value": "1",
               "event_recovery_date": "{EVENT.RECOVERY.DATE}", "event_recovery_time": "{EVENT.RECOVERY.TIME}"}  # fmt: skip
    recovery = problem | {"event_value": "0", "event_recovery_date": "2025.03.04", "event_recovery_time": "09:25:00"}
    [record] = read([json.dumps(problem), json.dumps(recovery)])["evidence"]
    assert (record["meaning"], record["time"], record["end"]) == ("link_down", Z, "2025-03-04T09:25:00.000Z")


def test_zabbix_problems_name_no_host_unless_a_tag_does(read):
    problem = {"eventid": "1", "clock": "1741079702", "name": "Unavailable by ICMP ping", "r_eventid": "0"}
    assert "ask event.get, with selectHosts" in read(json.dumps({"result": [problem]}))["warnings"][0]
    tagged = read(
        json.dumps(
            {"result": {"1": problem | {"tags": [{"tag": "scope", "value": "x"}, {"tag": "host", "value": "leaf1"}]}}}
        )
    )
    assert (tagged["evidence"][0]["device"], tagged["warnings"]) == ("leaf1", [])


@pytest.mark.parametrize("received", ["2025-03-04T09:15:40Z", "2025-03-04T11:40:00Z"])
@pytest.mark.parametrize("message", [DOWN, "kernel: e1000e: eth0 NIC Link is Down"])
def test_a_shipped_line_keeps_its_own_host_and_time(read, received, message):
    [record] = read(
        json.dumps({"host": "collector", "timestamp": received, "message": f"Mar  4 09:15:02 leaf1 {message}"})
    )["evidence"]
    assert (record["device"], record["time"], record["meaning"]) == ("leaf1", Z, "link_down")


def local(line, hours):
    return line.replace("T09:", f"T{9 + hours:02}:").replace("+00:00", "")


@pytest.mark.parametrize("hours", [-7, 1, 9])
@pytest.mark.parametrize("name", ["InterfaceDown", "BGPSessionDown"])
def test_a_log_in_local_time_is_put_right_by_an_alert(cli, write, hours, name):
    write("in/a.log", [local(uplink(2, "leaf1", "spine1"), hours), local(bgp(400, "leaf3", "spine2"), hours)])
    labels = {"ifName": "Ethernet1/41"} if name == "InterfaceDown" else {"peer": "spine1"}
    write("in/b.json", alert(name, "2025-03-04T09:16:10Z", instance="leaf1", **labels))
    result = cli("diagnose", "in", "-t", write("links.csv", LINKS), "--format", "json").json()
    assert [each["time"][11:16] for each in result["evidence"]] == ["09:15", "09:16", "09:21"]
    assert result["accounting"]["explained"] >= 2 and "read as local time" in result["warnings"][0]
    as_given = cli("read", "in", "-t", "links.csv", "--timezone", "+00:00", "--format", "json").json()
    assert as_given["evidence"][0]["time"][11:13] == f"{9 + hours:02}"


@pytest.mark.parametrize(
    ("lines", "port"), [([1], "Ethernet1/42"), ([0, 1], "Ethernet1/41")], ids=["another port", "it fits as it is"]
)
def test_a_log_is_not_moved_on_a_coincidence(cli, write, lines, port):
    write("in/a.log", [local(uplink(2, "leaf1", "spine1"), hours) for hours in lines])
    write("in/b.json", alert("InterfaceDown", "2025-03-04T09:16:10Z", instance="leaf1", ifName=port))
    assert cli("read", "in", "-t", write("links.csv", LINKS), "--format", "json").json()["warnings"] == []
