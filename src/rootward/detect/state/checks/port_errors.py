"""Ports that count damaged frames, where no loss test has crossed the link."""

from collections.abc import Iterator

from rootward.detect.state.check import Result, check
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.device import Device
from rootward.network.interfaces import Interface
from rootward.network.requests import LOSS_TEST_PACKETS
from rootward.network.topology import Endpoint

MIN_ERRORS = 5
_SHARE = 0.001
"""Of the frames received. A sound Ethernet link damages fewer than one in a million."""


@check("link_quality")
def damaged_frames(state: NetworkState) -> Iterator[Result]:
    """One look may show errors of years ago. Two show whether they go on. Neither rules out loss or delay."""
    loss_tests = (test for test in state.tests_of("ping") if test.sent >= LOSS_TEST_PACKETS)
    tested = {end for test in loss_tests for cable in state.trace_of(test).sure_cables for end in cable}
    for device in state.devices.values():
        for port in device.interfaces.values():
            if not port.counters or (device.name, port.name) in tested:
                continue
            first, last = port.counters[0], port.counters[-1]
            is_watched = first is not last
            errors = last.errors - first.errors if is_watched else last.errors
            received = last.received - first.received if is_watched else last.received
            if errors >= max(MIN_ERRORS, _SHARE * received):
                yield from state.condition(
                    "link_packet_corruption",
                    "errors_rising" if is_watched else "errors_counted",
                    Resource(device.name, port.name),
                    [first.source, last.source],
                    explains=[each for each in state.typed("packet_loss") if _crosses(state, each, device, port)],
                    basis="derived" if is_watched else "suspected",
                    errors=f"{errors:,}",
                )


def _crosses(state: NetworkState, symptom: Symptom, device: Device, port: Interface) -> bool:
    if any(Endpoint(device.name, port.name) in cable for cable in symptom.path.cables):
        return True
    address = state.address_of(symptom.test) if symptom.test else None
    return bool(address and device.name in symptom.parties and any(address in own.network for own in port.addresses))
