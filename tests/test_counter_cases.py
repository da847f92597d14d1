"""The scorer that both measures of the counter detectors share."""

import pytest

from benchmarks.counters.cases import Truth, outcome_of


def blaming(resource, *devices):
    return {"verdict": "fault", "causes": [{"resource": resource, "devices": list(devices)}]}


@pytest.mark.parametrize(
    ("diagnosis", "outcome"),
    [
        (blaming("link/a:eth1--b:eth2", "a", "b"), "right"),
        (blaming("interface/a/eth1", "a"), "right"),
        (blaming("interface/a/eth2", "a"), "wrong"),
        (blaming("node/a", "a"), "wrong"),
        (blaming("link/a:eth1--b:eth2"), "wrong"),
        ({"verdict": "healthy"}, "healthy"),
    ],
)
def test_a_faulty_link_is_placed_by_itself_or_by_one_of_its_ports(diagnosis, outcome):
    truth = Truth.of("silent_drop", 1)
    truth.blame_link(("b", "eth2"), ("a", "eth1"))
    assert outcome_of(truth, diagnosis) == outcome


def test_a_healthy_case_must_be_called_healthy():
    answers = [{"verdict": "healthy"}, {"verdict": "inconclusive"}, blaming("node/a", "a")]
    assert [outcome_of(Truth.of("healthy", 1), each) for each in answers] == ["right", "inconclusive", "wrong"]
