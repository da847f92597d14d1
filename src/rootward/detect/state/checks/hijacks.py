"""Routers that announce another's prefix."""

from collections.abc import Iterator
from itertools import permutations

from rootward.dataplane import policy
from rootward.detect.state.checks.reach import crossing, lans
from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState
from rootward.network.addresses import Prefix, covers
from rootward.network.citation import Cited
from rootward.network.device import Device

MAX_COMPARED = 500


def _rightful_owner(state: NetworkState, router: Device, prefix: Prefix) -> str | None:
    """None if the router has a claim to it, as its own subnet or by a route that was put in by hand."""
    network = state.network
    is_routed = any(
        each.prefix == prefix and each.origin in ("static", "kernel")
        for each in (*router.rib.rows, *router.installed_routes)
    )
    if (
        is_routed
        or not (router.addresses.complete or router.rib.complete)
        or any(covers(prefix, own) or covers(own, prefix) for own in network.subnets(router))
    ):
        return None
    owners = [each.name for each, lan in lans(state) if covers(lan, prefix)]
    owners += [each.name for each in network.endpoints if any(one in prefix for one in network.addresses(each))]
    return next(iter(owners), None)


def hijacks(state: NetworkState) -> Iterator[Finding]:
    configs = [each.config for each in state.network.routers if each.config]
    is_validated = any(config.rpki for config in configs)
    for router in state.network.routers:
        for prefix, seen in _originated(router):
            if not (owner := _rightful_owner(state, router, prefix)) or not _lets_out(router, prefix):
                continue
            drawn = [
                each for each in crossing(state, prefix) if router.name in each.path.devices or each.path.is_partial
            ]
            # A list that names the prefix shows that it was meant to be kept in.
            lists = router.config.prefix_lists.values() if router.config else ()
            guards = [
                each
                for entries in lists
                for each in entries
                if each.prefix == prefix and each.max_length == prefix.prefixlen
            ]
            yield Finding(
                type="bgp_rpki_invalid_route_leak" if guards and is_validated else "bgp_hijacking",
                devices=[router.name],
                summary=f"{router.name} announces {prefix}, which belongs to {owner}"
                + (", and its export policy no longer holds it back" if guards else ""),
                evidence=[seen, *(line.source for line in guards)],
                explains=drawn,
                confidence=0.95,
                fix=f"Stop {router.name} from announcing {prefix}.",
            )


def more_specifics(state: NetworkState) -> Iterator[Finding]:
    """Seen from other routers' tables: part of a prefix comes from another AS than the whole does."""
    paths = [each for device in state.devices.values() for each in device.vrf().bgp_paths if each.path]
    origins = {each.prefix: each for each in paths}
    for part, whole in permutations(list(origins.values())[:MAX_COMPARED], 2):
        senders = [each for each in state.network.routers if each.asn == part.path[-1]]
        is_inside = whole.prefix.prefixlen >= 16 and covers(whole.prefix, part.prefix)
        if not is_inside or part.path[-1] == whole.path[-1] or len(senders) != 1:
            continue
        if not any(
            route.prefix == part.prefix and route.discards for route in (*senders[0].rib.rows, *senders[0].fib.rows)
        ):
            yield Finding(
                type="bgp_hijacking",
                devices=[senders[0].name],
                summary=f"{senders[0].name} announces {part.prefix}, a part of {whole.prefix} of AS {whole.path[-1]}",
                evidence=[part.source, whole.source],
                explains=crossing(state, part.prefix),
                confidence=0.8,
                fix=f"Stop {senders[0].name} from announcing {part.prefix}.",
            )


def _originated(router: Device) -> Iterator[Cited[Prefix]]:
    if not router.config:
        yield from (Cited(each.prefix, each.source) for each in router.vrf().bgp_paths if each.is_local)
    elif router.config.bgp:
        yield from router.config.bgp.family().networks


def _lets_out(router: Device, prefix: Prefix) -> bool:
    config = router.config
    return not config or any(policy.towards(config, peer, "out", prefix).permits is not False for peer in config.peers)
