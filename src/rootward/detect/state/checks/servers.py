"""When the network delivers and the application does not: dead, failing, flooded or slow."""

from collections import Counter
from collections.abc import Iterator
from ipaddress import IPv4Address

from rootward.detect.state.checks.services import busy_processes, not_serving
from rootward.detect.state.legacy import Finding
from rootward.detect.state.state import NetworkState
from rootward.detect.state.sweep import large_file
from rootward.detect.state.symptom import Symptom
from rootward.detect.state.symptoms import speed_of
from rootward.network.citation import Citation
from rootward.network.device import Device
from rootward.network.requests import Download
from rootward.network.urls import WebSite

_CROWD = 30
"""So many connections from one address are no single user's."""
_SLOW_LOCALLY = 500_000
"""Bytes a second over loopback."""


def fetches_from(state: NetworkState, server: Device) -> list[Symptom]:
    """What went wrong in fetching from it, directly or through a balancer."""
    own = state.network.addresses(server)
    fronts = {
        each.name
        for each in state.devices.values()
        if each.files and any(address in own for address, _, _ in each.files.backends)
    }
    web = (
        each for each in state.symptoms if each.test and each.test.kind == "http" and each.type != "name_lookup_failed"
    )
    return [
        each
        for each in web
        if each.test and (state.address_of(each.test) in own or each.peer in fronts or each.peer == server.name)
    ]


def web_servers(state: NetworkState) -> Iterator[Finding]:
    for server in state.devices.values():
        symptoms = fetches_from(state, server)
        is_web = state.network.serves(server, "web")
        direct = [
            each
            for each in symptoms
            if each.test
            and each.test.has_failed
            and each.test.port
            and state.network.has(server.name, state.address_of(each.test))
        ]
        port = direct[0].test.port if direct and direct[0].test else None
        port = port if port and _is_set_up_for(server, port) else None
        if is_web and (port or "web" in server.member.serves) and (sign := not_serving(server, "web", port)):
            summary, fix = (
                f"The web server on {server.name} is not running, is stopped, or listens elsewhere",
                f"Read why in the log of {server.name}, and start it again.",
            )
            yield Finding(
                type="web_service_down",
                devices=[server.name],
                summary=summary,
                evidence=[sign],
                explains=symptoms,
                confidence=0.94,
                fix=fix,
            )
        elif is_web and (
            finding := _flooded(state, server, symptoms)
            or _erring(state, server, symptoms)
            or _crowded(state, server, symptoms)
            or _slow_itself(state, server, symptoms)
        ):
            yield finding


def _erring(state: NetworkState, server: Device, symptoms: list[Symptom]) -> Finding | None:
    """It answers, with an error. A balancer is to blame only if no back end of its own has one."""
    own = state.network.addresses(server)
    errors = [
        each
        for each in symptoms
        if each.test and each.test.failure == "bad_status" and state.address_of(each.test) in own
    ]
    backends = server.files.backends if server.files else []
    real = [
        address
        for address, port, _ in backends
        if any(_is_set_up_for(state.devices[end.device], port) for end in state.network.owners(address))
    ]
    behind = [each for each in state.symptoms if each.test and each.device == server.name and each.test.address in real]
    if not errors or behind or not server.is_fully_read:
        return None
    astray = [seen for address, _, seen in backends if address not in real]
    return Finding(
        type="service_down",
        devices=[server.name],
        summary=f"{server.name} answers requests with an error"
        + (", and lists back ends where nothing serves" if astray else ""),
        evidence=astray[:2] or errors[0].evidence,
        explains=symptoms
        + [each for each in state.of(server.name) if each.device == server.name and each not in symptoms],
        confidence=0.89 if astray else 0.8,
        fix=f"Read the configuration and the error log of the web server on {server.name}.",
    )


def _is_set_up_for(device: Device, port: int) -> bool:
    return port == 80 or port in device.tcp_listeners or (device.files is not None and port in device.files.web_ports)


def _flooded(state: NetworkState, server: Device, symptoms: list[Symptom]) -> Finding | None:
    half_open = [each for each in server.sockets if each.state == "half_open" and each.peer]
    if len(half_open) < _CROWD:
        return None
    [(source, _)] = Counter(each.peer for each in half_open).most_common(1)
    sender, sign = _sender(state, server, source)
    name = sender.name if sender else server.name
    return Finding(
        type="tcp_syn_flood_attack",
        devices=[name],
        summary=f"{sender.name if sender else 'Someone'} floods {server.name} with SYNs from {source}: "
        f"{len(half_open)} connections are half open",
        evidence=[half_open[0].source, *sign],
        explains=symptoms,
        confidence=0.96,
        fix=f"Stop the sender{f' on {name}' if sender else ''}, and on {server.name}: sysctl net.ipv4.tcp_syncookies=1",
    )


def _sender(state: NetworkState, server: Device, source: IPv4Address | None) -> tuple[Device | None, list[Citation]]:
    """The address may be false. The sender is then the endpoint that sends far more than it gets."""
    surplus = {
        each.name: port.counters[0]
        for each in state.network.endpoints
        if each is not server and (port := state.network.uplink(each)) and port.counters
    }
    name = max(surplus, key=lambda each: surplus[each].sent - surplus[each].received, default=None)
    if name and surplus[name].sent > 2 * surplus[name].received + 200:
        return state.devices[name], [surplus[name].source]
    owner = state.network.owner(source)
    return state.devices[owner] if owner else None, []


def _crowded(state: NetworkState, server: Device, symptoms: list[Symptom]) -> Finding | None:
    ports = {each.port for each in server.sockets if each.state == "listening"} or {80, 443}
    balancers = {address for each in state.network.servers("balancer") for address in state.network.addresses(each)}
    served = [
        each
        for each in server.sockets
        if each.state == "established" and each.port in ports and each.peer and each.peer not in balancers
    ]
    source, count = next(iter(Counter(each.peer for each in served).most_common(1)), (None, 0))
    if count < _CROWD:
        return None
    who, is_balancer = state.network.owner(source) or source, state.network.serves(server, "balancer")
    own = state.network.address_of(server)
    bystanders = [each for each in state.network.endpoints if each is not server and each.name != who]
    if own and bystanders and (path := large_file(state, own.ip)):
        state.ask(
            bystanders[0],
            Download(WebSite(str(own.ip)), own.ip, path),
            f"time a download from {server.name}, which is crowded",
            "overload",
        )
    return Finding(
        type="load_balancer_overload" if is_balancer else "web_dos_attack",
        devices=[server.name],
        summary=f"{server.name} is tied up by {count} connections from {who}",
        evidence=[each.source for each in served if each.peer == source][:2]
        + [each.source for each in server.processes.rows if (each.cpu or 0) > 10][:1],
        explains=symptoms,
        confidence=0.95,
        fix=f"Limit the connections from {who}, or add capacity to {server.name}.",
    )


def _slow_itself(state: NetworkState, server: Device, symptoms: list[Symptom]) -> Finding | None:
    """Slow over loopback too, so that the network has no part in it."""
    slow = [each for each in symptoms if each.type == "response_slow" and each.test]
    if not slow or not server.large_files or busy_processes(server):
        return None
    why, here = f"download from {server.name} on {server.name} itself", IPv4Address("127.0.0.1")
    local = state.test(
        server, Download(WebSite(str(here)), here, server.large_files[0]), why, "a slow server", "a slow network"
    )
    if not local or not any(attempt.size for attempt in local.attempts) or speed_of(local) > _SLOW_LOCALLY:
        return None
    limits = server.files.rate_limits if server.files else []
    return Finding(
        type="sender_application_delay",
        devices=[server.name],
        summary=f"The web server on {server.name} sends at {speed_of(local) / 1000:.0f} kB/s, even to itself",
        evidence=[*limits, local.source],
        explains=symptoms,
        confidence=0.94 if limits else 0.8,
        fix=f"Look at the rate limits and the back ends of the web server on {server.name}.",
    )
