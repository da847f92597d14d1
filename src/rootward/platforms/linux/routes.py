"""The kernel's routes, rules, neighbours and bridge table."""

import re
from ipaddress import IPv4Address
from itertools import pairwise

from rootward.network.addresses import DEFAULT_VRF, Family, as_ip, as_ipv4, as_prefix, family_of
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.interfaces import ArpEntry, MacEntry
from rootward.network.routes import NextHop, PolicyRule, Route, RouteTable
from rootward.platforms.output import IP, IPV6, MAC, PREFIX, Output

_ROUTE = re.compile(rf"(?:(blackhole|unreachable|prohibit) )?(default|{PREFIX}|{IP}|{IPV6}(?:/\d{{1,3}})?)((?: .*)?)$")
_NEXT_HOP = re.compile(r"\s+nexthop (.*)")
_EVERY_ROUTE = re.compile(
    r"\bip((?: -\w+)*) (?:r|ro|route)(?: (?:show|sh|list))?(?: (table all)| vrf ([\w.-]+))?\s*(?:$|[;&|'\"]|2>)"
)
_NAMED_TABLE = re.compile(r"ip(?: -\w+)* (?:r|ro|route) (?:show |sh |list )?(vrf|table) (?!all\b)([\w.-]+)[^;&]*$")
_EVERY_NEIGHBOUR = re.compile(r"ip(?: -([46]))? n\w*(?: (?:show|sh|list))?$")
_STATES = "REACHABLE|STALE|DELAY|PROBE|FAILED|INCOMPLETE|PERMANENT|NOARP"
_NEIGHBOUR = re.compile(rf"({IP}|{IPV6}) (?:dev (\S+) +)?(?:lladdr ({MAC}) )?.*?\b({_STATES})\b")
_ARP = re.compile(rf"(?:\S+ \()?({IP})\)?\s+(?:at |ether\s+)?(?:({MAC})|[(<]incomplete[)>])(.*?)(\S+)$")
_RULE = re.compile(rf"\d+:\s+from (all|{PREFIX}|{IP})(?: to ({PREFIX}|{IP}))?(.*?) (?:lookup (\S+)|blackhole|unr|proh)")
_BRIDGE_ENTRY = re.compile(rf"({MAC}) dev (\S+) (?:vlan \d+ )?(?:sticky )?master \S+ ?(\w*)")
_FRR_PROTOCOLS = {"186": "bgp", "187": "isis", "188": "ospf", "189": "rip", "196": "static"}


def _pairs(text: str) -> dict[str, str]:
    words = text.split()
    return dict(pairwise(words))


def parse(output: Output, device: Device) -> bool:
    routes = _routes(output, device)
    listings = _EVERY_ROUTE.findall(output.command) if output.is_whole else []
    if not listings or (not routes and output.first(re.compile("not found|rror|denied"))):
        for route in routes:
            if route.discards:
                _table_of(route, device).add(route)
        return bool(routes)
    listed: set[tuple[str, Family]] = set()
    for options, every_table, vrf in listings:
        family: Family = "ipv6" if "-6" in options else "ipv4"
        listed.add((vrf or DEFAULT_VRF, family))
        if every_table:
            listed |= {(route.vrf, family_of(route.prefix)) for route in routes}
    for key in listed:
        count = sum((route.vrf, family_of(route.prefix)) == key for route in routes)
        device.vrf(*key).fib.replace((), output.quote(f"{count} routes, and none that fits"))
        device.vrf(*key).policy_tables.clear()
    for route in routes:
        _table_of(route, device).add(route)
    return True


def _table_of(route: Route, device: Device) -> RouteTable:
    tables = device.vrf(route.vrf, family_of(route.prefix))
    return tables.policy_tables.setdefault(route.policy_table, RouteTable()) if route.policy_table else tables.fib


def _routes(output: Output, device: Device) -> list[Route]:
    # To the kernel, a VRF is a table that its device names.
    ports = device.interfaces.values()
    vrfs = {port.settings["vrf table"].value: port.name for port in ports if "vrf table" in port.settings}
    named = _NAMED_TABLE.match(output.command)
    usual_vrf = named[2] if named and named[1] == "vrf" else DEFAULT_VRF
    usual_table = named[2] if named and named[1] == "table" else "main"
    routes: list[Route] = []
    route = None
    for line in output.lines:
        if route and (hop := _NEXT_HOP.match(line)):
            if "dead" not in hop[1].split():
                route.hops.append(_hop(_pairs(hop[1])))
        elif (found := _ROUTE.match(line)) and not _NEIGHBOUR.match(line) and " uid " not in line:
            words = _pairs(found[3])
            if route := _route(found, words, output.quote(line)):
                table = words.get("table", usual_table)
                route.vrf = vrfs.get(table, usual_vrf)
                route.policy_table = None if table == "main" or table in vrfs else table
                routes.append(route)
        else:
            route = None
    return routes


def _route(found: re.Match[str], words: dict[str, str], source: Citation) -> Route | None:
    text = found[2]
    if text == "default":
        text = "::/0" if "pref" in words or ":" in words.get("via", "") else "0.0.0.0/0"  # Only IPv6 has `pref`.
    elif not found[1] and not {"dev", "via", "proto", "metric"} & set(words):
        return None
    if not (prefix := as_prefix(text)):
        return None
    protocol = words.get("proto", "static")
    return Route(
        prefix=prefix,
        source=source,
        origin="connected" if protocol == "kernel" else _FRR_PROTOCOLS.get(protocol, protocol),
        hops=[_hop(words)] if "dev" in words and not found[1] else [],
        discards=bool(found[1]),
        metric=int(words["metric"][:12]) if re.fullmatch("[0-9]+", words.get("metric", "")) else 0,
        preferred_source=as_ipv4(words.get("src", "")),
    )


def _hop(words: dict[str, str]) -> NextHop:
    return NextHop(as_ip(words["via"]) if "via" in words else None, words.get("dev"))


def parse_rules(output: Output, device: Device) -> bool:
    if re.search(r"\bip -6 rule", output.command):
        return False
    device.policy_rules = [
        PolicyRule(
            source,
            None if found[1] == "all" else as_prefix(found[1]),
            as_prefix(found[2]) if found[2] else None,
            table=None if found[4] == "main" else found[4],
            discards=not found[4],
            matches_mark="fwmark" in found[3],
            is_understood=not found[3],
        )
        for found, source in output.matches(_RULE)
    ]
    return bool(device.policy_rules)


def parse_neighbours(output: Output, device: Device) -> bool:
    port = next(iter(re.findall(r"neigh\w* (?:show )?dev (\w+)", output.command)), None)
    found = [
        ArpEntry(source, address, line[2] or port, line[3], line[4] == "PERMANENT")
        for line, source in output.matches(_NEIGHBOUR)
        if (address := as_ip(line[1]))
    ]
    found += [
        ArpEntry(source, IPv4Address(line[1]), line[4], line[2], bool(re.search(r"\b(?:CM|PERM)\b", line[3])))
        for line, source in output.matches(_ARP)
    ]
    for entry in found:
        interface = device.interfaces.get(entry.port or "")
        vrf = interface.vrf if interface else DEFAULT_VRF
        device.vrf(vrf, family_of(entry.address)).arp.add(entry._replace(vrf=vrf))
    was_read = bool(found) or not any(output.lines)
    if was_read and output.is_whole and (every := _EVERY_NEIGHBOUR.match(output.command)):
        table = device.vrf(family="ipv6" if every[1] == "6" else "ipv4").arp
        table.complete = output.quote(f"it has {len(table)} neighbour entries")
    return was_read


def parse_bridge_table(output: Output, device: Device) -> bool:
    device.mac_table += [
        MacEntry(seen, found[1], found[2], is_static=found[3] == "static")
        for found, seen in output.matches(_BRIDGE_ENTRY)
        if found[3] != "permanent"
    ]
    return output.is_whole
