"""One router's FRR configuration, gathered by section and written as an operator would keep it."""

from collections import defaultdict

from rootward.arena.lab.network import Node

CONFIGURATION = "/etc/frr/frr.conf"
UNICAST = "ipv4 unicast"
_LOGGING = "log syslog informational"
_PLAIN_NEXT_HOPS = "no zebra nexthop kernel enable"
"""With next-hop objects, FRR installs no route in some kernels."""


class Frr:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.router_id = node.ports["lo"].ip
        self.policy: list[str] = []
        """Prefix lists, route maps, static routes and whatever else stands at the top level."""
        self.interfaces: dict[str, list[str]] = defaultdict(list)
        self.bgp: list[str] = []
        self.families: dict[str, list[str]] = defaultdict(list)
        self.ospf: list[str] = []
        self.isis: list[str] = []
        self.rpki: list[str] = []
        self.modules: dict[str, str] = {}

    def route_map(self, heading: str, *lines: str) -> None:
        self.policy += _section(f"route-map {heading}", list(lines))

    def write(self) -> None:
        lines = ["frr defaults datacenter", f"hostname {self.node.name}", _LOGGING]
        lines += [_PLAIN_NEXT_HOPS, "service integrated-vtysh-config", "!"]
        # Policy comes before the sessions that use it, or they start without it and wait for a timer.
        if self.policy:
            lines += [*self.policy, "!"]
        lines += _section("router isis core", self.isis)
        for name, settings in self.interfaces.items():
            lines += _section(f"interface {name}", settings)
        families = [
            line
            for family, settings in self.families.items()
            for line in _section(f"address-family {family}", settings, "exit-address-family")
        ]
        lines += _section(f"router bgp {self.node.asn}", self.bgp + families)
        lines += _section("router ospf", self.ospf) + _section("rpki", self.rpki)
        self.node.files[CONFIGURATION] = "\n".join(lines) + "\n"
        daemons = [name for name, used in (("bgpd", self.bgp), ("ospfd", self.ospf), ("isisd", self.isis)) if used]
        start(self.node, daemons, self.modules)


def start(node: Node, daemons: list[str], modules: dict[str, str], is_foreign: bool = False) -> None:
    """Starts zebra, staticd and these, then loads frr.conf. A foreign one may have lines that this FRR refuses."""
    node.files["/etc/frr/vtysh.conf"] = "service integrated-vtysh-config\n"
    node.files["/etc/pam.d/frr"] = "auth sufficient pam_permit.so\naccount sufficient pam_permit.so\n"
    node.files["/etc/pam.d/other"] = "auth required pam_deny.so\n"
    for name in ("zebra", "staticd", *daemons):
        module = f" -M {modules[name]}" if name in modules else ""
        node.startup.append(f"/usr/lib/frr/{name} -d -P 0{module} 2>>/var/log/frr.log")
        if name == "zebra":
            node.startup.append("[ ! -x /usr/lib/frr/mgmtd ] || /usr/lib/frr/mgmtd -d -P 0  # FRR 9 and later")
    if is_foreign:
        node.startup.append(f"vtysh -c configure -c '{_PLAIN_NEXT_HOPS}' -c '{_LOGGING}'")
    node.startup.append("vtysh -b >>/var/log/frr.log 2>&1 || true" if is_foreign else "vtysh -b")


def _section(heading: str, lines: list[str], end: str = "exit") -> list[str]:
    return [heading, *(f" {line}" for line in lines), end, "!"] if lines else []
