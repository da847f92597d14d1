"""Devices that do not answer, and routing daemons that do not run."""

from collections.abc import Iterator
from ipaddress import IPv4Address

from rootward.detect.state.checks.attachment import stated_addresses
from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.peering import SESSION_DOWN, peers_of
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.addresses import as_ipv4
from rootward.network.device import Device
from rootward.network.requests import Ping
from rootward.util.text import listed


def dead_devices(state: NetworkState) -> Iterator[Finding]:
    """Silence towards us proves nothing. Its neighbours must have lost it too."""
    for device in state.devices.values():
        if not device.unanswered or (device.answered and not device.is_halted):
            continue
        network, name = state.network, device.name
        facing = [far for end in network.cabled(name) if (far := network.far_end(end)) and network.interface(far)]
        dark = [
            state.suffer("link_down", far.device, f"{far.device} {far.port} has no carrier", port.source, port=far.port)
            for far in facing
            if (port := network.interface(far)) and port.is_enabled and not port.has_carrier
        ]
        signs = dark if dark and len(dark) == len(facing) else _unanswered_pings(state, device)
        if device.is_halted:
            signs.append(state.suffer("device_unreachable", name, f"{name} is stopped", device.unanswered))
        is_endpoint = device.member.role in ("host", "server") or (not device.member.role and device.is_listed_as_host)
        if signs:
            yield Finding(
                type="host_crash" if is_endpoint else "device_down",
                devices=[name],
                summary=f"{name} is down: it does not answer"
                + (", and its neighbours have lost it" if not device.is_halted else ""),
                evidence=[device.unanswered],
                explains=signs,
                confidence=0.99 if device.is_halted or dark else 0.93,
                fix=f"Check the power and the console of {name}.",
                spread=Spread.ROUTING,
            )


def _unanswered_pings(state: NetworkState, device: Device) -> list[Symptom]:
    """It cannot say what its address is. Try the inventory's, and those on its LAN that nobody else has."""
    network, failed = state.network, []
    stated = stated_addresses(device)
    for end in network.cabled(device.name):
        for l2_peers in network.l2_peers(end)[:1]:
            witness, port = state.devices[l2_peers.device], network.interface(l2_peers)
            assert port
            subnet = next(iter(port.addresses)).network
            for address in [each for each in stated or _mentioned(state, device) if each in subnet][:4]:
                why = f"see whether the neighbours of {device.name} can reach it"
                test = state.test(witness, Ping(address, port.name), why, "dead device", "only we are cut off")
                if test and test.answered:
                    return []
                failed += [symptom for symptom in state.symptoms if test and symptom.test is test]
    return failed


def _mentioned(state: NetworkState, device: Device) -> list[IPv4Address]:
    others = state.devices.values()
    named = [address for name, address in state.names.items() if name.partition(".")[0] == device.name.lower()]
    heard = [each.address for other in others for each in other.arp.rows if isinstance(each.address, IPv4Address)]
    peers = [address for other in others for peer in peers_of(other) if (address := as_ipv4(peer))]
    return [address for address in dict.fromkeys(named or heard + peers) if not state.network.owners(address)]


def dead_daemons(state: NetworkState) -> Iterator[Finding]:
    for device in state.network.devices.values():
        name, dead = device.name, device.dead_daemons
        if not dead or device.member.role in ("host", "server", "switch") or device.is_listed_as_host:
            continue
        lost = [each for each in state.typed(*SESSION_DOWN.values()) if each.peer == name]
        own = state.suffer("route_missing", name, f"{name} takes no part in routing", *dead.values())
        yield Finding(
            type="frr_service_down",
            devices=[name],
            summary=f"FRR is down on {name}: {listed(dead)} {'is' if len(dead) == 1 else 'are'} not running",
            evidence=list(dead.values()),
            explains=[own, *lost],
            confidence=0.98,
            fix=f"Read why it ended in the log of {name}, then: systemctl restart frr",
            spread=Spread.ROUTING,
        )
