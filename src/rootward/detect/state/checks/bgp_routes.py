"""A LAN that cannot be reached: whether its router announces it, and which policy is in the way."""

from collections.abc import Iterator
from ipaddress import IPv4Network

from rootward.dataplane import policy
from rootward.detect.state.case import Case
from rootward.detect.state.checks.reach import lans, unrouted
from rootward.detect.state.findings import Finding, Spread, Symptom
from rootward.detect.state.peering import peerings
from rootward.network.device import Citation, Device
from rootward.platforms.linux.routes import as_prefix
from rootward.platforms.output import PREFIX


def announcements(case: Case) -> Iterator[Finding]:
    for router, lan in lans(case):
        if not (symptoms := unrouted(case, lan)):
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
            yield from _tagged(case, router, lan, symptoms)
            yield from _filtered(case, lan, symptoms)


def _signs_of_silence(router: Device, lan: IPv4Network) -> list[Citation]:
    """The lines that show that it does not announce the LAN, if BGP is all that it speaks."""
    config = router.config
    if (config and (config.ospf or config.isis)) or any(route.origin in ("ospf", "isis") for route in router.rib):
        return []
    if not config:
        is_listed = any(each.prefix == lan for each in router.advertisements)
        return [] if is_listed else [each.seen for each in router.advertisements[:2]]
    lines = list(config.bgp.all(rf"(?:network|aggregate-address) ({PREFIX})"))
    present = {lan, *(route.prefix for route in router.rib)}
    if config.bgp.find("redistribute connected") or any(
        as_prefix(line()) in present and lan.subnet_of(as_prefix(line())) for line in lines
    ):
        return []
    return config.bgp.lines[:1] + [line.seen for line in lines[:3]]


def _tagged(case: Case, router: Device, lan: IPv4Network, symptoms: list[Symptom]) -> Iterator[Finding]:
    for peer in router.config.peers if router.config else ():
        assert router.config
        entry = policy.towards(router.config, peer, "out", lan).entry
        if entry and (tag := entry.section.find(r"set community .*(?:blackhole|:666\b)")):
            yield Finding(
                type="bgp_blackhole_community_leak",
                devices=[router.name],
                summary=f"{router.name} tags its own LAN {lan} as a blackhole, so its provider discards the traffic",
                evidence=[entry.section.lines[0], tag.seen],
                explains=symptoms,
                confidence=0.96,
                fix=f"Remove the community from the export policy of {router.name}.",
            )


def _knows(device: Device, lan: IPv4Network) -> bool | None:
    return any(route.prefix == lan for route in device.rib) if "rib" in device.whole else None


def _filtered(case: Case, lan: IPv4Network, symptoms: list[Symptom]) -> Iterator[Finding]:
    """A session that is up, with the route on one side of it only."""
    for device, peer, far, own in peerings(case):
        session = device.sessions.get(peer)
        if not (far and own and session and session.is_up and _knows(device, lan) and _knows(far, lan) is False):
            continue
        for judge, name, direction in ((device, peer, "out"), (far, own, "in")):
            ruling = policy.towards(judge.config, name, direction, lan) if judge.config else policy.Ruling(None)
            if ruling.permits is False:
                yield Finding(
                    type="bgp_prefix_list_length_mismatch" if ruling.is_by_length else "routing_misconfiguration",
                    devices=[judge.name],
                    summary=f"The policy of {judge.name} refuses {lan}"
                    + ", for its length alone" * ruling.is_by_length,
                    evidence=list(ruling.evidence),
                    explains=symptoms,
                    confidence=0.94,
                    fix=f"Let {lan} through the policy of {judge.name}, then clear its sessions softly.",
                    spread=Spread.ROUTING,
                )
                break
