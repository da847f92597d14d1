"""Devices whose jobs queue for the processor."""

from collections.abc import Iterator

from rootward.detect.state.case import Case
from rootward.detect.state.checks.servers import fetches_from
from rootward.detect.state.checks.services import busy_processes
from rootward.detect.state.findings import Finding, Symptom
from rootward.network.device import Device
from rootward.network.requests import Download, Read, Subject
from rootward.network.urls import WebSite
from rootward.util.text import listed

_QUICK_READS: tuple[Subject, ...] = (
    "interfaces", "fib", "policy_rules", "arp", "acls", "queues", "processes", "sockets"
)  # fmt: skip


def processors(case: Case) -> Iterator[Finding]:
    for device in case.devices.values():
        if not (jobs := busy_processes(device)):
            continue
        is_server = case.network.serves(device, "web")
        pairs = (
            [(each, device) for each in case.network.endpoints if each is not device]
            if is_server
            else [(device, each) for each in case.network.servers("web")]
        )
        for client, server in [(client, server) for client, server in pairs if server.large_files][:1]:
            if own := case.network.address_of(server):
                why = f"time a download, since {device.name} is busy"
                case.ask(
                    client,
                    Download(WebSite(str(own.ip)), own.ip, server.large_files[0]),
                    why,
                    "resource contention",
                    "a slow network",
                )
        slow = [
            each
            for each in case.typed("response_slow", "connection_failed", "path_slow")
            if device.name in each.parties
        ] + fetches_from(case, device)
        slow += _sluggish(case, device)
        yield Finding(
            type="sender_resource_contention"
            if is_server
            else "receiver_resource_contention"
            if case.network.is_endpoint(device)
            else "cpu_high",
            devices=[device.name],
            summary=f"{len(jobs)} jobs on {device.name} wait for the processor: "
            + listed(dict.fromkeys(each.name for each in jobs)),
            evidence=[each.source for each in jobs[:3]],
            explains=list(dict.fromkeys(slow)),
            confidence=0.95,
            fix=f"Stop or move those jobs, or give {device.name} more processor.",
        )


def _sluggish(case: Case, device: Device) -> list[Symptom]:
    """Our own commands are work too. They should take no longer there than elsewhere."""
    observations = case.snapshot.observations

    def times(each: Device) -> list[float]:
        positions = (case.snapshot.position(each, Read(subject)) for subject in _QUICK_READS)
        return [seconds for at in positions if at is not None and (seconds := observations[at].seconds)]

    own = sorted(times(device))
    others = sorted(seconds for each in case.devices.values() if each is not device for seconds in times(each))
    if not own or not others or (ratio := own[len(own) // 2] / others[len(others) // 2]) < 3:
        return []
    return [
        case.suffer(
            "response_slow",
            device.name,
            f"Commands take {ratio:.0f} times as long on {device.name} as elsewhere",
            device.processes.complete,
        )
    ]
