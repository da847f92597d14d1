"""Sockets, tracked connections, processes, units, kernel settings and logs."""

import re
from ipaddress import IPv4Address

from rootward.network.acls import NatSession
from rootward.network.addresses import as_ipv4
from rootward.network.citation import Citation, Cited
from rootward.network.device import Device
from rootward.network.hosts import IpStack, Process, ProcessState, Socket, SocketState
from rootward.platforms.output import DECIMAL, IP, NUMBER, Output

_END = r"([^\s%]+)(?:%[^\s:]+)?:(\d{1,5}|\*)(?!\S)"
_SS = re.compile(rf"(?:(tcp|udp)\s+)?([A-Z][A-Z0-9-]+)\s+({NUMBER})\s+({NUMBER})\s+{_END}\s+{_END}(.*)")
_NETSTAT = re.compile(
    rf"(tcp|udp)6?\s+({NUMBER})\s+({NUMBER})\s+(\S+):(\d{{1,5}})\s+(\S+):(\d{{1,5}}|\*)\s*((?:[A-Z][A-Z_12]*)?)(.*)"
)
_SOCKET_STATES: dict[str, SocketState] = {
    "LISTEN": "listening",
    "UNCONN": "listening",
    "": "listening",
    "ESTAB": "established",
    "ESTABLISHED": "established",
    "SYN-RECV": "half_open",
    "SYN_RECV": "half_open",
}
_PROCESS_STATES: dict[str, ProcessState] = {"R": "running", "T": "stopped", "Z": "ended"}
_PROGRAMS = {
    "dns": ("named", "dnsmasq", "unbound", "coredns", "pdns_server"),
    "dhcp": ("dhcpd", "dnsmasq", "kea-dhcp4", "dhcrelay"),
    "web": ("nginx", "apache2", "httpd", "haproxy", "caddy"),
    "dhcp_client": ("udhcpc", "dhclient", "dhcpcd"),
    "probe": ("ps", "ss", "ip", "nft", "tc", "grep", "sysctl"),
}
_UNITS = {"named": "dns", "bind9": "dns", "unbound": "dns"}
_UNITS |= {"isc-dhcp-server": "dhcp", "dhcpd": "dhcp", "kea-dhcp4": "dhcp"}
_TROUBLE = re.compile(r"error|fail|denied|full|exceed", re.IGNORECASE)
_CONNECTION = re.compile(rf"tcp\s+6 .*?src=({IP}) dst={IP} sport=(\d{{1,5}})")
_INTERPRETERS = re.compile(r"busybox|python[\d.]*|(?:ba|da)?sh|java|perl|node")
_SETTING = re.compile(r"(net\.[\w./-]+) = (.*)")


def parse_sockets(output: Output, device: Device) -> bool:
    options = "".join(re.findall(r"\b(?:ss|netstat)((?: -\w+)+)", output.command))
    sockets = [
        _socket(seen, row[1] or ("udp" if row[2] == "UNCONN" else "tcp"), row[2], row.groups()[2:8], row[9])
        for row, seen in output.matches(_SS)
        if row[6] != "*"
    ]
    sockets += [_socket(seen, row[1], row[8], row.groups()[1:7], row[9]) for row, seen in output.matches(_NETSTAT)]
    device.sockets += sockets
    listeners = [each for each in sockets if each.state == "listening" and not each.is_local]
    device.tcp_listeners.extend(each for each in listeners if each.protocol == "tcp")
    device.udp_listeners.extend(each for each in listeners if each.protocol == "udp")
    heading = output.first(re.compile(r"Recv-Q"))
    if heading and output.is_whole and set("al") & set(options) and "n" in options and "t" in options:
        ports = sorted({each.port for each in listeners})
        said = output.quote(f"it listens on {', '.join(map(str, ports)) or 'no port'}")
        device.tcp_listeners.complete = said
        if "u" in options:
            device.udp_listeners.complete = said
    return bool(heading or sockets)


def _socket(seen: Citation, protocol: str, state: str, fields: tuple[str, ...], rest: str) -> Socket:
    waiting, unsent, address, port, peer, peer_port = fields
    program = re.search(r'\(\("([^"]+)"|\d+/(\S+)', rest)

    def plain(text: str) -> IPv4Address | None:
        found = as_ipv4(text.strip("[]").removeprefix("::ffff:").replace("::1", "127.0.0.1"))
        return found if found and not found.is_unspecified else None

    return Socket(
        seen,
        protocol,
        _SOCKET_STATES.get(state, "other"),
        int(waiting),
        int(unsent),
        plain(address),
        int(port),
        plain(peer),
        None if peer_port == "*" else int(peer_port),
        (program[1] or program[2]) if program else "",
    )


def parse_translations(output: Output, device: Device) -> bool:
    device.nat_sessions.extend(
        NatSession(seen, IPv4Address(row[1]), int(row[2])) for row, seen in output.matches(_CONNECTION)
    )
    if (total := output.first(re.compile("flow entries have been shown"))) and output.is_whole:
        device.nat_sessions.complete = total
    return total is not None


def parse_processes(output: Output, device: Device) -> bool:
    columns: list[str] = []
    processes = []
    for line in output.lines:
        cells = line.split(None, len(columns) - 1)
        if "PID" in line.split() and line.endswith(("COMMAND", "CMD")):
            columns = line.split()
        elif columns and len(cells) == len(columns):
            row = dict(zip(columns, cells, strict=True))
            cpu = float(row["%CPU"]) if re.fullmatch(DECIMAL, row.get("%CPU", "")) else None
            name, state = _name(cells[-1]), _PROCESS_STATES.get(row.get("STAT", "")[:1], "sleeping")
            roles = frozenset(role for role, programs in _PROGRAMS.items() if name in programs)
            processes.append(Process(output.quote(line), name, state, cpu, cells[-1], roles))
    if processes and output.is_whole and re.search(r"\bps (?:-?a\w*x|-[eA])", output.command):
        names = ", ".join(dict.fromkeys(process.name for process in processes))
        device.processes.replace(processes, output.quote(f"its processes are {names}"[:300]))
    else:
        device.processes.extend(processes)
    return bool(processes)


def _name(command: str) -> str:
    words = [word.rpartition("/")[2].strip("[]:") for word in command.split() if not word.startswith("-")] or [""]
    is_script = _INTERPRETERS.fullmatch(words[0]) and words[1:] and " -c" not in command
    return words[1] if is_script else words[0]


def parse_units(output: Output, device: Device) -> bool:
    name = ""
    states: dict[str, Cited[bool]] = {}
    for line in output.lines:
        if heading := re.match(r"(?:\S )?([\w@.-]+)\.service - ", line):
            name = heading[1]
        elif name in _UNITS and (state := re.match(r"\s*Active: (\w+)", line)):
            is_active, service = state[1] == "active", _UNITS[name]
            # bind9 is only an alias of named, and may show as inactive while that runs.
            if is_active or (service not in states and name != "bind9"):
                states[service] = Cited(is_active, output.quote(f"{name}: {line}"))
    device.service_states |= states
    return bool(name)


def parse_settings(output: Output, device: Device) -> bool:
    found = {row[1]: Cited(" ".join(row[2].split()), seen) for row, seen in output.matches(_SETTING)}
    if (file := re.fullmatch(r"cat /proc/sys/(net/[\w/]+)", output.command)) and len(output.lines) == 1:
        name = file[1].replace("/", ".")
        found[name] = Cited(" ".join(output.lines[0].split()), output.quote(f"{name} = {output.lines[0]}"))
    device.stack.settings |= found
    for name, (value, source) in found.items():
        _read_setting(device.stack, name, value.rpartition(" ")[2], source)
    return bool(found)


def _read_setting(stack: IpStack, name: str, last_word: str, source: Citation) -> None:
    if not re.fullmatch("[0-9]{1,20}", last_word):
        return
    number = int(last_word)
    match name:
        case "net.ipv4.ip_forward":
            stack.forwards = Cited(number != 0, source)
        case "net.ipv4.icmp_echo_ignore_all":
            stack.ignores_pings = Cited(number != 0, source)
        case "net.ipv4.tcp_rmem":
            stack.max_receive_window = Cited(number, source)
        case "net.netfilter.nf_conntrack_tcp_timeout_established":
            stack.idle_connection_timeout = Cited(number, source)


def parse_protocol_counters(output: Output, device: Device) -> bool:
    rows = [line.split() for line in output.lines if re.match(r"(?:Ip|Icmp|Tcp|Udp): ", line)]
    counts = [
        int(value)
        for names, values in zip(rows[::2], rows[1::2], strict=False)
        for name, value in zip(names, values, strict=False)
        if name in ("InHdrErrors", "InCsumErrors") and re.fullmatch(NUMBER, value)
    ]
    if counts:
        device.checksum_errors.append(
            Cited(sum(counts), output.quote(f"{sum(counts)} packets came with a bad checksum"))
        )
    return bool(counts)


def parse_log(output: Output, device: Device) -> bool:
    lines = (line for line in output.lines if not line.startswith("tail: "))
    device.logged_errors += [output.quote(line) for line in lines if _TROUBLE.search(line)]
    return True
