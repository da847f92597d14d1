"""What holds of every scenario and fault before anything runs."""

import random
from collections import Counter
from ipaddress import IPv4Interface
from itertools import islice, product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fault_table import table
from rootward.arena.faults.edits import apply, edited
from rootward.arena.faults.listing import RELEASE, nika_ids, not_runnable, small_networks
from rootward.arena.faults.placement import candidates, filled, fitting_places
from rootward.arena.faults.schema import Edit, Way
from rootward.arena.lab import requirements
from rootward.arena.lab.network import Network
from rootward.arena.scenarios.isp import GRAPHS
from rootward.arena.scenarios.places import KINDS
from rootward.arena.scenarios.registry import FAMILIES, SCENARIOS, plan
from rootward.util.errors import InputError
from tests.arena.labs import DECOYS, FAULTS

PLANS = [*product([each.name for each in FAMILIES], "sml"), *((f"isp_{graph}_ospf_rpki", "l") for graph in GRAPHS)]


@pytest.mark.parametrize(("scenario", "size"), PLANS)
def test_a_plan_is_sound(scenario, size, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda length: "0" * length)  # The one part that is new each time.
    network = plan(scenario, size)
    ports = [port for node in network.nodes.values() for port in node.ports.values()]
    for field in ("address", "mac"):
        assert max(Counter(getattr(port, field) for port in ports if getattr(port, field)).values()) == 1
    for a, b in network.cables():
        assert (a.peer, b.peer) == ((b.node, b.name), (a.node, a.name))
        assert not (a.address and b.address) or IPv4Interface(a.address).network == IPv4Interface(b.address).network
    assert {check.at for check in network.health} <= network.nodes.keys()
    assert network.places["visit"] and network.places.keys() <= KINDS.keys()
    assert network.needs <= set(requirements.NAMES)
    assert Network.model_validate_json(network.model_dump_json()) == network == plan(scenario, size)


@pytest.mark.parametrize("scenario", FAMILIES, ids=lambda scenario: scenario.name)
def test_sizes_grow(scenario):
    small, medium, large = (len(scenario.build(size).nodes) for size in "sml")
    assert small < medium < large


def test_a_backbone_is_the_real_graph_or_says_that_it_is_not():
    whole, part = plan("isp_germany50", "l"), plan("isp_germany50", "s")
    backbone = {name for name, node in whole.nodes.items() if node.tier == "backbone"}
    assert (len(backbone), sum({a.node, b.node} <= backbone for a, b in whole.cables())) == (50, 88)
    assert not whole.notes and "of its 50 routers" in part.notes[0]
    assert plan("isp_polska_ebgp_rpki").name == "isp_polska_rpki" in SCENARIOS


def test_nikas_faults_are_all_accounted_for():
    release = {fault for fault, line in nika_ids().items() if line == RELEASE}
    assert len(release) == 75
    assert release - FAULTS.keys() == {fault for fault in release if fault.startswith(("p4", "bmv2", "int_"))}
    assert nika_ids().keys() - FAULTS.keys() == not_runnable().keys()
    assert len(FAULTS) >= 75


def test_the_table_in_the_docs_is_current():
    assert (Path(__file__).parents[2] / "docs/fault-table.md").read_text(encoding="utf-8") == table()


@pytest.mark.parametrize("fault", [*FAULTS.values(), *DECOYS.values()], ids=lambda fault: fault.id)
def test_every_way_has_a_place_and_can_be_made_there(fault):
    ways = set()
    for network in small_networks().values():
        for injection in islice(candidates(fault, network, 1), 12):
            ways.add(injection.way)
            assert injection.nodes <= network.nodes.keys()
            assert "None" not in injection.model_dump_json()
            assert set(injection.needs) <= set(requirements.NAMES)
            has_edits = any(isinstance(step, Edit) for step in injection.steps)
            assert (edited(network, [injection]).nodes != network.nodes) == has_edits
            for kind, _, rest in (resource.partition("/") for resource in injection.truth):
                ends = [end.replace("/", ":").partition(":") for end in rest.split("--") if kind != "k8s"]
                assert all(not port or port in network.nodes[node].ports for node, _, port in ends)
    assert ways == {way.name for way in fault.ways}


def test_seeds_reach_every_cable_and_repeat_themselves():
    network, fault = plan("dc_clos"), FAULTS["link_down"]
    drawn = [next(candidates(fault, network, seed)) for seed in range(200)]
    assert len({injection.truth[0] for injection in drawn}) == len(list(network.cables()))
    assert drawn[7] == next(candidates(fault, network, 7))


@given(st.lists(st.integers(0, 6), min_size=1, max_size=3), st.integers())
def test_each_combination_of_places_is_drawn_once(sizes, seed):
    network = Network(name="n", places={f"k{k}": [{"n": n} for n in range(size)] for k, size in enumerate(sizes)})
    way = Way(name="w", where={kind: kind for kind in network.places}, when="k0.n != 1", make=[{}])
    drawn = [tuple(row["n"] for row in rows.values()) for rows in fitting_places(way, network, random.Random(seed))]
    assert sorted(drawn) == [each for each in product(*map(range, sizes)) if each[0] != 1]


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("$a.ip/32 $rate", "10.0.0.1/32 5kbit"),
        ("${a.ip}x ${rate}s", "10.0.0.1x 5kbits"),
        ("$rate.txt", "5kbit.txt"),
        ("for i in $(seq 3); do echo $i $1 ${HOME}; done", "for i in $(seq 3); do echo $i $1 ${HOME}; done"),
        ("$a.via", None),
    ],
)
def test_names_are_filled_in_and_the_shells_are_left(template, text):
    assert filled(template, {"a": {"ip": "10.0.0.1", "via": None}, "rate": "5kbit"}) == text


CONFIGURATION = "interface eth1\n cost 1\nexit\ninterface eth10\n cost 10\n cost 1\nexit\n"


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        ({"after": "interface eth10", "replace": "cost 1", "by": "cost 2"}, "10\n cost 1\n", "10\n cost 2\n"),
        ({"after": "interface eth1", "add": ["a", "b"]}, "eth1\n", "eth1\n a\n b\n"),
        ({"after": "cost 1", "add": "a"}, "eth1\n cost 1\n", "eth1\n cost 1\n a\n"),
        ({"add": "end"}, "10\n cost 1\nexit\n", "10\n cost 1\nexit\nend\n"),
        ({"remove": "cost 10"}, " cost 10\n", ""),
    ],
)
def test_an_edit_lands_where_an_operator_would_make_it(edit, old, new):
    assert apply(Edit(at="r", edit="f", **edit), CONFIGURATION) == CONFIGURATION.replace(old, new)


def test_an_edit_that_finds_nothing_says_so():
    with pytest.raises(InputError, match='f of r does not hold "eth"'):
        apply(Edit(at="r", edit="f", replace="eth", by="x"), CONFIGURATION)
