"""Tools for the topology: devices, neighbours and paths."""

from dataclasses import asdict

from rootward.network.shortest_paths import ShortestPaths
from rootward.tools.result import Name, Offset, Result, Row, page
from rootward.tools.view import View
from rootward.util.errors import InputError
from rootward.util.text import natural_order

_PAGE = 200


def get_topology(view: View, device: Name | None = None, offset: Offset = 0) -> Result:
    """The devices, or the links of one.

    200 at a time.
    """
    topology = view.topology
    if not device:
        names = sorted(topology.devices, key=natural_order)
        return page("devices", names, lambda name: asdict(topology.devices[name]), offset, _PAGE)
    name = view.device(device)
    return page("links", topology.cables(name), lambda cable: cable._asdict(), offset, _PAGE, device=name)


def get_path(view: View, source: Name, destination: Name, offset: Offset = 0) -> Result:
    """The links on the shortest paths between two devices.

    By the topology alone, with each link's share under ECMP. `trace` follows the routes.
    """
    start, end = view.device(source), view.device(destination)
    if not (shares := ShortestPaths(view.topology).shares(start, end)):
        raise InputError(f"the topology has no path from {start} to {end}", hint="get_topology has each one's links")

    def as_row(pair: tuple[str, ...]) -> Row:
        cables = view.topology.cables_between(*pair)
        ends = (" ".join(filter(None, [pair[0], each.port, "to", pair[1], each.far_port])) for each in cables)
        return {"text": ", ".join(ends), "share": round(shares[pair], 2)}

    return page("links", [each for each in shares if len(each) == 2], as_row, offset)
