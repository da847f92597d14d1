"""Counters become growth, whatever polling does to them."""

import numpy as np
import pytest

from rootward.detect.change_points import Span, strongest_run
from rootward.detect.metrics.counters import growth_of, regridded
from rootward.model.units import amount
from tests.metrics.fabric import Fabric

NAN = np.nan
WRAP = 2**32
GROWTH = {
    "plain": ("counter", [5, 15, 35, 35], [10, 20, 0]),
    "cleared": ("counter", [9e12, 9e12 + 10, 3, 13], [10, NAN, 10]),
    "wrapped": ("counter32", [WRAP - 150, WRAP - 50, 40, 150], [100, 90, 110]),
    "a-32-bit-counter-that-was-cleared": ("counter32", [50, 57, 0, 2], [7, NAN, 2]),
    "wrapped-though-not-said-to-be-32-bit": ("counter", [WRAP - 150, WRAP - 50, 40, 150], [100, 90, 110]),
    "a-gap": ("counter", [0, NAN, 40, 50], [20, 20, 10]),
    "starts-late-and-ends-early": ("counter", [NAN, 10, 40, NAN], [NAN, 30, NAN]),
    "one-sample": ("counter", [NAN, 10, NAN, NAN], [NAN, NAN, NAN]),
    "no-sample": ("counter", [NAN] * 4, [NAN, NAN, NAN]),
    "rate": ("rate", [1, 2, 3, 4], [20, 30, 40]),
    "rate-across-a-reset": ("rate", [1, 2, -9e9, 4], [20, NAN, 40]),
    "increase": ("increase", [1, 2, 3, 4], [2, 3, 4]),
}


@pytest.mark.parametrize(("form", "values", "expected"), GROWTH.values(), ids=GROWTH)
def test_growth(form, values, expected):
    found = growth_of(np.array([values], dtype=float), np.arange(4) * 10.0, form)
    np.testing.assert_allclose(found[0], expected)


@pytest.mark.parametrize("seed", range(20))
def test_wraps_and_uneven_steps_keep_the_total(seed):
    random = np.random.default_rng(seed)
    times = np.cumsum(random.uniform(20, 40, 50))
    growth = np.floor(np.diff(times) * random.uniform(1e7, 3e7, 49))
    values = np.concatenate(([0], np.cumsum(growth))) % WRAP
    np.testing.assert_allclose(growth_of(values[None], times, "counter32")[0], growth)
    clock = np.sort([times[0], times[-1], *random.uniform(times[0], times[-1], 20)])
    assert regridded(growth, times, clock).sum() == pytest.approx(growth.sum())


@pytest.mark.parametrize("seed", range(30))
def test_the_strongest_run_has_the_largest_sum(seed):
    values = np.random.default_rng(seed).integers(-5, 5, 25).astype(float)
    best = max(values[start:stop].sum() for start in range(25) for stop in range(start, 26))
    assert values[slice(*(strongest_run(values) or Span(0, 0)))].sum() == best


def untidy(fabric):
    random = fabric.random
    for device in ("leaf1", "spine2"):  # It refreshes its counters at every third poll.
        for each in fabric.of(device):
            each.values = each.values[np.arange(fabric.polls) // 3 * 3]
    missed = random.integers(1, fabric.polls - 1, 4)
    for each in fabric.of("leaf2"):
        each.values[missed] = NAN
    cleared = random.integers(1, fabric.polls)
    for each in fabric.of("leaf3"):
        each.values[cleared:] -= each.values[cleared]
    for each in fabric.of("leaf4"):
        each.form, each.values = "counter32", each.values % WRAP
    return fabric


@pytest.mark.parametrize("count", ["octets", "packets"])
@pytest.mark.parametrize("seed", range(15))
def test_untidy_polling_of_a_healthy_fabric_raises_nothing(seed, count):
    diagnosis = untidy(Fabric(seed, period=(10, 30, 60)[seed % 3], count=count).traffic()).diagnose()
    assert (diagnosis.verdict, diagnosis.anomalies) == ("healthy", [])


@pytest.mark.parametrize("seed", range(5))
def test_untidy_polling_hides_no_loss(seed):
    fabric = Fabric(seed)
    fabric.kept["spine1", "leaf2"] = fabric.later(1, 0.85)
    assert [cause.devices for cause in untidy(fabric.traffic()).diagnose().causes] == [["leaf2", "spine1"]]


def test_thousands_of_ports_with_stray_errors_raise_nothing():
    fabric = Fabric().traffic()
    for number in range(2000):
        device, port = f"sw{number // 40}", f"Ethernet1/{number % 40}"
        fabric.add("in_packets", device, np.cumsum(fabric.random.poisson(30_000, 60)), "counter", port=port)
        fabric.add("in_errors", device, np.cumsum(fabric.random.poisson(number % 4 / 4, 60)), "counter", port=port)
    assert fabric.diagnose().verdict == "healthy"


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (0.000123, "share", "0.012%"),
        (1, "share", "100%"),
        (9.87e9, "bit/s", "9.87 Gbit/s"),
        (0, "bit/s", "0 bit/s"),
        (0.0301, "seconds", "30.1 ms"),
        (-14.26, "dBm", "-14.3 dBm"),
        (950_000, "number", "950,000"),
    ],
)
def test_amounts(value, unit, text):
    assert amount(value, unit) == text
