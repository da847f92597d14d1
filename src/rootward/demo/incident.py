"""A data centre in which a spine loses a power supply, and with it a line card.

The first lines come from elsewhere, and the most from a desk port that flaps all morning. The files are
written like any site's and read like any site's: nothing here tells the engine the answer.
"""

import csv
import io
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from rootward.demo.dialects import BFD_DOWN, BGP_DOWN, CHATTER, LINK_DOWN, stamped
from rootward.util.output import add_files

LOGS = "logs"
TOPOLOGY = ("links.csv", "devices.csv")

_FAILURE = datetime(2025, 3, 4, 9, 15, 2, tzinfo=UTC)
_VRFS = ("default", "web", "data", "backup")
_LOCAL_TIME = {"core2": timedelta(hours=1)}


class _Device(NamedTuple):
    platform: str
    role: str
    asn: int | None = None


class _Link(NamedTuple):
    a: str
    a_port: str
    b: str
    b_port: str


class _Event(NamedTuple):
    second: float
    device: str
    message: str


_DEVICES = {
    **{f"edge{n}": _Device("junos", "edge", 64496) for n in (1, 2)},
    **{f"core{n}": _Device("iosxr", "core", 64600 + n) for n in (1, 2)},
    **{f"spine{n}": _Device("nxos", "spine", 64700 + n) for n in range(1, 5)},
    **{f"leaf{n}": _Device("eos" if n <= 20 else "frr", "leaf", 65000 + n) for n in range(1, 29)},
    **{name: _Device("iosxe", "leaf") for name in ("legacy1", "office1")},
    **{name: _Device("linux", "server") for name in ("lb1", "web1", "web2", "web3")},
}


def _links() -> Iterator[_Link]:
    for core in (1, 2):
        for edge in (1, 2):
            yield _Link(f"edge{edge}", f"et-0/0/{core}", f"core{core}", f"Hu0/0/0/{edge}")
        for spine in range(1, 5):
            yield _Link(f"spine{spine}", f"Ethernet{core}/60", f"core{core}", f"Hu0/1/0/{spine}")
    for spine in range(1, 5):
        for leaf in range(1, 29):
            for index, (card, lane) in enumerate([(1, 0), (1, 1), (2, 0), (2, 1)]):
                uplink = 29 + spine * 4 + index
                port = f"Ethernet{uplink}/1" if leaf <= 20 else f"swp{uplink}"
                yield _Link(f"spine{spine}", f"Ethernet{card}/{leaf * 2 - lane}", f"leaf{leaf}", port)
    yield _Link("spine3", "Ethernet2/58", "legacy1", "Te1/1/1")
    yield _Link("spine1", "Ethernet1/58", "office1", "Te1/1/1")
    yield _Link("leaf1", "Ethernet1/1", "lb1", "eth0")
    for web in (1, 2, 3):
        yield _Link("legacy1", f"Gi1/0/{web}", f"web{web}", "eth0")


def _damage(chance: random.Random) -> Iterator[_Event]:
    yield _Event(1.9, "spine3", "%PLATFORM-2-PS_FAIL: Power supply 2 failed or shut down (Serial number EXA0000X002)")
    yield _Event(2.3, "spine3", "%PLATFORM-2-MOD_PWRFAIL: Module 2 failed to get power (Serial number EXA0000X102)")
    lost = (link for link in _links() if link.a == "spine3" and link.a_port.startswith("Ethernet2/"))
    for number, (spine, spine_port, far, far_port) in enumerate(lost, 1):
        for side, (device, port, peer) in enumerate([(spine, spine_port, far), (far, far_port, spine)]):
            platform = _DEVICES[device].platform
            at = chance.uniform(0, 0.4) + (0 if side else 2.4)
            port = port.replace("Hu", "HundredGigE").replace("Te", "TenGigabitEthernet")
            words = {"port": port, "peer": peer, "asn": _DEVICES[peer].asn, "own_asn": _DEVICES[device].asn}
            yield from (_Event(at, device, line.format(**words)) for line in LINK_DOWN[platform])
            if _DEVICES[far].asn is None:
                continue
            yield _Event(at + 0.02, device, BFD_DOWN[platform].format(address=f"10.1.{number}.{1 - side}", **words))
            for index, vrf in enumerate(_VRFS, 1):
                for address in (f"10.{index}.{number}.{1 - side}", f"2001:db8:{index}:{number}::{3 - side}"):
                    line = BGP_DOWN[platform].format(address=address, vrf=vrf, **words)
                    yield _Event(at + chance.uniform(0.03, 0.3), device, line)
    for web in (1, 2, 3):
        line = f"haproxy[912]: Server shop/web{web} is DOWN, reason: Layer4 timeout, check duration: 2001ms."
        yield _Event(8 + web * 0.7, "lb1", line)


def _noise(chance: random.Random) -> Iterator[_Event]:
    at = -595.0
    while at < 290:
        for state in ("down", "up"):
            yield _Event(at, "office1", f"%LINK-3-UPDOWN: Interface GigabitEthernet1/0/17, changed state to {state}")
            line = f"%LINEPROTO-5-UPDOWN: Line protocol on Interface GigabitEthernet1/0/17, changed state to {state}"
            yield _Event(at + 0.1, "office1", line)
            at += chance.uniform(0.5, 3.5)
    for _ in range(450):
        device = chance.choice(list(_DEVICES))
        line = chance.choice(CHATTER[_DEVICES[device].platform])
        yield _Event(
            chance.uniform(-600, 300),
            device,
            line.format(n=chance.randrange(2000, 60000), host=chance.randrange(10, 99)),
        )
    for at, leaf in ((-410, 4), (-260, 11), (-24, 7), (140, 15)):
        yield _Event(
            at, f"leaf{leaf}", "ConfigAgent: %SYS-5-CONFIG_I: Configured from console by ops on vty3 (192.0.2.9)"
        )
    yield _Event(-75, "edge1", "mgd: UI_COMMIT: User 'ops' requested 'commit' operation (comment: prefix list)")
    yield _Event(-130, "core1", "resmon[210]: %HA-HA_WD-4-MEMORY_STATE_CHANGE : New memory state: Minor")
    yield _Event(-48, "spine2", "%ETHPORT-4-IF_SFP_WARNING: Interface Ethernet1/9, Low Rx Power Warning")


def _alerts() -> str:
    """The monitor notices a minute later that the servers behind one of the card's links are cut off."""
    lost = [("InterfaceDown", {"instance": "spine3", "ifName": "Ethernet2/58"}, 58)]
    lost += [("BlackboxProbeFailed", {"instance": f"web{web}", "module": "icmp"}, 61 + web) for web in (1, 2, 3)]
    alerts = [
        {
            "status": "firing",
            "labels": {"alertname": name, "severity": "critical", **labels},
            "startsAt": f"{_FAILURE + timedelta(seconds=after):%Y-%m-%dT%H:%M:%SZ}",
        }
        for name, labels, after in lost
    ]
    return json.dumps({"version": "4", "status": "firing", "alerts": alerts}, indent=1) + "\n"


def logged_lines() -> list[tuple[str, str]]:
    """Each with its device, in order of time."""
    chance, lines = random.Random(4), []
    for sequence, (second, device, message) in enumerate(sorted([*_damage(chance), *_noise(chance)]), 1):
        platform = _DEVICES[device].platform
        moment = _FAILURE + timedelta(seconds=second) + _LOCAL_TIME.get(device, timedelta())
        lines.append((device, stamped(platform, device, moment, sequence, message)))
    return lines


def write_incident(folder: Path) -> None:
    files: defaultdict[str, list[str]] = defaultdict(list)
    for device, line in logged_lines():
        # The core routers send no syslog, so someone has pasted their buffers.
        files[device if _DEVICES[device].platform == "iosxr" else "syslog"].append(line)
    tables: dict[str, list[tuple[object, ...]]] = {
        TOPOLOGY[0]: [("a_device", "a_interface", "b_device", "b_interface"), *_links()],
        TOPOLOGY[1]: [("device", *_Device._fields), *((name, *device) for name, device in _DEVICES.items())],
    }
    texts = {f"{LOGS}/{name}.log": "\n".join(lines) + "\n" for name, lines in files.items()}
    texts[f"{LOGS}/alerts.json"] = _alerts()
    for name, rows in tables.items():
        csv.writer(table := io.StringIO()).writerows(rows)
        texts[name] = table.getvalue()
    add_files(folder, "demo", [(name, text.encode()) for name, text in texts.items()])
