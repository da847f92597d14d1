"""The routes that a device has selected. A template gives one record for each next hop."""

import re
from ipaddress import IPv4Address, ip_address

from rootward.network.addresses import Address, Family, Prefix, as_prefix, family_of
from rootward.network.device import Device
from rootward.network.ports import port_key
from rootward.network.routes import NextHop, Route, RouteTable
from rootward.platforms.vendors.reading import Reading
from rootward.platforms.vendors.records import Record

_DISCARD = re.compile(r"null|nu0|discard|reject", re.IGNORECASE)
_DEEPEST_RECURSION = 3


def read_routes(reading: Reading, device: Device) -> int:
    asked = (reading.match.vrf, reading.command.family)
    tables: dict[tuple[str, Family], dict[Prefix, Route]] = {asked: {}}
    paths = reading.facts(lambda record: _path(record, reading))
    for path in paths:
        if path.origin == "local":
            if isinstance(own := path.prefix.network_address, IPv4Address):
                device.reported_addresses.setdefault(own, path.source)
            # Linux keeps its own addresses out of the main table too. But a loopback may have no other route.
            if not any(port_key(hop.port or "").family == "loopback" for hop in path.hops):
                continue
            path.origin, path.hops = "connected", [hop._replace(via=None) for hop in path.hops]
        route = tables.setdefault((path.vrf, family_of(path.prefix)), {}).setdefault(path.prefix, path)
        route.hops += [hop for hop in path.hops if hop not in route.hops]
    proof = reading.proof_of_whole
    for key, routes in tables.items():
        fib = device.vrf(*key).fib
        fib.update(routes.values(), proof if key == asked or routes else None)
        if proof:
            _resolve(fib)
    return len(paths)


def _path(record: Record, reading: Reading) -> Route | None:
    seen, code = record.quote("network"), record["origin"]
    length = record["length"]
    if not length:
        # IOS gives the length once, above all the subnets of a classful network.
        is_below = record["network"].partition(".")[0] == record["classful"].partition(".")[0]
        if not is_below or not reading.output.is_whole:
            raise ValueError("its length is not known")
        length = record["classful"].partition("/")[2]
    name = re.split(r"[^A-Za-z]", code)[0]
    origin = reading.platform.origins.get(code) or reading.platform.origins.get(name, name.lower())
    if not (prefix := as_prefix(f"{record['network']}/{length}")):
        raise ValueError("it is not a prefix")
    route = Route(prefix=prefix, source=seen, origin=origin, vrf=reading.vrf_named(record["vrf"]))
    route.metric = record.number("metric") or 0
    via = ip_address(record["via"]) if record["via"] and origin != "connected" else None
    if _DISCARD.match(record["port"]):
        route.discards = True
    elif via or record["port"]:
        route.hops.append(NextHop(via, reading.port(record["port"]) or None))
    else:
        return None
    return route


def _resolve(routes: RouteTable) -> None:
    """BGP and static routes name a next hop but no port. Packets go where the route to that next hop leads."""
    covering: dict[Address, list[Route]] = {}

    def route_to(address: Address, route: Route) -> Route | None:
        if address not in covering:
            covering[address] = [each for alike in routes.matches(address) for each in alike if each.prefix.prefixlen]
        return next((each for each in covering[address] if each is not route), None)

    for _ in range(_DEEPEST_RECURSION):
        for route in routes.values():
            hops: list[NextHop] = []
            for hop in route.hops:
                below = route_to(hop.via, route) if hop.via and not hop.port else None
                if below is None or not all(each.port for each in below.hops):
                    hops.append(hop)
                else:
                    hops += [NextHop(each.via or hop.via, each.port) for each in below.hops]
            route.hops, route.discards = list(dict.fromkeys(hops)), not hops
