"""Puts anomalies into words, and says what is to blame for one."""

import re
from typing import NamedTuple

from rootward.knowledge.base import Knowledge
from rootward.model import resource
from rootward.model.anomaly import NO_DEVICE, Anomaly
from rootward.model.times import as_datetime, duration
from rootward.network.topology import Cable, Endpoint, Topology


class Blame(NamedTuple):
    resource: str
    devices: list[str]


class Wording:
    def __init__(self, knowledge: Knowledge, topology: Topology) -> None:
        self._types = knowledge.types
        self._topology = topology

    def resource(self, anomaly: Anomaly) -> str:
        """Where it was seen."""
        device, port = anomaly.resource[:2]
        return resource.interface(device, port) if port else resource.node(device or "unknown")

    def blame(self, anomaly: Anomaly) -> Blame:
        """Where it is, as a root. One end of a link or session cannot tell which end has failed."""
        device, _, peer = anomaly.resource[:3]
        if self._types[anomaly.type].blame == "device":
            return Blame(self.resource(anomaly), [device] if device else [])
        cable = self._cable(anomaly)
        devices = sorted(filter(None, {device, peer or (cable and cable.far_device)}))
        if cable and cable.port and cable.far_port:
            far_port = self._topology.find_port(cable.far_device, cable.far_port)
            return Blame(resource.link(Endpoint(device, cable.port), Endpoint(cable.far_device, far_port)), devices)
        return Blame(self.resource(anomaly), devices)

    def _cable(self, anomaly: Anomaly) -> Cable | None:
        device, port, peer = anomaly.resource[:3]
        if port:
            cables = [cable for cable in self._topology.cables_at(device, port) if peer in (None, cable.far_device)]
        else:
            cables = self._topology.cables_between(device, peer) if peer else []
        return cables[0] if len(cables) == 1 else None

    def fill(self, template: str, anomaly: Anomaly) -> str:
        device, port, peer, address, _, part = anomaly.resource
        kind = self._types[anomaly.type]
        device = device if device != NO_DEVICE else "an unnamed device"
        where = f"{device} {port}" if port else f"a port of {device}" if kind.at == "port" else device
        if kind.at == "session":
            where = f"{device} and {peer or address or (f'its neighbour on {port}' if port else 'a peer')}"
        elif cable := self._cable(anomaly) if kind.blame == "both_ends" else None:
            where = f"the link {where} to {cable.far_device} {cable.far_port or ''}".strip()
        values = {"device": device, "port": port or "(port not named)", "peer": peer or address or "its peer"}
        values |= {"part": part or "(slot not named)", "where": where}
        text = re.sub(r"\{(device|port|peer|part|where)\}", lambda found: values[found[1]], template)
        is_ours = template.startswith("{where}") and text.startswith(("the link ", "a port of "))
        return text[0].upper() + text[1:] if is_ours else text

    def statement(self, anomaly: Anomaly) -> str:
        kind = self._types[anomaly.type]
        return self.fill(kind.says or f"{{device}}: {kind.label}", anomaly)

    def sentence(self, anomaly: Anomaly, is_dated: bool, end: float | None) -> str:
        text = self.statement(anomaly)
        if is_dated:
            text += f" at {'about ' * anomaly.inferred}{as_datetime(anomaly.start):%H:%M:%S} UTC"
        if anomaly.inferred:
            text += ", going by what its neighbours saw"
        if end is not None and end > anomaly.start:
            text += f". It recovered after {duration(end - anomaly.start)}" if is_dated else ". It recovered"
        return text + "."

    def steps(self, anomaly: Anomaly) -> list[str]:
        return [self.fill(step, anomaly) for step in self._types[anomaly.type].next]
