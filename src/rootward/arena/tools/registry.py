"""Every tool, on the server where NIKA has it or would."""

from collections.abc import Callable
from typing import Any

from rootward.arena.lab.network import Network
from rootward.arena.tools import capture, state, submission, telemetry, traffic
from rootward.arena.tools.tool import Tool

TASK = "task_mcp_server"


def _on(server: str, *functions: Callable[..., Any], needs: str | None = None) -> list[Tool]:
    def fits(plan: Network) -> bool:
        return needs is None or needs in plan.needs

    return [Tool(server, function, fits) for function in functions]


TOOLS = {
    tool.name: tool
    for tool in [
        *_on(
            "kathara_base_mcp_server",
            *(traffic.exec_shell, traffic.curl_web_test, traffic.iperf_test, traffic.active_tcp_probe),
            *(traffic.ping, traffic.traceroute, traffic.path_mtu, traffic.tcp_connect, traffic.dns_lookup),
            *(state.get_topology, state.get_interfaces, state.get_counters, state.get_routes),
            *(state.get_neighbors, state.get_bridge_table, state.get_firewall, state.get_conntrack),
            *(state.get_queues, state.get_sockets, state.get_processes, state.get_logs),
        ),
        *_on("kathara_base_mcp_server", state.get_wireguard, needs="wg"),
        *_on("pingmesh_mcp_server", traffic.run_pingmesh_snapshot),
        *_on(
            "packet_capture_mcp_server",
            *(capture.packet_capture_start, capture.packet_capture_stop, capture.packet_capture_inspect),
        ),
        *_on(
            "kathara_frr_mcp_server",
            *(state.frr_get_config, state.frr_get_routes, state.frr_get_bgp),
            *(state.frr_get_ospf, state.frr_get_isis),
            needs="frr",
        ),
        *_on("kathara_frr_mcp_server", state.frr_get_evpn, needs="VXLAN"),
        *_on("kathara_frr_mcp_server", state.frr_get_rpki_status, needs="frr-rpki"),
        *_on("kathara_sdn_mcp_server", state.ovs_get_switch, state.ovs_get_flows, needs="openvswitch"),
        *_on("k8s_mcp_server", state.k8s_list_events, state.k8s_get, state.k8s_describe, needs="kubernetes"),
        *_on("kathara_telemetry_mcp_server", telemetry.influx_list_measurements, telemetry.influx_query),
        *_on(TASK, submission.finish_diagnosis, submission.submit, submission.report_usage),
    ]
}
