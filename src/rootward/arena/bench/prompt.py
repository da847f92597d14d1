"""The task. It is written from the healthy plan alone, so a network has one, whatever is wrong with it."""

from collections import defaultdict

from rootward.arena.lab.network import Network, Node

_LABELS = {"host": "PCs", "switch": "Switches", "router": "Routers (FRRRouting)", "server": "Other Servers"}
_SERVERS = ("web", "dns", "dhcp", "balancer")
_ASKED = """\
This network may have one fault, or none. Harmless oddities are no fault. Find out with the tools, which can look and \
send traffic but change nothing. Then call finish_diagnosis with a short report, which gives you the fault types and \
resources to choose from, and submit your answer. Name what was changed, not what suffers from it.
"""


def _label(node: Node) -> str:
    if "kubectl" in node.borrowed or node.tier == "worker":
        return "Kubernetes Servers"
    if node.tier == "controller":
        return "SDN Controllers"
    return f"{node.tier.capitalize()} Servers" if node.tier in _SERVERS else _LABELS[node.role]


def task_of(plan: Network, about: str) -> str:
    """The layout is that of NIKA's tasks."""
    groups = defaultdict(list)
    for node in plan.nodes.values():
        groups[_label(node)].append(node.name)
    lists = "".join(f"{label}: {', '.join(names)}\n" for label, names in groups.items())
    cables = ", ".join(f"({a.node}:{a.name}, {b.node}:{b.name})" for a, b in plan.cables())
    return f"{_ASKED}\nNetwork Description: {about}.\n{lists}Topology: {cables}\n"
