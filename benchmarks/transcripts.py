"""Scores `diagnose` on recorded runs of agents, beside the agents' own answers.

    python -m benchmarks.transcripts FOLDER [--size l]

FOLDER has cases.tar.xz and truth.jsonl. An answer is right if its first fault is the true one, and one of its first
two devices is at fault.
"""

import argparse
import json
import tarfile
import tempfile
from pathlib import Path

from rootward.detect.logs.window import Window
from rootward.pipeline.settings import Settings
from rootward.pipeline.site import Site
from rootward.readers.options import ReadOptions

# The recordings predate these names.
RENAMED = {
    "link_high_packet_corruption": "link_packet_corruption",
    "link_bandwidth_throttling": "link_capacity_bottleneck",
}


def is_right(truth: dict, faults: list[str], devices: list[str]) -> bool:
    named, true = ({RENAMED.get(fault, fault) for fault in each} for each in (faults[:1], truth["faults"]))
    return bool(named & true) and bool(set(devices[:2]) & set(truth["devices"]))


def scores(folder: Path, size: str | None = None) -> dict[str, float]:
    site = Site.load([], [], ReadOptions(), Window())
    rows = [json.loads(line) for line in (folder / "truth.jsonl").read_text().splitlines()]
    rows = [row for row in rows if size in (None, row["size"])]
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(folder / "cases.tar.xz") as archive:
        for row in rows:
            file = Path(scratch, "run.jsonl")
            file.write_bytes(archive.extractfile(f"cases/{row['case']}.jsonl").read())
            diagnosis = site.diagnose([str(file)], Settings())
            row["verdict"] = diagnosis.verdict
            row["ours"] = any(is_right(row, [cause.type], cause.devices) for cause in diagnosis.causes[:1])
            row["theirs"] = is_right(row, row["model_faults"], row["model_devices"])

    def share(key: str, among: list[dict]) -> float:
        return round(sum(row[key] for row in among) / len(among), 3)

    by_gpt5, named = (
        [row for row in rows if row["model"] == "gpt-5"],
        [row for row in rows if row["verdict"] == "fault"],
    )
    return {
        "runs": len(rows),
        "right": share("ours", rows),
        "the recorded models": share("theirs", rows),
        "right on GPT-5's runs": share("ours", by_gpt5),
        "GPT-5 itself": share("theirs", by_gpt5),
        "right when it names a cause": share("ours", named),
        "called healthy": sum(row["verdict"] == "healthy" for row in rows),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", choices=["s", "m", "l"])
    asked = parser.parse_args()
    for name, value in scores(asked.folder, asked.size).items():
        print(f"{name}: {value:.3f}" if isinstance(value, float) else f"{name}: {value}")


if __name__ == "__main__":
    main()
