"""Lays out a network: nodes, cables, addresses and LANs. Routing and services are added on top."""

import hashlib
import shlex
from collections import defaultdict
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from itertools import count

from rootward.arena.lab.checks import Check, Ping
from rootward.arena.lab.network import Network, Node, Port, Role, Size
from rootward.arena.scenarios.places import add_general_places

_EVERY_NODE = {
    "net.ipv6.conf.default.disable_ipv6": "1",
    "net.ipv4.conf.all.rp_filter": "0",
    "net.ipv4.conf.default.rp_filter": "0",
    "net.ipv4.icmp_ratelimit": "0",
    "net.bridge.bridge-nf-call-iptables": "0",
    "net.bridge.bridge-nf-call-arptables": "0",
}
_ROUTER = {
    "net.ipv4.ip_forward": "1",
    "net.ipv4.fib_multipath_hash_policy": "1",
    "net.ipv4.conf.all.ignore_routes_with_linkdown": "1",
    "net.ipv4.conf.default.ignore_routes_with_linkdown": "1",
}
# Every node has an ACL, so that having one is no sign of a fault.
_FILTER = """nft -f - <<'END'
table inet filter {
  chain input { type filter hook input priority filter; }
  chain forward { type filter hook forward priority filter; }
  chain output { type filter hook output priority filter; }
}
END"""
_LINK_WATCH = r"""#!/bin/sh
# veth has no driver to log a change of carrier, so this writes the line that a driver would.
ip -o monitor link | busybox awk -v ports=" $* " -f /etc/linkwatch.awk
"""
_LINK_CHANGES = r"""/@if/ {
  port = $1 == "Deleted" ? $3 : $2; sub(/@.*/, "", port); down = $1 == "Deleted" || !/LOWER_UP/
  if (!index(ports, " " port " ") || down == was[port]) next
  system("busybox logger -t kernel -p kern.info -- " port ": Link is " (down ? "Down" : "Up"))
  was[port] = down
}
"""


@dataclass
class Lan:
    """A subnet of hosts and servers."""

    subnet: IPv4Network
    gateway: Port
    members: list[Port] = field(default_factory=list)


class Builder:
    def __init__(self, name: str, size: Size = "s") -> None:
        self.network = Network(name=name, size=size)
        self.lans: list[Lan] = []
        self.leased: set[str] = set()
        """Nodes whose address comes by DHCP."""
        self._ip_commands: dict[str, list[str]] = defaultdict(list)
        self._point_to_point = IPv4Network("10.0.0.0/16").subnets(new_prefix=31)
        self._loopbacks = IPv4Network("10.255.0.0/16").hosts()

    def node(self, name: str, role: Role, tier: str = "") -> Node:
        sysctl = _EVERY_NODE | (_ROUTER if role == "router" else {})
        self.network.nodes[name] = Node(name=name, role=role, tier=tier or role, sysctl=sysctl)
        return self.network.nodes[name]

    def router(self, name: str, tier: str = "") -> Node:
        router = self.node(name, "router", tier)
        self.address(self.interface(router, "lo"), f"{next(self._loopbacks)}/32")
        return router

    def switch(self, name: str, tier: str = "") -> Node:
        switch = self.node(name, "switch", tier)
        self.interface(switch, "br0", "type bridge")
        return switch

    def interface(self, node: Node, name: str, kind: str | None = None) -> Port:
        """A port with no cable. `kind` is what `ip link add` needs to make it."""
        port = node.ports[name] = Port(node=node.name, name=name, mac=_mac(node.name, name) if kind else None)
        if kind:
            self.ip(node, f"link add {name} address {port.mac} up {kind}")
        return port

    def cable(self, a: Node, b: Node, a_port: str | None = None, b_port: str | None = None) -> tuple[Port, Port]:
        near, far = self._socket(a, a_port), self._socket(b, b_port)
        near.peer, far.peer = (far.node, far.name), (near.node, near.name)
        return near, far

    def _socket(self, node: Node, name: str | None) -> Port:
        # eth0 is a router's or a switch's management port by custom, and Containerlab keeps it for that.
        name = name or next(f"eth{n}" for n in count(1) if f"eth{n}" not in node.ports)
        node.ports[name] = Port(node=node.name, name=name, mac=_mac(node.name, name))
        if "br0" in node.ports and node.role == "switch":
            self.enslave(node.ports[name], "br0")
        return node.ports[name]

    def enslave(self, port: Port, bridge: str) -> None:
        port.bridge = bridge
        self.ip(self.node_of(port), f"link set {port.name} master {bridge}")

    def routed_link(self, a: Node, b: Node, subnet: IPv4Network | None = None) -> tuple[Port, Port]:
        ports = self.cable(a, b)
        self.number(ports, subnet)
        return ports

    def number(self, ports: tuple[Port, Port], subnet: IPv4Network | None = None) -> None:
        subnet = subnet or self.spare_link()
        for port, ip in zip(ports, subnet.hosts(), strict=False):
            self.address(port, f"{ip}/{subnet.prefixlen}")

    def spare_link(self) -> IPv4Network:
        return next(self._point_to_point)

    def next_name(self, stem: str) -> str:
        return next(f"{stem}{n}" for n in count(1) if f"{stem}{n}" not in self.network.nodes)

    def address(self, port: Port, address: str) -> None:
        port.address = address
        self.ip(self.network.nodes[port.node], f"address add {address} dev {port.name}")

    def lan(self, router: Node, subnet: IPv4Network | None = None) -> Lan:
        """The router's side is a bridge, like a switch's VLAN interface."""
        high, low = divmod(len(self.lans) + 1, 256)
        subnet = subnet or IPv4Network(f"10.{1 + high}.{low}.0/24")
        gateway = self.interface(router, f"br{sum(name.startswith('br') for name in router.ports) + 1}", "type bridge")
        self.address(gateway, f"{subnet[1]}/{subnet.prefixlen}")
        self.lans.append(Lan(subnet, gateway))
        return self.lans[-1]

    def extend(self, lan: Lan, node: Node) -> Port:
        """Cables a node to the LAN's router, and returns the node's port."""
        near, far = self.cable(self.node_of(lan.gateway), node)
        self.enslave(near, lan.gateway.name)
        return far

    def endpoint(self, lan: Lan, name: str, role: Role, switch: Node | None = None, leased: bool = False) -> Port:
        node = self.node(name, role)
        port = self.cable(switch, node)[1] if switch else self.extend(lan, node)
        self.join(lan, port, leased)
        return port

    def join(self, lan: Lan, port: Port, leased: bool = False) -> None:
        """Gives a cabled port the LAN's next address, and its node the LAN's gateway."""
        first = 11 if lan.subnet.num_addresses > 64 else 2
        address = f"{lan.subnet[first + len(lan.members)]}/{lan.subnet.prefixlen}"
        lan.members.append(port)
        if leased:
            port.address = address
            self.leased.add(port.node)
        else:
            self.address(port, address)
            self.ip(self.network.nodes[port.node], f"route add default via {lan.gateway.ip}")

    def ip(self, node: Node, command: str) -> None:
        """For `ip`, at start-up and before anything else."""
        self._ip_commands[node.name].append(command)

    def daemon(self, node: Node, command: str, log: str | None = None) -> None:
        """For a program that does not go into the background by itself. What it prints goes to /var/log."""
        name = log or shlex.split(command)[0].rpartition("/")[2]
        node.startup.append(f"setsid -f {command} >>/var/log/{name}.log 2>&1")

    def check(self, check: Check) -> None:
        self.network.health.append(check)

    def place(self, kind: str, **facts: str | int | bool | IPv4Address | IPv4Network | None) -> None:
        row = {name: fact if isinstance(fact, int | None) else str(fact) for name, fact in facts.items()}
        self.network.places.setdefault(kind, []).append(row)

    def need(self, *names: str) -> None:
        self.network.needs.update(names)

    def node_of(self, port: Port) -> Node:
        return self.network.nodes[port.node]

    def lan_of(self, port: Port) -> Lan:
        return next(lan for lan in self.lans if any(member is port for member in lan.members))

    def finish(self, reachable: list[Lan] | None = None) -> Network:
        """`reachable` is the LANs whose members must reach one another. By default all must."""
        for node in self.network.nodes.values():
            batch = "\n".join(["ip -batch - <<'END'", *self._ip_commands[node.name], "END"])
            node.startup[:0] = [batch, _FILTER]
            node.files |= {"/opt/bin/linkwatch": _LINK_WATCH, "/etc/linkwatch.awk": _LINK_CHANGES}
            cabled = " ".join(name for name, port in node.ports.items() if port.peer)
            node.startup.append(f"setsid -f linkwatch {cabled} >/dev/null 2>&1")
        if reachable is None:
            reachable = self.lans
        lans = [lan for lan in reachable if lan.members]
        for number, lan in enumerate(lans):
            others = lans[number + 1 :] + lans[:number]
            for position, member in enumerate(lan.members if others else ()):
                far_lan = others[position % len(others)]
                self._add_endpoint(lan, member, far_lan, far_lan.members[position % len(far_lan.members)])
        add_general_places(self.network)
        return self.network

    def _add_endpoint(self, lan: Lan, port: Port, far_lan: Lan, far: Port) -> None:
        self.check(Ping(at=port.node, ping=far.ip))
        taken = {member.ip for member in lan.members} | {lan.gateway.ip}
        self.place(
            "endpoint",
            node=port.node,
            role=self.node_of(port).role,
            port=port.name,
            ip=port.ip,
            length=lan.subnet.prefixlen,
            subnet=lan.subnet,
            half=next(half for half in lan.subnet.subnets() if IPv4Address(port.ip) in half),
            mac=port.mac,
            leased=port.node in self.leased,
            gateway=lan.gateway.ip,
            router=lan.gateway.node if self.node_of(lan.gateway).role == "router" else None,
            attached_to=self.network.far_end(port).node,
            spare_ip=None if str(lan.subnet[-2]) in taken else lan.subnet[-2],
            far_node=far.node,
            far_ip=far.ip,
            far_subnet=far_lan.subnet,
        )


def subnet_of(port: Port) -> IPv4Network:
    return IPv4Interface(port.address).network


def _mac(node: str, port: str) -> str:
    """The same at every start. 02 marks an address that no vendor assigned."""
    return "02:" + hashlib.sha256(f"{node} {port}".encode()).digest()[:5].hex(":")
