"""ARP entries, BGP sessions and OSPF adjacencies. A table that is seen in full replaces the last one."""

import re
from ipaddress import IPv4Address

from rootward.network.device import Adjacency, BgpSession, Device, Neighbour
from rootward.platforms.vendors.reading import Reading, mac_address
from rootward.platforms.vendors.records import Record

_ESTABLISHED = "Established"
_PREFIXES = re.compile(r"(\d+)(!?)(?:/(\d+)[/\d]*)?")
# Two routers that are neither the DR nor its backup rightly stay at 2-Way.
_SETTLED = re.compile(r"full|(?:2-?|two)way(?!s?/B?DR$)", re.IGNORECASE)


def read_neighbours(reading: Reading, device: Device) -> int:
    def neighbour(record: Record) -> Neighbour:
        seen = record.quote("address")
        port = reading.port(record["port"].partition(",")[0]) or None  # EOS adds the switch port to the VLAN.
        is_fixed = bool(reading.command.fixed and re.search(reading.command.fixed, seen.text))
        return Neighbour(seen, IPv4Address(record["address"]), port, mac_address(record["mac"]), is_fixed)

    found = reading.facts(neighbour)
    kept = [] if reading.proof_of_whole else device.neighbours
    device.neighbours = list({(each.address, each.port): each for each in kept + found}.values())
    return len(found)


def read_sessions(reading: Reading, device: Device) -> int:
    def session(record: Record) -> BgpSession:
        found = BgpSession(
            peer=str(IPv4Address(record["peer"])), seen=record.quote("state"), asn=_asn(record["asn"]), state=""
        )
        state = re.sub(r"(?<=\w)\(", " (", record["state"])
        if counted := _PREFIXES.fullmatch(record["received"] or state):
            found.state, found.received = _ESTABLISHED, int(counted[3] or counted[1])
            found.remark = "(Policy)" if counted[2] else ""  # IOS-XR marks a neighbour that has no policy.
        elif re.search(r"\(No(?:Neg|tNegotiated)\)", state):
            found.state, found.remark = _ESTABLISHED, "NoNeg"
        else:
            found.state = reading.platform.session_states.get(state, state.rstrip("!"))
        if record["local_asn"]:
            device.asn = _asn(record["local_asn"])
        return found

    found = reading.facts(session)
    device.sessions = ({} if reading.proof_of_whole else device.sessions) | {each.peer: each for each in found}
    return len(found)


def _asn(text: str) -> int:
    high, _, low = text.rpartition(".")
    return (int(high or 0) << 16) + int(low)


def read_adjacencies(reading: Reading, device: Device) -> int:
    def adjacency(record: Record) -> Adjacency:
        state, neighbour = "".join(record["state"].split()), str(IPv4Address(record["neighbour"]))
        is_up = bool(_SETTLED.match(state))
        return Adjacency(record.quote("state"), "ospf", neighbour, reading.port(record["port"]), state, is_up)

    found = reading.facts(adjacency)
    is_whole = reading.proof_of_whole is not None
    kept = [each for each in device.adjacencies if each.protocol != "ospf" or not is_whole]
    device.adjacencies = list({(each.protocol, each.neighbour, each.port): each for each in kept + found}.values())
    return len(found)
