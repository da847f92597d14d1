"""What operators say, and what comes of it, on both databases."""

import json
import time

import pytest

from rootward.service.store import incidents, maintenance, reviews, tables
from rootward.util.errors import InputError
from tests.service.rig import CARD_FAILS, DRIVE, PASTE, PHONES, SPINE_DIES
from tests.support import LEAVES, ROOT, line, port_state, uplink


def accuracy(rig):
    with rig.database.reading() as connection:
        return tuple(reviews.accuracy(connection).model_dump().values())


def history(rig, number):
    with rig.database.reading() as connection:
        return reviews.history(connection, incidents.find(connection, number))


def exported(rig):
    with rig.database.reading() as connection:
        files = dict(reviews.case_folder(connection))
    return files, [json.loads(line) for line in files["truth.jsonl"].splitlines()]


@pytest.mark.parametrize(
    ("said", "outcome", "devices"),
    [
        ({}, "right", ["spine1"]),
        ({"devices": ["SPINE1"], "type": "device_down"}, "right", ["spine1"]),
        ({"devices": ["spine1"]}, "wrong", ["spine1"]),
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
        ({"fingerprint": "another"}, "the diagnosis has changed"),
        ({"follows": 7}, "someone else has just reviewed"),
        ({"session": "phone1"}, 'no session "phone1"'),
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
    assert rig.diagnoser.upload("drive.csv", DRIVE) == number
    radio = rig.sites.current.site.knowledge.radio
    chain = next(list(each) for each in radio.chains if radio.class_of(each) == "uplink_interference")
    with pytest.raises(InputError):
        rig.review(number, chain=chain[::-1])
    review = rig.review(number, chain=chain).review
    assert (review.outcome, review.types, review.chain) == ("wrong", ["uplink_interference"], chain)
    files, [truth] = exported(rig)
    assert f"cases/{number}/drive.csv" in files and truth["cause"] == "uplink_interference"
    review = rig.review(number, type="downlink_weak_coverage").review
    assert (review.outcome, review.chain) == ("wrong", None)


def test_a_later_review_stands_and_the_earlier_is_kept(rig):
    rig.send(*SPINE_DIES)
    number = rig.settled()[0].id
    for _ in range(2):  # A request that is sent again adds nothing.
        rig.review(number, devices=["spine2"], note="its fans stopped", follows=0)
    rig.review(number)
    assert [(each.outcome, each.note) for each in history(rig, number)] == [
        ("wrong", "its fans stopped"),
        ("right", ""),
    ]
    assert accuracy(rig) == (1, 1, 0, 0) and (rig.page(review="right").total, rig.page(review="wrong").total) == (1, 0)
    files, [truth] = exported(rig)
    assert truth["devices"] == ["spine1"] and b"its fans stopped" in files["reviews.jsonl"]


def test_a_confirmation_stays_with_its_root_and_its_evidence(rig):
    rig.send(SPINE_DIES[0])
    [before] = rig.settled()
    rig.review(before.id)
    rig.send(*SPINE_DIES[1:], *CARD_FAILS)
    [after] = rig.settled()
    assert after.roots != before.roots == after.review.judged.roots and not after.review.is_current
    files, [truth] = exported(rig)
    assert truth["types"] == ["link_down"] and files[f"cases/{before.id}/records.jsonl"].count(b"\n") == 1
    with rig.database.reading() as connection:
        assert [case.profile for case in reviews.case_bank(connection, None)] == [{"link_down": 1}]
    with pytest.raises(reviews.Outdated):
        rig.review(before.id, fingerprint=before.fingerprint)
    review = rig.review(before.id, fingerprint=after.fingerprint).review
    assert (review.types, review.is_current, accuracy(rig)) == (["linecard_failure"], True, (1, 1, 0, 0))


def test_a_record_that_leaves_the_root_alone_leaves_the_review_alone(rig):
    rig.send(*SPINE_DIES[:-1])
    rig.review(number := rig.settled()[0].id, devices=["spine2"])
    rig.send(SPINE_DIES[-1])
    assert rig.settled()[0].review.is_current
    assert (rig.review(number).review.outcome, accuracy(rig)) == ("right", (1, 1, 0, 0))


def test_a_diagnosis_that_comes_round_is_confirmed_and_still_counts_as_wrong(rig):
    rig.send(*SPINE_DIES[4:])
    rig.review(number := rig.settled()[0].id, devices=["spine1"], type="linecard_failure")
    rig.send(*CARD_FAILS)
    rig.settled()
    assert (rig.review(number).review.outcome, accuracy(rig)) == ("right", (1, 0, 1, 0))


@pytest.mark.parametrize("reviewed", [[0], [1], [0, 1]])
def test_neither_a_merge_nor_retention_touches_a_review(rig, reviewed):
    rig.send(uplink(0, "leaf1", "spine1"), port_state(2, "sw1", "Gi0/1"))
    numbers = [rig.settled()[index].id for index in reviewed]
    for number in numbers:
        rig.review(number, note=f"seen {number}")
    before, cases = rig.rows(tables.reviews), exported(rig)
    rig.send(*SPINE_DIES)
    assert sorted(each.id for each in rig.settled()) == numbers
    while maintenance.delete_expired(rig.database, time.time()):
        pass
    assert {each.id: each.review.note for each in rig.settled()} == {number: f"seen {number}" for number in numbers}
    assert (rig.rows(tables.reviews), exported(rig)) == (before, cases)


def test_the_same_bytes_under_another_name_leave_the_first_as_it_was(rig):
    rig.review(first := rig.diagnoser.upload("monday.csv", DRIVE), note="seen")
    assert rig.diagnoser.upload("tuesday.csv", DRIVE) != first == rig.diagnoser.upload("monday.csv", DRIVE)
    [monday], [tuesday] = (rig.page(q=day).incidents for day in ("monday", "tuesday"))
    assert (monday.name, monday.review.note, monday.review.is_current) == ("monday.csv", "seen", True)
    assert (tuesday.name, tuesday.review) == ("tuesday.csv", None)


@pytest.mark.parametrize(
    "data", [PASTE, (ROOT / "tests/samples/bundle-format-1.jsonl").read_bytes()], ids=["paste", "bundle"]
)
def test_a_reviewed_transcript_is_exported_with_its_note_and_no_secret(rig, cli, url, data):
    number = rig.diagnoser.upload("typed.txt", data)
    rig.review(number, devices=["leaf1"], note="the optic was bad")
    files, [truth] = exported(rig)
    assert truth["note"] == "the optic was bad" and b"hunter2x" not in b"".join(files.values())
    assert cli("store", "export", "history", *(("--database", url) if url else ("--data", "data"))).status == 0
    again = cli("diagnose", f"history/cases/{number}", "--format", "json").json()
    assert again["verdict"] == "fault" and again["summary"] == rig.diagnosis(number).summary
    assert cli("learn", "history", "--out", "site.yaml").status == 0


def test_each_session_of_a_radio_file_has_a_review_and_a_case_of_its_own(rig, cli, url):
    number = rig.diagnoser.upload("fleet.csv", PHONES)
    with pytest.raises(InputError, match="3 sessions has a review of its own"):
        rig.review(number)
    rig.review(number, session="fleet/phone1", follows=0)
    rig.review(number, session="fleet/phone2", type="uplink_weak_coverage", follows=0)
    rig.review(number, session="fleet/phone3", follows=0)
    assert accuracy(rig) == (3, 2, 1, 0) and rig.page(review="wrong").total == rig.page(review="right").total == 1
    _, truths = exported(rig)
    assert [each["cause"] for each in truths] == ["downlink_weak_coverage", "uplink_weak_coverage", None]
    assert cli("store", "export", "history", *(("--database", url) if url else ("--data", "data"))).status == 0
    found = [cli("diagnose", f"history/cases/{each['case']}", "--format", "json").json() for each in truths]
    assert [[cause["type"] for cause in each["causes"]] for each in found] == [
        ["downlink_weak_coverage"],
        ["uplink_interference"],
        [],
    ]
    assert "3 radio sessions" in cli("learn", "history", "--out", "site.yaml").out
