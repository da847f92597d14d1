"""Injects each fault into a fresh lab with decoys, and scores `rootward investigate` on it. Our own lab and faults.

    python -m benchmarks.investigations [--seeds 1] [--first-seed 1] [--jobs 1] [--healthy 10] [--save DIR] [FAULT...]

The seed picks the scenario, the decoys, the way and the place. The investigation is given no symptom, and its time is
that of the whole process. Scoring follows NIKA: a cause counts if both its type and its resource are right. The
baseline names a random fault on a random node.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from rootward.arena.faults.decoys import drawn, up_with_decoys
from rootward.arena.faults.inject import InjectionRequest, inject
from rootward.arena.faults.loader import load_faults
from rootward.arena.faults.placement import fits
from rootward.arena.lab.logs import merged
from rootward.arena.scenarios.registry import FAMILIES
from rootward.cli.lab_output import shown
from rootward.util.errors import InputError

DECOYS = 3


class Trial(NamedTuple):
    fault: str | None
    verdict: str
    f1: float
    place_f1: float
    chance: float
    seconds: float


def is_same_place(answer: str, truth: str) -> bool:
    """A port also stands for its node, and for its link."""
    if answer == truth or not answer.startswith("interface/"):
        return answer == truth
    _, node, port = answer.split("/", 2)
    return truth == f"node/{node}" or (truth.startswith("link/") and f"{node}:{port}" in truth[5:].split("--"))


def f1_of(answers: list[str], wrong_answers: int, truths: list[str]) -> float:
    matches = min(sum(any(is_same_place(answer, truth) for answer in answers) for truth in truths), len(answers))
    return 2 * matches / (len(answers) + wrong_answers + len(truths))


def trial(name: str | None, seed: int, known: dict, networks: list, save: Path | None) -> Trial | None:
    homes = [network for network in networks if not name or fits(known[name], network)]
    # The four variants of the provider's backbone count as one design.
    weights = [0.25 if network.name.startswith("isp_") else 1 for network in homes]
    [network] = random.Random(f"{name} {seed}").choices(homes, weights) if name else [homes[seed % len(homes)]]
    chance = random.Random(f"decoys {name} {seed}")
    lab_name = f"bench-{chance.randrange(16**8):08x}"
    try:
        with up_with_decoys(drawn(known.values(), network, DECOYS, chance.randrange(10**6)), lab_name, network) as lab:
            injection = inject(lab, [known[name]], InjectionRequest(seed))[0] if name else None
            command = [sys.executable, "-m", "rootward", "investigate", "--lab", lab_name, "--format", "json"]
            started = time.monotonic()
            saving = ["--save", str(save / f"{name or 'healthy'}-{seed}.jsonl")] if save else []
            done = subprocess.run([*command, *saving], capture_output=True, text=True)
            seconds = time.monotonic() - started
            if save:
                stem = f"{name or 'healthy'}-{seed}"
                (save / f"{stem}.log").write_text(
                    "".join(f"{each}\n" for each in merged(lab.namespaces, list(network.nodes)))
                )
                (save / f"{stem}.lab.json").write_text(json.dumps(shown(lab)))
    except InputError as error:
        print(f"NOT INJECTED {name} {seed} {network.name}: {error.cause}", file=sys.stderr, flush=True)
        return None
    diagnosis = json.loads(done.stdout or "null") or {"verdict": "crashed", "causes": [], "summary": done.stderr[-600:]}
    causes, truths = diagnosis["causes"], list(injection.truth) if injection else []
    right = [cause["resource"] for cause in causes if cause["type"] == name]
    f1 = f1_of(right, len(causes) - len(right), truths) if name else float(diagnosis["verdict"] == "healthy")
    place_f1 = f1_of([cause["resource"] for cause in causes], 0, truths) if name else f1
    said = [f"{cause['type']} {cause['resource']}" for cause in causes] or diagnosis["summary"]
    what = f"{name} {seed} {network.name} {injection.way} {truths}" if injection else f"healthy {seed} {network.name}"
    print(f"{'right' if f1 == 1 else 'MISS '} {seconds:4.1f} s  {what}: {said}", file=sys.stderr, flush=True)
    if save:
        with (save / "truth.jsonl").open("a") as file:
            print(json.dumps({"case": f"{name or 'healthy'}-{seed}", "fault": name, "resources": truths}), file=file)
    return Trial(name, diagnosis["verdict"], f1, place_f1, 1 / len(known) / len(network.nodes), seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("faults", nargs="*")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--healthy", type=int, default=10)
    parser.add_argument("--save", type=Path)
    asked = parser.parse_args()
    if asked.save:
        asked.save.mkdir(parents=True, exist_ok=True)
    known = load_faults()
    names = asked.faults or [name for name, fault in known.items() if not fault.is_decoy]
    networks = [scenario.build("s") for scenario in FAMILIES]
    work = [(None, asked.first_seed + n) for n in range(asked.healthy)]
    work += [(name, asked.first_seed + n) for n in range(asked.seeds) for name in names]
    with ThreadPoolExecutor(asked.jobs) as pool:
        results = list(pool.map(lambda job: trial(*job, known, networks, asked.save), work))
    faulty = [each for each in results if each and each.fault]
    healthy = [each for each in results if each and not each.fault]
    print(
        f"our own lab, size s, {DECOYS} decoys each, {asked.jobs} at a time; {results.count(None)} could not be set up"
    )
    for label, trials in (("faults", faulty), ("healthy labs", healthy)):
        if trials:
            times = sorted(each.seconds for each in trials)
            verdicts = {
                verdict: sum(each.verdict == verdict for each in trials) for verdict in {e.verdict for e in trials}
            }
            print(
                f"{len(trials)} {label}: {verdicts}; median {statistics.median(times):.1f} s, slowest {times[-1]:.1f} s"
            )
    if faulty:
        scores = [statistics.mean(getattr(each, name) for each in faulty) for name in ("f1", "place_f1", "chance")]
        print("root-cause F1 {:.3f}, localisation F1 {:.3f}; baseline {:.4f}".format(*scores))
        print(f"not wholly right: {', '.join(sorted(each.fault for each in faulty if each.f1 < 1)) or 'none'}")


if __name__ == "__main__":
    main()
