"""What a switch's own state shows: blocked ports, LAG members, MLAG, SVIs, and two routers that are both active."""

from collections import defaultdict
from collections.abc import Iterator

from rootward.dataplane.flow import Drop, Flow, Trace
from rootward.dataplane.vlans import SwitchedPort, switched_port, switched_ports
from rootward.detect.state.check import Result, check
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.addresses import ANYWHERE, Address
from rootward.network.device import Device
from rootward.network.ports import port_key
from rootward.network.switching import FhrpState

_LATE_COLLISIONS = 10


def failing_redundancy(state: NetworkState) -> Iterator[Symptom]:
    active: defaultdict[Address, list[tuple[Device, FhrpState]]] = defaultdict(list)
    for device in state.devices.values():
        for member in device.lag_members.values():
            if member.state in ("suspended", "individual"):
                yield state.symptom(
                    "bundle_member_down",
                    "not_bundled",
                    Resource(device.name, member.port),
                    [member.source],
                    lag=member.lag,
                    member_state=member.state,
                )
        if device.mlag and not device.mlag.is_up:
            yield state.symptom("mlag_peer_down", None, Resource(device.name), [device.mlag.source])
        for group in device.fhrp.values():
            if group.state == "active" and group.address:
                active[group.address].append((device, group))
        for session in device.ipsec:
            if not session.is_up:
                resource = Resource(device.name, peer=state.network.owner(session.peer), address=str(session.peer))
                yield state.symptom(
                    "tunnel_down",
                    "ipsec_stuck",
                    resource,
                    [session.source],
                    phase=session.phase,
                    ipsec_state=session.state or "down",
                )
        for each in device.bfd:
            if not each.is_up:
                yield state.symptom(
                    "bfd_session_down",
                    None,
                    Resource(device.name, each.port, state.network.owner(each.peer), str(each.peer)),
                    [each.source],
                )
    for address, claims in active.items():
        (first, ours), (second, theirs) = claims[0], claims[-1]
        if first is not second and ours.protocol != "glbp" and not (first.settings.switching.mlag or ours.hears_peer):
            lans = state.tracer.lans
            near, far = lans.port(first.name, ours.port), lans.port(second.name, theirs.port)
            target = far.address("ipv4") if far else None
            path = (
                state.tracer.trace(first.name, Flow(target, source=near.address("ipv4")), near.name, near.vrf)
                if near and target
                else None
            )
            resource = Resource(first.name, ours.port, second.name)
            yield state.symptom(
                "fhrp_split", "both_active", resource, [ours.source, theirs.source], path=path, virtual=address
            )


def logical_ports_down(state: NetworkState) -> Iterator[Symptom]:
    """An SVI or a tunnel that has an address and is enabled is meant to be in use."""
    tracer = state.tracer
    for port in tracer.lans.all():
        seen, family, tunnel = port.state, port_key(port.name).family, port.config.tunnel
        if not (seen and seen.is_enabled and port.device.is_network_os) or seen.has_carrier:
            continue
        resource, own = Resource(port.device.name, port.name), port.address("ipv4") or next(iter(seen.unmasked), None)
        if family in ("vlan", "irb"):
            drop = tracer.crossing.why_down(port, Flow(own or ANYWHERE[0]))
            path = Trace().blocked(drop) if drop and drop.kind != "port_down" else None
            yield state.symptom("logical_interface_down", "line_down", resource, [seen.source], path=path)
        elif family in ("tunnel", "st", "gr"):
            path = (
                tracer.trace(resource.device, Flow(tunnel.remote.value, "gre"), vrf=tunnel.vrf)
                if tunnel and tunnel.remote
                else None
            )
            yield state.symptom("tunnel_down", "line_down", resource, [seen.source], path=path)


def _uses(device: Device) -> set[int]:
    """The VLANs in which it has a host's port or an SVI."""
    ports = (each for each in switched_ports(device) if each.mode(None) == "access" and not each.config.shutdown)
    own = {each.switchport.access_vlan.value for each in ports if each.switchport.access_vlan}
    own |= {vlan for vlan, listed in device.vlan_ports.items() if listed.value and vlan != 1}
    routed = (each for each in device.settings.interfaces.values() if each.addresses and not each.shutdown)
    shown = (
        port_key(name) for name, each in device.interfaces.items() if each.is_up and (each.addresses or each.unmasked)
    )
    own |= {int(each.number) for each in shown if each.family == "vlan" and each.number.isdecimal()}
    return own | {each.vlan.value for each in routed if each.vlan}


def split_vlans(state: NetworkState) -> Iterator[Symptom]:
    """A VLAN that is in use at both ends of a trunk, which one end carries and the other does not."""
    network = state.network
    carried: defaultdict[tuple[frozenset[str], int], list[Drop | None]] = defaultdict(list)
    for a, b, _ in network.links:
        ports = [switched_port(state.devices[end.device], end.port) for end in (a, b)]
        trunks = [
            port
            for port, far in (ports, ports[::-1])
            if port and port.mode(far) == "trunk" and not port.config.shutdown
        ]
        routed = [
            end
            for end, port in zip((a, b), ports, strict=True)
            if not port
            and any(each.parent == end.port for each in state.devices[end.device].settings.interfaces.values())
        ]
        if trunks and len(trunks) + len(routed) == 2:
            for vlan in _uses(state.devices[a.device]) & _uses(state.devices[b.device]):
                carried[frozenset((a.device, b.device)), vlan].append(_one_sided(trunks, vlan))
    for (names, vlan), drops in carried.items():
        if all(drops) and (drop := drops[0]):
            resource = Resource(drop.device, drop.port, next(iter(names - {drop.device}), None))
            symptom = state.symptom(
                "vlan_partitioned", "on_a_trunk", resource, drop.evidence, path=Trace().blocked(drop), vlan=vlan
            )
            symptom.anomaly.basis = "derived"
            yield symptom


def _one_sided(trunks: list[SwitchedPort], vlan: int) -> Drop | None:
    refusals = [(port, why) for port in trunks if (why := port.refusal(vlan, "trunk")) and why.problem != "stp_blocked"]
    if len(refusals) != 1:
        return None  # Where neither end carries it, each side's VLAN may be meant to be its own.
    port, why = refusals[0]
    return Drop(why.problem, port.device.name, why.evidence, Flow(ANYWHERE[0]), port.config.name, vlan=vlan)


@check("ports")
def held_ports(state: NetworkState) -> Iterator[Result]:
    for device in state.devices.values():
        for held in {(each.port, each.inconsistency): each for each in device.stp.rows if each.inconsistency}.values():
            harm = [
                each
                for each in state.symptoms
                if any((drop.device, drop.port) == (device.name, held.port) for drop in each.path.drops)
            ]
            yield from state.fault(
                "stp_port_blocked",
                "inconsistent",
                Resource(device.name, held.port),
                [held.source],
                explains=harm,
                inconsistency=held.inconsistency,
            )
        if device.mlag and device.mlag.inconsistencies:
            harm = [each for each in state.typed("mlag_peer_down") if each.device == device.name]
            lines = device.mlag.inconsistencies
            yield from state.fault(
                "mlag_mismatch", "reported", Resource(device.name), lines, explains=harm, line=lines[0].text
            )
        for port in device.interfaces.values():
            late = port.counters[-1] if port.counters else None
            if late and late.late_collisions >= _LATE_COLLISIONS and port.duplex and port.duplex.value == "half":
                evidence = [port.duplex.source, late.source]
                yield from state.fault(
                    "duplex_mismatch",
                    "late_collisions",
                    Resource(device.name, port.name),
                    evidence,
                    count=f"{late.late_collisions:,}",
                )


SYMPTOM_DETECTORS = (failing_redundancy, logical_ports_down, split_vlans)
