"""Tools that read a node's state. Each is a fixed command in the agent's own shell."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rootward.arena.lab import logs
from rootward.arena.tools.tool import Address, NodeName, PortName, Prefix, ToolContext, ToolError

Limit = Annotated[int, Field(ge=1, le=1000)]
ObjectName = Annotated[str, Field(pattern=r"^([a-zA-Z0-9][a-zA-Z0-9.-]{0,252})?$")]


def get_topology(context: ToolContext, host_name: NodeName | None = None) -> list[dict[str, Any]]:
    """The network as documented: each node's role, and its ports with their addresses and far ends."""
    nodes = [context.node(host_name)] if host_name else context.trial.plan.nodes.values()
    return [
        {
            "node": node.name,
            "role": node.role,
            "ports": {
                name: " ".join(filter(None, [port.address, port.peer and "to {}:{}".format(*port.peer)]))
                for name, port in node.ports.items()
            },
        }
        for node in nodes
    ]


def _on(context: ToolContext, node: str, port: str | None) -> str:
    return f" dev {context.port(node, port)}" if port else ""


def get_interfaces(context: ToolContext, host_name: NodeName, interface: PortName | None = None) -> str:
    """A node's interfaces: state, MTU, MAC and IP addresses."""
    return context.run(host_name, f"ip address show{_on(context, host_name, interface)}")


def get_counters(context: ToolContext, host_name: NodeName, interface: PortName | None = None) -> str:
    """Packets, errors, drops and carrier changes of a node's interfaces."""
    return context.run(host_name, f"ip -s -s link show{_on(context, host_name, interface)}")


def get_routes(context: ToolContext, host_name: NodeName, destination: Address | None = None) -> str:
    """The kernel's policy rules and routes, or the route that it takes to one address."""
    if destination:
        return context.run(host_name, f"ip route get {destination}")
    return context.run(host_name, "ip -4 rule show; ip -4 route show table all | grep -v 'table local'")


def get_neighbors(context: ToolContext, host_name: NodeName) -> str:
    """A node's ARP table."""
    return context.run(host_name, "ip neighbour show")


def get_bridge_table(context: ToolContext, host_name: NodeName) -> str:
    """A Linux bridge's ports, and the MAC addresses that it has learnt."""
    return context.run(host_name, "bridge link show; bridge fdb show | grep -v 'self permanent'")


def get_firewall(context: ToolContext, host_name: NodeName) -> str:
    """A node's filter and NAT rules."""
    return context.run(host_name, "nft list ruleset")


def get_conntrack(context: ToolContext, host_name: NodeName) -> str:
    """The connections that a node tracks, with their translations."""
    return context.run(host_name, "conntrack -L")


def get_queues(context: ToolContext, host_name: NodeName, interface: PortName | None = None) -> str:
    """Queues and shapers with their drops. With an interface, also its classes and classifiers."""
    kinds = ("qdisc", "class", "filter") if (place := _on(context, host_name, interface)) else ("qdisc",)
    return "".join(context.run(host_name, f"tc -s {kind} show{place}") for kind in kinds)


def get_sockets(context: ToolContext, host_name: NodeName) -> str:
    """A node's TCP and UDP sockets, with their programs."""
    return context.run(host_name, "ss -tuanp")


def get_processes(context: ToolContext, host_name: NodeName) -> str:
    """A node's processes, with their use of the processor."""
    return context.run(host_name, "ps -N -C bwrap,ps -o pid,stat,ni,pcpu,args")


def get_wireguard(context: ToolContext, host_name: NodeName) -> str:
    """A node's WireGuard peers, allowed addresses and handshakes."""
    return context.run(host_name, "wg show")


def get_logs(context: ToolContext, host_name: NodeName | None = None, contains: str = "", limit: Limit = 100) -> str:
    """The latest syslog lines of one node, or of all, as a collector has them."""
    nodes = [context.node(host_name).name] if host_name else list(context.trial.plan.nodes)
    lines = [line for line in logs.merged(context.trial.lab.namespaces, nodes) if contains.lower() in line.lower()]
    return "\n".join(lines[-limit:]) or "[no results]"


def _show(context: ToolContext, device: str, *subjects: str) -> str:
    if "/etc/frr/frr.conf" not in context.node(device).files:
        raise ToolError("bad_argument", f"{device} is not an FRR router")
    return context.run(device, ["vtysh", *(word for subject in subjects for word in ("-c", f"show {subject}".strip()))])


def frr_get_config(context: ToolContext, device: NodeName) -> str:
    """A router's running configuration."""
    return _show(context, device, "running-config")


def frr_get_routes(context: ToolContext, device: NodeName, prefix: Prefix | None = None) -> str:
    """A router's routing table as FRR has it, or one prefix of it."""
    return _show(context, device, f"ip route {prefix or ''}")


def frr_get_bgp(
    context: ToolContext, device: NodeName, neighbor: Address | None = None, prefix: Prefix | None = None
) -> str:
    """A router's BGP sessions; or one neighbour, or the paths to one prefix."""
    asked = []
    if neighbor:
        asked.append(f"bgp neighbors {neighbor}")
    if prefix:
        asked.append(f"bgp ipv4 unicast {prefix}")
    return _show(context, device, *(asked or ["bgp summary"]))


def frr_get_ospf(
    context: ToolContext, device: NodeName, view: Literal["neighbor", "interface", "database"] = "neighbor"
) -> str:
    """A router's OSPF state."""
    return _show(context, device, f"ip ospf {view}")


def frr_get_isis(
    context: ToolContext, device: NodeName, view: Literal["neighbor", "interface", "database"] = "neighbor"
) -> str:
    """A router's IS-IS state."""
    return _show(context, device, f"isis {view}")


def frr_get_evpn(context: ToolContext, device: NodeName) -> str:
    """A router's EVPN segments, their route targets, and the MAC addresses in each."""
    return _show(context, device, "evpn vni", "bgp l2vpn evpn vni", "evpn mac vni all")


def frr_get_rpki_status(context: ToolContext, device: NodeName, prefix: Prefix | None = None) -> str:
    """A router's connection to its RPKI cache, and what that says of all prefixes or of one."""
    asked = [f"rpki prefix {prefix}", f"bgp ipv4 unicast {prefix}"] if prefix else ["rpki prefix-table"]
    return _show(context, device, "rpki cache-connection", *asked)


def ovs_get_switch(context: ToolContext, device: NodeName, bridge: PortName = "br0") -> str:
    """An Open vSwitch's controller, datapath id, ports and their counters."""
    return context.run(device, f"ovs-vsctl show; ovs-ofctl show {bridge}; ovs-ofctl dump-ports {bridge}")


def ovs_get_flows(context: ToolContext, device: NodeName, bridge: PortName = "br0") -> str:
    """An Open vSwitch's flows and groups."""
    return context.run(device, f"for what in flows groups; do ovs-ofctl -O OpenFlow13 dump-$what {bridge}; done")


def kubectl(context: ToolContext, namespace: str, all_namespaces: bool, *words: str) -> str:
    [controller] = [name for name, node in context.trial.plan.nodes.items() if "kubectl" in node.borrowed]
    scope = ["--all-namespaces"] if all_namespaces else ["--namespace", namespace or "default"]
    return context.run(controller, ["kubectl", "--request-timeout=10s", *filter(None, words), *scope], 20)


def k8s_get(context: ToolContext, kind: ObjectName, name: ObjectName = "", namespace: ObjectName = "") -> str:
    """List Kubernetes objects of a kind, in one namespace or in all. With a name, give that one as YAML."""
    return kubectl(context, namespace, not (namespace or name), "get", kind, name, "-o", "yaml" if name else "wide")


def k8s_describe(context: ToolContext, kind: ObjectName, name: ObjectName, namespace: ObjectName = "") -> str:
    """Describe one Kubernetes object, with its events."""
    return kubectl(context, namespace, False, "describe", kind, name)


def k8s_list_events(
    context: ToolContext,
    namespace: ObjectName = "",
    field_selector: str = "",
    all_namespaces: bool = False,
    limit: Limit = 100,
) -> list[dict[str, str]]:
    """The latest Kubernetes events."""
    fields = {"time": "lastTimestamp", "type": "type", "reason": "reason", "object": "involvedObject.name"}
    fields |= {"kind": "involvedObject.kind", "namespace": "metadata.namespace", "message": "message"}
    row = '{"\\t"}'.join(f"{{.{path}}}" for path in fields.values())
    options = [f"--field-selector={field_selector}", f'-ojsonpath={{range .items[*]}}{row}{{"\\n"}}{{end}}']
    text = kubectl(
        context, namespace, all_namespaces, "get", "events", "--sort-by=.metadata.creationTimestamp", *options
    )
    if "[exit status" in text:
        raise ToolError("failed", text)
    return [dict(zip(fields, line.split("\t"), strict=False)) for line in text.splitlines()][-limit:]
