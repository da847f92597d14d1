"""Seeded random edits of each platform's configuration."""

import difflib
import random
import re

import pytest

from rootward.network.bundle import CONFIGURATION_FILE, DIFF, CommandOutput
from rootward.network.config.device import ConfigText
from rootward.network.config.flat import flat
from rootward.platforms.configs import engine
from rootward.platforms.configs.editing import edited
from rootward.platforms.diffs.edits import config_edits, config_without
from rootward.platforms.diffs.patches import MisfitError, patch_in
from rootward.platforms.diffs.stanzas import is_statement, stanzas
from rootward.repair.undo import undo_lines
from tests.changes.network import R1, R2, R3, R3_SET, SW1

TEXTS = {
    "ios": ("ios", R1),
    "switch": ("ios", SW1),
    "eos": ("eos", R2),
    "junos": ("junos", R3),
    "set": ("junos", R3_SET),
}
SEEDS = range(40)


def read(platform, lines):
    return engine.read(platform, [ConfigText(0, CONFIGURATION_FILE, tuple(lines))]).config


def mutated(text, seed):
    """Stanzas are dropped and moved, and lines get other values or a copy with another value."""
    draw, lines = random.Random(seed), text.splitlines()
    for _ in range(draw.randint(1, 3)):
        own = (each for each in stanzas(lines).walk() if not re.search("host-?name|version|system", each.text))
        line = draw.choice(list(own))
        start, end = line.number - 1, line.last
        other = re.sub(r"\d+(?=\D*$)", lambda found: str(int(found[0]) % 20 + 1), lines[start])
        match draw.randrange(4):
            case 0:
                del lines[start:end]
            case 1:
                lines[start] = other
            case 2 if other != lines[start] and not line.children:
                lines.insert(end, other)
            case _:
                at, moved = draw.choice(line.parent.children).last, lines[start:end]
                lines = [*lines[:at], *moved, *lines[at:]]
                del lines[start + len(moved) * (at <= start) : end + len(moved) * (at <= start)]
    return lines


def statements(lines):
    return [each.strip() for each in lines if is_statement(each.strip())]


@pytest.mark.parametrize("name", TEXTS)
def test_the_edits_are_the_whole_difference(name):
    platform, text = TEXTS[name]
    for seed in SEEDS:
        texts = text.splitlines(), mutated(text, seed)
        for old, new in (texts, texts[::-1]):
            before, after = read(platform, old), read(platform, new)
            edits = config_edits("r", before, after, compares_secrets=True)
            assert flat(config_without(after, edits) or after) == flat(before), seed


@pytest.mark.parametrize("name", TEXTS)
def test_most_edits_have_lines_that_take_them_back(name):
    platform, text = TEXTS[name]
    before, offered = read(platform, text.splitlines()), []
    for seed in SEEDS:
        after = read(platform, mutated(text, seed))
        if flat(after) != flat(before):
            offered.append(lines := undo_lines(after, config_edits("r", before, after, compares_secrets=True)))
            assert not lines or flat(edited(after, lines)).keys() >= flat(before).keys(), seed
    assert sum(map(bool, offered)) >= 0.8 * len(offered)


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("context", [1, 3])
def test_a_unified_diff_leads_both_ways(name, context):
    old = TEXTS[name][1].splitlines()
    for seed in SEEDS:
        new = mutated(TEXTS[name][1], seed)
        if text := "\n".join(difflib.unified_diff(old, new, n=context, lineterm="")):
            patch = patch_in(CommandOutput(device="r", command=DIFF, output=text, source="pr.diff:1"))
            assert statements(patch.applied(old)) == statements(new), seed
            assert statements(patch.reversed().applied(new)) == statements(old), seed


def test_a_damaged_diff_applies_or_is_a_misfit():
    outcomes = set()
    for seed in range(300):
        draw = random.Random(seed)
        rows = list(difflib.unified_diff(R3.splitlines(), mutated(R3, seed), lineterm=""))
        rows = [draw.choice([each, each, each, each[: draw.randrange(9)], "[edit protocols]"]) for each in rows]
        try:
            patch = patch_in(CommandOutput(device="r", command=DIFF, output="\n".join(rows), source="pr.diff:1"))
            outcomes.add(bool(patch and patch.applied(R3.splitlines()) and list(patch.changed())))
        except MisfitError:
            outcomes.add("misfit")
    assert outcomes == {True, False, "misfit"}
