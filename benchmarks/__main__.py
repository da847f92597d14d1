"""Reruns the figures of docs/benchmarks.md: python -m benchmarks [PART...] [--data FOLDER]

The parts "outside" and "simulated" give the same figures on any machine, so each row is looked for in the docs,
and the status is 1 if one is not there. The others are timed, or run labs or a model, and are only printed.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXACT = ("outside", "simulated")
PARTS = {
    "outside": [
        "incidents DATA/cisco-lab DATA/cisco-lab/topology.csv DATA/cisco-lab/devices.csv",
        "incidents DATA/softwarecup-2020 DATA/softwarecup-2020/topology/topology_edges_node.json --learn",
        "relations DATA/huawei-alarms",
        "testbeds DATA/radio-drive DATA/radio-powder DATA/radio-sutd DATA/radio-dkroot",
        "testbeds DATA/radio-jdd --splits 5",
        "transcripts DATA/nika-traces",
    ],
    "simulated": [
        "pastes",
        "pastes benchmarks/logged/round1 benchmarks/logged/round2 benchmarks/logged/round3",
        "meaning",
        "accuracy",
        "radio --only accuracy",
        "radio_planner",
        "drives",
    ],
    "speed": ["demo", "scale", "series_scale", "growth", "limits", "radio --only speed", "radio_scale", "service"],
    "reading": ["reading"],
    "configurations": ["configurations", "changes --seed 7"],
    "models": ["model_tokens", "swarm_measures", "real_model", "open_incidents"],
    "lab": [
        "lab",
        "lab_logs --seeds 1",
        "injections --first-seed 21",
        "investigations --first-seed 11 --healthy 11 --jobs 2",
        "random_edits record --out .random-edits --first-seed 2001 --seeds 31 --edits 30",
        "random_edits score .random-edits",
        "derived .random-edits",
        "calibration --data DATA --edits .random-edits",
        "unseen --set first",
        "unseen --set second",
    ],
    "counters": [
        "lab_counters record --out .counters/lab --first-seed 201 --jobs 10",
        "lab_counters score .counters/lab",
        "lab_counters score .counters/lab --cases raw",
        "counter_simulator generate --out .counters/simulated --first-seed 2000",
        "counter_simulator score .counters/simulated",
    ],
    "ns3": ["ns3 --seed 2"],
    "arena": ["rootward bench run --agent rootward --agent healthy --agent random --split test --out SCRATCH"],
}
_FIGURE = re.compile(r"\d+\.\d+|\d+ of \d+")


def is_documented(row: str, lines: list[str]) -> bool:
    """Whether one line of the docs has all of this row's figures, in order."""
    figures = _FIGURE.findall(row)
    return any(all(figure in found for figure in figures) for found in (iter(_FIGURE.findall(line)) for line in lines))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all by default, in eight hours")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data", help="the outside data")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)}")
    if "outside" in (parts := options.parts or PARTS) and not options.data.is_dir():
        parser.error("the outside data is not there: give --data, or name other parts")
    docs, trouble = (ROOT / "docs" / "benchmarks.md").read_text().splitlines(), []
    for part, command in [(name, line) for name in parts for line in PARTS[name]]:
        print(f"\n## {command}\n", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            module, *words = (
                w.replace("DATA", str(options.data.resolve())).replace("SCRATCH", scratch) for w in command.split()
            )
            words = [sys.executable, "-u", "-m", module if module == "rootward" else f"benchmarks.{module}", *words]
            with subprocess.Popen(words, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
                for row in process.stdout:
                    print(row, end="", flush=True)
                    if part in EXACT and not is_documented(row, docs):
                        trouble.append(f"not in the docs: {row.strip()}")
        if process.returncode:
            trouble.append(f"failed: {command}")
    print(
        "",
        *trouble or ["Nothing failed, and the docs have every figure that does not depend on the machine."],
        sep="\n",
    )
    return bool(trouble)


if __name__ == "__main__":
    sys.exit(main())
