"""`rootward investigate` on real labs. benchmarks/investigations.py tries every fault; these try each kind of reasoning."""

import json
import re
import time

import pytest

from rootward.arena.faults.decoys import drawn, up_with_decoys
from rootward.arena.faults.inject import InjectionRequest, inject
from rootward.arena.scenarios.registry import plan
from rootward.platforms.probes.listing import probes_for
from tests.arena.labs import DECOYS, FAULTS, fresh_name, needs, output, rootward, start
from tests.arena.traces import view_of
from tests.changes.test_sources import Collector
from tests.state.sshd import serving
from tests.support import ROOT, START

OFFICE = str(ROOT / "tests/samples/network-format-1.yaml")
_CONFIGURATION = "ip -br address; ip route show table all; ip rule; ip neighbour show nud permanent; sysctl -a -r 'net.ipv4.(conf|ip_|tcp_rmem)'; [ ! -e /run/frr/zebra.vty ] || vtysh -c 'show running-config'"


def investigate(lab, *options):
    needs("dig", "curl", "traceroute")
    done = rootward("investigate", "--lab", lab.namespaces.name, "--format", "json", *options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def causes(diagnosis):
    return [(cause["type"], cause["resource"]) for cause in diagnosis["causes"]]


def configuration(lab):
    return {name: (view.files, view.kernel, output(lab, name, _CONFIGURATION)) for name, view in view_of(lab).items()}


def shape(command):
    """A command less its names, addresses and numbers."""
    return re.sub(
        r"(?<![\w-])(?:'?(?:http|telnet)://\S+|-I \S+|--resolve \S+|(?:dev|-q|ahostsv4|find) \S+(?= |$)|@?[\d.]+)",
        "",
        command,
    ).split()


def test_a_healthy_lab_with_decoys_is_healthy_and_is_left_as_it_was(tmp_path):
    network = plan("dc_clos")
    needs(*network.needs)
    with up_with_decoys(drawn(DECOYS.values(), network, 8, seed=3), fresh_name(), network) as lab:
        before = configuration(lab)
        diagnosis = investigate(lab, "--save", tmp_path / "bundle")
        assert configuration(lab) == before
        output(lab, "leaf1", "sysctl -q net.ipv4.ip_default_ttl=63")
        assert configuration(lab) != before
    assert (diagnosis["verdict"], diagnosis["accounting"]["unread"]) == ("healthy", 0), diagnosis["summary"]
    assert any("explains no failing test" in note for note in diagnosis["notes"])
    listed = [shape(each.text) for each in probes_for("linux")]
    sent = {record["command"] for record in diagnosis["evidence"] if not record["command"].startswith("vtysh")}
    assert not [command for command in sent if shape(command) not in listed]


@pytest.mark.parametrize(
    ("scenario", "fault"),
    [
        (OFFICE, "silent_egress_packet_loss"),
        ("enterprise_branch", "nat_mapping_removed_without_drain"),
        ("sdn_l3_clos", "flow_rule_loop"),
        (OFFICE, "host_crash"),
    ],
)
def test_a_fault_is_named_and_its_bundle_replays_to_the_same_result(scenario, fault, tmp_path):
    with start(scenario) as lab:
        [injection] = inject(lab, [FAULTS[fault]], InjectionRequest(1))
        diagnosis = investigate(lab, "--save", tmp_path / "bundle")
    assert sorted(causes(diagnosis)) == sorted((fault, place) for place in injection.truth), diagnosis["summary"]
    assert json.loads(rootward("diagnose", tmp_path / "bundle", "--format", "json").stdout) == diagnosis
    assert (tmp_path / "bundle").stat().st_mode & 0o077 == 0


def test_a_symptom_narrows_the_search_and_decides_which_fault_counts(tmp_path):
    with start("dc_clos") as lab:
        output(lab, "web2", "nft add rule inet filter input ip protocol icmp drop")
        output(lab, "web3", "pkill -9 -x nginx")
        everything = investigate(lab, "--save", tmp_path / "bundle")
        narrow = investigate(lab, "--symptom", "PC1 can't reach web2!")
    by_name, elsewhere = (
        json.loads(
            rootward("investigate", "--replay", tmp_path / "bundle", "--symptom", text, "--format", "json").stdout
        )
        for text in ("the mail site is down", "pc1 cannot reach pc3")
    )
    assert sorted(causes(everything)) == [("icmp_acl_block", "node/web2"), ("web_service_down", "node/web3")]
    assert causes(narrow) == [("icmp_acl_block", "node/web2")]
    assert narrow["accounting"]["read"] < 0.7 * everything["accounting"]["read"]
    assert causes(by_name) == [("web_service_down", "node/web3")]
    assert elsewhere["verdict"] == "inconclusive" and len(elsewhere["alternatives"]) == 2


def test_an_earlier_bundle_shows_what_changed_and_forgives_what_did_not(tmp_path):
    with start(OFFICE) as lab:
        output(lab, "web1", "nft add rule inet filter input ip saddr 10.1.1.12 ip protocol icmp drop")
        investigate(lab, "--no-load", "--save", tmp_path / "before")
        unloaded = investigate(lab, "--no-load", "--baseline", tmp_path / "before")
        assert unloaded["verdict"] == "healthy" and "load were not measured" in unloaded["summary"]
        output(lab, "sw1", "bridge link set dev eth2 state 0")
        diagnosis = investigate(lab, "--no-load", "--baseline", tmp_path / "before")
    assert causes(diagnosis) == [("config_change", "node/sw1")] and "state disabled" in diagnosis["summary"]


def test_a_collectors_repository_names_the_line_and_the_bundle_keeps_its_revisions(tmp_path):
    collector = Collector(tmp_path / "oxidized", "{}.conf")
    with start("dc_clos") as lab:

        def poll(seconds_ago, user):
            configs = {name: output(lab, name, "vtysh -c 'show running-config'") for name in ("leaf1", "spine1")}
            collector.save(time.time() - START.timestamp() - seconds_ago, configs, user)

        poll(600, "Oxidized")
        output(lab, "leaf1", "vtysh -c conf -c 'ip route 10.1.2.0/24 blackhole' -c 'interface lo' -c 'description x'")
        poll(60, "alice")
        diagnosis = investigate(lab, "--no-load", "--baseline", collector.folder, "--save", tmp_path / "bundle")
    [change] = diagnosis["changes"]
    assert (change["status"], change["user"], diagnosis["causes"][0]["devices"]) == ("cause", "alice", ["leaf1"])
    assert [each["text"] for each in change["lines"] if each["guilty"]] == ["ip route 10.1.2.0/24 blackhole"]
    [again] = json.loads(rootward("diagnose", tmp_path / "bundle", "--format", "json").stdout)["changes"]
    assert (again["user"], again["revision"], again["undo"]) == ("alice", change["revision"], change["undo"])


def test_a_fault_that_is_in_no_catalog_is_placed_by_comparing_siblings():
    with start("dc_clos") as lab:
        output(lab, "pc2", "sysctl -q net.ipv4.ip_default_ttl=2")
        diagnosis = investigate(lab, "--no-load")
    assert (
        causes(diagnosis) == [("device_misconfiguration", "node/pc2")] and "ip_default_ttl = 2" in diagnosis["summary"]
    )


def test_probes_settle_what_the_logs_leave_open(tmp_path):
    with start("dc_clos") as lab:
        [injection] = inject(lab, [FAULTS["bgp_acl_block"]], InjectionRequest(1))
        (tmp_path / "net.log").write_text(rootward("lab", "logs", lab.namespaces.name).stdout)
        diagnosis = investigate(lab, tmp_path / "net.log")
    alone = json.loads(rootward("diagnose", tmp_path / "net.log", "--format", "json").stdout)
    assert "bgp_acl_block" not in dict(causes(alone))
    assert causes(diagnosis) == [("bgp_acl_block", injection.truth[0])]
    assert any(
        record["source"].startswith(str(tmp_path)) and record["status"] == "explained"
        for record in diagnosis["evidence"]
    )


def test_over_ssh_the_cause_is_found_and_no_hostile_name_or_reply_reaches_the_shell(tmp_path):
    with start(OFFICE) as lab:
        [injection] = inject(lab, [FAULTS["http_acl_block"]], InjectionRequest(1))
        for node in ("pc1", "r1"):
            output(
                lab,
                node,
                "ip link add 'a;>pwned' up type veth peer name '$(>pwned)'; ip address add 10.77.0.1/24 dev 'a;>pwned'",
            )
            output(
                lab, node, "tc qdisc add dev 'a;>pwned' root htb; echo 'search $(>pwned) corp.test' >>/etc/resolv.conf"
            )
        with serving(lab, tmp_path) as served:
            served.inventory.write_text(f"{served.inventory.read_text()}\nany_to_any: true\n")
            (tmp_path / "hostile.yaml").write_text(served.inventory.read_text().replace("sw1", "x$(>pwned)"))
            refused = rootward("investigate", "--inventory", tmp_path / "hostile.yaml", cwd=tmp_path)
            assert "cannot name a device" in refused.stderr and not served.dialled
            options = (
                "--inventory",
                served.inventory,
                "--known-hosts",
                served.known_hosts,
                "--save",
                tmp_path / "bundle",
            )
            done = rootward("investigate", *options, "--format", "json")
        assert not [node for node in lab.network.nodes if output(lab, node, "find / -xdev -name pwned")]
    assert done.returncode == 0, done.stderr
    assert causes(json.loads(done.stdout)) == [("http_acl_block", injection.truth[0])]
    saved = (tmp_path / "bundle").read_text()
    assert "a;>pwned" in saved and "search $(>pwned)" in saved and str(served.key) not in saved
