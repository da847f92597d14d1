"""Devices whose jobs queue for the processor."""

from collections.abc import Iterator
from statistics import median_high

from rootward.detect.state.check import Result, check
from rootward.detect.state.checks.servers import fetches_from
from rootward.detect.state.checks.services import busy_processes
from rootward.detect.state.state import NetworkState, need
from rootward.detect.state.symptom import Symptom
from rootward.model.resource import Resource
from rootward.network.device import Device
from rootward.network.requests import Download, Need, Read, Subject
from rootward.network.urls import WebSite
from rootward.util.text import listed

_QUICK_READS: tuple[Subject, ...] = (
    "interfaces", "fib", "policy_rules", "arp", "acls", "queues", "processes", "sockets"
)  # fmt: skip
_TIMES_SLOWER = 3
_SLOW_COMMANDS = "slow_commands"


def slow_commands(state: NetworkState) -> Iterator[Symptom]:
    """Our own commands are work too. On a device that is not busy, slow ones may only mean that it is far away."""
    observations = state.snapshot.observations

    def times(device: Device) -> list[float]:
        positions = (state.snapshot.position(device, Read(subject)) for subject in _QUICK_READS)
        return [seconds for at in positions if at is not None and (seconds := observations[at].seconds)]

    for device in filter(busy_processes, state.devices.values()):
        own = times(device)
        others = [seconds for each in state.devices.values() if each is not device for seconds in times(each)]
        if own and others and (ratio := median_high(own) / median_high(others)) >= _TIMES_SLOWER:
            evidence = [device.processes.complete]
            yield state.symptom("response_slow", _SLOW_COMMANDS, Resource(device.name), evidence, times=round(ratio))


SYMPTOM_DETECTORS = (slow_commands,)


@check("processors")
def contention(state: NetworkState) -> Iterator[Result]:
    """A process table is one instant, and gives no count of cores. Slow commands show that the wait is real."""
    for device in state.devices.values():
        if not (jobs := busy_processes(device)):
            if device.processes.complete:
                yield state.normal(device.name, device.processes.complete)
            continue
        yield from _download(state, device)
        slow = state.typed("response_slow", "connection_failed", "path_slow")
        slow = [each for each in slow if device.name in each.parties] + fetches_from(state, device)
        is_measured = any(each.anomaly.reason == _SLOW_COMMANDS for each in slow)
        yield from state.condition(
            _type_for(state, device), "jobs_waiting", Resource(device.name), [each.source for each in jobs[:3]],
            explains=slow, basis="observed" if is_measured else "derived",
            count=len(jobs), programs=listed(dict.fromkeys(each.name for each in jobs)),
        )  # fmt: skip


def _type_for(state: NetworkState, device: Device) -> str:
    if state.network.serves(device, "web"):
        return "sender_resource_contention"
    return "receiver_resource_contention" if state.network.is_endpoint(device) else "cpu_high"


def _download(state: NetworkState, busy: Device) -> Iterator[Need]:
    """One, with the busy device at either end."""
    if state.network.serves(busy, "web"):
        pairs = [(each, busy) for each in state.network.endpoints if each is not busy]
    else:
        pairs = [(busy, each) for each in state.network.servers("web")]
    for client, server in [(client, server) for client, server in pairs if server.large_files][:1]:
        if own := state.network.address_of(server):
            request = Download(WebSite(str(own.ip)), own.ip, server.large_files[0])
            yield need(client.name, request, "why_download_while_busy", "resource contention", "a slow network")
