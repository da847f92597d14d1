"""Devices whose jobs queue for the processor."""

from collections.abc import Iterator

from rootward.detect.state.checks.servers import fetches_from
from rootward.detect.state.checks.services import busy_processes
from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState
from rootward.detect.state.symptom import Symptom
from rootward.network.device import Device
from rootward.network.requests import Download, Read, Subject
from rootward.network.urls import WebSite
from rootward.util.text import listed

_QUICK_READS: tuple[Subject, ...] = (
    "interfaces", "fib", "policy_rules", "arp", "acls", "queues", "processes", "sockets"
)  # fmt: skip


def processors(state: NetworkState) -> Iterator[Finding]:
    for device in state.devices.values():
        if not (jobs := busy_processes(device)):
            continue
        is_server = state.network.serves(device, "web")
        pairs = (
            [(each, device) for each in state.network.endpoints if each is not device]
            if is_server
            else [(device, each) for each in state.network.servers("web")]
        )
        for client, server in [(client, server) for client, server in pairs if server.large_files][:1]:
            if own := state.network.address_of(server):
                why = f"time a download, since {device.name} is busy"
                state.ask(
                    client,
                    Download(WebSite(str(own.ip)), own.ip, server.large_files[0]),
                    why,
                    "resource contention",
                    "a slow network",
                )
        slow = [
            each
            for each in state.typed("response_slow", "connection_failed", "path_slow")
            if device.name in each.parties
        ] + fetches_from(state, device)
        slow += _sluggish(state, device)
        yield Finding(
            type="sender_resource_contention"
            if is_server
            else "receiver_resource_contention"
            if state.network.is_endpoint(device)
            else "cpu_high",
            devices=[device.name],
            summary=f"{len(jobs)} jobs on {device.name} wait for the processor: "
            + listed(dict.fromkeys(each.name for each in jobs)),
            evidence=[each.source for each in jobs[:3]],
            explains=list(dict.fromkeys(slow)),
            confidence=0.95,
            fix=f"Stop or move those jobs, or give {device.name} more processor.",
        )


def _sluggish(state: NetworkState, device: Device) -> list[Symptom]:
    """Our own commands are work too. They should take no longer there than elsewhere."""
    observations = state.snapshot.observations

    def times(each: Device) -> list[float]:
        positions = (state.snapshot.position(each, Read(subject)) for subject in _QUICK_READS)
        return [seconds for at in positions if at is not None and (seconds := observations[at].seconds)]

    own = sorted(times(device))
    others = sorted(seconds for each in state.devices.values() if each is not device for seconds in times(each))
    if not own or not others or (ratio := own[len(own) // 2] / others[len(others) // 2]) < 3:
        return []
    return [
        state.suffer(
            "response_slow",
            device.name,
            f"Commands take {ratio:.0f} times as long on {device.name} as elsewhere",
            device.processes.complete,
        )
    ]
