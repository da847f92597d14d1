"""Each fault does something to the world at time 0, and returns the truth."""

import math
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.storms.network import Link
from benchmarks.storms.physics import World

COMMIT = "%MGBL-CONFIG-6-DB_COMMIT : Configuration committed by user 'ops'."


class Truth(NamedTuple):
    types: tuple[str, ...]
    """Any of these is right."""
    resource: str
    devices: tuple[str, ...]


def _link(world: World) -> Link:
    return world.chance.choice(world.network.links)


def _router(world: World) -> str:
    return world.chance.choice([name for name, role in world.network.roles.items() if role in ("spine", "core")])


def _on_link(kind: str, link: Link) -> Truth:
    ends = sorted(f"{port.device}:{port.name}" for port in (link.a, link.b))
    return Truth((kind,), "link/" + "--".join(ends), (link.a.device, link.b.device))


def _on_device(device: str, *kinds: str) -> Truth:
    return Truth(kinds, f"node/{device}", (device,))


def fibre_cut(world: World) -> Truth:
    link = _link(world)
    world.lose_carrier(0, link)
    if world.network.shape == "wan":
        for port in (link.a, link.b):
            alarm = f"ALARM_CRITICAL :OPTICS RX LOS LANE-0 :DECLARE : {port.name.replace('HundredGigE', 'Optics')}"
            world.log(world.chance.uniform(1, 30), port.device, f"%PKT_INFRA-FM-2-FAULT_CRITICAL : {alarm}")
    return _on_link("link_down", link)


def transceiver_pulled(world: World) -> Truth:
    link = _link(world)
    world.lose_carrier(0, link)
    world.log(
        world.chance.uniform(0, 3),
        link.a.device,
        f"%TRANSCEIVER-6-REMOVED: Transceiver module removed from {link.a.name}",
    )
    return Truth(("transceiver_removed",), f"interface/{link.a.device}/{link.a.name}", (link.a.device,))


def link_flaps(world: World) -> Truth:
    link, time = _link(world), 0.0
    world.lose_carrier(0, link)
    for state in ["up", "down"] * world.chance.randint(5, 10):
        time += world.chance.uniform(1, 8)
        for port in (link.a, link.b):
            world.port(time, port, state)
    return _on_link("link_flap", link)


def power_lost(world: World) -> Truth:
    """The root is silent."""
    device = _router(world)
    world.dead[device] = (0, math.inf)
    for link in world.network.links_of[device]:
        world.lose_carrier(0, link)
    return _on_device(device, "device_down")


def reloaded(world: World) -> Truth:
    device = _router(world)
    world.log(-4, device, "%SYS-5-RELOAD: Reload requested by ops on vty0. Reload Reason: Reload Command.")
    world.dead[device] = (-1, 200)
    for link in world.network.links_of[device]:
        world.lose_carrier(0, link)
    world.log(200, device, "%SYS-5-RESTART: System restarted --")
    return _on_device(device, "device_reload", "device_restart")


def card_fails(world: World) -> Truth:
    device = _router(world)
    slot = "1" if world.network.shape == "clos" else "0/1"
    world.log(
        world.chance.uniform(0, 10), device, f"%MODULE-2-MOD_NOT_ALIVE: Module {slot} not responding... resetting"
    )
    for link in world.network.links_of[device]:
        if link.seen_from(device)[0].card == 1:
            world.lose_carrier(0, link)
    return _on_device(device, "linecard_failure")


def routing_hangs(world: World) -> Truth:
    """The root is silent: its ports stay up, and it logs nothing of its sessions."""
    device = _router(world)
    world.dead[device] = (0, math.inf)
    for link in world.network.links_of[device]:
        world.lose_keepalives(0, link, forwarding_too=False)
    return _on_device(device, "routing_service_down")


def port_shut(world: World) -> Truth:
    link = _link(world)
    device, _, port = link.b
    world.log(0, device, f"%LINK-5-CHANGED: Interface {port}, changed state to administratively down")
    world.log(world.chance.uniform(0, 8), device, COMMIT)
    world.lose_carrier(0, link, unseen_by=device)
    return Truth(("interface_shutdown",), f"interface/{device}/{port}", (device,))


def bgp_cleared(world: World) -> Truth:
    device = _router(world)
    for link in world.network.links_of[device]:
        world.sessions(0, link, device, "User clear requested (CEASE notification sent - administrative reset)")
        told = world.chance.choice(["BGP Notification received, administrative reset", "Peer closing down the session"])
        world.sessions(0.01, link, link.seen_from(device)[1].device, told)
    return _on_device(device, "bgp_reset")


def bad_filter(world: World) -> Truth:
    """A commit that blocks the control plane on some ports."""
    device = _router(world)
    world.log(world.chance.uniform(0, 2), device, COMMIT)
    links = world.network.links_of[device]
    for link in world.chance.sample(links, max(len(links) // 3, 2)):
        world.lose_keepalives(0, link, forwarding_too=True)
    return _on_device(device, "config_change")


def congestion(world: World) -> Truth:
    link = _link(world)
    for time in (-20, -5, 10, 25):
        world.log(
            time,
            link.a.device,
            f"%QUEUEMONITOR-6-LENGTH_OVER_THRESHOLD: Queue length of interface {link.a.name} is over threshold",
        )
    world.lose_keepalives(0, link, forwarding_too=True)
    return _on_link("link_congestion", link)


def flood(world: World) -> Truth:
    device = _router(world)
    for time in (-2, 28, 58):
        world.log(
            time, device, "%COPP-5-COPP_DROPS5: CoPP drops exceed threshold in class: copp-system-p-class-critical"
        )
    world.log(8, device, "%SYS-1-CPURISINGTHRESHOLD: Threshold: Total CPU Utilization(Total/Intr): 99%/71%")
    links = world.network.links_of[device]
    for link in world.chance.sample(links, max(len(links) // 2, 2)):
        world.lose_keepalives(0, link, forwarding_too=False)
    return _on_device(device, "control_plane_flood")


FAULTS: dict[str, list[Callable[[World], Truth]]] = {
    "link": [fibre_cut, transceiver_pulled, link_flaps],
    "device": [power_lost, reloaded, card_fails, routing_hangs],
    "change": [port_shut, bgp_cleared, bad_filter],
    "traffic": [congestion, flood],
}
