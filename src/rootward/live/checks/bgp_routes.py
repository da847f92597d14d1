"""Who announces a prefix that cannot be reached, who should, and which policy is in the way."""

from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network
from itertools import permutations

from rootward.live.case import Case
from rootward.live.facts import Device, Quote
from rootward.live.findings import Finding, Spread, Symptom
from rootward.live.parsers.output import PREFIX
from rootward.live.parsers.routes import as_prefix
from rootward.live.paths import policy
from rootward.live.paths.walking import best_route
from rootward.live.peering import peerings

_MOST_COMPARED = 500


def lans(case: Case) -> Iterator[tuple[Device, IPv4Network]]:
    for router in case.network.routers:
        for subnet in sorted(case.network.subnets(router)):
            if subnet.prefixlen < 30:
                yield router, subnet


def _ends(case: Case, symptom: Symptom) -> list[IPv4Address]:
    if not symptom.trial:
        return []
    ends = [case.address_of(symptom.trial), *case.network.addresses(case.devices[symptom.device])[:1]]
    return [address for address in ends if address]


def crossing(case: Case, prefix: IPv4Network) -> list[Symptom]:
    """Failures between the prefix and elsewhere."""
    failing = (each for each in case.symptoms if each.trial and each.trial.has_failed)
    return [each for each in failing if {address in prefix for address in _ends(case, each)} == {True, False}]


def unrouted(case: Case, prefix: IPv4Network) -> list[Symptom]:
    """Those that find no route to it, or for all that is known may not."""
    unwalked = [each for each in crossing(case, prefix) if each.path.is_partial and each.path.is_clear]
    astray = ((each, one) for each in case.symptoms for one in each.path.met("no_route", "loop", "discard"))
    return list(dict.fromkeys([each for each, one in astray if one.packet.destination in prefix] + unwalked))


def announcements(case: Case) -> Iterator[Finding]:
    for router, lan in lans(case):
        config = router.config
        if not (symptoms := unrouted(case, lan)):
            continue
        if config and config.bgp and not config.ospf and not config.isis:
            networks = [as_prefix(line()) for line in config.bgp.all(rf"(?:network|aggregate-address) ({PREFIX})")]
            is_silent = (
                lan not in networks
                and not config.bgp.find("redistribute connected")
                and not any(
                    lan.subnet_of(each) and best_route(router.rib, each[0]) and each in [r.prefix for r in router.rib]
                    for each in networks
                )
            )
            evidence = config.bgp.lines[:1] + [line.seen for line in config.bgp.all("network ")][:3]
        else:
            is_silent = (
                bool(router.advertisements)
                and not any(each.prefix == lan for each in router.advertisements)
                and not any(route.origin in ("ospf", "isis") for route in router.rib)
            )
            evidence = [each.seen for each in router.advertisements[:2]]
        if is_silent:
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


def _tagged(case: Case, router: Device, lan: IPv4Network, symptoms: list[Symptom]) -> Iterator[Finding]:
    for peer in router.config.peers if router.config else ():
        assert router.config
        entry = policy.towards(router.config, peer, "out", lan).entry
        if entry and (tag := entry.section.find(r"set community .*(?:blackhole|:666\b)")):
            yield Finding(
                type="bgp_blackhole_community_leak",
                devices=[router.name],
                summary=f"{router.name} tags its own LAN {lan} with the blackhole community, so its provider discards the traffic",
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


def hijacks(case: Case) -> Iterator[Finding]:
    for router in case.network.routers:
        for prefix, seen in _originated(router):
            if any(prefix.overlaps(subnet) for subnet in case.network.subnets(router)) or not (
                "addresses" in router.whole or "rib" in router.whole
            ):
                continue
            if any(
                route.prefix == prefix and route.origin in ("static", "kernel") for route in (*router.rib, *router.fib)
            ):
                continue
            owners = [each.name for each, lan in lans(case) if prefix.subnet_of(lan)]
            hosts = [
                each.name
                for each in case.network.endpoints
                if any(one in prefix for one in case.network.addresses(each))
            ]
            if not (owners or hosts) or not _lets_out(router, prefix):
                continue
            symptoms = [
                each for each in crossing(case, prefix) if router.name in each.path.devices or each.path.is_partial
            ]
            guards = (
                list(router.config.top.all(rf"ip prefix-list \S+ .*(?:permit|deny) {prefix}$")) if router.config else []
            )
            is_leak = guards and any(
                each.config and any("rpki" in line.text for line in each.config.every_line)
                for each in case.network.routers
            )
            yield Finding(
                type="bgp_rpki_invalid_route_leak" if is_leak else "bgp_hijacking",
                devices=[router.name],
                summary=f"{router.name} announces {prefix}, which belongs to {(owners or hosts)[0]}"
                + ", and its export policy no longer holds it back" * bool(guards),
                evidence=[seen, *(line.seen for line in guards)],
                explains=symptoms,
                confidence=0.95,
                fix=f"Stop {router.name} from announcing {prefix}.",
            )


def more_specifics(case: Case) -> Iterator[Finding]:
    """Seen from other routers' tables: part of a prefix comes from another AS than the whole does."""
    paths = [each for device in case.devices.values() for each in device.advertisements if each.path]
    origins = {each.prefix: each for each in paths}
    for part, whole in permutations(list(origins.values())[:_MOST_COMPARED], 2):
        senders = [each for each in case.network.routers if each.asn == part.path[-1]]
        is_inside = whole.prefix.prefixlen >= 16 and part.prefix.subnet_of(whole.prefix)
        if not is_inside or part.path[-1] == whole.path[-1] or len(senders) != 1:
            continue
        if not any(route.prefix == part.prefix and route.discards for route in (*senders[0].rib, *senders[0].fib)):
            yield Finding(
                type="bgp_hijacking",
                devices=[senders[0].name],
                summary=f"{senders[0].name} announces {part.prefix}, a part of {whole.prefix}, which is AS {whole.path[-1]}'s",
                evidence=[part.seen, whole.seen],
                explains=crossing(case, part.prefix),
                confidence=0.8,
                fix=f"Stop {senders[0].name} from announcing {part.prefix}.",
            )


def _originated(router: Device) -> Iterator[tuple[IPv4Network, Quote]]:
    if router.config:
        yield from ((as_prefix(line()), line.seen) for line in router.config.bgp.all(rf"network ({PREFIX})"))
    else:
        yield from (
            (each.prefix, each.seen) for each in router.advertisements if not each.path and " 32768" in each.seen.text
        )


def _lets_out(router: Device, prefix: IPv4Network) -> bool:
    config = router.config
    return not config or any(policy.towards(config, peer, "out", prefix).permits is not False for peer in config.peers)
