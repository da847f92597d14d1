"""The kernel's routes, rules, neighbours and bridge table."""

import re
from ipaddress import IPv4Address, IPv4Network
from itertools import pairwise

from rootward.network.device import BridgeEntry, Device, Neighbour, NextHop, PolicyRule, Route
from rootward.platforms.output import IP, MAC, PREFIX, Output
from rootward.platforms.probes.arguments import as_address

_ROUTE = re.compile(rf"(?:(blackhole|unreachable|prohibit) )?(default|{PREFIX}|{IP})((?: .*)?)$")
_NEXT_HOP = re.compile(r"\s+nexthop (.*)")
_EVERY_ROUTE = re.compile(r"\bip(?: -\w+)* (?:r|ro|route)(?: (?:show|sh|list))?(?: table all)?\s*(?:$|[;&|'\"]|2>)")
_STATES = "REACHABLE|STALE|DELAY|PROBE|FAILED|INCOMPLETE|PERMANENT|NOARP"
_NEIGHBOUR = re.compile(rf"({IP}) (?:dev (\S+) +)?(?:lladdr ({MAC}) )?.*?\b({_STATES})\b")
_ARP = re.compile(rf"(?:\S+ \()?({IP})\)?\s+(?:at |ether\s+)?(?:({MAC})|[(<]incomplete[)>])(.*?)(\S+)$")
_RULE = re.compile(rf"\d+:\s+from (all|{PREFIX}|{IP})(?: to ({PREFIX}|{IP}))?(.*?) (?:lookup (\S+)|blackhole|unr|proh)")
_BRIDGE_ENTRY = re.compile(rf"({MAC}) dev (\S+) (?:vlan \d+ )?(?:sticky )?master \S+ ?(\w*)")
_FRR_PROTOCOLS = {"186": "bgp", "187": "isis", "188": "ospf", "189": "rip", "196": "static"}


def as_prefix(text: str) -> IPv4Network:
    return IPv4Network("0.0.0.0/0" if text == "default" else text, strict=False)


def _pairs(text: str) -> dict[str, str]:
    words = text.split()
    return dict(pairwise(words))


def parse(output: Output, device: Device) -> bool:
    routes: list[Route] = []
    route = None
    for line in output.lines:
        if route and (hop := _NEXT_HOP.match(line)):
            if "dead" not in hop[1].split():
                route.hops.append(_hop(_pairs(hop[1])))
            continue
        route = None
        found = _ROUTE.match(line)
        if not found or _NEIGHBOUR.match(line) or " uid " in line:
            continue
        words = _pairs(found[3])
        if found[1] or {"dev", "via", "proto", "metric"} & set(words) or found[2] == "default":
            protocol = words.get("proto", "static")
            route = Route(
                prefix=as_prefix(found[2]),
                seen=output.quote(line),
                origin="connected" if protocol == "kernel" else _FRR_PROTOCOLS.get(protocol, protocol),
                hops=[_hop(words)] if "dev" in words and not found[1] else [],
                discards=bool(found[1]),
                metric=int(words["metric"][:12]) if re.fullmatch("[0-9]+", words.get("metric", "")) else 0,
                source=as_address(words.get("src", "")),
                table=words.get("table", "main"),
            )
            routes.append(route)
    is_every = bool(output.is_whole and _EVERY_ROUTE.search(output.command))
    if is_every and (routes or not output.first(re.compile("not found|rror|denied"))):
        device.fib = routes
        device.whole["fib"] = output.quote(f"{len(routes)} routes, and none that fits")
        return True
    device.fib += [route for route in routes if route.discards]
    return bool(routes)


def _hop(words: dict[str, str]) -> NextHop:
    return NextHop(as_address(words.get("via", "")), words.get("dev"))


def parse_rules(output: Output, device: Device) -> bool:
    device.policy_rules = [
        PolicyRule(
            seen,
            None if found[1] == "all" else as_prefix(found[1]),
            as_prefix(found[2]) if found[2] else None,
            found[4],
            is_understood=not found[3],
        )
        for found, seen in output.matches(_RULE)
    ]
    return bool(device.policy_rules)


def parse_neighbours(output: Output, device: Device) -> bool:
    port = next(iter(re.findall(r"neigh\w* (?:show )?dev (\w+)", output.command)), None)
    found = [
        Neighbour(seen, IPv4Address(line[1]), line[2] or port, line[3], line[4] == "PERMANENT")
        for line, seen in output.matches(_NEIGHBOUR)
    ]
    found += [
        Neighbour(seen, IPv4Address(line[1]), line[4], line[2], bool(re.search(r"\b(?:CM|PERM)\b", line[3])))
        for line, seen in output.matches(_ARP)
    ]
    device.neighbours += found
    return bool(found) or not any(output.lines)


def parse_bridge_table(output: Output, device: Device) -> bool:
    device.bridge_entries += [
        BridgeEntry(seen, found[1], found[2], is_fixed=found[3] == "static")
        for found, seen in output.matches(_BRIDGE_ENTRY)
        if found[3] != "permanent"
    ]
    return output.is_whole
