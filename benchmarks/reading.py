"""Reading speed beside SEC, the Simple Event Correlator (Debian's `sec`), on the same lines.

Both are timed as whole processes. rootward parses each header and finds each message's signature. SEC gets the
same signatures as regular expressions, and does nothing on a match.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.measure import run
from benchmarks.storms.faults import power_lost
from benchmarks.storms.storm import write_storm
from rootward.knowledge.loader import load_knowledge
from rootward.knowledge.matcher import plain_tag
from rootward.knowledge.patterns import PLACEHOLDERS
from rootward.model.notices import Warnings
from rootward.readers.options import ReadOptions
from rootward.readers.syslog_line import parse_line
from rootward.readers.timestamps import OrderOfDates, TimestampReader

LINES, DEVICES, RUNS = 300_000, 30_000, 3
READ = """
import gc, sys
from rootward.knowledge.loader import load_knowledge
from rootward.readers.inputs import read_inputs
from rootward.readers.options import ReadOptions
from rootward.readers.reading import Reading
gc.disable()
knowledge = load_knowledge()
reading = Reading(ReadOptions(workers=int(sys.argv[1])), knowledge.matcher)
read_inputs(["storm.log"], reading, knowledge, lambda doing: None)
assert reading.records == int(sys.argv[2])
"""


def sec_rule(signature):
    def code(tag):
        *facilities, mnemonic = (re.escape(part).replace(r"\*", r"\S*") for part in plain_tag(tag).split("-"))
        return "-".join([*facilities, r"\d", mnemonic]) if facilities else mnemonic

    match = signature.match or ""
    for placeholder, expansion in PLACEHOLDERS.items():
        match = match.replace(placeholder, expansion)
    tags = rf"(?:{'|'.join(map(code, signature.tag))})(?:\[\d+\])? ?:" if signature.tag else ""
    body = f"(?i:{match.replace('^', '', match.startswith('^'))})" if match else ""
    pattern = ".*?".join(filter(None, [tags, body]))
    return f"type=Single\nptype=RegExp\npattern={pattern}\ndesc={signature.id}\naction=none\n"


def main():
    sec = shutil.which("sec") or sys.exit("install SEC first: apt install sec")
    knowledge = load_knowledge()
    signatures = [each for each in knowledge.signatures if not (each.alert or each.words or each.id.startswith("trap"))]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_storm(folder, "clos", DEVICES, LINES, power_lost, seed=1, vrfs=8)
        lines = (folder / "storm.log").read_text().splitlines()
        stamps = TimestampReader("", OrderOfDates(), ReadOptions(), Warnings())
        used = {
            knowledge.matcher.meaning(line.tag, line.message).signature
            for line in (parse_line(text, stamps) for text in lines)
        }
        commands = {
            f"rootward, {label}": [sys.executable, "-c", READ, workers, str(len(lines))]
            for label, workers in (("two cores", "2"), ("one core", "1"))
        }
        for label, rules in (
            ("all", signatures),
            ("only those that fire", [each for each in signatures if each.id in used]),
        ):
            (folder / f"{len(rules)}.sec").write_text("\n".join(map(sec_rule, rules)))
            options = [f"--conf={len(rules)}.sec", "--input=storm.log", "--notail", "--fromstart"]
            commands[f"SEC, {len(rules)} rules ({label})"] = [sec, *options]
        costs = [{label: run(command, cwd=name) for label, command in commands.items()} for _ in range(RUNS)]
    seconds = {label: median(each[label].seconds for each in costs) for label in commands}
    print(f"{len(lines):,} lines\n\n| reader | time | lines a second | time beside rootward's |\n|---|---|---|---|")
    for label, taken in seconds.items():
        print(f"| {label} | {taken:.1f} s | {len(lines) / taken:,.0f} | {taken / seconds['rootward, two cores']:.1f} |")


if __name__ == "__main__":
    main()
