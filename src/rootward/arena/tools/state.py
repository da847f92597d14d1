"""Tools that read a node's state. Each is a fixed command in the agent's own shell."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rootward.arena.lab import logs
from rootward.arena.tools.tool import Address, NodeName, PortName, Prefix, ToolError, Use

Limit = Annotated[int, Field(ge=1, le=1000)]
ObjectName = Annotated[str, Field(pattern=r"^([a-zA-Z0-9][a-zA-Z0-9.-]{0,252})?$")]


def get_topology(use: Use, host_name: NodeName | None = None) -> list[dict[str, Any]]:
    """The network as documented: each node's role, and its ports with their addresses and far ends."""
    return [
        {
            "node": node.name,
            "role": node.role,
            "ports": {
                name: " ".join(filter(None, [port.address, port.peer and "to {}:{}".format(*port.peer)]))
                for name, port in node.ports.items()
            },
        }
        for node in ([use.node(host_name)] if host_name else use.desk.plan.nodes.values())
    ]


def _on(use: Use, node: str, port: str | None) -> str:
    return f" dev {use.port(node, port)}" if port else ""


def get_interfaces(use: Use, host_name: NodeName, interface: PortName | None = None) -> str:
    """A node's interfaces: state, MTU, MAC and IP addresses."""
    return use.run(host_name, f"ip address show{_on(use, host_name, interface)}")


def get_counters(use: Use, host_name: NodeName, interface: PortName | None = None) -> str:
    """Packets, errors, drops and carrier changes of a node's interfaces."""
    return use.run(host_name, f"ip -s -s link show{_on(use, host_name, interface)}")


def get_routes(use: Use, host_name: NodeName, destination: Address | None = None) -> str:
    """The kernel's policy rules and routes, or the route that it takes to one address."""
    if destination:
        return use.run(host_name, f"ip route get {destination}")
    return use.run(host_name, "ip -4 rule show; ip -4 route show table all | grep -v 'table local'")


def get_neighbors(use: Use, host_name: NodeName) -> str:
    """A node's ARP table."""
    return use.run(host_name, "ip neighbour show")


def get_bridge_table(use: Use, host_name: NodeName) -> str:
    """A Linux bridge's ports, and the MAC addresses that it has learnt."""
    return use.run(host_name, "bridge link show; bridge fdb show | grep -v 'self permanent'")


def get_firewall(use: Use, host_name: NodeName) -> str:
    """A node's filter and NAT rules."""
    return use.run(host_name, "nft list ruleset")


def get_conntrack(use: Use, host_name: NodeName) -> str:
    """The connections that a node tracks, with their translations."""
    return use.run(host_name, "conntrack -L")


def get_queues(use: Use, host_name: NodeName, interface: PortName | None = None) -> str:
    """Queues and shapers with their drops. With an interface, also its classes and classifiers."""
    kinds = ("qdisc", "class", "filter") if (place := _on(use, host_name, interface)) else ("qdisc",)
    return "".join(use.run(host_name, f"tc -s {kind} show{place}") for kind in kinds)


def get_sockets(use: Use, host_name: NodeName) -> str:
    """A node's TCP and UDP sockets, with their programs."""
    return use.run(host_name, "ss -tuanp")


def get_processes(use: Use, host_name: NodeName) -> str:
    """A node's processes, with their use of the processor."""
    return use.run(host_name, "ps -N -C bwrap,ps -o pid,stat,ni,pcpu,args")


def get_wireguard(use: Use, host_name: NodeName) -> str:
    """A node's WireGuard peers, allowed addresses and handshakes."""
    return use.run(host_name, "wg show")


def get_logs(use: Use, host_name: NodeName | None = None, contains: str = "", limit: Limit = 100) -> str:
    """The latest syslog lines of one node, or of all, as a collector has them."""
    nodes = [use.node(host_name).name] if host_name else list(use.desk.plan.nodes)
    lines = [line for line in logs.merged(use.desk.lab.world, nodes) if contains.lower() in line.lower()]
    return "\n".join(lines[-limit:]) or "[no results]"


def _show(use: Use, device: str, *subjects: str) -> str:
    if "/etc/frr/frr.conf" not in use.node(device).files:
        raise ToolError("bad_argument", f"{device} is not an FRR router")
    return use.run(device, ["vtysh", *(word for subject in subjects for word in ("-c", f"show {subject}".strip()))])


def frr_get_config(use: Use, device: NodeName) -> str:
    """A router's running configuration."""
    return _show(use, device, "running-config")


def frr_get_routes(use: Use, device: NodeName, prefix: Prefix | None = None) -> str:
    """A router's routing table as FRR has it, or one prefix of it."""
    return _show(use, device, f"ip route {prefix or ''}")


def frr_get_bgp(use: Use, device: NodeName, neighbor: Address | None = None, prefix: Prefix | None = None) -> str:
    """A router's BGP sessions; or one neighbour, or the paths to one prefix."""
    asked = [f"bgp neighbors {neighbor}"] * bool(neighbor) + [f"bgp ipv4 unicast {prefix}"] * bool(prefix)
    return _show(use, device, *(asked or ["bgp summary"]))


def frr_get_ospf(use: Use, device: NodeName, view: Literal["neighbor", "interface", "database"] = "neighbor") -> str:
    """A router's OSPF state."""
    return _show(use, device, f"ip ospf {view}")


def frr_get_isis(use: Use, device: NodeName, view: Literal["neighbor", "interface", "database"] = "neighbor") -> str:
    """A router's IS-IS state."""
    return _show(use, device, f"isis {view}")


def frr_get_evpn(use: Use, device: NodeName) -> str:
    """A router's EVPN segments, their route targets, and the MAC addresses in each."""
    return _show(use, device, "evpn vni", "bgp l2vpn evpn vni", "evpn mac vni all")


def frr_get_rpki_status(use: Use, device: NodeName, prefix: Prefix | None = None) -> str:
    """A router's connection to its RPKI cache, and what that says of all prefixes or of one."""
    asked = [f"rpki prefix {prefix}", f"bgp ipv4 unicast {prefix}"] if prefix else ["rpki prefix-table"]
    return _show(use, device, "rpki cache-connection", *asked)


def ovs_get_switch(use: Use, device: NodeName, bridge: PortName = "br0") -> str:
    """An Open vSwitch's controller, datapath id, ports and their counters."""
    return use.run(device, f"ovs-vsctl show; ovs-ofctl show {bridge}; ovs-ofctl dump-ports {bridge}")


def ovs_get_flows(use: Use, device: NodeName, bridge: PortName = "br0") -> str:
    """An Open vSwitch's flows and groups."""
    return use.run(device, f"for what in flows groups; do ovs-ofctl -O OpenFlow13 dump-$what {bridge}; done")


def kubectl(use: Use, namespace: str, all_namespaces: bool, *words: str) -> str:
    [controller] = [name for name, node in use.desk.plan.nodes.items() if "kubectl" in node.borrowed]
    scope = ["--all-namespaces"] if all_namespaces else ["--namespace", namespace or "default"]
    return use.run(controller, ["kubectl", "--request-timeout=10s", *filter(None, words), *scope], 20)


def k8s_get(use: Use, kind: ObjectName, name: ObjectName = "", namespace: ObjectName = "") -> str:
    """List Kubernetes objects of a kind, in one namespace or in all. With a name, give that one as YAML."""
    return kubectl(use, namespace, not (namespace or name), "get", kind, name, "-o", "yaml" if name else "wide")


def k8s_describe(use: Use, kind: ObjectName, name: ObjectName, namespace: ObjectName = "") -> str:
    """Describe one Kubernetes object, with its events."""
    return kubectl(use, namespace, False, "describe", kind, name)


def k8s_list_events(
    use: Use, namespace: ObjectName = "", field_selector: str = "", all_namespaces: bool = False, limit: Limit = 100
) -> list[dict[str, str]]:
    """The latest Kubernetes events."""
    fields = {"time": "lastTimestamp", "type": "type", "reason": "reason", "object": "involvedObject.name"}
    fields |= {"kind": "involvedObject.kind", "namespace": "metadata.namespace", "message": "message"}
    row = '{"\\t"}'.join(f"{{.{path}}}" for path in fields.values())
    options = [f"--field-selector={field_selector}", f'-ojsonpath={{range .items[*]}}{row}{{"\\n"}}{{end}}']
    text = kubectl(use, namespace, all_namespaces, "get", "events", "--sort-by=.metadata.creationTimestamp", *options)
    if "[exit status" in text:
        raise ToolError("failed", text)
    return [dict(zip(fields, line.split("\t"), strict=False)) for line in text.splitlines()][-limit:]
