"""Diagnoses of pasted output. Each case is a small network of our own making."""

import json
from functools import partial

import pytest

import rootward
from rootward.detect.state.checks.registry import CHECKS
from rootward.detect.state.detector import detect
from tests.state.outputs import address, config, host, nft, ping, rib, session, summary

PC1, WEB = host("pc1", "10.1.1.11/24", "10.1.1.1"), host("web", "10.1.2.11/24", "10.1.2.1", "02:00:00:00:00:0b")
TWIN = host("pc2", "10.1.1.11/24", "10.1.1.1", "02:00:00:00:00:0c")
LOST = ("pc1", "ping -c 3 10.1.2.11", ping("10.1.2.11", answered=0))
NO_ARP = ping("10.1.2.11", answered=0, error="From 10.1.1.11 icmp_seq=1 Destination Host Unreachable")
R1_LAN = [
    ("r1", "ip addr", address("10.1.1.1/24", "02:00:00:00:00:01")),
    ("r1", "show ip route", rib("C>* 10.1.1.0/24 is directly connected, eth0, 00:01:17")),
]
LINK = [
    ("r1", "ip addr", address("10.0.0.0/31", "02:00:00:00:00:01")),
    ("r2", "ip addr", address("10.0.0.1/31", "02:00:00:00:00:02")),
]
NO_OSPF = "Neighbor ID     Pri State           Up Time         Dead Time Address         Interface                        RXmtL RqstL DBsmL"
LISTENERS = "Netid State  Recv-Q Send-Q Local Address:Port Peer Address:Port Process\n"
SWITCH = 'x\n    Bridge br0\n        Controller "tcp:10.9.0.1:6653"\n        Port eth1\n            Interface eth1'


def ospf(name, *lines):
    return name, "show running-config", config(*lines)


def bgp(name, asn, peer, *settings):
    return (
        name,
        "show running-config",
        config(f"router bgp {asn}", *(f" neighbor {peer} {each}" for each in settings), "exit"),
    )


CASES = {
    "a port without carrier": ([("pc1", "ip addr", address("10.1.1.11/24", flags="NO-CARRIER,BROADCAST,UP")), LOST], "link_down", "interface/pc1/eth0"),
    "a port that comes back": ([("pc1", "ip addr", address("10.1.1.11/24", flags="BROADCAST")), LOST, ("pc1", "ip link", address(None))], "link_flap", "interface/pc1/eth0"),
    "no address": ([("pc1", "ip addr", address(None))], "host_missing_ip", "interface/pc1/eth0"),
    "one address twice": ([*PC1, *TWIN, LOST], "host_ip_conflict", "interface/pc1/eth0"),
    "one MAC twice": ([*PC1, *host("pc2", "10.1.1.12/24", "10.1.1.1")], "mac_address_conflict", "interface/pc1/eth0"),
    "a gateway that is no router": ([*host("pc1", "10.1.1.11/24", "10.1.1.254"), *R1_LAN, ("pc1", "ping -c 3 10.1.2.11", NO_ARP)], "host_incorrect_gateway", "node/pc1"),
    "the same from a lease": ([*host("pc1", "10.1.1.11/24", "10.1.1.254", more=" dynamic"), *R1_LAN, ("pc1", "ping -c 3 10.1.2.11", NO_ARP), ("dhcp", "cat /etc/dhcp/dhcpd.conf", "subnet 10.1.1.0 netmask 255.255.255.0 {\n range 10.1.1.10 10.1.1.99;\n option routers 10.1.1.254;\n}")], "dhcp_spoofed_gateway", "node/dhcp"),
    "a mask that swallows other LANs": ([("pc1", "ip addr", address("10.1.1.11/8")), *WEB, ("pc1", "ping -c 3 10.1.2.11", NO_ARP)], "host_incorrect_netmask", "interface/pc1/eth0"),
    "a fixed entry with another MAC": ([*PC1, *R1_LAN, ("pc1", "ip neigh", "10.1.1.1 dev eth0 lladdr 02:00:00:00:00:99 PERMANENT"), LOST], "arp_cache_poisoning", "node/pc1"),
    "an nftables rule at the far end": ([*PC1, *WEB, LOST, ("web", "nft list ruleset", nft("ip protocol icmp drop"))], "icmp_acl_block", "node/web"),
    "an iptables rule": ([*PC1, *WEB, ("pc1", "curl http://10.1.2.11/", "curl: (28) Failed to connect to 10.1.2.11 port 80: Timeout was reached"), ("web", "iptables -S", "-P INPUT ACCEPT\n-A INPUT -p tcp -m tcp --dport 80 -j DROP")], "http_acl_block", "node/web"),
    "a discard route": ([*PC1, LOST, ("r2", "show ip route", rib("S>* 10.1.2.0/24 [1/0] unreachable (blackhole), weight 1, 00:00:40"))], "host_static_blackhole", "node/r2"),
    "daemons that are gone": ([("r1", "vtysh -c 'show ip route'", "Exiting: failed to connect to any daemons.")], "frr_service_down", "node/r1"),
    "two ends that disagree on an AS number": ([*LINK, ("r1", "show bgp summary", summary(65001, ("10.0.0.1", 65002, "Idle"))), ("r2", "show bgp summary", summary(64512, ("10.0.0.0", 65001, "Idle")))], "bgp_asn_misconfig", "node/r1"),
    "a password at one end": ([*LINK, ("r1", "show bgp summary", summary(65001, ("10.0.0.1", 65002, "Connect"))), bgp("r1", 65001, "10.0.0.1", "remote-as 65002"), bgp("r2", 65002, "10.0.0.0", "remote-as 65001", "password hunter2")], "bgp_md5_password_mismatch", "node/r2"),
    "areas that differ": ([*LINK, ospf("r1", "router ospf", " network 10.0.0.0/31 area 0"), ospf("r2", "router ospf", " network 10.0.0.0/31 area 7"), ("r1", "show ip ospf neighbor", NO_OSPF)], "ospf_area_misconfiguration", "node/r2"),
    "a queue that damages": ([*PC1, ("pc1", "ping -c 3 10.1.2.11", ping("10.1.2.11", answered=1)), ("pc1", "tc qdisc show dev eth0", "qdisc netem 8001: root refcnt 2 limit 1000 corrupt 40%")], "link_packet_corruption", "interface/pc1/eth0"),
    "a down port under a BGP session": ([("r1", "ip addr", address("10.0.0.0/31", flags="NO-CARRIER,BROADCAST,UP")), ("r1", "show bgp summary", summary(65001, ("10.0.0.1", 65002, "Active")))], "link_down", "interface/r1/eth0"),
    "a controller on another port": ([("s1", "ovs-vsctl show", SWITCH), ("ctl", "ip addr", address("10.9.0.1/24")), ("ctl", "ss -tuln", LISTENERS + "tcp LISTEN 0 50 0.0.0.0:6633 0.0.0.0:*")], "southbound_port_mismatch", "node/ctl"),
    "a vendor's shut port": ([("r1", "show ip interface brief", "Interface              IP-Address      OK? Method Status                Protocol\nGigabitEthernet0/1     10.1.2.1        YES manual administratively down down"), ("r1", "show interfaces", "GigabitEthernet0/1 is administratively down, line protocol is down\n  Hardware is iGbE, address is 5254.0012.3456 (bia 5254.0012.3456)\n  Internet address is 10.1.2.1/24\n  MTU 1500 bytes, BW 1000000 Kbit/sec, DLY 10 usec,"), *PC1, LOST], "interface_shutdown", "interface/r1/GigabitEthernet0/1"),
}  # fmt: skip

HARMLESS = {
    "a rule for other traffic": [*PC1, *WEB, LOST, ("web", "nft list ruleset", nft("tcp dport 445 drop"))],
    "a rule behind one that accepts": [*PC1, *WEB, LOST, ("web", "nft list ruleset", nft("icmp type echo-request accept\n\t\tip protocol icmp drop"))],
    "a discard route for something else": [*PC1, LOST, ("r2", "show ip route", rib("S>* 198.18.0.0/15 [1/0] unreachable (blackhole), weight 1, 00:00:40"))],
    "a virtual gateway that answers": [*host("pc1", "10.1.1.11/24", "10.1.1.254"), *R1_LAN, ("pc1", "ip neigh", "10.1.1.254 dev eth0 lladdr 00:00:5e:00:01:01 REACHABLE"), LOST],
    "a spare port that is down": [*PC1, ("pc1", "ip link show eth1", address(None, "02:00:00:00:00:0f", "eth1", "BROADCAST")), LOST],
    "an unused port with an address": [*PC1, ("pc1", "ip addr show eth1", address("192.168.7.1/24", "02:00:00:00:00:0f", "eth1", "NO-CARRIER,BROADCAST,UP")), LOST],
    "a listing that grep cut short": [("pc1", "ip addr | grep -A1 eth0:", address(None)), LOST],
    "a retired neighbour": [("r1", "show bgp summary", summary(65001, ("10.0.0.1", 65002, "4"), ("10.0.9.1", 65009, "Idle (Admin)")))],
    "one private address, perhaps at two sites": [*PC1, *TWIN],
    "all is well": [*PC1, *WEB, ("pc1", "ping -c 3 10.1.2.11", ping("10.1.2.11"))],
}  # fmt: skip


@pytest.mark.parametrize(("commands", "kind", "resource"), CASES.values(), ids=CASES)
def test_the_cause_is_named_and_rests_on_lines_of_the_input(write, commands, kind, resource):
    diagnosis = rootward.diagnose(write("paste.txt", session(*commands)))
    assert [(cause.type, cause.resource) for cause in diagnosis.causes] == [(kind, resource)]
    assert diagnosis.causes[0].fix
    tally = diagnosis.accounting
    assert tally.read == len(commands) == tally.explained + tally.unrelated and tally.explained
    known = {record.id for record in diagnosis.evidence}
    assert all(anomaly.evidence and set(anomaly.evidence) <= known for anomaly in diagnosis.anomalies)


@pytest.mark.parametrize("commands", HARMLESS.values(), ids=HARMLESS)
def test_an_oddity_that_explains_nothing_is_no_cause_and_a_paste_is_never_healthy(write, commands):
    diagnosis = rootward.diagnose(write("paste.txt", session(*commands)))
    assert (diagnosis.verdict, diagnosis.causes) == ("inconclusive", [])
    assert any(step.startswith("On ") and "run: " in step for step in diagnosis.next_steps)


def test_the_next_commands_are_for_the_devices_that_the_failure_involves(write):
    diagnosis = rootward.diagnose(write("paste.txt", session(*PC1, *WEB, LOST)))
    assert [step.partition(",")[0] for step in diagnosis.next_steps] == ["On pc1", "On web"]
    assert all("nft list ruleset" in step for step in diagnosis.next_steps)


def test_a_topology_tells_which_link_is_down(write):
    links = write("links.csv", ["a_device,a_interface,b_device,b_interface", "pc1,eth0,sw1,Gi0/7"])
    diagnosis = rootward.diagnose(write("paste.txt", session(*CASES["a port without carrier"][0])), links)
    assert diagnosis.causes[0].resource == "link/pc1:eth0--sw1:Gi0/7"


@pytest.mark.parametrize(
    ("lost", "left_out", "is_outage"),
    [
        (range(100, 140), (), True),
        (range(5, 250, 8), (), False),
        (range(5, 250, 8), range(90, 170), False),
        (range(20, 60), range(90, 170), True),
    ],
)
def test_lines_cut_from_a_ping_are_no_outage(write, lost, left_out, is_outage):
    lines = ping("10.0.0.1", sent=250, answered=250).replace("250 received", f"{250 - len(lost)} received").split("\n")
    shown = "\n".join(line for number, line in enumerate(lines) if number not in lost and number not in left_out)
    links = write("links.csv", ["a_device,a_interface,b_device,b_interface", "r1,eth0,r2,eth0"])
    route = "10.0.0.0/31 dev eth0 proto kernel scope link"
    commands = [*LINK, ("r1", "ip route", route), ("r2", "ip route", route), ("r1", "ping -c 250 10.0.0.1", shown)]
    diagnosis = rootward.diagnose(write("paste.txt", session(*commands)), links)
    assert [cause.type for cause in diagnosis.causes] == ["link_flap"] * is_outage


@pytest.mark.parametrize(("percent", "found"), [("12.4", ["receiver_resource_contention"]), ("0.0", [])])
def test_jobs_that_have_only_just_begun_are_no_load(write, percent, found):
    table = "\n".join(["PID STAT %CPU COMMAND", *(f"{pid} R {percent} sudo -n job" for pid in range(100, 108))])
    refused = "curl: (28) Failed to connect to 10.1.2.11 port 80 after 5001 ms: Timeout was reached"
    commands = [*PC1, *WEB, ("pc1", "curl http://10.1.2.11/", refused), ("pc1", "ps -eo pid,stat,pcpu,args", table)]
    assert [cause.type for cause in rootward.diagnose(write("paste.txt", session(*commands))).causes] == found


def calls(*rows):
    return [json.dumps(row) for row in rows]


def shell(device, command, output, **more):
    return {"tool": "exec_shell", "args": {"host_name": device, "command": command}, "output": output} | more


def test_tool_calls_read_like_the_terminal(write):
    commands, kind, resource = CASES["an nftables rule at the far end"]
    [cause] = rootward.diagnose(write("run.jsonl", calls(*(shell(*each) for each in commands)))).causes
    assert (cause.type, cause.resource) == (kind, resource)


def test_output_that_may_be_anothers_blames_nobody_alone(write):
    rows = [
        shell(*LOST),
        shell(
            "r7",
            "tc qdisc show dev eth0",
            "qdisc tbf 1: root rate 30Kbit burst 64Kb lat 2s\n Sent 9 bytes 9 pkt (dropped 9, overlimits 9 requeues 0)",
        ),
    ]
    assert rootward.diagnose(write("sure.jsonl", calls(*rows))).causes[0].devices == ["r7"]
    rows[1]["unsure"] = True
    doubted = rootward.diagnose(write("unsure.jsonl", calls(*rows)))
    assert not doubted.causes and ["r7"] in [each.devices for each in doubted.alternatives]


def test_a_tools_own_error_is_no_fault_of_the_device_unless_it_says_so(write):
    def verdict(error):
        row = {
            "tool": "get_host_net_config",
            "args": {"host_name": "pc1"},
            "output": f"Error executing tool get_host_net_config: {error}",
        }
        diagnosis = rootward.diagnose(write("run.jsonl", calls({"task": "Hosts: pc1, pc2"}, row)))
        return [cause.type for cause in diagnosis.causes]

    assert verdict("unexpected keyword argument") == []
    assert verdict('409 Conflict ("container 6fbc8f is paused, unpause the container before exec")') == ["host_crash"]


def test_cabling_that_the_evidence_contradicts_is_not_used(write):
    task = {"task": "Hosts: pc1\nRouters: r1\nTopology: (r1:eth0, pc1:eth0)"}
    ports = address("10.0.0.0/31", "02:00:00:00:00:01") + "\n" + address("10.1.1.1/24", "02:00:00:00:00:02", "eth5")
    rows = [task, *(shell(*each) for each in (*PC1, LOST)), shell("r1", "ip addr", ports)]
    assert not rootward.diagnose(write("run.jsonl", calls(*rows))).causes


def test_logs_and_output_make_one_diagnosis(write):
    log = "Dec 20 10:00:00 r1 bgpd[7]: %ADJCHANGE: neighbor 10.0.0.1(r2) in vrf default Down BGP Notification send"
    paste = write("paste.txt", session(*CASES["a password at one end"][0]))
    diagnosis = rootward.diagnose([write("r1.log", [log]), paste], year=2025)
    assert [cause.type for cause in diagnosis.causes] == ["bgp_md5_password_mismatch"]
    assert diagnosis.accounting.read == 6 and f"{diagnosis.causes[0].start:%H:%M}" == "10:00"
    names = [each.id for each in (*diagnosis.anomalies, *diagnosis.evidence)]
    assert len(set(names)) == len(names)
    assert {name for edge in diagnosis.edges for name in (edge.cause, edge.effect)} <= set(names)
    assert "hunter2" not in json.dumps(diagnosis.to_dict())


@pytest.mark.parametrize(
    ("theirs", "differs"),
    [("7 0822455D0A16", False), ("cisco", False), ("7 0822455D0A17", True), ("5 $1$aa$bbbbbbbb", False)],
)
def test_the_two_ends_of_a_session_are_compared_by_their_real_passwords(write, theirs, differs):
    ends = [
        ("r1", 65001, "10.0.0.1", "remote-as 65002", "password 7 02050D480809"),
        ("r2", 65002, "10.0.0.0", "remote-as 65001", f"password {theirs}"),
    ]
    commands = [*CASES["a password at one end"][0][:-2], *(bgp(*end) for end in ends)]
    diagnosis = rootward.diagnose(write("paste.txt", session(*commands)))
    assert ("bgp_md5_password_mismatch" in [cause.type for cause in diagnosis.causes]) == differs


@pytest.mark.parametrize("commands", [case[0] for case in CASES.values()], ids=CASES)
def test_the_order_of_the_checks_changes_nothing(write, monkeypatch, commands):
    file = write("paste.txt", session(*commands))
    usual = rootward.diagnose(file)
    monkeypatch.setattr("rootward.pipeline.state.detect", partial(detect, checks=CHECKS[::-1]))
    reversed_order = rootward.diagnose(file)
    assert reversed_order.causes == usual.causes
    assert reversed_order.edges == usual.edges
