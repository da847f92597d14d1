"""The state that is read from every device in scope, whatever the checks suspect."""

from rootward.network.inventory import LINUX
from rootward.network.requests import Need, Subject
from rootward.network.snapshot import Snapshot
from rootward.platforms.linux.survey import linux_reads
from rootward.platforms.vendors import registry as vendors

WHO_HAS_WHAT = "learn each device's ports and addresses"

_PURPOSES: dict[str, tuple[Subject, ...]] = {
    WHO_HAS_WHAT: ("interfaces", "addresses"),
    "read routes and neighbours": ("fib", "policy_rules", "arp", "mac_table"),
    "read routes and routing protocols": ("saved_config", "running_config", "protocols", "bgp", "ospf"),
    "read filters, queues and kernel settings": (
        "acls", "legacy_acls", "queues", "queue_classes", "classifiers", "settings"
    ),
    "see what runs and what listens": ("processes", "sockets", "service_files", "large_files"),
    "read tunnels": ("tunnels",),
    "read OpenFlow tables": ("switch", "switch_ports", "flows", "groups"),
    "read Kubernetes objects": ("cluster", "cluster_dns"),
}  # fmt: skip
_WHY = {subject: why for why, subjects in _PURPOSES.items() for subject in subjects}


def survey(snapshot: Snapshot) -> list[Need]:
    """What is still to be read."""
    needs = []
    for device in snapshot.devices.values():
        reads = linux_reads(snapshot, device) if device.platform == LINUX else vendors.survey(device.platform)
        needs += [Need(device.name, read, "", _WHY[read.subject]) for read in reads if snapshot.can_ask(device, read)]
    return needs
