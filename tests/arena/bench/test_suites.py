"""The frozen release, and suites drawn from a seed."""

from collections import Counter

import pytest

from rootward.arena.bench import suite
from rootward.arena.bench.prompt import task_of
from rootward.arena.bench.sampling import MATRIX, case_of, draw
from rootward.arena.bench.suite import release
from rootward.arena.scenarios.registry import FAMILIES
from rootward.arena.tools.registry import TOOLS
from rootward.network.inventory import Inventory
from rootward.readers.transcripts.description import take_description
from rootward.util.errors import InputError
from tests.arena.labs import FAULTS

DIGESTS = {"1.0": "5db23802750800cfbb308320ed9b124a76d5fbc4fd53569fc58b699313abdb1d"}


def assert_covers(cases, faults):
    assert len({case.id for case in cases}) == len(cases) >= 169
    assert len({case.fault for case in cases} - {None}) == faults
    assert len({case.scenario for case in cases}) >= 29
    for split in ("dev", "test"):
        own = [case for case in cases if case.split == split]
        assert sum(case.size != "s" for case in own) >= len(own) / 5
        assert sum(not case.truth.is_anomaly for case in own) >= len(own) / 10


def test_a_release_never_changes():
    assert {name: release(name).digest for name in suite.releases()} == DIGESTS
    assert_covers(release("1.0").cases, 98)
    assert set(release("1.0").tools) <= set(TOOLS)


def test_todays_lab_still_puts_each_fault_where_the_release_says():
    for case in release("1.0").cases:
        assert case_of(case.split, case.scenario, case.size, FAULTS.get(case.fault), case.seed) == case


def test_a_release_with_an_edited_case_is_refused(tmp_path, monkeypatch):
    text = (suite.RELEASES / "1.0.json").read_text()
    (tmp_path / "9.json").write_text(text.replace('"node/leaf1"', '"node/leaf2"', 1))
    monkeypatch.setattr(suite, "RELEASES", tmp_path)
    with pytest.raises(InputError, match="were changed"):
        release("9")


def test_a_seed_draws_its_own_suite_every_time():
    one, other = draw("private", 7), draw("private", 8)
    assert one == draw("private", 7)
    assert not {case.id for case in one.cases} & {case.id for case in other.cases}
    assert_covers(one.cases, len(FAULTS))


def test_the_matrix_has_every_fault_many_times_and_at_many_places():
    cases = draw("matrix", 0, MATRIX).cases
    assert len(cases) >= 1098
    assert_covers(cases, len(FAULTS))
    assert min(Counter(case.fault for case in cases).values()) >= 10
    assert len({case.truth.root_causes[0] for case in cases if case.fault == "link_down"}) >= 8


@pytest.mark.parametrize("scenario", FAMILIES, ids=lambda scenario: scenario.name)
def test_the_task_gives_every_node_its_role_and_every_cable(scenario):
    plan, inventory = scenario.build("s"), Inventory()
    take_description(task_of(plan, scenario.about), inventory)
    assert {name: each.role for name, each in inventory.members.items()} == {
        n: each.role for n, each in plan.nodes.items()
    }
    assert len(inventory.links) == len(list(plan.cables()))


def test_cases_are_listed_and_a_wrong_name_gets_a_hint(cli):
    listed = cli("bench", "cases", "--split", "test", "--only", "healthy", "--format", "json").json()
    assert [case["truth"]["is_anomaly"] for case in listed["cases"]] == [False] * 9
    assert 'did you mean "link_down"' in cli("bench", "cases", "--only", "link_dwn").err
