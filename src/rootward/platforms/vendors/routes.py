"""The routes that a device has selected. A template gives one record for each next hop."""

import re
from ipaddress import IPv4Address, IPv4Network

from rootward.network.device import Device, NextHop, Route
from rootward.network.ports import port_key
from rootward.platforms.vendors.reading import Reading
from rootward.platforms.vendors.records import Record

_MAIN = "main"
_DISCARD = re.compile(r"null|nu0|discard|reject", re.IGNORECASE)
_DEEPEST_RECURSION = 3

_Routes = dict[tuple[str, IPv4Network], Route]


def read_routes(reading: Reading, device: Device) -> int:
    found: _Routes = {}
    paths = reading.facts(lambda record: _path(record, reading))
    for path in paths:
        if path.origin == "local":
            device.reported_addresses.setdefault(path.prefix.network_address, path.seen)
            # Linux keeps its own addresses out of the main table too. But a loopback may have no other route.
            if not any(port_key(hop.port or "").family == "loopback" for hop in path.hops):
                continue
            path.origin, path.hops = "connected", [hop._replace(via=None) for hop in path.hops]
        route = found.setdefault((path.table, path.prefix), path)
        route.hops += [hop for hop in path.hops if hop not in route.hops]
    is_whole = reading.proof_of_whole is not None
    kept = {(old.table, old.prefix): old for old in device.fib if old.table != _MAIN or not is_whole}
    if is_whole:
        _resolve(found)
    device.fib = list((kept | found).values())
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
    table = _MAIN if record["table"] in ("", "default") else record["table"]
    route = Route(prefix=IPv4Network(f"{record['network']}/{length}"), seen=seen, origin=origin, table=table)
    route.metric = record.number("metric") or 0
    via = IPv4Address(record["via"]) if record["via"] and origin != "connected" else None
    if _DISCARD.match(record["port"]):
        route.discards = True
    elif via or record["port"]:
        route.hops.append(NextHop(via, reading.port(record["port"]) or None))
    else:
        return None
    return route


def _resolve(routes: _Routes) -> None:
    """BGP and static routes name a next hop but no port. Packets go where the route to that next hop leads."""
    covering: dict[tuple[str, IPv4Address], list[Route]] = {}

    def route_to(address: IPv4Address, route: Route) -> Route | None:
        if (route.table, address) not in covering:
            keys = ((route.table, IPv4Network((address, length), strict=False)) for length in range(32, 0, -1))
            covering[route.table, address] = [routes[key] for key in keys if key in routes]
        return next((each for each in covering[route.table, address] if each is not route), None)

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
