"""Injects every fault into fresh labs, and counts how often its symptom is verified.

    python -m benchmarks.injections [--seeds 5] [--first-seed 1] [--jobs 3] [--placebo] [FAULT...]

The seed picks the scenario, the way, the place and the parameters. Nothing is retried. With --placebo, the baseline,
each step is swapped for one that changes nothing, and no symptom should be seen.
"""

import argparse
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from rootward.arena.faults.inject import InjectionRequest, inject
from rootward.arena.faults.loader import load_faults
from rootward.arena.faults.placement import candidates, fits
from rootward.arena.faults.schema import Fault
from rootward.arena.lab.lab import Lab
from rootward.arena.scenarios.registry import FAMILIES
from rootward.util.errors import InputError

_PLACEBO_PATIENCE = 2


class Trial(NamedTuple):
    fault: str
    is_verified: bool
    seconds: float


def placebo_of(fault: Fault) -> Fault:
    """It restarts the lab if the fault does, since a lab that is not ready yet is the likeliest false symptom."""
    ways = []
    for way in fault.ways:
        edits = [{"at": step["at"], "edit": "startup", "add": "true"} for step in way.make if "edit" in step]
        make = edits[:1] or [{"at": way.breaks["at"], "run": "true"}]
        ways.append(way.model_copy(update={"make": make, "every": None, "patience": _PLACEBO_PATIENCE}))
    return fault.model_copy(update={"ways": ways})


def trial(fault: Fault, seed: int, networks: list, is_placebo: bool) -> Trial:
    homes = [network for network in networks if fits(fault, network)]
    # The four variants of the provider's backbone count as one design.
    weights = [0.25 if network.name.startswith("isp_") else 1 for network in homes]
    [network] = random.Random(f"{fault.id} {seed}").choices(homes, weights)
    started = time.monotonic()
    try:
        with Lab.up(f"bench-{seed}-{fault.id}"[:48], network) as lab:
            [injection] = inject(lab, [placebo_of(fault) if is_placebo else fault], InjectionRequest(seed))
        # A place whose check fails beforehand is passed over. In a healthy lab that is a miss too.
        is_verified = is_placebo or injection.steps == next(candidates(fault, network, seed)).steps
        said = f"{injection.way} at {', '.join(injection.truth)}: {injection.symptom}"
    except InputError as error:
        is_verified, said = False, error.cause
    seconds = time.monotonic() - started
    mark = "seen" if is_verified else "NOT SEEN"
    print(f"{mark} {seconds:4.1f} s  {fault.id} {seed} {network.name}: {said}", file=sys.stderr, flush=True)
    return Trial(fault.id, is_verified, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("faults", nargs="*")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=3)
    parser.add_argument("--placebo", action="store_true")
    asked = parser.parse_args()
    known = load_faults()
    faults = [known[name] for name in asked.faults] or [fault for fault in known.values() if not fault.is_decoy]
    networks = [scenario.build("s") for scenario in FAMILIES]
    work = [(fault, asked.first_seed + n) for n in range(asked.seeds) for fault in faults]
    with ThreadPoolExecutor(asked.jobs) as pool:
        trials = list(pool.map(lambda job: trial(*job, networks, asked.placebo), work))
    seen = sum(each.is_verified for each in trials)
    print(
        f"{len(faults)} faults, {len(trials)} {'placebos' if asked.placebo else 'injections'}, {asked.jobs} at a time"
    )
    print(f"symptom verified: {seen} ({seen / len(trials):.1%})")
    print(f"median from no lab to a verdict: {statistics.median(each.seconds for each in trials):.1f} s")
    if odd := sorted(each.fault for each in trials if each.is_verified == asked.placebo):
        print(f"{'seen' if asked.placebo else 'not seen'}: {', '.join(odd)}")


if __name__ == "__main__":
    main()
