"""The confidence follows the evidence, and decides nothing."""

import json

import pytest

import rootward
from rootward.causal import confidence
from rootward.causal.confidence import FREE, RAISING, WEIGHTS, Features
from tests.causal.incidents import acl_that_drops_bgp, bgp_down
from tests.support import SPINES, commit, downlink, line, roots, uplink


def test_each_feature_has_a_weight_of_the_right_sign():
    weights = json.loads(WEIGHTS.read_text())
    assert set(weights) == {"base", *Features._fields}
    assert all(weights[name] >= 0 for name in RAISING)
    assert all(weights[name] <= 0 for name in Features._fields if name not in (*RAISING, *FREE))


@pytest.mark.parametrize("base", [-30, 30])
def test_other_weights_change_only_the_confidence(write, monkeypatch, base):
    lines = [commit(0, "r1"), bgp_down(120), line(9, "r9", "%PLATFORM-2-PS_FAIL: Power supply 2 failed or shut down")]
    files = [write("in.log", lines), write("paste.txt", acl_that_drops_bgp())]
    usual = rootward.diagnose(files)
    monkeypatch.setattr(confidence, "_weights", lambda: {"base": base} | dict.fromkeys(Features._fields, 0))
    other = rootward.diagnose(files)
    assert {cause.confidence for cause in other.causes} == {0.99 if base > 0 else 0}
    assert (other.verdict, roots(other), other.edges) == (usual.verdict, roots(usual), usual.edges)
    assert [cause.anomaly for cause in other.causes] == [cause.anomaly for cause in usual.causes]


def test_a_reported_root_is_surer_than_the_same_one_inferred(diagnose):
    lost = [downlink(1, spine, "leaf1") for spine in SPINES]
    [inferred] = diagnose(lost).causes
    [reported] = diagnose([line(0, "leaf1", "%SYS-5-RELOAD: Reload requested by ops on vty0."), *lost]).causes
    assert inferred.inferred and not reported.inferred
    assert reported.confidence > inferred.confidence


def test_lines_that_are_not_understood_do_not_raise_it(diagnose):
    lost = [uplink(3, "leaf1", "spine1"), downlink(3, "spine1", "leaf1")]
    unknown = [line(1, "leaf1", "%ZORP-2-QUUX: wedged")]
    assert diagnose(unknown + lost).causes[0].confidence < diagnose(lost).causes[0].confidence
