"""The ends of GRE and IPsec tunnels, and the VTEPs of a VXLAN segment."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rootward.dataplane.adjacencies import requirements
from rootward.dataplane.adjacencies.compare import End, Pairing, Setting
from rootward.dataplane.lans import Lans, Port
from rootward.network.addresses import Address, Prefix, family_of, is_private
from rootward.network.citation import Cited
from rootward.network.config.bgp import EvpnVni
from rootward.network.config.security import IpsecPeer, Proposal
from rootward.network.device import Device

VXLAN_PORT = 4789


@dataclass(eq=False)
class IpsecPairing(Pairing):
    peers: tuple[IpsecPeer, IpsecPeer]


def tunnel_source(lans: Lans, port: Port) -> Address | None:
    tunnel = port.config.tunnel
    family = family_of(tunnel.remote.value) if tunnel and tunnel.remote else "ipv4"
    return lans.resolve(port.device, tunnel.local.value, family) if tunnel and tunnel.local else None


def tunnel_pairings(lans: Lans) -> Iterator[Pairing]:
    done: set[frozenset[Port]] = set()
    for port in lans.all():
        if port.config.tunnel and not port.config.shutdown:
            for far in lans.neighbours(port):
                if far.config.tunnel and not far.config.shutdown and frozenset((port, far)) not in done:
                    done.add(frozenset((port, far)))
                    yield Pairing("tunnel", _tunnel_end(lans, port), _tunnel_end(lans, far), requirements.TUNNEL)


def _tunnel_end(lans: Lans, port: Port) -> End:
    end, tunnel = End(port.device, port.name, port.address("ipv4"), port.vrf), port.config.tunnel
    assert tunnel
    if tunnel.local and (source := tunnel_source(lans, port)):
        end.settings["source"] = Setting(source, tunnel.local.source, is_default=True)
    far = next(iter(lans.neighbours(port)), None)
    # Behind NAT, the far end rightly names an address that is no device's.
    is_known = tunnel.remote and (lans.owners(tunnel.remote.value) or lans.holding(tunnel.remote.value))
    if is_known or (
        far
        and (theirs := tunnel_source(lans, far))
        and tunnel.remote
        and is_private(theirs) == is_private(tunnel.remote.value)
    ):
        end.put("destination", tunnel.remote)
    mode = tunnel.mode and Cited(tunnel.mode.value.removesuffix(" multipoint"), tunnel.mode.source)
    end.put("mode", mode, "gre", port.is_whole)
    end.put("key", tunnel.key, None, port.is_whole)
    return end


def ipsec_source(lans: Lans, device: Device, peer: IpsecPeer) -> Address | None:
    family = family_of(peer.peer.value) if peer.peer else "ipv4"
    if peer.local:
        return lans.resolve(device, peer.local.value, family)
    port = lans.port(device.name, peer.interface.value) if peer.interface else None
    return (tunnel_source(lans, port) if peer.is_route_based else port.address(family)) if port else None


def ipsec_pairings(lans: Lans) -> Iterator[IpsecPairing]:
    """Two peers are meant for each other if either names an address of the other's device."""
    devices = lans.network.devices
    done: set[int] = set()
    for is_mutual in (True, False):
        for device in devices.values():
            for peer in device.settings.ipsec:
                far = _owner(lans, peer)
                if id(peer) in done or not far or far == device.name:
                    continue
                free = [each for each in devices[far].settings.ipsec if id(each) not in done]
                owners = [_owner(lans, each) for each in free]
                fitting = [
                    each
                    for each, owner in zip(free, owners, strict=True)
                    if owner == (device.name if is_mutual else None)
                ]
                mirrored = [each for each in fitting if _selectors(each) & {pair[::-1] for pair in _selectors(peer)}]
                if other := next(iter(mirrored or (fitting if len(fitting) == 1 else [])), None):
                    done |= {id(peer), id(other)}
                    ends = _ipsec_end(lans, device, peer), _ipsec_end(lans, devices[far], other)
                    yield IpsecPairing("ipsec", *ends, requirements.IPSEC, (peer, other))


def _owner(lans: Lans, peer: IpsecPeer) -> str | None:
    """Output may show a device's address only as that of its own end of a tunnel."""
    if not peer.peer:
        return None
    named = (
        each
        for each in lans.network.devices.values()
        for own in each.shown.ipsec
        if own.local and own.local.value == str(peer.peer.value)
    )
    if found := lans.network.owner(peer.peer.value) or next((each.name for each in named), None):
        return found
    # Someone who shows just two routers, each with one peer and no address, is showing the two ends of a tunnel.
    devices = list(lans.network.devices.values())
    if len(devices) == 2 and all(len(each.settings.ipsec) == 1 and not lans.ports[each.name] for each in devices):
        far = next(each for each in devices if each.settings.ipsec[0] is not peer)
        return far.name if (theirs := far.settings.ipsec[0].peer) and theirs.value != peer.peer.value else None
    return None


def _selectors(peer: IpsecPeer) -> frozenset[tuple[Prefix, Prefix]]:
    return frozenset(each.value for each in peer.selectors)


def _proposals(proposals: list[Proposal]) -> Setting:
    return Setting(frozenset(each[1:] for each in proposals), proposals[0].source)


def _ipsec_end(lans: Lans, device: Device, peer: IpsecPeer) -> End:
    source, is_whole = ipsec_source(lans, device, peer), "ipsec" in device.settings.whole_sections
    end = End(device, peer.interface.value if peer.interface else None, source, peer.vrf)
    if not peer.interface and "interfaces" in device.settings.whole_sections and device.interfaces:
        end.flag("is_unapplied", peer.source)
    end.put("peer", peer.peer)
    if source and (not is_private(source) or (peer.peer and is_private(peer.peer.value))):
        end.settings["own_addresses"] = Setting(
            frozenset({source}), peer.interface.source if peer.interface else None, True
        )
    end.put("ike_version", peer.ike_version)
    end.put("key", peer.key)
    end.put("pfs_group", peer.pfs_group, None, is_whole)
    for name, proposals in (("ike_proposals", peer.ike_proposals), ("proposals", peer.proposals)):
        if proposals and is_whole:
            end.settings[name] = _proposals(proposals)
    if peer.selectors:
        end.settings["selectors"] = Setting(_selectors(peer), peer.selectors[0].source)
    seen = [each for each in device.ipsec if peer.peer and each.peer == peer.peer.value]
    if seen and (not all(each.is_up for each in seen) or any(each.phase == 2 for each in seen)):
        end.is_up = all(each.is_up for each in seen)
    return end


class RouteTargets(NamedTuple):
    """An automatic one is imported from any AS, which `*:VNI` stands for."""

    imports: frozenset[str]
    exports: frozenset[str]


def _vxlan_end(device: Device, port: str, vni: int) -> End:
    end, config = End(device, port), device.settings
    end.settings["segment"] = Setting(vni, None)
    if config.bgp and config.bgp.is_whole and "bgp" in config.whole_sections:
        is_off = config.behavior.evpn_needs_enabling and config.bgp.speaks_evpn and not config.bgp.advertises_vnis
        end.flag("is_unannounced", config.bgp.source if is_off else None)
        own = config.vnis.get(vni) or EvpnVni()
        imports, exports = (
            [each for each in targets if each.value != "auto"] for targets in (own.import_targets, own.export_targets)
        )
        sent = {each.value for each in exports} or {f"{(config.bgp.asn or 0) & 0xFFFF}:{vni}"}
        wanted = frozenset(each.value for each in imports) or frozenset({f"*:{vni}"})
        targets = RouteTargets(wanted, frozenset(sent | {f"*:{each.rpartition(':')[2]}" for each in sent}))
        lines = [each.source for each in (*imports, *exports)]
        if lines or not device.is_network_os:
            end.settings["route_targets"] = Setting(targets, next(iter(lines), config.bgp.source), not lines)
    return end


def vxlan_pairings(lans: Lans) -> Iterator[Pairing]:
    """Each leaf of a segment against the most usual one.

    A VLAN's number is the switch's own affair, so two VNIs are compared only where one is on no other leaf.
    """
    by_vlan: defaultdict[int, list[End]] = defaultdict(list)
    by_vni: defaultdict[int, list[End]] = defaultdict(list)
    for device in lans.network.devices.values():
        if vtep := device.settings.switching.vtep:
            for vlan, vni in vtep.vlan_vnis.items():
                end = _vxlan_end(device, vtep.interface, vni.value)
                end.put("vni", vni)
                end.put("udp_port", vtep.udp_port, VXLAN_PORT, is_whole=True)
                by_vlan[vlan].append(end)
                by_vni[vni.value].append(end)
        for port in device.interfaces.values() if not device.is_network_os else ():
            if port.vni is not None:
                by_vni[port.vni].append(_vxlan_end(device, port.name, port.vni))
    for ends in by_vni.values():
        alike = Counter((end.value("route_targets"), end.value("udp_port")) for end in ends)
        usual = max(ends, key=lambda end: alike[end.value("route_targets"), end.value("udp_port")])
        yield from (Pairing("vxlan", end, usual, requirements.VXLAN) for end in ends if end is not usual)
    for ends in by_vlan.values():
        usual = max(ends, key=lambda end: len(by_vni[end.value("vni")]))
        alone = (end for end in ends if end is not usual and len(by_vni[end.value("vni")]) == 1)
        yield from (Pairing("vxlan", end, usual, requirements.VXLAN[:2]) for end in alone)
