"""Every tool, on the server where NIKA has it or would."""

from collections.abc import Callable
from typing import Any

from rootward.arena.lab.network import Network
from rootward.arena.tools import capture as capturing
from rootward.arena.tools import state as reading
from rootward.arena.tools import submission as answering
from rootward.arena.tools import telemetry
from rootward.arena.tools import traffic as probing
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
            *(probing.exec_shell, probing.curl_web_test, probing.iperf_test, probing.active_tcp_probe),
            *(probing.ping, probing.traceroute, probing.path_mtu, probing.tcp_connect, probing.dns_lookup),
            *(reading.get_topology, reading.get_interfaces, reading.get_counters, reading.get_routes),
            *(reading.get_neighbors, reading.get_bridge_table, reading.get_firewall, reading.get_conntrack),
            *(reading.get_queues, reading.get_sockets, reading.get_processes, reading.get_logs),
        ),
        *_on("kathara_base_mcp_server", reading.get_wireguard, needs="wg"),
        *_on("pingmesh_mcp_server", probing.run_pingmesh_snapshot),
        *_on(
            "packet_capture_mcp_server",
            *(capturing.packet_capture_start, capturing.packet_capture_stop, capturing.packet_capture_inspect),
        ),
        *_on(
            "kathara_frr_mcp_server",
            *(reading.frr_get_config, reading.frr_get_routes, reading.frr_get_bgp),
            *(reading.frr_get_ospf, reading.frr_get_isis),
            needs="frr",
        ),
        *_on("kathara_frr_mcp_server", reading.frr_get_evpn, needs="VXLAN"),
        *_on("kathara_frr_mcp_server", reading.frr_get_rpki_status, needs="frr-rpki"),
        *_on("kathara_sdn_mcp_server", reading.ovs_get_switch, reading.ovs_get_flows, needs="openvswitch"),
        *_on("k8s_mcp_server", reading.k8s_list_events, reading.k8s_get, reading.k8s_describe, needs="kubernetes"),
        *_on("kathara_telemetry_mcp_server", telemetry.influx_list_measurements, telemetry.influx_query),
        *_on(TASK, answering.finish_diagnosis, answering.submit, answering.report_usage),
    ]
}
