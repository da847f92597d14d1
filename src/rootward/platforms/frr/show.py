"""FRR's `show` commands."""

import re
from ipaddress import IPv4Address

from rootward.network.device import Adjacency, Advertisement, BgpSession, Citation, Device, NextHop, Route
from rootward.platforms.linux.routes import as_prefix
from rootward.platforms.output import IP, PREFIX, Output

_NO_DAEMON = re.compile(r"failed to connect to any daemons|^(zebra|bgpd|ospfd|isisd|ripd) is not running")
_ROUTE = re.compile(rf"([A-Za-z])([> ])([*qrbto ]) ?({PREFIX})(?: \[\d+/(\d{{1,10}})\])? (.*)")
_MORE_HOPS = re.compile(r"  ([* ]) {4,}(via .*|is directly .*|unreachable.*)")
_HOP = re.compile(rf"via ({IP})(?: \([^)]*\))?(?:, ([^\s,]+))?|directly connected, ([^\s,]+)")
_ORIGINS = {"K": "kernel", "C": "connected", "S": "static", "B": "bgp", "O": "ospf", "I": "isis", "R": "rip"}
_EVERY_ROUTE = re.compile(r"\bsh\w* ip ro\w*\s*(?:$|['\";])")
_LOCAL_AS = re.compile(r"BGP router identifier \S+ local AS number (\d{1,10})")
_SESSION = re.compile(r"\*?(?:[^\s(]+\()?([^\s()]+)\)?\s+4\s+(\d{1,10})(?:\s+\d+){5}\s+\S+\s+(\S+(?: \(\w+\))?)(.*)")
_NEIGHBOUR = re.compile(r"BGP neighbor is ([^\s,]+), remote AS (\d{1,10}), local AS (\d{1,10})")
_PATH = re.compile(rf" ?[VIN]?[*sdhSR ][>= ]?[i ]? {{0,3}}({PREFIX})?\s+(?:\S+\()?{IP}\)?(.*) [ie?]$")
_OSPF = re.compile(rf"({IP})\s+\d+\s+([\w-]+)/[\w-]+\s.*\s{IP}\s+([^\s:]+):{IP}")
_ISIS = re.compile(r"\s+(\S+)\s+(\S+)\s+[123]\s+(Up|Down|Initializing)\s")
_SEGMENT = re.compile(r"(\d{1,8})\s+L2\s+\S+\s+\d+\s+\d+\s+(\d{1,8})\s")
_AREA = re.compile(rf"\s*Area ID: ({IP})")


def parse(output: Output, device: Device) -> bool:
    parsers = (_daemons, _routes, _sessions, _session_details, _paths, _adjacencies, _areas, _segments)
    return any([parser(output, device) for parser in parsers])  # noqa: C419  One output may hold several tables.


def _daemons(output: Output, device: Device) -> bool:
    dead = {found[1] or "zebra": output.quote(line) for line in output.lines if (found := _NO_DAEMON.search(line))}
    device.dead_daemons |= dead
    return bool(dead)


def _routes(output: Output, device: Device) -> bool:
    if not output.first(re.compile("^Codes: K - kernel route")) and not output.first(re.compile(r"^[A-Z]>\* ")):
        return False
    routes: list[Route] = []
    for line in output.lines:
        if found := _ROUTE.match(line):
            origin, metric = _ORIGINS.get(found[1], found[1]), int(found[5] or 0)
            route = Route(prefix=as_prefix(found[4]), seen=output.quote(line), origin=origin, metric=metric)
            route.is_selected = found[2] == ">" or found[3] == "*"
            routes += [route] * (found[1] != "L")
            _add_hop(route, found[6])
        elif routes and (more := _MORE_HOPS.match(line)):
            _add_hop(routes[-1], more[2])
    if output.is_whole and _EVERY_ROUTE.search(output.command):
        device.rib = routes
        device.whole["rib"] = output.quote(f"{len(routes)} routes, and none that fits")
    elif "rib" not in device.whole:
        device.rib += routes
    return True


def _add_hop(route: Route, text: str) -> None:
    if text.startswith("unreachable"):
        route.discards = True
    elif "recursive" not in text and "inactive" not in text and (hop := _HOP.search(text)):
        route.hops.append(NextHop(IPv4Address(hop[1]) if hop[1] else None, hop[2] or hop[3]))


def _sessions(output: Output, device: Device) -> bool:
    is_summary, is_unicast = False, True
    for line in output.lines:
        if family := re.match(r"(\w+ \w+) Summary", line):
            is_unicast = family[1] == "IPv4 Unicast"
        elif local := _LOCAL_AS.match(line):
            device.asn = int(local[1])
        elif line.startswith("Neighbor ") and "PfxSnt" in line:
            is_summary = True
        elif is_summary and (row := _SESSION.match(line)) and (is_unicast or row[1] not in device.sessions):
            count = int(row[3][:12]) if re.fullmatch("[0-9]+", row[3]) else None
            remark = next((word for word in ("(Policy)", "NoNeg") if word in row[3] + row[4]), "")
            state = "Established" if count is not None or row[3].startswith(("(Policy)", "NoNeg")) else row[3]
            device.sessions[row[1]] = BgpSession(
                peer=row[1], seen=output.quote(line), asn=int(row[2]), state=state, received=count, remark=remark
            )
    nobody = output.first(re.compile("^% No BGP neighbors found|^% BGP instance not found"))
    if (is_summary or nobody) and output.is_whole:
        device.whole["bgp"] = nobody or output.quote(f"its BGP neighbours are {', '.join(device.sessions)}")
    return is_summary or bool(nobody)


def _session_details(output: Output, device: Device) -> bool:
    heading = None
    for line in output.lines:
        heading = _NEIGHBOUR.match(line) or heading
        if heading and (state := re.match(r"\s+BGP state = (\w+)", line)):
            device.asn, seen = int(heading[3]), output.quote(f"{heading[0]}, {state[0]}")
            session = BgpSession(peer=heading[1], seen=seen, asn=int(heading[2]), state=state[1])
            known = device.sessions.get(session.peer)
            device.sessions[session.peer] = known if known and known.is_up == session.is_up else session
    return heading is not None


def _paths(output: Output, device: Device) -> bool:
    column, prefix = 0, None
    for line in output.lines:
        if local := re.match(r"Default local pref \d+, local AS (\d{1,10})", line):
            device.asn = int(local[1])
        elif re.match(r"\s+Network\s+Next Hop.* Path", line):
            column = line.index(" Path")
        elif column and (row := _PATH.match(line)):
            prefix = as_prefix(row[1]) if row[1] else prefix
            path = tuple(map(int, re.findall(r"\d{1,10}", line[column:])))
            device.advertisements += [Advertisement(output.quote(line), prefix, path)] if prefix else []
    return bool(column)


def _adjacencies(output: Output, device: Device) -> bool:
    tables = {
        "ospf": output.first(re.compile(r"^Neighbor ID\s+Pri\s+State.*RXmtL")),
        "isis": output.first(re.compile(r"^\s+System Id\s+Interface\s+L\s+State")),
    }
    # Between two routers that are neither DR nor backup, 2-Way is the final state (RFC 2328, 10.4).
    found = [
        Adjacency(seen, "ospf", row[1], row[3], row[2], row[2] in ("Full", "2-Way"))
        for row, seen in output.matches(_OSPF)
    ]
    found += [Adjacency(seen, "isis", row[1], row[2], row[3], row[3] == "Up") for row, seen in output.matches(_ISIS)]
    for protocol in ("ospf", "isis"):
        if tables[protocol]:
            own = [each for each in found if each.protocol == protocol]
            device.adjacencies = [each for each in device.adjacencies if each.protocol != protocol] + own
            if output.is_whole and not re.search(r"nei\w* \S*\d", output.command):
                ports = ", ".join(dict.fromkeys(each.port for each in own))
                said = f"{protocol.upper()} neighbours only on {ports}" if own else f"no {protocol.upper()} neighbours"
                device.whole[protocol] = output.quote(said)
    return any(tables.values())


def _areas(output: Output, device: Device) -> bool:
    area = None
    for line in output.lines:
        area = _AREA.match(line) or area
        if area and (ports := re.match(r"\s*Number of interfaces in this area: Total: (\d{1,6})", line)):
            device.ospf_areas[int(IPv4Address(area[1]))] = (int(ports[1]), output.quote(f"{area[0]} {line}"))
    return bool(output.first(re.compile("OSPF Routing Process")))


def _segments(output: Output, device: Device) -> bool:
    for row, seen in output.matches(_SEGMENT):
        device.remote_vteps[int(row[1])] = (
            int(row[2]),
            Citation(seen.observation, f"VNI {row[1]}: {row[2]} remote VTEPs"),
        )
    return bool(output.first(re.compile(r"^VNI\s+Type\s+VxLAN IF")))
