"""Times `rootward lab up` as a whole process, to a converged network, and weighs what then runs.

    python -m benchmarks.lab [--runs 3] [SCENARIO[:SIZE]...]

The baseline for each is the same nodes and cables with nothing started on them.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.measure import ROOTWARD, as_installed
from rootward.arena.lab.lab import Lab
from rootward.arena.lab.namespaces import Namespaces
from rootward.arena.scenarios.registry import FAMILIES, plan

_NAME = f"bench-{os.getpid()}"


def mebibytes(namespaces: Namespaces) -> float:
    """Its processes, with shared pages shared out, and its files. The kernel's own tables are not counted."""
    kibibytes, namespace = 0, Path(f"/proc/{namespaces.pid}/ns/user").readlink()
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (folder / "ns/user").readlink() == namespace:
                kibibytes += sum(map(int, re.findall(r"^Pss: +(\d+)", (folder / "smaps_rollup").read_text(), re.M)))
    return kibibytes / 1024 + shutil.disk_usage(namespaces.home).used / 2**20


def started(scenario: str, size: str) -> tuple[float, float, float]:
    """Seconds up, memory, and seconds down."""
    began = time.perf_counter()
    command = [*ROOTWARD, "lab", "up", scenario, "--size", size, "--name", _NAME]
    subprocess.run(command, check=True, capture_output=True, env=as_installed())
    seconds, namespaces = time.perf_counter() - began, Namespaces.find(_NAME)
    memory, began = mebibytes(namespaces), time.perf_counter()
    namespaces.end()
    return seconds, memory, time.perf_counter() - began


def bare(scenario: str, size: str) -> tuple[int, float]:
    network = plan(scenario, size)
    network.health = []
    for node in network.nodes.values():
        node.startup = []
    with Lab.up(_NAME, network) as lab:
        return len(network.nodes), lab.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labs", nargs="*", default=[*(scenario.name for scenario in FAMILIES), "dc_clos:l"])
    parser.add_argument("--runs", type=int, default=3)
    asked = parser.parse_args()
    print("| scenario | size | nodes | bare, s | converged, s (slowest) | MiB | down, s |\n" + "|---" * 7 + "|")
    for scenario, _, size in (lab.partition(":") for lab in asked.labs):
        size = size or "s"
        nodes, baseline = bare(scenario, size)
        ups, memories, downs = zip(*(started(scenario, size) for _ in range(asked.runs)), strict=True)
        figures = f"{statistics.median(ups):.1f} ({max(ups):.1f}) | {max(memories):,.0f} | {max(downs):.2f}"
        print(f"| `{scenario}` | {size} | {nodes} | {baseline:.1f} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
