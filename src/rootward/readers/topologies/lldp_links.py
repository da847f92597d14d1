"""Makes one link of what the devices at its two ends say of each other."""

from collections import defaultdict
from typing import NamedTuple

from rootward.network.ports import PortKey, port_key
from rootward.network.topology import Topology


class LldpLink(NamedTuple):
    """A device knows its own port's name. Of its neighbour's it may have only an index, a MAC or a description."""

    device: str
    port: str | None
    far_device: str
    far_port: str | None
    is_far_port_sure: bool


def add_lldp_links(links: list[LldpLink], topology: Topology) -> None:
    between: dict[tuple[str, str], list[LldpLink]] = defaultdict(list)
    for link in dict.fromkeys(links):
        between[link.device, link.far_device].append(link)
    news = {pair: _news(seen, between.get(pair[::-1], []), topology) for pair, seen in between.items()}
    for (device, far_device), seen in news.items():
        back = news.get((far_device, device), []) if device != far_device else []
        if len(seen) == len(back) == 1 and not (seen[0].is_far_port_sure and back[0].is_far_port_sure):
            if device < far_device:
                ports = seen[0].port or back[0].far_port, back[0].port or seen[0].far_port
                topology.add_link(device, ports[0], far_device, ports[1])
            continue
        for link in seen:
            topology.add_link(device, link.port, far_device, link.far_port)


def _news(seen: list[LldpLink], back: list[LldpLink], topology: Topology) -> list[LldpLink]:
    """Leaves out what the far end, or another file, tells better."""
    cabled = {_key(cable.port) for cable in topology.cables_between(seen[0].device, seen[0].far_device) if cable.port}
    far_ports = {_key(link.port) for link in back if link.port}
    named_from_afar = {_key(link.far_port) for link in back if link.far_port}
    sure = {_key(link.port) for link in seen if link.port and link.is_far_port_sure}

    def is_news(link: LldpLink) -> bool:
        port, is_confirmed = _key(link.port), _key(link.far_port) in far_ports
        if port is None:
            return not is_confirmed
        if port in cabled or (port in sure and not link.is_far_port_sure):
            return False
        return is_confirmed or port not in named_from_afar

    return [link for link in seen if is_news(link)]


def _key(port: str | None) -> PortKey | None:
    return port_key(port) if port else None
