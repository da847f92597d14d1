"""How an endpoint is attached: its port and address, the routers and siblings on its LAN, and what it should have."""

from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Address, IPv4Interface
from typing import NamedTuple

from rootward.detect.state.case import Case
from rootward.network.device import Citation, Device, Port
from rootward.network.topology import Endpoint
from rootward.platforms.probes.arguments import as_address


class RouterPort(NamedTuple):
    router: str
    address: IPv4Interface
    seen: Citation


class Claim(NamedTuple):
    """That a device has an address, on someone else's word."""

    address: IPv4Address
    by: str
    evidence: list[Citation]


@dataclass
class Attachment:
    case: Case
    device: Device
    port: Port

    @property
    def name(self) -> str:
        return self.device.name

    @cached_property
    def beside(self) -> list[Endpoint]:
        return self.case.network.beside(Endpoint(self.name, self.port.name))

    @cached_property
    def routers(self) -> list[RouterPort]:
        network = self.case.network
        ports = (
            (end.device, network.port(end)) for end in self.beside if network.is_router(self.case.devices[end.device])
        )
        return [
            RouterPort(name, address, seen) for name, port in ports if port for address, seen in port.addresses.items()
        ]

    @cached_property
    def siblings(self) -> list[Device]:
        """The other endpoints on its LAN; where a controller routes, those on its switch."""
        network, devices = self.case.network, self.case.devices
        others = [devices[end.device] for end in self.beside if network.is_endpoint(devices[end.device])]
        if (far := network.far_end(Endpoint(self.name, self.port.name))) and devices[far.device].switch:
            attached = {end.device for own in network.cabled(far.device) if (end := network.far_end(own))}
            return [other for other in others if other.name in attached]
        return others

    @cached_property
    def former(self) -> Claim | None:
        """An address that nobody has now, and that a neighbour still holds for its MAC."""
        for other in self.case.devices.values():
            for entry in other.neighbours:
                if entry.mac == self.port.mac and not entry.is_fixed and not self.case.network.owners(entry.address):
                    return Claim(entry.address, f"the ARP cache of {other.name}", [entry.seen])
        return None


def attachment_of(case: Case, device: Device) -> Attachment | None:
    port = case.network.uplink(device)
    return Attachment(case, device, port) if port else None


def stated_addresses(device: Device) -> list[IPv4Address]:
    return [address for text in device.member.addresses if (address := as_address(text.partition("/")[0]))]


def intended(case: Case, device: Device) -> Claim | None:
    """The address that the inventory, the DNS or Kubernetes has for it."""
    if stated := stated_addresses(device):
        return Claim(
            next((each for each in stated if case.network.has(device.name, each)), stated[0]), "the inventory", []
        )
    records = [each for other in case.devices.values() if other.files for each in other.files.records.items()]
    records += [(trial.target, (trial.answers[0], trial.seen)) for trial in case.trials_of("dns") if trial.answers]
    for name, (address, seen) in records:
        if name.partition(".")[0] == device.name.lower():
            return Claim(address, "the DNS", [seen])
    for node in (item for other in case.devices.values() if other.cluster for item in other.cluster.all("Node")):
        if node["name"] == device.name and (listed := as_address(node["addresses"].partition(" ")[0])):
            return Claim(listed, "Kubernetes", [node.seen])
    return None
