"""Incidents that the rules leave open, in words that the vocabulary lacks."""

from benchmarks.open_incidents import steered
from tests.radio.sessions import table
from tests.state import outputs
from tests.support import LEAVES, bgp, line

UNKNOWN_STORM = [
    line(0, "spine1", "%ACME-2-BRK: brick 2 is gone"),
    line(1, "spine1", "%ACME-2-SLOT: blade 1 has gone cold"),
    *(line(2, leaf, "%ACME-3-NOCAR: port Ethernet1/41, an uplink, is unlit") for leaf in LEAVES),
    *(line(3, leaf, "%ACME-3-PEER: peering with spine1 collapsed") for leaf in LEAVES),
]
ROOT = [("power_supply_failure", "node/spine1")]
WEAK_UPLINK = {"ul_sinr": -2, "ul_mcs": 1, "ul_throughput": 1, "ul_rlc_delay": 280, "ul_delay": 300}
FAILED_PING = [
    *outputs.host("pc1", "10.0.1.2/24", "10.0.1.1"),
    ("pc1", "ping -c 3 10.0.2.2", outputs.ping("10.0.2.2", answered=0)),
    ("pc1", "acmectl status", "guard: quarantine on\npassword hunter2"),
]


def roots(result):
    return sorted((cause["type"], cause["resource"]) for cause in result["causes"])


# The routine lines are so many kinds that no one is asked about the rare one, unless an agent goes looking for it.
_CHATTER = "alder birch cedar damson elder fir gorse hazel ivy juniper larch maple".split()
QUIET_CAUSE = [
    *(line(-9000 + 400 * n + at, "leaf4", f"%ACME-6-{word.upper()}: {word} tally") for at, word in enumerate(_CHATTER) for n in (0, 1)),
    line(0, "leaf1", "%ACME-6-NOTE: port Ethernet1/41 is unlit"),
    bgp(2, "leaf1", "spine1"),
]  # fmt: skip


POLICY_LOOP = steered("ip next-hop 10.0.0.1")

# The load of the cell is under a heading that no pack knows.
_DRIVE = {"dl_rsrp": -85, "dl_sinr": 22, "cqi": 13, "dl_mcs": 23, "dl_bler": 0.08, "dl_throughput": 60, "Grid Fill": 35, "Battery": 80}  # fmt: skip


def drive(usual, in_the_dip):
    return table(
        (40, {}), (40, {"Grid Fill": in_the_dip, "dl_throughput": 3}), (40, {}), base=_DRIVE | {"Grid Fill": usual}
    )


FULL_CELL = drive(35, 97)
