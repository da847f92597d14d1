"""What operators say, and what comes of it, on both databases."""

import pytest

from rootward.service.store import reviews
from rootward.util.errors import InputError
from tests.service.rig import DRIVE, SPINE_DIES
from tests.support import LEAVES, line, uplink


def accuracy(rig):
    with rig.database.reading() as connection:
        return tuple(reviews.accuracy(connection).model_dump().values())


@pytest.mark.parametrize(
    ("said", "outcome", "devices"),
    [
        ({}, "right", ["spine1"]),
        ({"devices": ["SPINE1"]}, "right", ["spine1"]),
        ({"devices": ["spine2"]}, "wrong", ["spine2"]),
        ({"type": "power_supply_failure"}, "wrong", ["spine1"]),
        ({"faulty": False}, "wrong", []),
    ],
)
def test_a_review_is_scored_against_the_diagnosis(rig, said, outcome, devices):
    rig.send(*SPINE_DIES)
    review = rig.review(rig.settled()[0].id, **said).review
    assert (review.outcome, review.devices) == (outcome, devices)
    assert accuracy(rig) == (1, outcome == "right", outcome == "wrong", 0)


@pytest.mark.parametrize(
    ("said", "message"),
    [
        ({"devices": ["spnie2"]}, 'did you mean "spine2"'),
        ({"type": "link_dwn"}, 'did you mean "link_down"'),
        ({"faulty": False, "devices": ["leaf1"]}, "with no fault there is no root"),
        ({"chain": ["x"]}, "only a radio session"),
        ({"roots": ["node/leaf1"]}, "the diagnosis has changed"),
    ],
)
def test_a_review_that_cannot_be_true_is_refused(rig, said, message):
    rig.send(*SPINE_DIES)
    with pytest.raises(InputError, match=message):
        rig.review(rig.settled()[0].id, **said)
    assert accuracy(rig) == (0, 0, 0, 0)


def test_inconclusive_cannot_be_confirmed_and_counts_apart(rig):
    rig.send(line(0, "leaf1", "%ACME-1-MELTED: the widget melted"))
    [incident] = rig.settled()
    with pytest.raises(InputError, match="no root to confirm"):
        rig.review(incident.id)
    rig.review(incident.id, devices=["leaf1"])
    assert accuracy(rig) == (1, 0, 0, 1)


def test_a_confirmed_incident_joins_the_case_bank(rig):
    rig.send(*SPINE_DIES[:4])
    rig.review(first := rig.settled()[0].id)
    rig.send(*(uplink(90_000, leaf, "spine2") for leaf in LEAVES))
    assert [case.case for case in rig.diagnosis(rig.settled()[1].id).similar] == [f"#{first}"]


def test_reviewed_incidents_export_as_cases_that_diagnose_alike_and_teach(rig, cli, url, topology):
    rig.send(*SPINE_DIES, uplink(90_000, "leaf2", "spine2"))
    first, _ = rig.settled()
    rig.review(first.id)
    where = ("--database", url) if url else ("--data", "data")
    assert cli("store", "export", "history", *where).status == 0
    assert "not empty" in cli("store", "export", "history", *where).err
    tables = [word for name in topology for word in ("-t", name)]
    again = cli("diagnose", f"history/cases/{first.id}", *tables, "--format", "json").json()
    assert again["summary"] == first.summary
    assert cli("learn", "history", *tables, "--out", "site.yaml").status == 0
    assert cli("knowledge", "check", "site.yaml").status == 0


def test_a_radio_sessions_chain_is_corrected_and_exported(rig):
    number = rig.diagnoser.upload("drive.csv", DRIVE)
    assert rig.diagnoser.upload("again.csv", DRIVE) == number
    radio = rig.sites.current.site.knowledge.radio
    chain = next(list(each) for each in radio.chains if radio.class_of(each) == "uplink_interference")
    with pytest.raises(InputError):
        rig.review(number, chain=chain[::-1])
    review = rig.review(number, chain=chain).review
    assert (review.outcome, review.types, review.chain) == ("wrong", ["uplink_interference"], chain)
    with rig.database.reading() as connection:
        files = dict(reviews.case_folder(connection))
    assert f"cases/{number}/again.csv" in files and b'"cause": "uplink_interference"' in files["truth.jsonl"]
    assert len(files) == 2
