"""Cuts a link or kills a router in a lab, and asks `diagnose` for the place from the lab's logs alone.

    python -m benchmarks.lab_logs [--seeds 2] [--first-seed 1] [SCENARIO...]

The baseline blames the device that logged first.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

import rootward
from rootward.arena.faults.inject import InjectionRequest, inject
from rootward.arena.faults.loader import load_faults
from rootward.arena.lab.lab import Lab
from rootward.arena.lab.logs import merged
from rootward.arena.scenarios.registry import plan
from rootward.cli.lab_output import shown

_SCENARIOS = ["dc_clos", "campus_lan", "enterprise_branch", "evpn_fabric", "isp_abilene", "isp_abilene_ospf"]
_UNTIL_TIMERS_EXPIRE = 7


def trial(scenario: str, fault: str, seed: int) -> tuple[bool, bool]:
    with Lab.up(f"logs-{scenario}-{seed}", plan(scenario)) as lab, tempfile.TemporaryDirectory() as folder:
        routers = [node.name for node in lab.network.nodes.values() if node.role == "router"]
        request = InjectionRequest(seed, at=random.Random(f"{scenario} {fault} {seed}").choice(routers))
        [truth] = inject(lab, [load_faults()[fault]], request)[0].truth
        time.sleep(_UNTIL_TIMERS_EXPIRE)
        lines = merged(lab.namespaces, list(lab.network.nodes))
        Path(folder, "lab.log").write_text("\n".join(lines) + "\n")
        Path(folder, "lab.json").write_text(json.dumps(shown(lab)))
        diagnosis = rootward.diagnose(Path(folder, "lab.log"), topology=Path(folder, "lab.json"))
    found = [cause["resource"] for cause in diagnosis.to_dict()["causes"]]
    print(
        f"{'right' if found == [truth] else 'WRONG'} {scenario} {seed}: {truth}, {found}", file=sys.stderr, flush=True
    )
    devices = {end.partition(":")[0] for end in truth.partition("/")[2].split("--")}
    return found == [truth], lines[0].split()[1] in devices


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", default=_SCENARIOS)
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--first-seed", type=int, default=1)
    asked = parser.parse_args()
    for fault in ("link_down", "device_down"):
        seeds = range(asked.first_seed, asked.first_seed + asked.seeds)
        results = [trial(scenario, fault, seed) for scenario, seed in product(asked.scenarios, seeds)]
        exact, first = map(sum, zip(*results, strict=True))
        print(f"{fault}: exactly the place in {exact} of {len(results)}; the first to log is at fault in {first}")


if __name__ == "__main__":
    main()
