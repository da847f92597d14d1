"""Logs, alerts, devices' output and KPIs in one graph."""

import pytest

import rootward
from rootward.demo.radio import DRIVE, write_drive
from tests.causal.incidents import acl_that_drops_bgp, alert, bgp_down, session, shut_port
from tests.state import outputs
from tests.support import LINKS, SPINES, commit, downlink, line, port_state, reached_from, roots

SHUT = ("interface_shutdown", "interface/r1/GigabitEthernet0/1")
SUPPLY = line(-3600, "r1", "%PLATFORM-2-PS_FAIL: Power supply 2 failed or shut down")


@pytest.fixture
def mixed(write):
    def mixed(lines, paste, *more, topology=None):
        return rootward.diagnose([write("in.log", lines), write("paste.txt", paste), *more], topology)

    return mixed


def chain(diagnosis):
    [cause] = diagnosis.causes
    return [cause.type, *(each.type for each in reached_from(diagnosis, cause.anomaly))]


def files_cited(diagnosis, kind):
    [anomaly] = (each for each in diagnosis.anomalies if each.type == kind)
    return {each.source.partition(":")[0] for each in diagnosis.evidence if each.id in anomaly.evidence}


def test_a_chain_crosses_signals_and_one_anomaly_cites_all_three(mixed, write):
    firing = write("alerts.json", alert("BGPSessionDown", "2025-03-04T09:18:00Z", instance="r1", peer="10.0.0.2"))
    diagnosis = mixed([commit(0, "r1"), bgp_down(120)], acl_that_drops_bgp(), firing)
    assert chain(diagnosis) == ["config_change", "bgp_acl_block", "bgp_session_down", "route_missing", "ping_failed"]
    assert files_cited(diagnosis, "bgp_session_down") == {"in.log", "alerts.json", "paste.txt"}
    [cause] = diagnosis.causes
    assert (cause.reason, cause.affected, f"{cause.start:%H:%M:%S}") == ("acl_deny", ["r1"], "09:15:00")
    assert cause.fix and "ACL" in diagnosis.summary


def test_what_breaks_a_session_explains_the_far_ends_report_too(mixed, write):
    far_end = line(119, "r2", "%BGP-5-ADJCHANGE: neighbor 10.0.0.1 Down BGP Notification sent hold time expired")
    topology = write("links.csv", "a_device,a_interface,b_device,b_interface\nr1,eth1,r2,Gi0/1\n")
    diagnosis = mixed([commit(0, "r1"), far_end, bgp_down(120)], acl_that_drops_bgp(), topology=topology)
    [acl] = (each for each in diagnosis.anomalies if each.type == "bgp_acl_block")
    ends = [each.device for each in reached_from(diagnosis, acl.id) if each.type == "bgp_session_down"]
    assert (sorted(ends), acl.start) == (["r1", "r2"], None)


def test_what_stops_pings_to_a_host_explains_its_monitors_alert_and_no_other(write):
    paste = outputs.session(
        *outputs.host("pc1", "10.1.1.11/24", "10.1.1.1"),
        *outputs.host("web", "10.1.2.11/24", "10.1.2.1", "02:00:00:00:00:0b"),
        ("pc1", "ping -c 3 10.1.2.11", outputs.ping("10.1.2.11", answered=0)),
        ("web", "nft list ruleset", outputs.nft("ip protocol icmp drop")),
    )
    acl = ("icmp_acl_block", "node/web")
    for host, others in (("web", []), ("mail", [("device_unreachable", "node/mail")])):
        firing = write("a.json", alert("BlackboxProbeFailed", "2025-03-04T09:18:00Z", instance=host, job="icmp"))
        assert roots(rootward.diagnose([write("paste.txt", paste), firing])) == [*others, acl]


def test_a_setting_is_dated_by_what_it_broke_and_a_commit_of_hours_before_is_not_its_cause(mixed):
    diagnosis = mixed([commit(-7200, "r1"), bgp_down(120)], acl_that_drops_bgp())
    assert chain(diagnosis)[0] == "bgp_acl_block"
    assert diagnosis.summary.endswith("since 09:17:00 UTC or earlier.")


def test_a_session_that_came_back_is_not_the_one_that_is_down_now(mixed):
    diagnosis = mixed([bgp_down(0), bgp_down(60, state="Up")], acl_that_drops_bgp())
    [cause] = diagnosis.causes
    assert (cause.type, cause.start) == ("bgp_acl_block", None)
    assert not any(each.status == "explained" for each in diagnosis.evidence if each.source.startswith("in.log"))


@pytest.mark.parametrize(
    "other", [[SUPPLY], [commit(-3600, "r1"), bgp_down(-3500, subnet=7)]], ids=["supply", "commit"]
)
def test_two_faults_on_one_device_that_nothing_links_are_two_roots(mixed, write, other):
    diagnosis = mixed(other, shut_port())
    alone = rootward.diagnose(write("alone.log", other))
    assert roots(diagnosis) == sorted([SHUT, *roots(alone)])
    assert next(cause for cause in diagnosis.causes if cause.type == SHUT[0]).start is None


def test_a_log_line_and_a_show_are_one_anomaly_however_they_write_the_port(mixed, write):
    logged = [line(0, "r1.example.net", "%LINK-5-CHANGED: Interface Gi0/1, changed state to administratively down")]
    diagnosis = mixed(logged, shut_port())
    assert roots(diagnosis) == [SHUT]
    assert files_cited(diagnosis, "interface_shutdown") == {"in.log", "paste.txt"}
    each_alone = [rootward.diagnose(name).causes[0].confidence for name in ("in.log", "paste.txt")]
    assert diagnosis.causes[0].confidence >= max(each_alone)
    assert "`configure terminal`, `interface GigabitEthernet0/1`, `no shutdown`, `end`" in diagnosis.causes[0].fix


def test_a_logged_loss_of_carrier_is_the_effect_of_the_port_that_output_shows_shut(mixed):
    diagnosis = mixed([port_state(0, "r1", "GigabitEthernet0/1")], shut_port())
    assert roots(diagnosis) == [SHUT]
    assert sorted(chain(diagnosis)[1:]) == ["link_down", "ping_failed"]


def test_an_effect_that_came_first_had_another_cause(mixed):
    shutting = "%LINK-5-CHANGED: Interface GigabitEthernet0/1, changed state to administratively down"
    table = "r1#show ip bgp summary\n" + outputs.summary(65001, ("10.0.0.2", 65002, "Idle")) + "\n"
    for second, is_its_effect in ((1, True), (-7200, False)):
        diagnosis = mixed([line(0, "r1", shutting), bgp_down(second, state="Down Interface flap")], shut_port() + table)
        assert ("bgp_session_down" in chain(diagnosis)) == is_its_effect


def test_a_device_that_answers_is_not_inferred_dead(mixed, write):
    lost = [downlink(0, spine, "leaf1") for spine in SPINES]
    three = LINKS + "leaf1,Ethernet1/43,spine3,Ethernet1/1\n"
    lost.append(downlink(0, "spine3", "leaf1"))
    topology = write("links.csv", three)
    assert roots(rootward.diagnose(write("in.log", lost), topology)) == [("device_down", "node/leaf1")]
    answering = session("leaf1", ("ip route", "10.9.0.0/24 dev eth9 proto kernel scope link src 10.9.0.1"))
    assert roots(mixed(lost, answering, topology=topology)) == [("linecard_failure", "node/leaf1")]


def test_an_inferred_root_loses_to_a_reported_cause_that_explains_as_much(diagnose):
    lost = [
        line(5, leaf, f"%BGP-5-ADJCHANGE: neighbor 10.1.{leaf[-1]}.0 Down hold time expired")
        for leaf in ("leaf1", "leaf2", "leaf3", "leaf4")
    ]
    devices = "device,address\n" + "".join(f"spine1,10.1.{number}.0\n" for number in range(1, 5))
    assert roots(diagnose(lost, devices=devices)) == [("routing_service_down", "node/spine1")]
    busy = line(0, "spine1", "%SYS-3-CPUHOG: Task is running for (9000)msecs")
    assert roots(diagnose([busy, *lost], devices=devices)) == [("cpu_high", "node/spine1")]


def test_a_radio_chain_is_a_path_in_the_same_graph(write, tmp_path):
    write_drive(tmp_path)
    diagnosis = rootward.diagnose([DRIVE, write("in.log", [SUPPLY])])
    supply, radio, *_ = diagnosis.causes
    assert (supply.type, radio.type) == ("power_supply_failure", "downlink_interference")
    assert [each.type for each in reached_from(diagnosis, radio.anomaly)] == radio.chain[1:]
    assert radio.reason == radio.chain[0] and radio.next_steps and radio.start < radio.recovered
    assert len({each.id for each in diagnosis.evidence}) == len(diagnosis.evidence)


def test_next_steps_are_in_the_syntax_of_the_platform_that_the_table_or_the_log_shows(diagnose):
    lost = [port_state(0, "leaf1", "Ethernet1/41")]
    for platform, command in (("nxos", "show interface Ethernet1/41"), ("eos", "show interfaces Ethernet1/41")):
        assert f"`{command}`" in " ".join(diagnose(lost, devices=f"device,platform\nleaf1,{platform}\n").next_steps)
    junos = line(
        0, "r9", "mib2d[1]: SNMP_TRAP_LINK_DOWN: ifIndex 5, ifAdminStatus up(1), ifOperStatus down(2), ifName xe-0/0/1"
    )
    assert "`show interfaces xe-0/0/1" in " ".join(diagnose([junos], links=None, devices=None).causes[0].next_steps)
    assert "`" not in " ".join(diagnose(lost).next_steps)
