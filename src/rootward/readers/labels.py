"""The labels that name a device, a port or a peer, in alerts and in series. Best first, and in lower case."""

from collections.abc import Sequence

# `instance` comes late: behind an exporter it may be the exporter, not the device.
DEVICE_LABELS = (
    "device_name hostname host sysname node nodename router switch target agent_host instance source service".split()
)
INTERFACE_LABELS = ("ifname", "if_name", "interface", "interface_name", "intf", "ifdescr", "if_descr", "port_name")
IF_INDEX_LABELS = ("ifindex", "if_index")
PEER_LABELS = ("peer", "neighbor", "neighbour", "peer_address", "neighbor_address", "bgppeerremoteaddr", "remote_addr")


def exported_first(keys: Sequence[str]) -> list[str]:
    """When it federates or scrapes a gateway, Prometheus renames the original label to make room for its own."""
    return [spelling for key in keys for spelling in (f"exported_{key}", key)]


def port_by_index(index: str) -> str:
    return f"ifIndex{index}"
