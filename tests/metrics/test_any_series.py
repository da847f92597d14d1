"""Whatever the series hold, there is a diagnosis: the same in any order, and one that can be written out."""

import json
from typing import get_args

import numpy as np
import pytest

from rootward.knowledge.metric_schema import OF_A_PORT, OF_A_PROBE, OF_A_SESSION
from rootward.model.series import Form, Quantity
from rootward.report.html import render_html
from tests.metrics.fabric import Fabric

DEVICES = ["leaf1", "leaf2", "spine1", "host1", "stranger"]
PORTS = ["Ethernet1/1", "Ethernet1/41", "Ethernet1/2", "Po1", "Vlan5"]


def odd_values(random, polls):
    scale = 10.0 ** random.choice([-2, 0, 0, 2, 9, 18])
    step = np.arange(polls) >= random.integers(0, polls)
    shapes = [0 * step, step, ~step, random.random(polls), random.random(polls) < 0.5, random.normal(0, 1, polls)]
    values = shapes[random.integers(len(shapes))] * scale
    values = np.cumsum(values) if random.random() < 0.4 else values
    values[random.random(polls) < random.choice([0, 0, 0.1, 0.9, 1])] = np.nan
    return values


def odd_fabric(seed):
    fabric = Fabric(seed, polls=[1, 2, 5, 7, 12, 40, 40, 40][seed % 8])
    random, seen = fabric.random, set()
    for quantity in random.choice(get_args(Quantity), 400).tolist():
        device, where = str(random.choice(DEVICES)), {"part": random.choice([None, None, "a"])}
        if quantity in OF_A_PORT:
            where["port"] = str(random.choice(PORTS))
        elif quantity in OF_A_SESSION | OF_A_PROBE:
            where["peer"] = str(random.choice([*DEVICES, "192.0.2.1"]))
        if (key := (quantity, device, *where.values())) not in seen:
            seen.add(key)
            added = fabric.add(
                quantity, device, odd_values(random, fabric.polls), str(random.choice(get_args(Form))), **where
            )
            if random.random() < 0.3:
                kept = np.sort(random.permutation(fabric.polls)[: random.integers(1, fabric.polls + 1)])
                added.times, added.values = added.times[kept], added.values[kept]
    return fabric


@pytest.mark.parametrize("seed", range(32))
def test_odd_series_give_a_diagnosis(seed):
    fabric = odd_fabric(seed)
    diagnosis = fabric.diagnose()
    assert diagnosis.accounting.read == len(fabric.series)
    assert "nan" not in json.dumps(diagnosis.to_dict(), allow_nan=False).lower().split()
    assert "{" not in " ".join(
        [diagnosis.summary, *diagnosis.notes, *(each.summary for each in diagnosis.alternatives)]
    )
    assert diagnosis.verdict in render_html(diagnosis)


@pytest.mark.parametrize("seed", range(8))
def test_the_order_of_series_changes_no_cause(seed):
    fabric = Fabric(seed)
    fabric.kept["leaf2", "spine1"] = fabric.later(1, 0.9)
    fabric.traffic().mesh(lambda a, spine, b: 0.5 * (a == "leaf3"))
    first = fabric.diagnose()
    fabric.random.shuffle(fabric.series)
    assert first.causes and fabric.diagnose().causes == first.causes
