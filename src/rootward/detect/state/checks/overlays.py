"""Compares the ends of VXLAN segments and of WireGuard tunnels."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.peering import between
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.config import RouterConfig
from rootward.network.device import Device
from rootward.network.requests import Ping
from rootward.network.topology import Endpoint
from rootward.network.tunnels import Peer, Tunnel


def _behind(state: NetworkState, device: Device, bridge: str | None) -> list[Symptom]:
    """The failures of the devices that are cabled to one bridge."""
    ends = (
        Endpoint(device.name, port.name) for port in device.interfaces.values() if bridge and port.member_of == bridge
    )
    attached = [far.device for end in ends if (far := state.network.far_end(end))]
    return [each for each in state.of(*attached) if each.test]


def segments(state: NetworkState) -> Iterator[Finding]:
    leaves = [each for each in state.devices.values() if any(port.vni is not None for port in each.interfaces.values())]
    holders = Counter(port.vni for leaf in leaves for port in leaf.interfaces.values() if port.vni is not None)
    for leaf in leaves:
        ports = {port.vni: port for port in leaf.interfaces.values() if port.vni is not None}
        saved = leaf.saved_config or leaf.config or RouterConfig()
        for vni, port in ports.items():
            lacking = [each for each in holders if each not in ports and holders[each] > 1] or [
                each for each in saved.vnis if each not in ports
            ]
            if holders[vni] == 1 and lacking:
                yield Finding(
                    type="evpn_vni_mismatch",
                    devices=[leaf.name],
                    port=port.name,
                    summary=f"{leaf.name} {port.name} has VNI {vni}, which no other leaf has; they use {lacking[0]}",
                    evidence=[port.vni_source or port.source],
                    explains=_behind(state, leaf, port.member_of),
                    confidence=0.97,
                    fix=f"Make {port.name} on {leaf.name} again, with VNI {lacking[0]}.",
                )
            imports = leaf.config.vnis[vni].import_targets if leaf.config and vni in leaf.config.vnis else []
            others = (
                each.config.vnis[vni] for each in leaves if each is not leaf and each.config and vni in each.config.vnis
            )
            exports = dict(target for other in others for target in other.export_targets)
            if imports and exports and not any(target.value in exports for target in imports):
                yield Finding(
                    type="vrf_route_target_mismatch",
                    devices=[leaf.name],
                    summary=f"{leaf.name} imports {imports[0].value} for VNI {vni}, not {next(iter(exports))}",
                    evidence=[imports[0].source, next(iter(exports.values()))],
                    explains=_behind(state, leaf, port.member_of),
                    confidence=0.97,
                    fix=f"On {leaf.name}, under vni {vni}: route-target import {next(iter(exports))}",
                )


def lone_leaves(state: NetworkState) -> Iterator[Finding]:
    """A lead: EVPN has told a leaf of no other in a segment that others have."""
    for leaf in state.devices.values():
        for vni, (count, seen) in leaf.remote_vteps.items():
            if not count and any(vni in each.remote_vteps for each in state.devices.values() if each is not leaf):
                bridge = next((port.member_of for port in leaf.interfaces.values() if port.vni == vni), None)
                yield Finding(
                    type="routing_misconfiguration",
                    devices=[leaf.name],
                    summary=f"{leaf.name} has learnt of no other leaf in VNI {vni}",
                    evidence=[seen],
                    explains=_behind(state, leaf, bridge),
                    confidence=0.55,
                    fix=f"Check the EVPN sessions, policy and route targets of {leaf.name}.",
                )


def _far_tunnel(state: NetworkState, peer: Peer) -> tuple[Device, str, Tunnel] | None:
    owner = state.network.owner(peer.endpoint[0]) if peer.endpoint else None
    tunnels = state.devices[owner].tunnels.items() if owner else ()
    return next(
        (
            (state.devices[owner or ""], name, each)
            for name, each in tunnels
            if peer.endpoint and each.port == peer.endpoint[1]
        ),
        None,
    )


def _through(state: NetworkState, *ends: Endpoint) -> list[Symptom]:
    return [
        each
        for each in state.symptoms
        if each.path.exits & set(ends) or (each.test and Endpoint(each.device, each.test.via) in ends)
    ]


def tunnels(state: NetworkState) -> Iterator[Finding]:
    for device in state.devices.values():
        for name, tunnel in device.tunnels.items():
            for peer in tunnel.peers:
                if finding := _peering(state, device, name, tunnel, peer):
                    yield finding
    refusing: defaultdict[Endpoint, list[Symptom]] = defaultdict(list)
    for symptom in state.symptoms:
        for drop in symptom.path.met("not_allowed"):
            refusing[Endpoint(drop.device, drop.port)].append(symptom)
    for end, symptoms in refusing.items():
        drop = next(each for each in symptoms[0].path.met("not_allowed") if each.device == end.device)
        left_out = drop.flow.source if drop.address == drop.flow.source else drop.flow.destination
        is_member = len(state.devices[end.device].tunnels[end.port or ""].peers) == 1 or not state.network.owners(
            left_out
        )
        yield Finding(
            type="wireguard_allowed_ips_misconfiguration",
            devices=[end.device],
            port=end.port,
            summary=f"The AllowedIPs of {end.device} {end.port} leave out {left_out}",
            evidence=list(drop.evidence),
            explains=symptoms,
            confidence=0.95 if is_member else 0.8,
            fix=f"Add the subnet of {left_out} to the peer's AllowedIPs on {end.device}.",
        )


def _misdialled(state: NetworkState, device: Device, name: str, peer: Peer) -> Finding | None:
    """The peer with that key is there, but not at that endpoint. Whichever end has left its own file is blamed."""
    holders = [each for each in state.devices.values() if any(one.key == peer.key for one in each.tunnels.values())]
    if not (holders and peer.endpoint) or not holders[0].addresses.complete:
        return None
    (address, port), far = peer.endpoint, holders[0]
    was_there = far.files and port in far.files.tunnel_ports
    culprit = far if was_there and state.network.has(far.name, address) else device
    return Finding(
        type="device_misconfiguration",
        devices=[culprit.name],
        summary=f"{device.name} {name} dials {far.name} at {address}:{port}, where no tunnel of {far.name} listens",
        evidence=[peer.source],
        explains=_through(state, Endpoint(device.name, name)) + between(state, "bgp", device.name, far.name),
        confidence=0.88,
        fix=f"Make the Endpoint on {device.name} and the ListenPort on {far.name} agree.",
        spread=Spread.ROUTING,
    )


def _peering(state: NetworkState, device: Device, name: str, tunnel: Tunnel, peer: Peer) -> Finding | None:
    if not (found := _far_tunnel(state, peer)):
        return _misdialled(state, device, name, peer)
    far, far_name, other = found
    near_end, far_end = Endpoint(device.name, name), Endpoint(far.name, far_name)
    if (port := far.interfaces.get(far_name)) and port.addresses:
        state.ask(device, Ping(next(iter(port.addresses)).ip, name), "ping across each link")
    explains = _through(state, near_end, far_end)
    if peer.key != other.key:
        summary = f"{device.name} {name} has a key for {far.name} that is not the one which {far.name} uses"
        fix = f"Set the peer's PublicKey on {device.name} to {other.key}."
        return Finding(
            type="wireguard_peer_key_misconfiguration",
            devices=[device.name],
            port=name,
            summary=summary,
            evidence=[peer.source, other.source],
            explains=explains,
            confidence=0.97,
            fix=fix,
            spread=Spread.ROUTING,
        )
    expects_it = any(
        each.key == tunnel.key or ((back := _far_tunnel(state, each)) and back[2] is tunnel) for each in other.peers
    )
    if expects_it:
        return None
    if not peer.has_shaken_hands:
        explains.append(
            state.suffer(
                "tunnel_down",
                device.name,
                f"{device.name} {name} has had no handshake with {far.name}",
                peer.source,
                port=name,
            )
        )
    summary = f"{far.name} {far_name} does not list {device.name} among its peers"
    fix = f"Add the peer {tunnel.key} to {far_name} on {far.name}."
    return Finding(
        type="host_vpn_membership_missing",
        devices=[far.name],
        summary=summary,
        evidence=[other.source, tunnel.source],
        explains=explains,
        confidence=0.96,
        fix=fix,
        spread=Spread.ROUTING,
    )
