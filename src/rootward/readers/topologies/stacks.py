"""Makes one device of the members of a virtual chassis, which share a control plane and log under one name."""

from collections import defaultdict
from collections.abc import Mapping

from rootward.model.notices import Warnings
from rootward.network.ports import PortKey, port_key
from rootward.network.topology import Topology


def join_stacks(chassis_of: Mapping[str, str], topology: Topology, warnings: Warnings) -> None:
    members_of: dict[str, list[str]] = defaultdict(list)
    for member, chassis in chassis_of.items():
        members_of[chassis].append(member)
    merged: dict[str, str] = {}
    for chassis, members in members_of.items():
        if chassis_of.get(topology.find(chassis) or chassis, chassis) != chassis:
            warnings.add(f'the virtual chassis "{chassis}" has the name of a member of another, and is left out')
        elif port := _port_of_several(members, topology):
            # As when an MLAG pair is recorded as a virtual chassis.
            cause = f'several members of the virtual chassis "{chassis}" have a cable at {port}, so they stay apart'
            warnings.add(f"{cause} (if they are one switch, number their ports as it does)", "virtual chassis")
        else:
            merged |= dict.fromkeys(members, topology.add_device(chassis).name)
    topology.merge(merged)


def _port_of_several(members: list[str], topology: Topology) -> str | None:
    owners: dict[PortKey, str] = {}
    for member in members:
        for port, far_device, _ in topology.cables(member):
            if port and far_device not in members and not _is_for_management(port_key(port)):
                if owners.setdefault(port_key(port), member) != member:
                    return port
    return None


def _is_for_management(key: PortKey) -> bool:
    """Each member has its own, under one name: mgmt0, me0, em0, or a Catalyst's Gi0/0."""
    return key.family == "management" or key.number in ("", "0", "0/0")
