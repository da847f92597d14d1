"""Fits the confidence, and scores it on cases that were left out of the fit.

    python -m benchmarks.calibration --edits DIR [--write] [--bundles DIR] [--data DIR]

--edits is what `python -m benchmarks.random_edits record` wrote.
Without --bundles, every fault of the lab is first injected and probed, which takes root and about ten minutes.
A folder that `python -m benchmarks.investigations --save DIR` has filled spares that.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import zlib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from math import inf
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import calibration_cases as cases
from rootward.causal.confidence import FREE, MAX_CONFIDENCE, RAISING, WEIGHTS, Features, features_of
from rootward.detect.logs.window import Window
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.options import ReadOptions
from rootward.util.errors import InputError

FOLDS = 5
SHRINKAGE = 0.002
SHARES = {"incidents": 0.3, "transcripts": 0.15, "lab": 0.15, "edits": 0.1, "storms": 0.15, "radio": 0.15}
"""Of the fit's weight. The few incidents from outside say most about a stranger's network."""


class Row(NamedTuple):
    source: str
    group: str
    features: Features
    is_right: bool
    is_answer: bool
    """Whether it is a diagnosis's first cause. The other rows are later causes, and the best candidate of none."""


@cache
def site_of(topology, packs):
    return Site.load(list(topology), list(packs), ReadOptions(), Window())


def rows_of(case: cases.Case) -> list[Row]:
    try:
        outcome = site_of(case.topology, case.packs).incident(case.paths, Settings()).analyze(inf)
    except InputError:
        return []
    analysis, diagnosis, circumstances = outcome.analysis, outcome.report(), outcome.circumstances()
    pairs = zip(analysis.causes[:3] or analysis.roots[:1], diagnosis.causes or diagnosis.alternatives, strict=False)
    return [
        Row(
            case.source,
            case.group,
            features_of(root, analysis, circumstances),
            bool(case.is_right(cause)),
            root.is_cause and not position,
        )
        for position, (root, cause) in enumerate(pairs)
    ]


def matrix(rows: list[Row]) -> np.ndarray:
    return np.array([[1, *row.features] for row in rows], dtype=float)


def fit(rows: list[Row]) -> np.ndarray:
    """Logistic regression in which each weight keeps its sign, so that no doubt can ever raise a confidence."""
    x, y = matrix(rows), np.array([row.is_right for row in rows], dtype=float)
    sizes = Counter(row.source for row in rows)
    share = np.array([SHARES[row.source] / sizes[row.source] for row in rows])
    low = np.array([-inf, *(0 if name in RAISING else -inf for name in Features._fields)])
    high = np.array([inf, *(inf if name in (*RAISING, *FREE) else 0 for name in Features._fields)])
    weights = np.zeros(x.shape[1])
    for _ in range(20_000):
        slope = x.T @ (share * (1 / (1 + np.exp(-x @ weights)) - y)) + SHRINKAGE * weights
        weights = np.clip(weights - slope, low, high)
    return weights


def held_out(rows: list[Row]) -> np.ndarray:
    """Each row's confidence by a fit that has not seen its group."""
    folds = np.array([zlib.crc32(row.group.encode()) % FOLDS for row in rows])
    said = np.zeros(len(rows))
    for fold in range(FOLDS):
        weights = fit([row for row, its in zip(rows, folds, strict=True) if its != fold])
        said[folds == fold] = 1 / (1 + np.exp(-matrix(rows)[folds == fold] @ weights))
    return np.minimum(said, MAX_CONFIDENCE).round(2)


def print_scores(rows: list[Row]) -> None:
    said, right = held_out(rows), np.array([row.is_right for row in rows])
    print("| cases | answers | right | mean confidence | Brier | best constant's | answers of 0.9 or more | right |")
    print("|---" * 8 + "|")
    for source in (*SHARES, "all"):
        chosen = np.array([row.is_answer and source in (row.source, "all") for row in rows])
        p, y = said[chosen], right[chosen]
        brier, constant, sure = np.mean((p - y) ** 2), y.var(), y[p >= 0.9]
        figures = f"{y.mean():.2f} | {p.mean():.2f} | {brier:.3f} | {constant:.3f}"
        print(f"| {source} | {len(y)} | {figures} | {len(sure)} | {f'{sure.mean():.2f}' if len(sure) else ''} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--write", action="store_true", help="replace the weights that rootward uses")
    parser.add_argument("--edits", type=Path, required=True, metavar="DIR")
    parser.add_argument("--bundles", type=Path, metavar="DIR")
    parser.add_argument("--data", type=Path, default=Path(__file__).parents[2] / "shared" / "data", metavar="DIR")
    parser.add_argument("--seed", type=int, default=7000)
    asked = parser.parse_args()
    if not asked.data.is_dir():
        parser.error("the outside data is not there: give --data")
    with tempfile.TemporaryDirectory() as name, ProcessPoolExecutor() as pool:
        scratch = Path(name)
        if not (bundles := asked.bundles):
            bundles = scratch / "bundles"
            recording = [sys.executable, "-m", "benchmarks.investigations", "--jobs", "2", "--save", str(bundles)]
            subprocess.run(recording, stdout=sys.stderr, check=True)
        print("making and diagnosing the cases", file=sys.stderr)
        every = [
            *cases.real_incidents(asked.data),
            *cases.agents_runs(asked.data, scratch),
            *cases.lab_bundles(bundles, scratch),
            *cases.random_edits(asked.edits),
            *cases.storms(scratch, range(asked.seed, asked.seed + 4)),
            *cases.sessions(scratch, asked.seed),
        ]
        rows = [row for own in pool.map(rows_of, every, chunksize=8) for row in own]
    print_scores(rows)
    weights = dict(zip(("base", *Features._fields), fit(rows).round(2).tolist(), strict=True))
    print(f"\n{len(every):,} cases. Weights: {json.dumps(weights)}", file=sys.stderr)
    if asked.write:
        WEIGHTS.write_text(json.dumps({name: value + 0.0 for name, value in weights.items()}, indent=1) + "\n")


if __name__ == "__main__":
    main()
