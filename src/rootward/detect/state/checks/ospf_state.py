"""What OSPF's own state shows, where the routers' configurations were not read."""

from collections import defaultdict
from collections.abc import Iterator
from ipaddress import IPv4Network
from itertools import combinations
from typing import NamedTuple

from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.device import Device
from rootward.network.protocols import OspfInterface
from rootward.network.requests import Read
from rootward.network.topology import Endpoint

# A Hello that differs in any of these is dropped (RFC 2328, 8.2 and 10.5). Each has its type and its usual value.
_MUST_AGREE = {
    "area": ("ospf_area_misconfiguration", 0),
    "hello interval": ("ospf_hello_interval_mismatch", 10),
    "dead interval": ("ospf_hello_interval_mismatch", 40),
}


class _Side(NamedTuple):
    device: Device
    name: str
    port: OspfInterface


def unlike_hellos(state: NetworkState) -> Iterator[Finding]:
    _ask_where_alone(state)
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
                name, far = a.device.name, b.device.name
                lost = f"{name} has no OSPF neighbour on {a.name}, towards {far}"
                symptom = state.suffer("ospf_neighbor_down", name, lost, a.port.alone, peer=far, port=a.name)
                yield from filter(None, [_first_difference(a, b, symptom)])


def _ask_where_alone(state: NetworkState) -> None:
    """A vendor's list of neighbours cannot tell a link that has lost one from a link that runs no OSPF."""
    for pair in state.network.router_pairs:
        for name, port in pair[:2]:
            device = state.devices[name]
            if device.ospf.complete and not any(each.port == port for each in device.adjacencies):
                why = "see whether OSPF runs on the links that have no neighbour"
                state.ask(device, Read("ospf_interfaces"), why, *(kind for kind, _ in _MUST_AGREE.values()))


def _first_difference(a: _Side, b: _Side, symptom: Symptom) -> Finding | None:
    for what, (kind, usual) in _MUST_AGREE.items():
        if what not in a.port.settings or what not in b.port.settings:
            continue
        odd, other = (b, a) if a.port.settings[what][0] == usual else (a, b)
        (value, seen), (theirs, seen_there) = odd.port.settings[what], other.port.settings[what]
        if value == theirs:
            continue
        name, far = odd.device.name, other.device.name
        return Finding(
            type=kind,
            devices=[name] if theirs == usual else [name, far],
            summary=f"{name} {odd.name} has another OSPF {what} than its neighbour {far}: {value}, not {theirs}",
            evidence=[seen, seen_there],
            explains=[symptom],
            confidence=0.92,
            fix=f"Set the same {what} on {name} {odd.name} and {far} {other.name}.",
            spread=Spread.ROUTING,
        )
    return None


def stuck_exchanges(state: NetworkState) -> Iterator[Finding]:
    """A lead. A router rejects the database description of a neighbour with a larger MTU (RFC 2328, 10.6)."""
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
            yield Finding(
                type="mtu_mismatch",
                devices=[name],
                port=port,
                summary=f"OSPF on {name} {port} is stuck in {stuck[0].state}, as when the two ends' MTUs differ",
                evidence=[stuck[0].source],
                explains=[symptom],
                confidence=0.56,
                fix=f"Compare the MTU of {name} {port} with that of its neighbour {stuck[0].neighbour}.",
            )
