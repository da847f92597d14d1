"""`wg show`."""

import re
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Network

from rootward.network.device import Citation, Device
from rootward.platforms.linux.routes import as_prefix
from rootward.platforms.output import IP, PREFIX, Output


@dataclass
class Peer:
    seen: Citation
    key: str
    endpoint: tuple[IPv4Address, int] | None = None
    allowed: list[IPv4Network] = field(default_factory=list)
    allowed_seen: Citation | None = None
    has_shaken_hands: bool = False


@dataclass
class Tunnel:
    seen: Citation
    key: str = ""
    port: int = 0
    peers: list[Peer] = field(default_factory=list)


def parse(output: Output, device: Device) -> bool:
    tunnel = None
    for line in output.lines:
        name, _, value = line.strip().partition(": ")
        if name == "interface":
            tunnel = device.tunnels[value] = Tunnel(output.quote(line))
        elif not tunnel:
            continue
        elif name == "public key":
            tunnel.key, tunnel.seen = value, output.quote(f"{tunnel.seen.text}, {line}")
        elif name == "listening port" and re.fullmatch("[0-9]{1,5}", value):
            tunnel.port = int(value)
        elif name == "peer":
            tunnel.peers.append(Peer(output.quote(line), value))
        elif tunnel.peers and name == "endpoint" and (found := re.fullmatch(rf"({IP}):(\d{{1,5}})", value)):
            tunnel.peers[-1].endpoint = (IPv4Address(found[1]), int(found[2]))
        elif tunnel.peers and name == "allowed ips":
            tunnel.peers[-1].allowed = [as_prefix(prefix) for prefix in re.findall(PREFIX, value)]
            tunnel.peers[-1].allowed_seen = output.quote(line)
        elif tunnel.peers and name == "latest handshake":
            tunnel.peers[-1].has_shaken_hands = True
    return tunnel is not None or not any(output.lines)
