"""Which layer of the network a call looks at."""

import re
from functools import lru_cache

from rootward.arena.tools.records import Call

_TOOLS = {
    "reachability": "ping traceroute path_mtu tcp_connect active_tcp_probe iperf_test run_pingmesh_snapshot",
    "link": "get_interfaces get_counters get_neighbors get_bridge_table get_queues",
    "routing": "get_routes frr_get_config frr_get_routes frr_get_bgp frr_get_ospf frr_get_isis frr_get_evpn "
    "frr_get_rpki_status",
    "policy": "get_firewall get_conntrack get_wireguard ovs_get_switch ovs_get_flows",
    "service": "curl_web_test dns_lookup get_sockets get_processes k8s_get k8s_describe k8s_list_events",
}
_PROGRAMS = {
    "reachability": r"f?ping6?|traceroute6?|tracepath|mtr|nc|iperf3?",
    "link": r"ip(?: -\S+)* (?:l|link|a|addr|address|n|neigh|neighbou?r)|ifconfig|ethtool|bridge|arp|arping|tc",
    "routing": r"ip(?: -\S+)* (?:r|ro|route|rule|nexthop|vrf)|vtysh|route",
    "policy": r"nft|ip6?tables(?:-save)?|conntrack|wg|ovs-\w+",
    "service": r"curl|wget|dig|nslookup|getent|ss|netstat|ps|pgrep|top|kubectl",
}
_LAYER_OF_TOOL = {tool: layer for layer, tools in _TOOLS.items() for tool in tools.split()}
_PROGRAM = re.compile(
    r"(?:^|[;&|(\n]|\b(?:do|then|sudo|timeout \S+|vrf exec \S+|sh -c) ['\"]?)[ \t]*(?:/[\w/]{1,40}/)?(?:"
    + "|".join(f"(?P<{layer}>{programs})" for layer, programs in _PROGRAMS.items())
    + r")(?! exec )(?![\w./-])"
)
_MAX_COMMAND_LENGTH = 1000


def layer_of(call: Call) -> str | None:
    """None for a call that serves any layer (logs, captures), spans several, or is not known."""
    if call.tool == "exec_shell":
        return _layer_of_command(str(call.arguments.get("command"))[:_MAX_COMMAND_LENGTH])
    return _LAYER_OF_TOOL.get(call.tool)


@lru_cache(maxsize=4096)
def _layer_of_command(command: str) -> str | None:
    layers = {found.lastgroup for found in _PROGRAM.finditer(command)}
    return layers.pop() if len(layers) == 1 else None
