"""BGP, OSPF and IS-IS on FRR. Each addition brings its health check, and its places for faults."""

from collections.abc import Iterable
from ipaddress import IPv4Network

from rootward.arena.lab.checks import Bgp, Isis, Ospf, Routes
from rootward.arena.lab.network import Node, Port
from rootward.arena.scenarios.builder import Builder, Lan, subnet_of
from rootward.arena.scenarios.frr import UNICAST, Frr

# Short timers, so that a lab converges and notices a fault in seconds; not so short that a busy machine trips them.
_BGP_TIMERS = "timers bgp 2 6"
_OSPF_PORT = ["ip ospf network point-to-point", "ip ospf hello-interval 1", "ip ospf dead-interval 6"]
_OSPF_TIMERS = ["timers throttle spf 20 100 1000", "timers throttle lsa all 100", "timers lsa min-arrival 0"]
_ISIS_PORT = ["isis network point-to-point", "isis hello-interval 1", "isis hello-multiplier 6", "isis csnp-interval 2"]


class Routing:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._routers: dict[str, Frr] = {}
        builder.need("frr")

    def __getitem__(self, name: str) -> Frr:
        if name not in self._routers:
            self._routers[name] = Frr(self._builder.network.nodes[name])
        return self._routers[name]

    def speak_bgp(self, router: Node, asn: int, accepted: str = "10.0.0.0/8") -> None:
        router.asn = asn
        frr = self[router.name]
        frr.policy += ["bgp route-map delay-timer 1", f"ip prefix-list ACCEPTED seq 10 permit {accepted} le 32", "!"]
        frr.route_map("IMPORT permit 100", "match ip address prefix-list ACCEPTED")
        frr.route_map("EXPORT permit 100", "match ip address prefix-list ACCEPTED")
        # The links' own addresses are not advertised, so the router speaks from its loopback.
        frr.route_map("SOURCE permit 100", f"set src {frr.router_id}")
        frr.policy.append("ip protocol bgp route-map SOURCE")
        frr.bgp += [f"bgp router-id {frr.router_id}", "bgp ebgp-requires-policy", "no bgp default ipv4-unicast"]
        frr.bgp += ["bgp bestpath as-path multipath-relax", "coalesce-time 50", _BGP_TIMERS]
        frr.families[UNICAST].append(f"network {frr.router_id}/32")

    def session(self, a: Port, b: Port, imports: str = "IMPORT", exports: str = "EXPORT") -> None:
        """eBGP between two ports, or iBGP between two loopbacks. The route maps named are those on a's side."""
        self._neighbour(a, b, imports, exports)
        self._neighbour(b, a, "IMPORT", "EXPORT")

    def _neighbour(self, near: Port, far: Port, imports: str, exports: str) -> None:
        frr, peer = self[near.node], self[far.node].node
        is_external = frr.node.asn != peer.asn
        settings = [f"remote-as {peer.asn}", f"description {peer.name}", "timers connect 1"]
        if near.name == "lo":
            settings.append("update-source lo")
        frr.bgp += [f"neighbor {far.ip} {setting}" for setting in settings]
        policy = [f"route-map {imports} in", f"route-map {exports} out"] if is_external else ["next-hop-self"]
        frr.families[UNICAST] += [f"neighbor {far.ip} {setting}" for setting in ("activate", *policy)]
        self._builder.check(Bgp(at=near.node, bgp=far.ip))
        self._builder.place(
            "bgp_session",
            node=near.node,
            asn=frr.node.asn,
            ip=near.ip,
            port=near.name,
            imports=imports,
            peer=far.node,
            peer_asn=peer.asn,
            peer_ip=far.ip,
            is_external=is_external,
            has_internal=not is_external or any("update-source" in line for line in frr.bgp),
        )

    def originate(self, lan: Lan) -> None:
        frr = self[lan.gateway.node]
        frr.families[UNICAST].append(f"network {lan.subnet}")
        mistyped = f"{lan.subnet[0] + (10 << 16)}/{lan.subnet.prefixlen}"
        self._builder.place("bgp_prefix", node=frr.node.name, asn=frr.node.asn, prefix=lan.subnet, mistyped=mistyped)

    def speak_ospf(self, router: Node, area: int = 0) -> None:
        frr = self[router.name]
        frr.ospf += [f"ospf router-id {frr.router_id}", "log-adjacency-changes", *_OSPF_TIMERS]
        frr.ospf.append(f"network {frr.router_id}/32 area {area}")

    def ospf_link(self, a: Port, b: Port, area: int = 0) -> None:
        for near, far in ((a, b), (b, a)):
            self[near.node].interfaces[near.name] += [*_OSPF_PORT, "ip ospf retransmit-interval 1"]
            self[near.node].ospf.append(f"network {subnet_of(near)} area {area}")
            self._builder.check(Ospf(at=near.node, ospf=near.name))
            self._adjacency("ospf_link", near, far, area=area, subnet=str(subnet_of(near)))

    def ospf_lan(self, lan: Lan, area: int = 0) -> None:
        frr = self[lan.gateway.node]
        frr.interfaces[lan.gateway.name].append("ip ospf passive")
        frr.ospf.append(f"network {lan.subnet} area {area}")

    def speak_isis(self, router: Node) -> None:
        frr = self[router.name]
        digits = "".join(octet.zfill(3) for octet in frr.router_id.split("."))
        net = f"net 49.0001.{digits[:4]}.{digits[4:8]}.{digits[8:]}.00"
        frr.isis += ["lsp-gen-interval 1", "spf-interval 1", "is-type level-2-only", "metric-style wide", net]
        frr.isis.append("log-adjacency-changes")
        self.isis_passive(router.ports["lo"])

    def isis_link(self, a: Port, b: Port) -> None:
        for near, far in ((a, b), (b, a)):
            self[near.node].interfaces[near.name] += [*_ISIS_PORT, "isis psnp-interval 1", "ip router isis core"]
            self._builder.check(Isis(at=near.node, isis=near.name))
            self._adjacency("isis_link", near, far)

    def isis_passive(self, port: Port) -> None:
        self[port.node].interfaces[port.name] += ["isis passive", "ip router isis core"]

    def _adjacency(self, kind: str, near: Port, far: Port, **more: str | int) -> None:
        self._builder.place(
            kind,
            node=near.node,
            port=near.name,
            loopback=self[near.node].router_id,
            peer=far.node,
            peer_port=far.name,
            peer_ip=far.ip,
            peer_loopback=self[far.node].router_id,
            **more,
        )

    def expect_routes(self, routers: Iterable[Node], prefixes: Iterable[IPv4Network]) -> None:
        routes = tuple(prefixes)
        for router in routers:
            own = IPv4Network(router.ports["lo"].ip)  # That one is in the table of local addresses.
            self._builder.check(Routes(at=router.name, routes=tuple(route for route in routes if route != own)))

    def write(self) -> None:
        for frr in self._routers.values():
            frr.write()
            self._builder.place("router", node=frr.node.name, tier=frr.node.tier, asn=frr.node.asn, ip=frr.router_id)
