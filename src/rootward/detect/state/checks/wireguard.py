"""Compares the two ends of each WireGuard tunnel."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rootward.dataplane.flow import Drop
from rootward.detect.state.check import Result, check
from rootward.detect.state.peering import between
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.device import Device
from rootward.network.requests import Ping
from rootward.network.topology import Endpoint
from rootward.network.tunnels import Peer, Tunnel


class _End(NamedTuple):
    device: Device
    port: str
    tunnel: Tunnel

    @property
    def endpoint(self) -> Endpoint:
        return Endpoint(self.device.name, self.port)


def _peers(state: NetworkState) -> Iterator[tuple[_End, Peer, _End | None]]:
    """Each peer of each tunnel, with the tunnel that listens at its endpoint."""
    for device in state.devices.values():
        for port, tunnel in device.tunnels.items():
            for peer in tunnel.peers:
                yield _End(device, port, tunnel), peer, _listener(state, peer)


def _listener(state: NetworkState, peer: Peer) -> _End | None:
    if not (peer.endpoint and (owner := state.network.owner(peer.endpoint[0]))):
        return None
    device = state.devices[owner]
    return next(
        (_End(device, name, each) for name, each in device.tunnels.items() if each.port == peer.endpoint[1]), None
    )


def _through(state: NetworkState, *ends: _End) -> list[Symptom]:
    ports = {each.endpoint for each in ends}
    return [
        each
        for each in state.symptoms
        if each.path.exits & ports or (each.test and Endpoint(each.device, each.test.via) in ports)
    ]


def _unlisted(state: NetworkState) -> Iterator[tuple[_End, Peer, _End]]:
    """The tunnels whose far end has no peer for them, by key or by endpoint."""
    for near, peer, far in _peers(state):
        if not far or peer.key != far.tunnel.key:
            continue
        theirs = far.tunnel.peers
        if not any(each.key == near.tunnel.key or _listener(state, each) == near for each in theirs):
            yield near, peer, far


def refused_handshakes(state: NetworkState) -> Iterator[Symptom]:
    """An idle tunnel has had no handshake either, so that is a symptom only where none could succeed."""
    for near, peer, far in _unlisted(state):
        if not peer.has_shaken_hands:
            resource = Resource(near.device.name, near.port, far.device.name)
            yield state.symptom("tunnel_down", "no_handshake", resource, [peer.source])


@check("overlays")
def peer_keys(state: NetworkState) -> Iterator[Result]:
    for near, peer, far in _peers(state):
        if not far:
            continue
        name = near.device.name
        if (port := far.device.interfaces.get(far.port)) and port.addresses:
            yield need(name, Ping(next(iter(port.addresses)).ip, near.port), "why_ping_tunnels")
        if peer.key != far.tunnel.key:
            yield from state.condition(
                "wireguard_peer_key_misconfiguration",
                "public_key_differs",
                Resource(name, near.port, far.device.name),
                [peer.source, far.tunnel.source],
                explains=_through(state, near, far),
                key=far.tunnel.key,
            )
        elif peer.has_shaken_hands:
            yield state.normal(name, peer.source)


@check("overlays")
def unlisted_peers(state: NetworkState) -> Iterator[Result]:
    for near, _, far in _unlisted(state):
        down = [each for each in state.typed("tunnel_down") if (each.device, each.port) == near.endpoint]
        yield from state.condition(
            "overlay_misconfiguration",
            "wireguard_peer_missing",
            Resource(far.device.name, peer=near.device.name),
            [far.tunnel.source, near.tunnel.source],
            explains=_through(state, near, far) + down,
            port=far.port,
            key=near.tunnel.key,
        )


@check("overlays")
def endpoints(state: NetworkState) -> Iterator[Result]:
    """The peer with that key is there, but not at that endpoint. Whichever end has left its own file is blamed."""
    for near, peer, listener in _peers(state):
        holders = (each for each in state.devices.values() if any(one.key == peer.key for one in each.tunnels.values()))
        if listener or not peer.endpoint or not (far := next(holders, None)) or not far.addresses.complete:
            continue
        address, port = peer.endpoint
        if far.files and port in far.files.tunnel_ports and state.network.has(far.name, address):
            reason, resource = "wireguard_listen_port", Resource(far.name, peer=near.device.name)
        else:
            reason, resource = "wireguard_endpoint", Resource(near.device.name, peer=far.name)
        yield from state.condition(
            "device_misconfiguration",
            reason,
            resource,
            [peer.source],
            explains=_through(state, near) + between(state, "bgp", near.device.name, far.name),
            basis="derived",
            tunnel=near.port,
            endpoint=f"{address}:{port}",
        )


@check("overlays")
def allowed_ips(state: NetworkState) -> Iterator[Result]:
    refused: defaultdict[Endpoint, list[tuple[Drop, Symptom]]] = defaultdict(list)
    for symptom in state.symptoms:
        for drop in symptom.path.met("not_allowed"):
            refused[Endpoint(drop.device, drop.port)].append((drop, symptom))
    for (name, port), met in refused.items():
        drop = met[0][0]
        left_out = drop.flow.source if drop.address == drop.flow.source else drop.flow.destination
        # Among several peers, the address's owner may instead be missing as a peer.
        is_certain = len(state.devices[name].tunnels[port or ""].peers) == 1 or not state.network.owners(left_out)
        yield from state.condition(
            "wireguard_allowed_ips_misconfiguration",
            "address_not_allowed",
            Resource(name, port),
            drop.evidence,
            explains=[symptom for _, symptom in met],
            basis="observed" if is_certain else "derived",
            left_out=left_out,
        )


SYMPTOM_DETECTORS = (refused_handshakes,)
