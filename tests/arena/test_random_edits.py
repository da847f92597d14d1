"""Random edits: what the generator draws, what a lab makes of one, and how a diagnosis of it is scored."""

import json
import random
from ipaddress import IPv4Address, IPv4Network
from itertools import islice

import pytest

from benchmarks.random_edits import answer_in, written
from rootward.arena.lab.checks import Bgp, Http
from rootward.arena.lab.network import Network, Node
from rootward.arena.random_edits import apply
from rootward.arena.random_edits.configurations import configurations, with_configuration
from rootward.arena.random_edits.generator import Edit, draw_edits, edited, original
from rootward.arena.random_edits.traffic import flows_of
from rootward.arena.random_edits.values import Vocabulary, values_in
from rootward.arena.scenarios.registry import plan
from tests.arena.labs import output, rootward

SCENARIOS = ["dc_gateway", "campus_lan", "evpn_fabric"]


def first(count, network, seed, at=None):
    return list(islice(draw_edits(network, seed, at), count))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_an_edit_changes_the_lines_that_it_names_and_nothing_else(scenario):
    network = plan(scenario)
    edits = first(150, network, seed=1)
    for edit in edits:
        changed = with_configuration(network, edited(original(network, edit), edit))
        pairs = zip(configurations(network), configurations(changed), strict=True)
        [(old, new)] = [(old, new) for old, new in pairs if old != new]
        assert (new.device, new.file) == (edit.device, edit.file)
        was, now = old.text.split("\n"), new.text.split("\n")
        assert was[edit.line - 1] == edit.before
        if edit.operation == "drop":
            assert now == was[: edit.line - 1] + was[edit.line :]
            continue
        differing = [number for number, (a, b) in enumerate(zip(was, now, strict=True), 1) if a != b]
        assert now[edit.line - 1] == edit.after
        if edit.operation == "swap":
            assert (differing, sorted(now)) == ([edit.line, edit.other_line], sorted(was))
        else:
            assert differing == [edit.line]
            assert sum(a != b for a, b in zip(edit.before.split(), edit.after.split(), strict=True)) == 1
    assert network == plan(scenario)
    assert {edit.operation for edit in edits} == {"drop", "change", "swap"}
    assert {edit.program for edit in edits} >= {"frr", "nftables", "nginx", "dnsmasq"}


def test_a_seed_settles_the_edits():
    assert first(20, plan("dc_clos"), 5) == first(20, plan("dc_clos"), 5) != first(20, plan("dc_clos"), 6)
    assert {edit.device for edit in first(20, plan("dc_clos"), 5, at="leaf2")} == {"leaf2"}


def test_edits_run_out_without_repeating():
    node = Node(name="r1", role="router", files={"/etc/frr/frr.conf": "! 1 comment\nrule permit\nexit\n"})
    edits = draw_edits(Network(name="tiny", nodes={"r1": node}), 1)
    assert sorted((edit.line, edit.after or "") for edit in edits) == [(2, ""), (2, "rule deny")]
    assert not list(draw_edits(Network(name="empty"), 1))


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("neighbor 10.0.0.1 route-map IMPORT in", {"10.0.0.1": "address", "IMPORT": "name", "in": "opposite"}),
        ("network 10.1.0.0/24 area 0", {"10.1.0.0/24": "prefix", "0": "number"}),
        ('oifname "eth1" drop', {"oifname": "opposite", "drop": "opposite", "eth1": "name"}),
        ("host-record=shop.corp.test,10.1.3.11", {"shop.corp.test": "name", "10.1.3.11": "address"}),
        ("address-family l2vpn evpn", {}),
    ],
)
def test_values_are_found_in_any_syntax(line, values):
    assert {value.text: value.kind for value in values_in(line)} == values


def test_another_value_differs_and_is_of_the_same_kind():
    chance = random.Random(1)
    for _ in range(300):
        address = IPv4Address(bytes(chance.choice([0, 1, 128, 255]) for _ in range(4)))
        prefix = IPv4Network((address, chance.randint(0, 32)), strict=False)
        line = f"route {prefix} via {address} metric {chance.randint(0, 3)} map A"
        vocabulary = Vocabulary([line, "map B", "list C"])
        for value, parse in zip(values_in(line), (IPv4Network, IPv4Address, int, ["A", "B"].index), strict=True):
            assert parse(vocabulary.another(value, chance)) != parse(value.text)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_host_and_server_sends_and_gets_pings(scenario):
    network = plan(scenario)
    ends = {node.ports["eth1"].ip: name for name, node in network.nodes.items() if node.role in ("host", "server")}
    flows = flows_of(network)
    pings = [(flow.from_device, ends[flow.to_address]) for flow in flows if flow.kind == "ping"]
    assert {a for a, _ in pings} == {b for _, b in pings} == set(ends.values())
    assert all(a != b for a, b in pings)
    assert {flow.kind for flow in flows} == {"ping", "tcp", "http", "dns"}


def edit_of(network, device, before, after):
    [frr] = [each for each in configurations(network) if (each.device, each.program) == (device, "frr")]
    line = frr.text.split("\n").index(before) + 1
    operation = "change" if after else "drop"
    return Edit(device=device, file=frr.file, program="frr", operation=operation, line=line, before=before, after=after)


def test_a_lab_passes_over_refused_and_harmless_edits_until_traffic_suffers(clos, monkeypatch):
    edits = [
        edit_of(clos.network, "leaf2", "route-map SOURCE permit 100", None),
        edit_of(clos.network, "leaf2", " neighbor 10.0.0.5 remote-as 65001", None),
        edit_of(clos.network, "leaf2", " coalesce-time 50", " coalesce-time 51"),
        edit_of(clos.network, "leaf1", "  network 10.1.1.0/24", "  network 10.1.0.0/24"),
    ]
    # A restart would wait many seconds for the health checks that the last edit breaks.
    clos.network.health = [
        check
        for check in clos.network.health
        if isinstance(check, Bgp) or (isinstance(check, Http) and check.at == "pc3")
    ]
    monkeypatch.setattr(apply, "draw_edits", lambda *_: iter(edits))
    truth = apply.edit_lab(clos, seed=1, tries=2)
    assert (truth.edit, truth.draw, truth.is_fault) == (edits[3], 2, True)
    assert "coalesce-time 50" in output(clos, "leaf2", "cat /etc/frr/frr.conf")
    for test in truth.tests:
        crosses_leaf1 = (test.from_device in ("pc1", "pc2")) != test.to_address.startswith("10.1.1.")
        assert (test.passed_before, test.passed_after) == (True, not crosses_leaf1), test

    name = clos.namespaces.name
    assert json.loads(rootward("lab", "show", name, "--truth", "--format", "json").stdout)["edited"]["is_fault"]
    assert "now:      network 10.1.0.0/24" in rootward("lab", "show", name, "--truth").stdout
    again = rootward("lab", "edit", name)
    assert again.returncode == 2
    assert "an edit already" in again.stderr


@pytest.mark.parametrize(
    ("blamed", "cited", "outcome"),
    [
        (["leaf1"], "router bgp 65101 | timers bgp 2 60", (True, True)),
        (["leaf1"], "timers bgp 2 600", (True, False)),
        (["spine1", "leaf1"], "", (False, False)),
        (["spine1"], "", (False, False)),
    ],
)
def test_a_diagnosis_is_scored_by_its_device_and_cited_line(blamed, cited, outcome):
    edit = edit_of(plan("dc_clos"), "leaf1", " timers bgp 2 6", " timers bgp 2 60")
    diagnosis = {
        "verdict": "fault",
        "summary": "",
        "causes": [{"anomaly": "a1", "devices": blamed}],
        "anomalies": [{"id": "a1", "evidence": ["e1"]}],
        "evidence": [
            {"id": "e1", "device": "leaf1", "text": cited},
            {"id": "e2", "device": "leaf1", "text": edit.after},
        ],
    }
    answer = answer_in(diagnosis)
    assert (answer.blames(edit), answer.quotes(edit, written(edit))) == outcome
