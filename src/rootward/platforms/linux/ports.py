"""`ip address`, `ip link`, `ifconfig` and `ethtool`."""

import re
from ipaddress import IPv4Address, IPv4Interface

from rootward.network.device import Citation, Counters, Device, Port
from rootward.platforms.output import IP, MAC, NUMBER, PREFIX, Output

_HEADING = re.compile(r"(?:Deleted )?\d+: ([^\s:@]+)(?:@\S+)?: <([A-Z_,-]*)> mtu (\d{1,6})(.*)")
_IFCONFIG = re.compile(r"([^\s:]+): flags=\d+<([A-Z_,-]*)>\s+mtu (\d{1,6})()")
_BRIEF = re.compile(r"([^\s:@]+)(?:@\S+)?\s+(UP|DOWN|UNKNOWN|LOWERLAYERDOWN)(?:\s+(.*))?$")
_ONE_LINE = re.compile(rf"\d+: ([^\s:]+)\s+inet ({PREFIX})(.*)")
_INET = re.compile(rf"\s+inet ({PREFIX})(.*)|\s+inet ({IP})\s+netmask ({IP})")
_ETHER = re.compile(rf"(?:link/)?ether ({MAC})(?:.* permaddr ({MAC}))?")
_FIGURES = re.compile(rf"\s+{NUMBER}\s+({NUMBER})\s+({NUMBER})\s+{NUMBER}")
_KIND = re.compile(r"\s+(veth|bridge|vxlan|vlan|bond|wireguard|tun|dummy|vrf|gre|macvlan|openvswitch)\b")
_SWITCHES = "state|learning|flood|isolated|locked|hairpin|bcast_flood|proxy_arp|neigh_suppress"
_TRAITS = {
    "bridge_slave": re.compile(rf"\b({_SWITCHES}) (\w+)"),
    "bridge": re.compile(r"\b(stp_state|vlan_filtering|ageing_time) (\w+)"),
    "vxlan": re.compile(r"\b(dstport|ttl) (\w+)"),
}
_EVERY_PORT = re.compile(
    r"\bip(?: -\w+)* (a|addr?|address|l|link)(?: (?:show|sh|s|list))?\s*(?:$|[;&|'\"]|2>)|\b(ifconfig) -a\b"
)


def parse(output: Output, device: Device) -> bool:
    port, direction, received, errors = None, "", 0, 0
    found: dict[str, Port] = {}
    for line in output.lines:
        if heading := _HEADING.match(line) or _IFCONFIG.match(line):
            port = _take_heading(heading, output.quote(line), device, is_new_look=heading[1] not in found)
            port.states += [(port.is_up, port.seen)] * (port.name not in found or "monitor" in output.command)
            found[port.name] = port
        elif brief := _ONE_LINE.match(line) or ("-br" in output.command and _BRIEF.match(line)):
            found[brief[1]] = _take_brief(brief, output.quote(line), device)
            continue
        if not port or (not heading and not line.startswith((" ", "\t"))):
            port = None
        elif inet := _INET.match(line):
            _take_address(port, inet[1] or f"{inet[3]}/{inet[4]}", inet[2] or "", output.quote(line))
        elif ether := _ETHER.search(line):
            port.mac, port.burnt_in_mac = ether[1], ether[2]
            port.traits["address"] = (ether[1], output.quote(f"{port.name}: {ether[0]}"))
        elif line.lstrip().startswith(("RX:", "TX:")):
            direction = line.lstrip()[:2]
        elif direction and (figures := _FIGURES.match(line)):
            if direction == "RX":
                received, errors = int(figures[1]), int(figures[2])
            else:
                said = f"{port.name}: RX {received} packets, {errors} errors; TX {figures[1]} packets"
                port.counters.append(Counters(output.quote(said), received, int(figures[1]), errors))
            direction = ""
        elif not heading:
            _take_details(port, line, output)
    if found and output.is_whole and (listings := _EVERY_PORT.findall(output.command)):
        names = output.quote(f"its ports are {', '.join(found)}")
        # `ip -4 address` leaves out the ports that have no address.
        if not re.search(r"\bip(?: -\w+)* -[46o] ", output.command):
            device.whole["ports"] = names
        if any(not listed.startswith("l") for listed, _ in listings):
            device.whole["addresses"] = names
    return bool(found) or "monitor" in output.command


def _port(device: Device, name: str, seen: Citation) -> Port:
    return device.ports.setdefault(name, Port(name=name, seen=seen))


def _take_heading(heading: re.Match[str], seen: Citation, device: Device, is_new_look: bool) -> Port:
    flags, rest = heading[2].split(","), heading[4]
    port = _port(device, heading[1], seen)
    if is_new_look or rest:
        port.seen = Citation(seen.observation, re.sub(r" (?:mode \w+ )?group .*", "", seen.text))
    port.mtu = int(heading[3])
    port.is_enabled, port.has_carrier = "UP" in flags, bool({"LOWER_UP", "RUNNING"} & set(flags))
    if rest:
        words = dict(zip(rest.split(), rest.split()[1:], strict=False))
        port.master, port.discipline = words.get("master"), words.get("qdisc")
        if "BROADCAST" in flags:
            port.traits["arp"] = ("off" if "NOARP" in flags else "on", port.seen)
        if "xdp" in rest:
            port.traits["xdp"] = ("on", port.seen)
    return port


def _take_brief(found: re.Match[str], seen: Citation, device: Device) -> Port:
    port = _port(device, found[1], seen)
    if found.re is _BRIEF:
        flags = re.search(r"<(.*)>", seen.text)
        port.seen, port.has_carrier = seen, found[2] in ("UP", "UNKNOWN")
        port.is_enabled = "UP" in flags[1].split(",") if flags else True
        port.states.append((port.is_up, seen))
        port.mac = next(iter(re.findall(MAC, seen.text)), port.mac)
    for address in re.findall(PREFIX, seen.text):
        _take_address(port, address, seen.text, seen)
    return port


def _take_address(port: Port, text: str, rest: str, seen: Citation) -> None:
    try:
        address = IPv4Interface(text)
    except ValueError:  # A mask with holes in it.
        return
    if not address.is_loopback:
        port.addresses[address] = seen
        port.is_leased = port.is_leased or " dynamic" in rest


def _take_details(port: Port, line: str, output: Output) -> None:
    if kind := _KIND.match(line):
        port.kind = kind[1]
    word = line.split()[0] if line.strip() else ""
    for name, value in _TRAITS[word].findall(line) if word in _TRAITS else ():
        port.traits[f"{word} {name}"] = (value, output.quote(f"{port.name}: {word} {name} {value}"))
    if vxlan := re.match(r"\s+vxlan id (\d{1,8})", line):
        port.vni = int(vxlan[1])
        port.traits["vni"] = (vxlan[1], output.quote(f"{port.name}: {vxlan[0]}"))
        if local := re.search(rf" local ({IP})", line):
            port.tunnel_source = IPv4Address(local[1])


def parse_ethtool(output: Output, device: Device) -> bool:
    name = ""
    for line in output.lines:
        if heading := re.match(r"Settings for (\S+):", line):
            name = heading[1]
        elif name and (link := re.match(r"\s*Link detected: (yes|no)", line)):
            seen = output.quote(f"{name}: {line}")
            port = _port(device, name, seen)
            port.has_carrier = link[1] == "yes"
            port.is_enabled = port.is_enabled or port.has_carrier
            port.states.append((port.has_carrier, seen))
    return bool(name)
