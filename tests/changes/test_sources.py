"""Diffs, command logs and repositories, each beside an incident."""

import difflib
import os
import re
import subprocess
from datetime import timedelta

import pytest

import rootward
from rootward.util.errors import InputError
from tests.changes.network import (
    CONFIGS,
    R1,
    R2,
    R3,
    R3_SET,
    at_the_end,
    changed,
    diagnose,
    guilty,
    losses,
    statuses,
    under,
    write,
)
from tests.changes.test_gate import FAULTS
from tests.support import START, line, port_state, program

HELLO = under("r1", "interface GigabitEthernet0/1", "ip ospf hello-interval 5")
BROKEN = changed(HELLO)
HOUR = 3600


def ospf_down(second, device="r1", port="GigabitEthernet0/1", peer="10.255.0.2"):
    message = f"%OSPF-5-ADJCHG: Process 1, Nbr {peer} on {port} from FULL to DOWN, Neighbor Down: Dead timer expired"
    return line(second, device, message)


def left(second, device, user="alice", source="10.3.3.50"):
    return line(second, device, f"%SYS-5-CONFIG_I: Configured from console by {user} on vty0 ({source})")


def typed(second, device, *commands, user="alice"):
    logged = [
        line(second + at, device, f"%PARSER-5-CFGLOG_LOGGEDCMD: User:{user}  logged command:{each}")
        for at, each in enumerate(commands)
    ]
    return [*logged, left(second + len(commands), device, user)]


def log(*lines):
    return {"syslog.log": "\n".join(lines) + "\n"}


def unified(name, old, new):
    return "".join(difflib.unified_diff(old.splitlines(True), new.splitlines(True), f"a/{name}.cfg", f"b/{name}.cfg"))


ARCHIVE = "r1#show archive config differences {}\n!Contextual Config Diffs:\ninterface GigabitEthernet0/1\n {}ip ospf hello-interval 5\nr1#\n"
RANCID = (
    "Index: configs/r1.example.net\n"
    + "=" * 67
    + "\nretrieving revision 1.7\ndiff -u -4 -r1.7 r1.example.net\n"
    + unified("r1", R1, BROKEN["r1"]).split("\n", 2)[2]
)
DIFFS = {
    "git": {"change.diff": "diff --git a/r1.cfg b/r1.cfg\nindex 1..2 100644\n" + unified("r1", R1, BROKEN["r1"])},
    "git, in colour": {"change.diff": re.sub("(?m)^[-+@].*", "\x1b[32m\\g<0>\x1b[m", unified("r1", R1, BROKEN["r1"]))},
    "RANCID": {"mail.txt": RANCID},
    "archive": {"putty.log": ARCHIVE.format("nvram:startup-config system:running-config", "+")},
    "archive, with no files named": {"putty.log": ARCHIVE.format("", "-")},
}


@pytest.mark.parametrize("form", DIFFS)
@pytest.mark.parametrize("given", ["after", "baseline"])
def test_a_diff_is_read_backwards_or_forwards(tmp_path, form, given):
    inputs, baseline = (BROKEN | DIFFS[form], None) if given == "after" else (DIFFS[form], CONFIGS)
    diagnosis = diagnose(tmp_path, inputs, baseline)
    assert (diagnosis.causes[0].devices, guilty(diagnosis)) == (["r1"], ["+ip ospf hello-interval 5"])
    assert diagnosis.proposed_fix.edits[0].lines == ["interface GigabitEthernet0/1", " no ip ospf hello-interval 5"]
    assert diagnosis.accounting.unread == 0


@pytest.mark.parametrize("name", FAULTS)
def test_a_unified_diff_says_what_two_folders_do(tmp_path, name):
    proposed = changed(*FAULTS[name][0])
    diff = "".join(unified(each, CONFIGS[each], proposed[each]) for each in CONFIGS)
    expected = losses(diagnose(tmp_path / "a", proposed))
    assert losses(diagnose(tmp_path / "b", CONFIGS | {"pr.diff": diff}, None)) == expected
    assert losses(diagnose(tmp_path / "c", proposed | {"pr.diff": diff}, None)) == expected


COMPARE = {
    "added": ("[edit interfaces ge-0/0/1]\n+   disable;\n", "r3 and r2"),
    "removed": ("[edit protocols ospf area 0.0.0.0]\n      interface ge-0/0/1.0 { ... }\n-     interface ge-0/0/2.0 {\n-         passive;\n-     }\n", "10.3.3.0/24"),
    "replaced": ("[edit interfaces ge-0/0/0 unit 0 family inet]\n+       address 10.0.31.2/30;\n-       address 10.0.13.2/30;\n", "r3 and r1"),
    "inactive": ("[edit protocols]\n!   inactive: ospf { ... }\n", "r3 and r1"),
    "a term put first": ("[edit firewall family inet filter SERVERS]\n+      term new {\n+          then {\n+              discard;\n+          }\n+      }\n       term web { ... }\n", "tcp/443"),
}  # fmt: skip


@pytest.mark.parametrize("name", COMPARE)
@pytest.mark.parametrize("r3", [R3, R3_SET], ids=["braces", "set"])
def test_show_compare_is_applied(tmp_path, name, r3):
    text, lost = COMPARE[name]
    diagnosis = diagnose(
        tmp_path, {"ssh.log": f"[edit]\nops@r3# show | compare\n{text}\n[edit]\nops@r3#\n"}, CONFIGS | {"r3": r3}
    )
    assert diagnosis.causes[0].devices == ["r3"]
    assert lost in losses(diagnosis)


def test_a_comparison_whose_start_was_cut_off_is_not_healthy(tmp_path):
    paste = "[edit]\nops@r3# show | compare\n+   disable;\n\n[edit]\nops@r3#\n"
    assert diagnose(tmp_path, {"ssh.log": paste}).verdict == "inconclusive"


@pytest.mark.parametrize(("old", "new"), [(R2, ""), ("", R2.replace("r2", "r9"))], ids=["deleted", "new"])
def test_a_diff_of_a_whole_file_is_not_healthy(tmp_path, old, new):
    diff = unified("r9" if new else "r2", old, new).replace("a/r9.cfg" if new else "b/r2.cfg", "/dev/null")
    baseline = write(tmp_path / "before", CONFIGS)
    assert rootward.diagnose(write(tmp_path / "in", {"pr.diff": diff}), baseline=baseline).verdict != "healthy"


SECRETS = [
    "enable secret 5 $1$abcd$hunter2hunter2",
    "username ops password 0 hunter2",
    "snmp-server community hunter2 RO",
    "snmp-server host 10.3.3.5 version 2c hunter2",
    "tacacs-server key hunter2",
    "ntp authentication-key 1 md5 hunter2",
    "crypto isakmp key hunter2 address 192.0.2.1",
    "key chain K\n key 1\n  key-string hunter2",
    "radius server R\n key hunter2",
    "interface GigabitEthernet0/3\n standby 1 authentication hunter2\n ip ospf authentication-key hunter2",
]


@pytest.mark.parametrize("source", ["diff", "diff alone", "archive", "commands", "repository", "junos"])
def test_no_source_of_change_leaks_a_secret(tmp_path, source):
    lines = "\n".join(SECRETS).splitlines()
    after = changed(at_the_end("r1", *lines))["r1"]
    signed = "".join(f"{each[: -len(each.lstrip())]}+{each.lstrip()}\n" for each in lines)
    junos = '[edit]\n+  snmp {\n+      community hunter2 {\n+      }\n+  }\n[edit system]\n+   root-authentication {\n+       encrypted-password "$6$hunter2";\n+   }\n'
    inputs = {
        "archive": {"putty.log": f"r1#show archive config differences a b\n!Contextual Config Diffs:\n{signed}r1#\n"},
        "commands": log(*typed(0, "r1", *lines), ospf_down(40)),
        "repository": log(ospf_down(0)),
        "junos": {"ssh.log": f"ops@r3# show | compare\n{junos}"},
    }.get(source, {"pr.diff": unified("r1", R1, after)})
    baseline = None if source in ("diff alone", "archive") else CONFIGS
    if source == "repository":
        baseline = Collector(tmp_path / "git").save(-900 * HOUR, CONFIGS).save(-60, {"r1": after}).folder
    diagnosis = diagnose(tmp_path, inputs, baseline)
    assert diagnosis.changes[0].lines
    assert re.findall(".{60}hunter2", str(diagnosis.to_dict())) == []


@pytest.mark.parametrize(
    ("heading", "text"),
    [
        ("snmp {", "    community hunter2 {"),
        ("config system snmp community", '        set name "hunter2"'),
        ("hsrp 1", "     authentication hunter2"),
    ],
)
@pytest.mark.parametrize("is_named", [True, False])
def test_a_secret_is_hidden_in_a_hunk_that_lacks_its_heading(tmp_path, heading, text, is_named):
    diff = f"--- a/r1.cfg\n+++ b/r1.cfg\n@@ -20,0 +21,1 @@ {heading * is_named}\n+{text}\n"
    diagnosis = diagnose(tmp_path, {"pr.diff": diff}, None)
    assert diagnosis.changes[0].lines
    assert "hunter2" not in str(diagnosis.to_dict())


def test_a_diff_that_does_not_apply_is_refused(tmp_path):
    diff = unified("r1", R1.replace("10.0.12.1", "10.7.7.1"), BROKEN["r1"].replace("10.0.12.1", "10.7.7.1"))
    with pytest.raises(InputError, match=r'pr.diff:\d+: this diff does not apply to .*r1.cfg.*"ip address 10.7.7.1'):
        diagnose(tmp_path, CONFIGS | {"pr.diff": diff}, None)


def test_a_diff_alone_is_a_suspect_or_is_inert(tmp_path):
    alone = diagnose(tmp_path / "a", DIFFS["git"], None)
    assert (alone.verdict, statuses(alone)) == ("inconclusive", {"r1": "suspect"})
    assert "--baseline" in alone.next_steps[0]
    inert = diagnose(
        tmp_path / "b", {"pr.diff": unified("r1", R1, R1.replace("description ISP", "description WAN"))}, None
    )
    assert inert.verdict == "healthy"


COMMANDS = {
    "ios": ("r1", typed(0, "r1", "interface GigabitEthernet0/1", "ip ospf hello-interval 5"), "10.3.3.50"),
    "eos": ("r2", [
        *(line(at, "r2", f"Aaa: %ACCOUNTING-6-CMD: alice vty3 10.3.3.50 stop task_id=7 service=shell priv-lvl=15 cmd={each} <cr>")
          for at, each in enumerate(["show version", "configure terminal", "interface Ethernet1", "ip ospf hello-interval 5", "end"])),
        line(5, "r2", "ConfigAgent: %SYS-5-CONFIG_I: Configured from console by alice on vty3 (10.3.3.50)")], "10.3.3.50"),
    "nxos": ("r2", [line(0, "r2", "%AAA-6-AAA_ACCOUNTING_MESSAGE: update:10.3.3.50@pts/0:alice:configure terminal ; interface Ethernet1 ; ip ospf hello-interval 5 (SUCCESS)")], "10.3.3.50"),
}  # fmt: skip


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("given", ["baseline", "before", "after", "both", "none"])
def test_logged_commands_name_the_user_and_the_line(tmp_path, name, given):
    device, lines, source = COMMANDS[name]
    after = changed(HELLO if device == "r1" else under("r2", "interface Ethernet1", "ip ospf hello-interval 5"))
    configs = {"before": CONFIGS, "after": after, "both": after}.get(given, {})
    diagnosis = diagnose(
        tmp_path, configs | log(*lines, ospf_down(40)), CONFIGS if given in ("baseline", "both") else None
    )
    [cause], [change] = diagnosis.causes, diagnosis.changes
    assert (cause.devices, change.user, change.source) == ([device], "alice", source)
    assert guilty(diagnosis) == ["+ip ospf hello-interval 5"]
    assert "by alice from 10.3.3.50 at 2025-03-04 09:15:0" in diagnosis.summary
    assert diagnosis.accounting.read == len(lines) + 1 + len(configs)


def junos(second, message):
    return line(second, "r3", f"mgd[900]: {message}")


@pytest.mark.parametrize(
    "told",
    [
        [
            junos(0, "UI_CMDLINE_READ_LINE: User 'bob', command 'edit protocols ospf area 0 '"),
            junos(1, "UI_CMDLINE_READ_LINE: User 'bob', command 'delete interface ge-0/0/0.0 '"),
        ],
        [junos(0, "UI_CFG_AUDIT_OTHER: User 'bob' delete: [protocols ospf area 0.0.0.0 interface ge-0/0/0.0]")],
    ],
    ids=["typed", "audited"],
)
def test_junos_commands_count_once_they_are_committed(tmp_path, told):
    symptom = ospf_down(60, port="GigabitEthernet0/2", peer="10.0.13.2")
    commit = [
        junos(20, "UI_COMMIT: User 'bob' requested 'commit' operation (comment: CHG-7)"),
        junos(22, "UI_COMMIT_COMPLETED: commit complete"),
    ]
    diagnosis = diagnose(tmp_path / "a", log(*told, *commit, symptom))
    [change] = diagnosis.changes
    assert (diagnosis.causes[0].devices, change.user, change.comment, change.time) == (
        ["r3"],
        "bob",
        "CHG-7",
        START + timedelta(seconds=20),
    )
    assert diagnose(tmp_path / "b", log(*told, symptom)).changes == []


FORTIOS = 'date=2025-03-04 time=09:15:00 devname="fw1" logid="0100044547" type="event" subtype="system" level="information" logdesc="Object attribute configured" user="alice" ui="ssh(10.3.3.50)" action="Edit" cfgpath="system.interface" cfgobj="port2" cfgattr="status[up->down]" msg="Edit system.interface port2"'
ASA = "%ASA-5-111010: User 'alice', running 'CLI' from IP 10.3.3.50, executed '{}'"
AUDITS = {
    "fortios": (log(FORTIOS), "set status down", "10.3.3.50"),
    "asa": (log(*(line(0, "fw1", ASA.format(each)) for each in ("configure terminal", "no route outside 0.0.0.0 0.0.0.0 192.0.2.1"))), "no route outside 0.0.0.0 0.0.0.0 192.0.2.1", "10.3.3.50"),
    "nxos": ({"ssh.log": "n1# show accounting log\nTue Mar  4 09:15:00 2025:type=update:id=10.3.3.50@pts/0:user=alice:cmd=configure terminal ; interface Ethernet1/1 ; mtu 1400 (SUCCESS)\n"}, "mtu 1400", "10.3.3.50"),
}  # fmt: skip


@pytest.mark.parametrize("name", AUDITS)
def test_other_platforms_tell_the_user_and_the_line(tmp_path, name):
    files, text, source = AUDITS[name]
    [change] = rootward.diagnose(write(tmp_path, files)).changes
    assert (change.user, change.source, change.lines[-1].text.strip()) == ("alice", source, text)


def test_the_archive_log_is_read(tmp_path):
    listing = """\
r1#show archive log config all
 idx   sess           user@line      Logged command
   11     3        carol@vty0     |ntp server 10.3.3.5
   12     4        alice@vty1     |interface GigabitEthernet0/1
   13     4        alice@vty1     | ip ospf hello-interval 5
"""
    diagnosis = diagnose(tmp_path, BROKEN | {"putty.log": listing}, None)
    assert [(each.user, each.status) for each in diagnosis.changes] == [("alice", "cause"), ("carol", "cleared")]
    assert diagnosis.accounting.unread == 0


@pytest.mark.parametrize(
    "commands", [["interface GigabitEthernet0/1", "description core"], ["interface GigabitEthernet0/3", "speed 100"]]
)
@pytest.mark.parametrize("baseline", [CONFIGS, None])
def test_a_change_that_cannot_reach_the_symptom_is_cleared(tmp_path, commands, baseline):
    diagnosis = diagnose(tmp_path, log(*typed(0, "r1", *commands), ospf_down(40)), baseline)
    assert statuses(diagnosis) == {"r1": "cleared"}
    assert "config_change" not in [cause.type for cause in diagnosis.causes]
    assert "The change to r1 is cleared." in diagnosis.summary


def test_a_routers_timer_does_not_reach_a_servers_error(tmp_path):
    fetch = "pc1$ curl -I http://10.3.3.10/\nHTTP/1.1 503 Service Unavailable\npc1$\n"
    inputs = changed(under("r1", "router ospf 1", "timers lsa arrival 500")) | {"pc1.log": fetch}
    assert statuses(diagnose(tmp_path, inputs)) == {"r1": "cleared"}


def test_a_change_of_unknown_content_stays_a_suspect_with_the_command_that_shows_it(tmp_path):
    diagnosis = diagnose(tmp_path, log(left(-HOUR, "r1"), ospf_down(40)), None)
    assert statuses(diagnosis) == {"r1": "suspect"}
    assert "On r1, run: `show archive log config all`" in diagnosis.next_steps


def test_a_commit_is_cleared_when_both_configurations_are_known(tmp_path):
    inputs = changed(under("r1", "interface GigabitEthernet0/1", "description core")) | log(
        left(0, "r1"), ospf_down(40)
    )
    [change] = diagnose(tmp_path, inputs).changes
    assert (change.status, change.user) == ("cleared", "alice")


def test_a_change_that_was_rolled_back_is_still_the_cause(tmp_path):
    up = line(
        330, "r1", "%OSPF-5-ADJCHG: Process 1, Nbr 10.255.0.2 on GigabitEthernet0/1 from LOADING to FULL, Loading Done"
    )
    repair = typed(320, "r1", "interface GigabitEthernet0/1", "no ip ospf hello-interval", user="bob")
    diagnosis = diagnose(tmp_path, log(*COMMANDS["ios"][1], ospf_down(40), *repair, up))
    assert [(each.user, each.status) for each in diagnosis.changes] == [("alice", "cause"), ("bob", "cleared")]


def test_a_change_waits_for_a_failover(tmp_path):
    change = typed(-5 * HOUR, "r1", "router ospf 1", "passive-interface GigabitEthernet0/1")
    failure = [port_state(0, "r1", "GigabitEthernet0/2")]
    diagnosis = diagnose(tmp_path, log(*change, *failure), source="10.1.1.5", destination="10.3.3.10")
    assert guilty(diagnosis) == ["+passive-interface GigabitEthernet0/1"]
    assert "It did no harm for 5 h" in diagnosis.summary
    assert diagnosis.changes[0].trigger == "The link r1 Gi0/2 to r3 ge-0/0/0 went down"
    assert diagnosis.proposed_fix.edits[0].lines == ["router ospf 1", " no passive-interface GigabitEthernet0/1"]


def test_a_change_waits_for_a_reload(tmp_path):
    change = typed(-6 * HOUR, "r1", "router bgp 65001", "neighbor 198.51.100.1 remote-as 64999")
    reload = [
        line(0, "r1", "%SYS-5-RELOAD: Reload requested by ops on vty0. Reload Reason: Reload Command."),
        line(2, "r1", "%BGP-5-ADJCHANGE: neighbor 198.51.100.1 Down Peer closed the session"),
    ]
    diagnosis = diagnose(tmp_path, log(*change, *reload))
    assert (diagnosis.changes[0].status, diagnosis.changes[0].anomaly) == ("cause", diagnosis.causes[0].anomaly)
    assert "reload" in diagnosis.changes[0].trigger


class Collector:
    """A repository as Oxidized keeps it."""

    def __init__(self, folder, layout="{}.example.net"):
        self.folder, self._layout = folder, layout
        folder.mkdir(parents=True)
        self.git("init", "-q")

    def git(self, *arguments, **environment):
        command = [
            program("git"),
            "-C",
            self.folder,
            "-c",
            "user.email=o@example.net",
            "-c",
            "user.name=Oxidized",
            *arguments,
        ]
        subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)

    def save(self, second, configs, user="Oxidized", message="update"):
        for name, text in configs.items():
            file = self.folder / (name if "." in name else self._layout.format(name))
            write(file.parent, {file.name: text}, "")
        time = (START + timedelta(seconds=second)).isoformat()
        self.git("add", "-A")
        self.git("commit", "-qm", message, GIT_AUTHOR_DATE=time, GIT_COMMITTER_DATE=time, GIT_AUTHOR_NAME=user)
        return self

    def bare(self):
        self.git("clone", "-q", "--bare", ".", "../configs.git")
        return self.folder.parent / "configs.git"


@pytest.fixture
def collector(tmp_path):
    return Collector(tmp_path / "oxidized" / "work").save(-900 * HOUR, CONFIGS)


@pytest.mark.parametrize("seen_at", [-60, HOUR / 2], ids=["before", "at the next poll"])
def test_the_time_of_the_incident_picks_the_revisions(tmp_path, collector, seen_at):
    collector.save(-800 * HOUR, {"sw1": changed(*FAULTS["a VLAN left off a trunk"][0])["sw1"]})
    collector.save(-HOUR, {"r2": R2.replace("vlan 20\n", "vlan 20\n   name USERS\n", 1)}, "carol")
    collector.save(seen_at, {"r1": BROKEN["r1"]}, "alice", "update r1.example.net from 10.3.3.50 with message 'CHG-7'")
    collector.save(HOUR, {"r1": R1}, "bob")
    diagnosis = diagnose(tmp_path, log(ospf_down(0)), collector.bare())
    assert [(each.user, each.status) for each in diagnosis.changes] == [("alice", "cause"), ("carol", "cleared")]
    change = diagnosis.changes[0]
    assert (change.source, change.comment, len(change.revision)) == ("10.3.3.50", "CHG-7", 8)
    assert guilty(diagnosis) == ["+ip ospf hello-interval 5"]


def test_a_push_is_one_root_with_the_lines_that_undo_it(tmp_path, collector):
    pushed = changed(under("r1", "router ospf 1", "shutdown"), under("r2", "router ospf 1", "shutdown"))
    collector.save(600, {"r1": pushed["r1"]}).save(1500, {"r2": pushed["r2"]})
    lines = [
        left(0, "r1", "ansible"),
        left(2, "r2", "ansible"),
        ospf_down(1, port="GigabitEthernet0/2", peer="10.0.13.2"),
        ospf_down(3, "r2", "Ethernet2", "10.0.23.2"),
    ]
    diagnosis = diagnose(tmp_path, log(*lines), collector.folder)
    [cause], [change] = diagnosis.causes, diagnosis.changes
    assert (cause.devices, change.user, change.source, change.time) == (["r1", "r2"], "ansible", "10.3.3.50", START)
    assert [each.device for each in diagnosis.proposed_fix.edits] == ["r1", "r2"]


def test_rancid_leaves_out_a_device_that_is_down_and_shows_no_password(tmp_path):
    listed = "r1;cisco;up\nr2;arista;up\nr3;juniper;up;hunter2\nsw1;cisco;up\nold1;cisco;down\n"
    header = "!RANCID-CONTENT-TYPE: cisco\n" + "!Slot 0: a card\n" * 500
    files = CONFIGS | {"r1": header + R1, "old1": R2.replace("r2", "old1"), "core/router.db": listed}
    rancid = Collector(tmp_path / "rancid", "core/configs/{}").save(-90 * HOUR, files, "rancid")
    rancid.save(
        HOUR / 2,
        {
            "r1": header
            + BROKEN["r1"].replace("08:00:00 UTC Mon Mar 3 2025 by ops", "09:14:30 UTC Tue Mar 4 2025 by dave")
        },
        "rancid",
        "updates",
    )
    diagnosis = diagnose(tmp_path, log(ospf_down(0)), rancid.folder)
    assert (diagnosis.causes[0].devices, diagnosis.changes[0].user) == (["r1"], "dave")
    assert not any(each in str(diagnosis.to_dict()) for each in ("hunter2", "old1"))


def test_a_proposal_is_compared_with_the_last_revision(tmp_path, collector):
    collector.save(0, {"r1": BROKEN["r1"]})
    assert diagnose(tmp_path, BROKEN, collector.folder).verdict == "healthy"


def test_a_repository_with_no_revision_before_the_incident_is_refused(tmp_path):
    late = Collector(tmp_path / "late").save(HOUR, CONFIGS)
    with pytest.raises(InputError, match="no revision before the incident, which began at 2025-03-04 09:15 UTC"):
        diagnose(tmp_path, log(ospf_down(0)), late.folder)
    with pytest.raises(InputError, match="has no revision"):
        diagnose(tmp_path, log(ospf_down(0)), Collector(tmp_path / "empty").folder)


def test_a_repository_runs_none_of_its_programs(tmp_path, collector):
    collector.save(0, {"r1": BROKEN["r1"], ".gitattributes": "* diff=own filter=own\n"})
    for key in ("diff.own.textconv", "diff.external", "filter.own.smudge", "core.pager", "core.fsmonitor"):
        collector.git("config", key, f"touch {tmp_path}/ran")
    assert diagnose(tmp_path, log(ospf_down(10)), collector.folder).verdict == "fault"
    assert not (tmp_path / "ran").exists()
