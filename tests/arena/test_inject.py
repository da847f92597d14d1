import json
import time

import pytest

from rootward.arena.faults.decoys import drawn, up_with_decoys
from rootward.arena.faults.inject import InjectionRequest, NotVerified, inject, injected
from rootward.arena.faults.loader import load_faults
from rootward.arena.faults.schema import Run
from rootward.arena.lab.namespaces import LabError
from rootward.arena.scenarios.registry import plan
from tests.arena.labs import DECOYS, FAULTS, fresh_name, needs, output, rootward
from tests.arena.traces import traces, view_of

OWN = """\
faults:
  - id: own
    about: A test.
    where: {{e: endpoint}}
    make: {make}
    breaks: {{at: $e.node, ping: $e.far_ip}}
    truth: node/$e.node
    patience: 1
"""


@pytest.fixture
def own(tmp_path):
    def own(make):
        (tmp_path / "own.yaml").write_text(OWN.format(make=make))
        return load_faults([tmp_path / "own.yaml"])["own"]

    return own


@pytest.mark.parametrize(
    "make", ["{at: $e.node, run: touch /tmp/mark}", "{at: $e.node, edit: startup, add: touch /tmp/mark}"]
)
def test_a_change_without_a_symptom_does_not_count_and_is_taken_back(clos, own, make):
    with pytest.raises(NotVerified, match="own had no effect: pc1 pings"):
        inject(clos, [own(make)], InjectionRequest(1, at="pc1"))
    assert injected(clos) == []
    assert output(clos, "pc1", "ls /tmp") == ""
    assert clos.failures() == []


def test_a_symptom_that_was_there_before_does_not_count(clos):
    output(clos, "pc1", "ip link set eth1 down")
    with pytest.raises(NotVerified, match="fails already"):
        inject(clos, [FAULTS["host_incorrect_gateway"]], InjectionRequest(1, at="pc1"))


def test_a_step_that_fails_says_why_and_earlier_faults_remain(clos, own):
    [first] = inject(clos, [FAULTS["link_down"]], InjectionRequest(1, at="spine1"))
    with pytest.raises(LabError, match=r"a step of own failed on pc1: .*no-such-program"):
        inject(clos, [own("{at: $e.node, run: no-such-program}")], InjectionRequest(1, at="pc1"))
    assert injected(clos) == [first]
    assert not first.breaks.run(clos.namespaces).passed


def test_an_edit_with_which_a_node_cannot_start_does_not_cost_the_lab(clos, own):
    with pytest.raises(LabError, match=r"failed on pc1: .*no-such-program"):
        inject(clos, [own("{at: $e.node, edit: startup, add: no-such-program}")], InjectionRequest(1, at="pc1"))
    assert clos.failures() == []


def test_two_faults_act_at_once_on_different_nodes_and_outlast_a_restart(clos):
    both = inject(clos, [FAULTS["web_service_down"], FAULTS["bgp_md5_password_mismatch"]], InjectionRequest(3))
    assert [injection.fault for injection in injected(clos)] == ["web_service_down", "bgp_md5_password_mismatch"]
    assert not both[0].nodes & both[1].nodes
    assert [injection.breaks.run(clos.namespaces).passed for injection in both] == [False, False]


def test_an_intermittent_fault_comes_back(clos):
    [injection] = inject(clos, [FAULTS["host_incorrect_gateway"]], InjectionRequest(1, is_intermittent=True))
    assert injection.breaks.run(clos.namespaces).passed  # It returns once the symptom has come and gone.
    deadline = time.monotonic() + 30
    while injection.breaks.run(clos.namespaces).passed:
        assert time.monotonic() < deadline
        time.sleep(0.3)


def test_a_fault_in_a_cable_shows_in_no_node(clos):
    links = "ip -d link show; tc qdisc show; nft -s list ruleset"
    before = {node: output(clos, node, links) for node in ("leaf1", "spine1", "spine2", "pc1", "pc2")}
    inject(clos, [FAULTS["link_packet_corruption"]], InjectionRequest(1, at="leaf1"))

    def settings(text):
        return [line.partition(" hold_timer")[0].partition(" hello_timer")[0] for line in text.splitlines()]

    assert all(settings(output(clos, node, links)) == settings(text) for node, text in before.items())


def test_the_comparison_finds_the_traces_of_a_careless_fault(clos, own):
    careless = own(
        """[{at: $e.node, run: "cp /etc/resolv.conf /etc/resolv.conf.bak; nft add table ip inject"},"""
        " {at: $e.node, run: ip route del default}]"
    )
    before = view_of(clos)
    [injection] = inject(clos, [careless], InjectionRequest(1, at="pc1"))
    assert {"pc1: /etc/resolv.conf.bak is new", "pc1: it says inject"} <= set(traces(clos, before, injection))
    unconfessed = injection.model_copy(update={"steps": [Run(at="pc2", run="true")]})
    assert "pc1: its filters or queues differ" in traces(clos, before, unconfessed)


@pytest.mark.parametrize("scenario", ["dc_clos", "campus_lan"])
def test_a_lab_with_every_decoy_is_healthy(scenario):
    network = plan(scenario)
    needs(*network.needs)
    decoys = drawn(DECOYS.values(), network, len(DECOYS) - (scenario == "campus_lan"), seed=2)  # It has no BGP.
    with up_with_decoys(decoys, fresh_name(), network) as lab:
        assert lab.failures() == []
        assert injected(lab) == decoys
        [route] = [decoy for decoy in decoys if decoy.fault == "unused_discard_route"]
        assert "blackhole" in output(lab, *route.nodes, "ip route")


@pytest.mark.parametrize(
    ("fault", "at", "kind"), [("link_down", "spine1", "link_down"), ("device_down", "spine2", "device_down")]
)
def test_the_logs_lead_diagnose_to_the_fault(name, tmp_path, fault, at, kind):
    assert rootward("lab", "up", "dc_clos", "--name", name).returncode == 0
    (tmp_path / "lab.json").write_text(rootward("lab", "show", name, "--format", "json").stdout)
    done = json.loads(rootward("lab", "inject", name, fault, "--at", at, "--format", "json").stdout)
    logs = rootward("lab", "logs", name).stdout
    diagnosis = json.loads(
        rootward("diagnose", "-", "-t", tmp_path / "lab.json", "--format", "json", input=logs).stdout
    )
    [truth] = done["injected"][0]["truth"]
    assert [(cause["type"], cause["resource"]) for cause in diagnosis["causes"]] == [(kind, truth["resource"])]
