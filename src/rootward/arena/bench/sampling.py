"""Draws a suite from a seed: which fault, in which network, at which place."""

import hashlib
import math
import random
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import cycle, islice
from typing import NamedTuple

from rootward.arena.bench.suite import HEALTHY, Case, Cause, Split, Suite, Truth
from rootward.arena.faults.decoys import drawn
from rootward.arena.faults.edits import edited
from rootward.arena.faults.inject import InjectionRequest, allowed
from rootward.arena.faults.loader import load_faults
from rootward.arena.faults.placement import fits
from rootward.arena.faults.schema import Fault, Injection
from rootward.arena.lab.network import Network, Size
from rootward.arena.scenarios.registry import FAMILIES, SCENARIOS, plan
from rootward.arena.tools.registry import TOOLS

DECOYS = 3
USUAL, MATRIX = 170, 1100
"""Cases."""
_HEALTHY_SHARE = 0.1
_SIZES: dict[Size, float] = {"l": 0.035, "m": 0.17}
_GRAPHS = "abilene atlanta france geant nobel-eu nobel-germany nobel-us pdh polska janos-us".split()
"""Those of up to 30 routers that are not close to a full mesh."""
_PROVIDERS_SHARE = 0.16

planned = cache(plan)


class _Slot(NamedTuple):
    split: Split
    fault: Fault | None
    size: Size


def truth_of(fault: Fault | None, injection: Injection | None) -> Truth:
    if not fault or not injection:
        return Truth(is_anomaly=False)
    causes = [Cause(resource_id=resource, fault_type=fault.id) for resource in injection.truth]
    return Truth(is_anomaly=True, root_causes=causes, any_of=fault.any_of)


def decoys_of(network: Network, seed: int, count: int) -> list[Injection]:
    return drawn(load_faults().values(), network, count, seed)


def case_of(split: Split, scenario: str, size: Size, fault: Fault | None, seed: int) -> Case:
    network = planned(scenario, size)
    decoys = decoys_of(network, seed, DECOYS)
    injection = next(allowed(fault, edited(network, decoys), InjectionRequest(seed), decoys)) if fault else None
    return Case(
        id=hashlib.sha256(f"{scenario} {size} {fault and fault.id} {seed}".encode()).hexdigest()[:10],
        split=split,
        scenario=scenario,
        size=size,
        fault=fault.id if fault else None,
        category=fault.category if fault else HEALTHY,
        way=injection.way if injection else None,
        seed=seed,
        truth=truth_of(fault, injection),
    )


def draw(name: str, seed: int, count: int = USUAL, progress: Callable[[str], None] = lambda doing: None) -> Suite:
    """Every fault has its turn, and the least used design that it fits. Each split has half of the cases."""
    chance = random.Random(f"suite {seed}")
    designs, variants, cases = Counter[str](), Counter[str](), []
    for number, slot in enumerate(_slots(chance, count)):
        progress(f"drawing cases: {number} of {count}")
        families = [each.name for each in FAMILIES if not slot.fault or fits(slot.fault, planned(each.name, "s"))]
        chance.shuffle(families)
        # The provider's backbone has many graphs, and gets enough cases for most to be seen.
        is_due = sum(name.startswith("isp_") for name in variants.elements()) < _PROVIDERS_SHARE * number
        family = min(families, key=lambda name: (name.startswith("isp_") != is_due, designs[name]))
        scenario = min(_variants_of(family, slot.fault, chance), key=lambda name: variants[name])
        designs[family] += 1
        variants[scenario] += 1
        cases.append(case_of(slot.split, scenario, slot.size, slot.fault, chance.randrange(10**9)))
    return Suite(name=name, decoys=DECOYS, tools=list(TOOLS), cases=cases).sealed()


def _variants_of(family: str, fault: Fault | None, chance: random.Random) -> list[str]:
    names = [family.replace("abilene", graph) for graph in _GRAPHS] if family.startswith("isp_") else [family]
    return [name for name in chance.sample(names, len(names)) if name in SCENARIOS and _has_place(fault, name)]


def _has_place(fault: Fault | None, scenario: str) -> bool:
    return not fault or fits(fault, planned(scenario, "s"))


def _slots(chance: random.Random, count: int) -> list[_Slot]:
    faults = [fault for fault in load_faults().values() if not fault.is_decoy]
    turns, each, slots = cycle(chance.sample(faults, len(faults))), count // 2, []
    splits: tuple[Split, ...] = ("test", "dev")
    for split in splits:
        healthy = math.ceil(each * _HEALTHY_SHARE)
        sizes = [size for size, share in _SIZES.items() for _ in range(math.ceil(each * share))]
        sizes += ["s"] * (each - len(sizes))
        chance.shuffle(sizes)
        chosen = [*islice(turns, each - healthy), *[None] * healthy]
        slots += [_Slot(split, fault, size) for fault, size in zip(chosen, sizes, strict=True)]
    chance.shuffle(slots)
    return slots
