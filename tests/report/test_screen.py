"""Widths are in terminal cells, and users' text is never markup."""

import io
import sys
import unicodedata

import pytest

from rootward.report.screen import Screen
from tests.support import uplink

MARKUP = "[bold]x[/nothing] :smile: [link=http://a]b \\[c] 10.0.0.1"


def cells(text):
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


@pytest.fixture
def shown(monkeypatch):
    def shown(draw, is_terminal=False, encoding="utf-8", **environment):
        stream = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
        stream.isatty = lambda: is_terminal
        for name, value in ({"COLUMNS": "60", "TERM": "xterm", "NO_COLOR": ""} | environment).items():
            monkeypatch.setenv(name, value)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", stream)
            draw(Screen())
        return stream.buffer.getvalue().decode(encoding).splitlines()

    return shown


def test_columns_align_in_any_script(shown):
    rows = [("核心交换机", "up"), ("r1", None), ("r2", "down")]
    assert shown(lambda screen: screen.table(["device", "state"], rows)) == [
        "device      state",
        "核心交换机  up",
        "r1",
        "r2          down",
    ]


def test_wide_text_is_cut_and_wrapped_at_the_edge(shown):
    text = "端口故障" * 20
    [line] = shown(lambda screen: screen.line(text))
    assert (cells(line), line[-1]) == (60, "…")
    lines = shown(lambda screen: screen.paragraph(text, "原因  "))
    assert [cells(line) for line in lines] == [60, 60, 58]
    assert "".join(line.removeprefix("原因  ").removeprefix(" " * 6) for line in lines) == text


def test_evidence_aligns_after_file_names_in_any_script(cli, write):
    files = write("机房.log", [uplink(0, "leaf1", "spine1")]), write("hall2.log", [uplink(0, "leaf2", "spine1")])
    lines = [line for line in cli("diagnose", *files).out.splitlines() if ".log:1" in line]
    assert [cells(line[: line.index("leaf")]) for line in lines] == [15, 15]


@pytest.mark.parametrize("is_terminal", [False, True])
def test_markup_stays_text(shown, is_terminal):
    def draw(screen):
        screen.line(MARKUP)
        screen.paragraph(MARKUP)
        screen.table([MARKUP], [[MARKUP], ["\x1b[2J"]])

    lines = shown(draw, is_terminal)
    assert [lines[0], lines[1], *lines[3:]] == [MARKUP, MARKUP, MARKUP, "\\x1b[2J"]
    assert MARKUP in lines[2]


def test_a_row_is_cut_only_on_a_terminal(shown):
    def draw(screen):
        screen.table(["a", "b"], [["x", "y " * 100]])

    assert shown(draw)[1] == "x  " + "y " * 99 + "y"
    assert shown(draw, True, "ascii")[1] == "x  " + "y " * 28 + "~"


@pytest.mark.parametrize(
    ("is_terminal", "environment", "line"),
    [
        (True, {}, "\x1b[1;31mFAULT\x1b[0m r1"),
        (True, {"NO_COLOR": "1"}, "FAULT r1"),
        (True, {"TERM": "dumb"}, "FAULT r1"),
        (False, {}, "FAULT r1"),
    ],
)
def test_colour(shown, is_terminal, environment, line):
    assert shown(lambda screen: screen.line(("FAULT", "red"), " r1"), is_terminal, **environment) == [line]
