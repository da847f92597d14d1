"""With no topology, infers the links that the evidence itself shows."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence

from rootward.knowledge.base import Knowledge
from rootward.model.anomaly import ResolvedEvent
from rootward.network.ports import port_kind
from rootward.network.topology import Endpoint

_SAME_MOMENT = 1.0


def links_shown_by(observations: Sequence[ResolvedEvent], knowledge: Knowledge) -> list[tuple[Endpoint, Endpoint]]:
    """A session that names its port, or that drops at the very moment of one port, shows where the port leads."""
    port_events: defaultdict[str, list[tuple[float, str]]] = defaultdict(list)
    losses = [seen for seen in observations if seen.evidence.meaning.raises]
    for time, resource, evidence in losses:
        if (
            resource.port
            and knowledge.types[evidence.meaning.raises[0]].at == "port"
            and port_kind(resource.port) == "physical"
        ):
            port_events[resource.device].append((time, resource.port))
    for events in port_events.values():
        events.sort()
    toward: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for time, resource, _ in losses:
        if resource.peer:
            events = port_events.get(resource.device, [])
            near = events[
                bisect_left(events, (time - _SAME_MOMENT, "")) : bisect_right(events, (time + _SAME_MOMENT, ""))
            ]
            ports = {resource.port} if resource.port else {port for _, port in near}
            if len(ports) == 1:
                toward[resource.device, resource.peer] |= ports
    links = []
    for (device, peer), ports in sorted(toward.items()):
        back = toward.get((peer, device), set())
        if len(ports) == len(back) == 1:
            if device < peer:
                links.append((Endpoint(device, *ports), Endpoint(peer, *back)))
        else:  # Which of several parallel ports meets which is not known.
            links += [(Endpoint(device, port), Endpoint(peer, None)) for port in sorted(ports)]
    return links
