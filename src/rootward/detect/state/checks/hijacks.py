"""Routers that announce another's prefix."""

from collections.abc import Iterator
from ipaddress import IPv4Network
from itertools import permutations

from rootward.dataplane import policy
from rootward.detect.state.case import Case
from rootward.detect.state.checks.reach import crossing, lans
from rootward.detect.state.findings import Finding
from rootward.network.device import Citation, Device
from rootward.platforms.linux.routes import as_prefix
from rootward.platforms.output import PREFIX

_MOST_COMPARED = 500


def _rightful_owner(case: Case, router: Device, prefix: IPv4Network) -> str | None:
    """None if the router has a claim to it, as its own subnet or by a route that was put in by hand."""
    network = case.network
    is_routed = any(
        each.prefix == prefix and each.origin in ("static", "kernel") for each in (*router.rib, *router.fib)
    )
    if is_routed or not {"addresses", "rib"} & set(router.whole) or any(map(prefix.overlaps, network.subnets(router))):
        return None
    owners = [each.name for each, lan in lans(case) if prefix.subnet_of(lan)]
    owners += [each.name for each in network.endpoints if any(one in prefix for one in network.addresses(each))]
    return next(iter(owners), None)


def hijacks(case: Case) -> Iterator[Finding]:
    configs = [each.config for each in case.network.routers if each.config]
    is_validated = any("rpki" in line.text for config in configs for line in config.every_line)
    for router in case.network.routers:
        for prefix, seen in _originated(router):
            if not (owner := _rightful_owner(case, router, prefix)) or not _lets_out(router, prefix):
                continue
            drawn = [
                each for each in crossing(case, prefix) if router.name in each.path.devices or each.path.is_partial
            ]
            # A list that names the prefix shows that it was meant to be kept in.
            guards = list(router.config.top.all(rf"ip prefix-list .* {prefix}$")) if router.config else []
            yield Finding(
                type="bgp_rpki_invalid_route_leak" if guards and is_validated else "bgp_hijacking",
                devices=[router.name],
                summary=f"{router.name} announces {prefix}, which belongs to {owner}"
                + ", and its export policy no longer holds it back" * bool(guards),
                evidence=[seen, *(line.seen for line in guards)],
                explains=drawn,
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
                summary=f"{senders[0].name} announces {part.prefix}, a part of {whole.prefix} of AS {whole.path[-1]}",
                evidence=[part.seen, whole.seen],
                explains=crossing(case, part.prefix),
                confidence=0.8,
                fix=f"Stop {senders[0].name} from announcing {part.prefix}.",
            )


def _originated(router: Device) -> Iterator[tuple[IPv4Network, Citation]]:
    if router.config:
        yield from ((as_prefix(line()), line.seen) for line in router.config.bgp.all(rf"network ({PREFIX})"))
    else:
        yield from (
            (each.prefix, each.seen) for each in router.advertisements if not each.path and " 32768" in each.seen.text
        )


def _lets_out(router: Device, prefix: IPv4Network) -> bool:
    config = router.config
    return not config or any(policy.towards(config, peer, "out", prefix).permits is not False for peer in config.peers)
