"""The places that follow from any network's nodes and cables."""

from collections.abc import Iterator
from ipaddress import IPv4Interface

from rootward.arena.lab.network import Network, Node, Place, Port
from rootward.model import resource
from rootward.network.topology import Endpoint

KINDS = {
    "node": "any node",
    "link": "one direction of a cable that a known ping must cross",
    "endpoint": "a host or server on a LAN",
    "router": "a node that runs FRR",
    "bgp_session": "one end of a BGP session",
    "bgp_prefix": "a LAN that a router announces",
    "ospf_link": "one end of an OSPF adjacency",
    "ospf_range": "an area's range at its border router",
    "isis_link": "one end of an IS-IS adjacency",
    "web_server": "a node that runs nginx",
    "balancer": "a node that runs HAProxy",
    "l4_balancer": "a gateway that balances in the kernel",
    "dns_server": "a DNS server",
    "dhcp_scope": "a subnet at its DHCP server",
    "visit": "a user, and a site that the user keeps fetching",
    "tunnel": "one end of a WireGuard tunnel",
    "nat": "a router that translates addresses",
    "subscriber": "a host with a long connection through NAT",
    "far_download": "a host, and a large file that is many milliseconds away",
    "private_route": "a route that its router must not export",
    "blackhole_customer": "a router whose provider honours the blackhole community",
    "segment": "a VXLAN segment on one leaf",
    "controller": "an OpenFlow controller",
    "openflow_switch": "a switch under it",
    "uplink": "a leaf's OpenFlow port to a spine",
    "k8s_worker": "a Kubernetes worker",
    "k8s_service": "a Kubernetes application",
}
"""Every kind of place that a scenario may offer to faults."""


def add_general_places(network: Network) -> None:
    endpoints = {str(place["node"]): place for place in network.places.get("endpoint", [])}
    links = [link for cable in network.cables() for port in cable if (link := _link(network, port, endpoints))]
    network.places["link"] = links
    network.places["node"] = [_node(network, node) for node in network.nodes.values()]


def _node(network: Network, node: Node) -> Place:
    """`witness` can ping `ip` only while the node lives."""
    views = (link for link in network.places["link"] if link["peer"] == node.name and link["source"] != node.name)
    view = next(views, {})
    return {
        "node": node.name,
        "role": node.role,
        "tier": node.tier,
        "witness": view.get("source"),
        "via": view.get("via"),
        "ip": view.get("target"),
    }


def _link(network: Network, port: Port, endpoints: dict[str, Place]) -> Place | None:
    """One direction of a cable, with a ping whose request must leave by this port: `source` to `target`."""
    far = network.far_end(port)
    if port.delay or far.delay:
        return None  # A wire has room for one impairment.
    pairs = ((a, b) for a in _addressed(network, port) for b in _addressed(network, far))
    source, target = next(
        ((a, b) for a, b in pairs if IPv4Interface(a.address).network == IPv4Interface(b.address).network), (None, None)
    )
    if source and target:
        ping: Place = {"source": source.node, "via": source.name, "target": target.ip}
    elif port.node in endpoints:
        ping = {"source": port.node, "via": port.name, "target": endpoints[port.node]["far_ip"]}
    elif far.node in endpoints:
        ping = {"source": endpoints[far.node]["far_node"], "via": None, "target": endpoints[far.node]["ip"]}
    else:
        return None
    return ping | {
        "node": port.node,
        "role": network.nodes[port.node].role,
        "port": port.name,
        "ip": port.ip or None,
        "bridge": port.bridge,
        "peer": far.node,
        "peer_role": network.nodes[far.node].role,
        "peer_port": far.name,
        "is_routed": bool(port.address and far.address),
        "link": resource.link(Endpoint(port.node, port.name), Endpoint(far.node, far.name)),
    }


def _addressed(network: Network, port: Port, seen: frozenset[str] = frozenset()) -> Iterator[Port]:
    """The addresses on the port's side of its cable, through any bridges."""
    node = network.nodes[port.node]
    if port.address:
        yield port
    elif port.bridge and node.name not in seen:
        if node.ports[port.bridge].address:
            yield node.ports[port.bridge]
        for other in node.ports.values():
            if other.peer and other is not port and other.bridge == port.bridge:
                yield from _addressed(network, network.far_end(other), seen | {node.name})
