from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootward.arena.bench.estimates import holm, paired
from tests.arena.bench.made_runs import WRONG, bench_fixture, healthy, made_run, made_suite, right  # noqa: F401


def nearly(case, repeat):
    return WRONG if case.seed == 1 else right(case, repeat)


def test_a_clear_gap(bench, tmp_path):
    made_run(tmp_path / "a", healthy)
    made_run(tmp_path / "b", right)
    comparison = bench("compare", "a", "b", "--format", "json").json()
    (pair,) = comparison["pairs"]
    assert [run["name"] for run in comparison["runs"]] == ["right", "healthy"]
    assert (pair["difference"], pair["wins"], pair["ties"], pair["losses"]) == (0.8, 8, 2, 0)
    assert (pair["p_value"], pair["within_noise"]) == (2 / 2**8, False)
    assert 0 < pair["interval"][0] < 0.8 < pair["interval"][1]
    assert pair["by_category"]["link_interface"]["difference"] == 1
    assert "right is ahead of healthy by 0.800, which is more than noise (p = 0.008)." in bench("compare", "a", "b").out


def test_a_small_gap_is_within_noise(bench, tmp_path):
    made_run(tmp_path / "a", nearly)
    made_run(tmp_path / "b", right)
    assert "The gap of 0.100 between right and nearly is within noise" in bench("compare", "a", "b").out


def test_only_shared_cases_count_and_names_are_told_apart(bench, tmp_path):
    made_run(tmp_path / "a", nearly)
    made_run(tmp_path / "b", nearly, cases=["0000000001", "0000000002"], repeats=1, seconds=60)
    result = bench("compare", "a", "b", "--format", "json")
    runs = result.json()["runs"]
    assert [(run["name"], run["rca_f1"], run["official"]) for run in runs] == [
        ("nearly (a)", 0.5, False),
        ("nearly (b)", 0.5, False),
    ]
    assert "8 cases of nearly (a)" in result.err
    assert "different time limits" in result.err
    assert "score the same on every case" in result.json()["pairs"][0]["verdict"]


def test_what_cannot_be_compared(bench, tmp_path):
    made_run(tmp_path / "a")
    made_run(tmp_path / "other", suite=made_suite(cases=3))
    made_run(tmp_path / "dev", split="dev", cases=["000000000a"])
    for folders, message in {
        "a other": "is not that of a",
        "a dev": "no finished case in common",
        "a": "two runs",
    }.items():
        result = bench("compare", *folders.split())
        assert (result.status, message in result.err) == (2, True)


@given(st.lists(st.integers(-3, 3), min_size=1, max_size=9))
def test_the_test_is_exact_and_agrees_with_its_interval(thirds):
    totals = [sum(map(int.__mul__, signs, thirds)) for signs in product((1, -1), repeat=len(thirds))]
    difference = paired([third / 3 for third in thirds])
    assert difference.p_value == sum(abs(total) >= abs(sum(thirds)) for total in totals) / len(totals)
    assert (difference.p_value > 0.05) == (difference.low <= 0 <= difference.high)


def test_many_cases_come_close_to_the_sign_test():
    difference = paired([1] * 20 + [-1] * 10 + [0] * 55)
    assert difference.p_value == pytest.approx(0.0987, abs=0.01)
    assert difference == paired([1] * 20 + [-1] * 10 + [0] * 55)


def test_several_pairs_are_corrected():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])
