"""WireGuard tunnels, with a queue that puts voice first."""

import base64
import hashlib
from collections.abc import Iterable
from ipaddress import IPv4Network

from rootward.arena.lab.network import Port
from rootward.arena.scenarios.builder import Builder, subnet_of

EF = 46
"""The DSCP of voice (RFC 3246)."""
_QUEUES = """tc -batch - <<'END'
qdisc add dev {port} root handle 1: htb default 20
class add dev {port} parent 1: classid 1:1 htb rate 20mbit quantum 1500
class add dev {port} parent 1:1 classid 1:10 htb rate 2mbit ceil 2mbit burst 15k cburst 15k prio 0 quantum 1500
class add dev {port} parent 1:1 classid 1:20 htb rate 18mbit ceil 20mbit prio 1 quantum 1500
qdisc add dev {port} parent 1:10 pfifo limit 50
qdisc add dev {port} parent 1:20 pfifo limit 400
filter add dev {port} parent 1: protocol ip u32 match ip dsfield 0xb8 0xfc flowid 1:10
END"""


def key_pair(name: str) -> tuple[str, str]:
    """Private and public. They follow from the name, so they protect nothing outside a lab."""
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

    secret = hashlib.sha256(name.encode()).digest()
    public = X25519PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw()
    return base64.b64encode(secret).decode(), base64.b64encode(public).decode()


def tunnel_end(builder: Builder, near: Port, far: Port, far_wan: Port, beyond: Iterable[IPv4Network]) -> None:
    """`near` and `far` are the tunnel's own ports. `beyond` is what may be reached through it."""
    builder.need("wireguard-go", "wg", "/dev/net/tun")
    node, peer_key = builder.node_of(near), key_pair(far.node)[1]
    allowed = ", ".join(map(str, [subnet_of(near), *beyond]))
    peer = f"[Peer]\nPublicKey = {peer_key}\nEndpoint = {far_wan.ip}:{_udp_port(far)}\nAllowedIPs = {allowed}\n"
    file = f"/etc/wireguard/{near.name}.conf"
    node.files[file] = f"[Interface]\nPrivateKey = {key_pair(node.name)[0]}\nListenPort = {_udp_port(near)}\n\n{peer}"
    node.startup += [
        f"ip link add {near.name} type wireguard 2>/dev/null || wireguard-go {near.name} >/dev/null 2>&1",
        f"wg setconf {near.name} {file}",
        f"ip address add {near.address} dev {near.name}; ip link set {near.name} up",
        _QUEUES.format(port=near.name),
    ]
    builder.place(
        "tunnel",
        node=node.name,
        tier=node.tier,
        port=near.name,
        file=file,
        peer=far.node,
        peer_ip=far.ip,
        peer_key=peer_key,
        peer_section=peer,
        retired_key=key_pair(f"{far.node} retired")[1],
    )


def _udp_port(port: Port) -> int:
    return 51820 + int(port.name.removeprefix("wg"))
