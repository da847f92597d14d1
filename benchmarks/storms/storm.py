"""One storm: a fault, chronic noise around it, and a collector that loses and delays some of both."""

import random
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.storms.faults import COMMIT, Truth
from benchmarks.storms.network import Network, clos, wan
from benchmarks.storms.physics import World

LOST = 0.05
LATE = 0.03
LATEST = 15.0
CLOCK_SPREAD = 1.0
WRONG_ZONE = 0.01
BEFORE, AFTER = 600, 300

_ZERO = datetime(2025, 3, 4, 9, 15, tzinfo=UTC).timestamp()


def _noise(world: World, device: str) -> list[str]:
    """One piece of everyday trouble, anywhere, the root's own devices included."""
    chance = world.chance
    number = chance.randrange(1024, 65000)
    host = f"198.18.{chance.randrange(256)}.{chance.randrange(1, 255)}"
    edge_port = world.network.port_name(9, chance.randint(1, 48))
    draw = chance.random()
    if draw < 0.30:
        return [f"%SEC-6-IPACCESSLOGP: list MGMT denied tcp {host}({number}) -> 192.0.2.2(23), 1 packet"]
    if draw < 0.55:
        return [f"%SEC_LOGIN-4-LOGIN_FAILED: Login failed [user: u{number}] [Source: {host}] [localport: 22]"]
    if draw < 0.70:
        return [f"%SNMP-3-AUTHFAIL: Authentication failure for SNMP req from host {host}"]
    if draw < 0.78:
        return [
            f"%SW_MATM-4-MACFLAP_NOTIF: Host 0000.5e00.{number:04x} in vlan 10 is flapping between port {edge_port} and port Po1"
        ]
    if draw < 0.84:
        return [
            f"%SFF8472-5-THRESHOLD_VIOLATION: {edge_port}: Rx power low warning; Operating value: -1{number % 90 / 10} dBm"
        ]
    if draw < 0.89:
        return [f"%IP-IP_NTP-5-SYNC_LOSS : Synchronization lost : {host} : Peer unreachable"]
    if draw < 0.93:
        return [f"%ACME-6-AUDIT: object {number} was checked"]
    if draw < 0.955:
        return [f"%SYS-3-CPUHOG: Task is running for ({number})msecs, more than (1000)msecs, process = SNMP ENGINE."]
    if draw < 0.975:
        return [f"{COMMIT} Use 'show configuration commit changes {number}' to view the changes."]
    # A host reboots, or a bad cable to one flaps.
    return [f"%LINK-3-UPDOWN: Interface {edge_port}, changed state to {state}" for state in ("down", "up")]


def add_noise(world: World, total: int) -> None:
    devices = list(world.network.roles)
    while len(world.events) < total:
        device, time = world.chance.choice(devices), world.chance.uniform(-BEFORE, AFTER)
        for step, message in enumerate(_noise(world, device)):
            world.log(time + step * world.chance.uniform(1, 60), device, message)


def collected(world: World) -> Iterator[str]:
    chance = world.chance
    clocks = {}
    for device in world.network.roles:
        clocks[device], hours = chance.gauss(0, CLOCK_SPREAD), chance.choice([-8, -5, 1, 2, 9])
        if chance.random() < WRONG_ZONE:
            clocks[device] += 3600 * hours
    for time, device, message in sorted(world.events):
        if chance.random() >= LOST:
            stamp, delay = _ZERO + time + clocks[device], chance.uniform(0, LATEST)
            if chance.random() < LATE:
                stamp += delay
            yield f"{datetime.fromtimestamp(stamp, UTC).isoformat(timespec='milliseconds')[:-6]} {device} {message}\n"


def write_topology(network: Network, folder: Path) -> None:
    links = (f"{link.a.device},{link.a.name},{link.b.device},{link.b.name}\n" for link in network.links)
    devices = (f"{name},{role},{network.asn[name]}\n" for name, role in network.roles.items())
    (folder / "links.csv").write_text("a_device,a_interface,b_device,b_interface\n" + "".join(links))
    (folder / "devices.csv").write_text("device,role,asn\n" + "".join(devices))


def write_storm(
    folder: Path, shape: str, devices: int, alerts: int, fault: Callable[[World], Truth], seed: int, vrfs: int = 1
) -> Truth:
    """Writes storm.log, links.csv and devices.csv. At least half of the alerts are noise."""
    chance = random.Random(f"{fault.__name__} {shape} {seed}")
    network = clos(devices) if shape == "clos" else wan(devices, chance)
    world = World(network, vrfs, chance)
    truth = fault(world)
    add_noise(world, max(round(alerts / (1 - LOST)), len(world.events) * 2))
    write_topology(network, folder)
    with (folder / "storm.log").open("w") as file:
        file.writelines(collected(world))
    return truth
