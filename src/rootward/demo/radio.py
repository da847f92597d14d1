"""A made-up drive test: a download that passes an overshooting cell, and then goes under a hill."""

import math
import random
from datetime import datetime, timedelta
from pathlib import Path

from rootward.util.output import add_files

DRIVE = "drive.csv"
_START = datetime.fromisoformat("2025-03-04T09:15:00")
_SECONDS = 300
_HEADER = "Time,PCI,SS-RSRP [dBm],SS-SINR [dB],CQI,DL MCS,DL BLER [%],DL RLC delay [ms],DL Throughput [Mbps],RTT [ms]"


def write_drive(folder: Path) -> None:
    chance = random.Random(7)
    rows = [_HEADER, *(_row(second, chance) for second in range(_SECONDS))]
    add_files(folder, "demo", [(DRIVE, ("\n".join(rows) + "\n").encode())])


def _row(second: int, chance: random.Random) -> str:
    def within(start: int, end: int) -> float:
        return 1 / (1 + math.exp((start - second) / 1.5)) - 1 / (1 + math.exp((end - second) / 1.5))

    bursts, hill = within(70, 150), within(215, 250)
    rsrp = -88 + 4 * math.sin(second / 30) - 33 * hill + chance.gauss(0, 1)
    sinr = min(rsrp + 122, 21 + chance.gauss(0, 1)) - 19 * bursts
    cqi = min(max(round(sinr / 2.2 + 3 + 3 * bursts), 1), 15)
    mcs = max(round(2 * cqi - 3 - 5 * bursts + chance.gauss(0, 0.6)), 0)
    bler = min(max(9 + 27 * bursts + chance.gauss(0, 1.5 + 3 * bursts), 0), 100)
    rate = (2 + 0.3 * mcs**2) * (1 - bler / 100) * math.exp(chance.gauss(0, 0.06))
    wait = (18 + 190 * bursts + 12 * hill) * math.exp(chance.gauss(0, 0.15))
    cells = (_START + timedelta(seconds=second), 214 if second < 180 else 87, f"{rsrp:.1f}", f"{sinr:.1f}", cqi, mcs)
    return ",".join(map(str, (*cells, f"{bler:.1f}", round(wait), f"{rate:.1f}", round(wait + chance.gauss(24, 2)))))
