"""Alerts, history and topologies, on stand-ins for Alertmanager, LibreNMS, Zabbix, NetBox and Nautobot."""

import pytest

from rootward.sources import zabbix as zabbix_source
from tests.sources import servers
from tests.sources.servers import LINK, LINK_FAILS, LOGINS, OPTIONS, Reply, T, alert, alertmanager, librenms, local
from tests.support import roots


@pytest.fixture
def logs(write):
    def logs(lines):
        write("site/logs/all.log", lines)
        return "logs"

    return logs


def test_that_no_alert_fires_is_no_failure_and_alone_no_health(diagnose, server, logs):
    quiet = server(alertmanager(alert("Watchdog", "prometheus", -9e5, severity="none"))).url
    assert diagnose(alertmanager=quiet, folder=logs(LOGINS)).verdict == "healthy"
    for url in (quiet, server(alertmanager()).url):
        alone = diagnose(alertmanager=url)
        assert alone.verdict == "inconclusive" and "that no alert fires does not show health" in alone.summary


def test_an_alert_from_before_the_window_is_no_root_but_rules_out_health(diagnose, server, logs):
    diagnosis = diagnose(
        alertmanager=server(alertmanager(alert("InstanceDown", "leaf3", -9000))).url, folder=logs(LOGINS)
    )
    assert diagnosis.verdict == "inconclusive"
    assert "InstanceDown on leaf3 has been firing since before the window" in diagnosis.summary


def test_any_label_may_name_the_device(diagnose, server):
    alerts = server(alertmanager(alert("InstanceDown", "exporter:9116", box="leaf3"))).url
    assert [each.device for each in diagnose(alertmanager={"url": alerts, "device_field": "box"}).evidence] == ["leaf3"]


def changed(second, device, state, *ports):
    details = {"rule": [{"ifName": port, "community": "c0mmun1ty"} for port in ports]} if ports else None
    return {"device_id": servers.NUMBERS[device], "rule_id": 2, "state": state, "time_logged": local(second), "details": details}  # fmt: skip


def test_librenms_logs_each_change_of_an_alert_with_all_its_ports(cli, site, server):
    log = [
        changed(0, "leaf1", 1, "Ethernet1/41"),
        changed(10, "leaf1", 2),
        changed(60, "leaf1", 3, "Ethernet1/41", "Ethernet1/42"),
        changed(120, "leaf1", 4, "Ethernet1/42"),
        changed(180, "leaf1", 0),
    ]
    lasting = [{"hostname": "192.0.2.3", "device_id": 3, "rule_id": 1, "state": 2, "timestamp": local(-9000)}]
    path = site({"timezone": "Europe/Paris"}, librenms={"url": server(librenms([], log, lasting)).url, "use": "alerts"})
    diagnosis = cli("diagnose", "--site", path, *OPTIONS, "--format", "json", "--save", "out")
    assert "Devices up/down on leaf3 has been firing since before" in diagnosis.json()["blind_spots"][0]
    assert [(each["time"][11:19], each["interface"], each["meaning"]) for each in cli("read", "out", "--format", "json").json()["evidence"]] == [
        ("09:15:00", "Ethernet1/41", "link_down"),
        ("09:16:00", "Ethernet1/42", "link_down"),
        ("09:17:00", "Ethernet1/41", "ends link_down"),
        ("09:18:00", "Ethernet1/42", "ends link_down"),
    ]  # fmt: skip


@pytest.fixture
def topology(cli, site):
    def topology(**sources):
        assert cli("diagnose", "--site", site({"topology": None}, **sources), *OPTIONS, "--save", "out").status == 0
        return cli("read", "out", "--format", "json").json()

    return topology


@pytest.mark.parametrize("has_links", [True, False])
def test_librenms_gives_the_links_that_it_discovered(topology, server, has_links):
    found = topology(librenms={"url": server(librenms(has_links=has_links)).url, "use": "topology"})
    links = [
        [["isp-pe", "xe-0/0/0"], ["spine1", "Ethernet1/9"]],
        [["leaf1", "Ethernet1/41"], ["spine1", "Ethernet1/1"]],
    ]
    assert (
        sorted(found["links"]) == (links if has_links else []) and "leaf4" in found["devices"] and not found["warnings"]
    )


def problem(number, second, host, port, recovery=0):
    event = {"eventid": str(number), "r_eventid": str(recovery), "clock": str(int(T + second)), "value": "1", "severity": "3"}  # fmt: skip
    return event | {"name": f"Interface {port}(): Link down", "hosts": [{"host": host}], "tags": [{"tag": "interface", "value": port}]}  # fmt: skip


EVENTS = [
    problem(1, 0, "leaf1", "Ethernet1/41", 3),
    problem(2, 0, "spine1", "Ethernet1/1", 4),
    *({"eventid": number, "clock": str(int(T + 300)), "value": "0"} for number in "34"),
]
HISTORY = [
    (host, port, key, [(T + second, 2 if port in ("Ethernet1/41", "Ethernet1/1") and second > 0 else 1) for second in range(-9000, 900, 60)])
    for host, port in (("leaf1", "Ethernet1/41"), ("spine1", "Ethernet1/1"), ("leaf2", "Ethernet1/42"), ("leaf3", "Ethernet1/42"))
    for key in ["net.if.status[ifOperStatus.3]"]
] + [("leaf4", "", "net.if.our.own[3]", [(T, 1)])]  # fmt: skip


@pytest.fixture
def zabbix(server, monkeypatch):
    monkeypatch.setenv("TOKEN", "0123456789abcdef")
    monkeypatch.setattr(zabbix_source, "_PAGE", 1)

    def zabbix(version="7.0.5", events=(), history=(), **settings):
        answer = servers.zabbix(version, "0123456789abcdef", events, history)
        return {"url": server(answer).url, "token_env": "TOKEN"} | settings

    return zabbix


@pytest.mark.parametrize("version", ["6.0.14", "7.2.1"])
def test_zabbix_gives_each_problem_with_its_end(diagnose, zabbix, version):
    diagnosis = diagnose(zabbix=zabbix(version, EVENTS, use="alerts", groups="Network"))
    assert roots(diagnosis) == [("link_down", LINK)] and diagnosis.causes[0].recovered
    assert diagnosis.accounting.read == 2 and not diagnosis.warnings


def test_zabbix_gives_the_history_of_the_items_that_a_pack_knows(diagnose, zabbix):
    diagnosis = diagnose(zabbix=zabbix(history=HISTORY))
    assert roots(diagnosis) == [("link_down", LINK)] and (diagnosis.accounting.read, diagnosis.accounting.unread) == (
        4,
        0,
    )
    narrow = diagnose(zabbix=zabbix(events=EVENTS[:1], history=HISTORY, cap=3))
    assert narrow.accounting.read == 3 and "has more series than its cap" in narrow.blind_spots[0]


def test_what_zabbix_cannot_give(diagnose, zabbix, monkeypatch):
    assert "zabbix has no series" in diagnose(zabbix=zabbix()).summary
    assert "its cap of 1 problems" in diagnose(zabbix=zabbix(events=EVENTS, cap=1, use="alerts")).blind_spots[0]
    assert "its cap of 2 items" in diagnose(zabbix=zabbix(history=HISTORY, cap=2)).blind_spots[0]
    assert 'no host group "Nets"' in diagnose(zabbix=zabbix(groups="Nets")).summary
    monkeypatch.setenv("TOKEN", "fedcba9876543210")
    assert "zabbix gave no alerts: Invalid params. Not authorized." in diagnose(zabbix=zabbix()).summary


NAMES = dict(enumerate(["leaf1", "leaf2", "leaf3", "spine1", "spine2"], 1))
PORTS = {
    11: (1, "Ethernet1/41", 12),
    12: (4, "Ethernet1/1", 11),
    13: (2, "Ethernet1/41", 14),
    14: (4, "Ethernet1/2", 13),
}


def netbox_port(number):
    device, name, _ = PORTS[number]
    return {"id": number, "name": name, "device": {"id": device, "name": NAMES[device]}}


INVENTORIES = {
    "netbox": {
        "dcim/devices": [{"id": number, "name": name, "site": {"name": "ams1"}, "custom_fields": {"ro": "hunter2"}} for number, name in NAMES.items()],
        "dcim/interfaces": [netbox_port(number) | {"connected_endpoints": [netbox_port(far)], "connected_endpoints_type": "dcim.interface"} for number, (*_, far) in PORTS.items()],
        "ipam/ip-addresses": [{"id": 21, "address": "192.0.2.1/24", "assigned_object": netbox_port(11)}],
    },
    "nautobot": {
        "dcim/devices": [{"id": f"d{number}", "name": name, "location": {"name": "ams1"}, "local_config_context_data": {"ro": "hunter2"}} for number, name in NAMES.items()],
        "dcim/interfaces": [{"id": f"p{number}", "name": name, "device": {"id": f"d{device}"}, "lag": None, "connected_endpoint": {"id": f"p{far}"}, "connected_endpoint_reachable": True} for number, (device, name, far) in PORTS.items()],
        "ipam/ip-addresses": [{"id": "a1", "address": "192.0.2.1/24", "interfaces": [{"id": "p11"}]}],
    },
}  # fmt: skip


@pytest.mark.parametrize("name", INVENTORIES)
def test_a_topology_is_paged_by_offset_and_its_links_are_not_followed(topology, server, logs, tmp_path, name):
    elsewhere = server(lambda asked: Reply(500))
    inventory = server(servers.paged(INVENTORIES[name], elsewhere.url))
    by_address = logs([each.replace(" leaf1 ", " 192.0.2.1 ") for each in LINK_FAILS])
    found = topology(folder=by_address, **{name: {"url": inventory.url, "only": {"tag": ["a&b", "c"]}}})
    assert sorted(found["devices"]) == list(NAMES.values()) and len(found["links"]) == 2 and not found["warnings"]
    assert found["evidence"][0]["device"] == "leaf1" and not elsewhere.asked
    assert inventory.asked[0].query["tag"] == ["a&b", "c"] and len(inventory.asked[3].query["device_id"]) == 5
    assert not any("hunter2" in each.read_text() for each in (tmp_path / "out").rglob("*") if each.is_file())


@pytest.mark.parametrize("name", INVENTORIES)
def test_half_a_topology_is_not_used(diagnose, server, logs, name):
    whole = servers.paged(INVENTORIES[name], "https://netbox.example")
    broken = server(lambda asked: Reply(500) if "ipam" in asked.path else whole(asked)).url
    empty = server(servers.paged({}, "")).url
    for settings, said in ((broken, "gave no topology"), (empty, "has no devices"), ({"url": server(whole).url, "cap": 4}, "5 records in dcim/devices")):  # fmt: skip
        diagnosis = diagnose({"topology": None}, folder=logs(LINK_FAILS), **{name: settings})
        assert diagnosis.verdict == "fault" and said in diagnosis.blind_spots[0]
        assert "leaf2" not in str(diagnosis.topology)


def test_an_inventory_gives_its_devices_and_links_but_no_login(cli, site, write, logs, tmp_path):
    hosts = "[all]\nleaf1 ansible_host=192.0.2.1 ansible_user=netops ansible_password=hunter2\nspine1 ansible_host=192.0.2.5\n"
    write("site/hosts.ini", hosts)
    path = site(
        {"inventory": "hosts.ini"}, folder=logs([each.replace(" leaf1 ", " 192.0.2.1 ") for each in LINK_FAILS])
    )
    assert (
        cli("diagnose", "--site", path, *OPTIONS, "--format", "json", "--save", "out").json()["causes"][0]["resource"]
        == LINK
    )
    saved = "".join(each.read_text() for each in (tmp_path / "out").rglob("*") if each.is_file())
    assert "192.0.2.5" in saved and "hunter2" not in saved and "netops" not in saved
