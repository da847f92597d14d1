"""The files that configure a resolver, DNS, DHCP, a web server or a balancer, whole or as lines that grep picked."""

import re
from collections import defaultdict
from collections.abc import Callable
from ipaddress import IPv4Address, IPv4Network

from rootward.network.citation import Citation, Cited
from rootward.network.device import Device
from rootward.network.services import DhcpScope, Reservation, Resolver, ServiceFiles
from rootward.platforms.output import IP, MAC, Output

_DNSMASQ_OPTIONS = {"3": "router", "1": "netmask", "6": "dns-server"}
_DHCPD_OPTIONS = {"routers": "router", "subnet-mask": "netmask", "domain-name-servers": "dns-server"}


def parse(output: Output, device: Device) -> bool:
    by_file: defaultdict[str, list[Citation]] = defaultdict(list)
    named = [] if "grep -R" in output.command else re.findall(r"/etc/[\w./-]+", output.command)
    for line in output.lines:
        picked = re.match(r"(/etc/[\w./-]+):(.*)", line)
        if (text := (picked[2] if picked else line).strip()) and not text.startswith(("#", "cat:")):
            for name in [picked[1]] if picked else named:
                by_file[name].append(output.quote(text, line))
    files = device.files = device.files or ServiceFiles()
    was_read = "grep -RsH" in output.command and output.is_whole
    for name, lines in by_file.items():
        if reader := next((reader for pattern, reader in _READERS if re.search(pattern, name)), None):
            reader(lines, device, files)
            cited = [Citation(line.observation, f"{name}: {line.text}") for line in lines]
            files.lines += cited
            files.rate_limits += [line for line in cited if ": limit_rate" in line.text]
            was_read = True
    if device.dhcp_scopes and output.is_whole:
        subnets = ", ".join(str(scope.subnet) for scope in device.dhcp_scopes.rows if scope.has_range)
        device.dhcp_scopes.complete = output.quote(f"it has ranges for {subnets or 'no subnet'}")
    if was_read and output.is_whole and "/etc/resolv.conf" in output.command:
        servers = ", ".join(map(str, device.resolvers))
        device.resolvers.complete = output.quote(f"its resolvers are {servers}" if servers else "it has no resolver")
    return was_read


def _resolver(lines: list[Citation], device: Device, files: ServiceFiles) -> None:
    servers = [
        Resolver(line, IPv4Address(found[1])) for line in lines if (found := re.match(rf"nameserver ({IP})", line.text))
    ]
    if servers:
        device.resolvers.replace(servers, None)
    device.domains += [
        name for line in lines if re.match("(search|domain) ", line.text) for name in line.text.split()[1:]
    ]


def _hosts(lines: list[Citation], device: Device, files: ServiceFiles) -> None:
    for line in lines:
        if found := re.match(rf"({IP}) ([^#]+)", line.text):
            files.hosts |= dict.fromkeys(found[2].lower().split(), Cited(IPv4Address(found[1]), line))


def _zone(lines: list[Citation], device: Device, files: ServiceFiles) -> None:
    for line in lines:
        if found := re.match(rf"([\w.-]+) (?:\d+ )?IN A ({IP})", line.text):
            files.records[found[1].lower().rstrip(".")] = Cited(IPv4Address(found[2]), line)
            files.serves.setdefault("dns", line)


def _subnet(address: str, mask: str) -> IPv4Network | None:
    try:
        return IPv4Network(f"{address}/{mask}", strict=False)
    except ValueError:
        return None


def _dnsmasq(lines: list[Citation], device: Device, files: ServiceFiles) -> None:
    tagged: dict[str | None, list[DhcpScope]] = defaultdict(list)
    for line in sorted(lines, key=lambda line: not line.text.startswith("dhcp-range")):
        key, _, value = line.text.partition("=")
        addresses = re.findall(IP, value)
        tag = next(iter(re.findall(r"(?:set|tag):([\w-]+)", value)), None)
        if key in ("host-record", "address") and addresses:
            for name in re.findall(r"[A-Za-z][\w.-]*", value.partition(addresses[0])[0]):
                if (earlier := files.records.get(name.lower())) and str(earlier.value) != addresses[0]:
                    files.named_twice += [earlier.source, line]
                files.records[name.lower()] = Cited(IPv4Address(addresses[0]), line)
        elif key == "dhcp-range" and addresses:
            mask = next((each for each in addresses if each.startswith("255.")), "24")
            if subnet := _subnet(addresses[0], mask):
                device.dhcp_scopes.add(
                    DhcpScope(line, subnet, has_range=True, has_pool="static" not in value.split(","))
                )
                tagged[tag].append(device.dhcp_scopes.rows[-1])
        elif key == "dhcp-option" and addresses and (option := re.search(r"(?:option:([\w-]+)|\b(\d+)),\d+\.", value)):
            name, scopes = (
                option[1] or _DNSMASQ_OPTIONS.get(option[2], ""),
                tagged[tag] if tag else device.dhcp_scopes.rows,
            )
            replaced = [each.options[name].source for each in scopes if name in each.options]
            files.idle_options += [*replaced, line] if tag and (replaced or not scopes) else []
            for scope in scopes:
                scope.options[name] = Cited(IPv4Address(addresses[0]), line)
        elif key == "dhcp-host" and addresses:
            client = value.partition(",")[0].lower()
            mac = client if re.fullmatch(MAC, client) else None
            files.reservations[IPv4Address(addresses[0])] = Reservation(mac, line)
        elif key == "dhcp-relay" and addresses[1:]:
            files.relays.append((IPv4Address(addresses[0]), IPv4Address(addresses[1]), line))
        service = {"dhcp-range": "dhcp", "dhcp-relay": "relay", "host-record": "dns", "address": "dns", "server": "dns"}
        if key in service:
            files.serves.setdefault(service[key], line)


def _dhcpd(lines: list[Citation], device: Device, files: ServiceFiles) -> None:
    scope = None
    for line in lines:
        if (opened := re.match(rf"subnet ({IP}) netmask ({IP})", line.text)) and (subnet := _subnet(*opened.groups())):
            scope = DhcpScope(line, subnet, has_range=False)
            device.dhcp_scopes.add(scope)
            files.serves.setdefault("dhcp", line)
        elif scope and line.text.startswith("range "):
            scope.has_range = True
        elif scope and (option := re.match(rf"option ([\w-]+) ({IP})", line.text)) and option[1] in _DHCPD_OPTIONS:
            scope.options[_DHCPD_OPTIONS[option[1]]] = Cited(IPv4Address(option[2]), line)


def _web(lines: list[Citation], device: Device, files: ServiceFiles) -> None:
    for line in lines:
        if backend := re.match(rf"server (?:\S+ )?({IP})(?::(\d{{1,5}}))?", line.text):
            files.backends.append((IPv4Address(backend[1]), int(backend[2] or 80), line))
            files.serves.setdefault("balancer", line)
        elif re.match(r"(?:listen|bind) ", line.text):
            files.serves.setdefault("web", line)
            if port := re.match(r"\w+ (?:\S*:)?(\d{1,5})(?![\d.])", line.text):
                files.web_ports[int(port[1])] = line
        elif root := re.match(r"root (/[^\s;]*)", line.text):
            files.web_root = files.web_root or root[1].rstrip("/")


def _wireguard(lines: list[Citation], device: Device, files: ServiceFiles) -> None:
    ports = (re.match(r"ListenPort ?= ?(\d{1,5})$", line.text) for line in lines)
    files.tunnel_ports |= {int(found[1]) for found in ports if found}


_READERS: tuple[tuple[str, Callable[[list[Citation], Device, ServiceFiles], None]], ...] = (
    (r"/resolv\.conf$", _resolver),
    (r"^/etc/hosts$", _hosts),
    (r"^/etc/dnsmasq", _dnsmasq),
    (r"/dhcpd\.conf$", _dhcpd),
    (r"^/etc/bind/(?:zones/)?db\.(?!.*(?:\.bak|\.old|\.orig)$)", _zone),
    (r"^/etc/(?:nginx|haproxy)/", _web),
    (r"^/etc/wireguard/", _wireguard),
)


def parse_large_files(output: Output, device: Device) -> bool:
    root = device.files.web_root if device.files else None
    if root:
        device.large_files = sorted(line.removeprefix(root) for line in output.lines if line.startswith(f"{root}/"))
    return root is not None
