"""Ports that count damaged frames, where no loss test has crossed the link."""

from collections.abc import Iterator

from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.device import Device
from rootward.network.interfaces import Interface
from rootward.network.requests import LOSS_TEST_PACKETS
from rootward.network.topology import Endpoint

MIN_ERRORS = 5
_SHARE = 0.001
"""Of the frames received. A sound Ethernet link damages fewer than one in a million."""


def damaged_frames(state: NetworkState) -> Iterator[Finding]:
    loss_tests = (test for test in state.tests_of("ping") if test.sent >= LOSS_TEST_PACKETS)
    tested = {end for test in loss_tests for cable in state.trace_of(test).sure_cables for end in cable}
    for device in state.devices.values():
        for port in device.interfaces.values():
            if port.counters and (device.name, port.name) not in tested and (finding := _finding(state, device, port)):
                yield finding


def _finding(state: NetworkState, device: Device, port: Interface) -> Finding | None:
    """One look may show errors of years ago, so it is only a lead. Two show whether they go on."""
    first, last = port.counters[0], port.counters[-1]
    is_watched = first is not last
    errors = last.errors - first.errors if is_watched else last.errors
    received = last.received - first.received if is_watched else last.received
    if errors < max(MIN_ERRORS, _SHARE * received):
        return None
    where = f"{device.name} {port.name}"
    return Finding(
        type="link_packet_corruption",
        devices=[device.name],
        port=port.name,
        summary=f"{where} got {errors:,} damaged frames "
        + ("between two looks" if is_watched else "since its counters were cleared"),
        evidence=list(dict.fromkeys([first.source, last.source])),
        explains=[each for each in state.typed("packet_loss") if _crosses(state, each, device, port)],
        confidence=0.88 if is_watched else 0.56,
        fix=f"Check the cable, the optics and the duplex at both ends of {where}."
        if is_watched
        else f"Read the counters of {where} again, to see whether the errors go on.",
    )


def _crosses(state: NetworkState, symptom: Symptom, device: Device, port: Interface) -> bool:
    if any(Endpoint(device.name, port.name) in cable for cable in symptom.path.cables):
        return True
    address = state.address_of(symptom.test) if symptom.test else None
    return bool(address and device.name in symptom.parties and any(address in own.network for own in port.addresses))
