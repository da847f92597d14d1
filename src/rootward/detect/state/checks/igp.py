"""Compares the two ends of each OSPF and IS-IS link. Of two that differ, the one unlike the other routers is blamed."""

from collections import Counter
from collections.abc import Callable, Iterator
from ipaddress import IPv4Network
from typing import NamedTuple

from rootward.detect.state.checks.reach import lans, unrouted
from rootward.detect.state.legacy import Finding, Spread
from rootward.detect.state.peering import SESSION_DOWN, ospf_area, ospf_passive, seeks_neighbours
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.addresses import as_ipv4
from rootward.network.citation import Citation, Cited
from rootward.network.config import InterfaceConfig, IsisProcess, OspfProcess, RouterConfig
from rootward.network.device import Device
from rootward.util.redact import differ


class Side(NamedTuple):
    device: Device
    port: str
    subnet: IPv4Network

    @property
    def config(self) -> InterfaceConfig:
        return self.device.config.interface(self.port) if self.device.config else InterfaceConfig()

    @property
    def ospf(self) -> OspfProcess | None:
        return self.device.config.ospf if self.device.config else None

    @property
    def isis(self) -> IsisProcess | None:
        return self.device.config.isis if self.device.config else None


class Setting(NamedTuple):
    type: str
    what: str
    read: Callable[[Side], Cited[str] | Cited[int] | None]
    breaks_adjacency: bool = True


def _stub(side: Side) -> Cited[str] | None:
    area, config = ospf_area(*side), side.device.config
    return config.ospf.area_types.get(area.value) if area and config and config.ospf else None


_SETTINGS = {
    "ospf": (
        Setting("ospf_hello_interval_mismatch", "hello interval", lambda side: side.config.ospf.hello_interval),
        Setting("ospf_hello_interval_mismatch", "dead interval", lambda side: side.config.ospf.dead_interval),
        Setting("ospf_stub_area_mismatch", "kind of area", _stub),
        Setting("ospf_authentication_mismatch", "authentication", lambda side: side.config.ospf.authentication),
        Setting("ospf_authentication_mismatch", "key", lambda side: side.config.ospf.key),
        Setting("ospf_network_type_mismatch", "network type", lambda side: side.config.ospf.network_type, False),
    ),
    "isis": (
        Setting("isis_circuit_level_mismatch", "level", lambda side: side.isis.level if side.isis else None),
        Setting("isis_circuit_level_mismatch", "circuit type", lambda side: side.config.isis.circuit_type),
        Setting("isis_authentication_mismatch", "password", lambda side: side.config.isis.password),
        Setting("routing_misconfiguration", "network type", lambda side: side.config.isis.network_type),
        Setting(
            "isis_metric_style_mismatch",
            "metric style",
            lambda side: side.isis.metric_style if side.isis else None,
            False,
        ),
    ),
}


def _links(state: NetworkState, protocol: str) -> list[tuple[Side, Side]]:
    pairs = [
        (Side(state.devices[a.device], a.port or "", subnet), Side(state.devices[b.device], b.port or "", subnet))
        for a, b, subnet in state.network.router_pairs
    ]
    return [
        pair for pair in pairs if any(seeks_neighbours(side.device, protocol, side.port, side.subnet) for side in pair)
    ]


def _down(state: NetworkState, protocol: str, *sides: Side) -> list[Symptom]:
    ends = {(side.device.name, side.port) for side in sides}
    return [each for each in state.typed(SESSION_DOWN[protocol]) if (each.device, each.port) in ends]


def _finding(
    kind: str,
    side: Side,
    summary: str,
    evidence: list[Citation],
    explains: list[Symptom],
    fix: str,
    confidence: float = 0.95,
) -> Finding:
    return Finding(
        type=kind,
        devices=[side.device.name],
        summary=summary,
        evidence=evidence,
        explains=explains,
        confidence=confidence,
        fix=fix,
        spread=Spread.ROUTING,
    )


def adjacencies(state: NetworkState) -> Iterator[Finding]:
    for protocol, settings in _SETTINGS.items():
        links = _links(state, protocol)
        sides = [side for pair in links for side in pair if side.device.config]
        for pair in links:
            down = _down(state, protocol, *pair)
            absent = [
                finding for side, other in (pair, pair[::-1]) if (finding := _not_running(protocol, side, other, down))
            ]
            if absent or not all(side.device.config for side in pair):
                yield from absent
                continue
            if protocol == "ospf" and (finding := _same_id(state, pair, down)):
                yield finding
            for setting in settings:
                if finding := _mismatch(state, protocol, setting, pair, sides, down):
                    yield finding
    yield from filter(None, (_wrong_area(state, pair) for pair in _links(state, "ospf")))


def _not_running(protocol: str, side: Side, other: Side, down: list[Symptom]) -> Finding | None:
    device, name = side.device, side.device.name
    if seeks_neighbours(device, protocol, side.port, side.subnet) or device.absent_daemons:
        return None
    if any(each.port == side.port and each.protocol == protocol for each in device.adjacencies):
        return None
    if process := side.ospf if protocol == "ospf" else side.isis:
        passive = ospf_passive(device, side.port) if protocol == "ospf" else side.config.isis.passive
        evidence = [passive] if passive else process.lines[:4]
    elif protocol == "ospf" and device.rib.complete and device.ospf.complete and not device.config:
        evidence = [device.ospf.complete]
    else:
        return None
    label = "OSPF" if protocol == "ospf" else "IS-IS"
    kind = "ospf_neighbor_missing" if protocol == "ospf" else "routing_misconfiguration"
    summary = f"{name} does not run {label} on {side.port}, towards {other.device.name}, or only passively"
    return _finding(kind, side, summary, evidence, down, f"Put {side.port} of {name} in {label} again.")


def _mismatch(
    state: NetworkState,
    protocol: str,
    setting: Setting,
    pair: tuple[Side, Side],
    sides: list[Side],
    down: list[Symptom],
) -> Finding | None:
    def value(side: Side) -> str | None:
        return str(line.value) if (line := setting.read(side)) else None

    if not differ(value(pair[0]), value(pair[1])):
        return None
    usual = Counter(map(value, sides))
    odd, other = sorted(pair, key=lambda side: (usual[value(side)], value(side) is None))
    evidence = [line.source for side in (odd, other) if (line := setting.read(side))]
    name = odd.device.name
    if not setting.breaks_adjacency and not down:
        # The routers call each other neighbours, and yet neither routes through the other.
        used = [
            route
            for side in pair
            for route in side.device.rib.rows
            if route.origin == protocol and any(hop.via and hop.port == side.port for hop in route.hops)
        ]
        table = other.device.rib.complete
        if table and (not used or (protocol == "isis" and not _routes_to(other.device, odd.device))):
            seen = Citation(table.observation, f"no {protocol} route leads to {name} through {other.port}")
            down = [
                state.suffer(
                    "route_missing",
                    other.device.name,
                    f"{other.device.name} does not route to {name} over their link",
                    seen,
                    peer=name,
                )
            ]
    summary = f"{name} {odd.port} has another {setting.what} than its neighbour {other.device.name}"
    summary += f": {value(odd) or 'the default'}, not {value(other) or 'the default'}"
    return _finding(
        setting.type, odd, summary, evidence, down, f"Give {name} the {setting.what} that {other.device.name} has."
    )


def _routes_to(device: Device, other: Device) -> bool:
    loopbacks = (port for port in other.interfaces.values() if port.is_host_loopback)
    return any(address.network in device.rib for port in loopbacks for address in port.addresses)


def _same_id(state: NetworkState, pair: tuple[Side, Side], down: list[Symptom]) -> Finding | None:
    lines = [side.ospf.router_id if side.ospf else None for side in pair]
    if not (lines[0] and lines[1]) or lines[0].value != lines[1].value:
        return None
    taken = lines[0].value
    odd, other = sorted(pair, key=lambda side: state.network.has(side.device.name, as_ipv4(taken)))
    summary = f"{odd.device.name} has the router id {taken}, which is that of {other.device.name}"
    return _finding(
        "ospf_duplicate_router_id",
        odd,
        summary,
        [lines[0].source, lines[1].source],
        down,
        f"Give {odd.device.name} its own router id.",
    )


def _area_of(side: Side) -> Cited[int] | None:
    if found := ospf_area(*side):
        return found
    areas = side.device.ospf_areas
    return next(Cited(area, seen) for area, (_, seen) in areas.items()) if len(areas) == 1 else None


def _areas_of(device: Device) -> set[int]:
    networks = device.config.ospf.networks if device.config and device.config.ospf else []
    return {*device.ospf_areas, *(each.area for each in networks)}


def _wrong_area(state: NetworkState, pair: tuple[Side, Side]) -> Finding | None:
    known = {side: found for side in pair if (found := _area_of(side))}
    first, second = areas = [{known[side][0]} if side in known else _areas_of(side.device) for side in pair]
    if not first or not second or first & second:
        return None

    def company(index: int) -> tuple[int, int]:
        """How many other routers are in its area, and how many adjacencies it still has."""
        device = pair[index].device
        sharing = sum(bool(areas[index] & _areas_of(each)) for each in state.network.routers if each is not device)
        return sharing + (0 in areas[index]), sum(each.is_up for each in device.adjacencies)

    odd, other = (pair[index] for index in sorted((0, 1), key=company))
    name, far, down = odd.device.name, other.device.name, _down(state, "ospf", *pair)
    evidence = [known[side][1] for side in (odd, other) if side in known]
    evidence = evidence or [seen for _, seen in odd.device.ospf_areas.values()]
    summary = f"{name} has {odd.port or odd.subnet} in another OSPF area than {far}"
    if len(known) == 2:
        summary += f": {known[odd][0]}, not {known[other][0]}"
        if not down and not any(side.device.ospf.complete for side in pair):
            down = [
                state.suffer("ospf_neighbor_down", name, f"{name} and {far} cannot be neighbours", *evidence, peer=far)
            ]
    fix = f"Put {odd.subnet} in the same area on {name} as on {far}."
    return _finding("ospf_area_misconfiguration", odd, summary, evidence, down, fix)


def advertisements(state: NetworkState) -> Iterator[Finding]:
    for router in state.network.routers:
        config = router.config
        if not config or not config.ospf:
            continue
        side = Side(router, "", IPv4Network("0.0.0.0/0"))
        for line in config.ospf.hidden_ranges:
            summary = f"{router.name} hides {line.value} from the other OSPF areas"
            yield _finding(
                "ospf_area_range_suppression",
                side,
                summary,
                [line.source],
                unrouted(state, line.value),
                f"Remove not-advertise on {router.name}.",
            )
        if not _has_ospf_ports(config) and not config.bgp and not config.isis:
            own = state.suffer("route_missing", router.name, f"{router.name} has no OSPF neighbour", config.ospf.source)
            yield _finding(
                "ospf_neighbor_missing",
                side,
                f"{router.name} runs OSPF on no port",
                config.ospf.lines[:3],
                [own],
                f"Restore the network statements of {router.name}.",
            )
    for router, lan in lans(state):
        config = router.config
        if (
            config
            and config.ospf
            and not config.bgp
            and _has_ospf_ports(config)
            and "connected" not in config.ospf.redistributed
        ):
            if not ospf_area(router, state.network.port_in(router, lan), lan):
                summary, fix = (
                    f"{router.name} does not advertise its LAN {lan} in OSPF",
                    f"Add a network statement for {lan} on {router.name}.",
                )
                yield _finding(
                    "routing_misconfiguration",
                    Side(router, "", lan),
                    summary,
                    config.ospf.lines[:1],
                    unrouted(state, lan),
                    fix,
                    0.92,
                )


def _has_ospf_ports(config: RouterConfig) -> bool:
    return bool(config.ospf and config.ospf.networks) or any(each.ospf.area for each in config.interfaces.values())
