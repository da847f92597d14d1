"""A LAN that cannot be reached: whether its router announces it, and which policy is in the way."""

from collections.abc import Iterator
from ipaddress import IPv4Network

from rootward.dataplane import policy
from rootward.detect.state.checks.reach import lans, unrouted
from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.peering import peerings
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.addresses import covers
from rootward.network.citation import Citation
from rootward.network.config import Direction
from rootward.network.device import Device
from rootward.network.table import Absent


def announcements(state: NetworkState) -> Iterator[Finding]:
    for router, lan in lans(state):
        if not (symptoms := unrouted(state, lan)):
            continue
        if evidence := _signs_of_silence(router, lan):
            yield Finding(
                type="bgp_missing_route_advertisement",
                devices=[router.name],
                summary=f"{router.name} does not announce its LAN {lan} in BGP",
                evidence=evidence,
                explains=symptoms,
                confidence=0.94,
                fix=f"On {router.name}, under address-family ipv4 unicast: network {lan}",
            )
        else:
            yield from _tagged(state, router, lan, symptoms)
            yield from _filtered(state, lan, symptoms)


def _signs_of_silence(router: Device, lan: IPv4Network) -> list[Citation]:
    """The lines that show that it does not announce the LAN, if BGP is all that it speaks."""
    config = router.config
    if (config and (config.ospf or config.isis)) or any(route.origin in ("ospf", "isis") for route in router.rib.rows):
        return []
    if not config:
        is_listed = any(each.prefix == lan for each in router.vrf().bgp_paths)
        return [] if is_listed else [each.source for each in router.vrf().bgp_paths[:2]]
    if not config.bgp:
        return []
    unicast = config.bgp.family()
    announced = unicast.networks + unicast.aggregates
    is_covered = any(covers(each.value, lan) and (each.value == lan or each.value in router.rib) for each in announced)
    if is_covered or "connected" in unicast.redistributed:
        return []
    return [config.bgp.source, *(each.source for each in announced[:3])]


def _tagged(state: NetworkState, router: Device, lan: IPv4Network, symptoms: list[Symptom]) -> Iterator[Finding]:
    if not (config := router.config):
        return
    for peer in config.peers:
        entry = policy.towards(config, peer, "out", lan).entry
        if entry and entry.sets_blackhole:
            yield Finding(
                type="bgp_blackhole_community_leak",
                devices=[router.name],
                summary=f"{router.name} tags its own LAN {lan} as a blackhole, so its provider discards the traffic",
                evidence=[entry.source, entry.sets_blackhole],
                explains=symptoms,
                confidence=0.96,
                fix=f"Remove the community from the export policy of {router.name}.",
            )


def _filtered(state: NetworkState, lan: IPv4Network, symptoms: list[Symptom]) -> Iterator[Finding]:
    """A session that is up, with the route on one side of it only."""
    for device, peer, far, own in peerings(state):
        session = device.sessions.get(peer)
        if not (far and own and session and session.is_up):
            continue
        if lan not in device.rib or not isinstance(far.rib.lookup(lan), Absent):
            continue
        ends: list[tuple[Device, str, Direction]] = [(device, peer, "out"), (far, own, "in")]
        for judge, name, direction in ends:
            ruling = policy.towards(judge.config, name, direction, lan) if judge.config else policy.Ruling(None)
            if ruling.permits is False:
                yield Finding(
                    type="bgp_prefix_list_length_mismatch" if ruling.is_by_length else "routing_misconfiguration",
                    devices=[judge.name],
                    summary=f"The policy of {judge.name} refuses {lan}"
                    + (", for its length alone" if ruling.is_by_length else ""),
                    evidence=list(ruling.evidence),
                    explains=symptoms,
                    confidence=0.94,
                    fix=f"Let {lan} through the policy of {judge.name}, then clear its sessions softly.",
                    spread=Spread.ROUTING,
                )
                break
