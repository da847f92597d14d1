"""Each fault on a real lab: its symptom shows, and nothing else does.

All of them take a quarter of an hour, so a run takes the tenth that is the day's turn. Set ROOTWARD_FAULTS to `all`,
or to some ids, for others.
"""

import os
import time

import pytest

from rootward.arena.faults.inject import InjectionRequest, inject
from rootward.arena.faults.listing import small_networks
from rootward.arena.faults.placement import fits
from tests.arena.labs import FAULTS, needs, start
from tests.arena.traces import traces, view_of

SHARES = 10


def chosen():
    asked = os.environ.get("ROOTWARD_FAULTS", "").replace(",", " ").split()
    if asked:
        return sorted(FAULTS) if asked == ["all"] else asked
    return sorted(FAULTS)[int(time.time() // 86400) % SHARES :: SHARES]


@pytest.mark.parametrize("name", chosen())
def test_a_fault_causes_its_symptom_and_leaves_no_other_trace(name):
    fault = FAULTS[name]
    needs(*(need for way in fault.ways for need in way.needs))
    with start(next(network for network in small_networks().values() if fits(fault, network))) as lab:
        before = view_of(lab)
        [injection] = inject(lab, [fault], InjectionRequest(seed=1))
        assert injection.symptom
        assert traces(lab, before, injection) == []
