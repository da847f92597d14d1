"""Nothing that a device or a user says becomes a command, and no secret is kept."""

import re

import pytest

from rootward.collect.transports.base import Reply
from rootward.collect.transports.replies import ReplyRedactor
from rootward.detect.logs.window import Window
from rootward.network.bundle import LARGEST_REPLY, Bundle, CommandOutput
from rootward.network.inventory import Inventory, InventoryHost, Link, Login
from rootward.network.requests import Cost
from rootward.network.topology import Endpoint
from rootward.pipeline.probing import Limits, probe
from rootward.pipeline.site import Site
from rootward.platforms.output import Output
from rootward.platforms.probes.listing import probes_for
from rootward.readers.options import ReadOptions
from tests.state.bundles import diagnosis_of
from tests.state.outputs import address

HOSTILE = [
    "x;EVIL",
    "$(EVIL)",
    "`EVIL`",
    "-fEVIL",
    "x|EVIL",
    "x'EVIL",
    "x&EVIL",
    "../EVIL",
    "x>EVIL",
    "a" * 90 + "!EVIL",
]


class Scripted:
    """Two hosts, whose every name is as the test gives it."""

    def __init__(self, word, outcome="answered"):
        self.word, self.outcome, self.sent = word, outcome, []

    def run(self, member, asked):
        self.sent.append(asked)
        word, number = self.word, 1 + (member.role == "server")
        replies = {
            "ip -d": address(f"10.0.0.{number}/24", f"02:00:00:00:00:0{number}", word),
            "ip -4 route": f"default via 10.0.0.9 dev {word}\n10.0.0.0/24 dev {word} proto kernel",
            "ps": f"PID STAT %CPU COMMAND\n 1 S 0.0 ovsdb-server\n 2 S 0.0 curl http://{word}.corp.test/ http://shop.corp.test/{word}",
            "grep": f"/etc/resolv.conf:search {word} corp.test\n/etc/resolv.conf:nameserver 10.0.0.2\n/etc/nginx/nginx.conf:root /srv/{word}/;",
            "tc -s qdisc": f"qdisc htb 1: dev {word} root\nqdisc ingress ffff: dev {word} parent ffff:fff1",
            "ovs-vsctl": f"    Bridge {word}",
            "find": f"/srv/{word}/{word}",
        }
        return Reply(next((text for start, text in replies.items() if asked.text.startswith(start)), ""), self.outcome)


def investigated(transport, name="pc1", **limits):
    members = {name: InventoryHost(name=name, role="host"), "web": InventoryHost(name="web", role="server")}
    inventory = Inventory(
        members=members, links=[Link(Endpoint(name, transport.word), Endpoint("web", transport.word))]
    )
    recording = Bundle(
        inventory=inventory, symptom=f"{name} cannot reach http://{transport.word}/ or web", is_probed=True
    )
    probe(recording, transport, Limits(**limits))
    return recording


def test_plain_names_do_reach_commands_so_the_next_test_can_fail():
    transport = Scripted("evil0")
    investigated(transport, "evil1", may_load=True)
    assert {each.words[0] for each in transport.sent if "evil" in each.text} >= {
        "ping",
        "dig",
        "tc",
        "ovs-ofctl",
        "find",
    }


@pytest.mark.parametrize("word", HOSTILE)
def test_a_hostile_device_name_port_name_or_reply_is_in_no_command(word):
    transport = Scripted(word)
    investigated(transport, word, may_load=True)
    assert len(transport.sent) > 20
    assert not [each.text for each in transport.sent if "evil" in each.text.lower()]


@pytest.mark.parametrize("platform", ["linux", "ios", "iosxr", "nxos", "eos", "junos"])
def test_no_listed_command_is_a_shell_or_a_change(platform):
    changes = re.compile(
        r"(?:ba)?sh|add|del(?:ete)?(?:-flows)?|set|flush|replace|conf(?:igure)?|clear|-exec|apply|-[DF]"
    )
    listed = probes_for(platform)
    assert listed and not [each.text for each in listed if any(map(changes.fullmatch, each.text.split()))]


def test_tests_that_load_the_network_wait_for_leave():
    for may_load in (False, True):
        transport = Scripted("eth0")
        investigated(transport, may_load=may_load)
        assert any(each.cost == Cost.LOAD for each in transport.sent) == may_load


@pytest.mark.parametrize("outcome", ["silent", "refused"])
def test_a_device_that_does_not_answer_is_asked_once_and_is_no_cause(outcome):
    transport = Scripted("eth0", outcome)
    diagnosis = diagnosis_of(investigated(transport))
    assert len(transport.sent) == 2 and diagnosis.verdict == "inconclusive"
    assert diagnosis.blind_spots[0].startswith("Could not look at")


def test_nothing_is_sent_after_the_deadline():
    transport = Scripted("eth0")
    diagnosis = diagnosis_of(investigated(transport, deadline=0))
    assert not transport.sent and diagnosis.verdict == "inconclusive"


SECRETS = [
    ("show run", " neighbor 10.0.0.1 password S3CRET"),
    ("show run", " isis password md5 S3CRET"),
    ("show run", " area-password clear S3CRET"),
    ("show run", " ip ospf message-digest-key 1 md5 S3CRET"),
    ("show run", "snmp-server community S3CRET RO"),
    ("cat /etc/wireguard/wg0.conf", "PrivateKey = S3CRET+/="),
    ("sysctl net.ipv4", "net.ipv4.tcp_fastopen_key = S3CRET-1"),
    ("cat key", "-----BEGIN OPENSSH PRIVATE KEY-----\nS3CRET\n-----END OPENSSH PRIVATE KEY-----"),
    ("curl -u ops:S3CRET http://10.0.0.1", ""),
    ("curl http://ops:S3CRET@10.0.0.1", ""),
    (
        "ps -eo pid,stat,pcpu,args",
        "  7 S 0.0 mysql -uroot -pS3CRET S3CRET --key /S3CRET https://db.test/hook/S3CRET?k=S3CRET",
    ),
]


@pytest.mark.parametrize(("command", "output"), SECRETS)
def test_a_secret_is_removed(command, output, cli, write):
    clean = ReplyRedactor(Inventory())(command, output)
    assert "S3CRET" not in clean and ReplyRedactor(Inventory())(command, clean) == clean
    reading, _ = Site.load([], [], ReadOptions(), Window()).read(
        [write("paste", f"d:~# ip a\nd:~# {command}\n{output}")], print, True
    )
    assert len(reading.recording.observations) == 2 and "S3CRET" not in repr(reading.recording)


def test_equal_passwords_can_still_be_told_from_different_ones():
    redacted = ReplyRedactor(Inventory())
    first, second, third = (redacted("show run", f" neighbor x password {word}") for word in ("a1", "b2", "a1"))
    assert first == third != second


@pytest.mark.parametrize("password", ["pw", "hunter", "Longer-One9"])
def test_a_login_that_a_device_prints_is_in_no_reply(password):
    class Echoing:
        def run(self, member, asked):
            return Reply(f"your login is ops/x, with {password}", "answered")

    member = InventoryHost(name="pc1", role="host", access=Login(host="pc1", user="ops", password=password))
    recording = Bundle(inventory=Inventory(members={"pc1": member}), is_probed=True)
    probe(recording, Echoing(), Limits())
    assert {each.output for each in recording.observations} == {"your login is ops/x, with <redacted>"}


def test_a_reply_that_was_cut_is_still_known_to_be():
    reply = f"password {'x' * 99}\n".ljust(LARGEST_REPLY, "\n")
    clean = CommandOutput(device="d", command="show run", output=ReplyRedactor(Inventory())("show run", reply))
    assert not Output(0, clean).is_whole
