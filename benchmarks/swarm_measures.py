"""Whether a swarm's three measures tell its right graphs from its wrong ones: python -m benchmarks.swarm_measures

A script gives each anomaly a cause at random: one that the rules allow, any other anomaly in its prompt, or none. The
storms are our generator's. A graph is right if it has the roots that the rules find, before the vote or any filter.
"""

import argparse
import math
import random
import re
import tempfile
from functools import partial
from pathlib import Path
from statistics import fmean

from benchmarks.scripted_model import Scripted, choices, move, sections, sensible
from benchmarks.storms.faults import FAULTS
from benchmarks.storms.storm import write_storm
from rootward.detect.logs.window import Window
from rootward.llm.client import Client
from rootward.llm.options import ModelOptions
from rootward.llm.session import LlmSession
from rootward.llm.swarm.swarms import Swarms
from rootward.llm.swarm.voting import roots_of
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.options import ReadOptions

MEASURES = ("structural_concentration", "topological_connectivity", "knowledge_compliance")


def at_random(seed, prompt, schema):
    if "links" not in schema["properties"]:
        return sensible(prompt, schema)
    chance, links = random.Random(f"{seed} {prompt}"), []
    for line in sections(prompt).get("your anomalies", []):
        allowed = re.findall(r"a\d+", line.partition("may_follow=")[2])
        cause = chance.choice([*allowed, chance.choice(choices(schema, "links", "cause")), "none"])
        links.append({"effect": line.split()[0], "cause": cause})
    return move(links=links)


def graphs(folder, storms, tries, first=0):
    """Whether each is right, and its vote."""
    faults = [fault for family in ("link", "device") for fault in FAULTS[family]]
    for number in range(first, first + storms):
        write_storm(folder, ("clos", "wan")[number % 2], 12, 6, faults[number // 2 % len(faults)], number)
        site = Site.load([str(folder / "links.csv"), str(folder / "devices.csv")], [], ReadOptions(), Window())
        analyze = partial(site.incident([str(folder / "storm.log")], Settings()).analyze, math.inf)
        known = roots_of(analyze().analysis)
        for seed in range(tries if known else 0):
            client = Client(ModelOptions("scripted", everywhere=True), Scripted(partial(at_random, seed)))
            (swarms := Swarms(analyze, LlmSession(client), math.inf, lambda graph: None)).run()
            yield from ((each.own.vote.roots == known, each.own.vote) for each in swarms.swarms if each.own)


def means(found, is_right):
    own = [vote.quality for right, vote in found if right == is_right]
    return len(own), [fmean(value for each in own if (value := getattr(each, name)) is not None) for name in MEASURES]


def separation(found, name):
    """The chance that a right graph measures more than a wrong one. A half is no better than a coin."""
    right, wrong = ([getattr(v.quality, name) or 0 for own, v in found if own == each] for each in (True, False))
    return fmean((a > b) + (a == b) / 2 for a in right for b in wrong)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--storms", type=int, default=40)
    with tempfile.TemporaryDirectory() as folder:
        found = list(graphs(Path(folder), parser.parse_args().storms, 5, first=1000))
    print("| graphs | number | concentration | connectivity | compliance |\n|---|---|---|---|---|")
    for name, is_right in (("right", True), ("wrong", False)):
        number, values = means(found, is_right)
        print(f"| {name} | {number} | " + " | ".join(f"{each:.2f}" for each in values) + " |")
    chances = " | ".join(f"{separation(found, name):.2f}" for name in MEASURES)
    print(f"| the chance that a right one measures more | | {chances} |")


if __name__ == "__main__":
    main()
