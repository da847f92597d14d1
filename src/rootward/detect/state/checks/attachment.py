"""How an endpoint is attached: its port and address, the routers and peers on its LAN, and what it should have."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Address, IPv4Interface
from typing import Literal, NamedTuple

from rootward.detect.state.state import NetworkState
from rootward.network.addresses import as_ipv4
from rootward.network.citation import Citation, Cited
from rootward.network.device import Device
from rootward.network.interfaces import Interface
from rootward.network.topology import Endpoint


class RouterPort(NamedTuple):
    router: str
    address: IPv4Interface
    source: Citation


class Claim(NamedTuple):
    """That a device has an address, on someone else's word."""

    address: IPv4Address
    by: Literal["inventory", "dns", "kubernetes", "arp"]
    evidence: list[Citation]


@dataclass
class Attachment:
    state: NetworkState
    device: Device
    port: Interface

    @property
    def name(self) -> str:
        return self.device.name

    @cached_property
    def l2_peers(self) -> list[Endpoint]:
        return self.state.network.l2_peers(Endpoint(self.name, self.port.name))

    @cached_property
    def routers(self) -> list[RouterPort]:
        network = self.state.network
        ports = (
            (end.device, network.interface(end))
            for end in self.l2_peers
            if network.is_router(self.state.devices[end.device])
        )
        return [
            RouterPort(name, address, seen) for name, port in ports if port for address, seen in port.addresses.items()
        ]

    @cached_property
    def lan_peers(self) -> list[Device]:
        """The other endpoints on its LAN; where a controller routes, those on its switch."""
        network, devices = self.state.network, self.state.devices
        others = [devices[end.device] for end in self.l2_peers if network.is_endpoint(devices[end.device])]
        if (far := network.far_end(Endpoint(self.name, self.port.name))) and devices[far.device].switch:
            attached = {end.device for own in network.cabled(far.device) if (end := network.far_end(own))}
            return [other for other in others if other.name in attached]
        return others

    @cached_property
    def former(self) -> Claim | None:
        """An address that nobody has now, and that a neighbour still holds for its MAC."""
        for other in self.state.devices.values():
            for entry in other.arp.rows:
                address = entry.address
                is_own = entry.mac == self.port.mac and not entry.is_static
                if is_own and isinstance(address, IPv4Address) and not self.state.network.owners(address):
                    return Claim(address, "arp", [entry.source])
        return None


def attachment_of(state: NetworkState, device: Device) -> Attachment | None:
    port = state.network.uplink(device)
    return Attachment(state, device, port) if port else None


def addressed_hosts(state: NetworkState) -> Iterator[tuple[Attachment, IPv4Interface]]:
    """The endpoints whose port is up and has an address, each with that address."""
    for device in state.network.endpoints:
        host, own = attachment_of(state, device), state.network.address_of(device)
        if host and own and host.port.is_up:
            yield host, own


def stated_addresses(device: Device) -> list[IPv4Address]:
    return [address for text in device.member.addresses if (address := as_ipv4(text.partition("/")[0]))]


def intended(state: NetworkState, device: Device) -> Claim | None:
    """The address that the inventory, the DNS or Kubernetes has for it."""
    if stated := stated_addresses(device):
        return Claim(
            next((each for each in stated if state.network.has(device.name, each)), stated[0]), "inventory", []
        )
    records = [each for other in state.devices.values() if other.files for each in other.files.records.items()]
    records += [(test.target, Cited(test.answers[0], test.source)) for test in state.tests_of("dns") if test.answers]
    for name, (address, seen) in records:
        if name.partition(".")[0] == device.name.lower():
            return Claim(address, "dns", [seen])
    for node in (item for other in state.devices.values() if other.cluster for item in other.cluster.all("Node")):
        if node["name"] == device.name and (listed := as_ipv4(node["addresses"].partition(" ")[0])):
            return Claim(listed, "kubernetes", [node.source])
    return None
