"""Starts a lab with harmless irregularities in it, so that "anything unusual" is not the answer."""

import random
from collections.abc import Iterable

from rootward.arena.faults.edits import edited
from rootward.arena.faults.effects import run_steps
from rootward.arena.faults.inject import record
from rootward.arena.faults.placement import blaming, candidates
from rootward.arena.faults.schema import Fault, Injection
from rootward.arena.lab.boot import Progress
from rootward.arena.lab.lab import Lab, described, silently
from rootward.arena.lab.namespaces import LabError
from rootward.arena.lab.network import Network


def drawn(declared: Iterable[Fault], network: Network, count: int, seed: int) -> list[Injection]:
    """Each of a different kind."""
    decoys = [fault for fault in declared if fault.is_decoy and count]
    random.Random(seed).shuffle(decoys)
    placed = []
    for decoy in decoys:
        if injection := next(candidates(decoy, network, seed), None):
            with blaming(decoy):
                edited(network, [injection])
            placed.append(injection)
    if count > len(placed):
        raise LabError(f"only {len(placed)} decoys fit {network.name}", hint="ask for fewer, or add some with --faults")
    return placed[:count]


def up_with_decoys(
    decoys: list[Injection], name: str, network: Network, progress: Progress = silently, must_converge: bool = True
) -> Lab:
    lab = Lab.up(name, edited(network, decoys), progress, must_converge)
    try:
        for decoy in decoys:
            run_steps(lab, decoy)
        record(lab, decoys)
        if decoys and must_converge and (failures := lab.failures()):
            raise LabError(f"the decoys are not harmless: {described(failures)}", hint="try another --seed")
    except BaseException:
        lab.down()
        raise
    return lab
