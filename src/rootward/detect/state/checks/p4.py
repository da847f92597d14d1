"""P4 switches, from their program and their log."""

from collections.abc import Iterator

from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState


def pipelines(state: NetworkState) -> Iterator[Finding]:
    failing = state.typed("ping_failed")
    for device in state.devices.values():
        if not (pipeline := device.pipeline):
            continue
        name = device.name
        for header, (bits, seen) in pipeline.headers.items():
            if bits % 8:  # BMv2's compiler refuses such a header.
                summary, fix = (
                    f"The header {header} on {name} is {bits} bits wide, which is no whole number of bytes",
                    "Correct the fields' widths, and compile again.",
                )
                yield Finding(
                    type="p4_header_definition_error",
                    devices=[name],
                    summary=summary,
                    evidence=[seen],
                    explains=failing,
                    confidence=0.96,
                    fix=fix,
                )
        for address, (mac, seen) in pipeline.rewrites.items():
            right = [
                port for end in state.network.owners(address) if (port := state.network.interface(end)) and port.mac
            ]
            in_use = any(port.mac == mac for each in state.devices.values() for port in each.interfaces.values())
            if (
                right
                and not in_use
                and all(each.pipeline or state.network.is_endpoint(each) for each in state.devices.values())
            ):
                summary, fix = (
                    f"{name} sends packets for {address} to {mac}, not to {right[0].mac}",
                    f"Correct the entry for {address} on {name}.",
                )
                yield Finding(
                    type="p4_table_entry_misconfig",
                    devices=[name],
                    summary=summary,
                    evidence=[seen],
                    explains=failing,
                    confidence=0.8,
                    fix=fix,
                )
        if pipeline.unreachable:
            summary, fix = f"The switch process on {name} does not answer", f"Read why it ended in the log of {name}."
            yield Finding(
                type="bmv2_switch_down",
                devices=[name],
                summary=summary,
                evidence=[pipeline.unreachable],
                explains=failing,
                confidence=0.55,
                fix=fix,
            )
