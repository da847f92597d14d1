"""Ports that count damaged frames, where no test of ours can be sent over the link."""

from collections.abc import Iterator

from rootward.detect.state.case import Case
from rootward.detect.state.findings import Finding, Symptom
from rootward.network.device import Device, Port
from rootward.network.inventory import LINUX
from rootward.network.topology import Endpoint

_FEWEST = 5
_SHARE = 0.001
"""Of the frames received. A sound Ethernet link damages fewer than one in a million."""


def damaged_frames(case: Case) -> Iterator[Finding]:
    for device in case.devices.values():
        if device.platform != LINUX or not case.facts.is_probed:
            yield from filter(None, (_finding(case, device, port) for port in device.ports.values() if port.counters))


def _finding(case: Case, device: Device, port: Port) -> Finding | None:
    """One look may show errors of years ago, so it is only a lead. Two show whether they go on."""
    first, last = port.counters[0], port.counters[-1]
    is_watched = first is not last
    errors = last.errors - first.errors if is_watched else last.errors
    received = last.received - first.received if is_watched else last.received
    if errors < max(_FEWEST, _SHARE * received):
        return None
    where = f"{device.name} {port.name}"
    return Finding(
        type="link_packet_corruption",
        devices=[device.name],
        port=port.name,
        summary=f"{where} got {errors:,} damaged frames "
        + ("between two looks" if is_watched else "since its counters were cleared"),
        evidence=list(dict.fromkeys([first.seen, last.seen])),
        explains=[each for each in case.typed("packet_loss") if _crosses(case, each, device, port)],
        confidence=0.88 if is_watched else 0.56,
        fix=f"Check the cable, the optics and the duplex at both ends of {where}."
        if is_watched
        else f"Read the counters of {where} again, to see whether the errors go on.",
    )


def _crosses(case: Case, symptom: Symptom, device: Device, port: Port) -> bool:
    if any(Endpoint(device.name, port.name) in cable for cable in symptom.path.cables):
        return True
    address = case.address_of(symptom.trial) if symptom.trial else None
    return bool(address and device.name in symptom.parties and any(address in own.network for own in port.addresses))
