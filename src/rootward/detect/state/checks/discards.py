"""Routes that discard traffic, and whether BGP spreads them."""

from collections.abc import Iterator

from rootward.detect.state.checks.reach import crossing
from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.addresses import Prefix, covers
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.routes import DYNAMIC, Route

_LONGEST_SUMMARY = 23


def discards(state: NetworkState) -> Iterator[Finding]:
    for device in state.devices.values():
        own = (
            route
            for route in (*device.installed_routes, *device.rib.rows)
            if route.discards and route.origin not in DYNAMIC
        )
        for route in {route.prefix: route for route in own if route.is_selected}.values():
            explains = [each for each in state.symptoms if _is_discarded(state, each, device, route)]
            # It is usual to discard the unused rest of a block whose parts have routes of their own.
            if not explains and any(
                covers(route.prefix, each.prefix) and not each.discards for each in device.fib.rows
            ):
                continue
            announced = _announcement(state, device, route.prefix)
            yield Finding(
                type="bgp_blackhole_route_leak" if announced else "host_static_blackhole",
                devices=[device.name],
                summary=f"{device.name} discards traffic to {route.prefix}"
                + (", and announces that route" if announced else ""),
                evidence=[route.source, *filter(None, [announced])],
                explains=explains + (crossing(state, route.prefix) if announced else []),
                confidence=0.56 if _may_be_a_summary(device, route) else 0.97,
                fix=f"Remove the route on {device.name}" + (", and its network statement" if announced else "") + ".",
            )


def _may_be_a_summary(device: Device, route: Route) -> bool:
    """The routes of its parts may be in the rest of the table, which was not shown."""
    return route.prefix.prefixlen <= _LONGEST_SUMMARY and device.forwarding_table is None


def _announcement(state: NetworkState, device: Device, prefix: Prefix) -> Citation | None:
    """A whole LAN's prefix is in BGP with or without the discard route, so that shows nothing."""
    devices = state.devices.values()
    is_learnt = any(each.prefix == prefix and each.origin in DYNAMIC for each in device.rib.rows)
    if prefix.prefixlen < 32 and (is_learnt or any(prefix in state.network.subnets(each) for each in devices)):
        return None
    if device.config and device.config.bgp:
        for network in device.config.bgp.family().networks:
            if network.value == prefix:
                return network.source
    routes = [
        each.source for other in devices for each in other.rib.rows if each.prefix == prefix and each.origin == "bgp"
    ]
    paths = [each.source for other in devices for each in other.vrf().bgp_paths if each.prefix == prefix]
    return next(iter(routes + paths), None)


def _is_discarded(state: NetworkState, symptom: Symptom, device: Device, route: Route) -> bool:
    if any(
        each.device == device.name and each.route and each.route.prefix == route.prefix
        for each in symptom.path.met("discard")
    ):
        return True
    if not symptom.test or not symptom.path.is_partial:
        return False
    ends = [state.address_of(symptom.test), *state.network.addresses(state.devices[symptom.device])[:1]]
    table = device.rib or device.fib
    return any(
        address and (chosen := table.longest_match(address)) and chosen.discards and chosen.prefix == route.prefix
        for address in ends
    )
