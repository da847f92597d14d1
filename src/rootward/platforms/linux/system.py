"""Sockets, tracked connections, processes, units, kernel settings and logs."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple

from rootward.network.device import Citation, Device
from rootward.platforms.output import DECIMAL, IP, NUMBER, Output
from rootward.platforms.probes.arguments import as_address


class Socket(NamedTuple):
    seen: Citation
    protocol: str
    state: str
    """LISTEN, ESTAB, SYN-RECV and so on, as ss spells them. A bound UDP socket listens."""
    waiting: int
    """For a listener, the connections that its program has not yet accepted."""
    unsent: int
    """For a listener as ss shows it, the most that may wait."""
    address: IPv4Address | None
    """None for any address."""
    port: int
    peer: IPv4Address | None
    peer_port: int | None
    program: str

    @property
    def is_local(self) -> bool:
        return self.address is not None and self.address.is_loopback


class Process(NamedTuple):
    seen: Citation
    name: str
    state: str
    cpu: float | None
    """In percent, if the table gives it."""
    arguments: str


_END = r"([^\s%]+)(?:%[^\s:]+)?:(\d{1,5}|\*)(?!\S)"
_SS = re.compile(rf"(?:(tcp|udp)\s+)?([A-Z][A-Z0-9-]+)\s+({NUMBER})\s+({NUMBER})\s+{_END}\s+{_END}(.*)")
_NETSTAT = re.compile(
    rf"(tcp|udp)6?\s+({NUMBER})\s+({NUMBER})\s+(\S+):(\d{{1,5}})\s+(\S+):(\d{{1,5}}|\*)\s*((?:[A-Z][A-Z_12]*)?)(.*)"
)
_STATES = {"ESTABLISHED": "ESTAB", "UNCONN": "LISTEN", "": "LISTEN"}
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
    heading = output.first(re.compile(r"Recv-Q"))
    if heading and output.is_whole and set("al") & set(options) and "n" in options and "t" in options:
        ports = sorted({each.port for each in sockets if each.state == "LISTEN" and not each.is_local})
        said = output.quote(f"it listens on {', '.join(map(str, ports)) or 'no port'}")
        device.whole["listeners"] = said
        device.whole |= {"udp_listeners": said} if "u" in options else {}
    return bool(heading or sockets)


def _socket(seen: Citation, protocol: str, state: str, fields: tuple[str, ...], rest: str) -> Socket:
    waiting, unsent, address, port, peer, peer_port = fields
    program = re.search(r'\(\("([^"]+)"|\d+/(\S+)', rest)

    def plain(text: str) -> IPv4Address | None:
        found = as_address(text.strip("[]").removeprefix("::ffff:").replace("::1", "127.0.0.1"))
        return found if found and not found.is_unspecified else None

    return Socket(
        seen,
        protocol,
        _STATES.get(state, state.replace("_", "-")),
        int(waiting),
        int(unsent),
        plain(address),
        int(port),
        plain(peer),
        None if peer_port == "*" else int(peer_port),
        (program[1] or program[2]) if program else "",
    )


def parse_translations(output: Output, device: Device) -> bool:
    device.translations += [(IPv4Address(row[1]), int(row[2]), seen) for row, seen in output.matches(_CONNECTION)]
    if (total := output.first(re.compile("flow entries have been shown"))) and output.is_whole:
        device.whole["translations"] = total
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
            processes.append(Process(output.quote(line), _name(cells[-1]), row.get("STAT", "")[:1], cpu, cells[-1]))
    if processes and output.is_whole and re.search(r"\bps (?:-?a\w*x|-[eA])", output.command):
        device.processes = processes
        names = ", ".join(dict.fromkeys(process.name for process in processes))
        device.whole["processes"] = output.quote(f"its processes are {names}"[:300])
    else:
        device.processes += processes
    return bool(processes)


def _name(command: str) -> str:
    words = [word.rpartition("/")[2].strip("[]:") for word in command.split() if not word.startswith("-")] or [""]
    is_script = _INTERPRETERS.fullmatch(words[0]) and words[1:] and " -c" not in command
    return words[1] if is_script else words[0]


def parse_units(output: Output, device: Device) -> bool:
    name = ""
    for line in output.lines:
        if heading := re.match(r"(?:\S )?([\w@.-]+)\.service - ", line):
            name = heading[1]
        elif name and (state := re.match(r"\s*Active: (\w+)", line)):
            device.units[name] = (state[1] == "active", output.quote(f"{name}: {line}"))
    return bool(name)


def parse_settings(output: Output, device: Device) -> bool:
    found = {row[1]: (" ".join(row[2].split()), seen) for row, seen in output.matches(_SETTING)}
    if (file := re.fullmatch(r"cat /proc/sys/(net/[\w/]+)", output.command)) and len(output.lines) == 1:
        name = file[1].replace("/", ".")
        found[name] = (" ".join(output.lines[0].split()), output.quote(f"{name} = {output.lines[0]}"))
    device.settings |= found
    return bool(found)


def parse_protocol_counters(output: Output, device: Device) -> bool:
    rows = [line.split() for line in output.lines if re.match(r"(?:Ip|Icmp|Tcp|Udp): ", line)]
    counts = [
        int(value)
        for names, values in zip(rows[::2], rows[1::2], strict=False)
        for name, value in zip(names, values, strict=False)
        if name in ("InHdrErrors", "InCsumErrors") and re.fullmatch(NUMBER, value)
    ]
    if counts:
        device.checksum_errors.append((sum(counts), output.quote(f"{sum(counts)} packets came with a bad checksum")))
    return bool(counts)


def parse_log(output: Output, device: Device) -> bool:
    device.log += [output.quote(line) for line in output.lines if line and not line.startswith("tail: ")]
    return True
