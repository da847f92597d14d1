"""An OpenFlow 1.3 controller for a routed Clos, on os-ken.

It programs each switch from /etc/fabric/fabric.json, keeps traffic off dead links, and answers ARP for the gateways.
"""

import json
import syslog
from pathlib import Path
from typing import Any

from os_ken import cfg
from os_ken.base.app_manager import AppManager, OSKenApp
from os_ken.controller import ofp_event
from os_ken.controller.handler import DEAD_DISPATCHER, MAIN_DISPATCHER, set_ev_cls
from os_ken.lib.packet import arp, ethernet, packet
from os_ken.ofproto import ofproto_v1_3 as protocol
from os_ken.ofproto import ofproto_v1_3_parser as messages

_IPV4, _ARP = 0x0800, 0x0806
_FABRIC = json.loads(Path("/etc/fabric/fabric.json").read_bytes())
_SWITCHES = {switch["id"]: switch for switch in _FABRIC["switches"]}
_LEAVES = [switch for switch in _SWITCHES.values() if "subnet" in switch]
_GATEWAY_MAC = _FABRIC["gateway_mac"]


def _add_flow(line: Any, priority: int, actions: list[Any], **match: object) -> None:
    steps = [messages.OFPInstructionActions(protocol.OFPIT_APPLY_ACTIONS, actions)]
    line.send_msg(messages.OFPFlowMod(line, priority=priority, match=messages.OFPMatch(**match), instructions=steps))


def _output(port: int) -> Any:
    return messages.OFPActionOutput(port, protocol.OFPCML_NO_BUFFER)


class Fabric(OSKenApp):
    OFP_VERSIONS = (protocol.OFP_VERSION,)

    def __init__(self, *arguments: object, **options: object) -> None:
        super().__init__(*arguments, **options)
        self._lines: list[Any] = []
        self._dead_ports: set[tuple[str, int]] = set()

    @set_ev_cls(ofp_event.EventOFPStateChange, [MAIN_DISPATCHER, DEAD_DISPATCHER])
    def on_connection(self, event: Any) -> None:
        line = event.datapath
        if line.id not in _SWITCHES:
            return
        switch = _SWITCHES[line.id]
        if event.state == DEAD_DISPATCHER:
            syslog.syslog(syslog.LOG_WARNING, f"switch {switch['name']} disconnected")
            self._lines = [other for other in self._lines if other is not line]
            return
        syslog.syslog(f"switch {switch['name']} connected from {line.address[0]}")
        self._lines.append(line)
        if switch in _LEAVES:
            self._program_leaf(line, switch)
            return
        for leaf in _LEAVES:
            actions = [messages.OFPActionDecNwTtl(), _output(switch["ports"][leaf["name"]])]
            _add_flow(line, 100, actions, eth_type=_IPV4, ipv4_dst=leaf["subnet"])

    def _program_leaf(self, line: Any, leaf: dict[str, Any]) -> None:
        _add_flow(line, 300, [_output(protocol.OFPP_CONTROLLER)], eth_type=_ARP, arp_tpa=leaf["gateway"])
        _add_flow(line, 50, [_output(host["port"]) for host in leaf["hosts"]], eth_type=_ARP)
        for host in leaf["hosts"]:
            _add_flow(line, 60, [_output(host["port"])], eth_dst=host["mac"])
            rewrite = [
                messages.OFPActionSetField(eth_src=_GATEWAY_MAC),
                messages.OFPActionSetField(eth_dst=host["mac"]),
            ]
            actions = [*rewrite, messages.OFPActionDecNwTtl(), _output(host["port"])]
            _add_flow(line, 200, actions, eth_type=_IPV4, eth_dst=_GATEWAY_MAC, ipv4_dst=host["ip"])
        line.send_msg(messages.OFPGroupMod(line, protocol.OFPGC_DELETE, group_id=protocol.OFPG_ALL))
        self._spread(line, leaf, protocol.OFPGC_ADD)
        for other in (other for other in _LEAVES if other is not leaf):
            actions = [messages.OFPActionDecNwTtl(), messages.OFPActionGroup(other["id"])]
            _add_flow(line, 100, actions, eth_type=_IPV4, eth_dst=_GATEWAY_MAC, ipv4_dst=other["subnet"])

    def _spread(self, line: Any, leaf: dict[str, Any], command: int) -> None:
        """A group for each other leaf, over the spines that both can reach."""
        for other in (other for other in _LEAVES if other is not leaf):
            ports = [
                port
                for spine, port in leaf["ports"].items()
                if not {(leaf["name"], port), (other["name"], other["ports"][spine])} & self._dead_ports
            ]
            buckets = [messages.OFPBucket(weight=1, watch_port=port, actions=[_output(port)]) for port in ports]
            line.send_msg(messages.OFPGroupMod(line, command, protocol.OFPGT_SELECT, other["id"], buckets))

    @set_ev_cls(ofp_event.EventOFPPortStatus, MAIN_DISPATCHER)
    def on_port(self, event: Any) -> None:
        port = event.msg.desc
        end = (_SWITCHES[event.msg.datapath.id]["name"], port.port_no)
        is_dead = port.state & protocol.OFPPS_LINK_DOWN or event.msg.reason == protocol.OFPPR_DELETE
        (self._dead_ports.add if is_dead else self._dead_ports.discard)(end)
        for line in self._lines:
            if _SWITCHES[line.id] in _LEAVES:
                self._spread(line, _SWITCHES[line.id], protocol.OFPGC_MODIFY)

    @set_ev_cls(ofp_event.EventOFPPacketIn, MAIN_DISPATCHER)
    def on_packet(self, event: Any) -> None:
        asked = packet.Packet(event.msg.data).get_protocol(arp.arp)
        if not asked or asked.opcode != arp.ARP_REQUEST:
            return
        answer = ethernet.ethernet(asked.src_mac, _GATEWAY_MAC, _ARP) / arp.arp_ip(
            arp.ARP_REPLY, _GATEWAY_MAC, asked.dst_ip, asked.src_mac, asked.src_ip
        )
        answer.serialize()
        line, back = event.msg.datapath, [_output(event.msg.match["in_port"])]
        line.send_msg(messages.OFPPacketOut(line, protocol.OFP_NO_BUFFER, protocol.OFPP_CONTROLLER, back, answer.data))


if __name__ == "__main__":
    import os_ken.controller.controller  # noqa: F401  It registers the command line's options.

    syslog.openlog("fabric-controller", syslog.LOG_PID, syslog.LOG_DAEMON)
    cfg.CONF(project="os_ken")
    AppManager.run_apps([__name__, "os_ken.controller.ofp_handler"])
