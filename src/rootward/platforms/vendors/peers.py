"""ARP entries, BGP sessions and OSPF adjacencies. A table that is seen in full replaces the last one."""

import re
from ipaddress import IPv4Address, ip_address

from rootward.network.addresses import DEFAULT_VRF, Family
from rootward.network.device import Device
from rootward.network.interfaces import ArpEntry
from rootward.network.protocols import Adjacency, BgpSession, BgpState, NoRoutes
from rootward.platforms.bgp_words import bgp_family, bgp_state
from rootward.platforms.vendors.reading import Reading, mac_address
from rootward.platforms.vendors.records import Record

_FAMILY_HEADING = re.compile(r"(?:For address family:|.*, address family|Address Family:) (.+)")
_VRF_HEADING = re.compile(r"(?:BGP summary information for VRF|VRF:) ([^\s,]+)")
_EXCHANGING = re.compile(r"ex(?:ch)?start|exchange", re.IGNORECASE)
_PREFIXES = re.compile(r"(\d+)(!?)(?:/(\d+)[/\d]*)?")
# Two routers that are neither the DR nor its backup rightly stay at 2-Way.
_SETTLED = re.compile(r"full|(?:2-?|two)way(?!s?/B?DR$)", re.IGNORECASE)


def read_neighbours(reading: Reading, device: Device) -> int:
    def neighbour(record: Record) -> ArpEntry:
        seen = record.quote("address")
        port = reading.port(record["port"].partition(",")[0]) or None  # EOS adds the switch port to the VLAN.
        is_static = bool(reading.command.static and re.search(reading.command.static, seen.text))
        return ArpEntry(
            seen, IPv4Address(record["address"]), port, mac_address(record["mac"]), is_static, reading.match.vrf
        )

    found = reading.facts(neighbour)
    table, proof = device.vrf(reading.match.vrf).arp, reading.proof_of_whole
    kept = [] if proof else table.rows
    table.replace({(each.address, each.port): each for each in kept + found}.values(), proof or table.complete)
    return len(found)


def read_sessions(reading: Reading, device: Device) -> int:
    sections = _sections(reading)

    def session(record: Record) -> BgpSession:
        source = record.quote("state")
        vrf, family = sections[record.all("state")[0].line]
        state = re.sub(r"(?<=\w)\(", " (", record["state"])
        found = BgpSession(
            peer=str(ip_address(record["peer"])),
            source=source,
            asn=_asn(record["asn"]),
            state=bgp_state(reading.platform.session_states.get(state, state.rstrip("!"))),
            vrf=vrf,
            family=family,
        )
        if counted := _PREFIXES.fullmatch(record["received"] or state):
            found.state, found.received = BgpState.ESTABLISHED, int(counted[3] or counted[1])
            if counted[2]:  # IOS-XR marks a neighbour that has no policy.
                found.no_routes = NoRoutes.NO_POLICY
        elif re.search(r"\(No(?:Neg|tNegotiated)\)", state):
            found.state, found.no_routes = BgpState.ESTABLISHED, NoRoutes.NOT_NEGOTIATED
        if record["local_asn"] and vrf == DEFAULT_VRF:
            device.asn = _asn(record["local_asn"])
        return found

    found = reading.facts(session)
    asked: tuple[str, Family] = (reading.match.vrf, "ipv4")
    for key in {asked, *((each.vrf, each.family) for each in found)}:
        own = (each for each in found if (each.vrf, each.family) == key)
        device.vrf(*key).bgp.update(own, reading.proof_of_whole if key == asked else None)
    return len(found)


def _sections(reading: Reading) -> list[tuple[str, Family]]:
    """For each line, the VRF and the address family that the headings above it name."""
    sections = []
    vrf = reading.match.vrf
    family: Family = "ipv4"
    for line in reading.output.lines:
        if heading := _VRF_HEADING.match(line):
            vrf = reading.vrf_named(heading[1])
        if heading := _FAMILY_HEADING.match(line):
            family = bgp_family(heading[1].strip())
        sections.append((vrf, family))
    return sections


def _asn(text: str) -> int:
    high, _, low = text.rpartition(".")
    return (int(high or 0) << 16) + int(low)


def read_adjacencies(reading: Reading, device: Device) -> int:
    def adjacency(record: Record) -> Adjacency:
        state, neighbour = "".join(record["state"].split()), str(IPv4Address(record["neighbour"]))
        is_up, is_exchanging = bool(_SETTLED.match(state)), bool(_EXCHANGING.match(state))
        port = reading.port(record["port"])
        return Adjacency(record.quote("state"), "ospf", neighbour, port, state, is_up, is_exchanging)

    found = reading.facts(adjacency)
    device.vrf(reading.match.vrf).ospf.update(found, reading.proof_of_whole)
    return len(found)
