"""Makes up the counters of sites of 10 to 60 devices, and asks `diagnose` for the place of a fault from them alone.

    python -m benchmarks.counter_simulator generate --out DIR [--first-seed 1] [--seeds 5] [--healthy 30]
    python -m benchmarks.counter_simulator score DIR

Nothing in a case was measured. Traffic is a fluid on shortest paths: it takes no time to converge, and does not back
off under loss. The names are those of snmp_exporter, of gnmic for OpenConfig, and of blackbox_exporter.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.counters.cases import Truth, add_truth, command_line, score, write_case
from benchmarks.counters.simulated.faults import FAULTS, Faults, NoPlace
from benchmarks.counters.simulated.load import Load
from benchmarks.counters.simulated.polling import reply
from benchmarks.counters.simulated.site import Hop, Port, Site


def _simulated(truth: Truth, chance: np.random.Generator) -> Load:
    """Sites are drawn until one has a place for the fault."""
    while True:
        load = Load(Site(chance))
        load.carry()
        load.size_links()
        if not truth.faulty:
            return load
        faults = Faults(load)
        try:
            place = FAULTS[truth.group](faults)
        except NoPlace:
            continue
        truth.onset = faults.onset
        if isinstance(place, Port):
            truth.blame_link(place.end, place.far.end)
        else:
            truth.devices = [place.near.name, place.far.name] if isinstance(place, Hop) else [place.name]
        return load


def generate_case(out: Path, group: str, seed: int) -> Truth:
    truth = Truth.of(group, seed)
    load = _simulated(truth, np.random.default_rng([seed, *group.encode()]))
    load.settle()
    site = load.site
    cables = [(port.end, port.far.end) for hop in site.hops[::2] for port in hop.ports]
    addresses = {hop.ports[0].end: f"{hop.address}/31" for hop in site.hops if hop.address}
    write_case(out / "cases" / truth.case, reply(load), cables, addresses)
    truth.notes = {"design": site.design, "devices": len(site.devices), "poll": site.clock.poll}
    truth.notes |= {"is_polled": site.is_polled, "probers": len(site.probers)}
    return truth


def main() -> int:
    asked = command_line(__doc__, "generate", FAULTS, seeds=5, healthy=30)
    if asked.command == "score":
        return score(asked)
    with ProcessPoolExecutor(asked.jobs) as pool:
        for job in [pool.submit(generate_case, asked.out, *case) for case in asked.wanted]:
            add_truth(asked.out, truth := job.result())
            print(truth.case, *truth.resources[:1] or truth.devices, flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
