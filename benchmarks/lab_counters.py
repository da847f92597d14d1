"""Records the counters of labs with Prometheus, and asks `diagnose` for the place of a fault from them alone.

    python -m benchmarks.lab_counters record --out DIR [--first-seed 1] [--seeds 20] [--healthy 10] [--jobs 8]
    python -m benchmarks.lab_counters score DIR [--cases raw]

It needs Prometheus, which scrapes the kernel's counters from `counters/exporter.py`.
The seed draws the network, its speeds, the load and the
place, which is on the path of a flow. Cases that DIR has are passed over. DIR/raw has each case again, with the times
of the scrapes in place of the steps of `query_range`.

    corrupt_payload  link_packet_corruption. veth has no FCS, so a damaged frame is forwarded and no port counts it.
                     Only the host that it is for does, as a UDP error.
    corrupt_header   As many frames get a wrong EtherType. The next port discards and counts them, as a real one does
                     after a bad FCS, but as drops and not as errors.
    full_link        A flow grows beyond the speed of one link, and the port's queue drops the excess.
    silent_drop      silent_egress_packet_loss. One end counts more frames than the other.
    dead_router      device_down. Its neighbours lose the carrier, and its exporter stops answering.
"""

import math
import os
import random
import shutil
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from benchmarks.counters import traffic
from benchmarks.counters.cases import Truth, add_truth, command_line, score, write_case
from benchmarks.counters.scraping import scraping
from rootward.arena.faults.effects import run_steps
from rootward.arena.faults.inject import InjectionRequest, allowed, symptom_of
from rootward.arena.faults.loader import load_faults
from rootward.arena.faults.schema import Injection
from rootward.arena.lab.lab import Lab, described
from rootward.arena.lab.namespaces import LabError
from rootward.arena.lab.network import Port
from rootward.arena.scenarios.registry import plan

SCENARIOS = ("dc_clos", "campus_lan", "isp_abilene_ospf", "enterprise_branch")
FAULTS = {
    "corrupt_payload": "link_packet_corruption",
    "corrupt_header": "link_packet_corruption",
    "full_link": None,
    "silent_drop": "silent_egress_packet_loss",
    "dead_router": "device_down",
}
"""Each with its fault in the lab's catalog."""
_WARM_UP = 3
"""Seconds of traffic before the recording starts."""
_TURN, _BETWEEN_STARTS = threading.Lock(), 6


def _injection(lab: Lab, group: str, seed: int, port: Port) -> Injection | None:
    if not (fault := FAULTS.get(group)):
        return None
    fitting = allowed(load_faults()[fault], lab.network, InjectionRequest(seed, at=port.node))
    injection = next(
        each for each in fitting if each.steps[0].at == port.node and each.steps[0].wire in (port.name, "*")
    )
    if not any(injection.breaks.run(lab.namespaces).passed for _ in range(3)):
        raise LabError(f'"{injection.breaks.claim}" fails before the fault')
    if group == "corrupt_header":
        step = injection.steps[0].model_copy(update={"in_header": True})
        return injection.model_copy(update={"steps": [step]})
    return injection


def _proof(lab: Lab, group: str, port: Port, injection: Injection | None) -> str:
    """That the fault took effect, and that no other link was full. Its pings come after the recording."""
    drops = traffic.queue_drops(lab)
    if list(drops) != ([f"{port.node}:{port.name}"] if group == "full_link" else []):
        raise LabError(f"the queues dropped {drops or 'nothing'}")
    if injection:
        if not (symptom := symptom_of(lab, injection)):
            raise LabError(f"{injection.fault} had no effect")
        return f'"{injection.breaks.claim}" passed before, and now: {symptom}'
    if drops:
        return f"its queue dropped {sum(drops.values())} packets, and no other dropped any"
    if failures := lab.failures():
        raise LabError(described(failures))
    return "every health check passes, and no queue dropped a packet"


def record_case(out: Path, group: str, seed: int, seconds: int = 64, scenario: str | None = None) -> Truth:
    """Writes out/cases/ID. It takes some 15 s more than `seconds`, of which the first 50 to 65% are healthy."""
    chance, truth = random.Random(f"{group} {seed}"), Truth.of(group, seed)
    scenario = scenario or SCENARIOS[seed % len(SCENARIOS)]
    before = round(seconds * chance.uniform(0.5, 0.65))
    with Lab.up(f"counters-{os.getpid()}-{truth.case}", plan(scenario)) as lab:
        network, flows = lab.network, traffic.draw_flows(lab, chance, _WARM_UP + seconds + 1)
        path = traffic.path_of(lab, flows[0])
        routed = [port for port in path if port.address and network.far_end(port).address]
        if not routed:
            raise LabError("the flow was seen on no link between routers")
        port = chance.choice(routed)
        # Only a full link need be the narrowest of its path, so that a speed gives no other fault away.
        speeds = traffic.draw_speeds(network, chance, path, port if group == "full_link" else chance.choice(path))
        traffic.shape(lab, speeds)
        injection = _injection(lab, group, seed, port)
        if group == "full_link":
            surge, rates = chance.uniform(1.1, 1.6) * traffic.SLOW / 8 / flows[0].size, flows[0].rates
            rates[_WARM_UP + before :] = [rate + surge for rate in rates[_WARM_UP + before :]]
        with scraping(lab) as prometheus:
            start = math.ceil(time.time()) + _WARM_UP
            with traffic.sending(lab, flows, start - _WARM_UP):
                time.sleep(max(0, start + before - time.time()))
                if injection:
                    run_steps(lab, injection)
                time.sleep(max(0, start + seconds + 1 - time.time()))
            replies = {"cases": prometheus.query_range, "raw": prometheus.samples}
            replies = {folder: query(start, start + seconds) for folder, query in replies.items()}
        truth.notes = {"scenario": scenario, "proof": _proof(lab, group, port, injection)}
    if injection:
        truth.notes["steps"] = [step.model_dump(exclude_defaults=True) for step in injection.steps]
    if truth.faulty:
        truth.onset, truth.devices = start + before, [port.node]
        if group != "dead_router":
            truth.blame_link((port.node, port.name), port.peer)
    for folder, reply in replies.items():
        write_case(out / folder / truth.case, reply, (((a.node, a.name), a.peer) for a, _ in network.cables()))
    return truth


def _in_turn(out: Path, group: str, seed: int) -> Truth:
    """Labs that all start at once keep each other's scrapes waiting."""
    with _TURN:
        time.sleep(_BETWEEN_STARTS)
    return record_case(out, group, seed)


def main() -> int:
    asked = command_line(__doc__, "record", FAULTS, seeds=20, healthy=10)
    if asked.command == "score":
        return score(asked)
    if not shutil.which("prometheus"):
        sys.exit("it needs: apt install --no-install-recommends prometheus")
    failed = 0
    with ThreadPoolExecutor(asked.jobs) as pool:
        jobs = {pool.submit(_in_turn, asked.out, *case): Truth.of(*case).case for case in asked.wanted}
        try:
            for job in as_completed(jobs):
                try:
                    add_truth(asked.out, truth := job.result())
                    print(truth.case, *truth.resources[:1] or truth.devices, truth.notes["proof"], flush=True)
                except LabError as error:
                    print(f"{jobs[job]} NOT RECORDED: {error.cause}", file=sys.stderr, flush=True)
                    failed += 1
        finally:
            pool.shutdown(cancel_futures=True)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
