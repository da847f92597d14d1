"""FRR's `show` commands."""

import re
from collections import defaultdict
from ipaddress import IPv4Address

from rootward.network.addresses import DEFAULT_VRF, Family, as_ip, as_prefix, family_of
from rootward.network.citation import Citation, Cited
from rootward.network.device import Device
from rootward.network.protocols import Adjacency, BgpPath, BgpSession, BgpState, Igp, NoRoutes
from rootward.network.routes import NextHop, Route
from rootward.platforms.bgp_words import bgp_family, bgp_state
from rootward.platforms.output import IP, IPV6, PREFIX, Output

_NO_DAEMON = re.compile(r"failed to connect to any daemons|^(zebra|bgpd|ospfd|isisd|ripd) is not running")
_ROUTE = re.compile(rf"([A-Za-z])([> ])([*qrbto ]) ?({PREFIX}|{IPV6}/\d{{1,3}})(?: \[\d+/(\d{{1,10}})\])? (.*)")
_MORE_HOPS = re.compile(r"  ([* ]) {4,}(via .*|is directly .*|unreachable.*)")
_HOP = re.compile(rf"via ({IP}|{IPV6})(?: \([^)]*\))?(?:, ([^\s,]+))?|directly connected, ([^\s,]+)")
_ORIGINS = {"K": "kernel", "C": "connected", "S": "static", "B": "bgp", "O": "ospf", "I": "isis", "R": "rip"}
_EVERY_ROUTE = re.compile(r"\bsh\w* (ip|ipv6) ro\w*(?: vrf ([\w.-]+))?\s*(?:$|['\";])")
_NAMED_VRF = re.compile(r"\bsh\w* [^'\";]*?\bvrf (?!all\b)([\w.-]+)")
_ROUTES_OF = re.compile(r"(?:IPv[46] unicast )?VRF (\S+):$")
_SUMMARY_OF = re.compile(r"(\w+ [\w ]+?) Summary(?: \(VRF (\S+)\))?")
_LOCAL_AS = re.compile(r"BGP router identifier \S+ local AS number (\d{1,10})(?: VRF (\S+))?")
_SESSION = re.compile(r"\*?(?:[^\s(]+\()?([^\s()]+)\)?\s+4\s+(\d{1,10})(?:\s+\d+){5}\s+\S+\s+(\S+(?: \(\w+\))?)(.*)")
_NEIGHBOUR = re.compile(r"BGP neighbor is ([^\s,]+), remote AS (\d{1,10}), local AS (\d{1,10})")
_PATH = re.compile(
    rf" ?[VIN]?[*sdhSR ][>= ]?[i ]? {{0,3}}({PREFIX}|{IPV6}/\d{{1,3}})?\s+(?:\S+\()?(?:{IP}|{IPV6})\)?(.*) [ie?]$"
)
_OSPF = re.compile(rf"({IP})\s+\d+\s+([\w-]+)/[\w-]+\s.*\s{IP}\s+([^\s:]+):{IP}")
_ISIS = re.compile(r"\s+(\S+)\s+(\S+)\s+[123]\s+(Up|Down|Initializing)\s")
_SEGMENT = re.compile(r"(\d{1,8})\s+L2\s+\S+\s+\d+\s+\d+\s+(\d{1,8})\s")
_AREA = re.compile(rf"\s*Area ID: ({IP})")


def parse(output: Output, device: Device) -> bool:
    parsers = (_daemons, _routes, _sessions, _session_details, _paths, _adjacencies, _areas, _segments)
    return any([parser(output, device) for parser in parsers])  # noqa: C419  One output may hold several tables.


def _daemons(output: Output, device: Device) -> bool:
    dead = {found[1] or "zebra": output.quote(line) for line in output.lines if (found := _NO_DAEMON.search(line))}
    device.absent_daemons |= dead
    return bool(dead)


def _named_vrf(output: Output) -> str:
    """That of the lines with no heading that names one."""
    named = _NAMED_VRF.findall(output.command)
    return str(named[0]) if named and len(named) == len(re.findall(r"\bsh\w* ", output.command)) else DEFAULT_VRF


def _routes(output: Output, device: Device) -> bool:
    if not output.first(re.compile("^Codes: K - kernel route")) and not output.first(re.compile(r"^[A-Z]>\* ")):
        return False
    tables: defaultdict[tuple[str, Family], list[Route]] = defaultdict(list)
    route, vrf = None, _named_vrf(output)
    for line in output.lines:
        if (found := _ROUTE.match(line)) and (prefix := as_prefix(found[4])):
            origin, metric = _ORIGINS.get(found[1], found[1]), int(found[5] or 0)
            route = Route(prefix=prefix, source=output.quote(line), origin=origin, metric=metric, vrf=vrf)
            route.is_selected = found[2] == ">" or found[3] == "*"
            if found[1] != "L":
                tables[vrf, family_of(prefix)].append(route)
            _add_hop(route, found[6])
        elif route and (more := _MORE_HOPS.match(line)):
            _add_hop(route, more[2])
        elif heading := _ROUTES_OF.match(line):
            vrf = heading[1]
        elif line.startswith("Codes: "):
            vrf = _named_vrf(output)
    listed: set[tuple[str, Family]] = set()
    if output.is_whole:
        for word, name in _EVERY_ROUTE.findall(output.command):
            family: Family = "ipv4" if word == "ip" else "ipv6"
            listed |= {key for key in tables if key[1] == family} if name == "all" else {(name or DEFAULT_VRF, family)}
    for key in sorted({*tables, *listed}):
        rib = device.vrf(*key).rib
        if key in listed:
            rib.replace(tables[key], output.quote(f"{len(tables[key])} routes, and none that fits"))
        elif not rib.complete:
            rib.extend(tables[key])
    return True


def _add_hop(route: Route, text: str) -> None:
    if text.startswith("unreachable"):
        route.discards = True
    elif "recursive" not in text and "inactive" not in text and (hop := _HOP.search(text)):
        route.hops.append(NextHop(as_ip(hop[1]) if hop[1] else None, hop[2] or hop[3]))


def _sessions(output: Output, device: Device) -> bool:
    tables: dict[tuple[str, Family], list[BgpSession]] = {}
    family: Family = "ipv4"
    vrf = named = _named_vrf(output)
    for line in output.lines:
        if heading := _SUMMARY_OF.match(line):
            family, vrf = bgp_family(heading[1]), heading[2] or named
        elif local := _LOCAL_AS.match(line):
            vrf = local[2] or vrf
            if vrf == DEFAULT_VRF:
                device.asn = int(local[1])
        elif line.startswith("Neighbor ") and "PfxSnt" in line:
            tables.setdefault((vrf, family), [])
        elif (vrf, family) in tables and (row := _SESSION.match(line)):
            tables[vrf, family].append(_session(row, output.quote(line), vrf, family))
    nobody = output.first(re.compile("^% No BGP neighbors found|^% BGP instance not found"))
    if (tables or nobody) and not re.search(r"\b(?:ipv6|l2vpn)\b", output.command):
        tables.setdefault((named, "ipv4"), [])  # A family with no peer gets no section.
    for key, sessions in tables.items():
        table = device.vrf(*key).bgp
        table.update(sessions)
        if output.is_whole:
            table.complete = output.quote(f"its BGP neighbours are {', '.join(table)}") if table else nobody
            table.complete = table.complete or output.quote(f"no BGP neighbour for {key[1]}")
    return bool(tables or nobody)


def _session(row: re.Match[str], source: Citation, vrf: str, family: Family) -> BgpSession:
    session = BgpSession(peer=row[1], source=source, asn=int(row[2]), state=bgp_state(row[3]), vrf=vrf, family=family)
    if re.fullmatch("[0-9]+", row[3]):
        session.received = int(row[3][:12])
    if session.received is not None or row[3].startswith(("(Policy)", "NoNeg")):
        session.state = BgpState.ESTABLISHED
    if "(Policy)" in row[3] + row[4]:
        session.no_routes = NoRoutes.NO_POLICY
    elif "NoNeg" in row[3] + row[4]:
        session.no_routes = NoRoutes.NOT_NEGOTIATED
    return session


def _session_details(output: Output, device: Device) -> bool:
    heading, vrf = None, _named_vrf(output)
    for line in output.lines:
        heading = _NEIGHBOUR.match(line) or heading
        if heading and (state := re.match(r"\s+BGP state = (\w+)", line)):
            if vrf == DEFAULT_VRF:
                device.asn = int(heading[3])
            source = output.quote(f"{heading[0]}, {state[0]}")
            family: Family = "ipv6" if ":" in heading[1] else "ipv4"
            session = BgpSession(
                peer=heading[1], source=source, asn=int(heading[2]), state=bgp_state(state[1]), vrf=vrf, family=family
            )
            table = device.vrf(vrf, family).bgp
            if session.peer not in table or table[session.peer].is_up != session.is_up:
                table.update([session])
    return heading is not None


def _paths(output: Output, device: Device) -> bool:
    column, prefix, vrf = 0, None, _named_vrf(output)
    for line in output.lines:
        if local := re.match(r"Default local pref \d+, local AS (\d{1,10})", line):
            if vrf == DEFAULT_VRF:
                device.asn = int(local[1])
        elif instance := re.match(r"Instance (\S+):$", line):
            vrf = instance[1]
        elif re.match(r"\s+Network\s+Next Hop.* Path", line):
            column = line.index(" Path")
        elif column and (row := _PATH.match(line)) and (prefix := as_prefix(row[1]) if row[1] else prefix):
            path = tuple(map(int, re.findall(r"\d{1,10}", line[column:])))
            is_local = not path and " 32768" in line  # The weight that FRR gives its own routes.
            device.vrf(vrf, family_of(prefix)).bgp_paths.append(BgpPath(output.quote(line), prefix, path, is_local))
    return bool(column)


def _adjacencies(output: Output, device: Device) -> bool:
    tables: dict[tuple[str, Igp], list[Adjacency]] = {}
    vrf = _named_vrf(output)
    for line in output.lines:
        if heading := re.match(r"VRF Name: (\S+)", line):
            vrf = heading[1]
        elif re.match(r"Neighbor ID\s+Pri\s+State.*RXmtL", line):
            tables.setdefault((vrf, "ospf"), [])
        elif re.match(r"\s+System Id\s+Interface\s+L\s+State", line):
            tables.setdefault((vrf, "isis"), [])
        elif (vrf, "ospf") in tables and (row := _OSPF.match(line)):
            # Between two routers that are neither DR nor backup, 2-Way is the final state (RFC 2328, 10.4).
            is_up, is_exchanging = row[2] in ("Full", "2-Way"), row[2] in ("ExStart", "Exchange")
            found = Adjacency(output.quote(line), "ospf", row[1], row[3], row[2], is_up, is_exchanging)
            tables[vrf, "ospf"].append(found)
        elif (vrf, "isis") in tables and (row := _ISIS.match(line)):
            tables[vrf, "isis"].append(Adjacency(output.quote(line), "isis", row[1], row[2], row[3], row[3] == "Up"))
    for (name, protocol), rows in tables.items():
        table = device.vrf(name).ospf if protocol == "ospf" else device.vrf(name).isis
        complete = table.complete
        if output.is_whole and not re.search(r"nei\w* \S*\d", output.command):
            ports, label = ", ".join(dict.fromkeys(each.port for each in rows)), protocol.upper()
            complete = output.quote(f"{label} neighbours only on {ports}" if rows else f"no {label} neighbours")
        table.replace(rows, complete)
    return bool(tables)


def _areas(output: Output, device: Device) -> bool:
    area = None
    for line in output.lines:
        area = _AREA.match(line) or area
        if area and (ports := re.match(r"\s*Number of interfaces in this area: Total: (\d{1,6})", line)):
            device.ospf_areas[int(IPv4Address(area[1]))] = Cited(int(ports[1]), output.quote(f"{area[0]} {line}"))
    return bool(output.first(re.compile("OSPF Routing Process")))


def _segments(output: Output, device: Device) -> bool:
    for row, seen in output.matches(_SEGMENT):
        device.remote_vteps[int(row[1])] = Cited(
            int(row[2]),
            Citation(seen.observation, f"VNI {row[1]}: {row[2]} remote VTEPs"),
        )
    return bool(output.first(re.compile(r"^VNI\s+Type\s+VxLAN IF")))
