"""A small simulator of one device's radio link and queues, which writes KPIs with their true fault chains.

It imports nothing of rootward, and reads no pack. A session is run twice on the same random numbers, with its
fault and without. Its labels come from comparing the two runs' hidden state, not from the KPIs that it exports.

    python -m benchmarks.radio_simulator FOLDER [--cases 300] [--seed 0] [--missing 0.2]
"""

import argparse
import csv
import json
import math
import random
from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

TICK, TICKS_IN_A_ROW = 0.25, 4
PACKET_BITS = 1400 * 8
SLOTS = {"dl": 1400, "ul": 400}
"""A second, at 30 kHz with a common TDD pattern."""
SYMBOLS_IN_A_BLOCK = 12 * 11
DEVICE_NOISE, CELL_NOISE = -122.0, -125.0
"""dBm in a subcarrier."""
BITS = [0.23, 0.38, 0.6, 0.88, 1.18, 1.48, 1.7, 1.91, 2.16, 2.41, 2.57, 2.73, 3.03, 3.32, 3.61, 3.9, 4.21, 4.52]
BITS += [4.82, 5.12, 5.33, 5.55, 5.89, 6.23, 6.57, 6.91, 7.16, 7.41]
NEEDS = [10 * math.log10(2**bits - 1) + 3 for bits in BITS]
"""The SINR at which each MCS loses one block in ten: 3 dB over Shannon's bound."""

ROOTS = {
    "downlink_weak_coverage": "downlink_weak_coverage",
    "downlink_interference": "downlink_interference_high",
    "uplink_weak_coverage": "uplink_weak_coverage",
    "uplink_interference": "uplink_interference_high",
    "traffic_channel_overload": "cell_downlink_PRB_utilization_high",
    "control_channel_overload": "cell_level_high_CCE_load_or_allocation_failure",
}


@dataclass(frozen=True)
class Conditions:
    """What the world does to the link. A fault changes some of it for a while."""

    rsrp: float
    uplink_loss: float
    """dB by which the uplink's budget is worse than usual: walls, a hand, a faulty receive branch."""
    dl_interference: float
    ul_interference: float
    """dB over the receiver's noise."""
    others: dict[str, float]
    """The share of the resource blocks that other devices want. It may be over 1."""
    control: float
    """The share of the CCEs that they want."""
    demand: float = 1.0
    bursts: tuple[str, float, float, float] = ("", 0, 0, 0)
    """Interference that the reference signals miss: its direction, duty, dB, and the chance that it hits a repeat."""


@dataclass(frozen=True)
class Scene:
    seed: int
    seconds: int
    prbs: int
    way: str
    stream: float | None
    """Bits a second. None is a bulk transfer, which takes whatever it gets."""
    normal: Conditions
    troubled: Conditions
    window: tuple[int, int]


class Direction:
    """Link adaptation, HARQ, the scheduler and the RLC queue of one direction."""

    def __init__(self, way, scene):
        self.way, self.scene = way, scene
        self.offset = self.queue = 0.0

    def step(self, sinr, now, blocked, chance):
        way, scene = self.way, self.scene
        layers = 2 if way == "dl" and sinr > 14 else 1
        sinr -= 3 * (layers - 1)
        cqi_mcs = max(bisect(NEEDS, sinr + chance.gauss(0, 0.3)) - 1, 0)
        mcs = max(bisect(NEEDS, sinr + self.offset) - 1, 0)
        faded = sinr + chance.gauss(0, 0.7)

        def failure(level):
            return 1 / (1 + math.exp(min((level - NEEDS[mcs]) * 1.2 + 2.2, 30)))

        _, duty, depth, again = now.bursts if now.bursts[0] == way else ("", 0, 0, 0)
        bler = (1 - duty) * failure(faded) + duty * failure(faded - depth)
        # A repeat is combined with the earlier tries. A long burst hits them all.
        lost = (1 - duty) * failure(faded) * failure(faded + 3) * failure(faded + 5) * failure(faded + 6)
        lost += duty * failure(faded - depth) * failure(faded - depth + 6) * again**3
        self.offset = min(max(self.offset + 4 * (0.1 - bler), -5), 2)

        others = now.others[way] * math.exp(chance.gauss(0, 0.08))
        share = max(1 - others, 0.0) + 0.04 * min(others, 1) / max(others, 1) ** 4
        prbs = max(scene.prbs * min(share, 1), 1) if way == "dl" else max(min(scene.prbs * share, self.powered), 1)
        block = prbs * SYMBOLS_IN_A_BLOCK * BITS[mcs] * layers
        capacity = block * SLOTS[way] * (1 - bler) * (1 - blocked) * (1 - min(4 * lost, 0.8))

        is_main = way == scene.way
        if is_main and scene.stream is None:
            arriving = max(capacity * (TICK + chance.uniform(0.01, 0.03)) - self.queue, 0)
        else:
            arriving = (scene.stream * now.demand if is_main else 3e4) * TICK * math.exp(chance.gauss(0, 0.15))
        sent = min(self.queue + arriving, capacity * TICK)
        # PDCP discards what has waited half a second.
        self.queue = min(self.queue + arriving - sent, capacity * 0.5)
        used = sent / (capacity * TICK)
        segments = max(PACKET_BITS / block, 1)
        wait = (
            1000 * self.queue / capacity + 1000 * segments / SLOTS[way] / (1 - blocked) + 4 * bler / (1 - bler + 0.01)
        )
        wait += min(1500 * lost, 200)
        request = 5 + 20 * blocked / (1.02 - blocked) ** 1.5
        return {
            f"{way}_mcs": mcs,
            f"{way}_bler": bler,
            f"{way}_residual_bler": lost,
            f"{way}_rlc_retx": min(lost * 1.1, 1),
            f"{way}_throughput": sent / TICK / 1e6,
            f"{way}_buffer": self.queue / 8,
            f"{way}_prb_util": min(others + used * prbs / scene.prbs, 1),
            f"{way}_segments": segments,
            f"{way}_rlc_delay": wait,
            f"{way}_delay": wait + 8 + (request if way == "ul" else 0),
            f"{way}_sched_fail": blocked,
            f"{way} bits": BITS[mcs] * layers,
        } | ({"cqi": min((cqi_mcs + 3) // 2, 15), "dl_layers": layers} if way == "dl" else {"sr_delay": request})


def power_sum(*levels):
    return 10 * math.log10(sum(10 ** (level / 10) for level in levels))


def run(scene):
    """The hidden state, as a mean over each second."""
    chance = random.Random(scene.seed)
    links = {way: Direction(way, scene) for way in SLOTS}
    shadow, rows = chance.gauss(0, 2), []
    for second in range(scene.seconds):
        now = scene.troubled if scene.window[0] <= second < scene.window[1] else scene.normal
        sums = defaultdict(float)
        for _ in range(TICKS_IN_A_ROW):
            shadow = 0.96 * shadow + chance.gauss(0, 0.56)
            rsrp = now.rsrp + shadow
            noise = power_sum(DEVICE_NOISE, DEVICE_NOISE + now.dl_interference, rsrp - 32)
            floor = power_sum(CELL_NOISE, CELL_NOISE + now.ul_interference)
            # The device aims at -105 dBm at the cell. Short of power, it first gives up resource blocks, down to 4.
            headroom = rsrp + 105 - now.uplink_loss
            links["ul"].powered = max(20 * 10 ** (headroom / 10), 4)
            heard = -105 + min(headroom + 7, 0)
            level = min(2 ** max(math.ceil((13 - (rsrp - noise)) / 5), 1), 16)
            load = min(now.control * math.exp(chance.gauss(0, 0.06)), 1)
            state = {"dl_rsrp": rsrp, "dl_sinr": rsrp - noise, "ul_rsrp": heard, "ul_sinr": heard - floor}
            state |= {"power_headroom": min(headroom, 40), "ul_noise": floor + 10.8, "cce_util": load}
            state |= {"cce_aggregation": level, "dl_rsrq": -10.8 - 10 * math.log10(1 + 10 ** ((noise - rsrp) / 10))}
            for way, link in links.items():
                # A message of n CCEs needs one of its few candidate places to be free.
                state[f"{way}_cce_fail"] = min(load ** (5 if way == "dl" else 4), 0.9)
                blocked = min(state[f"{way}_cce_fail"] ** ((2 / level) ** 0.25), 0.95)
                state |= link.step(state[f"{way}_sinr"], now, blocked, chance)
            state["rtt"] = state["dl_delay"] + state["ul_delay"] + 10
            for name, value in state.items():
                sums[name] += value / TICKS_IN_A_ROW
        rows.append(sums)
    return rows


def draw(cause, chance):
    uniform = chance.uniform
    way = {"do": "dl", "up": "ul", "tr": "dl"}.get((cause or "")[:2]) or chance.choice(["dl", "ul"])
    normal = Conditions(
        rsrp=uniform(-100, -72),
        uplink_loss=uniform(-4, 2),
        dl_interference=0,
        ul_interference=uniform(-10, 1),
        others={"dl": uniform(0.05, 0.55), "ul": uniform(0.05, 0.5)},
        control=uniform(0.1, 0.5),
    )
    normal = replace(normal, dl_interference=normal.rsrp - DEVICE_NOISE - uniform(13, 32))
    bursts = (way, uniform(0.25, 0.6), uniform(12, 25), chance.choice([0.1, 0.1, 0.7]))
    faults = {
        None: [{}],
        "downlink_weak_coverage": [{"rsrp": uniform(-128, -110), "dl_interference": uniform(-8, 2)}],
        "downlink_interference": [{"dl_interference": normal.rsrp - DEVICE_NOISE - uniform(-6, 6)}, {"bursts": bursts}],
        "uplink_weak_coverage": [
            {"rsrp": (far := uniform(-108, -98)), "uplink_loss": far + 105 + uniform(18, 33), "dl_interference": 0}
        ],
        "uplink_interference": [{"ul_interference": uniform(12, 27)}, {"bursts": bursts}],
        "traffic_channel_overload": [{"others": normal.others | {"dl": uniform(0.88, 1.5)}}] * 2 + [{"demand": 60}],
        "control_channel_overload": [{"control": uniform(0.8, 1.02)}],
    }
    changes = chance.choice(faults[cause])
    prbs, seconds = chance.choice([51, 106, 273]), chance.randrange(30, 90)
    rate = prbs * uniform(0.05, 0.25) * 1e6 if way == "dl" else uniform(0.5, 3) * 1e6
    start = chance.randrange(seconds // 2)
    window = chance.choice([(0, seconds), (start, seconds), (start, start + seconds // 2)])
    stream = rate if chance.random() < 0.65 or "demand" in changes else None
    return Scene(chance.getrandbits(32), seconds, prbs, way, stream, normal, replace(normal, **changes), window)


def label(scene, cause, rows):
    """The true chain; () if the user did well; None if it is too near the line to call."""
    way, calm = scene.way, run(replace(scene, troubled=scene.normal))

    def mean(name, of=rows):
        return fmean(row[name.replace("?", way)] for row in of[slice(*scene.window)])

    if max(mean("dl_delay", calm), mean("ul_delay", calm)) > 50:
        return None
    kept, longest = mean("?_throughput") / mean("?_throughput", calm), max(mean("dl_delay"), mean("ul_delay"))
    is_late = longest > 120
    if not is_late and not (scene.stream is None and kept < 0.5):
        return () if longest < 50 and kept > 0.8 else None
    # A full control channel delays both directions, whichever carries the traffic. The chain follows the worse.
    if is_late and cause == "control_channel_overload":
        way = "dl" if mean("dl_delay") == longest else "ul"
    elif is_late and mean("?_delay") < longest:
        return None
    words = "downlink" if way == "dl" else "uplink"
    cut_up = [f"{way}_rlc_many_segments"] if is_late and mean("?_segments") >= 2 else []
    end = [f"{way}_rlc_delay_high", f"{words}_delay_high"] if is_late else [f"{words}_throughput_low"]
    if scene.troubled.demand > 1:
        return ("user_high_traffic_demand", "packet_aggregation", *end)
    if cause == "traffic_channel_overload":
        return (ROOTS[cause], *cut_up, *end)
    if cause == "control_channel_overload":
        end = ["sr_scheduling_delay_high", "uplink_delay_high"] if is_late and way == "ul" else end
        return (ROOTS[cause], f"user_level_high_{words}_CCE_allocation_failure", *end)
    # Of the three ways in which a poor link loses capacity, the chain follows the one that loses most.
    losses = {
        ("dl_spectral_efficiency_low" if way == "dl" else "ul_low_spectral_efficiency", *cut_up): (
            mean("? bits") / mean("? bits", calm)
        ),
        ("dl_high_error_rate", "dl_arq_high") if way == "dl" else ("ul_high_error_rate",): (
            (1 - mean("?_bler")) / (1 - mean("?_bler", calm))
        ),
        (f"{way}_air_interface_dtx_rbler", f"{way}_rlc_arq_retransmission"): 1 - min(4 * mean("?_residual_bler"), 0.8),
    }
    return (ROOTS[cause], *min(losses, key=losses.get), *end)


def exported(rows, missing, chance):
    """As a tool would write it: with errors of measurement, some KPIs absent, and some cells empty."""
    names = [name for name in rows[0] if " " not in name and chance.random() >= missing]
    bias = {name: chance.gauss(0, 1) for name in names}

    def measured(name, value):
        if name.endswith(("rsrp", "sinr", "noise", "headroom")):
            return round(value + bias[name] + chance.gauss(0, 1), 1)
        if name.endswith(("rsrq", "mcs", "cqi", "layers", "aggregation")):
            return round(value, 1)
        noisy = value * math.exp(0.05 * bias[name] + chance.gauss(0, 0.1))
        return round(min(noisy, 1) if name.endswith(("bler", "retx", "util", "fail")) else noisy, 4)

    lines = [
        [at, *("" if chance.random() < 0.05 else measured(n, row[n]) for n in names)] for at, row in enumerate(rows)
    ]
    return [["time", *names], *lines]


def write_cases(folder, cases, seed=0, missing=0.2):
    """A case folder with equally many of each class. Two in five are healthy, some of them under a harmless fault."""
    chance = random.Random(seed)
    (folder / "cases").mkdir(parents=True, exist_ok=True)
    truths = []
    for number in range(cases):
        wanted = (*ROOTS, None, None, None, None)[number % 10]
        while True:
            cause = wanted or chance.choice([None, None, chance.choice(list(ROOTS))])
            scene = draw(cause, chance)
            rows = run(scene)
            if (chain := label(scene, cause, rows)) is not None and bool(chain) == bool(wanted):
                break
        name = f"s{seed}-{number:04}"
        with (folder / "cases" / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(exported(rows, missing, random.Random(scene.seed)))
        truths.append({"case": name, "faulty": bool(chain), "cause": wanted, "chain": list(chain)})
    (folder / "truth.jsonl").write_text("".join(json.dumps(truth) + "\n" for truth in truths))
    return truths


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cases", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--missing", type=float, default=0.2, help="the share of KPIs that each export lacks")
    write_cases(**vars(parser.parse_args()))
