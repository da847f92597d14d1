from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootward.arena.bench.scorer_v1 import Score, score, within
from rootward.arena.bench.suite import Answer, Cause, Truth

LINK = "link/pc1:eth0--r1:eth0"
ALL, NONE, HALF_EXTRA, HALF_FOUND = (1, 1, 1), (0, 0, 0), (0.5, 1, 0.6667), (1, 0.5, 0.6667)


def causes(text):
    return [Cause(resource_id=pair.split()[0], fault_type=pair.split()[1]) for pair in text.split(",") if pair]


def answer(text):
    return Answer(is_anomaly=bool(text), root_causes=causes(text))


def truth(text):
    return Truth(is_anomaly=bool(text), root_causes=causes(text.replace("|", ",")), any_of="|" in text)


# Truth ("|" for any of), answer, detection, then precision, recall and F1 of root cause, localization and type.
RULES = {
    "same id": ("node/r1 a", "node/r1 a", 1, ALL, ALL, ALL),
    "same k8s id": ("k8s/Service/dns/kube a", "k8s/Service/dns/kube a", 1, ALL, ALL, ALL),
    "interface on the true node": ("node/r1 a", "interface/r1/eth0 a", 1, ALL, ALL, ALL),
    "interface with slashes": ("node/r1 a", "interface/r1/Hu0/0/1 a", 1, ALL, ALL, ALL),
    "interface on a node of a longer name": ("node/r1 a", "interface/r10/eth0 a", 1, NONE, NONE, ALL),
    "first end of the true link": (f"{LINK} a", "interface/pc1/eth0 a", 1, ALL, ALL, ALL),
    "last end of the true link": (f"{LINK} a", "interface/r1/eth0 a", 1, ALL, ALL, ALL),
    "end of a shared segment": ("link/a:e0--b:e0--c:e0 a", "interface/b/e0 a", 1, ALL, ALL, ALL),
    "another port of the link's node": (f"{LINK} a", "interface/r1/eth1 a", 1, NONE, NONE, ALL),
    "part of an end's name": (f"{LINK} a", "interface/c1/eth0 a", 1, NONE, NONE, ALL),
    "node for a true interface": ("interface/r1/eth0 a", "node/r1 a", 1, NONE, NONE, ALL),
    "node for a true link": (f"{LINK} a", "node/r1 a", 1, NONE, NONE, ALL),
    "link for a true interface": ("interface/r1/eth0 a", f"{LINK} a", 1, NONE, NONE, ALL),
    "link for a true node": ("node/r1 a", f"{LINK} a", 1, NONE, NONE, ALL),
    "wrong type": ("node/r1 a", "node/r1 b", 1, NONE, ALL, NONE),
    "type in another case": ("node/r1 a", "node/r1 A", 1, NONE, ALL, NONE),
    "duplicates are dropped": ("node/r1 a", "node/r1 a,node/r1 a", 1, ALL, ALL, ALL),
    "one right and one extra": ("node/r1 a", "node/r1 a,node/r2 b", 1, HALF_EXTRA, HALF_EXTRA, HALF_EXTRA),
    "one of two": ("node/r1 a,node/r2 a", "node/r1 a", 1, HALF_FOUND, HALF_FOUND, HALF_FOUND),
    "a truth is matched once": (f"{LINK} a", "interface/pc1/eth0 a,interface/r1/eth0 a", 1, *[HALF_EXTRA] * 3),
    "an answer is matched once": (f"{LINK} a,node/r1 a", "interface/r1/eth0 a", 1, *[HALF_FOUND] * 3),
    "largest matching": (f"{LINK} a,node/r1 a", "interface/r1/eth0 a,interface/pc1/eth0 a", 1, ALL, ALL, ALL),
    "four places": ("node/r1 a", "node/r1 a,node/r2 b,node/r3 c", 1, *[(0.3333, 1, 0.5)] * 3),
    "resources are distinct": ("node/r1 a", "node/r1 a,node/r1 b", 1, HALF_EXTRA, ALL, HALF_EXTRA),
    "types count per pair": ("node/r1 a", "node/r2 a,node/r3 a", 1, NONE, NONE, HALF_EXTRA),
    "types crossed": ("node/r1 a,node/r2 b", "node/r1 b,node/r2 a", 1, NONE, ALL, ALL),
    "detection stands apart": ("node/r1 a", "node/r2 b", 1, NONE, NONE, NONE),
    "fault missed": ("node/r1 a", "", 0, NONE, NONE, NONE),
    "healthy": ("", "", 1, ALL, ALL, ALL),
    "false alarm": ("", "node/r1 a", 0, NONE, NONE, NONE),
    "any of: the first": ("node/s1 a|node/s2 a", "node/s1 a", 1, ALL, ALL, ALL),
    "any of: the second": ("node/s1 a|node/s2 a", "node/s2 a", 1, ALL, ALL, ALL),
    "any of: both": ("node/s1 a|node/s2 a", "node/s1 a,node/s2 a", 1, ALL, ALL, ALL),
    "any of: an interface": ("node/s1 a|node/s2 a", "interface/s2/eth1 a", 1, ALL, ALL, ALL),
    "any of: wrong type": ("node/s1 a|node/s2 a", "node/s2 b", 1, NONE, ALL, NONE),
    "any of: neither": ("node/s1 a|node/s2 a", "node/s3 a", 1, NONE, NONE, ALL),
    "any of: one extra": ("node/s1 a|node/s2 a", "node/s2 a,node/s3 a", 1, *[HALF_EXTRA] * 3),
}


@pytest.mark.parametrize("rule", RULES)
def test_rule(rule):
    true, said, detection, rca, localization, fault_type = RULES[rule]
    assert score(answer(said), truth(true)) == Score(detection, *rca, *localization, *fault_type)


@pytest.mark.parametrize("true", ["", "node/r1 a"])
@pytest.mark.parametrize(
    "said", [None, Answer(is_anomaly=True), Answer(is_anomaly=False, root_causes=causes("node/r1 a"))]
)
def test_no_answer_and_an_invalid_one_score_nothing(said, true):
    assert set(score(said, truth(true))) == {0}


RESOURCES = ["node/pc1", "node/r1", "interface/pc1/eth0", "interface/r1/eth0", "interface/r1/eth1", LINK]
CAUSES = st.lists(
    st.builds(Cause, resource_id=st.sampled_from(RESOURCES), fault_type=st.sampled_from("ab")), min_size=1, max_size=4
)


@given(CAUSES, CAUSES, st.booleans())
def test_order_and_repetition_change_nothing(said, true, any_of):
    plain = score(Answer(is_anomaly=True, root_causes=said), Truth(is_anomaly=True, root_causes=true, any_of=any_of))
    turned = Truth(is_anomaly=True, root_causes=true[::-1], any_of=any_of)
    assert score(Answer(is_anomaly=True, root_causes=said[::-1] * 2), turned) == plain
    assert all(0 <= value <= 1 for value in plain)
    assert plain.rca_f1 <= plain.fault_type_f1


@given(CAUSES, st.booleans())
def test_the_truth_scores_in_full(true, any_of):
    whole = Truth(is_anomaly=True, root_causes=true, any_of=any_of)
    assert set(score(whole, whole)) == {1}


@given(CAUSES, CAUSES)
def test_no_assignment_beats_the_matching(said, true):
    answers, truths = [*set(said), *[None] * 4][:4], list(set(true))
    best = max(
        sum(
            a is not None and a.fault_type == t.fault_type and within(a.resource_id, t.resource_id)
            for a, t in zip(order, truths, strict=False)
        )
        for order in permutations(answers)
    )
    scored = score(Answer(is_anomaly=True, root_causes=said), Truth(is_anomaly=True, root_causes=true))
    assert (scored.rca_precision, scored.rca_recall) == (round(best / len(set(said)), 4), round(best / len(truths), 4))
