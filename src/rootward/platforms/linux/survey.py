"""What to read from a Linux device. What it has shown so far decides what more is read."""

from collections.abc import Iterator

from rootward.network.device import Device
from rootward.network.requests import Read, Subject
from rootward.network.snapshot import Snapshot
from rootward.platforms.linux.read_commands import OPENFLOW_TABLES

_EVERYWHERE: tuple[Subject, ...] = (
    "fib", "policy_rules", "arp", "acls", "queues", "settings", "processes", "sockets", "service_files"
)  # fmt: skip
_CLASSIFIER_SIDES = {"clsact": ("ingress", "egress"), "ingress": ("ingress",), "prio": ("root",), "htb": ("root",)}
_DAEMONS = {"bgpd": "bgp", "ospfd": "ospf", "isisd": "isis"}


def linux_reads(snapshot: Snapshot, device: Device) -> Iterator[Read]:
    yield Read("interfaces")
    if not device.answered and snapshot.can_ask(device, Read("interfaces")):
        return
    yield from map(Read, _EVERYWHERE)
    yield from _routing(snapshot, device)
    kinds = {port.kind for port in device.interfaces.values()}
    if "bridge" in kinds:
        yield Read("mac_table")
    if snapshot.position(device, Read("acls")) in snapshot.unread:
        yield Read("legacy_acls")
    if "wireguard" in kinds or "wireguard-go" in device.processes:
        yield Read("tunnels")
    yield from _queues(device)
    if "ovsdb-server" in device.processes:
        yield Read("switch")
        if device.switch:
            yield from (Read(subject, (name,)) for name in device.switch.bridges for subject in OPENFLOW_TABLES)
    if any(name in device.processes for name in ("kube-apiserver", "k3s", "k3s-server")):
        yield from (Read("cluster"), Read("cluster_dns"))
    if device.files and device.files.web_root:
        yield Read("large_files", (device.files.web_root,))


def _routing(snapshot: Snapshot, device: Device) -> Iterator[Read]:
    if "zebra" in device.processes or snapshot.network.is_router(device):
        yield Read("saved_config")
    if "zebra" in device.processes:
        yield Read("running_config")
        names = [name for daemon, name in _DAEMONS.items() if daemon in device.processes]
        if any(port.vni is not None for port in device.interfaces.values()):
            names.append("evpn")
        if names:
            yield Read("protocols", tuple(names))


def _queues(device: Device) -> Iterator[Read]:
    qdiscs = [queue for queue in device.queues.values() if not queue.is_class]
    yield from (Read("queue_classes", (queue.port,)) for queue in qdiscs if queue.kind in ("htb", "hfsc"))
    for queue in qdiscs:
        yield from (Read("classifiers", (queue.port, side)) for side in _CLASSIFIER_SIDES.get(queue.kind, ()))
