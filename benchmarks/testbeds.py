"""How well degraded radio sessions are found in case folders, with the built-in packs and after learning.

To learn, a set is split in two by recording, and each half teaches the other.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import fmean

from benchmarks.incidents import pack_from
from rootward.detect.logs.window import Window
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.options import ReadOptions


def alarms(folder, truths, packs=()):
    """For each case, whether it is degraded and whether rootward says so."""
    site = Site.load([], list(packs), ReadOptions(), Window())
    paths = {path.stem: str(path) for path in (folder / "cases").iterdir()}
    return [(truth["faulty"], site.diagnose([paths[truth["case"]]], Settings()).verdict == "fault") for truth in truths]


def after_learning(folder, truths):
    recordings = {}
    for truth in truths:
        recordings.setdefault(truth.get("group", truth["case"]), []).append(truth)
    dealt = sorted(recordings.values(), key=lambda its: fmean(truth["faulty"] for truth in its))
    one, other = ([truth for its in dealt[start::2] for truth in its] for start in (0, 1))
    for taught, asked in ((one, other), (other, one)):
        with tempfile.TemporaryDirectory() as scratch:
            yield from alarms(folder, asked, [pack_from(taught, folder, [], Path(scratch, "history"))])


def cells(pairs):
    f1 = 2 * sum(is_so and said for is_so, said in pairs) / sum(is_so + said for is_so, said in pairs)
    healthy = [said for is_so, said in pairs if not is_so]
    return f"{f1:.3f} | {f'{fmean(healthy):.3f}' if healthy else ''}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    print("| set | cases | built in: F1 | false alarms | learned: F1 | false alarms |\n|---|---|---|---|---|---|")
    for folder in parser.parse_args().folders:
        truths = [json.loads(line) for line in (folder / "truth.jsonl").read_text().splitlines()]
        learnt = "|" if all(truth["faulty"] for truth in truths) else cells(list(after_learning(folder, truths)))
        print(f"| {folder.name} | {len(truths)} | {cells(alarms(folder, truths))} | {learnt} |", flush=True)


if __name__ == "__main__":
    main()
