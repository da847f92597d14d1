"""Follows a frame through OpenFlow switches, by their flow tables."""

import re
from dataclasses import dataclass

from rootward.dataplane.packet import Obstacle, Packet, Path
from rootward.network.network import Network
from rootward.network.topology import Endpoint
from rootward.platforms.linux.openflow import Flow, Switch
from rootward.platforms.linux.routes import as_prefix
from rootward.platforms.output import IP, PREFIX

_HARMLESS = re.compile(r"dec_ttl|mod_dl_src|set_field:\S+->eth_src|mod_nw_tos|set_queue|meter:")
_NEW_MAC = re.compile(r"mod_dl_dst:(\S+)|set_field:(\S+)->eth_dst")


@dataclass
class Fabric:
    network: Network
    packet: Packet

    def carry(
        self, entry: Endpoint, mac: str | None, trail: tuple[tuple[Endpoint, Flow], ...] = ()
    ) -> tuple[Path, list[Endpoint]]:
        """The path from a switch's port, and the ports of other devices at which the frame comes out."""
        path, switch = Path(), self.network.devices[entry.device].switch
        path.visit(entry.device)
        if not switch or not switch.flows_seen:
            return path.unknown(), []
        if closed := switch.closed_ports.get(entry.port or ""):
            return path.blocked(Obstacle("closed_port", entry.device, (closed,), self.packet, entry.port)), []
        if entry in (ends := [end for end, _ in trail]):
            for end, flow in trail[ends.index(entry) :]:
                path.blocked(Obstacle("flow_loop", end.device, (flow.seen,), self.packet))
            return path, []
        fitting = [flow for flow in switch.flows if flow.table == "0" and self._fits(flow, switch, entry, mac)]
        if not (chosen := max(fitting, key=lambda flow: flow.priority, default=None)):
            return path.blocked(Obstacle("no_flow", entry.device, (switch.flows_seen,), self.packet)), []
        if chosen.actions == ["drop"]:
            return path.blocked(Obstacle("flow_drop", entry.device, (chosen.seen,), self.packet)), []
        exits: list[str] = []
        is_rewritten = False
        for action in chosen.actions:
            name, _, value = action.partition(":")
            if new := _NEW_MAC.fullmatch(action):
                mac, is_rewritten = new[1] or new[2], True
            elif name == "output" or (name == "group" and value in switch.groups):
                ports = [switch.port_names.get(each, each) for each in switch.groups.get(value, []) if name == "group"]
                # Only IN_PORT sends a frame back the way it came.
                exits += [each for each in ports or [switch.port_names.get(value, value)] if each != entry.port]
            elif name == "IN_PORT":
                exits.append(entry.port or "")
            elif not _HARMLESS.match(action):
                return path.unknown(), []
        if not exits:
            return path.blocked(Obstacle("flow_drop", entry.device, (chosen.seen,), self.packet)), []
        branches, arrivals = [], []
        for near in (Endpoint(entry.device, name) for name in exits):
            branch, far = Path(), self.network.far_end(near)
            branches.append(branch)
            if switch.port_names and near.port not in switch.port_names.values():
                branch.blocked(Obstacle("flow_astray", entry.device, (chosen.seen,), self.packet))
                continue
            if not far:
                branch.unknown()
                continue
            branch.cross(near, far)
            other, port = self.network.devices[far.device], self.network.port(far)
            is_awaited = self.network.has(far.device, self.packet.destination) or self.network.is_router(other)
            if closed := switch.closed_ports.get(near.port or ""):
                branch.blocked(Obstacle("closed_port", entry.device, (closed,), self.packet, near.port))
            elif other.switch:
                onward, reached = self.carry(far, mac, (*trail, (entry, chosen)))
                branch.then(onward)
                arrivals += reached
            elif is_awaited and not (is_rewritten and port and port.mac != mac):
                arrivals.append(far)
            else:
                branch.blocked(Obstacle("flow_astray", entry.device, (chosen.seen,), self.packet))
        return path.then(*branches), list(dict.fromkeys(arrivals))

    def _fits(self, flow: Flow, switch: Switch, entry: Endpoint, mac: str | None) -> bool:
        packet = self.packet
        for name, value in flow.match.items():
            if name in ("nw_dst", "nw_src") and re.fullmatch(f"{PREFIX}|{IP}", value):
                address = packet.destination if name == "nw_dst" else packet.source
                holds = address is not None and address in as_prefix(value)
            elif name in ("tp_dst", "tp_src"):
                holds = value == str(packet.port if name == "tp_dst" else packet.source_port)
            elif name == "in_port":
                holds = switch.port_names.get(value, value) == entry.port
            elif name == "dl_dst":
                holds = value == mac if mac else "nw_dst" in flow.match
            else:
                holds = name in ("ip", packet.protocol)
            if not holds:
                return False
        return True
