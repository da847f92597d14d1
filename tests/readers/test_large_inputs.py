"""Pieces, folding, workers and the quick path must not change what is understood."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.storms.faults import FAULTS
from benchmarks.storms.storm import write_storm
from rootward.detect.logs.window import Window
from rootward.model.notices import Warnings
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers import sources, syslog_pool
from rootward.readers.options import ReadOptions
from rootward.readers.syslog_line import parse_common_line, parse_line
from rootward.readers.timestamps import OrderOfDates, TimestampReader
from tests.support import LEAVES, LINKS, START, login, roots, uplink


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(syslog_pool, "BLOCK", 1 << 13)
    monkeypatch.setattr(sources, "BLOCK", 1 << 13)
    monkeypatch.setattr(syslog_pool, "LARGE", 0)


def test_folding_and_workers_give_the_same_diagnosis(tmp_path, small_pieces):
    write_storm(tmp_path, "clos", 150, 3000, FAULTS["device"][0], seed=1)
    results = []
    for options in (ReadOptions(fold=False), ReadOptions(), ReadOptions(workers=2)):
        site = Site.load([str(tmp_path / "links.csv"), str(tmp_path / "devices.csv")], [], options, Window())
        diagnosis = site.diagnose([str(tmp_path / "storm.log")], Settings())
        results.append((diagnosis.causes, diagnosis.edges, diagnosis.accounting))
    assert results[0] == results[1] == results[2]
    assert results[0][0][0].type == "device_down"


def test_a_folded_routine_line_still_shows_that_its_device_is_alive(diagnose, small_pieces):
    diagnosis = diagnose([*(uplink(0, leaf, "spine2") for leaf in LEAVES), login(30, "SPINE2.example.net")])
    assert roots(diagnosis) == [("linecard_failure", "node/spine2")]
    assert (len(diagnosis.evidence), diagnosis.accounting.read) == (4, 5)


def test_repeats_are_folded_but_flaps_are_not(diagnose, small_pieces):
    assert [record.count for record in diagnose([uplink(0, "leaf1", "spine1")] * 50).evidence] == [50]
    flaps = [uplink(step / 10, "leaf1", "spine1", ["down", "up"][step % 2]) for step in range(20)]
    assert diagnose(flaps).causes[0].type == "link_flap"


def test_a_prompt_names_the_lines_of_later_pieces(read, small_pieces):
    lines = [
        "core7#show logging",
        *(f"Mar  4 09:15:02.{n:03}: %SYS-5-CONFIG_I: Configured from console" for n in range(900)),
    ]
    evidence = read(lines)["evidence"]
    assert {record["device"] for record in evidence} == {"core7"}
    assert [record["source"] for record in evidence] == [f"in.log:{n}" for n in range(2, 902)]


def test_a_window_cuts_folded_lines_too(write, small_pieces):
    site = Site.load([write("links.csv", LINKS)], [], ReadOptions(), Window())
    write("in.log", [login(second, "leaf1") for second in range(10)])
    diagnosis = replace(site, window=Window(since=START.timestamp() + 6)).diagnose(["in.log"], Settings())
    assert (diagnosis.verdict, diagnosis.accounting.read) == ("healthy", 4)


@settings(max_examples=1500)
@given(
    st.tuples(
        *map(
            st.sampled_from,
            [
                ["", "<187>", "<7>"],
                ["2025-03-04T09:15:02", "Mar  4 09:15:02", "Mar 14 09:15:02", "Feb 30 09:15:02", "Foo 14 09:15:02"],
                ["", ".1", ".123456"],
                ["", "Z", "-07:00"],
                [
                    " r1 ",
                    " 192.0.2.1 ",
                    " CET ",
                    " 2025 ",
                    " PM ",
                    " last ",
                    " daemon.err ",
                    " -05 ",
                    " UTC-1 ",
                    " INFO ",
                ],
                ["", "sshd[7]: ", "Ebra: ", "RXDATA: ", "RPD_X: ", "UTC: "],
                [
                    "",
                    "%LINK-3-UPDOWN: ",
                    "%A-B-3-C : ",
                    "%ADJCHANGE: ",
                    "%A-3-B-4-C: ",
                    "7: ",
                    "UI_COMMIT: ",
                    "[AAAAA-BBBBB] ",
                ],
                [
                    "hello",
                    "at Mar  4 09:15:02 r2 x",
                    "Mar  4 09:15:02: %A-3-B: x",
                    "date=2025-03-04 time=09:15:02",
                    "x: y",
                ],
            ],
        )
    ).map("".join)
)
def test_the_quick_path_agrees_with_the_full_one(line):
    timestamps = TimestampReader("f", OrderOfDates(), ReadOptions(), Warnings())
    assert parse_common_line(line, timestamps) in (None, parse_line(line, timestamps))
