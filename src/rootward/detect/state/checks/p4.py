"""P4 switches, from their program and their log."""

from collections.abc import Iterator

from rootward.detect.state.check import Result, check
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.model.anomaly import Basis
from rootward.model.resource import Resource
from rootward.network.p4 import Pipeline


def _pipelines(state: NetworkState) -> Iterator[tuple[str, Pipeline]]:
    return ((name, device.pipeline) for name, device in state.devices.items() if device.pipeline)


def _crosses(state: NetworkState, switch: str, ping: Symptom) -> bool:
    """A trace passes over a switch whose ports were not seen, so the cabling counts too."""
    attached = {far.device for end in state.network.cabled(switch) if (far := state.network.far_end(end))}
    return switch in ping.involves or bool(attached & ping.parties)


def _may_cross(state: NetworkState, switch: str) -> list[Symptom]:
    """The failed pings that are not known to go another way. A trace that finds no next hop does not tell."""
    return [
        each
        for each in state.typed("ping_failed")
        if _crosses(state, switch, each) or each.path.is_partial or each.path.met("no_neighbour")
    ]


@check("p4")
def headers(state: NetworkState) -> Iterator[Result]:
    """BMv2's compiler refuses a header that is not whole bytes. But the source that was seen may not be what runs."""
    for name, pipeline in _pipelines(state):
        failing = _may_cross(state, name)
        is_in_the_way = pipeline.unreachable or any(_crosses(state, name, each) for each in failing)
        basis: Basis = "derived" if is_in_the_way else "suspected"
        for header, (bits, seen) in pipeline.headers.items():
            if bits % 8:
                yield from state.condition(
                    "p4_header_definition_error", "not_whole_bytes", Resource(name), [seen, pipeline.unreachable],
                    explains=failing, basis=basis, header=header, bits=bits,
                )  # fmt: skip
        if not any(bits % 8 for bits, _ in pipeline.headers.values()):
            yield from (state.normal(name, seen) for _, seen in pipeline.headers.values())


@check("p4")
def rewrites(state: NetworkState) -> Iterator[Result]:
    network = state.network
    if not all(each.pipeline or network.is_endpoint(each) for each in state.devices.values()):
        return  # The MAC address may be that of a router which was not seen.
    in_use = {port.mac for each in state.devices.values() for port in each.interfaces.values()}
    for name, pipeline in _pipelines(state):
        for address, (mac, seen) in pipeline.rewrites.items():
            ends = network.owners(address)
            right = [port.mac for end in ends if (port := network.interface(end)) and port.mac]
            if right and mac not in in_use:
                failing = [each for each in _may_cross(state, name) if any(end.device in each.parties for end in ends)]
                yield from state.condition(
                    "p4_table_entry_misconfig", "wrong_mac", Resource(name), [seen],
                    explains=failing, basis="derived", destination=address, mac=mac, right=right[0],
                )  # fmt: skip


@check("p4")
def switch_processes(state: NetworkState) -> Iterator[Result]:
    """Its control port may be closed while it still forwards."""
    for name, pipeline in _pipelines(state):
        if pipeline.unreachable:
            yield from state.condition(
                "bmv2_switch_down", "no_control_port", Resource(name), [pipeline.unreachable],
                explains=_may_cross(state, name), basis="suspected",
            )  # fmt: skip
