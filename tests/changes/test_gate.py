"""Proposed configurations against running ones, with nothing else to go on."""

import re
from functools import reduce

import pytest

import rootward
from rootward.util.errors import InputError
from tests.changes.network import CONFIGS, R3, R3_SET, at_the_end, changed, diagnose, guilty, losses, statuses, under

WEB = R3[R3.index("            term web") : R3.index("            term no-tcp")]

HARMLESS = {
    "nothing": [],
    "what differs on every save": [("r1", "1490", "1533"), ("r1", "17179738", "17179801"), ("r3", "08:00", "09:30")],
    "a description": [under("r1", "interface GigabitEthernet0/1", "description to r2")],
    "a Junos description": [("r3", "    ge-0/0/0 {\n", '    ge-0/0/0 {\n        description "to r1";\n')],
    "NTP, SNMP and a banner": [at_the_end("r1", "ntp server 10.3.3.5", "snmp-server location Hall", "banner motd ^C", "no ip routing", "^C")],
    "an unused ACL": [at_the_end("r1", "ip access-list extended NEW", " deny ip any any fragments dscp ef")],
    "an unused route map": [at_the_end("r2", "route-map NEW deny 10", "   match ip address prefix-list NONE")],
    "an ACL that permits all": [at_the_end("r1", "ip access-list extended ALL", " permit ip any any"), under("r1", "interface GigabitEthernet0/1", "ip access-group ALL in")],
    "an ACL that denies nobody": [("r1", " permit ip 10.1.1.0", " deny ip 192.0.2.0 0.0.0.255 any\n permit ip 10.1.1.0")],
    "a wider ACL": [("r1", " deny tcp any host 10.3.3.10 eq 22\n", "")],
    "a new loopback": [at_the_end("r1", "interface Loopback7", " ip address 10.255.7.1 255.255.255.255")],
    "a spare port shut": [under("sw1", "interface GigabitEthernet0/4", "shutdown"), under("r1", "interface GigabitEthernet0/4", "shutdown")],
    "a subnet that the default route still leads to": [("r1", " network 10.1.1.0 0.0.0.255 area 0\n", "")],
    "a cost": [under("r1", "interface GigabitEthernet0/2", "ip ospf cost 500")],
    "timers at both ends": [under("r1", "interface GigabitEthernet0/1", "ip ospf hello-interval 5", "ip ospf dead-interval 20"), under("r2", "interface Ethernet1", "ip ospf hello-interval 5", "ip ospf dead-interval 20")],
    "a link renumbered at both ends": [("r1", "10.0.12.1", "10.0.99.1"), ("r2", "10.0.12.2", "10.0.99.2")],
    "an unused VLAN pruned": [("sw1", "20,30,40", "20,30")],
    "a new VLAN": [("r2", "vlan 40\n!", "vlan 40\n!\nvlan 50\n!"), ("r2", "20,30,40", "20,30,40,50")],
    "a null route for nobody": [at_the_end("r1", "ip route 192.0.2.0 255.255.255.0 Null0")],
    "a wider prefix list": [at_the_end("r1", "ip prefix-list OURS seq 10 permit 203.0.113.0/25")],
    "a port that stays shut": [at_the_end("r1", "interface GigabitEthernet0/9", " service-policy output SLOW", " shutdown")],
    "another spelling": [("r1", "interface GigabitEthernet0/3\n ip address", "int Gi0/3\n   ip add"), ("r2", "area 0.0.0.0", "area 0")],
    "stanzas in another order": [("r2", "interface Loopback0\n   ip address 10.255.0.2/32\n!\n", ""), at_the_end("r2", "interface Loopback0", "   ip address 10.255.0.2/32")],
    "Junos as set lines": [("r3", R3, R3_SET)],
}  # fmt: skip

# Each with its guilty lines, and words of what is lost.
FAULTS = {
    "a link shut": ([under("r1", "interface GigabitEthernet0/1", "shutdown")], ["+shutdown"], "OSPF adjacency between r1 and r2"),
    "a hello interval": ([under("r2", "interface Ethernet2", "ip ospf hello-interval 5")], ["+ip ospf hello-interval 5"], "r2 and r3"),
    "a network statement gone": ([("r2", "   network 10.2.0.0/16 area 0.0.0.0\n", "")], ["-network 10.2.0.0/16 area 0.0.0.0"], "10.2.20.0/24 is no longer reached from r1 and r3"),
    "a permit gone": ([("r1", " permit ip 10.9.0.0 0.0.255.255 any\n", "")], ["-permit ip 10.9.0.0 0.0.255.255 any"], "between 10.9.0.10 and"),
    "one port denied": ([("r1", " permit ip 10.1.1.0", " deny udp any any eq 53\n permit ip 10.1.1.0")], ["+deny udp any any eq 53"], "udp/53 from 10.1.1.10"),
    "a filter on a link": (
        [at_the_end("r1", "ip access-list extended WAN", " deny ospf any any", " permit ip any any"), under("r1", "interface GigabitEthernet0/2", "ip access-group WAN in")],
        ["+ip access-group WAN in", "+deny ospf any any"], "OSPF adjacency between r1 and r3"),
    "a VLAN left off a trunk": ([("sw1", "20,30,40", "20,40")], ["-switchport trunk allowed vlan 20,30,40", "+switchport trunk allowed vlan 20,40"], "no longer carries VLAN 30"),
    "a VLAN deleted": ([("sw1", "vlan 30\nvlan 40\n!", "vlan 40\n!")], ["-vlan 30"], "VLAN 30"),
    "the ISP's AS": ([("r1", "remote-as 64500", "remote-as 64501")], ["-neighbor 198.51.100.1 remote-as 64500", "+neighbor 198.51.100.1 remote-as 64501"], "198.51.100.1"),
    "the ISP's password": ([("r1", "one-secret", "two-secret")], None, "198.51.100.1"),
    "our prefix not announced": ([("r1", "permit 203.0.113.0/24", "permit 203.0.114.0/24")], None, "no longer announces 203.0.113.0/24 to 198.51.100.1"),
    "a null route over a LAN": ([at_the_end("r1", "ip route 10.3.3.0 255.255.255.128 Null0")], ["+ip route 10.3.3.0 255.255.255.128 Null0"], "10.3.3.0/25 is no longer reached from r1"),
    "a backup route gone": ([("r1", "ip route 10.9.0.0 255.255.0.0 10.1.1.253 200\n", "")], ["-ip route 10.9.0.0 255.255.0.0 10.1.1.253 200"], "one origin or static route fewer"),
    "the default no longer originated": ([("r1", " default-information originate always\n", "")], ["-default-information originate always"], "0.0.0.0/0"),
    "a whole process gone": ([("r2", CONFIGS["r2"][CONFIGS["r2"].index("router ospf") : -6], "")], None, "r2 and r3"),
    "Junos: disabled": ([("r3", "    ge-0/0/1 {\n", "    ge-0/0/1 {\n        disable;\n")], ["+disable;"], "r2 and r3"),
    "Junos: inactive": ([("r3", "interface ge-0/0/2.0 {", "inactive: interface ge-0/0/2.0 {")], ["-interface ge-0/0/2.0 {", "+inactive: interface ge-0/0/2.0 {"], "10.3.3.0/24"),
    "Junos: a term moved": ([("r3", WEB, ""), ("r3", "            term rest", WEB + "            term rest")], None, "tcp/443"),
    "Junos: deactivated, in set lines": ([("r3", R3, R3_SET + "deactivate protocols ospf\n")], ["+deactivate protocols ospf"], "r3 and r1"),
}  # fmt: skip

# Each with words of why it is not healthy.
DOUBTS = {
    "a line that is not known": ([at_the_end("r1", "ip frobnicate 7")], '"ip frobnicate 7" is not modelled'),
    "QoS": ([under("r1", "interface GigabitEthernet0/1", "service-policy output SLOW")], "service-policy"),
    "an ACL that logins depend on": ([("r1", "access-list 7 permit 10.3.3.0", "access-list 7 permit 10.3.4.0")], "access-list 7"),
    "a DHCP relay": ([("r1", "helper-address 10.3.3.67", "helper-address 10.3.3.68")], "dhcp relays of GigabitEthernet0/3"),
    "an MTU towards the ISP": ([under("r1", "interface GigabitEthernet0/0", "mtu 1400")], "mtu of GigabitEthernet0/0"),
    "an ACL that is not defined": ([under("r1", "interface GigabitEthernet0/1", "ip access-group TYPO in")], "TYPO"),
    "a filter on what the ISP sends": (
        [at_the_end("r1", "ip prefix-list IN seq 5 permit 0.0.0.0/0"), under("r1", "router bgp 65001", "neighbor 198.51.100.1 prefix-list IN in")],
        "may now refuse or mark routes from 198.51.100.1"),
    "a next hop that is nobody known": ([("r1", "10.1.1.254", "10.1.1.250")], "next hop that is not in the files"),
}  # fmt: skip
DECOY = under("r2", "interface Ethernet1", "description to r1", "ip ospf cost 20")


@pytest.mark.parametrize("name", HARMLESS)
def test_a_change_that_loses_nothing_is_healthy(tmp_path, name):
    diagnosis = diagnose(tmp_path, changed(*HARMLESS[name]))
    assert diagnosis.verdict == "healthy", diagnosis.summary
    assert set(statuses(diagnosis).values()) <= {"cleared"}


@pytest.mark.parametrize(
    "name", ["nothing", "what differs on every save", "stanzas in another order", "Junos as set lines"]
)
def test_some_differences_are_no_change_at_all(tmp_path, name):
    assert diagnose(tmp_path, changed(*HARMLESS[name])).changes == []


@pytest.mark.parametrize("name", FAULTS)
def test_a_loss_is_a_fault_of_its_guilty_lines_alone(tmp_path, name):
    edits, lines, lost = FAULTS[name]
    diagnosis = diagnose(tmp_path, changed(*edits, DECOY))
    assert [cause.devices for cause in diagnosis.causes] == [[edits[0][0]]], diagnosis.summary
    assert lost in losses(diagnosis)
    assert lines is None or guilty(diagnosis) == lines
    assert not any("cost" in each or "description" in each for each in guilty(diagnosis))


@pytest.mark.parametrize("name", [each for each in FAULTS if "password" not in each])
def test_the_fix_ends_the_loss(tmp_path, name):
    proposed = changed(*FAULTS[name][0])
    [edit] = diagnose(tmp_path / "first", proposed).proposed_fix.edits
    proposed[edit.device] += "\n".join(edit.lines) + "\n"
    after = diagnose(tmp_path / "second", proposed)
    assert after.verdict != "fault", (edit.lines, after.summary)


@pytest.mark.parametrize("name", DOUBTS)
def test_what_is_not_understood_is_never_healthy(tmp_path, name):
    edits, words = DOUBTS[name]
    diagnosis = diagnose(tmp_path, changed(*edits))
    assert (diagnosis.verdict, statuses(diagnosis)) == ("inconclusive", {"r1": "suspect"})
    assert words in diagnosis.summary


def test_what_was_already_broken_is_not_the_change(tmp_path):
    broken = changed(under("r2", "interface Ethernet2", "ip ospf hello-interval 5"))
    diagnosis = diagnose(tmp_path, changed(*HARMLESS["a description"], configs=broken), broken)
    assert diagnosis.verdict == "healthy"


def test_a_prefix_that_its_origin_discards_is_lost_when_it_is_no_longer_announced(tmp_path):
    running = changed(("r1", " default-information originate always\n", ""))
    proposed = changed(("r1", "ip route 203.0.113.0 255.255.255.0 Null0\n", ""), configs=running)
    assert "203.0.113.0/24 is no longer reached from r" in losses(diagnose(tmp_path, proposed, running))


@pytest.mark.parametrize(
    "edit",
    [
        ("r1", " neighbor 10.255.0.2 remote-as 65001\n", ""),
        ("r2", "interface Vlan20\n", "vrf instance A\ninterface Vlan20\n   vrf A\n"),
    ],
    ids=["a peer with no AS", "a LAN in another VRF"],
)
def test_a_peer_or_a_lan_that_is_cut_off_is_not_healthy(tmp_path, edit):
    assert diagnose(tmp_path, changed(edit)).verdict != "healthy"


@pytest.mark.parametrize("line", ["neighbor 10.255.0.2 send-community both", "neighbor CORE peer-group"])
def test_a_removal_that_the_model_cannot_weigh_is_inconclusive(tmp_path, line):
    assert diagnose(tmp_path, CONFIGS, changed(under("r1", "router bgp 65001", line))).verdict == "inconclusive"


def test_two_guilty_changes_are_two_roots(tmp_path):
    diagnosis = diagnose(tmp_path, changed(*FAULTS["a permit gone"][0], *FAULTS["a VLAN left off a trunk"][0]))
    assert sorted(cause.devices for cause in diagnosis.causes) == [["r1"], ["sw1"]]


def test_the_same_line_on_two_devices_is_one_root(tmp_path):
    edits = under("r1", "router ospf 1", "shutdown"), under("r2", "router ospf 1", "shutdown")
    diagnosis = diagnose(tmp_path, changed(*edits))
    [cause] = diagnosis.causes
    assert (cause.type, cause.resource, cause.devices) == ("config_change", "change/1", ["r1", "r2"])
    assert {each.device: each.lines for each in diagnosis.changes[0].undo} == {
        name: ["router ospf 1", " no shutdown"] for name in ("r1", "r2")
    }


def test_only_the_changed_files_need_be_given(tmp_path):
    assert diagnose(tmp_path / "a", {"r1": changed(*HARMLESS["a cost"])["r1"]}).verdict == "healthy"
    assert "r2 and r3" in losses(diagnose(tmp_path / "b", {"r2": changed(*FAULTS["a hello interval"][0])["r2"]}))


def test_lines_to_type_are_read_on_top_of_the_baseline(tmp_path):
    diagnosis = diagnose(
        tmp_path, {"r1": "router ospf 1\n no default-information originate\ninterface Gi0/1\n description x\n"}
    )
    assert guilty(diagnosis) == ["+no default-information originate"]


@pytest.mark.parametrize("text", ["interface Gi0/1\n shutdown\n", "no ip route 203.0.113.0 255.255.255.0 Null0\n"])
def test_a_line_or_two_to_type_are_enough(tmp_path, text):
    assert guilty(diagnose(tmp_path, {"r1": text})) == [f"+{text.splitlines()[-1].strip()}"]


def test_a_device_that_has_gone_from_a_whole_set_is_not_passed(tmp_path):
    rest = {name: text for name, text in CONFIGS.items() if name != "sw1"}
    assert "Only the baseline has sw1" in diagnose(tmp_path / "a", rest).summary
    assert diagnose(tmp_path / "b", rest, intent="meant_losses: [{device: sw1}]").verdict == "healthy"


def test_a_new_device_that_takes_a_lan_away_is_guilty(tmp_path):
    r4 = "hostname r4\ninterface Gi0/0\n ip address 10.0.14.2 255.255.255.252\ninterface Gi0/1\n ip address 10.3.3.1 255.255.255.128\nrouter ospf 1\n network 10.0.0.0 0.255.255.255 area 0\nend\n"
    running = changed(("r1", " no ip address", " ip address 10.0.14.1 255.255.255.252"))
    diagnosis = diagnose(tmp_path, running | {"r4": r4}, running)
    assert diagnosis.causes[0].devices == ["r4"]


def test_secrets_reach_no_report(tmp_path):
    diagnosis = diagnose(tmp_path, changed(*FAULTS["the ISP's password"][0]))
    assert "-secret" not in str(diagnosis.to_dict())


@pytest.mark.parametrize(
    "other",
    [
        {"core9": CONFIGS["r1"].replace("r1", "core9")},
        {"r1": CONFIGS["r1"].replace(" 10.", " 172.").replace(" 198.", " 192.")},
    ],
    ids=["other names", "other addresses"],
)
def test_a_baseline_of_another_network_is_refused(tmp_path, other):
    with pytest.raises(InputError, match="baseline is of another network"):
        diagnose(tmp_path, CONFIGS, other)


def test_a_baseline_with_no_configuration_is_refused(tmp_path):
    with pytest.raises(InputError, match="found no configurations or output"):
        diagnose(tmp_path, CONFIGS, {"notes.log": "Mar  4 09:15:00 r1 %SYS-5-RESTART: System restarted\n"})


@pytest.mark.parametrize("in_braces", [True, False])
def test_a_new_term_is_taken_back_whole_since_one_with_no_action_accepts(tmp_path, in_braces):
    def config(*terms):
        ports = [f"interfaces ge-0/0/{n} unit 0 family inet|address 10.{n}.0.1/24" for n in (1, 2)]
        paths = ["system|host-name r1", *ports, "interfaces ge-0/0/1 unit 0 family inet|filter|input F"]
        paths += [
            f"firewall|family inet|filter F|term {each}"
            for each in (*terms, "DB|from|destination-port 5432", "DB|then|discard", "ALL|then|accept")
        ]
        if not in_braces:
            return "".join(f"set {each.replace('|', ' ')}\n" for each in paths)
        tree = {}
        for path in paths:
            reduce(
                lambda node, word: node.setdefault(word, {}),
                re.sub(r"(interfaces|/\d|unit 0) ", r"\1|", path).split("|"),
                tree,
            )

        def spelt(node, margin):
            return "".join(
                f"{margin}{k} {{\n{spelt(v, margin + '    ')}{margin}}}\n" if v else f"{margin}{k};\n"
                for k, v in node.items()
            )

        return spelt(tree, "")

    for name, text in (("before", config()), ("after", config("NEW|from|protocol tcp", "NEW|then|discard"))):
        (tmp_path / name).mkdir()
        (tmp_path / name / "r1.conf").write_text(text)
    flow = {"source": "10.1.0.5", "destination": "10.2.0.5", "service": "https"}
    [edit] = rootward.diagnose(tmp_path / "after", baseline=tmp_path / "before", **flow).changes[0].undo
    assert edit.lines == ["delete firewall family inet filter F term NEW"]
