"""Makes one link of what the devices at its two ends say of each other."""

from collections import defaultdict
from typing import NamedTuple

from rootward.network.ports import PortKey, port_key
from rootward.network.topology import Topology


class Sighting(NamedTuple):
    """A device knows its own port's name. Of its neighbour's it may have only an index, a MAC or a description."""

    device: str
    port: str | None
    far_device: str
    far_port: str | None
    is_far_port_sure: bool


def add_sighted_links(sightings: list[Sighting], topology: Topology) -> None:
    between: dict[tuple[str, str], list[Sighting]] = defaultdict(list)
    for sighting in dict.fromkeys(sightings):
        between[sighting.device, sighting.far_device].append(sighting)
    news = {pair: _news(seen, between.get(pair[::-1], []), topology) for pair, seen in between.items()}
    for (device, far_device), seen in news.items():
        back = news.get((far_device, device), []) if device != far_device else []
        if len(seen) == len(back) == 1 and not (seen[0].is_far_port_sure and back[0].is_far_port_sure):
            if device < far_device:
                ports = seen[0].port or back[0].far_port, back[0].port or seen[0].far_port
                topology.add_link(device, ports[0], far_device, ports[1])
            continue
        for sighting in seen:
            topology.add_link(device, sighting.port, far_device, sighting.far_port)


def _news(seen: list[Sighting], back: list[Sighting], topology: Topology) -> list[Sighting]:
    """Leaves out what the far end, or another file, tells better."""
    cabled = {_key(cable.port) for cable in topology.cables_between(seen[0].device, seen[0].far_device) if cable.port}
    far_ports = {_key(sighting.port) for sighting in back if sighting.port}
    named_from_afar = {_key(sighting.far_port) for sighting in back if sighting.far_port}
    sure = {_key(sighting.port) for sighting in seen if sighting.port and sighting.is_far_port_sure}

    def is_news(sighting: Sighting) -> bool:
        port, is_confirmed = _key(sighting.port), _key(sighting.far_port) in far_ports
        if port is None:
            return not is_confirmed
        if port in cabled or (port in sure and not sighting.is_far_port_sure):
            return False
        return is_confirmed or port not in named_from_afar

    return [sighting for sighting in seen if is_news(sighting)]


def _key(port: str | None) -> PortKey | None:
    return port_key(port) if port else None
