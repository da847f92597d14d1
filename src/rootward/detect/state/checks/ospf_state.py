"""What OSPF's own state shows, where the routers' configurations were not read."""

from collections import defaultdict
from collections.abc import Iterator
from ipaddress import IPv4Network
from itertools import combinations
from typing import NamedTuple

from rootward.detect.state.check import Result, check
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.device import Device
from rootward.network.protocols import OspfInterface
from rootward.network.requests import Need, Read
from rootward.network.topology import Endpoint

# A Hello that differs in any of these is dropped (RFC 2328, 8.2 and 10.5). Each has its type, reason and usual value.
_MUST_AGREE = {
    "area": ("ospf_area_misconfiguration", "area_differs", 0),
    "hello interval": ("ospf_hello_interval_mismatch", "hello_interval", 10),
    "dead interval": ("ospf_hello_interval_mismatch", "dead_interval", 40),
}


class _Side(NamedTuple):
    device: Device
    name: str
    port: OspfInterface

    def towards(self, other: "_Side") -> Resource:
        return Resource(self.device.name, peer=other.device.name, address=str(other.port.address.ip))


def _lonely_pairs(state: NetworkState) -> Iterator[tuple[_Side, _Side]]:
    """Two interfaces in one subnet, of which neither has a neighbour."""
    lonely: defaultdict[IPv4Network, list[_Side]] = defaultdict(list)
    for device in state.devices.values():
        for name, port in device.ospf_interfaces.items():
            if port.alone:
                lonely[port.address.network].append(_Side(device, name, port))
    for sides in lonely.values():
        for a, b in combinations(sides, 2):
            # Two ports with one address are on different LANs.
            is_link = a.device is not b.device and a.port.address != b.port.address
            if is_link and not (a.device.config and b.device.config):
                yield a, b


def lonely_interfaces(state: NetworkState) -> Iterator[Symptom]:
    for pair in _lonely_pairs(state):
        for side, other in (pair, pair[::-1]):
            resource = side.towards(other)._replace(port=side.name)
            yield state.symptom("ospf_neighbor_down", "neighbor_missing", resource, [side.port.alone])


@check("igp")
def hello_parameters(state: NetworkState) -> Iterator[Result]:
    yield from _needs(state)
    for a, b in _lonely_pairs(state):
        ends = {(side.device.name, side.name) for side in (a, b)}
        down = [each for each in state.typed("ospf_neighbor_down") if (each.device, each.port) in ends]
        for setting, (kind, reason, usual) in _MUST_AGREE.items():
            if setting not in a.port.settings or setting not in b.port.settings:
                continue
            odd, other = (b, a) if a.port.settings[setting].value == usual else (a, b)
            ours, theirs = odd.port.settings[setting], other.port.settings[setting]
            if ours.value != theirs.value:
                yield from state.condition(
                    kind,
                    reason,
                    odd.towards(other),
                    [ours.source, theirs.source],
                    explains=down,
                    blamed=[odd.device.name] if theirs.value == usual else [odd.device.name, other.device.name],
                    port=odd.name,
                    ours=ours.value,
                    theirs=theirs.value,
                )
                break


def _needs(state: NetworkState) -> Iterator[Need]:
    """A vendor's list of neighbours cannot tell a link that has lost one from a link that runs no OSPF."""
    for pair in state.network.router_pairs:
        for name, port in pair[:2]:
            device = state.devices[name]
            if device.ospf.complete and not any(each.port == port for each in device.adjacencies):
                kinds = (kind for kind, _, _ in _MUST_AGREE.values())
                yield need(name, Read("ospf_interfaces"), "why_ospf_interfaces", *kinds)


@check("igp")
def stuck_exchanges(state: NetworkState) -> Iterator[Result]:
    """Only a candidate. A router rejects the database description of a neighbour with a larger MTU (RFC 2328, 10.6)."""
    network = state.network
    compared = {
        end
        for pair in (*network.links, *network.router_pairs)
        if all((seen := network.interface(each)) and seen.mtu for each in pair[:2])
        for end in pair[:2]
    }
    for symptom in state.typed("ospf_neighbor_down"):
        name, port = symptom.device, symptom.port
        stuck = [each for each in state.devices[name].adjacencies if each.port == port and each.is_exchanging]
        if stuck and Endpoint(name, port) not in compared:
            yield from state.condition(
                "mtu_mismatch",
                "ospf_exchange_stuck",
                Resource(name, port, symptom.peer, stuck[0].neighbour),
                [stuck[0].source],
                explains=[symptom],
                basis="suspected",
                neighbor_state=stuck[0].state,
            )


SYMPTOM_DETECTORS = (lonely_interfaces,)
