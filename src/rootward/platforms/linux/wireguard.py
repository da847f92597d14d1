"""`wg show`."""

import re
from ipaddress import IPv4Address

from rootward.network.device import Device
from rootward.network.tunnels import Peer, Tunnel
from rootward.platforms.output import IP, PREFIX, Output, ipv4_prefix


def parse(output: Output, device: Device) -> bool:
    tunnel = None
    for line in output.lines:
        name, _, value = line.strip().partition(": ")
        if name == "interface":
            tunnel = device.tunnels[value] = Tunnel(output.quote(line))
        elif not tunnel:
            continue
        elif name == "public key":
            tunnel.key, tunnel.source = value, output.quote(f"{tunnel.source.text}, {line}")
        elif name == "listening port" and re.fullmatch("[0-9]{1,5}", value):
            tunnel.port = int(value)
        elif name == "peer":
            tunnel.peers.append(Peer(output.quote(line), value))
        elif tunnel.peers and name == "endpoint" and (found := re.fullmatch(rf"({IP}):(\d{{1,5}})", value)):
            tunnel.peers[-1].endpoint = (IPv4Address(found[1]), int(found[2]))
        elif tunnel.peers and name == "allowed ips":
            tunnel.peers[-1].allowed = [ipv4_prefix(prefix) for prefix in re.findall(PREFIX, value)]
            tunnel.peers[-1].allowed_source = output.quote(line)
        elif tunnel.peers and name == "latest handshake":
            tunnel.peers[-1].has_shaken_hands = True
    return tunnel is not None or not any(output.lines)
