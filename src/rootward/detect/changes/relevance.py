"""Whether a symptom is something that the model says is lost, or is within an edit's reach at all."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import Anomaly
from rootward.network.addresses import Address, as_ip, as_prefix
from rootward.network.changes import Edit
from rootward.network.ports import parent_port, port_key, port_kind
from rootward.network.topology import Topology

if TYPE_CHECKING:
    from rootward.detect.changes.loss import Loss
    from rootward.network.snapshot import Snapshot

_OF_A_PORT = frozenset(
    "link_down interface_shutdown logical_interface_down bundle_down bundle_member_down neighbour_lost"
    " address_missing".split()
)
_OF_TRAFFIC = frozenset("traffic_failure device_unreachable service_unreachable packet_loss route_missing".split())
_OF_A_SERVICE = frozenset(
    "service_misconfiguration dhcp_misconfiguration service_down service_unreachable address_missing addressing_fault"
    " connection_failed name_lookup_failed response_slow overlay_misconfiguration".split()
)
_OF_ANY_SESSION = frozenset({"bfd_session_down", "routing_neighbor_down"})


@dataclass
class Relevance:
    knowledge: Knowledge
    topology: Topology
    before: "Snapshot | None"

    def kinds(self, anomaly: Anomaly) -> set[str]:
        return set(self.knowledge.lineage(anomaly.type))

    def is_on_link(self, anomaly: Anomaly, device: str, port: str | None) -> bool:
        """At either end of the port's cable, or on a subinterface there."""
        own = anomaly.resource.port
        if not (own and port):
            return False
        ends = [(device, port), *((each.far_device, each.far_port) for each in self.topology.cables_at(device, port))]
        keys = {port_key(own), port_key(parent_port(own))}
        return any(name == anomaly.device and end and port_key(end) in keys for name, end in ends)

    def shows(self, anomaly: Anomaly, loss: "Loss") -> bool:
        kinds, resource = self.kinds(anomaly), loss.resource
        if loss.kind == "port":
            return bool(kinds & _OF_A_PORT) and self.is_on_link(anomaly, resource.device, resource.port)
        if loss.kind == "adjacency":
            return self._is_the_session(anomaly, kinds, loss)
        if loss.kind == "vlan":
            is_its_svi = port_key(anomaly.resource.port or "") == port_key(f"Vlan{loss.vlan}")
            return is_its_svi or ("vlan_partitioned" in kinds and anomaly.params.get("vlan") == str(loss.vlan))
        # A test of the devices' own is traced. A monitor's says only what it could not reach.
        if not kinds & _OF_TRAFFIC or anomaly.path or loss.kind not in ("route", "flow"):
            return False
        prefix = loss.prefix or as_prefix(loss.flow.destination if loss.flow else "")
        return bool(prefix and prefix.prefixlen) and any(each in prefix for each in self._targets(anomaly) if prefix)

    def _is_the_session(self, anomaly: Anomaly, kinds: set[str], loss: "Loss") -> bool:
        ours, theirs = loss.resource, anomaly.resource
        protocol = loss.type.partition("_")[0]
        if loss.type == "link_settings_mismatch":
            return self.is_on_link(anomaly, ours.device, ours.port) and "misconfiguration" not in kinds
        if not (anomaly.type.startswith(f"{protocol}_") or loss.type in kinds or kinds & _OF_ANY_SESSION):
            return anomaly.reason == "adjacency_unused" and {theirs.device, theirs.peer} == {ours.device, ours.peer}
        ends = (
            (ours.device, ours.port, ours.peer, ours.address),
            (ours.peer, ours.far_port, ours.device, loss.params.get("own_address")),
        )
        for device, port, peer, address in (each for each in ends if each[0] == theirs.device):
            if theirs.address and theirs.address == address:
                return True
            if theirs.port and port:
                return port_key(theirs.port) == port_key(port) and theirs.peer in (None, peer or theirs.peer)
            is_another = protocol == "bgp" and theirs.address and address and as_ip(address)
            return peer is not None and theirs.peer == peer and not (is_another and self._has_several(device, peer))
        return False

    def _has_several(self, device: str | None, peer: str) -> bool:
        return len(self.topology.cables_between(device or "", peer)) > 1

    def _targets(self, anomaly: Anomaly) -> Iterator[Address]:
        resource = anomaly.resource
        name = resource.peer or resource.device
        if address := as_ip((resource.address or name).partition("/")[0]):
            yield address
        elif self.before and name in self.before.devices:
            yield from (each.ip for port in self.before.devices[name].interfaces.values() for each in port.addresses)

    def is_aimed_at(self, edit: Edit, anomaly: Anomaly) -> bool:
        """Whether the edit is a setting of the very port or session."""
        is_its_peer = edit.neighbor and (edit.device, edit.neighbor) == (anomaly.device, anomaly.resource.address)
        return bool(is_its_peer) or self.is_on_link(anomaly, edit.device, edit.port)

    def may_reach(self, edit: Edit, anomaly: Anomaly) -> bool:
        """By what it is a setting of, where its effect is not known."""
        kinds, resource = self.kinds(anomaly), anomaly.resource
        if edit.subject == "services":
            return bool(kinds & _OF_A_SERVICE)
        if anomaly.reason == "bad_status":
            return False  # The server's answer came, so the way to it works.
        if kinds & _OF_TRAFFIC or self.is_aimed_at(edit, anomaly):
            return True
        rules = self.knowledge.explaining(anomaly.type)
        if not (kinds & {"misconfiguration", "config_change"} or any("config_change" in each.causes for each in rules)):
            return False
        is_here = edit.device == anomaly.device
        if edit.neighbor:
            is_another = is_here and as_ip(resource.address or "") and anomaly.type.startswith("bgp_")
            return not is_another and self.knowledge.types[anomaly.type].at != "port"
        if not edit.port or port_kind(edit.port) != "physical" or port_key(edit.port).family in ("", "loopback"):
            return is_here or edit.device in (resource.peer, *anomaly.blamed) or not resource.port
        if resource.port:
            return port_kind(resource.port) != "physical" and edit.device in (anomaly.device, resource.peer)
        # A session between two routers that are cabled together does not depend on a port that leads elsewhere.
        other = resource.peer if is_here else anomaly.device
        cables = self.topology.cables_between(edit.device, other) if other else []
        return not cables or any(not each.port or port_key(each.port) == port_key(edit.port) for each in cables)
